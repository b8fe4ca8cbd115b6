// What a scene must satisfy, whatever format it came in.
#pragma once

#include "formats/problems.hpp"
#include "formats/scene.hpp"

#include <span>

namespace carom::formats {

/// Throws `Error` with a message that starts with the name of the field.
template <int D> void validate_settings(const SceneSettings<D>& settings);

/// Notes bad numbers in the balls. `lines` has each ball's line, or 0 to pass over that ball.
template <int D>
void check_balls(const Scene<D>& scene, std::span<const Line> lines, Problems& problems);

/// Notes balls outside the box, and overlaps too deep to count as touching. All numbers in the
/// scene must be valid.
template <int D>
void check_overlaps(const Scene<D>& scene, std::span<const Line> lines, Problems& problems);

} // namespace carom::formats
