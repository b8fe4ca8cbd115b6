// What drives a scene and what slows it, beside the world's gravity and the collisions.
#pragma once

#include <carom/world.hpp>

namespace carom::formats {

struct Influences {
    /// The least and the greatest of the steady accelerations, with gravity's. Zero if none acts.
    double weakest_pull = 0;
    double strongest_pull = 0;
    /// The longest time that a drag or a spring needs to tell, or a motor to reach its limit.
    double slowest_time = 0;
    bool takes_energy = false; ///< Whether anything does but the collisions of balls.
    bool drives = false;       ///< Whether anything pushes but the world's gravity.
    bool brakes_some = false;  ///< Whether a deceleration acts anywhere.
    bool brakes_all = false;   ///< Whether one acts on every ball, wherever it is.
    /// Whether a force of a ball's own pulls along a periodic axis, or a zone has its own gravity.
    bool lacks_potential = false;
};

/// `size` is that of the scene, and `speed` the greatest in it.
template <int D> Influences influences_in(const World<D>& world, double size, double speed);

} // namespace carom::formats
