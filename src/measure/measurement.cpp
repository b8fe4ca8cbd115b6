#include "measure/measurement.hpp"

#include "core/archive.hpp"
#include "measure/displacement.hpp"
#include "measure/energy_history.hpp"
#include "measure/gauge.hpp"
#include "measure/pair_distribution.hpp"
#include "measure/profile.hpp"
#include "measure/speed_distribution.hpp"
#include "state/journal.hpp"
#include "validate/validate.hpp"

#include <algorithm>
#include <iterator>

namespace carom::measure {
namespace {

constexpr std::uint32_t format_version = 3;
constexpr std::uint64_t most_samples = 1'000'000;

void validate(const Plan& plan, double now) {
    detail::validate_number("the start of the measurement", plan.start);
    detail::validate_number("the end of the measurement", plan.end);
    if (plan.start < now) throw Error("the measurement must not start before the world's time");
    if (plan.end < plan.start) throw Error("the measurement must not end before it starts");
    if (!plan.species.is_valid())
        throw Error("a measurement takes at most " + std::to_string(Species::most) + " species");
    if (plan.samples < 1 || plan.samples > most_samples) {
        throw Error("samples must be 1 to " + std::to_string(most_samples) + ", not " +
                    std::to_string(plan.samples));
    }
}

} // namespace

bool Plan::has(Quantity quantity) const {
    return std::find(tables.begin(), tables.end(), quantity) != tables.end();
}

template <int D> struct Measurement<D>::State {
    Plan plan;
    std::optional<Survey<D>> survey; ///< From the end of the warm-up.
    Gauge<D> gauge;
    std::optional<PairDistribution<D>> pairs;
    std::optional<Displacement<D>> displacement;
    std::optional<SpeedDistribution<D>> speeds;
    std::optional<EnergyHistory<D>> energy;
    std::optional<Profile<D>> profile;

    void for_each_probe(const auto& visit) {
        visit(gauge);
        if (pairs) visit(*pairs);
        if (displacement) visit(*displacement);
        if (speeds) visit(*speeds);
        if (energy) visit(*energy);
        if (profile) visit(*profile);
    }

    void persist(auto& io, const World<D>* world = nullptr) {
        std::uint32_t version = format_version;
        std::uint32_t dimensions = D;
        io(version, dimensions);
        if (version > format_version) throw Error("the measurements are from a newer carom");
        io.require(dimensions == D, "its measurements");
        io(plan.start, plan.end, plan.tables, plan.samples, plan.rdf_range, plan.rdf_bin);
        if (version < format_version && world != nullptr) return read_old(io, version, *world);
        io(plan.profile_axis, plan.profile_bin, plan.species);
        io(survey, gauge, pairs, displacement, speeds, energy, profile);
    }

    void read_old(auto& io, std::uint32_t version, const World<D>& world) {
        const auto is_present = [&] {
            bool present = false;
            io(present);
            return present;
        };
        if (is_present())
            version == 1 ? survey.emplace().persist_version_1(io)
                         : survey.emplace().persist_version_2(io);
        std::vector<double> temperatures;
        if (version == 1) {
            temperatures = gauge.read_version_1(io);
        } else {
            gauge.read_version_2(io);
        }
        if (is_present()) pairs.emplace().read_version_2(io, world);
        if (is_present()) displacement.emplace().read_version_2(io, world);
        if (is_present()) speeds.emplace().read_version_2(io, world);
        if (is_present()) energy.emplace().read_version_2(io, world);
        if (!survey) return;
        io.require(survey->has_box() == world.definition().box.has_value(), "its measurements");
        const Subject<D> subject{world, *survey, plan.species};
        if (version == 1) {
            survey->complete_version_1(world);
            gauge.complete_version_1(temperatures, subject);
        }
        survey->complete_version_2(world);
        gauge.complete_version_2(subject);
    }

    /// Whether only sources and pockets have changed the number of balls.
    [[nodiscard]] bool has_its_balls(const World<D>& world) const {
        return !survey || survey->has_turnover || survey->balls == world.ball_count();
    }
};

template <int D> Measurement<D>::Measurement() : state_(std::make_unique<State>()) {}
template <int D> Measurement<D>::Measurement(Measurement&& other) noexcept = default;
template <int D> Measurement<D>& Measurement<D>::operator=(Measurement&& other) noexcept = default;
template <int D> Measurement<D>::~Measurement() = default;

template <int D>
Measurement<D>::Measurement(const World<D>& world, const Plan& plan) : Measurement() {
    validate(plan, world.time());
    State& state = *state_;
    const Timetable times{plan.start, plan.end, plan.samples};
    state.plan = plan;
    state.gauge = {plan.start, plan.end};
    if (plan.tables.empty()) return;
    const Survey<D> survey(world);
    const Subject<D> subject{world, survey, plan.species};
    if (plan.has(Quantity::rdf)) state.pairs.emplace(times, subject, plan.rdf_range, plan.rdf_bin);
    if (plan.has(Quantity::msd)) state.displacement.emplace(plan.start, plan.end);
    if (plan.has(Quantity::speeds)) state.speeds.emplace(times, subject);
    if (plan.has(Quantity::energy)) state.energy.emplace(times);
    if (plan.has(Quantity::profile))
        state.profile.emplace(times, subject, plan.profile_axis, plan.profile_bin);
}

template <int D>
AdvanceResult Measurement<D>::advance_to(World<D>& world, double time,
                                         const AdvanceOptions& options) {
    detail::validate_number("time", time);
    const std::uint64_t before = detail::total(world.collision_counts());
    for (AdvanceOptions left = options;;) {
        const std::uint64_t done = detail::total(world.collision_counts()) - before;
        left.max_collisions = options.max_collisions - std::min(done, options.max_collisions);
        const double goal = std::min(time, std::max(next_time(), world.time()));
        const AdvanceResult result = world.advance_to(goal, left);
        if (result.stop == Stop::reached) sample(world);
        if (result.stop != Stop::reached || result.time == time) return result;
    }
}

template <int D> double Measurement<D>::next_time() const {
    double next = std::numeric_limits<double>::infinity();
    state_->for_each_probe([&](const auto& probe) { next = std::min(next, probe.next_time()); });
    return next;
}

template <int D> void Measurement<D>::sample(const World<D>& world) {
    if (world.time() < next_time()) return;
    if (world.time() > next_time()) throw Error("the world has moved on without its measurement");
    const Survey<D>& survey = state_->survey ? *state_->survey : state_->survey.emplace(world);
    if (!state_->has_its_balls(world)) throw Error("balls came or went during a measurement");
    const Subject<D> subject{world, survey, state_->plan.species};
    state_->for_each_probe([&](auto& probe) {
        while (probe.next_time() <= world.time()) probe.sample(subject);
    });
}

template <int D> const Plan& Measurement<D>::plan() const { return state_->plan; }

template <int D> Averages Measurement<D>::averages(const World<D>& world) const {
    const std::optional<Survey<D>>& survey = state_->survey;
    return state_->gauge.averages(
        {world, survey ? *survey : Survey<D>(world), state_->plan.species});
}

template <int D> Table Measurement<D>::table(const World<D>& world, Quantity quantity) const {
    const State& state = *state_;
    // A profile with no sample is of the present.
    const Survey<D> survey = state.survey                    ? *state.survey
                             : quantity == Quantity::profile ? Survey<D>(world)
                                                             : Survey<D>{};
    const Subject<D> subject{world, survey, state.plan.species};
    Table table;
    if (quantity == Quantity::rdf && state.pairs) table = state.pairs->table(subject);
    if (quantity == Quantity::msd && state.displacement) table = state.displacement->table(subject);
    if (quantity == Quantity::speeds && state.speeds) table = state.speeds->table(subject);
    if (quantity == Quantity::energy && state.energy) table = state.energy->table(subject);
    if (quantity == Quantity::profile && state.profile) table = state.profile->table(subject);
    if (table.empty()) throw Error("that table is not in the plan of the measurement");
    Table ordered;
    for (const bool errors : {false, true}) {
        std::copy_if(table.begin(), table.end(), std::back_inserter(ordered),
                     [&](const Column& column) { return column.is_error == errors; });
    }
    return ordered;
}

template <int D> std::vector<std::uint8_t> Measurement<D>::save() const {
    detail::Archive<false> io;
    io(*state_);
    return std::move(io.written());
}

template <int D>
Measurement<D> Measurement<D>::load(std::span<const std::uint8_t> bytes, const World<D>& world) {
    Measurement loaded;
    State& state = *loaded.state_;
    detail::Archive<true> io(bytes);
    state.persist(io, &world);
    bool fits = io.is_used_up() && state.has_its_balls(world);
    state.for_each_probe([&](const auto& probe) { fits = fits && probe.fits(state.plan.species); });
    io.require(fits && loaded.next_time() >= world.time(), "its measurements");
    return loaded;
}

template class Measurement<2>;
template class Measurement<3>;

} // namespace carom::measure
