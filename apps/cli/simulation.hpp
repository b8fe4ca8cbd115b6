#pragma once

#include "formats/reports/events_csv.hpp"
#include "formats/reports/trajectory_csv.hpp"
#include "formats/xyz/xyz.hpp"
#include "progress_bar.hpp"
#include "run_outputs.hpp"
#include "scene/rest_watch.hpp"
#include "signals.hpp"
#include "world/pacer.hpp"

namespace carom::cli {

/// Runs a scene to its end or to a signal. On the way it measures, and writes frames, collisions
/// and checkpoints.
template <int D> class Simulation {
public:
    Simulation(RunState<D>& state, RunOutputs& outputs, const RunCommand& command)
        : state_(&state), outputs_(&outputs), trajectory_(outputs.trajectory.get()),
          events_(outputs.events.get()),
          progress_(state.scene.world().time(),
                    state.record.until_rest ? std::numeric_limits<double>::infinity()
                                            : state.record.times.end,
                    !outputs.use_terminal()),
          threads_(command.threads), checkpoint_interval_(command.checkpoint_seconds) {
        if (state.record.until_rest) watch_.emplace(state.scene);
    }

    /// Throws if it waits for a rest that will not come.
    void run() {
        if (!state_->is_resumed) write_beginnings();
        const double seconds_before = state_->record.simulate_seconds;
        auto last_checkpoint = std::chrono::steady_clock::now();
        for (bool going = true; going;) {
            going = stop_signal() == 0 && take_slice();
            state_->record.simulate_seconds = seconds_before + pacer_.seconds();
            if (!outputs_->checkpoint) continue;
            if (going && std::chrono::steady_clock::now() - last_checkpoint < checkpoint_interval_)
                continue;
            outputs_->keep_checkpoint(*state_);
            last_checkpoint = std::chrono::steady_clock::now();
        }
    }

private:
    void write_beginnings() {
        if (events_ != nullptr) formats::write_events_header<D>(events_->stream());
        if (trajectory_ != nullptr && state_->record.trajectory_format == formats::Format::csv) {
            formats::write_trajectory_header<D>(trajectory_->stream());
        }
        // The first frame is the scene as given, before any collision that is due at once.
        write_frame_if_due();
    }

    [[nodiscard]] double next_frame() const {
        const RunRecord& record = state_->record;
        return trajectory_ != nullptr ? record.times.at(record.frames)
                                      : std::numeric_limits<double>::infinity();
    }

    /// Returns whether the run goes on.
    bool take_slice() {
        World<D>& world = state_->scene.world();
        const double end = watch_ ? watch_->next_look() : state_->record.times.end;
        const double goal = std::min({end, next_frame(), state_->measurement.next_time()});
        const AdvanceResult result =
            pacer_.advance(world, goal,
                           {.record = events_ != nullptr ? formats::events_in_csv : EventType::none,
                            .until_rest = watch_.has_value(),
                            .threads = threads_});
        if (events_ != nullptr) formats::write_events(events_->stream(), world.events());
        show_progress();
        if (result.stop == Stop::budget) return true;
        state_->measurement.sample(world);
        write_frame_if_due();
        if (result.stop == Stop::rest) return false;
        if (result.time < end) return true;
        if (!watch_) return false;
        watch_->look();
        return true;
    }

    void write_frame_if_due() {
        if (state_->scene.world().time() != next_frame()) return;
        if (state_->record.trajectory_format == formats::Format::csv) {
            formats::write_trajectory_frame(trajectory_->stream(), state_->scene);
        } else {
            formats::write_xyz(trajectory_->stream(), formats::SceneView(state_->scene),
                               formats::XyzUse::film);
        }
        ++state_->record.frames;
    }

    void show_progress() {
        const World<D>& world = state_->scene.world();
        if (watch_) {
            progress_.update_sleep(world.time(), world.collision_counts(), world.asleep_count(),
                                   world.ball_count());
        } else {
            progress_.update(world.time(), world.collision_counts());
        }
    }

    RunState<D>* state_;
    RunOutputs* outputs_;
    formats::OutputFile* trajectory_;
    formats::OutputFile* events_;
    ProgressBar progress_;
    detail::Pacer pacer_;
    std::uint32_t threads_;
    std::chrono::duration<double> checkpoint_interval_;
    std::optional<formats::RestWatch<D>> watch_;
};

} // namespace carom::cli
