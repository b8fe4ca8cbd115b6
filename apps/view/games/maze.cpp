#include "view/games/maze.hpp"

namespace carom::view {
namespace {

using draw::length;

constexpr double tilt_rate = 0.7; ///< In radians in a second of watching.
constexpr double full_pull = 0.3; ///< Of the viewport's height.

bool is_slab(const ObstacleDef3& shape) {
    return shape.type == ObstacleType::block || shape.type == ObstacleType::mesh;
}

/// The one of an obstacle's own axes that is nearest to `up`.
Vec3 normal_of(Quaternion turn, Vec3 up) {
    Vec3 best;
    for (int side = 0; side < 6; ++side) {
        const Vec3 axis = turn * draw::along_axis(side / 2, side % 2 == 0 ? 1 : -1);
        if (dot(axis, up) > dot(best, up)) best = axis;
    }
    return best;
}

/// Sets the board turning by the shortest way, to stop with the normal `wanted`.
void tilt(World3& world, Vec3 pivot, Vec3 wanted, double rate) {
    std::vector<ObstacleId> parts;
    std::optional<Vec3> normal;
    for (const ObstacleId id : world.obstacles()) {
        const ObstacleDef3 shape = world.obstacle(id);
        if (shape.pivot != pivot) continue;
        parts.push_back(id);
        if (!normal && is_slab(shape)) normal = normal_of(shape.orientation, wanted);
    }
    if (!normal) return;
    const Vec3 axis = draw::cross(*normal, wanted);
    const Motion3 motion{.angular_velocity = draw::unit(axis) * rate,
                         .duration = std::atan2(length(axis), dot(*normal, wanted)) / rate};
    for (const ObstacleId id : parts) world.set_motion(id, motion);
}

} // namespace

std::unique_ptr<Maze> Maze::find_in(Workbench& bench) {
    const draw::State& state = bench.state();
    if (state.dimensions != 3 || state.gravity == Vec3{}) return nullptr;
    for (const draw::Obstacle& pocket : state.obstacles) {
        if (pocket.shape.type != ObstacleType::pocket || !pocket.shape.pivot) continue;
        const auto is_board = [&](const draw::Obstacle& other) {
            return is_slab(other.shape) && other.shape.pivot == pocket.shape.pivot;
        };
        if (std::ranges::any_of(state.obstacles, is_board)) {
            return std::make_unique<Maze>(*pocket.shape.pivot);
        }
    }
    return nullptr;
}

Vec3 Maze::wanted_normal(Workbench& bench) const {
    const auto held = [this](Side side) { return int{held_.at(static_cast<std::size_t>(side))}; };
    using enum Side;
    const Vec2 pull =
        pull_.value_or(draw::unit(Vec2{held(right) - held(left), held(back) - held(front)}));
    const Vec3 up = -draw::unit(bench.state().gravity);
    const Vec3 away = draw::unit(draw::cross(up, bench.view().right()));
    const Vec3 downhill = draw::cross(away, up) * pull.x + away * pull.y;
    return draw::unit(up + downhill * std::tan(steepest));
}

void Maze::take_over(Workbench& bench) {
    if (bench.player.activity() == Player::Activity::seeking) return;
    bench.player.play();
    bench.player.edit([](draw::Stage& /*stage*/) {}); // Ends a replay, and marks a step for undo.
    changed_ = true;
    update(bench);
}

void Maze::set_side(Workbench& bench, Side side, bool down) {
    bool& held = held_.at(static_cast<std::size_t>(side));
    changed_ = changed_ || held != down;
    held = down;
    if (down) take_over(bench);
}

void Maze::update(Workbench& bench) {
    // In a replay, the recorded edits tilt the board.
    if (!changed_ || !bench.player.playing() || !bench.player.at_latest()) return;
    changed_ = false;
    const double rate = tilt_rate / bench.player.stage().scales().pace;
    bench.player.follow_up(
        [pivot = pivot_, wanted = wanted_normal(bench), rate](draw::Stage& stage) {
            tilt(stage.world_3d(), pivot, wanted, rate);
        });
}

void Maze::press(Workbench& bench, Pointer pointer) {
    drag(bench, pointer);
    take_over(bench);
}

void Maze::drag(Workbench& bench, Pointer pointer) {
    const Vec2 offset =
        (pointer.pixel - bench.view().of(pivot_).pixel) / (full_pull * bench.viewport.size.y);
    pull_ = Vec2{offset.x, -offset.y} / std::max(length(offset), 1.0);
    changed_ = true;
}

void Maze::cancel() {
    changed_ = changed_ || pull_;
    pull_.reset();
}

void Maze::preview(Workbench& /*bench*/, Vec2 pixel, draw::Pen& pen) const {
    if (pull_) pen.arrow(pen.view().of(pivot_).pixel, pixel, {faded(draw::color::ink, 0.6), 2});
}

Scoreboard Maze::scoreboard(Workbench& bench) const {
    const draw::State& state = bench.state();
    const std::size_t home = state.pocketed.size();
    Scoreboard board{std::to_string(home) + " of " + std::to_string(home + state.balls.size()),
                     "in the hole", "Tilt it with the arrow keys, or drag"};
    if (state.balls.empty()) board.hint = "R starts again";
    return board;
}

} // namespace carom::view
