// What a world tells of itself, or of one ball, obstacle or joint, and its queries.
#include "definitions.hpp"
#include "records.hpp"
#include "session.hpp"

namespace carom::python {
namespace {

/// Adds a method that returns `reading(world)`.
void bind_reading(SessionClass& session, const char* name, auto reading) {
    session.def(name, [reading](const Session& self) {
        return self.read([&](const auto& game) { return reading(game.world()); });
    });
}

std::string_view noun_of(BallId /*any*/) { return "ball"; }
std::string_view noun_of(ObstacleId /*any*/) { return "obstacle"; }
std::string_view noun_of(JointId /*any*/) { return "joint"; }

/// Adds a method that returns `reading(game, id)`.
template <class Id> void bind_reading_of(SessionClass& session, const char* name, auto reading) {
    session.def(name, [reading](const Session& self, py::handle handle) {
        const Id id = id_from<Id>(noun_of(Id{}), handle);
        return self.read([&](const auto& game) { return reading(game, id); });
    });
}

template <class T> py::object one_row(const T& value) {
    const Rows<T> rows(1);
    rows[0] = value;
    return rows.bytes();
}

void bind_totals(SessionClass& session) {
    bind_reading(session, "time", [](const auto& world) { return world.time(); });
    bind_reading(session, "ball_count", [](const auto& world) { return world.ball_count(); });
    bind_reading(session, "energy", [](const auto& world) { return world.energy(); });
    bind_reading(session, "max_overlap", [](const auto& world) { return world.max_overlap(); });
    bind_reading(session, "hash", [](const auto& world) { return world.hash(); });
    bind_reading(session, "gravity", [](const auto& world) { return one_row(world.gravity()); });
    session.def("setting", [](const Session& self, std::string_view key) {
        return self.read([&](const auto& game) { return setting_of(game.settings_now(), key); });
    });
    bind_reading(session, "collision_counts", [](const auto& world) {
        const CollisionCounts counts = world.collision_counts();
        return py::make_tuple(counts.ball, counts.wall, counts.obstacle, counts.well);
    });
    bind_reading(session, "obstacles", [](const auto& world) {
        return rows_of(world.obstacles(), [](ObstacleId id) { return handle_of(id); });
    });
    session.def("events", [](const Session& self) {
        return self.read([](const auto& game) { return records_of(game.events); });
    });
}

void bind_things(SessionClass& session) {
    const auto contains = [](const auto& game, auto id) { return game.world().contains(id); };
    bind_reading_of<BallId>(session, "has_ball", contains);
    bind_reading_of<ObstacleId>(session, "has_obstacle", contains);
    bind_reading_of<BallId>(session, "position", [](const auto& game, BallId id) {
        return one_row(game.world().position(id));
    });
    bind_reading_of<BallId>(session, "velocity", [](const auto& game, BallId id) {
        return one_row(game.world().velocity(id));
    });
    bind_reading_of<BallId>(session, "angular_velocity", [](const auto& game, BallId id) {
        return one_row(game.world().angular_velocity(id));
    });
    const auto orientation = [](const auto& game, auto id) {
        return one_row(game.world().orientation(id));
    };
    bind_reading_of<BallId>(session, "orientation", orientation);
    bind_reading_of<ObstacleId>(session, "obstacle_orientation", orientation);
    bind_reading_of<BallId>(session, "angle",
                            [](const auto& game, BallId id) { return game.world().angle(id); });
    bind_reading_of<BallId>(session, "ball", []<int D>(const Game<D>& game, BallId id) {
        return dict_of(formats::BallObject<D>{game.world().ball(id), game.label(id)});
    });
    bind_reading_of<ObstacleId>(session, "obstacle", [](const auto& game, ObstacleId id) {
        return dict_of(game.world().obstacle(id));
    });
    bind_reading_of<ObstacleId>(session, "rotation", [](const auto& game, ObstacleId id) {
        return one_row(game.world().rotation(id));
    });
}

template <int D> py::object steering_of(const Game<D>& game, BallId ball) {
    const std::optional<Steering<D>> found = game.world().steering(ball);
    if (!found) return py::none();
    const py::object duration =
        found->duration ? py::object(py::float_(*found->duration)) : py::object(py::none());
    return py::make_tuple(one_row(found->target), found->max_force, one_row(found->velocity),
                          duration, found->lag);
}

void bind_forces_and_joints(SessionClass& session) {
    bind_reading(session, "wind",
                 [](const auto& world) { return one_row(world.definition().wind); });
    bind_reading_of<BallId>(session, "steering",
                            [](const auto& game, BallId id) { return steering_of(game, id); });
    bind_reading(session, "joints", [](const auto& world) {
        return rows_of(world.joints(), [](JointId id) { return handle_of(id); });
    });
    bind_reading_of<JointId>(session, "has_joint", [](const auto& game, JointId id) {
        return game.world().contains(id);
    });
    bind_reading_of<JointId>(session, "joint", [](const auto& game, JointId id) {
        return dict_of(game.world().joint(id));
    });
    bind_reading_of<JointId>(session, "tension",
                             [](const auto& game, JointId id) { return game.world().tension(id); });
}

void bind_matter(SessionClass& session) {
    bind_reading(session, "contacts",
                 [](const auto& world) { return records_of(world.contacts()); });
    bind_reading(session, "stress", [](const auto& world) { return one_row(world.stress()); });
    bind_reading(session, "well_energy", [](const auto& world) { return world.well_energy(); });
    bind_reading(session, "turnover", [](const auto& world) {
        return py::make_tuple(world.turnover().poured, world.turnover().removed);
    });
    bind_reading(session, "collision_sums", [](const auto& world) {
        const CollisionSums sums = world.collision_sums();
        return py::make_tuple(sums.virial, one_row(sums.virial_tensor), one_row(sums.wall_impulse),
                              sums.complete);
    });
    bind_reading_of<BallId>(session, "unwrapped_position", [](const auto& game, BallId id) {
        return one_row(game.world().unwrapped_position(id));
    });
    bind_reading_of<BallId>(session, "source", [](const auto& game, BallId id) {
        const std::optional<std::uint32_t> source = game.world().source(id);
        return source ? py::object(py::int_(*source)) : py::object(py::none());
    });
    bind_reading_of<ObstacleId>(session, "force_on", [](const auto& game, ObstacleId id) {
        return one_row(game.world().force_on(id));
    });
    bind_reading_of<ObstacleId>(session, "impulse_on", [](const auto& game, ObstacleId id) {
        return one_row(game.world().impulse_on(id));
    });
    bind_reading_of<ObstacleId>(session, "displacement", [](const auto& game, ObstacleId id) {
        return one_row(game.world().displacement(id));
    });
}

Filter filter_from(py::handle mask, py::handle ignore, bool sensors) {
    return {.mask = mask.is_none() ? all_groups : whole32_from("mask", mask),
            .ignore = ignore.is_none() ? BallId{} : id_from<BallId>("ignore", ignore),
            .sensors = sensors};
}

py::object overlapping(const Session& self, py::handle centre, py::handle radius, py::handle mask,
                       py::handle ignore, bool sensors) {
    return self.read([&]<int D>(const Game<D>& game) {
        return records_of(game.world().overlapping(vector_from<D>("centre", centre),
                                                   number_from("radius", radius),
                                                   filter_from(mask, ignore, sensors)));
    });
}

py::object overlapping_box(const Session& self, py::handle min, py::handle max, py::handle mask,
                           py::handle ignore, bool sensors) {
    return self.read([&]<int D>(const Game<D>& game) {
        return records_of(game.world().overlapping_box(vector_from<D>("min", min),
                                                       vector_from<D>("max", max),
                                                       filter_from(mask, ignore, sensors)));
    });
}

py::object cast(const Session& self, py::handle origin, py::handle direction, py::handle radius,
                py::handle distance, py::handle mask, py::handle ignore, bool sensors) {
    return self.read([&]<int D>(const Game<D>& game) {
        const Cast<D> line{vector_from<D>("origin", origin), vector_from<D>("direction", direction),
                           number_from("radius", radius), number_from("distance", distance)};
        const auto hit = game.world().cast(line, filter_from(mask, ignore, sensors));
        return hit ? one_row(record_of(*hit)) : py::object(py::none());
    });
}

PreviewOptions preview_options_from(py::handle hits, py::handle duration, py::handle max_steps,
                                    bool others_still) {
    return {whole_from("hits", hits), number_from("duration", duration),
            whole_from("max_steps", max_steps), others_still};
}

py::object preview(const Session& self, py::handle ball, py::handle hits, py::handle duration,
                   py::handle max_steps, bool others_still) {
    const BallId id = id_from<BallId>("ball", ball);
    const PreviewOptions options = preview_options_from(hits, duration, max_steps, others_still);
    return self.read(
        [&](const auto& game) { return records_of(game.world().preview(id, options)); });
}

py::object preview_shot(const Session& self, py::handle ball, const py::dict& keys, py::handle hits,
                        py::handle duration, py::handle max_steps, bool others_still) {
    const BallId id = ball.is_none() ? BallId{} : id_from<BallId>("ball", ball);
    const PreviewOptions options = preview_options_from(hits, duration, max_steps, others_still);
    return self.read([&]<int D>(const Game<D>& game) {
        formats::BallObject<D> shot;
        if (!ball.is_none()) shot.ball = game.world().ball(id);
        apply(keys, ball.is_none(), shot);
        return records_of(game.world().preview_shot(shot.ball, options, id));
    });
}

} // namespace

void bind_readings(SessionClass& session) {
    bind_totals(session);
    bind_things(session);
    bind_forces_and_joints(session);
    bind_matter(session);
    session.def("overlapping", &overlapping).def("overlapping_box", &overlapping_box);
    session.def("cast", &cast).def("preview", &preview).def("preview_shot", &preview_shot);
}

} // namespace carom::python
