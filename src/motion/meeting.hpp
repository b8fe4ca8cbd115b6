#pragma once

#include "core/index.hpp"
#include "core/vector_math.hpp"

#include <cstring>

namespace carom::detail {

/// What a ball meets, and when.
struct Meeting {
    double time = never;
    Index partner = no_index;

    /// Returns whether `other` came first.
    bool keep_earlier(Meeting other) {
        // Times are not negative, so their bits have their order, and one comparison settles ties.
        const bool earlier =
            bits(other.time) < bits(time) + static_cast<std::uint64_t>(other.partner < partner);
        time = std::min(time, other.time);
        partner = select(earlier, other.partner, partner);
        return earlier;
    }

private:
    static std::uint64_t bits(double value) {
        std::uint64_t result = 0;
        std::memcpy(&result, &value, sizeof result);
        return result;
    }
};

} // namespace carom::detail
