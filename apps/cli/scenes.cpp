// The commands that look at scenes without running them.
#include "commands.hpp"
#include "console.hpp"
#include "formats/load_scene.hpp"
#include "scene_files.hpp"
#include "text/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace carom::cli {
namespace {

template <int D> std::string contents(const formats::Scene<D>& scene) {
    std::string text = counted(scene.balls.size(), "ball");
    const auto asleep = std::count_if(scene.balls.begin(), scene.balls.end(),
                                      [](const BallDef<D>& ball) { return ball.asleep; });
    if (asleep > 0) text += fmt::format(" ({} asleep)", with_commas(asleep));
    const std::size_t obstacles = scene.world.obstacles.size();
    if (obstacles > 0) text += " and " + counted(obstacles, "obstacle");
    return fmt::format("{} in {}D{}", text, D, scene.allow_overlap ? "; overlaps are allowed" : "");
}

} // namespace

int execute(const CheckCommand& command) {
    const std::string found = std::visit([](const auto& scene) { return contents(scene); },
                                         load(command.scene, command.options));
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
