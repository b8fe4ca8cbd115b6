// Every tolerance and limit that can change a result, with its scale and its reason. Constants
// that only change the speed are in schedule/tuning.hpp.
#pragma once

#include <cstdint>

namespace carom::detail::tolerance {

/// Of the faster ball's speed. A pair that closes more slowly than this is not approaching. With a
/// plain test against zero, round-off keeps a slanted line of touching balls colliding for ever.
inline constexpr double round_off_speed = 1e-15;

/// Times an impulse may be repeated to remove the approach that its own round-off left.
inline constexpr int impulse_repeats = 4;

/// Radii. A ball that gravity holds to bounces lower than this is lying on the wall.
inline constexpr double lowest_bounce = 1e-9;

/// Radii. A ball that closes less than this between two collisions has made no progress.
inline constexpr double least_progress = 1e-6;

/// A run without progress that can end passes at most a few times sqrt(2 E M) of impulse through
/// one ball, for the energy E and the mass M of its balls. At this many times it is wedged.
inline constexpr double wedged_impulse = 64;

/// Collisions of one ball without progress, after which it is stuck whatever its impulse.
/// Galperin's balls at a mass ratio of 1e14 stay below the elastic limit.
inline constexpr std::uint32_t longest_elastic_run = 1U << 25U;
inline constexpr std::uint32_t longest_inelastic_run = 1U << 18U;

/// Collisions for each ball between two resets of the local clock. A reset costs about one
/// collision for each ball, and keeps the error of a contact near 1e-13 free paths.
inline constexpr std::uint64_t collisions_per_epoch = 256;

/// Radii. An edit resets the local clock if its ball would have gone this far on that clock.
inline constexpr double longest_clock_travel = 1 << 20;

/// Lengths, speeds and times stay within this, and radii above its inverse, so that products of
/// four of them neither overflow nor vanish.
inline constexpr double largest_number = 1e50;
/// The same for masses, which only meet in pairs.
inline constexpr double largest_mass = 1e100;

} // namespace carom::detail::tolerance
