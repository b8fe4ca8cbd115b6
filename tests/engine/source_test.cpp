#include "support/guarantees.hpp"

namespace carom::test {
namespace {

const ObstacleDef2 drain{
    .type = ObstacleType::pocket, .position = {0, -3}, .radius = 2, .removes = true};
const Source2 spout{
    .ball = {.radius = 0.2, .mass = 3, .user = 7}, .min = {-1, 4}, .max = {1, 5}, .rate = 10};

TEST(Source, PoursAtTheMultiplesOfItsIntervalUpToItsCount) {
    Source2 source = spout;
    source.count = 25;
    World2 world({.gravity = {0, -g}, .time = 0.25, .sources = {source}});
    const auto poured = events_in(world, 1, EventType::pour);
    ASSERT_EQ(poured.size(), 10);
    for (std::size_t i = 0; i < poured.size(); ++i) {
        EXPECT_EQ(poured[i].time, static_cast<double>(i + 3) / 10);
        EXPECT_THAT(poured[i].point.x, testing::AllOf(testing::Gt(-1), testing::Lt(1)));
        EXPECT_THAT(poured[i].point.y, testing::AllOf(testing::Gt(4), testing::Lt(5)));
        EXPECT_EQ(world.ball(poured[i].ball).mass, 3);
        EXPECT_EQ(world.user(poured[i].ball), 7);
        EXPECT_EQ(world.source(poured[i].ball), 0);
    }
    EXPECT_EQ(world.definition().sources[0].count, 15);
    world.advance(100);
    EXPECT_EQ(world.ball_count(), 25);
    EXPECT_EQ(world.source(world.add_ball({.radius = 1})), std::nullopt);
}

TEST(Source, WaitsForRoomAndOverlapsNothing) {
    World2 world(
        {.box = Box2{{0, 0}, {4, 4}},
         .obstacles = {{.type = ObstacleType::block, .position = {2, 2}, .size = {2, 2}}},
         .sources = {{.ball = {.radius = 0.3}, .min = {-1, -1}, .max = {5, 5}, .rate = 1e9}}});
    EXPECT_EQ(world.advance(2, {.max_work = 1000}).stop, Stop::reached);
    EXPECT_GT(world.ball_count(), 12);
    EXPECT_EQ(world.max_overlap(), 0);
}

TEST(Source, KeepsItsRateWhenItIsMovedInEveryFrame) {
    World2 world({.gravity = {0, -g}});
    for (int frame = 0; frame < 144; ++frame) {
        Source2 moved = spout;
        moved.min.x = moved.max.x = frame;
        world.set_sources({moved});
        world.advance(1.0 / 144);
    }
    EXPECT_EQ(world.ball_count(), 10);
    world.set_sources({});
    world.advance(1);
    EXPECT_EQ(world.ball_count(), 10);
}

TEST(RemovingPocket, TakesABallOutOfTheWorldAndTellsOfIt) {
    World2 world({.obstacles = {drain}});
    const BallId struck = world.add_ball({.position = {0, 0}, .radius = 0.5});
    const BallId cue = world.add_ball({.position = {0, 2}, .velocity = {0, -1}, .radius = 0.5});
    world.add_joint({.type = JointType::rope, .a = struck, .b = cue, .length = 50});
    EXPECT_EQ(world.preview(struck, {.hits = 5}).back().hit.obstacle, world.obstacles()[0]);
    const auto events = events_in(world, 5, EventType::hit | EventType::pocket);
    EXPECT_THAT(types_of(events), testing::ElementsAre(EventType::hit, EventType::pocket));
    EXPECT_EQ(events.back().ball, struck);
    EXPECT_EQ(events.back().time, 2);
    EXPECT_THAT(world.balls(), testing::ElementsAre(cue));
    EXPECT_THAT(world.joints(), testing::IsEmpty());
    EXPECT_EQ(world.turnover(), (Turnover{0, 1}));
}

TEST(MovingPocket, TakesABallThatIsSlowAgainstIt) {
    World2 world({.deceleration = 1,
                  .obstacles = {{.type = ObstacleType::pocket,
                                 .radius = 20,
                                 .capture_speed = 1,
                                 .velocity = {-2, 0}}}});
    world.add_ball({.position = {1, 0}, .velocity = {-5, 0}, .radius = 0.5});
    const BallId against =
        world.add_ball({.position = {1, 2}, .velocity = {0.5, 0}, .radius = 0.5});
    EXPECT_EQ(world.advance(3, {.record = EventType::pocket, .max_work = 1000}).stop,
              Stop::reached);
    ASSERT_EQ(world.events().size(), 1);
    EXPECT_NEAR(world.events()[0].time, 2, 1e-12);
    EXPECT_FALSE(world.ball(against).pocketed);
}

TEST(BallsOfYourOwn, CanNeitherComeNorGo) {
    std::vector<BallDef2> balls{{.radius = 1}};
    EXPECT_EQ(refused_field([&] { advance(balls, 1, {.sources = {spout}}); }), "sources");
    EXPECT_EQ(refused_field([&] { advance(balls, 1, {.obstacles = {drain}}); }),
              "obstacles[0].removes");
}

World2 endless_funnel() {
    return World2({.gravity = {0, -g},
                   .restitution = 0.3,
                   .friction = 0.2,
                   .obstacles = {drain, bar<2>({-3, 3}, {-0.7, 0}), bar<2>({3, 3}, {0.7, 0})},
                   .sources = {spout}});
}

TEST(Funnel, RunsOnInTheSameMemory) {
    World2 world = endless_funnel();
    world.advance(20);
    const std::size_t size = world.save().size();
    std::size_t begun = world.contacts().size();
    std::size_t ended = 0;
    for (const Event2& event :
         events_in(world, 180, EventType::contact_begin | EventType::contact_end))
        ++(event.type == EventType::contact_begin ? begun : ended);
    EXPECT_EQ(world.turnover(), (Turnover{2000, 2000 - world.ball_count()}));
    EXPECT_LT(world.balls().back().index, 40);
    EXPECT_LT(world.save().size(), 2 * size);
    EXPECT_EQ(begun - ended, world.contacts().size());
}

TEST(Funnel, IsTheSameAtAnyFrameRateAndThroughSnapshots) {
    World2 whole = endless_funnel();
    World2 sliced = whole;
    whole.advance_to(10);
    while (sliced.time() < 10) {
        sliced.advance_to(std::min(sliced.time() + 0.037, 10.0),
                          {.stop_at = EventType::pour | EventType::pocket});
        sliced = World2::load(sliced.save());
    }
    sliced.advance_to(10);
    EXPECT_EQ(sliced.hash(), whole.hash());
    const World2 later = World2::load(saved_by_another_revision(whole, ""));
    EXPECT_EQ(later.turnover(), whole.turnover());
    EXPECT_EQ(later.source(later.balls()[0]), 0);
    EXPECT_EQ(later.impulse_on(later.obstacles()[1]), whole.impulse_on(whole.obstacles()[1]));
}

TEST(Source, IsRefusedByTheNameOfItsFault) {
    Source2 source = spout;
    source.ball.radius = 0;
    EXPECT_EQ(refused_field([&] {
                  World2().set_sources({spout, source});
              }),
              "sources[1].ball.radius");
    source = spout;
    source.max.y = 0;
    EXPECT_EQ(refused_field([&] { World2({.sources = {source}}); }), "sources[0].max");
    EXPECT_EQ(refused_field([] { World2().add_obstacle({.radius = 1, .removes = true}); }),
              "removes");
}

} // namespace
} // namespace carom::test
