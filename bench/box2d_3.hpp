#pragma once

#include "contender.hpp"

namespace carom::bench {

/// Takes `steps` steps of four substeps in each frame, on one thread.
std::unique_ptr<Contender> in_box2d_3(const GameScene& scene, int steps);

} // namespace carom::bench
