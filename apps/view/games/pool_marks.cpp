#include "view/games/pool_marks.hpp"

namespace carom::view {
namespace {

using draw::faded;
using draw::in_space;
using draw::rgb;

/// In the ball's radii.
constexpr double cue_length = 36;

constexpr draw::Rgba target_color = rgb(0xffd23f);

struct CuePart {
    double end; ///< As a share of the length, from the tip.
    draw::Rgba color;
};

constexpr std::array<CuePart, 6> cue_parts{{{0.008, rgb(0x4f8fd9)},
                                            {0.03, rgb(0xf4f1e8)},
                                            {0.62, rgb(0xe2bf88)},
                                            {0.635, rgb(0xf4f1e8)},
                                            {0.98, rgb(0x7a2e22)},
                                            {1, rgb(0x20242c)}}};

void draw_leg(draw::Pen& pen, const Leg<2>& leg, double duration, draw::Rgba color) {
    const int pieces = draw::cross(leg.velocity, leg.acceleration) == 0 ? 1 : 16;
    const auto pixel_at = [&](int piece) {
        const double t = duration * piece / pieces;
        return pen.view().of(
            in_space(leg.position + (leg.velocity + leg.acceleration * (t / 2)) * t));
    };
    for (int piece = 0; piece < pieces; ++piece) {
        pen.band(pixel_at(piece).pixel, pixel_at(piece + 1).pixel, 0.8 * pen.view().viewport().unit,
                 color);
    }
}

/// It fades with each collision. A ring marks where the ball stops, or the pocket that takes it.
void draw_path(draw::Pen& pen, const std::vector<Leg<2>>& legs, const draw::Ball& ball,
               const draw::State& state, draw::Rgba color, draw::Rgba in_pocket) {
    if (legs.empty()) return;

    double opacity = 1;
    for (std::size_t i = 0; i + 1 < legs.size(); ++i) {
        if (legs[i].hit.kind != Kind::none) opacity *= 0.8;
        draw_leg(pen, legs[i], legs[i + 1].time - legs[i].time, faded(color, opacity));
    }
    const Leg<2>& last = legs.back();
    for (const draw::Obstacle& each : state.obstacles) {
        const ObstacleDef3& shape = each.shape;
        if (each.id != last.hit.obstacle || detail::form_of(shape) != detail::Form::hole) continue;
        const draw::Projected pocket = pen.view().of(shape.position);
        return pen.ring(pocket.pixel, shape.radius * pocket.scale, {in_pocket, 2.5});
    }
    const draw::Projected end = pen.view().of(in_space(last.position));
    if (last.velocity == Vec2{}) pen.dashed_ring(end.pixel, ball.radius * end.scale, {color, 1.2});
}

} // namespace

void draw_cue(draw::Pen& pen, const draw::Ball& ball, const Shot& shot) {
    const Vec3 ahead{std::cos(shot.angle), std::sin(shot.angle), 0};
    const Vec3 right{ahead.y, -ahead.x, 0};
    const Vec3 back = ahead * (-ball.radius * std::cos(shot.elevation));
    const Vec3 tip =
        ball.position + right * (shot.tip.x * ball.radius) + back * (1.1 + 5 * shot.power);
    const auto side_at = [&](double share) { return right * (ball.radius * (0.2 + 0.3 * share)); };
    double start = 0;
    for (const auto& [end, color] : cue_parts) {
        const Vec3 from = tip + back * (cue_length * start);
        const Vec3 to = tip + back * (cue_length * end);
        pen.fill(
            {from - side_at(start), from + side_at(start), to + side_at(end), to - side_at(end)},
            color);
        start = end;
    }
}

void draw_forecast(draw::Pen& pen, const Forecast& forecast, const draw::Ball& cue_ball,
                   const draw::State& state) {
    draw_path(pen, forecast.cue_ball, cue_ball, state, draw::color::ink, rgb(0xff5c5c));
    const draw::Ball* target = state.find(forecast.target);
    if (target == nullptr) return;
    draw_path(pen, forecast.target_ball, *target, state, target_color, target_color);
    for (const Leg<2>& leg : forecast.cue_ball) {
        if (leg.hit.kind == Kind::ball) return draw_ghost(pen, in_space(leg.position), cue_ball);
    }
}

void draw_ghost(draw::Pen& pen, Vec3 place, const draw::Ball& ball) {
    const draw::Projected seen = pen.view().of(place);
    const double radius = ball.radius * seen.scale;
    pen.disc(seen.pixel, radius, faded(ball.color, 0.25));
    pen.ring(seen.pixel, radius - 0.6 * pen.view().viewport().unit, {ball.color, 1.2});
}

} // namespace carom::view
