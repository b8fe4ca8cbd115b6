#pragma once

#include <carom/definitions.hpp>

#include <array>
#include <string_view>

namespace carom::formats {

/// In the order of `ObstacleType`.
inline constexpr std::array<std::string_view, 5> obstacle_names{"peg", "plane", "chain", "bowl",
                                                                "pocket"};

inline std::string_view obstacle_name(ObstacleType type) {
    return obstacle_names.at(static_cast<std::size_t>(type));
}

} // namespace carom::formats
