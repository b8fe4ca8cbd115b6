#pragma once

#include <carom/definitions.hpp>

#include <algorithm>
#include <cmath>

namespace carom::measure {

template <int D> struct Point {
    Vec<D> position{};
    std::uint32_t species = 0;
    bool is_image = false;
};

/// Points sorted into cells, so that pairs within `range` are in the same or adjacent ones.
template <int D> class PairFinder {
public:
    PairFinder(const std::vector<Point<D>>& points, const Box<D>& box, double range)
        : size_(box.max - box.min), periodic_(box.periodic), points_(points.size()) {
        double cells = 1;
        for (int axis = 0; axis < D; ++axis) {
            // A dilute gas gets wider cells, so that there are not many more cells than points.
            const double affordable = std::pow(static_cast<double>(points.size()), 1.0 / D) + 1;
            const double fitting = std::floor(std::min(size_[axis] / range, affordable));
            counts_[axis] = fitting < 3 ? 1 : static_cast<int>(fitting); // Two would meet twice.
            cells *= counts_[axis];
        }
        const auto cell_of = [&](const Point<D>& point) {
            std::size_t cell = 0;
            for (int axis = D - 1; axis >= 0; --axis) {
                const double place =
                    (point.position[axis] - box.min[axis]) / size_[axis] * counts_[axis];
                cell = cell * counts_[axis] +
                       static_cast<std::size_t>(std::clamp(place, 0.0, counts_[axis] - 1.0));
            }
            return cell;
        };
        starts_.resize(static_cast<std::size_t>(cells) + 1);
        for (const Point<D>& point : points) ++starts_[cell_of(point)];
        for (std::size_t cell = 1; cell < starts_.size(); ++cell)
            starts_[cell] += starts_[cell - 1];
        for (const Point<D>& point : points) points_[--starts_[cell_of(point)]] = point;
    }

    /// Calls `visit(apart, a, b)` once for each such pair, among others.
    void for_each_pair(const auto& visit) const {
        for (std::size_t cell = 0; cell + 1 < starts_.size(); ++cell) {
            for (int direction = 0; direction < (D == 2 ? 9 : 27); ++direction) {
                const std::optional<std::size_t> other = neighbour(cell, direction);
                if (other && *other >= cell) visit_cells(cell, *other, visit);
            }
        }
    }

private:
    /// Each digit of `direction`, in base 3, is a step along one axis.
    [[nodiscard]] std::optional<std::size_t> neighbour(std::size_t cell, int direction) const {
        std::size_t other = 0;
        std::size_t stride = 1;
        for (int axis = 0; axis < D; ++axis, direction /= 3) {
            const int count = counts_[axis];
            const int place = static_cast<int>(cell / stride % count) + direction % 3 - 1;
            const bool wraps = periodic_[axis] && count > 1;
            if ((place < 0 || place >= count) && !wraps) return std::nullopt;
            other += stride * ((place + count) % count);
            stride *= count;
        }
        return other;
    }

    void visit_cells(std::size_t cell, std::size_t other, const auto& visit) const {
        for (std::size_t a = starts_[cell]; a < starts_[cell + 1]; ++a) {
            for (std::size_t b = cell == other ? a + 1 : starts_[other]; b < starts_[other + 1];
                 ++b) {
                Vec<D> apart = points_[b].position - points_[a].position;
                for (int axis = 0; axis < D; ++axis) {
                    const double gap = std::abs(apart[axis]);
                    apart[axis] = periodic_[axis] ? std::min(gap, size_[axis] - gap) : gap;
                }
                visit(apart, points_[a], points_[b]);
            }
        }
    }

    Vec<D> size_;
    std::array<bool, D> periodic_;
    std::array<int, D> counts_{};
    std::vector<Point<D>> points_;
    std::vector<std::size_t> starts_;
};

} // namespace carom::measure
