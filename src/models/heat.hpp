// The velocities that thermal walls and the thermostat give.
#pragma once

#include "core/draws.hpp"
#include "core/tolerances.hpp"

#include <algorithm>

namespace carom::detail {

/// The spread of each part of a velocity.
inline double thermal_speed(double temperature, double mass) {
    constexpr double widest_draw = 16;
    return std::min(std::sqrt(temperature / mass), tolerance::largest_number / widest_draw);
}

/// Of a ball that leaves a wall, which lies along `normal`. Fast balls cross a plane more often
/// than slow ones, so the speed away from it is Rayleigh's and not Maxwell's.
template <int D> Vec<D> velocity_off_wall(Vec<D> normal, double spread, Draws& draws) {
    const Vec<D> along = draws.normal<D>();
    return (along - normal * (dot(along, normal) + std::sqrt(2 * draws.exponential()))) * spread;
}

} // namespace carom::detail
