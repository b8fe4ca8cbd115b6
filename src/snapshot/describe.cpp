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

template <int D> void describe_pairs(const WorldState<D>& state, Index ball, Description<D>& out) {
    const Motions<D>& motions = state.motions;
    for (const Index zone : motions.sensors.around(ball))
        add_pair(out.in_sensors, ball, motions.piece(zone).owner);
    for (const Index other : motions.wells.around(ball)) {
        if (ball < other) add_pair(out.in_wells, ball, other);
    }
    if (!motions.is_general()) return;
    for (const Index partner : motions.partners[ball]) {
        if (is_ball(partner)) {
            if (ball < partner) add_pair(out.ball_contacts, ball, partner);
        } else if (const Thing thing = state.journal.thing(motions, partner);
                   thing.kind == Kind::wall) {
            add_pair(out.wall_contacts, ball, static_cast<Index>(thing.wall));
        } else {
            add_pair(out.obstacle_contacts, ball, thing.obstacle.index);
        }
    }
}

} // namespace

template <int D> Description<D> describe(const WorldImpl<D>& world) {
    const Engine<D>& engine = world.engine;
    const Journal<D>& journal = engine.journal();
    const WorldState<D>& state = engine.state();
    const Motions<D>& motions = state.motions;
    Description<D> out;
    out.settings = engine.settings();
    out.remainder = (world.steps.sum - engine.time()) + world.steps.error;
    out.ball_slots = {journal.balls.generations(), engine.free_balls()};
    out.obstacle_slots = {journal.obstacles.generations(), engine.obstacles().free_slots()};
    for (const ObstacleId id : journal.obstacles.all()) {
        const auto [rotation, turn] = engine.obstacles().rotation(state, id.index);
        out.obstacles.push_back({engine.obstacle(id.index), rotation});
        if (turn != turn_by(rotation)) out.obstacles.back().turn = turn;
        out.obstacles.back().impulse = engine.impulse_on(id.index);
    }

    out.joint_slots = {journal.joints.generations(), motions.joints.free_slots()};
    for (const JointId id : journal.joints.all())
        out.joints.push_back({motions.joints[id.index].given, motions.joints[id.index].tension});

    out.counts = journal.counts;
    out.turnover = journal.turnover;
    out.sums = engine.sums();
    out.pending.assign(journal.pending().begin(), journal.pending().end());
    for (const auto& [ball, obstacle] : motions.passages) out.passages.emplace_back(ball, obstacle);

    out.wound_mass = engine.wound_mass();
    for (Index ball = 0; ball < engine.size(); ++ball) {
        if (!motions.exists(ball)) continue;
        describe_pairs(state, ball, out);
        if (const auto steering = engine.steering(ball)) out.steered.push_back({ball, *steering});
        if (engine.source(ball) != no_index) out.poured.emplace_back(ball, engine.source(ball));
        if (!motions.space.has_period) continue;
        if (const Vec<D> winding = engine.unwrapped_position(ball) - engine.position(ball);
            winding != Vec<D>{}) {
            out.windings.resize(engine.size());
            out.windings[ball] = winding;
        }
        const Vec<D> position = motions.position(ball, state.clock.now);
        const Vec<D> shift = position - motions.space.wrapped(position);
        if (shift == Vec<D>{}) continue;
        const BallDef<D> own = engine.ball(ball);
        out.wound_mass += shift * (own.mass * own.gravity_scale);
    }
    return out;
}

template Description<2> describe(const WorldImpl<2>&);
template Description<3> describe(const WorldImpl<3>&);

} // namespace carom::detail
