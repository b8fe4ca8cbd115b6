#pragma once

#include "scene/scene.hpp"

namespace carom::view {

/// The mesh as it stands, with y up, and marbles that are about to fall on it. A floor and walls
/// catch those that roll off. Throws `Error` for a mesh that is no good.
formats::Scene<3> scene_around(const ObstacleDef3& mesh);

} // namespace carom::view
