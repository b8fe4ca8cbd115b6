#include "commands.hpp"
#include "console.hpp"
#include "formats/save_scene.hpp"
#include "measure/in_play.hpp"
#include "run_outputs.hpp"
#include "scene_files.hpp"
#include "signals.hpp"
#include "simulation.hpp"
#include "summary_text.hpp"

#include <fmt/format.h>

#include <cstdio>

namespace carom::cli {
namespace {

using formats::Summary;

template <int D> Summary summary_of(const RunState<D>& state, bool interrupted) {
    const World<D>& world = state.scene.world();
    const RunRecord& record = state.record;
    const CollisionCounts before = record.collisions_before;
    const CollisionCounts after = world.collision_counts();
    const std::size_t pocketed = measure::pocketed_count(world);
    return {.dimensions = D,
            .balls = world.ball_count(),
            .obstacles = world.obstacles().size(),
            .start_time = record.times.start,
            .time = world.time(),
            .collisions = {after.ball - before.ball, after.wall - before.wall,
                           after.obstacle - before.obstacle},
            .energy_start = record.energy_start,
            .energy_end = world.energy(),
            .gravity_changed = record.first_gravity_change <= world.time(),
            .asleep = world.asleep_count() - pocketed,
            .pocketed = pocketed,
            .max_overlap = world.max_overlap(),
            .simulate_seconds = record.simulate_seconds,
            .interrupted = interrupted,
            .at_rest = record.until_rest && !interrupted,
            .measured_from = state.measurement.plan().start,
            .averages = state.measurement.averages(world)};
}

void show(const Summary& summary, const RunCommand& command, const RunOutputs& outputs) {
    if (outputs.use_standard_output()) {
        std::fputs(as_text(summary).c_str(), stderr);
    } else {
        print(command.json ? as_json(summary) : as_text(summary));
    }
}

template <int D> int run(formats::PackedScene<D>&& given, const RunCommand& command) {
    const formats::Format format = formats::format_to_write(command.out.value_or("-"));
    formats::require_room_in(format, D);
    RunState<D> state = begin_run(std::move(given), command);
    const World<D>& world = state.scene.world();
    RunOutputs outputs(command, state.record, state.is_resumed);
    stop_gently_on_signals();
    Simulation<D>(state, outputs, command).run();
    const int signal = stop_signal();
    if (signal != 0) report(fmt::format("interrupted at time {}", world.time()));
    const Summary summary = summary_of(state, signal != 0);

    // The same command must find the same scene, to resume from its checkpoint.
    if (summary.interrupted && command.checkpoint && command.out &&
        replaces(formats::Destination(*command.out), command.scene)) {
        outputs.final_state.reset();
        report(fmt::format("{} stays as it was until the run ends; the same command resumes it",
                           *command.out));
    }
    formats::Warnings losses;
    if (outputs.final_state)
        losses = formats::save_scene(outputs.final_state->stream(), format, state.scene);
    for (std::size_t i = 0; i < command.tables.size(); ++i) {
        const TableFile& file = command.tables[i];
        const measure::Table table = state.measurement.table(world, file.quantity);
        if (file.quantity == measure::Quantity::rdf && table.front().values.empty() &&
            !summary.interrupted) {
            report(fmt::format("warning: {} is empty: g(r) needs a sample of two balls, in a room "
                               "that obstacles neither change nor may divide",
                               file.name));
        }
        write_table(outputs.tables[i]->stream(), file, table);
    }
    outputs.commit();
    warn_of_losses(command.out.value_or("-"), losses);
    show(summary, command, outputs);
    return summary.interrupted ? exit_status_for(signal) : exit_done;
}

} // namespace

int execute(const RunCommand& command) {
    formats::Source source;
    formats::AnyPackedScene given = load_packed(command.scene, command.options, &source);
    if (command.out)
        protect_rest_of_file(formats::Destination(*command.out), command.scene, source);
    return std::visit(
        [&]<int D>(formats::PackedScene<D>&& scene) { return run(std::move(scene), command); },
        std::move(given));
}

} // namespace carom::cli
