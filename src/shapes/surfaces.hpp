#pragma once

#include "geometry/dynamic_tree.hpp"
#include "shapes/obstacle.hpp"

#include <carom/definitions.hpp>

#include <span>

namespace carom::detail {

/// The walls, in the order of `Wall`, and then the pieces of the solid obstacles; or, from
/// `first_zone` on, those of the others. A piece keeps its index for as long as its obstacle
/// exists.
template <int D> class Surfaces {
public:
    explicit Surfaces(const std::optional<Box<D>>& box = {}, Index first = first_surface);

    /// Places the pieces of a new obstacle, or places them again, at `mover.time`.
    void place(Index owner, const ObstacleDef<D>& obstacle, const RigidMotion<D>& mover = {});
    void remove(Index owner, double now);
    void shift_clock(double by);

    [[nodiscard]] const Surface<D>& operator[](Index surface) const {
        return surfaces_[surface - first_];
    }
    [[nodiscard]] bool holds(Index surface) const {
        return surface >= first_ && surface - first_ < surfaces_.size();
    }
    /// An obstacle that once had more pieces keeps the surplus, with no shape.
    [[nodiscard]] std::span<const Index> pieces_of(Index owner) const {
        return owners_[owner].pieces;
    }
    [[nodiscard]] const RigidMotion<D>& mover_of(Index owner) const {
        static constexpr RigidMotion<D> still;
        return owner < owners_.size() ? owners_[owner].mover : still;
    }
    /// Where a piece that is not endless can be until it is placed again.
    [[nodiscard]] const Bounds<D>& reach_of(Index surface) const {
        return tree_.bounds_of_leaf(leaves_[surface - first_]);
    }

    [[nodiscard]] bool has_obstacles() const { return !endless_.empty() || !tree_.empty(); }
    /// Planes and bowls, which are near everything. Not the walls.
    [[nodiscard]] const std::vector<Index>& endless() const { return endless_; }
    /// Pegs, segments and joints.
    [[nodiscard]] const DynamicTree<D>& pieces() const { return tree_; }
    /// The typical distance between two pieces.
    [[nodiscard]] double spacing() const { return spacing_; }

    /// For the image of the surface that is nearest to the ball.
    [[nodiscard]] Touch<D> touch(Index surface, Vec<D> centre, double radius, double time) const;
    /// Calls `visit` with the touch of each further image that a small periodic box brings near.
    void for_each_other_image(Index surface, Vec<D> centre, double radius, double time,
                              const auto& visit) const {
        const Surface<D>& piece = (*this)[surface];
        if (is_endless(piece) || !spans_box(space_, radius + piece.radius)) return;
        centre += nearest_shift(surface, centre, time);
        for_each_nearby_shift(space_, Vec<D>{}, [&](Vec<D> shift) {
            if (shift != Vec<D>{}) visit(touch_of_image(piece, centre + shift, radius, time));
        });
    }
    /// The velocity of the obstacle's body, as if it reached to `point`.
    [[nodiscard]] Vec<D> velocity_at(Index surface, Vec<D> point, double time) const;
    /// What brings `point` next to the piece.
    [[nodiscard]] Vec<D> nearest_shift(Index surface, Vec<D> point, double time) const;
    /// The piece where it is then, standing alone: a segment has round ends, and a joint no arms.
    [[nodiscard]] Surface<D> posed(Index surface, double time) const;

    /// Whether its shape moves, as that of a drum which only spins does not.
    [[nodiscard]] bool advances(Index surface) const {
        const Surface<D>& piece = (*this)[surface];
        return piece.moves &&
               (mover_of(piece.owner).turns || mover_of(piece.owner).velocity != Vec<D>{});
    }
    /// Whether its tangent is a poor guide to a step: a bowl and a turning piece come to meet the
    /// ball, and a joint's tangent would lift one that only grazes it.
    [[nodiscard]] bool bends(Index surface) const {
        const Surface<D>& piece = (*this)[surface];
        return with_piece(piece.type, [](auto kind) { return kind.concave; }) || piece.is_joint ||
               (piece.moves && mover_of(piece.owner).turns);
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

    /// Only which piece has which index, and since when. Reading must go on with `place` for
    /// each obstacle, and then `restore_times`.
    void persist(auto& io, std::size_t owners, std::vector<double>& times) {
        if (io.reads) owners_.resize(owners);
        for (Index i = 2 * D; i < surfaces_.size(); ++i) times.push_back(surfaces_[i].placed_at);
        io(times, free_);
        std::vector<Index> none;
        for (std::size_t i = 0; i < owners; ++i) io(i < owners_.size() ? owners_[i].pieces : none);
        if (io.reads) io.require(adopt_indices(times.size()), "the pieces of its obstacles");
    }
    void restore_times(std::span<const double> times);

private:
    struct Owner {
        std::vector<Index> pieces;
        RigidMotion<D> mover;
        bool closed = false;
    };

    Surface<D>& at(Index surface) { return surfaces_[surface - first_]; }
    [[nodiscard]] Touch<D> touch_of_image(const Surface<D>& piece, Vec<D> centre, double radius,
                                          double time) const;
    void insert(std::size_t nth, const Surface<D>& piece);
    void clear_pieces(Index owner);
    void note_joints_at_ends(Index owner);
    void weld_noted_joints(double now);
    [[nodiscard]] bool adopt_indices(std::size_t count);

    Space<D> space_;
    Index first_;
    std::vector<Surface<D>> surfaces_;
    std::vector<Index> leaves_; ///< Of each surface, in the tree.
    std::vector<Owner> owners_;
    std::vector<Index> free_;
    std::vector<Index> endless_;
    DynamicTree<D> tree_;
    double spacing_ = 0;

    std::vector<Index> joints_to_weld_;
};

extern template class Surfaces<2>;
extern template class Surfaces<3>;

} // namespace carom::detail
