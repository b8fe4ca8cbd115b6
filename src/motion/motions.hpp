#pragma once

#include "motion/path.hpp"
#include "motion/space.hpp"

#include <cstdint>
#include <vector>

namespace carom::detail {

using Index = std::uint32_t;

/// Everything that decides when the next collisions happen.
template <int D> struct Motions {
    Space<D> space;
    Vec<D> gravity;
    std::vector<Path<D>> paths;

    [[nodiscard]] Index size() const { return static_cast<Index>(paths.size()); }
    [[nodiscard]] Vec<D> position(Index ball, double time) const {
        return position_at(paths[ball], gravity, time);
    }
    [[nodiscard]] Vec<D> velocity(Index ball, double time) const {
        return velocity_at(paths[ball], gravity, time);
    }
};

} // namespace carom::detail
