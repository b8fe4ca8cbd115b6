// Whether the other balls of a world can have any part in what one ball does.
#pragma once

#include "state/world_state.hpp"

namespace carom::detail {

/// Whether it stays as it is, with no event, until something touches it.
template <int D> bool is_inert(const WorldState<D>& state, Index ball) {
    const Motions<D>& motions = state.motions;
    if (!motions.exists(ball) || state.bodies[ball].regime == Regime::asleep) return true;
    if (motions.paths[ball].velocity != Vec<D>{} || motions.acceleration(ball) != Vec<D>{})
        return false;
    return !motions.is_general() || (!state.bodies[ball].ticks && !motions.flags[ball].shifted &&
                                     motions.leg_ends[ball] == never);
}

/// A bound on how far any ball can get from where it is, while only gravity adds energy. At worst
/// one ball gets all of it, and gravity raises sqrt(2 E) by at most sqrt(sum of m g^2) a second.
template <int D> class Reach {
public:
    /// Of all balls but one, if they move. Nothing if one grows, has forces or joints, or is being
    /// eased out of another.
    static std::optional<Reach> of(const WorldState<D>& state, Index left_out) {
        const Motions<D>& motions = state.motions;
        const double now = state.clock.now;
        Reach reach;
        for (Index ball = 0; ball < motions.size(); ++ball) {
            if (ball == left_out || !motions.exists(ball)) continue;
            if (const Trait& trait = motions.trait(ball);
                trait.growth.rate != 0 || trait.forced || trait.jointed)
                return std::nullopt;
            const Body& body = state.bodies[ball];
            const double radius = motions.paths[ball].radius;
            const double weight = length(state.gravity_of(ball));
            // A tick hands out its gravity in advance.
            const double ahead =
                weight > 0 ? 2 * weight * state.rest.tick.value_or(state.natural_tick(ball, 0)) : 0;
            reach.twice_energy_ +=
                body.mass * (squared(length(motions.velocity(ball, now)) + ahead) +
                             body.inertia * squared(state.spin(ball) * radius));
            reach.pull_ += body.mass * squared(weight);
            for (const Index partner : motions.partners[ball]) {
                if (partner < ball) continue;
                const double depth = -motions.touch(ball, partner, now).gap;
                if (depth > tolerance::given_overlap * radius) return std::nullopt;
                reach.overlaps_ += std::max(depth, 0.0);
            }
        }
        return reach;
    }

    [[nodiscard]] double speed(double mass, double time) const {
        return std::sqrt(twice_energy_ / mass) + std::sqrt(pull_ / mass) * time;
    }
    [[nodiscard]] double distance(double mass, double time) const {
        return speed(mass, time / 2) * time + overlaps_;
    }

private:
    double twice_energy_ = 0;
    double pull_ = 0;
    double overlaps_ = 0; ///< Shifts may undo them all in one direction.
};

/// The path of one ball, in a world that does not wrap round.
template <int D> class Route {
public:
    Route(std::span<const Leg<D>> legs, double radius) : legs_(legs), radius_(radius) {
        for (std::size_t i = 0; i < legs.size(); ++i)
            bounds_.include(part_of(i, 0, duration_of(i)));
    }

    /// False unless it surely stays clear of a ball at `centre`, which may get `reach(t)` further
    /// by the time t since the route's start. `reach` must not fall.
    [[nodiscard]] bool clears(Vec<D> centre, double radius, const auto& reach) const {
        // A sleeper that wakes begins contacts across the margin.
        const double apart = (radius + radius_) * (1 + 2 * tolerance::margin);
        const auto is_clear = [&](const Bounds<D>& part, double time) {
            return squared(part.way_to(centre)) > squared(apart + reach(time - legs_[0].time));
        };
        if (is_clear(bounds_, legs_.back().time)) return true;
        for (std::size_t i = 0; i < legs_.size(); ++i) {
            if (!clears_part(i, 0, duration_of(i), is_clear, most_halvings)) return false;
        }
        return true;
    }

private:
    static constexpr int most_halvings = 12;

    [[nodiscard]] double duration_of(std::size_t leg) const {
        return leg + 1 < legs_.size() ? legs_[leg + 1].time - legs_[leg].time : 0;
    }
    [[nodiscard]] Bounds<D> part_of(std::size_t leg, double from, double to) const {
        const Leg<D>& own = legs_[leg];
        const Path<D> start =
            anchored_at(Path<D>{own.position, own.velocity}, own.acceleration, from);
        return swept(start.position, start.velocity, own.acceleration, to - from);
    }
    [[nodiscard]] bool clears_part(std::size_t leg, double from, double to, const auto& is_clear,
                                   int halvings) const {
        if (is_clear(part_of(leg, from, to), legs_[leg].time + to)) return true;
        const double middle = (from + to) / 2;
        return halvings > 0 && clears_part(leg, from, middle, is_clear, halvings - 1) &&
               clears_part(leg, middle, to, is_clear, halvings - 1);
    }

    std::span<const Leg<D>> legs_;
    double radius_;
    Bounds<D> bounds_{legs_[0].position, legs_[0].position};
};

} // namespace carom::detail
