#include <carom/world.hpp>

#include "measure/overlap.hpp"
#include "motion/compensated_sum.hpp"
#include "world/engine.hpp"
#include "world/handles.hpp"
#include "world/validate.hpp"

#include <string>

namespace carom {

template <int D> struct World<D>::State {
    detail::Engine<D> engine;
    detail::CompensatedSum steps; ///< The time, with the digits that `advance` must not lose.
    detail::Handles<BallId> balls{"ball"};
    detail::Handles<ObstacleId> obstacles{"obstacle"};
};

template <int D> World<D>::World() : World(WorldDef<D>{}) {}

template <int D> World<D>::World(const WorldDef<D>& definition) {
    detail::validate(definition);
    state_ = std::make_unique<State>(State{detail::Engine<D>(definition), {definition.time}});
    for (detail::Index i = 0; i < definition.obstacles.size(); ++i) state_->obstacles.issue(i);
}

template <int D>
World<D>::World(const World& other) : state_(std::make_unique<State>(*other.state_)) {}
template <int D> World<D>::World(World&& other) noexcept = default;
template <int D> World<D>& World<D>::operator=(const World& other) { return *this = World(other); }
template <int D> World<D>& World<D>::operator=(World&& other) noexcept = default;
template <int D> World<D>::~World() = default;

template <int D> BallId World<D>::add_ball(const BallDef<D>& ball) {
    detail::validate(ball, state_->engine.box());
    return state_->balls.issue(state_->engine.add_ball(ball));
}

template <int D> void World<D>::set_ball(BallId ball, const BallDef<D>& definition) {
    BallDef<D> awake = definition;
    awake.asleep = false;
    detail::validate(awake, state_->engine.box());
    state_->engine.set_ball(state_->balls.slot_of(ball), awake);
}

template <int D> void World<D>::remove_ball(BallId ball) {
    state_->engine.remove_ball(state_->balls.retire(ball));
}

template <int D> ObstacleId World<D>::add_obstacle(const ObstacleDef<D>& obstacle) {
    detail::validate(obstacle, state_->engine.box());
    return state_->obstacles.issue(state_->engine.add_obstacle(obstacle));
}

template <int D> void World<D>::remove_obstacle(ObstacleId obstacle) {
    state_->engine.remove_obstacle(state_->obstacles.retire(obstacle));
}

template <int D> void World<D>::set_gravity(Vec<D> gravity) {
    detail::validate_gravity("gravity", gravity, state_->engine.matter().motions.deceleration);
    if (gravity != this->gravity()) state_->engine.set_gravity(gravity);
}

template <int D> void World<D>::set_restitution(double restitution) {
    detail::validate_restitution("restitution", restitution);
    state_->engine.set_materials(restitution, state_->engine.matter().friction);
}

template <int D> void World<D>::set_friction(double friction) {
    detail::validate_not_negative("friction", friction);
    state_->engine.set_materials(state_->engine.matter().restitution, friction);
}

template <int D> void World<D>::set_rest(const RestDef& rest) {
    detail::validate(rest);
    state_->engine.set_rest(rest);
}

template <int D> AdvanceResult World<D>::advance(double duration, const AdvanceOptions& options) {
    detail::validate_number("duration", duration);
    if (duration < 0) throw Error("duration must not be negative: time only moves forward");
    detail::CompensatedSum steps = state_->steps;
    steps.add(duration);
    const AdvanceResult result = advance_to(std::max(steps.value(), time()), options);
    if (result.stop == Stop::reached) state_->steps = steps;
    return result;
}

template <int D> AdvanceResult World<D>::advance_to(double time, const AdvanceOptions& options) {
    detail::validate_number("time", time);
    if (time < this->time()) {
        throw Error("time must not be before the world's time(): time only moves forward");
    }
    const AdvanceResult result = state_->engine.advance_to(time, options);
    state_->steps = {result.time};
    for (Event<D>& hit : state_->engine.events()) {
        hit.ball = state_->balls.of(hit.ball.index);
        if (hit.other.kind == Kind::ball) hit.other.ball = state_->balls.of(hit.other.ball.index);
        if (hit.other.kind == Kind::obstacle)
            hit.other.obstacle = state_->obstacles.of(hit.other.obstacle.index);
    }
    return result;
}

template <int D> double World<D>::time() const { return state_->engine.time(); }
template <int D> Vec<D> World<D>::gravity() const {
    return state_->engine.matter().motions.gravity;
}
template <int D> std::size_t World<D>::ball_count() const { return state_->engine.ball_count(); }
template <int D> WorldDef<D> World<D>::definition() const { return state_->engine.definition(); }
template <int D> std::vector<BallId> World<D>::balls() const { return state_->balls.all(); }
template <int D> std::vector<ObstacleId> World<D>::obstacles() const {
    return state_->obstacles.all();
}

template <int D> std::size_t World<D>::asleep_count() const {
    const auto& bodies = state_->engine.matter().bodies;
    const auto sleeps = [](const detail::Body& body) {
        return body.phase == detail::Phase::asleep;
    };
    return static_cast<std::size_t>(std::count_if(bodies.begin(), bodies.end(), sleeps));
}

template <int D> Vec<D> World<D>::position(BallId ball) const {
    return state_->engine.position(state_->balls.slot_of(ball));
}

template <int D> Vec<D> World<D>::velocity(BallId ball) const {
    return state_->engine.velocity(state_->balls.slot_of(ball));
}

template <int D> BallDef<D> World<D>::ball(BallId ball) const {
    return state_->engine.ball(state_->balls.slot_of(ball));
}

template <int D> void World<D>::positions(std::span<Vec<D>> out) const {
    if (out.size() != ball_count()) {
        throw Error("positions needs room for " + std::to_string(ball_count()) +
                    " balls, but was given " + std::to_string(out.size()));
    }
    state_->engine.matter().motions.positions(state_->engine.matter().clock.now, out.data());
}

template <int D> double World<D>::energy() const { return state_->engine.energy(); }

template <int D> double World<D>::max_overlap() const {
    const detail::Engine<D>& engine = state_->engine;
    const detail::Motions<D>& motions = engine.matter().motions;
    std::vector<detail::Sphere<D>> spheres;
    spheres.reserve(ball_count());
    for (detail::Index ball = 0; ball < engine.size(); ++ball) {
        if (motions.exists(ball))
            spheres.push_back({engine.position(ball), motions.paths[ball].radius});
    }
    return detail::max_overlap<D>(spheres, engine.box(), definition().obstacles);
}

template <int D> CollisionCounts World<D>::collision_counts() const {
    return state_->engine.counts();
}

template <int D> std::span<const Event<D>> World<D>::events() const {
    return state_->engine.events();
}

template class World<2>;
template class World<3>;

} // namespace carom
