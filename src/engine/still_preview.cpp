#include "engine/still_preview.hpp"

#include "engine/queries.hpp"

#include <set>

namespace carom::detail {
namespace {

template <int D> ObstacleDef<D> as_peg(const BallDef<D>& ball) {
    return {.position = ball.position,
            .radius = ball.radius,
            .restitution = ball.restitution,
            .friction = ball.friction,
            .group = ball.group,
            .mask = ball.mask,
            .material = ball.material,
            .restitution_falloff = ball.restitution_falloff,
            .tangential_restitution = ball.tangential_restitution};
}

/// Without what would add balls, or needs the others to move.
template <int D> WorldDef<D> stilled(WorldDef<D> settings) {
    if (settings.box) settings.box->shear_rate = 0;
    settings.thermostat.reset();
    settings.well.reset();
    settings.sources.clear();
    return settings;
}

/// The world of one ball, and the box within which that ball can meet nothing that it lacks.
template <int D> class Surroundings {
public:
    Surroundings(Engine<D>& world, const BallDef<D>& ball, BallId ignored)
        : world_(world), own_(stilled(world.settings())), filter_{.mask = ball.mask,
                                                                  .ignore = ignored,
                                                                  .sensors = true} {
        bring_moving_obstacles();
        // First what it may start in, which it is then put down on as on any other world.
        furnish({ball.position, ball.position}, ball.radius);
        own_.add_ball(ball);
        if (ignored != BallId{}) bring_ties(ignored.index);
    }

    std::vector<Leg<D>> trace(const PreviewOptions& options) {
        std::vector<Leg<D>> legs = own_.trace(0, options, [this](double end) { return lead(end); });
        for (Leg<D>& leg : legs) {
            if (leg.hit.kind == Kind::obstacle) leg.hit = originals_[leg.hit.obstacle.index];
        }
        return legs;
    }

private:
    /// A stretch of the path is as long as it can be with about this many things near it.
    static constexpr std::size_t things_in_a_stretch = 16;

    /// They may come from anywhere. Zones come along, since their order counts.
    void bring_moving_obstacles() {
        const WorldState<D>& state = world_.state();
        if (!world_.obstacles().any_moves() && state.mounts.empty() &&
            state.motions.sensors.forces.empty())
            return;
        for (const ObstacleId id : world_.journal().obstacles.all()) {
            const ObstacleDef<D>& obstacle = world_.obstacles().as_placed(id.index);
            if (obstacle.zone || is_mounted(obstacle) ||
                surfaces_for(state.motions, obstacle).mover_of(id.index).moves())
                bring({.kind = Kind::obstacle, .obstacle = id});
        }
    }

    /// The other end of each joint becomes an anchor.
    void bring_ties(Index ball) {
        const Joints<D>& joints = world_.state().motions.joints;
        own_.steer(0, world_.steering(ball));
        for (const Index slot : joints.of(ball)) {
            JointDef<D> joint = joints[slot].given;
            if (!joint.anchor) joint.anchor = world_.position(joints[slot].other_than(ball));
            joint.a = own_.journal().balls.of(0);
            joint.b = {};
            if (world_.state().motions.is_in_play(joints[slot])) own_.add_joint(joint);
        }
    }

    void bring(const Thing& thing) {
        const bool is_a_ball = thing.kind == Kind::ball;
        const Index slot = is_a_ball ? thing.ball.index : thing.obstacle.index;
        if (thing.kind == Kind::wall ||
            (!is_a_ball && only_senses(world_.obstacles().as_placed(slot))))
            return;
        if (!brought_.insert({static_cast<Index>(thing.kind), slot}).second) return;
        own_.add_obstacle(is_a_ball ? as_peg(world_.ball(slot)) : world_.obstacle(slot));
        originals_.push_back(thing);
    }

    /// The room that is left between the box and its things is for the shifts of a tick.
    std::vector<Thing> near(const Bounds<D>& path, double radius) {
        return overlapping(world_.state(), path.widened(radius), 2 * radius, filter_);
    }
    void furnish(const Bounds<D>& path, double radius) {
        furnish(path, radius, near(path, radius));
    }
    void furnish(const Bounds<D>& path, double radius, const std::vector<Thing>& things) {
        for (const Thing& thing : things) bring(thing);
        furnished_ = path.widened(radius);
        radius_ = radius;
    }

    void furnish_next_stretch(const Path<D>& from, Vec<D> acceleration, double time_left) {
        for (stretch_ = std::max(stretch_, 4 * from.radius);; stretch_ /= 2) {
            const double wait = std::min(
                time_left, time_to_close(stretch_, -length(from.velocity), -length(acceleration)));
            const Bounds<D> path = swept(from.position, from.velocity, acceleration, wait);
            const std::vector<Thing> things = near(path, from.radius);
            if (things.size() > 2 * things_in_a_stretch && stretch_ > 4 * from.radius) continue;
            if (things.size() < things_in_a_stretch)
                stretch_ = std::min(2 * stretch_, tolerance::largest_number);
            return furnish(path, from.radius, things);
        }
    }

    /// How far time may go with the ball inside the furnished box, which moves on with it.
    double lead(double end) {
        const WorldState<D>& state = own_.state();
        const Vec<D> acceleration = state.motions.acceleration(0);
        const Path<D> from = anchored_at(state.motions.paths[0], acceleration, state.clock.now);
        const double now = state.clock.time();
        if (from.radius > radius_ ||
            furnished_.widened(-radius_ / 2).way_to(from.position) != Vec<D>{})
            furnish_next_stretch(from, acceleration, std::max(end - now, 0.0));
        double wait = never;
        for (int axis = 0; axis < D; ++axis) {
            const double at = from.position[axis];
            const double v = from.velocity[axis];
            wait = std::min({wait, time_to_close(at - furnished_.min[axis], v, acceleration[axis]),
                             time_to_close(furnished_.max[axis] - at, -v, -acceleration[axis])});
        }
        return std::min(end, std::max(now + wait, stepped(now, 1)));
    }

    Engine<D>& world_;
    Engine<D> own_;
    Filter filter_;
    std::set<std::pair<Index, Index>> brought_; ///< Kinds and slots.
    std::vector<Thing> originals_;              ///< Of the obstacles of `own_`.
    Bounds<D> furnished_;
    double radius_ = 0; ///< The largest that the box was furnished for.
    double stretch_ = 0;
};

} // namespace

template <int D>
std::vector<Leg<D>> trace_among_still(Engine<D>& world, const BallDef<D>& ball, BallId ignored,
                                      const PreviewOptions& options) {
    return Surroundings<D>(world, ball, ignored).trace(options);
}

template std::vector<Leg<2>> trace_among_still(Engine<2>&, const BallDef<2>&, BallId,
                                               const PreviewOptions&);
template std::vector<Leg<3>> trace_among_still(Engine<3>&, const BallDef<3>&, BallId,
                                               const PreviewOptions&);

} // namespace carom::detail
