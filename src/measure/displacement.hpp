#pragma once

#include "measure/results.hpp"
#include "measure/survey.hpp"
#include "measure/timetable.hpp"

namespace carom::measure {

/// The mean squared displacement about that of the whole, at two lags in each doubling of time.
///
/// Windows of 1, 2, 4 ... steps each tile the run, and give their own length and three quarters of
/// it. Lags under a step come from bursts of samples, which follow every few steps.
template <int D> class Displacement {
public:
    Displacement() = default;
    Displacement(double start, double end) : times_{start, end, steps} {}

    [[nodiscard]] double next_time() const;
    void sample(const World<D>& world, const Survey<D>& survey);
    [[nodiscard]] Table table(const World<D>& world, const Survey<D>& survey) const;

    [[nodiscard]] bool fits(std::size_t balls) const;
    void persist(auto& io) { io(times_, places_, origins_, lags_, burst_left_, next_look_); }

private:
    static constexpr std::uint64_t steps = 128;
    static constexpr std::uint64_t steps_between_bursts = 8;
    static constexpr std::uint32_t burst_length = 16;

    struct Lag {
        double steps = 0;
        double sum = 0; ///< Over the windows, of their mean times the number of all balls.
        double windows = 0;

        void persist(auto& io) { io(steps, sum, windows); }
    };

    [[nodiscard]] double burst_lag() const;
    [[nodiscard]] double burst_time() const;
    void follow(const World<D>& world, const Survey<D>& survey);
    void end_windows(const Survey<D>& survey);
    void record(double lag, const std::vector<Vec<D>>& origin, const Survey<D>& survey);

    Timetable times_;
    std::vector<Vec<D>> places_;               ///< Not wrapped into the box.
    std::vector<std::vector<Vec<D>>> origins_; ///< Of the open window of 2^k steps, for each k.
    std::vector<double> masses_; ///< Zero if pocketed. The world has them, so they are not saved.
    std::vector<Lag> lags_;      ///< In order.
    std::uint32_t burst_left_ = 0;
    /// Until then no ball can have gone far enough round a periodic box to be mistaken.
    double next_look_ = std::numeric_limits<double>::infinity();
};

} // namespace carom::measure
