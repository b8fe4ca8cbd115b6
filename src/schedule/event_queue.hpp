#pragma once

#include "core/index.hpp"
#include "core/memory.hpp"

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace carom::detail {

/// What a ball is to do next.
struct BallEvent {
    double time = 0;
    Index ball = 0;
    Index partner = 0; ///< The ball itself if it only has to search.

    [[nodiscard]] bool is_meeting() const { return partner != ball; }
    /// A search comes before all meetings of an instant, and those go by their indices.
    [[nodiscard]] std::uint64_t rank() const {
        const std::uint64_t low = std::min(ball, partner);
        return is_meeting() ? (low + 1) << 32U | std::max(ball, partner) : 0;
    }
    bool operator<(const BallEvent& other) const {
        return time != other.time ? time < other.time : rank() < other.rank();
    }
};

/// Cuts time into equal pages.
struct Paging {
    double start = 0;
    double pages_per_time = 0;

    [[nodiscard]] std::int64_t page_of(double time) const {
        constexpr double farthest = 0x1p62;
        const double page = (time - start) * pages_per_time;
        return static_cast<std::int64_t>(std::clamp(page, 0.0, farthest));
    }
};

/// Gives out events in order. Each is appended to its page, and none is ever cancelled: the
/// obsolete ones drop out when the page is opened and sorted. So adding one reads nothing from
/// memory, and what comes next is known long enough ahead to prefetch for it.
class EventQueue {
public:
    /// Forgets everything. `ring` is a power of two: pages this far apart share their storage. With
    /// no pages in a unit of time, all events share a heap.
    void reset(Paging paging, std::size_t ring, std::size_t expected);

    void enqueue(const BallEvent& event) {
        const std::int64_t page = paging_.page_of(event.time);
        if (page <= open_page_) return enqueue_late(event);
        std::uint32_t& tail = tails_[static_cast<std::size_t>(page) & ring_mask_];
        if (tail % sheet_size == 0) tail = add_sheet(tail);
        lines_[tail++] = event;
    }

    /// Null if the open page is used up.
    [[nodiscard]] const BallEvent* first() const {
        if (is_late_first()) return late_.data();
        return next_ < end_ ? &sorted_[next_] : nullptr;
    }
    /// Takes out the first event, if the open page has one by `limit`.
    bool take(double limit, BallEvent& event) {
        const bool is_late = is_late_first();
        if (!is_late && next_ == end_) return false;
        event = is_late ? late_.front() : sorted_[next_];
        if (event.time > limit) return false;
        is_late ? pop_late() : void(++next_);
        return true;
    }
    /// What will come up after about `distance` more, which is below `farthest_ahead`.
    [[nodiscard]] const BallEvent& ahead(std::size_t distance) const {
        return sorted_[next_ + distance];
    }
    static constexpr std::size_t farthest_ahead = 16;

    /// What is left of the open page, in two parts.
    [[nodiscard]] std::span<const BallEvent> on_time() const {
        return {sorted_.data() + next_, end_ - next_};
    }
    [[nodiscard]] std::span<const BallEvent> late() const { return late_; }

    /// Opens the next page, once the open one is used up.
    template <class Holds> void turn_page(const Holds& holds) {
        const std::size_t count = unbind_next_page();
        std::size_t kept = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const BallEvent event = loose_[i];
            loose_[kept] = event;
            kept += static_cast<std::size_t>(holds(event, loose_[i + farthest_ahead]));
        }
        sort_loose(kept);
    }

    [[nodiscard]] const Paging& paging() const { return paging_; }
    [[nodiscard]] std::int64_t open_page() const { return open_page_; }
    [[nodiscard]] bool has_later() const { return sheets_in_use_ > 0; }
    /// At least as many as the later pages hold.
    [[nodiscard]] std::size_t stored() const { return sheets_in_use_ * sheet_size; }

    /// What tells whether the pages suit the events.
    struct Traffic {
        std::size_t on_time = 0;
        std::size_t awkward = 0; ///< Added to the open page, or a whole ring ahead.
    };
    Traffic traffic;

private:
    static constexpr std::uint32_t sheet_size = 16;

    [[nodiscard]] bool is_late_first() const {
        return !late_.empty() && (next_ == end_ || late_.front() < sorted_[next_]);
    }
    std::uint32_t add_sheet(std::uint32_t tail);
    void enqueue_late(BallEvent event);
    void pop_late();
    std::size_t unbind_next_page();
    void sort_loose(std::size_t count);

    Paging paging_;
    std::int64_t open_page_ = -1;
    std::size_t ring_mask_ = 0;

    /// A page is a chain of sheets, known by the line after its last. An empty one has zero.
    std::vector<std::uint32_t> tails_;
    LargeVector<BallEvent> lines_;
    std::vector<std::uint32_t> earlier_tails_; ///< For each sheet, the tail before it was added.
    std::vector<std::uint32_t> free_sheets_;
    std::size_t sheets_in_use_ = 0;

    std::vector<BallEvent> sorted_;
    std::size_t next_ = 0;
    std::size_t end_ = 0;
    std::vector<BallEvent> late_; ///< A heap of those that were added to the open page.

    Scratch<std::vector<BallEvent>> loose_;
    Scratch<std::vector<std::uint32_t>> bins_;
    Scratch<std::vector<std::uint32_t>> bin_ends_;
};

} // namespace carom::detail
