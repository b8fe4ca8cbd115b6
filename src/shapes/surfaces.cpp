#include "shapes/surfaces.hpp"

#include "core/tolerances.hpp"
#include "shapes/surface_readings.hpp"

namespace carom::detail {
namespace {

/// Ends of the segment that are this near to a seam belong to it.
template <int D> double weld_distance(const Surface<D>& segment, const Space<D>& space) {
    return std::min(tolerance::weld * (length(segment.origin) + segment.length), space.narrowest());
}

/// Where a piece that is not endless can be for as long as `mover` holds.
template <int D>
Bounds<D> bounds_of_piece(const Surface<D>& piece, const RigidMotion<D>& mover,
                          const Space<D>& space) {
    Bounds<D> bounds;
    double arm = 0;
    with_piece(piece, [&]<class Piece>(Piece /*kind*/) {
        if constexpr (!Piece::endless) {
            bounds = Piece::bounds(piece).widened(weld_distance(piece, space));
            if (mover.turns) arm = Piece::reach_from(piece, mover.pivot);
        }
    });
    const double duration = mover.until - mover.time;
    if (mover.velocity != Vec<D>{}) {
        const Vec<D> travel = mover.velocity * duration;
        bounds.include({bounds.min + travel, bounds.max + travel});
    }
    const Vec<D> sway = magnitudes(mover.shaking.amplitude);
    bounds = {bounds.min - sway, bounds.max + sway};
    if (!mover.turns) return bounds;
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
        plane.type = PieceType::plane;
        plane.origin[axis] = wall % 2 == 0 ? box->min[axis] : box->max[axis];
        plane.direction[axis] = wall % 2 == 0 ? 1 : -1;
        plane.material = Material::of(*box);
        plane.falloff = OwnValue(box->restitution_falloff);
        plane.tangential = OwnValue(box->tangential_restitution);
        plane.temperature = box->temperature.value_or(0);
        may_heat_ = plane.temperature > 0;
        plane.filter.material = box->material;
    }
}

template <int D>
void Surfaces<D>::place(Index owner, const ObstacleDef<D>& obstacle, const RigidMotion<D>& mover) {
    if (owner >= owners_.size()) owners_.resize(owner + 1);
    clear_pieces(owner);
    owners_[owner].mover = mover;
    may_heat_ = may_heat_ || obstacle.temperature;
    const auto put = [this](std::size_t nth, const Surface<D>& piece) { insert(nth, piece); };
    PieceSink<D, decltype(put)> sink{
        {.owner = owner,
         .origin = obstacle.position,
         .radius = obstacle.radius,
         .material = Material::of(obstacle),
         .filter = CollisionFilter::of(obstacle),
         .kick = obstacle.kick,
         .falloff = OwnValue(obstacle.restitution_falloff),
         .tangential = OwnValue(obstacle.tangential_restitution),
         .temperature = obstacle.temperature.value_or(0),
         .capture_speed = obstacle.capture_speed.value_or(never),
         .placed_at = mover.time,
         .moves = mover.moves() || obstacle.surface_velocity != Vec<D>{},
         .has_forces = obstacle.zone.has_value(),
         .is_mounted = is_mounted(obstacle),
         .sides = obstacle.one_way ? Sides::one_way : Sides::both,
         .belt = obstacle.surface_velocity},
        space_,
        mover.turns,
        put};
    with_shape(obstacle.type, [&](auto shape) { shape.cut(obstacle, sink); });
    owners_[owner].closed = sink.closed;
    note_seams_at_ends(owner);
    weld_noted_seams(mover.time);
    if (tree_.empty()) return;
    spacing_ = length(tree_.bounds().max - tree_.bounds().min) /
               std::sqrt(static_cast<double>(tree_.size()));
}

template <int D> void Surfaces<D>::remove(Index owner, double now) {
    clear_pieces(owner);
    for (const Index piece : owners_[owner].pieces) {
        at(piece) = {};
        free_.push_back(piece);
    }
    owners_[owner] = {};
    triangles_.release(owner);
    weld_noted_seams(now);
}

template <int D> void Surfaces<D>::insert(std::size_t nth, const Surface<D>& piece) {
    std::vector<Index>& pieces = owners_[piece.owner].pieces;
    if (nth == pieces.size()) {
        if (free_.empty()) {
            free_.push_back(first_ + static_cast<Index>(surfaces_.size()));
            surfaces_.emplace_back();
            leaves_.emplace_back();
        }
        pieces.push_back(free_.back());
        free_.pop_back();
    }
    const Index index = pieces[nth];
    at(index) = piece;
    if (piece.tree)
        at(index).first_triangle = first_ + triangles_.claim(piece.owner, piece.triangle_count);
    if (is_endless(piece)) return endless_.push_back(index);
    leaves_[index - first_] =
        tree_.insert(index, bounds_of_piece(piece, mover_of(piece.owner), space_));
}

template <int D> void Surfaces<D>::clear_pieces(Index owner) {
    const Surface<D> blank{.owner = owner};
    note_seams_at_ends(owner);
    for (const Index index : owners_[owner].pieces) {
        Surface<D>& piece = at(index);
        if (is_endless(piece)) {
            std::erase(endless_, index);
        } else if (piece.exists()) {
            tree_.erase(leaves_[index - first_]);
        }
        piece = blank;
    }
}

// Its own seams, and if it stands still, those of other chains that do.
template <int D> void Surfaces<D>::note_seams_at_ends(Index owner) {
    for (const Index index : owners_[owner].pieces) {
        const Surface<D>& piece = (*this)[index];
        if (piece.is_seam) seams_to_weld_.push_back(index);
        if (piece.type != PieceType::segment || piece.moves) continue;
        const double near = weld_distance(piece, space_);
        for (const Vec<D>& end : {piece.origin, piece.end()}) {
            tree_.for_each_near(bounds_of(end, near), space_, [&](Index other, Vec<D> shift) {
                const Surface<D>& seam = (*this)[other];
                if (!seam.is_seam || seam.moves || seam.owner == owner) return;
                if (length(end + shift - seam.origin) <= 2 * near) seams_to_weld_.push_back(other);
            });
        }
    }
}

template <int D> void Surfaces<D>::weld_noted_seams(double now) {
    for (const Index index : seams_to_weld_) {
        Surface<D>& seam = at(index);
        if (!seam.is_seam) continue;
        seam.arms.clear();
        seam.placed_at = now;
        const auto weld = [&](Index piece, Vec<D> shift) {
            const Surface<D>& segment = (*this)[piece];
            if (segment.type != PieceType::segment || segment.radius < seam.radius) return;
            // A segment stands in for the seam only if it is there for every ball, and for good.
            const bool alike = !segment.moves && !seam.moves && !segment.is_mounted &&
                               !seam.is_mounted && segment.filter == seam.filter &&
                               segment.sides != Sides::one_way;
            if (segment.owner != seam.owner && !alike) return;
            const Vec<D> point = seam.origin + shift;
            const double near = weld_distance(segment, space_);
            if (length(segment.origin - point) <= near) seam.arms.push_back(segment.direction);
            if (length(segment.end() - point) <= near) seam.arms.push_back(-segment.direction);
        };

        // The boxes of moving pieces are large, and only its own segments count for such a seam.
        constexpr std::size_t few_pieces = 32;
        const std::span<const Index> own = pieces_of(seam.owner);
        if (seam.moves && own.size() <= few_pieces && !space_.has_period) {
            for (const Index piece : own) weld(piece, {});
        } else {
            tree_.for_each_near(bounds_of(seam.origin, 0), space_, weld);
        }
    }
    seams_to_weld_.clear();
}

template <int D> void Surfaces<D>::shift_clock(double by) {
    for (Surface<D>& piece : surfaces_) piece.placed_at += by;
    for (Owner& owner : owners_) {
        owner.mover.time += by;
        owner.mover.until += by;
    }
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
    for (std::size_t i = 0; i < times.size(); ++i) surfaces_[2 * D + i].placed_at = times[i];
}

template class Surfaces<2>;
template class Surfaces<3>;

} // namespace carom::detail
