#include "table_files.hpp"

#include "formats/format.hpp"
#include "text/row.hpp"

#include <algorithm>
#include <cmath>

namespace carom::cli {
namespace {

using measure::Quantity;
using plot::Mark;

void write_csv(std::ostream& out, const measure::Table& table) {
    formats::CsvRow row;
    for (const measure::Column& column : table) row.word(column.name);
    row.end(out);
    for (std::size_t i = 0; i < table.front().values.size(); ++i) {
        for (const measure::Column& column : table) row.number(column.values[i]);
        row.end(out);
    }
}

std::vector<double> values_of(const measure::Table& table, std::string_view name) {
    for (const measure::Column& column : table) {
        if (column.name == name) return column.values;
    }
    return {};
}

/// Haff's law gives the temperature, which is a fixed share of the kinetic energy.
std::vector<double> haff_energy(const measure::Table& table) {
    std::vector<double> energies = values_of(table, "haff_temperature");
    if (energies.empty()) return {};
    const double kinetic = values_of(table, "kinetic").front();
    const double first = energies.front();
    for (double& energy : energies) energy *= kinetic / first;
    return energies;
}

plot::Plot plot_of(Quantity quantity, const measure::Table& table) {
    plot::Plot plot;
    const auto add = [&](const char* name, Mark mark, std::size_t color, std::vector<double> y) {
        if (!y.empty()) plot.series.push_back({name, mark, color, table[0].values, std::move(y)});
    };
    switch (quantity) {
    case Quantity::rdf:
        plot = {"Pair distribution", {"Distance $r$"}, {"$g$($r$)"}};
        add("Simulation", Mark::line, 1, values_of(table, "g"));
        add("Percus–Yevick", Mark::dashes, 0, values_of(table, "percus_yevick"));
        break;
    case Quantity::msd:
        plot = {"Mean squared displacement", {"Lag $t$", true}, {"⟨Δ$r$^2^⟩", true}};
        add("Simulation", Mark::dots, 1, values_of(table, "msd"));
        add("Enskog", Mark::dashes, 0, values_of(table, "enskog"));
        break;
    case Quantity::speeds:
        plot = {"Speed distribution", {"Speed $v$"}, {"Probability density"}};
        add("Simulation", Mark::dots, 1, values_of(table, "density"));
        add("Maxwell", Mark::line, 0, values_of(table, "maxwell"));
        break;
    case Quantity::energy:
        plot = {"Energy", {"Time $t$"}, {"Energy"}};
        add("Total", Mark::line, 2, values_of(table, "total"));
        add("Kinetic", Mark::line, 1, values_of(table, "kinetic"));
        add("Haff’s law", Mark::dashes, 0, haff_energy(table));
        // Where the two are one, a legend would name a line that can't be seen.
        if (plot.series.size() > 1 &&
            std::equal(plot.series[0].y.begin(), plot.series[0].y.end(), plot.series[1].y.begin(),
                       [](double a, double b) { return std::abs(a - b) <= 1e-9 * b; })) {
            plot.series.erase(plot.series.begin());
        }
        break;
    }
    return plot;
}

} // namespace

std::optional<plot::Format> plot_format_of(const std::string& name) {
    const std::string extension = formats::extension_of(name);
    if (extension == ".png") return plot::Format::png;
    if (extension == ".pdf") return plot::Format::pdf;
    if (extension == ".svg") return plot::Format::svg;
    return std::nullopt;
}

void write_table(std::ostream& out, const TableFile& file, const measure::Table& table) {
    const std::optional<plot::Format> format = plot_format_of(file.name);
    if (!format) return write_csv(out, table);
    plot::write_plots(out, *format, {plot_of(file.quantity, table)});
}

} // namespace carom::cli
