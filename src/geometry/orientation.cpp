#include "geometry/orientation.hpp"

#include "core/series.hpp"
#include "core/tolerances.hpp"

namespace carom {
namespace detail {

Quaternion normalised(Quaternion turn) {
    if (std::abs(squared(turn) - 1) <= tolerance::long_round_off) return turn;
    const double size = std::sqrt(squared(turn));
    return {turn.x / size, turn.y / size, turn.z / size, turn.w / size};
}

Quaternion turn_by(Vec3 rotation) {
    if (squared(rotation) < squared(2 * small_angle)) {
        const auto [ratio, cosine] = near_zero(squared(rotation) / 4);
        return {rotation.x * ratio / 2, rotation.y * ratio / 2, rotation.z * ratio / 2, cosine};
    }
    const double angle = length(rotation);
    constexpr double whole_turns = 4 * std::numbers::pi;
    const double reduced = angle < whole_turns ? angle : std::fmod(angle, whole_turns);
    const auto [sine, cosine] = sine_and_cosine(reduced / 2);
    const Vec3 axis = rotation * (sine / angle);
    return {axis.x, axis.y, axis.z, cosine};
}

// Each step takes the Magnus series to its sixth order. A spin that keeps its axis needs only one.
Quaternion spun(Quaternion start, Vec3 first, Vec3 last, double duration) {
    const Vec3 change = last - first;
    const double fastest = std::max(squared(first), squared(last));
    const double swerve = length(cross(first, change)) * squared(duration);
    const double needed =
        swerve <= tolerance::long_round_off
            ? 0
            : std::max(std::sqrt(fastest) * duration / tolerance::turn_step,
                       std::sqrt(length(change) * duration / tolerance::turn_change));
    const int steps = 1 + static_cast<int>(std::min(tolerance::most_turn_steps, needed));
    const double step = duration / steps;
    const Vec3 b = change * (step / steps);
    for (int taken = 0; taken < steps; ++taken) {
        Vec3 a = first * step + b * (taken + 0.5);
        if (needed > 0 && needed < tolerance::most_turn_steps) {
            const Vec3 across = cross(b, a);
            const double size = squared(a);
            a += across * (1.0 / 12 + size * (1.0 / 720 + size / 30240)) + cross(b, across) / 240;
        }
        start = turn_by(a) * start;
    }
    return normalised(start);
}

} // namespace detail

Quaternion::Quaternion(double angle) : Quaternion(detail::turn_by({0, 0, angle})) {}

Quaternion::Quaternion(Vec3 axis, double angle)
    : Quaternion(detail::turn_by(detail::unit(axis) * angle)) {}

double Quaternion::angle() const {
    const Vec3 mark = *this * Vec3{1, 0, 0};
    return std::atan2(mark.y, mark.x);
}

Quaternion operator*(Quaternion then, Quaternion first) {
    const Vec3 a{then.x, then.y, then.z};
    const Vec3 b{first.x, first.y, first.z};
    const Vec3 axis = b * then.w + a * first.w + detail::cross(a, b);
    return {axis.x, axis.y, axis.z, then.w * first.w - dot(a, b)};
}

Vec3 operator*(Quaternion turn, Vec3 vector) {
    const Vec3 axis{turn.x, turn.y, turn.z};
    const Vec3 across = detail::cross(axis, vector) * 2;
    return vector + across * turn.w + detail::cross(axis, across);
}

} // namespace carom
