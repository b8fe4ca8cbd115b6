#pragma once

#include "core/index.hpp"
#include "core/vector_math.hpp"

#include <set>
#include <vector>

namespace carom::detail {

/// At most one time for each slot. They come up in order, and at one instant by slot.
class Deadlines {
public:
    /// Forgets all.
    void reset(Index slots) {
        times_.assign(slots, never);
        order_.clear();
    }

    /// A time of `never` leaves the slot with none.
    void set(Index slot, double time) {
        if (slot >= times_.size()) times_.resize(slot + 1, never);
        if (times_[slot] == time) return;
        auto node = order_.extract({times_[slot], slot});
        times_[slot] = time;
        if (time == never) return;
        if (node.empty()) return void(order_.emplace(time, slot));
        // The node is used again, so that a steady run allocates nothing.
        node.value().first = time;
        order_.insert(std::move(node));
    }

    [[nodiscard]] double first_time() const {
        return order_.empty() ? never : order_.begin()->first;
    }
    /// There must be one.
    [[nodiscard]] Index first_slot() const { return order_.begin()->second; }

private:
    std::vector<double> times_;
    std::set<std::pair<double, Index>> order_;
};

} // namespace carom::detail
