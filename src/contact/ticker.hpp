#pragma once

#include "contact/drowsiness.hpp"

namespace carom::detail {

/// Solves the lasting contacts, and gives their balls new paths.
template <int D> class Ticker {
public:
    /// Returns how many balls it visited.
    std::size_t tick(Matter<D>& matter, Contacts<D>& contacts);
    /// Between ticks: ends a storm of collisions by solving its islands at once.
    void calm_storm(Matter<D>& matter, Contacts<D>& contacts);
    void forget(Index ball) { drowsiness_.reset(ball); }

private:
    void fall_asleep(Matter<D>& matter, Contacts<D>& contacts, const Island<D>& island);
    void launch(Matter<D>& matter, const Member<D>& member);
    void predict_launched(Matter<D>& matter);

    Islands<D> islands_;
    IslandSolver<D> solver_;
    Drowsiness<D> drowsiness_;
    std::vector<Index> launched_;
};

extern template class Ticker<2>;
extern template class Ticker<3>;

} // namespace carom::detail
