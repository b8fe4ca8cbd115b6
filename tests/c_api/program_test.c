/* The C API from C99. */
#include <carom/carom.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(int holds, const char* claim, int line) {
    if (holds) return;
    fprintf(stderr, "line %d: not true: %s\nlast error: %s\n", line, claim, carom_last_error());
    exit(1);
}

#define CHECK(claim) check(claim, #claim, __LINE__)
#define OK(call) check((call) == CAROM_OK, #call, __LINE__)

static int is_near(double value, double expected) {
    return value > expected - 1e-6 && value < expected + 1e-6;
}

static carom_world* open_space(uint32_t dimensions) {
    carom_world_def definition = carom_world_def_default();
    carom_world* world = NULL;
    definition.dimensions = dimensions;
    OK(carom_world_create(&definition, &world));
    return world;
}

static carom_ball_id add_ball(carom_world* world, carom_vec position, carom_vec velocity) {
    carom_ball_def definition = carom_ball_def_default();
    carom_ball_id ball;
    definition.position = position;
    definition.velocity = velocity;
    definition.radius = 0.5;
    OK(carom_world_add_ball(world, &definition, &ball));
    return ball;
}

static void a_glancing_shot_at_a_peg_goes_as_its_preview_says(uint32_t dimensions) {
    const double root_3 = 1.7320508075688772;
    carom_world* world = open_space(dimensions);
    const carom_ball_id ball = add_ball(world, (carom_vec){-5, 0.5, 0}, (carom_vec){10, 0, 0});
    carom_obstacle_def definition = carom_obstacle_def_default();
    carom_obstacle_id peg;
    definition.radius = 0.5;
    OK(carom_world_add_obstacle(world, &definition, &peg));

    const carom_leg* legs;
    size_t count;
    OK(carom_world_preview(world, ball, NULL, &legs, &count));
    CHECK(count == 2 && CAROM_SAME_ID(legs[1].hit.obstacle, peg));
    CHECK(is_near(legs[1].time, (5 - root_3 / 2) / 10));
    CHECK(is_near(legs[1].velocity.x, -5) && is_near(legs[1].velocity.y, 5 * root_3));

    carom_advance_options options = carom_advance_options_default();
    carom_advance_result result;
    carom_vec velocity;
    options.stop_at = CAROM_EVENT_HIT;
    OK(carom_world_advance(world, 1, &options, &result));
    OK(carom_world_velocity(world, ball, &velocity));
    CHECK(result.stop == CAROM_STOP_EVENT && result.time == legs[1].time);
    CHECK(velocity.x == legs[1].velocity.x && velocity.y == legs[1].velocity.y);
    carom_world_destroy(world);
}

static void a_fast_ball_enters_and_leaves_a_thin_sensor_once(uint32_t dimensions) {
    const carom_vec line[] = {{10, -1, 0}, {10, 1, 0}};
    carom_world* world = open_space(dimensions);
    carom_obstacle_def sensor = carom_obstacle_def_default();
    sensor.type = CAROM_OBSTACLE_CHAIN;
    sensor.points = line;
    sensor.point_count = 2;
    sensor.sensor = 1;
    OK(carom_world_add_obstacle(world, &sensor, NULL));
    add_ball(world, (carom_vec){0, 0, 0}, (carom_vec){1e6, 0, 0});

    carom_advance_options options = carom_advance_options_default();
    const carom_event* events;
    size_t count;
    options.record = CAROM_EVENT_ALL;
    OK(carom_world_advance_to(world, 1, &options, NULL));
    OK(carom_world_events(world, &events, &count));
    CHECK(count == 2);
    CHECK(events[0].type == CAROM_EVENT_SENSOR_ENTER && is_near(events[0].time * 1e6, 9.5));
    CHECK(events[1].type == CAROM_EVENT_SENSOR_EXIT && is_near(events[1].time * 1e6, 10.5));
    carom_world_destroy(world);
}

static void a_snapshot_brings_back_its_dimensions_handles_and_attachment(uint32_t dimensions) {
    carom_world* world = open_space(dimensions);
    const carom_ball_id ball = add_ball(world, (carom_vec){1, 2, 0}, (carom_vec){3, 0, 0});
    carom_world* loaded = NULL;
    const uint8_t* snapshot;
    size_t size;
    OK(carom_world_save(world, "level 7", 7, &snapshot, &size));
    CHECK(carom_world_load(snapshot, size - 1, &loaded) == CAROM_BAD_ARGUMENT && loaded == NULL);
    OK(carom_world_load(snapshot, size, &loaded));
    carom_world_destroy(world);

    const char* attachment;
    uint32_t loaded_dimensions;
    carom_vec position;
    OK(carom_world_attachment(loaded, &attachment, &size));
    CHECK(size == 7 && strcmp(attachment, "level 7") == 0);
    OK(carom_world_dimensions(loaded, &loaded_dimensions));
    CHECK(loaded_dimensions == dimensions);
    OK(carom_world_advance(loaded, 2, NULL, NULL));
    OK(carom_world_position(loaded, ball, &position));
    CHECK(position.x == 7 && position.y == 2 && position.z == 0);
    carom_world_destroy(loaded);
}

int main(void) {
    CHECK(strcmp(carom_last_error(), "") == 0);
    for (uint32_t dimensions = 2; dimensions <= 3; ++dimensions) {
        a_glancing_shot_at_a_peg_goes_as_its_preview_says(dimensions);
        a_fast_ball_enters_and_leaves_a_thin_sensor_once(dimensions);
        a_snapshot_brings_back_its_dimensions_handles_and_attachment(dimensions);
    }
    return 0;
}
