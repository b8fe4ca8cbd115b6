// The overlaps of a scene that matter: those of things that collide, as the ends of a rod do not.
#pragma once

#include "scene/scene.hpp"
#include "shapes/overlap.hpp"

#include <functional>

namespace carom::formats {

/// Calls `visit` for each overlap until it returns false. The balls count as `swell` times their
/// size. All numbers in the scene must be valid.
template <int D>
void for_each_conflict(const PackedScene<D>& scene, double swell,
                       const std::function<bool(const detail::Overlap&)>& visit);

/// `deeper_than` is in radii of the smaller ball.
template <int D> bool has_overlap(const PackedScene<D>& scene, double deeper_than);

} // namespace carom::formats
