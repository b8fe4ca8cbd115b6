#include "make/portable_math.hpp"
#include "sound_gas.hpp"

#include <carom/error.hpp>

#include <gmock/gmock.h>

#include <bit>
#include <complex>
#include <map>
#include <numeric>

namespace carom::test {
namespace {

using make::GasOptions;
using make::LatticeKind;
using make::make_gas;
using std::numbers::pi;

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

/// How many balls have each number of neighbours within `reach`.
template <int D> std::map<int, int> neighbour_counts(const GasOptions& options, double reach) {
    const formats::Scene<D> scene = make_gas<D>(options);
    std::map<int, int> counts;
    for (const BallDef<D>& a : scene.balls) {
        int near = -1;
        for (const BallDef<D>& b : scene.balls)
            near += distance(a.position, b.position, box_of(scene)) < reach ? 1 : 0;
        ++counts[near];
    }
    return counts;
}

TEST(Lattice, OfAFittingCountIsPerfectAndNotStrained) {
    // The packing is that of touching balls over 2^D, so neighbours are exactly 2 apart.
    const auto on = [](LatticeKind kind, std::size_t balls, double packing) {
        return GasOptions{.balls = balls, .packing = packing, .periodic = true, .lattice = kind};
    };
    const double reach = 2 + 1e-9;
    using Counts = std::map<int, int>;
    EXPECT_EQ(neighbour_counts<2>(on(LatticeKind::simple, 49, pi / 4 / 4), reach),
              (Counts{{4, 49}}));
    EXPECT_EQ(neighbour_counts<2>(on(LatticeKind::close_packed, 56, pi / std::sqrt(12) / 4), reach),
              (Counts{{6, 56}}));
    EXPECT_EQ(neighbour_counts<3>(on(LatticeKind::simple, 64, pi / 6 / 8), reach),
              (Counts{{6, 64}}));
    EXPECT_EQ(
        neighbour_counts<3>(on(LatticeKind::close_packed, 108, pi / std::sqrt(18) / 8), reach),
        (Counts{{12, 108}}));
}

TEST(Lattice, HoldsAnyCountWithOrWithoutWalls) {
    for (std::size_t balls = 1; balls <= 60; ++balls) {
        for (const LatticeKind kind : {LatticeKind::simple, LatticeKind::close_packed}) {
            const GasOptions options{balls, 0.1, balls % 2 == 0, 0.5, 0.5, 1, {}, kind};
            expect_sound_gas<2>(options);
            expect_sound_gas<3>(options);
        }
    }
}

TEST(Mixture, HasExactlyItsShareOfLargeBalls) {
    const GasOptions options{200, 0.7, true, 0.5, 0.7, 1, 0.25};
    expect_sound_gas<2>(options);
    std::map<double, int> radii;
    for (const BallDef2& ball : make_gas<2>(options).balls) ++radii[ball.radius];
    EXPECT_EQ(radii, (std::map<double, int>{{0.5, 150}, {0.7, 50}}));
}

TEST(Growth, PacksDiscsOfTwoSizesInAnyUnits) {
    expect_sound_gas<2>({40, 0.8, true, 5e-9, 7e-9, 1, 0.5, {}, true});
    expect_sound_gas<2>({40, 0.72, false, 50, 70, 1, 0.5, {}, true});
}

// In a crystal, every ball has twelve near neighbours, less a few beside an empty site.
TEST(SlowGrowth, PacksSpheresAtRandomWherePushingFails) {
    const GasOptions options{.balls = 250, .packing = 0.63, .periodic = true};
    expect_sound_gas<3>(options);
    const std::map<int, int> counts = neighbour_counts<3>(options, 1.1);
    EXPECT_LT(std::accumulate(counts.lower_bound(11), counts.end(), 0,
                              [](int sum, const auto& count) { return sum + count.second; }),
              25);
}

TEST(SlowGrowth, JamsNearRandomClosePackingHoweverMuchIsAskedFor) {
    for (const double packing : {0.66, 0.7, 0.73}) {
        const GasOptions options{.balls = 500, .packing = packing, .periodic = true, .grow = true};
        EXPECT_THAT([&] { make_gas<3>(options); },
                    testing::ThrowsMessage<Error>(testing::ContainsRegex("jam at 0.6[34]")));
    }
}

TEST(Gas, ThatIsTooDenseSaysWhatItReached) {
    const auto refuses = [](const GasOptions& options, const char* text) {
        EXPECT_THAT([&] { make_gas<3>(options); },
                    testing::ThrowsMessage<Error>(testing::ContainsRegex(text)));
    };
    refuses({.balls = 64, .packing = 0.6, .periodic = true, .lattice = LatticeKind::simple},
            "full at 0.5235");
    // Two spheres in a cube jam along its diagonal, at 0.2668.
    refuses({.balls = 2, .packing = 0.4, .grow = true}, "jam at 0.26[56]");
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
             {max_balls + 1, 0.3},
             {10, 0},
             {10, std::nan("")},
             {10, 0.75},
             {2, 0.6},
             {10, 0.3, false, -1, 1},
             {10, 0.3, false, 2, 1},
             {.balls = 10, .packing = 0.1, .mixture = 1.5},
             {.balls = 10, .packing = 0.1, .grow = true, .growth_rate = 0},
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
