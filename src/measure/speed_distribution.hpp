#pragma once

#include "measure/sample_sums.hpp"
#include "measure/subject.hpp"

#include <numeric>

namespace carom::measure {

/// The speeds of the balls in play, less the drift of the whole. The bins merge in pairs whenever a
/// ball is too fast for them, so they miss none.
template <int D> class SpeedDistribution {
public:
    SpeedDistribution() = default;
    SpeedDistribution(Timetable times, const Subject<D>& subject)
        : counts_(times, start_of(subject.species.count() + 1), subject.survey.is_shaken) {}

    [[nodiscard]] double next_time() const { return counts_.next_time(); }
    void sample(const Subject<D>& subject);
    [[nodiscard]] Table table(const Subject<D>& subject) const;

    [[nodiscard]] bool fits(const Species& species) const {
        return width_ >= 0 && counts_.sums().size() == start_of(species.count() + 1);
    }
    void persist(auto& io) { io(counts_, width_, twice_energy_); }
    void read_version_2(auto& io, const World<D>& /*world*/) {
        Timetable times;
        std::array<double, bins> counts{};
        io(times, width_, counts, twice_energy_);
        SampleSums::Sums sums(counts.begin(), counts.end());
        sums.push_back(std::accumulate(counts.begin(), counts.end(), 0.0));
        counts_ = {times, sums};
    }

private:
    static constexpr std::size_t bins = 128;

    /// All the balls and then each species have their bins, and the sum of those.
    static constexpr std::size_t start_of(std::size_t group) { return group * (bins + 1); }
    void make_room_for(double speed);

    SampleSums counts_;
    double width_ = 0;        ///< A power of two, once a ball has moved.
    double twice_energy_ = 0; ///< Summed with the weights of the counts.
};

} // namespace carom::measure
