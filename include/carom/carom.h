/* Exact collisions of balls in 2D and 3D: the C API, for C99 and for bindings.
 *
 * It mirrors the C++ API: World::add_ball is carom_world_add_ball, BallDef is carom_ball_def, and
 * fields have the same names, meanings and defaults. Its own rules:
 *
 * - A call that can fail returns a carom_status. Its results go to its last arguments, which a
 *   failure leaves as they were.
 * - A pointer must not be null, unless its comment says so or its count is 0.
 * - One set of calls serves both dimensions. In a 2D world each z is 0, but for angular velocities.
 * - A struct that has a carom_..._default() function must start as that function's result.
 * - A list that a world gives is lent. It stays valid until the same function is next called on
 *   that world, or the world is destroyed. So even reads of one world must not run in parallel.
 */
#ifndef CAROM_CAROM_H
#define CAROM_CAROM_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors ---- */

typedef int32_t carom_status;
enum {
    CAROM_OK = 0,
    CAROM_BAD_ARGUMENT = 1,  /* Nothing has changed. */
    CAROM_OUT_OF_MEMORY = 2, /* If the call changes a world, that is now fit only to destroy. */
    CAROM_INTERNAL_ERROR = 3 /* A bug in carom. The same holds. */
};

/* Why the last call that failed on this thread did so, or "". Valid until the next failure. */
const char* carom_last_error(void);
/* Such as "0.1.0". */
const char* carom_version(void);
/* Snapshots, replays and hashes agree bit for bit only where this is the same. */
uint32_t carom_physics_revision(void);

/* ---- Values ---- */

typedef uint32_t carom_bool;   /* 0 is false, and anything else true. */
typedef double carom_optional; /* A number that is not negative, or CAROM_UNSET. */
#define CAROM_UNSET (-1.0)
#define CAROM_ALL_GROUPS 0xffffffffu

typedef struct carom_vec {
    double x, y, z;
} carom_vec;

/* Room for the fields of later versions. Leave it as carom filled it. */
typedef struct carom_reserved {
    uint64_t words[16];
} carom_reserved;

/* Handles. One of zeros names nothing. */
typedef struct carom_ball_id {
    uint32_t index, generation;
} carom_ball_id;

typedef struct carom_obstacle_id {
    uint32_t index, generation;
} carom_obstacle_id;

#define CAROM_SAME_ID(a, b) ((a).index == (b).index && (a).generation == (b).generation)

/* ---- Definitions ---- */

typedef struct carom_ball_def {
    carom_vec position;
    carom_vec velocity;
    carom_vec angular_velocity; /* In 2D, z is the anticlockwise spin. */
    double radius;              /* Required. */
    double mass;
    double inertia; /* I / m r^2 */
    carom_optional restitution;
    carom_optional friction;
    double gravity_scale;
    double growth; /* The rate at which the radius changes, until it is final_radius. */
    carom_optional final_radius;
    uint64_t user; /* Yours: a number, or a pointer. */
    uint32_t group;
    uint32_t mask;
    uint32_t material;
    carom_bool asleep;
    carom_bool pocketed;
    uint32_t padding;
    carom_reserved reserved;
} carom_ball_def;

/* How an obstacle moves, whatever hits it. */
typedef struct carom_motion {
    carom_vec velocity;
    carom_vec angular_velocity; /* In 2D only z counts, and is anticlockwise. */
    carom_vec pivot;            /* Zero, unless has_pivot. */
    carom_optional duration;    /* It stops after exactly this long. */
    carom_bool has_pivot;
    uint32_t padding;
    carom_reserved reserved;
} carom_motion;

enum {
    CAROM_OBSTACLE_PEG = 0,   /* position, radius */
    CAROM_OBSTACLE_PLANE = 1, /* position, normal */
    CAROM_OBSTACLE_CHAIN = 2, /* points, closed, radius */
    CAROM_OBSTACLE_BOWL = 3,  /* position, radius */
    CAROM_OBSTACLE_POCKET = 4 /* position, radius */
};

typedef struct carom_obstacle_def {
    uint32_t type; /* CAROM_OBSTACLE_... */
    carom_bool sensor;
    carom_vec position;
    carom_vec normal;
    double radius;
    carom_optional restitution;
    carom_optional friction;
    double kick; /* A bumper adds this speed to each bounce. */
    carom_motion motion;
    uint64_t user;
    uint32_t group;
    uint32_t mask;
    uint32_t material;
    carom_bool closed;
    carom_reserved reserved;
    size_t point_count;
    const carom_vec* points; /* Copied by the call that reads them, like every array. */
} carom_obstacle_def;

