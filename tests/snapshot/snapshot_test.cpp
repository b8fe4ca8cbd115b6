#include "snapshot/snapshot.hpp"
#include "support/events.hpp"
#include "support/snapshots.hpp"

#include <bit>

namespace carom::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// Something of everything that a snapshot holds.
World2 busy_world() {
    World2 world({.box = Box2{{0, 0}, {12, 12}},
                  .gravity = {0, -g},
                  .timeline = {{6, {1, -g}}},
                  .restitution = 0.3,
                  .friction = 0.4,
                  .materials = {{.a = 0, .b = 1, .restitution = 0.7}}});
    world.add_obstacle(bar<2>({4, 0}, {4, 5}, 0.1));
    world.add_obstacle({.position = {8, 1}, .radius = 1.5, .sensor = true, .user = 5});
    world.add_obstacle({.type = ObstacleType::pocket, .position = {11, 7}, .radius = 0.5});
    const ObstacleId wheel = world.add_obstacle(bar<2>({6.5, 2.5}, {9.5, 2.5}, 0.1));
    world.set_motion(wheel,
                     {.angular_velocity = {0, 0, 1.5}, .pivot = Vec2{8, 2.5}, .duration = 5});
    for (std::uint64_t i = 0; i < 6; ++i) {
        world.add_ball({.position = {0.6 + 0.45 * i, 0.6 + i}, .radius = 0.5, .user = i});
        world.add_ball({.position = {11 - 0.8 * i, 8},
                        .radius = 0.25,
                        .material = 1,
                        .growth = 0.02,
                        .final_radius = 0.35});
    }
    world.remove_ball(world.balls()[2]);
    world.advance(4);
    return world;
}

TEST(Snapshot, ResumesBitForBitWithItsHandlesAndItsAttachment) {
    World2 world = busy_world();
    ASSERT_GT(world.asleep_count(), 0);
    const std::string attached("a\0b", 3);
    std::string attachment;
    World2 loaded = World2::load(world.save(attached), &attachment);
    EXPECT_EQ(attachment, attached);
    EXPECT_EQ(loaded.balls(), world.balls());
    EXPECT_EQ(loaded.add_ball({.position = {2, 9}, .radius = 0.5}),
              world.add_ball({.position = {2, 9}, .radius = 0.5}));
    for (int frame = 0; frame < 300; ++frame) {
        loaded.advance(1.0 / 60);
        world.advance(1.0 / 60);
    }
    EXPECT_EQ(loaded.hash(), world.hash());
    EXPECT_EQ(loaded.user(loaded.balls().back()), world.user(world.balls().back()));
}

TEST(Snapshot, ThatIsCutShortOrAlteredIsRefused) {
    const Bytes whole = busy_world().save();
    for (std::size_t size = 0; size < whole.size(); size += size < 40 ? 1 : 17) {
        ASSERT_THROW((void)World2::load(std::span(whole).first(size)), Error) << size;
        Bytes altered = whole;
        altered[size] ^= 1U << size % 8;
        ASSERT_THROW((void)World2::load(altered), Error) << size;
    }
}

TEST(Snapshot, OpensWhenALoneBallHasFlownVeryFarAndAfterAnotherJoinsIt) {
    World2 world({.box = Box2{{0, 0}, {4, 4}, {true, true}}});
    const BallId flier = world.add_ball({.position = {1, 1}, .velocity = {1e18, 0}, .radius = 0.5});
    world.advance(1);
    world.set_velocity(flier, {1, 0});
    world = World2::load(world.save());
    const BallId sitter =
        world.add_ball({.position = world.position(flier) + Vec2{2, 0}, .radius = 0.5});
    world = World2::load(world.save());
    world.advance(1.5);
    EXPECT_EQ(world.velocity(flier), Vec2{});
    EXPECT_EQ(world.velocity(sitter), (Vec2{1, 0}));
}

World2 ball_on_a_floor(double tick) {
    World2 world({.box = Box2{{0, 0}, {100, 4}},
                  .gravity = {0, -g},
                  .restitution = 0,
                  .rest = {.tick = tick, .sleep = false}});
    world.add_ball({.position = {1, 0.5}, .radius = 0.5});
    world.advance(1.5 * tick);
    return world;
}

TEST(Snapshot, OpensJustAfterTheTickWasShortened) {
    World2 world = ball_on_a_floor(0.1);
    world.set_rest({.tick = 1e-4, .sleep = false});
    world.advance(1e-5);
    World2 loaded = World2::load(world.save());
    loaded.advance(0.2);
    world.advance(0.2);
    EXPECT_EQ(loaded.hash(), world.hash());
    EXPECT_THAT(world.position(world.balls()[0]), IsNear(Vec2{1, 0.5}, 1e-3));
}

