#pragma once

#include "measure/results.hpp"
#include "measure/survey.hpp"
#include "measure/timetable.hpp"

namespace carom::measure {

/// What the world keeps no sum of: at an instant, or summed over time.
struct Levels {
    double balls = 0;              ///< In play.
    double heat = 0;               ///< N kT.
    std::array<double, 6> areas{}; ///< What is bare of each wall.

    void persist(auto& io) { io(balls, heat, areas); }
};

struct GaugeReading {
    std::uint64_t step = 0;
    double time = 0;
    std::uint64_t collisions = 0;
    CollisionSums sums{};
    Levels integrals{}; ///< Known once there has been a look at or after `time`.

    void persist(auto& io) {
        io(step, time, collisions, sums.virial, sums.wall_impulse, integrals);
    }
};

/// Temperature and pressures. It reads the world's sums at the ends of equal blocks of time. In
/// between it looks at the levels, at irregular instants so that no rhythm of the scene can fall in
/// step with them.
template <int D> class Gauge {
public:
    static constexpr std::uint64_t blocks = 32;

    Gauge() = default;
    Gauge(double start, double end) : times_{start, end, blocks} {}

    [[nodiscard]] double next_time() const;
    void sample(const World<D>& world, const Survey<D>& survey);
    /// Up to the world's present.
    [[nodiscard]] Averages averages(const World<D>& world, const Survey<D>& survey) const;

    void persist(auto& io) {
        io(times_, readings_, looks_planned_, looks_taken_, looked_at_, levels_, integrals_,
           area_is_lost_);
        io.require(is_possible(), "its measurements");
    }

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
    void complete_version_1(const std::vector<double>& temperatures, const World<D>& world,
                            const Survey<D>& survey);

private:
    [[nodiscard]] bool is_possible() const;
    [[nodiscard]] GaugeReading read(const World<D>& world) const;
    void plan_looks(const World<D>& world, const Survey<D>& survey);
    void look(const World<D>& world, const Survey<D>& survey);
    [[nodiscard]] std::array<double, 6> wall_areas(const World<D>& world);
    void integrate_to(double time, const Levels& levels);

    Timetable times_;
    std::vector<GaugeReading> readings_;
    std::uint64_t looks_planned_ = 0; ///< In the open block, like the next.
    std::uint64_t looks_taken_ = 0;
    double looked_at_ = 0;
    Levels levels_;                      ///< At the last look.
    Levels integrals_;                   ///< Up to the last look.
    std::array<bool, 6> area_is_lost_{}; ///< Whether any look could not tell a wall's area.
};

} // namespace carom::measure
