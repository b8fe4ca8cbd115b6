#include "world/engine.hpp"

#include "motion/compensated_sum.hpp"
#include "world/engine_edits.hpp"
#include "world/rest_defaults.hpp"

namespace carom::detail {

template <int D>
Engine<D>::Engine(const WorldDef<D>& definition, Tuning tuning)
    : box_(definition.box), timeline_(definition.timeline),
      obstacles_(definition.obstacles.begin(), definition.obstacles.end()),
      requested_rest_(definition.rest),
      time_(definition.time), matter_{.clock = {definition.time},
                                      .motions = {Space<D>(box_), Surfaces<D>(box_),
                                                  definition.gravity, definition.deceleration},
                                      .scheduler = Scheduler<D>(tuning),
                                      .restitution = definition.restitution,
                                      .friction = definition.friction,
                                      .rolling_resistance = definition.rolling_resistance,
                                      .may_sleep = definition.rest.sleep} {
    std::stable_sort(timeline_.begin(), timeline_.end(),
                     [](const auto& a, const auto& b) { return a.time < b.time; });
    std::reverse(timeline_.begin(), timeline_.end());
    for (; !timeline_.empty() && timeline_.back().time <= time_; timeline_.pop_back()) {
        matter_.motions.gravity = timeline_.back().gravity;
    }
    for (Index i = 0; i < obstacles_.size(); ++i)
        matter_.motions.surfaces.add(definition.obstacles[i], i);
    matter_.motions.surfaces.index_pieces();
}

template <int D> AdvanceResult Engine<D>::advance_to(double time, const AdvanceOptions& options) {
    Clock& clock = matter_.clock;
    collisions_.clear();
    if (!rest_is_derived_ && ball_count() > 0) derive_rest();
    rest_is_fixed_ = rest_is_fixed_ || (rest_is_derived_ && time > time_);

    const auto stop = [&](Stop why) {
        time_ = std::clamp(clock.time(), time_, time);
        return AdvanceResult{time_, why};
    };
    for (std::uint64_t handled = 0;;) {
        if (options.until_rest && is_at_rest()) return stop(Stop::rest);
        if (handled >= options.max_collisions) return stop(Stop::budget);
        const bool turns = !timeline_.empty() && timeline_.back().time <= time;
        const double limit = clock.local(turns ? timeline_.back().time : time);
        // A tick belongs to the time after it, so it waits until the clock moves on.
        const bool ticks = contacts_.are_awake() && matter_.next_tick < limit;
        const double until = ticks ? std::max(matter_.next_tick, clock.now) : limit;
        const std::optional<Hit> hit = matter_.scheduler.next(matter_.motions, clock.now, until);
        clock.now = hit ? std::max(clock.now, hit->time) : until;
        if (hit) {
            handled += static_cast<std::uint64_t>(handle(*hit, options.record != EventType::none));
            ++epoch_work_;
        } else if (ticks) {
            epoch_work_ += ticker_.tick(matter_, contacts_);
            collider_.end_storm();
            if (clock.now > tolerance::longest_clock_ticks * matter_.tick) start_epoch();
        } else if (turns) {
            set_gravity(timeline_.back().gravity);
            timeline_.pop_back();
        } else {
            time_ = time;
            return {time_, Stop::reached};
        }
        if (epoch_work_ >= epoch_length(size())) start_epoch();
    }
}

template <int D> void Engine<D>::derive_rest() {
    double strongest = length(matter_.motions.gravity);
    for (const GravityChange<D>& change : timeline_)
        strongest = std::max(strongest, length(change.gravity));
    const RestDef rest =
        with_defaults(requested_rest_, matter_.motions, matter_.clock.now, strongest);
    matter_.tick = rest.tick.value_or(0);
    matter_.motions.threshold_speed = rest.speed.value_or(0);
    matter_.scheduler.invalidate();
    rest_is_derived_ = true;
}

template <int D> bool Engine<D>::handle(const Hit& hit, bool record) {
    if (hit.partner == standstill) {
        matter_.motions.anchor(hit.ball, matter_.clock.now);
        matter_.motions.paths[hit.ball].velocity = {};
        matter_.spins[hit.ball] = {};
        matter_.repredict(hit.ball);
        return false;
    }
    const Impact<D> impact = collider_.collide(matter_, contacts_, hit);
    // A pair that latches without closing has not collided.
    if (impact.impulse > 0) count(hit, impact, record);
    if (collider_.storm_needs_solver(contacts_)) {
        ticker_.calm_storm(matter_, contacts_);
        collider_.end_storm();
    }
    return impact.impulse > 0;
}

template <int D> void Engine<D>::count(const Hit& hit, const Impact<D>& impact, bool record) {
    const Motions<D>& motions = matter_.motions;
    const bool two_balls = is_ball(hit.partner);
    const Index obstacle = two_balls ? no_index : motions.surfaces[hit.partner].owner;
    ++(two_balls ? counts_.ball : obstacle == no_index ? counts_.wall : counts_.obstacle);
    if (!record) return;

    const Path<D>& path = motions.paths[hit.ball];
    Event<D> collision{.time = matter_.clock.time(),
                       .type = EventType::hit,
                       .ball = {hit.ball},
                       .point = motions.space.wrapped(path.position + impact.normal * path.radius),
                       .normal = impact.normal,
                       .impulse = impact.impulse};
    if (two_balls) {
        collision.other = {.kind = Kind::ball, .ball = {hit.partner}};
    } else if (obstacle == no_index) {
        collision.other.kind = Kind::wall;
        collision.other.wall = static_cast<Wall>(hit.partner - first_surface);
    } else {
        collision.other.kind = Kind::obstacle;
        collision.other.obstacle = {obstacle};
    }
    collisions_.push_back(collision);
}

// Starts from the ball that moved last time, so that asking after every event costs little.
template <int D> bool Engine<D>::is_at_rest() {
    if (!timeline_.empty()) return false;
    const Motions<D>& motions = matter_.motions;
    for (Index tried = 0; tried < size(); ++tried) {
        const Index ball = last_seen_moving_;
        const bool still = motions.paths[ball].velocity == Vec<D>{} && motions.gravity == Vec<D>{};
        if (motions.exists(ball) && matter_.bodies[ball].phase != Phase::asleep && !still)
            return false;
        last_seen_moving_ = ball + 1 == size() ? 0 : ball + 1;
    }
    return true;
}

// Anchors every path at the present, inside the box, and restarts the local clock.
template <int D> void Engine<D>::start_epoch() {
    Motions<D>& motions = matter_.motions;
    const double before = matter_.clock.now;
    matter_.clock.rebase();
    const double now = matter_.clock.now;
    if (matter_.next_tick >= before)
        matter_.next_tick = now + (matter_.next_tick - before);
    else
        matter_.next_tick = -never;
    for (Index ball = 0; ball < size(); ++ball) {
        if (!motions.exists(ball)) continue;
        Body& body = matter_.bodies[ball];
        Path<D>& path = motions.paths[ball];
        motions.anchor(ball, before);
        const Vec<D> inside = motions.space.wrapped(path.position);
        wound_mass_ += (path.position - inside) * body.mass;
        path.position = inside;
        path.time = now;
        body.last_bounce += now - before;
        matter_.drive(ball);
    }
    epoch_work_ = 0;
    matter_.scheduler.invalidate();
}

template <int D> BallDef<D> Engine<D>::ball(Index ball) const {
    const Body& body = matter_.bodies[ball];
    return {.position = position(ball),
            .velocity = velocity(ball),
            .radius = matter_.motions.paths[ball].radius,
            .mass = body.mass,
            .restitution = body.material.restitution.get(),
            .friction = body.material.friction.get(),
            .angular_velocity = matter_.spins[ball],
            .inertia = body.inertia,
            .asleep = body.phase == Phase::asleep};
}

template <int D> WorldDef<D> Engine<D>::definition() const {
    const Motions<D>& motions = matter_.motions;
    WorldDef<D> world{.box = box_,
                      .gravity = motions.gravity,
                      .timeline = {timeline_.rbegin(), timeline_.rend()},
                      .time = time_,
                      .restitution = matter_.restitution,
                      .friction = matter_.friction,
                      .rolling_resistance = matter_.rolling_resistance,
                      .deceleration = motions.deceleration,
                      .rest = requested_rest_};
    if (rest_is_fixed_) world.rest = {matter_.tick, motions.threshold_speed, matter_.may_sleep};
    for (const std::optional<ObstacleDef<D>>& obstacle : obstacles_) {
        if (obstacle) world.obstacles.push_back(*obstacle);
    }
    return world;
}

template <int D> double Engine<D>::energy() const {
    const Motions<D>& motions = matter_.motions;
    CompensatedSum energy{-dot(motions.gravity, wound_mass_)};
    for (Index ball = 0; ball < size(); ++ball) {
        if (!motions.exists(ball)) continue;
        const Body& body = matter_.bodies[ball];
        const double rim = body.inertia * squared(matter_.spins[ball] * motions.paths[ball].radius);
        const double potential = -dot(motions.gravity, motions.position(ball, matter_.clock.now));
        energy.add(body.mass * (0.5 * (squared(velocity(ball)) + rim) + potential));
    }
    return energy.value();
}

template class Engine<2>;
template class Engine<3>;

} // namespace carom::detail
