#pragma once

#include "draw/geometry.hpp"

#include <carom/world.hpp>

#include <vector>

namespace carom::draw {

/// How each ball has turned. The engine needs only the rate of spin, so the angle is summed here,
/// in fixed steps of simulated time: that way it is the same after a rewind.
class Orientations {
public:
    Orientations(double time, double step) : time_(time), step_(step) {}

    void set_step(double step) { step_ = step; }

    [[nodiscard]] double next_time() const {
        return std::max(time_ + step_, std::nextafter(time_, detail::never));
    }

    /// The world must be at `next_time`.
    template <int D> void catch_up(const World<D>& world) {
        for (const BallId id : world.balls()) {
            while (turned_.size() <= id.index) turned_.push_back(at_first(turned_.size()));
            turned_[id.index] = at(world.time(), id, world.ball(id).angular_velocity);
        }
        time_ = world.time();
    }

    [[nodiscard]] Rotation at(double time, BallId id, Vec3 spin) const {
        const Rotation last = id.index < turned_.size() ? turned_[id.index] : at_first(id.index);
        return spin == Vec3{} ? last : Rotation::by(spin * (time - time_)).after(last);
    }

private:
    /// Balls that all faced one way would look printed.
    static Rotation at_first(std::size_t index) {
        constexpr double golden_angle = 2.399963;
        const double angle = golden_angle * static_cast<double>(index);
        return Rotation::by({0, 0, angle}).after(Rotation::by({0.5, 0.3 * std::sin(angle), 0}));
    }

    double time_;
    double step_;
    std::vector<Rotation> turned_;
};

} // namespace carom::draw
