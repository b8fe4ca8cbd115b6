#include "shapes/surfaces.hpp"

#include "core/tolerances.hpp"

namespace carom::detail {
namespace {

/// Ends of the segment that are this near to a joint belong to it.
template <int D> double weld_distance(const Surface<D>& segment, const Space<D>& space) {
    return std::min(tolerance::weld * (length(segment.origin) + segment.length), space.narrowest());
}

template <int D>
Bounds<D> bounds_of_piece(const Surface<D>& piece, const Mover<D>& mover, const Space<D>& space) {
    Bounds<D> bounds = bounds_of(piece.origin, piece.radius);
    bounds.include(bounds_of(piece.end(), piece.radius));
    bounds = bounds.widened(weld_distance(piece, space));
    const double duration = mover.until - mover.time;
    if (mover.velocity != Vec<D>{}) {
        const Vec<D> travel = mover.velocity * duration;
        bounds.include({bounds.min + travel, bounds.max + travel});
    }
    if (!mover.turns) return bounds;
    const double arm =
        std::max(length(piece.origin - mover.pivot), length(piece.end() - mover.pivot));
    return bounds.widened(arm * std::min(length(mover.spin) * duration, 2.0));
}

} // namespace

template <int D>
Surfaces<D>::Surfaces(const std::optional<Box<D>>& box, Index first)
    : space_(box), first_(first), surfaces_(2 * D), leaves_(2 * D) {
    for (int wall = 0; wall < 2 * D && first == first_surface; ++wall) {
        const int axis = wall / 2;
        if (!space_.has_walls(axis)) continue;
        Surface<D>& plane = surfaces_[wall];
        plane.shape = Shape::plane;
        plane.origin[axis] = wall % 2 == 0 ? box->min[axis] : box->max[axis];
        plane.direction[axis] = wall % 2 == 0 ? 1 : -1;
        plane.material = Material::of(*box);
        plane.filter.material = box->material;
    }
}

template <int D>
void Surfaces<D>::lay(Index owner, const ObstacleDef<D>& obstacle, const Mover<D>& mover) {
    if (owner >= owners_.size()) owners_.resize(owner + 1);
    take_up(owner);
    owners_[owner].mover = mover;
    owners_[owner].closed = obstacle.type == ObstacleType::chain && obstacle.closed;
    placed_ = 0;
    cut(obstacle, {.shape = obstacle.type == ObstacleType::bowl ? Shape::bowl : Shape::sphere,
                   .owner = owner,
                   .origin = obstacle.position,
                   .radius = obstacle.radius,
                   .material = Material::of(obstacle),
                   .filter = CollisionFilter::of(obstacle),
                   .kick = obstacle.kick,
                   .laid_at = mover.time,
                   .moves = mover.moves(),
                   .is_pocket = obstacle.type == ObstacleType::pocket});
    note_joints_at_ends(owner);
    weld_noted_joints(mover.time);
    if (tree_.empty()) return;
    spacing_ = length(tree_.bounds().max - tree_.bounds().min) /
               std::sqrt(static_cast<double>(tree_.size()));
}

template <int D> void Surfaces<D>::remove(Index owner, double now) {
    take_up(owner);
    for (const Index piece : owners_[owner].pieces) {
        at(piece) = {};
        free_.push_back(piece);
    }
    owners_[owner] = {};
    weld_noted_joints(now);
}

template <int D> void Surfaces<D>::cut(const ObstacleDef<D>& obstacle, Surface<D> piece) {
    if (obstacle.type == ObstacleType::plane) {
        piece.shape = Shape::plane;
        piece.direction = unit(obstacle.normal);
    }
    if (obstacle.type != ObstacleType::chain) return place(piece);

    const std::vector<Vec<D>>& points = obstacle.points;
    for (std::size_t i = 0; i < points.size() - (obstacle.closed ? 0 : 1); ++i) {
        cut_segment(piece, points[i], points[(i + 1) % points.size()]);
    }
    if (obstacle.sensor && placed_ > 0) return;
    piece.is_joint = !obstacle.sensor;
    for (const Vec<D>& point : points) {
        piece.origin = point;
        place(piece);
    }
}

// In a periodic box it is cut into parts so short that a ball can only touch their nearest image.
template <int D> void Surfaces<D>::cut_segment(Surface<D> segment, Vec<D> from, Vec<D> to) {
    if (from == to) return;
    constexpr double parts_per_period = 8;
    const Vec<D> span = to - from;
    const double periods = mover_of(segment.owner).turns
                               ? length(span) * length(space_.inverse_period)
                               : length(scale(span, space_.inverse_period));
    const auto parts = 1 + static_cast<std::size_t>(parts_per_period * periods);
    segment.shape = is_zone(first_) ? Shape::capsule : Shape::segment;
    segment.direction = unit(span);
    segment.length = dot(span, segment.direction) / static_cast<double>(parts);
    for (std::size_t part = 0; part < parts; ++part) {
        segment.origin = from + span * (static_cast<double>(part) / static_cast<double>(parts));
        place(segment);
    }
}

template <int D> void Surfaces<D>::place(const Surface<D>& piece) {
    Owner& owner = owners_[piece.owner];
    if (placed_ == owner.pieces.size()) {
        if (free_.empty()) {
            free_.push_back(first_ + static_cast<Index>(surfaces_.size()));
            surfaces_.emplace_back();
            leaves_.emplace_back();
        }
        owner.pieces.push_back(free_.back());
        free_.pop_back();
    }
    const Index index = owner.pieces[placed_++];
    at(index) = piece;
    if (piece.is_endless()) return endless_.push_back(index);
    leaves_[index - first_] = tree_.insert(index, bounds_of_piece(piece, owner.mover, space_));
}

template <int D> void Surfaces<D>::take_up(Index owner) {
    const Surface<D> blank{.owner = owner};
    note_joints_at_ends(owner);
    for (const Index index : owners_[owner].pieces) {
        Surface<D>& piece = at(index);
        if (piece.is_endless()) {
            std::erase(endless_, index);
        } else if (piece.shape != Shape::none) {
            tree_.erase(leaves_[index - first_]);
        }
        piece = blank;
    }
}

// Its own joints, and if it stands still, those of other chains that do.
template <int D> void Surfaces<D>::note_joints_at_ends(Index owner) {
    for (const Index index : owners_[owner].pieces) {
        const Surface<D>& piece = (*this)[index];
        if (piece.is_joint) joints_to_weld_.push_back(index);
        if (piece.shape != Shape::segment || piece.moves) continue;
        const double near = weld_distance(piece, space_);
        for (const Vec<D>& end : {piece.origin, piece.end()}) {
            tree_.for_each_near(bounds_of(end, near), space_, [&](Index other, Vec<D> shift) {
                const Surface<D>& joint = (*this)[other];
                if (!joint.is_joint || joint.moves || joint.owner == owner) return;
                if (length(end + shift - joint.origin) <= 2 * near)
                    joints_to_weld_.push_back(other);
            });
        }
    }
}

template <int D> void Surfaces<D>::weld_noted_joints(double now) {
    for (const Index index : joints_to_weld_) {
        Surface<D>& joint = at(index);
        if (!joint.is_joint) continue;
        joint.arms.clear();
        joint.laid_at = now;
        const auto weld = [&](Index piece, Vec<D> shift) {
            const Surface<D>& segment = (*this)[piece];
            if (segment.shape != Shape::segment || segment.radius < joint.radius) return;
            // A segment stands in for the joint only if it is there for every ball, and for good.
            const bool alike = !segment.moves && !joint.moves && segment.filter == joint.filter;
            if (segment.owner != joint.owner && !alike) return;
            const Vec<D> point = joint.origin + shift;
            const double near = weld_distance(segment, space_);
            if (length(segment.origin - point) <= near) joint.arms.push_back(segment.direction);
            if (length(segment.end() - point) <= near) joint.arms.push_back(-segment.direction);
        };

        tree_.for_each_near(bounds_of(joint.origin, 0), space_, weld);
    }
    joints_to_weld_.clear();
}

template <int D> void Surfaces<D>::shift_clock(double by) {
    for (Surface<D>& piece : surfaces_) piece.laid_at += by;
    for (Owner& owner : owners_) {
        owner.mover.time += by;
        owner.mover.until += by;
    }
}

template <int D> Vec<D> Surfaces<D>::nearest_shift(Index surface, Vec<D> point, double time) const {
    const Surface<D>& piece = (*this)[surface];
    if (!space_.has_period || piece.shape == Shape::plane) return {};
    Vec<D> middle = (piece.origin + piece.end()) * 0.5;
    if (piece.moves) middle = mover_of(piece.owner).carried(middle, time);
    Vec<D> nearest = space_.nearest_shift(middle - point);
    if (piece.shape != Shape::capsule) return nearest;
    // A sensor may be so thick that the image with the nearest middle is not the nearest.
    const Surface<D> alone = posed(surface, time);
    const auto distance = [&](Vec<D> shift) {
        return squared(alone.from_core(point + shift - alone.origin));
    };
    for_each_nearby_shift(space_, middle - point, [&](Vec<D> shift) {
        if (distance(shift) < distance(nearest)) nearest = shift;
    });
    return nearest;
}

template <int D>
Touch<D> Surfaces<D>::touch(Index surface, Vec<D> centre, double radius, double time) const {
    if (space_.has_period) centre += nearest_shift(surface, centre, time);
    const Surface<D>& piece = (*this)[surface];
    return piece.moves ? touch_of_image(piece, centre, radius, time) : piece.touch(centre, radius);
}

template <int D>
Touch<D> Surfaces<D>::touch_of_image(const Surface<D>& piece, Vec<D> centre, double radius,
                                     double time) const {
    if (!piece.moves) return piece.touch(centre, radius);
    const Mover<D>& mover = mover_of(piece.owner);
    centre -= mover.velocity * (time - mover.time);
    if (!mover.turns) return piece.touch(centre, radius);
    const Turn<D> back(mover.spin, mover.time - time);
    Touch<D> touch = piece.touch(mover.pivot + back(centre - mover.pivot), radius);
    touch.normal = mover.turned(touch.normal, time);
    return touch;
}

template <int D> Vec<D> Surfaces<D>::velocity_at(Index surface, Vec<D> point, double time) const {
    const Surface<D>& piece = (*this)[surface];
    if (!piece.moves) return {};
    return mover_of(piece.owner).velocity_at(point + nearest_shift(surface, point, time), time);
}

template <int D> Surface<D> Surfaces<D>::posed(Index surface, double time) const {
    const Surface<D>& piece = (*this)[surface];
    Surface<D> alone{.shape = piece.shape == Shape::segment ? Shape::capsule : piece.shape,
                     .origin = piece.origin,
                     .direction = piece.direction,
                     .length = piece.length,
                     .radius = piece.radius};
    if (!piece.moves) return alone;
    alone.origin = mover_of(piece.owner).carried(piece.origin, time);
    alone.direction = mover_of(piece.owner).turned(piece.direction, time);
    return alone;
}

// Counts the crossings of a ray, which is slanted so as to miss the corners of ordinary shapes.
template <int D> bool Surfaces<D>::encloses(Index owner, Vec<D> point, double time) const {
    if (D == 3 || !owners_[owner].closed) return false;
    constexpr Vec2 ray{1, 0.6180339887498949};
    point += nearest_shift(owners_[owner].pieces[0], point, time);
    bool inside = false;
    for (const Index index : owners_[owner].pieces) {
        if ((*this)[index].shape != Shape::segment) continue;
        const Surface<D> segment = posed(index, time);
        const Vec2 from{segment.origin.x - point.x, segment.origin.y - point.y};
        const Vec2 to{segment.end().x - point.x, segment.end().y - point.y};
        const bool rises = cross(ray, to) > 0;
        if ((cross(ray, from) > 0) != rises && (cross(from, to) > 0) == rises) inside = !inside;
    }
    return inside;
}

// Each index must be free or belong to one obstacle.
template <int D> bool Surfaces<D>::adopt_indices(std::size_t count) {
    surfaces_.resize(2 * D + count);
    leaves_.resize(surfaces_.size());
    std::vector<Index> all = free_;
    for (const Owner& owner : owners_)
        all.insert(all.end(), owner.pieces.begin(), owner.pieces.end());
    std::sort(all.begin(), all.end());
    for (Index i = 0; i < all.size(); ++i) {
        if (all[i] != first_ + 2 * D + i) return false;
    }
    if (all.size() != count) return false;
    for (Index owner = 0; owner < owners_.size(); ++owner) {
        for (const Index piece : owners_[owner].pieces) at(piece).owner = owner;
    }
    return true;
}

template <int D> void Surfaces<D>::restore_times(std::span<const double> times) {
    for (std::size_t i = 0; i < times.size(); ++i) surfaces_[2 * D + i].laid_at = times[i];
}

template class Surfaces<2>;
template class Surfaces<3>;

} // namespace carom::detail
