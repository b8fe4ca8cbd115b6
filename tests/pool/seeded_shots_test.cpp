#include "seeded_shots.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <optional>

namespace carom::test {
namespace {

/// Looks at the table at every event, and between them.
testing::AssertionResult ends_soundly(const TestScene<2>& scene) {
    constexpr double longest = 60;
    World2 world = Running<2>(scene).world;
    const double round_off = 1e-12 * world.energy();
    double least_energy = world.energy();
    double allowed_overlap = 1e-12;
    const auto failure = [&] { return testing::AssertionFailure() << "at " << world.time(); };
    for (Stop stop = Stop::reached; stop != Stop::rest;) {
        stop = world.advance(0.02, {.stop_at = EventType::all, .until_rest = true}).stop;
        if (stop == Stop::event && world.events().back().type == EventType::contact_begin) {
            allowed_overlap = 0.002;
        }
        const double energy = world.energy();
        const double overlap = world.max_overlap();
        if (!(energy <= least_energy + round_off)) {
            return failure() << " it has gained " << energy - least_energy << " J";
        }
        if (overlap > allowed_overlap) return failure() << " it overlaps by " << overlap;
        if (world.time() > longest) return failure() << " it still moves";
        least_energy = std::min(least_energy, energy);
    }
    if (world.max_overlap() > 1e-9)
        return failure() << " it rests in an overlap of " << world.max_overlap();
    // Only a ball that got past the cushions and the pockets can reach the box.
    if (world.collision_counts().wall > 0) return failure() << " a ball has left the table";
    return testing::AssertionSuccess();
}

void expect_sound_shots(std::uint64_t count) {
    for (std::uint64_t seed = 0; seed < count; ++seed) {
        EXPECT_TRUE(ends_soundly(SeededShot(seed).scene())) << "seed " << seed;
    }
}

/// The time and the places at rest, or where the first lasting contact begins.
std::vector<double> exact_part(TestScene<2> scene, std::optional<double> tick) {
    scene.world.rest.tick = tick;
    Running<2> run(scene);
    run.world.advance(100, {.stop_at = EventType::contact_begin, .until_rest = true});
    std::vector<double> state{run.world.time()};
    for (const BallId ball : run.ids) {
        state.insert(state.end(), {run.world.position(ball).x, run.world.position(ball).y});
    }
    return state;
}

void expect_no_trace_of_the_tick(std::uint64_t first, std::uint64_t count) {
    for (std::uint64_t seed = first; seed < first + count; ++seed) {
        const TestScene<2> scene = SeededShot(seed).scene();
        const std::vector<double> usual = exact_part(scene, {});
        EXPECT_EQ(exact_part(scene, 1e-6), usual) << "seed " << seed;
        EXPECT_EQ(exact_part(scene, 1), usual) << "seed " << seed;
    }
}

TEST(SeededShots, ComeToRestOnTheTableWithNoOverlapAndNoGain) { expect_sound_shots(600); }

TEST(PushThatStopsBothBalls, LeavesNoOverlapAtRest) {
    EXPECT_TRUE(ends_soundly(SeededShot(97616).scene()));
}

TEST(BallsWedgedInTheJaws, LeaveNoOverlapAtRest) {
    for (const int seed : {37954, 93808}) EXPECT_TRUE(ends_soundly(SeededShot(seed).scene()));
}

TEST(SlowSeededShots, ComeToRestOnTheTableWithNoOverlapAndNoGain) {
    const char* count = std::getenv("CAROM_SHOTS");
    expect_sound_shots(count != nullptr ? std::stoull(count) : 10'000);
}

TEST(SeededShots, DependOnNoTickUntilABallKeepsPushing) { expect_no_trace_of_the_tick(0, 200); }

TEST(SlowSeededShots, DependOnNoTickUntilABallKeepsPushing) {
    expect_no_trace_of_the_tick(200, 3000);
}

} // namespace
} // namespace carom::test
