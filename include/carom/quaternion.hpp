#pragma once

#include <carom/vec.hpp>

namespace carom {

/// An orientation. It has unit length, and as it stands it turns nothing.
struct Quaternion {
    double x = 0;
    double y = 0;
    double z = 0;
    double w = 1;

    constexpr Quaternion() noexcept = default;
    constexpr Quaternion(double x_value, double y_value, double z_value, double w_value)
        : x(x_value), y(y_value), z(z_value), w(w_value) {}
    /// Anticlockwise about z, in radians, so that an angle serves in 2D.
    Quaternion(double angle); // NOLINT(*-explicit-*)
    /// Anticlockwise about an axis of any length.
    Quaternion(Vec3 axis, double angle);

    /// The angle about z by which it turns +x, from -pi to pi.
    [[nodiscard]] double angle() const;

    constexpr bool operator==(const Quaternion&) const = default;
};

/// The turn `first`, and after it `then`.
Quaternion operator*(Quaternion then, Quaternion first);
/// The vector, turned.
Vec3 operator*(Quaternion turn, Vec3 vector);

} // namespace carom
