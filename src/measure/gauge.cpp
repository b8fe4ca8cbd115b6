#include "measure/gauge.hpp"

#include "measure/heat.hpp"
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
/// Where the temperature is known, the looks serve less, and get this many times fewer visits.
constexpr std::uint64_t thrift_of_a_plain_gas = 4;
/// Neighbouring blocks share the looks near their ends, which would hide a part of their scatter.
constexpr std::uint64_t least_looks_for_an_error = 4;

/// A room that changes is worked out at each look, and a piece of it costs as much as a few balls.
template <int D> std::uint64_t visits_of_a_look(const World<D>& world, const Survey<D>& survey) {
    constexpr std::uint64_t visits_for_a_piece = 8;
    std::uint64_t pieces = 0;
    if (survey.has_box() && survey.room_changes) {
        for (const ObstacleId id : world.obstacles())
            pieces += 1 + world.obstacle(id).points.size();
    }
    return std::max<std::uint64_t>(world.ball_count() + visits_for_a_piece * pieces, 1);
}

/// Adds the first `time` of a straight line that goes from `from` to `to` in `span`.
Levels plus_trapezoid(Levels sum, const Levels& from, const Levels& to, double span, double time) {
    const auto area = [&](double a, double b) { return (a + (b - a) * (time / span / 2)) * time; };
    sum.balls += area(from.balls, to.balls);
    sum.heat += area(from.heat, to.heat);
    sum.well_energy += area(from.well_energy, to.well_energy);
    const auto add_each = [&](auto& sums, const auto& first, const auto& last) {
        for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += area(first[i], last[i]);
    };
    add_each(sum.areas, from.areas, to.areas);
    add_each(sum.flux, from.flux, to.flux);
    for (std::size_t i = 0; i < sum.species.size(); ++i)
        add_each(sum.species[i], from.species[i], to.species[i]);
    return sum;
}

/// For each ball, where no time has passed to average over.
std::optional<Estimate> at_an_instant(double amount, double balls) {
    return balls > 0 ? std::optional(Estimate{amount / balls}) : std::nullopt;
}

} // namespace

template <int D> bool Gauge<D>::is_possible() const {
    const auto is_past = [&](const GaugeReading& reading) { return reading.step < times_.step; };
    return std::all_of(readings_.begin(), readings_.end(), is_past) &&
           looks_taken_ <= looks_planned_ && looks_planned_ <= (readings_.empty() ? 0 : most_looks);
}

template <int D> bool Gauge<D>::fits(const Species& species) const {
    const auto has_each = [&](const Levels& of) { return of.species.size() == species.count(); };
    return readings_.empty() ||
           (has_each(levels_) && has_each(integrals_) &&
            std::all_of(readings_.begin(), readings_.end(),
                        [&](const GaugeReading& reading) { return has_each(reading.integrals); }));
}

// Each look falls somewhere in its own equal part of the block.
template <int D> double Gauge<D>::next_time() const {
    if (looks_taken_ == looks_planned_) return times_.next_time();
    const GaugeReading& last = readings_.back();
    const double part = looks_taken_ + scatter(times_.step * most_looks + looks_taken_);
    const double step = last.step + (times_.step - last.step) * (part / looks_planned_);
    return std::min(std::max({times_.time_at(step), last.time, looked_at_}), times_.next_time());
}

template <int D> void Gauge<D>::sample(const Subject<D>& subject) {
    if (looks_taken_ < looks_planned_) {
        ++looks_taken_;
        return look(subject);
    }
    if (readings_.empty()) look(subject);
    readings_.push_back(read(subject.world));
    times_.move_on();
    plan_looks(subject);
}

template <int D> GaugeReading Gauge<D>::read(const World<D>& world) const {
    GaugeReading reading{.step = times_.step,
                         .time = world.time(),
                         .collisions = world.collision_counts().ball,
                         .sums = world.collision_sums(),
                         .integrals = integrals_,
                         .is_full = true};
    for (const ObstacleId obstacle : world.obstacles()) {
        const Vec<D> impulse = world.impulse_on(obstacle);
        for (int axis = 0; axis < D; ++axis) reading.obstacle_impulses.push_back(impulse[axis]);
    }
    return reading;
}

template <int D> void Gauge<D>::plan_looks(const Subject<D>& subject) {
    const Survey<D>& survey = subject.survey;
    looks_taken_ = 0;
    looks_planned_ = 0;
    if (survey.is_empty() || std::isinf(times_.next_time())) return;
    const std::uint64_t before =
        readings_[readings_.size() - (readings_.size() > 1 ? 2 : 1)].collisions;
    std::uint64_t visits =
        free_visits + (readings_.back().collisions - before) / collisions_for_a_visit;
    const std::uint64_t cost = visits_of_a_look(subject.world, survey);
    if (survey.keeps_kinetic_energy) {
        visits /= thrift_of_a_plain_gas;
        const std::uint64_t blocks_for_a_look = (cost + visits - 1) / visits;
        const bool has_use = survey.has_box() || subject.species.count() > 0;
        if (!has_use || readings_.size() % blocks_for_a_look != 0) return;
    }
    looks_planned_ = std::clamp<std::uint64_t>(visits / cost, 1, most_looks);
}

