// All that a snapshot promises to keep but `rest`, as text. The fixtures' transcripts were written
// with this by the carom that saved them, so what it prints must not change.
#pragma once

#include "snapshot/snapshot.hpp"

#include <set>
#include <sstream>

namespace carom::test {

template <int D> class Transcript {
public:
    explicit Transcript(std::span<const std::uint8_t> snapshot) {
        text_.precision(17);
        std::string attachment;
        const World<D> world = World<D>::load(snapshot, &attachment);
        line("attachment", attachment);
        add_settings(world.definition());
        add_things(world);
        add_totals(world);
        const detail::WorldImpl<D> state = detail::load_snapshot<D>(snapshot, nullptr);
        line("remainder", (state.steps.sum - world.time()) + state.steps.error);
        add_pairs(world, state.engine.state());
        add_pending(state.engine.journal());
        add_next_handles(world);
    }

    [[nodiscard]] std::string text() const { return text_.str(); }

private:
    void put(const auto& value) { text_ << ' ' << value; }
    void put(double value) { text_ << ' ' << value + 0.0; }
    void put(BallId id) { text_ << " b" << id.index << '.' << id.generation; }
    void put(ObstacleId id) { text_ << " o" << id.index << '.' << id.generation; }
    template <int N> void put(Vec<N> vector) {
        for (int axis = 0; axis < N; ++axis) put(vector[axis]);
    }
    template <class T> void put(const std::optional<T>& value) { value ? put(*value) : put('-'); }
    void put(const Thing& thing) {
        if (thing.kind == Kind::ball) put(thing.ball);
        if (thing.kind == Kind::obstacle) put(thing.obstacle);
        if (thing.kind == Kind::wall) text_ << " w" << static_cast<int>(thing.wall);
    }
    void line(const char* name, const auto&... values) {
        text_ << name;
        (put(values), ...);
        text_ << '\n';
    }

    void add_settings(const WorldDef<D>& w) {
        line("world", w.time, w.gravity, w.restitution, w.friction, w.rolling_resistance,
             w.deceleration, w.rest.sleep);
        if (const auto& b = w.box) {
            line("box", b->min, b->max, b->periodic[0], b->periodic[1], b->periodic[D - 1],
                 b->restitution, b->friction, b->material);
        }
        if (const auto& c = w.cloth) {
            line("cloth", c->sliding, c->rolling, c->spinning, c->gravity, c->ball_throw,
                 c->cushion_height);
        }
        for (const GravityChange<D>& change : w.timeline)
            line("change", change.time, change.gravity);
        for (const MaterialPair& m : w.materials)
            line("materials", m.a, m.b, m.restitution, m.friction);
    }

    void add_things(const World<D>& world) {
        for (const BallId id : world.balls()) {
            const BallDef<D> b = world.ball(id);
            line("ball", id, b.position, b.velocity, b.radius, b.mass, b.restitution, b.friction,
                 b.angular_velocity, b.inertia, b.asleep, b.pocketed, b.group, b.mask, b.material,
                 b.gravity_scale, b.growth, b.final_radius, b.user);
        }
        for (const ObstacleId id : world.obstacles()) {
            const ObstacleDef<D> o = world.obstacle(id);
            line("obstacle", id, static_cast<int>(o.type), o.position, o.radius, o.normal, o.closed,
                 o.restitution, o.friction, o.velocity, o.angular_velocity, o.pivot, o.duration,
                 o.kick, o.sensor, o.group, o.mask, o.material, o.user, world.rotation(id));
            for (const Vec<D>& point : o.points) line("point", point);
        }
    }

    void add_totals(const World<D>& world) {
        const CollisionCounts counts = world.collision_counts();
        line("counts", counts.ball, counts.wall, counts.obstacle);
        line("virial", world.collision_sums().virial);
        for (const double impulse : world.collision_sums().wall_impulse) line("impulse", impulse);
        const auto digits = text_.precision(10); // Wrapping a ball into the box rounds.
        line("energy", world.energy());
        text_.precision(digits);
    }

    void add_pairs(const World<D>& world, const detail::WorldState<D>& state) {
        const detail::Motions<D>& motions = state.motions;
        for (const BallId ball : world.balls()) {
            std::set<std::tuple<Kind, Wall, std::uint32_t>> touched;
            if (motions.is_general()) {
                for (const detail::Index partner : motions.partners[ball.index]) {
                    const Thing thing = state.journal.thing(motions, partner);
                    touched.emplace(thing.kind, thing.wall,
                                    thing.ball.index + thing.obstacle.index);
                }
            }
            for (const auto& [kind, wall, index] : touched)
                line("contact", ball, static_cast<int>(kind), static_cast<int>(wall), index);
            for (const ObstacleId obstacle : world.obstacles()) {
                if (motions.passages.contains({ball.index, obstacle.index}))
                    line("passage", ball, obstacle);
                if (motions.sensors.is_in_sensor(ball.index, obstacle.index))
                    line("inside", ball, obstacle);
            }
        }
    }

    void add_pending(detail::Journal<D> journal) {
        std::vector<Event<D>> events;
        journal.deliver(EventType::none, events);
        for (const Event<D>& e : events) {
            line("event", e.time, static_cast<int>(e.type), e.ball, e.other, e.point, e.normal,
                 e.impulse, e.closing_speed);
        }
    }

    void add_next_handles(World<D> world) {
        for (int i = 0; i < 3; ++i) {
            const BallId ball = world.add_ball({.radius = 0.01});
            line("next", ball, world.add_obstacle({.radius = 0.01, .sensor = true}));
        }
    }

    std::ostringstream text_;
};

} // namespace carom::test
