#pragma once

#include <cstdint>

namespace carom::draw {

enum class Coloring : std::uint8_t { own, speed, sleep };

/// What a user can choose about a picture.
struct Look {
    Coloring coloring = Coloring::own;
    bool trails = false;
    bool arrows = false; ///< For velocities.
    bool force_chains = false;
    bool y_down = false;
};

} // namespace carom::draw
