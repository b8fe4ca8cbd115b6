#include "formats/reading/ball_rows.hpp"
#include "formats/reading/frames.hpp"
#include "formats/table/cell_splitter.hpp"
#include "formats/table/table.hpp"
#include "text/text.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace carom::formats {
namespace {

using Result = CellSplitter::Result;

/// In the order in which they are tried: a row with semicolons may have commas in its numbers.
constexpr std::string_view separators = "\t;, ";

struct Layout {
    char separator = ',';
    Columns columns{};
    bool has_header = true;
};

std::size_t count_known(const Columns& columns) {
    return static_cast<std::size_t>(std::count_if(
        columns.begin(), columns.end(), [](const Column& each) { return !each.name.empty(); }));
}

/// Finds the first line that names the columns, or with --columns the first that has numbers.
class LayoutSearch {
public:
    LayoutSearch(LineReader& lines, const Reading& reading)
        : lines_(&lines), problems_(&reading.problems),
          given_(columns_named(reading.options.columns)) {}

    Layout find() {
        std::size_t tried = 0;
        for (; tried <= limit::lines_above_header && lines_->next_with_text(); ++tried) {
            for (const char separator : separators) {
                if (std::optional<Layout> layout = try_with(separator)) return std::move(*layout);
            }
            problems_->leave_out("the lines above its table");
        }
        if (tried == 0) problems_->give_up(1, "the file is empty");
        if (!given_.empty()) problems_->give_up(no_line, "no row has numbers where --columns says");
        if (near_miss_.line != no_line) problems_->give_up(near_miss_.line, near_miss_.cause);
        problems_->give_up(no_line,
                           fmt::format("{} a header that names the columns x and y; add "
                                       "one, or name them with --columns x,y,radius",
                                       tried > limit::lines_above_header
                                           ? fmt::format("none of the first {} rows is", tried)
                                           : "no row is"));
    }

private:
    std::optional<Layout> try_with(char separator) {
        std::string_view text = lines_->text();
        // NumPy writes its header as a comment.
        if (given_.empty() && separator == ' ' && text.starts_with('#')) text.remove_prefix(1);
        if (separator != ' ' && text.find(separator) == npos) return std::nullopt;
        CellSplitter splitter(separator);
        if (splitter.take(text, "\n") != Result::row) return std::nullopt;
        const Words& cells = splitter.cells();
        if (cells.size() > limit::columns) {
            problems_->give_up(lines_->number(), fmt::format("there are more than {} columns",
                                                             with_commas(limit::columns)));
        }
        if (given_.empty()) return as_header(cells, separator);
        for (std::size_t i = 0; i < std::min(cells.size(), given_.size()); ++i) {
            if (cells.size() > 1 && given_[i].holds_numbers() && read_number(cells[i])) {
                return Layout{separator, given_, false};
            }
        }
        return std::nullopt;
    }

    std::optional<Layout> as_header(const Words& cells, char separator) {
        Columns columns = columns_named(cells);
        const std::size_t known = count_known(columns);
        // A title may well speak of x and y.
        const bool prose = known < columns.size() && (known < 3 || 2 * known <= columns.size());
        if (known < 2 || (separator == ' ' && prose)) return std::nullopt;
        const bool has_x = find_column(columns, "x") != nullptr;
        if (has_x && find_column(columns, "y") != nullptr) {
            return Layout{separator, std::move(columns)};
        }
        near_miss_ = {lines_->number(), fmt::format("the header has no column {}; rename one, or "
                                                    "name them all with --columns",
                                                    has_x ? "y" : "x")};
        return std::nullopt;
    }

    LineReader* lines_;
    Problems* problems_;
    Columns given_;
    Problem near_miss_;
};

/// The place of the column that tells the frames of a trajectory apart, which also has ids.
std::optional<std::size_t> claim_time_column(Columns& columns) {
    if (find_column(columns, "id") == nullptr) return std::nullopt;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        if (lower_case(columns[i].heading) != "time") continue;
        columns[i].type = Column::Type::ignored;
        return i;
    }
    return std::nullopt;
}

/// Whether a cell of the column x, in the row under the header, is a unit rather than a bad number.
bool is_unit_of_length(std::string_view cell) {
    constexpr std::string_view units =
        "- – — m cm mm km dm um µm μm nm pm Å å a ang angstrom angstroms bohr in inch inches ft "
        "feet px pixel pixels σ sigma a.u. au unit units meter meters metre metres";
    const Words known = split_at(units, " ");
    return cell.find_first_of("([") == 0 ||
           std::find(known.begin(), known.end(), lower_case(cell)) != known.end();
}

class TableReader {
public:
    TableReader(LineReader& lines, Layout layout, const Reading& reading)
        : lines_(&lines), options_(&reading.options), problems_(&reading.problems),
          splitter_(layout.separator), time_column_(claim_time_column(layout.columns)),
          rows_(std::move(layout.columns), lines.number(), reading) {
        if (!layout.has_header) take_row();
    }

