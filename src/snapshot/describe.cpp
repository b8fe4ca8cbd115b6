#include "snapshot/description.hpp"

namespace carom::detail {
namespace {

/// Keeps one ball's pairs in order and each once, whichever pieces of an obstacle they came from.
void add_pair(SlotPairs& pairs, Index ball, Index other) {
    const std::pair pair(ball, other);
    auto place = pairs.end();
    while (place != pairs.begin() && pair < place[-1]) --place;
    if (place == pairs.begin() || place[-1] != pair) pairs.insert(place, pair);
}

template <int D> void describe_pairs(const Matter<D>& matter, Index ball, Description<D>& out) {
    const Motions<D>& motions = matter.motions;
    for (const Index zone : motions.sensors.around(ball))
        add_pair(out.in_sensors, ball, motions.piece(zone).owner);
    if (!motions.is_mixed()) return;
    for (const Index partner : motions.latches[ball]) {
        if (is_ball(partner)) {
            if (ball < partner) add_pair(out.ball_contacts, ball, partner);
        } else if (const Thing thing = matter.journal.thing(motions, partner);
                   thing.kind == Kind::wall) {
            add_pair(out.wall_contacts, ball, static_cast<Index>(thing.wall));
        } else {
            add_pair(out.obstacle_contacts, ball, thing.obstacle.index);
        }
    }
}

} // namespace

template <int D> Description<D> describe(const WorldState<D>& state) {
    const Engine<D>& engine = state.engine;
    const Journal<D>& journal = engine.journal();
    const Matter<D>& matter = engine.matter();
    const Motions<D>& motions = matter.motions;
    Description<D> out;
    out.settings = engine.settings();
    out.remainder = (state.steps.sum - engine.time()) + state.steps.error;
    out.ball_slots = {journal.balls.generations(), engine.free_balls()};
    out.obstacle_slots = {journal.obstacles.generations(), engine.obstacles().free_slots()};
    for (const ObstacleId id : journal.obstacles.all()) {
        out.obstacles.push_back(
            {engine.obstacle(id.index), engine.obstacles().rotation(matter, id.index)});
    }

    out.counts = journal.counts;
    out.sums = engine.sums();
    out.pending.assign(journal.pending().begin(), journal.pending().end());
    for (const auto& [ball, obstacle] : motions.passages) out.passages.emplace_back(ball, obstacle);

    out.wound_mass = engine.wound_mass();
    for (Index ball = 0; ball < engine.size(); ++ball) {
        if (!motions.exists(ball)) continue;
        describe_pairs(matter, ball, out);
        if (!motions.space.has_period) continue;
        const Vec<D> position = motions.position(ball, matter.clock.now);
        const Vec<D> shift = position - motions.space.wrapped(position);
        if (shift == Vec<D>{}) continue;
        const BallDef<D> own = engine.ball(ball);
        out.wound_mass += shift * (own.mass * own.gravity_scale);
    }
    return out;
}

template Description<2> describe(const WorldState<2>&);
template Description<3> describe(const WorldState<3>&);

} // namespace carom::detail
