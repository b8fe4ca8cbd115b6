// Gases that suit the quick search and the loop that the engine keeps for them.
#pragma once

#include "snapshot/snapshot.hpp"
#include "support/engines.hpp"

namespace carom::test {

/// All that decides the future, and the sums that measurements read.
template <int D> std::vector<std::uint8_t> state_of(const Engine<D>& engine) {
    return detail::save_snapshot<D>({engine, {}}, "");
}

template <int D> bool runs_as_gas(Engine<D>& engine) {
    return engine.state().scheduler.is_gas(engine.state().motions);
}

/// A lattice of `sides` balls along the axes, of unlike sizes and masses, with any mix of walls and
/// periods, and away from the origin.
template <int D>
TestScene<D> random_gas(std::uint64_t seed, detail::PerAxis<int, D> sides, double spacing) {
    Random random(seed);
    TestScene<D> scene{{.box = Box<D>{}}, {}};
    Box<D>& box = *scene.world.box;
    int count = 1;
    for (int axis = 0; axis < D; ++axis) {
        box.min[axis] = random.between(-50, 50);
        box.max[axis] = box.min[axis] + sides[axis] * spacing;
        box.periodic[axis] = random.chance(0.6);
        count *= sides[axis];
    }
    const double smallest = random.chance(0.5) ? 0.5 : 0.3;
    for (int i = 0; i < count; ++i) {
        BallDef<D> ball{.velocity = random.normal_vector<D>(),
                        .radius = random.between(smallest, 0.5),
                        .mass = random.log_between(0.5, 2)};
        for (int axis = 0, rest = i; axis < D; rest /= sides[axis++])
            ball.position[axis] = box.min[axis] + (rest % sides[axis] + 0.5) * spacing;
        scene.balls.push_back(ball);
    }
    return scene;
}

/// Discs on whole numbers with whole velocities, so that very many collisions fall on one instant.
inline TestScene<2> gas_of_ties(int side, bool periodic) {
    TestScene<2> scene{{.box = Box2{{0, 0}, {2 * side, 2 * side}, {periodic, periodic}}}, {}};
    for (int i = 0; i < side * side; ++i) {
        const int row = i / side;
        scene.balls.push_back({.position = {2 * (i % side) + 1, 2 * row + 1},
                               .velocity = {i * 7 % 3 - 1, i % 5 * i % 3 - 1},
                               .radius = 0.5});
    }
    return scene;
}

} // namespace carom::test
