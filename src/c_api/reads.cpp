// The calls that leave a world as it is.
#include "c_api/c_world.hpp"

using namespace carom;
using namespace carom::c_api;

carom_status carom_world_events(const carom_world* world, const carom_event** events,
                                size_t* count) {
    return lend_list(__func__, world, &Lent::events, events, count,
                     [](auto& w) { return w.events(); });
}

carom_status carom_world_dimensions(const carom_world* world, uint32_t* dimensions) {
    return read_world(__func__, world, dimensions, []<int D>(const World<D>&) { return D; });
}

carom_status carom_world_time(const carom_world* world, double* time) {
    return read_world(__func__, world, time, [](auto& w) { return w.time(); });
}

carom_status carom_world_gravity(const carom_world* world, carom_vec* gravity) {
    return read_world(__func__, world, gravity, [](auto& w) { return w.gravity(); });
}

carom_status carom_world_ball_count(const carom_world* world, size_t* count) {
    return read_world(__func__, world, count, [](auto& w) { return w.ball_count(); });
}

carom_status carom_world_asleep_count(const carom_world* world, size_t* count) {
    return read_world(__func__, world, count, [](auto& w) { return w.asleep_count(); });
}

carom_status carom_world_energy(const carom_world* world, double* energy) {
    return read_world(__func__, world, energy, [](auto& w) { return w.energy(); });
}

carom_status carom_world_well_energy(const carom_world* world, double* energy) {
    return read_world(__func__, world, energy, [](auto& w) { return w.well_energy(); });
}

carom_status carom_world_max_overlap(const carom_world* world, double* overlap) {
    return read_world(__func__, world, overlap, [](auto& w) { return w.max_overlap(); });
}

carom_status carom_world_collision_counts(const carom_world* world,
                                          carom_collision_counts* counts) {
    return read_world(__func__, world, counts, [](auto& w) { return w.collision_counts(); });
}

carom_status carom_world_collision_sums(const carom_world* world, carom_collision_sums* sums) {
    return read_world(__func__, world, sums, [](auto& w) { return w.collision_sums(); });
}

carom_status carom_world_turnover(const carom_world* world, carom_turnover* turnover) {
    return read_world(__func__, world, turnover, [](auto& w) { return w.turnover(); });
}

carom_status carom_world_contacts(const carom_world* world, const carom_contact_force** contacts,
                                  size_t* count) {
    return lend_list(__func__, world, &Lent::contacts, contacts, count,
                     [](auto& w) { return w.contacts(); });
}

carom_status carom_world_stress(const carom_world* world, double stress[9]) {
    return with_world(__func__, world, [&](auto& w) {
        pointee("stress", stress);
        const std::array<double, 9> found = w.stress();
        std::copy(found.begin(), found.end(), stress);
    });
}

carom_status carom_world_hash(const carom_world* world, uint64_t* hash) {
    return read_world(__func__, world, hash, [](auto& w) { return w.hash(); });
}

carom_status carom_world_definition(const carom_world* world, carom_world_def* definition) {
    return with_world(__func__, world, [&](auto& w) {
        carom_world_def& result = pointee("definition", definition);
        result = to_c<carom_world_def>(w.definition(), world->lent.definition);
    });
}

carom_status carom_world_balls(const carom_world* world, const carom_ball_id** balls,
                               size_t* count) {
    return lend_list(__func__, world, &Lent::balls, balls, count, [&](auto& w) {
        world->lent.ball_ids.resize(w.ball_count());
        w.balls(world->lent.ball_ids);
        return std::span(world->lent.ball_ids);
    });
}

carom_status carom_world_positions(const carom_world* world, const double** coordinates,
                                   size_t* count) {
    return with_world(__func__, world, [&]<int D>(const World<D>& w) {
        static_assert(sizeof(Vec<D>) == D * sizeof(double));
        pointee("coordinates", coordinates);
        pointee("count", count);
        auto& positions = std::get<std::vector<Vec<D>>>(world->lent.positions);
        positions.resize(w.ball_count());
        w.positions(positions);
        *coordinates = reinterpret_cast<const double*>(positions.data());
        *count = positions.size();
    });
}

carom_status carom_world_orientations(const carom_world* world,
                                      const carom_quaternion** orientations, size_t* count) {
    return with_world(__func__, world, [&](auto& w) {
        static_assert(sizeof(Quaternion) == sizeof(carom_quaternion));
        pointee("orientations", orientations);
        pointee("count", count);
        std::vector<Quaternion>& kept = world->lent.orientations;
        kept.resize(w.ball_count());
        w.orientations(kept);
        *orientations = reinterpret_cast<const carom_quaternion*>(kept.data());
        *count = kept.size();
    });
}

