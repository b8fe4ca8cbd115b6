#pragma once

#include "core/memory.hpp"
#include "motion/sensors.hpp"
#include "motion/trait.hpp"

namespace carom::detail {

/// The acceleration of a ball that does not simply fall.
template <int D> struct alignas(32) Drive {
    Vec<D> acceleration;
    double until = never; ///< The path is sure to get a new anchor by then.
};

struct Marks {
    /// It has been shifted out of an overlap, and so perhaps into another.
    bool nudged : 1 = false;
    /// Its collisions can't end, as when a paddle presses it against a wall. Until the next tick,
    /// its latched pairs collide only when they have sunk further, which takes time.
    bool strained : 1 = false;
    bool stuck : 1 = false;   ///< Strained even against what stands still.
    bool joined : 1 = false;  ///< It has latched since the last tick, and had no contact before.
    bool steady : 1 = false;  ///< Its `Trend` holds.
    bool passing : 1 = false; ///< An obstacle may be passing through it.
    bool grown : 1 = false;   ///< Its growth has ended, perhaps beyond the room that there is.
    bool covered : 1 = false; ///< An obstacle has been put on it, or has stopped on it.
};

/// Everything that decides when the next collisions happen.
template <int D> struct Motions {
    Space<D> space;
    Surfaces<D> surfaces;
    Sensors<D> sensors;
    Vec<D> gravity;
    /// Radii. The overlap that lasting contacts leave alone.
    double slop = tolerance::slop;
    /// A radius of zero marks a free slot. That of a growing ball is the largest of its leg.
    LargeVector<Path<D>> paths{};

    /// These five stay empty, and cost nothing, for as long as every ball simply falls.
    LargeVector<Drive<D>> drives{};
    SmallSets latches{};
    /// A latched pair collides only if it closes faster than the greater of its balls' values.
    std::vector<double> thresholds{};
    std::vector<Marks> marks{};
    /// When a ball's own motion next changes: it stops, starts to roll, or ends a leg of growth.
    std::vector<double> phase_ends{};
    std::vector<Trait> traits{}; ///< Empty until a ball has one.
    /// Pairs of a crushed ball and the obstacle that is passing through it.
    std::set<std::pair<Index, Index>> passages{};
    /// Those of them that began inside a closed chain.
    std::set<std::pair<Index, Index>> passages_from_within{};

    [[nodiscard]] Index size() const { return static_cast<Index>(paths.size()); }
    [[nodiscard]] bool exists(Index ball) const { return paths[ball].radius > 0; }
    [[nodiscard]] bool is_mixed() const { return !drives.empty(); }
    [[nodiscard]] bool is_latched(Index ball, Index partner) const {
        return is_mixed() && latches.contains(ball, partner);
    }
    [[nodiscard]] bool is_nudged(Index ball, Index partner) const {
        return is_mixed() && (marks[ball].nudged || (is_ball(partner) && marks[partner].nudged));
    }
    [[nodiscard]] bool is_strained(Index ball, Index partner) const {
        if (!is_mixed()) return false;
        if (is_ball(partner)) return marks[ball].strained || marks[partner].strained;
        return marks[ball].stuck || (marks[ball].strained && is_driven(ball, partner));
    }
    [[nodiscard]] double threshold(Index ball, Index partner) const {
        return is_ball(partner) ? std::max(thresholds[ball], thresholds[partner])
                                : thresholds[ball];
    }
    [[nodiscard]] bool lies_on(Index ball, Index obstacle) const {
        const auto is_piece = [&](Index partner) {
            return !is_ball(partner) && surfaces[partner].owner == obstacle;
        };
        return is_mixed() && std::any_of(latches[ball].begin(), latches[ball].end(), is_piece);
    }
    [[nodiscard]] bool lies_on_surface(Index ball) const {
        return is_mixed() && !std::all_of(latches[ball].begin(), latches[ball].end(), is_ball);
    }

    [[nodiscard]] const Trait& trait(Index ball) const {
        static constexpr Trait usual;
        return traits.empty() ? usual : traits[ball];
    }
    [[nodiscard]] const Surface<D>& piece(Index partner) const {
        return is_zone(partner) ? sensors.zones[partner] : surfaces[partner];
    }
    [[nodiscard]] const CollisionFilter& filter(Index partner) const {
        return is_ball(partner) ? trait(partner).filter : piece(partner).filter;
    }
    [[nodiscard]] bool may_meet(Index ball, Index partner) const {
        const Trait& own = trait(ball);
        if (own.pocketed) return false;
        if (is_ball(partner)) return !trait(partner).pocketed && own.filter.meets(filter(partner));
        const Surface<D>& other = piece(partner);
        if (other.owner == no_index) return true;
        return other.shape != Shape::none && own.filter.meets(other.filter) &&
               (passages.empty() || !passages.contains({ball, other.owner}));
    }

    [[nodiscard]] double radius(Index ball, double time) const {
        const Growth& growth = trait(ball).growth;
        return growth.rate == 0 ? paths[ball].radius : growth.radius_at(time);
    }
    /// How fast growth closes the gap of a pair.
    [[nodiscard]] double swelling(Index ball, Index partner) const {
        if (traits.empty()) return 0;
        return traits[ball].growth.rate + (is_ball(partner) ? traits[partner].growth.rate : 0);
    }
    /// Whether the gap of a pair can close with no ball moving.
    [[nodiscard]] bool is_driven(Index ball, Index partner) const {
        return swelling(ball, partner) > 0 || (!is_ball(partner) && surfaces.advances(partner));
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

    /// The length that the tolerances of a pair are measured in.
    [[nodiscard]] double pair_radius(Index ball, Index partner) const {
        const double radius = paths[ball].radius;
        return is_ball(partner) ? std::min(radius, paths[partner].radius) : radius;
    }

    /// For the nearest image of the partner.
    [[nodiscard]] Touch<D> touch(Index ball, Index partner, double time) const {
        const Vec<D> centre = position(ball, time);
        const double own = radius(ball, time);
        if (!is_ball(partner)) {
            return (is_zone(partner) ? sensors.zones : surfaces).touch(partner, centre, own, time);
        }
        const Vec<D> apart = position(partner, time) - centre;
        return touch_between(apart - space.nearest_shift(apart), own + radius(partner, time));
    }

    /// How fast a pair closes along the normal of its touch.
    [[nodiscard]] double closing_speed(Index ball, Index partner, Vec<D> normal,
                                       double time) const {
        const Vec<D> other = is_ball(partner)
                                 ? velocity(partner, time)
                                 : surfaces.velocity_at(partner, position(ball, time), time);
        return dot(velocity(ball, time) - other, normal) + swelling(ball, partner);
    }
};

} // namespace carom::detail
