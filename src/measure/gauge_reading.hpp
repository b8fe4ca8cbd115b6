// What a gauge records, and the averages that follow from it.
#pragma once

#include "measure/blocks.hpp"
#include "measure/subject.hpp"

namespace carom::measure {

/// What the world keeps no sum of: at an instant, or summed over time.
struct Levels {
    double balls = 0;              ///< In play.
    double heat = 0;               ///< N kT.
    std::array<double, 6> areas{}; ///< What is bare of each wall.
    std::array<double, 9> flux{};  ///< As in `Heat`.
    double well_energy = 0;
    std::vector<std::array<double, 2>> species{}; ///< The `balls` and the `heat` of each.

    void persist(auto& io) {
        persist_version_2(io);
        io(flux, well_energy, species);
    }
    void persist_version_2(auto& io) { io(balls, heat, areas); }
};

struct GaugeReading {
    std::uint64_t step = 0;
    double time = 0;
    std::uint64_t collisions = 0;
    CollisionSums sums{};
    Levels integrals{}; ///< Known once there has been a look at or after `time`.
    std::vector<double> obstacle_impulses{}; ///< Along each axis, obstacle by obstacle.
    /// False if it is from a checkpoint before version 3, which had only what that version reads.
    bool is_full = false;

    void persist(auto& io) {
        persist_version_2(io);
        io(sums.virial_tensor, integrals.flux, integrals.well_energy, integrals.species,
           obstacle_impulses, is_full);
    }
    void persist_version_2(auto& io) {
        io(step, time, collisions, sums.virial, sums.wall_impulse);
        integrals.persist_version_2(io);
    }
};

inline double time_of(const GaugeReading& reading) { return reading.time; }
inline double heat_in(const GaugeReading& reading) { return reading.integrals.heat; }
inline double balls_in(const GaugeReading& reading) { return reading.integrals.balls; }

using Totals = Blocks<GaugeReading>;

/// Each fills in its part of the averages, where the scene defines it.
template <int D>
void add_pressures(const Totals& totals, const Survey<D>& survey,
                   const std::array<bool, 6>& area_is_lost, Averages& averages);
template <int D>
void add_stress(const Totals& totals, const Subject<D>& subject, Averages& averages);
template <int D> void add_obstacle_forces(const Totals& totals, Averages& averages);

} // namespace carom::measure
