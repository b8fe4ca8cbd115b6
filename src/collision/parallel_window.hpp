#pragma once

#include "collision/plain_hit.hpp"

namespace carom::detail {

struct GasProgress {
    std::uint64_t collisions = 0;
    std::uint64_t stalls = 0; ///< For the watchdog.
};

/// Runs a gas for a short window of time on several threads, or finds that it can't and takes it
/// back.
///
/// The slabs go first, each on its own thread. A slab hands to a border every event that involves a
/// ball of the border, and from then on every event of the other ball too. The borders follow. If a
/// collision there sends a ball into a path that a slab has already left, the window is undone.
/// That is rare, as it takes three collisions in a row within the window.
template <int D> class ParallelWindow {
public:
    /// So short that a ball that is filed out of turn is still among the neighbours of all that it
    /// can touch.
    static double longest(Scheduler<D>& gas);

    /// From the present to `until`, which lies on the open page, or with `turns` on the next. It
    /// does fewer than `most` collisions in all. Returns false if the world is as it was.
    bool run(WorldState<D>& state, double until, bool turns, std::uint64_t most,
             GasProgress& progress);

private:
    struct Change {
        SavedBall<D> saved;
        double time = 0;
    };

    /// What one lane has done.
    struct alignas(64) Log {
        PlainHit<D> hit; ///< The latest.
        std::vector<Change> changes;
        std::vector<Index> visited;
        /// From a slab to the borders, or from a border to the lanes after the window.
        std::vector<BallEvent> passed_on;
        std::vector<unsigned> borders; ///< The border for each that a slab passed on.
        CollisionCounts counts;
        std::uint64_t stalls = 0;
        VirialSum<D> virial;
        std::array<ExactSum, std::size_t{2} * D> wall_impulse;
        bool failed = false;

        void clear();
    };

    void claim_partners(unsigned border);
    [[gnu::flatten, gnu::noinline]] void run_slab(unsigned slab);
    void run_border(unsigned border);
    [[nodiscard]] bool is_meeting(const BallEvent& due) const;
    void lend_partner_of(Index ball);
    [[gnu::noinline]] bool hand_to_border(const BallEvent& due, Log& log);
    template <class Search> bool collide(const BallEvent& due, Log& log, const Search& search);
    void refile(Index ball, double now);
    [[nodiscard]] bool missed_a_meeting(unsigned border, Index ball, double now) const;
    [[nodiscard]] bool meets_saved_path(unsigned border, Index ball, Index other, double now) const;
    void commit(GasProgress& progress);
    void take_back();

    WorldState<D>* state_ = nullptr;
    Scheduler<D>* gas_ = nullptr;
    std::vector<Log> logs_;
    double until_ = 0;
    double drift_ = 0; ///< Two balls move no further than this against each other.
    std::uint16_t number_ = 0;
};

extern template class ParallelWindow<2>;
extern template class ParallelWindow<3>;

} // namespace carom::detail
