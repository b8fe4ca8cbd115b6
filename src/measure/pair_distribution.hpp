#pragma once

#include "measure/results.hpp"
#include "measure/survey.hpp"
#include "measure/timetable.hpp"

namespace carom::measure {

/// g(r): how many pairs are at each distance, over the number in an ideal gas in the same room.
/// Its table is empty if the room changes, or is not known.
template <int D> class PairDistribution {
public:
    PairDistribution() = default;
    /// Throws `Error` unless the box has room for the range.
    PairDistribution(Timetable times, const Survey<D>& survey, std::optional<double> range,
                     std::optional<double> bin);

    [[nodiscard]] double next_time() const { return times_.next_time(); }
    void sample(const World<D>& world, const Survey<D>& survey);
    [[nodiscard]] Table table(const World<D>& world, const Survey<D>& survey) const;

    void persist(auto& io) {
        io(times_, reach_, width_, counts_, samples_);
        for (int axis = 0; axis < D; ++axis)
            io.require(width_ > 0 && !counts_.empty() && range() < reach_[axis],
                       "its measurements");
    }

private:
    [[nodiscard]] double range() const { return width_ * static_cast<double>(counts_.size()); }

    Timetable times_;
    Vec<D> reach_; ///< The size of the box that the centres can reach.
    double width_ = 0;
    std::vector<double> counts_; ///< As if all the balls were in play.
    double samples_ = 0;         ///< The sum of their weights.
};

} // namespace carom::measure
