#include "schedule/tick_predictor.hpp"

#include "motion/meeting_time.hpp"
#include "schedule/scheduler_steps.hpp"

#include <numeric>

namespace carom::detail {
namespace {

#ifdef CAROM_HIGHWAY
constexpr bool has_sieve = true;
#else
constexpr bool has_sieve = false;
template <int D> void sift_sorted(SortedBalls<D>& /*sorted*/, const SmallSets& /*partners*/) {}
#endif

/// Twice the round-off of a float, and far more than that of the doubles that it is made from.
constexpr double float_error = 0x1p-23;
constexpr double double_error = 0x1p-46;

/// At least the length, and with no root.
template <int D> double taxi_length(Vec<D> vector) {
    double sum = std::abs(vector[0]);
    for (int axis = 1; axis < D; ++axis) sum += std::abs(vector[axis]);
    return sum;
}

} // namespace

template <int D>
void TickPredictor<D>::predict(Scheduler<D>& scheduler, const Motions<D>& motions,
                               std::span<const Index> balls, double now, double until) {
    now_ = now;
    until_ = until;
    const Tuning tuning = scheduler.tuning();
    const bool suits = has_sieve && scheduler.is_valid() && tuning.simd && tuning.index &&
                       !motions.space.has_period && !motions.wells.exist() &&
                       balls.size() >= tuning::least_tick_batch && until > now;
    if (suits && gather(scheduler, motions, balls) && plan_cells()) {
        sort_into_cells();
        meet_balls(motions);
        scheduler.expire_lists();
        for (std::size_t member = 0; member < meetings_.size(); ++member) {
            const Sweep& sweep = sweeps_[member];
            scheduler.expect(motions, sweep.ball, now, sweep.bounds(), meetings_[member]);
        }
        balls = loners_;
    }
    for (const Index ball : balls) scheduler.predict(motions, ball, now);
}

template <int D>
[[gnu::always_inline]] inline bool TickPredictor<D>::take_in(const Motions<D>& motions, Index ball,
                                                             const Path<D>& start) {
    const double duration = until_ - now_;
    const Vec<D> acceleration = motions.legs[ball].acceleration;
    const double swerve = taxi_length(acceleration) * (0.5 * duration);
    const Vec<D> step = (start.velocity + acceleration * (0.5 * duration)) * duration;
    const double radius = start.radius * (1 + tuning::sieve_slack) + swerve * (0.25 * duration);
    const double reach = radius + 0.5 * taxi_length(step);
    if (!(reach <= tuning::widest_in_tick_batch * largest_radius_)) return false;

    reach_ = std::max(reach_, reach);
    swerve_ = std::max(swerve_, swerve);
    const std::array thresholds{motions.thresholds[ball], never};
    threshold_ = std::min(threshold_, thresholds[motions.partners[ball].empty()]);
    const bool grows = !motions.traits.empty() && motions.traits[ball].growth.rate != 0;
    sweeps_.push_back({start.position + step * 0.5, step, radius, swerve * (0.25 * duration), ball,
                       swerve == 0 && !motions.flags[ball].pinched && !grows});
    return true;
}

template <int D>
bool TickPredictor<D>::gather(Scheduler<D>& scheduler, const Motions<D>& motions,
                              std::span<const Index> balls) {
    largest_radius_ = scheduler.largest_unlisted_up_to(tuning::sizes_in_tick_batch);
    sweeps_.clear();
    loners_.clear();
    reach_ = swerve_ = 0;
    threshold_ = never;
    for (const Index ball : balls) {
        const bool fits =
            motions.legs[ball].until <= until_ && motions.paths[ball].radius <= largest_radius_;
        if (!fits || !take_in(motions, ball, motions.paths[ball])) loners_.push_back(ball);
    }
    if (sweeps_.size() < tuning::least_tick_batch) return false;
    Bounds<D> middles{sweeps_[0].middle, sweeps_[0].middle};
    for (const Sweep& sweep : sweeps_) middles.include({sweep.middle, sweep.middle});
    middles_ = middles;
    meetings_.assign(sweeps_.size(), {});

    return balls.size() == motions.size() || gather_bystanders(scheduler, motions, balls);
}

template <int D>
bool TickPredictor<D>::gather_bystanders(Scheduler<D>& scheduler, const Motions<D>& motions,
                                         std::span<const Index> balls) {
    const Bounds<D> middles = middles_;
    near_.clear();
    const bool are_many = static_cast<double>(sweeps_.size()) >=
                          tuning::large_tick_batch_share * static_cast<double>(motions.size());
    if (!are_many) {
        double cells = 1;
        for (int axis = 0; axis < D; ++axis)
            cells *= (middles.max[axis] - middles.min[axis]) / scheduler.finest_cell() + 3;
        if (cells > tuning::cells_round_member * static_cast<double>(sweeps_.size())) return false;
        scheduler.collect_near(motions, now_, middles, reach_, near_);
    }
    is_seen_.resize(motions.size());
    for (const Index ball : balls) is_seen_[ball] = 1;
    const std::size_t given_loners = loners_.size();
    const Bounds<D> reached = middles.widened(reach_);
    for (Index ball = 0; are_many && ball < motions.size(); ++ball) {
        if (is_seen_[ball] == 0 && motions.exists(ball)) add_bystander(motions, ball, reached);
    }
    for (const Index ball : near_) {
        if (std::exchange(is_seen_[ball], 1) == 0) add_bystander(motions, ball, reached);
    }
    for (const Index ball : balls) is_seen_[ball] = 0;
    for (const Index ball : near_) is_seen_[ball] = 0;
    const std::size_t members = meetings_.size();
    return sweeps_.size() - members <= tuning::bystanders_per_member * members &&
           2 * (loners_.size() - given_loners) <= members;
}

// A loner finds its own meetings with the members. So a bystander that is too fast or too large
// becomes one.
template <int D>
inline void TickPredictor<D>::add_bystander(const Motions<D>& motions, Index ball,
                                            const Bounds<D>& reached) {
    const double duration = until_ - now_;
    const Vec<D> acceleration = motions.legs[ball].acceleration;
    const Path<D> start = anchored_at(motions.paths[ball], acceleration, now_);
    const double travel =
        (taxi_length(start.velocity) + taxi_length(acceleration) * duration) * duration;
    const double reach = travel + start.radius * (1 + tuning::sieve_slack);
    if (!reached.meets(bounds_of(start.position, reach))) return;
    if (start.radius > largest_radius_ || !take_in(motions, ball, start)) loners_.push_back(ball);
}

template <int D> bool TickPredictor<D>::plan_cells() {
    // The cells must dwarf the round-off of a coordinate.
    const double farthest = taxi_length(middles_.min) + taxi_length(middles_.max);
    if (farthest * double_error > reach_ * float_error) return false;
    const double size = 2 * reach_ * (1 + tuning::cell_slack);
    per_cell_ = 1 / size;
    origin_ = middles_.widened(size).min;
    const double most = tuning::cells_per_member * static_cast<double>(meetings_.size());
    double cells = 1;
    for (int axis = 0; axis < D; ++axis) {
        // Those of the members, and one for the bystanders and an empty one on either side.
        const double count = std::floor((middles_.max[axis] - middles_.min[axis]) * per_cell_) + 5;
        if (!(cells * count < std::min<double>(most, first_surface))) return false;
        sorted_.strides[axis] = static_cast<Index>(cells);
        cell_counts_[axis] = static_cast<Index>(count);
        cells *= count;
    }
    sorted_.cell_starts.assign(static_cast<std::size_t>(cells) + 1, 0);
    return true;
}

template <int D> inline Index TickPredictor<D>::cell_along(int axis, double x) const {
    const double last = cell_counts_[axis] - 3;
    return static_cast<Index>(std::min(std::max((x - origin_[axis]) * per_cell_, 0.0), last)) + 1;
}

template <int D> void TickPredictor<D>::sort_into_cells() {
    SortedBalls<D>& sorted = sorted_;
    const std::size_t count = sorted.count = sweeps_.size();
    cell_of_sweep_.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
        const Vec<D> middle = sweeps_[i].middle;
        Index cell = 0;
        for (int axis = 0; axis < D; ++axis)
            cell += cell_along(axis, middle[axis]) * sorted.strides[axis];
        cell_of_sweep_[i] = cell;
        ++sorted.cell_starts[cell];
    }
    std::partial_sum(sorted.cell_starts.begin(), sorted.cell_starts.end(),
                     sorted.cell_starts.begin());

