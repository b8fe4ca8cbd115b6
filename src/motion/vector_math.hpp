#pragma once

#include <carom/vec.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <limits>

namespace carom::detail {

inline constexpr double never = std::numeric_limits<double>::infinity();

template <class T, int D> using PerAxis = std::array<T, static_cast<std::size_t>(D)>;

template <int D> constexpr double squared(Vec<D> a) { return dot(a, a); }
template <int D> double length(Vec<D> a) { return std::sqrt(squared(a)); }

constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
constexpr Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
constexpr double squared(double a) { return a * a; }

/// Multiplies axis by axis.
constexpr Vec2 scale(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
constexpr Vec3 scale(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }

/// The nearest whole number to a value below 2^51, without a call into the C library.
constexpr double nearest_whole(double value) {
    constexpr double drops_the_fraction = 0x1.8p52;
    return (value + drops_the_fraction) - drops_the_fraction;
}

} // namespace carom::detail
