// Part of threads_test, which also runs under ThreadSanitizer.
#include "core/tolerances.hpp"
#include "support/matchers.hpp"
#include "support/pile.hpp"

namespace carom::test {
namespace {

/// Rows of touching discs, each lying in the hollows of the one below, and a ball that hits them.
TestScene<2> stacked_rows() {
    constexpr int across = 200;
    TestScene<2> scene{{.box = Box2{{0, 0}, {across, 30}},
                        .gravity = {0, -g},
                        .restitution = 0.3,
                        .friction = 0.3},
                       {}};
    const double pitch = std::sqrt(0.75);
    constexpr int rows = 14;
    for (int row = 0; row < rows; ++row) {
        for (int i = 0; i < across - row % 2; ++i) {
            // Deep enough for contacts to begin at once, and for shifts.
            scene.balls.push_back({.position = {0.5 + i + 0.5 * (row % 2), 0.5 + pitch * row},
                                   .radius = 0.501,
                                   .mass = 1.0 + i % 3});
        }
    }
    scene.balls.push_back(
        {.position = {77.2, 0.7 + pitch * rows}, .velocity = {1, -20}, .radius = 0.5, .mass = 5});
    return scene;
}

TEST(Threads, ChangeNoBitOfOnePileThatTheyShare) {
    World2 alone = Running<2>(stacked_rows()).world;
    World2 shared = alone;
    alone.advance(0, {.record = EventType::contact_begin});
    ASSERT_GT(alone.events().size(), 1.5 * detail::tolerance::shared_contacts);
    for (const std::uint32_t threads : {2, 3}) {
        alone.advance(0.015);
        shared.advance(0.015, {.threads = threads});
        EXPECT_EQ(shared.hash(), alone.hash()) << threads << " threads";
        EXPECT_EQ(shared.collision_sums().virial, alone.collision_sums().virial);
    }
    EXPECT_GT(alone.collision_counts().ball, 0);
}

} // namespace
} // namespace carom::test
