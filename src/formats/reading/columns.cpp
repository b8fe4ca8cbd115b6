#include "formats/reading/columns.hpp"

#include "text/text.hpp"

#include <fmt/format.h>

#include <map>

namespace carom::formats {
namespace {

using Type = Column::Type;
using Dictionary = std::map<std::string, Column, std::less<>>;

constexpr std::size_t longest_heading = 100;

Type type_of(double /*field*/) { return Type::number; }
Type type_of(const std::optional<double>& /*field*/) { return Type::optional_number; }
Type type_of(std::uint32_t /*field*/) { return Type::whole; }
Type type_of(bool /*field*/) { return Type::flag; }
Type type_of(const std::optional<Color>& /*field*/) { return Type::color; }
Type type_of(const std::string& /*field*/) { return Type::text; }

/// `Position X (cm)` as `positionx`.
std::string key_of(std::string_view heading) {
    heading = heading.substr(0, longest_heading);
    std::string key = lower_case(heading.substr(0, heading.find_first_of("([")));
    std::erase_if(key, [](char byte) {
        const bool no_break_space = byte == '\xc2' || byte == '\xa0';
        return is_blank(byte) || no_break_space || byte == '_' || byte == '-' || byte == '.' ||
               byte == '#' || byte == '\0';
    });
    return key;
}

void add_other_spellings(Dictionary& known) {
    const auto alias = [&known](const std::string& other, std::string_view name) {
        known[other] = known.at(key_of(name));
    };
    const auto alias_vector = [&](const Words& stems, const Components& names) {
        for (const std::string_view stem : stems) {
            for (std::size_t axis = 0; axis < 3; ++axis) {
                alias(std::string(stem) + "xyz"[axis], names[axis]);
                alias("xyz"[axis] + std::string(stem), names[axis]);
            }
        }
    };
    alias_vector({"r", "pos", "position", "positions"}, position_fields);
    alias_vector({"vel", "velo", "velocity", "velocities"}, velocity_fields);
    alias_vector({"momenta"}, momentum_columns);
    alias_vector({"angularvelocity", "omega"}, angular_velocity_fields);
    const std::map<std::string_view, Words> others{
        {"qx", {"orientationx", "quatx", "quati"}},
        {"qy", {"orientationy", "quaty", "quatj"}},
        {"qz", {"orientationz", "quatz", "quatk"}},
        {"qw", {"orientationw", "quatw"}},
        {"radius", {"r", "rad", "radii"}},
        {"diameter", {"d", "dia", "diam", "diameters"}},
        {"mass", {"m"}},
        {"color", {"colour", "colors"}},
        {"name", {"label", "names"}},
        {"species", {"element", "symbol"}},
        {"type", {"atomtypes", "particletype"}},
        {"wz", {"angularvelocity", "omega", "spin"}},
        {"id", {"identifier", "particleidentifier", "index", "skip", "velomag"}}};
    for (const auto& [name, spellings] : others) {
        for (const std::string_view other : spellings) alias(std::string(other), name);
    }
}

const Dictionary& dictionary() {
    static const Dictionary all = [] {
        Dictionary known;
        const auto add = [&](std::string_view name, Type type) {
            known[key_of(name)] = {name, type};
        };
        BallObject<3> ball;
        for_each_field(ball,
                       [&](std::string_view name, auto& field) { add(name, type_of(field)); });
        for (const std::string_view name : momentum_columns) add(name, Type::number);
        for (const std::string_view name : channel_columns) add(name, Type::number);
        add("diameter", Type::number);
        add("orientation", Type::number); // As an angle.
        add("masses", Type::number);
        for (const std::string_view name : naming_columns) add(name, Type::text);
        add("atomic_number", Type::whole);
        add("id", Type::ignored);
        add_other_spellings(known);
        return known;
    }();
    return all;
}

} // namespace

std::string_view Column::unit() const {
    const std::size_t open = heading.find_first_of("([");
    if (open == std::string::npos) return {};
    const std::string_view rest = std::string_view(heading).substr(open + 1);
    return trimmed(rest.substr(0, rest.find_first_of(")]")));
}

Columns columns_named(std::span<const std::string_view> headings) {
    std::vector<std::string> keys;
    keys.reserve(headings.size());
    for (const std::string_view heading : headings) keys.push_back(key_of(heading));
    Columns columns(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
        // On its own, r is the radius.
        if (i + 2 < keys.size() && keys[i] == "r" && keys[i + 1] == "g" && keys[i + 2] == "b") {
            for (std::size_t k = 0; k < 3; ++k) keys[i + k] = channel_columns[k];
        }
        const auto known = dictionary().find(keys[i]);
        if (known != dictionary().end()) columns[i] = known->second;
        columns[i].heading = trimmed(headings[i]);
    }
    return columns;
}

Columns columns_named(std::span<const std::string> headings) {
    return columns_named(Words(headings.begin(), headings.end()));
}

const Column* find_column(const Columns& columns, std::string_view name) {
    for (const Column& column : columns) {
        if (column.name == name) return &column;
    }
    return nullptr;
}

void warn_of_units(const Columns& columns, Problems& problems) {
    const Column* first = nullptr;
    for (const std::string_view name : {"x", "y", "z", "radius", "diameter"}) {
        const Column* column = find_column(columns, name);
        if (column == nullptr || column->unit().empty()) continue;
        if (first == nullptr) first = column;
        if (lower_case(column->unit()) == lower_case(first->unit())) continue;
        return problems.warn(no_line,
                             fmt::format("{} and {} differ in their unit, and carom "
                                         "converts none",
                                         in_quotes(first->heading), in_quotes(column->heading)));
    }
}

std::string_view nearest_column(std::string_view heading) {
    // What other programs call force and torque are those of an instant.
    if (const auto lasting = dictionary().find("lasting" + key_of(heading));
        lasting != dictionary().end())
        return lasting->second.name;
    // Any short word is a few edits from a name such as `vx`.
    constexpr std::size_t shortest_name = 4;
    Words names;
    for (const auto& [key, column] : dictionary()) {
        if (column.name.size() >= shortest_name && column.name != "masses")
            names.push_back(column.name);
    }
    return heading.size() < shortest_name - 1 ? "" : nearest_word(heading, names);
}

} // namespace carom::formats
