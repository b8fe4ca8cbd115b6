#include "islands/islands.hpp"

#include <numeric>

namespace carom::detail {
namespace {

/// A way out for a ball that lies on its partner's very centre. Each index stands for a point of an
/// even scatter, so that many balls on one spot agree on where each goes.
template <int D> Vec<D> parting_normal(Index ball, Index partner) {
    constexpr Vec3 irrationals{0.8191725133961645, 0.6710436067037893, 0.5497004779019703};
    const auto point = [&](Index index) {
        Vec<D> scattered = from_space<D>(irrationals) * static_cast<double>(index % first_surface);
        for (int axis = 0; axis < D; ++axis) scattered[axis] -= nearest_whole(scattered[axis]);
        return scattered;
    };
    return unit(point(is_ball(partner) ? partner : ball + 1) - point(ball));
}

} // namespace

template <int D>
void Islands<D>::find(const WorldState<D>& state, std::span<Contact<D>> contacts,
                      std::span<const Index> loose, Index group) {
    list_members(state, contacts, loose, group);
    opened_.clear();
    images_.clear();
    any_pressed_ = false;
    pairs_.resize(contacts.size());
    pair_count_ = 0;
    for (Contact<D>& contact : contacts) add_pair(state, contact);
    pairs_.resize(pair_count_);
    for (const Member<D>& member : members_) member_of_ball_[member.ball] = no_index;
    group_members();
    group_pairs();
}

template <int D>
void Islands<D>::list_members(const WorldState<D>& state, std::span<const Contact<D>> contacts,
                              std::span<const Index> loose, Index group) {
    const Motions<D>& motions = state.motions;
    member_of_ball_.resize(motions.size(), no_index);
    balls_.resize(2 * contacts.size() + loose.size());
    Index count = 0;
    const auto list = [&](Index ball) {
        const Index known = member_of_ball_[ball];
        balls_[count] = ball;
        member_of_ball_[ball] = std::min(known, count);
        count += static_cast<Index>(known == no_index);
    };
    for (const Contact<D>& contact : contacts) {
        list(contact.ball);
        if (is_ball(contact.partner)) list(contact.partner);
    }
    for (const Index ball : loose) {
        if (state.bodies[ball].ticks && state.steps[ball].home == group) list(ball);
    }

    const double now = state.clock.now;
    members_.resize(count);
    for (Index member = 0; member < count; ++member) {
        const Index ball = balls_[member];
        const Path<D> path = anchored_at(motions.paths[ball], motions.legs[ball].acceleration, now);
        members_[member] = {path.position, path.velocity, motions.radius(ball, now), ball};
        if (motions.flags[ball].steady)
            members_[member].velocity = motions.velocity(ball, state.steps[ball].lead);
    }
    parents_.resize(count);
    std::iota(parents_.begin(), parents_.end(), Index{0});
}

template <int D> inline void Islands<D>::unite(Index a, Index b) {
    // Two steps nearly always reach the root, so they are taken without asking.
    const auto root_of = [this](Index member) {
        member = parents_[parents_[member]];
        while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
        return member;
    };
    const Index root_a = root_of(a);
    const Index root_b = root_of(b);
    parents_[a] = parents_[b] = parents_[root_a] = parents_[root_b] = std::min(root_a, root_b);
}

template <int D>
[[gnu::always_inline]] inline void Islands<D>::add_pair(const WorldState<D>& state,
                                                        Contact<D>& contact) {
    const Index a = member_of_ball_[contact.ball];
    const Index b = is_ball(contact.partner) ? member_of_ball_[contact.partner] : no_index;
    const Member<D>& first = members_[a];
    double radius = first.radius;
    Touch<D> touch;
    if (b == no_index) {
        touch =
            state.motions.surfaces.touch(contact.partner, first.position, radius, state.clock.now);
    } else {
        const Space<D>& space = state.motions.space;
        const Member<D>& second = members_[b];
        Vec<D> apart = second.position - first.position;
        if (space.has_period) apart -= space.nearest_shift(apart);
        touch = touch_between(apart, radius + second.radius);
        radius = std::min(radius, second.radius);
    }
    // On cloth a pair lets go at a tick if its push has ended, so that its balls return to their
    // exact paths.
    const bool idle = state.rules.avoids_contacts && contact.unit != 0 &&
                      contact.impulses.normal == 0 &&
                      state.steps[contact.ball].end <= state.clock.now;
    const double widest = idle ? -state.motions.slop : state.steps[contact.ball].margin();
    if (!touch.facing) return opened_.push_back(&contact);
    if (touch.gap > widest * radius) {
        // Balls that have only been eased apart are in no bounce.
        const bool still =
            first.velocity == Vec<D>{} && (b == no_index || members_[b].velocity == Vec<D>{});
        if (idle || !still || touch.gap > tolerance::margin * radius)
            return opened_.push_back(&contact);
    }
    if (touch.normal == Vec<D>{}) touch.normal = parting_normal<D>(contact.ball, contact.partner);
    const bool driven = state.motions.growth_rate(contact.ball, contact.partner) > 0 ||
                        (b == no_index && state.motions.surfaces[contact.partner].moves);
    Pair<D>& pair = pairs_[pair_count_++];
    pair = {&contact, a + 1, b + 1, touch.normal, touch.gap, touch.curvature,
            radius,   0,     0,     driven,       false,     touch.on_edge};
    any_pressed_ |= driven || contact.yields;
    const bool may_be_wedged = D == 3 && b == no_index && touch.curvature != 0;
    if (state.motions.space.has_period || may_be_wedged) add_images(state, pair);
    if (b != no_index) unite(a, b);
}

template <int D>
[[gnu::noinline]] void Islands<D>::add_images(const WorldState<D>& state, Pair<D> nearest) {
    const auto add = [&](const Touch<D>& touch) {
        if (!touch.facing || touch.gap > tolerance::margin * nearest.radius) return;
        pairs_.emplace_back();
        Pair<D>& image = pairs_[pair_count_++] = nearest;
        image.contact =
            &images_.emplace_back(Contact<D>{nearest.contact->ball, nearest.contact->partner});
        image.contact->yields = nearest.contact->yields;
        image.normal = touch.normal;
        image.gap = touch.gap;
        image.image = true;
        image.on_edge = touch.on_edge;
    };
    const Member<D>& first = members_[nearest.a - 1];
    if (nearest.b == 0) {
        return state.motions.surfaces.for_each_other_image(nearest.contact->partner, first.position,
                                                           first.radius, state.clock.now, add);
    }
    const Space<D>& space = state.motions.space;
    const double reach = first.radius + members_[nearest.b - 1].radius;
    if (!spans_box(space, reach)) return;
    const Vec<D> apart = members_[nearest.b - 1].position - first.position;
    for_each_nearby_shift(space, apart, [&](Vec<D> shift) {
        if (shift != space.nearest_shift(apart)) add(touch_between(apart - shift, reach));
    });
}

// These two are counting sorts that leave in place the first island, which is often nearly all.
template <int D> void Islands<D>::group_members() {
    // A parent comes before its children, so one pass turns parents into islands.
    std::vector<Index>& island_of = parents_;
    member_ends_.clear();
    later_members_.clear();
    places_.resize(members_.size() + 1);
    for (Index member = 0; member < members_.size(); ++member) {
        if (parents_[member] == member) {
            island_of[member] = static_cast<Index>(member_ends_.size());
            member_ends_.push_back(0);
        } else {
            island_of[member] = island_of[parents_[member]];
        }
        const Index place = member_ends_[island_of[member]]++;
        places_[member + 1] = place + 1;
        if (island_of[member] != 0) {
            later_members_.push_back(members_[member]);
        } else if (place != member) {
            members_[place] = members_[member];
        }
    }
    std::partial_sum(member_ends_.begin(), member_ends_.end(), member_ends_.begin());
    auto next = later_members_.begin();
    for (Index member = 0; next != later_members_.end(); ++member) {
        if (island_of[member] != 0)
            members_[member_ends_[island_of[member] - 1] + places_[member + 1] - 1] = *next++;
    }
}

template <int D> void Islands<D>::group_pairs() {
    const std::vector<Index>& island_of = parents_;
    const auto count = static_cast<Index>(pairs_.size());
    pair_ends_.assign(size(), size() == 1 ? count : 0);
    if (size() <= 1) return;

    const auto put = [this](Index place, const Pair<D>& found) {
        Pair<D>& pair = pairs_[place];
        const Index a = places_[found.a];
        const Index b = places_[found.b];
        if (&pair != &found) pair = found;
        pair.a = a;
        pair.b = b;
    };
    later_pairs_.clear();
    Index kept = 0;
    for (const Pair<D>& found : pairs_) {
        if (island_of[found.a - 1] == 0) {
            put(kept++, found);
        } else {
            later_pairs_.push_back(found);
            ++pair_ends_[island_of[found.a - 1]];
        }
    }
    std::exclusive_scan(pair_ends_.begin(), pair_ends_.end(), pair_ends_.begin(), kept);
    for (const Pair<D>& found : later_pairs_) put(pair_ends_[island_of[found.a - 1]]++, found);
}

template <int D> Island<D> Islands<D>::operator[](std::size_t island) {
    const auto part = [island](auto& all, const std::vector<Index>& ends) {
        const Index begin = island == 0 ? 0 : ends[island - 1];
        return std::span(all).subspan(begin, ends[island] - begin);
    };
    const std::span<Pair<D>> pairs = part(pairs_, pair_ends_);
    const auto is_pressed = [](const Pair<D>& pair) { return pair.driven || pair.contact->yields; };
    return {part(members_, member_ends_), pairs,
            any_pressed_ && std::any_of(pairs.begin(), pairs.end(), is_pressed)};
}

template class Islands<2>;
template class Islands<3>;

} // namespace carom::detail
