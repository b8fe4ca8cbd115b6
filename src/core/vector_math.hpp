#pragma once

#include <carom/vec.hpp>

#include <algorithm>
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

template <int D> Vec<D> magnitudes(Vec<D> a) {
    for (int axis = 0; axis < D; ++axis) a[axis] = std::abs(a[axis]);
    return a;
}

/// The velocity that spin gives the point at `offset`. In 2D only the spin about z counts.
constexpr Vec2 turning(Vec3 spin, Vec2 offset) { return {-spin.z * offset.y, spin.z * offset.x}; }
constexpr Vec3 turning(Vec3 spin, Vec3 offset) { return cross(spin, offset); }

/// The part of a spin that turns things within the world's space.
template <int D> constexpr Vec3 felt_spin(Vec3 spin) { return D == 2 ? Vec3{0, 0, spin.z} : spin; }

/// Into space, and back.
template <int D> constexpr Vec3 in_space(Vec<D> a) { return {a.x, a.y, D == 3 ? a[D - 1] : 0}; }
template <int D> constexpr Vec<D> from_space(Vec3 a) {
    if constexpr (D == 2)
        return {a.x, a.y};
    else
        return a;
}

/// Scaled first, so that a very short or very long vector keeps its digits.
template <int D> Vec<D> unit(Vec<D> vector) {
    double largest = 0;
    for (int axis = 0; axis < D; ++axis) largest = std::max(largest, std::abs(vector[axis]));
    return vector / largest / length(vector / largest);
}

/// The nearest whole number to a value below 2^51, without a call into the C library.
constexpr double nearest_whole(double value) {
    constexpr double drops_the_fraction = 0x1.8p52;
    return (value + drops_the_fraction) - drops_the_fraction;
}

} // namespace carom::detail
