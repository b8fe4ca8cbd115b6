#include <carom/world.hpp>

#include "measure/overlap.hpp"
#include "motion/compensated_sum.hpp"
#include "world/engine.hpp"
#include "world/validate.hpp"

#include <string>

namespace carom {

template <int D> struct World<D>::State {
    detail::Engine<D> engine;
    detail::CompensatedSum steps; ///< The time, with the digits that `advance` must not lose.

    [[nodiscard]] detail::Index index_of(BallId ball) const {
        if (ball.generation != detail::first_generation || ball.index >= engine.size()) {
            throw Error("the handle with index " + std::to_string(ball.index) +
                        " names no ball of this world");
        }
        return ball.index;
    }
};

template <int D> World<D>::World() : World(WorldDef<D>{}) {}

template <int D> World<D>::World(const WorldDef<D>& definition) {
    detail::validate(definition);
    state_ = std::make_unique<State>(State{detail::Engine<D>(definition), {definition.time}});
}

template <int D>
World<D>::World(const World& other) : state_(std::make_unique<State>(*other.state_)) {}
template <int D> World<D>::World(World&& other) noexcept = default;
template <int D> World<D>& World<D>::operator=(const World& other) { return *this = World(other); }
template <int D> World<D>& World<D>::operator=(World&& other) noexcept = default;
template <int D> World<D>::~World() = default;

template <int D> BallId World<D>::add_ball(const BallDef<D>& ball) {
    detail::validate(ball, state_->engine.box());
    return {state_->engine.add_ball(ball), detail::first_generation};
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
template <int D> Vec<D> World<D>::gravity() const { return state_->engine.gravity(); }
template <int D> std::size_t World<D>::ball_count() const { return state_->engine.size(); }

template <int D> Vec<D> World<D>::position(BallId ball) const {
    return state_->engine.position(state_->index_of(ball));
}

template <int D> Vec<D> World<D>::velocity(BallId ball) const {
    return state_->engine.velocity(state_->index_of(ball));
}

template <int D> BallDef<D> World<D>::ball(BallId ball) const {
    return state_->engine.ball(state_->index_of(ball));
}

template <int D> void World<D>::positions(std::span<Vec<D>> out) const {
    if (out.size() != ball_count()) {
        throw Error("positions needs room for " + std::to_string(ball_count()) +
                    " balls, but was given " + std::to_string(out.size()));
    }
    state_->engine.positions(out);
}

template <int D> double World<D>::energy() const { return state_->engine.energy(); }

template <int D> double World<D>::max_overlap() const {
    const detail::Engine<D>& engine = state_->engine;
    std::vector<detail::Sphere<D>> spheres(engine.size());
    for (detail::Index i = 0; i < engine.size(); ++i) {
        const BallDef<D> ball = engine.ball(i);
        spheres[i] = {ball.position, ball.radius};
    }
    return detail::max_overlap<D>(spheres, engine.box());
}

template <int D> CollisionCounts World<D>::collision_counts() const {
    return state_->engine.counts();
}

template <int D> std::span<const Collision<D>> World<D>::collisions() const {
    return state_->engine.collisions();
}

template <int D> std::vector<BallId> World<D>::stuck_balls() const {
    std::vector<BallId> balls;
    for (const detail::Index ball : state_->engine.stuck()) {
        balls.push_back({ball, detail::first_generation});
    }
    return balls;
}

template class World<2>;
template class World<3>;

} // namespace carom
