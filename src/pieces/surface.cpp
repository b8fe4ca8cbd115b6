#include "pieces/piece_types.hpp"

namespace carom::detail {

template <int D> Touch<D> Surface<D>::touch(Vec<D> centre, double ball_radius) const {
    const Vec<D> offset = centre - origin;
    return with_piece(type, [&](auto kind) { return kind.touch(*this, offset, ball_radius); });
}

template <int D>
double Surface<D>::time_to_touch(const RelativePath<D>& course, double depth, double limit) const {
    if (!course.is_plain()) return stepped_touch(*this, course, depth, Crossing::inward, limit);
    return with_piece(type,
                      [&](auto kind) { return kind.first_touch(*this, course, depth, limit); });
}

template struct Surface<2>;
template struct Surface<3>;

} // namespace carom::detail
