#pragma once

#include "motion/memory.hpp"
#include "motion/path.hpp"
#include "motion/space.hpp"

#include <cstdint>

namespace carom::detail {

using Index = std::uint32_t;

/// `condition ? a : b` with no branch, for conditions that are as good as random.
template <class Whole> constexpr Whole select(bool condition, Whole a, Whole b) {
    return b ^ ((a ^ b) & (Whole{0} - static_cast<Whole>(condition)));
}

/// Everything that decides when the next collisions happen.
template <int D> struct Motions {
    Space<D> space;
    Vec<D> gravity;
    LargeVector<Path<D>> paths;

    [[nodiscard]] Index size() const { return static_cast<Index>(paths.size()); }
    [[nodiscard]] Vec<D> position(Index ball, double time) const {
        return position_at(paths[ball], gravity, time);
    }
    [[nodiscard]] Vec<D> velocity(Index ball, double time) const {
        return velocity_at(paths[ball], gravity, time);
    }
};

} // namespace carom::detail
