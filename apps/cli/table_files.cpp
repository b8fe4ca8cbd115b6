#include "table_files.hpp"

#include "formats/format.hpp"
#include "formats/table/table.hpp"
#include "text/row.hpp"

#include <algorithm>
#include <cmath>

namespace carom::cli {
namespace {

using measure::Quantity;
using plot::Mark;

void write_csv(std::ostream& out, const measure::Table& table) {
    formats::CsvRow row;
    for (const measure::Column& column : table) row.word(formats::as_cell(column.name));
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

/// Draws the column `name` of all the balls and then of each species, over the first column.
void add_measured(plot::Plot& plot, const measure::Table& table, const std::string& name, Mark mark,
                  const std::string& legend = "Simulation") {
    const auto is_of_species = [&](const measure::Column& column) {
        return column.name.starts_with(name + "[");
    };
    const bool has_species = std::any_of(table.begin(), table.end(), is_of_species);
    std::size_t color = 1;
    for (const measure::Column& column : table) {
        if (column.name != name && !is_of_species(column)) continue;
        const std::string suffix = column.name.substr(name.size());
        const std::string title = !has_species     ? legend
                                  : suffix.empty() ? "All"
                                                   : plot::verbatim(suffix);
        plot::Series series{title, mark, color++, table[0].values, column.values};
        if (mark == Mark::dots) series.errors = values_of(table, (name + "_error").append(suffix));
        plot.series.push_back(std::move(series));
    }
}

void add_theory(plot::Plot& plot, const measure::Table& table, const char* legend, Mark mark,
                std::vector<double> values) {
    if (!values.empty())
        plot.series.push_back({legend, mark, 0, table[0].values, std::move(values)});
}

std::vector<plot::Plot> energy_plots(const measure::Table& table) {
    plot::Plot plot{"Energy", {"Time $t$"}, {"Energy"}};
    const std::vector<double> total = values_of(table, "total");
    const std::vector<double> kinetic = values_of(table, "kinetic");
    // Where the two are one, a legend would name a line that can't be seen.
    if (!std::equal(total.begin(), total.end(), kinetic.begin(),
                    [](double a, double b) { return std::abs(a - b) <= 1e-9 * b; })) {
        plot.series.push_back({"Total", Mark::line, 2, table[0].values, total});
    }
    add_measured(plot, table, "kinetic", Mark::line, "Kinetic");
    add_theory(plot, table, "Haff’s law", Mark::dashes, haff_energy(table));
    plot::Plot temperatures{"Temperature", {"Time $t$"}, {"$kT$"}};
    add_measured(temperatures, table, "temperature", Mark::line);
    if (temperatures.series.size() == 1) return {plot};
    return {plot, temperatures};
}

std::vector<plot::Plot> profile_plots(const measure::Table& table) {
    const plot::Axis across{"$" + table[0].name + "$"};
    std::vector<plot::Plot> plots{{"Packing", across, {"$φ$"}},
                                  {"Velocity", across, {"Mean velocity"}},
                                  {"Temperature", across, {"$kT$"}}};
    add_measured(plots[0], table, "packing", Mark::dots);
    for (const std::string axis : {"x", "y", "z"}) {
        std::vector<double> values = values_of(table, "v" + axis);
        if (values.empty()) continue;
        plots[1].series.push_back({"$v$_" + axis + "_", Mark::dots, plots[1].series.size() + 1,
                                   table[0].values, std::move(values),
                                   values_of(table, "v" + axis + "_error")});
    }
    add_measured(plots[2], table, "temperature", Mark::dots);
    return plots;
}

std::vector<plot::Plot> plots_of(Quantity quantity, const measure::Table& table) {
    plot::Plot plot;
    switch (quantity) {
    case Quantity::rdf:
        plot = {"Pair distribution", {"Distance $r$"}, {"$g$($r$)"}};
        add_measured(plot, table, "g", Mark::line);
        add_theory(plot, table, "Percus–Yevick", Mark::dashes, values_of(table, "percus_yevick"));
        break;
    case Quantity::msd:
        plot = {"Mean squared displacement", {"Lag $t$", true}, {"⟨Δ$r$^2^⟩", true}};
        add_measured(plot, table, "msd", Mark::dots);
        add_theory(plot, table, "Enskog", Mark::dashes, values_of(table, "enskog"));
        break;
    case Quantity::speeds:
        plot = {"Speed distribution", {"Speed $v$"}, {"Probability density"}};
        add_measured(plot, table, "density", Mark::dots);
        add_theory(plot, table, "Maxwell", Mark::line, values_of(table, "maxwell"));
        break;
    case Quantity::energy:
        return energy_plots(table);
    case Quantity::profile:
        return profile_plots(table);
    }
    return {plot};
}

} // namespace

std::optional<plot::Format> plot_format_of(const std::string& name) {
    const std::string extension = formats::extension_of(name);
    if (extension == ".png") return plot::Format::png;
    if (extension == ".pdf") return plot::Format::pdf;
    if (extension == ".svg") return plot::Format::svg;
    return std::nullopt;
}

void write_table(std::ostream& out, const TableFile& file, measure::Table table, bool with_errors) {
    if (const std::optional<plot::Format> format = plot_format_of(file.name))
        return plot::write_plots(out, *format, plots_of(file.quantity, table));
    if (!with_errors) run::drop_optional_errors(file.quantity, table);
    write_csv(out, table);
}

} // namespace carom::cli
