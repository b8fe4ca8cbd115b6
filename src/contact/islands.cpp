#include "contact/islands.hpp"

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
void Islands<D>::find(const Matter<D>& matter, std::span<Contact<D>> contacts,
                      std::span<const Index> loose) {
    member_of_ball_.resize(matter.motions.size(), no_index);
    found_members_.clear();
    found_pairs_.clear();
    parents_.clear();
    opened_.clear();
    echoes_.clear();
    for (Contact<D>& contact : contacts) add_pair(matter, contact);
    for (const Index ball : loose) {
        if (matter.bodies[ball].ticks) member_of(matter, ball);
    }
    for (const Member<D>& member : found_members_) member_of_ball_[member.ball] = no_index;
    group();
}

template <int D> inline Index Islands<D>::member_of(const Matter<D>& matter, Index ball) {
    Index& member = member_of_ball_[ball];
    if (member != no_index) return member;
    member = static_cast<Index>(found_members_.size());
    const Motions<D>& motions = matter.motions;
    const Path<D> path =
        anchored_at(motions.paths[ball], motions.drives[ball].acceleration, matter.clock.now);
    found_members_.push_back({path.position, path.velocity, motions.radius(ball, path.time), ball});
    parents_.push_back(member);
    return member;
}

template <int D> inline Index Islands<D>::root_of(Index member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
}

template <int D> inline void Islands<D>::add_pair(const Matter<D>& matter, Contact<D>& contact) {
    const Index a = member_of(matter, contact.ball);
    const Index b = is_ball(contact.partner) ? member_of(matter, contact.partner) : no_index;
    const Member<D>& first = found_members_[a];
    double radius = first.radius;
    Touch<D> touch;
    if (b == no_index) {
        touch = matter.motions.surfaces.touch(contact.partner, first.position, radius,
                                              matter.clock.now);
    } else {
        const Space<D>& space = matter.motions.space;
        const Member<D>& second = found_members_[b];
        Vec<D> apart = second.position - first.position;
        if (space.has_period) apart -= space.nearest_shift(apart);
        touch = touch_between(apart, radius + second.radius);
        radius = std::min(radius, second.radius);
    }
    // On cloth a pair lets go when its push ends, so that its balls return to their exact paths.
    const bool idle = matter.cloth && contact.unit != 0 && contact.impulses.normal == 0;
    const double widest = (idle ? -matter.motions.slop : tolerance::margin) * radius;
    if (!touch.facing || touch.gap > widest) return opened_.push_back(&contact);
    if (touch.normal == Vec<D>{}) touch.normal = parting_normal<D>(contact.ball, contact.partner);
    found_pairs_.push_back({&contact, a, b, touch.normal, touch.gap, touch.hollow, radius,
                            matter.motions.is_driven(contact.ball, contact.partner)});
    if (b == no_index) return;
    if (matter.motions.space.has_period) add_echoes(matter.motions.space, found_pairs_.back());
    const Index root_a = root_of(a);
    const Index root_b = root_of(b);
    const Index lower = select(root_a < root_b, root_a, root_b);
    parents_[root_a] = parents_[root_b] = lower;
}

template <int D> void Islands<D>::add_echoes(const Space<D>& space, Pair<D> nearest) {
    const double reach = found_members_[nearest.a].radius + found_members_[nearest.b].radius;
    if (!spans_box(space, reach)) return;
    const Vec<D> apart = found_members_[nearest.b].position - found_members_[nearest.a].position;
    for_each_nearby_shift(space, apart, [&](Vec<D> shift) {
        const Touch<D> touch = touch_between(apart - shift, reach);
        if (shift == space.nearest_shift(apart) || touch.gap > tolerance::margin * nearest.radius)
            return;
        echoes_.push_back({nearest.contact->ball, nearest.contact->partner});
        found_pairs_.push_back({&echoes_.back(), nearest.a, nearest.b, touch.normal, touch.gap, 0,
                                nearest.radius, nearest.driven, true});
    });
}

// A counting sort. A parent comes before its children, so one pass turns parents into islands.
template <int D> void Islands<D>::group() {
    std::vector<Index>& island_of = parents_;
    member_ends_.clear();
    places_.resize(found_members_.size());
    for (Index member = 0; member < parents_.size(); ++member) {
        if (parents_[member] == member) {
            island_of[member] = static_cast<Index>(member_ends_.size());
            member_ends_.push_back(0);
        } else {
            island_of[member] = island_of[parents_[member]];
        }
        places_[member] = ++member_ends_[island_of[member]];
    }
    pair_ends_.assign(size(), 0);
    for (const Pair<D>& pair : found_pairs_) ++pair_ends_[island_of[pair.a]];
    std::exclusive_scan(member_ends_.begin(), member_ends_.end(), member_ends_.begin(), Index{0});
    std::exclusive_scan(pair_ends_.begin(), pair_ends_.end(), pair_ends_.begin(), Index{0});

    members_.resize(found_members_.size());
    for (Index member = 0; member < members_.size(); ++member) {
        members_[member_ends_[island_of[member]]++] = found_members_[member];
    }
    pairs_.resize(found_pairs_.size());
    for (const Pair<D>& found : found_pairs_) {
        Pair<D>& pair = pairs_[pair_ends_[island_of[found.a]]++] = found;
        pair.a = places_[found.a];
        pair.b = found.b == no_index ? 0 : places_[found.b];
    }
}

template <int D> Island<D> Islands<D>::operator[](std::size_t island) {
    const auto part = [island](auto& all, const std::vector<Index>& ends) {
        const Index begin = island == 0 ? 0 : ends[island - 1];
        return std::span(all).subspan(begin, ends[island] - begin);
    };
    return {part(members_, member_ends_), part(pairs_, pair_ends_)};
}

template class Islands<2>;
template class Islands<3>;

} // namespace carom::detail
