#pragma once

#include "draw/geometry.hpp"

#include <carom/events.hpp>

#include <vector>

namespace carom::draw {

/// What balls have done to bumpers, sensors and pockets. Lights, and a game's score, come from it.
class Tally {
public:
    static constexpr EventType events =
        EventType::hit | EventType::sensor_enter | EventType::pocket;

    struct Visits {
        ObstacleId obstacle{};
        std::uint64_t count = 0; ///< Hits, entries or pocketed balls.
        double last = -detail::never;
    };

    struct Fall {
        BallId ball{};
        Vec3 rim{}; ///< Where it went in.
        double time = -detail::never;
    };

    template <int D> void note(const Event<D>& event) {
        const bool wanted =
            (static_cast<unsigned>(event.type) & static_cast<unsigned>(events)) != 0;
        if (!wanted || event.other.kind != Kind::obstacle) return;
        const ObstacleId id = event.other.obstacle;
        if (visits_.size() <= id.index) visits_.resize(id.index + 1);
        visits_[id.index] = {id, visits_to(id).count + 1, event.time};
        if (event.type != EventType::pocket) return;
        if (falls_.size() <= event.ball.index) falls_.resize(event.ball.index + 1);
        falls_[event.ball.index] = {event.ball, in_space(event.point), event.time};
    }

    [[nodiscard]] Visits visits_to(ObstacleId id) const {
        const bool known = id.index < visits_.size() && visits_[id.index].obstacle == id;
        return known ? visits_[id.index] : Visits{id};
    }

    /// The last time that the ball was pocketed.
    [[nodiscard]] Fall fall_of(BallId id) const {
        const bool known = id.index < falls_.size() && falls_[id.index].ball == id;
        return known ? falls_[id.index] : Fall{id};
    }

    int turns = 0; ///< For a game to count: balls served, or shots played.

private:
    std::vector<Visits> visits_;
    std::vector<Fall> falls_;
};

} // namespace carom::draw
