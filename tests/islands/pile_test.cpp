#include "support/matchers.hpp"
#include "support/pile.hpp"

namespace carom::test {
namespace {

struct Watched {
    double overlap = 0;
    double energy_rise = 0; ///< Above its lowest value so far, as a share of its start.
    bool slept = false;
};

template <int D> Watched watch(World<D>& world, double seconds, int fps = 60) {
    const double start = world.energy();
    double lowest = start;
    Watched watched;
    for (int frame = 0; frame < seconds * fps && !watched.slept; ++frame) {
        watched.slept = world.advance(1.0 / fps, {.until_rest = true}).stop == Stop::rest;
        watched.overlap = std::max(watched.overlap, world.max_overlap());
        lowest = std::min(lowest, world.energy());
        watched.energy_rise = std::max(watched.energy_rise, (world.energy() - lowest) / start);
    }
    return watched;
}

template <int D> void check_pile(PileOptions options, int seeds) {
    for (options.seed = 1; options.seed <= static_cast<std::uint64_t>(seeds); ++options.seed) {
        SCOPED_TRACE(testing::Message() << options.balls << " balls, friction " << options.friction
                                        << ", unit " << options.unit << ", seed " << options.seed);
        Running<D> run(pile<D>(options));
        const double start = run.world.energy();
        const Watched watched = watch(run.world, D == 2 ? 10 : 30);
        // Nothing stops a smooth ball that glides or swings in a gap, and it keeps its heap awake.
        EXPECT_TRUE(watched.slept || options.friction == 0);
        double kinetic = 0;
        for (const BallId id : run.ids)
            kinetic += run.world.ball(id).mass * std::pow(norm(run.world.velocity(id)), 2) / 2;
        EXPECT_LT(kinetic, 1e-4 * start);
        EXPECT_LT(watched.overlap, 0.05);
        EXPECT_LT(watched.energy_rise, 2e-4);
        EXPECT_LT(run.world.max_overlap(), 0.005);
    }
}

TEST(Pile, OfAThousandDiscsStaysTightAndSleeps) { check_pile<2>({}, 2); }
TEST(Pile, WithoutFrictionStaysTightAndSettles) { check_pile<2>({.friction = 0}, 1); }
TEST(Pile, OfSpheresStaysTightAndSleeps) { check_pile<3>({.width = 8}, 1); }

TEST(Pile, DoesTheSameInOtherUnits) {
    for (const double unit : {100.0, 0.01}) check_pile<2>({.unit = unit}, 1);
}

TEST(SlowPile, OfEverySizeAndFrictionStaysTightAndSettlesOnFiveSeeds) {
    for (const double friction : {0.3, 0.0}) {
        for (const double unit : {1.0, 100.0, 0.01}) {
            check_pile<2>({.friction = friction, .unit = unit}, 5);
            check_pile<3>({.width = 8, .friction = friction, .unit = unit}, 5);
        }
        check_pile<2>({.balls = 5000, .width = 50, .friction = friction}, 5);
    }
}

Watched shoot_into_pile(Running<2>& run, double mass) {
    EXPECT_EQ(run.world.advance(10, {.until_rest = true}).stop, Stop::rest);
    run.world.add_ball({.position = {10, 50}, .velocity = {0, -200}, .radius = 0.5, .mass = mass});
    const Watched impact = watch(run.world, 0.5, 1000);
    Watched after = watch(run.world, 20);
    after.overlap = std::max(after.overlap, impact.overlap);
    return after;
}

TEST(SleepingPile, TakesABallAtTwoHundredMetresASecond) {
    Running<2> run(pile<2>({}));
    const Watched watched = shoot_into_pile(run, 1);
    EXPECT_TRUE(watched.slept);
    EXPECT_LT(watched.overlap, 0.05);
    EXPECT_LT(run.world.max_overlap(), 0.005);
}

TEST(SleepingPile, RecoversFromOneAHundredTimesAsDense) {
    Running<2> run(pile<2>({}));
    const Watched watched = shoot_into_pile(run, 100);
    EXPECT_TRUE(watched.slept);
    EXPECT_LT(watched.overlap, 0.1);
    EXPECT_LT(run.world.max_overlap(), 0.005);
}

} // namespace
} // namespace carom::test
