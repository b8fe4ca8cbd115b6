#pragma once

#include "core/index.hpp"

#include <carom/error.hpp>

#include <algorithm>
#include <vector>

namespace carom::detail {

/// Gives each triangle of each mesh a number of its own, with no memory for each. Numbers are
/// handed out by the page, and an obstacle keeps its pages until it is removed.
class TriangleIndices {
public:
    /// Below this there is room for all other pieces, and the numbers end before the next kind of
    /// `Index` begins.
    static constexpr Index first = 1U << 28U;

    [[nodiscard]] Index owner_of(Index number) const {
        const Index page = (number - first) / page_size;
        return page < owners_.size() ? owners_[page] : no_index;
    }

    void require_room(std::size_t triangles) const {
        if (owners_.size() + pages_for(triangles) < 3 * first / page_size) return;
        throw Error("the meshes of a world hold at most 800 million triangles in all");
    }

    /// The first of so many numbers in a row.
    Index claim(Index owner, std::size_t triangles) {
        const std::size_t needed = pages_for(triangles);
        const auto start_of_run = [&](Index of) {
            return std::search_n(owners_.begin(), owners_.end(), needed, of) - owners_.begin();
        };
        auto start = start_of_run(owner);
        if (owners_.begin() + start == owners_.end()) {
            start = start_of_run(no_index);
            owners_.resize(std::max(owners_.size(), static_cast<std::size_t>(start) + needed));
            std::fill_n(owners_.begin() + start, needed, owner);
        }
        return first + static_cast<Index>(start) * page_size;
    }

    void release(Index owner) {
        std::replace(owners_.begin(), owners_.end(), owner, no_index);
        while (!owners_.empty() && owners_.back() == no_index) owners_.pop_back();
    }

    /// `has_pieces` takes an owner.
    void persist(auto& io, const auto& has_pieces) {
        io(owners_);
        for (const Index owner : owners_)
            io.require(owner == no_index || has_pieces(owner), "the pieces of its obstacles");
    }

private:
    static constexpr Index page_size = 1024;
    static std::size_t pages_for(std::size_t triangles) {
        return (triangles + page_size - 1) / page_size;
    }

    std::vector<Index> owners_; ///< Of each page.
};

} // namespace carom::detail
