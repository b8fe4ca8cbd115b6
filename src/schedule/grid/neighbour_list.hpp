#pragma once

#include "schedule/grid/grid.hpp"
#include "schedule/search/tuning.hpp"

namespace carom::detail {

/// The smaller balls that can reach a giant before `expiry`, while it stays in `region`.
///
/// A giant collides very often, and each time would search thousands of cells. It searches them
/// once to build this list, and a smaller ball that changes course adds itself.
template <int D> class NeighbourList {
public:
    explicit NeighbourList(Index giant) : giant_(giant) {}

    /// `no_index` once it has gone.
    [[nodiscard]] Index giant() const { return giant_; }
    /// False if no ball in the cell round `point`, unless that is open, can touch the giant before
    /// the giant searches again.
    template <bool MayWrap = true>
    [[nodiscard]] bool is_near(const Space<D>& space, Vec<D> point) const {
        Vec<D> apart = point - centre_;
        if (MayWrap) apart -= space.nearest_shift(apart);
        return squared(apart) <= squared_notice_;
    }
    /// For a giant that has searched without its list, for as long as it stays in `region`.
    void give_up(const Bounds<D>& region, double radius, const Grid<D>& fine) {
        expire();
        const double corner = length(region.max - region.min) / 2;
        if (corner < never) centre_ = (region.min + region.max) / 2;
        notice(radius + corner, fine);
    }
    void retire() {
        expire();
        giant_ = no_index;
        squared_notice_ = -1;
    }

    [[nodiscard]] bool holds(Vec<D> position, double now) const {
        return now < expiry_ && region_.meets({position, position});
    }
    [[nodiscard]] const Bounds<D>& region() const { return region_; }
    [[nodiscard]] double expiry() const { return expiry_; }
    [[nodiscard]] const std::vector<Index>& neighbours() const { return neighbours_; }
    void expire() { expiry_ = -never; }

    /// `nearby` has every smaller ball that could touch the giant anywhere in `widest` without
    /// leaving its cell. The neighbour list lasts while they move about half of their largest
    /// radius.
    void build(const Motions<D>& motions, const Grid<D>& fine, const Bounds<D>& widest,
               std::span<const Index> nearby, double now) {
        const Index giant = giant_;
        const double margin = fine.max_radius() / 2;
        double squares = 0;
        for (const Index ball : nearby) {
            squares +=
                squared(motions.velocity(ball, now)) + length(motions.acceleration(ball)) * margin;
        }
        const double duration =
            squares > 0 ? margin / std::sqrt(squares / static_cast<double>(nearby.size())) : never;
        const double speed = length(motions.velocity(giant, now));
        const double skin = margin / 8 + (speed > 0 ? speed * duration : 0);

        centre_ = motions.position(giant, now);
        Vec<D> corner;
        for (int axis = 0; axis < D; ++axis) {
            region_.min[axis] = std::max(widest.min[axis], centre_[axis] - skin);
            region_.max[axis] = std::min(widest.max[axis], centre_[axis] + skin);
            corner[axis] =
                std::max(centre_[axis] - region_.min[axis], region_.max[axis] - centre_[axis]);
        }
        reach_ = (motions.paths[giant].radius + length(corner)) * (1 + tuning::cell_slack);
        notice(reach_, fine);
        expiry_ = now + duration;
        neighbours_.clear();
        most_neighbours_ = 2 * nearby.size() + 1;
        for (const Index ball : nearby) consider(motions, ball, now);
    }

    void consider(const Motions<D>& motions, Index ball, double now) {
        if (!(now < expiry_)) return;
        Vec<D> apart = motions.position(ball, now) - centre_;
        if (motions.space.has_period) apart -= motions.space.nearest_shift(apart);
        const double left = std::min(expiry_ - now, tolerance::largest_number);
        // The nearest point of its tangent, and then as much as it can bend away from that.
        const Vec<D> step = motions.velocity(ball, now) * left;
        const double closing = -dot(apart, step);
        if (closing > 0) apart += step * std::min(closing / squared(step), 1.0);
        const double bend = 0.5 * length(motions.acceleration(ball)) * left * left;
        // In a periodic box it might come round to another image.
        const bool may_lap = motions.space.has_period &&
                             2 * (length(step) + bend + reach_) > motions.space.narrowest();
        const double reach = reach_ + motions.paths[ball].radius * (1 + tuning::cell_slack) + bend;
        if (squared(apart) > squared(reach) && !may_lap) return;
        neighbours_.push_back(ball);
        if (neighbours_.size() > most_neighbours_) expire();
    }

private:
    void notice(double reach, const Grid<D>& fine) {
        squared_notice_ = squared((reach + fine.max_radius()) * (1 + tuning::sieve_slack) +
                                  2 * length(fine.half_room()));
    }

    Index giant_;
    std::vector<Index> neighbours_;
    std::size_t most_neighbours_ = 0;
    Bounds<D> region_;
    Vec<D> centre_;
    double reach_ = 0;
    double squared_notice_ = never;
    double expiry_ = -never;
};

} // namespace carom::detail
