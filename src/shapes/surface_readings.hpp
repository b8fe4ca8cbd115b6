// How a ball stands to the `Surfaces`. Only surfaces.cpp includes this.
#pragma once

#include "shapes/surfaces.hpp"

namespace carom::detail {

template <int D> Surface<D> Surfaces<D>::triangle(Index surface) const {
    const Surface<D>& mesh = (*this)[surface];
    if constexpr (D == 3) {
        const Index number = surface - mesh.first_triangle;
        if (number < mesh.triangle_count) return MeshPiece::triangle(mesh, number);
    }
    return {.owner = mesh.owner};
}

template <int D> Vec<D> Surfaces<D>::nearest_shift(Index surface, Vec<D> point, double time) const {
    if (!space_.has_period) return {};
    const Surface<D>& piece = (*this)[surface];
    if (is_endless(piece)) return {};
    Vec<D> middle = (piece.origin + piece.end()) * 0.5;
    if (piece.moves) middle = mover_of(piece.owner).carried(middle, time);
    Vec<D> nearest = space_.nearest_shift(middle - point);
    if (piece.type != PieceType::capsule && !is_stepped(piece)) return nearest;

    // These may be so large that the image with the nearest middle is not the nearest.
    Bounds<D> period{point - space_.period / 2, point + space_.period / 2};
    for (int axis = 0; axis < D; ++axis) {
        if (!space_.wraps(axis)) period.min[axis] = -(period.max[axis] = never);
    }
    double least = never;
    for_each_image(space_, period, reach_of(surface), [&](Vec<D> shift) {
        const double gap = touch_of_image(surface, point + shift, 1, time).gap;
        if (gap < least) nearest = shift;
        least = std::min(least, gap);
    });
    return nearest;
}

template <int D>
Touch<D> Surfaces<D>::touch(Index surface, Vec<D> centre, double radius, double time) const {
    if (space_.has_period) centre += nearest_shift(surface, centre, time);
    return touch_of_image(surface, centre, radius, time);
}

template <int D>
inline Vec<D> Surfaces<D>::as_placed(const Surface<D>& piece, Vec<D> point, double time) const {
    if (!piece.moves) return point;
    const RigidMotion<D>& mover = mover_of(piece.owner);
    point -= mover.travel_at(time);
    if (!mover.turns) return point;
    return mover.pivot + Turn<D>(mover.spin, mover.time - time)(point - mover.pivot);
}

template <int D>
Touch<D> Surfaces<D>::touch_of_image(Index surface, Vec<D> centre, double radius,
                                     double time) const {
    const Surface<D>& piece = (*this)[surface];
    centre = as_placed(piece, centre, time);
    Touch<D> touch{.normal = {}, .gap = never, .facing = false};
    if (!is_triangle(surface)) {
        touch = piece.touch(centre, radius);
    } else if constexpr (D == 3) {
        const Index number = surface - piece.first_triangle;
        if (number < piece.triangle_count)
            touch = MeshPiece::touch_triangle(piece, number, centre, radius);
    }
    if (piece.moves && mover_of(piece.owner).turns)
        touch.normal = mover_of(piece.owner).turned(touch.normal, time);
    return touch;
}

template <int D>
void Surfaces<D>::for_each_other_image(Index surface, Vec<D> centre, double radius, double time,
                                       const std::function<void(const Touch<D>&)>& visit) const {
    const Surface<D>& piece = (*this)[surface];
    if (is_endless(piece) || !piece.exists()) return;
    const Vec<D> nearest = nearest_shift(surface, centre, time);
    if constexpr (D == 3) {
        const std::optional<Nearest<3>> side =
            piece.type == PieceType::band
                ? BandPiece::far_side(piece,
                                      as_placed(piece, centre + nearest, time) - piece.origin)
                : std::nullopt;
        if (side) {
            Touch<3> touch = side->touch(piece, radius);
            touch.normal = mover_of(piece.owner).turned(touch.normal, time);
            visit(touch);
        }
    }
    if (!space_.has_period) return;
    const Touch<D> first = touch_of_image(surface, centre + nearest, radius, time);
    const Bounds<D> near = bounds_of(centre, radius * (1 + tolerance::margin));
    for_each_image(space_, near, reach_of(surface), [&](Vec<D> shift) {
        if (shift == nearest) return;
        const Touch<D> image = touch_of_image(surface, centre + shift, radius, time);
        if (image.gap < never && stands_proud(image, first, radius)) visit(image);
    });
}

template <int D> Vec<D> Surfaces<D>::velocity_at(Index surface, Vec<D> point, double time) const {
    const Surface<D>& piece = (*this)[surface];
    if (!piece.moves) return {};
    return mover_of(piece.owner).velocity_at(point + nearest_shift(surface, point, time), time);
}

template <int D> Vec<D> Surfaces<D>::drag_at(Index surface, Vec<D> normal, double time) const {
    const Surface<D>& piece = (*this)[surface];
    if (piece.belt == Vec<D>{}) return {};
    const Vec<D> belt = mover_of(piece.owner).turned(piece.belt, time);
    return belt - normal * dot(belt, normal);
}

// A band is straight but for the way round its axis.
template <int D>
Vec<D> Surfaces<D>::bent_part(Index surface, Vec<D> centre, Vec<D> velocity, double time) const {
    if constexpr (D == 3) {
        const Surface<D>& piece = (*this)[surface];
        if (piece.type != PieceType::band) return velocity;
        const Vec3 offset =
            as_placed(piece, centre + nearest_shift(surface, centre, time), time) - piece.origin;
        const Vec3 way = touch_between(cross(piece.direction, offset), 0).normal;
        const Vec3 round = mover_of(piece.owner).turned(way, time);
        return round * dot(velocity, round);
    }
    return velocity;
}

template <int D>
double Surfaces<D>::time_over(Index triangle, const Path<D>& path, Vec<D> acceleration) const {
    const Surface<D>& mesh = (*this)[triangle];
    if constexpr (D == 3)
        return MeshPiece::time_over(mesh, triangle - mesh.first_triangle, path, acceleration);
    return never;
}

template <int D> Surface<D> Surfaces<D>::posed(Index surface, double time) const {
    Surface<D> alone = with_shape_of(surface, [](const Surface<D>& piece) { return piece; });
    if (alone.type == PieceType::segment) alone.type = PieceType::capsule;
    if (alone.sides == Sides::inside) alone.sides = Sides::both;
    alone.arms.clear();
    if (alone.moves) carry(alone, mover_of(alone.owner), time);
    return alone;
}

template <int D>
void Surfaces<D>::collect_within(Vec<D> centre, double reach, double time,
                                 std::vector<Index>& out) const {
    for (Index wall = 0; wall < 2 * D; ++wall) {
        if (surfaces_[wall].exists()) out.push_back(first_ + wall);
    }
    out.insert(out.end(), endless_.begin(), endless_.end());
    tree_.for_each_near(bounds_of(centre, reach), space_, [&](Index surface, Vec<D> shift) {
        const Surface<D>& piece = surfaces_[surface - first_];
        if (!piece.tree) return out.push_back(surface);
        if constexpr (D == 3) {
            MeshPiece::for_each_within(
                piece, as_placed(piece, centre + shift, time), reach,
                [&](Index number) { out.push_back(piece.first_triangle + number); });
        }
    });
}

template <int D>
bool Surfaces<D>::is_deep_in(Index owner, Vec<D> centre, double radius, double depth,
                             double time) const {
    bool deep = false;
    tree_.for_each_near(bounds_of(centre, radius), space_, [&](Index surface, Vec<D> shift) {
        if (!deep && (*this)[surface].owner == owner)
            deep = posed(surface, time).touch(centre + shift, radius).gap < -depth;
    });
    return deep;
}

// Counts the crossings of a ray, which is slanted so as to miss the corners of ordinary shapes.
template <int D> bool Surfaces<D>::encloses(Index owner, Vec<D> point, double time) const {
    if (D == 3 || !owners_[owner].closed) return false;
    constexpr Vec2 ray{1, 0.6180339887498949};
    point += nearest_shift(owners_[owner].pieces[0], point, time);
    bool inside = false;
    for (const Index index : owners_[owner].pieces) {
        if ((*this)[index].type != PieceType::segment) continue;
        const Surface<D> segment = posed(index, time);
        const Vec2 from{segment.origin.x - point.x, segment.origin.y - point.y};
        const Vec2 to{segment.end().x - point.x, segment.end().y - point.y};
        const bool rises = cross(ray, to) > 0;
        if ((cross(ray, from) > 0) != rises && (cross(from, to) > 0) == rises) inside = !inside;
    }
    return inside;
}

} // namespace carom::detail
