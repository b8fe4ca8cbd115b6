#include "run/origin.hpp"

#include "snapshot/snapshot.hpp"

#include <bit>

namespace carom::run {
namespace {

/// Is set in the second hash of all origins but those from revision 1.
constexpr std::uint64_t durable_mark = std::uint64_t{1} << 32U;

/// Checkpoints hold its values, so unlike `World::hash` it never changes.
class LastingHash {
public:
    void add(const auto&... values) { (mix(values), ...); }
    [[nodiscard]] std::uint64_t value() const { return state_; }

private:
    template <int D> void mix(Vec<D> vector) {
        for (int axis = 0; axis < D; ++axis) mix(vector[axis]);
    }
    template <class T> void mix(const std::optional<T>& value) { mix(value.value_or(-1)); }

    // The finaliser of SplitMix64.
    void mix(double number) {
        state_ = (state_ ^ std::bit_cast<std::uint64_t>(number + 0.0)) + 0x9e3779b97f4a7c15;
        state_ = (state_ ^ state_ >> 30U) * 0xbf58476d1ce4e5b9;
        state_ = (state_ ^ state_ >> 27U) * 0x94d049bb133111eb;
        state_ ^= state_ >> 31U;
    }

    std::uint64_t state_ = 0;
};

/// What `World::hash` gave in revision 1.
template <int D> std::uint64_t hash_of_state(const World<D>& world) {
    LastingHash hash;
    hash.add(world.time(), world.gravity());
    for (const BallId id : world.balls()) {
        const BallDef<D> ball = world.ball(id);
        hash.add(id.index, ball.position, ball.velocity, ball.angular_velocity, ball.radius,
                 ball.mass, ball.asleep, ball.pocketed);
    }
    for (const ObstacleDef<D>& own : world.definition().obstacles) {
        if (own.sensor) continue;
        hash.add(own.position, own.radius, own.normal, own.velocity, own.angular_velocity);
        for (const Vec<D>& point : own.points) hash.add(point);
    }
    return hash.value();
}

template <int D> void add_thermal_settings(const WorldDef<D>& settings, LastingHash& hash) {
    const auto [range, depth] = settings.well.value_or(Well{});
    const auto [temperature, rate] = settings.thermostat.value_or(Thermostat{});
    const Box<D> box = settings.box.value_or(Box<D>{});
    hash.add(range, depth, temperature, rate, box.temperature, box.shear_rate, settings.seed,
             settings.sources.size());
}

} // namespace

template <int D> Origin origin_of(const World<D>& world) {
    const std::vector<std::uint8_t> snapshot = world.save();
    return {hash_of_state(world), durable_mark | detail::checksum(detail::durable_part(snapshot))};
}

template <int D> std::uint64_t constants_of(const World<D>& world) {
    const WorldDef<D> settings = world.definition();
    LastingHash hash;
    hash.add(settings.restitution, settings.friction, settings.rolling_resistance,
             settings.deceleration, settings.rest.sleep);
    hash.add(settings.drag, settings.quadratic_drag, settings.angular_drag,
             settings.restitution_falloff, settings.attractors.size(), world.joints().size());
    if (const auto& box = settings.box) {
        hash.add(box->min, box->max, box->restitution, box->friction, box->material,
                 box->restitution_falloff);
        for (const bool periodic : box->periodic) hash.add(periodic);
    }
    add_thermal_settings(settings, hash);
    if (const auto& cloth = settings.cloth) {
        hash.add(cloth->sliding, cloth->rolling, cloth->spinning, cloth->gravity, cloth->ball_throw,
                 cloth->cushion_height);
    }
    for (const MaterialPair& pair : settings.materials)
        hash.add(pair.a, pair.b, pair.restitution, pair.friction, pair.restitution_falloff);
    const auto add_own = [&](const auto& own) {
        hash.add(own.restitution, own.friction, own.group, own.mask, own.material,
                 own.restitution_falloff);
    };
    for (const ObstacleDef<D>& obstacle : settings.obstacles) {
        add_own(obstacle);
        hash.add(static_cast<int>(obstacle.type), obstacle.closed, obstacle.kick, obstacle.sensor,
                 obstacle.capture_speed, obstacle.zone.has_value(), obstacle.hinge.has_value(),
                 obstacle.slider.has_value());
    }
    for (const BallId id : world.balls()) {
        const BallDef<D> ball = world.ball(id);
        add_own(ball);
        hash.add(ball.inertia, ball.gravity_scale, ball.drag, ball.quadratic_drag,
                 ball.angular_drag, ball.deceleration, ball.force, ball.torque, ball.max_speed);
    }
    return hash.value();
}

template <int D> std::uint64_t flagged_values_of(const World<D>& world) {
    const WorldDef<D> settings = world.definition();
    LastingHash hash;
    hash.add(world.gravity(), settings.restitution);
    if (const auto& box = settings.box) {
        hash.add(box->min, box->max);
        for (const bool periodic : box->periodic) hash.add(periodic);
    }
    add_thermal_settings(settings, hash);
    for (const BallId id : world.balls()) hash.add(world.ball(id).radius);
    return hash.value();
}

bool is_same_start(const Origin& one, const Origin& other, bool have_same_constants) {
    const bool are_of_one_kind = (one[1] & durable_mark) == (other[1] & durable_mark);
    return are_of_one_kind ? one == other : one[0] == other[0] && have_same_constants;
}

template Origin origin_of(const World<2>&);
template Origin origin_of(const World<3>&);
template std::uint64_t constants_of(const World<2>&);
template std::uint64_t constants_of(const World<3>&);
template std::uint64_t flagged_values_of(const World<2>&);
template std::uint64_t flagged_values_of(const World<3>&);

} // namespace carom::run
