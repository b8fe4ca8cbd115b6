#pragma once

#include "schedule/scheduler.hpp"
#include "schedule/tick_predictor_simd.hpp"

namespace carom::detail {

/// Predicts at once the many balls that have just been given paths up to the next tick.
///
/// A search for each would look at every pair twice, and as far as the next cells. This sorts
/// the balls into cells that fit these short paths, and sifts each pair once. It keeps nothing from
/// one call to the next.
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
        Index ball = 0;
        bool straight = false; ///< And neither pinched nor growing.
    };

    /// Places in `sorted_` that lie near a piece of an obstacle.
    struct Row {
        Index surface = 0;
        Index begin = 0;
        Index end = 0;
    };

    /// These three return false if a batch would not pay.
    bool gather_members(const Motions<D>& motions, std::span<const Index> balls);
    bool gather_bystanders(const Motions<D>& motions);
    bool plan_cells();
    /// Adds the ball's sweep, unless it is too long.
    bool take_in(const Motions<D>& motions, Index ball, const Path<D>& start);
    void sort_into_cells();
    [[nodiscard]] Index cell_along(int axis, double x) const;

    void meet_balls(const Motions<D>& motions);
    void meet_walls(const Motions<D>& motions);
    void meet_obstacles(const Motions<D>& motions);
    void note_rows(const Motions<D>& motions, Index surface);
    void meet_row(const Motions<D>& motions, Row row);
    void meet_surface(const Motions<D>& motions, Index member, Index surface);

    double now_ = 0;
    double until_ = 0;
    double finest_radius_ = 0;
    double reach_ = 0;     ///< No ball gets further than this from the middle of its sweep.
    double swerve_ = 0;    ///< No ball's velocity differs more from that along its chord.
    double threshold_ = 0; ///< No pair in contact has a lower one.
    Bounds<D> middles_{};  ///< Of the members' sweeps.
    Vec<D> origin_;        ///< Of the cells.
    double per_cell_ = 0;  ///< The inverse of their size.
    PerAxis<Index, D> cell_counts_{};

    /// First the members, which are being predicted, and then bystanders that they may meet.
    std::vector<Sweep> sweeps_;
    std::vector<Meeting> meetings_; ///< For each member.
    std::vector<Index> loners_;     ///< These search for themselves.
    std::vector<std::uint8_t> is_given_;
    std::vector<Index> cell_of_sweep_;
    std::vector<Index> sweep_at_; ///< For each place in `sorted_`.
    SortedBalls<D> sorted_;
    std::vector<Row> rows_;
    std::size_t row_count_ = 0;
};

extern template class TickPredictor<2>;
extern template class TickPredictor<3>;

} // namespace carom::detail
