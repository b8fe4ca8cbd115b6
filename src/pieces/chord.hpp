#pragma once

#include "core/tolerances.hpp"
#include "geometry/triangle_tree.hpp"

namespace carom::detail {

/// A triangle's normal, of any length. A sliver has none that can be trusted.
inline Vec3 plane_of(const TriangleTree::Corners& corners) {
    const Vec3 one = corners[1] - corners[0];
    const Vec3 other = corners[2] - corners[0];
    const Vec3 normal = cross(one, other);
    return squared(normal) > squared(TriangleTree::slack * (squared(one) + squared(other)))
               ? normal
               : Vec3{};
}

/// A stretch of a ball's course, in a mesh's own coordinates. Places along it are shares of its
/// length.
class Chord {
public:
    /// `bow` is the most that the path strays from it where its direction is known, and `reach`
    /// allows for all the rest.
    Chord(Vec3 start, Vec3 end, Vec3 bow, double reach)
        : start_(start), step_(end - start), bow_(bow), plane_reach_(reach),
          reach_(reach + length(bow)), is_long_(squared(step_) > squared(reach)) {
        bounds_ = bounds_of(start, reach_);
        bounds_.include(bounds_of(end, reach_));
        // No product with the inverse of so short a step overflows.
        for (int axis = 0; axis < 3 && is_long_; ++axis)
            inverse_[axis] = std::abs(step_[axis]) > 1 / tolerance::largest_rest
                                 ? 1 / step_[axis]
                                 : tolerance::largest_rest;
    }

    [[nodiscard]] const Bounds<3>& bounds() const { return bounds_; }
    [[nodiscard]] Vec3 start() const { return start_; }
    [[nodiscard]] Vec3 step() const { return step_; }
    /// From the chord, and from the path itself.
    [[nodiscard]] double reach() const { return reach_; }
    [[nodiscard]] double plane_reach() const { return plane_reach_; }

    /// The ball does not reach the cluster before this. Never, if it does not by `last`.
    [[nodiscard]] double entry(const TriangleTree::Cluster& cluster, double last) const {
        double first = 0;
        if (is_long_ && !clip(cluster.box(), first, last)) return never;
        if (cluster.longest_side() > 4 * reach_) return first;

        // The disc lies behind the plane through its nearest point, from wherever that is seen.
        const Vec3 late = cluster.way_to(start_ + step_ * last);
        if (squared(late) > squared(reach_) && dot(late, step_) <= 0) return never;
        const Vec3 early = cluster.way_to(start_ + step_ * first);
        if (squared(early) <= squared(reach_)) return first;
        const double closing = -dot(early, step_);
        return closing > 0 ? first + (squared(early) - reach_ * length(early)) / closing : never;
    }

    /// False if it stays out of reach of the triangle's plane or of its box, until `last`.
    [[nodiscard]] bool may_reach(const TriangleTree::Corners& corners, double last) const {
        const Vec3 normal = plane_of(corners);
        const double clearance = least_from_plane(dot(start_ - corners[0], normal), normal, last);
        if (clearance > 0 && squared(clearance) > squared(plane_reach_) * squared(normal))
            return false;
        double first = 0;
        return is_long_ ? clip(bounds_of(corners), first, last) : bounds_of(corners).meets(bounds_);
    }

    /// How near the path comes by `last` to a plane that it starts at `height` above.
    [[nodiscard]] double least_from_plane(double height, Vec3 normal, double last) const {
        const double side = height < 0 ? -1 : 1;
        return side * height + std::min(side * dot(step_, normal) * last, 0.0) +
               std::min(side * dot(bow_, normal), 0.0);
    }

private:
    bool clip(const Bounds<3>& box, double& first, double& last) const {
        for (int axis = 0; axis < 3; ++axis) {
            const double low = (box.min[axis] - reach_ - start_[axis]) * inverse_[axis];
            const double high = (box.max[axis] + reach_ - start_[axis]) * inverse_[axis];
            first = std::max(first, std::min(low, high));
            last = std::min(last, std::max(low, high));
        }
        return first <= last;
    }

    Vec3 start_;
    Vec3 step_;
    Vec3 bow_;
    Vec3 inverse_;
    Bounds<3> bounds_;
    double plane_reach_;
    double reach_;
    bool is_long_;
};

} // namespace carom::detail
