#pragma once

#include "core/memory.hpp"
#include "motion/joints.hpp"
#include "motion/sensors.hpp"
#include "motion/trait.hpp"
#include "motion/wells.hpp"
#include "pieces/mesh_patch.hpp"

namespace carom::detail {

/// The acceleration of a ball that does not simply fall.
template <int D> struct alignas(32) PathLeg {
    Vec<D> acceleration;
    double until = never; ///< The path is sure to get a new anchor by then.
};

struct Flags {
    /// It has been shifted out of an overlap, and so perhaps into another.
    bool shifted : 1 = false;
    /// Its collisions can't end, as when a paddle presses it against a wall. Until the next tick,
    /// its pairs in contact collide only when they have sunk further, which takes time.
    bool pinched : 1 = false;
    bool stuck : 1 = false;   ///< Pinched even against what stands still.
    bool joined : 1 = false;  ///< Its first contact has begun since the last tick.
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
    Wells wells{};
    /// Radii. The overlap that lasting contacts leave alone.
    double slop = tolerance::slop;
    /// A radius of zero marks a free slot. That of a growing ball is the largest of its leg.
    LargeVector<Path<D>> paths{};

    /// These five stay empty, and cost nothing, for as long as every ball simply falls.
    LargeVector<PathLeg<D>> legs{};
    SmallSets partners{};
    /// A pair in contact collides only if it closes faster than the greater of its balls' values.
    std::vector<double> thresholds{};
    std::vector<Flags> flags{};
    /// When a ball's own motion next changes: it stops, starts to roll, or ends a leg of growth.
    std::vector<double> leg_ends{};
    std::vector<Trait> traits{}; ///< Empty until a ball has one.
    Joints<D> joints{};
    /// Pairs of a crushed ball and the obstacle that is passing through it.
    std::set<std::pair<Index, Index>> passages{};
    /// Those of them that began inside a closed chain.
    std::set<std::pair<Index, Index>> passages_from_within{};
    /// As far as the last ball that has lain on a mesh.
    mutable Scratch<std::vector<MeshPatch>> patches{};

    [[nodiscard]] Index size() const { return static_cast<Index>(paths.size()); }
    [[nodiscard]] bool exists(Index ball) const { return paths[ball].radius > 0; }
    [[nodiscard]] bool is_general() const { return !legs.empty(); }
    /// Whether balls meet only where they touch, in images that stand still.
    [[nodiscard]] bool has_usual_pairs() const { return !wells.exist() && !space.shears(); }
    /// Two balls meet no further apart than the sum of these.
    [[nodiscard]] double reach(Index ball) const { return paths[ball].radius * wells.range(); }
    [[nodiscard]] bool in_contact(Index ball, Index partner) const {
        return is_general() && partners.contains(ball, partner);
    }
    [[nodiscard]] bool was_shifted(Index ball, Index partner) const {
        return is_general() &&
               (flags[ball].shifted || (is_ball(partner) && flags[partner].shifted));
    }
    [[nodiscard]] bool is_pinched(Index ball, Index partner) const {
        if (!is_general()) return false;
        if (is_ball(partner)) return flags[ball].pinched || flags[partner].pinched;
        return flags[ball].stuck || (flags[ball].pinched && is_driven(ball, partner));
    }
    [[nodiscard]] double threshold(Index ball, Index partner) const {
        return is_ball(partner) ? std::max(thresholds[ball], thresholds[partner])
                                : thresholds[ball];
    }
    [[nodiscard]] bool lies_on(Index ball, Index obstacle) const {
        const auto is_piece = [&](Index partner) {
            return !is_ball(partner) && surfaces[partner].owner == obstacle;
        };
        return is_general() && std::any_of(partners[ball].begin(), partners[ball].end(), is_piece);
    }
    [[nodiscard]] bool lies_on_surface(Index ball) const {
        return is_general() && !std::all_of(partners[ball].begin(), partners[ball].end(), is_ball);
    }

