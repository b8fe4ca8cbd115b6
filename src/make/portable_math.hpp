// Roots and random numbers from + - * / and sqrt, which give the same bits everywhere. The C
// library's cbrt and log, and the distributions of <random>, do not.
#pragma once

#include <carom/vec.hpp>

#include <cstdint>
#include <random>

namespace carom::make {

/// The square root for degree 2, and the cube root for 3, of a positive number.
double root(double value, int degree);

class Random {
public:
    explicit Random(std::uint64_t seed) : bits_(seed) {}

    double uniform(double low, double high);
    /// With mean 0 and variance 1.
    double normal();

    /// In a box with a corner at the origin.
    template <int D> Vec<D> point_in(Vec<D> size) {
        for (int axis = 0; axis < D; ++axis) size[axis] = uniform(0, size[axis]);
        return size;
    }

private:
    std::mt19937_64 bits_;
};

} // namespace carom::make
