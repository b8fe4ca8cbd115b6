// The part of a box that obstacles leave to the balls, at one instant.
#pragma once

#include "geometry/bounds.hpp"
#include "measure/polytope.hpp"

#include <carom/world.hpp>

namespace carom::measure {

/// Whether its motion changes the space that it fills. A drum that spins in place does not.
template <int D> bool changes_room(const ObstacleDef<D>& obstacle);

/// Each answer is absent where obstacles may shut off a part whose size is not known.
template <int D> class Room {
public:
    /// The world must have a box.
    explicit Room(const World<D>& world);

    /// What is bare of a wall, in the order of `Wall`. A periodic side has none.
    [[nodiscard]] std::optional<double> wall_area(std::size_t wall) const;
    /// Only of a room with flat sides and nothing in it.
    [[nodiscard]] std::optional<double> volume() const;

    [[nodiscard]] bool is_whole_box() const;
    /// Whether a ball can get to every place that `admits` it.
    [[nodiscard]] bool is_in_one_piece() const;
    [[nodiscard]] bool admits(Vec<D> centre, double radius) const;

private:
    /// A peg, a bowl or a pocket if its ends are one, or else a segment of an outline.
    struct Piece {
        Vec<D> from{};
        Vec<D> to{};
        double radius = 0;
    };

    void add(const ObstacleDef<D>& obstacle);
    void cut_at_pistons(const World<D>& world);
    [[nodiscard]] bool spans_box(const Piece& piece) const;
    [[nodiscard]] bool is_hidden(const Piece& piece) const;
    [[nodiscard]] bool is_hidden(const detail::Bounds<D>& lump) const;
    [[nodiscard]] bool is_solid(std::size_t side) const;
    [[nodiscard]] bool is_near(const Piece& piece, const HalfSpace<D>& side) const;
    [[nodiscard]] double distance(Vec<D> a, Vec<D> b) const;

    Box<D> box_;
    Polytope<D> flats_;
    std::vector<Piece> solids_;
    /// The boxes of the solids of which no more is known here. Each may divide the room.
    std::vector<detail::Bounds<D>> lumps_;
    std::vector<Piece> bowls_;
    std::vector<Piece> pockets_;
    double least_radius_ = std::numeric_limits<double>::infinity();
    double widest_ball_ = 0;
    bool is_same_for_all_ = true; ///< No obstacle stops some balls and lets others through.
};

} // namespace carom::measure
