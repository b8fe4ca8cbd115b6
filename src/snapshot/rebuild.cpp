// Makes a world from its description with the engine's own edits, and so knows nothing of its
// insides. The description comes from a file, so nothing in it is trusted.
#include "snapshot/description.hpp"

#include "core/archive.hpp"
#include "validate/validate.hpp"

namespace carom::detail {
namespace {

void require_sound(bool holds, const char* part) {
    if (!holds) refuse_damage(part);
}

bool is_in_use(const Slots& slots, Index slot) {
    return slot < slots.generations.size() && slots.generations[slot] % 2 == 1;
}

/// Each slot must hold one of the things, or stand once among the free.
void check_slots(const Slots& slots, std::size_t things, const char* part) {
    std::vector<std::uint32_t> filled = slots.generations;
    require_sound(filled.size() == things + slots.free.size(), part);
    for (const Index slot : slots.free)
        require_sound(slot < filled.size() && filled[slot]++ % 2 == 0, part);
    for (const std::uint32_t generation : filled) require_sound(generation % 2 == 1, part);
}

// A free slot is filled with a stand-in, and these are removed in the order of the free list.

template <int D> void add_obstacles(Engine<D>& engine, const Description<D>& world) {
    const Slots& slots = world.obstacle_slots;
    check_slots(slots, world.obstacles.size(), "its obstacles");
    auto next = world.obstacles.begin();
    for (Index slot = 0; slot < slots.generations.size(); ++slot) {
        if (!is_in_use(slots, slot)) {
            engine.add_obstacle({.sensor = true});
            continue;
        }
        const ObstacleDef<D>& obstacle = *next;
        validate(obstacle, engine.rules());
        const Quaternion turn = next->turn.value_or(turn_by(next->rotation));
        require_sound(std::abs(squared(turn) - 1) < tolerance::quaternion_slack, "its obstacles");
        engine.set_rotation(engine.add_obstacle(obstacle), {next->rotation, turn});
        engine.state().journal.push(slot, next++->impulse);
    }
    for (const Index slot : slots.free) engine.remove_obstacle(slot);
    engine.state().journal.obstacles.set_generations(slots.generations);
}

template <int D> void add_balls(Engine<D>& engine, const Description<D>& world) {
    const Slots& slots = world.ball_slots;
    check_slots(slots, world.balls.size(), "its balls");
    validate_ball_count(slots.generations.size());
    auto next = world.balls.begin();
    for (Index slot = 0; slot < slots.generations.size(); ++slot) {
        if (!is_in_use(slots, slot)) {
            engine.add_ball({.radius = 1 / tolerance::largest_number});
            continue;
        }
        validate(*next, engine.rules());
        engine.add_ball(*next++);
        if (slot < world.windings.size()) engine.set_winding(slot, world.windings[slot]);
    }
    for (const auto& [ball, source] : world.poured) {
        require_sound(is_in_use(slots, ball), "a ball");
        engine.set_source(ball, source);
    }
    for (const Index slot : slots.free) engine.remove_ball(slot);
    engine.state().journal.balls.set_generations(slots.generations);
}

template <int D> void add_joints(Engine<D>& engine, const Description<D>& world) {
    const Slots& slots = world.joint_slots;
    check_slots(slots, world.joints.size(), "its joints");
    WorldState<D>& state = engine.state();
    auto next = world.joints.begin();
    for (Index slot = 0; slot < slots.generations.size(); ++slot) {
        if (!is_in_use(slots, slot)) {
            state.journal.joints.issue(state.motions.joints.take_slot());
            continue;
        }
        const JointDef<D>& joint = *next;
        validate(joint, engine.box());
        require_sound(joint.length && state.journal.balls.contains(joint.a) &&
                          (joint.anchor || state.journal.balls.contains(joint.b)),
                      "its joints");
        validate_number("tension", next->tension);
        state.motions.joints[engine.add_joint(joint, false)].tension = next++->tension;
    }
    for (const Index slot : slots.free) state.motions.joints.give_back(slot);
    state.journal.joints.set_generations(slots.generations);
}

/// Before the balls, which could otherwise fall asleep as they are put down.
template <int D> void add_steering(WorldState<D>& state, const Description<D>& world) {
    for (const auto& [ball, steering] : world.steered) {
        require_sound(is_in_use(world.ball_slots, ball), "a ball");
        validate(steering);
        state.drives.resize(std::max<std::size_t>(state.drives.size(), ball + 1));
        state.drives[ball].steering = {steering, state.clock.now};
    }
}

/// A mount that bears sleeping balls stands still with them.
template <int D> void rest_mounts(WorldState<D>& state) {
    for (Mount& mount : state.mounts) {
        if (!mount.riders.empty() && mount.rate == 0 &&
            state.bodies[mount.riders[0]].regime == Regime::asleep)
            mount.step_end = never;
    }
}

/// The pieces of an obstacle that lie within `gap` radii of a ball, or else the nearest, since
/// round-off may have parted the two.
template <int D>
std::vector<Index> pieces_at(const WorldState<D>& state, const Surfaces<D>& surfaces, Index ball,
                             Index obstacle, double gap) {
    const Motions<D>& motions = state.motions;
    const double now = state.clock.now;
    const double radius = motions.radius(ball, now);
    std::vector<Index> pieces;
    Index nearest = no_index;
    double least = never;
    std::vector<Index> near;
    surfaces.collect_within(motions.position(ball, now), 2 * radius, now, near);
    for (const Index piece : near) {
        if (surfaces[piece].owner != obstacle || !motions.may_meet(ball, piece)) continue;
        const Touch<D> touch = motions.touch(ball, piece, now);
        if (!touch.facing) continue;
        if (touch.gap < gap * radius) pieces.push_back(piece);
        if (touch.gap < least) nearest = piece;
        least = std::min(least, touch.gap);
    }
    if (&surfaces == &motions.surfaces) state.drop_hidden_edges(ball, pieces);
    if (pieces.empty() && nearest != no_index) pieces.push_back(nearest);
    return pieces;
}

template <int D> void check_pairs(const Engine<D>& engine, const Description<D>& world) {
    const auto check = [&](const SlotPairs& pairs, const Slots* others) {
        for (const auto& [ball, other] : pairs) {
            require_sound(is_in_use(world.ball_slots, ball) &&
                              (others != nullptr ? is_in_use(*others, other) : other < 2 * D),
                          "a contact");
        }
    };
    check(world.ball_contacts, &world.ball_slots);
    check(world.in_wells, &world.ball_slots);
    check(world.wall_contacts, nullptr);
    check(world.obstacle_contacts, &world.obstacle_slots);
    check(world.passages, &world.obstacle_slots);
    check(world.in_sensors, &world.obstacle_slots);
    for (const auto& [ball, other] : world.ball_contacts) require_sound(ball < other, "a contact");
    for (const auto& [ball, wall] : world.wall_contacts)
        require_sound(engine.state().motions.space.has_walls(wall / 2), "a contact");
    for (const auto& [ball, sensor] : world.in_sensors)
        require_sound(!is_solid(engine.obstacles().as_placed(sensor)), "its sensors");
}

template <int D> void add_pairs(Engine<D>& engine, const Description<D>& world) {
    check_pairs(engine, world);
    WorldState<D>& state = engine.state();
    Motions<D>& motions = state.motions;
    for (const auto& [ball, obstacle] : world.passages) {
        require_sound(is_solid(engine.obstacles().as_placed(obstacle)), "a contact");
        state.make_general();
        motions.passages.insert({ball, obstacle});
        motions.flags[ball].passing = true;
        state.next_review = state.clock.now;
    }

    // Near the edge, positions do not tell.
    for (Index ball = 0; ball < motions.size(); ++ball) motions.wells.leave_all(ball);
    for (const auto& [ball, other] : world.in_wells) {
        require_sound(motions.wells.exist() && ball < other && !motions.wells.holds(ball, other),
                      "its wells");
        motions.wells.enter(ball, other);
    }

    Sensors<D>& sensors = motions.sensors;
    for (const auto& [ball, sensor] : world.in_sensors) {
        std::vector<Index> zones = pieces_at(state, sensors.zones, ball, sensor, 0);
        // One that was moved away from its sensor has yet to report that it left.
        if (zones.empty()) {
            const Index piece = sensors.zones.pieces_of(sensor).front();
            zones.push_back(sensors.zones[piece].tree ? sensors.zones[piece].first_triangle
                                                      : piece);
        }
        for (const Index zone : zones) {
            if (!sensors.holds(zone, ball)) sensors.cross(ball, zone, state.clock.now);
        }
        state.mark(ball);
    }

    SlotPairs contacts = world.ball_contacts;
    for (const auto& [ball, wall] : world.wall_contacts)
        contacts.emplace_back(ball, first_surface + wall);
    for (const auto& [ball, obstacle] : world.obstacle_contacts) {
        for (const Index piece :
             pieces_at(state, motions.surfaces, ball, obstacle, tolerance::margin))
            contacts.emplace_back(ball, piece);
    }
    for (const auto& [ball, partner] : contacts)
        require_sound(motions.may_meet(ball, partner), "a contact");
    engine.adopt(contacts);
}

template <int D> void fill_journal(Engine<D>& engine, const Description<D>& world) {
    Journal<D>& journal = engine.state().journal;
    const auto restore = [](ExactSum& sum, double value) {
        require_sound(std::isfinite(value), "a sum");
        sum.add(value);
    };
    journal.counts = world.counts;
    journal.turnover = world.turnover;
    Tensor<D> tensor;
    for (int i = 0; i < D * D; ++i) {
        double& part = tensor.rows[i / D][i % D] = world.sums.virial_tensor[i / D * 3 + i % D];
        require_sound(std::isfinite(part + world.sums.virial), "a sum");
    }
    journal.virial.add_in_turn(world.sums.virial, tensor);
    for (std::size_t wall = 0; wall < journal.wall_impulse.size(); ++wall)
        restore(journal.wall_impulse[wall], world.sums.wall_impulse[wall]);

    journal.drop_pending(); // Those of the edits that made this world.
    for (const Event<D>& event : world.pending) {
        const auto type = static_cast<std::uint32_t>(event.type);
        require_sound(event.type < EventType::all && (type & (type - 1)) == 0 &&
                          event.other.kind <= Kind::obstacle &&
                          static_cast<int>(event.other.wall) < 2 * D,
                      "an event");
        journal.note(event);
        const Index pocket = event.other.obstacle.index;
        if (event.type == EventType::pocket && journal.obstacles.contains(event.other.obstacle) &&
            engine.obstacles().as_placed(pocket).removes)
            journal.note_departure(event.ball);
    }
}

/// On a table, a ball that had stopped but was still in a collision falls asleep as it is put down.
template <int D> void report_new_sleepers(Engine<D>& engine, const Description<D>& world) {
    auto described = world.balls.begin();
    for (const BallId ball : engine.journal().balls.all()) {
        if (!described++->asleep && engine.ball(ball.index).asleep)
            engine.state().report(EventType::sleep, ball.index);
    }
}

} // namespace

template <int D> WorldImpl<D> rebuild(Description<D> description) {
    WorldDef<D>& settings = description.settings;
    validate(settings);
    // An advance may have stopped just before a change of this instant, which must wake the balls.
    std::optional<Vec<D>> gravity_due;
    std::erase_if(settings.timeline, [&](const GravityChange<D>& change) {
        if (change.time <= settings.time) gravity_due = change.gravity;
        return change.time <= settings.time;
    });

    WorldImpl<D> state{Engine<D>(settings), {settings.time, description.remainder}};
    if (state.steps.value() != settings.time) state.steps.error = 0;
    Engine<D>& engine = state.engine;
    add_obstacles(engine, description);
    add_steering(engine.state(), description);
    add_balls(engine, description);
    add_joints(engine, description);
    add_pairs(engine, description);
    rest_mounts(engine.state());
    engine.set_wound_mass(description.wound_mass);
    fill_journal(engine, description);
    if (!description.sums.complete) engine.note_unweighed();
    report_new_sleepers(engine, description);
    if (gravity_due) engine.set_gravity(*gravity_due);
    return state;
}

template WorldImpl<2> rebuild(Description<2>);
template WorldImpl<3> rebuild(Description<3>);

} // namespace carom::detail
