#include "formats/reading/ball_rows.hpp"

#include "formats/reading/masses.hpp"
#include "scene/color_text.hpp"
#include "text/text.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <set>

namespace carom::formats {
namespace {

using Type = Column::Type;

constexpr double empty = std::numeric_limits<double>::quiet_NaN();
/// OVITO keeps colours in single precision.
constexpr double color_round_off = 1e-6;

bool is_stored(const Column& column) { return column.holds_numbers() || column.type == Type::flag; }

void warn_of_unknown(const Column& column, Problems& problems) {
    if (column.heading.empty() || column.heading == "-" || !problems.takes_warnings()) return;
    const std::string_view meant = nearest_column(column.heading);
    problems.warn(no_line,
                  fmt::format("the unknown column {} is ignored{}", in_quotes(column.heading),
                              meant.empty() ? "" : fmt::format("; did you mean \"{}\"?", meant)));
}

void check_columns(const Columns& columns, Line line, const Reading& reading) {
    Problems& problems = reading.problems;
    std::set<std::string_view> seen;
    for (const Column& column : columns) {
        if (column.type == Type::unknown) warn_of_unknown(column, problems);
        if (column.type == Type::unknown || column.type == Type::ignored) {
            if (!column.heading.empty())
                problems.leave_out("the column " + in_quotes(column.heading));
            continue;
        }
        if (column.type == Type::setting || seen.insert(column.name).second) continue;
        problems.give_up(line, fmt::format("two columns give {}: {} and {}", column.name,
                                           in_quotes(find_column(columns, column.name)->heading),
                                           in_quotes(column.heading)));
    }
    for (const std::string_view name : {"x", "y"}) {
        if (!seen.contains(name)) problems.give_up(line, fmt::format("no column is {}", name));
    }
    if (!seen.contains("radius") && !seen.contains("diameter") && !reading.options.radius) {
        problems.give_up(line, "no column is radius or diameter; --radius R gives all balls one");
    }
    const auto channels = seen.count("red") + seen.count("green") + seen.count("blue");
    if (channels == 1 || channels == 2) {
        problems.give_up(line, "a colour needs all three of the columns red, green and blue");
    }
    const auto is_seen = [&](std::string_view name) { return seen.contains(name); };
    if (is_seen("orientation") &&
        std::any_of(orientation_fields.begin(), orientation_fields.end(), is_seen)) {
        problems.give_up(line,
                         "give either the column orientation, an angle, or qx, qy, qz and qw");
    }
    warn_of_units(columns, problems);
}

void assign(double& field, double value) { field = value; }
void assign(std::optional<double>& field, double value) { field = value; }
void assign(std::uint32_t& field, double value) { field = static_cast<std::uint32_t>(value); }
void assign(bool& field, double value) { field = value != 0; }
void assign(std::optional<Color>& /*label*/, double /*value*/) {}
void assign(std::string& /*label*/, double /*value*/) {}

} // namespace

BallRows::BallRows(Columns columns, Line line, const Reading& reading, Dialect dialect)
    : columns_(std::move(columns)), dialect_(dialect), options_(&reading.options),
      problems_(&reading.problems) {
    check_columns(columns_, line, reading);
    for (const std::string_view name : naming_columns) {
        if (const Column* column = find_column(columns_, name))
            naming_.push_back(column - columns_.data());
    }
    // Only beside `mass` is ASE's name for it a column of its own.
    const bool has_mass = find_column(columns_, "mass") != nullptr;
    for (Column& column : columns_) {
        if (column.name == "masses" && !has_mass) column.name = "mass";
        const bool is_size = column.name == "radius" || column.name == "diameter";
        if (is_size && options_->radius) column.type = Type::ignored;
        if (is_stored(column)) slots_.push_back(column.name);
    }
}

void BallRows::add(std::span<const std::string_view> cells, Line line) {
    problems_->check_count(size() + 1, line);
    Label label;
    bool good = true;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        const Column& column = columns_[i];
        const std::string_view cell = i < cells.size() ? cells[i] : "";
        if (is_stored(column)) {
            const std::optional<double> value = read_value(column, trimmed(cell), line);
            values_.push_back(value.value_or(empty));
            good = good && value;
        } else if (column.type == Type::color) {
            label.color = read_color(cell);
        } else if (column.name == "species" && !has("mass")) {
            species_.push_back(element_called(trimmed(cell)));
        }
    }
    label.name = read_name(cells);
    if (const std::optional<std::string> cause = problem_of_text(label.name)) {
        note(line, "name " + *cause);
        good = false;
    }
    labels_.set(size(), std::move(label));
    lines_.push_back(good ? line : unread_ball);
}

