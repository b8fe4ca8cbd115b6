// The pieces that walls and obstacles are made of. piece_types.hpp lists their types.
#pragma once

#include "core/index.hpp"
#include "geometry/bounds.hpp"
#include "geometry/relative_path.hpp"
#include "pieces/material.hpp"

#include <vector>

namespace carom::detail {

enum class PieceType : std::uint8_t;

/// How a ball stands to another or to a surface.
template <int D> struct Touch {
    Vec<D> normal; ///< From the ball towards the other. Zero where there is no direction.
    double gap = 0;
    double curvature = 0; ///< The curvature of a bowl, as the ball's centre feels it.
    /// False if the ball is beyond a segment's end, or at a joint but over one of its segments.
    bool facing = true;
};

/// For two balls, the second at `separation` from the first.
template <int D> Touch<D> touch_between(Vec<D> separation, double reach) {
    const double distance = length(separation);
    return {distance > 0 ? separation / distance : Vec<D>{}, distance - reach};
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
    /// Meetings with it are computed from this time at the earliest.
    double placed_at = -never;
    bool moves = false;
    bool is_pocket = false;
    bool is_joint = false;
    /// The directions of the segments that end at a joint, of whatever chain.
    std::vector<Vec<D>> arms{};

    [[nodiscard]] bool exists() const { return type != PieceType{}; }
    [[nodiscard]] Vec<D> end() const { return origin + direction * length; }

    [[nodiscard]] Touch<D> touch(Vec<D> centre, double ball_radius) const;
    /// How long until the ball is `depth` deep in the surface and sinking. An answer beyond `limit`
    /// may be `never`.
    [[nodiscard]] double time_to_touch(const RelativePath<D>& course, double depth,
                                       double limit) const;
};

extern template struct Surface<2>;
extern template struct Surface<3>;

} // namespace carom::detail