carom_status carom_world_angles(const carom_world* world, const double** angles, size_t* count) {
    return with_world(__func__, world, [&](auto& w) {
        pointee("angles", angles);
        pointee("count", count);
        std::vector<double>& kept = world->lent.angles;
        kept.resize(w.ball_count());
        w.angles(kept);
        *angles = kept.data();
        *count = kept.size();
    });
}

carom_status carom_world_contains_ball(const carom_world* world, carom_ball_id ball,
                                       carom_bool* contains) {
    return read_world(__func__, world, contains, [&](auto& w) { return w.contains(id(ball)); });
}

carom_status carom_world_position(const carom_world* world, carom_ball_id ball,
                                  carom_vec* position) {
    return read_world(__func__, world, position, [&](auto& w) { return w.position(id(ball)); });
}

carom_status carom_world_unwrapped_position(const carom_world* world, carom_ball_id ball,
                                            carom_vec* position) {
    return read_world(__func__, world, position,
                      [&](auto& w) { return w.unwrapped_position(id(ball)); });
}

carom_status carom_world_velocity(const carom_world* world, carom_ball_id ball,
                                  carom_vec* velocity) {
    return read_world(__func__, world, velocity, [&](auto& w) { return w.velocity(id(ball)); });
}

carom_status carom_world_angular_velocity(const carom_world* world, carom_ball_id ball,
                                          carom_vec* angular_velocity) {
    return read_world(__func__, world, angular_velocity,
                      [&](auto& w) { return w.angular_velocity(id(ball)); });
}

carom_status carom_world_orientation(const carom_world* world, carom_ball_id ball,
                                     carom_quaternion* orientation) {
    return read_world(__func__, world, orientation,
                      [&](auto& w) { return w.orientation(id(ball)); });
}

carom_status carom_world_angle(const carom_world* world, carom_ball_id ball, double* angle) {
    return read_world(__func__, world, angle, [&](auto& w) { return w.angle(id(ball)); });
}

carom_status carom_world_ball(const carom_world* world, carom_ball_id ball,
                              carom_ball_def* definition) {
    return read_world(__func__, world, definition, [&](auto& w) { return w.ball(id(ball)); });
}

carom_status carom_world_ball_user(const carom_world* world, carom_ball_id ball, uint64_t* user) {
    return read_world(__func__, world, user, [&](auto& w) { return w.user(id(ball)); });
}

carom_status carom_world_steering(const carom_world* world, carom_ball_id ball,
                                  carom_steering* steering, carom_bool* is_steered) {
    return read_world(__func__, world, is_steered, [&](auto& w) {
        carom_steering& result = pointee("steering", steering);
        const auto found = w.steering(id(ball));
        if (found) result = to_c<carom_steering>(*found);
        return found.has_value();
    });
}

carom_status carom_world_source(const carom_world* world, carom_ball_id ball, uint32_t* source,
                                carom_bool* is_poured) {
    return read_world(__func__, world, is_poured, [&](auto& w) {
        uint32_t& result = pointee("source", source);
        const std::optional<std::uint32_t> found = w.source(id(ball));
        if (found) result = *found;
        return found.has_value();
    });
}

carom_status carom_world_joints(const carom_world* world, const carom_joint_id** joints,
                                size_t* count) {
    return lend_list(__func__, world, &Lent::joints, joints, count,
                     [](auto& w) { return w.joints(); });
}

carom_status carom_world_contains_joint(const carom_world* world, carom_joint_id joint,
                                        carom_bool* contains) {
    return read_world(__func__, world, contains, [&](auto& w) { return w.contains(id(joint)); });
}

carom_status carom_world_joint(const carom_world* world, carom_joint_id joint,
                               carom_joint_def* definition) {
    return read_world(__func__, world, definition, [&](auto& w) { return w.joint(id(joint)); });
}

carom_status carom_world_tension(const carom_world* world, carom_joint_id joint, double* tension) {
    return read_world(__func__, world, tension, [&](auto& w) { return w.tension(id(joint)); });
}

carom_status carom_world_obstacles(const carom_world* world, const carom_obstacle_id** obstacles,
                                   size_t* count) {
    return lend_list(__func__, world, &Lent::obstacles, obstacles, count,
                     [](auto& w) { return w.obstacles(); });
}

carom_status carom_world_contains_obstacle(const carom_world* world, carom_obstacle_id obstacle,
                                           carom_bool* contains) {
    return read_world(__func__, world, contains, [&](auto& w) { return w.contains(id(obstacle)); });
}

