// Threads must change no bit. These tests also run under ThreadSanitizer.
#include "core/thread_pool.hpp"
#include "support/gases.hpp"
#include "support/pile.hpp"

#include <atomic>
#include <thread>

namespace carom::test {
namespace {

TEST(ThreadPool, DoesEachJobOnceAndGivesEachHandOneAtATime) {
    detail::ThreadPool thread_pool;
    thread_pool.allow(3);
    for (const std::size_t count : {0, 1, 2, 7, 500}) {
        std::vector<int> done(count);
        std::array<std::atomic<int>, 3> busy{};
        thread_pool.run(count, [&](std::size_t job, unsigned hand) {
            done[job] += ++busy.at(hand);
            std::this_thread::yield();
            --busy.at(hand);
        });
        EXPECT_EQ(done, std::vector<int>(count, 1));
    }
}

TEST(ThreadPool, ThrowsWhatAJobThrowsAndWorksOn) {
    detail::ThreadPool thread_pool;
    thread_pool.allow(2);
    const auto fail = [](std::size_t job, unsigned /*hand*/) {
        if (job == 5) throw std::bad_alloc();
    };
    EXPECT_THROW(thread_pool.run(8, fail), std::bad_alloc);
    EXPECT_NO_THROW(thread_pool.run(5, fail));
}

/// Returns how the stretches of the run on `threads` fared.
template <int D>
detail::WindowCounts expect_bits_of_one_thread(const TestScene<D>& scene, double time,
                                               std::uint32_t threads) {
    Engine<D> alone = engine_of(scene, {.shortcuts = false});
    Engine<D> shared = engine_of(scene);
    for (const double share : {0.3, 1.0}) {
        alone.advance_to(share * time);
        shared.advance_to(share * time, {.threads = threads});
        EXPECT_TRUE(state_of(shared) == state_of(alone)) << threads << " threads";
    }
    return shared.windows();
}

TEST(Threads, ChangeNoBitOfAGasOfDiscs) {
    EXPECT_GT(expect_bits_of_one_thread(random_gas<2>(1, {130, 130}, 1.3), 0.6, 2).kept, 20);
    EXPECT_GT(expect_bits_of_one_thread(random_gas<2>(4, {260, 100}, 2), 1, 3).kept, 20);
}

TEST(Threads, ChangeNoBitOfAGasOfSpheres) {
    EXPECT_GT(expect_bits_of_one_thread(random_gas<3>(2, {26, 26, 26}, 1.2), 0.3, 2).kept, 20);
}

TEST(Threads, TakeBackAStretchThatHoldsSimultaneousImpacts) {
    EXPECT_GT(expect_bits_of_one_thread(gas_of_ties(130, true), 1.6, 2).taken_back, 0);
}

TEST(Threads, KeepToABudgetAndToEditsBetweenAdvances) {
    const TestScene<2> scene = random_gas<2>(7, {130, 130}, 1.3);
    Engine<2> alone = engine_of(scene, {.shortcuts = false});
    Engine<2> shared = engine_of(scene);
    for (detail::Index round = 0; round < 6; ++round) {
        const std::uint64_t budget = 3000 + 1001 * round;
        alone.advance_to(9, {.max_collisions = budget});
        shared.advance_to(9, {.max_collisions = budget, .threads = round == 3 ? 1U : 2U});
        for (Engine<2>* engine : {&alone, &shared}) {
            engine->remove_ball(1000 * round);
            engine->set_velocity(8500 + round, {2, 10.0 * round});
        }
        ASSERT_TRUE(state_of(shared) == state_of(alone)) << "round " << round;
    }
    EXPECT_GT(shared.windows().kept, 20);
}

TEST(Threads, AreNotUsedForASmallGas) {
    EXPECT_EQ(expect_bits_of_one_thread(random_gas<2>(1, {30, 30}, 1.3), 1, 4).kept, 0);
}

TEST(Threads, ChangeNoBitOfSeparatePiles) {
    expect_bits_of_one_thread(piles_in_bins(8, {.balls = 120, .width = 11}), 2.5, 3);
}

TEST(SlowThreads, ChangeNoBitOfManyGases) {
    detail::WindowCounts all;
    for (int seed = 10; seed < 22; ++seed) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        const double spacing = 1.05 + 0.05 * (seed - 10) * (seed - 10) / 3;
        const std::uint32_t threads = 2 + seed % 3;
        const detail::WindowCounts fared =
            seed % 2 == 0 ? expect_bits_of_one_thread(random_gas<2>(seed, {120, 300}, spacing),
                                                      8 * (spacing - 1), threads)
                          : expect_bits_of_one_thread(random_gas<3>(seed, {24, 60, 24}, spacing),
                                                      4 * (spacing - 1), threads);
        all.kept += fared.kept;
        all.taken_back += fared.taken_back;
    }
    EXPECT_GT(all.taken_back, 0);
    EXPECT_GT(all.kept, 10 * all.taken_back);
}

} // namespace
} // namespace carom::test
