#include "run_outputs.hpp"

#include "formats/errors.hpp"

#include <fmt/core.h>

#include <unistd.h>

namespace carom::cli {
namespace {

using formats::Destination;
using formats::InputError;

struct Request {
    std::string_view flag;
    Destination destination;
    std::unique_ptr<formats::OutputFile>* file;
};

void refuse_clashes(const std::vector<Request>& requests, const RunCommand& command) {
    for (auto request = requests.begin(); request != requests.end(); ++request) {
        const auto& [flag, destination, file] = *request;
        for (auto earlier = requests.begin(); earlier != request; ++earlier) {
            if (!destination.clashes_with(earlier->destination)) continue;
            throw InputError(fmt::format("{} and {} name the same file, {}", earlier->flag, flag,
                                         destination.name));
        }
        if (command.json && destination.kind == Destination::Kind::standard_output) {
            throw InputError(fmt::format("--json and {} both want standard output", flag));
        }
        // The final state may replace the scene: that is how a run goes on in steps.
        std::error_code no_such_file;
        if (flag != "--out" && destination.kind == Destination::Kind::file &&
            std::filesystem::equivalent(destination.path, command.scene, no_such_file)) {
            throw InputError(fmt::format("{} would overwrite the scene, {}", flag, command.scene));
        }
    }
}

} // namespace

RunOutputs::RunOutputs(const RunCommand& command)
    : trajectory_format(
          formats::format_of(command.trajectory.value_or("-")).value_or(formats::Format::csv)) {
    std::vector<Request> requests;
    const auto request = [&](std::string_view flag, const auto& name, auto& file) {
        if (name) requests.push_back({flag, Destination(*name), &file});
    };
    request("--out", command.out, final_state);
    request("--trajectory", command.trajectory, trajectory);
    request("--events", command.events, events);
    refuse_clashes(requests, command);

    for (const auto& [flag, destination, file] : requests) {
        *file = std::make_unique<formats::OutputFile>(destination);
        use_standard_output_ |= destination.kind == Destination::Kind::standard_output;
        use_terminal_ |= destination.kind == Destination::Kind::standard_error;
    }
    use_terminal_ |= use_standard_output_ && isatty(STDOUT_FILENO) == 1;
}

void RunOutputs::commit() {
    const auto files = {final_state.get(), trajectory.get(), events.get()};
    for (formats::OutputFile* file : files) {
        if (file != nullptr) file->finish();
    }
    for (formats::OutputFile* file : files) {
        if (file != nullptr) file->commit();
    }
}

} // namespace carom::cli
