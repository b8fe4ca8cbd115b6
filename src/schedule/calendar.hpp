#pragma once

#include "core/index.hpp"
#include "core/memory.hpp"
#include "core/vector_math.hpp"
#include "schedule/search/tuning.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace carom::detail {

/// Holds at most one event for each ball, and gives them out by time, then by rank.
///
/// Events wait unsorted in a ring of buckets, and only the present bucket is a heap, so the cost
/// of an event does not grow with their number. The buckets are recut when they fit badly.
class Calendar {
public:
    struct Entry {
        double time = 0;
        std::uint64_t rank = 0;
        Index ball = 0;
    };

    /// Forgets all events.
    void reset(Index balls);
    /// Whether so many balls move that a few events are sorted before they are due, to prefetch.
    [[nodiscard]] bool looks_ahead() const { return pending_ > tuning::balls_in_cache; }
    void add_ball() { nodes_.emplace_back(); }

    /// Replaces the ball's event. A time of `never` leaves it with none.
    void set(Index ball, double time, std::uint64_t rank) {
        Node& node = node_of(ball);
        if (node.time != never) unlink(ball);
        node.time = time;
        node.rank = rank;
        if (time != never) link(ball);
    }

    /// The first event, or null. It stays until its ball is given another.
    const Entry* first() {
        if (waste_ > waste_limit_) recut();
        if (heap_.empty()) {
            if (pending_ == 0) return nullptr;
            fill_heap();
        }
        if (looks_ahead() && heap_.size() < events_ahead) open_next_bucket();
        return heap_.data();
    }

    /// For prefetching: the likely next event, and those that came near since the last call.
    [[nodiscard]] const Entry* second() const {
        if (heap_.size() < 3) return heap_.size() == 2 ? &heap_[1] : nullptr;
        return &heap_[1 + static_cast<std::size_t>(heap_[2].time < heap_[1].time)];
    }
    std::span<const Entry> take_arrivals() {
        return {arrivals_.data(), std::exchange(arrived_, 0)};
    }
    void prefetch_ball(Index ball) { prefetch(&node_of(ball)); }

private:
    static constexpr Index none = no_index;
    static constexpr Index in_heap = none - 1;

    static constexpr std::size_t events_ahead = 4;

    struct Node {
        double time = never;
        std::uint64_t rank = 0;
        Index previous = none; ///< `in_heap` makes `next` the place in the heap.
        Index next = none;
    };

    [[nodiscard]] std::int64_t bucket_of(double time) const {
        constexpr double farthest = 0x1p62;
        const double bucket = (time - start_) * buckets_per_time_;
        return bucket > 0 ? static_cast<std::int64_t>(bucket < farthest ? bucket : farthest) : 0;
    }
    /// `none` wraps round to a spare node, so linking needs no branch.
    Node& node_of(Index ball) { return nodes_[static_cast<Index>(ball + 1)]; }
    Index& head_of(std::int64_t bucket) {
        return heads_[static_cast<std::size_t>(bucket) & (heads_.size() - 1)];
    }

    void link(Index ball) {
        ++pending_;
        Node& node = node_of(ball);
        const std::int64_t bucket = bucket_of(node.time);
        if (bucket <= present_) return push(ball);
        Index& head = head_of(bucket);
        node.previous = none;
        node.next = head;
        node_of(head).previous = ball;
        head = ball;
    }

    void unlink(Index ball) {
        --pending_;
        const Node& node = node_of(ball);
        if (node.previous == in_heap) return erase(node.next);
        cut_from_bucket(ball, head_of(bucket_of(node.time)));
    }

    void cut_from_bucket(Index ball, Index& head) {
        const Node& node = node_of(ball);
        head = select(node.previous == none, node.next, head);
        node_of(node.previous).next = node.next;
        node_of(node.next).previous = node.previous;
    }

    void push(Index ball);
    void erase(Index place);
    void settle(Index place, const Entry& entry);
    void fill_heap();
    void open_next_bucket();
    void recut();

    LargeVector<Node> nodes_;
    LargeVector<Index> heads_ = {none}; ///< A power of two of them.
    std::vector<Entry> heap_;
    std::vector<Index> scratch_balls_;
    std::vector<double> scratch_times_;
    std::array<Entry, 4 * events_ahead> arrivals_{};
    std::size_t arrived_ = 0;
    double start_ = 0;
    double buckets_per_time_ = 0;
    std::int64_t present_ = -1;
    std::size_t pending_ = 0;
    /// Steps spent on empty buckets, later laps and a deep heap, less an allowance for each event.
    std::int64_t waste_ = 0;
    std::int64_t waste_limit_ = -1;
};

} // namespace carom::detail
