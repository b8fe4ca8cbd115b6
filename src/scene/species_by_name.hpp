#pragma once

#include "measure/species.hpp"
#include "scene/live_scene.hpp"

#include <map>

namespace carom::formats {

/// A species for each name of a ball or of a source's ball, in the order of their bytes. Balls with
/// no name are one too. Throws `Error` if there are too many.
template <int D> measure::Species species_by_name(const LiveScene<D>& scene) {
    const std::vector<BallId> balls = scene.world().balls();
    const std::size_t sources = scene.world().definition().sources.size();
    std::map<std::string, std::uint32_t> index_of;
    const auto note = [&](const Label& label) {
        index_of[label.name];
        if (index_of.size() <= measure::Species::most) return;
        throw Error("to measure by name, the balls must have at most " +
                    std::to_string(measure::Species::most) + " different names");
    };
    for (const BallId ball : balls) note(scene.label(ball));
    for (std::size_t source = 0; source < sources; ++source) note(scene.label_of_source(source));

    measure::Species species;
    for (auto& [name, index] : index_of) {
        index = static_cast<std::uint32_t>(species.names.size());
        species.names.push_back(name);
    }
    species.of_balls.resize(balls.empty() ? 0 : balls.back().index + 1);
    for (const BallId ball : balls)
        species.of_balls[ball.index] = {ball.generation, index_of[scene.label(ball).name]};
    for (std::size_t source = 0; source < sources; ++source)
        species.of_sources.push_back(index_of[scene.label_of_source(source).name]);
    return species;
}

} // namespace carom::formats
