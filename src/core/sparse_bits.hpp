#pragma once

#include "core/index.hpp"

#include <bit>
#include <utility>
#include <vector>

namespace carom::detail {

/// Sorts indices and drops their repeats, at a cost that hardly depends on how large they may be.
class SparseBits {
public:
    void make_room(Index count) {
        used_pages_.resize(count / (word * page) + 1);
        words_.resize(used_pages_.size() * page);
    }
    void insert(Index index) {
        words_[index / word] |= std::uint64_t{1} << (index % word);
        used_pages_[index / (word * page)] = 1;
    }
    /// Writes the indices in order, and leaves the set empty. Returns the end of what it wrote.
    Index* drain(Index* out) {
        for (Index first = 0; first < words_.size(); first += page) {
            if (std::exchange(used_pages_[first / page], 0) == 0) continue;
            for (Index place = first; place < first + page; ++place) {
                for (auto bits = std::exchange(words_[place], 0); bits != 0; bits &= bits - 1)
                    *out++ = place * word + static_cast<Index>(std::countr_zero(bits));
            }
        }
        return out;
    }

private:
    static constexpr Index word = 64; ///< Bits.
    static constexpr Index page = 32; ///< Words.

    std::vector<std::uint64_t> words_;
    std::vector<std::uint16_t> used_pages_;
};

} // namespace carom::detail
