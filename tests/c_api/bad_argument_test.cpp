#include "c_api/owned_world.hpp"
#include "fields/lists.hpp"

#include <cmath>
#include <string>
#include <thread>
#include <tuple>

namespace carom::test {
namespace {

using testing::HasSubstr;

class CApiRefuses : public testing::Test {
protected:
    CApiRefuses() {
        ball_def.radius = peg_def.radius = 0.5;
        peg_def.position.x = 3;
        ball = get<carom_ball_id>(carom_world_add_ball, world, &ball_def);
        peg = get<carom_obstacle_id>(carom_world_add_obstacle, world, &peg_def);
        before_ = snapshot();
    }

    void TearDown() override { EXPECT_EQ(snapshot(), before_); }

    [[nodiscard]] std::vector<std::uint8_t> snapshot() const {
        return get_list<std::uint8_t>(carom_world_save, world, nullptr, size_t{0});
    }

    static std::string error_of(carom_status status) {
        EXPECT_EQ(status, CAROM_BAD_ARGUMENT);
        return carom_last_error();
    }

    static std::string error_of_creating(const carom_world_def& definition) {
        carom_world* made = nullptr;
        const carom_status status = carom_world_create(&definition, &made);
        EXPECT_EQ(made, nullptr);
        return error_of(status);
    }

    /// Makes the call once for each argument that is a pointer, with null in its place. An
    /// argument that is given as `nullptr` is one that may be null.
    template <class Call, class... Arguments> static void nulls(Call call, Arguments... given) {
        std::tuple arguments(given...);
        const auto try_null = [&]<class T>(T& argument) {
            if constexpr (std::is_pointer_v<T>) {
                T kept = std::exchange(argument, nullptr);
                EXPECT_THAT(error_of(std::apply(call, arguments)), HasSubstr("must not be null"));
                argument = kept;
            }
        };
        std::apply([&](auto&... each) { (try_null(each), ...); }, arguments);
    }

