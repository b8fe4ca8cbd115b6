// The hopper that carom and LIGGGHTS both play, in metres, kilograms and seconds. Its axis is z,
// and its hole is at z = 0.
#pragma once

#include <carom/carom.hpp>

#include <string>
#include <vector>

namespace carom::bench::hopper {

inline constexpr double least_radius = 0.0045;
inline constexpr double greatest_radius = 0.0055;
inline constexpr double density = 2500;
inline constexpr double gravity = 9.81;
inline constexpr double restitution = 0.5;
inline constexpr double friction = 0.5;
inline constexpr double rolling_resistance = 0.02;

/// A tube stands on a cone of 45 degrees.
inline constexpr double tube_radius = 0.1;
inline constexpr double hole_radius = 0.03;
inline constexpr double cone_height = tube_radius - hole_radius;
inline constexpr double height = 0.8;
/// A grain that has fallen this far below the hole is removed.
inline constexpr double drop = 0.03;

using Grains = std::vector<BallDef3>;

struct Flow {
    double cpu_seconds = 0;
    std::vector<Grains> frames; ///< At equal steps, from the first step to the end.
};

struct Stiffness {
    double modulus = 0; ///< Young's.

    /// A fifth of the Rayleigh time, at which the check of LIGGGHTS begins to warn.
    [[nodiscard]] double time_step() const;
};

/// Throws if it fails, or if its own check finds the time step too long.
Flow in_liggghts(const std::string& program, const Grains& start, Stiffness stiffness,
                 double seconds, int frames);

} // namespace carom::bench::hopper
