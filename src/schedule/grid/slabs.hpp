#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace carom::detail {

/// Cuts the layers of cells along one axis into slabs for threads, with a border of one layer
/// between two. Slabs and borders are both lanes: slab k is lane 2k, and the border above it lane
/// 2k + 1.
///
/// A slab's thread writes to the slab alone, and reads the borders beside it. A border's thread
/// works later, in the near halves of the slabs on both sides.
class Slabs {
public:
    static constexpr unsigned nobody = 0xffff;

    Slabs() = default;
    /// Gives each slab about the same number of balls.
    Slabs(int axis, bool wraps, std::span<const std::size_t> balls_in_layer, unsigned count);

    [[nodiscard]] int axis() const { return axis_; }
    [[nodiscard]] unsigned count() const { return count_; }
    [[nodiscard]] unsigned lane_of(int layer) const { return count_ == 1 ? 0 : lanes_[layer]; }
    /// The border whose thread may move a ball of this layer, or `nobody` in the middle of a slab.
    [[nodiscard]] unsigned border_of(int layer) const { return borders_[layer]; }
    [[nodiscard]] bool are_near(int layer, int other) const {
        const int apart = layer > other ? layer - other : other - layer;
        return apart <= 1 || (wraps_ && apart + 1 == static_cast<int>(lanes_.size()));
    }

private:
    std::vector<std::uint16_t> lanes_;
    std::vector<std::uint16_t> borders_;
    int axis_ = 0;
    unsigned count_ = 1;
    bool wraps_ = false;
};

} // namespace carom::detail
