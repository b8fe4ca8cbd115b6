// What a scene must satisfy, whatever format it came in.
#pragma once

#include "scene/scene.hpp"
#include "text/problems.hpp"

#include <span>

namespace carom::formats {

/// In radii of the smaller ball. Coordinates that were rounded for a file overlap by less.
constexpr double deepest_touch = 0.05;
/// In radii. An overlap of 5% in decimals may come out just deeper in binary.
constexpr double decimal_round_off = 1e-9;

/// Where a file has each ball and each obstacle.
struct SceneLines {
    std::span<const Line> balls;
    std::span<const Line> obstacles;
};

template <int D> std::vector<Error> problems_of_settings(SceneSettings<D> settings);

/// Notes bad numbers in the balls. `lines` has each ball's line, or `unread_ball`.
template <int D>
void check_balls(const PackedScene<D>& scene, std::span<const Line> lines, Problems& problems);

/// Notes bad joints. `lines` has each joint's line, or is empty.
template <int D>
void check_joints(const PackedScene<D>& scene, std::span<const Line> lines, Problems& problems);

/// Notes joints that can't take their length from where their ends are. All else must be valid.
template <int D>
void check_spans(const PackedScene<D>& scene, std::span<const Line> lines, Problems& problems);

/// Notes balls outside the box, and overlaps too deep to count as touching. All numbers in the
/// scene must be valid.
template <int D>
void check_overlaps(const PackedScene<D>& scene, SceneLines lines, Problems& problems);

} // namespace carom::formats
