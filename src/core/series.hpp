// Sines, exponentials and logarithms from + - * /, which give the same bits everywhere. Those of
// the C library do not.
#pragma once

#include "core/vector_math.hpp"

#include <numbers>

namespace carom::detail {

struct SineAndCosine {
    double sine = 0;
    double cosine = 1;
};

/// Good to round-off for angles up to a million.
inline SineAndCosine sine_and_cosine(double angle) {
    // A quarter turn in two parts. The first has 33 bits, so that its multiples are exact.
    constexpr double quarter_high = 0x1.921fb544p0;
    constexpr double quarter_low = 0x1.0b4611a626331p-34;
    const double quarters = nearest_whole(angle * (2 / std::numbers::pi));
    const double x = (angle - quarters * quarter_high) - quarters * quarter_low;
    double sine = 1;
    double cosine = 1;
    for (int power = 16; power > 0; power -= 2) {
        sine = 1 - x * x * sine / (power * (power + 1));
        cosine = 1 - x * x * cosine / (power * (power - 1));
    }
    sine *= x;
    const double quadrant = quarters - 4 * nearest_whole(quarters / 4);
    if (quadrant == 0) return {sine, cosine};
    if (quadrant == 1) return {cosine, -sine};
    return quadrant == -1 ? SineAndCosine{-cosine, sine} : SineAndCosine{-sine, -cosine};
}

/// The sine over the angle, and the cosine, from the square of an angle below `small_angle`. It is
/// quick, since it takes no division.
inline constexpr double small_angle = 0.3;
inline SineAndCosine near_zero(double square) {
    constexpr auto term = [](int power) { return 1.0 / (power * (power + 1)); };
    SineAndCosine sums{1, 1};
    for (int power = 12; power > 0; power -= 2) {
        sums.sine = 1 - square * term(power) * sums.sine;
        sums.cosine = 1 - square * term(power - 1) * sums.cosine;
    }
    return sums;
}

/// e to the power of -x, for x that is not negative.
inline double decay(double x) {
    constexpr double vanishes = 700;
    if (!(x < vanishes)) return 0;
    const double halvings = nearest_whole(x / std::numbers::ln2);
    const double rest = halvings * std::numbers::ln2 - x;
    double sum = 1;
    for (int power = 14; power > 0; --power) sum = 1 + rest * sum / power;
    return std::ldexp(sum, -static_cast<int>(halvings));
}

/// Of a positive number.
inline double natural_log(double value) {
    int doublings = 0;
    const double fraction = std::frexp(value, &doublings);
    // ln f = 2 atanh z. As |z| <= 1/3, the terms after z^35 are below round-off.
    const double z = (fraction - 1) / (fraction + 1);
    double series = 0;
    for (int power = 35; power >= 1; power -= 2) series = series * z * z + 1.0 / power;
    return 2 * z * series + doublings * std::numbers::ln2;
}

} // namespace carom::detail
