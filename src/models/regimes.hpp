// How a ball moves between collisions. Its path is a series of legs, each a parabola, and its
// regime gives the next leg. curve.hpp gives those of a ball under other forces than gravity.
#pragma once

#include "models/cloth.hpp"

namespace carom::detail {

enum class Regime : std::uint8_t {
    flight, ///< Under gravity, or under other `Forces`.
    cloth,  ///< Sliding, rolling or spinning on it.
    /// Pressed by a lasting contact. The solver gives its leg, which lasts until its next tick.
    held,
    asleep,
};

/// Whether nothing touches it, so that one of the models below gives its legs.
constexpr bool is_free(Regime regime) { return regime < Regime::held; }

template <int D> struct NextLeg {
    Vec<D> acceleration{};
    double duration = never;
};

template <int D> struct FlightModel {
    Vec<D> gravity;

    [[nodiscard]] NextLeg<D> next_leg(const BallMotion<D>& /*ball*/) const { return {gravity}; }
    /// Its motion where that leg ends, with what the leg has used up at exactly zero.
    [[nodiscard]] BallMotion<D> at_end_of_leg(const BallMotion<D>& ball) const { return ball; }
    /// What the next `duration` would add to its `velocity`, through any number of legs.
    [[nodiscard]] Vec<D> kick(const BallMotion<D>& /*ball*/, Vec<D> /*velocity*/,
                              double duration) const {
        return gravity * duration;
    }
};

template <int D> struct ClothModel {
    const ClothDef* cloth = nullptr;

    [[nodiscard]] NextLeg<D> next_leg(const BallMotion<D>& ball) const {
        const ClothPhase<D> phase(*cloth, ball);
        return {phase.acceleration(), phase.duration()};
    }
    [[nodiscard]] BallMotion<D> at_end_of_leg(const BallMotion<D>& ball) const {
        return ClothPhase<D>(*cloth, ball).end();
    }
    [[nodiscard]] Vec<D> kick(const BallMotion<D>& ball, Vec<D> velocity, double duration) const {
        return coasted(*cloth, ball, duration).velocity - velocity;
    }
};

} // namespace carom::detail
