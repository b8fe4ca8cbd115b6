#pragma once

#include "contact/contacts.hpp"
#include "world/watchdog.hpp"

namespace carom::detail {

/// Carries out one collision, and decides whether its pair bounces or latches.
template <int D> class Collider {
public:
    /// Anchors the balls at the present and changes their velocities and spins.
    [[gnu::flatten]] Impact<D> collide(Matter<D>& matter, Contacts<D>& contacts, const Hit& hit);

    /// Whether a storm has by now cost as much as solving it would.
    [[nodiscard]] bool storm_needs_solver(const Contacts<D>& contacts) const {
        return storm_collisions_ >
               tolerance::storm_collisions +
                   tolerance::storm_share * static_cast<double>(contacts.awake_count());
    }
    void end_storm() { storm_collisions_ = 0; }

private:
    struct Verdict {
        double restitution = 1;
        bool latches = false;
    };

    [[gnu::noinline]] Verdict judge(Matter<D>& matter, const Hit& hit, const Touch<D>& touch,
                                    double waited);

    Watchdog<D> watchdog_;
    double storm_collisions_ = 0;
};

extern template class Collider<2>;
extern template class Collider<3>;

} // namespace carom::detail
