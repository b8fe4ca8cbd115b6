// Meetings that have no closed formula: with a piece that turns, of a ball that grows, and with the
// edge of a sensor.
#pragma once

#include "shapes/surface.hpp"

namespace carom::detail {

enum class Crossing : std::uint8_t { inward, outward };

/// How long until the ball passes `depth` in the piece. An answer beyond `limit` may be `never`.
///
/// Each step goes as far as a parabola that stays below the gap allows. So no touch is passed,
/// however fast the ball, and the steps close in on one as fast as Newton's do.
template <int D>
double stepped_touch(const Surface<D>& piece, const Course<D>& course, double depth,
                     Crossing crossing, double limit);

} // namespace carom::detail
