#pragma once

#include "measure/results.hpp"
#include "measure/survey.hpp"
#include "measure/timetable.hpp"

namespace carom::measure {

/// The speeds of the balls in play, less the drift of the whole. The bins merge in pairs whenever a
/// ball is too fast for them, so they miss none.
template <int D> class SpeedDistribution {
public:
    SpeedDistribution() = default;
    explicit SpeedDistribution(Timetable times) : times_(times) { times_.move_on(); }

    [[nodiscard]] double next_time() const { return times_.next_time(); }
    void sample(const World<D>& world, const Survey<D>& survey);
    [[nodiscard]] Table table(const World<D>& world, const Survey<D>& survey) const;

    void persist(auto& io) {
        io(times_, width_, counts_, twice_energy_);
        io.require(width_ >= 0, "its measurements");
    }

private:
    void make_room_for(double speed);

    Timetable times_;
    double width_ = 0; ///< A power of two, once a ball has moved.
    std::array<double, 128> counts_{};
    double twice_energy_ = 0; ///< Summed with the weights of the counts.
};

} // namespace carom::measure
