#include "formats/reading/frames.hpp"
#include "formats/xyz/xyz.hpp"
#include "formats/xyz/xyz_text.hpp"
#include "text/text.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <utility>

namespace carom::formats {
namespace {

/// Of the longest side. A cell that was built from right angles has cosines of about 1e-16.
constexpr double least_skew = 1e-10;

/// The headings of the columns of one property.
void add_headings(std::string_view name, std::size_t count, std::vector<std::string>& headings) {
    const std::string stem(name);
    std::vector<std::string> parts{stem};
    if (count > 1) parts = {stem + " x", stem + " y", stem + " z"};
    if (count == 3 && columns_named(Words{name})[0].name == "color") parts = {"r", "g", "b"};
    if (name == "Z") parts = {"skip"}; // The atomic number.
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
    return columns_named(headings);
}

Columns columns_of(const Frame& frame, const Words& first_ball, const Reading& reading) {
    if (!reading.options.columns.empty()) return columns_named(reading.options.columns);
    const XyzKeys keys = xyz_keys(frame.heading);
    if (const auto properties = keys.find("properties"); properties != keys.end()) {
        return columns_of_properties(properties->second, frame.line, reading.problems);
    }
    if (first_ball.empty() || (first_ball.size() == 4 && !read_number(first_ball[0]))) {
        return columns_named(Words{"species", "x", "y", "z"});
    }
    reading.problems.give_up(frame.line,
                             fmt::format("the file does not name its {}; name them in order with "
                                         "--columns, as in --columns mass,radius,x,y,vx,vy",
                                         counted(first_ball.size(), "column")));
}

/// The values of a frame's keys.
class Header {
public:
    Header(const Frame& frame, const Problems& problems)
        : keys_(xyz_keys(frame.heading)), line_(frame.line), problems_(&problems) {}

    /// Another program may mean something else by the keys that the format leaves open.
    [[nodiscard]] bool is_ours() const { return keys_.contains("carom"); }

    /// None if the key is absent. Gives up unless there are `fewer` or `more`.
    [[nodiscard]] std::vector<double> numbers(std::string_view key, std::size_t fewer,
                                              std::size_t more) const {
        const auto read = [](std::string_view word) {
            const std::optional<WrittenNumber> number = read_number(word);
            return number ? std::optional(number->value) : std::nullopt;
        };
        return list<double>(key, fewer, more, "number", read);
    }

    [[nodiscard]] std::vector<bool> flags(std::string_view key, std::size_t fewer,
                                          std::size_t more) const {
        return list<bool>(key, fewer, more, "flag", read_flag);
    }

    [[nodiscard]] double number(std::string_view key, double usual) const {
        const std::vector<double> values = numbers(key, 1, 1);
        return values.empty() ? usual : values[0];
    }

    /// Plain files have a comment here, which may say anything.
    [[nodiscard]] double time() const {
        const auto found = keys_.find("time");
        if (found == keys_.end()) return 0;
        return read_number(found->second).value_or(WrittenNumber{}).value;
    }

    [[nodiscard]] std::string text(std::string_view key) const {
        const auto found = keys_.find(key);
        std::string decoded = found == keys_.end() ? "" : text_of_xyz_phrase(found->second);
        if (const auto cause = problem_of_text(decoded)) give_up(fmt::format("{} {}", key, *cause));
        return decoded;
    }

    [[noreturn]] void give_up(std::string_view cause) const { problems_->give_up(line_, cause); }

private:
    template <class T>
    std::vector<T> list(std::string_view key, std::size_t fewer, std::size_t more,
                        std::string_view noun, const auto& read) const {
        const auto found = keys_.find(lower_case(key));
        if (found == keys_.end()) return {};
        Words words;
        split_words(found->second, words);
        // Commas set the values apart unless the blanks alone do, and they are decimal commas.
        if (words.size() != fewer && words.size() != more) words = split_at(found->second, ", \t");
        std::vector<T> values;
        bool good = true;
        for (std::string_view word : words) {
            if (word.ends_with(',')) word.remove_suffix(1);
            if (word.empty()) continue;
            const std::optional<T> value = read(word);
            good = good && value;
            values.push_back(value.value_or(T{}));
        }
        if (good && (values.size() == fewer || values.size() == more)) return values;
        give_up(fmt::format("{} must be {}, not {}", key, counted(more, noun),
                            in_quotes(found->second)));
    }