/* While min and max are both zero there is no box, and space is open. */
typedef struct carom_box {
    carom_vec min;
    carom_vec max;
    carom_optional restitution;
    carom_optional friction;
    carom_bool periodic[3];
    uint32_t material;
    carom_reserved reserved;
} carom_box;

typedef struct carom_rest_def {
    carom_optional tick;
    carom_optional speed;
    carom_bool sleep;
    uint32_t padding;
    carom_reserved reserved;
} carom_rest_def;

typedef struct carom_cloth_def {
    double sliding;
    double rolling;
    double spinning;
    double gravity;
    double cushion_height;
    carom_bool ball_throw;
    uint32_t padding;
    carom_reserved reserved;
} carom_cloth_def;

typedef struct carom_material_pair {
    uint32_t a, b;
    carom_optional restitution;
    carom_optional friction;
    carom_reserved reserved;
} carom_material_pair;

typedef struct carom_gravity_change {
    double time;
    carom_vec gravity;
} carom_gravity_change;

typedef struct carom_world_def {
    uint32_t dimensions; /* 2, which is the default, or 3. */
    carom_bool has_cloth;
    carom_box box;
    carom_vec gravity;
    double time;
    double restitution;
    double friction;
    double rolling_resistance;
    double deceleration;
    carom_rest_def rest;
    carom_cloth_def cloth; /* Counts only if has_cloth. */
    carom_reserved reserved;
    size_t timeline_count;
    const carom_gravity_change* timeline;
    size_t obstacle_count;
    const carom_obstacle_def* obstacles;
    size_t material_count;
    const carom_material_pair* materials;
} carom_world_def;

carom_ball_def carom_ball_def_default(void);
carom_motion carom_motion_default(void);
carom_obstacle_def carom_obstacle_def_default(void);
carom_rest_def carom_rest_def_default(void);
carom_material_pair carom_material_pair_default(void);
carom_world_def carom_world_def_default(void);

/* ---- Worlds ---- */

typedef struct carom_world carom_world;

carom_status carom_world_create(const carom_world_def* definition, carom_world** world);
/* The copy goes on with the same bits, and the same handles serve it. */
carom_status carom_world_copy(const carom_world* world, carom_world** copy);
/* Makes `world` a copy of `source`, as for a rollback. */
carom_status carom_world_assign(carom_world* world, const carom_world* source);
/* Does nothing with null. */
void carom_world_destroy(carom_world* world);

/* ---- Edits ---- */

/* Here and in carom_world_add_obstacle, the last argument may be null. */
carom_status carom_world_add_ball(carom_world* world, const carom_ball_def* definition,
                                  carom_ball_id* ball);
carom_status carom_world_set_ball(carom_world* world, carom_ball_id ball,
                                  const carom_ball_def* definition);
carom_status carom_world_set_position(carom_world* world, carom_ball_id ball, carom_vec position);
carom_status carom_world_set_velocity(carom_world* world, carom_ball_id ball, carom_vec velocity);
carom_status carom_world_push(carom_world* world, carom_ball_id ball, carom_vec impulse);
carom_status carom_world_set_ball_user(carom_world* world, carom_ball_id ball, uint64_t user);
carom_status carom_world_remove_ball(carom_world* world, carom_ball_id ball);

carom_status carom_world_add_obstacle(carom_world* world, const carom_obstacle_def* definition,
                                      carom_obstacle_id* obstacle);
carom_status carom_world_set_obstacle(carom_world* world, carom_obstacle_id obstacle,
                                      const carom_obstacle_def* definition);
carom_status carom_world_set_motion(carom_world* world, carom_obstacle_id obstacle,
                                    const carom_motion* motion);
carom_status carom_world_set_obstacle_user(carom_world* world, carom_obstacle_id obstacle,
                                           uint64_t user);
carom_status carom_world_remove_obstacle(carom_world* world, carom_obstacle_id obstacle);

carom_status carom_world_set_gravity(carom_world* world, carom_vec gravity);
carom_status carom_world_set_restitution(carom_world* world, double restitution);
carom_status carom_world_set_friction(carom_world* world, double friction);
carom_status carom_world_set_rest(carom_world* world, const carom_rest_def* rest);

/* ---- Time and events ---- */

/* Joined with | they make a set. */
enum {
    CAROM_EVENT_HIT = 1,
    CAROM_EVENT_CONTACT_BEGIN = 2,
    CAROM_EVENT_CONTACT_END = 4,
    CAROM_EVENT_SENSOR_ENTER = 8,
    CAROM_EVENT_SENSOR_EXIT = 16,
    CAROM_EVENT_SLEEP = 32,
    CAROM_EVENT_WAKE = 64,
    CAROM_EVENT_JAM = 128,
    CAROM_EVENT_POCKET = 256,
    CAROM_EVENT_ALL = 511
};

