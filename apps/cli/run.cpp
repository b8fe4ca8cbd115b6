#include "commands.hpp"
#include "console.hpp"
#include "formats/errors.hpp"
#include "formats/events_csv.hpp"
#include "formats/load_scene.hpp"
#include "formats/scene_json.hpp"
#include "formats/trajectory_csv.hpp"
#include "frame_times.hpp"
#include "pacer.hpp"
#include "progress_bar.hpp"
#include "run_outputs.hpp"
#include "signals.hpp"
#include "summary.hpp"
#include "world/validate.hpp"

#include <fmt/core.h>

#include <cstdio>

namespace carom::cli {
namespace {

using formats::InputError;
using formats::LiveScene;

template <int D> FrameTimes plan(const formats::Scene<D>& scene, const RunCommand& command) {
    const double start = scene.world.time;
    const FrameTimes times{start, command.until.value_or(start + scene.duration), command.fps};
    detail::validate_number(command.until ? "--until" : "time + duration", times.end);
    if (times.end < start) {
        throw InputError(
            fmt::format("--until {} is before the scene's time, which is {}", times.end, start));
    }
    if (!(times.fps > 0)) throw InputError(fmt::format("--fps must be above 0, not {}", times.fps));
    if (command.trajectory && !times.distinct()) {
        throw InputError(fmt::format("--fps {} is too high: between times {} and {} the clock "
                                     "cannot tell the frames apart",
                                     times.fps, start, times.end));
    }
    return times;
}

/// Runs to the end or to a signal, and writes frames and collisions on the way. Returns the
/// seconds spent simulating.
template <int D> double simulate(LiveScene<D>& scene, FrameTimes times, RunOutputs& outputs) {
    World<D>& world = scene.world();
    if (outputs.trajectory) formats::write_trajectory_header<D>(outputs.trajectory->stream());
    if (outputs.events) formats::write_events_header<D>(outputs.events->stream());
    // The first frame is the scene as given, before any collision that is due at once.
    if (outputs.trajectory) formats::write_trajectory_frame(outputs.trajectory->stream(), scene);

    ProgressBar progress(times.start, times.end, !outputs.use_terminal());
    Pacer pacer;
    std::uint64_t frame = 1;
    while (stop_signal() == 0) {
        const double goal = outputs.trajectory ? std::min(times.at(frame), times.end) : times.end;
        const AdvanceResult result = pacer.advance(world, goal, outputs.events != nullptr);
        if (outputs.events) formats::write_events(outputs.events->stream(), world.collisions());
        progress.update(result.time, world.collision_counts());
        if (result.stop != Stop::reached) continue;
        if (outputs.trajectory && result.time == times.at(frame)) {
            formats::write_trajectory_frame(outputs.trajectory->stream(), scene);
            ++frame;
        }
        if (result.time == times.end) break;
    }
    return pacer.seconds();
}

template <int D> bool gravity_changes(const WorldDef<D>& world, double start, double end) {
    return std::any_of(world.timeline.begin(), world.timeline.end(), [&](const auto& change) {
        return change.time > start && change.time <= end;
    });
}

void show(const Summary& summary, const RunCommand& command, const RunOutputs& outputs) {
    if (outputs.use_standard_output()) {
        std::fputs(as_text(summary).c_str(), stderr);
    } else {
        print(command.json ? as_json(summary) : as_text(summary));
    }
}

template <int D> int run(formats::Scene<D>&& given, const RunCommand& command) {
    const FrameTimes times = plan(given, command);
    const WorldDef<D> definition = given.world;
    RunOutputs outputs(command);
    stop_gently_on_signals();
    LiveScene<D> scene(std::move(given));
    const World<D>& world = scene.world();

    Summary summary{.dimensions = D, .balls = world.ball_count(), .start_time = times.start};
    summary.energy_start = world.energy();
    summary.simulate_seconds = simulate(scene, times, outputs);
    const int signal = stop_signal();
    summary.interrupted = signal != 0;
    if (summary.interrupted) report(fmt::format("interrupted at time {}", world.time()));
    summary.time = world.time();
    summary.collisions = world.collision_counts();
    summary.energy_end = world.energy();
    summary.gravity_changed = gravity_changes(definition, times.start, world.time());
    summary.max_overlap = world.max_overlap();

    if (outputs.final_state) formats::write_scene_json(outputs.final_state->stream(), scene);
    outputs.commit();
    show(summary, command, outputs);
    return summary.interrupted ? exit_status_for(signal) : exit_done;
}

} // namespace

int execute(const RunCommand& command) {
    return std::visit(
        [&]<int D>(formats::Scene<D>&& scene) { return run(std::move(scene), command); },
        formats::load_scene(command.scene));
}

} // namespace carom::cli
