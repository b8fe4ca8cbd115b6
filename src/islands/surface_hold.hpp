#pragma once

#include "islands/islands.hpp"
#include "solver/half_spaces.hpp"

namespace carom::detail {

/// Makes surfaces hard. Whatever the solver leaves undone, a ball is neither shifted nor sent into
/// one. Where they leave no room, those that yield are given up first.
template <int D> class SurfaceHold {
public:
    /// `own` are the member's pairs with surfaces, and `smallest` the least radius in its island.
    void limit_shift(const WorldState<D>& state, const Member<D>& member,
                     std::span<const Pair<D>> own, double smallest, Vec<D>& shift) {
        const double radius = member.radius;
        const double slack = tolerance::step_depth / 100 * radius;
        const auto add = [&](const auto& wanted) {
            for (const Pair<D>& pair : own) {
                // A deep overlap is eased by the whole island, which may have to make room.
                const double excess = excess_depth(pair);
                if (wanted(pair))
                    bounds_.push_back(
                        {pair.normal, excess > tolerance::given_overlap * radius ? 0 : -excess});
            }
        };
        const auto holds = [&] {
            const std::optional<Vec<D>> held = nearest_within<D>(bounds_, shift, slack);
            if (!held || squared(*held) > squared(radius)) return false;
            // In a narrow wedge the way out is long, and leads through the ball's partners.
            const double most = std::max(tolerance::largest_shift * smallest, length(shift));
            shift = squared(*held) > squared(most) ? *held * (most / length(*held)) : *held;
            return true;
        };
        bounds_.clear();
        if (squared(shift) > squared(tolerance::slop * radius))
            add_surfaces_ahead(state, member, shift);
        add([](const Pair<D>& pair) { return !pair.contact->yields; });
        const std::size_t firm = bounds_.size();
        add([](const Pair<D>& pair) { return pair.contact->yields; });
        if (holds()) return;

        bounds_.resize(firm);
        add([&](const Pair<D>& pair) { return pair.contact->yields && confines(state, pair); });
        if (holds()) return;
        bounds_.resize(firm);
        if (holds()) return;
        ask_only_no_deeper();
        if (!holds()) shift = {};
    }

    /// A surface that moves counts only if that changes the velocity by less than `slow`: in a
    /// closing wedge, friction decides whether the ball shoots out. `most_gain` is the speed that
    /// it may add.
    Vec<D> limit_velocity(const WorldState<D>& state, const Member<D>& member,
                          std::span<const Pair<D>> own, double slow, double most_gain) {
        const Vec<D> velocity = member.velocity;
        const double slack = tolerance::round_off_speed * length(velocity);
        const auto is_kept = [&](const Pair<D>& pair) {
            return dot(pair.normal, velocity) <= pair.most_closing + slack;
        };
        if (std::all_of(own.begin(), own.end(), is_kept)) return velocity;
        const auto held_by = [&](bool with_movers) {
            bounds_.clear();
            for (const Pair<D>& pair : own) {
                if (with_movers || !state.motions.surfaces.advances(pair.contact->partner))
                    bounds_.push_back({pair.normal, pair.most_closing});
            }
            return nearest_within<D>(bounds_, velocity, slack);
        };
        std::optional<Vec<D>> held = held_by(true);
        const double fastest = length(velocity) + std::min(slow, most_gain);
        if (held && length(*held) <= fastest && squared(*held - velocity) <= squared(slow))
            return *held;
        held = held_by(false);
        if (held && length(*held) <= fastest) return *held;
        ask_only_no_deeper();
        return nearest_within<D>(bounds_, velocity, slack).value_or(Vec<D>{});
    }

private:
    void add_surfaces_ahead(const WorldState<D>& state, const Member<D>& member, Vec<D> shift) {
        const Motions<D>& motions = state.motions;
        const double reach = length(shift);
        // Just deep enough for a contact to begin.
        const double contact_depth = 2 * tolerance::slop * member.radius;
        const double now = state.clock.now;
        near_.clear();
        motions.surfaces.collect_within(member.position, member.radius + reach, now, near_);
        for (const Index surface : near_) {
            const Touch<D> touch =
                motions.surfaces.touch(surface, member.position, member.radius, now);
            if (!touch.facing || touch.gap >= reach || !motions.may_meet(member.ball, surface) ||
                motions.in_contact(member.ball, surface) ||
                motions.lets_through(member.ball, surface, touch, tolerance::one_way_depth, now))
                continue;
            bounds_.push_back({touch.normal, std::max(touch.gap + contact_depth, 0.0)});
        }
        // The order of the tree depends on its history.
        std::sort(bounds_.begin(), bounds_.end(), [](const auto& a, const auto& b) {
            return std::tuple(a.limit, a.normal.x, a.normal.y, a.normal[D - 1]) <
                   std::tuple(b.limit, b.normal.x, b.normal.y, b.normal[D - 1]);
        });
    }

    void ask_only_no_deeper() {
        for (HalfSpace<D>& bound : bounds_) bound.limit = std::max(bound.limit, 0.0);
    }

    std::vector<HalfSpace<D>> bounds_;
    std::vector<Index> near_;
};

} // namespace carom::detail