template <int D> void Gauge<D>::look(const Subject<D>& subject) {
    const auto& [world, survey, species] = subject;
    const bool is_first = readings_.empty();
    const Heat<D> heat = heat_of(subject);
    Levels levels = levels_;
    if (is_first || !survey.keeps_kinetic_energy) {
        levels.balls = heat.balls;
        levels.heat = heat.balls * heat.temperature;
    }
    levels.flux = heat.flux;
    if (survey.has_well) levels.well_energy = world.well_energy();
    levels.species.resize(species.count());
    integrals_.species.resize(species.count());
    for (std::size_t i = 0; i < species.count(); ++i) {
        const double balls = heat.species_balls[i];
        levels.species[i] = {balls, balls * heat.species_temperatures[i]};
    }
    if (survey.has_box() && (is_first || survey.room_changes)) levels.areas = wall_areas(world);
    if (is_first) looked_at_ = world.time();
    integrate_to(world.time(), levels);
    ++looks_;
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
void Gauge<D>::complete_version_1(const std::vector<double>& temperatures,
                                  const Subject<D>& subject) {
    const World<D>& world = subject.world;
    const Survey<D>& survey = subject.survey;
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

template <int D> void Gauge<D>::complete_version_2(const Subject<D>& subject) {
    levels_.flux = heat_of(subject).flux;
}

template <int D>
Totals Gauge<D>::totals(const World<D>& world, std::uint64_t stride, bool only_full) const {
    Totals totals{{}, read(world)};
    stride *= times_.stride_to(readings_.back().step);
    for (const GaugeReading& reading : readings_) {
        if (only_full && !reading.is_full) continue;
        if (totals.ends.empty() || reading.step % stride == 0) totals.ends.push_back(reading);
    }
    return totals;
}

template <int D>
void Gauge<D>::add_from_full_readings(const Subject<D>& subject, Averages& averages) const {
    const Totals exact = totals(subject.world, 1, true);
    if (exact.ends.empty() || !(exact.present.time > exact.ends.front().time)) return;
    std::uint64_t stride = 1;
    while (looks_ * stride < least_looks_for_an_error * (exact.ends.size() - 1)) stride *= 2;
    const Totals sampled = totals(subject.world, stride, true);
    if (subject.survey.has_well) {
        averages.well_energy = sampled.ratio(
            [](const GaugeReading& at) { return at.integrals.well_energy; }, balls_in);
    }
    for (std::size_t i = 0; i < averages.species.size(); ++i) {
        averages.species[i].temperature =
            sampled.ratio([&](const GaugeReading& at) { return at.integrals.species[i][1]; },
                          [&](const GaugeReading& at) { return at.integrals.species[i][0]; });
    }
    if (!exact.present.sums.complete) return;
    add_stress(sampled, subject, averages);
    add_obstacle_forces<D>(exact, averages);
}

template <int D> Averages Gauge<D>::averages(const Subject<D>& subject) const {
    const auto& [world, survey, species] = subject;
    Averages averages;
    for (int wall = 0; wall < 2 * D; ++wall)
        averages.has_wall[wall] = survey.has_box() && !survey.periodic[wall / 2];
    for (const std::string& name : species.names) averages.species.push_back({name});
    if (readings_.empty() || survey.is_empty()) return averages;
    const bool has_temperature = survey.in_play > 1 || survey.has_turnover ||
                                 std::count(survey.drifts.begin(), survey.drifts.end(), true) < D;
    if (!(world.time() > readings_.front().time)) {
        if (has_temperature) averages.temperature = at_an_instant(levels_.heat, levels_.balls);
        if (survey.has_well)
            averages.well_energy = at_an_instant(levels_.well_energy, levels_.balls);
        for (std::size_t i = 0; i < species.count(); ++i)
            averages.species[i].temperature =
                at_an_instant(levels_.species[i][1], levels_.species[i][0]);
        return averages;
    }

    Gauge ended = *this;
    ended.look(subject);
    const Totals totals = ended.totals(world, 1, false);
    if (has_temperature) averages.temperature = totals.ratio(heat_in, balls_in);
    if (survey.keeps_kinetic_energy && averages.temperature)
        averages.temperature = {levels_.heat / levels_.balls, 0.0};
    averages.collision_rate = totals.ratio(
        [](const GaugeReading& at) { return 2 * static_cast<double>(at.collisions); }, balls_in);
    if (totals.present.sums.complete) add_pressures(totals, survey, ended.area_is_lost_, averages);
    ended.add_from_full_readings(subject, averages);
    return averages;
}

template class Gauge<2>;
template class Gauge<3>;

} // namespace carom::measure
