// What theory expects of hard discs and spheres. None of it reaches a simulated state.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace carom::measure {

/// Equal smooth balls in a periodic box, with nothing else to act on them.
struct SimpleGas {
    std::int32_t dimensions = 3;
    double packing = 0;
    double diameter = 1;
    double mass = 1;
    double restitution = 1;

    /// Below the packing at which it starts to freeze. The functions here are for a fluid.
    [[nodiscard]] bool is_fluid() const { return packing < (dimensions == 2 ? 0.69 : 0.494); }

    void persist(auto& io) { io(dimensions, packing, diameter, mass, restitution); }
};

/// In 2D, the area.
double ball_volume(int dimensions, double radius);

/// PV / NkT of a large system, by Kolafa's equations of state.
double kolafa_compressibility(int dimensions, double packing);

/// What that exceeds the PV / NkT of this many balls in a periodic box by, to first order in 1 / N.
double finite_size_correction(int dimensions, double packing, double balls);

/// The collisions of one ball in a unit of time.
double collision_rate(const SimpleGas& gas, double temperature);

/// Haff's law: the share of its first temperature that a uniform inelastic gas has left.
double haff_share(const SimpleGas& gas, double first_rate, double time);

/// The mean squared displacement if successive collisions were independent.
double enskog_displacement(const SimpleGas& gas, double temperature, double lag);

/// g(r) of spheres in the Percus-Yevick approximation, at each of these distances.
std::vector<double> percus_yevick(const SimpleGas& gas, std::span<const double> distances);

/// The share of balls that are slower than this, in units of the root of kT / m.
double maxwell_share_below(int dimensions, double speed);

} // namespace carom::measure
