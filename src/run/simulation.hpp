#pragma once

#include "formats/lammps/lammps.hpp"
#include "formats/reports/events_csv.hpp"
#include "formats/reports/trajectory_csv.hpp"
#include "formats/xyz/xyz.hpp"
#include "run/run_outputs.hpp"
#include "scene/rest_watch.hpp"
#include "world/pacer.hpp"

namespace carom::run {

/// Runs a scene in slices that are short enough to answer a signal. On the way it measures, and
/// writes frames, collisions and checkpoints.
template <int D> class Simulation {
public:
    Simulation(RunState<D>& state, RunOutputs& outputs, const Request& command)
        : state_(&state), outputs_(&outputs), trajectory_(outputs.trajectory.get()),
          events_(outputs.events.get()), threads_(command.threads),
          checkpoint_interval_(command.checkpoint_seconds),
          seconds_before_(state.record.simulate_seconds) {
        if (state.record.until_rest) watch_.emplace(state.scene);
        if (trajectory_ != nullptr && state.record.trajectory_format == formats::Format::gsd)
            outputs.gsd.emplace(D);
        if (!state.is_resumed) write_beginnings();
    }

    /// Takes one slice, which ends by the time `pause`. Returns whether the run goes on. Throws if
    /// it waits for a rest that will not come.
    bool advance(double pause = std::numeric_limits<double>::infinity()) {
        const bool goes_on = take_slice(pause);
        state_->record.simulate_seconds = seconds_before_ + pacer_.seconds();
        return goes_on;
    }

    /// The last time at which a slice ended with nothing left to do.
    [[nodiscard]] double reached() const { return reached_; }

    void keep_checkpoint_if_due() {
        if (Clock::now() - last_checkpoint_ >= checkpoint_interval_) keep_checkpoint();
    }

    /// If the run has one. Call it when the run ends or is interrupted.
    void keep_checkpoint() {
        if (outputs_->checkpoint) outputs_->keep_checkpoint(*state_);
        last_checkpoint_ = Clock::now();
    }

private:
    using Clock = std::chrono::steady_clock;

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
    bool take_slice(double pause) {
        World<D>& world = state_->scene.world();
        const double end = watch_ ? watch_->next_look() : state_->record.times.end;
        const double goal = std::min({end, pause, next_frame(), state_->measurement.next_time()});
        const AdvanceResult result =
            pacer_.advance(world, goal,
                           {.record = events_ != nullptr ? formats::events_in_csv : EventType::none,
                            .until_rest = watch_.has_value(),
                            .threads = threads_});
        if (events_ != nullptr) formats::write_events(events_->stream(), world);
        if (result.stop == Stop::budget) return true;
        reached_ = world.time();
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
            formats::write_trajectory_frame(trajectory_->stream(), state_->scene,
                                            state_->record.positions);
        } else if (state_->record.trajectory_format == formats::Format::xyz) {
            formats::write_xyz(trajectory_->stream(),
                               formats::SceneView(state_->scene, state_->record.positions),
                               formats::XyzUse::film);
        } else if (outputs_->gsd) {
            formats::write_dump_frame(outputs_->gsd->frames(), state_->scene,
                                      state_->record.frames);
        } else {
            formats::write_dump_frame(trajectory_->stream(), state_->scene, state_->record.frames,
                                      state_->record.positions);
        }
        ++state_->record.frames;
    }

    RunState<D>* state_;
    RunOutputs* outputs_;
    formats::OutputFile* trajectory_;
    formats::OutputFile* events_;
    detail::Pacer pacer_;
    std::uint32_t threads_;
    std::chrono::duration<double> checkpoint_interval_;
    Clock::time_point last_checkpoint_ = Clock::now();
    double seconds_before_;
    double reached_ = -std::numeric_limits<double>::infinity();
    std::optional<formats::RestWatch<D>> watch_;
};

} // namespace carom::run
