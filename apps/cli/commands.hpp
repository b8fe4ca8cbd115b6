// What the user can ask for. Each command returns its exit status, or throws: `InputError` and
// `Error` for bad input, anything else for a failure.
#pragma once

#include "make/gas.hpp"
#include "picture_commands.hpp"
#include "table_files.hpp"

#include <optional>
#include <string>
#include <variant>

namespace carom::cli {

constexpr int exit_done = 0;
constexpr int exit_failed = 1;
constexpr int exit_bad_input = 2;

using RunCommand = run::Request;

struct CheckCommand {
    std::string scene;
    formats::LoadOptions options;
};

struct ConvertCommand {
    std::string scene;
    formats::LoadOptions options;
    std::string out;
};

struct ScenesCommand {};

struct MakeGasCommand {
    make::GasOptions gas;
    int dimensions = 0;
    std::optional<std::string> lattice; ///< Its name, which depends on the dimensions.
    std::string out;
};

struct ReproduceCommand {
    std::vector<std::string> parts; ///< All, if there are none.
    std::uint64_t collisions = 5'000'000;
    std::uint64_t seed = 1;
    std::optional<std::string> plot;
};

/// Help, or the version.
struct PrintCommand {
    std::string text;
};

using Command = std::variant<PrintCommand, RunCommand, CheckCommand, ConvertCommand, ScenesCommand,
                             MakeGasCommand, ReproduceCommand, ViewCommand, RenderCommand>;

/// Throws `InputError` for bad usage.
Command parse_command_line(int argc, const char* const* argv);

int execute(const PrintCommand& command);
int execute(const RunCommand& command);
int execute(const CheckCommand& command);
int execute(const ConvertCommand& command);
int execute(const ScenesCommand& command);
int execute(const MakeGasCommand& command);
int execute(const ReproduceCommand& command);

} // namespace carom::cli
