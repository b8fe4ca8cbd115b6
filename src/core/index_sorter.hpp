#pragma once

#include "core/index.hpp"

#include <cstring>
#include <utility>
#include <vector>

namespace carom::detail {

/// Sorts indices and drops their repeats, at a cost that hardly depends on how large they may be.
/// A mark is a byte, since setting a bit would have to wait for the last one in its word.
class IndexSorter {
public:
    void make_room(Index count) {
        pages_.resize(count / page + 1);
        marks_.resize(pages_.size() * page);
    }
    void insert(Index index) { marks_[index] = pages_[index / page] = Mark::used; }
    /// Writes the indices in order, and leaves none. `out` needs room for one more. Returns the end
    /// of what it wrote.
    Index* drain(Index* out) {
        for (Index first = 0; first < marks_.size(); first += page) {
            if (std::exchange(pages_[first / page], Mark::unused) == Mark::unused) continue;
            for (Index index = first; index < first + page; index += word) {
                std::uint64_t any = 0;
                std::memcpy(&any, &marks_[index], word);
                if (any == 0) continue;
                for (Index own = index; own < index + word; ++own) {
                    *out = own;
                    out += static_cast<int>(std::exchange(marks_[own], Mark::unused));
                }
            }
        }
        return out;
    }

private:
    enum class Mark : std::uint8_t { unused, used };
    static constexpr Index word = sizeof(std::uint64_t);
    static constexpr Index page = 1024;

    std::vector<Mark> marks_;
    std::vector<Mark> pages_;
};

} // namespace carom::detail
