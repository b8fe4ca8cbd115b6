#pragma once

#include "measure/gauge_reading.hpp"
#include "measure/timetable.hpp"

namespace carom::measure {

/// Temperatures, pressures and forces. It reads the world's sums at the ends of equal blocks of
/// time. In between it looks at the levels, at irregular instants so that no rhythm of the scene
/// can fall in step with them.
template <int D> class Gauge {
public:
    static constexpr std::uint64_t blocks = 32;

    Gauge() = default;
    Gauge(double start, double end) : times_{start, end, blocks} {}

    [[nodiscard]] double next_time() const;
    void sample(const Subject<D>& subject);
    /// Up to the world's present.
    [[nodiscard]] Averages averages(const Subject<D>& subject) const;

    void persist(auto& io) {
        io(times_, readings_, looks_planned_, looks_taken_, looked_at_, levels_, integrals_,
           area_is_lost_, looks_);
        io.require(is_possible(), "its measurements");
    }
    [[nodiscard]] bool fits(const Species& species) const;

    /// It had no looks, but a temperature in each reading. `complete_version_1` must follow.
    std::vector<double> read_version_1(auto& io) {
        io(times_);
        std::vector<double> temperatures;
        for (std::size_t left = io.count(0); left > 0; --left) {
            GaugeReading& reading = readings_.emplace_back();
            io(reading.step, reading.time, temperatures.emplace_back(), reading.collisions,
               reading.sums.virial, reading.sums.wall_impulse);
        }
        io.require(is_possible(), "its measurements");
        return temperatures;
    }
    void complete_version_1(const std::vector<double>& temperatures, const Subject<D>& subject);

    /// `complete_version_2` must follow, as it must follow `complete_version_1`.
    void read_version_2(auto& io) {
        io(times_);
        for (std::size_t left = io.count(0); left > 0; --left)
            readings_.emplace_back().persist_version_2(io);
        io(looks_planned_, looks_taken_, looked_at_);
        levels_.persist_version_2(io);
        integrals_.persist_version_2(io);
        io(area_is_lost_);
        io.require(is_possible(), "its measurements");
    }
    void complete_version_2(const Subject<D>& subject);

private:
    [[nodiscard]] bool is_possible() const;
    [[nodiscard]] GaugeReading read(const World<D>& world) const;
    /// With one in `stride` of the readings.
    [[nodiscard]] Totals totals(const World<D>& world, std::uint64_t stride, bool only_full) const;
    void add_from_full_readings(const Subject<D>& subject, Averages& averages) const;
    void plan_looks(const Subject<D>& subject);
    void look(const Subject<D>& subject);
    [[nodiscard]] std::array<double, 6> wall_areas(const World<D>& world);
    void integrate_to(double time, const Levels& levels);

    Timetable times_;
    std::vector<GaugeReading> readings_;
    std::uint64_t looks_planned_ = 0; ///< In the open block, like the next.
    std::uint64_t looks_taken_ = 0;
    std::uint64_t looks_ = 0; ///< In all.
    double looked_at_ = 0;
    Levels levels_;                      ///< At the last look.
    Levels integrals_;                   ///< Up to the last look.
    std::array<bool, 6> area_is_lost_{}; ///< Whether any look could not tell a wall's area.
};

} // namespace carom::measure
