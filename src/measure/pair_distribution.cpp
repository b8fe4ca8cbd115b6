#include "measure/pair_distribution.hpp"

#include "core/six_digits.hpp"
#include "geometry/space.hpp"
#include "measure/crowding.hpp"
#include "measure/pair_finder.hpp"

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

/// Under shear the box above lies shifted along x, so the box no longer wraps along y. It gets the
/// images of the lowest points instead.
template <int D>
void open_sheared_side(std::vector<Point<D>>& points, Box<D>& box, double range, double time) {
    detail::Space<D> space(box);
    space.start_clock(time);
    const Vec<D> shift = space.slid(space.shift_of_laps(1), 0);
    for (std::size_t i = 0, count = points.size(); i < count; ++i) {
        Point<D> image = points[i];
        if (image.position.y >= box.min.y + range) continue;
        image.position = space.wrapped(image.position + shift);
        image.is_image = true;
        points.push_back(image);
    }
    box.max.y += range;
    box.periodic[1] = false;
}

} // namespace

template <int D>
PairDistribution<D>::PairDistribution(Timetable times, const Subject<D>& subject,
                                      std::optional<double> range, std::optional<double> bin)
    : reach_(subject.survey.size) {
    const Survey<D>& survey = subject.survey;
    if (!survey.has_box() || (survey.in_play < 2 && subject.world.definition().sources.empty()))
        throw Error("g(r) needs a box and two balls");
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
    const std::size_t curves = curves_for(subject.species);
    const double most = std::floor(most_bins / static_cast<double>(curves));
    if (!(bins >= 1 && bins <= most)) {
        throw Error("the bins of g(r) must be from " + detail::in_six_digits(furthest / most) +
                    " to " + detail::in_six_digits(furthest) + " wide, not " +
                    detail::in_six_digits(width_));
    }
    bins_ = static_cast<std::uint64_t>(bins);
    shares_ = {times, start_of(curves), survey.is_shaken};
}

template <int D> void PairDistribution<D>::sample(const Subject<D>& subject) {
    if (subject.survey.room_changes) return shares_.move_on();
    const std::size_t kinds = subject.species.count();
    std::vector<Point<D>> centres;
    std::array<double, Species::most> balls{};
    subject.for_each_ball([&](const BallDef<D>& ball, std::uint32_t species) {
        centres.push_back({ball.position, species});
        ++balls[species];
    });
    SampleSums::Sums& sums = shares_.sums();
    std::vector<double> pair_weights(curves_for(subject.species));
    const auto weigh = [&](std::size_t curve, double pairs) {
        if (pairs <= 0) return;
        pair_weights[curve] = shares_.weight() / pairs;
        sums[start_of(curve) + bins_] += shares_.weight();
    };
    weigh(0, pairs_among(static_cast<double>(centres.size())));
    for (std::size_t a = 0; a < kinds; ++a) {
        for (std::size_t b = a; b < kinds; ++b)
            weigh(curve_of(a, b), a == b ? pairs_among(balls[a]) : balls[a] * balls[b]);
    }

    Box<D> box = subject.world.definition().box.value_or(Box<D>{.max = reach_});
    if (box.shear_rate != 0) open_sheared_side(centres, box, range(), subject.world.time());
    const double limit = range() * range();
    const auto count = [&](Vec<D> apart, const Point<D>& a, const Point<D>& b) {
        const double square = dot(apart, apart);
        if (square >= limit || (a.is_image && b.is_image)) return;
        const auto bin =
            std::min<std::size_t>(static_cast<std::size_t>(std::sqrt(square) / width_), bins_ - 1);
        const double share = share_of_box(apart, reach_, subject.survey.periodic);
        sums[bin] += pair_weights[0] / share;
        if (kinds == 0) return;
        const std::size_t curve = curve_of(a.species, b.species);
        sums[start_of(curve) + bin] += pair_weights[curve] / share;
    };
    PairFinder<D>(centres, box, range()).for_each_pair(count);
    shares_.move_on();
}

template <int D> Table PairDistribution<D>::table(const Subject<D>& subject) const {
    const auto& [world, survey, species] = subject;
    std::vector<double> distances;
    std::vector<double> factors;
    bool has_theory = true;
    if (shares_.sums()[bins_] > 0 && !survey.room_changes) {
        const Room<D> room(world);
        for (std::size_t bin = 0; bin < bins_; ++bin) distances.push_back((bin + 0.5) * width_);
        const Box<D> box = world.definition().box.value_or(Box<D>{.max = reach_});
        // Balls that grew in the warm-up reach less of the box too.
        has_theory = room.is_whole_box() && reach_in(box, survey.mean_radius) == reach_;
        if (has_theory) {
            factors.assign(bins_, 1);
        } else if (room.is_in_one_piece()) {
            factors = crowding(room, box, reach_, survey.mean_radius, distances);
        }
        distances.resize(factors.size());
    }

    double volume = 1;
    for (int axis = 0; axis < D; ++axis) volume *= reach_[axis];
    Table table{{"r", distances}};
    const auto add_curve = [&](std::size_t curve, const std::string& suffix) {
        std::vector<std::optional<Estimate>> values(factors.size());
        for (std::size_t bin = 0; bin < values.size(); ++bin) {
            const double shell = ball_volume(D, (bin + 1) * width_) - ball_volume(D, bin * width_);
            values[bin] = shares_.ratio_of(start_of(curve) + bin, start_of(curve) + bins_,
                                           factors[bin] * shell / volume);
        }
        add_estimates(table, "g", suffix, values);
    };
    add_curve(0, "");
    const std::optional<SimpleGas>& gas = survey.simple_gas;
    if (D == 3 && has_theory && gas && gas->is_fluid() && gas->restitution == 1)
        table.push_back({"percus_yevick", percus_yevick(*gas, distances)});
    for (std::size_t a = 0; a < species.count(); ++a) {
        for (std::size_t b = a; b < species.count(); ++b)
            add_curve(curve_of(a, b), species.suffix(a + 1) + species.suffix(b + 1));
    }
    return table;
}

template <int D> bool PairDistribution<D>::fits(const Species& species) const {
    for (int axis = 0; axis < D; ++axis) {
        if (!(range() < reach_[axis])) return false;
    }
    return width_ > 0 && bins_ > 0 && bins_ <= most_bins &&
           shares_.sums().size() == start_of(curves_for(species));
}

template class PairDistribution<2>;
template class PairDistribution<3>;

} // namespace carom::measure
