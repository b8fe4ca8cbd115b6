#pragma once

#include "formats/events_csv.hpp"
#include "formats/trajectory_csv.hpp"
#include "formats/xyz.hpp"
#include "frame_times.hpp"
#include "pacer.hpp"
#include "progress_bar.hpp"
#include "rest_watch.hpp"
#include "run_outputs.hpp"
#include "signals.hpp"

#include <stdexcept>

namespace carom::cli {

/// Runs a scene to its end or to a signal, and writes frames and collisions on the way.
template <int D> class Simulation {
public:
    /// With `until_rest`, the end of `times` is not the end of the run.
    Simulation(formats::LiveScene<D>& scene, FrameTimes times, RunOutputs& outputs, bool until_rest)
        : scene_(&scene), times_(times), trajectory_(outputs.trajectory.get()),
          trajectory_format_(outputs.trajectory_format), events_(outputs.events.get()),
          progress_(times.start, until_rest ? std::numeric_limits<double>::infinity() : times.end,
                    !outputs.use_terminal()) {
        if (until_rest) watch_.emplace(scene);
    }

    /// Returns the seconds spent simulating. Throws if it waits for a rest that will not come.
    double run() {
        if (events_ != nullptr) formats::write_events_header<D>(events_->stream());
        if (trajectory_ != nullptr && trajectory_format_ == formats::Format::csv) {
            formats::write_trajectory_header<D>(trajectory_->stream());
        }
        // The first frame is the scene as given, before any collision that is due at once.
        write_frame_if_due();
        for (bool going = true; going && stop_signal() == 0;) going = take_slice();
        return pacer_.seconds();
    }

private:
    /// Returns whether the run goes on.
    bool take_slice() {
        World<D>& world = scene_->world();
        const double end = watch_ ? watch_->next_look() : times_.end;
        const double goal = trajectory_ != nullptr ? std::min(times_.at(frame_), end) : end;
        const AdvanceResult result =
            pacer_.advance(world, goal, events_ != nullptr, watch_.has_value());
        if (events_ != nullptr) formats::write_events(events_->stream(), world.events());
        show_progress();
        if (result.stop == Stop::budget) return true;
        write_frame_if_due();
        if (result.stop == Stop::rest) return false;
        if (result.time < end) return true;
        if (!watch_) return false;
        if (const std::optional<std::string> cause = watch_->look()) {
            throw std::runtime_error("the scene does not come to rest: " + *cause);
        }
        return true;
    }

    void write_frame_if_due() {
        if (trajectory_ == nullptr || scene_->world().time() != times_.at(frame_)) return;
        if (trajectory_format_ == formats::Format::csv) {
            formats::write_trajectory_frame(trajectory_->stream(), *scene_);
        } else {
            formats::write_xyz(trajectory_->stream(), formats::SceneView(*scene_));
        }
        ++frame_;
    }

    void show_progress() {
        const World<D>& world = scene_->world();
        if (watch_) {
            progress_.update_sleep(world.time(), world.collision_counts(), world.asleep_count(),
                                   world.ball_count());
        } else {
            progress_.update(world.time(), world.collision_counts());
        }
    }

    formats::LiveScene<D>* scene_;
    FrameTimes times_;
    formats::OutputFile* trajectory_;
    formats::Format trajectory_format_;
    formats::OutputFile* events_;
    ProgressBar progress_;
    Pacer pacer_;
    std::optional<RestWatch<D>> watch_;
    std::uint64_t frame_ = 0;
};

} // namespace carom::cli
