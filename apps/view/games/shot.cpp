#include "view/games/shot.hpp"

#include "draw/geometry.hpp"

namespace carom::view {
namespace {

// In the ball's radius, mass and `time_scale`, so that any units serve.
constexpr double top_cue_speed = 13.2; ///< For a pool ball 7 m/s, a hard break.
constexpr double longest_shot = 1000;  ///< For a pool ball 54 s.
constexpr double cue_mass_in_balls = 10.0 / 3;

double time_scale(const World2& world, BallId ball) {
    return std::sqrt(world.ball(ball).radius /
                     world.definition().cloth.value_or(ClothDef{}).gravity);
}

} // namespace

Shot limited(Shot shot) {
    shot.power = std::clamp(shot.power, Shot::least_power, 1.0);
    shot.elevation = std::clamp(shot.elevation, 0.0, Shot::steepest);
    if (draw::length(shot.tip) > Shot::widest_tip)
        shot.tip = draw::unit(shot.tip) * Shot::widest_tip;
    return shot;
}

void strike(World2& world, BallId cue_ball, const Shot& shot) {
    const BallDef2 ball = world.ball(cue_ball);

    const double speed =
        top_cue_speed * ball.radius / time_scale(world, cue_ball) * shot.power * shot.power;
    world.set_ball(cue_ball,
                   struck(ball, {.speed = speed,
                                 .direction = {std::cos(shot.angle), std::sin(shot.angle)},
                                 .tip = shot.tip,
                                 .elevation = shot.elevation,
                                 .cue_mass = cue_mass_in_balls * ball.mass}));
}

Forecast forecast(World2 world, BallId cue_ball, const Shot& shot) {
    const PreviewOptions reach{
        .hits = 3, .duration = longest_shot * time_scale(world, cue_ball), .max_steps = 20'000};
    strike(world, cue_ball, shot);
    Forecast result{world.preview(cue_ball, reach)};
    for (const Leg<2>& leg : result.cue_ball) {
        if (leg.hit.kind != Kind::ball) continue;
        result.target = leg.hit.ball;
        result.target_ball = world.preview(result.target, reach);
        break;
    }
    return result;
}

} // namespace carom::view
