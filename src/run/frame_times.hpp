#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace carom::run {

/// Frame k of a trajectory is at start + k / fps, so no error builds up.
struct FrameTimes {
    double start = 0;
    double end = 0;
    double fps = 0;

    /// The round-off in the time of a frame.
    [[nodiscard]] double resolution() const {
        return 2 * std::numeric_limits<double>::epsilon() *
               std::max(std::abs(start), std::abs(end));
    }

    /// Whether the clock can tell each frame from the next.
    [[nodiscard]] bool distinct() const { return 1 / fps > 4 * resolution(); }

    /// A frame that only round-off sets apart from the end, as 0.1 + 2/10 from 0.3, is at the end.
    [[nodiscard]] double at(std::uint64_t frame) const {
        const double time = start + static_cast<double>(frame) / fps;
        return frame > 0 && std::abs(time - end) <= resolution() ? end : time;
    }
};

} // namespace carom::run
