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
    std::optional<double> common_mass{}; ///< If all that are in play or to be poured have one.
    bool room_changes = false;
    std::optional<double> volume{}; ///< Of the room, if it is known and stays.
    /// It has a volume, and no force but the collisions of balls and of sides that stand still.
    bool has_one_pressure = false;
    bool keeps_kinetic_energy = false;
    std::optional<SimpleGas> simple_gas{};
    double shear_rate = 0;
    double still_height = 0; ///< The y at which the shear flow is zero.
    bool has_well = false;
    bool has_turnover = false; ///< Balls are poured or removed.
    bool is_shaken = false;

    [[nodiscard]] bool has_box() const { return size.x > 0; }
    [[nodiscard]] bool is_empty() const { return in_play == 0 && !has_turnover; }
    /// Along x.
    [[nodiscard]] double flow_at(double y) const { return shear_rate * (y - still_height); }

    void persist(auto& io) {
        persist_version_2(io);
        io(shear_rate, still_height, has_well, has_turnover, is_shaken, common_mass);
    }
    void persist_version_2(auto& io) {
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
    /// The same for version 2. Balls that were in play then may be pocketed now.
    void complete_version_2(const World<D>& world) {
        for (const BallId id : world.balls()) {
            const double mass = world.ball(id).mass;
            if (common_mass.value_or(mass) != mass) return common_mass.reset();
            common_mass = mass;
        }
    }
};

} // namespace carom::measure