void BallRows::note(Line line, const std::string& cause) {
    problems_->add(line, fmt::format("ball {}: {}", size(), cause));
    if (problems_->full()) problems_->throw_if_any();
}

std::optional<double> BallRows::read_value(const Column& column, std::string_view cell, Line line) {
    const std::string_view name = column.name;
    if (cell.empty()) {
        if (name == "x" || name == "y" || name == "z" || name == "radius" || name == "diameter") {
            note(line, fmt::format("{} is empty", name));
            return std::nullopt;
        }
        if (name == "mass") problems_->warn(no_line, "where mass is empty, it is 1");
        return empty;
    }
    if (column.type == Type::optional_number && cell == no_number) return empty;
    std::string_view wanted = "true or false";
    if (column.type == Type::flag) {
        if (const std::optional<bool> flag = read_flag(cell)) return *flag ? 1 : 0;
    } else if (const std::optional<WrittenNumber> number = read_number(cell)) {
        marks_.note(*number, cell, line);
        const double value = number->value;
        if (column.type != Type::whole) return value;
        if (value >= 0 && value <= all_groups && value == std::floor(value)) return value;
        wanted = "a whole number from 0 to 4294967295";
    } else {
        wanted = "a finite number";
    }
    note(line, fmt::format("{} must be {}, not {}", name, wanted, in_quotes(cell)));
    return std::nullopt;
}

std::optional<Color> BallRows::read_color(std::string_view cell) {
    const std::optional<Color> color = parse_color_or_name(trimmed(cell));
    if (color || trimmed(cell).empty() || !problems_->takes_warnings()) return color;
    problems_->warn(no_line, fmt::format("the unknown colour {} is ignored; write one such as "
                                         "red or #e8402a",
                                         in_quotes(cell)));
    return std::nullopt;
}

std::string BallRows::read_name(std::span<const std::string_view> cells) {
    std::string name;
    for (const std::size_t place : naming_) {
        const Column& column = columns_[place];
        if (place >= cells.size() || (column.name == "species" && cells[place] == no_element))
            continue;
        std::string given = dialect_.decode_name != nullptr
                                ? dialect_.decode_name(column.name, cells[place])
                                : std::string(cells[place]);
        if (name.empty()) {
            name = std::move(given);
        } else if (!given.empty() && given != name && problems_->left_out().empty()) {
            problems_->leave_out("the column " + in_quotes(column.heading));
        }
    }
    return name;
}

void BallRows::remove_last() {
    lines_.pop_back();
    values_.resize(size() * slots_.size());
    if (!species_.empty()) species_.pop_back();
    labels_.set(size(), {});
}

void BallRows::clear() {
    lines_.clear();
    values_.clear();
    species_.clear();
    labels_ = {};
}

std::size_t BallRows::slot_of(std::string_view name) const {
    const auto slot = std::find(slots_.begin(), slots_.end(), name);
    return slot == slots_.end() ? no_slot : static_cast<std::size_t>(slot - slots_.begin());
}

double BallRows::at(std::size_t row, std::size_t slot) const {
    return slot == no_slot ? empty : values_[row * slots_.size() + slot];
}

double BallRows::value(std::size_t row, std::string_view name) const {
    return at(row, slot_of(name));
}

const Element* BallRows::element(std::size_t row) const {
    if (const double number = value(row, "atomic_number"); !std::isnan(number)) {
        return element_numbered(static_cast<std::size_t>(number));
    }
    return species_.empty() ? nullptr : species_[row];
}

