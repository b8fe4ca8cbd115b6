#pragma once

#include "schedule/scheduler.hpp"
#include "schedule/tick_predictor_simd.hpp"

namespace carom::detail {

/// Predicts at once the many balls that have just been given paths up to the next tick.
///
/// A search for each would look at every pair twice, and as far as the next cells. This sorts
/// the balls into cells that fit these short paths, and sifts each pair once. Its
/// events go to the queue of the `Scheduler`.
template <int D> class TickPredictor {
public:
    /// The same as `Scheduler::predict` for each of `balls`, whose paths start at `now`.
    void predict(Scheduler<D>& scheduler, const Motions<D>& motions, std::span<const Index> balls,
                 double now, double until, Team team);

private:
    /// A ball up to `until_`. It stays within `radius` of its chord.
    struct Sweep {
        Vec<D> middle;
        Vec<D> step;
        double radius = 0;
        double bend = 0; ///< The part of that by which its centre leaves the chord.
        Index ball = 0;
        bool straight = false; ///< And neither pinched nor growing.

        /// Of its centre.
        [[nodiscard]] Bounds<D> bounds() const {
            Vec<D> half;
            for (int axis = 0; axis < D; ++axis) half[axis] = 0.5 * std::abs(step[axis]) + bend;
            return {middle - half, middle + half};
        }
    };

    /// Of some sweeps.
    struct Extent {
        double reach = 0;         ///< No ball gets further than this from the middle of its sweep.
        double swerve = 0;        ///< No ball's velocity differs more from that along its chord.
        double threshold = never; ///< No pair in contact has a lower one.
        Bounds<D> middles = bounds_of(Vec<D>{}, -never);
        std::size_t misfits = 0; ///< Balls that had no sweep.

        void add(const Extent& other) {
            reach = std::max(reach, other.reach);
            swerve = std::max(swerve, other.swerve);
            threshold = std::min(threshold, other.threshold);
            middles.include(other.middles);
            misfits += other.misfits;
        }
    };

    /// What one thread has found in one part of the sorted balls.
    struct Found {
        SortedPairs pairs;
        std::vector<double> times; ///< For each pair.
    };

    /// These three return false if a batch would not pay.
    bool gather(Scheduler<D>& scheduler, const Motions<D>& motions, std::span<const Index> balls);
    bool gather_bystanders(Scheduler<D>& scheduler, const Motions<D>& motions,
                           std::span<const Index> balls);
    bool plan_cells();
    void add_bystander(const Motions<D>& motions, Index ball, const Bounds<D>& reached);
    /// Returns false, and leaves `extent` alone, if the sweep is too long.
    bool sweep_of(const Motions<D>& motions, Index ball, const Path<D>& start, Sweep& sweep,
                  Extent& extent) const;
    void sort_into_cells();
    [[nodiscard]] Index cell_along(int axis, double x) const;

    void meet_balls(const Motions<D>& motions);

    double now_ = 0;
    double until_ = 0;
    double largest_radius_ = 0; ///< Of the balls that it sorts.
    Team team_;
    Extent extent_;
    Bounds<D> middles_{}; ///< Of the members' sweeps.
    Vec<D> origin_;       ///< Of the cells.
    double per_cell_ = 0; ///< The inverse of their size.
    PerAxis<Index, D> cell_counts_{};

    /// First the members, which are being predicted, and then bystanders that they may meet.
    std::vector<Sweep> sweeps_;
    std::vector<Meeting> meetings_; ///< For each member.
    std::vector<Index> loners_;     ///< These search for themselves.
    std::vector<Index> near_;
    std::vector<std::uint8_t> is_seen_; ///< All zero between calls.
    std::vector<Index> cell_of_sweep_;
    std::vector<Index> sweep_at_; ///< For each place in `sorted_`.
    SortedBalls<D> sorted_;
    std::vector<Found> found_; ///< By the start of the part, in grains.
};

extern template class TickPredictor<2>;
extern template class TickPredictor<3>;

} // namespace carom::detail
