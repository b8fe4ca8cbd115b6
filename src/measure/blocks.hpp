#pragma once

#include "measure/results.hpp"

#include <cmath>

namespace carom::measure {

/// Totals that build up over a run, as they stood at the ends of blocks of time.
template <class Totals> struct Blocks {
    std::vector<Totals> ends; ///< The start, and the end of each complete block.
    Totals present;

    [[nodiscard]] double gain(const auto& of) const { return of(present) - of(ends.front()); }

    /// The ratio of what two totals gain, if the second gains anything. Its error is from the
    /// scatter of the blocks.
    [[nodiscard]] std::optional<Estimate> ratio(const auto& above, const auto& below) const {
        if (!(gain(below) > 0)) return std::nullopt;
        Estimate estimate{gain(above) / gain(below)};
        const double covered = below(ends.back()) - below(ends.front());
        if (ends.size() < 3 || !(covered > 0)) return estimate;
        const double mean = (above(ends.back()) - above(ends.front())) / covered;
        double squares = 0;
        for (std::size_t end = 1; end < ends.size(); ++end) {
            const Totals& from = ends[end - 1];
            const Totals& to = ends[end];
            const double off = (above(to) - above(from)) - mean * (below(to) - below(from));
            squares += (off / covered) * (off / covered);
        }
        const auto count = static_cast<double>(ends.size() - 1);
        estimate.error = std::sqrt(squares * count / (count - 1));
        return estimate;
    }
};

} // namespace carom::measure
