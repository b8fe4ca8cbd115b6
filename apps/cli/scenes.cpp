// The commands that look at scenes without running them.
#include "commands.hpp"
#include "console.hpp"
#include "formats/load_scene.hpp"
#include "formats/text.hpp"

#include <fmt/core.h>

namespace carom::cli {
namespace {

template <int D> std::string contents(const formats::Scene<D>& scene) {
    return fmt::format("{} in {}D", counted(scene.balls.size(), "ball"), D);
}

} // namespace

int execute(const CheckCommand& command) {
    const std::string found = std::visit([](const auto& scene) { return contents(scene); },
                                         formats::load_scene(command.scene));
    const std::string name = command.scene == "-" ? "standard input" : command.scene;
    print(fmt::format("{}: ok, {}\n", formats::printable(name), found));
    return exit_done;
}

int execute(const ScenesCommand& /*command*/) {
    std::string list;
    for (const formats::BuiltInScene& built_in : formats::built_in_scenes()) {
        const std::string description = std::visit(
            [](const auto& scene) { return scene.description; }, formats::load_scene(built_in));
        list += fmt::format("{:<16} {}\n", built_in.name, description);
    }
    print(list);
    return exit_done;
}

} // namespace carom::cli
