#pragma once

#include "engine/engine.hpp"
#include "support/matchers.hpp"

namespace carom::test {

using detail::Engine;

template <int D> Engine<D> engine_of(const TestScene<D>& scene, detail::Tuning tuning = {}) {
    Engine<D> engine(scene.world, tuning);
    for (const BallDef<D>& ball : scene.balls) engine.add_ball(ball);
    return engine;
}

template <int D> void expect_same_bits(const Engine<D>& engine, const auto& reference) {
    for (detail::Index ball = 0; ball < engine.size(); ++ball) {
        ASSERT_EQ(engine.position(ball), reference.position(ball)) << "ball " << ball;
        ASSERT_EQ(engine.velocity(ball), reference.velocity(ball)) << "ball " << ball;
    }
}

} // namespace carom::test
