#include "support/events.hpp"

namespace carom::test {
namespace {

using testing::ElementsAre;

TEST(Events, TellTheLifeOfADroppedBallInOrder) {
    World2 world({.box = Box2{{0, 0}, {4, 9}}, .gravity = {0, -g}, .restitution = 0});
    const BallId ball = world.add_ball({.position = {2, 1.5}, .radius = 0.5, .mass = 3});
    const auto events = events_in(world, 5, EventType::all);
    ASSERT_THAT(types_of(events),
                ElementsAre(EventType::hit, EventType::contact_begin, EventType::sleep));
    EXPECT_NEAR(events[0].time, std::sqrt(2 / g), 1e-15);
    EXPECT_NEAR(events[0].closing_speed, std::sqrt(2 * g), 1e-14);
    EXPECT_NEAR(events[0].impulse, 3 * std::sqrt(2 * g), 1e-13);
    EXPECT_THAT(events[1].point, IsNear(Vec2{2, 0}, 1e-12));
    EXPECT_EQ(events[1].other, (Thing{.kind = Kind::wall, .wall = Wall::ymin}));

    world.push(ball, {0, 15});
    EXPECT_THAT(types_of(events_in(world, 0.5, EventType::all)),
                ElementsAre(EventType::wake, EventType::contact_end));
}

TEST(Events, OfAContactSpanTheSeamsOfAChain) {
    World2 world(
        {.gravity = {0, -g},
         .restitution = 0,
         .obstacles = {{.type = ObstacleType::chain, .points = {{0, 0}, {1, 0}, {2, 0}, {3, 0}}}}});
    world.add_ball({.position = {0.2, 0.25}, .velocity = {2, 0}, .radius = 0.25});
    const auto events = events_in(world, 3, EventType::contact_begin | EventType::contact_end);
    ASSERT_THAT(types_of(events), ElementsAre(EventType::contact_begin, EventType::contact_end));
    EXPECT_GT(events[1].time, 1.39);
}

TEST(StoppingAtEvents, ChangesNoBit) {
    TestScene<2> scene = lattice_gas<2>(5, 0.3, false);
    scene.world.gravity = {0, -g};
    scene.world.restitution = 0.4;
    Running<2> whole(scene);
    const auto events = events_in(whole.world, 3, EventType::all);
    Running<2> halting(scene);
    std::size_t stops = 0;
    while (halting.world.advance_to(3, {.stop_at = EventType::all}).stop == Stop::event) {
        ASSERT_EQ(halting.world.events().size(), 1);
        ASSERT_EQ(halting.world.time(), events.at(stops++).time);
    }
    EXPECT_EQ(stops, events.size());
    EXPECT_EQ(halting.world.hash(), whole.world.hash());
}

TEST(ThreeEqualBallsThatTouchAtOneInstant, MergeOnlyOnce) {
    for (const double angle : {0.0, 0.3, 1.7}) {
        World2 world;
        for (int i = 0; i < 3; ++i) {
            const Vec2 outward = turned({1, 0}, angle + i * 2 * std::numbers::pi / 3);
            world.add_ball(
                {.position = outward * 3, .velocity = -outward, .radius = 0.5, .user = 1});
        }
        int merges = 0;
        while (world.advance_to(5, {.record = EventType::all, .stop_at = EventType::hit}).stop ==
               Stop::event) {
            for (const Event2& event : world.events()) {
                ASSERT_TRUE(world.contains(event.ball));
                ASSERT_TRUE(event.other.kind != Kind::ball || world.contains(event.other.ball));
            }
            const Event2 hit = world.events().back();
            if (world.user(hit.ball) != world.user(hit.other.ball)) continue;
            world.remove_ball(hit.ball);
            world.remove_ball(hit.other.ball);
            world.add_ball({.position = hit.point, .radius = 0.7, .user = 2});
            ++merges;
        }
        EXPECT_EQ(merges, 1);
        EXPECT_EQ(world.ball_count(), 2);
    }
}

TEST(UserValues, StayWithTheirThings) {
    World2 world;
    const BallId first = world.add_ball({.radius = 1, .user = 7});
    const BallId second = world.add_ball({.position = {5, 0}, .radius = 1, .user = ~0ULL});
    const ObstacleId peg = world.add_obstacle({.position = {9, 9}, .radius = 1, .user = 3});
    world.remove_ball(first);
    const BallId third = world.add_ball({.radius = 1});
    world.set_position(second, {6, 0});
    EXPECT_EQ(world.user(second), ~0ULL);
    EXPECT_EQ(world.user(third), 0);
    world.set_user(peg, world.user(peg) + 1);
    EXPECT_EQ(world.obstacle(peg).user, 4);
    EXPECT_FALSE(world.contains(first));
}

TEST(BadEdits, ThrowAndChangeNothing) {
    const double nan = std::nan("");
    World2 world({.gravity = {0, -g}});
    const BallId gone = world.add_ball({.radius = 1});
    const ObstacleId removed = world.add_obstacle({.position = {9, 9}, .radius = 1});
    world.remove_ball(gone);
    world.remove_obstacle(removed);
    const BallId ball = world.add_ball({.radius = 1});
    const ObstacleId peg = world.add_obstacle({.position = {9, 9}, .radius = 1});
    const auto before = world.save();
    EXPECT_THROW(world.push(gone, {1, 0}), Error);
    EXPECT_THROW(world.push(ball, {nan, 0}), Error);
    EXPECT_THROW(world.set_position(ball, {nan, 0}), Error);
    EXPECT_THROW(world.set_ball(ball, {.radius = -1}), Error);
    EXPECT_THROW(world.add_ball({.radius = 1, .growth = -1}), Error);
    EXPECT_THROW(world.add_ball({.radius = 1, .gravity_scale = nan}), Error);
    EXPECT_THROW(world.set_motion(removed, {}), Error);
    EXPECT_THROW(world.set_motion(peg, {.velocity = {1, 0}, .duration = -1}), Error);
    EXPECT_THROW(world.set_obstacle(peg, {.radius = 1, .kick = -1}), Error);
    EXPECT_THROW((void)world.cast({.origin = {}, .direction = {}}), Error);
    EXPECT_THROW((void)world.preview(gone), Error);
    EXPECT_EQ(world.save(), before);
    EXPECT_THROW(World2({.materials = {{1, 2}, {2, 1}}}), Error);
    EXPECT_THROW(World2({.gravity = {0, -1}, .cloth = ClothDef{}}), Error);
    EXPECT_THROW(World3({.cloth = ClothDef{}}), Error);
}

} // namespace
} // namespace carom::test
