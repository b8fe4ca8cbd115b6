#include "run/overwriting.hpp"

#include "text/errors.hpp"

#include <fmt/format.h>

namespace carom::run {

bool replaces(const formats::Destination& destination, const std::string& scene) {
    std::error_code no_such_file;
    return destination.kind == formats::Destination::Kind::file &&
           std::filesystem::equivalent(destination.path, scene == "-" ? "/dev/stdin" : scene,
                                       no_such_file);
}

void protect_scene(std::string_view flag, const formats::Destination& destination,
                   const std::string& scene) {
    if (!replaces(destination, scene)) return;
    throw formats::InputError(fmt::format("{} would overwrite the scene, {}", flag,
                                          scene == "-" ? destination.name : scene));
}

} // namespace carom::run
