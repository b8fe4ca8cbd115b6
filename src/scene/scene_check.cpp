#include "scene/scene_check.hpp"

#include "fields/lists.hpp"
#include "geometry/space.hpp"
#include "scene/conflicts.hpp"
#include "shapes/obstacle.hpp"
#include "text/text.hpp"
#include "validate/validate.hpp"

#include <fmt/format.h>

#include <utility>

namespace carom::formats {
namespace {

template <int D> std::string describe(const PackedScene<D>& scene, std::size_t ball) {
    return describe_ball(ball, scene.labels.get(ball).name);
}

std::string too_deep(const detail::Overlap& overlap, std::string_view unit) {
    return fmt::format("by {:.4g}% of {}; up to {:g}% counts as touching", 100 * overlap.depth,
                       unit, 100 * deepest_touch);
}

std::string on_line(Line line) { return line == no_line ? "" : fmt::format(" on line {}", line); }

bool centre_is_beyond(const detail::Overlap& overlap) { return overlap.depth > 1; }

std::string describe_wall_overlap(const detail::Overlap& overlap) {
    const std::string_view wall = detail::name_of(static_cast<Wall>(overlap.other));
    if (centre_is_beyond(overlap)) return fmt::format("is outside the box, beyond {}", wall);
    return fmt::format("overlaps the box's wall {} {}", wall, too_deep(overlap, "its radius"));
}

std::string describe_obstacle_overlap(const detail::Overlap& overlap, ObstacleType type,
                                      Line line) {
    const std::string obstacle =
        fmt::format("obstacles[{}], the {}{}", overlap.other, detail::name_of(type), on_line(line));
    const detail::Form form = detail::with_shape(type, [](auto shape) { return shape.form; });
    if (centre_is_beyond(overlap) && form == detail::Form::hollow) return "is outside " + obstacle;
    if (centre_is_beyond(overlap) && form == detail::Form::area) return "is inside " + obstacle;
    if (centre_is_beyond(overlap) && form == detail::Form::half_space) {
        return fmt::format("is behind {}, whose normal must point to the free side", obstacle);
    }
    return fmt::format("overlaps {}, {}", obstacle, too_deep(overlap, "the ball's radius"));
}

/// What follows the name of the ball in a message.
template <int D>
std::string describe(const PackedScene<D>& scene, const detail::Overlap& overlap,
                     SceneLines lines) {
    if (overlap.kind == Kind::wall) return describe_wall_overlap(overlap);
    if (overlap.kind == Kind::obstacle) {
        return describe_obstacle_overlap(overlap, scene.world.obstacles[overlap.other].type,
                                         lines.obstacles[overlap.other]);
    }
    const Line line = lines.balls[overlap.other];
    return fmt::format("overlaps {}{} {}", describe(scene, overlap.other),
                       line == no_line ? "" : fmt::format(",{},", on_line(line)),
                       too_deep(overlap, "the smaller radius"));
}

/// Notes what `check` throws.
template <int D>
void check_each_joint(const PackedScene<D>& scene, std::span<const Line> lines, Problems& problems,
                      const auto& check) {
    for (std::size_t index = 0; index < scene.joints.size() && !problems.full(); ++index) {
        try {
            check(scene.joints[index]);
        } catch (const Error& error) {
            problems.add(index < lines.size() ? lines[index] : no_line,
                         fmt::format("joints[{}].{}", index, error.what()));
        }
    }
}

} // namespace

template <int D> std::vector<Error> problems_of_settings(SceneSettings<D> settings) {
    // Taken out, because a world stops at its first bad obstacle.
    const std::vector<ObstacleDef<D>> obstacles = std::exchange(settings.world.obstacles, {});
    try {
        detail::validate(settings.world);
        detail::validate_not_negative("duration", settings.duration);
    } catch (const Error& error) {
        return {error};
    }
    std::vector<Error> found;
    for (std::size_t i = 0; i < obstacles.size() && found.size() <= Problems::most_listed; ++i) {
        try {
            detail::validate(obstacles[i], detail::rules_of(settings.world));
        } catch (const Error& error) {
            found.push_back(detail::within(detail::item_name("obstacles", i) + ".", error));
        }
    }
    return found;
}

template <int D>
void check_balls(const PackedScene<D>& scene, std::span<const Line> lines, Problems& problems) {
    const detail::WorldRules<D> rules = detail::rules_of(scene.world);
    for (std::size_t ball = 0; ball < scene.balls.size() && !problems.full(); ++ball) {
        if (lines[ball] == unread_ball) continue;
        try {
            detail::validate<D>(scene.balls[ball], rules);
        } catch (const Error& error) {
            problems.add(lines[ball], fmt::format("{}: {}", describe(scene, ball), error.what()));
        }
    }
}

template <int D>
void check_joints(const PackedScene<D>& scene, std::span<const Line> lines, Problems& problems) {
    const auto validate_end = [&](std::string_view name, BallId end) {
        if (end == BallId{} || end.index < scene.balls.size()) return;
        detail::refuse(name, "names ball ", end.index, ", but the scene has ",
                       counted(scene.balls.size(), "ball").c_str(), ", and they count from 0");
    };
    check_each_joint(scene, lines, problems, [&](const JointDef<D>& joint) {
        validate_end("a", joint.a);
        validate_end("b", joint.b);
        detail::validate(joint, scene.world.box);
    });
}

template <int D>
void check_spans(const PackedScene<D>& scene, std::span<const Line> lines, Problems& problems) {
    const detail::Space<D> space(scene.world.box);
    const std::span<const BallCore<D>> balls = scene.balls.cores();
    check_each_joint(scene, lines, problems, [&](JointDef<D> joint) {
        if (joint.length) return;
        const Vec<D> apart =
            joint.anchor.value_or(balls[joint.b.index].position) - balls[joint.a.index].position;
        joint.length = detail::length(apart - space.nearest_shift(apart));
        detail::validate(joint, scene.world.box);
    });
}

template <int D>
void check_overlaps(const PackedScene<D>& scene, SceneLines lines, Problems& problems) {
    const auto note = [&](const detail::Overlap& overlap) {
        if (overlap.depth > deepest_touch + decimal_round_off) {
            problems.add(lines.balls[overlap.ball],
                         describe(scene, overlap.ball) + " " + describe(scene, overlap, lines));
        }
        return !problems.full();
    };
    for_each_conflict(scene, 1, note);
}

template std::vector<Error> problems_of_settings(SceneSettings<2>);
template std::vector<Error> problems_of_settings(SceneSettings<3>);
template void check_balls(const PackedScene<2>&, std::span<const Line>, Problems&);
template void check_balls(const PackedScene<3>&, std::span<const Line>, Problems&);
template void check_joints(const PackedScene<2>&, std::span<const Line>, Problems&);
template void check_joints(const PackedScene<3>&, std::span<const Line>, Problems&);
template void check_spans(const PackedScene<2>&, std::span<const Line>, Problems&);
template void check_spans(const PackedScene<3>&, std::span<const Line>, Problems&);
template void check_overlaps(const PackedScene<2>&, SceneLines, Problems&);
template void check_overlaps(const PackedScene<3>&, SceneLines, Problems&);

} // namespace carom::formats
