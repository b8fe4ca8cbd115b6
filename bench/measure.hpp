// Timing that the benchmarks share.
#pragma once

#include <carom/carom.hpp>

#include <algorithm>
#include <ctime>
#include <span>
#include <vector>

namespace carom::bench {

/// Each figure is the median of this many runs, with the contenders taking turns.
inline constexpr int repeats = 5;
/// A peer whose first run takes this many times as long as the fastest peer's has no more runs.
inline constexpr double hopeless = 1.6;

inline double cpu_seconds(clockid_t clock = CLOCK_PROCESS_CPUTIME_ID) {
    timespec time{};
    clock_gettime(clock, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

inline double wall_seconds() { return cpu_seconds(CLOCK_MONOTONIC); }

inline double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

template <int D>
World<D> world_of(const WorldDef<D>& settings, const std::vector<BallDef<D>>& balls) {
    World<D> world(settings);
    for (const BallDef<D>& ball : balls) world.add_ball(ball);
    return world;
}

/// CPU seconds for each of the next `collisions` collisions, with walls or between balls.
template <int D> double seconds_per_collision(World<D>& world, std::uint64_t collisions) {
    constexpr double far_future = 1e12;
    const double start = cpu_seconds();
    world.advance(far_future, {.max_collisions = collisions});
    return (cpu_seconds() - start) / static_cast<double>(collisions);
}

} // namespace carom::bench
