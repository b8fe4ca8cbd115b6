#include "measure/pair_distribution.hpp"

#include "core/six_digits.hpp"
#include "measure/crowding.hpp"
#include "measure/in_play.hpp"

#include <algorithm>
#include <cmath>

namespace carom::measure {
namespace {

/// The defaults, in mean diameters. Contact then lies on the edge of a bin.
constexpr double usual_range = 5;
constexpr double usual_bin = 1.0 / 50;
constexpr double most_bins = 1e6;
/// Lets a range of 0.3 hold three bins of 0.1.
constexpr double round_off = 1 + 1e-12;

double pairs_among(std::uint64_t balls) { return balls * (balls - 1.0) / 2; }

/// Points sorted into cells, so that pairs within `range` are in the same or adjacent ones.
template <int D> class PairFinder {
public:
    PairFinder(const std::vector<Vec<D>>& points, const Box<D>& box, double range)
        : size_(box.max - box.min), periodic_(box.periodic), points_(points.size()) {
        double cells = 1;
        for (int axis = 0; axis < D; ++axis) {
            // A dilute gas gets wider cells, so that there are not many more cells than points.
            const double affordable = std::pow(static_cast<double>(points.size()), 1.0 / D) + 1;
            const double fitting = std::floor(std::min(size_[axis] / range, affordable));
            counts_[axis] = fitting < 3 ? 1 : static_cast<int>(fitting); // Two would meet twice.
            cells *= counts_[axis];
        }
        const auto cell_of = [&](Vec<D> point) {
            std::size_t cell = 0;
            for (int axis = D - 1; axis >= 0; --axis) {
                const double place = (point[axis] - box.min[axis]) / size_[axis] * counts_[axis];
                cell = cell * counts_[axis] +
                       static_cast<std::size_t>(std::clamp(place, 0.0, counts_[axis] - 1.0));
            }
            return cell;
        };
        starts_.resize(static_cast<std::size_t>(cells) + 1);
        for (const Vec<D>& point : points) ++starts_[cell_of(point)];
        for (std::size_t cell = 1; cell < starts_.size(); ++cell)
            starts_[cell] += starts_[cell - 1];
        for (const Vec<D>& point : points) points_[--starts_[cell_of(point)]] = point;
    }

    /// Visits the separation of each such pair once, among others.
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
                Vec<D> apart = points_[b] - points_[a];
                for (int axis = 0; axis < D; ++axis) {
                    const double gap = std::abs(apart[axis]);
                    apart[axis] = periodic_[axis] ? std::min(gap, size_[axis] - gap) : gap;
                }
                visit(apart);
            }
        }
    }

    Vec<D> size_;
    std::array<bool, D> periodic_;
    std::array<int, D> counts_{};
    std::vector<Vec<D>> points_;
    std::vector<std::size_t> starts_;
};

template <int D> Table with_theory(Table table, const Survey<D>& survey) {
    const std::optional<SimpleGas>& gas = survey.simple_gas;
    if (D == 3 && gas && gas->is_fluid() && gas->restitution == 1)
        table.push_back({"percus_yevick", percus_yevick(*gas, table[0].values)});
    return table;
}

} // namespace

template <int D>
PairDistribution<D>::PairDistribution(Timetable times, const Survey<D>& survey,
                                      std::optional<double> range, std::optional<double> bin)
    : times_(times), reach_(survey.size) {
    if (!survey.has_box() || survey.in_play < 2) throw Error("g(r) needs a box and two balls");
    const double diameter = 2 * survey.mean_radius;
    double longest = survey.size.x;
    for (int axis = 0; axis < D; ++axis) {
        if (!survey.periodic[axis]) reach_[axis] -= diameter;
        longest = std::min(longest, reach_[axis] / 2);
    }
    if (!(longest > 0)) throw Error("g(r) needs a box that is wider than the balls");
    if (range && !(*range > 0 && *range <= longest)) {
        throw Error("the range of g(r) must be above 0 and at most " +
                    detail::in_six_digits(longest) + ", which is half the box, not " +
                    detail::in_six_digits(*range));
    }
    const double furthest = range.value_or(std::min(usual_range * diameter, longest));
    width_ = bin.value_or(std::min(usual_bin * diameter, furthest));
    const double bins = std::floor(furthest / width_ * round_off);
    if (!(bins >= 1 && bins <= most_bins)) {
        throw Error("the bins of g(r) must be from " + detail::in_six_digits(furthest / most_bins) +
                    " to " + detail::in_six_digits(furthest) + " wide, not " +
                    detail::in_six_digits(width_));
    }
    counts_.resize(static_cast<std::size_t>(bins));
    times_.move_on();
}

template <int D> void PairDistribution<D>::sample(const World<D>& world, const Survey<D>& survey) {
    const auto weight = static_cast<double>(times_.stride_to(times_.step));
    times_.move_on();
    if (survey.room_changes) return;
    std::vector<Vec<D>> centres;
    for_each_in_play(
        world, [&](std::size_t, const BallDef<D>& ball) { centres.push_back(ball.position); });
    if (centres.size() < 2) return;
    const double pair_weight = weight * (pairs_among(survey.balls) / pairs_among(centres.size()));
    const double limit = range() * range();
    const Box<D> box = world.definition().box.value_or(Box<D>{.max = reach_});
    PairFinder<D>(centres, box, range()).for_each_pair([&](Vec<D> apart) {
        const double square = dot(apart, apart);
        if (square >= limit) return;
        const auto bin = static_cast<std::size_t>(std::sqrt(square) / width_);
        counts_[std::min(bin, counts_.size() - 1)] +=
            pair_weight / share_of_box(apart, reach_, survey.periodic);
    });
    samples_ += weight;
}

template <int D>
Table PairDistribution<D>::table(const World<D>& world, const Survey<D>& survey) const {
    Table table{{"r"}, {"g"}};
    if (samples_ == 0 || survey.room_changes) return with_theory(table, survey);
    const Room<D> room(world);
    if (!room.is_in_one_piece()) return table;
    double pair_density = pairs_among(survey.balls);
    for (int axis = 0; axis < D; ++axis) pair_density /= reach_[axis];
    for (std::size_t bin = 0; bin < counts_.size(); ++bin) {
        const double shell = ball_volume(D, (bin + 1) * width_) - ball_volume(D, bin * width_);
        table[0].values.push_back((bin + 0.5) * width_);
        table[1].values.push_back(counts_[bin] / samples_ / (pair_density * shell));
    }
    const Box<D> box = world.definition().box.value_or(Box<D>{.max = reach_});
    // Balls that grew in the warm-up reach less of the box too.
    if (room.is_whole_box() && reach_in(box, survey.mean_radius) == reach_)
        return with_theory(table, survey);

    const std::vector<double> factors =
        crowding(room, box, reach_, survey.mean_radius, table[0].values);
    for (Column& column : table) column.values.resize(factors.size());
    for (std::size_t bin = 0; bin < factors.size(); ++bin) table[1].values[bin] /= factors[bin];
    return table;
}

template class PairDistribution<2>;
template class PairDistribution<3>;

} // namespace carom::measure
