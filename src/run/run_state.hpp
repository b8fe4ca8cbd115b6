// All that a run needs to go on, which is what a checkpoint holds.
#pragma once

#include "formats/format.hpp"
#include "formats/reports/summary.hpp"
#include "run/frame_times.hpp"
#include "run/origin.hpp"
#include "run/request.hpp"
#include "scene/scene_view.hpp"
#include "text/output_file.hpp"
#include "text/problems.hpp"

namespace carom::run {

/// What was asked of a run, and how far it has come.
struct RunRecord {
    /// Tells the world at the start from others. Only a run with checkpoints works it out.
    Origin origin{};
    FrameTimes times; ///< With `until_rest`, their end is not the end of the run.
    bool until_rest = false;
    std::uint64_t frames = 0;
    CollisionCounts collisions_before{}; ///< A snapshot brings its own.
    Turnover turnover_before{};
    double energy_start = 0;
    double first_gravity_change = std::numeric_limits<double>::infinity();
    double simulate_seconds = 0;
    formats::Format trajectory_format = formats::Format::csv;
    formats::Positions positions = formats::Positions::in_box; ///< Of the trajectory.
    /// How much of each file is written. Absent if the run has none.
    std::optional<formats::OutputMark> trajectory{}, events{};
};

template <int D> struct RunState {
    formats::LiveScene<D> scene;
    RunRecord record;
    measure::Measurement<D> measurement;
    bool is_resumed = false;
    std::string resumed_from{}; ///< The name of the checkpoint.
};

inline formats::Positions positions_of(const Request& command) {
    return command.unwrapped ? formats::Positions::unwrapped : formats::Positions::in_box;
}

/// From the start of the scene, or from a checkpoint: the scene itself if it is one, or else the
/// file of `--checkpoint` if it exists. Throws `InputError` for flags that do not suit the run.
template <int D>
RunState<D> begin_run(formats::PackedScene<D>&& scene, const Request& command,
                      formats::Warnings& warnings);

/// For a scene that is already in motion. It stays as it is if this throws or resumes a run, and
/// is otherwise moved into the state. A checkpoint suits it if its run began or has ended there.
template <int D>
RunState<D> begin_run(formats::LiveScene<D>& scene, const Request& command,
                      formats::Warnings& warnings);

template <int D> formats::Summary summary_of(const RunState<D>& state, bool interrupted);

} // namespace carom::run
