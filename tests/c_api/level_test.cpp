// Orientations, and the shapes of real levels.
#include "c_api/owned_world.hpp"

#include <carom/carom.hpp>

#include <array>
#include <cmath>
#include <string>

namespace carom::test {
namespace {

using testing::DoubleNear;
using testing::HasSubstr;
using testing::Pointwise;

OwnedWorld open_space(std::uint32_t dimensions) {
    carom_world_def definition = carom_world_def_default();
    definition.dimensions = dimensions;
    return create(definition);
}

void expect_turn_about_z(carom_quaternion turn, double angle) {
    const std::array expected{0.0, 0.0, std::sin(angle / 2), std::cos(angle / 2)};
    EXPECT_THAT((std::array{turn.x, turn.y, turn.z, turn.w}),
                Pointwise(DoubleNear(1e-12), expected));
}

TEST(CApi, TurnsABallByItsSpinItsTwistsAndItsPushes) {
    const OwnedWorld owner = open_space(2);
    carom_world* world = owner.get();
    carom_ball_def def = carom_ball_def_default();
    def.radius = 2;
    def.inertia = 0.5; // So I is 2.
    EXPECT_OK(carom_world_add_ball(world, &def, nullptr));
    def.position.x = 9;
    def.orientation = carom_quaternion_of_angle(0.25);
    const auto ball = get<carom_ball_id>(carom_world_add_ball, world, &def);

    EXPECT_OK(carom_world_set_angular_velocity(world, ball, {0, 0, 0.5}));
    EXPECT_OK(carom_world_twist(world, ball, {0, 0, 0.5}));
    EXPECT_OK(carom_world_push_at(world, ball, {0, 1, 0}, {11, 0, 0}));
    EXPECT_DOUBLE_EQ(get<carom_vec>(carom_world_angular_velocity, world, ball).z, 1.75);
    EXPECT_DOUBLE_EQ(get<carom_vec>(carom_world_velocity, world, ball).y, 1);

    EXPECT_OK(carom_world_advance(world, 1, nullptr, nullptr));
    EXPECT_NEAR(get<double>(carom_world_angle, world, ball), 2, 1e-12);
    EXPECT_THAT(get_list<double>(carom_world_angles, world), Pointwise(DoubleNear(1e-12), {0, 2}));
    expect_turn_about_z(get<carom_quaternion>(carom_world_orientation, world, ball), 2);
    expect_turn_about_z(get_list<carom_quaternion>(carom_world_orientations, world).at(1), 2);
    expect_turn_about_z(get<carom_ball_def>(carom_world_ball, world, ball).orientation, 2);
}

TEST(CApi, MirrorsArcsBlocksAndLathes) {
    const OwnedWorld flat = open_space(2);
    carom_obstacle_def def = carom_obstacle_def_default();
    def.type = CAROM_OBSTACLE_ARC;
    def.radius = 1;
    def.angles = {2, 3, 0};
    def.one_way = 1;
    def.surface_velocity.y = 4;
    EXPECT_OK(carom_world_add_obstacle(flat.get(), &def, nullptr));
    World2 flat_cpp;
    flat_cpp.add_obstacle({.type = ObstacleType::arc,
                           .radius = 1,
                           .angles = {2, 3},
                           .one_way = true,
                           .surface_velocity = {0, 4}});
    EXPECT_TRUE(snapshot(flat.get()) == flat_cpp.save());

    const OwnedWorld space = open_space(3);
    def = carom_obstacle_def_default();
    def.type = CAROM_OBSTACLE_BLOCK;
    def.size = {1, 2, 3};
    def.orientation = {0.1, 0.7, -0.5, 0.5};
    EXPECT_OK(carom_world_add_obstacle(space.get(), &def, nullptr));
    const std::array<carom_vec, 2> profile{{{1, 2, 0}, {3, 4, 0}}};
    def = carom_obstacle_def_default();
    def.type = CAROM_OBSTACLE_LATHE;
    def.axis = {1, 2, 2};
    def.points = profile.data();
    def.point_count = profile.size();
    EXPECT_OK(carom_world_add_obstacle(space.get(), &def, nullptr));
    World3 cpp;
    cpp.add_obstacle(
        {.type = ObstacleType::block, .size = {1, 2, 3}, .orientation = {0.1, 0.7, -0.5, 0.5}});
    cpp.add_obstacle(
        {.type = ObstacleType::lathe, .axis = {1, 2, 2}, .points = {{1, 2, 0}, {3, 4, 0}}});
    EXPECT_TRUE(snapshot(space.get()) == cpp.save());
}

class CApiMesh : public testing::Test {
protected:
    CApiMesh() {
        def.type = CAROM_OBSTACLE_MESH;
        def.vertices = vertices.data();
        def.vertex_count = vertices.size();
        def.triangles = triangles.data();
        def.triangle_count = triangles.size();
        def.scale = 2;
        mesh = get<carom_obstacle_id>(carom_world_add_obstacle, world, &def);
    }

