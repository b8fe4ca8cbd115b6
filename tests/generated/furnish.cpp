#include "generated/trial.hpp"

namespace carom::test {
namespace {

template <int D> class Furnisher {
public:
    Furnisher(Trial<D>& trial, Random& random)
        : trial_(trial), world_(trial.world), random_(random),
          lossless_(world_.restitution == 1 && world_.friction == 0 && random.chance(0.8)) {}

    void furnish() {
        if (!world_.cloth && random_.chance(0.5)) add_forces();
        for (ObstacleDef<D>& obstacle : world_.obstacles) {
            if (obstacle.type == ObstacleType::pocket) {
                obstacle.capture_speed = random_.between(0, 3);
            } else if (!obstacle.sensor && random_.chance(0.3)) {
                mount(obstacle);
            }
        }
        while (!lossless_ && !world_.cloth && random_.chance(0.25))
            world_.obstacles.push_back(zone());
        const bool chained = random_.chance(0.5);
        for (std::size_t ball = 0; random_.chance(ball == 0 ? 0.6 : 0.75); ++ball)
            trial_.edits.push_back(joint(0, chained ? ball : some(100)));
        for (double time = 0; random_.chance(0.5);) {
            time += random_.log_between(0.01, 2);
            Edit<D> edit = joint(time, some(100));
            edit.kind = static_cast<EditKind>(static_cast<std::size_t>(EditKind::join) +
                                              some(lossless_ ? 1 : 6));
            edit.ball = {.position = vector(0.1, 5), .velocity = vector(0.1, 10)};
            if (edit.kind != EditKind::join) edit.vector = vector(0.1, 20);
            if (time < trial_.duration) trial_.edits.push_back(edit);
        }
        std::stable_sort(trial_.edits.begin(), trial_.edits.end(),
                         [](const Edit<D>& a, const Edit<D>& b) { return a.time < b.time; });
    }

private:
    std::size_t some(int most) { return static_cast<std::size_t>(random_.between(0, most + 1)); }
    Vec<D> vector(double least, double most) {
        return random_.template direction<D>() * random_.log_between(least, most);
    }
    std::optional<double> perhaps(double chance, double least, double most) {
        return random_.chance(chance) ? std::optional(random_.log_between(least, most))
                                      : std::nullopt;
    }

    void add_forces() {
        while (random_.chance(0.3))
            world_.attractors.push_back(
                {vector(0.1, 5), random_.between(-10, 60), random_.between(0.5, 2)});
        for (BallDef<D>& ball : trial_.balls) {
            if (random_.chance(0.1)) ball.force = vector(0.1, 30) * ball.mass;
        }
        if (lossless_) return;
        world_.drag = perhaps(0.4, 0.01, 10).value_or(0);
        world_.quadratic_drag = perhaps(0.3, 0.001, 1).value_or(0);
        world_.angular_drag = perhaps(0.3, 0.01, 10).value_or(0);
        world_.restitution_falloff = perhaps(0.2, 0.01, 1).value_or(0);
        if (random_.chance(0.2)) world_.wind = vector(0.1, 10);
        if (world_.deceleration > 0 && random_.chance(0.6)) world_.gravity = vector(0.1, 5);
        for (BallDef<D>& ball : trial_.balls) {
            ball.drag = perhaps(0.05, 0.01, 10);
            ball.deceleration = perhaps(0.05, 0.1, 20);
            ball.restitution_falloff = perhaps(0.05, 0.01, 1);
            if (const auto spare = perhaps(0.05, 0.1, 10))
                ball.max_speed = norm(ball.velocity) + *spare;
            if (random_.chance(0.03))
                ball.torque = {0, 0, ball.mass * ball.radius * random_.between(-1, 1)};
        }
    }

    ObstacleDef<D> zone() {
        ObstacleDef<D> zone{.position = vector(0.1, 5), .radius = random_.between(1, 4)};
        if (random_.chance(0.5)) {
            zone.type = ObstacleType::block;
            for (int axis = 0; axis < D; ++axis) zone.size[axis] = random_.between(1, 9);
            zone.orientation = random_.chance(0.5) ? 0 : random_.between(0, 3);
            zone.radius = random_.chance(0.8) ? 0 : 0.3;
        } else if (D == 2 && random_.chance(0.4)) {
            zone = {.type = ObstacleType::polygon,
                    .points = {vector(1, 5), vector(1, 5), vector(1, 5)}};
        }
        zone.zone = {.drag = perhaps(0.5, 0.1, 10),
                     .quadratic_drag = perhaps(0.2, 0.01, 1),
                     .deceleration = perhaps(0.3, 0.1, 20)};
        if (random_.chance(0.5))
            zone.zone->gravity = random_.chance(0.5) ? -world_.gravity : vector(0.1, 20);
        if (random_.chance(0.2)) zone.zone->wind = vector(0.1, 10);
        if (random_.chance(0.1)) zone.velocity = vector(0.1, 3);
        zone.sensor = random_.chance(0.2);
        return zone;
    }

    void mount(ObstacleDef<D>& obstacle) {
        const double inertia = random_.log_between(0.3, 100);
        const double stiffness = inertia * perhaps(0.4, 1, 300).value_or(0);
        const double damping = lossless_ ? 0 : inertia * perhaps(0.4, 0.1, 10).value_or(0);
        std::optional<Vec2> limits;
        if (!lossless_ && random_.chance(0.6))
            limits = {-random_.between(0, 1), random_.chance(0.3) ? 0 : random_.between(0, 1)};
        const std::optional<double> motor =
            lossless_ ? std::nullopt : perhaps(0.3, 0.1 * inertia, 100 * inertia);
        const double speed = random_.chance(0.3) ? 0 : random_.between(-5, 5);
        obstacle.velocity = {};
        obstacle.angular_velocity = {};
        obstacle.duration.reset();
        if (random_.chance(0.6)) {
            obstacle.hinge = {inertia, random_.direction<3>(), 0, limits, stiffness, damping};
            if (motor) obstacle.hinge->motor = {speed, *motor};
            return;
        }
        obstacle.slider = {inertia,   vector(1, 1), 0,  limits,
                           stiffness, damping,      {}, limits || stiffness > 0 ? 1.0 : 0};
        if (motor) obstacle.slider->motor = {speed, *motor};
    }

    Edit<D> joint(double time, std::size_t ball) {
        Edit<D> edit{time, EditKind::join, ball, vector(0.5, 4)};
        JointDef<D>& joint = edit.joint;
        joint.type = static_cast<JointType>(some(2));
        if (random_.chance(0.3)) joint.anchor.emplace();
        if (joint.type == JointType::rope) {
            joint.length = perhaps(0.5, 1, 2);
            joint.restitution = lossless_ ? 1 : perhaps(0.4, 0.1, 1).value_or(0);
        } else if (joint.type == JointType::spring) {
            joint.length = random_.between(0, 1.5);
            joint.stiffness = random_.log_between(0.5, 300);
            joint.damping = lossless_ ? 0 : perhaps(0.5, 0.1, 10).value_or(0);
        }
        return edit;
    }

    Trial<D>& trial_;
    WorldDef<D>& world_;
    Random& random_;
    bool lossless_;
};

} // namespace

template <int D> void furnish(Trial<D>& trial, Random& random) {
    Furnisher<D>(trial, random).furnish();
}

template void furnish(Trial<2>&, Random&);
template void furnish(Trial<3>&, Random&);

} // namespace carom::test
