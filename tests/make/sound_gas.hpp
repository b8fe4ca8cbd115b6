#pragma once

#include "make/gas.hpp"
#include "validate/validate.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

namespace carom::test {

/// Of a sum over some thousand balls, relative to the sum.
constexpr double summed_round_off = 1e-12;

template <int D> Box<D> box_of(const formats::Scene<D>& scene) {
    return scene.world.box.value_or(Box<D>{});
}

template <int D> double distance(Vec<D> a, Vec<D> b, const Box<D>& box) {
    Vec<D> apart = b - a;
    for (int axis = 0; axis < D; ++axis) {
        if (box.periodic[axis]) apart[axis] = std::remainder(apart[axis], box.max[axis]);
    }
    return std::sqrt(dot(apart, apart));
}

/// Of all pairs and all walls.
template <int D> int count_overlaps(const formats::Scene<D>& scene) {
    const Box<D> box = box_of(scene);
    int overlaps = 0;
    for (auto a = scene.balls.begin(); a != scene.balls.end(); ++a) {
        for (int axis = 0; axis < D; ++axis) {
            const double margin = box.periodic[axis] ? 0 : a->radius;
            overlaps += a->position[axis] < margin || a->position[axis] > box.max[axis] - margin;
        }
        for (auto b = scene.balls.begin(); b != a; ++b) {
            overlaps += distance(a->position, b->position, box) < a->radius + b->radius;
        }
    }
    return overlaps;
}

template <int D> double packing_of(const formats::Scene<D>& scene) {
    double filled = 0;
    for (const BallDef<D>& ball : scene.balls) {
        filled += (D == 2 ? 1 : 4.0 / 3) * std::numbers::pi * std::pow(ball.radius, D);
    }
    for (int axis = 0; axis < D; ++axis) filled /= box_of(scene).max[axis];
    return filled;
}

/// Expects the count and the packing that were asked for, no overlap, and a box a world takes.
template <int D> void expect_sound_gas(const make::GasOptions& options) {
    SCOPED_TRACE(testing::Message() << options.balls << " balls in " << D << "D, periodic "
                                    << options.periodic << ", radii from " << options.min_radius);
    const formats::Scene<D> scene = make::make_gas<D>(options);
    EXPECT_EQ(scene.balls.size(), options.balls);
    EXPECT_NEAR(packing_of(scene) / options.packing, 1, summed_round_off);
    EXPECT_EQ(count_overlaps(scene), 0);
    for (const BallDef<D>& ball : scene.balls)
        detail::validate(ball, detail::rules_of(scene.world));
}

} // namespace carom::test
