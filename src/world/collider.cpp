#include "world/collider.hpp"

#include "motion/meeting_time.hpp"

namespace carom::detail {
namespace {

template <int D> Vec<D> relative_velocity(const Motions<D>& motions, const Hit& hit) {
    const Vec<D> own = motions.paths[hit.ball].velocity;
    return is_ball(hit.partner) ? own - motions.paths[hit.partner].velocity : own;
}

/// The acceleration that brings the pair together again.
template <int D> double pressing(const Motions<D>& motions, const Hit& hit, const Touch<D>& touch) {
    Vec<D> acceleration = motions.acceleration(hit.ball);
    if (is_ball(hit.partner)) acceleration -= motions.acceleration(hit.partner);
    return dot(acceleration, touch.normal) +
           touch.hollow * squared(relative_velocity(motions, hit));
}

template <int D> void apply_friction(Matter<D>& matter, const Hit& hit, const Impact<D>& impact) {
    const double friction = matter.friction_of(hit.ball, hit.partner);
    if (friction == 0) return;
    const std::array partners{hit.ball, hit.partner};
    std::array<Rubbing<D>, 2> sides;
    const int balls = is_ball(hit.partner) ? 2 : 1;
    for (int i = 0; i < balls; ++i) {
        const Path<D>& path = matter.motions.paths[partners[i]];
        const Body& body = matter.bodies[partners[i]];
        sides[i] = {path.velocity, matter.spins[partners[i]], path.radius, 1 / body.mass,
                    body.inertia};
    }
    rub(impact, friction, sides[0], sides[1]);
    for (int i = 0; i < balls; ++i) {
        matter.motions.paths[partners[i]].velocity = sides[i].velocity;
        matter.spins[partners[i]] = sides[i].spin;
    }
}

} // namespace

template <int D>
Impact<D> Collider<D>::collide(Matter<D>& matter, Contacts<D>& contacts, const Hit& hit) {
    Motions<D>& motions = matter.motions;
    const double now = matter.clock.now;
    const bool two_balls = is_ball(hit.partner);
    const Index other = two_balls ? hit.partner : hit.ball;
    const Vec<D> shift = two_balls && motions.space.has_period
                             ? meeting_shift(motions, hit.ball, other, hit.time)
                             : Vec<D>{};
    Path<D>& a = motions.paths[hit.ball];
    Path<D>& b = motions.paths[other];
    const std::array waited{now - a.time, now - b.time};
    if (motions.is_mixed()) {
        contacts.wake(matter, hit.ball);
        contacts.wake(matter, other);
    }
    motions.anchor(hit.ball, now);
    motions.anchor(other, now);

    // Two elastic balls that fall alike need none of what follows from the touch.
    const Vec<D> separation = (b.position - a.position) - shift;
    const bool plain = two_balls && !motions.is_mixed() &&
                       matter.restitution_of(hit.ball, other) == 1 &&
                       !matter.bodies[hit.ball].run.jammed;
    Touch<D> touch;
    Verdict verdict;
    if (!plain) {
        touch = two_balls ? touch_between(separation, a.radius + b.radius)
                          : motions.surfaces.touch(hit.partner, a.position, a.radius);
        verdict = judge(matter, hit, touch, std::min(waited[0], waited[1]));
    }

    const double mass = matter.bodies[hit.ball].mass;
    const Impact<D> impact =
        two_balls ? detail::collide(separation, a.velocity, mass, b.velocity,
                                    matter.bodies[other].mass, verdict.restitution)
                  : collide_with_surface(touch.normal, a.velocity, mass, verdict.restitution);
    apply_friction(matter, hit, impact);
    watchdog_.note(matter, hit.ball, waited[0], impact);
    if (two_balls) watchdog_.note(matter, other, waited[1], impact);

    const bool changes_nothing = impact.impulse == 0 && std::min(waited[0], waited[1]) == 0;
    if (verdict.latches || changes_nothing) contacts.latch(matter, hit.ball, hit.partner);
    if (two_balls) {
        matter.drive(other);
        matter.scheduler.mark_changed(other);
    }
    matter.repredict(hit.ball);
    if (two_balls) matter.scheduler.predict(motions, other, now);
    return impact;
}

template <int D>
auto Collider<D>::judge(Matter<D>& matter, const Hit& hit, const Touch<D>& touch, double waited)
    -> Verdict {
    const Motions<D>& motions = matter.motions;
    const double now = matter.clock.now;
    const double radius = motions.pair_radius(hit.ball, hit.partner);
    Body& a = matter.bodies[hit.ball];
    Body& b = is_ball(hit.partner) ? matter.bodies[hit.partner] : a;
    const double closing = dot(relative_velocity(motions, hit), touch.normal);
    const double pressed = pressing(motions, hit, touch);
    const bool jammed = a.run.jammed && b.run.jammed && !is_progress(waited, closing, radius);
    const double restitution = jammed ? 0 : matter.restitution_of(hit.ball, hit.partner);
    const bool inelastic = restitution < 1;

    const bool sunk =
        touch.gap < -tolerance::slop * radius && motions.is_nudged(hit.ball, hit.partner);
    const bool lies =
        squared(restitution * closing) < 2 * pressed * tolerance::lowest_bounce * radius;
    if (closing <= motions.threshold_speed) {
        const bool keeps_meeting = pressed > 0 || now - std::min(a.last_bounce, b.last_bounce) <
                                                      tolerance::recent_bounce * matter.tick;
        if (sunk || lies || (inelastic && keeps_meeting) ||
            motions.is_latched(hit.ball, hit.partner)) {
            return {0, true};
        }
    }
    if (!inelastic && !a.ticks && !b.ticks) return {restitution, sunk};

    const auto note_bounce = [&](Body& body) {
        const bool quick = now - body.last_bounce < tolerance::quick_bounce * matter.tick;
        body.quick_bounces =
            quick ? std::min<int>(body.quick_bounces + 1, tolerance::storm_bounces) : 0;
        body.last_bounce = now;
    };
    note_bounce(a);
    if (&b != &a) note_bounce(b);
    const bool storm = std::max(a.quick_bounces, b.quick_bounces) >= tolerance::storm_bounces;
    if (!inelastic)
        return storm && closing <= motions.threshold_speed ? Verdict{0, true} : Verdict{1, sunk};
    if (storm) ++storm_collisions_;
    return {restitution, sunk || lies || storm};
}

template class Collider<2>;
template class Collider<3>;

} // namespace carom::detail