    /// How deep a ball may be in a one-way obstacle, and still be stopped by it.
    [[nodiscard]] double one_way_depth(Index ball, Index obstacle) const {
        return paths[ball].radius *
               (lies_on(ball, obstacle) ? tolerance::deepest_crush : tolerance::one_way_depth);
    }
    /// Whether a piece lets a ball through, which is then more than `depth` in a one-way obstacle.
    [[nodiscard]] bool lets_through(Index ball, Index piece, const Touch<D>& touch, double depth,
                                    double time) const {
        if (surfaces[piece].sides != Sides::one_way) return false;
        const Index owner = surfaces[piece].owner;
        if (lies_on(ball, owner)) return touch.gap < -one_way_depth(ball, owner);
        return surfaces.is_deep_in(owner, position(ball, time), radius(ball, time),
                                   depth * paths[ball].radius, time);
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
        if (is_ball(partner)) {
            return !trait(partner).pocketed && own.filter.meets(filter(partner)) &&
                   !(own.jointed && are_welded(ball, partner));
        }
        const Surface<D>& other = piece(partner);
        if (other.owner == no_index) return true;
        return other.exists() && own.filter.meets(other.filter) &&
               (passages.empty() || !passages.contains({ball, other.owner}));
    }

    /// A joint does nothing while a ball of it is out of play.
    [[nodiscard]] bool is_in_play(const Joint<D>& joint) const {
        return !trait(joint.a()).pocketed && (joint.b() == no_index || !trait(joint.b()).pocketed);
    }
    /// Whether it both pulls and pushes. A rope between balls that touch does, with their help.
    [[nodiscard]] bool is_rod(const Joint<D>& joint) const {
        if (joint.given.type != JointType::rope) return joint.given.type == JointType::rod;
        return joint.b() != no_index && filter(joint.a()).meets(filter(joint.b())) &&
               joint.length() <= (paths[joint.a()].radius + paths[joint.b()].radius) *
                                     (1 + tolerance::rope_slack);
    }
    /// Whether it keeps its length at present.
    [[nodiscard]] bool is_rigid(const Joint<D>& joint) const {
        return (joint.holds || is_rod(joint)) && is_in_play(joint);
    }
    /// Whether it is solved in ticks.
    [[nodiscard]] bool is_active(const Joint<D>& joint) const {
        return joint.is_spring() ? is_in_play(joint) : is_rigid(joint);
    }
    [[nodiscard]] bool is_tied(Index ball) const {
        if (!trait(ball).jointed) return false;
        const std::span<const Index> own = joints.of(ball);
        return std::any_of(own.begin(), own.end(),
                           [&](Index slot) { return is_active(joints[slot]); });
    }
    [[nodiscard, gnu::noinline]] bool are_welded(Index ball, Index other) const {
        const std::span<const Index> own = joints.of(ball);
        return std::any_of(own.begin(), own.end(), [&](Index slot) {
            return joints[slot].other_than(ball) == other && is_rod(joints[slot]);
        });
    }
    [[nodiscard]] JointSpan<D> span_of(const Joint<D>& joint, double time) const {
        const bool fixed = joint.b() == no_index;
        const Vec<D> apart =
            (fixed ? *joint.given.anchor : position(joint.b(), time)) - position(joint.a(), time);
        const Touch<D> way = touch_between(apart - space.nearest_shift(apart), 0);
        return {way.normal, way.gap,
                (fixed ? Vec<D>{} : velocity(joint.b(), time)) - velocity(joint.a(), time)};
    }
    /// The length that its tolerances are measured in.
    [[nodiscard]] double radius_of(const Joint<D>& joint) const {
        return std::min(pair_radius(joint.a(), joint.b()), joint.length());
    }
    /// Whether a rope is so far beyond its length that it must hold, however its ends move.
    [[nodiscard]] bool is_stretched(const Joint<D>& rope, const JointSpan<D>& span) const {
        return span.distance > rope.length() + tolerance::rope_slack * radius_of(rope);
    }

