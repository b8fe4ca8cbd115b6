#pragma once

#include <carom/world.hpp>

namespace carom::detail {

inline std::uint64_t total(CollisionCounts counts) {
    return counts.ball + counts.wall + counts.obstacle;
}

} // namespace carom::detail
