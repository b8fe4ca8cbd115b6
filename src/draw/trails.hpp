#pragma once

#include "draw/state.hpp"

#include <deque>
#include <vector>

namespace carom::draw {

/// Where balls have lately been. A ball with a name is one to watch, and its trail is longer.
class Trails {
public:
    /// With more balls than this, those with a name and an even sample of the rest have trails.
    static constexpr std::size_t most_trails = 1500;

    struct Mark {
        double time = 0;
        Vec3 position{};
    };

    struct Trail {
        BallId ball{};
        double lifetime = 0;
        std::deque<Mark> marks{}; ///< Oldest first.
    };

    /// The life of an ordinary trail, in simulated time.
    static double lifetime(double pace) { return 0.5 * pace; }
    static double longest_lifetime(double pace) { return 6 * lifetime(pace); }

    /// Call it for each frame. Marks that lie in the future, after a rewind, are dropped.
    void follow(const State& state, double pace);
    void clear() { trails_.clear(); }

    [[nodiscard]] const std::vector<Trail>& all() const { return trails_; }

private:
    std::vector<Trail> trails_; ///< In the order of the balls.
};

} // namespace carom::draw
