#include "islands/islands.hpp"

#include "models/square_well.hpp"

#include <bit>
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

template <int D>
[[gnu::always_inline]] inline Vec<D> apart_of(const Space<D>& space, const Member<D>& first,
                                              const Member<D>& second) {
    Vec<D> apart = second.position - first.position;
    if (space.has_period) [[unlikely]]
        apart -= space.nearest_shift(apart);
    return apart;
}

/// Whether a pair comes to the edge of its well with the energy to pass it.
template <int D>
bool clears_edge(const Motions<D>& motions, const Member<D>& first, const Member<D>& second,
                 Vec<D> way) {
    const Vec<D> drift = motions.space.drift_of(second.position - first.position);
    const double speed = dot(first.velocity - (second.velocity + drift), way);
    return speed > 0 && cross_step(speed, motions.wells.rise(first.ball, second.ball),
                                   1 / first.mass + 1 / second.mass)
                            .passes;
}

} // namespace

template <int D>
void Islands<D>::find(WorldState<D>& state, std::span<Contact<D>> contacts,
                      std::span<const Index> loose, Index group) {
    contacts_ = contacts;
    const Team team = team_for(state, contacts.size());
    list_balls(state, loose, group);
    team.each(balls_.size(), [&](IndexRange range) { read_balls(state, range); });
    link(state);
    const bool has_mechanisms = state.motions.joints.any() || !state.mounts.empty();
    if (has_mechanisms) link_mechanisms(state);
    place_balls(state);
    place_pairs();
    if (state.motions.surfaces.has_obstacles()) place_pushes();
    if (has_mechanisms) place_mechanisms(state);
    team.each(balls_.size(), [&](IndexRange range) {
        for (Index i = range.begin; i < range.end; ++i)
            islands_[island_of_[i]].at(places_[i]) = found_[i];
    });
    for (Island<D>& island : islands_) {
        const auto make = [&](IndexRange range) { return make_pairs(state, island, range); };
        island.add(team_for(state, island.pairs.size()).sum(island.pairs.size(), make));
    }
}

// In the order of their indices, so that each pass over them reads memory from front to back.
template <int D>
void Islands<D>::list_balls(const WorldState<D>& state, std::span<const Index> loose, Index group) {
    listed_.make_room(state.motions.size());
    keep_room(found_of_ball_, state.motions.size());
    for (const Contact<D>& contact : contacts_) {
        listed_.insert(contact.ball);
        listed_.insert(select(is_ball(contact.partner), contact.partner, contact.ball));
    }
    for (const Index ball : loose) {
        if (state.bodies[ball].ticks && state.steps[ball].home == group) listed_.insert(ball);
    }
    balls_.clear();
    balls_.keep_until(listed_.drain(balls_.make_room(2 * contacts_.size() + loose.size() + 1)));
    keep_room(found_, balls_.size());
    sets_.reset(balls_.size());
    keep_room(island_of_, balls_.size());
    keep_room(places_, balls_.size());
}

template <int D> void Islands<D>::read_balls(const WorldState<D>& state, IndexRange range) {
    const Motions<D>& motions = state.motions;
    const double now = state.clock.now;
    for (Index i = range.begin; i < range.end; ++i) {
        const Index ball = balls_.data()[i];
        const Body& body = state.bodies[ball];
        const Step& step = state.steps[ball];
        const Path<D> path = anchored_at(motions.paths[ball], motions.legs[ball].acceleration, now);
        // One by one, since a copy of a whole member would wait for its small stores.
        Member<D>& member = found_[i];
        member.position = path.position;
        member.velocity =
            motions.flags[ball].steady ? motions.velocity(ball, step.lead) : path.velocity;
        member.radius = motions.radius(ball, now);
        member.mass = body.mass;
        member.inertia = body.inertia;
        member.ball = ball;
        member.margin = static_cast<float>(step.margin());
        member.has_material = body.material.friction.get() || body.material.restitution.get();
        member.is_hasty = step.haste > 1;
        member.asleep = !body.ticks;
        member.stirred = false;
        found_of_ball_[ball] = i;
    }
}

