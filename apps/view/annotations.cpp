#include "view/annotations.hpp"

namespace carom::view {
namespace {

/// A dark edge keeps an arrow readable over a ball of any colour.
void edged_arrow(draw::Pen& pen, Vec3 from, Vec3 to, draw::Rgba color) {
    pen.line(from, draw::between(from, to, 0.9), {draw::faded(draw::color::shadow, 0.5), 5});
    pen.arrow(from, to, {color, 2.5});
}

} // namespace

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
