#pragma once

#include "world/cascade.hpp"

namespace carom::detail {

/// Carries out collisions, and decides whether a pair bounces or latches.
template <int D> class Collider {
public:
    /// Anchors the balls at the present and changes their velocities and spins. Where they touch
    /// others, it starts a cascade instead.
    [[gnu::flatten]] void collide(Matter<D>& matter, Contacts<D>& contacts, const Hit& hit);

    [[nodiscard]] bool is_in_cascade() const { return cascade_.is_running(); }
    void step_cascade(Matter<D>& matter, Contacts<D>& contacts) {
        cascade_.step(matter, contacts, watchdog_);
    }
    void finish_cascade(Matter<D>& matter) { cascade_.finish(matter); }

    /// Whether a storm has by now cost as much as solving it would.
    [[nodiscard]] bool storm_needs_solver(const Contacts<D>& contacts) const {
        return storm_collisions_ >
               tolerance::storm_collisions +
                   tolerance::storm_share * static_cast<double>(contacts.awake_count());
    }
    void end_storm() { storm_collisions_ = 0; }
    void add_stalls(std::uint64_t stalls) { watchdog_.add_stalls(stalls); }

    void persist(auto& io, Matter<D>& matter) {
        io(watchdog_, storm_collisions_);
        cascade_.persist(io, matter);
    }

private:
    struct Verdict {
        double restitution = 1;
        bool latches = false;
        bool strains = false;
    };

    [[gnu::noinline]] Verdict judge(Matter<D>& matter, const Hit& hit, const Touch<D>& touch,
                                    double waited);
    Verdict judge_bounce(Matter<D>& matter, const Hit& hit, Verdict verdict, bool slow, bool lies);

    Watchdog<D> watchdog_;
    Cascade<D> cascade_;
    double storm_collisions_ = 0;
};

extern template class Collider<2>;
extern template class Collider<3>;

} // namespace carom::detail
