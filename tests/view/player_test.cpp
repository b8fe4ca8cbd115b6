#include "draw/stages.hpp"
#include "make/gas.hpp"
#include "view/player.hpp"

#include <gtest/gtest.h>

namespace carom::test {
namespace {

using view::Player;

constexpr double no_hurry = 1e6;

void finish(Player& player) {
    while (player.activity() != Player::Activity::paused) player.update(1.0 / 60, no_hurry);
}

/// In frames of uneven length, some of which get no time to compute in.
void watch_until(Player& player, double time) {
    player.stop_at(time);
    player.play();
    for (int frame = 0; player.playing(); ++frame) {
        player.update(0.003 + 0.011 * (frame % 7), frame % 3 == 0 ? 0 : no_hurry);
    }
}

void go_to(Player& player, double time) {
    player.seek(time);
    finish(player);
}

/// Inelastic and rough, so that it has contacts, spin and sleep.
formats::Scene<2> heap() {
    formats::Scene<2> scene = make::make_gas<2>({.balls = 30, .packing = 0.3});
    scene.world.gravity = {0, -9.81};
    scene.world.restitution = 0.4;
    scene.world.friction = 0.3;
    return scene;
}

std::string unwatched(const formats::AnyScene& scene, double time) {
    const auto run = [&]<int D>(formats::Scene<D> given) {
        formats::LiveScene<D> live(std::move(given));
        live.world().advance_to(time);
        std::ostringstream out;
        formats::write_scene_json(out, live);
        return out.str();
    };
    return std::visit(run, scene);
}

void expect_same_bits_when_watched(const formats::AnyScene& scene) {
    const std::string expected = unwatched(scene, 10);
    Player player(draw::Stage{scene}, {.keyframe_seconds = 1e-4});
    watch_until(player, 10);
    EXPECT_EQ(json_of(player.stage()), expected);
    go_to(player, 3.3);
    EXPECT_EQ(player.stage().time(), 3.3);
    player.step_frames(-2);
    finish(player);
    player.find_next_collision();
    player.update(0, 0);
    watch_until(player, 10);
    EXPECT_EQ(json_of(player.stage()), expected);
}

TEST(Watching, EndsInTheBitsOfAnUnwatchedRunAlsoAfterARewind) {
    expect_same_bits_when_watched(formats::load_scene("turning-gravity"));
    expect_same_bits_when_watched(formats::load_scene("galperin"));
    expect_same_bits_when_watched(heap());
}

TEST(SlowWatching, EndsInTheBitsOfAnUnwatchedRunForEveryBuiltInScene) {
    for (const formats::BuiltInScene& scene : formats::built_in_scenes()) {
        SCOPED_TRACE(scene.name);
        expect_same_bits_when_watched(formats::load_scene(scene));
    }
}

TEST(Watching, FallsBehindAndSaysSoWhenAFrameCannotDoItsWork) {
    Player player{draw::Stage(make::make_gas<2>({.balls = 200, .packing = 0.4}))};
    player.set_speed(64);
    player.play();
    for (int frame = 0; frame < 30; ++frame) player.update(1.0 / 60, 0);
    EXPECT_GT(player.stage().time(), 0);
    EXPECT_LT(player.stage().time(), 1);
    EXPECT_TRUE(player.lagging());
    player.set_speed(1.0 / 4);
    const double before = player.stage().time();
    for (int frame = 0; frame < 120; ++frame) player.update(1.0 / 60, no_hurry);
    EXPECT_NEAR(player.stage().time() - before, 0.5, 1e-9) << "lost time is not made up";
    EXPECT_FALSE(player.lagging());
}

void shove(Player& player, double speed) {
    player.edit([id = player.stage().state().balls[0].id, speed](draw::Stage& stage) {
        draw::Ball ball = stage.ball(id);
        ball.velocity = {speed, speed, 0};
        stage.set_ball(ball);
    });
}

TEST(Rewinding, RepeatsEditsWhereverTheyWereMade) {
    Player player(draw::Stage(heap()), {.keyframe_seconds = 1e-3});
    shove(player, 1);
    watch_until(player, 0.4);
    player.edit([](draw::Stage& stage) { stage.set_gravity({5, 0, 0}); });
    for (int hit = 0; hit < 20; ++hit) {
        player.find_next_collision();
        finish(player);
        shove(player, hit % 5);
    }
    watch_until(player, 2);
    const std::string first = json_of(player.stage());
    const Quaternion mark = player.stage().state().balls[3].orientation;
    for (const double back_to : {0.0, 0.4, 1.0}) {
        go_to(player, back_to);
        watch_until(player, 2);
        EXPECT_EQ(json_of(player.stage()), first) << back_to;
        EXPECT_EQ(player.stage().state().balls[3].orientation, mark);
    }
}

TEST(Rewinding, ForgetsTheFutureThatAnEditReplaces) {
    const draw::Stage stage(formats::load_scene("turning-gravity"));
    Player rewound(stage, {.keyframe_seconds = 1e-6});
    watch_until(rewound, 2);
    shove(rewound, 9);
    watch_until(rewound, 4);
    Player direct(stage);
    for (Player* player : {&rewound, &direct}) {
        go_to(*player, 1);
        shove(*player, 3);
        EXPECT_EQ(player->history().end(), 1);
        go_to(*player, 4);
    }
    EXPECT_EQ(json_of(rewound.stage()), json_of(direct.stage()));
}

TEST(Rewinding, KeepsWithinItsMemoryAndStillReachesTheStart) {
    const formats::AnyScene scene = formats::load_scene("turning-gravity");
    Player player(draw::Stage{scene}, {.keyframe_bytes = 100'000, .keyframe_seconds = 1e-9});
    watch_until(player, 20);
    EXPECT_GE(player.history().keyframe_count(), 2U);
    EXPECT_LE(player.history().keyframe_count(), 6U);
    go_to(player, 0.5);
    EXPECT_EQ(json_of(player.stage()), unwatched(scene, 0.5));
}

TEST(Rewinding, GivesUpTheOldestPastWhenEditsPileUp) {
    Player player(draw::Stage(formats::load_scene("turning-gravity")), {.edits = 10});
    for (int edit = 1; edit <= 25; ++edit) {
        watch_until(player, edit * 0.1);
        shove(player, edit);
    }
    const std::string last = json_of(player.stage());
    go_to(player, 0);
    EXPECT_GT(player.stage().time(), 1);
    go_to(player, player.history().end());
    EXPECT_EQ(json_of(player.stage()), last);
}

TEST(NextCollision, StopsAtEachContactOfAnInstantWithTheVelocitiesOnBothSides) {
    Player player{draw::Stage(formats::load_scene("cradle"))};
    for (std::uint32_t hit = 0; hit < 5; ++hit) {
        player.find_next_collision();
        finish(player);
        ASSERT_TRUE(player.contact());
        const view::Contact contact = player.contact().value_or(view::Contact{});
        EXPECT_EQ(player.stage().time(), 0.75);
        EXPECT_EQ(contact.collision.ball.index, hit);
        EXPECT_EQ(contact.collision.normal, Vec3(1, 0, 0));
        EXPECT_EQ(contact.before.at(0).velocity, Vec3(4, 0, 0));
        EXPECT_EQ(contact.before.at(1).velocity, Vec3());
        EXPECT_EQ(contact.after.at(0).velocity, Vec3());
        EXPECT_EQ(contact.after.at(1).velocity, Vec3(4, 0, 0));
    }
}

TEST(NextCollision, GivesTheVelocityAtTheEndOfAFall) {
    Player player(stage_of(R"({"box": {"min": [0, 0], "max": [9, 9]}, "gravity": [0, -10],
        "restitution": 0.5, "balls": [{"position": [4, 5.7], "radius": 0.5}]})"));
    player.find_next_collision();
    finish(player);
    const view::Contact contact = player.contact().value_or(view::Contact{});
    EXPECT_NEAR(contact.before.at(0).velocity.y, -std::sqrt(104), 1e-8);
    EXPECT_NEAR(contact.after.at(0).velocity.y, std::sqrt(104) / 2, 1e-8);
}

TEST(NextCollision, GivesUpWhereThereIsNone) {
    Player player(
        stage_of(R"({"balls": [{"position": [0, 0], "velocity": [1, 0], "radius": 1}]})"));
    player.find_next_collision();
    finish(player);
    EXPECT_TRUE(player.search_failed());
    EXPECT_FALSE(player.contact());
}

} // namespace
} // namespace carom::test
