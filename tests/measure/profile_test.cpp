#include "measured.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <numeric>

namespace carom::test {
namespace {

template <int D> std::vector<double> layers_of(const TestScene<D>& scene, std::string_view name) {
    const Plan plan{.end = 1, .tables = {Quantity::profile}, .profile_bin = 1};
    return Measured(scene, plan).column(Quantity::profile, name);
}

TEST(Profile, SlicesASphereIntoCapsAndADiscIntoSegments) {
    using std::numbers::pi;
    const auto near = [](double value) { return testing::DoubleNear(value, 1e-13); };
    // Each has a radius of 1, and reaches 0.5 into the layers on both sides of its own.
    const double cap = pi * 0.5 * 0.5 * (3 - 0.5) / 3;
    const TestScene<3> sphere{{.box = Box3{{0, 0, 0}, {5, 4, 2}}},
                              {{.position = {2, 1.5, 1}, .radius = 1}}};
    EXPECT_THAT(
        layers_of(sphere, "packing"),
        testing::ElementsAre(near(cap / 10), near((4 * pi / 3 - 2 * cap) / 10), near(cap / 10), 0));
    const double segment = pi / 3 - std::sqrt(3) / 4;
    const TestScene<2> disc{{.box = Box2{{0, 0}, {5, 5}, {true, true}}},
                            {{.position = {2, 0.5}, .radius = 1}}};
    EXPECT_THAT(layers_of(disc, "packing"),
                testing::ElementsAre(near((pi - 2 * segment) / 5), near(segment / 5), 0, 0,
                                     near(segment / 5)));
}

TEST(Profile, TakesTheTemperatureAboutEachLayersOwnVelocity) {
    const TestScene<2> scene{
        {.box = Box2{{0, 0}, {9, 3}, {true, false}}},
        {{.position = {1, 0.5}, .velocity = {5, 0}, .radius = 0.2, .mass = 3, .mask = 0},
         {.position = {4, 0.5}, .velocity = {1, 0}, .radius = 0.2, .mask = 0},
         {.position = {4, 2.5}, .velocity = {-2, 0}, .radius = 0.2}}};
    const auto are = [](const std::vector<double>& values) {
        return testing::Pointwise(testing::NanSensitiveDoubleNear(1e-12), values);
    };
    EXPECT_THAT(layers_of(scene, "vx"), are({4, NAN, -2}));
    EXPECT_THAT(layers_of(scene, "temperature"), are({(3 * 1 + 1 * 9) / 4.0, NAN, 0}));
}

TEST(Profile, TakesNoHeatFromADriftThatGrows) {
    const TestScene<2> scene{
        {.box = Box2{{0, 0}, {9, 1}, {true, false}}, .gravity = {8, 0}},
        {{.position = {1, 0.5}, .radius = 0.2}, {.position = {4, 0.5}, .radius = 0.2}}};
    EXPECT_NEAR(layers_of(scene, "vx").at(0), 4, 0.05);
    EXPECT_NEAR(layers_of(scene, "temperature").at(0), 0, 1e-12);
}

TEST(Profile, KeepsNoTimeWithABallThatBouncesOnceInEachStep) {
    // It falls 2 in a time of 1, and so spends half its time in the top quarter of that.
    const TestScene<2> scene{{.box = Box2{{0, 0}, {1, 2.5}}, .gravity = {0, -4}},
                             {{.position = {0.5, 2.001}, .radius = 0.001}}};
    const Plan plan{.end = 800, .tables = {Quantity::profile}, .samples = 400, .profile_bin = 0.5};
    const std::vector<double> packing = Measured(scene, plan).column(Quantity::profile, "packing");
    EXPECT_NEAR((packing[3] + packing[4]) / std::reduce(packing.begin(), packing.end()), 0.5, 0.08);
}

TEST(Profile, OfAGasOverAThermalFloorIsBarometric) {
    TestScene<2> scene = ideal_gas<2>({true, false});
    Box2 box = scene.world.box.value_or(Box2{});
    box.temperature = 3;
    scene.world.box = box;
    scene.world.gravity = {0, -0.2};
    const Measured gas(scene, {.start = 300,
                               .end = 3300,
                               .tables = {Quantity::profile},
                               .samples = 300,
                               .profile_bin = 4});
    const std::vector<double> heights = gas.column(Quantity::profile, "y");
    const std::vector<double> packing = gas.column(Quantity::profile, "packing");
    EXPECT_NEAR(packing[5] / packing[1], std::exp(-0.2 * (heights[5] - heights[1]) / 3), 0.03);
    EXPECT_THAT(gas.column(Quantity::profile, "temperature"),
                testing::Each(testing::DoubleNear(3, 0.25)));
}

} // namespace
} // namespace carom::test
