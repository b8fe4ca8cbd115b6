#include "pieces/piece_types.hpp"

namespace carom::detail {

template <int D> Touch<D> Surface<D>::touch(Vec<D> centre, double ball_radius) const {
    const Vec<D> offset = centre - origin;
    return with_piece(*this, [&](auto kind) { return kind.touch(*this, offset, ball_radius); });
}

template <int D>
double Surface<D>::time_to_touch(const RelativePath<D>& course, double depth, double limit) const {
    if (sides == Sides::inside) return never;
    if (!course.is_plain()) return stepped_touch(*this, course, depth, Crossing::inward, limit);
    return with_piece(*this,
                      [&](auto kind) { return kind.first_touch(*this, course, depth, limit); });
}

template <int D> void carry(Surface<D>& piece, const RigidMotion<D>& mover, double time) {
    piece.origin = mover.carried(piece.origin, time);
    if (!mover.turns) return;
    const Turn<D> turn(mover.spin, time - mover.time);
    piece.direction = turn(piece.direction);
    piece.front = turn(piece.front);
    for (Vec<D>& span : piece.spans) span = turn(span);
    for (Vec<D>& corner : piece.corners) corner = turn(corner);
}

template struct Surface<2>;
template struct Surface<3>;
template void carry(Surface<2>&, const RigidMotion<2>&, double);
template void carry(Surface<3>&, const RigidMotion<3>&, double);

} // namespace carom::detail
