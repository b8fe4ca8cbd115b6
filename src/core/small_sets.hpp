#pragma once

#include "core/index.hpp"
#include "core/memory.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <span>
#include <vector>

namespace carom::detail {

/// A list that is filled in whole blocks, and so has room to spare at its end.
class IndexList {
public:
    void clear() { count_ = 0; }
    [[nodiscard]] std::size_t size() const { return count_; }
    [[nodiscard]] const Index* data() const { return balls_.data(); }

    /// Where up to `more` balls can be written. `keep_until` then says how many were.
    Index* make_room(std::size_t more) {
        const std::size_t needed = count_ + more;
        if (needed > balls_.size()) grow(needed);
        return balls_.data() + count_;
    }
    void keep_until(const Index* end) { count_ = static_cast<std::size_t>(end - balls_.data()); }

    void pad(std::size_t more, Index value) { std::fill_n(make_room(more), more, value); }

private:
    [[gnu::noinline]] void grow(std::size_t needed) { balls_.resize(2 * needed); }

    std::vector<Index> balls_;
    std::size_t count_ = 0;
};

/// A set of indices for each slot: the contact partners of a ball, or the zones that it is in. A
/// small set lies in the slot itself, so that it can be read with no branch to mispredict.
class SmallSets {
public:
    static constexpr Index capacity = 7;

    [[nodiscard]] std::size_t size() const { return cells_.size(); }

    void resize(std::size_t slots) { cells_.resize(slots); }

    [[nodiscard]] std::span<const Index> operator[](std::size_t slot) const {
        const Cell& cell = cells_[slot];
        return {cell.count > capacity ? spills_[cell.balls[0]].data() : cell.balls.data(),
                cell.count};
    }

    [[nodiscard, gnu::always_inline]] bool contains(std::size_t slot, Index ball) const {
        const Cell& cell = cells_[slot];
        if (cell.count > capacity) return has_spilled(cell, ball);
        Index places = 0;
        for (Index i = 0; i < capacity; ++i)
            places |= static_cast<Index>(cell.balls[i] == ball) << i;
        return (places & ((1U << cell.count) - 1)) != 0;
    }

    void insert(std::size_t slot, Index ball) {
        Cell& cell = cells_[slot];
        if (cell.count < capacity) {
            cell.balls[cell.count] = ball;
        } else {
            if (cell.count == capacity) spill(cell);
            spills_[cell.balls[0]].push_back(ball);
        }
        ++cell.count;
    }

    void erase(std::size_t slot, Index ball) {
        Cell& cell = cells_[slot];
        if (cell.count-- > capacity) return erase_spilled(cell, ball);
        const Index last = cell.balls[cell.count];
        for (Index& member : cell.balls) member = member == ball ? last : member;
    }

    void prefetch_slot(std::size_t slot) const { prefetch(cells_.data() + slot); }

private:
    struct alignas(32) Cell {
        std::array<Index, capacity> balls{}; ///< Beyond the capacity, the first names a spill.
        Index count = 0;
    };

    [[nodiscard, gnu::noinline]] bool has_spilled(const Cell& cell, Index ball) const {
        const std::vector<Index>& members = spills_[cell.balls[0]];
        return std::find(members.begin(), members.end(), ball) != members.end();
    }

    void spill(Cell& cell) {
        if (free_spills_.empty()) {
            free_spills_.push_back(static_cast<Index>(spills_.size()));
            spills_.emplace_back();
        }
        spills_[free_spills_.back()].assign(cell.balls.begin(), cell.balls.end());
        cell.balls[0] = free_spills_.back();
        free_spills_.pop_back();
    }

    void erase_spilled(Cell& cell, Index ball) {
        std::vector<Index>& members = spills_[cell.balls[0]];
        *std::find(members.begin(), members.end(), ball) = members.back();
        members.pop_back();
        if (cell.count > capacity) return;
        free_spills_.push_back(cell.balls[0]);
        std::copy(members.begin(), members.end(), cell.balls.begin());
    }

    LargeVector<Cell> cells_;
    std::vector<std::vector<Index>> spills_;
    std::vector<Index> free_spills_;
};

} // namespace carom::detail
