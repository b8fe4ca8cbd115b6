#include "support/matchers.hpp"

namespace carom::test {
namespace {

template <int D> Vec<D> momentum(const Running<D>& run) {
    Vec<D> sum;
    for (const BallId id : run.ids) sum += run.world.velocity(id) * run.world.ball(id).mass;
    return sum;
}

template <int D> double kinetic_energy(const Running<D>& run) {
    double sum = 0;
    for (const BallId id : run.ids) {
        const BallDef<D> ball = run.world.ball(id);
        sum += ball.mass * dot(ball.velocity, ball.velocity) / 2;
    }
    return sum;
}

constexpr std::uint64_t scene_count = 100;
/// Nanometres, metres and pixels.
constexpr std::array units{1e-9, 1.0, 100.0};

template <int D> void check_energy_and_overlap(std::uint64_t seed) {
    TestScene<D> scene = random_scene<D>(seed, units.at(seed % units.size()));
    scene.world.timeline.clear();
    Running<D> run(scene);
    const double energy = run.world.energy();
    const double scale = kinetic_energy(run) + std::abs(energy);
    for (int frame = 0; frame < 10; ++frame) {
        ASSERT_EQ(run.world.advance(0.3).stop, Stop::reached);
        ASSERT_LT(std::abs(run.world.energy() - energy), 1e-12 * scale);
        ASSERT_LT(run.world.max_overlap(), 1e-9);
    }
}

template <int D> void check_momentum(std::uint64_t seed) {
    TestScene<D> scene = random_scene<D>(seed, units.at(seed % units.size()));
    scene.world = {.box = scene.world.box};
    if (scene.world.box) scene.world.box->periodic.fill(true);
    Running<D> run(scene);
    const Vec<D> before = momentum(run);
    run.world.advance(3);
    ASSERT_LT(norm(momentum(run) - before), 1e-12 * std::sqrt(kinetic_energy(run)));
}

TEST(AnyScene, KeepsItsEnergyAndNeverOverlaps) {
    for (std::uint64_t seed = 0; seed < scene_count; ++seed) {
        SCOPED_TRACE(seed);
        check_energy_and_overlap<2>(seed);
        check_energy_and_overlap<3>(seed);
    }
}

TEST(AnySceneWithoutWalls, KeepsItsMomentum) {
    for (std::uint64_t seed = 0; seed < scene_count; ++seed) {
        SCOPED_TRACE(seed);
        check_momentum<2>(seed);
        check_momentum<3>(seed);
    }
}

TEST(LateClock, LosesNoDigits) {
    TestScene<2> scene = lattice_gas<2>(6, 0.4, false);
    Running<2> early(scene);
    scene.world.time = 1e9;
    Running<2> late(scene);
    early.world.advance(4);
    late.world.advance(4);
    EXPECT_EQ(late.position(7), early.position(7));
}

TEST(WorldThatWasIdleForLong, LosesNoDigits) {
    const TestScene<2> scene = lattice_gas<2>(6, 0.4, false);
    Running<2> early(scene);
    early.world.advance(4);
    World2 late(scene.world);
    late.advance(1e9);
    std::vector<BallId> ids;
    ids.reserve(scene.balls.size());
    for (const BallDef2& ball : scene.balls) ids.push_back(late.add_ball(ball));
    late.advance(4);
    EXPECT_EQ(late.position(ids[7]), early.position(7));
}

} // namespace
} // namespace carom::test
