#include "engine/state_hash.hpp"

#include <carom/carom.hpp>

#include <gtest/gtest.h>

#include <cmath>

namespace carom::detail {

struct Before {
    double mass = 1;
};
struct After {
    double mass = 1;
    double drag = 0;
    double lift = 0;
};

void visit_fields(Of<Before>, const auto& visit) { visit(Field<1>{}, &Before::mass); }
void visit_fields(Of<After>, const auto& visit) {
    visit(Field<1>{}, &After::mass);
    visit(Field<2, in_hash_if_set>{}, &After::drag);
    visit(Field<3, in_hash_if_set>{}, &After::lift);
}

namespace {

std::uint64_t hash_of(const auto& thing) {
    StateHash hash;
    hash.add(thing);
    return hash.value();
}

TEST(NewField, ChangesAHashOnlyWhereItIsSet) {
    EXPECT_EQ(hash_of(After{.mass = 2}), hash_of(Before{.mass = 2}));
    EXPECT_NE(hash_of(After{.drag = 1}), hash_of(After{}));
    EXPECT_NE(hash_of(After{.drag = 1}), hash_of(After{.lift = 1}));
}

std::string field_at_fault(const WorldDef2& definition, const BallDef2& ball = {.radius = 1}) {
    try {
        World2(definition).add_ball(ball);
    } catch (const Error& error) {
        EXPECT_TRUE(std::string_view(error.what()).starts_with(error.field() + " "));
        return error.field();
    }
    return "none";
}

TEST(Error, HasTheWholeWayToItsField) {
    EXPECT_EQ(field_at_fault({}), "none");
    EXPECT_EQ(field_at_fault({}, {.radius = 1, .growth = -1}), "final_radius");
    EXPECT_EQ(field_at_fault({.box = Box2{.max = {9, 9}, .friction = -1}}), "box.friction");
    EXPECT_EQ(field_at_fault({.timeline = {{}, {.time = NAN}}}), "timeline[1].time");
    EXPECT_EQ(field_at_fault({.materials = {{1, 2}, {2, 1}}}), "materials[1]");
    WorldDef2 definition;
    definition.obstacles = {{.radius = 1}, {.type = ObstacleType::plane}};
    EXPECT_EQ(field_at_fault(definition), "obstacles[1].normal");
}

// A snapshot would hold the number, and could then not be loaded.
TEST(Obstacle, MustBeFiniteEvenInAKeyOfAnotherShape) {
    WorldDef2 definition;
    definition.obstacles = {{.radius = 1, .normal = {NAN, 0}}};
    EXPECT_EQ(field_at_fault(definition), "obstacles[0].normal");
}

} // namespace
} // namespace carom::detail
