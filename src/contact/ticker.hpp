#pragma once

#include "contact/drowsiness.hpp"

#include <memory>

namespace carom::detail {

/// Solves the lasting contacts, and gives their balls new paths.
template <int D> class Ticker {
public:
    /// Returns how many balls it visited.
    std::size_t tick(Matter<D>& matter, Contacts<D>& contacts);
    /// Between ticks: ends a storm of collisions by solving its islands at once.
    void calm_storm(Matter<D>& matter, Contacts<D>& contacts);
    void forget(Index ball) { drowsiness_.reset(ball); }
    /// The driven pairs that the last of those two found crushed.
    [[nodiscard]] const std::vector<std::pair<Index, Index>>& crushed() const { return crushed_; }

    void persist(auto& io) { io(drowsiness_); }

private:
    struct Workspace;

    Workspace& workspace();
    void solve_islands(Matter<D>& matter);
    void fall_asleep(Matter<D>& matter, Contacts<D>& contacts, const Island<D>& island);
    void launch(Matter<D>& matter, const Member<D>& member);
    void begin_solve(Matter<D>& matter, const Island<D>& island);
    void predict_launched(Matter<D>& matter);

    /// Made by the first tick. It has one owner, which need not know how to delete it.
    Scratch<std::shared_ptr<Workspace>> workspace_;
    Drowsiness<D> drowsiness_;
    std::vector<Index> launched_;
    std::vector<std::pair<Index, Index>> crushed_;
};

extern template class Ticker<2>;
extern template class Ticker<3>;

} // namespace carom::detail
