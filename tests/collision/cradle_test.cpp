#include "support/events.hpp"

namespace carom::test {
namespace {

class RowOf : public testing::TestWithParam<int> {};

// A pass takes 2: the striker and the far ball each go 2 to their wall and 2 back.
TEST_P(RowOf, TouchingBallsPassesTheWholeHitOnForEver) {
    const int count = GetParam();
    TestScene<2> scene{{.box = Box2{{0, 0}, {count + 5.0, 4}}},
                       {{.position = {0.5, 2}, .velocity = {4, 0}, .radius = 0.5}}};
    for (int i = 0; i < count; ++i)
        scene.balls.push_back({.position = {3.5 + i, 2}, .radius = 0.5});
    Running<2> run(scene);
    run.world.advance(2 * 1500);
    EXPECT_NEAR(run.world.energy(), 8, 1e-12);
    EXPECT_THAT(run.position(0), IsNear(Vec2{0.5, 2}, 1e-6));
    EXPECT_THAT(run.position(count), IsNear(Vec2{2.5 + count, 2}, 1e-6));
}

INSTANTIATE_TEST_SUITE_P(Lengths, RowOf, testing::Values(2, 3, 5, 40));

} // namespace
} // namespace carom::test
