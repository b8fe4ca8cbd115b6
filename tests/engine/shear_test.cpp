#include "support/gases.hpp"
#include "support/guarantees.hpp"

namespace carom::test {
namespace {

/// The image above slides at 2.
const Box2 sheared_box{.max = {10, 10}, .periodic = {true, true}, .shear_rate = 0.2};

/// The least distance of two centres, less their radii, over all pairs and the nearest images.
template <int D> double least_sheared_gap(const World<D>& world) {
    const Box<D> box = *world.definition().box;
    const Vec<D> size = box.max - box.min;
    std::vector<BallDef<D>> balls;
    for (const BallId id : world.balls()) balls.push_back(world.ball(id));
    double least = 1e99;
    for (std::size_t a = 0; a < balls.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            Vec<D> apart = balls[b].position - balls[a].position;
            apart.x -= std::round(apart.y / size.y) * box.shear_rate * size.y * world.time();
            for (int axis = 0; axis < D; ++axis) {
                if (box.periodic[axis]) apart[axis] = std::remainder(apart[axis], size[axis]);
            }
            least = std::min(least, norm(apart) - balls[a].radius - balls[b].radius);
        }
    }
    return least;
}

TEST(Shear, BringsABallRoundIntoTheImageThatHasSlid) {
    World2 world({.box = sheared_box, .time = 1});
    const BallId ball = world.add_ball({.position = {5, 9}, .velocity = {0.5, 1}, .radius = 0.5});
    world.advance_to(3);
    EXPECT_THAT(world.velocity(ball), IsNear(Vec2{-1.5, 1}, 1e-14));
    EXPECT_THAT(world.position(ball), IsNear(Vec2{10 + 6 - 2 * 3 - 10, 1}, 1e-13));
    EXPECT_THAT(world.unwrapped_position(ball), IsNear(Vec2{5.5 - 1.5, 11}, 1e-13));
}

TEST(Shear, CollidesTwoBallsAtRestAcrossItsFaces) {
    World2 world({.box = sheared_box});
    const BallId top = world.add_ball({.position = {7, 9.7}, .radius = 0.5});
    const BallId bottom = world.add_ball({.position = {1, 0.3}, .radius = 0.5});
    world.advance(10, {.stop_at = EventType::hit});
    // The image comes from the left, 0.6 higher, and so touches 0.8 away.
    EXPECT_NEAR(world.time(), (6 - 0.8) / 2, 1e-13);
    EXPECT_THAT(world.velocity(top), IsNear(Vec2{0.8, -0.6} * 1.6, 1e-13));
    EXPECT_THAT(world.velocity(bottom), IsNear(Vec2{-0.8, 0.6} * 1.6, 1e-13));
    EXPECT_EQ(world.overlapping({6.2, 10.3}).at(0).ball, bottom);
    EXPECT_NEAR(world.cast({.origin = {6.2, 5}, .direction = {0, 1}})->distance, 4.8, 1e-9);
}

template <int D>
TestScene<D> sheared_gas(int side, double packing, double rate, double restitution) {
    TestScene<D> scene = lattice_gas<D>(side, packing, true);
    scene.world.box->shear_rate = rate;
    scene.world.restitution = restitution;
    for (BallDef<D>& ball : scene.balls)
        ball.velocity.x += rate * (ball.position.y - scene.world.box->max.y / 2);
    return scene;
}

template <int D> void expect_sound_shear(std::uint64_t seed) {
    Random random(seed);
    TestScene<D> scene =
        sheared_gas<D>(static_cast<int>(random.between(3, D == 2 ? 12 : 6)),
                       random.between(0.05, 0.4), random.between(-2, 2), random.between(0.7, 1));
    scene.world.time = random.between(0, 100);
    scene.world.friction = seed % 2 == 0 ? 0 : 0.3;
    if (seed % 3 == 0) scene.world.well = Well{1.2, 0.5};
    for (BallDef<D>& ball : scene.balls) ball.radius /= seed % 4 == 1 && random.chance(0.8) ? 8 : 1;
    Engine<D> quick = engine_of(scene);
    Engine<D> plain = engine_of(scene, {.simd = false, .index = false, .shortcuts = false});
    quick.advance_to(scene.world.time + 2);
    plain.advance_to(scene.world.time + 2);
    expect_same_bits(quick, plain);
    World<D> world = Running<D>(scene).world;
    for (int look = 0; look < 30; ++look) {
        world.advance(0.2);
        ASSERT_GT(least_sheared_gap(world), -1e-9);
    }
    EXPECT_LT(world.max_overlap(), 1e-8);
}

TEST(ShearedGases, NeverOverlapAndMatchASearchOfAllPairs) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        expect_sound_shear<2>(seed);
        expect_sound_shear<3>(seed);
    }
}

