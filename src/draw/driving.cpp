#include "draw/driving.hpp"

namespace carom::draw {
namespace {

constexpr std::size_t most_halos = 20'000;

/// The space that its balls may fill as they come.
void draw_source(Pen& pen, const Source& source, int dimensions) {
    const Stroke stroke{faded(color::source, source.is_spent ? 0.2 : 0.6), 1.2};
    Bounds room = source.region.grown(source.ball.radius);
    if (dimensions == 2) {
        if (!source.is_spent) pen.fill_any(room.outline(), faded(color::source, 0.07));
        return pen.dashed_path(looped(room.outline()), stroke);
    }
    room.min.z -= source.ball.radius;
    room.max.z += source.ball.radius;
    for (const auto& [from, to] : room.edges()) pen.dashed_line(from, to, stroke);
}

/// A column of arrows, each as long as the flow is fast at its height.
void draw_shear(Pen& pen, const Bounds& box, double rate) {
    constexpr int arrows = 8;
    for (int arrow = 0; arrow < arrows; ++arrow) {
        const double height = (arrow + 0.5) / arrows - 0.5;
        const Vec3 foot = box.centre() + Vec3{0, height * box.size().y, 0};
        const Vec3 flow{height * std::copysign(0.4, rate) * box.size().x, 0, 0};
        pen.arrow(foot, foot + flow, {faded(color::wind, 0.3), 2});
    }
}

/// Two halos touch as their balls reach the edge of the well.
void draw_wells(Pen& pen, const State& state) {
    if (state.balls.size() > most_halos) return;
    const Rgba tint = faded(color::well, state.dimensions == 2 ? 0.12 : 0.04);
    for (const Ball& ball : state.balls) {
        const Projected seen = pen.view().of(ball.position);
        if (seen.scale > 0) pen.disc(seen.pixel, state.well_range * ball.radius * seen.scale, tint);
    }
}

} // namespace

void draw_driving(Pen& pen, const State& state) {
    if (state.box && state.shear_rate != 0) draw_shear(pen, *state.box, state.shear_rate);
    for (const Source& source : state.sources) draw_source(pen, source, state.dimensions);
    if (state.well_range > 0) draw_wells(pen, state);
}

double slide_of(const State& state) {
    if (!state.box) return 0;
    const Vec3 size = state.box->size();
    return std::remainder(state.shear_rate * size.y * state.time, size.x);
}

} // namespace carom::draw