    XyzKeys keys_;
    Line line_;
    const Problems* problems_;
};

Vec3 vector_of(std::vector<double> numbers) {
    numbers.resize(3);
    return {numbers[0], numbers[1], numbers[2]};
}

/// It may have no length along some axes. `replaced` spares one that --box is going to replace.
std::optional<Box3> cell_of(const Header& header, bool replaced) {
    const std::vector<double> lattice = header.numbers("Lattice", 4, 9);
    double longest = 0;
    for (const double number : lattice) longest = std::max(longest, std::abs(number));
    if (longest == 0) return std::nullopt;
    const int axes = lattice.size() == 4 ? 2 : 3;
    const std::vector<bool> wraps = header.flags("pbc", 2, 3);
    const Vec3 origin = vector_of(header.numbers("Origin", 2, 3));
    Box3 cell{origin, origin};
    for (int axis = 0; axis < axes; ++axis) {
        for (int other = 0; other < axes && !replaced; ++other) {
            const double across = lattice[axis * axes + other];
            if (other == axis || std::abs(across) <= least_skew * longest) continue;
            header.give_up(fmt::format("the cell is skewed or turned: vector {} of Lattice has {} "
                                       "along {}, but carom's boxes are rectangular and lie along "
                                       "the axes",
                                       axis + 1, across, "xyz"[other]));
        }
        const double side = lattice[axis * axes + axis];
        (side < 0 ? cell.min : cell.max)[axis] += side;
        cell.periodic[axis] = wraps.empty() || (std::cmp_less(axis, wraps.size()) && wraps[axis]);
    }
    return cell;
}

int dimensions_of(const BallRows& rows, const Header& header, const std::optional<Box3>& cell,
                  const LoadOptions& options) {
    if (!rows.flat()) return 3;
    if (!rows.has("z")) return 2;
    if (options.dimensions() != 0) return options.dimensions() == 2 ? 2 : 3;
    if (header.is_ours()) return header.number("dimensions", 3) == 2 ? 2 : 3;
    // Programs for discs give them z = 0, and a cell whose depth means nothing.
    const double widest = std::max(
        {2 * rows.largest("radius"), rows.largest("diameter"), 2 * options.radius.value_or(0)});
    return cell && cell->periodic[2] && cell->max.z - cell->min.z > widest ? 3 : 2;
}

template <int D>
SceneSettings<D> settings_of(const Header& header, const std::optional<Box3>& cell, bool replaced) {
    SceneSettings<D> settings{.description = header.text("description")};
    WorldDef<D>& world = settings.world;
    world.time = header.time();
    if (cell) {
        Box<D>& box = world.box.emplace();
        for (int axis = 0; axis < D; ++axis) {
            box.min[axis] = cell->min[axis];
            box.max[axis] = cell->max[axis];
            box.periodic[axis] = cell->periodic[axis];
            if (box.min[axis] < box.max[axis] || replaced) continue;
            header.give_up(fmt::format("the cell has no length along {}, but the balls need one; "
                                       "--box gives another",
                                       "xyz"[axis]));
        }
    }
    if (!header.is_ours()) return settings;
    const Vec3 gravity = vector_of(header.numbers("gravity", 2, 3));
    for (int axis = 0; axis < D; ++axis) world.gravity[axis] = gravity[axis];
    world.restitution = header.number("restitution", world.restitution);
    world.friction = header.number("friction", world.friction);
    settings.duration = header.number("duration", settings.duration);
    settings.allow_overlap = header.flags("allow_overlap", 1, 1) == std::vector{true};
    return settings;
}

} // namespace

Draft read_xyz(const Reading& reading) {
    auto [frame, rows] = read_frames(reading, [&](const Frame& each, const Words& first_ball) {
        BallRows begun(columns_of(each, first_ball, reading), each.line, reading);
        begun.decode_names_with(text_of_xyz_word);
        return begun;
    });
    if (!rows.has("vx") && !rows.has("momentum_x")) reading.problems.warn(no_line, no_velocities);
    const Header header(frame, reading.problems);
    const bool replaced = !reading.options.box.empty();
    const std::optional<Box3> cell = cell_of(header, replaced);
    Draft draft = dimensions_of(rows, header, cell, reading.options) == 2
                      ? std::move(rows).finish(settings_of<2>(header, cell, replaced))
                      : std::move(rows).finish(settings_of<3>(header, cell, replaced));
    draft.settings_line = frame.line;
    return draft;
}

} // namespace carom::formats
