#include "world/engine.hpp"

#include "motion/compensated_sum.hpp"
#include "motion/touching_shift.hpp"

namespace carom::detail {

template <int D>
Engine<D>::Engine(const WorldDef<D>& definition, Tuning tuning)
    : box_(definition.box), restitution_(definition.restitution),
      wall_restitution_(box_ ? box_->restitution : std::nullopt),
      timeline_(definition.timeline), clock_{definition.time},
      time_(definition.time), motions_{Space<D>(box_), definition.gravity, {}}, scheduler_(tuning) {
    std::stable_sort(timeline_.begin(), timeline_.end(),
                     [](const auto& a, const auto& b) { return a.time < b.time; });
    std::reverse(timeline_.begin(), timeline_.end());
    for (; !timeline_.empty() && timeline_.back().time <= time_; timeline_.pop_back()) {
        motions_.gravity = timeline_.back().gravity;
    }
}

template <int D> Index Engine<D>::add_ball(const BallDef<D>& ball) {
    const double speed = length(ball.velocity) + std::sqrt(length(gravity()) * ball.radius);
    if (clock_.now * speed > tolerance::longest_clock_travel * ball.radius) {
        const double before = clock_.origin;
        Clock moved = clock_;
        moved.rebase();
        if (moved.origin != before) start_epoch();
    }
    motions_.paths.push_back(
        {motions_.space.wrapped(ball.position), ball.velocity, clock_.now, ball.radius});
    bodies_.push_back({ball.mass, OwnValue(ball.restitution), {}});
    scheduler_.added(motions_, clock_.now);
    return size() - 1;
}

template <int D> AdvanceResult Engine<D>::advance_to(double time, const AdvanceOptions& options) {
    collisions_.clear();
    for (std::uint64_t handled = 0; stuck_.empty() && handled < options.max_collisions;) {
        const bool turns = !timeline_.empty() && timeline_.back().time <= time;
        const double limit = clock_.local(turns ? timeline_.back().time : time);
        const std::optional<Hit> hit = scheduler_.next(motions_, clock_.now, limit);
        if (hit) {
            clock_.now = std::max(clock_.now, hit->time);
            if (hit->partner < first_wall) {
                collide_balls(*hit, options.record);
            } else {
                collide_wall(*hit, options.record);
            }
            ++handled;
            if (++epoch_collisions_ >= epoch_length(size())) start_epoch();
            continue;
        }
        clock_.now = limit;
        if (!turns) {
            time_ = time;
            return {time_, Stop::reached};
        }
        start_epoch();
        motions_.gravity = timeline_.back().gravity;
        timeline_.pop_back();
    }
    time_ = std::clamp(clock_.time(), time_, time);
    return {time_, stuck_.empty() ? Stop::budget : Stop::stuck};
}

template <int D> void Engine<D>::collide_balls(const Hit& hit, bool record) {
    const double now = clock_.now;
    Path<D>& a = motions_.paths[hit.ball];
    Path<D>& b = motions_.paths[hit.partner];
    Body& body_a = bodies_[hit.ball];
    Body& body_b = bodies_[hit.partner];
    const Vec<D> shift = touching_shift(a, b, gravity(), motions_.space, hit.time);
    const double waited_a = now - a.time;
    const double waited_b = now - b.time;
    a = anchored_at(a, gravity(), now);
    b = anchored_at(b, gravity(), now);

    const double restitution = lower_of(body_a.restitution, body_b.restitution, restitution_);
    const Impact<D> impact = collide((b.position - a.position) - shift, a.velocity, body_a.mass,
                                     b.velocity, body_b.mass, restitution);
    ++counts_.ball;
    if (record) log(hit, impact);

    scheduler_.mark_changed(hit.ball);
    scheduler_.mark_changed(hit.partner);
    scheduler_.predict(motions_, hit.ball, now);
    scheduler_.predict(motions_, hit.partner, now);

    watchdog_.note(body_a.run, waited_a, a.radius, impact);
    watchdog_.note(body_b.run, waited_b, b.radius, impact);
    watch(body_a.run.length >= body_b.run.length ? hit.ball : hit.partner, restitution);
}

template <int D> void Engine<D>::collide_wall(const Hit& hit, bool record) {
    const double now = clock_.now;
    Path<D>& path = motions_.paths[hit.ball];
    Body& body = bodies_[hit.ball];
    const double waited = now - path.time;
    path = anchored_at(path, gravity(), now);

    const double restitution = lower_of(body.restitution, wall_restitution_, restitution_);
    const auto wall = static_cast<int>(hit.partner - first_wall);
    const Impact<D> impact = collide_with_wall(wall, path.velocity, body.mass, restitution);
    ++counts_.wall;
    if (record) log(hit, impact);

    scheduler_.mark_changed(hit.ball);
    scheduler_.predict(motions_, hit.ball, now);

    watchdog_.note(body.run, waited, path.radius, impact);
    watch(hit.ball, restitution);
    const double pressing = dot(gravity(), impact.normal);
    const double rebound = dot(path.velocity, impact.normal);
    if (squared(rebound) < 2 * pressing * tolerance::lowest_bounce * path.radius) {
        stuck_ = {hit.ball};
    }
}

template <int D> void Engine<D>::watch(Index ball, double restitution) {
    if (!watchdog_.wants_a_look(bodies_[ball].run, size())) return;
    stuck_ = watchdog_.endless_run(motions_, bodies_, ball, restitution == 1);
}

template <int D> void Engine<D>::log(const Hit& hit, const Impact<D>& impact) {
    const Path<D>& path = motions_.paths[hit.ball];
    Collision<D> collision{.time = clock_.time(),
                           .a = {hit.ball, first_generation},
                           .point =
                               motions_.space.wrapped(path.position + impact.normal * path.radius),
                           .normal = impact.normal,
                           .impulse = impact.impulse};
    if (hit.partner < first_wall) {
        collision.b = {hit.partner, first_generation};
    } else {
        collision.kind = CollisionKind::wall;
        collision.wall = static_cast<Wall>(hit.partner - first_wall);
    }
    collisions_.push_back(collision);
}

// Anchors every path at the present, inside the box, and restarts the local clock.
template <int D> void Engine<D>::start_epoch() {
    const double before = clock_.now;
    clock_.rebase();
    for (Index ball = 0; ball < size(); ++ball) {
        Path<D>& path = motions_.paths[ball];
        path = anchored_at(path, gravity(), before);
        const Vec<D> inside = motions_.space.wrapped(path.position);
        wound_mass_ += (path.position - inside) * bodies_[ball].mass;
        path.position = inside;
        path.time = clock_.now;
    }
    epoch_collisions_ = 0;
    scheduler_.invalidate();
}

template <int D> BallDef<D> Engine<D>::ball(Index ball) const {
    return {position(ball), velocity(ball), motions_.paths[ball].radius, bodies_[ball].mass,
            bodies_[ball].restitution.get()};
}

template <int D> void Engine<D>::positions(std::span<Vec<D>> out) const {
    const Vec<D> acceleration = gravity();
    const double now = clock_.now;
    const Path<D>* path = motions_.paths.data();
    for (Vec<D>& position : out) position = position_at(*path++, acceleration, now);
    if (!motions_.space.has_period) return;
    for (Vec<D>& position : out) position = motions_.space.wrapped(position);
}

template <int D> double Engine<D>::energy() const {
    CompensatedSum energy{-dot(gravity(), wound_mass_)};
    for (Index ball = 0; ball < size(); ++ball) {
        const double potential = -dot(gravity(), motions_.position(ball, clock_.now));
        energy.add(bodies_[ball].mass * (0.5 * squared(velocity(ball)) + potential));
    }
    return energy.value();
}

template class Engine<2>;
template class Engine<3>;

} // namespace carom::detail
