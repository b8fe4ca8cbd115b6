// Format version 1 was the engine's state in revision 1 of the physics, in order and without tags.
// This works out what that engine would have shown of it, and passes over the rest.
#include "snapshot/version_1.hpp"

#include "core/archive.hpp"
#include "models/cloth.hpp"
#include "shapes/obstacle.hpp"
#include "snapshot/derived_rest.hpp"
#include "validate/validate.hpp"

namespace carom::detail {
namespace version_1 {

constexpr Index first_piece = 1U << 31U;
constexpr Index first_sensor_piece = 3U << 30U;
constexpr std::uint8_t free_phase = 0;
constexpr std::uint8_t asleep_phase = 2;
constexpr double no_own_value = -1;
constexpr double no_final_radius = 1e50;

/// One long integer in two's complement, in units of the smallest double.
double read_exact_sum(Archive<true>& io) {
    constexpr std::size_t most_limbs = 34;
    std::uint8_t first = 0;
    std::vector<std::uint64_t> limbs;
    io(first, limbs);
    const std::size_t end = first + limbs.size();
    io.require(end <= most_limbs, "a sum");
    const bool negative = end == most_limbs && !limbs.empty() && limbs.back() >> 63U != 0;
    ExactSum sum;
    int exponent = 64 * first - 1074;
    const auto add = [&](std::uint64_t digits) {
        const double term = std::ldexp(static_cast<double>(digits), exponent);
        io.require(term < never, "a sum");
        sum.add(term);
    };
    if (negative) add(1);
    for (std::uint64_t limb : limbs) {
        if (negative) limb = ~limb;
        for (int half = 0; half < 2; ++half, limb >>= 32U, exponent += 32) add(limb & 0xffffffffU);
    }
    return negative ? -sum.value() : sum.value();
}

/// Which obstacle each piece belongs to.
class Owners {
public:
    void read(Archive<true>& io, Index first, std::size_t obstacles) {
        first_ = first;
        owners_.resize(io.count(0, sizeof(double)), no_index);
        io.take(owners_.size() * sizeof(double)); // When each was laid.
        std::vector<Index> pieces;
        io(pieces); // The free ones.
        for (Index obstacle = 0; obstacle < obstacles; ++obstacle) {
            io(pieces);
            for (const Index piece : pieces) of(piece) = obstacle;
        }
    }

