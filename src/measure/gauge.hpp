#pragma once

#include "measure/results.hpp"
#include "measure/survey.hpp"
#include "measure/timetable.hpp"

namespace carom::measure {

struct GaugeReading {
    std::uint64_t step = 0;
    double time = 0;
    double temperature = 0;
    std::uint64_t collisions = 0;
    CollisionSums sums{};

    void persist(auto& io) {
        io(step, time, temperature, collisions, sums.virial, sums.wall_impulse);
    }
};

/// Temperature and pressures, from the world's sums at the ends of equal blocks of time.
template <int D> class Gauge {
public:
    static constexpr std::uint64_t blocks = 32;

    Gauge() = default;
    Gauge(double start, double end) : times_{start, end, blocks} {}

    [[nodiscard]] double next_time() const { return times_.next_time(); }
    void sample(const World<D>& world, const Survey<D>& survey);
    /// Up to the world's present.
    [[nodiscard]] Averages averages(const World<D>& world, const Survey<D>& survey) const;

    void persist(auto& io) {
        io(times_, readings_);
        for (const GaugeReading& reading : readings_)
            io.require(reading.step < times_.step, "its measurements");
    }

private:
    [[nodiscard]] GaugeReading read(const World<D>& world, const Survey<D>& survey) const;

    Timetable times_;
    std::vector<GaugeReading> readings_;
};

} // namespace carom::measure
