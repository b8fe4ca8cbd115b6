// What all readers take and give, and the steps that turn what they give into a scene.
#pragma once

#include "formats/reading/load_options.hpp"
#include "scene/scene.hpp"
#include "text/problems.hpp"
#include "text/text_input.hpp"

#include <functional>
#include <string>
#include <vector>

namespace carom::formats {

/// Gives the mesh in the file that a scene names, or throws `InputError`.
using MeshFiles = std::function<ObstacleDef<3>(const std::string& name)>;

struct Reading {
    TextInput& input;
    const LoadOptions& options;
    Problems& problems;
    MeshFiles mesh_files{}; ///< Empty where there are no files, as in a browser.
    std::string path{};     ///< Of a plain file, which another program can open too. Else empty.
};

/// A scene as its file has it. Its numbers have not been judged yet.
struct Draft {
    AnyPackedScene scene{};
    std::vector<Line> ball_lines{}; ///< Or `unread_ball`.
    std::vector<Line> obstacle_lines{};
    std::vector<Line> joint_lines{};
    Line settings_line = no_line;
    bool separate_if_needed = false;
};

/// Applies the options, and returns a scene that a world accepts. Throws an `InputError` that
/// lists what is wrong, with what the reader found.
AnyPackedScene complete(Draft draft, const LoadOptions& options, Problems& problems);

} // namespace carom::formats
