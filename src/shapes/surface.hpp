// The things that balls meet. A wall is a plane, and a chain is segments and joints.
#pragma once

#include "core/index.hpp"
#include "geometry/course.hpp"
#include "geometry/path.hpp"
#include "shapes/material.hpp"

#include <vector>

namespace carom::detail {

/// A capsule is a segment with its two round ends. Sensors are made of them.
enum class Shape : std::uint8_t { none, plane, sphere, bowl, segment, capsule };

/// How a ball stands to another or to a surface.
template <int D> struct Touch {
    Vec<D> normal; ///< From the ball towards the other. Zero where there is no direction.
    double gap = 0;
    double hollow = 0; ///< The curvature of a bowl, as the ball's centre feels it.
    /// False if the ball is beyond a segment's end, or at a joint but over one of its segments.
    bool facing = true;
};

template <int D> struct Surface {
    Shape shape = Shape::none;
    Index owner = no_index; ///< The obstacle. A wall has none.
    Vec<D> origin{};
    Vec<D> direction{}; ///< A plane's normal or a segment's axis, of unit length.
    double length = 0;
    double radius = 0;
    Material material{};
    CollisionFilter filter{};
    double kick = 0;
    /// When it was laid. Meetings with it are evaluated from then at the earliest.
    double laid_at = -never;
    bool moves = false;
    bool is_pocket = false;
    bool is_joint = false;
    /// The directions of the segments that end at a joint, of whatever chain.
    std::vector<Vec<D>> arms{};

    [[nodiscard]] bool is_endless() const { return shape == Shape::plane || shape == Shape::bowl; }
    [[nodiscard]] Vec<D> end() const { return origin + direction * length; }

    /// These two are for the piece where it was laid.
    [[nodiscard]] Touch<D> touch(Vec<D> centre, double ball_radius) const;
    /// How long until the ball is `depth` deep in the surface and sinking. An answer beyond `limit`
    /// may be `never`.
    [[nodiscard]] double time_to_touch(const Course<D>& course, double depth, double limit) const;

    /// To a point at `offset` from the origin, from the centre, the axis, or a capsule's axis.
    [[nodiscard]] Vec<D> from_core(Vec<D> offset) const {
        if (shape != Shape::capsule) return across(offset);
        return offset - direction * std::clamp(dot(offset, direction), 0.0, length);
    }

private:
    [[nodiscard]] bool faces(Vec<D> offset, double ball_radius) const;
    [[nodiscard]] Vec<D> across(Vec<D> vector) const {
        return shape == Shape::segment ? vector - direction * dot(vector, direction) : vector;
    }
};

/// For two balls, the second at `separation` from the first.
template <int D> Touch<D> touch_between(Vec<D> separation, double reach) {
    const double distance = length(separation);
    return {distance > 0 ? separation / distance : Vec<D>{}, distance - reach};
}

extern template struct Surface<2>;
extern template struct Surface<3>;

} // namespace carom::detail
