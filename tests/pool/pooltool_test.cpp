// The figures are from pooltool 0.6.0 (commit 9a8abfe), with Han's cushions, its frictional
// inelastic balls with Alciatore's friction, no squirt, and its gap at collisions cut to 1e-12 m.
#include "pool_balls.hpp"

namespace carom::test {
namespace {

constexpr double agreement = 1e-9;

WorldDef2 table_with(double ball_restitution) {
    return {.box = Box2{.min = {0, 0}, .max = {2, 1}, .restitution = 0.85, .friction = 0.2},
            .restitution = ball_restitution,
            .cloth = ClothDef{.ball_throw = true, .cushion_height = 1.28}};
}

/// From (0.6, 0.4). With two ends, a second ball lies at (0.9, 0.4).
struct Shot {
    Vec2 velocity;
    Vec3 spin;
    std::vector<Vec2> ends;
    double stop_time = 0;
    std::uint64_t cushions = 0;
};

void expect_agreement(const std::vector<Shot>& shots) {
    for (const Shot& shot : shots) {
        SCOPED_TRACE(shot.stop_time);
        TestScene<2> scene{table_with(1), {pool_ball({0.6, 0.4}, shot.velocity, shot.spin)}};
        if (shot.ends.size() == 2) scene.balls.push_back(pool_ball({0.9, 0.4}));
        const Running<2> run = played_to_rest(scene);
        for (std::size_t ball = 0; ball < shot.ends.size(); ++ball) {
            EXPECT_THAT(run.position(ball), IsNear(shot.ends[ball], agreement));
        }
        EXPECT_NEAR(run.world.time(), shot.stop_time, agreement);
        EXPECT_EQ(run.world.collision_counts().wall, shot.cushions);
    }
}

TEST(Pooltool, AgreesOnShotsRoundTheCushions) {
    expect_agreement({
        {{2, 0}, {0, 0, 0}, {{0.3501749420, 0.4000000000}}, 6.6236349858, 2},
        {{1.5, 1.1}, {0, 0, 0}, {{0.8349663331, 0.0338393930}}, 6.4292758189, 3},
        {{1.5, 1.1}, {0, 0, 70}, {{0.1385981225, 0.7017131903}}, 7.7280591147, 3},
        {{1.5, 1.1}, {0, 0, -70}, {{1.4026551691, 0.7054303611}}, 4.8066875630, 2},
        {{3, 0.4}, {10, -120, 25}, {{1.4565669736, 0.5748547121}}, 7.7853328641, 2},
        {{0.6, 2.5}, {-110, 30, -15}, {{1.4561173590, 0.3662160523}}, 5.7561743676, 3},
        {{4, -3}, {40, 60, 150}, {{1.4646618901, 0.2867255896}}, 7.6429036337, 4},
        {{-2.2, 0.3}, {90, -40, 0}, {{0.7171183622, 0.3470277452}}, 7.1701357976, 3},
    });
}

TEST(Pooltool, AgreesOnThrowBetweenElasticBalls) {
    // clang-format off
    expect_agreement({
        {{1, 0.02}, {0, 0, 0},
         {{1.0124996759, 0.4618490579}, {1.9405129239, 0.3128079190}}, 4.5465217630, 1},
        {{1, 0.1}, {0, 0, 0},
         {{1.4254882104, 0.9393277712}, {1.7098222872, 0.0415033549}}, 4.5483079755, 0},
        {{0.9, 0.01}, {0, 0, 40},
         {{0.9970635399, 0.4157686737}, {1.9120750530, 0.3861735440}}, 4.8793584028, 0},
        {{2, -0.25}, {0, 0, -60},
         {{1.6077309750, 0.7380027122}, {0.9504764417, 0.9317875000}}, 6.5598528889, 4},
        {{3, 0.4}, {-14, 105, 0},
         {{0.2403049884, 0.5692395888}, {0.4549902422, 0.8390081537}}, 6.5698222624, 7},
        {{2.5, 0.15}, {0, -100, 30},
         {{0.1131573478, 0.7018803940}, {0.3211600941, 0.2924887359}}, 6.4093205236, 5},
    });
    // clang-format on
}

// Its friction follows e times the closing speed, and ours the impulse: (1 + e) / 2 times it.
TEST(Pooltool, ThrowsInelasticBallsLessWhileTheySlip) {
    const auto our_throw = [](double speed, double cut) {
        const Vec2 velocity = Vec2{std::cos(cut * degree), std::sin(cut * degree)} * speed;
        const Running<2> run =
            played({table_with(0.95),
                    {pool_ball({0.5, 0.5}, velocity), pool_ball({0.5 + 2 * ball_radius, 0.5})}},
                   1e-12);
        return run.velocity(1).y / run.velocity(1).x;
    };
    constexpr double more = 1.95 / (2 * 0.95);
    EXPECT_NEAR(our_throw(1, 10), std::tan(1.4799333240 * degree), agreement);
    EXPECT_NEAR(our_throw(0.5, 50), more * std::tan(4.5206282376 * degree), agreement);
    EXPECT_NEAR(our_throw(1, 30), more * std::tan(4.0483064201 * degree), agreement);
    EXPECT_NEAR(our_throw(3, 70), more * std::tan(0.8361547189 * degree), agreement);
}

TEST(Pooltool, AgreesOnARaisedStrikeOffTheCentre) {
    const BallDef2 ball = struck(
        pool_ball({}),
        {.speed = 2, .direction = {std::sqrt(3), 1}, .tip = {0.3, -0.2}, .elevation = 20 * degree});
    EXPECT_THAT(ball.velocity, IsNear(Vec2{2.0032008150, 1.1565485298}, agreement));
    EXPECT_THAT(ball.angular_velocity,
                IsNear(Vec3{40.6724661949, -26.2526320582, 60.7112089118}, agreement));
}

} // namespace
} // namespace carom::test