TEST(Snapshot, WhoseNextTickIsLongPastIsRefused) {
    constexpr double tick = 0.013;
    World2 world = ball_on_a_floor(tick);
    world.set_rest({.sleep = false});
    Bytes altered = world.save();
    const auto bytes_of = [](double value) {
        return std::bit_cast<std::array<std::uint8_t, 8>>(value);
    };
    // The next tick is stored after the tick.
    const auto pattern = bytes_of(tick);
    const auto stored = std::search(altered.begin(), altered.end(), pattern.begin(), pattern.end());
    ASSERT_NE(stored, altered.end());
    std::ranges::copy(bytes_of(-1e30), stored + sizeof tick);

    EXPECT_THAT([&] { (void)World2::load(with_checksum_repaired(altered)); },
                ThrowsMessage<Error>(HasSubstr("its clock")));
}

TEST(Snapshot, WithAnAccelerationThatNothingCausesIsRefused) {
    const auto expect_refused = [](const WorldDef<2>& definition, bool asleep, double value) {
        detail::WorldImpl<2> state{detail::Engine<2>(definition), {}};
        state.engine.add_ball({.radius = 1, .asleep = true});
        const detail::Index ball = state.engine.add_ball({.position = {5, 0},
                                                          .velocity = {asleep ? 0.0 : 1.0, 0},
                                                          .radius = 1,
                                                          .asleep = asleep});
        ASSERT_NO_THROW((void)World2::load(detail::save_snapshot(state, "")));
        state.engine.state().motions.legs[ball].acceleration.x = value;
        EXPECT_THAT([&] { (void)World2::load(detail::save_snapshot(state, "")); },
                    ThrowsMessage<Error>(HasSubstr("a ball's acceleration")));
    };
    for (const bool asleep : {false, true}) {
        expect_refused({.gravity = {0, -g}}, asleep, 1);
        expect_refused({.deceleration = 2}, asleep, 100);
        expect_refused({.cloth = ClothDef{}}, asleep, 100);
    }
}

TEST(Snapshot, OfAnotherKindIsRefusedByName) {
    Bytes snapshot = World3().save();
    EXPECT_EQ(snapshot_dimensions(snapshot), 3);
    const auto load = [&] { (void)World2::load(snapshot); };
    EXPECT_THAT(load, ThrowsMessage<Error>(HasSubstr("3 dimensions")));
    snapshot[8] = 3;
    EXPECT_THAT(load, ThrowsMessage<Error>(HasSubstr("newer carom")));
    snapshot[0] = '{';
    EXPECT_THAT(load, ThrowsMessage<Error>(HasSubstr("not a carom snapshot")));
    EXPECT_EQ(snapshot_dimensions(snapshot), 0);
}

TEST(Checksum, IsThatOfZlib) {
    EXPECT_EQ(detail::checksum(Bytes{'1', '2', '3', '4', '5', '6', '7', '8', '9'}), 0xcbf43926);
    const std::string_view longer = "The quick brown fox jumps over the lazy dog";
    EXPECT_EQ(detail::checksum(Bytes(longer.begin(), longer.end())), 0x414fa339);
}

// The file is `busy_world().save("version 1")` as that version wrote it. It must never change.
TEST(Snapshot, OfFormatVersion1StillOpensWhole) {
    const Bytes stored = bytes_in(CAROM_FIXTURES "/version-1.carom");
    std::string attachment;
    World2 world = World2::load(stored, &attachment);
    EXPECT_EQ(attachment, "version 1");
    EXPECT_EQ(world.time(), 4);
    EXPECT_EQ(world.ball_count(), 11);
    EXPECT_EQ(world.user(world.obstacles()[1]), 5);
    EXPECT_THAT(world.obstacle(world.obstacles()[3]).points[1],
                IsNear(Vec2{8, 2.5} + turned({1.5, 0}, 6), 1e-12));
    EXPECT_EQ(world.advance(60, {.until_rest = true}).stop, Stop::rest);
    EXPECT_LT(world.max_overlap(), 0.01);
}

TEST(Rollback, ByAssignmentReplaysTheSameBits) {
    World2 world = busy_world();
    const World2 saved = world;
    world.advance(1);
    const std::uint64_t first = world.hash();
    EXPECT_NE(first, saved.hash());
    world.push(world.balls()[0], {3, 3});
    world.advance(1);
    world = saved;
    world.advance(1);
    EXPECT_EQ(world.hash(), first);
}

TEST(Hash, NoticesTheLastBitOfABallOrAnObstacle) {
    const auto hash_with = [](double x, double radius) {
        World2 world({.obstacles = {{.position = {9, 9}, .radius = radius}}});
        world.add_ball({.position = {x, 0}, .radius = 1});
        return world.hash();
    };
    EXPECT_EQ(hash_with(0.0, 1), hash_with(-0.0, 1));
    EXPECT_NE(hash_with(1, 1), hash_with(1 + 0x1p-52, 1));
    EXPECT_NE(hash_with(1, 1), hash_with(1, 1 + 0x1p-52));
}

} // namespace
} // namespace carom::test
