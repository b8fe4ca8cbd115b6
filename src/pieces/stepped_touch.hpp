// Meetings that are found in steps: with a piece that turns or has edges, of a ball that grows, and
// with a sensor.
#pragma once

#include "geometry/touch_time.hpp"
#include "pieces/surface.hpp"

namespace carom::detail {

enum class Crossing : std::uint8_t { inward, outward };

/// A ball at one step of the search.
template <int D> struct Probe {
    const RelativePath<D>* course = nullptr;
    Vec<D> offset; ///< Of its centre from the piece's origin.
    Vec<D> velocity;
    double most_acceleration = 0;
    double radius = 0; ///< Less the depth that is sought.
    double floor = 0;  ///< How far a step may sink a ball that is not closing.
    double time = 0;

    /// Bounds its acceleration against `outward`.
    [[nodiscard]] double pull_against(Vec<D> outward) const {
        return course->most_acceleration_along(-outward, time);
    }

    /// The least time in which it can move by `distance` against `outward`.
    [[nodiscard]] double time_to_come_back(Vec<D> outward, double distance) const {
        return time_to_close(distance, dot(velocity, outward), -most_acceleration);
    }
};

/// For the next `holds_for`, the gap is at least value + rate t - bend t^2 / 2.
struct GapBound {
    double value = 0;
    double rate = 0;
    double bend = 0;
    double holds_for = never;
    double wait_to_face = 0; ///< Until then the piece does not count, or is out of reach.
    bool exact = false;
};

/// How long until the ball passes `depth` in the piece. An answer beyond `limit` may be `never`.
///
/// Each step goes as far as a parabola that stays below the gap allows. So no touch is passed,
/// however fast the ball, and the steps close in on one as fast as Newton's do.
template <int D>
double stepped_touch(const Surface<D>& piece, const RelativePath<D>& course, double depth,
                     Crossing crossing, double limit, double from = 0);

/// The same inwards for a one-way piece. A ball that comes from behind, or that is more than
/// `allowed` deep in it, goes through.
template <int D>
double one_way_touch(const Surface<D>& piece, const RelativePath<D>& course, double depth,
                     double allowed, double limit);

} // namespace carom::detail
