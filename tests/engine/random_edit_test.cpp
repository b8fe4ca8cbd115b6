#include "snapshot/snapshot.hpp"
#include "support/game_edits.hpp"

namespace carom::test {
namespace {

template <int D> TestScene<D> game_scene(int seed) {
    TestScene<D> scene = rough_scene<D>(seed, 40);
    scene.world.materials = {{.a = 0, .b = 1, .restitution = 0.6, .friction = 0.1}};
    if (D == 2 && scene.world.deceleration > 0 && seed % 4 != 0) {
        scene.world.cloth = ClothDef{
            .gravity = scene.world.deceleration * 10, .ball_throw = true, .cushion_height = 1.28};
        scene.world.deceleration = 0;
    }
    return scene;
}

template <int D>
void expect_same_events(const std::vector<Event<D>>& one, const std::vector<Event<D>>& other) {
    ASSERT_EQ(one.size(), other.size());
    for (std::size_t i = 0; i < one.size(); ++i) {
        ASSERT_EQ(std::tie(one[i].time, one[i].type, one[i].ball, one[i].other, one[i].impulse),
                  std::tie(other[i].time, other[i].type, other[i].ball, other[i].other,
                           other[i].impulse));
        ASSERT_GE(one[i].time, one[std::max<std::size_t>(i, 1) - 1].time - 1e-12);
    }
}

// The oracle searches all pairs, in long strides. The other has its index, stops all the time, and
// is often replaced by its snapshot.
template <int D> void check_edits(int seed) {
    SCOPED_TRACE(testing::Message() << D << "D, seed " << seed);
    const TestScene<D> scene = game_scene<D>(seed);
    if (scene.balls.empty()) return;
    Engine<D> oracle = engine_of(scene, {.simd = false, .index = false});
    detail::WorldImpl<D> tuned{engine_of(scene), {}};
    GameEdits<D> oracle_edits(scene, seed);
    GameEdits<D> tuned_edits(scene, seed);
    Random random(seed);
    for (int step = 0; step < 25 && !testing::Test::HasFailure(); ++step) {
        SCOPED_TRACE(testing::Message() << "step " << step);
        const double time = oracle.time() + random.log_between(0.003, 0.3);
        oracle.advance_to(time, {.record = EventType::all});
        std::vector<Event<D>> events;
        for (AdvanceResult result; result.time < time || result.stop != Stop::reached;) {
            const double goal =
                random.chance(0.5) ? time : random.between(tuned.engine.time(), time);
            const auto budget = static_cast<std::uint64_t>(random.log_between(1, 3000));
            result = tuned.engine.advance_to(goal, {.max_collisions = budget,
                                                    .record = EventType::all,
                                                    .stop_at = EventType::contact_begin});
            events.insert(events.end(), tuned.engine.events().begin(), tuned.engine.events().end());
            if (random.chance(0.1))
                tuned = detail::load_snapshot<D>(detail::save_snapshot(tuned, ""), nullptr);
        }
        expect_same_events(events, oracle.events());
        ASSERT_EQ(tuned.engine.hash(), oracle.hash());
        ASSERT_TRUE(std::isfinite(oracle.energy()));
        do {
            oracle_edits.edit(oracle);
            tuned_edits.edit(tuned.engine);
            if (random.chance(0.2))
                tuned = detail::load_snapshot<D>(detail::save_snapshot(tuned, ""), nullptr);
        } while (random.chance(0.3));
    }
}

void check_seeds(int first, int last) {
    for (int seed = first; seed < last && !testing::Test::HasFailure(); ++seed) {
        seed % 3 == 0 ? check_edits<3>(seed) : check_edits<2>(seed);
    }
}

TEST(RandomEdits, MatchTheOracleThroughStopsAndSnapshots) { check_seeds(0, 30); }
TEST(SlowRandomEdits, MatchTheOracleThroughStopsAndSnapshots) { check_seeds(30, 600); }

} // namespace
} // namespace carom::test
