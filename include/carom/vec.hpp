#pragma once

#include <type_traits>

namespace carom {

template <class T>
concept Number = std::is_arithmetic_v<T>;

/// A point or a direction. Its constructor takes whole numbers and floats without a cast.
template <int D> struct Vec;

template <> struct Vec<2> {
    double x = 0;
    double y = 0;

    constexpr Vec() noexcept = default;
    constexpr Vec(Number auto x_value, Number auto y_value)
        : x(static_cast<double>(x_value)), y(static_cast<double>(y_value)) {}

    constexpr double& operator[](int axis) { return axis == 0 ? x : y; }
    constexpr double operator[](int axis) const { return axis == 0 ? x : y; }
    constexpr bool operator==(const Vec&) const = default;
};

template <> struct Vec<3> {
    double x = 0;
    double y = 0;
    double z = 0;

    constexpr Vec() noexcept = default;
    constexpr Vec(Number auto x_value, Number auto y_value, Number auto z_value)
        : x(static_cast<double>(x_value)), y(static_cast<double>(y_value)),
          z(static_cast<double>(z_value)) {}

    constexpr double& operator[](int axis) {
        if (axis == 0) return x;
        return axis == 1 ? y : z;
    }
    constexpr double operator[](int axis) const {
        if (axis == 0) return x;
        return axis == 1 ? y : z;
    }
    constexpr bool operator==(const Vec&) const = default;
};

using Vec2 = Vec<2>;
using Vec3 = Vec<3>;

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec2 operator*(Vec2 a, double s) { return {a.x * s, a.y * s}; }
constexpr Vec3 operator*(Vec3 a, double s) { return {a.x * s, a.y * s, a.z * s}; }
constexpr Vec2 operator/(Vec2 a, double s) { return {a.x / s, a.y / s}; }
constexpr Vec3 operator/(Vec3 a, double s) { return {a.x / s, a.y / s, a.z / s}; }

// Clang fuses a product and a sum that share an expression, and a debug build of the engine may be
// linked to the copy of these functions that a program compiled with its own flags.
constexpr double dot(Vec2 a, Vec2 b) {
    const double x = a.x * b.x;
    const double y = a.y * b.y;
    return x + y;
}
constexpr double dot(Vec3 a, Vec3 b) {
    const double x = a.x * b.x;
    const double y = a.y * b.y;
    const double z = a.z * b.z;
    return x + y + z;
}

template <int D> constexpr Vec<D> operator*(double s, Vec<D> a) { return a * s; }
template <int D> constexpr Vec<D> operator-(Vec<D> a) { return Vec<D>{} - a; }
template <int D> constexpr Vec<D>& operator+=(Vec<D>& a, Vec<D> b) { return a = a + b; }
template <int D> constexpr Vec<D>& operator-=(Vec<D>& a, Vec<D> b) { return a = a - b; }

} // namespace carom
