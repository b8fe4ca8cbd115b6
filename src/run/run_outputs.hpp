#pragma once

#include "formats/gsd/gsd.hpp"
#include "run/checkpoint.hpp"

#include <memory>

namespace carom::run {

/// The files of a run. They are opened before it starts, so that a bad path wastes no time.
class RunOutputs {
public:
    /// Throws `InputError` if they would overwrite each other, the scene or the summary.
    RunOutputs(const Request& command, const RunRecord& record, bool is_resumed);

    /// Null if the user did not ask for it.
    std::unique_ptr<formats::OutputFile> final_state, trajectory, events, contacts, checkpoint;
    std::vector<std::unique_ptr<formats::OutputFile>> tables; ///< As in the command.
    /// Takes the frames of a trajectory in that format, until `commit`.
    std::optional<formats::GsdWriter> gsd;

    [[nodiscard]] bool use_standard_output() const { return use_standard_output_; }
    /// Whether one is on the terminal, where a progress bar would garble it.
    [[nodiscard]] bool use_terminal() const { return use_terminal_; }

    /// Replaces the checkpoint, once all that it counts on is on the disk.
    template <int D> void keep_checkpoint(RunState<D>& state) {
        if (trajectory) state.record.trajectory = trajectory->mark();
        if (events) state.record.events = events->mark();
        write_checkpoint(checkpoint->stream(), state);
        renew_checkpoint();
    }

    /// Replaces no file until all are on the disk.
    void commit();

private:
    void renew_checkpoint();

    std::string checkpoint_name_;
    bool use_standard_output_ = false;
    bool use_terminal_ = false;
};

} // namespace carom::run
