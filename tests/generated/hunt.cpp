// Plays generated trials, or scene files for a multiple of their durations, and shows what fails.
#include "formats/json/scene_json.hpp"
#include "generated/trial.hpp"

#include <fstream>
#include <iostream>

namespace carom::test {
namespace {

template <int D> void show(const Trial<D>& trial) {
    formats::Scene<D> scene;
    scene.world = trial.world;
    scene.duration = trial.duration;
    scene.balls = trial.balls;
    formats::write_scene_json(std::cout, scene);
    constexpr std::array names{"push",
                               "spin",
                               "add a ball",
                               "remove a ball",
                               "cover a ball",
                               "remove an obstacle",
                               "stop an obstacle",
                               "set gravity",
                               "join",
                               "cut a joint",
                               "set a force",
                               "steer",
                               "stop steering",
                               "set the motors",
                               "set the wind"};
    for (const Edit<D>& edit : trial.edits)
        std::cout << "At " << edit.time << ": " << names.at(static_cast<std::size_t>(edit.kind))
                  << ", number " << edit.target << '\n';
}

int play_seeds(std::uint64_t first, std::uint64_t count) {
    int faults = 0;
    for (std::uint64_t seed = first; seed < first + count; ++seed) {
        with_trial(seed, [&](const auto& trial) {
            const std::optional<std::string> fault = find_fault(trial);
            if (!fault) return;
            ++faults;
            std::cout << "Seed " << seed << ": " << *fault << '\n' << std::flush;
            if (count > 1) return;
            const auto least = shrink(trial);
            std::cout << "Shrunk: " << find_fault(least).value_or("") << '\n';
            show(least);
        });
    }
    std::cout << faults << " of " << count << " trials failed\n";
    return faults;
}

template <int D> std::optional<std::string> play(const formats::Scene<D>& scene, double times) {
    return find_fault<D>(
        {{scene.world, scene.balls}, scene.duration * times, {}, ~std::uint64_t{0}, scene.joints});
}

int play_files(double times, std::span<const std::string> files) {
    int faults = 0;
    for (const std::string& file : files) {
        std::ifstream in(file);
        const auto fault = std::visit([&](const auto& scene) { return play(scene, times); },
                                      formats::read_scene_json(in, file));
        faults += static_cast<int>(fault.has_value());
        std::cout << file << ": " << fault.value_or("passed") << '\n' << std::flush;
    }
    return faults;
}

} // namespace
} // namespace carom::test

int main(int count, char** values) try {
    const std::vector<std::string> words(values + 1, values + count);
    if (words.size() < 3 || (words[0] != "seeds" && words[0] != "scenes")) {
        std::cerr << "Usage: hunt seeds FIRST COUNT, or hunt scenes TIMES FILE...\n";
        return 2;
    }
    const int faults =
        words[0] == "seeds"
            ? carom::test::play_seeds(std::stoull(words[1]), std::stoull(words[2]))
            : carom::test::play_files(std::stod(words[1]), std::span(words).subspan(2));
    return faults == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
