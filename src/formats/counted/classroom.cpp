#include "formats/counted/classroom.hpp"

#include "formats/reading/frames.hpp"
#include "scene/scene_check.hpp"
#include "text/row.hpp"
#include "text/text.hpp"

#include <fmt/format.h>

namespace carom::formats {
namespace {

constexpr Box2 unit_box{{0, 0}, {1, 1}};
constexpr double full_channel = 255;
constexpr Color usual_color{61, 139, 253};

Columns columns_of(const LoadOptions& options) {
    if (!options.columns.empty()) return columns_named(options.columns);
    return columns_named(Words{"x", "y", "vx", "vy", "radius", "mass", "r", "g", "b"});
}

bool lies_in_unit_box(const SceneView<2>& scene) {
    for (std::size_t index = 0; index < scene.ball_count; ++index) {
        const BallDef2 ball = scene.ball(index).ball;
        const auto [low, high] = std::minmax(ball.position.x, ball.position.y);
        const double reach = (1 - deepest_touch) * ball.radius;
        if (low < reach || high > 1 - reach) return false;
    }
    return true;
}

} // namespace

Draft read_classroom(const Reading& reading) {
    Problems& problems = reading.problems;
    LineReader lines(reading.input, problems);
    if (!lines.next_with_text()) problems.give_up(1, "the file is empty");
    const Line count_line = lines.number();
    const std::size_t count = read_count(trimmed(lines.spaced_text()), count_line, problems);
    BallRows rows(columns_of(reading.options), no_line, reading);
    Words words;
    for (std::size_t ball = 0; ball < count; ++ball) {
        if (!lines.next_with_text()) {
            problems.give_up(count_line, fmt::format("the count is {}, but the file ends after {}",
                                                     with_commas(count), counted(ball, "ball")));
        }
        split_words(lines.spaced_text(), words);
        add_words(rows, words, lines.number(), problems);
    }
    // The course's own program stops here too, and some of its files rely on that.
    if (lines.next_with_text()) {
        problems.leave_out("more lines than its count");
        problems.warn(lines.number(), fmt::format("the count is {}, so this line and the rest are "
                                                  "ignored",
                                                  with_commas(count)));
    }
    tell_of_frames(1, reading.options, problems);
    if (!rows.flat()) problems.give_up(no_line, "the classroom format is 2D, and takes no z");
    Draft draft = std::move(rows).finish<2>({.world = {.box = unit_box}}, full_channel);
    draft.separate_if_needed = true;
    return draft;
}

void write_classroom(std::ostream& out, const SceneView<2>& scene, Warnings& warnings) {
    Box2 box = scene.box_or_bounds();
    if (!scene.settings.world.box && lies_in_unit_box(scene)) box = unit_box;
    const Vec2 size = box.max - box.min;
    const double unit = std::max(size.x, size.y);
    if (box.min != Vec2{} || unit != 1) {
        warnings.push_back(fmt::format("to fit the unit box, ({:g}, {:g}) becomes the origin, and "
                                       "lengths and speeds are divided by {:g}",
                                       box.min.x, box.min.y, unit));
    }
    if (!scene.settings.world.box || size.x != size.y || box.periodic[0] || box.periodic[1]) {
        warnings.emplace_back("the format's box is always a square with walls");
    }

    WordRow row;
    row.word(std::to_string(scene.ball_count)).end(out);
    for (std::size_t index = 0; index < scene.ball_count; ++index) {
        const auto [ball, label] = scene.ball(index);
        const Color color = label.color.value_or(usual_color);
        row.vector((ball.position - box.min) / unit, 2).vector(ball.velocity / unit, 2);
        row.number(ball.radius / unit).number(ball.mass);
        row.number(color.red).number(color.green).number(color.blue).end(out);
    }
}

} // namespace carom::formats