    Draft read() && {
        while (!past_wanted_frame() && lines_->next()) take_row();
        tell_of_frames(std::max<std::size_t>(frames_, 1), *options_, *problems_);
        drop_totals();
        rows_.decimal_marks().check(splitter_.separator() == ';' ? ',' : '.', *problems_);
        const bool solid = rows_.has("z") || rows_.has("vz") || rows_.has("momentum_z");
        if (solid && (options_->dimensions() != 2 || !rows_.flat())) {
            return std::move(rows_).finish<3>({.world = {.time = time_}});
        }
        return std::move(rows_).finish<2>({.world = {.time = time_}});
    }

private:
    /// The row that starts on the present line.
    const Words& split_row() {
        const Line first = lines_->number();
        for (std::size_t bytes = 0;;) {
            bytes += lines_->text().size() + 1;
            const Result result = splitter_.take(lines_->text(), lines_->ending());
            if (result == Result::row) return splitter_.cells();
            if (result == Result::stray_quote) {
                problems_->give_up(first, "a quotation mark is out of place; put the whole cell "
                                          "in quotation marks, and double those inside it");
            }
            if (bytes > limit::line_bytes || !lines_->next()) {
                problems_->give_up(first, "a quotation mark opens here, and none closes it");
            }
        }
    }

    void take_row() {
        const Line line = lines_->number();
        cells_ = split_row();
        // A table from a chat or a README ends with a code fence.
        if (cells_.empty() || trimmed(lines_->text()) == "```") return;
        if (!std::exchange(past_first_row_, true) && take_units(line)) return;
        if (!fits_columns(line) || !is_in_wanted_frame(line)) {
            if (problems_->full()) problems_->throw_if_any();
            return;
        }
        for (std::size_t i = 0; i < cells_.size(); ++i) {
            const Column& column = rows_.columns()[i];
            std::string_view& cell = cells_[i];
            if (cell.starts_with('\'') && needs_apostrophe(cell.substr(1))) cell.remove_prefix(1);
            if (column.heading.empty() && !cell.empty()) {
                problems_->leave_out("a column with no name");
                problems_->warn(no_line, "a column with no name is ignored");
            }
        }
        rows_.add(cells_, line);
    }

    /// Returns whether the row holds units.
    bool take_units(Line line) {
        Columns columns = rows_.columns();
        bool has_length = false;
        for (std::size_t i = 0; i < std::min(cells_.size(), columns.size()); ++i) {
            Column& column = columns[i];
            const std::string_view cell = trimmed(cells_[i]);
            if (!column.holds_numbers() || cell.empty()) continue;
            if (read_number(cell)) return false;
            if (column.name == "x") has_length = is_unit_of_length(cell);
            column.heading += cell.find_first_of("([") == 0 ? fmt::format(" {}", cell)
                                                            : fmt::format(" ({})", cell);
        }
        if (!has_length) return false;
        problems_->warn(line, "this row of units is ignored; carom converts none");
        problems_->leave_out("its row of units");
        warn_of_units(columns, *problems_);
        return true;
    }

    bool fits_columns(Line line) {
        const Columns& columns = rows_.columns();
        const std::string_view text = lines_->text();
        const char separator = splitter_.separator();
        const std::size_t written =
            separator == ' ' ? 0 : 1 + std::count(text.begin(), text.end(), separator);
        const std::size_t count = cells_.size();
        const auto first_lacking =
            columns.begin() + std::min(std::max(count, written), columns.size());
        const bool lacks_numbers = std::any_of(
            first_lacking, columns.end(), [](const Column& each) { return each.holds_numbers(); });
        // A row that spans lines has more separators than its last line shows.
        if (count <= columns.size() && (!lacks_numbers || line != lines_->number())) return true;
        const bool hint = count > columns.size() && separator == ',';
        problems_->add(line, fmt::format("the row has {}, but there are {}{}",
                                         counted(count, "cell"), counted(columns.size(), "column"),
                                         hint ? "; a decimal comma needs semicolons between the "
                                                "cells, or quotation marks round its number"
                                              : ""));
        return false;
    }

    [[nodiscard]] bool past_wanted_frame() const {
        return options_->frame && frames_ > 0 && frames_ - 1 > *options_->frame;
    }

    bool is_in_wanted_frame(Line line) {
        if (!time_column_) return true;
        const std::string_view cell = *time_column_ < cells_.size() ? cells_[*time_column_] : "";
        const std::optional<WrittenNumber> time = read_number(cell);
        if (!time) {
            problems_->add(line, "time must be a finite number, not " + in_quotes(cell));
            return false;
        }
        const bool begins = frames_ == 0 || time->value != time_;
        if (begins) ++frames_;
        if (past_wanted_frame()) return false;
        if (begins) rows_.clear();
        time_ = time->value;
        return true;
    }

    /// A row of sums below the table would make a ball of its own.
    void drop_totals() {
        constexpr double rounded = 0.01;
        if (rows_.size() < 3) return;
        const std::size_t last = rows_.size() - 1;
        const std::string name = lower_case(rows_.labels().get(last).name);
        if (!name.starts_with("total") && !name.starts_with("sum")) return;
        for (const std::string_view column : {"x", "y", "radius", "diameter"}) {
            double sum = 0;
            for (std::size_t row = 0; row < last; ++row) sum += rows_.value(row, column);
            if (std::abs(sum - rows_.value(last, column)) > rounded * std::abs(sum)) return;
        }
        rows_.remove_last();
        problems_->warn(no_line, "the last row holds the sums of the others, and is ignored");
    }

    LineReader* lines_;
    const LoadOptions* options_;
    Problems* problems_;
    CellSplitter splitter_;
    std::optional<std::size_t> time_column_;
    BallRows rows_;
    Words cells_;
    bool past_first_row_ = false;
    std::size_t frames_ = 0;
    double time_ = 0;
};

} // namespace

Draft read_table(const Reading& reading) {
    LineReader lines(reading.input, reading.problems);
    return TableReader(lines, LayoutSearch(lines, reading).find(), reading).read();
}

} // namespace carom::formats
