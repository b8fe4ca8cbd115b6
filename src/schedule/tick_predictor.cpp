#include "schedule/tick_predictor.hpp"

#include "motion/meeting_time.hpp"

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
    finest_radius_ = scheduler.is_valid() ? scheduler.finest().grid().max_radius() : 0;
    const Tuning tuning = scheduler.tuning();
    const bool suits =
        has_sieve && finest_radius_ > 0 && tuning.simd && tuning.index && !motions.space.has_period;
    if (suits && gather_members(motions, balls) && gather_bystanders(motions) && plan_cells()) {
        sort_into_cells();
        meet_balls(motions);
        meet_walls(motions);
        meet_obstacles(motions);
        for (std::size_t member = 0; member < meetings_.size(); ++member)
            scheduler.expect(motions, sweeps_[member].ball, now, meetings_[member]);
        balls = loners_;
    }
    for (const Index ball : balls) scheduler.predict(motions, ball, now);
}

template <int D>
inline bool TickPredictor<D>::take_in(const Motions<D>& motions, Index ball, const Path<D>& start) {
    const double duration = until_ - now_;
    const Vec<D> acceleration = motions.legs[ball].acceleration;
    const double swerve = taxi_length(acceleration) * (0.5 * duration);
    const Vec<D> step = (start.velocity + acceleration * (0.5 * duration)) * duration;
    const double radius = start.radius * (1 + tuning::sieve_slack) + swerve * (0.25 * duration);
    const double reach = radius + 0.5 * taxi_length(step);
    if (!(reach <= tuning::widest_in_tick_batch * finest_radius_)) return false;

    reach_ = std::max(reach_, reach);
    swerve_ = std::max(swerve_, swerve);
    if (!motions.partners[ball].empty())
        threshold_ = std::min(threshold_, motions.thresholds[ball]);
    Sweep& sweep = sweeps_.emplace_back();
    sweep.middle = start.position + step * 0.5;
    sweep.step = step;
    sweep.radius = radius;
    sweep.ball = ball;
    sweep.straight =
        swerve == 0 && !motions.flags[ball].pinched && motions.trait(ball).growth.rate == 0;
    return true;
}

template <int D>
bool TickPredictor<D>::gather_members(const Motions<D>& motions, std::span<const Index> balls) {
    const auto least =
        std::max(tuning::least_tick_batch,
                 static_cast<std::size_t>(tuning::least_tick_batch_share * motions.size()));
    if (balls.size() < least || !(until_ > now_)) return false;
    sweeps_.clear();
    loners_.clear();
    is_given_.assign(motions.size(), 0);
    reach_ = swerve_ = 0;
    threshold_ = never;
    for (const Index ball : balls) {
        is_given_[ball] = 1;
        const bool fits =
            motions.legs[ball].until <= until_ && motions.paths[ball].radius <= finest_radius_;
        if (!fits || !take_in(motions, ball, motions.paths[ball])) loners_.push_back(ball);
    }
    if (sweeps_.size() < least) return false;
    Bounds<D> middles{sweeps_[0].middle, sweeps_[0].middle};
    for (const Sweep& sweep : sweeps_) middles.include({sweep.middle, sweep.middle});
    middles_ = middles;
    meetings_.assign(sweeps_.size(), {});
    return true;
}

