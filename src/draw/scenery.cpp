#include "draw/scenery.hpp"

namespace carom::draw {
namespace {

/// The least of 1, 2, 5, 10, 20 and so on that is at least `least`.
double round_step(double least) {
    const double decade = std::pow(10.0, std::floor(std::log10(least)));
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (decade * factor >= least) return decade * factor;
    }
    return 10 * decade;
}

} // namespace

void draw_grid(Pen& pen, const Bounds& rectangle, Rgba color) {
    constexpr double least_spacing = 36;
    constexpr int most_lines = 200;
    const Projection& view = pen.view();
    const double step = round_step(std::max(least_spacing * view.viewport().unit / view.scale(),
                                            rectangle.diagonal() / most_lines));
    for (int axis = 0; axis < 3; ++axis) {
        const double first = std::floor(rectangle.min[axis] / step) + 1;
        for (int line = 0; line < most_lines; ++line) {
            Bounds ends = rectangle;
            ends.min[axis] = ends.max[axis] = (first + line) * step;
            if (!(ends.min[axis] < rectangle.max[axis])) break;
            pen.line(ends.min, ends.max, {color, 1});
        }
    }
}

void draw_chain(Pen& pen, const ObstacleDef3& chain, Rgba color) {
    constexpr double thinnest = 2;
    const Projection& view = pen.view();
    for (const auto& [from, to] : segments_of(chain)) {
        const double width = 2 * chain.radius * view.of(between(from, to, 0.5)).scale;
        pen.line(from, to, {color, std::max(width / view.viewport().unit, thinnest)});
    }
}

} // namespace carom::draw
