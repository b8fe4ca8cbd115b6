// A program of its own, because it replaces the global allocator.
#include "support/events.hpp"

#include <cstdlib>
#include <new>

namespace {
std::size_t allocations = 0;
} // namespace

void* operator new(std::size_t size) {
    ++allocations;
    return std::malloc(size);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace carom::test {
namespace {

/// The share of the frames that allocate, after a warm-up.
double share_that_allocates(World2& world, const auto& play) {
    std::vector<Vec2> positions(world.ball_count());
    std::vector<BallId> balls(world.ball_count());
    constexpr int frames = 600;
    int allocating = 0;
    for (int frame = -frames; frame < frames; ++frame) {
        const std::size_t before = allocations;
        play(frame);
        world.advance(1.0 / 60, {.record = EventType::all});
        world.positions(positions);
        world.balls(balls);
        allocating += static_cast<int>(frame >= 0 && allocations != before);
    }
    return static_cast<double>(allocating) / frames;
}

// What is left is a list that reaches a new length, or a new grid.
TEST(SteadyFrame, OfAGasAllocatesNothing) {
    Running<2> run(lattice_gas<2>(12, 0.3, false));
    EXPECT_LT(share_that_allocates(run.world, [](int /*frame*/) {}), 0.01);
}

TEST(SteadyFrame, OfBallsOnAMovingPaddleAllocatesNothing) {
    World2 world(
        {.box = Box2{{0, 0}, {8, 9}}, .gravity = {0, -g}, .restitution = 0.2, .friction = 0.3});
    const ObstacleId paddle = world.add_obstacle(bar<2>({-5, 2}, {13, 2}, 0.1));
    for (int i = 0; i < 6; ++i) world.add_ball({.position = {1 + 1.1 * i, 3}, .radius = 0.5});
    const auto play = [&](int frame) {
        world.set_motion(paddle, {.velocity = {0, std::cos(frame / 20.0)}});
    };
    EXPECT_LT(share_that_allocates(world, play), 0.01);
}

} // namespace
} // namespace carom::test
