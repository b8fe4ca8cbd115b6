#pragma once

#include <carom/world.hpp>

#include <array>
#include <string_view>

namespace carom::formats {

constexpr std::string_view wall_name(Wall wall) {
    constexpr std::array<std::string_view, 6> names{"xmin", "xmax", "ymin", "ymax", "zmin", "zmax"};
    return names[static_cast<std::size_t>(wall)];
}

} // namespace carom::formats
