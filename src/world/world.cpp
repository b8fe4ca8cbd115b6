// Checks arguments and handles, and leaves the work to the engine.
#include <carom/world.hpp>

#include "measure/overlap.hpp"
#include "world/queries.hpp"
#include "world/snapshot.hpp"
#include "world/steps.hpp"
#include "world/validate.hpp"

#include <string>

namespace carom {
namespace {

void require_room(const char* call, std::size_t needed, std::size_t given) {
    if (given >= needed) return;
    throw Error(std::string(call) + " needs room for " + std::to_string(needed) +
                " balls, but was given " + std::to_string(given));
}

} // namespace

template <int D> struct World<D>::State : detail::WorldState<D> {
    [[nodiscard]] detail::Index slot(BallId ball) const {
        return this->engine.journal().balls.slot_of(ball);
    }
    [[nodiscard]] detail::Index slot(ObstacleId obstacle) const {
        return this->engine.journal().obstacles.slot_of(obstacle);
    }
};

template <int D> World<D>::World() : World(WorldDef<D>{}) {}

template <int D> World<D>::World(const WorldDef<D>& definition) {
    detail::validate(definition);
    state_ = std::make_unique<State>(State{{detail::Engine<D>(definition), {definition.time}}});
}

template <int D>
World<D>::World(const World& other) : state_(std::make_unique<State>(*other.state_)) {}
template <int D> World<D>::World(World&& other) noexcept = default;
template <int D> World<D>& World<D>::operator=(World&& other) noexcept = default;
template <int D> World<D>::~World() = default;

// Into the memory that it has, so that a rollback allocates next to nothing.
template <int D> World<D>& World<D>::operator=(const World& other) {
    if (!state_) return *this = World(other);
    if (this != &other) *state_ = *other.state_;
    return *this;
}

template <int D> BallId World<D>::add_ball(const BallDef<D>& ball) {
    detail::validate_ball_count(ball_count() + 1);
    detail::validate(ball, state_->engine.box());
    return state_->engine.journal().balls.of(state_->engine.add_ball(ball));
}

template <int D> void World<D>::set_ball(BallId ball, const BallDef<D>& definition) {
    BallDef<D> awake = definition;
    awake.asleep = false;
    detail::validate(awake, state_->engine.box());
    state_->engine.set_ball(state_->slot(ball), awake);
}

template <int D> void World<D>::set_position(BallId ball, Vec<D> position) {
    BallDef<D> moved = this->ball(ball);
    moved.position = position;
    set_ball(ball, moved);
}

template <int D> void World<D>::set_velocity(BallId ball, Vec<D> velocity) {
    detail::validate_vector("velocity", velocity);
    const detail::Index slot = state_->slot(ball);
    if (state_->engine.matter().motions.trait(slot).pocketed) {
        throw Error("a pocketed ball can't move: put it back in play with set_ball");
    }
    state_->engine.set_velocity(slot, velocity);
}

template <int D> void World<D>::push(BallId ball, Vec<D> impulse) {
    detail::validate_vector("impulse", impulse);
    const double mass = state_->engine.matter().bodies[state_->slot(ball)].mass;
    if (impulse != Vec<D>{}) set_velocity(ball, velocity(ball) + impulse / mass);
}

template <int D> void World<D>::remove_ball(BallId ball) {
    state_->engine.remove_ball(state_->slot(ball));
}

template <int D> ObstacleId World<D>::add_obstacle(const ObstacleDef<D>& obstacle) {
    detail::validate(obstacle, state_->engine.box());
    return state_->engine.journal().obstacles.of(state_->engine.add_obstacle(obstacle));
}

template <int D>
void World<D>::set_obstacle(ObstacleId obstacle, const ObstacleDef<D>& definition) {
    detail::validate(definition, state_->engine.box());
    state_->engine.set_obstacle(state_->slot(obstacle), definition);
}

template <int D> void World<D>::set_motion(ObstacleId obstacle, const Motion<D>& motion) {
    detail::validate(motion);
    const detail::Index slot = state_->slot(obstacle);
    if (state_->engine.matter().motions.space.has_period) {
        ObstacleDef<D> turned = this->obstacle(obstacle);
        turned.angular_velocity = motion.angular_velocity;
        if (motion.pivot) turned.pivot = motion.pivot;
        detail::validate(turned, state_->engine.box());
    }
    state_->engine.set_motion(slot, motion);
}

template <int D> void World<D>::remove_obstacle(ObstacleId obstacle) {
    state_->engine.remove_obstacle(state_->slot(obstacle));
}

template <int D> void World<D>::set_user(BallId ball, std::uint64_t user) {
    state_->engine.set_user(state_->slot(ball), user);
}

template <int D> void World<D>::set_user(ObstacleId obstacle, std::uint64_t user) {
    state_->engine.set_obstacle_user(state_->slot(obstacle), user);
}

template <int D> void World<D>::set_gravity(Vec<D> gravity) {
    detail::validate_gravity("gravity", gravity, state_->engine.matter().is_table());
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
    return result;
}

template <int D> double World<D>::time() const { return state_->engine.time(); }
template <int D> Vec<D> World<D>::gravity() const {
    return state_->engine.matter().motions.gravity;
}
template <int D> std::size_t World<D>::ball_count() const { return state_->engine.ball_count(); }
template <int D> WorldDef<D> World<D>::definition() const { return state_->engine.definition(); }
template <int D> std::vector<BallId> World<D>::balls() const {
    return state_->engine.journal().balls.all();
}
template <int D> std::vector<ObstacleId> World<D>::obstacles() const {
    return state_->engine.journal().obstacles.all();
}

template <int D> std::size_t World<D>::asleep_count() const {
    const auto& bodies = state_->engine.matter().bodies;
    const auto sleeps = [](const detail::Body& body) {
        return body.phase == detail::Phase::asleep;
    };
    return static_cast<std::size_t>(std::count_if(bodies.begin(), bodies.end(), sleeps));
}

template <int D> bool World<D>::contains(BallId ball) const {
    return state_->engine.journal().balls.contains(ball);
}
template <int D> bool World<D>::contains(ObstacleId obstacle) const {
    return state_->engine.journal().obstacles.contains(obstacle);
}
template <int D> std::uint64_t World<D>::user(BallId ball) const {
    return state_->engine.user(state_->slot(ball));
}
template <int D> std::uint64_t World<D>::user(ObstacleId obstacle) const {
    return state_->engine.obstacles().laid(state_->slot(obstacle)).user;
}
template <int D> Vec<D> World<D>::position(BallId ball) const {
    return state_->engine.position(state_->slot(ball));
}
template <int D> Vec<D> World<D>::velocity(BallId ball) const {
    return state_->engine.velocity(state_->slot(ball));
}
template <int D> BallDef<D> World<D>::ball(BallId ball) const {
    return state_->engine.ball(state_->slot(ball));
}
template <int D> ObstacleDef<D> World<D>::obstacle(ObstacleId obstacle) const {
    return state_->engine.obstacle(state_->slot(obstacle));
}

template <int D> Vec3 World<D>::rotation(ObstacleId obstacle) const {
    return state_->engine.obstacles().rotation(state_->engine.matter(), state_->slot(obstacle));
}

template <int D> void World<D>::positions(std::span<Vec<D>> out) const {
    require_room("positions", ball_count(), out.size());
    state_->engine.matter().motions.positions(state_->engine.matter().clock.now, out.data());
}

template <int D> void World<D>::balls(std::span<BallId> out) const {
    require_room("balls", ball_count(), out.size());
    const auto& handles = state_->engine.journal().balls;
    auto next = out.begin();
    for (detail::Index slot = 0; slot < handles.slots(); ++slot) {
        if (handles.is_used(slot)) *next++ = handles.of(slot);
    }
}

template <int D>
std::vector<Thing> World<D>::overlapping(Vec<D> centre, double radius, const Filter& filter) const {
    detail::validate_vector("centre", centre);
    detail::validate_not_negative("radius", radius);
    return detail::overlapping<D>(state_->engine.matter(), {centre, centre}, radius, filter);
}

template <int D>
std::vector<Thing> World<D>::overlapping_box(Vec<D> min, Vec<D> max, const Filter& filter) const {
    detail::validate_vector("min", min);
    detail::validate_vector("max", max);
    for (int axis = 0; axis < D; ++axis) {
        if (max[axis] < min[axis]) throw Error("max must not be below min");
    }
    return detail::overlapping<D>(state_->engine.matter(), {min, max}, 0, filter);
}

template <int D>
std::optional<CastHit<D>> World<D>::cast(const Cast<D>& cast, const Filter& filter) const {
    detail::validate_vector("origin", cast.origin);
    detail::validate_vector("direction", cast.direction);
    if (cast.direction == Vec<D>{}) throw Error("direction must not be zero");
    detail::validate_not_negative("radius", cast.radius);
    if (!(cast.distance >= 0)) throw Error("distance must be zero or more");
    return detail::first_along(state_->engine.matter(), cast, filter);
}

template <int D>
std::vector<Leg<D>> World<D>::preview(BallId ball, const PreviewOptions& options) const {
    detail::validate_not_negative("duration", options.duration);
    const detail::Index slot = state_->slot(ball);
    return detail::Engine<D>(state_->engine).trace(slot, options);
}

template <int D> double World<D>::energy() const { return state_->engine.energy(); }

template <int D> double World<D>::max_overlap() const {
    const detail::Engine<D>& engine = state_->engine;
    const detail::Motions<D>& motions = engine.matter().motions;
    const double now = engine.matter().clock.now;
    std::vector<detail::Sphere<D>> spheres;
    spheres.reserve(ball_count());
    for (detail::Index ball = 0; ball < engine.size(); ++ball) {
        if (!motions.exists(ball) || motions.trait(ball).pocketed) continue;
        const detail::Kin& kin = motions.kin(ball);
        spheres.push_back({engine.position(ball), motions.radius(ball, now), kin.group, kin.mask});
    }
    return detail::max_overlap<D>(spheres, motions.space, motions.surfaces, now);
}

template <int D> CollisionCounts World<D>::collision_counts() const {
    return state_->engine.counts();
}
template <int D> CollisionSums World<D>::collision_sums() const { return state_->engine.sums(); }
template <int D> std::span<const Event<D>> World<D>::events() const {
    return state_->engine.events();
}
template <int D> std::uint64_t World<D>::hash() const { return state_->engine.hash(); }

template <int D> std::vector<std::uint8_t> World<D>::save(std::string_view attachment) const {
    return detail::save_snapshot<D>(*state_, attachment);
}

template <int D>
World<D> World<D>::load(std::span<const std::uint8_t> snapshot, std::string* attachment) {
    World world;
    world.state_ = std::make_unique<State>(State{detail::load_snapshot<D>(snapshot, attachment)});
    return world;
}

template <int D> detail::CompensatedSum& detail::Steps<D>::of(World<D>& world) {
    return world.state_->steps;
}

template struct detail::Steps<2>;
template struct detail::Steps<3>;
template class World<2>;
template class World<3>;

} // namespace carom
