#include "support/matchers.hpp"

namespace carom::test {
namespace {

/// Kinetic theory gives 2d (Z - 1) sqrt(kT / pi m) / sigma collisions for each ball and second.
template <int D> void check_collision_rate(int side, double packing, double compressibility) {
    Running<D> run(lattice_gas<D>(side, packing, true));
    run.world.advance(10);
    const std::uint64_t before = run.world.collision_counts().ball;
    constexpr double duration = 30;
    run.world.advance(duration);
    const auto collisions = static_cast<double>(run.world.collision_counts().ball - before);
    const double rate = 2 * collisions / duration / static_cast<double>(run.ids.size());
    const double expected = 2 * D * (compressibility - 1) / std::sqrt(std::numbers::pi);
    EXPECT_NEAR(rate, expected, 0.01 * expected);
}

TEST(PeriodicGas, OfSpheresCollidesAtTheRateOfKineticTheory) {
    check_collision_rate<3>(16, 0.30, 3.984);
}

TEST(PeriodicGas, OfDiscsCollidesAtTheRateOfKineticTheory) {
    check_collision_rate<2>(64, 0.50, 4.106);
}

TEST(TenThousandMixedBalls, KeepTheirEnergyAndDoNotOverlapForAMinute) {
    TestScene<2> scene = lattice_gas<2>(100, 0.6, false);
    Random random(4);
    for (BallDef2& ball : scene.balls) {
        ball.radius = random.between(0.1, 0.55);
        ball.mass = ball.radius * ball.radius;
        ball.velocity = ball.velocity * 3;
    }
    Running<2> run(scene);
    const double energy = run.world.energy();
    for (int second = 0; second < 60; ++second) {
        run.world.advance(1);
        ASSERT_LT(run.world.max_overlap(), 1e-9);
        ASSERT_NEAR(run.world.energy(), energy, 1e-10 * energy);
    }
    EXPECT_GT(run.world.collision_counts().ball, 1e6);
}

} // namespace
} // namespace carom::test
