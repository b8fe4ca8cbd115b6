#pragma once

#include "core/index.hpp"
#include "core/memory.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace carom::detail {

/// The balls in each cell. A slot holds three in its 16 bytes, so that collecting them takes no
/// branch. The rare others spill into a chain.
class CellTable {
public:
    static constexpr std::uint32_t capacity = 3;
    /// A bit of a slot's state: since it was last empty, it has held a ball that does not simply
    /// fall.
    static constexpr std::uint32_t irregular = 4;

    struct alignas(16) Slot {
        std::array<Index, capacity> balls{};
        /// The count of those in two bits, `irregular`, and one more than the first spilled ball.
        std::uint32_t state = 0;

        /// Writes its balls, and up to four numbers more. Returns the end of the balls.
        [[gnu::always_inline]] Index* copy_to(Index* out) const {
            const std::uint32_t count = state & capacity;
            std::memcpy(out, static_cast<const void*>(this), sizeof(Slot));
            return out + count;
        }
    };

    /// For a state, or for the bitwise or of several.
    static bool spills(std::uint32_t state) { return state >> chain_shift != 0; }

    void reset(std::size_t slots) { slots_.assign(slots, Slot{}); }
    [[nodiscard]] std::size_t size() const { return slots_.size(); }
    [[nodiscard]] const Slot* data() const { return slots_.data(); }

    void insert(std::size_t place, Index ball) {
        Slot& slot = slots_[place];
        const std::uint32_t count = slot.state & capacity;
        if (count == capacity) return spill(slot, ball);
        slot.balls[count] = ball;
        ++slot.state;
    }
    void mark_irregular(std::size_t place) { slots_[place].state |= irregular; }
    void erase(std::size_t place, Index ball) {
        Slot& slot = slots_[place];
        if (spills(slot.state)) return erase_from_full(slot, ball);
        const std::uint32_t left = --slot.state & capacity;
        const Index last = slot.balls[left];
        for (Index& slotted : slot.balls) slotted = select(slotted == ball, last, slotted);
        slot.state = select(left == 0, 0U, slot.state);
    }

    template <class Visit> void for_each_spilled(const Slot& slot, const Visit& visit) const {
        for (Index link = slot.state >> chain_shift; link != 0; link = chain_[link - 1])
            visit(link - 1);
    }
    template <class Visit> void for_each_in(const Slot& slot, const Visit& visit) const {
        std::for_each_n(slot.balls.begin(), slot.state & capacity, visit);
        for_each_spilled(slot, visit);
    }

    /// Threads may insert at once only balls that there is room for.
    void make_room(Index balls) {
        if (chain_.size() < balls) chain_.resize(balls);
    }

private:
    static constexpr std::uint32_t chain_shift = 3;

    static void set_first_spilled(Slot& slot, Index link) {
        slot.state = link << chain_shift | (slot.state & (capacity | irregular));
    }

    [[gnu::noinline]] void spill(Slot& slot, Index ball) {
        make_room(ball + 1);
        chain_[ball] = slot.state >> chain_shift;
        set_first_spilled(slot, ball + 1);
    }

    // The first spilled ball takes the place of the one that leaves.
    [[gnu::noinline]] void erase_from_full(Slot& slot, Index ball) {
        const Index first = (slot.state >> chain_shift) - 1;
        Index rest = chain_[first];
        std::replace(slot.balls.begin(), slot.balls.end(), ball, first);
        for (Index* link = &rest; *link != 0; link = &chain_[*link - 1]) {
            if (*link - 1 != ball) continue;
            chain_[first] = chain_[ball];
            *link = first + 1;
            break;
        }
        set_first_spilled(slot, rest);
    }

    LargeVector<Slot> slots_;
    std::vector<Index> chain_; ///< For a spilled ball, one more than the next.
};

} // namespace carom::detail