template <int D> void Islands<D>::link(const WorldState<D>& state) {
    const Motions<D>& motions = state.motions;
    opened_.clear();
    images_.clear();
    rare_pairs_.clear();
    link_count_ = 0;
    keep_room(links_, contacts_.size());
    const bool is_usual = !motions.space.has_period && motions.traits.empty();
    const bool all_are_rare = state.rules.avoids_contacts || motions.wells.exist();
    for (Index i = 0; i < contacts_.size(); ++i) {
        Contact<D>& contact = contacts_[i];
        if (!is_ball(contact.partner) || all_are_rare) {
            link_rare(state, contact);
            continue;
        }
        const Index a = found_of_ball_[contact.ball];
        const Index b = found_of_ball_[contact.partner];
        const Member<D>& first = found_[a];
        const Member<D>& second = found_[b];
        const double reach = first.radius + second.radius;
        const double widest = reach + first.margin * std::min(first.radius, second.radius);
        const double apart = squared(apart_of(motions.space, first, second));
        if (apart > squared(widest) || apart == 0 ||
            (!is_usual && (spans_box(motions.space, reach) ||
                           motions.growth_rate(contact.ball, contact.partner) > 0))) {
            link_rare(state, contact);
            continue;
        }
        links_[link_count_++] = {a, b, i,
                                 first.asleep || second.asleep ? on_prop : between_members};
        sets_.unite(a, b);
    }
}

template <int D>
[[gnu::noinline]] void Islands<D>::link_rare(const WorldState<D>& state, Contact<D>& contact) {
    const Index a = found_of_ball_[contact.ball];
    const Index b = is_ball(contact.partner) ? found_of_ball_[contact.partner] : no_index;
    Member<D>& first = found_[a];
    Member<D>& second = found_[b == no_index ? a : b];
    const double radius = std::min(first.radius, second.radius);
    Touch<D> touch =
        b == no_index
            ? state.motions.surfaces.touch(contact.partner, first.position, radius, state.clock.now)
            : touch_between(
                  state.motions.space.nearest(second.position - first.position, state.clock.now),
                  first.radius + second.radius);
    const double range = state.motions.holding_range(contact.ball, contact.partner, touch);
    if (range != 1) {
        touch = state.motions.holding(contact.ball, contact.partner, touch);
        touch.facing = !clears_edge(state.motions, first, second, touch.normal);
    }
    // On cloth a pair lets go at a tick if its push has ended, so that its balls return to their
    // exact paths.
    const bool idle = state.rules.avoids_contacts && contact.unit != 0 &&
                      contact.impulses.normal == 0 &&
                      state.steps[contact.ball].end <= state.clock.now;
    const double widest = idle ? -state.motions.slop : state.steps[contact.ball].margin();
    // Balls that have only been eased apart are in no bounce.
    const bool still = !idle && first.velocity == Vec<D>{} && second.velocity == Vec<D>{} &&
                       touch.gap <= tolerance::margin * radius;
    if (!touch.facing || (touch.gap > widest * radius && !still)) {
        if (!first.asleep && !second.asleep) return opened_.push_back(&contact);
        // A sleeping ball may have leant on this contact, and wakes before it ends.
        (first.asleep ? first : second).stirred = true;
    }
    if (touch.normal == Vec<D>{}) touch.normal = parting_normal<D>(contact.ball, contact.partner);
    const bool driven = state.motions.growth_rate(contact.ball, contact.partner) > 0 ||
                        (b == no_index && state.motions.surfaces[contact.partner].moves);
    const bool slides = state.motions.space.drift_of(second.position - first.position) != Vec<D>{};
    Pair<D> pair{&contact, a, b,      touch.normal, touch.gap,     touch.curvature, radius,
                 0,        0, driven, false,        touch.on_edge, slides};
    if (range != 1) pair.well_side = range > 0 ? 1 : -1;
    add_rare(pair);
    const bool may_be_wedged = D == 3 && b == no_index && touch.curvature != 0;
    if (state.motions.space.has_period || may_be_wedged) add_images(state, pair);
    if (b != no_index) sets_.unite(a, b);
}

template <int D> void Islands<D>::add_rare(const Pair<D>& pair) {
    const PairKind kind = pair.b == no_index                               ? on_surface
                          : found_[pair.a].asleep || found_[pair.b].asleep ? on_prop
                                                                           : between_members;
    links_[link_count_++] = {pair.a, kind == on_surface ? pair.a : pair.b,
                             first_rare + static_cast<Index>(rare_pairs_.size()), kind};
    rare_pairs_.push_back(pair);
}