    carom_world_def world_def = carom_world_def_default();
    carom_ball_def ball_def = carom_ball_def_default();
    carom_obstacle_def peg_def = carom_obstacle_def_default();
    OwnedWorld owner = create(world_def);
    carom_world* world = owner.get();
    carom_ball_id ball{};
    carom_obstacle_id peg{};
    carom_vec vector{};

private:
    std::vector<std::uint8_t> before_;
};

TEST_F(CApiRefuses, NullPointersInEdits) {
    carom_world* made = nullptr;
    const carom_motion motion = carom_motion_default();
    const std::vector<std::uint8_t> bytes = snapshot();
    nulls(carom_world_create, &world_def, &made);
    nulls(carom_world_copy, world, &made);
    nulls(carom_world_load, bytes.data(), bytes.size(), &made);
    nulls(carom_world_assign, world, world);
    nulls(carom_world_add_ball, world, &ball_def, nullptr);
    nulls(carom_world_set_ball, world, ball, &ball_def);
    for (auto call : {carom_world_set_position, carom_world_set_velocity, carom_world_push,
                      carom_world_set_angular_velocity, carom_world_twist})
        nulls(call, world, ball, vector);
    nulls(carom_world_push_at, world, ball, vector, vector);
    nulls(carom_world_set_ball_user, world, ball, 1);
    nulls(carom_world_remove_ball, world, ball);
    nulls(carom_world_add_obstacle, world, &peg_def, nullptr);
    nulls(carom_world_set_obstacle, world, peg, &peg_def);
    nulls(carom_world_set_motion, world, peg, &motion);
    nulls(carom_world_set_obstacle_user, world, peg, 1);
    nulls(carom_world_remove_obstacle, world, peg);
    nulls(carom_world_set_gravity, world, vector);
    for (auto call : {carom_world_set_restitution, carom_world_set_friction}) nulls(call, world, 1);
    nulls(carom_world_set_rest, world, &world_def.rest);
    for (auto call : {carom_world_advance, carom_world_advance_to})
        nulls(call, world, 1, nullptr, nullptr);
    carom_world_destroy(nullptr);
    EXPECT_EQ(made, nullptr);
}

TEST_F(CApiRefuses, NullPointersInReads) {
    std::tuple<std::uint32_t, double, carom_collision_counts, carom_cast_hit, const double*,
               const carom_event*, const carom_ball_id*, const carom_obstacle_id*,
               const carom_thing*, const carom_leg*, const std::uint8_t*, const char*>
        results;
    auto& [word, number, counts, hit, coordinates, events, balls, pegs, things, legs, bytes, text] =
        results;
    size_t count = 0;
    std::uint64_t wide = 0;
    const carom_cast cast = carom_cast_default();
    for (auto call : {carom_world_time, carom_world_energy, carom_world_well_energy,
                      carom_world_max_overlap, carom_world_stress})
        nulls(call, world, &number);
    for (auto call : {carom_world_ball_count, carom_world_asleep_count}) nulls(call, world, &count);
    for (auto call : {carom_world_position, carom_world_unwrapped_position, carom_world_velocity,
                      carom_world_angular_velocity})
        nulls(call, world, ball, &vector);
    for (auto call : {carom_world_displacement, carom_world_force_on, carom_world_impulse_on})
        nulls(call, world, peg, &vector);
    nulls(carom_world_source, world, ball, &word, &word);
    carom_turnover turnover{};
    nulls(carom_world_turnover, world, &turnover);
    const carom_contact_force* contacts = nullptr;
    nulls(carom_world_contacts, world, &contacts, &count);
    nulls(carom_world_dimensions, world, &word);
    nulls(carom_world_gravity, world, &vector);
    nulls(carom_world_collision_counts, world, &counts);
    carom_collision_sums sums{};
    nulls(carom_world_collision_sums, world, &sums);
    nulls(carom_world_hash, world, &wide);
    nulls(carom_world_definition, world, &world_def);
    nulls(carom_world_events, world, &events, &count);
    nulls(carom_world_balls, world, &balls, &count);
    nulls(carom_world_positions, world, &coordinates, &count);
    const carom_quaternion* turns = nullptr;
    nulls(carom_world_orientations, world, &turns, &count);
    nulls(carom_world_orientation, world, ball, &ball_def.orientation);
    nulls(carom_world_obstacle_orientation, world, peg, &peg_def.orientation);
    nulls(carom_world_angles, world, &coordinates, &count);
    nulls(carom_world_angle, world, ball, &number);
    nulls(carom_world_contains_ball, world, ball, &word);
    nulls(carom_world_ball, world, ball, &ball_def);
    nulls(carom_world_ball_user, world, ball, &wide);
    nulls(carom_world_obstacles, world, &pegs, &count);
    nulls(carom_world_contains_obstacle, world, peg, &word);
    nulls(carom_world_obstacle, world, peg, &peg_def);
    nulls(carom_world_obstacle_user, world, peg, &wide);
    nulls(carom_world_overlapping, world, vector, 1, nullptr, &things, &count);
    nulls(carom_world_overlapping_box, world, vector, vector, nullptr, &things, &count);
    nulls(carom_world_cast, world, &cast, nullptr, &hit);
    nulls(carom_world_preview, world, ball, nullptr, &legs, &count);
    nulls(carom_world_preview_shot, world, &ball_def, nullptr, ball, &legs, &count);
    nulls(carom_world_save, world, "text", 4, &bytes, &count);
    nulls(carom_world_attachment, world, &text, &count);
}

TEST_F(CApiRefuses, NullPointersUnknownGamesAndMiscuesInBilliards) {
    const carom_ball_def* rack = nullptr;
    size_t count = 0;
    carom_cue_strike strike = carom_cue_strike_default();
    strike.speed = strike.direction.x = 1;
    nulls(carom_billiard_table, CAROM_BILLIARDS_POOL, &world_def);
    nulls(carom_billiard_rack, CAROM_BILLIARDS_POOL, &rack, &count);
    nulls(carom_struck, &ball_def, &strike, &ball_def);
    EXPECT_THAT(error_of(carom_billiard_table(3, &world_def)), HasSubstr("CAROM_BILLIARDS_"));
    EXPECT_THAT(error_of(carom_billiard_rack(256, &rack, &count)), HasSubstr("CAROM_BILLIARDS_"));
    strike.tip.x = CAROM_MISCUE_LIMIT + 0.01;
    EXPECT_THAT(error_of(carom_struck(&ball_def, &strike, &ball_def)), HasSubstr("tip"));
}

TEST_F(CApiRefuses, AnArrayThatCannotHoldItsCount) {
    peg_def.point_count = 2;
    EXPECT_THAT(error_of(carom_world_add_obstacle(world, &peg_def, nullptr)),
                HasSubstr("definition.points must not be null"));
    peg_def.points = &vector;
    peg_def.point_count = static_cast<size_t>(-1);
    EXPECT_THAT(error_of(carom_world_add_obstacle(world, &peg_def, nullptr)), HasSubstr("count"));
}

TEST_F(CApiRefuses, NumbersThatNameNoEnumerator) {
    for (const std::uint32_t type :
         {unsigned{detail::obstacle_type_names.size()}, 256U, 0xffffffffU}) {
        peg_def.type = type;
        EXPECT_THAT(error_of(carom_world_set_obstacle(world, peg, &peg_def)), HasSubstr("type"));
    }
    for (auto field : {&carom_advance_options::record, &carom_advance_options::stop_at}) {
        carom_advance_options options = carom_advance_options_default();
        options.*field = CAROM_EVENT_ALL + 1;
        EXPECT_THAT(error_of(carom_world_advance(world, 1, &options, nullptr)),
                    HasSubstr("CAROM_EVENT_"));
    }
    world_def.dimensions = 4;
    EXPECT_EQ(error_of_creating(world_def),
              "carom_world_create: dimensions must be 2 or 3, but is 4");
}

TEST_F(CApiRefuses, AThirdDimensionInAFlatWorldAndSaysWhere) {
    EXPECT_EQ(error_of(carom_world_push(world, ball, {0, 0, 1})),
              "carom_world_push: impulse.z must be 0 in a 2D world");

    const std::vector<carom_vec> points{{0, 0, 0}, {1, 0, 0}, {2, 0, NAN}};
    std::vector obstacles{peg_def, peg_def};
    obstacles[1].points = points.data();
    obstacles[1].point_count = points.size();
    world_def.obstacles = obstacles.data();
    world_def.obstacle_count = obstacles.size();
    EXPECT_THAT(error_of_creating(world_def), HasSubstr("definition.obstacles[1].points[2].z"));
    world_def.box.periodic[2] = 1;
    EXPECT_THAT(error_of_creating(world_def), HasSubstr("definition.box.periodic[2]"));
}

TEST_F(CApiRefuses, AndGivesTheFieldAtFaultApart) {
    std::vector obstacles{peg_def, peg_def};
    world_def.obstacles = obstacles.data();
    world_def.obstacle_count = obstacles.size();
    obstacles[1].kick = -1;
    error_of_creating(world_def);
    EXPECT_STREQ(carom_last_error_field(), "obstacles[1].kick");
    obstacles[0].motion.velocity.z = 1;
    error_of_creating(world_def);
    EXPECT_STREQ(carom_last_error_field(), "definition.obstacles[0].motion.velocity.z");
    error_of(carom_world_load(nullptr, 0, &world));
    EXPECT_STREQ(carom_last_error_field(), "");
}

TEST_F(CApiRefuses, APivotThatWouldBeIgnored) {
    peg_def.motion.pivot.x = 1;
    EXPECT_THAT(error_of(carom_world_set_motion(world, peg, &peg_def.motion)),
                HasSubstr("has_pivot"));
}

TEST_F(CApiRefuses, WhatTheEngineRefusesAndLeavesTheResultAlone) {
    vector.x = 7;
    EXPECT_THAT(error_of(carom_world_position(world, {}, &vector)), HasSubstr("names no ball"));
    EXPECT_EQ(vector.x, 7);
    for (const double restitution : {std::nan(""), -0.5}) {
        ball_def.restitution = restitution;
        EXPECT_THAT(error_of(carom_world_set_ball(world, ball, &ball_def)),
                    HasSubstr("restitution"));
    }
    EXPECT_THAT(error_of(carom_world_load(nullptr, 0, &world)), HasSubstr("snapshot"));
    EXPECT_EQ(world, owner.get());
}

TEST_F(CApiRefuses, WithAMessageForEachThread) {
    const std::string mine = error_of(carom_world_set_friction(world, -1));
    std::thread([] { error_of(carom_world_set_friction(nullptr, 1)); }).join();
    EXPECT_EQ(carom_last_error(), mine);
}

} // namespace
} // namespace carom::test
