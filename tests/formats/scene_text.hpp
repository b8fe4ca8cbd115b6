// Scenes to and from text in memory.
#pragma once

#include "formats/json/scene_json.hpp"
#include "text/errors.hpp"

#include <gtest/gtest.h>

#include <sstream>

namespace carom::formats {

template <int D> Scene<D> read(const std::string& text) {
    std::istringstream in(text);
    return std::get<Scene<D>>(read_scene_json(in, "scene.json"));
}

std::string written(const auto& scene) {
    std::ostringstream out;
    write_scene_json(out, scene);
    return out.str();
}

inline std::vector<std::string> problems_of(const std::string& text) {
    std::istringstream in(text);
    try {
        read_scene_json(in, "s.json");
    } catch (const InputError& error) {
        return error.problems();
    }
    return {};
}

/// Whether the scene has one problem, whose message starts with the file's name and `start`.
inline testing::AssertionResult refused(const std::string& text, const std::string& start) {
    const std::vector<std::string> problems = problems_of(text);
    if (problems.size() == 1 && problems[0].starts_with("s.json: " + start)) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "the problems are " << testing::PrintToString(problems);
}

} // namespace carom::formats
