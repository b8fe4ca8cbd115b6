#pragma once

#include "measure/sample_sums.hpp"
#include "measure/subject.hpp"

namespace carom::measure {

/// g(r): how many pairs are at each distance, over the number in an ideal gas in the same room.
/// Its table is empty if the room changes, or is not known.
template <int D> class PairDistribution {
public:
    PairDistribution() = default;
    /// Throws `Error` unless the box has room for the range.
    PairDistribution(Timetable times, const Subject<D>& subject, std::optional<double> range,
                     std::optional<double> bin);

    [[nodiscard]] double next_time() const { return shares_.next_time(); }
    void sample(const Subject<D>& subject);
    [[nodiscard]] Table table(const Subject<D>& subject) const;

    [[nodiscard]] bool fits(const Species& species) const;
    void persist(auto& io) { io(shares_, reach_, width_, bins_); }
    void read_version_2(auto& io, const World<D>& world) {
        Timetable times;
        SampleSums::Sums sums;
        double samples = 0;
        io(times, reach_, width_, sums, samples);
        bins_ = sums.size();
        for (double& count : sums) count /= std::max(pairs_among(world.ball_count()), 1.0);
        sums.push_back(samples);
        shares_ = {times, sums};
    }

private:
    static double pairs_among(double balls) { return balls * (balls - 1) / 2; }
    /// Curve 0 is of all pairs. One follows for each pair of species.
    static std::size_t curve_of(std::size_t a, std::size_t b) {
        return 1 + std::max(a, b) * (std::max(a, b) + 1) / 2 + std::min(a, b);
    }
    static std::size_t curves_for(const Species& species) { return curve_of(0, species.count()); }

    [[nodiscard]] double range() const { return width_ * static_cast<double>(bins_); }
    [[nodiscard]] std::size_t start_of(std::size_t curve) const { return curve * (bins_ + 1); }

    /// For each curve, the share of its pairs in each bin, and the weight of its samples.
    SampleSums shares_;
    Vec<D> reach_; ///< The size of the box that the centres can reach.
    double width_ = 0;
    std::uint64_t bins_ = 0;
};

} // namespace carom::measure
