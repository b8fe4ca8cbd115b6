#include "make/portable_math.hpp"

#include "core/series.hpp"

#include <algorithm>
#include <cmath>

namespace carom::make {
double root(double value, int degree) {
    if (degree == 2) return std::sqrt(value);
    // From above, Newton's steps fall until round-off stops them.
    double guess = std::max(value, 1.0);
    while (true) {
        const double next = (2 * guess + value / guess / guess) / 3;
        if (!(next < guess)) return guess;
        guess = next;
    }
}

double Random::uniform(double low, double high) {
    const double fraction = static_cast<double>(bits_() >> 11U) * 0x1p-53;
    return low + (high - low) * fraction;
}

/// Marsaglia's polar method.
double Random::normal() {
    while (true) {
        const double x = uniform(-1, 1);
        const double y = uniform(-1, 1);
        const double square = x * x + y * y;
        if (square > 0 && square < 1)
            return x * std::sqrt(-2 * detail::natural_log(square) / square);
    }
}

} // namespace carom::make
