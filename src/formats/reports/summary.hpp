#pragma once

#include "measure/results.hpp"

#include <carom/world.hpp>

#include <string>

namespace carom::formats {

/// What a run reports at its end.
struct Summary {
    int dimensions = 0;
    std::size_t balls = 0;
    std::size_t obstacles = 0;
    double start_time = 0;
    double time = 0;
    CollisionCounts collisions{};
    Turnover turnover{};
    double energy_start = 0;
    double energy_end = 0;
    bool gravity_changed = false; ///< Which changes the potential energy.
    std::size_t asleep = 0;       ///< Of those in play.
    std::size_t pocketed = 0;
    double max_overlap = 0;
    double simulate_seconds = 0;
    bool interrupted = false;
    bool at_rest = false; ///< Whether the run waited for rest, and reached it.
    double measured_from = 0;
    measure::Averages averages{};
};

std::string as_json(const Summary& summary);

} // namespace carom::formats
