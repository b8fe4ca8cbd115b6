#include "measure/gauge_reading.hpp"

#include <algorithm>

namespace carom::measure {
namespace {

/// The mean pressure on these walls together.
std::optional<Estimate> pressure_on(const std::vector<int>& walls, const Totals& totals) {
    const auto sum = [&](const std::array<double, 6>& values) {
        double total = 0;
        for (const int wall : walls) total += values[wall];
        return total;
    };
    return totals.ratio([&](const GaugeReading& at) { return sum(at.sums.wall_impulse); },
                        [&](const GaugeReading& at) { return sum(at.integrals.areas); });
}

template <int D>
void add_walls(const Totals& totals, const Survey<D>& survey,
               const std::array<bool, 6>& area_is_lost, Averages& averages) {
    std::vector<int> bare;
    bool knows_all = true;
    for (int wall = 0; wall < 2 * D; ++wall) {
        knows_all = knows_all && !area_is_lost[wall];
        if (area_is_lost[wall]) continue;
        const std::optional<Estimate> pressure = pressure_on({wall}, totals);
        if (!pressure) continue;
        averages.walls[wall] = pressure;
        bare.push_back(wall);
        // Obstacles may shut the balls off from a wall that they never push.
        knows_all = knows_all && (survey.volume || pressure->value > 0);
    }
    if (knows_all) averages.wall_pressure = pressure_on(bare, totals);
}

template <int D> void add_virial(const Totals& totals, double volume, Averages& averages) {
    // PV, summed over time.
    const auto work = [&](const GaugeReading& at) {
        return heat_in(at) + (at.sums.virial - totals.ends.front().sums.virial) / D;
    };
    averages.compressibility = totals.ratio(work, heat_in);
    averages.pressure =
        totals.ratio([&](const GaugeReading& at) { return work(at) / volume; }, time_of);
}

} // namespace

template <int D>
void add_pressures(const Totals& totals, const Survey<D>& survey,
                   const std::array<bool, 6>& area_is_lost, Averages& averages) {
    add_walls(totals, survey, area_is_lost, averages);
    if (survey.has_one_pressure && survey.volume) add_virial<D>(totals, *survey.volume, averages);
}

template <int D>
void add_stress(const Totals& totals, const Subject<D>& subject, Averages& averages) {
    const Survey<D>& survey = subject.survey;
    // The virial lacks the tension of joints.
    if (!survey.has_box() || !subject.world.joints().empty()) return;
    double whole_box = 1;
    for (int axis = 0; axis < D; ++axis) whole_box *= survey.size[axis];
    const double volume = survey.volume.value_or(whole_box);
    const std::array<double, 9>& before = totals.ends.front().sums.virial_tensor;
    std::vector<std::vector<Estimate>>& stress = averages.stress.emplace(D);
    for (int i = 0; i < D; ++i) {
        for (int entry = 3 * i; entry < 3 * i + D; ++entry) {
            const auto momentum = [&](const GaugeReading& at) {
                return (at.integrals.flux[entry] + (at.sums.virial_tensor[entry] - before[entry])) /
                       volume;
            };
            stress[i].push_back(totals.ratio(momentum, time_of).value_or(Estimate{}));
        }
    }
    if (survey.shear_rate == 0) return;
    Estimate viscosity = stress[0][1];
    viscosity.value /= -survey.shear_rate;
    if (viscosity.error) *viscosity.error /= std::abs(survey.shear_rate);
    averages.viscosity = viscosity;
}

template <int D> void add_obstacle_forces(const Totals& totals, Averages& averages) {
    const std::size_t count = totals.present.obstacle_impulses.size();
    const auto has_all = [&](const GaugeReading& at) {
        return at.obstacle_impulses.size() == count;
    };
    if (!std::all_of(totals.ends.begin(), totals.ends.end(), has_all)) return;
    std::vector<std::vector<Estimate>>& forces = averages.obstacle_forces.emplace(count / D);
    for (std::size_t i = 0; i < count; ++i) {
        const auto impulse = [&](const GaugeReading& at) { return at.obstacle_impulses[i]; };
        forces[i / D].push_back(totals.ratio(impulse, time_of).value_or(Estimate{}));
    }
}

template void add_pressures(const Totals&, const Survey<2>&, const std::array<bool, 6>&, Averages&);
template void add_pressures(const Totals&, const Survey<3>&, const std::array<bool, 6>&, Averages&);
template void add_stress(const Totals&, const Subject<2>&, Averages&);
template void add_stress(const Totals&, const Subject<3>&, Averages&);
template void add_obstacle_forces<2>(const Totals&, Averages&);
template void add_obstacle_forces<3>(const Totals&, Averages&);

} // namespace carom::measure