    carom_obstacle_def read(const carom_world* from) const {
        return get<carom_obstacle_def>(carom_world_obstacle, from, mesh);
    }

    std::string error_of_setting() {
        EXPECT_EQ(carom_world_set_obstacle(world, mesh, &def), CAROM_BAD_ARGUMENT);
        return carom_last_error();
    }

    std::vector<carom_vec> vertices{{0, 0, 0}, {1, 0, 0}, {1, 0, 3}, {0, 4, 3}};
    std::vector<carom_triangle> triangles{{0, 1, 2}, {3, 0, 2}};
    carom_obstacle_def def = carom_obstacle_def_default();
    OwnedWorld owner = open_space(3);
    carom_world* world = owner.get();
    carom_obstacle_id mesh{};
};

TEST_F(CApiMesh, IsTheSameAsInCpp) {
    World3 cpp;
    cpp.add_obstacle({.type = ObstacleType::mesh,
                      .vertices = {{0, 0, 0}, {1, 0, 0}, {1, 0, 3}, {0, 4, 3}},
                      .triangles = {{0, 1, 2}, {3, 0, 2}},
                      .scale = 2});
    EXPECT_TRUE(snapshot(world) == cpp.save());
    const OwnedWorld rebuilt = create(get<carom_world_def>(carom_world_definition, world));
    EXPECT_TRUE(snapshot(rebuilt.get()) == World3(cpp.definition()).save());
}

TEST_F(CApiMesh, IsNotCopiedAsItIsReadSetOrTurned) {
    // It keeps the first lists alive, so that no copy could take their addresses.
    const OwnedWorld copy(get<carom_world*>(carom_world_copy, world));
    const carom_obstacle_def first = read(copy.get());
    def.orientation = carom_quaternion_of_angle(0.5);
    def.motion.angular_velocity.z = 1;
    EXPECT_OK(carom_world_set_obstacle(world, mesh, &def));
    EXPECT_OK(carom_world_advance(world, 1, nullptr, nullptr));
    expect_turn_about_z(get<carom_quaternion>(carom_world_obstacle_orientation, world, mesh), 1.5);
    EXPECT_EQ(read(world).vertices, first.vertices);
    EXPECT_EQ(read(world).triangles, first.triangles);
}

TEST_F(CApiMesh, TakesAChangeOfOneNumber) {
    vertices.back().z = 5;
    triangles.back().c = 1;
    EXPECT_OK(carom_world_set_obstacle(world, mesh, &def));
    EXPECT_EQ(read(world).vertices[3].z, 5);
    EXPECT_EQ(read(world).triangles[1].c, 1);
}

TEST_F(CApiMesh, StaysLentAfterItIsRemoved) {
    const carom_obstacle_def lent = read(world);
    EXPECT_OK(carom_world_remove_obstacle(world, mesh));
    mesh = get<carom_obstacle_id>(carom_world_add_obstacle, world, &lent);
    EXPECT_EQ(read(world).vertices[3].y, 4);
}

TEST_F(CApiMesh, IsRefusedWithItsFault) {
    EXPECT_EQ(carom_world_add_obstacle(open_space(2).get(), &def, nullptr), CAROM_BAD_ARGUMENT);
    EXPECT_THAT(carom_last_error(), HasSubstr("3 dimensions"));
    triangles[1].b = 4;
    EXPECT_THAT(error_of_setting(), HasSubstr("triangles[1]"));
    def.triangle_count = max_triangles + 1;
    EXPECT_THAT(error_of_setting(), HasSubstr("triangles must have at most"));
    def.vertices = nullptr;
    EXPECT_THAT(error_of_setting(), HasSubstr("vertices must not be null"));
}

} // namespace
} // namespace carom::test
