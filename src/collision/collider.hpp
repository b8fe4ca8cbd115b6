#pragma once

#include "collision/cascade.hpp"
#include "collision/linked_impact.hpp"

namespace carom::detail {

/// After their velocities have changed.
template <int D> void predict_pair(WorldState<D>& state, const Hit& hit) {
    const bool two_balls = is_ball(hit.partner);
    state.lift_off(hit.ball);
    if (two_balls) {
        state.lift_off(hit.partner);
        state.start_leg(hit.partner);
    }
    state.repredict(hit.ball);
    if (two_balls) state.scheduler.predict(state.motions, hit.partner, state.clock.now);
}

/// Whether a meeting is at the edge of a well, and no touch.
template <int D> bool is_at_well_edge(const Motions<D>& motions, const Hit& hit) {
    if (!motions.wells.exist() || !is_ball(hit.partner)) return false;
    const double cores = motions.paths[hit.ball].radius + motions.paths[hit.partner].radius;
    const double gap = motions.touch(hit.ball, hit.partner, hit.time).gap;
    return motions.wells.is_edge_nearer(hit.ball, hit.partner, 1 + gap / cores);
}

/// Carries out collisions, and decides whether a pair bounces or enters a lasting contact.
template <int D> class Collider {
public:
    /// Anchors the balls at the present and changes their velocities and spins. Where they touch
    /// others, it starts a cascade instead.
    [[gnu::flatten]] void collide(WorldState<D>& state, Contacts<D>& contacts, const Hit& hit);

    /// In place of that, for a pair that `is_linked`. `move_mounts` has the obstacles follow their
    /// new rates.
    void collide_linked(WorldState<D>& state, Contacts<D>& contacts, const Hit& hit,
                        const std::function<void()>& move_mounts);
    /// In place of those, for a pair that `is_at_well_edge`.
    void cross_well(WorldState<D>& state, Contacts<D>& contacts, const Hit& hit);
    /// For a slack rope that has reached its length.
    void snap_taut(WorldState<D>& state, Contacts<D>& contacts, Index slot);
    /// For balls whose joints or motions have been edited.
    void settle_joints(WorldState<D>& state, Contacts<D>& contacts, std::span<const Index> balls);

    [[nodiscard]] bool is_in_cascade() const { return cascade_.is_running(); }
    void step_cascade(WorldState<D>& state, Contacts<D>& contacts) {
        cascade_.step(state, contacts, watchdog_);
    }
    void finish_cascade(WorldState<D>& state) { cascade_.finish(state); }

    /// The group of ticks in which the last collision's storm has by now cost as much as solving it
    /// would, if there is one.
    Index take_storm() { return std::exchange(storm_, no_index); }
    void add_stalls(std::uint64_t stalls) { watchdog_.add_stalls(stalls); }

    void persist(auto& io, WorldState<D>& state) {
        io(watchdog_);
        cascade_.persist(io, state);
    }

private:
    struct Response {
        double restitution = 1;
        bool begins_contact = false;
        bool pinches = false;
        bool storms = false;
        bool silent = false; ///< It is too slow to count as a hit.
    };

    [[gnu::noinline]] Response choose_response(WorldState<D>& state, const Hit& hit,
                                               const Touch<D>& touch, double waited);
    Response respond_with_bounce(WorldState<D>& state, const Hit& hit, Response response,
                                 double closing, bool rattles);
    void begin_contact(WorldState<D>& state, Contacts<D>& contacts, const Hit& hit,
                       const Response& response);

    Watchdog<D> watchdog_;
    Cascade<D> cascade_;
    Scratch<LinkedImpact<D>> linked_;
    Index storm_ = no_index;
};

extern template class Collider<2>;
extern template class Collider<3>;

} // namespace carom::detail