    [[nodiscard]] double radius(Index ball, double time) const {
        const Growth& growth = trait(ball).growth;
        return growth.rate == 0 ? paths[ball].radius : growth.radius_at(time);
    }
    /// How fast growth closes the gap of a pair.
    [[nodiscard]] double growth_rate(Index ball, Index partner) const {
        if (traits.empty()) return 0;
        return traits[ball].growth.rate + (is_ball(partner) ? traits[partner].growth.rate : 0);
    }
    /// Whether the gap of a pair can close with no ball moving.
    [[nodiscard]] bool is_driven(Index ball, Index partner) const {
        return growth_rate(ball, partner) > 0 || (!is_ball(partner) && surfaces.advances(partner));
    }
    /// Whether it does so with any force. A hinge or a slider has only so much.
    [[nodiscard]] bool is_unstoppable(Index ball, Index partner) const {
        return !is_ball(partner) && surfaces[partner].is_mounted ? growth_rate(ball, partner) > 0
                                                                 : is_driven(ball, partner);
    }

    [[nodiscard]] Vec<D> acceleration(Index ball) const {
        return is_general() ? legs[ball].acceleration : gravity;
    }
    [[nodiscard]] double until(Index ball) const { return is_general() ? legs[ball].until : never; }
    [[nodiscard, gnu::always_inline]] Vec<D> position(Index ball, double time) const {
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
        const PathLeg<D>* own = is_general() ? legs.data() : nullptr;
        Vec<D>* end = out;
        for (std::size_t ball = 0, count = paths.size(); ball < count; ++ball) {
            const Path<D>& path = paths[ball];
            if (path.radius > 0)
                *end++ = position_at(path, own ? own[ball].acceleration : common, time);
        }
        for (; space.has_period && out != end; ++out) *out = space.shown(*out);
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
        return touch_between(space.nearest(apart, time), own + radius(partner, time));
    }

    /// How far apart a lasting contact holds two balls with this touch, in the sum of their radii.
    /// That is 1 except at the edge of a well, and negative if it holds them from within.
    [[nodiscard]] double holding_range(Index ball, Index partner, const Touch<D>& touch) const {
        if (!wells.exist() || !is_ball(partner) || wells.rise(ball, partner) <= 0) return 1;
        const double apart = 1 + touch.gap / (paths[ball].radius + paths[partner].radius);
        if (!wells.is_edge_nearer(ball, partner, apart)) return 1;
        return wells.holds(ball, partner) ? -wells.range() : wells.range();
    }
    /// The touch as a lasting contact feels it, which may be that of the edge of a well.
    [[nodiscard]] Touch<D> holding(Index ball, Index partner, const Touch<D>& touch) const {
        const double range = holding_range(ball, partner, touch);
        if (range == 1) return touch;
        const double cores = paths[ball].radius + paths[partner].radius;
        const double side = range > 0 ? 1 : -1;
        return {touch.normal * side, side * (touch.gap + cores) - range * cores};
    }
    [[nodiscard]] Touch<D> holding(Index ball, Index partner, double time) const {
        return holding(ball, partner, touch(ball, partner, time));
    }

    /// What shear adds to the velocity of the other ball, in its nearest image.
    [[nodiscard]] Vec<D> drift_of(Index ball, Index other, double time) const {
        return space.drift_of(position(other, time) - position(ball, time));
    }

    /// How fast a pair closes along the normal of its touch.
    [[nodiscard]] double closing_speed(Index ball, Index partner, Vec<D> normal,
                                       double time) const {
        Vec<D> other = is_ball(partner) ? velocity(partner, time)
                                        : surfaces.velocity_at(partner, position(ball, time), time);
        if (space.shears() && is_ball(partner)) other += drift_of(ball, partner, time);
        return dot(velocity(ball, time) - other, normal) + growth_rate(ball, partner);
    }
};

} // namespace carom::detail
