#include "view/annotations.hpp"

#include "draw/scenery.hpp"
#include "draw/solids.hpp"

namespace carom::view {
namespace {

/// A dark edge keeps an arrow readable over a ball of any colour.
void edged_arrow(draw::Pen& pen, Vec3 from, Vec3 to, draw::Rgba color) {
    pen.line(from, draw::between(from, to, 0.9), {draw::faded(draw::color::shadow, 0.5), 5});
    pen.arrow(from, to, {color, 2.5});
}

void draw_box_round(draw::Pen& pen, const draw::Obstacle& obstacle, draw::Stroke stroke) {
    const draw::Placing placing(obstacle);
    const draw::Bounds box{-obstacle.facets->half_size, obstacle.facets->half_size};
    for (const auto& [from, to] : box.edges())
        pen.line(placing.of(draw::as_floats(from)), placing.of(draw::as_floats(to)), stroke);
}

} // namespace

void draw_outline(draw::Pen& pen, const draw::Obstacle& obstacle, draw::Stroke stroke) {
    const ObstacleDef3& shape = obstacle.shape;
    const draw::Projection& view = pen.view();
    if (obstacle.facets) return draw_box_round(pen, obstacle, stroke);
    switch (draw::form_of(shape)) {
    case draw::Form::lines:
        return draw::draw_chain(pen, shape, stroke.color);
    case draw::Form::area: {
        const draw::Path surface = draw::surface_of(shape, view);
        for (std::size_t i = 1; i < surface.size(); ++i)
            pen.line(surface[i - 1], surface[i], stroke);
        return;
    }
    case draw::Form::half_space: {
        const Vec3 middle = view.point_at(view.viewport().centre());
        const Vec3 foot = middle - draw::unit(shape.normal) * draw::clearance(shape, middle);
        const Vec3 along = draw::cross(draw::unit(shape.normal), {0, 0, 1}) *
                           (draw::length(view.viewport().size) / view.scale());
        return pen.line(foot - along, foot + along, stroke);
    }
    default:
        const draw::Projected seen = view.of(shape.position);
        pen.ring(seen.pixel, shape.radius * seen.scale, stroke);
    }
}

void draw_selection(draw::Pen& pen, const draw::Ball& ball) {
    const draw::Projected seen = pen.view().of(ball.position);
    if (seen.scale == 0) return;
    pen.ring(seen.pixel, ball.radius * seen.scale + 3 * pen.view().viewport().unit,
             {draw::color::ink, 2});
}

void draw_contact(draw::Pen& pen, const Contact& contact) {
    const Event<3>& collision = contact.collision;
    const draw::Projected point = pen.view().of(collision.point);
    if (point.scale == 0) return;
    const double unit = pen.view().viewport().unit;
    const double reach = 110 * unit / point.scale;
    pen.dashed_line(collision.point - collision.normal * reach,
                    collision.point + collision.normal * reach, {normal_color, 1.5});

    double fastest = 0;
    for (const auto* side : {&contact.before, &contact.after}) {
        for (const draw::Ball& ball : *side)
            fastest = std::max(fastest, draw::length(ball.velocity));
    }
    for (std::size_t i = 0; fastest > 0 && i < contact.after.size(); ++i) {
        const Vec3 centre = contact.after[i].position;
        const double scale = reach / fastest;
        // It ends short of the centre, where the other arrow would hide its head.
        const Vec3 arrival = centre - draw::unit(contact.before[i].velocity) * (0.08 * reach);
        edged_arrow(pen, arrival - contact.before[i].velocity * scale, arrival, before_color);
        edged_arrow(pen, centre, centre + contact.after[i].velocity * scale, after_color);
    }
    pen.disc(point.pixel, 4 * unit, normal_color);
}

} // namespace carom::view
