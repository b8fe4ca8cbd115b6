#include "schedule/event_queue.hpp"

#include <cstring>

namespace carom::detail {
namespace {

bool later(const BallEvent& a, const BallEvent& b) { return b < a; }

/// So that a steady run soon allocates no more.
void make_ample_room(auto& list, std::size_t size) {
    if (list.size() < size) list.resize(2 * size);
}

} // namespace

void EventQueue::reset(Paging paging, std::size_t ring, std::size_t expected) {
    paging_ = paging;
    open_page_ = paging.pages_per_time == 0 ? 0 : -1;
    ring_mask_ = ring - 1;
    tails_.assign(ring, 0);
    const std::size_t sheets = expected / sheet_size + ring;
    lines_.clear();
    lines_.reserve(sheets * sheet_size);
    earlier_tails_.clear();
    earlier_tails_.reserve(sheets);
    free_sheets_.clear();
    free_sheets_.reserve(sheets);
    sheets_in_use_ = next_ = end_ = 0;
    sorted_.assign(farthest_ahead, {});
    late_.clear();
    late_.reserve(2 * sheet_size);
    traffic = {};
}

std::uint32_t EventQueue::add_sheet(std::uint32_t tail) {
    if (free_sheets_.empty()) {
        free_sheets_.push_back(static_cast<std::uint32_t>(earlier_tails_.size()));
        earlier_tails_.emplace_back();
        lines_.resize(lines_.size() + sheet_size);
    }
    const std::uint32_t sheet = free_sheets_.back();
    free_sheets_.pop_back();
    earlier_tails_[sheet] = tail;
    ++sheets_in_use_;
    return sheet * sheet_size;
}

void EventQueue::enqueue_late(BallEvent event) {
    ++traffic.awkward;
    late_.push_back(event);
    std::push_heap(late_.begin(), late_.end(), later);
}

void EventQueue::pop_late() {
    std::pop_heap(late_.begin(), late_.end(), later);
    late_.pop_back();
}

std::size_t EventQueue::unbind_next_page() {
    std::uint32_t& page = tails_[static_cast<std::size_t>(++open_page_) & ring_mask_];
    std::size_t count = 0;
    make_ample_room(loose_, farthest_ahead);
    for (std::uint32_t tail = page; tail != 0;) {
        const std::uint32_t sheet = (tail - 1) / sheet_size;
        const std::uint32_t earlier = earlier_tails_[sheet];
        for (std::uint32_t line = 4; earlier != 0 && line <= sheet_size; line += 4)
            prefetch(&lines_[earlier - line]);
        make_ample_room(loose_, count + sheet_size + farthest_ahead);
        std::memcpy(&loose_[count], &lines_[sheet * sheet_size], sheet_size * sizeof(BallEvent));
        count += tail - sheet * sheet_size;
        free_sheets_.push_back(sheet);
        --sheets_in_use_;
        tail = earlier;
    }
    page = 0;
    return count;
}

// Counting into twice as many bins as events leaves few out of order, for insertion to mend.
void EventQueue::sort_loose(std::size_t count) {
    const std::size_t bin_count = 2 * count + 1;
    make_ample_room(bins_, count);
    make_ample_room(bin_ends_, bin_count + 1);
    make_ample_room(sorted_, count + farthest_ahead);
    std::fill_n(bin_ends_.begin(), bin_count + 1, 0);
    const Paging paging = paging_;
    const auto page = static_cast<double>(open_page_);
    const auto last_bin = static_cast<double>(bin_count - 1);
    next_ = end_ = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const BallEvent event = loose_[i];
        const double share = (event.time - paging.start) * paging.pages_per_time - page;
        if (share >= 1) {
            ++traffic.awkward;
            enqueue(event);
            continue;
        }
        const auto bin = static_cast<std::uint32_t>(std::max(share, 0.0) * last_bin);
        loose_[end_] = event;
        bins_[end_++] = bin;
        ++bin_ends_[bin + 1];
    }
    traffic.on_time += end_;

    std::uint32_t fullest = 0;
    for (std::uint32_t bin = 1, sum = 0; bin <= bin_count; ++bin) {
        fullest = std::max(fullest, bin_ends_[bin]);
        bin_ends_[bin] = sum += bin_ends_[bin];
    }
    BallEvent* sorted = sorted_.data();
    for (std::size_t i = 0; i < end_; ++i) sorted[bin_ends_[bins_[i]]++] = loose_[i];
    constexpr std::uint32_t most_to_insert = 32;
    if (fullest > most_to_insert) return std::sort(sorted, sorted + end_);
    for (std::size_t i = 1; i < end_; ++i) {
        const BallEvent event = sorted[i];
        std::size_t place = i;
        for (; place > 0 && event < sorted[place - 1]; --place) sorted[place] = sorted[place - 1];
        sorted[place] = event;
    }
}

} // namespace carom::detail
