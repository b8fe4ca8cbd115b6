// The files under scenes/, which the build puts into the program.
#pragma once

#include <span>
#include <string_view>

namespace carom::formats {

struct BuiltInScene {
    std::string_view name;
    std::string_view json;
};

std::span<const BuiltInScene> built_in_scenes();

} // namespace carom::formats
