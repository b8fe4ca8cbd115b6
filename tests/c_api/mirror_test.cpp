// The C++ API is the oracle: the same calls through C must give the same world, byte for byte.
#include "c_api/owned_world.hpp"

#include <carom/carom.hpp>

namespace carom::test {
namespace {

template <int D> carom_vec in_c(Vec<D> vector) {
    return {vector.x, vector.y, D == 3 ? vector[2] : 0};
}

template <int D> void expect_same(carom_vec c, Vec<D> cpp) {
    EXPECT_EQ(std::tuple(c.x, c.y, c.z), std::tuple(cpp.x, cpp.y, in_c(cpp).z));
}

template <class C, class Id> bool same_id(C c, Id cpp) { return CAROM_SAME_ID(c, cpp); }

void expect_same(const carom_thing& c, const Thing& cpp) {
    EXPECT_EQ(c.kind, static_cast<std::uint32_t>(cpp.kind));
    EXPECT_EQ(c.wall, static_cast<std::uint32_t>(cpp.wall));
    EXPECT_TRUE(same_id(c.ball, cpp.ball) && same_id(c.obstacle, cpp.obstacle));
}

template <int D> void expect_same(const carom_event& c, const Event<D>& cpp) {
    EXPECT_EQ(std::tuple(c.time, EventType{c.type}, c.impulse, c.closing_speed),
              std::tuple(cpp.time, cpp.type, cpp.impulse, cpp.closing_speed));
    EXPECT_TRUE(same_id(c.ball, cpp.ball));
    expect_same(c.other, cpp.other);
    expect_same(c.point, cpp.point);
    expect_same(c.normal, cpp.normal);
}

template <int D> void expect_same(const carom_leg& c, const Leg<D>& cpp) {
    EXPECT_EQ(c.time, cpp.time);
    expect_same(c.position, cpp.position);
    expect_same(c.velocity, cpp.velocity);
    expect_same(c.acceleration, cpp.acceleration);
    expect_same(c.hit, cpp.hit);
}

template <class C, class List> void expect_same_lists(const std::vector<C>& c, const List& cpp) {
    ASSERT_EQ(c.size(), cpp.size());
    EXPECT_FALSE(c.empty());
    for (std::size_t i = 0; i < c.size(); ++i) expect_same(c[i], cpp[i]);
}

/// One world in each API, in which every field differs from its default and from its neighbours.
template <class Dimensions> class CApiMirrors : public testing::Test {
protected:
    static constexpr int D = Dimensions::value;

    static Vec<D> at(double x, double y, double z) {
        if constexpr (D == 2)
            return {x, y};
        else
            return {x, y, z};
    }

    CApiMirrors() {
        create_worlds();
        add_flippers();
        add_balls();
    }

    void create_worlds() {
        WorldDef<D> def{.box = Box<D>{at(-6, -5, -4), at(7, 8, 9), {true}, 0.9, 0.05, 3},
                        .gravity = at(0.1, -9, 0.2),
                        .timeline = {{1.5, at(1, -8, 0)}},
                        .time = 0.25,
                        .restitution = 0.8,
                        .friction = 0.1,
                        .rolling_resistance = 0.03,
                        .rest = {0.004, 0.3, false},
                        .materials = {{3, 5, 0.7, 0.15}}};
        def.obstacles.push_back(
            {.type = ObstacleType::plane, .position = at(0, 7, 0), .normal = at(0, -1, 0)});
        cpp = World<D>(def);

        carom_world_def c_def = carom_world_def_default();
        c_def.dimensions = D;
        c_def.box.min = in_c(def.box->min);
        c_def.box.max = in_c(def.box->max);
        c_def.box.periodic[0] = 1;
        std::tie(c_def.box.restitution, c_def.box.friction, c_def.box.material) =
            std::tuple(0.9, 0.05, 3);
        c_def.gravity = in_c(def.gravity);
        c_def.time = 0.25;
        c_def.restitution = 0.8;
        c_def.friction = 0.1;
        c_def.rolling_resistance = 0.03;
        std::tie(c_def.rest.tick, c_def.rest.speed, c_def.rest.sleep) = std::tuple(0.004, 0.3, 0);
        const carom_gravity_change change{1.5, {1, -8, 0}};
        carom_material_pair pair = carom_material_pair_default();
        std::tie(pair.a, pair.b, pair.restitution, pair.friction) = std::tuple(3, 5, 0.7, 0.15);
        carom_obstacle_def roof = carom_obstacle_def_default();
        roof.type = CAROM_OBSTACLE_PLANE;
        roof.position.y = 7;
        roof.normal.y = -1;
        c_def.timeline = &change;
        c_def.materials = &pair;
        c_def.obstacles = &roof;
        c_def.timeline_count = c_def.material_count = c_def.obstacle_count = 1;
        owner = create(c_def);
        c = owner.get();
    }

    void add_flippers() {
        const std::vector points{at(-2, -2, 0), at(2, -2, 0), at(0, -3, 0.1)};
        flipper = cpp.add_obstacle({.type = ObstacleType::chain,
                                    .radius = 0.1,
                                    .points = points,
                                    .closed = true,
                                    .restitution = 0.6,
                                    .friction = 0.2,
                                    .velocity = at(0, 0.1, 0),
                                    .angular_velocity = {0, 0, 0.3},
                                    .pivot = at(-1, -2, 0),
                                    .duration = 2,
                                    .kick = 0.4,
                                    .group = 6,
                                    .mask = 7,
                                    .material = 8,
                                    .user = 9});
        const std::vector c_points{in_c(points[0]), in_c(points[1]), in_c(points[2])};
        carom_obstacle_def def = carom_obstacle_def_default();
        def.type = CAROM_OBSTACLE_CHAIN;
        def.radius = 0.1;
        def.points = c_points.data();
        def.point_count = c_points.size();
        def.closed = 1;
        def.restitution = 0.6;
        def.friction = 0.2;
        def.motion.velocity.y = 0.1;
        def.motion.angular_velocity.z = 0.3;
        def.motion.pivot = {-1, -2, 0};
        def.motion.has_pivot = 1;
        def.motion.duration = 2;
        def.kick = 0.4;
        std::tie(def.group, def.mask, def.material, def.user) = std::tuple(6, 7, 8, 9);
        c_flipper = get<carom_obstacle_id>(carom_world_add_obstacle, c, &def);
    }

    void add_balls() {
        carom_ball_def def = carom_ball_def_default();
        def.radius = 0.5;
        def.asleep = 1;
        EXPECT_OK(carom_world_add_ball(c, &def, nullptr));
        cpp.add_ball({.radius = 0.5, .asleep = true});

        ball = cpp.add_ball({.position = at(0.1, 3, 0.01),
                             .velocity = at(0.2, -1, 0.02),
                             .radius = 0.4,
                             .mass = 2,
                             .restitution = 0.95,
                             .friction = 0.25,
                             .angular_velocity = {0, 0, 3},
                             .inertia = 0.6,
                             .group = 3,
                             .mask = 15,
                             .material = 5,
                             .gravity_scale = 1.5,
                             .growth = 0.01,
                             .final_radius = 0.45,
                             .user = 1ULL << 40U});
        def = carom_ball_def_default();
        def.position = in_c(at(0.1, 3, 0.01));
        def.velocity = in_c(at(0.2, -1, 0.02));
        def.angular_velocity.z = 3;
        std::tie(def.radius, def.mass, def.inertia) = std::tuple(0.4, 2, 0.6);
        std::tie(def.restitution, def.friction, def.gravity_scale) = std::tuple(0.95, 0.25, 1.5);
        std::tie(def.group, def.mask, def.material, def.user) = std::tuple(3, 15, 5, 1ULL << 40U);
        std::tie(def.growth, def.final_radius) = std::tuple(0.01, 0.45);
        c_ball = get<carom_ball_id>(carom_world_add_ball, c, &def);
    }

    /// That a call through C succeeded, and did what the C++ call before it did.
    void did_the_same(carom_status status) {
        EXPECT_OK(status);
        EXPECT_TRUE(snapshot(c) == cpp.save());
    }

    World<D> cpp;
    BallId ball;
    ObstacleId flipper;
    OwnedWorld owner;
    carom_world* c = nullptr;
    carom_ball_id c_ball{};
    carom_obstacle_id c_flipper{};
};

using Dimensions = testing::Types<std::integral_constant<int, 2>, std::integral_constant<int, 3>>;
TYPED_TEST_SUITE(CApiMirrors, Dimensions, );

#define SAME_EDIT(call, function, ...)                                                             \
    this->cpp.call;                                                                                \
    this->did_the_same(function(this->c, __VA_ARGS__))

TYPED_TEST(CApiMirrors, EveryEdit) {
    const auto vector = this->at(1, 2, 3);
    SAME_EDIT(advance(0.5), carom_world_advance, 0.5, nullptr, nullptr);
    SAME_EDIT(set_position(this->ball, vector), carom_world_set_position, this->c_ball,
              in_c(vector));
    SAME_EDIT(set_velocity(this->ball, vector), carom_world_set_velocity, this->c_ball,
              in_c(vector));
    SAME_EDIT(push(this->ball, vector), carom_world_push, this->c_ball, in_c(vector));
    SAME_EDIT(set_user(this->ball, 11), carom_world_set_ball_user, this->c_ball, 11);
    SAME_EDIT(set_user(this->flipper, 12), carom_world_set_obstacle_user, this->c_flipper, 12);
    SAME_EDIT(set_gravity(vector), carom_world_set_gravity, in_c(vector));
    SAME_EDIT(set_restitution(0.3), carom_world_set_restitution, 0.3);
    SAME_EDIT(set_friction(0.4), carom_world_set_friction, 0.4);
    const carom_rest_def rest = carom_rest_def_default();
    SAME_EDIT(set_rest({}), carom_world_set_rest, &rest);

    // What was read goes back in, so the reading is checked too.
    const auto ball_def = get<carom_ball_def>(carom_world_ball, this->c, this->c_ball);
    SAME_EDIT(set_ball(this->ball, this->cpp.ball(this->ball)), carom_world_set_ball, this->c_ball,
              &ball_def);
    const auto def = get<carom_obstacle_def>(carom_world_obstacle, this->c, this->c_flipper);
    SAME_EDIT(set_obstacle(this->flipper, this->cpp.obstacle(this->flipper)),
              carom_world_set_obstacle, this->c_flipper, &def);

    const carom_motion stop = carom_motion_default();
    SAME_EDIT(set_motion(this->flipper, {}), carom_world_set_motion, this->c_flipper, &stop);
    SAME_EDIT(advance_to(2), carom_world_advance_to, 2, nullptr, nullptr);
    SAME_EDIT(remove_ball(this->ball), carom_world_remove_ball, this->c_ball);
    EXPECT_FALSE(get<carom_bool>(carom_world_contains_ball, this->c, this->c_ball));
    SAME_EDIT(remove_obstacle(this->flipper), carom_world_remove_obstacle, this->c_flipper);
    EXPECT_FALSE(get<carom_bool>(carom_world_contains_obstacle, this->c, this->c_flipper));
}

TYPED_TEST(CApiMirrors, TheBudgetOfWork) {
    carom_advance_options options = carom_advance_options_default();
    options.max_work = 3;
    const auto result = get<carom_advance_result>(carom_world_advance, this->c, 100, &options);
    EXPECT_EQ(result.stop, CAROM_STOP_BUDGET);
    EXPECT_EQ(result.time, this->cpp.advance(100, {.max_work = 3}).time);
    EXPECT_EQ(carom_physics_revision(), physics_revision);
}

TYPED_TEST(CApiMirrors, EveryRead) {
    auto& oracle = this->cpp;
    carom_world* world = this->c;
    EXPECT_EQ(get<size_t>(carom_world_asleep_count, world), oracle.asleep_count());
    carom_advance_options options = carom_advance_options_default();
    options.record = CAROM_EVENT_ALL;
    options.max_collisions = 6;
    const auto result = get<carom_advance_result>(carom_world_advance, world, 100, &options);
    EXPECT_EQ(result.time,
              oracle.advance(100, {.max_collisions = 6, .record = EventType::all}).time);
    EXPECT_EQ(result.stop, CAROM_STOP_BUDGET);
    expect_same_lists(get_list<carom_event>(carom_world_events, world), oracle.events());

    EXPECT_EQ(get<double>(carom_world_time, world), oracle.time());
    EXPECT_EQ(get<double>(carom_world_energy, world), oracle.energy());
    EXPECT_EQ(get<double>(carom_world_max_overlap, world), oracle.max_overlap());
    EXPECT_EQ(get<std::uint64_t>(carom_world_hash, world), oracle.hash());
    EXPECT_EQ(get<size_t>(carom_world_ball_count, world), 2);
    const auto counts = get<carom_collision_counts>(carom_world_collision_counts, world);
    const auto [balls, walls, obstacles, wells] = oracle.collision_counts();
    EXPECT_EQ(std::tuple(counts.ball, counts.wall, counts.obstacle, counts.well),
              std::tuple(balls, walls, obstacles, wells));
    const auto sums = get<carom_collision_sums>(carom_world_collision_sums, world);
    EXPECT_EQ(sums.complete != 0, oracle.collision_sums().complete);
    EXPECT_EQ(sums.virial, oracle.collision_sums().virial);
    EXPECT_EQ(std::to_array(sums.wall_impulse), oracle.collision_sums().wall_impulse);
    EXPECT_EQ(std::to_array(sums.virial_tensor), oracle.collision_sums().virial_tensor);
    expect_same(get<carom_vec>(carom_world_gravity, world), oracle.gravity());
    expect_same(get<carom_vec>(carom_world_position, world, this->c_ball),
                oracle.position(this->ball));
    expect_same(get<carom_vec>(carom_world_velocity, world, this->c_ball),
                oracle.velocity(this->ball));
    EXPECT_EQ(get<std::uint64_t>(carom_world_ball_user, world, this->c_ball), 1ULL << 40U);
    EXPECT_EQ(get<std::uint64_t>(carom_world_obstacle_user, world, this->c_flipper), 9);
    expect_same(get<carom_vec>(carom_world_obstacle_rotation, world, this->c_flipper),
                oracle.rotation(this->flipper));
    EXPECT_TRUE(get<carom_bool>(carom_world_contains_ball, world, this->c_ball));
    EXPECT_TRUE(get<carom_bool>(carom_world_contains_obstacle, world, this->c_flipper));
    EXPECT_TRUE(same_id(get_list<carom_ball_id>(carom_world_balls, world).at(1), this->ball));
    EXPECT_TRUE(
        same_id(get_list<carom_obstacle_id>(carom_world_obstacles, world).at(1), this->flipper));

    const double* coordinates = nullptr;
    ASSERT_EQ(get<size_t>(carom_world_positions, world, &coordinates), 2);
    for (int axis = 0; axis < this->D; ++axis)
        EXPECT_EQ(coordinates[this->D + axis], oracle.position(this->ball)[axis]);
}

TYPED_TEST(CApiMirrors, EveryQuery) {
    const auto low = this->at(-3, -4, -1);
    const auto high = this->at(3, 4, 1);
    carom_filter filter = carom_filter_default();
    filter.mask = 2;
    expect_same_lists(
        get_list<carom_thing>(carom_world_overlapping, this->c, in_c(low), 8, &filter),
        this->cpp.overlapping(low, 8, {.mask = 2}));
    filter = carom_filter_default();
    filter.ignore = this->c_ball;
    expect_same_lists(
        get_list<carom_thing>(carom_world_overlapping_box, this->c, in_c(low), in_c(high), &filter),
        this->cpp.overlapping_box(low, high, {.ignore = this->ball}));

    carom_cast cast = carom_cast_default();
    cast.origin = in_c(low);
    cast.direction = in_c(high);
    cast.radius = 0.2;
    const auto hit = get<carom_cast_hit>(carom_world_cast, this->c, &cast, nullptr);
    const auto expected = this->cpp.cast({low, high, 0.2}).value_or(CastHit<TypeParam::value>{});
    EXPECT_GT(hit.distance, 0);
    EXPECT_EQ(hit.distance, expected.distance);
    expect_same(hit.thing, expected.thing);
    expect_same(hit.point, expected.point);
    expect_same(hit.normal, expected.normal);
    cast.distance = hit.distance / 2;
    EXPECT_EQ(get<carom_cast_hit>(carom_world_cast, this->c, &cast, nullptr).thing.kind,
              CAROM_KIND_NONE);

    carom_preview_options options = carom_preview_options_default();
    options.hits = 3;
    expect_same_lists(get_list<carom_leg>(carom_world_preview, this->c, this->c_ball, &options),
                      this->cpp.preview(this->ball, {.hits = 3}));

    options.others_still = 1;
    const auto shot = get<carom_ball_def>(carom_world_ball, this->c, this->c_ball);
    expect_same_lists(
        get_list<carom_leg>(carom_world_preview_shot, this->c, &shot, &options, this->c_ball),
        this->cpp.preview(this->ball, {.hits = 3, .others_still = true}));
}

TYPED_TEST(CApiMirrors, DefinitionsCopiesAndRollbacks) {
    const OwnedWorld rebuilt = create(get<carom_world_def>(carom_world_definition, this->c));
    EXPECT_TRUE(snapshot(rebuilt.get()) == World(this->cpp.definition()).save());

    const OwnedWorld copy(get<carom_world*>(carom_world_copy, this->c));
    EXPECT_OK(carom_world_advance(this->c, 1, nullptr, nullptr));
    this->did_the_same(carom_world_assign(this->c, copy.get()));
    this->did_the_same(carom_world_assign(this->c, this->c));
}

TEST(CApi, MirrorsTablesSeenFromAbove) {
    carom_world_def def = carom_world_def_default();
    def.deceleration = 2;
    EXPECT_TRUE(snapshot(create(def).get()) == World2({.deceleration = 2}).save());

    def = carom_world_def_default();
    def.has_cloth = 1;
    carom_cloth_def& cloth = def.cloth;
    std::tie(cloth.sliding, cloth.rolling, cloth.spinning) = std::tuple(0.3, 0.02, 0.01);
    std::tie(cloth.gravity, cloth.ball_throw, cloth.cushion_height) = std::tuple(9, 1, 1.2);
    const OwnedWorld c = create(def);
    carom_ball_def ball = carom_ball_def_default();
    ball.radius = 1;
    ball.pocketed = 1;
    EXPECT_OK(carom_world_add_ball(c.get(), &ball, nullptr));
    World2 cpp({.cloth = ClothDef{0.3, 0.02, 0.01, 9, true, 1.2}});
    cpp.add_ball({.radius = 1, .pocketed = true});
    EXPECT_TRUE(snapshot(c.get()) == cpp.save());
}

TEST(CApi, MirrorsABreakInEachGameOfBilliards) {
    for (const Billiards game : {Billiards::pool, Billiards::snooker, Billiards::carom}) {
        World2 cpp(billiard_table(game));
        std::vector<BallDef2> rack = billiard_rack(game);
        rack[0] = struck(rack[0], {3, {1, 0.01}, {0.1, -0.2}, 0.05, 0.6});
        for (const BallDef2& ball : rack) cpp.add_ball(ball);

        const auto number = static_cast<std::uint32_t>(game);
        const OwnedWorld c = create(get<carom_world_def>(carom_billiard_table, number));
        auto c_rack = get_list<carom_ball_def>(carom_billiard_rack, number);
        const carom_cue_strike strike{3, {1, 0.01, 0}, {0.1, -0.2, 0}, 0.05, 0.6};
        EXPECT_OK(carom_struck(c_rack.data(), &strike, c_rack.data()));
        for (const auto& ball : c_rack) EXPECT_OK(carom_world_add_ball(c.get(), &ball, nullptr));
        EXPECT_TRUE(snapshot(c.get()) == cpp.save());
    }
}

} // namespace
} // namespace carom::test
