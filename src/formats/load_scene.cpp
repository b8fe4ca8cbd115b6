#include "formats/load_scene.hpp"

#include "formats/errors.hpp"
#include "formats/scene_json.hpp"
#include "formats/text.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>

namespace carom::formats {
namespace {

[[noreturn]] void fail_to_open(const std::string& name, int error_number) {
    std::string message = fmt::format("cannot read {}: {}", printable(name),
                                      std::generic_category().message(error_number));
    if (error_number == ENOENT && name.find('/') == std::string::npos) {
        std::vector<std::string_view> names;
        for (const BuiltInScene& scene : built_in_scenes()) names.push_back(scene.name);
        const std::string_view meant = nearest_word(name, names);
        message += meant.empty() ? "; `carom scenes` lists the built-in scenes"
                                 : fmt::format("; did you mean the built-in scene {}?", meant);
    }
    throw InputError(message);
}

// `./carom run carom` does not mean the program itself.
bool is_program(const std::string& name) {
    using std::filesystem::perms;
    std::error_code unknown;
    return (std::filesystem::status(name, unknown).permissions() & perms::owner_exec) !=
           perms::none;
}

} // namespace

AnyScene load_scene(const BuiltInScene& scene) {
    std::istringstream in{std::string(scene.json)};
    return read_scene_json(in, scene.name);
}

AnyScene load_scene(const std::string& name) {
    if (name == "-") return read_scene_json(std::cin, "standard input");
    std::error_code unknown;
    const bool is_folder = std::filesystem::is_directory(name, unknown);
    if (is_folder || is_program(name) || !std::filesystem::exists(name, unknown)) {
        for (const BuiltInScene& scene : built_in_scenes()) {
            if (scene.name == name) return load_scene(scene);
        }
    }
    if (is_folder) fail_to_open(name, EISDIR);
    std::ifstream in(name, std::ios::binary);
    if (!in) fail_to_open(name, errno);
    return read_scene_json(in, name);
}

} // namespace carom::formats
