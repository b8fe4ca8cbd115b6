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

template <int D> std::string contents(const formats::PackedScene<D>& scene) {
    const auto balls = scene.balls.cores();
    std::string text = counted(balls.size(), "ball");
    const auto asleep =
        std::count_if(balls.begin(), balls.end(), [](const auto& ball) { return ball.asleep; });
    if (asleep > 0) text += fmt::format(" ({} asleep)", with_commas(asleep));
    std::vector<std::string> others;
    const auto note = [&](std::size_t count, const char* noun) {
        if (count > 0) others.push_back(counted(count, noun));
    };
    note(scene.world.sources.size(), "source");
    note(scene.world.obstacles.size(), "obstacle");
    note(scene.joints.size(), "joint");
    for (const std::string& other : others)
        text += (&other == &others.back() ? " and " : ", ") + other;
    return fmt::format("{} in {}D{}", text, D, scene.allow_overlap ? "; overlaps are allowed" : "");
}

} // namespace

int execute(const CheckCommand& command) {
    const std::string found = std::visit([](const auto& scene) { return contents(scene); },
                                         load_packed(command.scene, command.options));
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
