#include "measure/gauge.hpp"

#include "measure/blocks.hpp"
#include "measure/room.hpp"

#include <algorithm>
#include <cmath>

namespace carom::measure {
namespace {

/// A look is a pass over the balls. To stay cheap beside the motion, a block visits this many
/// balls, and one more for every few collisions of the block before.
constexpr std::uint64_t free_visits = 1U << 13U;
constexpr std::uint64_t collisions_for_a_visit = 8;
constexpr std::uint64_t most_looks = 64;

/// A room that changes is worked out at each look, and a piece of it costs as much as a few balls.
template <int D> std::uint64_t visits_of_a_look(const World<D>& world, const Survey<D>& survey) {
    constexpr std::uint64_t visits_for_a_piece = 8;
    std::uint64_t pieces = 0;
    if (survey.has_box() && survey.room_changes) {
        for (const ObstacleId id : world.obstacles())
            pieces += 1 + world.obstacle(id).points.size();
    }
    return survey.balls + visits_for_a_piece * pieces;
}

/// From 0 up to 1, with no pattern from one seed to the next (SplitMix64).
double scatter(std::uint64_t seed) {
    std::uint64_t bits = seed * 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return static_cast<double>((bits ^ (bits >> 31U)) >> 11U) * 0x1p-53;
}

/// Adds the first `time` of a straight line that goes from `from` to `to` in `span`.
Levels plus_trapezoid(Levels sum, const Levels& from, const Levels& to, double span, double time) {
    const auto area = [&](double a, double b) { return (a + (b - a) * (time / span / 2)) * time; };
    sum.balls += area(from.balls, to.balls);
    sum.heat += area(from.heat, to.heat);
    for (std::size_t wall = 0; wall < sum.areas.size(); ++wall)
        sum.areas[wall] += area(from.areas[wall], to.areas[wall]);
    return sum;
}

using Totals = Blocks<GaugeReading>;

double time_of(const GaugeReading& reading) { return reading.time; }
double heat_in(const GaugeReading& reading) { return reading.integrals.heat; }
double balls_in(const GaugeReading& reading) { return reading.integrals.balls; }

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

template <int D> bool Gauge<D>::is_possible() const {
    const auto is_past = [&](const GaugeReading& reading) { return reading.step < times_.step; };
    return std::all_of(readings_.begin(), readings_.end(), is_past) &&
           looks_taken_ <= looks_planned_ && looks_planned_ <= (readings_.empty() ? 0 : most_looks);
}

// Each look falls somewhere in its own equal part of the block.
template <int D> double Gauge<D>::next_time() const {
    if (looks_taken_ == looks_planned_) return times_.next_time();
    const GaugeReading& last = readings_.back();
    const double part = looks_taken_ + scatter(times_.step * most_looks + looks_taken_);
    const double step = last.step + (times_.step - last.step) * (part / looks_planned_);
    return std::min(std::max({times_.time_at(step), last.time, looked_at_}), times_.next_time());
}

template <int D> void Gauge<D>::sample(const World<D>& world, const Survey<D>& survey) {
    if (looks_taken_ < looks_planned_) {
        ++looks_taken_;
        return look(world, survey);
    }
    if (readings_.empty()) look(world, survey);
    readings_.push_back(read(world));
    times_.move_on();
    plan_looks(world, survey);
}

template <int D> GaugeReading Gauge<D>::read(const World<D>& world) const {
    return {times_.step, world.time(), world.collision_counts().ball, world.collision_sums(),
            integrals_};
}

template <int D> void Gauge<D>::plan_looks(const World<D>& world, const Survey<D>& survey) {
    looks_taken_ = 0;
    looks_planned_ = 0;
    if (survey.keeps_kinetic_energy || survey.in_play == 0 || std::isinf(times_.next_time()))
        return;
    const std::uint64_t before =
        readings_[readings_.size() - (readings_.size() > 1 ? 2 : 1)].collisions;
    const std::uint64_t visits =
        free_visits + (readings_.back().collisions - before) / collisions_for_a_visit;
    looks_planned_ =
        std::clamp<std::uint64_t>(visits / visits_of_a_look(world, survey), 1, most_looks);
}

template <int D> void Gauge<D>::look(const World<D>& world, const Survey<D>& survey) {
    const bool is_first = readings_.empty();
    Levels levels = levels_;
    if (is_first || !survey.keeps_kinetic_energy) {
        const Heat<D> heat = heat_of(world, survey);
        levels.balls = heat.balls;
        levels.heat = heat.balls * heat.temperature;
    }
    if (survey.has_box() && (is_first || survey.room_changes)) levels.areas = wall_areas(world);
    if (is_first) looked_at_ = world.time();
    integrate_to(world.time(), levels);
}

template <int D> std::array<double, 6> Gauge<D>::wall_areas(const World<D>& world) {
    const Room<D> room(world);
    std::array<double, 6> areas{};
    for (int wall = 0; wall < 2 * D; ++wall) {
        const std::optional<double> area = room.wall_area(wall);
        areas[wall] = area.value_or(0);
        area_is_lost_[wall] = area_is_lost_[wall] || !area;
    }
    return areas;
}

template <int D> void Gauge<D>::integrate_to(double time, const Levels& levels) {
    const double span = time - looked_at_;
    if (span > 0) {
        for (auto at = readings_.rbegin(); at != readings_.rend() && at->time > looked_at_; ++at)
            at->integrals =
                plus_trapezoid(integrals_, levels_, levels, span, at->time - looked_at_);
        integrals_ = plus_trapezoid(integrals_, levels_, levels, span, span);
    }
    looked_at_ = time;
    levels_ = levels;
}

template <int D>
void Gauge<D>::complete_version_1(const std::vector<double>& temperatures, const World<D>& world,
                                  const Survey<D>& survey) {
    if (readings_.empty()) return;
    Levels levels{static_cast<double>(survey.in_play)};
    if (survey.has_box()) levels.areas = wall_areas(world);
    for (int wall = 0; wall < 2 * D && survey.has_box() && survey.room_changes; ++wall)
        area_is_lost_[wall] = !survey.periodic[wall / 2];
    // Its temperatures shared the heat among the pocketed balls too.
    const auto drifting = std::count(survey.drifts.begin(), survey.drifts.end(), true);
    const double freedom = D * levels.balls - drifting;
    const double scale = freedom > 0 ? (D * survey.balls - drifting) / freedom : 0;
    looked_at_ = readings_.front().time;
    for (std::size_t i = 0; i < readings_.size(); ++i) {
        levels.heat = levels.balls * temperatures[i] * scale;
        integrate_to(readings_[i].time, levels);
    }
}

template <int D> Averages Gauge<D>::averages(const World<D>& world, const Survey<D>& survey) const {
    Averages averages;
    for (int wall = 0; wall < 2 * D; ++wall)
        averages.has_wall[wall] = survey.has_box() && !survey.periodic[wall / 2];
    if (readings_.empty() || survey.in_play == 0) return averages;
    const bool has_temperature =
        survey.in_play > 1 || std::count(survey.drifts.begin(), survey.drifts.end(), true) < D;
    if (!(world.time() > readings_.front().time)) {
        if (has_temperature) averages.temperature = Estimate{levels_.heat / levels_.balls};
        return averages;
    }

    Gauge ended = *this;
    ended.look(world, survey);
    Totals totals{{}, ended.read(world)};
    const std::uint64_t stride = times_.stride_to(readings_.back().step);
    for (const GaugeReading& reading : ended.readings_) {
        if (totals.ends.empty() || reading.step % stride == 0) totals.ends.push_back(reading);
    }

    if (has_temperature) averages.temperature = totals.ratio(heat_in, balls_in);
    if (survey.keeps_kinetic_energy && averages.temperature)
        averages.temperature = {levels_.heat / levels_.balls, 0.0};
    const std::uint64_t collisions = totals.present.collisions - readings_.front().collisions;
    averages.collision_rate = 2 * static_cast<double>(collisions) / totals.gain(balls_in);
    if (!totals.present.sums.complete) return averages;
    add_walls(totals, survey, ended.area_is_lost_, averages);
    if (survey.has_one_pressure && survey.volume) add_virial<D>(totals, *survey.volume, averages);
    return averages;
}

template class Gauge<2>;
template class Gauge<3>;

} // namespace carom::measure
