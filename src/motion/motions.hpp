#pragma once

#include "motion/memory.hpp"
#include "motion/small_sets.hpp"
#include "motion/surfaces.hpp"

namespace carom::detail {

/// The acceleration of a ball that does not simply fall.
template <int D> struct alignas(32) Drive {
    Vec<D> acceleration;
    double until = never; ///< The path is sure to get a new anchor by then.
};

/// Everything that decides when the next collisions happen.
template <int D> struct Motions {
    Space<D> space;
    Surfaces<D> surfaces;
    Vec<D> gravity;
    double deceleration = 0;
    /// A latched pair collides only if it closes faster than this.
    double threshold_speed = 0;
    LargeVector<Path<D>> paths{}; ///< A radius of zero marks a free slot.

    /// These three stay empty, and cost nothing, for as long as every ball simply falls.
    LargeVector<Drive<D>> drives{};
    SmallSets latches{};
    /// Whether a ball has ever been shifted out of an overlap, and so perhaps into another.
    std::vector<std::uint8_t> nudged{};

    [[nodiscard]] Index size() const { return static_cast<Index>(paths.size()); }
    [[nodiscard]] bool exists(Index ball) const { return paths[ball].radius > 0; }
    [[nodiscard]] bool is_mixed() const { return !drives.empty(); }
    [[nodiscard]] bool is_latched(Index ball, Index partner) const {
        return is_mixed() && latches.contains(ball, partner);
    }
    [[nodiscard]] bool is_nudged(Index ball, Index partner) const {
        return is_mixed() && (nudged[ball] != 0 || (is_ball(partner) && nudged[partner] != 0));
    }

    [[nodiscard]] Vec<D> acceleration(Index ball) const {
        return is_mixed() ? drives[ball].acceleration : gravity;
    }
    [[nodiscard]] double until(Index ball) const { return is_mixed() ? drives[ball].until : never; }
    [[nodiscard]] Vec<D> position(Index ball, double time) const {
        return position_at(paths[ball], acceleration(ball), time);
    }
    [[nodiscard]] Vec<D> velocity(Index ball, double time) const {
        return velocity_at(paths[ball], acceleration(ball), time);
    }
    void anchor(Index ball, double time) {
        paths[ball] = anchored_at(paths[ball], acceleration(ball), time);
    }

    /// Of every ball that exists, inside the box.
    void positions(double time, Vec<D>* out) const {
        const Vec<D> common = gravity;
        const Drive<D>* own = is_mixed() ? drives.data() : nullptr;
        Vec<D>* end = out;
        for (std::size_t ball = 0, count = paths.size(); ball < count; ++ball) {
            const Path<D>& path = paths[ball];
            if (path.radius > 0)
                *end++ = position_at(path, own ? own[ball].acceleration : common, time);
        }
        for (; space.has_period && out != end; ++out) *out = space.wrapped(*out);
    }

    /// When a ball that slows on the table stops.
    [[nodiscard]] double stop_time(Index ball) const {
        if (deceleration == 0 || acceleration(ball) == Vec<D>{}) return never;
        return paths[ball].time + length(paths[ball].velocity) / deceleration;
    }

    /// The length that the tolerances of a pair are measured in.
    [[nodiscard]] double pair_radius(Index ball, Index partner) const {
        const double radius = paths[ball].radius;
        return is_ball(partner) ? std::min(radius, paths[partner].radius) : radius;
    }

    /// For the nearest image of the partner.
    [[nodiscard]] Touch<D> touch(Index ball, Index partner, double time) const {
        const Vec<D> centre = position(ball, time);
        if (!is_ball(partner)) return surfaces.touch(partner, centre, paths[ball].radius);
        const Vec<D> apart = position(partner, time) - centre;
        return touch_between(apart - space.nearest_shift(apart),
                             paths[ball].radius + paths[partner].radius);
    }
};

} // namespace carom::detail
