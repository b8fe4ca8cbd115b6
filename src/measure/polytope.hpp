// A box that planes have cut down.
#pragma once

#include <carom/definitions.hpp>

namespace carom::measure {

template <int D> struct HalfSpace {
    Vec<D> point{};
    Vec<D> normal{}; ///< Of unit length, and points inwards.

    [[nodiscard]] double height_of(Vec<D> place) const { return dot(place - point, normal); }
};

template <int D> class Polytope {
public:
    explicit Polytope(const Box<D>& box);

    void cut(const HalfSpace<D>& side) { sides_.push_back(side); }

    /// Those of the box in the order of `Wall`, periodic or not, and then the cuts.
    [[nodiscard]] const std::vector<HalfSpace<D>>& sides() const { return sides_; }
    /// Of what the other sides leave of this one. Of two that coincide, the later has it all.
    [[nodiscard]] std::vector<Vec<D>> corners(std::size_t side) const;
    /// In 2D, a length.
    [[nodiscard]] double area(std::size_t side) const;
    [[nodiscard]] double volume() const;

private:
    [[nodiscard]] bool is_cut() const { return sides_.size() > std::size_t{2} * D; }

    Vec<D> size_;
    Vec<D> middle_;
    std::vector<HalfSpace<D>> sides_;
};

} // namespace carom::measure
