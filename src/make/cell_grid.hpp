#pragma once

#include "make/packing.hpp"
#include "make/portable_math.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace carom::make {

/// Divides a packing's box so that balls which overlap are in the same or adjacent cells.
template <int D> class CellGrid {
public:
    explicit CellGrid(const Packing<D>& packing) : periodic_(packing.periodic) {
        double volume = 1;
        for (int axis = 0; axis < D; ++axis) volume *= packing.size[axis];
        // A dilute gas gets wider cells, so that there are never many more cells than balls.
        double width = root(volume / (2.0 * packing.balls.size()), D);
        for (const auto& ball : packing.balls) width = std::max(width, 2 * ball.radius * clearance);
        for (int axis = 0; axis < D; ++axis) {
            const auto fitting = static_cast<std::uint32_t>(packing.size[axis] / width);
            counts_[axis] = fitting < 3 ? 1 : fitting; // Two would be neighbours on both sides.
            per_length_[axis] = counts_[axis] / packing.size[axis];
        }
    }

    [[nodiscard]] std::size_t size() const { return counts_[0] * counts_[1] * counts_[2]; }

    [[nodiscard]] std::uint32_t cell_of(Vec<D> point) const {
        std::uint32_t cell = 0;
        for (int axis = D - 1; axis >= 0; --axis) cell = cell * counts_[axis] + slab(point, axis);
        return cell;
    }

    /// Visits the cell of `point` and those around it, each once.
    void for_each_cell_near(Vec<D> point, auto&& visit) const {
        std::array<Slabs, 3> near{};
        for (int axis = 0; axis < D; ++axis) near[axis] = slabs_around(slab(point, axis), axis);
        for (const std::uint32_t z : near[2]) {
            for (const std::uint32_t y : near[1]) {
                for (const std::uint32_t x : near[0]) visit((z * counts_[1] + y) * counts_[0] + x);
            }
        }
    }

    /// Puts neighbours in space next to each other in memory.
    void sort(std::vector<detail::Sphere<D>>& balls) const {
        std::vector<std::uint32_t> next(size() + 1);
        for (const auto& ball : balls) ++next[cell_of(ball.centre) + 1];
        for (std::size_t cell = 1; cell < next.size(); ++cell) next[cell] += next[cell - 1];
        std::vector<detail::Sphere<D>> sorted(balls.size());
        for (const auto& ball : balls) sorted[next[cell_of(ball.centre)]++] = ball;
        balls.swap(sorted);
    }

private:
    struct Slabs {
        std::array<std::uint32_t, 3> indices{};
        std::size_t count = 1;

        [[nodiscard]] const std::uint32_t* begin() const { return indices.data(); }
        [[nodiscard]] const std::uint32_t* end() const { return indices.data() + count; }
    };

    [[nodiscard]] std::uint32_t slab(Vec<D> point, int axis) const {
        const auto index = static_cast<std::uint32_t>(point[axis] * per_length_[axis]);
        return std::min(index, counts_[axis] - 1);
    }

    [[nodiscard]] Slabs slabs_around(std::uint32_t middle, int axis) const {
        const std::uint32_t last = counts_[axis] - 1;
        if (last == 0) return {};
        const std::size_t at_edge = periodic_ ? 3 : 2;
        if (middle == 0) return {{0, 1, last}, at_edge};
        if (middle == last) return {{last - 1, last, 0}, at_edge};
        return {{middle - 1, middle, middle + 1}, 3};
    }

    bool periodic_;
    std::array<std::uint32_t, 3> counts_{1, 1, 1};
    Vec<D> per_length_{};
};

} // namespace carom::make
