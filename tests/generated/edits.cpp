#include "generated/trial.hpp"

namespace carom::test {
namespace {

template <int D> void join(const Edit<D>& edit, World<D>& world) {
    const std::vector<BallId> balls = world.balls();
    JointDef<D> joint = edit.joint;
    joint.a = balls[edit.target % balls.size()];
    if (joint.anchor || balls.size() == 1) {
        joint.anchor = world.position(joint.a) + edit.vector;
    } else {
        joint.b = balls[(edit.target + 1) % balls.size()];
    }
    const double distance =
        norm((joint.anchor ? *joint.anchor : world.position(joint.b)) - world.position(joint.a));
    joint.length = distance * joint.length.value_or(1);
    const std::optional<Box<D>> box = world.definition().box;
    if (box && box->periodic != decltype(Box<D>::periodic){} &&
        std::max(distance, *joint.length) > 3)
        return;
    const double mass =
        std::min(world.ball(joint.a).mass, joint.anchor ? 1e99 : world.ball(joint.b).mass);
    joint.stiffness *= mass;
    joint.damping *= mass;
    if (distance > 0.01) world.add_joint(joint);
}

template <int D> void drive(const Edit<D>& edit, World<D>& world) {
    if (edit.kind == EditKind::set_wind) return world.set_wind(edit.vector);
    if (edit.kind == EditKind::cut_joint) {
        const std::vector<JointId> joints = world.joints();
        if (!joints.empty()) world.remove_joint(joints[edit.target % joints.size()]);
        return;
    }
    if (edit.kind == EditKind::set_motor) {
        for (const ObstacleId id : world.obstacles()) {
            const ObstacleDef<D> obstacle = world.obstacle(id);
            if (obstacle.hinge || obstacle.slider)
                world.set_motor(id, edit.vector.x, 100 * std::abs(edit.vector.y));
        }
        return;
    }
    if (world.ball_count() == 0) return;
    if (edit.kind == EditKind::join) return join(edit, world);
    const BallId id = world.balls()[edit.target % world.ball_count()];
    const BallDef<D> ball = world.ball(id);
    if (edit.kind == EditKind::stop_steering || ball.pocketed) return world.stop_steering(id);
    if (edit.kind == EditKind::set_force && !world.definition().cloth)
        return world.set_force(id, edit.vector * ball.mass);
    world.steer(id,
                {edit.ball.position, 10 * norm(edit.vector) * ball.mass, edit.ball.velocity, 0.3});
}

} // namespace

template <int D> void apply(const Edit<D>& edit, World<D>& world) {
    if (edit.kind >= EditKind::join) return drive(edit, world);
    const std::vector<BallId> balls = world.balls();
    const std::vector<ObstacleId> obstacles = world.obstacles();
    if (edit.kind == EditKind::add_ball) return void(world.add_ball(edit.ball));
    if (edit.kind == EditKind::set_gravity) return world.set_gravity(edit.vector);
    if (edit.kind == EditKind::remove_obstacle || edit.kind == EditKind::stop_obstacle) {
        if (obstacles.empty()) return;
        const ObstacleId id = obstacles[edit.target % obstacles.size()];
        return edit.kind == EditKind::stop_obstacle ? world.set_motion(id, {})
                                                    : world.remove_obstacle(id);
    }
    if (balls.empty()) return;
    const BallId id = balls[edit.target % balls.size()];
    BallDef<D> ball = world.ball(id);
    if (edit.kind == EditKind::remove_ball || ball.pocketed) return world.remove_ball(id);
    if (edit.kind == EditKind::push) return world.push(id, edit.vector * ball.mass);
    if (edit.kind == EditKind::spin) {
        ball.angular_velocity.z += edit.vector.x;
        return world.set_ball(id, ball);
    }
    ObstacleDef<D> cover = edit.obstacle;
    const Vec<D> offset = ball.position + edit.vector * (ball.radius / 30) -
                          std::exchange(cover.pivot, std::nullopt).value_or(cover.position);
    if (cover.points.empty() || cover.type == ObstacleType::lathe) {
        cover.position += offset;
    } else {
        for (Vec<D>& point : cover.points) point += offset;
    }
    world.add_obstacle(cover);
}

template void apply(const Edit<2>&, World<2>&);
template void apply(const Edit<3>&, World<3>&);

} // namespace carom::test
