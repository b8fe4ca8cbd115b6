#pragma once

#include "measure/results.hpp"
#include "measure/subject.hpp"
#include "measure/timetable.hpp"

namespace carom::measure {

/// The mean squared displacement about that of the whole, at two lags in each doubling of time.
///
/// Windows of 1, 2, 4 ... steps each tile the run, and give their own length and three quarters of
/// it. Lags under a step come from bursts of samples, which follow every few steps. A window counts
/// the balls that are in play at both its ends.
template <int D> class Displacement {
public:
    Displacement() = default;
    Displacement(double start, double end) : times_{start, end, steps} {}

    [[nodiscard]] double next_time() const;
    void sample(const Subject<D>& subject);
    [[nodiscard]] Table table(const Subject<D>& subject) const;

    [[nodiscard]] bool fits(const Species& species) const;
    void persist(auto& io) { io(times_, origins_, lags_, burst_left_); }
    void read_version_2(auto& io, const World<D>& world) {
        std::vector<Vec<D>> last;
        std::vector<std::vector<Vec<D>>> origins;
        std::vector<std::array<double, 3>> lags;
        double next_look = 0;
        io(times_, last, origins, lags, burst_left_, next_look);
        for (const std::vector<Vec<D>>& origin : origins) {
            io.require(last.size() == world.ball_count() && origin.size() == last.size(),
                       "its measurements");
            origins_.push_back(with_laps_of(world, origin, last));
        }
        const double balls = std::max(static_cast<double>(world.ball_count()), 1.0);
        for (const auto& [lag, sum, windows] : lags)
            lags_.push_back({lag, {{windows, sum / balls}}});
    }

private:
    static constexpr std::uint64_t steps = 128;
    static constexpr std::uint64_t steps_between_bursts = 8;
    static constexpr std::uint32_t burst_length = 16;

    struct Place {
        Vec<D> position{}; ///< Not wrapped into the box.
        std::uint32_t generation = 0;

        void persist(auto& io) { io(position, generation); }
    };
    using Places = std::vector<Place>; ///< By `BallId::index`.

    /// Of the mean over the balls that each window gives.
    struct Windows {
        double count = 0;
        double sum = 0;
        /// The rest is for the error, and lacks the windows of a checkpoint of version 2.
        double weighed = 0;
        double mean = 0;
        double squares = 0;   ///< Of the deviations from that mean.
        double variances = 0; ///< Of each mean, from the scatter of its balls.

        void add(double value, double variance);
        [[nodiscard]] std::optional<Estimate> estimate() const;
        void persist(auto& io) { io(count, sum, weighed, mean, squares, variances); }
    };

    struct Lag {
        double steps = 0;
        std::vector<Windows> groups{}; ///< All the balls, and then each species.

        void persist(auto& io) { io(steps, groups); }
    };

    struct Walker {
        BallId id{};
        Vec<D> position{};
        double mass = 0;
        std::uint32_t species = 0;
    };

    /// Version 2 counted laps itself. `last` is where it last saw the balls.
    static Places with_laps_of(const World<D>& world, const std::vector<Vec<D>>& origin,
                               const std::vector<Vec<D>>& last);
    static Places places_of(const std::vector<Walker>& walkers);

    [[nodiscard]] double burst_lag() const;
    [[nodiscard]] double burst_time() const;
    void end_windows(const Subject<D>& subject, const std::vector<Walker>& walkers);
    void record(double lag, const Places& origin, const Subject<D>& subject,
                const std::vector<Walker>& walkers);

    Timetable times_;
    std::vector<Places> origins_; ///< Of the open window of 2^k steps, for each k.
    std::vector<Lag> lags_;       ///< In order.
    std::uint32_t burst_left_ = 0;
};

} // namespace carom::measure
