#include "formats/counted/sph.hpp"

#include "formats/reading/frames.hpp"
#include "text/row.hpp"
#include "text/text.hpp"

#include <fmt/format.h>

namespace carom::formats {
namespace {

Vec3 sides_of(const Frame& frame, const Problems& problems) {
    Words words;
    split_words(frame.heading, words);
    Vec3 sides;
    for (int axis = 0; axis < 3; ++axis) {
        const auto side = words.size() == 3 ? read_number(words[axis]) : std::nullopt;
        if (!side) {
            problems.give_up(frame.line, "expected the three sides of the box, not " +
                                             in_quotes(frame.heading));
        }
        sides[axis] = side->value;
    }
    return sides;
}

Columns columns_of(const Words& first_ball, const Reading& reading) {
    if (!reading.options.columns.empty()) return columns_named(reading.options.columns);
    Words headings{"type", "x", "y", "z", "radius"};
    if (first_ball.size() > headings.size()) {
        reading.problems.warn(no_line, "the values after each radius are ignored");
        reading.problems.leave_out("values after each radius");
        headings.resize(first_ball.size());
    }
    return columns_named(headings);
}

template <int D> SceneSettings<D> settings_of(const Frame& frame, Vec3 sides) {
    SceneSettings<D> settings;
    Box<D>& box = settings.world.box.emplace();
    for (int axis = 0; axis < D; ++axis) box.max[axis] = sides[axis];
    box.periodic.fill(true);
    settings.world.time = read_number(frame.beside_count).value_or(WrittenNumber{}).value;
    return settings;
}

bool is_type(std::string_view name) { return name.size() == 1 && name[0] >= 'a' && name[0] <= 'z'; }

} // namespace

Draft read_sph(const Reading& reading) {
    auto [frame, rows] = read_frames(reading, [&](const Frame& each, const Words& first_ball) {
        sides_of(each, reading.problems); // Before the rows, whose problems a bad line explains.
        return BallRows(columns_of(first_ball, reading), each.line, reading);
    });
    if (!rows.has("vx")) reading.problems.warn(no_line, no_velocities);
    const Vec3 sides = sides_of(frame, reading.problems);
    Draft draft = sides.z == 0 && rows.flat()
                      ? std::move(rows).finish(settings_of<2>(frame, sides))
                      : std::move(rows).finish(settings_of<3>(frame, sides));
    draft.settings_line = frame.line;
    return draft;
}

template <int D> void write_sph(std::ostream& out, const SceneView<D>& scene, Warnings& warnings) {
    const Box<D> box = scene.box_or_bounds();
    if (!scene.settings.world.box) {
        warnings.emplace_back("the format needs a box, so it gets a periodic one round the balls");
    } else if (std::find(box.periodic.begin(), box.periodic.end(), false) != box.periodic.end()) {
        warnings.emplace_back("the format has no walls, so the box becomes periodic");
    }
    if (box.min != Vec<D>{}) warnings.emplace_back("the box's lower corner is moved to the origin");

    WordRow row;
    row.word(std::to_string(scene.ball_count)).end(out);
    row.vector(box.max - box.min).end(out);
    bool loses_names = false;
    for (std::size_t index = 0; index < scene.ball_count; ++index) {
        const auto [ball, label] = scene.ball(index);
        loses_names = loses_names || (!label.name.empty() && !is_type(label.name));
        row.word(is_type(label.name) ? label.name : "a");
        row.vector(ball.position - box.min).number(ball.radius).end(out);
    }
    if (loses_names) warnings.emplace_back("the format holds no name but a letter from a to z");
}

template void write_sph(std::ostream&, const SceneView<2>&, Warnings&);
template void write_sph(std::ostream&, const SceneView<3>&, Warnings&);

} // namespace carom::formats
