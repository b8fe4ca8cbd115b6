#include "schedule/calendar.hpp"

#include <algorithm>
#include <limits>

namespace carom::detail {
namespace {

constexpr std::int64_t steps_allowed_per_event = 3;
constexpr std::size_t shallow_heap = 32;
constexpr std::int64_t steps_for_a_deep_heap = 6;
/// What recutting costs, in steps for each event.
constexpr std::int64_t steps_to_recut = 16;

bool earlier(const Calendar::Entry& a, const Calendar::Entry& b) {
    return a.time != b.time ? a.time < b.time : a.rank < b.rank;
}

} // namespace

void Calendar::reset(Index balls) {
    arrived_ = 0;
    nodes_.assign(balls + 1, Node{});
    heads_.assign(1, none);
    heap_.clear();
    buckets_per_time_ = 0;
    present_ = -1;
    pending_ = 0;
    waste_ = 0;
    waste_limit_ = -1;
}

void Calendar::push(Index ball) {
    Node& node = node_of(ball);
    node.previous = in_heap;
    if (heap_.size() > shallow_heap) waste_ += steps_for_a_deep_heap;
    heap_.emplace_back();
    settle(static_cast<Index>(heap_.size() - 1), {node.time, node.rank, ball});
}

void Calendar::erase(Index place) {
    waste_ = std::max<std::int64_t>(waste_ - steps_allowed_per_event, 0);
    const Entry last = heap_.back();
    heap_.pop_back();
    const auto size = static_cast<Index>(heap_.size());
    if (place == size) return;
    // Sink the hole to a leaf, then let the last entry rise from there.
    for (Index child = 2 * place + 1; child < size; child = 2 * place + 1) {
        const Index sibling = std::min(child + 1, size - 1);
        child += static_cast<Index>(earlier(heap_[sibling], heap_[child]));
        heap_[place] = heap_[child];
        node_of(heap_[place].ball).next = place;
        place = child;
    }
    settle(place, last);
}

void Calendar::settle(Index place, const Entry& entry) {
    while (place > 0) {
        const Index parent = (place - 1) / 2;
        if (!earlier(entry, heap_[parent])) break;
        heap_[place] = heap_[parent];
        node_of(heap_[place].ball).next = place;
        place = parent;
    }
    heap_[place] = entry;
    node_of(entry.ball).next = place;
}

void Calendar::fill_heap() {
    while (heap_.empty()) {
        if (++waste_ > waste_limit_) return recut();
        open_next_bucket();
    }
}

void Calendar::open_next_bucket() {
    Index& head = head_of(++present_);
    for (Index ball = head; ball != none;) {
        const Node& node = node_of(ball);
        const Index next = node.next;
        if (bucket_of(node.time) <= present_) {
            if (arrived_ < arrivals_.size()) arrivals_[arrived_++] = {node.time, node.rank, ball};
            cut_from_bucket(ball, head);
            push(ball);
        } else {
            ++waste_;
        }
        ball = next;
    }
    if (!looks_ahead()) return;
    // Each step along a bucket waits for memory, so the next buckets are loaded a link at a time.
    for (int ahead = events_ahead; ahead > 0; --ahead) {
        Index ball = head_of(present_ + ahead);
        for (int link = ahead; link < static_cast<int>(events_ahead) && ball != none; ++link) {
            ball = node_of(ball).next;
        }
        prefetch_ball(ball);
    }
}

// Sizes the buckets by how densely the earliest events lie. Leaves the first one in the heap.
void Calendar::recut() {
    std::vector<Index>& balls = scratch_balls_;
    balls.clear();
    for (const Entry& entry : heap_) balls.push_back(entry.ball);
    for (const Index head : heads_) {
        for (Index ball = head; ball != none; ball = node_of(ball).next) balls.push_back(ball);
    }

    std::vector<double>& times = scratch_times_;
    times.clear();
    for (const Index ball : balls) times.push_back(node_of(ball).time);
    if (times.size() <= shallow_heap) {
        buckets_per_time_ = 0; // So few events are best kept in the heap alone.
    } else {
        const std::size_t early = times.size() / 4;
        const auto quartile = times.begin() + static_cast<std::ptrdiff_t>(early);
        std::nth_element(times.begin(), quartile, times.end());
        start_ = *std::min_element(times.begin(), quartile + 1);
        const double span = *quartile - start_;
        if (span > 0) {
            const double rate = static_cast<double>(early) / tuning::events_per_bucket / span;
            buckets_per_time_ = std::min(rate, std::numeric_limits<double>::max());
        }
    }

    std::size_t buckets = 1;
    while (buckets < balls.size()) buckets *= 2;
    heads_.assign(buckets, none);
    heap_.clear();
    present_ = 0;
    pending_ = 0;
    for (const Index ball : balls) link(ball);
    waste_ = 0;
    waste_limit_ = steps_to_recut * static_cast<std::int64_t>(buckets + shallow_heap);
}

} // namespace carom::detail
