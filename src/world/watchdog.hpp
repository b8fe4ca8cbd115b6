#pragma once

#include "impact/impact.hpp"
#include "motion/motions.hpp"
#include "world/body.hpp"

#include <vector>

namespace carom::detail {

/// Tells a run of collisions that can't end from one that is merely long.
///
/// By the virial theorem, a run that can end passes a bounded impulse through each ball, however
/// many collisions it takes. A wedged one passes more and more.
template <int D> class Watchdog {
public:
    /// Notes a collision of a ball whose previous one was `waited` ago.
    void note(Run& run, double waited, double radius, const Impact<D>& impact) {
        if (waited * impact.closing_speed > tolerance::least_progress * radius) {
            run = {};
            return;
        }
        ++run.length;
        run.impulse += impact.impulse;
        ++stalls_;
    }

    /// The balls of the run that `ball` is in, if it can't end. Otherwise none.
    std::vector<Index> endless_run(const Motions<D>& motions, const LargeVector<Body>& bodies,
                                   Index ball, bool elastic);

    /// Looking reads every ball, so it waits until the stalled collisions have cost far more.
    [[nodiscard]] bool wants_a_look(const Run& run, Index balls) const {
        constexpr std::uint32_t short_run = 64;
        return run.length > short_run && stalls_ > balls;
    }

private:
    std::uint64_t stalls_ = 0;
};

extern template class Watchdog<2>;
extern template class Watchdog<3>;

} // namespace carom::detail