    Index& of(Index piece) {
        if (piece - first_ >= owners_.size()) refuse_damage("the pieces of its obstacles");
        return owners_[piece - first_];
    }

private:
    Index first_ = 0;
    std::vector<Index> owners_;
};

template <int D> class Reader {
public:
    explicit Reader(std::span<const std::uint8_t> contents) : io_(contents) {}

    Description<D> read() {
        read_settings();
        read_journal();
        read_balls();
        read_obstacles();
        read_contacts();

        constexpr std::size_t steps_size = 2 * sizeof(double);
        io_.take(io_.left() - std::min(io_.left(), steps_size)); // Counters of the solver.
        CompensatedSum steps;
        io_(steps.sum, steps.error);
        out_.remainder = (steps.sum - out_.settings.time) + steps.error;
        unset_derived_rest<D>(out_.settings, out_.balls);
        return std::move(out_);
    }

private:
    /// What a ball's present state follows from, beside its `BallDef` at its anchor.
    struct Anchor {
        double time = 0;
        Vec<D> acceleration{};
        double radius = 0;
        std::uint8_t phase = 0;
    };

    bool next_flag() {
        bool flag = false;
        io_(flag);
        return flag;
    }
    void skip_list(std::size_t item_size) { io_.take(io_.count(0, item_size) * item_size); }
    /// The length of a list that has an item for each slot, or none.
    std::size_t each_or_none(std::size_t slots, bool may_be_empty) {
        const std::size_t count = io_.count(0);
        io_.require(count == slots || (count == 0 && may_be_empty), "its balls");
        return count;
    }

    void read_settings() {
        WorldDef<D>& world = out_.settings;
        if (next_flag()) {
            Box<D>& box = world.box.emplace();
            io_(box.min, box.max, box.periodic, box.restitution, box.friction, box.material);
        }
        io_(world.time, world.restitution, world.friction, world.rolling_resistance,
            world.deceleration);
        for (std::size_t left = io_.count(0); left > 0; --left) {
            MaterialPair& pair = world.materials.emplace_back();
            io_(pair.a, pair.b, pair.restitution, pair.friction);
        }
        if (next_flag()) {
            ClothDef& cloth = world.cloth.emplace();
            io_(cloth.sliding, cloth.rolling, cloth.spinning, cloth.gravity, cloth.ball_throw,
                cloth.cushion_height);
        }
        for (std::size_t left = io_.count(0); left > 0; --left) {
            GravityChange<D>& change = world.timeline.emplace_back();
            io_(change.time, change.gravity);
        }
        std::reverse(world.timeline.begin(), world.timeline.end());
        io_(world.gravity, world.rest.tick, world.rest.speed, world.rest.sleep);
        validate(world);

        io_.take(2 + sizeof(double)); // Whether `rest` was derived, and the clock's origin.
        io_(now_);
        io_.require(now_ >= 0 && now_ < never, "its clock");
        io_.take(3 * sizeof(double)); // The tick, the next tick and the threshold.
        io_(out_.wound_mass);
        io_.take(sizeof(std::uint64_t)); // The work since the origin.
    }

    void read_journal() {
        CollisionCounts& counts = out_.counts;
        io_(out_.ball_slots.generations, out_.obstacle_slots.generations, counts.ball, counts.wall,
            counts.obstacle);
        out_.sums.virial = read_exact_sum(io_);
        for (int wall = 0; wall < 2 * D; ++wall) out_.sums.wall_impulse[wall] = read_exact_sum(io_);
        for (std::size_t left = io_.count(0); left > 0; --left) {
            Event<D>& event = out_.pending.emplace_back();
            Thing& other = event.other;
            io_(event.time, event.type, event.ball.index, event.ball.generation, other.kind,
                other.wall, other.ball.index, other.ball.generation, other.obstacle.index,
                other.obstacle.generation, event.point, event.normal, event.impulse,
                event.closing_speed);
        }
    }

    void read_balls() {
        const std::vector<std::uint32_t>& generations = out_.ball_slots.generations;
        const std::size_t slots = each_or_none(generations.size(), false);
        constexpr std::size_t least_bytes_per_slot = 128;
        io_.require(slots <= io_.left() / least_bytes_per_slot, "a count");
        std::vector<BallDef<D>>& balls = out_.balls;
        balls.resize(slots);
        std::vector<Anchor> anchors(slots, {.acceleration = out_.settings.gravity});
        for (std::size_t i = 0; i < slots; ++i) {
            io_(balls[i].position, balls[i].velocity, anchors[i].time, balls[i].radius);
            anchors[i].radius = balls[i].radius;
        }
        each_or_none(slots, false);
        for (std::size_t i = 0; i < slots; ++i) read_body(balls[i], anchors[i]);
        each_or_none(slots, false);
        for (BallDef<D>& ball : balls) io_(ball.angular_velocity);
        for (std::size_t i = 0, count = each_or_none(slots, true); i < count; ++i) {
            io_(anchors[i].acceleration);
            io_.take(sizeof(double)); // Until when.
        }
        skip_list(2);              // Marks of the solver.
        skip_list(sizeof(double)); // The ends of phases.
        for (std::size_t i = 0, count = each_or_none(slots, true); i < count; ++i)
            read_trait(balls[i], anchors[i]);
        io_(out_.passages, out_.ball_slots.free);
        skip_list(sizeof(Index)); // The balls that were just put down.
        const std::size_t users = io_.count(0);
        io_.require(users <= slots, "its balls");
        for (std::size_t i = 0; i < users; ++i) io_(balls[i].user);

        std::size_t used = 0;
        for (std::size_t i = 0; i < slots; ++i) {
            if (generations[i] % 2 == 1) balls[used++] = at_present(balls[i], anchors[i]);
        }
        balls.resize(used);
    }

    void read_body(BallDef<D>& ball, Anchor& anchor) {
        double restitution = 0;
        double friction = 0;
        io_(ball.mass, ball.inertia, restitution, friction);
        if (restitution != no_own_value) ball.restitution = restitution;
        if (friction != no_own_value) ball.friction = friction;
        constexpr std::size_t recent_bounces_size = 24;
        io_.take(recent_bounces_size);
        io_(anchor.phase);
        next_flag(); // Whether it ticks.
        ball.asleep = anchor.phase == asleep_phase;
    }

    void read_trait(BallDef<D>& ball, Anchor& anchor) {
        double radius = 0;
        double time = 0;
        double final_radius = 0;
        io_(ball.group, ball.mask, ball.material, ball.pocketed, ball.gravity_scale, ball.growth,
            radius, time, final_radius);
        if (ball.growth == 0) return;
        ball.radius = radius + ball.growth * (now_ - time);
        anchor.radius = radius + ball.growth * (anchor.time - time);
        if (final_radius < no_final_radius) ball.final_radius = final_radius;
    }

    BallDef<D> at_present(BallDef<D> ball, const Anchor& anchor) {
        const double elapsed = now_ - anchor.time;
        io_.require(elapsed >= 0, "a ball");
        const std::optional<ClothDef>& cloth = out_.settings.cloth;
        if (cloth && elapsed != 0 && anchor.phase == free_phase) {
            const BallMotion<D> start{ball.velocity, ball.angular_velocity, anchor.radius,
                                      ball.inertia};
            ball.angular_velocity = ClothPhase<D>(*cloth, start).after(elapsed).spin;
        }
        const Vec<D> unwrapped =
            ball.position + (ball.velocity + anchor.acceleration * (0.5 * elapsed)) * elapsed;
        validate_vector("position", unwrapped);
        ball.position = Space<D>(out_.settings.box).wrapped(unwrapped);
        ball.velocity += anchor.acceleration * elapsed;
        validate(ball, rules_of(out_.settings));
        out_.wound_mass += (unwrapped - ball.position) * (ball.mass * ball.gravity_scale);
        return ball;
    }

    void read_obstacles() {
        const std::vector<std::uint32_t>& generations = out_.obstacle_slots.generations;
        io_(out_.obstacle_slots.free);
        solid_.read(io_, first_piece + 2 * D, generations.size());
        sensing_.read(io_, first_sensor_piece + 2 * D, generations.size());
        for (const std::uint32_t generation : generations) {
            if (generation % 2 == 0) continue;
            TurnedObstacle<D>& own = out_.obstacles.emplace_back();
            double stop = 0;
            double stride = 0;
            double laid_at = 0;
            double laid_until = 0;
            io_(own.type, own.position, own.radius, own.normal, own.points, own.closed,
                own.restitution, own.friction, own.velocity, own.angular_velocity, own.pivot,
                own.duration, own.kick, own.sensor, own.group, own.mask, own.material, own.user,
                own.rotation, stop, stride, laid_at, laid_until);
            validate<D>(own, rules_of(out_.settings));
            const RigidMotion<D> mover = mover_for<D>(own, 0);
            if (mover.moves()) own.rotation += mover.spin * (now_ - laid_at);
            carry<D>(own, mover, Space<D>(out_.settings.box), now_ - laid_at);
            validate_vector("rotation", own.rotation);
            if (stop != never) own.duration = std::max(stop - now_, 0.0);
        }

        skip_list(sizeof(double)); // When each ball last crossed a sensor.
        io_(out_.in_sensors);
        for (auto& pair : out_.in_sensors) pair = {pair.second, sensing_.of(pair.first)};
    }

    void read_contacts() {
        read_contact_list(); // The awake ones, and then each sleeping island.
        for (std::size_t left = io_.count(0); left > 0; --left) read_contact_list();
    }

    void read_contact_list() {
        constexpr std::size_t impulses = D == 2 ? 3 : 7;
        for (std::size_t left = io_.count(0); left > 0; --left) {
            Index ball = 0;
            Index partner = 0;
            io_(ball, partner);
            io_.take(4 * sizeof(double) + impulses * sizeof(float));
            if (partner < first_piece) {
                out_.ball_contacts.emplace_back(ball, partner);
            } else if (partner < first_piece + 2 * D) {
                out_.wall_contacts.emplace_back(ball, partner - first_piece);
            } else {
                out_.obstacle_contacts.emplace_back(ball, solid_.of(partner));
            }
        }
    }

    Archive<true> io_;
    Description<D> out_;
    double now_ = 0; ///< On the clock that anchors are timed by.
    Owners solid_;
    Owners sensing_;
};

} // namespace version_1

template <int D> Description<D> read_version_1(std::span<const std::uint8_t> contents) {
    return version_1::Reader<D>(contents).read();
}

template Description<2> read_version_1(std::span<const std::uint8_t>);
template Description<3> read_version_1(std::span<const std::uint8_t>);

} // namespace carom::detail