carom_status carom_world_obstacle(const carom_world* world, carom_obstacle_id obstacle,
                                  carom_obstacle_def* definition) {
    return with_world(__func__, world, [&](auto& w) {
        carom_obstacle_def& result = pointee("definition", definition);
        result = to_c<carom_obstacle_def>(w.obstacle(id(obstacle)), world->lent.obstacle);
    });
}

carom_status carom_world_obstacle_orientation(const carom_world* world, carom_obstacle_id obstacle,
                                              carom_quaternion* orientation) {
    return read_world(__func__, world, orientation,
                      [&](auto& w) { return w.orientation(id(obstacle)); });
}

carom_status carom_world_obstacle_rotation(const carom_world* world, carom_obstacle_id obstacle,
                                           carom_vec* rotation) {
    return read_world(__func__, world, rotation, [&](auto& w) { return w.rotation(id(obstacle)); });
}

carom_status carom_world_obstacle_user(const carom_world* world, carom_obstacle_id obstacle,
                                       uint64_t* user) {
    return read_world(__func__, world, user, [&](auto& w) { return w.user(id(obstacle)); });
}

carom_status carom_world_displacement(const carom_world* world, carom_obstacle_id obstacle,
                                      carom_vec* displacement) {
    return read_world(__func__, world, displacement,
                      [&](auto& w) { return w.displacement(id(obstacle)); });
}

carom_status carom_world_force_on(const carom_world* world, carom_obstacle_id obstacle,
                                  carom_vec* force) {
    return read_world(__func__, world, force, [&](auto& w) { return w.force_on(id(obstacle)); });
}

carom_status carom_world_impulse_on(const carom_world* world, carom_obstacle_id obstacle,
                                    carom_vec* impulse) {
    return read_world(__func__, world, impulse,
                      [&](auto& w) { return w.impulse_on(id(obstacle)); });
}

carom_status carom_world_overlapping(const carom_world* world, carom_vec centre, double radius,
                                     const carom_filter* filter, const carom_thing** things,
                                     size_t* count) {
    return lend_list(__func__, world, &Lent::overlapping, things, count, [&](auto& w) {
        return w.overlapping(required("centre", &centre), radius, defaulted("filter", filter));
    });
}

carom_status carom_world_overlapping_box(const carom_world* world, carom_vec min, carom_vec max,
                                         const carom_filter* filter, const carom_thing** things,
                                         size_t* count) {
    return lend_list(__func__, world, &Lent::overlapping_box, things, count, [&](auto& w) {
        return w.overlapping_box(required("min", &min), required("max", &max),
                                 defaulted("filter", filter));
    });
}

carom_status carom_world_cast(const carom_world* world, const carom_cast* cast,
                              const carom_filter* filter, carom_cast_hit* hit) {
    return read_world(__func__, world, hit, [&]<int D>(const World<D>& w) {
        return w.cast(required("cast", cast), defaulted("filter", filter)).value_or(CastHit<D>{});
    });
}

carom_status carom_world_preview(const carom_world* world, carom_ball_id ball,
                                 const carom_preview_options* options, const carom_leg** legs,
                                 size_t* count) {
    return lend_list(__func__, world, &Lent::legs, legs, count,
                     [&](auto& w) { return w.preview(id(ball), defaulted("options", options)); });
}

carom_status carom_world_preview_shot(const carom_world* world, const carom_ball_def* shot,
                                      const carom_preview_options* options,
                                      carom_ball_id in_place_of, const carom_leg** legs,
                                      size_t* count) {
    return lend_list(__func__, world, &Lent::legs, legs, count, [&](auto& w) {
        return w.preview_shot(required("shot", shot), defaulted("options", options),
                              id(in_place_of));
    });
}

carom_status carom_world_save(const carom_world* world, const void* attachment,
                              size_t attachment_size, const uint8_t** snapshot, size_t* size) {
    return with_world(__func__, world, [&](auto& w) {
        pointee("snapshot", snapshot);
        pointee("size", size);
        const auto text =
            array("attachment", static_cast<const char*>(attachment), attachment_size);
        world->lent.snapshot = w.save({text.data(), text.size()});
        *snapshot = world->lent.snapshot.data();
        *size = world->lent.snapshot.size();
    });
}

carom_status carom_world_attachment(const carom_world* world, const char** attachment,
                                    size_t* size) {
    return guarded(__func__, [&] {
        const std::string& text = pointee("world", world).attachment;
        pointee("attachment", attachment);
        pointee("size", size);
        *attachment = text.c_str();
        *size = text.size();
    });
}
