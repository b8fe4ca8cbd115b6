// What kind of system a world is, which decides what can be measured and which theories apply.
#pragma once

#include "measure/theory.hpp"

#include <carom/world.hpp>

namespace carom::measure {

template <int D> struct Survey {
    Survey() = default;
    explicit Survey(const World<D>& world);

    std::uint64_t balls = 0;
    Vec<D> size{}; ///< Of the box. Zero in open space.
    std::array<bool, D> periodic{};
    std::array<bool, D> keeps_momentum{};
    double mean_radius = 0;
    /// In a box, with no force but the collisions of balls and walls.
    bool has_one_pressure = false;
    bool keeps_kinetic_energy = false;
    std::optional<SimpleGas> simple_gas{};

    [[nodiscard]] bool has_box() const { return size.x > 0; }
    [[nodiscard]] double volume() const { return size.x * size.y * (D == 3 ? size[D - 1] : 1); }

    void persist(auto& io) {
        io(balls, size, periodic, keeps_momentum, mean_radius, has_one_pressure,
           keeps_kinetic_energy, simple_gas);
    }
};

/// The motion of the centres, without spin.
struct Heat {
    double kinetic_energy = 0;
    /// kT. A momentum that is kept is no heat, and takes a degree of freedom with it.
    double temperature = 0;
};

template <int D> Heat heat_of(const World<D>& world, const Survey<D>& survey);

template <int D> std::vector<Vec<D>> positions_of(const World<D>& world) {
    std::vector<Vec<D>> positions(world.ball_count());
    world.positions(positions);
    return positions;
}

} // namespace carom::measure
