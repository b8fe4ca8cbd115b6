// The tables of a measurement, as CSV and as plots.
#pragma once

#include "plot/plot.hpp"
#include "run/request.hpp"

namespace carom::cli {

using run::flag_of;
using run::TableFile;

/// By the extension. None for a name that is not that of a plot.
std::optional<plot::Format> plot_format_of(const std::string& name);

/// Programs count on the columns of a CSV file, so only a profile has errors unless `with_errors`.
void write_table(std::ostream& out, const TableFile& file, measure::Table table, bool with_errors);

} // namespace carom::cli
