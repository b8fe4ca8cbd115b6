#pragma once

#include "commands.hpp"
#include "formats/format.hpp"
#include "formats/output_file.hpp"

#include <memory>

namespace carom::cli {

/// The files of a run. They are opened before it starts, so that a bad path wastes no time.
class RunOutputs {
public:
    /// Throws `InputError` if they would overwrite each other, the scene or the summary.
    explicit RunOutputs(const RunCommand& command);

    /// Null if the user did not ask for it.
    std::unique_ptr<formats::OutputFile> final_state, trajectory, events;
    formats::Format trajectory_format;

    [[nodiscard]] bool use_standard_output() const { return use_standard_output_; }
    /// Whether one is on the terminal, where a progress bar would garble it.
    [[nodiscard]] bool use_terminal() const { return use_terminal_; }

    /// Replaces no file until all are on the disk.
    void commit();

private:
    bool use_standard_output_ = false;
    bool use_terminal_ = false;
};

} // namespace carom::cli
