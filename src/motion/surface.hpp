// The fixed things that balls meet. A wall is a plane, and a chain is segments and joints.
#pragma once

#include "motion/index.hpp"
#include "motion/material.hpp"
#include "motion/path.hpp"

#include <vector>

namespace carom::detail {

enum class Shape : std::uint8_t { none, plane, sphere, bowl, segment };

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
    bool is_joint = false;
    /// The directions of the segments that end at a joint, of whatever chain.
    std::vector<Vec<D>> arms{};

    [[nodiscard]] Touch<D> touch(Vec<D> centre, double ball_radius) const;

    /// How long until a ball at `centre`, which for a bowl or a plane is in the box's own image,
    /// is `depth` deep in the surface and sinking. An answer beyond `limit` may be `never`.
    [[nodiscard]] double time_to_touch(Vec<D> centre, Vec<D> velocity, Vec<D> acceleration,
                                       double ball_radius, double depth, double limit) const;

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
