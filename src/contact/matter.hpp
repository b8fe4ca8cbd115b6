#pragma once

#include "contact/materials.hpp"
#include "impact/body.hpp"
#include "impact/impact.hpp"
#include "journal/journal.hpp"
#include "motion/clock.hpp"
#include "motion/cloth.hpp"
#include "motion/crew.hpp"
#include "schedule/scheduler.hpp"

namespace carom::detail {

/// The state that collisions, contacts and edits all work on.
template <int D> struct Matter {
    Clock clock;
    Motions<D> motions;
    Scheduler<D> scheduler;
    LargeVector<Body> bodies{};
    LargeVector<Vec3> spins{}; ///< At the anchor of each path.
    Journal<D> journal{};
    Crew crew{};

    double restitution = 1;
    double friction = 0;
    double rolling_resistance = 0;
    MaterialTable materials{};
    double deceleration = 0;
    std::optional<ClothDef> cloth{};
    bool may_sleep = true;
    double tick = 0; ///< Zero until the defaults are derived.
    double next_tick = 0;

    [[nodiscard]] bool is_table() const { return deceleration > 0 || cloth; }

    /// The time in which bounces count as recent or quick. On cloth it is the ball's own default
    /// tick, so that the tick that is set can change nothing until a push has begun.
    [[nodiscard]] double beat(Index ball) const {
        if (!cloth) return tick;
        return tolerance::tick_under_gravity *
               std::sqrt(motions.paths[ball].radius / cloth->gravity);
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
    void mix();

    [[nodiscard]] Vec<D> gravity_of(Index ball) const {
        return motions.gravity * motions.trait(ball).gravity_scale;
    }
    [[nodiscard]] BallOnCloth<D> on_cloth(Index ball) const {
        const Path<D>& path = motions.paths[ball];
        return {path.velocity, spins[ball], motions.radius(ball, path.time), bodies[ball].inertia};
    }
    /// At the present.
    [[nodiscard]] Vec3 spin(Index ball) const;

    /// Moves the ball's anchor to the present.
    void anchor(Index ball) {
        if (cloth) spins[ball] = spin(ball);
        motions.anchor(ball, clock.now);
    }
    /// The same where `Motions::phase_ends` says, with what ends there brought to its end.
    void anchor_at_phase_end(Index ball);
    /// Sets the acceleration of a ball that has just been anchored.
    void drive(Index ball) {
        if (motions.is_mixed()) drive_mixed(ball);
    }
    /// Whether `drive` could have given the ball the acceleration that it has.
    [[nodiscard]] bool explains_acceleration(Index ball) const;
    /// For a ball whose velocity has just changed.
    void repredict(Index ball) {
        drive(ball);
        scheduler.mark_changed(ball);
        scheduler.predict(motions, ball, clock.now);
    }

    /// The partners within `gap` radii that the ball can meet, in order.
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
    void drive_mixed(Index ball);
    void write_event(EventType type, Index ball, Index partner, const Impact<D>* impact);
};

} // namespace carom::detail
