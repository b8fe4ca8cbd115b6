#include "run_state.hpp"

#include "checkpoint.hpp"
#include "console.hpp"
#include "formats/save_scene.hpp"
#include "scene_files.hpp"
#include "text/errors.hpp"
#include "validate/validate.hpp"

#include <fmt/format.h>

#include <fstream>
#include <sstream>

namespace carom::cli {
namespace {

using formats::InputError;

constexpr double usual_fps = 60;

void check_times(const FrameTimes& times, double now, const RunCommand& command) {
    detail::validate_number(command.until ? "--until" : "time + duration", times.end);
    if (times.end < now) {
        throw InputError(
            fmt::format("--until {} is before the scene's time, which is {}", times.end, now));
    }
    if (!(times.fps > 0)) throw InputError(fmt::format("--fps must be above 0, not {}", times.fps));
    if (command.trajectory && !times.distinct()) {
        throw InputError(fmt::format("--fps {} is too high: between times {} and {} the clock "
                                     "cannot tell the frames apart",
                                     times.fps, times.start, times.end));
    }
}

measure::Plan plan_of(const FrameTimes& times, const RunCommand& command) {
    measure::Plan plan{.start = command.warmup.value_or(times.start),
                       .end = times.end,
                       .rdf_range = command.rdf_range,
                       .rdf_bin = command.rdf_bin};
    detail::validate_number("--warmup", plan.start);
    if (command.until_rest)
        plan.end = measure::first_guess_of_end(plan.start, times.end - times.start);
    if (plan.start < times.start) {
        throw InputError(fmt::format("--warmup {} is before the scene's time, which is {}",
                                     plan.start, times.start));
    }
    if (plan.start > plan.end) {
        throw InputError(fmt::format("--warmup {} is after the end of the run, which is {}; "
                                     "--until sets a later one",
                                     plan.start, plan.end));
    }
    plan.samples = command.samples.value_or(plan.samples);
    for (const TableFile& file : command.tables) {
        if (!plan.has(file.quantity)) plan.tables.push_back(file.quantity);
    }
    return plan;
}

formats::Format trajectory_format_of(const RunCommand& command) {
    return formats::format_of(command.trajectory.value_or("-")).value_or(formats::Format::csv);
}

template <int D>
RunState<D> start_afresh(formats::PackedScene<D>&& given, const RunCommand& command) {
    const double start = given.world.time;
    RunRecord record{.times = {start, command.until.value_or(start + given.duration),
                               command.fps.value_or(usual_fps)},
                     .until_rest = command.until_rest,
                     .trajectory_format = trajectory_format_of(command)};
    check_times(record.times, start, command);
    const measure::Plan plan = plan_of(record.times, command);
    for (const GravityChange<D>& change : given.world.timeline) {
        if (change.time > start)
            record.first_gravity_change = std::min(record.first_gravity_change, change.time);
    }
    if (command.trajectory) record.trajectory.emplace();
    if (command.events) record.events.emplace();

    formats::LiveScene<D> scene(std::move(given));
    record.collisions_before = scene.world().collision_counts();
    record.energy_start = scene.world().energy();
    if (command.checkpoint) record.origin = origin_of(scene.world());
    measure::Measurement<D> measurement(scene.world(), plan);
    return {std::move(scene), record, std::move(measurement)};
}

/// What is left out stays as it was, and only the end can change.
template <int D>
void apply_flags(RunState<D>& state, const RunCommand& command, const std::string& name) {
    RunRecord& record = state.record;
    const measure::Plan& plan = state.measurement.plan();
    const auto require = [&](bool holds, std::string_view flag, std::string_view was) {
        if (holds) return;
        throw InputError(fmt::format("the run in the checkpoint {} began {} {}", name, was, flag));
    };
    const auto require_same = [&](const auto& given, const auto& stored, std::string_view flag) {
        require(!given || given == stored, flag, "with another");
    };
    require_same(command.warmup, plan.start, "--warmup");
    require_same(command.samples, plan.samples, "--samples");
    require_same(command.rdf_range, plan.rdf_range, "--rdf-range");
    require_same(command.rdf_bin, plan.rdf_bin, "--rdf-bin");
    for (const TableFile& file : command.tables)
        require(plan.has(file.quantity), flag_of(file.quantity), "without");
    const auto require_stream = [&](bool given, bool stored, std::string_view flag) {
        require(!given || stored, flag, "without");
        // The next checkpoint would leave a gap in the file.
        require(given || !stored || !command.checkpoint, flag, "with");
    };
    require_stream(command.events.has_value(), record.events.has_value(), "--events");
    require_stream(command.trajectory.has_value(), record.trajectory.has_value(), "--trajectory");
    require_same(command.fps, record.times.fps, "--fps");
    require(!command.trajectory || trajectory_format_of(command) == record.trajectory_format,
            "--trajectory", "with another format of");

    if (command.until || command.until_rest) record.until_rest = command.until_rest;
    const double now = state.scene.world().time();
    record.times.end = command.until.value_or(std::max(record.times.end, now));
    check_times(record.times, now, command);
}

bool has_other_checkpoint(const RunCommand& command) {
    std::error_code unknown;
    return command.checkpoint && std::filesystem::is_regular_file(*command.checkpoint, unknown) &&
           !std::filesystem::equivalent(*command.checkpoint, command.scene, unknown);
}

template <int D> bool is_checkpoint(const formats::PackedScene<D>& scene) {
    return scene.resumed && !scene.checkpoint.empty();
}

/// What tells the scene of a command from others, once its world is gone.
struct Fingerprint {
    Origin origin;
    std::uint64_t constants;
    std::uint64_t flagged_values;
};

/// Whether the scene's file is the final state of this run, which --out has put in its place.
template <int D> bool has_replaced_scene(const RunState<D>& state, const RunCommand& command) {
    if (!command.out || !replaces(formats::Destination(*command.out), command.scene)) return false;
    std::stringstream written;
    formats::save_scene(written, formats::format_to_write(*command.out), state.scene);
    std::ifstream file(*command.out, std::ios::binary);
    using Bytes = std::istreambuf_iterator<char>;
    return std::equal(Bytes(written), Bytes(), Bytes(file), Bytes());
}

template <int D>
RunState<D> read_checkpoint_of(const Fingerprint& given, const RunCommand& command,
                               const std::string& name) {
    formats::AnyPackedScene stored = load_packed(name, {});
    if (!std::visit([](const auto& scene) { return is_checkpoint(scene); }, stored)) {
        throw InputError(fmt::format(
            "--checkpoint {} exists, and is not a checkpoint; name another file", name));
    }
    if (auto* scene = std::get_if<formats::PackedScene<D>>(&stored)) {
        RunState<D> state = read_checkpoint(std::move(*scene), name);
        const World<D>& world = state.scene.world();
        if (is_same_start(state.record.origin, given.origin,
                          constants_of(world) == given.constants))
            return state;
        const bool flags_agree =
            !command.options.change_scene() || flagged_values_of(world) == given.flagged_values;
        if (flags_agree && has_replaced_scene(state, command)) {
            state.record.origin = given.origin;
            return state;
        }
    }
    throw InputError(fmt::format("--checkpoint {0} is not a checkpoint of this scene with these "
                                 "flags; `carom run {0}` resumes it without the scene, and another "
                                 "--checkpoint starts afresh",
                                 name));
}

} // namespace

template <int D> RunState<D> begin_run(formats::PackedScene<D>&& scene, const RunCommand& command) {
    std::optional<RunState<D>> state(is_checkpoint(scene)
                                         ? read_checkpoint(std::move(scene), command.scene)
                                         : start_afresh(std::move(scene), command));
    const bool has_other = has_other_checkpoint(command);
    const std::string name = has_other ? command.checkpoint.value_or("") : command.scene;
    if (has_other) {
        const World<D>& world = state->scene.world();
        const Fingerprint given{state->record.origin, constants_of(world),
                                flagged_values_of(world)};
        state.reset(); // A large world may not fit twice.
        state.emplace(read_checkpoint_of<D>(given, command, name));
    }
    if (state->is_resumed) {
        apply_flags(*state, command, name);
        report(fmt::format("resuming from {} at time {}", name, state->scene.world().time()));
    }
    return std::move(*state);
}

template RunState<2> begin_run(formats::PackedScene<2>&&, const RunCommand&);
template RunState<3> begin_run(formats::PackedScene<3>&&, const RunCommand&);

} // namespace carom::cli