// The heat that an elastic gas gains is the work of its shear stress.
TEST(ShearedGas, IsHeatedByTheWorkOfItsStress) {
    World3 world = Running<3>(sheared_gas<3>(5, 0.3, 0.3, 1)).world;
    const double volume = std::pow(world.definition().box->max.x, 3);
    const auto heat = [&] {
        const std::array<double, 9> stress = world.stress();
        return volume * (stress[0] + stress[4] + stress[8]) / 2;
    };
    const double before = heat();
    double carried = 0;
    for (int event = 0; event < 5000; ++event) {
        const double stress = world.stress()[1];
        const double start = world.time();
        world.advance(1e-3, {.max_collisions = 1});
        carried += volume * stress * (world.time() - start);
    }
    const double work = -0.3 * (carried + world.collision_sums().virial_tensor[1]);
    EXPECT_GT(work, 0.05 * before);
    EXPECT_NEAR(heat() - before, work, 0.005 * work);
}

TEST(ShearedGas, KeepsEveryGuarantee) {
    World2 world = Running<2>(sheared_gas<2>(5, 0.3, 1, 0.8)).world;
    world.advance(30);
    expect_guarantees(world, 0.5, 1e-6);
}

TEST(Shear, IsNoSeamForDenseRoughGrains) {
    TestScene<2> scene = sheared_gas<2>(10, 0.74, 1, 0.1);
    scene.world.friction = 0.5;
    World2 world = Running<2>(scene).world;
    const double height = scene.world.box->max.y;
    std::array<double, 2> lag{}; // Behind the flow, in the lower and the upper third.
    std::size_t across = 0;
    for (int look = 0; look < 150; ++look) {
        ASSERT_EQ(world.advance(0.2, {.max_work = 1'000'000}).stop, Stop::reached);
        ASSERT_GT(least_sheared_gap(world), -0.05);
        for (const BallId id : world.balls()) {
            const double y = world.position(id).y / height - 0.5;
            if (std::abs(y) > 1.0 / 6)
                lag[y > 0 ? 1 : 0] += (world.velocity(id).x - y * height) / (150 * 33);
        }
        for (const ContactForce2& contact : world.contacts())
            across += static_cast<std::size_t>(
                std::abs(world.position(contact.ball).y - world.position(contact.other.ball).y) >
                height / 2);
    }
    EXPECT_GT(across, 20);
    EXPECT_NEAR(lag[1] - lag[0], 0, 0.1 * height);
}

TEST(Shear, EndsAnAdvanceOnItsBudgetThoughNothingMoves) {
    World2 world({.box = sheared_box});
    world.add_ball({.position = {1, 0.6}, .radius = 0.5});
    world.add_ball({.position = {1, 9.4}, .radius = 0.5});
    EXPECT_EQ(world.advance(1e30, {.max_work = 1000}).stop, Stop::budget);
}

TEST(Shear, RefusesWhatWouldBeTornByIt) {
    EXPECT_EQ(refused_field([] {
                  World2({.box = Box2{.max = {1, 1}, .shear_rate = 1}});
              }),
              "box.shear_rate");
    World2 world({.box = sheared_box});
    const BallId ball = world.add_ball({.radius = 1});
    EXPECT_EQ(refused_field([&] { world.add_obstacle({.radius = 1}); }), "type");
    EXPECT_EQ(refused_field([&] { world.add_joint({.a = ball, .anchor = Vec2{2, 2}}); }), "type");
    EXPECT_EQ(refused_field([&] { world.add_ball({.radius = 2.1}); }), "radius");
    EXPECT_EQ(refused_field([&] { world.set_attractors({{.strength = 1}}); }), "attractors");
}

TEST(UnwrappedPosition, CountsEveryLapThroughEpochsEditsAndSnapshots) {
    World2 world = Running<2>(lattice_gas<2>(4, 0.1, true)).world;
    const BallId ball = world.balls()[0];
    Vec2 travelled = world.position(ball);
    for (int event = 0; event < 20000; ++event) {
        const Vec2 velocity = world.velocity(ball);
        const double start = world.time();
        world.advance(100, {.max_collisions = 1});
        travelled += velocity * (world.time() - start);
        if (event == 9000) world.set_ball(ball, world.ball(ball));
        if (event == 12000) world = World2::load(saved_by_another_revision(world, ""));
        if (event == 19000) world = World2::load(world.save());
    }
    EXPECT_GT(norm(travelled), 30);
    EXPECT_THAT(world.unwrapped_position(ball), IsNear(travelled, 1e-8));
}

} // namespace
} // namespace carom::test
