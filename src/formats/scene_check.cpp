#include "formats/scene_check.hpp"

#include "formats/wall_name.hpp"
#include "measure/overlap.hpp"
#include "world/validate.hpp"

#include <fmt/core.h>

namespace carom::formats {
namespace {

/// In radii of the smaller ball. Coordinates that were rounded for a file overlap by less.
constexpr double deepest_touch = 0.05;
/// In the same unit. An overlap of 5% in decimals may come out just deeper in binary.
constexpr double decimal_round_off = 1e-9;

template <int D> std::string describe(const Scene<D>& scene, std::size_t ball) {
    return describe_ball(ball, scene.labels.get(ball).name);
}

template <int D>
std::string describe(const Scene<D>& scene, const detail::Overlap& overlap,
                     std::span<const Line> lines) {
    const std::string ball = describe(scene, overlap.ball);
    const double percent = 100 * overlap.depth;
    const std::string limit = fmt::format("up to {:g}% counts as touching", 100 * deepest_touch);
    if (overlap.kind == CollisionKind::ball) {
        return fmt::format("{} overlaps {}, on line {}, by {:.4g}% of the smaller radius; {}", ball,
                           describe(scene, overlap.other), lines[overlap.other], percent, limit);
    }
    const std::string_view wall = wall_name(static_cast<Wall>(overlap.other));
    const bool centre_is_outside = overlap.depth > 1;
    if (centre_is_outside) return fmt::format("{} is outside the box, beyond {}", ball, wall);
    return fmt::format("{} overlaps the box's wall {} by {:.4g}% of its radius; {}", ball, wall,
                       percent, limit);
}

} // namespace

template <int D> void validate_settings(const SceneSettings<D>& settings) {
    detail::validate(settings.world);
    detail::validate_number("duration", settings.duration);
    if (settings.duration < 0) {
        throw Error(fmt::format("duration must not be negative, but is {}", settings.duration));
    }
}

template <int D>
void check_balls(const Scene<D>& scene, std::span<const Line> lines, Problems& problems) {
    for (std::size_t ball = 0; ball < scene.balls.size() && !problems.full(); ++ball) {
        if (lines[ball] == 0) continue;
        try {
            detail::validate(scene.balls[ball], scene.world.box);
        } catch (const Error& error) {
            problems.add(lines[ball], fmt::format("{}: {}", describe(scene, ball), error.what()));
        }
    }
}

template <int D>
void check_overlaps(const Scene<D>& scene, std::span<const Line> lines, Problems& problems) {
    std::vector<detail::Sphere<D>> spheres;
    spheres.reserve(scene.balls.size());
    for (const BallDef<D>& ball : scene.balls) spheres.push_back({ball.position, ball.radius});
    detail::for_each_overlap<D>(spheres, scene.world.box, [&](const detail::Overlap& overlap) {
        if (overlap.depth > deepest_touch + decimal_round_off) {
            problems.add(lines[overlap.ball], describe(scene, overlap, lines));
        }
        return !problems.full();
    });
}

template void validate_settings(const SceneSettings<2>&);
template void validate_settings(const SceneSettings<3>&);
template void check_balls(const Scene<2>&, std::span<const Line>, Problems&);
template void check_balls(const Scene<3>&, std::span<const Line>, Problems&);
template void check_overlaps(const Scene<2>&, std::span<const Line>, Problems&);
template void check_overlaps(const Scene<3>&, std::span<const Line>, Problems&);

} // namespace carom::formats