typedef struct carom_advance_options {
    uint64_t max_collisions;
    uint32_t record;  /* The events to keep for carom_world_events. */
    uint32_t stop_at; /* Stop at the first event of these types. */
    carom_bool until_rest;
    uint32_t threads; /* The most that it may use, or 0 for one on each core. */
    uint64_t max_work;
    struct {
        uint64_t words[15];
    } reserved; /* What is left of a carom_reserved. */
} carom_advance_options;

enum { CAROM_STOP_REACHED = 0, CAROM_STOP_BUDGET = 1, CAROM_STOP_REST = 2, CAROM_STOP_EVENT = 3 };

typedef struct carom_advance_result {
    double time;
    uint32_t stop; /* CAROM_STOP_... */
    uint32_t padding;
    uint64_t reserved[4];
} carom_advance_result;

enum { CAROM_KIND_NONE = 0, CAROM_KIND_BALL = 1, CAROM_KIND_WALL = 2, CAROM_KIND_OBSTACLE = 3 };

enum {
    CAROM_WALL_XMIN = 0,
    CAROM_WALL_XMAX = 1,
    CAROM_WALL_YMIN = 2,
    CAROM_WALL_YMAX = 3,
    CAROM_WALL_ZMIN = 4,
    CAROM_WALL_ZMAX = 5
};

/* A ball, a wall or an obstacle. The handles that do not apply name nothing. */
typedef struct carom_thing {
    uint32_t kind; /* CAROM_KIND_... */
    uint32_t wall; /* CAROM_WALL_... */
    carom_ball_id ball;
    carom_obstacle_id obstacle;
} carom_thing;

typedef struct carom_event {
    double time;
    uint32_t type; /* One of CAROM_EVENT_... */
    uint32_t padding;
    carom_ball_id ball;
    carom_thing other;
    carom_vec point;
    carom_vec normal; /* From `ball` towards `other`. */
    double impulse;
    double closing_speed;
    uint64_t reserved[4];
} carom_event;

carom_advance_options carom_advance_options_default(void);

/* In these two, `options` and `result` may be null. */
carom_status carom_world_advance(carom_world* world, double duration,
                                 const carom_advance_options* options,
                                 carom_advance_result* result);
carom_status carom_world_advance_to(carom_world* world, double time,
                                    const carom_advance_options* options,
                                    carom_advance_result* result);
/* What the last advance was asked to record, in time order. */
carom_status carom_world_events(const carom_world* world, const carom_event** events,
                                size_t* count);

/* ---- Reading ---- */

typedef struct carom_collision_counts {
    uint64_t ball, wall, obstacle;
} carom_collision_counts;

typedef struct carom_collision_sums {
    double virial;
    double wall_impulse[6];
} carom_collision_sums;

carom_status carom_world_dimensions(const carom_world* world, uint32_t* dimensions);
carom_status carom_world_time(const carom_world* world, double* time);
carom_status carom_world_gravity(const carom_world* world, carom_vec* gravity);
carom_status carom_world_ball_count(const carom_world* world, size_t* count);
carom_status carom_world_asleep_count(const carom_world* world, size_t* count);
carom_status carom_world_energy(const carom_world* world, double* energy);
carom_status carom_world_max_overlap(const carom_world* world, double* overlap);
carom_status carom_world_collision_counts(const carom_world* world, carom_collision_counts* counts);
carom_status carom_world_collision_sums(const carom_world* world, carom_collision_sums* sums);
carom_status carom_world_hash(const carom_world* world, uint64_t* hash);
/* Its arrays are lent. */
carom_status carom_world_definition(const carom_world* world, carom_world_def* definition);

carom_status carom_world_balls(const carom_world* world, const carom_ball_id** balls,
                               size_t* count);
/* x, y and in 3D z for each of `count` balls, in the order of carom_world_balls. */
carom_status carom_world_positions(const carom_world* world, const double** coordinates,
                                   size_t* count);
carom_status carom_world_contains_ball(const carom_world* world, carom_ball_id ball,
                                       carom_bool* contains);
carom_status carom_world_position(const carom_world* world, carom_ball_id ball,
                                  carom_vec* position);
carom_status carom_world_velocity(const carom_world* world, carom_ball_id ball,
                                  carom_vec* velocity);
carom_status carom_world_ball(const carom_world* world, carom_ball_id ball,
                              carom_ball_def* definition);
carom_status carom_world_ball_user(const carom_world* world, carom_ball_id ball, uint64_t* user);

