#pragma once

#include "core/index.hpp"
#include "core/vector_math.hpp"

#include <algorithm>
#include <vector>

namespace carom::detail {

/// The obstacles that bear a sleeping part of a pile, directly or through older parts.
template <int D> class Footing {
public:
    struct Foot {
        Index obstacle = 0;
        Vec<D> force{}; ///< Of the part's own contacts with it.
        Vec<D> share{}; ///< What it takes, along each axis, of a force that is passed on.

        void persist(auto& io) { io(obstacle, force, share); }
    };

    std::vector<Foot> feet; ///< In the order of their obstacles.
    Vec<D> excess{};        ///< The force that the part's contacts leave out of balance.
    Vec<D> passed{}; ///< The impulse that awake balls have given it, and that is not yet booked.

    Foot& on(Index obstacle) {
        const auto place =
            std::partition_point(feet.begin(), feet.end(),
                                 [obstacle](const Foot& foot) { return foot.obstacle < obstacle; });
        return place != feet.end() && place->obstacle == obstacle ? *place
                                                                  : *feet.insert(place, {obstacle});
    }
    /// What a foot gets in this time, with the impulse that is passed on.
    [[nodiscard]] Vec<D> impulse_on(const Foot& foot, double duration, Vec<D> more) const {
        return foot.force * duration + scale(foot.share, excess * duration + more);
    }
    [[nodiscard]] Vec<D> impulse_on(Index obstacle, double duration, Vec<D> more) const {
        for (const Foot& foot : feet) {
            if (foot.obstacle == obstacle) return impulse_on(foot, duration, more);
        }
        return {};
    }

    void persist(auto& io) { io(feet, excess, passed); }
};

} // namespace carom::detail
