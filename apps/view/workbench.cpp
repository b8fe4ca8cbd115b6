#include "view/workbench.hpp"

#include <utility>

namespace carom::view {

using draw::length;

Workbench::Workbench(draw::Stage stage, bool y_down)
    : player(std::move(stage)), new_radius(player.stage().scales().radius) {
    reset_camera(y_down);
}

const draw::State& Workbench::state() {
    if (captured_ == player.revision()) return state_;
    if (player.activity() == Player::Activity::seeking) return state_;
    captured_ = player.revision();
    player.stage().capture(state_, look_);
    if (state_.gravity != Vec3{}) last_gravity_ = length(state_.gravity);
    return state_;
}

void Workbench::observe(const draw::Look& look, bool with_charts) {
    if (look.force_chains != look_.force_chains) captured_ = 0;
    look_ = look;
    if (player.activity() == Player::Activity::seeking) return;
    const draw::State& now = state();
    const double before = std::exchange(observed_time_, now.time);
    const double pace = player.stage().scales().pace;
    const bool leapt = std::abs(now.time - before) > 0.1 * pace && !player.playing();
    if (leapt || !look.trails) trails.clear();
    if (look.trails && std::exchange(trailed_, captured_) != captured_) trails.follow(now, pace);
    if (!with_charts || std::exchange(charted_, captured_) == captured_) return;
    energy.follow(player.stage(), now);
    // A few balls make a histogram only over time.
    const double balls = static_cast<double>(now.balls.size());
    const double weight = std::max(balls / 5000, 2 * std::abs(now.time - before) / pace);
    speeds.follow(now, leapt ? 1 : std::clamp(weight, 0.02, 1.0));
}

void Workbench::change_ball(BallId id, std::function<void(draw::Ball&)> change) {
    player.edit([id, change = std::move(change)](draw::Stage& stage) {
        draw::Ball ball = stage.ball(id);
        change(ball);
        stage.set_ball(ball);
    });
}

void Workbench::remove_ball(BallId id) {
    player.edit([id](draw::Stage& stage) { stage.remove_ball(id); });
}

void Workbench::add_obstacle(ObstacleDef3 shape) {
    player.edit([shape = std::move(shape)](draw::Stage& stage) { stage.add_obstacle(shape); });
}

void Workbench::remove_obstacle(ObstacleId id) {
    player.edit([id](draw::Stage& stage) { stage.remove_obstacle(id); });
}

const draw::Obstacle* Workbench::selected_obstacle() {
    const std::vector<draw::Obstacle>& all = state().obstacles;
    const auto found = std::ranges::find(all, selected_obstacle_, &draw::Obstacle::id);
    return found != all.end() ? &*found : nullptr;
}

void Workbench::select(BallId ball, ObstacleId obstacle) {
    selected = ball;
    selected_obstacle_ = obstacle;
}

void Workbench::remove_selected() {
    if (selected_ball() != nullptr) remove_ball(selected);
    if (selected_obstacle() != nullptr) remove_obstacle(selected_obstacle_);
}

double Workbench::usual_gravity() {
    state();
    const double pace = player.stage().scales().pace;
    constexpr double fall_in_diagonals = 0.5; // As on Earth, in a room 16 by 9.
    return last_gravity_ > 0 ? last_gravity_
                             : fall_in_diagonals * camera.bounds.diagonal() / (pace * pace);
}

void Workbench::point_gravity(Vec2 direction) {
    // As if seen from the level, so that "down" is the floor however steeply one looks.
    const Vec3 wanted =
        view().right() * direction.x + Vec3{0, camera.y_down ? -direction.y : direction.y, 0};
    int nearest = 0;
    for (const int axis : {1, 2}) {
        if (std::abs(wanted[axis]) > std::abs(wanted[nearest])) nearest = axis;
    }
    const double strength = usual_gravity();
    Vec3 gravity;
    if (direction != Vec2{}) gravity[nearest] = std::copysign(strength, wanted[nearest]);
    player.edit([gravity](draw::Stage& stage) { stage.set_gravity(gravity); });
}

void Workbench::set_gravity_strength(double strength) {
    const Vec3 now = state().gravity;
    const Vec3 direction = now != Vec3{} ? draw::unit(now) : Vec3{0, camera.y_down ? 1 : -1, 0};
    const Vec3 gravity = strength > 0 ? direction * strength : Vec3{};
    player.edit([gravity](draw::Stage& stage) { stage.set_gravity(gravity); });
}

} // namespace carom::view
