#include "view/placement.hpp"
#include "view/tool.hpp"

#include <deque>
#include <utility>

namespace carom::view {
namespace {

constexpr double radians_per_unit = 0.008;
constexpr double follow_seconds = 0.03;
/// Of a held ball, in diagonals of the scene and seconds of watching.
constexpr double most_acceleration = 30;
/// A throw has the pointer's mean velocity over this time.
constexpr double throw_seconds = 0.1;

/// Selects, carries and throws a ball, and moves the selected obstacle. Anywhere else it moves the
/// camera, since obstacles may fill the window.
class GrabTool final : public Tool {
public:
    void press(Workbench& bench, Pointer pointer) override {
        const draw::Ball* ball = ball_at(bench.state(), bench.view(), pointer.pixel);
        held_ = ball != nullptr ? ball->id : BallId{};
        path_ = {pointer};
        pressed_at_ = pointer.pixel;
        pressed_ = true;
        dragging_ = false;
        moves_obstacle_ = false;
        if (ball == nullptr) return press_beside_balls(bench, pointer.pixel);
        bench.select(held_);
        anchor_ = ball->position;
        grip_ = anchor_ - bench.view().point_at(pointer.pixel, anchor_);
    }

    void drag(Workbench& bench, Pointer pointer) override {
        const double moved = draw::length(pointer.pixel - pressed_at_) / bench.viewport.unit;
        dragging_ = dragging_ || moved > click_slack;
        if (!dragging_) return;
        if (moves_obstacle_) {
            shift_obstacle(bench, pointer.pixel);
        } else if (held_ == BallId{}) {
            move_camera(bench, pointer.pixel - path_.back().pixel);
        }
        path_.push_back(pointer);
        while (path_.size() > 2 && path_[1].seconds < pointer.seconds - throw_seconds) {
            path_.pop_front();
        }
    }

    void hold(Workbench& bench, double /*elapsed*/) override {
        const draw::Ball* ball = bench.state().find(held_);
        if (!dragging_ || ball == nullptr) return;
        bench.player.playing() ? steer(bench, *ball) : carry(bench, *ball);
    }

    void release(Workbench& bench, Pointer pointer) override {
        drag(bench, pointer);
        pressed_ = false;
        if (!dragging_ && held_ == BallId{}) bench.select({}, under_press_);
        const draw::Ball* ball = bench.state().find(held_);
        if (!dragging_ || ball == nullptr) return;
        if (!bench.player.playing()) carry(bench, *ball);
        const draw::Projection view = bench.view();
        const Vec3 way = view.point_at(pointer.pixel, anchor_) -
                         view.point_at(pixel_at(pointer.seconds - throw_seconds), anchor_);
        bench.player.edit([](draw::Stage& stage) { stage.let_go(); });
        const Vec3 velocity = way / (throw_seconds * bench.player.rate());
        bench.change_ball(held_, [velocity](draw::Ball& thrown) { thrown.velocity = velocity; });
    }

    void preview(Workbench& bench, Vec2 pixel, draw::Pen& pen) const override {
        const draw::State& state = bench.state();
        const draw::Ball* ball = pressed_ ? state.find(held_) : ball_at(state, pen.view(), pixel);
        if (ball == nullptr) return;
        const draw::Projected seen = pen.view().of(ball->position);
        if (pressed_ && dragging_) {
            pen.line(seen.pixel, pixel, {draw::faded(draw::color::ink, 0.5), 1.5});
        } else if (!pressed_) {
            pen.ring(seen.pixel, ball->radius * seen.scale + 2 * bench.viewport.unit,
                     {draw::color::obstacle, 1.5});
        }
    }

private:
    void press_beside_balls(Workbench& bench, Vec2 pixel) {
        const draw::Obstacle* obstacle = obstacle_at(bench.state(), bench.view(), pixel);
        under_press_ = obstacle != nullptr ? obstacle->id : ObstacleId{};
        if (obstacle == nullptr || obstacle != bench.selected_obstacle()) return;
        moves_obstacle_ = true;
        const std::optional<SolidSpot> solid = solid_at(bench.state(), bench.view(), pixel);
        anchor_ = solid && obstacle->facets ? solid->spot.point : draw::pivot_of(obstacle->shape);
    }

    void shift_obstacle(Workbench& bench, Vec2 pixel) const {
        const draw::Projection view = bench.view();
        const Vec3 shift =
            view.point_at(pixel, anchor_) - view.point_at(path_.back().pixel, anchor_);
        if (shift == Vec3{} || bench.selected_obstacle() == nullptr) return;
        bench.player.edit(
            [id = under_press_, shift](draw::Stage& stage) { stage.shift_obstacle(id, shift); });
    }

    static void move_camera(Workbench& bench, Vec2 pixels) {
        if (!bench.camera.perspective) return bench.camera.pan(pixels, bench.viewport);
        const Vec2 angles = pixels * (radians_per_unit / bench.viewport.unit);
        bench.camera.orbit(-angles.x, angles.y);
    }

    [[nodiscard]] Vec3 target(const Workbench& bench) const {
        return bench.view().point_at(path_.back().pixel, anchor_) + grip_;
    }

    /// A pointer stays where it was last heard of.
    [[nodiscard]] Vec2 pixel_at(double seconds) const {
        Vec2 pixel = path_.front().pixel;
        for (const Pointer& pointer : path_) {
            if (pointer.seconds <= seconds) pixel = pointer.pixel;
        }
        return pixel;
    }

    void carry(Workbench& bench, draw::Ball ball) const {
        const Vec3 was = std::exchange(ball.position, target(bench));
        const std::optional<Vec3> place = free_place_for(ball, bench.state(), bench.view());
        if (!place || *place == was) return;
        bench.change_ball(held_, [to = *place](draw::Ball& moved) { moved.position = to; });
    }

    void steer(Workbench& bench, const draw::Ball& ball) const {
        const double rate = bench.player.rate();
        const double acceleration =
            most_acceleration * bench.camera.bounds.diagonal() / (rate * rate) +
            draw::length(bench.state().gravity);
        const Steering<3> pull{.target = inside_walls(bench.state(), target(bench), ball.radius),
                               .max_force = ball.mass * acceleration,
                               .lag = follow_seconds * rate};
        bench.player.edit([id = held_, pull](draw::Stage& stage) { stage.hold(id, pull); });
    }

    BallId held_{};
    ObstacleId under_press_{};
    bool moves_obstacle_ = false;
    bool pressed_ = false;
    bool dragging_ = false;
    Vec2 pressed_at_;
    Vec3 anchor_; ///< Where the thing was taken. It stays that far from the viewer.
    Vec3 grip_;   ///< From the pointer to the ball's centre.
    std::deque<Pointer> path_;
};

} // namespace

std::unique_ptr<Tool> make_grab_tool() { return std::make_unique<GrabTool>(); }

} // namespace carom::view
