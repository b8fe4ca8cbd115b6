// These walk the table of fields, so they fail for a new field that the engine does not keep.
#include "fields/lists.hpp"
#include "motion/fast_paths.hpp"

#include <gtest/gtest.h>

#include <set>

namespace carom::detail {
namespace {

template <class T> void change(T& value) {
    if constexpr (std::is_same_v<T, bool>) {
        value = !value;
    } else if constexpr (std::is_integral_v<T>) {
        value += 2;
    } else if constexpr (std::is_floating_point_v<T>) {
        value += 0.25;
    } else if constexpr (std::is_same_v<T, Quaternion>) {
        value = {0.6, 0, 0, 0.8};
    } else if constexpr (requires { value.x; }) {
        value.x += 0.25;
    } else {
        change(value.emplace());
    }
}

/// Calls `visit(name, ball)` with a ball for each field, in which that field is not the default.
void for_each_changed_ball(const auto& visit) {
    visit_fields(Of<BallDef3>{}, [&](auto field, auto member) {
        BallDef3 ball{.radius = 0.125};
        change(ball.*member);
        if (ball.final_radius) ball.growth = 1;
        if (ball.pocketed) ball.asleep = true;
        // At rest it would sleep at once.
        if (ball.drag || ball.quadratic_drag || ball.deceleration) ball.velocity.x = 1;
        visit(field.name, ball);
    });
}

TEST(EveryFieldOfABall, ComesBackFromAWorldAndFromItsSnapshot) {
    for_each_changed_ball([](std::string_view name, const BallDef3& ball) {
        World3 world;
        const BallId id = world.add_ball(ball);
        EXPECT_TRUE(world.ball(id) == ball) << name;
        EXPECT_TRUE(World3::load(world.save()).ball(id) == ball) << name;
    });
}

TEST(EveryFieldOfABall, CanBeSetWhileItRestsOnTheFloor) {
    for_each_changed_ball([](std::string_view name, const BallDef3& ball) {
        World3 world(
            {.box = Box3{{-1, -0.125, -1}, {1, 1, 1}}, .gravity = {0, -10, 0}, .restitution = 0});
        const BallId id = world.add_ball({.radius = 0.125});
        world.advance(0.01);
        world.set_ball(id, ball);
        EXPECT_EQ(world.ball(id) == ball, name != "asleep") << name; // An edit wakes it.
    });
}

TEST(FastPaths, RefuseTheFieldsThatChangeAPathOrWhomItMeets) {
    std::set<std::string_view> refused;
    for_each_changed_ball([&](std::string_view name, const BallDef3& ball) {
        if (!is_plain(ball)) refused.insert(name);
    });
    for (const char* name : {"pocketed", "group", "mask", "gravity_scale"})
        EXPECT_TRUE(refused.contains(name)) << name;
    EXPECT_FALSE(refused.contains("mass"));
    EXPECT_TRUE(is_plain(WorldDef2{.gravity = {0, -10}, .restitution = 0.5}));
    EXPECT_FALSE(is_plain(WorldDef2{.deceleration = 1}));
    EXPECT_FALSE(is_plain(WorldDef2{.cloth = ClothDef{}}));
}

} // namespace
} // namespace carom::detail
