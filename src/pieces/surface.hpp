// The pieces that walls and obstacles are made of. piece_types.hpp lists their types.
#pragma once

#include "core/index.hpp"
#include "core/tolerances.hpp"
#include "geometry/bounds.hpp"
#include "geometry/relative_path.hpp"
#include "pieces/material.hpp"

#include <memory>
#include <vector>

namespace carom::detail {

enum class PieceType : std::uint8_t;

/// From where a piece stops balls.
enum class Sides : std::uint8_t {
    both,
    front,   ///< An edge of a polygon, which a ball within must be able to cross.
    one_way, ///< From the front, and only a ball that was clear of it.
    inside,  ///< The area of a polygon, which only eases out the balls whose centres it holds.
};

/// How a ball stands to another or to a surface.
template <int D> struct Touch {
    Vec<D> normal; ///< From the ball towards the other. Zero where there is no direction.
    double gap = 0;
    double curvature = 0; ///< The curvature of a bowl, as the ball's centre feels it.
    /// False if the ball is beyond a segment's end, at a seam but over one of its segments, or on
    /// a side from which the piece stops nothing.
    bool facing = true;
    bool on_edge = false; ///< Or on a corner. Another piece may go on from there.
};

/// For two balls, the second at `separation` from the first.
template <int D> Touch<D> touch_between(Vec<D> separation, double reach) {
    const double distance = length(separation);
    return {distance > 0 ? separation / distance : Vec<D>{}, distance - reach};
}

/// Whether a ball's touch of one surface reaches above the plane of its touch of a nearer one.
template <int D> bool stands_proud(const Touch<D>& touch, const Touch<D>& nearer, double radius) {
    return (radius + touch.gap) * dot(touch.normal, nearer.normal) <
           radius + nearer.gap - tolerance::slop * radius;
}

/// One piece, where it was last placed.
template <int D> struct Surface {
    PieceType type{};
    Index owner = no_index; ///< The obstacle. A wall has none.
    Vec<D> origin{};
    Vec<D> direction{}; ///< A plane's normal or a segment's axis, of unit length.
    double length = 0;
    double radius = 0;
    Material material{};
    CollisionFilter filter{};
    double kick = 0;
    OwnValue falloff{};
    OwnValue tangential{};
    double temperature = 0;
    double capture_speed = never;
    /// Meetings with it are computed from this time at the earliest.
    double placed_at = -never;
    bool moves = false;
    bool is_pocket = false;
    bool has_forces = false; ///< It is of an obstacle with a `zone`.
    bool is_mounted = false; ///< On a hinge or a slider.
    bool is_seam = false;
    Sides sides = Sides::both;
    /// The directions of the segments that end at a seam, of whatever chain.
    std::vector<Vec<D>> arms{};
    Vec<D> belt{};  ///< The obstacle's `surface_velocity`.
    Vec<D> front{}; ///< Of a segment or a seam that has sides.

    // The file of each piece says what it keeps here.
    std::array<Vec<D>, 2> spans{}; ///< They turn with it, as `direction` does.
    std::array<double, 4> sizes{};
    std::vector<Vec<D>> corners{}; ///< They turn with it too.
    std::shared_ptr<const TriangleTree> tree{};
    Index first_triangle = 0;
    Index triangle_count = 0;

    [[nodiscard]] bool exists() const { return type != PieceType{}; }
    [[nodiscard]] Vec<D> end() const { return origin + direction * length; }

    [[nodiscard]] Touch<D> touch(Vec<D> centre, double ball_radius) const;
    /// How long until the ball is `depth` deep in the surface and sinking. An answer beyond `limit`
    /// may be `never`.
    [[nodiscard]] double time_to_touch(const RelativePath<D>& course, double depth,
                                       double limit) const;
};

/// Places a piece where `mover` has taken it at `time`.
template <int D> void carry(Surface<D>& piece, const RigidMotion<D>& mover, double time);

extern template struct Surface<2>;
extern template struct Surface<3>;

} // namespace carom::detail