template <int D> void Islands<D>::add_images(const WorldState<D>& state, const Pair<D>& nearest) {
    const auto add = [&](const Touch<D>& touch) {
        if (!touch.facing || touch.gap > tolerance::margin * nearest.radius) return;
        Pair<D> image = nearest;
        image.contact =
            &images_.emplace_back(Contact<D>{nearest.contact->ball, nearest.contact->partner});
        image.contact->yields = nearest.contact->yields;
        image.normal = touch.normal;
        image.gap = touch.gap;
        image.image = true;
        image.on_edge = touch.on_edge;
        keep_room(links_, contacts_.size() + images_.size());
        add_rare(image);
    };
    const Member<D>& first = found_[nearest.a];
    if (nearest.b == no_index) {
        return state.motions.surfaces.for_each_other_image(nearest.contact->partner, first.position,
                                                           first.radius, state.clock.now, add);
    }
    const Space<D>& space = state.motions.space;
    const double reach = first.radius + found_[nearest.b].radius;
    if (!spans_box(space, reach)) return;
    const Vec<D> apart = found_[nearest.b].position - first.position;
    for_each_nearby_shift(space, apart, [&](Vec<D> shift) {
        if (shift != space.nearest_shift(apart)) add(touch_between(apart - shift, reach));
    });
}

template <int D> void Islands<D>::link_mechanisms(const WorldState<D>& state) {
    const Motions<D>& motions = state.motions;
    const auto is_member = [&](Index ball) {
        const Index found = found_of_ball_[ball];
        return found < balls_.size() && found_[found].ball == ball && !found_[found].asleep;
    };
    joint_keys_.clear();
    for (Index i = 0; i < balls_.size(); ++i) {
        for (const Index slot : motions.joints.of(found_[i].ball)) {
            const Joint<D>& joint = motions.joints[slot];
            if (joint.a() != found_[i].ball || found_[i].asleep || !motions.is_active(joint))
                continue;
            // Between ticks, one end may not have been brought in yet.
            if (joint.b() != no_index && !is_member(joint.b())) continue;
            if (joint.b() != no_index) sets_.unite(i, found_of_ball_[joint.b()]);
            joint_keys_.push_back(std::uint64_t{i} << 32U | slot);
        }
    }
    mount_keys_.clear();
    for (const Pair<D>& pair : rare_pairs_) {
        if (pair.b != no_index || !motions.surfaces[pair.contact->partner].is_mounted) continue;
        mount_keys_.push_back(std::uint64_t{motions.surfaces[pair.contact->partner].owner} << 32U |
                              pair.a);
    }
    std::sort(mount_keys_.begin(), mount_keys_.end());
    for (std::size_t i = 1; i < mount_keys_.size(); ++i) {
        if (mount_keys_[i] >> 32U == mount_keys_[i - 1] >> 32U)
            sets_.unite(static_cast<Index>(mount_keys_[i]), static_cast<Index>(mount_keys_[i - 1]));
    }
    for (std::uint64_t& key : mount_keys_) key = std::rotl(key, 32);
}

template <int D> void Islands<D>::place_mechanisms(const WorldState<D>& state) {
    // Calls `make` with each slot once, and gives each island its own.
    const auto place = [&](std::vector<std::uint64_t>& keys, auto& all, auto own,
                           const auto& make) {
        for (std::uint64_t& key : keys)
            key = std::uint64_t{island_of_[key >> 32U]} << 32U | static_cast<Index>(key);
        std::sort(keys.begin(), keys.end());
        keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
        all.resize(keys.size());
        for (std::size_t i = 0; i < keys.size(); ++i) {
            all[i] = make(static_cast<Index>(keys[i]));
            auto& list = islands_[keys[i] >> 32U].*own;
            list = std::span(all).subspan(i - list.size(), list.size() + 1);
        }
    };
    place(joint_keys_, ties_, &Island<D>::ties, [&](Index slot) {
        const Joint<D>& joint = state.motions.joints[slot];
        return Tie{slot, places_[found_of_ball_[joint.a()]],
                   joint.b() == no_index ? 0 : places_[found_of_ball_[joint.b()]]};
    });
    place(mount_keys_, carriages_, &Island<D>::carriages, [&](Index slot) {
        return Carriage{slot, state.mounts[slot].rate};
    });
}

// This and the next are counting sorts.
template <int D> void Islands<D>::place_balls(const WorldState<D>& state) {
    const auto count = static_cast<Index>(balls_.size());
    // A parent comes before its children, so one pass turns parents into islands.
    Index* const island_of = island_of_.data();
    starts_.clear();
    bool has_props = false;
    bool has_haste = false;
    for (Index i = 0; i < count; ++i) {
        if (sets_.parent(i) == i) {
            island_of[i] = static_cast<Index>(starts_.size() / 2);
            starts_.insert(starts_.end(), {0, 0});
        } else {
            island_of[i] = island_of[sets_.parent(i)];
        }
        const bool asleep = found_[i].asleep;
        places_[i] = ++starts_[2 * island_of[i] + static_cast<Index>(asleep)];
        has_props = has_props || asleep;
        has_haste = has_haste || found_[i].is_hasty;
    }
    for (Index i = 0; has_props && i < count; ++i)
        places_[i] += found_[i].asleep ? starts_[2 * island_of[i]] : 0;

    keep_room(members_, count);
    islands_.assign(starts_.size() / 2, {});
    Member<D>* next = members_.data();
    for (std::size_t i = 0; i < islands_.size(); ++i) {
        islands_[i].members = {next, starts_[2 * i]};
        islands_[i].props = {next + starts_[2 * i], starts_[2 * i + 1]};
        next += islands_[i].balls().size();
    }
    for (Index i = 0; has_haste && i < count; ++i) {
        float& haste = islands_[island_of[i]].haste;
        haste = std::max(haste, state.steps[found_[i].ball].haste);
    }
}

