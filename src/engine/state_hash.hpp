#pragma once

#include <carom/definitions.hpp>

#include <bit>
#include <cstdint>
#include <cstring>

namespace carom::detail {

/// Mixes numbers by their values, so that byte order and the sign of a zero do not count.
class StateHash {
public:
    void add(const auto&... values) { (mix(values), ...); }
    [[nodiscard]] std::uint64_t value() const { return scrambled(state_); }

private:
    template <int D> void mix(const WorldDef<D>& world) {
        add(world.box, world.gravity, world.timeline, world.time, world.restitution, world.friction,
            world.rolling_resistance, world.deceleration, world.rest.tick, world.rest.speed,
            world.rest.sleep, world.materials, world.cloth);
    }
    template <int D> void mix(const Box<D>& box) {
        add(box.min, box.max, box.restitution, box.friction, box.material);
        for (const bool periodic : box.periodic) add(periodic);
    }
    template <int D> void mix(const GravityChange<D>& change) { add(change.time, change.gravity); }
    void mix(const MaterialPair& pair) { add(pair.a, pair.b, pair.restitution, pair.friction); }
    void mix(const ClothDef& cloth) {
        add(cloth.sliding, cloth.rolling, cloth.spinning, cloth.gravity, cloth.ball_throw,
            cloth.cushion_height);
    }
    template <int D> void mix(const BallDef<D>& ball) {
        add(ball.position, ball.velocity, ball.radius, ball.mass, ball.restitution, ball.friction,
            ball.angular_velocity, ball.inertia, ball.asleep, ball.pocketed, ball.group, ball.mask,
            ball.material, ball.gravity_scale, ball.growth, ball.final_radius);
    }
    template <int D> void mix(const ObstacleDef<D>& obstacle) {
        add(static_cast<int>(obstacle.type), obstacle.position, obstacle.radius, obstacle.normal,
            obstacle.points, obstacle.closed, obstacle.restitution, obstacle.friction,
            obstacle.velocity, obstacle.angular_velocity, obstacle.pivot, obstacle.duration,
            obstacle.kick, obstacle.group, obstacle.mask, obstacle.material);
    }

    template <class T> void mix(const std::optional<T>& value) {
        mix(value.has_value());
        if (value) mix(*value);
    }
    template <class T> void mix(const std::vector<T>& values) {
        mix(static_cast<double>(values.size()));
        for (const T& value : values) mix(value);
    }
    template <int D> void mix(Vec<D> vector) {
        for (int axis = 0; axis < D; ++axis) mix(vector[axis]);
    }

    // Only one product waits for the last number.
    void mix(double number) {
        number += 0.0;
        std::uint64_t bits = 0;
        std::memcpy(&bits, &number, sizeof bits);
        state_ = (std::rotl(state_, 29) + scrambled(bits)) * golden;
    }

    /// SplitMix64.
    static std::uint64_t scrambled(std::uint64_t bits) {
        bits += golden;
        bits = (bits ^ bits >> 30U) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ bits >> 27U) * 0x94d049bb133111eb;
        return bits ^ bits >> 31U;
    }

    static constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;
    std::uint64_t state_ = 0;
};

} // namespace carom::detail
