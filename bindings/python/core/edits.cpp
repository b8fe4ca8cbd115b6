// Edits of one ball, obstacle or joint, or the world's settings.
#include "definitions.hpp"
#include "session.hpp"

#include <algorithm>

namespace carom::python {
namespace {

using formats::BallObject;

BallId ball_from(py::handle value) { return id_from<BallId>("ball", value); }
ObstacleId obstacle_from(py::handle value) { return id_from<ObstacleId>("obstacle", value); }
JointId joint_from(py::handle value) { return id_from<JointId>("joint", value); }

/// In 2D a number serves for z.
template <int D> Vec3 spin_from(std::string_view name, py::handle value) {
    if (D == 3 || PySequence_Size(value.ptr()) >= 0) return vector_from<3>(name, value);
    PyErr_Clear();
    return {0, 0, number_from(name, value)};
}

/// Whether they change only what no collision depends on, and so need wake nothing.
bool are_labels(const py::dict& keys) {
    return std::all_of(keys.begin(), keys.end(), [](const auto& item) {
        const auto key = item.first.template cast<std::string_view>();
        return key == "user" || key == "name" || key == "color";
    });
}

std::int64_t add_ball(Session& self, const py::dict& keys) {
    return self.edit([&]<int D>(Game<D>& game) {
        BallObject<D> object;
        apply(keys, true, object);
        return handle_of(game.add_ball(object.ball, std::move(object.label)));
    });
}

void set_ball(Session& self, py::handle ball, const py::dict& keys) {
    const BallId id = ball_from(ball);
    self.edit([&]<int D>(Game<D>& game) {
        BallObject<D> object{game.world().ball(id), game.label(id)};
        apply(keys, false, object);
        if (are_labels(keys)) {
            game.world().set_user(id, object.ball.user);
        } else {
            game.world().set_ball(id, object.ball);
        }
        game.set_label(id, std::move(object.label));
    });
}

std::int64_t add_obstacle(Session& self, const py::dict& keys) {
    return self.edit([&]<int D>(Game<D>& game) {
        ObstacleDef<D> definition;
        apply(keys, true, definition);
        return handle_of(game.world().add_obstacle(definition));
    });
}

void set_obstacle(Session& self, py::handle obstacle, const py::dict& keys) {
    const ObstacleId id = obstacle_from(obstacle);
    self.edit([&]<int D>(Game<D>& game) {
        const bool is_whole = keys.contains(interned("type"));
        ObstacleDef<D> definition = is_whole ? ObstacleDef<D>{} : game.world().obstacle(id);
        apply(keys, is_whole, definition);
        if (are_labels(keys)) {
            game.world().set_user(id, definition.user);
        } else {
            game.world().set_obstacle(id, definition);
        }
    });
}

void set_motion(Session& self, py::handle obstacle, const py::dict& keys) {
    const ObstacleId id = obstacle_from(obstacle);
    self.edit([&]<int D>(Game<D>& game) {
        Motion<D> motion;
        apply(keys, true, motion);
        game.world().set_motion(id, motion);
    });
}

void set_rest(Session& self, py::handle tick, py::handle speed, bool sleep) {
    RestDef rest{.sleep = sleep};
    if (!tick.is_none()) rest.tick = number_from("tick", tick);
    if (!speed.is_none()) rest.speed = number_from("speed", speed);
    self.write([&](auto& game) {
        game.world().set_rest(rest);
        game.pacer = {};
    });
}

void steer(Session& self, py::handle ball, py::handle target, py::handle max_force,
           py::handle velocity, py::handle duration, py::handle lag) {
    self.edit([&]<int D>(Game<D>& game) {
        Steering<D> steering{vector_from<D>("target", target), number_from("max_force", max_force)};
        if (!velocity.is_none()) steering.velocity = vector_from<D>("velocity", velocity);
        if (!duration.is_none()) steering.duration = number_from("duration", duration);
        if (!lag.is_none()) steering.lag = number_from("lag", lag);
        game.world().steer(ball_from(ball), steering);
    });
}

void bind_forces(SessionClass& session) {
    session.def("steer", &steer);
    session.def("stop_steering", [](Session& self, py::handle ball) {
        self.edit([&](auto& game) { game.world().stop_steering(ball_from(ball)); });
    });
    session.def("set_force", [](Session& self, py::handle ball, py::handle force) {
        self.edit([&]<int D>(Game<D>& game) {
            game.world().set_force(ball_from(ball), vector_from<D>("force", force));
        });
    });
    session.def("set_torque", [](Session& self, py::handle ball, py::handle torque) {
        self.edit([&]<int D>(Game<D>& game) {
            game.world().set_torque(ball_from(ball), spin_from<D>("torque", torque));
        });
    });
    session.def("set_wind", [](Session& self, py::handle wind) {
        self.edit(
            [&]<int D>(Game<D>& game) { game.world().set_wind(vector_from<D>("wind", wind)); });
    });
    session.def("set_attractors", [](Session& self, py::handle list) {
        self.edit([&]<int D>(Game<D>& game) {
            game.world().set_attractors(
                setting_from<std::vector<Attractor<D>>>("attractors", list));
        });
    });
    session.def("set_motor",
                [](Session& self, py::handle obstacle, py::handle speed, py::handle strength) {
                    self.edit([&](auto& game) {
                        game.world().set_motor(obstacle_from(obstacle), number_from("speed", speed),
                                               number_from("strength", strength));
                    });
                });
}

void bind_driving(SessionClass& session) {
    session.def("set_sources", [](Session& self, py::handle list) {
        self.edit([&]<int D>(Game<D>& game) {
            game.set_sources(setting_from<std::vector<formats::SourceObject<D>>>("sources", list));
        });
    });
    session.def("set_thermostat", [](Session& self, py::handle keys) {
        std::optional<Thermostat> thermostat;
        if (!keys.is_none()) thermostat = setting_from<Thermostat>("thermostat", keys);
        self.edit([&](auto& game) { game.world().set_thermostat(thermostat); });
    });
}

void bind_joints(SessionClass& session) {
    session.def("add_joint", [](Session& self, const py::dict& keys) {
        return self.edit([&]<int D>(Game<D>& game) {
            JointDef<D> definition;
            apply(keys, definition);
            return handle_of(game.world().add_joint(definition));
        });
    });
    session.def("set_joint", [](Session& self, py::handle joint, const py::dict& keys) {
        const JointId id = joint_from(joint);
        self.edit([&]<int D>(Game<D>& game) {
            JointDef<D> definition = game.world().joint(id);
            apply(keys, definition);
            game.world().set_joint(id, definition);
        });
    });
    session.def("remove_joint", [](Session& self, py::handle joint) {
        self.edit([&](auto& game) { game.world().remove_joint(joint_from(joint)); });
    });
}

} // namespace

void bind_edits(SessionClass& session) {
    bind_forces(session);
    bind_driving(session);
    bind_joints(session);
    session.def("add_ball", &add_ball).def("set_ball", &set_ball);
    session.def("add_obstacle", &add_obstacle).def("set_obstacle", &set_obstacle);
    session.def("set_motion", &set_motion).def("set_rest", &set_rest);

    session.def("set_position", [](Session& self, py::handle ball, py::handle position) {
        self.edit([&]<int D>(Game<D>& game) {
            game.world().set_position(ball_from(ball), vector_from<D>("position", position));
        });
    });
    session.def("set_velocity", [](Session& self, py::handle ball, py::handle velocity) {
        self.edit([&]<int D>(Game<D>& game) {
            game.world().set_velocity(ball_from(ball), vector_from<D>("velocity", velocity));
        });
    });
    session.def("push", [](Session& self, py::handle ball, py::handle impulse) {
        self.edit([&]<int D>(Game<D>& game) {
            game.world().push(ball_from(ball), vector_from<D>("impulse", impulse));
        });
    });
    session.def("push_at",
                [](Session& self, py::handle ball, py::handle impulse, py::handle point) {
                    self.edit([&]<int D>(Game<D>& game) {
                        game.world().push_at(ball_from(ball), vector_from<D>("impulse", impulse),
                                             vector_from<D>("point", point));
                    });
                });
    session.def("set_angular_velocity", [](Session& self, py::handle ball, py::handle spin) {
        self.edit([&]<int D>(Game<D>& game) {
            game.world().set_angular_velocity(ball_from(ball),
                                              spin_from<D>("angular_velocity", spin));
        });
    });
    session.def("twist", [](Session& self, py::handle ball, py::handle impulse) {
        self.edit([&]<int D>(Game<D>& game) {
            game.world().twist(ball_from(ball), spin_from<D>("angular_impulse", impulse));
        });
    });
    session.def("remove_ball", [](Session& self, py::handle ball) {
        self.edit([&](auto& game) { game.world().remove_ball(ball_from(ball)); });
    });
    session.def("remove_obstacle", [](Session& self, py::handle obstacle) {
        self.edit([&](auto& game) { game.world().remove_obstacle(obstacle_from(obstacle)); });
    });
    session.def("set_gravity", [](Session& self, py::handle gravity) {
        self.edit([&]<int D>(Game<D>& game) {
            game.world().set_gravity(vector_from<D>("gravity", gravity));
        });
    });
    session.def("set_restitution", [](Session& self, py::handle value) {
        self.edit(
            [&](auto& game) { game.world().set_restitution(number_from("restitution", value)); });
    });
    session.def("set_friction", [](Session& self, py::handle value) {
        self.edit([&](auto& game) { game.world().set_friction(number_from("friction", value)); });
    });
}

} // namespace carom::python
