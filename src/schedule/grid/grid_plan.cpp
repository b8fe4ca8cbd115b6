#include "schedule/grid/grid_plan.hpp"

#include "schedule/search/tuning.hpp"

#include <algorithm>
#include <functional>

namespace carom::detail {
namespace {

template <int D> double volume_of_cube(double side) { return squared(side) * (D == 3 ? side : 1); }

/// Encloses all but a few outliers, so that a ball that has flown off does not stretch the grid.
template <int D> Bounds<D> bounds_of_most(const std::vector<Vec<D>>& points) {
    constexpr std::size_t sample = 4096;
    const std::size_t stride = (points.size() / sample) | 1U;
    std::vector<double> values(points.size() / stride);
    const auto outliers = static_cast<std::ptrdiff_t>(std::sqrt(values.size()) / 4);
    Bounds<D> bounds;
    for (int axis = 0; axis < D; ++axis) {
        for (std::size_t i = 0; i < values.size(); ++i) values[i] = points[i * stride][axis];
        const auto low = values.begin() + outliers;
        std::nth_element(values.begin(), low, values.end());
        bounds.min[axis] = *low;
        const auto high = values.end() - 1 - outliers;
        std::nth_element(values.begin(), high, values.end());
        bounds.max[axis] = *high;
    }
    return bounds;
}

/// The side of the cube that each of `count` points has to itself, also if they lie in a sheet or
/// on a line.
template <int D> double even_spacing(const Bounds<D>& bounds, double count) {
    PerAxis<double, D> extents{};
    for (int axis = 0; axis < D; ++axis) extents[axis] = bounds.max[axis] - bounds.min[axis];
    std::sort(extents.begin(), extents.end(), std::greater<>());
    double spacing = 0;
    double volume = 1;
    for (int axis = 0; axis < D; ++axis) {
        volume *= extents[axis];
        spacing = std::max(spacing, side_of_cube(volume / count, axis + 1));
    }
    return spacing;
}

/// How many others share a point's cell, on average.
template <int D> double cell_mates(const std::vector<Vec<D>>& points, Vec<D> origin, double cell) {
    constexpr double farthest = 0x1p62;
    constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    std::vector<Index> counts(2 * points.size());
    double mates = 0;
    for (const Vec<D>& point : points) {
        std::uint64_t hash = 0;
        for (int axis = 0; axis < D; ++axis) {
            const double place = std::floor((point[axis] - origin[axis]) / cell);
            const auto whole = static_cast<std::int64_t>(std::clamp(place, -farthest, farthest));
            hash = (hash + static_cast<std::uint64_t>(whole)) * golden_ratio;
            hash ^= hash >> 32U;
        }
        mates += 2.0 * counts[hash % counts.size()]++;
    }
    return mates / static_cast<double>(points.size());
}

/// The spacing where the balls are, which is less than the even one if they form clusters.
template <int D>
double local_spacing(const std::vector<Vec<D>>& points, const Bounds<D>& occupied, double least) {
    constexpr int most_trials = 12;
    constexpr double clustered = 3;
    double spacing = even_spacing(occupied, static_cast<double>(points.size()));
    for (int trial = 0; trial < most_trials && spacing > least; ++trial) {
        const double mates = cell_mates(points, occupied.min, spacing);
        if (mates < clustered) break;
        spacing /= side_of_cube(mates, D);
    }
    return std::max(spacing, least);
}

/// Leaves the balls room to spread, as far as the space allows.
template <int D>
Bounds<D> grid_bounds(const Bounds<D>& occupied, const Space<D>& space, double least) {
    double margin = least;
    for (int axis = 0; axis < D; ++axis) {
        margin = std::max(margin, (occupied.max[axis] - occupied.min[axis]) / (2 * (D - 1)));
    }
    Bounds<D> bounds{space.min, space.max};
    for (int axis = 0; axis < D; ++axis) {
        if (space.wraps(axis)) continue;
        bounds.min[axis] =
            std::clamp(occupied.min[axis] - margin, space.min[axis], space.max[axis]);
        bounds.max[axis] =
            std::clamp(occupied.max[axis] + margin, space.min[axis], space.max[axis]);
    }
    return bounds;
}

/// How many of `radii`, which fall from the largest, share a level. It takes all down to half the
/// largest, and smaller ones while its cells stay uncrowded.
template <int D> std::size_t level_size(const double* radii, std::size_t count, double volume) {
    const double room = tuning::crowded_occupancy<D> * volume / volume_of_cube<D>(2 * radii[0]);
    if (static_cast<double>(count) <= room) return count;
    const double least = std::min(radii[0] / 2, 2 * radii[static_cast<std::size_t>(room)]);
    const auto fits = [least](double radius) { return radius >= least; };
    return static_cast<std::size_t>(std::partition_point(radii, radii + count, fits) - radii);
}

} // namespace

template <int D>
std::vector<LevelPlan<D>> plan_grid(const Motions<D>& motions, double now, double dilation,
                                    bool use_index) {
    const Space<D>& space = motions.space;
    std::vector<double> radii;
    std::vector<Vec<D>> points;
    radii.reserve(motions.size());
    points.reserve(motions.size());
    for (Index ball = 0; ball < motions.size(); ++ball) {
        if (!motions.exists(ball)) continue;
        radii.push_back(motions.reach(ball));
        points.push_back(space.wrapped(motions.position(ball, now)));
    }
    const std::size_t count = radii.size();
    if (count == 0) return {{.bounds = {}, .single_cell = true}};
    // Balls of like size share one level, for which only the two ends of the order count.
    std::iter_swap(radii.begin(), std::max_element(radii.begin(), radii.end()));
    if (count > 1)
        std::iter_swap(radii.end() - 1, std::min_element(radii.begin() + 1, radii.end()));
    if (2 * radii.back() < radii[0]) std::sort(radii.begin(), radii.end(), std::greater<>());

    if (count == 1 || (!space.has_period && (!use_index || count <= tuning::few_balls)))
        return {{{}, 0, radii[0], count, true}};
    // Planned for balls as large as the box, all cells are neighbours.
    if (!use_index)
        return {{{space.min, space.max}, 0, std::max(radii[0], length(space.period)), count}};

    const Bounds<D> occupied = bounds_of_most(points);
    const double spacing = local_spacing(points, occupied, radii.back());
    const double volume = static_cast<double>(count) * volume_of_cube<D>(spacing);
    const Bounds<D> bounds = grid_bounds(occupied, space, 4 * radii[0]);

    std::vector<LevelPlan<D>> levels;
    for (std::size_t first = 0; first < count;) {
        const std::size_t balls = level_size<D>(&radii[first], count - first, volume);
        const double roomy =
            side_of_cube(tuning::occupancy<D> * volume / static_cast<double>(balls), D);
        levels.push_back(
            {bounds, dilation * std::max(2 * radii[first], roomy), radii[first], balls});
        first += balls;
    }
    std::reverse(levels.begin(), levels.end());
    return levels;
}

template std::vector<LevelPlan<2>> plan_grid(const Motions<2>&, double, double, bool);
template std::vector<LevelPlan<3>> plan_grid(const Motions<3>&, double, double, bool);

} // namespace carom::detail
