// What kind of system a world is, which decides what can be measured and which theories apply.
#pragma once

#include "measure/theory.hpp"

#include <carom/world.hpp>

namespace carom::measure {

template <int D> struct Survey {
    Survey() = default;
    explicit Survey(const World<D>& world);

    std::uint64_t balls = 0;
    std::uint64_t in_play = 0;
    Vec<D> size{}; ///< Of the box. Zero in open space.
    std::array<bool, D> periodic{};
    /// Nothing that stands still holds the whole back along this axis, so its drift is no heat.
    std::array<bool, D> drifts{};
    double mean_radius = 0;
    bool room_changes = false;
    std::optional<double> volume{}; ///< Of the room, if it is known and stays.
    /// It has a volume, and no force but the collisions of balls and of sides that stand still.
    bool has_one_pressure = false;
    bool keeps_kinetic_energy = false;
    std::optional<SimpleGas> simple_gas{};

    [[nodiscard]] bool has_box() const { return size.x > 0; }

    void persist(auto& io) {
        persist_version_1(io);
        io(in_play, room_changes, volume);
        io.require(in_play <= balls, "its measurements");
    }
    void persist_version_1(auto& io) {
        io(balls, size, periodic, drifts, mean_radius, has_one_pressure, keeps_kinetic_energy,
           simple_gas);
    }
    /// Takes what version 1 did not record from the world as it is now.
    void complete_version_1(const World<D>& world) {
        const Survey now(world);
        in_play = now.in_play;
        room_changes = now.room_changes;
        volume = now.volume;
    }
};

/// The motion of the centres of the balls in play, without spin.
template <int D> struct Heat {
    double balls = 0;
    double kinetic_energy = 0;
    Vec<D> drift{}; ///< The velocity of the whole, along the axes of `Survey::drifts`.
    /// kT. A drift is no heat. It and each rod take a degree of freedom. Zero if none is left.
    double temperature = 0;
};

template <int D> Heat<D> heat_of(const World<D>& world, const Survey<D>& survey);

} // namespace carom::measure
