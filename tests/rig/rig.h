// A rig: a world under test, driven and watched in scene coordinates. Any call that the world refuses fails the test.
#ifndef THRONG_TESTS_RIG_RIG_H
#define THRONG_TESTS_RIG_RIG_H

#include "rig/check.h"
#include "rig/plan.h"
#include "throng/throng.h"

// A body counts as in a wall when it reaches further into one than this share of its radius.
#define WALL_TOLERANCE 0.1
// The longest that rig_run goes without looking at the agents, in seconds.
#define GLANCE 0.1

// An agent, as the rig last saw it.
typedef struct watched {
    throng_agent_id id;
    point at, velocity;
    double height;  // of its feet
    point mark;     // where it was spawned, or at the last rig_mark
    double strayed; // the furthest that it has been from there
    double radius;
    int arrivals; // events
    int mishaps;  // crushes and falls
} watched;

// A run of a rig's agents.
typedef struct group {
    int first, count;
} group;

typedef struct rig {
    throng_world *world;
    frame frame;
    throng_settings settings; // change these, then call rig_apply_settings
    double time;              // seconds
    double jitter;            // how far formations stray from their lattice, in metres
    float height;             // at which agents are spawned
    float clearance;          // of bakes; 0 leaves it to them
    uint64_t random;
    plan plan; // without tiles, there is no level
    throng_collider_id collider;
    watched *agents; // in order of spawning
    int count;
    int not_finite;   // sightings of an agent with a NaN or an infinity
    double intrusion; // the deepest that a body has been seen in a wall, as a share of its radius
    uint64_t digest;  // of whatever else a test has taken note of
} rig;

#define rig_must(rig, call) rig_expect_ok(rig, call, __FILE__, __LINE__)
void rig_expect_ok(const rig *rig, throng_status status, const char *file, int line);

// The settings are the defaults, with the events that it counts on.
rig *rig_open_in(const throng_world_def *def, frame frame);
// A default world, in which scene and world coordinates agree.
rig *rig_open(void);
void rig_free(rig *rig);
// Fails if there was ever a NaN or a body in a wall, and frees the rig.
void rig_close(rig *rig);

void rig_apply_settings(rig *rig);
// Bakes a plan in place of the last one, and takes over its tiles.
void rig_build(rig *rig, plan plan);

// The same with a mesh, which any frame can turn.
void rig_build_mesh(rig *rig, plan plan);
// Adds a box over an area, between two heights.
throng_collider_id rig_box(rig *rig, box area, double low, double high);
// Adds a collider whose position and rotation are still to be given, at a point and a height.
throng_collider_id rig_collider(rig *rig, throng_collider_def def, point at, double height);
// Adds a slope that runs along X over an area.
void rig_ramp(rig *rig, box area, double height_at_min_x, double height_at_max_x);
void rig_bake(rig *rig);

throng_target_id rig_target(rig *rig, throng_target_def def, point at);
throng_target_id rig_prey(rig *rig, point at);
throng_target_id rig_destination(rig *rig, point at);
void rig_move_target(rig *rig, throng_target_id target, point to);

// Runs one step, or the whole number of steps nearest to a time.
void rig_step(rig *rig);
void rig_run(rig *rig, double seconds);
// Moves a target at a steady velocity before each step.
void rig_run_moving(rig *rig, double seconds, throng_target_id target, point velocity);
// Brings `agents` up to date. Stepping and spawning do so themselves.
void rig_look(rig *rig);
// Marks where each agent is now.
void rig_mark(rig *rig);

// One field of one agent. The integer form serves flags and enums too.
int32_t rig_int(const rig *rig, int agent, throng_agent_field field);
double rig_float(const rig *rig, int agent, throng_agent_field field);
void rig_write(rig *rig, int agent, throng_agent_field field, const void *value);

static inline group rig_everyone(const rig *rig) { return (group){0, rig->count}; }

// Spawning

// A new archetype, and the way to spawn it; `target` may be NO_TARGET.
#define NO_TARGET ((throng_target_id){0, 0})
throng_spawn_def rig_kind(rig *rig, const throng_archetype_def *def, throng_target_id target);
// The same for the default archetype.
throng_spawn_def rig_people(rig *rig, throng_target_id target);

// Returns the agent's place in `agents`.
int rig_spawn(rig *rig, throng_spawn_def def, point at);
// Ranks of `abreast` along Z, on a square lattice.
group rig_spawn_block(rig *rig, throng_spawn_def def, point centre, int count, int abreast, double spacing);
// A square block on a lattice of 1.2 m.
group rig_spawn_square(rig *rig, throng_spawn_def def, point centre, int count);
// A hexagonal lattice of 1.2 m round a hole.
group rig_spawn_ring(rig *rig, throng_spawn_def def, point centre, int count, double hole_radius);
// All on one point.
group rig_spawn_pile(rig *rig, throng_spawn_def def, point at, int count);

#endif
