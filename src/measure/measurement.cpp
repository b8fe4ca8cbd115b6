#include "measure/measurement.hpp"

#include "core/archive.hpp"
#include "measure/displacement.hpp"
#include "measure/energy_history.hpp"
#include "measure/gauge.hpp"
#include "measure/pair_distribution.hpp"
#include "measure/speed_distribution.hpp"
#include "state/journal.hpp"
#include "validate/validate.hpp"

#include <algorithm>

namespace carom::measure {
namespace {

constexpr std::uint32_t format_version = 2;
constexpr std::uint64_t most_samples = 1'000'000;

void validate(const Plan& plan, double now) {
    detail::validate_number("the start of the measurement", plan.start);
    detail::validate_number("the end of the measurement", plan.end);
    if (plan.start < now) throw Error("the measurement must not start before the world's time");
    if (plan.end < plan.start) throw Error("the measurement must not end before it starts");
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

    void for_each_probe(const auto& visit) {
        visit(gauge);
        if (pairs) visit(*pairs);
        if (displacement) visit(*displacement);
        if (speeds) visit(*speeds);
        if (energy) visit(*energy);
    }

    void persist(auto& io, const World<D>* world = nullptr) {
        std::uint32_t version = format_version;
        std::uint32_t dimensions = D;
        io(version, dimensions);
        if (version > format_version) throw Error("the measurements are from a newer carom");
        io.require(dimensions == D, "its measurements");
        io(plan.start, plan.end, plan.tables, plan.samples, plan.rdf_range, plan.rdf_bin);
        if (version == 1 && world != nullptr) {
            read_version_1(io, *world);
        } else {
            io(survey, gauge);
        }
        io(pairs, displacement, speeds, energy);
    }

    void read_version_1(auto& io, const World<D>& world) {
        bool has_survey = false;
        io(has_survey);
        if (has_survey) survey.emplace().persist_version_1(io);
        const std::vector<double> temperatures = gauge.read_version_1(io);
        if (!survey) return;
        io.require(survey->has_box() == world.definition().box.has_value(), "its measurements");
        survey->complete_version_1(world);
        gauge.complete_version_1(temperatures, world, *survey);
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
    if (plan.has(Quantity::rdf))
        state.pairs.emplace(times, Survey<D>(world), plan.rdf_range, plan.rdf_bin);
    if (plan.has(Quantity::msd)) state.displacement.emplace(plan.start, plan.end);
    if (plan.has(Quantity::speeds)) state.speeds.emplace(times);
    if (plan.has(Quantity::energy)) state.energy.emplace(times);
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
    if (world.ball_count() != survey.balls) throw Error("balls came or went during a measurement");
    state_->for_each_probe([&](auto& probe) {
        while (probe.next_time() <= world.time()) probe.sample(world, survey);
    });
}

template <int D> const Plan& Measurement<D>::plan() const { return state_->plan; }

template <int D> Averages Measurement<D>::averages(const World<D>& world) const {
    const std::optional<Survey<D>>& survey = state_->survey;
    return state_->gauge.averages(world, survey ? *survey : Survey<D>(world));
}

template <int D> Table Measurement<D>::table(const World<D>& world, Quantity quantity) const {
    const State& state = *state_;
    const Survey<D> survey = state.survey.value_or(Survey<D>{});
    if (quantity == Quantity::rdf && state.pairs) return state.pairs->table(world, survey);
    if (quantity == Quantity::msd && state.displacement)
        return state.displacement->table(world, survey);
    if (quantity == Quantity::speeds && state.speeds) return state.speeds->table(world, survey);
    if (quantity == Quantity::energy && state.energy) return state.energy->table(world, survey);
    throw Error("that table is not in the plan of the measurement");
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
    io.require(io.is_used_up() && loaded.next_time() >= world.time() &&
                   (!state.survey || state.survey->balls == world.ball_count()) &&
                   (!state.displacement || state.displacement->fits(world.ball_count())),
               "its measurements");
    return loaded;
}

template class Measurement<2>;
template class Measurement<3>;

} // namespace carom::measure
