// The marks of belts and of one-way obstacles.
#include "draw/scenery.hpp"

namespace carom::draw {
namespace {

/// Its tip is at `tip`, and it points along `reach`, which is also its depth.
void draw_chevron(Pen& pen, Vec3 tip, Vec3 reach, Stroke stroke) {
    const Vec3 side = cross(reach, {0, 0, 1});
    pen.line(tip - reach + side, tip, stroke);
    pen.line(tip - reach - side, tip, stroke);
}

void draw_run(Pen& pen, Vec3 from, Vec3 to, Vec3 velocity, double travel) {
    constexpr int most_marks = 2000;
    const Vec3 along = unit(to - from);
    const double speed = dot(velocity, along);
    if (!(std::abs(speed) > 0.1 * length(velocity))) return;
    const double span = length(to - from);
    const double step = std::min(std::max(belt_spacing(pen.view()), span / most_marks), span);
    const double size = std::copysign(4 * pen.view().viewport().unit / pen.view().scale(), speed);
    const double first = speed * travel - step * std::floor(speed * travel / step);
    for (int mark = 0; mark < most_marks && first + mark * step < span; ++mark) {
        const Vec3 middle = from + along * (first + mark * step);
        draw_chevron(pen, middle + along * (size / 2), along * size, {color::machine, 2});
    }
}

} // namespace

double belt_spacing(const Projection& view) { return 28 * view.viewport().unit / view.scale(); }

void draw_belt(Pen& pen, const Path& surface, Vec3 velocity, double travel) {
    if (velocity == Vec3{}) return;
    // A curve is taken in chords that are long enough for a mark to be seen moving.
    const double least = 0.8 * belt_spacing(pen.view());
    for (std::size_t from = 0, to = 1; to < surface.size(); ++to) {
        const bool next_is_long =
            to + 1 < surface.size() && length(surface[to + 1] - surface[to]) >= least;
        if (length(surface[to] - surface[from]) >= least) {
            draw_run(pen, surface[from], surface[to], velocity, travel);
            from = to;
        } else if (next_is_long) {
            from = to;
        }
    }
}

void draw_passage(Pen& pen, const Path& line, double thickness) {
    const double pixel = pen.view().viewport().unit / pen.view().scale();
    for (const auto& [place, direction] : stations_on(line, 22 * pixel)) {
        const Vec3 front = cross({0, 0, 1}, direction);
        draw_chevron(pen, place + front * (thickness + 8 * pixel), front * (4 * pixel),
                     {color::passage, 1.5});
    }
}

} // namespace carom::draw
