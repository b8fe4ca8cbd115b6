#pragma once

#include "core/thread_pool.hpp"
#include "models/impact.hpp"
#include "models/materials.hpp"
#include "motion/fast_paths.hpp"
#include "schedule/scheduler.hpp"
#include "state/body.hpp"
#include "state/clock.hpp"
#include "state/journal.hpp"
#include "state/rules.hpp"
#include "state/step.hpp"

namespace carom::detail {

/// A ball's orientation at a time since which its spin has followed one rule.
struct Attitude {
    Quaternion orientation{};
    double time = 0;
    double angle = 0; ///< A further turn about z. In 2D, turns only need to be added up.

    void persist(auto& io) { io(orientation, time, angle); }
};

/// The state that collisions, contacts and edits all work on.
template <int D> struct WorldState {
    Clock clock;
    Motions<D> motions;
    Scheduler<D> scheduler;
    LargeVector<Body> bodies{};
    LargeVector<Vec3> spins{};         ///< At the anchor of each path.
    std::vector<Step> steps{};         ///< Empty for as long as `motions.legs` is.
    std::vector<Trend<D>> trends{};    ///< As far as the last ball that has been steady.
    std::vector<Attitude> attitudes{}; ///< As far as the last ball that may have turned.
    Journal<D> journal{};
    ThreadPool thread_pool{};

    double restitution = 1;
    double friction = 0;
    double rolling_resistance = 0;
    MaterialTable materials{};
    double deceleration = 0;
    std::optional<ClothDef> cloth{};
    RestDef rest{};
    Rules rules = Rules::of(cloth);
    /// Of a ball that nothing touches.
    Regime free_regime = cloth              ? Regime::cloth
                         : deceleration > 0 ? Regime::braking
                                            : Regime::flight;
    /// Where a world ends that is made for one frame. Its last tick falls there.
    double last_time = never;
    double next_review = never; ///< Of the passages.

    [[nodiscard]] bool is_table() const { return free_regime != Regime::flight; }

    /// The time in which bounces count as recent or quick: the ball's own tick, whatever is set.
    [[nodiscard]] double natural_tick(Index ball, double speed) const {
        const double radius = motions.paths[ball].radius;
        const double weight = weight_of(ball);
        return std::min(
            weight > 0 ? tolerance::tick_under_gravity * std::sqrt(radius / weight) : never,
            speed > 0 && !rules.avoids_contacts ? tolerance::tick_without_gravity * radius / speed
                                                : never);
    }

    [[nodiscard]] const Material& material_of(Index partner) const {
        return is_ball(partner) ? bodies[partner].material : motions.surfaces[partner].material;
    }
    [[nodiscard]] double restitution_of(Index ball, Index partner) const {
        const double own =
            lower_of(material_of(ball).restitution, material_of(partner).restitution, restitution);
        return materials.pairs().empty() ? own : pair_of(ball, partner).restitution.value_or(own);
    }
    [[nodiscard]] double friction_of(Index ball, Index partner) const {
        const double own =
            higher_of(material_of(ball).friction, material_of(partner).friction, friction);
        return materials.pairs().empty() ? own : pair_of(ball, partner).friction.value_or(own);
    }
    [[nodiscard]] MaterialPair pair_of(Index ball, Index partner) const;

    /// Makes room for balls that do not simply fall.
    void make_general();

    [[nodiscard]] Vec<D> gravity_of(Index ball) const {
        return motions.gravity * motions.trait(ball).gravity_scale;
    }
    /// For a unit of mass.
    [[nodiscard]] double weight_of(Index ball) const {
        return rules.table_gravity > 0 ? rules.table_gravity : length(gravity_of(ball));
    }
    [[nodiscard]] BallMotion<D> motion_of(Index ball) const {
        const Path<D>& path = motions.paths[ball];
        return {path.velocity, spins[ball], motions.radius(ball, path.time), bodies[ball].inertia};
    }
    /// Calls `use` with the model that moves the ball while nothing touches it.
    [[nodiscard, gnu::always_inline]] auto with_model(Index ball, const auto& use) const {
        if (free_regime == Regime::flight) return use(FlightModel<D>{gravity_of(ball)});
        return cloth ? use(ClothModel<D>{&*cloth}) : use(BrakingModel<D>{deceleration});
    }
    /// The part of a ball's spin that its regime slows.
    [[nodiscard]] Vec3 slowed_spin(Index ball) const {
        return cloth ? Vec3{spins[ball].x, spins[ball].y, cloth->spinning > 0 ? spins[ball].z : 0}
                     : Vec3{};
    }
    /// Lets the regime slow the spin of a ball that a contact has held for `duration`.
    void slow_spin(Index ball, double duration) {
        if (cloth && duration > 0) spins[ball] = coasted(*cloth, motion_of(ball), duration).spin;
    }
    [[nodiscard]] bool is_steady(Index ball) const {
        return motions.is_general() && motions.flags[ball].steady;
    }
    [[nodiscard]] bool is_coasting(Index ball) const {
        return D == 3 && motions.is_general() && steps[ball].facet != no_index;
    }
    /// At the present.
    [[nodiscard]] Vec3 spin(Index ball) const { return spin_at(ball, clock.now); }
    [[nodiscard]] Vec3 spin_at(Index ball, double time) const;
    [[nodiscard]] Quaternion orientation(Index ball) const;
    void set_orientation(Index ball, Quaternion orientation) {
        if (ball >= attitudes.size()) attitudes.resize(ball + 1, {{}, clock.now});
        attitudes[ball] = {orientation, clock.now};
    }
    /// Before anything changes the ball's spin, or the rule that it follows.
    void turn_to_now(Index ball) {
        const Vec3 spin = spins[ball];
        const bool adds_up = D == 2 && !cloth && ball < attitudes.size() && spin.x == 0 &&
                             spin.y == 0 && !is_steady(ball) &&
                             std::abs(attitudes[ball].angle) < tolerance::most_added_turn;
        if (!adds_up) return turn_in_space_to_now(ball);
        Attitude& attitude = attitudes[ball];
        attitude.angle += spin.z * (clock.now - std::exchange(attitude.time, clock.now));
    }

    /// For a ball that has just been anchored.
    void set_spin(Index ball, Vec3 spin) {
        turn_to_now(ball);
        spins[ball] =
            is_steady(ball) ? spin - trends[ball].spin * (clock.now - steps[ball].lead) : spin;
    }

    /// Moves the ball's anchor to the present.
    void anchor(Index ball) {
        if (rules.full_spin) {
            turn_to_now(ball);
            spins[ball] = spin(ball);
        }
        motions.anchor(ball, clock.now);
    }
    /// Lets a steady ball's next tick start from its present motion.
    void restart_trend(Index ball);
    /// For a ball that has just been anchored, when gravity changes by `change`.
    void change_trend(Index ball, Vec<D> change);
    void drop_trend(Index ball);
    /// Returns a ball to its parabola if it has just been sent away from all that it lay on.
    void lift_off(Index ball);
    /// Holds up a ball that has just come to lie on its partner, until its first tick.
    void rest_on(Index ball, Index partner);
    /// Anchors it where `Motions::leg_ends` says, with what ends there brought to its end.
    void anchor_at_leg_end(Index ball);
    /// Sets the acceleration of a ball that has just been anchored.
    void start_leg(Index ball) {
        if (motions.is_general()) start_general_leg(ball);
    }
    /// The same, and quick for the many balls that a tick has only held or let fall.
    void start_leg_of_tick(Index ball) {
        const Flags flags = motions.flags[ball];
        const Body& body = bodies[ball];
        if (flags.steady || flags.passing || !body.ticks || is_table() || !motions.traits.empty())
            return start_general_leg(ball);
        motions.leg_ends[ball] = never;
        motions.legs[ball] = {is_free(body.regime) ? motions.gravity : Vec<D>{}, steps[ball].end};
    }
    /// Whether `start_leg` could have given the ball the acceleration that it has.
    [[nodiscard]] bool explains_acceleration(Index ball) const;
    /// For a ball whose velocity has just changed.
    void repredict(Index ball) {
        start_leg(ball);
        scheduler.predict(motions, ball, clock.now);
    }

    /// The partners within `gap` radii that the ball can meet, in order. Edges that a nearer
    /// surface hides are left out.
    void find_touching(Index ball, double gap, bool with_balls, std::vector<Index>& out);

    void report(EventType type, Index ball, Index partner = no_index) {
        if (includes(journal.wanted, type)) write_event(type, ball, partner, nullptr);
    }
    void report_hit(Index ball, Index partner, const Impact<D>& impact) {
        CollisionCounts& counts = journal.counts;
        if (is_ball(partner)) {
            ++counts.ball;
            const double apart =
                motions.radius(ball, clock.now) + motions.radius(partner, clock.now);
            journal.virial.add(impact.impulse * apart);
        } else if (partner < first_surface + 2 * D) {
            ++counts.wall;
            journal.wall_impulse[partner - first_surface].add(impact.impulse);
        } else {
            ++counts.obstacle;
        }
        if (includes(journal.wanted, EventType::hit)) {
            write_event(EventType::hit, ball, partner, &impact);
        }
    }

    // Out of line, to keep the common collision small.
    void turn_in_space_to_now(Index ball);
    void start_general_leg(Index ball);
    void drop_hidden_edges(Index ball, std::vector<Index>& partners) const;
    void write_event(EventType type, Index ball, Index partner, const Impact<D>* impact);
};

} // namespace carom::detail
