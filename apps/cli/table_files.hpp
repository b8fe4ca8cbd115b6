// The tables of a measurement, as CSV and as plots.
#pragma once

#include "measure/measurement.hpp"
#include "plot/plot.hpp"

namespace carom::cli {

struct TableFile {
    measure::Quantity quantity{};
    std::string name;
};

std::string_view flag_of(measure::Quantity quantity);

/// By the extension. None for a name that is not that of a plot.
std::optional<plot::Format> plot_format_of(const std::string& name);

void write_table(std::ostream& out, const TableFile& file, const measure::Table& table);

} // namespace carom::cli
