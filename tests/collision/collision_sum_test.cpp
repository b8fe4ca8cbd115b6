#include "core/exact_sum.hpp"
#include "validate/validate.hpp"

#include <carom/carom.hpp>

#include <gmock/gmock.h>

#include <limits>
#include <random>

namespace carom::test {
namespace {

using detail::ExactSum;
using testing::ElementsAre;

double sum_of(std::initializer_list<double> terms) {
    ExactSum sum;
    for (const double term : terms) sum.add(term);
    return sum.value();
}

double any_double(std::mt19937_64& random, int widest_exponent) {
    const auto digits = static_cast<double>(static_cast<std::int64_t>(random()));
    const int exponent = static_cast<int>(random() % (2 * widest_exponent)) - widest_exponent;
    return std::ldexp(digits, exponent - 64);
}

TEST(ExactSum, OfTwoTermsIsWhatTheProcessorGives) {
    std::mt19937_64 random(1);
    for (int trial = 0; trial < 20'000; ++trial) {
        const double a = any_double(random, 1070) / 4;
        const double b = a * any_double(random, 70);
        if (!std::isfinite(a + b)) continue;
        ASSERT_EQ(sum_of({a, b}), a + b) << a << " + " << b;
    }
}

TEST(ExactSum, LosesNothingAcrossTheWholeRange) {
    constexpr double most = std::numeric_limits<double>::max();
    constexpr double least = std::numeric_limits<double>::denorm_min();
    EXPECT_EQ(sum_of({most, most, -least, -most, -most}), -least);
    EXPECT_EQ(sum_of({1, 0x1p-53}), 1);
    EXPECT_EQ(sum_of({1, 0x1p-53, least}), 1 + 0x1p-52);
    EXPECT_EQ(sum_of({}), 0);
}

TEST(ExactSum, IsTheSameInAnyOrderAndGrouping) {
    std::mt19937_64 random(2);
    std::vector<double> terms(2000);
    for (double& term : terms) term = any_double(random, 200);
    ExactSum in_order;
    for (const double term : terms) in_order.add(term);
    std::shuffle(terms.begin(), terms.end(), random);
    std::array<ExactSum, 7> groups;
    for (const double term : terms) groups[random() % groups.size()].add(term);
    ExactSum grouped;
    for (const ExactSum& group : groups) grouped.add(group);
    EXPECT_TRUE(grouped == in_order);
    for (const double term : terms) grouped.add(-term);
    EXPECT_TRUE(grouped == ExactSum{});
}

TEST(CollisionSums, HoldTheVirialAndTheImpulseOnEachWallThroughASnapshot) {
    World2 world({.box = Box2{{0, 0}, {10, 10}}});
    world.add_ball({.position = {3, 5}, .velocity = {2, 0}, .radius = 0.5, .mass = 3});
    world.add_ball({.position = {6, 5}, .radius = 1, .mass = 3});
    world.add_ball({.position = {1, 2}, .velocity = {0, -1}, .radius = 0.5, .mass = 4});
    world.advance(2.5);
    const CollisionSums sums = World2::load(world.save()).collision_sums();
    EXPECT_EQ(sums.virial, 6 * 1.5);
    EXPECT_THAT(sums.wall_impulse, ElementsAre(0, 12, 8, 0, 0, 0));
}

TEST(CollisionSums, CountEachHitAlongALineOfTouchingBalls) {
    World3 world;
    world.add_ball({.position = {-2, 0, 0}, .velocity = {2, 0, 0}, .radius = 0.5});
    for (int i = 0; i < 4; ++i) world.add_ball({.position = {i, 0, 0}, .radius = 0.5});
    world.advance(1);
    EXPECT_DOUBLE_EQ(world.collision_sums().virial, 4 * 2);
}

TEST(BallCount, PastTheLimitIsRefused) {
    EXPECT_NO_THROW(detail::validate_ball_count(max_balls));
    EXPECT_THAT([] { detail::validate_ball_count(max_balls + 1); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("at most 100000000 balls")));
}

} // namespace
} // namespace carom::test
