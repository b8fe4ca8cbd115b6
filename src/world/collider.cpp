#include "world/collider.hpp"

#include "motion/meeting_time.hpp"

#include <tuple>

namespace carom::detail {
namespace {

/// The acceleration that brings the pair together again.
template <int D> double pressing(const Motions<D>& motions, const Hit& hit, const Touch<D>& touch) {
    const Path<D>& path = motions.paths[hit.ball];
    Vec<D> acceleration = motions.acceleration(hit.ball);
    if (is_ball(hit.partner))
        return dot(acceleration - motions.acceleration(hit.partner), touch.normal);

    const Surfaces<D>& surfaces = motions.surfaces;
    Vec<D> velocity = path.velocity;
    if (surfaces[hit.partner].moves) {
        // In the obstacle's own frame, with the Coriolis and centrifugal terms.
        const Mover<D>& mover = surfaces.mover_of(surfaces[hit.partner].owner);
        const Vec<D> rim =
            mover.turns
                ? surfaces.velocity_at(hit.partner, path.position, path.time) - mover.velocity
                : Vec<D>{};
        velocity -= mover.velocity + rim;
        acceleration -= turning(mover.shape_spin(), velocity * 2 + rim);
    }
    return dot(acceleration, touch.normal) + touch.hollow * squared(velocity);
}

template <int D> void predict_pair(Matter<D>& matter, const Hit& hit) {
    const bool two_balls = is_ball(hit.partner);
    if (two_balls) {
        matter.drive(hit.partner);
        matter.scheduler.mark_changed(hit.partner);
    }
    matter.repredict(hit.ball);
    if (two_balls) matter.scheduler.predict(matter.motions, hit.partner, matter.clock.now);
}

} // namespace

// Few collisions have neighbours, and the searches that follow a collision notice them for free.
// So it is carried out for the pair alone, and taken back if there are any.
template <int D>
void Collider<D>::collide(Matter<D>& matter, Contacts<D>& contacts, const Hit& hit) {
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
    matter.anchor(hit.ball);
    matter.anchor(other);

    // Two elastic balls that fall alike need none of what follows from the touch.
    Encounter<D> encounter{hit.ball, hit.partner, (b.position - a.position) - shift};
    const bool plain = two_balls && !motions.is_mixed() &&
                       matter.restitution_of(hit.ball, other) == 1 &&
                       !matter.bodies[hit.ball].run.jammed;
    Verdict verdict;
    if (!plain) {
        const Touch<D> touch =
            two_balls ? touch_between(encounter.separation,
                                      motions.radius(hit.ball, now) + motions.radius(other, now))
                      : motions.touch(hit.ball, hit.partner, now);
        verdict = judge(matter, hit, touch, std::min(waited[0], waited[1]));
        encounter = encounter_of(motions, hit.ball, hit.partner,
                                 two_balls ? encounter.separation : touch.normal, now);
    }

    const std::array velocities{a.velocity, b.velocity};
    std::array<Vec3, 2> spins;
    const bool rubs = matter.cloth || Rub<D>::is_felt(matter, encounter);
    if (rubs) spins = {matter.spins[hit.ball], matter.spins[other]};
    Impact<D> impact = plain && !rubs ? detail::collide(encounter.separation, a.velocity,
                                                        matter.bodies[hit.ball].mass, b.velocity,
                                                        matter.bodies[other].mass, 1)
                                      : bounce(matter, encounter, verdict.restitution);
    if (!two_balls && !verdict.latches) add_kick(matter, encounter, impact);
    watchdog_.note(matter, hit.ball, waited[0], impact);
    if (two_balls) watchdog_.note(matter, other, waited[1], impact);

    const bool changes_nothing = impact.impulse == 0 && std::min(waited[0], waited[1]) == 0;
    const bool latches = verdict.latches || changes_nothing;
    const auto is_cascade = [&] {
        const bool suspect = matter.scheduler.may_touch_more(hit.ball, 1) ||
                             matter.scheduler.may_touch_more(other, 1);
        if (!suspect || latches || impact.impulse == 0) return false;
        if (!cascade_.gather(matter, hit.ball, hit.partner)) return false;
        a.velocity = velocities[0];
        b.velocity = velocities[1];
        if (rubs)
            std::tie(matter.spins[hit.ball], matter.spins[other]) = std::pair(spins[0], spins[1]);
        cascade_.start(matter);
        return true;
    };
    const bool mixed = motions.is_mixed();
    if (!mixed) predict_pair(matter, hit);
    if (is_cascade()) return;
    // A pair that latches without closing has not collided.
    if (impact.impulse > 0) matter.report_hit(hit.ball, hit.partner, impact);
    const bool stuck = changes_nothing && motions.is_latched(hit.ball, hit.partner);
    if (latches) contacts.latch(matter, hit.ball, hit.partner);
    if (verdict.strains || stuck) motions.marks[hit.ball].strained = true;
    if (mixed || latches) predict_pair(matter, hit);
}

template <int D>
auto Collider<D>::judge(Matter<D>& matter, const Hit& hit, const Touch<D>& touch, double waited)
    -> Verdict {
    const Motions<D>& motions = matter.motions;
    const double now = matter.clock.now;
    const double radius = motions.pair_radius(hit.ball, hit.partner);
    Body& a = matter.bodies[hit.ball];
    const Body& b = is_ball(hit.partner) ? matter.bodies[hit.partner] : a;
    const double closing = motions.closing_speed(hit.ball, hit.partner, touch.normal, now);
    const bool latched = motions.is_latched(hit.ball, hit.partner);
    const bool kicks = !is_ball(hit.partner) && motions.surfaces[hit.partner].kick > 0;

    if (kicks || motions.is_driven(hit.ball, hit.partner)) {
        if (motions.is_strained(hit.ball, hit.partner) || a.run.length >= tolerance::strain_run) {
            storm_collisions_ = never;
            return {0, true, true};
        }
        count_in_a_row(a.squeezes, waited * closing < tolerance::squeeze * radius);
        if (a.squeezes >= tolerance::storm_bounces) return {0, true};
        if (kicks && !latched) return {matter.restitution_of(hit.ball, hit.partner)};
    }

    const double pressed = pressing(motions, hit, touch);
    const bool jammed = a.run.jammed && b.run.jammed && !is_progress(waited, closing, radius);
    const double restitution = jammed ? 0 : matter.restitution_of(hit.ball, hit.partner);
    const bool sunk =
        touch.gap < -motions.slop * radius && motions.is_nudged(hit.ball, hit.partner);
    const bool lies =
        squared(restitution * closing) < 2 * pressed * tolerance::lowest_bounce * radius;
    const bool slow = closing <= motions.threshold_speed;
    if (slow) {
        const bool recent = now - std::min(a.last_bounce, b.last_bounce) <
                            tolerance::recent_bounce * matter.beat(hit.ball);
        // Gravity or a wedge will bring a pair that has just bounced together again. Otherwise only
        // a ball that keeps pushing leaves the exact motion.
        const bool held = jammed || motions.gravity != Vec<D>{};
        const bool keeps_meeting = (held && recent) || (pressed > 0 && (recent || !matter.cloth));
        if (sunk || lies || latched || (restitution < 1 && keeps_meeting)) return {0, true};
    }
    return judge_bounce(matter, hit, {restitution, sunk}, slow, lies);
}

// Notes the bounce, and latches a pair that is in a storm.
template <int D>
auto Collider<D>::judge_bounce(Matter<D>& matter, const Hit& hit, Verdict verdict, bool slow,
                               bool lies) -> Verdict {
    Body& a = matter.bodies[hit.ball];
    Body& b = is_ball(hit.partner) ? matter.bodies[hit.partner] : a;
    const bool inelastic = verdict.restitution < 1;
    if (!inelastic && !a.ticks && !b.ticks) return verdict;

    const double now = matter.clock.now;
    const double quick = tolerance::quick_bounce * matter.beat(hit.ball);
    const auto note_bounce = [&](Body& body) {
        count_in_a_row(body.quick_bounces, now - body.last_bounce < quick);
        body.last_bounce = now;
    };
    note_bounce(a);
    if (&b != &a) note_bounce(b);
    // A break is as quick as a storm, and must stay exact.
    const bool storm = std::max(a.quick_bounces, b.quick_bounces) >= tolerance::storm_bounces &&
                       (slow || !matter.cloth || a.run.jammed);
    if (!inelastic) return storm && slow ? Verdict{0, true} : verdict;
    if (storm) ++storm_collisions_;
    return {verdict.restitution, verdict.latches || lies || storm};
}

template class Collider<2>;
template class Collider<3>;

} // namespace carom::detail
