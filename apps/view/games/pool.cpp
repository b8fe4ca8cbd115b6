#include "view/games/pool.hpp"

#include "draw/table.hpp"
#include "view/games/pool_marks.hpp"
#include "view/placement.hpp"

#include <utility>

namespace carom::view {
namespace {

/// In the viewport's units: the drag for full power, and the least that is a shot.
constexpr double longest_pull = 220;
constexpr double shortest_pull = longest_pull * Shot::least_power;

/// The scene must have a ball.
draw::Ball cue_ball(Workbench& bench) {
    const draw::Stage& stage = bench.player.stage();
    return stage.ball(stage.world_2d().balls().front());
}

/// A ball that only spins like a top stays where it is.
bool stays_put(const draw::Ball& ball) {
    return ball.velocity == Vec3{} && ball.spin.x == 0 && ball.spin.y == 0;
}

/// The cue ball, at the free place on the table that is nearest to the pointer.
std::optional<draw::Ball> cue_ball_at(Workbench& bench, Vec2 pixel) {
    draw::State state = bench.state();
    if (const std::optional<draw::Table> table = draw::table_of(state)) state.box = table->bed;
    draw::Ball ball = cue_ball(bench);
    ball.position = bench.view().point_at(pixel);
    const std::optional<Vec3> place = free_place_for(ball, state, bench.view());
    if (!place) return std::nullopt;
    ball.position = *place;
    return ball;
}

void place_cue_ball(Workbench& bench, Vec2 pixel) {
    const std::optional<draw::Ball> placed = cue_ball_at(bench, pixel);
    if (!placed) throw Error("There is no room for the cue ball there.");
    bench.player.edit([id = placed->id, place = placed->position](draw::Stage& stage) {
        BallDef2 ball = stage.world_2d().ball(id);
        ball.position = draw::from_space<2>(place);
        ball.velocity = {};
        ball.angular_velocity = {};
        ball.pocketed = false;
        stage.world_2d().set_ball(id, ball);
    });
}

} // namespace

std::unique_ptr<Pool> Pool::find_in(Workbench& bench) {
    const draw::State& state = bench.state();
    if (!state.has_cloth) return nullptr;
    auto pool = std::make_unique<Pool>();
    if (state.balls.size() < 2) return pool;
    const Vec3 way = state.balls[1].position - state.balls[0].position;
    pool->shot_.angle = std::atan2(way.y, way.x);
    return pool;
}

Pool::Phase Pool::phase(Workbench& bench) {
    if (bench.player.stage().ball_count() == 0) return Phase::no_ball;
    const std::vector<draw::Ball>& balls = bench.state().balls;
    const bool seeking = bench.player.activity() == Player::Activity::seeking;
    if (seeking || !std::all_of(balls.begin(), balls.end(), stays_put)) return Phase::rolling;
    return cue_ball(bench).pocketed ? Phase::in_hand : Phase::aiming;
}

void Pool::turn_aim(double angle) {
    shot_.angle += angle;
    aim_is_fixed_ = true;
}

void Pool::shoot(Workbench& bench) {
    if (phase(bench) != Phase::aiming) return;
    bench.player.edit([id = cue_ball(bench).id, shot = shot_](draw::Stage& stage) {
        strike(stage.world_2d(), id, shot);
        ++stage.tally().turns;
    });
    bench.player.play();
    aim_is_fixed_ = false;
}

const Forecast& Pool::forecast(Workbench& bench) {
    if (forecast_revision_ == bench.player.revision() && forecast_shot_ == shot_) return forecast_;
    forecast_ = {};
    if (phase(bench) != Phase::aiming) return forecast_;
    forecast_revision_ = bench.player.revision();
    forecast_shot_ = shot_;
    forecast_ = view::forecast(bench.player.stage().world_2d(), cue_ball(bench).id, shot_);
    return forecast_;
}

void Pool::update(Workbench& bench) {
    if (!bench.player.playing() || !bench.player.at_latest()) return;
    const draw::State& state = bench.state();
    const auto all = [](const auto& things, const auto& test) {
        return std::all_of(things.begin(), things.end(), test);
    };
    if (all(state.balls, [](const auto& ball) { return stays_put(ball) && ball.spin.z == 0; }) &&
        all(state.pocketed, [](const auto& one) { return one.sunk >= 1; }) &&
        all(state.obstacles, [](const auto& one) { return !draw::is_moving(one.shape); })) {
        bench.player.pause();
    }
}

void Pool::aim_at(Workbench& bench, Vec2 pixel) {
    const Vec3 way = bench.view().point_at(pixel) - cue_ball(bench).position;
    if (way != Vec3{}) shot_.angle = std::atan2(way.y, way.x);
}

void Pool::hover(Workbench& bench, Pointer pointer) {
    if (!aim_is_fixed_ && phase(bench) == Phase::aiming) aim_at(bench, pointer.pixel);
}

void Pool::press(Workbench& bench, Pointer pointer) {
    if (phase(bench) == Phase::in_hand) return place_cue_ball(bench, pointer.pixel);
    if (phase(bench) != Phase::aiming) return;
    hover(bench, pointer);
    pull_ = Pull{pointer.pixel, shot_.power};
}

void Pool::drag(Workbench& bench, Pointer pointer) {
    if (!pull_) return;
    const double pulled = draw::length(pointer.pixel - pull_->from) / bench.viewport.unit;
    pull_->moved = pull_->moved || pulled >= shortest_pull;
    if (pull_->moved) shot_.power = std::clamp(pulled / longest_pull, Shot::least_power, 1.0);
}

void Pool::release(Workbench& bench, Pointer pointer) {
    drag(bench, pointer);
    if (!pull_) return;
    if (!pull_->moved) {
        aim_is_fixed_ = !aim_is_fixed_;
        hover(bench, pointer);
    } else if (shot_.power > Shot::least_power) {
        pull_.reset();
        shoot(bench);
    }
    cancel();
}

void Pool::cancel() {
    if (pull_) shot_.power = pull_->power_before;
    pull_.reset();
}

void Pool::draw(Workbench& bench, draw::Pen& pen) {
    if (phase(bench) != Phase::aiming) return;
    draw_forecast(pen, forecast(bench), cue_ball(bench), bench.state());
    draw_cue(pen, cue_ball(bench), shot_);
}

void Pool::preview(Workbench& bench, Vec2 pixel, draw::Pen& pen) const {
    if (phase(bench) != Phase::in_hand) return;
    if (const std::optional<draw::Ball> ball = cue_ball_at(bench, pixel)) {
        draw_ghost(pen, ball->position, *ball);
    }
}

Scoreboard Pool::scoreboard(Workbench& bench) const {
    const Phase now = phase(bench);
    if (now == Phase::no_ball) return {.hint = "Add a ball: the first is the cue ball"};
    const draw::State& state = bench.state();
    const std::size_t pocketed = state.pocketed.size() - (cue_ball(bench).pocketed ? 1 : 0);
    const int shots = bench.player.stage().tally().turns;
    Scoreboard board{.status = std::to_string(shots) + (shots == 1 ? " shot" : " shots")};
    if (pocketed > 0) board.status += ", " + std::to_string(pocketed) + " pocketed";
    if (now == Phase::rolling) {
        board.hint = bench.player.playing() ? "U takes the shot back" : "Space plays on";
    } else if (pocketed > 0 && pocketed + 1 == bench.player.stage().ball_count()) {
        board.hint = "Cleared! R racks the balls again";
    } else if (now == Phase::in_hand) {
        board.hint = "Scratch: click to place the cue ball";
    } else if (pull_ && pull_->moved) {
        board.hint = "Let go to strike; Esc cancels";
    } else {
        board.hint = aim_is_fixed_ ? "Drag or Enter strikes; a click re-aims"
                                   : "Point to aim; drag back to strike";
    }
    return board;
}

} // namespace carom::view
