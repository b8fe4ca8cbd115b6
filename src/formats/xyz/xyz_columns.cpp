#include "formats/xyz/xyz_columns.hpp"

#include "formats/xyz/xyz_conventions.hpp"
#include "text/text.hpp"

#include <fmt/format.h>

#include <charconv>

namespace carom::formats {
namespace {

constexpr std::size_t plain_columns = 4;

/// The headings of the columns of one property.
void add_headings(std::string_view name, std::size_t count, std::vector<std::string>& headings) {
    const std::string stem(name);
    if (name.starts_with(copied_key_prefix)) return headings.resize(headings.size() + count, stem);
    std::vector<std::string> parts{stem};
    if (count > 1) parts = {stem + " x", stem + " y", stem + " z"};
    if (count == 4 && lower_case(name) == "orientation") parts.push_back(stem + " w");
    if (count == 3 && columns_named(Words{name})[0].name == "color") parts = {"r", "g", "b"};
    if (count <= parts.size() && columns_named(parts)[0].type != Column::Type::unknown) {
        headings.insert(headings.end(), parts.begin(), parts.begin() + count);
        return;
    }
    // Named once, and so that no column of a vector can pass for a known single value.
    const bool known = columns_named(Words{name})[0].type != Column::Type::unknown;
    headings.push_back(known ? fmt::format("{} with {} values", stem, count) : stem);
    headings.resize(headings.size() + count - 1);
}

Columns columns_of_properties(std::string_view properties, Line line, const Problems& problems) {
    const Words parts = split_at(properties, ":");
    std::vector<std::string> headings;
    for (std::size_t i = 0; i < parts.size(); i += 3) {
        const std::string_view digits = i + 2 < parts.size() ? parts[i + 2] : "";
        const char* end = digits.data() + digits.size();
        std::size_t count = 0;
        if (std::from_chars(digits.data(), end, count).ptr != end || count == 0) {
            problems.give_up(line, "Properties must be like species:S:1:pos:R:3, not " +
                                       in_quotes(properties));
        }
        if (count > limit::columns - headings.size()) {
            problems.give_up(line, fmt::format("Properties has more than {} columns",
                                               with_commas(limit::columns)));
        }
        add_headings(parts[i], count, headings);
    }
    Columns columns = columns_named(headings);
    const auto rename = [](Column& column, std::string_view name) {
        const Column meant = columns_named(Words{name})[0];
        column.name = meant.name;
        column.type = meant.type;
    };
    const bool has_capital_axes = std::find(parts.begin(), parts.end(), "X") != parts.end();
    const bool has_species = find_column(columns, "species") != nullptr;
    for (Column& column : columns) {
        if (column.heading.starts_with(copied_key_prefix)) column.type = Column::Type::setting;
        if (column.heading == "Z" && !has_capital_axes) rename(column, "atomic_number");
        if (column.name == "type" && !has_species) rename(column, "species");
    }
    return columns;
}

[[noreturn]] void ask_for_columns(std::size_t count, Line line, const Problems& problems) {
    problems.give_up(line, fmt::format("the file does not name its {}; name them in order with "
                                       "--columns, as in --columns mass,radius,x,y,vx,vy",
                                       counted(count, "column")));
}

bool may_be_species(std::string_view word) {
    return std::all_of(word.begin(), word.end(), is_digit) || !read_number(word);
}

Columns columns_of(const XyzKeys& keys, Line line, const Words& first_ball,
                   const Reading& reading) {
    if (!reading.options.columns.empty()) return columns_named(reading.options.columns);
    if (const auto properties = keys.find("properties"); properties != keys.end()) {
        return columns_of_properties(properties->second, line, reading.problems);
    }
    if (!first_ball.empty()) {
        if (first_ball.size() != plain_columns || !may_be_species(first_ball[0])) {
            ask_for_columns(first_ball.size(), line, reading.problems);
        }
        if (read_number(first_ball[0])) {
            reading.problems.warn(no_line, "took each line for a name and x, y and z; --columns "
                                           "names other columns");
        }
    }
    return columns_named(Words{"species", "x", "y", "z"});
}

/// ASE always writes `pbc`, and every real number with eight decimals.
bool is_by_ase(const XyzKeys& keys, const Columns& columns, const Words& first_ball) {
    constexpr std::size_t decimals = 8;
    if (!keys.contains("pbc") || first_ball.size() != columns.size()) return false;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const std::string_view word = first_ball[i];
        const bool is_real = columns[i].name == "x" || columns[i].name.starts_with("momentum") ||
                             columns[i].name == "masses";
        if (is_real && (word.size() <= decimals || word[word.size() - decimals - 1] != '.'))
            return false;
    }
    return true;
}

std::string decode_name(std::string_view column, std::string_view cell) {
    if (column == "name") return text_of_xyz_word(cell);
    return column == "molecule_type" ? text_of_xyz_type(cell) : std::string(cell);
}

} // namespace

BallRows begin_xyz_rows(const Frame& frame, const Words& first_ball, const Reading& reading) {
    const XyzKeys keys = xyz_keys(frame.heading);
    Columns columns = columns_of(keys, frame.line, first_ball, reading);
    const Dialect dialect{decode_name, is_by_ase(keys, columns, first_ball)};
    return {std::move(columns), frame.line, reading, dialect};
}

XyzKeys copied_keys(const Columns& columns, const Words& first_ball) {
    XyzKeys keys;
    for (std::size_t i = 0; i < std::min(columns.size(), first_ball.size()); ++i) {
        if (columns[i].type != Column::Type::setting) continue;
        std::string& value = keys[columns[i].heading.substr(copied_key_prefix.size())];
        value.append(value.empty() ? "" : " ").append(first_ball[i]);
    }
    return keys;
}

void check_species(const BallRows& rows, const Frame& frame, const Reading& reading) {
    if (!reading.options.columns.empty() || xyz_keys(frame.heading).contains("properties")) return;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (may_be_species(rows.labels().get(row).name)) continue;
        ask_for_columns(plain_columns, frame.line, reading.problems);
    }
}

} // namespace carom::formats
