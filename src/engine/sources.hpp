#pragma once

#include "core/index.hpp"
#include "state/clock.hpp"

#include <carom/definitions.hpp>

namespace carom::detail {

/// The sources of a world, and whose turn is next.
template <int D> class Sources {
public:
    /// `time` is on the world's clock, like all turns.
    void set(const std::vector<Source<D>>& sources, double time, const Clock& clock) {
        given_ = sources;
        turns_.resize(given_.size());
        for (Index source = 0; source < given_.size(); ++source) plan(source, time);
        find_next(clock);
    }
    [[nodiscard]] const std::vector<Source<D>>& given() const { return given_; }

    /// On the local clock.
    [[nodiscard]] double next_time() const { return next_time_; }
    [[nodiscard]] Index next() const { return next_; }
    [[nodiscard]] double turn() const { return turns_[next_]; }
    /// Ends that turn. The source's next is the first after `pause`.
    void end_turn(bool has_poured, double pause, const Clock& clock) {
        if (std::optional<std::uint32_t>& count = given_[next_].count; count && has_poured)
            --*count;
        plan(next_, turn() + pause);
        find_next(clock);
    }
    /// Also for a clock that has started again.
    void find_next(const Clock& clock) {
        next_ = static_cast<Index>(std::min_element(turns_.begin(), turns_.end()) - turns_.begin());
        next_time_ = turns_.empty() || turn() == never ? never : clock.last_reading(turn());
    }

    /// It must have its sources.
    void persist(auto& io, const Clock& clock) {
        io(turns_);
        io.require(turns_.size() == given_.size(), "its sources");
        for (std::size_t i = 0; i < turns_.size(); ++i)
            io.require(turns_[i] == never || (turns_[i] >= clock.origin && given_[i].count != 0U),
                       "its sources");
        if (io.reads) find_next(clock);
    }

private:
    void plan(Index source, double after) {
        const double rate = given_[source].rate;
        double number = std::floor(after * rate);
        while (number / rate <= after) number = std::max(number + 1, stepped(number, 1));
        turns_[source] = given_[source].count == 0U ? never : number / rate;
    }

    std::vector<Source<D>> given_;
    std::vector<double> turns_;
    Index next_ = 0;
    double next_time_ = never;
};

} // namespace carom::detail