bool BallRows::flat() const {
    for (const std::size_t slot : {slot_of("z"), slot_of("vz"), slot_of("momentum_z")}) {
        for (std::size_t row = 0; row < size() && slot != no_slot; ++row) {
            if (std::abs(at(row, slot)) > 0) return false;
        }
    }
    return true;
}

double BallRows::largest(std::string_view name) const {
    const std::size_t slot = slot_of(name);
    double most = 0;
    for (std::size_t row = 0; row < size(); ++row) most = std::max(most, at(row, slot));
    return most;
}

template <int D> void BallRows::fill_fields(PackedBalls<D>& balls) const {
    std::vector<std::size_t> slots;
    BallObject<D> object;
    for_each_field(object, [&](std::string_view name, auto&) { slots.push_back(slot_of(name)); });
    const std::size_t diameter = slot_of("diameter");
    const bool has_radius = has("radius");
    const std::size_t angle = slot_of("orientation");
    if (D == 3 && angle != no_slot)
        problems_->give_up(no_line, "in 3D an orientation takes the columns qx, qy, qz and qw");
    balls.reserve(size());
    for (std::size_t row = 0; row < size(); ++row) {
        object.ball = {};
        const std::size_t* slot = slots.data();
        for_each_field(object, [&](std::string_view, auto& field) {
            const double value = at(row, *slot++);
            if (!std::isnan(value)) assign(field, value);
        });
        if (!std::isnan(at(row, angle))) object.ball.orientation = Quaternion(at(row, angle));
        if (diameter != no_slot && lines_[row] != unread_ball) {
            const double half = at(row, diameter) / 2;
            if (has_radius && half != object.ball.radius) {
                problems_->add(lines_[row], fmt::format("ball {}: diameter is not twice radius; "
                                                        "keep one of the two columns",
                                                        row));
            }
            object.ball.radius = half;
        }
        balls.push_back(object.ball);
    }
}

void BallRows::name_by_atomic_number() {
    if (!has("atomic_number")) return;
    for (std::size_t row = 0; row < size(); ++row) {
        const Element* known = element(row);
        const Label label = labels_.get(row);
        if (known == nullptr || known->symbol == no_element || !label.name.empty()) continue;
        labels_.set(row, {label.color, std::string(known->symbol)});
    }
}

void BallRows::fill_colors(std::optional<double> full_channel) {
    constexpr double byte_max = 255;
    if (!has("red")) return;
    const double brightest = std::max({largest("red"), largest("green"), largest("blue")});
    const double full = full_channel.value_or(brightest > 1 ? byte_max : 1);
    const std::array slots{slot_of("red"), slot_of("green"), slot_of("blue")};
    for (std::size_t row = 0; row < size(); ++row) {
        const std::array rgb{at(row, slots[0]), at(row, slots[1]), at(row, slots[2])};
        const auto is_near = [](double a, double b) { return std::abs(a - b) < color_round_off; };
        if (std::equal(rgb.begin(), rgb.end(), no_color.begin(), is_near)) continue;
        if (std::isnan(rgb[0] + rgb[1] + rgb[2])) continue;
        const auto byte = [&](double channel) {
            if (channel < 0 || channel > full) {
                problems_->warn(no_line, "colours are cut to the range from black to white");
            }
            return static_cast<std::uint8_t>(
                std::lround(std::clamp(channel, 0.0, full) / full * byte_max));
        };
        labels_.set(row, {Color{byte(rgb[0]), byte(rgb[1]), byte(rgb[2])}, labels_.get(row).name});
    }
}

template <int D>
Draft BallRows::finish(const SceneSettings<D>& settings, std::optional<double> full_channel) && {
    PackedScene<D> scene{settings};
    fill_fields(scene.balls);
    fill_masses_and_velocities(*this, scene.balls.cores(), *problems_);
    name_by_atomic_number();
    fill_colors(full_channel);
    scene.labels = std::move(labels_);
    if (lines_.empty()) problems_->warn(no_line, "there are no balls");
    return {.scene = std::move(scene), .ball_lines = std::move(lines_)};
}

template Draft BallRows::finish(const SceneSettings<2>&, std::optional<double>) &&;
template Draft BallRows::finish(const SceneSettings<3>&, std::optional<double>) &&;

} // namespace carom::formats
