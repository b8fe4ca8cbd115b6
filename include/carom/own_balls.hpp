// For programs that keep their own ball type and need no world. These functions keep no state
// between calls, so they do not promise the same bits at every frame rate.
#pragma once

#include <carom/world.hpp>

#include <iterator>
#include <type_traits>
#include <utility>
#include <vector>

namespace carom {

/// How carom reads and writes a ball. As it stands it serves any type with the members `position`,
/// `velocity`, `radius` and `mass`. Specialise it for another, with the same six functions.
/// A vector is anything with `x`, `y` and perhaps `z`. The last two are for a type with spin: a
/// vector of three, or in 2D a number.
template <class Ball> struct BallTraits {
    static auto position(const Ball& ball) { return ball.position; }
    static auto velocity(const Ball& ball) { return ball.velocity; }
    static auto radius(const Ball& ball) { return ball.radius; }
    static auto mass(const Ball& ball) { return ball.mass; }
    static void set_position(Ball& ball, const auto& position) { ball.position = position; }
    static void set_velocity(Ball& ball, const auto& velocity) { ball.velocity = velocity; }
    static auto angular_velocity(const Ball& ball) requires requires { ball.angular_velocity; }
    { return ball.angular_velocity; }
    static void set_angular_velocity(Ball& ball, const auto& spin) { ball.angular_velocity = spin; }
};

namespace detail {

template <class Vector>
concept Spatial = requires(Vector vector) {
    vector.z;
};

template <class Ball>
inline constexpr int dimensions_of =
    Spatial<decltype(BallTraits<Ball>::position(std::declval<const Ball&>()))> ? 3 : 2;

template <class Balls>
using BallOf = std::remove_cvref_t<decltype(*std::begin(std::declval<Balls&>()))>;

template <class Vector> auto to_vec(const Vector& vector) {
    if constexpr (Spatial<Vector>) {
        return Vec3{vector.x, vector.y, vector.z};
    } else {
        return Vec2{vector.x, vector.y};
    }
}

/// Starts from the program's own vector, which then needs no particular constructor.
template <class Vector, int D> Vector with_value(Vector vector, Vec<D> value) {
    using Scalar = std::remove_cvref_t<decltype(vector.x)>;
    static_assert(std::is_floating_point_v<Scalar>, "a ball's vectors must be float or double");
    vector.x = static_cast<Scalar>(value.x);
    vector.y = static_cast<Scalar>(value.y);
    if constexpr (D == 3) vector.z = static_cast<Scalar>(value.z);
    return vector;
}

template <class Ball>
concept Spinning = requires(const Ball& ball) {
    BallTraits<Ball>::angular_velocity(ball);
};

template <class Ball> Vec3 read_spin(const Ball& ball) {
    if constexpr (!Spinning<Ball>) {
        return {};
    } else if constexpr (const auto spin = BallTraits<Ball>::angular_velocity(ball);
                         Spatial<decltype(spin)>) {
        return to_vec(spin);
    } else {
        return {0, 0, static_cast<double>(spin)};
    }
}

template <class Ball> void write_spin(Ball& ball, Vec3 spin) {
    if constexpr (Spinning<Ball>) {
        using Traits = BallTraits<Ball>;
        using Spin = std::remove_cvref_t<decltype(Traits::angular_velocity(ball))>;
        if constexpr (Spatial<Spin>) {
            Traits::set_angular_velocity(ball, with_value(Traits::angular_velocity(ball), spin));
        } else {
            Traits::set_angular_velocity(ball, static_cast<Spin>(spin.z));
        }
    }
}

template <class Ball> BallDef<dimensions_of<Ball>> read_ball(const Ball& ball) {
    using Traits = BallTraits<Ball>;
    return {.position = to_vec(Traits::position(ball)),
            .velocity = to_vec(Traits::velocity(ball)),
            .radius = static_cast<double>(Traits::radius(ball)),
            .mass = static_cast<double>(Traits::mass(ball)),
            .angular_velocity = read_spin(ball)};
}

template <class Ball, int D> void write_velocity(Ball& ball, Vec<D> velocity) {
    using Traits = BallTraits<Ball>;
    Traits::set_velocity(ball, with_value(Traits::velocity(ball), velocity));
}

template <int D> bool collide_definitions(BallDef<D>& a, BallDef<D>& b, double restitution);
template <int D>
AdvanceResult advance_definitions(std::vector<BallDef<D>>& balls, double duration,
                                  const WorldDef<D>& world);

} // namespace detail

/// Whether two balls touch or overlap.
template <class A, class B> bool intersects(const A& a, const B& b) {
    const auto apart =
        detail::to_vec(BallTraits<B>::position(b)) - detail::to_vec(BallTraits<A>::position(a));
    const double reach = static_cast<double>(BallTraits<A>::radius(a)) +
                         static_cast<double>(BallTraits<B>::radius(b));
    return dot(apart, apart) <= reach * reach;
}

/// Changes the two velocities along the line of centres. Does nothing, and returns false, if the
/// balls are not approaching.
template <class A, class B> bool apply_collision(A& a, B& b, double restitution = 1) {
    auto first = detail::read_ball(a);
    auto second = detail::read_ball(b);
    if (!detail::collide_definitions(first, second, restitution)) return false;
    detail::write_velocity(a, first.velocity);
    detail::write_velocity(b, second.velocity);
    return true;
}

/// Moves any range of balls on by `duration`, with every collision in time order.
template <class Balls>
AdvanceResult advance(Balls&& balls, double duration,
                      const WorldDef<detail::dimensions_of<detail::BallOf<Balls>>>& world = {}) {
    using Ball = detail::BallOf<Balls>;
    using Traits = BallTraits<Ball>;
    std::vector<BallDef<detail::dimensions_of<Ball>>> moved;
    moved.reserve(static_cast<std::size_t>(std::distance(std::begin(balls), std::end(balls))));
    for (const Ball& ball : balls) moved.push_back(detail::read_ball(ball));
    const AdvanceResult result = detail::advance_definitions(moved, duration, world);
    auto next = moved.begin();
    for (Ball& ball : balls) {
        Traits::set_position(ball, detail::with_value(Traits::position(ball), next->position));
        detail::write_velocity(ball, next->velocity);
        detail::write_spin(ball, next->angular_velocity);
        ++next;
    }
    return result;
}

} // namespace carom