carom_status carom_world_obstacles(const carom_world* world, const carom_obstacle_id** obstacles,
                                   size_t* count);
carom_status carom_world_contains_obstacle(const carom_world* world, carom_obstacle_id obstacle,
                                           carom_bool* contains);
/* The obstacle where it is now. Its points are lent. */
carom_status carom_world_obstacle(const carom_world* world, carom_obstacle_id obstacle,
                                  carom_obstacle_def* definition);
/* How far it has turned since it was added or set. In 2D, z is the angle. */
carom_status carom_world_obstacle_rotation(const carom_world* world, carom_obstacle_id obstacle,
                                           carom_vec* rotation);
carom_status carom_world_obstacle_user(const carom_world* world, carom_obstacle_id obstacle,
                                       uint64_t* user);

/* ---- Queries ---- */

typedef struct carom_filter {
    uint32_t mask;
    carom_bool sensors; /* Whether sensors and pockets count. */
    carom_ball_id ignore;
    carom_reserved reserved;
} carom_filter;

/* A ball that is moved along a line. With no radius, a ray. */
typedef struct carom_cast {
    carom_vec origin;
    carom_vec direction;
    double radius;
    double distance;
    carom_reserved reserved;
} carom_cast;

typedef struct carom_cast_hit {
    carom_thing thing; /* Of CAROM_KIND_NONE if the cast met nothing. */
    double distance;
    carom_vec point;
    carom_vec normal;
    uint64_t reserved[4];
} carom_cast_hit;

typedef struct carom_preview_options {
    uint64_t hits;
    double duration;
    uint64_t max_steps;
    carom_reserved reserved;
} carom_preview_options;

/* A stretch of a path: position + velocity t + acceleration t^2 / 2, for the t since `time`. */
typedef struct carom_leg {
    double time;
    carom_vec position;
    carom_vec velocity;
    carom_vec acceleration;
    carom_thing hit;
    uint64_t reserved[4];
} carom_leg;

carom_filter carom_filter_default(void);
carom_cast carom_cast_default(void);
carom_preview_options carom_preview_options_default(void);

/* In these four, `filter` and `options` may be null. */
carom_status carom_world_overlapping(const carom_world* world, carom_vec centre, double radius,
                                     const carom_filter* filter, const carom_thing** things,
                                     size_t* count);
carom_status carom_world_overlapping_box(const carom_world* world, carom_vec min, carom_vec max,
                                         const carom_filter* filter, const carom_thing** things,
                                         size_t* count);
carom_status carom_world_cast(const carom_world* world, const carom_cast* cast,
                              const carom_filter* filter, carom_cast_hit* hit);
carom_status carom_world_preview(const carom_world* world, carom_ball_id ball,
                                 const carom_preview_options* options, const carom_leg** legs,
                                 size_t* count);

/* ---- Snapshots ---- */

/* The contents of a .carom file, which are lent. `attachment` is any bytes of yours. */
carom_status carom_world_save(const carom_world* world, const void* attachment,
                              size_t attachment_size, const uint8_t** snapshot, size_t* size);
/* The world has the snapshot's dimensions. */
carom_status carom_world_load(const void* snapshot, size_t size, carom_world** world);
/* The attachment of the snapshot that the world was loaded from, followed by a zero byte that
 * `size` does not count. Valid until the world is destroyed. Copies do not take it along. */
carom_status carom_world_attachment(const carom_world* world, const char** attachment,
                                    size_t* size);

/* ---- Billiards, in 2D: metres, kilograms, seconds and radians ---- */

enum { CAROM_BILLIARDS_POOL = 0, CAROM_BILLIARDS_SNOOKER = 1, CAROM_BILLIARDS_CAROM = 2 };

/* In radii. A tip that is further from the centre slips off the ball. */
#define CAROM_MISCUE_LIMIT 0.5

typedef struct carom_cue_strike {
    double speed; /* Of the cue. */
    carom_vec direction;
    carom_vec tip; /* In radii from the centre, seen along the cue: x to the right, and y up. */
    double elevation;
    double cue_mass;
    carom_reserved reserved;
} carom_cue_strike;

carom_cue_strike carom_cue_strike_default(void);

/* The arrays that these two give are constants, and stay valid. */
carom_status carom_billiard_table(uint32_t game, carom_world_def* definition);
carom_status carom_billiard_rack(uint32_t game, const carom_ball_def** balls, size_t* count);
/* The ball as the strike sets it off, for carom_world_set_ball. `result` may be `ball`. */
carom_status carom_struck(const carom_ball_def* ball, const carom_cue_strike* strike,
                          carom_ball_def* result);

#ifdef __cplusplus
}
#endif

#endif