    const double error =
        D * float_error * std::accumulate(cell_counts_.begin(), cell_counts_.end(), 0.0);
    const double speed_unit = (until_ - now_) * per_cell_;
    const double slow = threshold_ * (1 - tuning::sieve_slack) * speed_unit;
    const auto limit = [](double speed) {
        return static_cast<float>(squared(std::clamp(speed - 8 * float_error, 0.0, 0.5)));
    };
    const std::array closing_limits{-1e20F, limit(slow)};
    sorted.speed_limit = limit(slow - 2 * swerve_ * speed_unit);
    sorted.round_off = static_cast<float>(4 * error);

    sweep_at_.resize(count);
    sorted.cells.resize(count);
    sorted.balls.resize(count + sorted_padding);
    sorted.radii.resize(count + sorted_padding);
    sorted.closing_limits.resize(count + sorted_padding);
    for (int axis = 0; axis < D; ++axis) {
        sorted.starts[axis].resize(count + sorted_padding);
        sorted.steps[axis].resize(count + sorted_padding);
    }
    for (Index i = 0; i < count; ++i) {
        const Sweep& sweep = sweeps_[i];
        const Index place = --sorted.cell_starts[cell_of_sweep_[i]];
        sweep_at_[place] = i;
        sorted.cells[place] = cell_of_sweep_[i];
        sorted.balls[place] = sweep.ball;
        sorted.radii[place] = static_cast<float>(sweep.radius * per_cell_ + error);
        sorted.closing_limits[place] = closing_limits[sweep.straight];
        for (int axis = 0; axis < D; ++axis) {
            sorted.starts[axis][place] = static_cast<float>(
                (sweep.middle[axis] - origin_[axis] - 0.5 * sweep.step[axis]) * per_cell_);
            sorted.steps[axis][place] = static_cast<float>(sweep.step[axis] * per_cell_);
        }
    }
}

template <int D> void TickPredictor<D>::meet_balls(const Motions<D>& motions) {
    sorted_.pairs.clear();
    sift_sorted(sorted_, motions.partners);
    for (const auto& [one, other] : sorted_.pairs) {
        const auto [member, second] = std::minmax(sweep_at_[one], sweep_at_[other]);
        if (member >= meetings_.size()) continue;
        const Index partner = sweeps_[second].ball;
        meetings_[member].keep_earlier(
            {general_meeting_time(motions, sweeps_[member].ball, partner, {}, until_), partner});
    }
}

template class TickPredictor<2>;
template class TickPredictor<3>;

} // namespace carom::detail
