#include "measure/gauge.hpp"

#include <cmath>

namespace carom::measure {
namespace {

/// What has built up by one reading.
struct Total {
    GaugeReading reading;
    double heat = 0; ///< kT, summed over time.
};

struct Blocks {
    std::vector<Total> ends; ///< The start, and the end of each complete block.
    Total present;

    /// The ratio of what two totals gain. Its error is from the scatter of the blocks.
    [[nodiscard]] Estimate ratio(const auto& above, const auto& below) const {
        const auto gain = [](const auto& of, const Total& from, const Total& to) {
            return of(to) - of(from);
        };
        const double whole = gain(below, ends.front(), present);
        Estimate estimate{gain(above, ends.front(), present) / whole};
        const double covered = gain(below, ends.front(), ends.back());
        if (ends.size() < 3 || !(covered > 0)) return estimate;
        const double mean = gain(above, ends.front(), ends.back()) / covered;
        double squares = 0;
        for (std::size_t end = 1; end < ends.size(); ++end) {
            const Total& from = ends[end - 1];
            const double off = gain(above, from, ends[end]) - mean * gain(below, from, ends[end]);
            squares += (off / covered) * (off / covered);
        }
        const auto count = static_cast<double>(ends.size() - 1);
        estimate.error = std::sqrt(squares * count / (count - 1));
        return estimate;
    }
};

double time_of(const Total& total) { return total.reading.time; }

Blocks blocks_of(const std::vector<GaugeReading>& readings, const GaugeReading& present,
                 std::uint64_t stride) {
    Blocks blocks{{{readings.front()}}, {readings.front()}};
    const auto go_to = [&total = blocks.present](const GaugeReading& reading) {
        const double mean = (total.reading.temperature + reading.temperature) / 2;
        total = {reading, total.heat + mean * (reading.time - total.reading.time)};
    };
    for (std::size_t i = 1; i < readings.size(); ++i) {
        go_to(readings[i]);
        if (readings[i].step % stride == 0) blocks.ends.push_back(blocks.present);
    }
    go_to(present);
    return blocks;
}

template <int D> void add_walls(const Blocks& blocks, const Survey<D>& survey, Averages& averages) {
    double all_area = 0;
    for (int wall = 0; wall < 2 * D; ++wall) {
        if (survey.periodic[wall / 2]) continue;
        const double area = survey.volume() / survey.size[wall / 2];
        all_area += area;
        averages.walls[wall] = blocks.ratio(
            [&](const Total& total) { return total.reading.sums.wall_impulse[wall] / area; },
            time_of);
    }
    if (all_area == 0) return;
    const auto on_all = [&](const Total& total) {
        double impulse = 0;
        for (const double on_one : total.reading.sums.wall_impulse) impulse += on_one;
        return impulse / all_area;
    };
    averages.wall_pressure = blocks.ratio(on_all, time_of);
}

} // namespace

template <int D> GaugeReading Gauge<D>::read(const World<D>& world, const Survey<D>& survey) const {
    // Only the temperature needs a pass over the balls, which a large gas is thus spared.
    const bool is_known = survey.keeps_kinetic_energy && !readings_.empty();
    return {times_.step, world.time(),
            is_known ? readings_.back().temperature : heat_of(world, survey).temperature,
            world.collision_counts().ball, world.collision_sums()};
}

template <int D> void Gauge<D>::sample(const World<D>& world, const Survey<D>& survey) {
    readings_.push_back(read(world, survey));
    times_.move_on();
}

template <int D> Averages Gauge<D>::averages(const World<D>& world, const Survey<D>& survey) const {
    if (readings_.empty() || survey.balls == 0) return {};
    const GaugeReading& first = readings_.front();
    const double duration = world.time() - first.time;
    if (!(duration > 0)) return {.temperature = first.temperature};

    const Blocks totals =
        blocks_of(readings_, read(world, survey), times_.stride_to(readings_.back().step));
    const auto balls = static_cast<double>(survey.balls);
    const auto collisions =
        static_cast<double>(totals.present.reading.collisions - first.collisions);
    Averages averages{.temperature = totals.present.heat / duration,
                      .collision_rate = 2 * collisions / balls / duration};
    if (survey.has_box()) add_walls(totals, survey, averages);
    if (!survey.has_one_pressure || !(totals.present.heat > 0)) return averages;

    // PV / N, summed over time.
    const auto work = [&](const Total& total) {
        return total.heat + (total.reading.sums.virial - first.sums.virial) / (D * balls);
    };
    averages.compressibility = totals.ratio(work, [](const Total& total) { return total.heat; });
    averages.pressure = totals.ratio(
        [&](const Total& total) { return work(total) * (balls / survey.volume()); }, time_of);
    return averages;
}

template class Gauge<2>;
template class Gauge<3>;

} // namespace carom::measure