template <int D> void Islands<D>::place_pairs() {
    if (islands_.empty()) return;
    const std::span<const Link> links(links_.data(), link_count_);
    starts_.assign(pair_kinds * islands_.size(), 0);
    Index* const starts = starts_.data();
    // Most links go where the last one went, and a count in memory would have to wait for it.
    const auto for_each_place = [&](const auto& visit) {
        Index key = 0;
        Index next = starts[key];
        for (const Link& link : links) {
            if (const Index own = pair_kinds * island_of_[link.a] + link.kind; own != key) {
                starts[std::exchange(key, own)] = next;
                next = starts[key];
            }
            visit(link, next++);
        }
        starts[key] = next;
    };
    for_each_place([](const Link& /*link*/, Index /*place*/) {});

    keep_room(pairs_, links.size());
    keep_room(ends_, links.size());
    keep_room(sources_, links.size());
    Index first = 0;
    for (std::size_t i = 0; i < islands_.size(); ++i) {
        Island<D>& island = islands_[i];
        Index* const own = starts + pair_kinds * i;
        island.on_surfaces = own[on_surface];
        island.on_props = own[on_prop];
        const Index count = own[on_surface] + own[on_prop] + own[between_members];
        island.pairs = std::span(pairs_).subspan(first, count);
        island.ends = std::span(ends_).subspan(first, count);
        std::exclusive_scan(own, own + pair_kinds, own, first);
        first += count;
    }
    for_each_place([&](const Link& link, Index place) {
        ends_[place] = {places_[link.a], places_[link.b]};
        sources_[place] = link.source;
    });
}

template <int D> void Islands<D>::place_pushes() {
    keep_room(pushes_, link_count_ + balls_.size());
    Vec<D>* next = pushes_.data();
    for (Island<D>& island : islands_) {
        island.pushes = {next, island.on_surfaces + island.props.size()};
        next += island.pushes.size();
    }
}

template <int D>
PairSurvey Islands<D>::make_pairs(const WorldState<D>& state, const Island<D>& island,
                                  IndexRange range) {
    const Motions<D>& motions = state.motions;
    const double slop = motions.slop;
    const auto first = static_cast<std::size_t>(island.pairs.data() - pairs_.data());
    PairSurvey survey;
    for (Index i = range.begin; i < range.end; ++i) {
        Pair<D>& pair = island.pairs[i];
        Ends& ends = ends_[first + i];
        if (const Index source = sources_[first + i]; source < first_rare) {
            const Member<D>& a = island.at(ends.a);
            const Member<D>& b = island.at(ends.b);
            const Vec<D> apart = apart_of(motions.space, a, b);
            const double distance = length(apart);
            pair = {&contacts_[source],
                    ends.a,
                    ends.b,
                    apart / distance,
                    distance - (a.radius + b.radius),
                    0,
                    std::min(a.radius, b.radius)};
        } else {
            pair = rare_pairs_[source - first_rare];
            pair.a = ends.a;
            pair.b = i < island.on_surfaces ? 0 : ends.b;
            if (pair.b == 0) ends.b = static_cast<Index>(island.balls().size()) + 1 + i;
            survey.pressed = survey.pressed || pair.driven || pair.contact->yields;
            survey.slides = survey.slides || pair.slides;
        }
        Contact<D>& contact = *pair.contact;
        if (contact.allowance > 0) {
            const bool shifted = motions.was_shifted(contact.ball, contact.partner);
            contact.allowance = shifted ? 0 : std::clamp(-pair.gap, 0.0, contact.allowance);
        }
        const bool deep = excess_depth(pair) > slop * pair.radius;
        survey.deep_radius = std::max(survey.deep_radius, static_cast<double>(deep) * pair.radius);
        if (contact.intruded) survey.intruded |= contact.intruded = deep;
        survey.cold += static_cast<Index>(contact.unit == 0);
    }
    return survey;
}

template class Islands<2>;
template class Islands<3>;

} // namespace carom::detail
