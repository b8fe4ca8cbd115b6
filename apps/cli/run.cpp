#include "commands.hpp"
#include "console.hpp"
#include "formats/errors.hpp"
#include "formats/save_scene.hpp"
#include "frame_times.hpp"
#include "run_outputs.hpp"
#include "scene_files.hpp"
#include "signals.hpp"
#include "simulation.hpp"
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
    const formats::Format format = formats::format_to_write(command.out.value_or("-"));
    formats::require_room_in(format, D);
    RunOutputs outputs(command);
    stop_gently_on_signals();
    LiveScene<D> scene(std::move(given));
    const World<D>& world = scene.world();

    Summary summary{.dimensions = D,
                    .balls = world.ball_count(),
                    .obstacles = definition.obstacles.size(),
                    .start_time = times.start};
    const CollisionCounts before = world.collision_counts(); // A snapshot brings its own.
    summary.energy_start = world.energy();
    summary.simulate_seconds = Simulation<D>(scene, times, outputs, command.until_rest).run();
    const int signal = stop_signal();
    summary.interrupted = signal != 0;
    if (summary.interrupted) report(fmt::format("interrupted at time {}", world.time()));
    summary.at_rest = command.until_rest && !summary.interrupted;
    summary.time = world.time();
    const CollisionCounts after = world.collision_counts();
    summary.collisions = {after.ball - before.ball, after.wall - before.wall,
                          after.obstacle - before.obstacle};
    summary.asleep = world.asleep_count();
    summary.energy_end = world.energy();
    summary.gravity_changed = gravity_changes(definition, times.start, world.time());
    summary.max_overlap = world.max_overlap();

    formats::Warnings losses;
    if (outputs.final_state)
        losses = formats::save_scene(outputs.final_state->stream(), format, scene);
    outputs.commit();
    warn_of_losses(command.out.value_or("-"), losses);
    show(summary, command, outputs);
    return summary.interrupted ? exit_status_for(signal) : exit_done;
}

} // namespace

int execute(const RunCommand& command) {
    return std::visit(
        [&]<int D>(formats::Scene<D>&& scene) { return run(std::move(scene), command); },
        load(command.scene, command.options));
}

} // namespace carom::cli
