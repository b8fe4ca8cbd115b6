#pragma once

#include "support/scenes.hpp"

#include <gmock/gmock.h>

#include <iomanip>
#include <ostream>

namespace carom {

template <int D> void PrintTo(const Vec<D>& vector, std::ostream* out) {
    *out << std::setprecision(17);
    for (int axis = 0; axis < D; ++axis) *out << (axis == 0 ? "(" : ", ") << vector[axis];
    *out << ")";
}

namespace test {

MATCHER_P2(IsNear, expected, tolerance, "") { return norm(arg - expected) <= tolerance; }

} // namespace test
} // namespace carom
