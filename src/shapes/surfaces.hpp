#pragma once

#include "geometry/dynamic_tree.hpp"
#include "shapes/obstacle.hpp"
#include "shapes/triangle_indices.hpp"

#include <carom/definitions.hpp>

#include <functional>
#include <span>

namespace carom::detail {

/// The walls, in the order of `Wall`, and then the pieces of the solid obstacles; or, from
/// `first_zone` on, those of the others. A piece keeps its index for as long as its obstacle
/// exists. A mesh is one piece, and each of its triangles has an index too.
template <int D> class Surfaces {
public:
    explicit Surfaces(const std::optional<Box<D>>& box = {}, Index first = first_surface);

    /// Places the pieces of a new obstacle, or places them again, at `mover.time`.
    void place(Index owner, const ObstacleDef<D>& obstacle, const RigidMotion<D>& mover = {});
    void remove(Index owner, double now);
    void shift_clock(double by);

    /// Throws if there are no indices left for it.
    void require_room(const ObstacleDef<D>& obstacle) const {
        triangles_.require_room(obstacle.triangles.size());
    }

    /// For a triangle, its mesh.
    [[nodiscard]] const Surface<D>& operator[](Index surface) const {
        return surfaces_[piece_of(surface) - first_];
    }
    [[nodiscard]] bool is_triangle(Index surface) const {
        return D == 3 && surface - first_ >= TriangleIndices::first;
    }
    [[nodiscard]] bool holds(Index surface) const {
        if (surface < first_) return false;
        return is_triangle(surface) ? triangles_.owner_of(surface - first_) != no_index
                                    : surface - first_ < surfaces_.size();
    }
    /// No triangle has a lower index.
    [[nodiscard]] Index first_triangle() const { return first_ + TriangleIndices::first; }
    /// Calls `use` with the piece as it was placed, which for a triangle is that alone.
    [[nodiscard]] auto with_shape_of(Index surface, const auto& use) const {
        return is_triangle(surface) ? use(triangle(surface)) : use(surfaces_[surface - first_]);
    }
    /// An obstacle that once had more pieces keeps the surplus, with no shape.
    [[nodiscard]] std::span<const Index> pieces_of(Index owner) const {
        return owners_[owner].pieces;
    }
    [[nodiscard]] const RigidMotion<D>& mover_of(Index owner) const {
        static constexpr RigidMotion<D> still;
        return owner < owners_.size() ? owners_[owner].mover : still;
    }
    [[nodiscard]] const Shaking<D>& shaking_of(Index surface) const {
        return mover_of((*this)[surface].owner).shaking;
    }
    /// Where a piece that is not endless can be until it is placed again.
    [[nodiscard]] const Bounds<D>& reach_of(Index surface) const {
        return tree_.bounds_of_leaf(leaves_[piece_of(surface) - first_]);
    }

    [[nodiscard]] bool has_obstacles() const { return !endless_.empty() || !tree_.empty(); }
    /// False only if none has a temperature.
    [[nodiscard]] bool may_heat() const { return may_heat_; }
    /// Planes and bowls, which are near everything. Not the walls.
    [[nodiscard]] const std::vector<Index>& endless() const { return endless_; }
    /// All others.
    [[nodiscard]] const DynamicTree<D>& pieces() const { return tree_; }
    /// The typical distance between two pieces.
    [[nodiscard]] double spacing() const { return spacing_; }

    /// For the image of the surface that is nearest to the ball.
    [[nodiscard]] Touch<D> touch(Index surface, Vec<D> centre, double radius, double time) const;
    /// Calls `visit` with the touch of each further image that a small periodic box brings near,
    /// and with that of the far side of a band.
    void for_each_other_image(Index surface, Vec<D> centre, double radius, double time,
                              const std::function<void(const Touch<D>&)>& visit) const;
    /// The velocity of the obstacle's body, as if it reached to `point`.
    [[nodiscard]] Vec<D> velocity_at(Index surface, Vec<D> point, double time) const;
    /// What a belt adds to that where the normal is this.
    [[nodiscard]] Vec<D> drag_at(Index surface, Vec<D> normal, double time) const;
    /// The part of a ball's velocity that the `curvature` of its touch bends.
    [[nodiscard]] Vec<D> bent_part(Index surface, Vec<D> centre, Vec<D> velocity,
                                   double time) const;
    /// How long until a ball that rolls on a triangle of a mesh that stands still comes to its
    /// edge.
    [[nodiscard]] double time_over(Index triangle, const Path<D>& path, Vec<D> acceleration) const;
    /// What brings `point` next to the piece.
    [[nodiscard]] Vec<D> nearest_shift(Index surface, Vec<D> point, double time) const;
    /// The piece where it is then, standing alone: a segment has round ends, and a seam no arms.
    /// The area of a polygon stands for all of it.
    [[nodiscard]] Surface<D> posed(Index surface, double time) const;

    /// Whether its shape moves, as that of a drum which only spins does not.
    [[nodiscard]] bool advances(Index surface) const {
        const Surface<D>& piece = (*this)[surface];
        return piece.moves && (mover_of(piece.owner).turns || mover_of(piece.owner).travels());
    }
    /// Whether its tangent is a poor guide to a step, since it may come to meet the ball.
    [[nodiscard]] bool bends(Index surface) const {
        const Surface<D>& piece = (*this)[surface];
        return with_piece(piece, [](auto kind) { return kind.concave; }) ||
               (piece.moves &&
                (mover_of(piece.owner).turns || mover_of(piece.owner).shaking.exists()));
    }
    /// Whether the obstacle is a closed chain in the plane, with `point` inside it.
    [[nodiscard]] bool encloses(Index owner, Vec<D> point, double time) const;

    /// Calls `visit` with at least each surface that meets `region`, perhaps repeatedly.
    template <class Visit> void for_each_near(const Bounds<D>& region, const Visit& visit) const {
        for (Index wall = 0; wall < 2 * D; ++wall) {
            if (surfaces_[wall].exists()) visit(first_ + wall);
        }
        for (const Index surface : endless_) visit(surface);
        tree_.for_each_near(region, space_,
                            [&](Index surface, Vec<D> /*shift*/) { visit(surface); });
    }

    /// Adds at least each surface within `reach`, perhaps repeatedly, with triangles for a mesh.
    void collect_within(Vec<D> centre, double reach, double time, std::vector<Index>& out) const;
    /// Whether the ball is deeper than `depth` in the obstacle, from any side.
    [[nodiscard]] bool is_deep_in(Index owner, Vec<D> centre, double radius, double depth,
                                  double time) const;

    /// Only which piece has which index, and since when. Reading must go on with `place` for
    /// each obstacle, and then `restore_times`.
    void persist(auto& io, std::size_t owners, std::vector<double>& times) {
        if (io.reads) owners_.resize(owners);
        for (Index i = 2 * D; i < surfaces_.size(); ++i) times.push_back(surfaces_[i].placed_at);
        io(times, free_);
        std::vector<Index> none;
        for (std::size_t i = 0; i < owners; ++i) io(i < owners_.size() ? owners_[i].pieces : none);
        if (io.reads) io.require(adopt_indices(times.size()), "the pieces of its obstacles");
        triangles_.persist(io, [&](Index owner) {
            return owner < owners_.size() && !owners_[owner].pieces.empty();
        });
    }
    void restore_times(std::span<const double> times);

private:
    struct Owner {
        std::vector<Index> pieces;
        RigidMotion<D> mover;
        bool closed = false;
    };

    Surface<D>& at(Index surface) { return surfaces_[surface - first_]; }
    [[nodiscard]] Index piece_of(Index surface) const {
        return is_triangle(surface) ? owners_[triangles_.owner_of(surface - first_)].pieces[0]
                                    : surface;
    }
    /// Blank if its obstacle no longer has it.
    [[nodiscard]] Surface<D> triangle(Index surface) const;
    /// Where a point lies to a piece that stands where it was placed.
    [[nodiscard]] Vec<D> as_placed(const Surface<D>& piece, Vec<D> point, double time) const;
    [[nodiscard]] Touch<D> touch_of_image(Index surface, Vec<D> centre, double radius,
                                          double time) const;
    void insert(std::size_t nth, const Surface<D>& piece);
    void clear_pieces(Index owner);
    void note_seams_at_ends(Index owner);
    void weld_noted_seams(double now);
    [[nodiscard]] bool adopt_indices(std::size_t count);

    Space<D> space_;
    Index first_;
    std::vector<Surface<D>> surfaces_;
    std::vector<Index> leaves_; ///< Of each surface, in the tree.
    std::vector<Owner> owners_;
    std::vector<Index> free_;
    std::vector<Index> endless_;
    TriangleIndices triangles_;
    DynamicTree<D> tree_;
    double spacing_ = 0;
    bool may_heat_ = false;

    std::vector<Index> seams_to_weld_;
};

extern template class Surfaces<2>;
extern template class Surfaces<3>;

} // namespace carom::detail
