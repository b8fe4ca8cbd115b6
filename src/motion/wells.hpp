#pragma once

#include "core/small_sets.hpp"

#include <carom/definitions.hpp>

namespace carom::detail {

/// Which pairs are in each other's square well. At its edge, round-off would hide that.
class Wells {
public:
    explicit Wells(const std::optional<Well>& given = {})
        : range_(given ? given->range : 1), depth_(given ? given->depth : 0) {}

    [[nodiscard]] bool exist() const { return range_ != 1; }
    [[nodiscard]] std::optional<Well> given() const {
        return exist() ? std::optional(Well{range_, depth_}) : std::nullopt;
    }
    /// 1 without wells.
    [[nodiscard]] double range() const { return range_; }
    [[nodiscard]] double depth() const { return depth_; }
    [[nodiscard]] double energy() const { return 0.0 - depth_ * static_cast<double>(pairs_); }

    [[nodiscard]] bool holds(Index ball, Index other) const { return near_.contains(ball, other); }
    [[nodiscard]] std::span<const Index> around(Index ball) const {
        return exist() ? near_[ball] : std::span<const Index>();
    }

    /// What it takes to get over the edge. Above zero, the edge can hold the pair.
    [[nodiscard]] double rise(Index ball, Index other) const {
        return holds(ball, other) ? depth_ : -depth_;
    }
    /// Whether the edge comes before the cores, for a pair this many times their radii apart.
    [[nodiscard]] bool is_edge_nearer(Index ball, Index other, double apart) const {
        return 2 * apart > 1 + range_ || !holds(ball, other);
    }

    void make_room(Index balls) { near_.resize(balls); }
    void enter(Index ball, Index other) {
        near_.insert(ball, other);
        near_.insert(other, ball);
        ++pairs_;
    }
    void leave(Index ball, Index other) {
        near_.erase(ball, other);
        near_.erase(other, ball);
        --pairs_;
    }
    void leave_all(Index ball) {
        while (!around(ball).empty()) leave(ball, near_[ball].back());
    }

    /// `exists` takes one of the `balls`.
    void persist(auto& io, Index balls, const auto& exists) {
        if (!exist()) return;
        if (io.reads) make_room(balls);
        std::vector<Index> higher;
        for (Index ball = 0; ball < balls; ++ball) {
            higher.assign(near_[ball].begin(), near_[ball].end());
            std::erase_if(higher, [ball](Index other) { return other < ball; });
            std::sort(higher.begin(), higher.end());
            io(higher);
            for (const Index other : io.reads ? std::span(higher) : std::span<Index>()) {
                io.require(ball < other && other < balls && exists(ball) && exists(other) &&
                               !holds(ball, other),
                           "its wells");
                enter(ball, other);
            }
        }
    }

private:
    double range_;
    double depth_;
    SmallSets near_;
    std::uint64_t pairs_ = 0;
};

} // namespace carom::detail
