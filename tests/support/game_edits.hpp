// Random edits of every kind, for any number of engines that must agree.
#pragma once

#include "support/engines.hpp"
#include "support/rough_scenes.hpp"

namespace carom::test {

template <int D> class GameEdits {
public:
    GameEdits(const TestScene<D>& scene, std::uint64_t seed)
        : scene_(&scene), random_(seed), unit_(scene.balls[0].radius) {}

    void edit(Engine<D>& engine) {
        const auto ball = static_cast<detail::Index>(random_.between(0, engine.size()));
        const std::vector<ObstacleId> obstacles = engine.journal().obstacles.all();
        const double choice = random_.between(0, 10);
        if (choice < 1 || !engine.state().motions.exists(ball)) {
            engine.add_ball(any_ball());
        } else if (choice < 2) {
            engine.remove_ball(ball);
        } else if (choice < 3) {
            engine.set_ball(ball, any_ball());
        } else if (choice < 5) {
            if (!engine.ball(ball).pocketed) engine.set_velocity(ball, any_velocity());
        } else if (choice < 6.5 || obstacles.empty()) {
            engine.add_obstacle(any_obstacle());
        } else {
            edit_obstacle(
                engine,
                obstacles[static_cast<std::size_t>(random_.between(0, obstacles.size()))].index);
        }
    }

private:
    Vec<D> any_velocity() {
        return random_.normal_vector<D>() * (unit_ * random_.log_between(0.3, 10));
    }

    BallDef<D> any_ball() {
        BallDef<D> ball =
            scene_->balls[static_cast<std::size_t>(random_.between(0, scene_->balls.size()))];
        if (random_.chance(0.2)) ball.gravity_scale = random_.normal();
        if (random_.chance(0.2)) ball.group = ball.mask = 2;
        if (random_.chance(0.3)) ball.material = 1;
        if (random_.chance(0.3)) {
            ball.final_radius = ball.radius * random_.log_between(0.3, 2);
            ball.growth = (*ball.final_radius - ball.radius) * random_.log_between(0.5, 20);
        }
        return ball;
    }

    ObstacleDef<D> any_obstacle() {
        ObstacleDef<D> obstacle =
            random_obstacle(random_, scene_->world.box.value_or(Box<D>{}), 3 * unit_);
        obstacle.sensor = random_.chance(0.25);
        if (!obstacle.sensor && obstacle.type == ObstacleType::peg && random_.chance(0.2))
            obstacle.type = ObstacleType::pocket;
        if (random_.chance(0.15)) obstacle.kick = unit_;
        return obstacle;
    }

    void edit_obstacle(Engine<D>& engine, detail::Index obstacle) {
        if (random_.chance(0.25)) return engine.remove_obstacle(obstacle);
        if (random_.chance(0.2)) return engine.set_obstacle(obstacle, any_obstacle());
        Motion<D> motion;
        if (random_.chance(0.6)) motion.velocity = any_velocity() / 3;
        if (random_.chance(0.6)) motion.angular_velocity = random_.normal_vector<3>();
        if (random_.chance(0.7)) motion.duration = random_.between(0, 0.5);
        engine.set_motion(obstacle, motion);
    }

    const TestScene<D>* scene_;
    Random random_;
    double unit_;
};

} // namespace carom::test
