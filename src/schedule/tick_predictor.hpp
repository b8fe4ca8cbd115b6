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
                 double now, double until);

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

    /// These three return false if a batch would not pay.
    bool gather(Scheduler<D>& scheduler, const Motions<D>& motions, std::span<const Index> balls);
    bool gather_bystanders(Scheduler<D>& scheduler, const Motions<D>& motions,
                           std::span<const Index> balls);
    bool plan_cells();
    void add_bystander(const Motions<D>& motions, Index ball, const Bounds<D>& reached);
    /// Adds the ball's sweep, unless it is too long.
    bool take_in(const Motions<D>& motions, Index ball, const Path<D>& start);
    void sort_into_cells();
    [[nodiscard]] Index cell_along(int axis, double x) const;

    void meet_balls(const Motions<D>& motions);

    double now_ = 0;
    double until_ = 0;
    double largest_radius_ = 0; ///< Of the balls that it sorts.
    double reach_ = 0;          ///< No ball gets further than this from the middle of its sweep.
    double swerve_ = 0;         ///< No ball's velocity differs more from that along its chord.
    double threshold_ = 0;      ///< No pair in contact has a lower one.
    Bounds<D> middles_{};       ///< Of the members' sweeps.
    Vec<D> origin_;             ///< Of the cells.
    double per_cell_ = 0;       ///< The inverse of their size.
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
};

extern template class TickPredictor<2>;
extern template class TickPredictor<3>;

} // namespace carom::detail
