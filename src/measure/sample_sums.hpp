#pragma once

#include "measure/blocks.hpp"
#include "measure/timetable.hpp"

#include <algorithm>
#include <vector>

namespace carom::measure {

/// The sums behind a table, over samples that fall into blocks.
class SampleSums {
public:
    using Sums = std::vector<double>;

    SampleSums() = default;
    /// Irregular samples each fall somewhere in their own step, so that no rhythm of the scene can
    /// keep time with them.
    SampleSums(Timetable times, std::size_t size, bool are_irregular)
        : SampleSums(times, Sums(size)) {
        are_irregular_ = are_irregular;
        times_.move_on();
    }
    /// Goes on from sums whose blocks are not known.
    SampleSums(Timetable times, const Sums& sums)
        : times_(times),
          block_length_((times.steps + usual_blocks - 1) / usual_blocks), blocks_{{sums}, sums} {}

    [[nodiscard]] double next_time() const {
        const double regular = times_.next_time();
        if (!are_irregular_ || std::isinf(regular)) return regular;
        return times_.time_at(static_cast<double>(times_.step) - weight() * scatter(times_.step));
    }

    /// Of the sample that is due.
    [[nodiscard]] double weight() const {
        return static_cast<double>(times_.stride_to(times_.step));
    }
    [[nodiscard]] Sums& sums() { return blocks_.present; }
    [[nodiscard]] const Sums& sums() const { return blocks_.present; }

    /// Call it once the sample is in the sums.
    void move_on() {
        times_.move_on();
        if (++in_open_block_ < block_length_) return;
        in_open_block_ = 0;
        std::vector<Sums>& ends = blocks_.ends;
        ends.push_back(blocks_.present);
        if (ends.size() <= 2 * usual_blocks) return;
        for (std::size_t end = 1; end <= usual_blocks; ++end) ends[end].swap(ends[2 * end]);
        ends.resize(usual_blocks + 1);
        block_length_ *= 2;
    }

    /// Applies `change` to the sums as they are, and as they were at the end of each block.
    void rewrite(const auto& change) {
        change(blocks_.present);
        for (Sums& sums : blocks_.ends) change(sums);
    }

    /// Of two linear functions of the sums. Nothing unless the second is above zero.
    [[nodiscard]] std::optional<Estimate> ratio(const auto& above, const auto& below) const {
        if (!(below(sums()) > 0)) return std::nullopt;
        return Estimate{above(sums()) / below(sums()),
                        blocks_.ratio(above, below).value_or(Estimate{}).error};
    }
    /// Of two of the sums, the second times `scale`.
    [[nodiscard]] std::optional<Estimate> ratio_of(std::size_t above, std::size_t below,
                                                   double scale = 1) const {
        return ratio([&](const Sums& sums) { return sums[above]; },
                     [&](const Sums& sums) { return sums[below] * scale; });
    }

    void persist(auto& io) {
        io(times_, are_irregular_, block_length_, in_open_block_, blocks_.ends, blocks_.present);
        const auto fits = [&](const Sums& end) { return end.size() == sums().size(); };
        io.require(!blocks_.ends.empty() && blocks_.ends.size() <= 2 * usual_blocks &&
                       std::all_of(blocks_.ends.begin(), blocks_.ends.end(), fits),
                   "its measurements");
    }

private:
    static constexpr std::size_t usual_blocks = 20;

    Timetable times_;
    bool are_irregular_ = false;
    std::uint64_t block_length_ = 1; ///< In samples, like the next.
    std::uint64_t in_open_block_ = 0;
    Blocks<Sums> blocks_;
};

} // namespace carom::measure
