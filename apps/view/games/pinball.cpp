#include "view/games/pinball.hpp"

#include "view/grouped.hpp"

namespace carom::view {
namespace {

std::uint64_t points_for(const ObstacleDef2& shape) {
    if (shape.sensor) return 500;
    if (shape.hinge) return 50;
    if (shape.kick > 0) return detail::form_of(shape) == detail::Form::disc ? 100 : 10;
    return 0;
}

} // namespace

std::unique_ptr<Pinball> Pinball::find_in(Workbench& bench) {
    const draw::State& state = bench.state();
    if (state.dimensions != 2) return nullptr;
    const draw::Stage& stage = bench.player.stage();
    const World2& world = stage.world_2d();
    const double height = std::abs(dot(draw::extent_of(state).size(), draw::unit(state.gravity)));
    std::optional<PinballParts> parts = find_pinball_parts(world, height);
    if (!parts) return nullptr;
    BallDef2 ball{.position = draw::from_space<2>(bench.camera.bounds.centre()),
                  .radius = stage.scales().radius};
    if (world.ball_count() > 0) ball = world.ball(world.balls().front());
    ball.pocketed = ball.asleep = false;
    return std::make_unique<Pinball>(std::move(*parts), ball);
}

std::uint64_t Pinball::score(const draw::Stage& stage) {
    std::uint64_t sum = 0;
    for (const ObstacleId id : stage.world_2d().obstacles()) {
        sum += stage.tally().visits_to(id).count * points_for(stage.world_2d().obstacle(id));
    }
    return sum;
}

void Pinball::set_button(Workbench& bench, Button button, bool down) {
    held(button) = down;
    if (!down || bench.player.activity() == Player::Activity::seeking) return;
    bench.player.play();
    const bool may_serve = bench.state().balls.empty() || bench.player.stage().tally().turns == 0;
    if (button == Button::plunger && may_serve) serve(bench);
    obey_buttons(bench);
}

void Pinball::serve(Workbench& bench) const {
    bench.player.edit([first = ball_, plunger = parts_.plunger](draw::Stage& stage) {
        World2& world = stage.world_2d();
        BallDef2 ball = first;
        if (plunger && world.contains(plunger->id)) {
            ball.position = plunger->seat(world, ball.radius);
            ball.velocity = {};
            ball.angular_velocity = {};
        }
        if (world.ball_count() == 0) world.add_ball(ball);
        world.set_ball(world.balls().front(), ball);
        if (stage.tally().turns % balls_in_a_game == 0) stage.tally() = {};
        ++stage.tally().turns;
    });
}

void Pinball::obey_buttons(Workbench& bench) {
    const auto obey = [&](const auto& part, bool wanted) {
        const World2& world = bench.player.stage().world_2d();
        if (!world.contains(part.id) || part.is_held(world) == wanted) return;
        bench.player.follow_up([=](draw::Stage& stage) { part.hold(stage.world_2d(), wanted); });
    };
    for (const Flipper& flipper : parts_.flippers) {
        obey(flipper, held(flipper.left ? Button::left : Button::right));
    }
    if (parts_.plunger) obey(*parts_.plunger, held(Button::plunger));
}

void Pinball::update(Workbench& bench) {
    // In a replay, the recorded edits move the parts.
    if (bench.player.playing() && bench.player.at_latest()) obey_buttons(bench);
}

bool Pinball::waits_for_launch(Workbench& bench) const {
    const std::vector<draw::Ball>& balls = bench.state().balls;
    const auto is_seated = [&](const draw::Ball& ball) {
        return parts_.plunger &&
               draw::length(ball.position - draw::in_space(parts_.plunger->rest)) <
                   parts_.plunger->travel + 2 * ball.radius;
    };
    return std::all_of(balls.begin(), balls.end(), is_seated);
}

void Pinball::press(Workbench& bench, Pointer pointer) {
    const bool left = bench.view().point_at(pointer.pixel).x < bench.camera.bounds.centre().x;
    Button button = left ? Button::left : Button::right;
    if (waits_for_launch(bench)) button = Button::plunger;
    under_mouse_ = button;
    set_button(bench, button, true);
}

void Pinball::cancel() {
    if (under_mouse_) held(*under_mouse_) = false;
    under_mouse_.reset();
}

Scoreboard Pinball::scoreboard(Workbench& bench) const {
    const int turns = bench.player.stage().tally().turns;
    Scoreboard board{grouped(score(bench.player.stage())),
                     "Ball " + std::to_string(turns) + " of " + std::to_string(balls_in_a_game),
                     "← → flip"};
    if (turns == 0) {
        board.status = "Practice";
        board.hint += "\nHold ↓ to start";
    } else if (!bench.state().balls.empty()) {
        if (waits_for_launch(bench)) board.hint += "\nHold ↓, and let go";
    } else if (turns < balls_in_a_game) {
        board.status = "Ball " + std::to_string(turns) + " lost";
        board.hint = "Hold ↓ for the next";
    } else {
        board.status = "Game over";
        board.hint = "Hold ↓ to play again";
    }
    return board;
}

} // namespace carom::view