// A loner finds its own meetings with the members. So a bystander that is too fast becomes one.
template <int D> bool TickPredictor<D>::gather_bystanders(const Motions<D>& motions) {
    const double duration = until_ - now_;
    const Bounds<D> near = middles_.widened(reach_ + finest_radius_ * (1 + tuning::sieve_slack));
    const std::size_t members = meetings_.size();
    const std::size_t given_loners = loners_.size();
    for (Index ball = 0; ball < motions.size(); ++ball) {
        if (is_given_[ball] != 0) continue;
        const Path<D>& path = motions.paths[ball];
        if (path.radius == 0 || path.radius > finest_radius_) continue;
        const Vec<D> acceleration = motions.legs[ball].acceleration;
        const Path<D> start = anchored_at(path, acceleration, now_);
        const double travel =
            (taxi_length(start.velocity) + taxi_length(acceleration) * duration) * duration;
        if (!near.meets(bounds_of(start.position, travel))) continue;
        if (!take_in(motions, ball, start)) loners_.push_back(ball);
    }
    return sweeps_.size() - members <= tuning::bystanders_per_member * members &&
           2 * (loners_.size() - given_loners) <= members;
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

template <int D>
inline void TickPredictor<D>::meet_surface(const Motions<D>& motions, Index member, Index surface) {
    meetings_[member].keep_earlier(
        surface_meeting(motions, sweeps_[member].ball, surface, {}, {now_, until_}));
}

template <int D> void TickPredictor<D>::meet_walls(const Motions<D>& motions) {
    const Space<D>& space = motions.space;
    const Bounds<D> clear = Bounds<D>{space.min, space.max}.widened(-reach_);
    for (Index member = 0, members = meetings_.size(); member < members; ++member) {
        const Sweep& sweep = sweeps_[member];
        if (clear.meets({sweep.middle, sweep.middle})) continue;
        for (int axis = 0; axis < D; ++axis) {
            const double middle = sweep.middle[axis];
            const double reach = sweep.radius + 0.5 * std::abs(sweep.step[axis]);
            const Index wall = first_surface + 2 * axis;
            if (middle - reach <= space.min[axis]) meet_surface(motions, member, wall);
            if (middle + reach >= space.max[axis]) meet_surface(motions, member, wall + 1);
        }
    }
}

template <int D> void TickPredictor<D>::meet_obstacles(const Motions<D>& motions) {
    const auto members = static_cast<Index>(meetings_.size());
    for (const Index surface : motions.surfaces.endless()) {
        for (Index member = 0; member < members; ++member) meet_surface(motions, member, surface);
    }
    const DynamicTree<D>& pieces = motions.surfaces.pieces();
    if (pieces.size() <= tuning::pieces_per_member * members) {
        row_count_ = 0;
        pieces.for_each_near(middles_.widened(reach_), motions.space,
                             [&](Index surface, Vec<D> /*shift*/) { note_rows(motions, surface); });
        for (const Row& row : std::span(rows_).first(row_count_)) meet_row(motions, row);
        return;
    }
    for (Index member = 0; member < members; ++member) {
        pieces.for_each_near(
            bounds_of(sweeps_[member].middle, reach_), motions.space,
            [&](Index surface, Vec<D> /*shift*/) { meet_surface(motions, member, surface); });
    }
}

// Most rows are empty, at random, so they are passed over without a branch.
template <int D> inline void TickPredictor<D>::note_rows(const Motions<D>& motions, Index surface) {
    const Bounds<D> near = motions.surfaces.reach_of(surface).widened(reach_);
    PerAxis<Index, 3> first{};
    PerAxis<Index, 3> last{};
    for (int axis = 0; axis < D; ++axis) {
        first[axis] = cell_along(axis, near.min[axis]);
        last[axis] = cell_along(axis, near.max[axis]);
    }
    const std::size_t most =
        row_count_ + std::size_t{last[1] - first[1] + 1} * (last[2] - first[2] + 1);
    if (rows_.size() < most) rows_.resize(most);
    for (Index z = first[2]; z <= last[2]; ++z) {
        for (Index y = first[1]; y <= last[1]; ++y) {
            const Index* starts =
                &sorted_.cell_starts[y * sorted_.strides[1] + z * sorted_.strides[D - 1]];
            const Row row = rows_[row_count_] = {surface, starts[first[0]], starts[last[0] + 1]};
            row_count_ += static_cast<std::size_t>(row.begin != row.end);
        }
    }
}

template <int D> void TickPredictor<D>::meet_row(const Motions<D>& motions, Row row) {
    const Surface<D>& piece = motions.surfaces[row.surface];
    if (piece.sides == Sides::inside) return;
    // A piece that reaches very far rounds its distances more than the sweeps allow for.
    const double thickness =
        piece.moves ? never
                    : piece.radius + double_error * (taxi_length(piece.origin) + piece.length);
    for (Index at = row.begin; at < row.end; ++at) {
        const Sweep& sweep = sweeps_[sweep_at_[at]];
        const double reach = thickness + sweep.radius + 0.5 * taxi_length(sweep.step);
        if (squared(from_core(piece, sweep.middle - piece.origin)) > squared(reach)) continue;
        if (sweep_at_[at] < meetings_.size()) meet_surface(motions, sweep_at_[at], row.surface);
    }
}

template class TickPredictor<2>;
template class TickPredictor<3>;

} // namespace carom::detail
