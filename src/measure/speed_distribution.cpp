#include "measure/speed_distribution.hpp"

#include "core/vector_math.hpp"
#include "measure/in_play.hpp"

#include <cmath>
#include <map>
#include <numeric>

namespace carom::measure {
namespace {

/// Of the balls that were counted. Empty if pockets may have changed the mixture on the way.
template <int D>
std::map<double, double> shares_of_masses(const World<D>& world, const Survey<D>& survey) {
    const bool lost_some = survey.balls - pocketed_count(world) != survey.in_play;
    const auto balls = static_cast<double>(lost_some ? survey.balls : survey.in_play);
    std::map<double, double> shares;
    for (const BallId id : world.balls()) {
        const BallDef<D> ball = world.ball(id);
        if (lost_some || !ball.pocketed) shares[ball.mass] += 1 / balls;
    }
    if (lost_some && shares.size() > 1) shares.clear();
    return shares;
}

} // namespace

template <int D> void SpeedDistribution<D>::make_room_for(double speed) {
    const std::size_t bins = counts_.size();
    if (width_ == 0) width_ = std::ldexp(1.0, std::ilogb(speed)) / bins;
    for (; speed >= width_ * bins; width_ *= 2) {
        for (std::size_t bin = 0; bin < bins; ++bin)
            counts_[bin] = 2 * bin < bins ? counts_[2 * bin] + counts_[2 * bin + 1] : 0;
    }
}

template <int D> void SpeedDistribution<D>::sample(const World<D>& world, const Survey<D>& survey) {
    const auto weight = static_cast<double>(times_.stride_to(times_.step));
    const Vec<D> drift = heat_of(world, survey).drift;
    for_each_in_play(world, [&](std::size_t, const BallDef<D>& ball) {
        const double square = detail::squared(ball.velocity - drift);
        const double speed = std::sqrt(square);
        if (speed > 0) make_room_for(speed);
        counts_[speed > 0 ? static_cast<std::size_t>(speed / width_) : 0] += weight;
        twice_energy_ += weight * ball.mass * square;
    });
    times_.move_on();
}

template <int D>
Table SpeedDistribution<D>::table(const World<D>& world, const Survey<D>& survey) const {
    Table table{{"speed"}, {"density"}, {"maxwell"}};
    if (!(twice_energy_ > 0)) return table;
    const double total = std::accumulate(counts_.begin(), counts_.end(), 0.0);
    const double temperature = twice_energy_ / (D * total);
    const std::map<double, double> share_of_mass = shares_of_masses(world, survey);

    std::size_t used = counts_.size();
    while (used > 0 && counts_[used - 1] == 0) --used;
    double below = 0;
    for (std::size_t bin = 0; bin < used; ++bin) {
        double up_to = 0;
        for (const auto& [mass, share] : share_of_mass)
            up_to +=
                share * maxwell_share_below(D, (bin + 1) * width_ * std::sqrt(mass / temperature));
        table[0].values.push_back((bin + 0.5) * width_);
        table[1].values.push_back(counts_[bin] / total / width_);
        table[2].values.push_back((up_to - below) / width_);
        below = up_to;
    }
    if (share_of_mass.empty()) table.pop_back();
    return table;
}

template class SpeedDistribution<2>;
template class SpeedDistribution<3>;

} // namespace carom::measure
