#include "measure/speed_distribution.hpp"

#include "core/vector_math.hpp"
#include "measure/heat.hpp"

#include <cmath>
#include <map>

namespace carom::measure {
namespace {

using Shares = std::map<double, double>;

/// Of the balls that were counted. Empty if pockets or sources may have changed the mixture.
template <int D> Shares shares_of_masses(const World<D>& world, const Survey<D>& survey) {
    const bool changes =
        survey.has_turnover || survey.balls - pocketed_count(world) != survey.in_play;
    if (changes) return survey.common_mass ? Shares{{*survey.common_mass, 1}} : Shares{};
    Shares shares;
    for_each_in_play(world, [&](BallId, const BallDef<D>& ball) {
        shares[ball.mass] += 1 / static_cast<double>(survey.in_play);
    });
    return shares;
}

} // namespace

template <int D> void SpeedDistribution<D>::make_room_for(double speed) {
    if (width_ == 0) width_ = std::ldexp(1.0, std::ilogb(speed)) / bins;
    for (; speed >= width_ * bins; width_ *= 2) {
        counts_.rewrite([](SampleSums::Sums& sums) {
            for (std::size_t group = 0; start_of(group) < sums.size(); ++group) {
                double* const counts = &sums[start_of(group)];
                for (std::size_t bin = 0; bin < bins; ++bin)
                    counts[bin] = 2 * bin < bins ? counts[2 * bin] + counts[2 * bin + 1] : 0;
            }
        });
    }
}

template <int D> void SpeedDistribution<D>::sample(const Subject<D>& subject) {
    const double weight = counts_.weight();
    const Vec<D> drift = heat_of(subject).drift;
    subject.for_each_ball([&](const BallDef<D>& ball, std::uint32_t species) {
        const double square = detail::squared(ball.velocity - drift);
        const double speed = std::sqrt(square);
        if (speed > 0) make_room_for(speed);
        const std::size_t bin = speed > 0 ? static_cast<std::size_t>(speed / width_) : 0;
        subject.species.for_each_group_of(species, [&](std::size_t group) {
            counts_.sums()[start_of(group) + bin] += weight;
            counts_.sums()[start_of(group) + bins] += weight;
        });
        twice_energy_ += weight * ball.mass * square;
    });
    counts_.move_on();
}

template <int D> Table SpeedDistribution<D>::table(const Subject<D>& subject) const {
    const SampleSums::Sums& counts = counts_.sums();
    std::size_t used = twice_energy_ > 0 ? bins : 0;
    while (used > 0 && counts[used - 1] == 0) --used;
    Table table{{"speed"}};
    for (std::size_t bin = 0; bin < used; ++bin) table[0].values.push_back((bin + 0.5) * width_);
    const auto add_density = [&](std::size_t group) {
        std::vector<std::optional<Estimate>> densities(used);
        for (std::size_t bin = 0; bin < used; ++bin)
            densities[bin] =
                counts_.ratio_of(start_of(group) + bin, start_of(group) + bins, width_);
        add_estimates(table, "density", subject.species.suffix(group), densities);
    };
    add_density(0);

    const Shares share_of_mass = shares_of_masses(subject.world, subject.survey);
    Column maxwell{"maxwell"};
    double below = 0;
    for (std::size_t bin = 0; bin < used; ++bin) {
        const double temperature = twice_energy_ / (D * counts[bins]);
        double up_to = 0;
        for (const auto& [mass, share] : share_of_mass)
            up_to +=
                share * maxwell_share_below(D, (bin + 1) * width_ * std::sqrt(mass / temperature));
        maxwell.values.push_back((up_to - below) / width_);
        below = up_to;
    }
    if (used == 0 || !share_of_mass.empty()) table.push_back(std::move(maxwell));
    for (std::size_t group = 1; group <= subject.species.count(); ++group) add_density(group);
    return table;
}

template class SpeedDistribution<2>;
template class SpeedDistribution<3>;

} // namespace carom::measure
