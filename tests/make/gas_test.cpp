#include "make/portable_math.hpp"
#include "sound_gas.hpp"

#include <carom/error.hpp>

#include <bit>
#include <complex>

namespace carom::test {
namespace {

using make::GasOptions;
using make::make_gas;

TEST(Gas, ReachesHalfOfSpaceAndSevenTenthsOfThePlane) {
    for (const bool periodic : {false, true}) {
        for (const double min_radius : {0.5, 0.1}) {
            expect_sound_gas<2>({500, 0.7, periodic, min_radius});
            expect_sound_gas<3>({500, 0.5, periodic, min_radius});
        }
    }
}

TEST(Gas, OfAFewBallsGetsABoxThatFitsThem) {
    for (const std::size_t balls : {1, 2, 3, 7}) {
        expect_sound_gas<2>({balls, 0.7});
        expect_sound_gas<3>({balls, 0.5});
    }
}

TEST(SlowDenseGas, FitsBetweenWallsAtEveryCount) {
    for (std::size_t balls = 1; balls <= 150; ++balls) {
        expect_sound_gas<2>({.balls = balls, .packing = 0.7});
        expect_sound_gas<3>({.balls = balls, .packing = 0.5});
    }
}

TEST(SlowDenseGas, FitsAPeriodicBoxAtEveryCount) {
    for (std::size_t balls = 1; balls <= 150; ++balls) {
        expect_sound_gas<2>({.balls = balls, .packing = 0.7, .periodic = true});
        expect_sound_gas<3>({.balls = balls, .packing = 0.5, .periodic = true});
    }
}

TEST(Gas, BecomesACrystalWhereDisorderJams) {
    expect_sound_gas<3>({.balls = 256, .packing = 0.74, .periodic = true});
}

TEST(Gas, ComesInAnyUnitsAndAnyDilution) {
    expect_sound_gas<3>({.balls = 200, .packing = 0.45, .min_radius = 1e-9, .max_radius = 2e-9});
    expect_sound_gas<2>({.balls = 200, .packing = 0.6, .min_radius = 10, .max_radius = 40});
    expect_sound_gas<3>({.balls = 200, .packing = 1e-12});
}

TEST(Gas, HasNoMomentumAndATemperatureOfOne) {
    for (const bool periodic : {false, true}) {
        Vec3 momentum;
        double twice_energy = 0;
        for (const BallDef3& ball : make_gas<3>({100, 0.3, periodic}).balls) {
            momentum += ball.mass * ball.velocity;
            twice_energy += ball.mass * dot(ball.velocity, ball.velocity);
        }
        EXPECT_NEAR(std::sqrt(dot(momentum, momentum)), 0, summed_round_off);
        EXPECT_NEAR(twice_energy / (3 * (periodic ? 99 : 100)), 1, summed_round_off);
    }
}

TEST(Gas, HasMaxwellsVelocitiesAndEvenlySpreadRadii) {
    constexpr std::size_t count = 20'000;
    double fast = 0;
    double small = 0;
    for (const BallDef2& ball : make_gas<2>({count, 0.1, true, 1, 5}).balls) {
        ASSERT_TRUE(ball.radius >= 1 && ball.radius <= 5);
        fast += dot(ball.velocity, ball.velocity) > 4 ? 1 : 0;
        small += ball.radius < 2 ? 1 : 0;
    }
    const double four_standard_errors = 4 * 0.5 / std::sqrt(count);
    EXPECT_NEAR(fast / count, std::exp(-4.0 / 2), four_standard_errors);
    EXPECT_NEAR(small / count, 0.25, four_standard_errors);
}

// The bonds of a hexagonal crystal give 1, and so do those of a square one with a fourfold sum.
TEST(Gas, IsAFluidAndNotACrystal) {
    const formats::Scene<2> scene = make_gas<2>({1000, 0.7});
    for (const double symmetry : {4.0, 6.0}) {
        std::complex<double> order;
        double bonds = 0;
        for (const BallDef2& a : scene.balls) {
            for (const BallDef2& b : scene.balls) {
                const Vec2 bond = b.position - a.position;
                if (&a == &b || dot(bond, bond) > 2) continue;
                order += std::polar(1.0, symmetry * std::atan2(bond.y, bond.x));
                ++bonds;
            }
        }
        EXPECT_LT(std::abs(order) / bonds, 0.2);
    }
}

// In a random order, the mean step would be half the side of the box.
TEST(Gas, ListsNeighboursTogether) {
    const formats::Scene<2> scene = make_gas<2>({2000, 0.5, true});
    double path = 0;
    for (std::size_t i = 1; i < scene.balls.size(); ++i) {
        path += distance(scene.balls[i - 1].position, scene.balls[i].position, box_of(scene));
    }
    EXPECT_LT(path / scene.balls.size(), box_of(scene).max.x / 10);
}

std::uint64_t fingerprint(std::uint64_t seed) {
    std::uint64_t hash = 0;
    for (const BallDef3& ball : make_gas<3>({100, 0.45, true, 0.25, 0.5, seed}).balls) {
        for (const double number : {ball.position.x, ball.velocity.z, ball.radius}) {
            hash = std::rotl(hash, 7) ^ std::bit_cast<std::uint64_t>(number);
        }
    }
    return hash;
}

// The number is a record, not a theory: it changes with the method, and must not with the machine.
TEST(Gas, HasTheSameBitsOnEveryPlatformAndOthersForAnotherSeed) {
    EXPECT_EQ(fingerprint(1), 12492939011463916008U);
    EXPECT_NE(fingerprint(1), fingerprint(2));
}

TEST(Gas, RefusesWhatCannotBe) {
    for (const GasOptions& options : std::vector<GasOptions>{
             {0, 0.3},
             {make::most_gas_balls + 1, 0.3},
             {10, 0},
             {10, std::nan("")},
             {10, 0.75},
             {2, 0.6},
             {10, 0.3, false, -1, 1},
             {10, 0.3, false, 2, 1},
         }) {
        EXPECT_THROW(make_gas<3>(options), Error) << options.balls << " at " << options.packing;
    }
}

TEST(CubeRoot, UndoesACubeAtAnyScale) {
    for (const double side : {1e-20, 0.3, 1.0, 7.0, 1e25}) {
        EXPECT_DOUBLE_EQ(make::root(side * side * side, 3), side);
    }
}

} // namespace
} // namespace carom::test
