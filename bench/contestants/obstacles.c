// Frames of a world with many obstacles: flow modifiers, breakable props or sliding crates, as the entry's scene says.
// An entry counts the obstacles, in place of agents. The level and the crowd are the same for every count. Each frame
// ends with a step, so that work which a call puts off still counts.
#include "contestant.h"
#include "ring.h"
#include "scenes.h"
#include "support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// The obstacles stand on a square lattice round the target, with this many metres between their centres.
enum { SPACING = 3, MOST_PER_SIDE = 100, LEVEL_SIDE = SPACING * MOST_PER_SIDE + 20, AGENTS = 500 };
// A frame of each kind is timed once in this many steps of the race.
enum { CREATE_PERIOD = 200, STEP_PERIOD = 10, CALL_PERIOD = 120 };
// Steps in which the first flow field is built, which would otherwise hide the cost of the obstacles.
enum { WARM_UP_STEPS = 10 };

typedef enum obstacle_kind { MODIFIERS, PROPS, CRATES } obstacle_kind;
static const char *const kind_names[] = {"modifiers", "props", "crates"};

typedef struct yard {
    entry entry;
    conditions conditions;
    stage *stage;
    throng_snapshot *snapshot;
    float shift; // the last shift of the origin along X, in metres
} yard;

static obstacle_kind find_kind(const char *name)
{
    for (int kind = 0; kind < COUNT_OF(kind_names); kind++)
        if (strcmp(kind_names[kind], name) == 0) return (obstacle_kind)kind;
    quit(EXIT_USAGE, "the scene is '%s'; for obstacles it must be modifiers, props or crates", name);
}

static entry resolve(entry entry)
{
    entry.scene = kind_names[find_kind(entry.scene)];
    return entry;
}

// Replaces the world with one that has the level and the crowd, and no obstacles.
static void open_world(void *state)
{
    yard *self = state;
    if (self->stage) stage_close(self->stage);
    stage *stage = self->stage = allocate(1, sizeof *stage);
    stage_open(stage, &self->entry, &self->conditions, AGENTS);
    uint8_t *tiles = allocate(LEVEL_SIDE * LEVEL_SIDE, 1);
    memset(tiles, THRONG_TILE_OPEN, (size_t)LEVEL_SIDE * LEVEL_SIDE);
    throng_tile_grid_def grid = throng_default_tile_grid_def(LEVEL_SIDE, LEVEL_SIDE);
    grid.origin.x = grid.origin.z = -LEVEL_SIDE / 2.0f;
    stage_check(stage, throng_world_add_tile_grid(stage->world, &grid, tiles, NULL));
    free(tiles);
    stage_bake(stage);
    stage_spawn_walkers(stage, ring_points(AGENTS), AGENTS);
    stage_time_passes(stage, &self->conditions);
}

static void add_obstacle(stage *stage, obstacle_kind kind, throng_vec3 position)
{
    const throng_vec3 half_extents = {0.4f, 0.5f, 0.4f};
    if (kind == MODIFIERS) {
        throng_modifier_def modifier = throng_default_modifier_def();
        modifier.position = position;
        modifier.half_extents = half_extents;
        stage_check(stage, throng_modifier_create(stage->world, &modifier, NULL));
    } else {
        throng_prop_def prop = throng_default_prop_def(kind == PROPS ? THRONG_PROP_BREAKABLE : THRONG_PROP_SLIDING);
        prop.position = position;
        prop.half_extents = half_extents;
        stage_check(stage, throng_prop_create(stage->world, &prop, NULL));
    }
}

static void step(void *state) { full_contestant.step(((yard *)state)->stage); }

static void add_obstacles(void *state)
{
    yard *self = state;
    obstacle_kind kind = find_kind(self->entry.scene);
    int per_side = (int)ceil(sqrt(self->entry.agents)), half = per_side / 2;
    for (int i = 0; i < self->entry.agents; i++) {
        int column = i % per_side - half, row = i / per_side - half;
        add_obstacle(self->stage, kind,
                     (throng_vec3){(float)(SPACING * column) + 1.5f, 0.5f, (float)(SPACING * row) + 1.5f});
    }
    step(self);
}

static void *create_empty(const entry *entry, const conditions *conditions)
{
    yard *self = allocate(1, sizeof *self);
    self->entry = *entry;
    self->conditions = *conditions;
    self->shift = -64;
    return self;
}

static void *create(const entry *entry, const conditions *conditions)
{
    yard *self = create_empty(entry, conditions);
    open_world(self);
    add_obstacles(self);
    for (int i = 0; i < WARM_UP_STEPS; i++) step(self);
    return self;
}

// Takes a snapshot, and then adds an obstacle in a corner, so that the restore has obstacles to put back.
static void mispredict(void *state)
{
    yard *self = state;
    const float corner = LEVEL_SIDE / 2.0f - 4;
    stage_check(self->stage, throng_world_snapshot(self->stage->world, &self->snapshot));
    add_obstacle(self->stage, find_kind(self->entry.scene), (throng_vec3){corner, 0.5f, corner});
    step(self);
}

static void restore(void *state)
{
    yard *self = state;
    stage_check(self->stage, throng_world_restore(self->stage->world, self->snapshot));
    step(self);
}

static void shift_origin(void *state)
{
    yard *self = state;
    self->shift = -self->shift;
    stage_check(self->stage, throng_world_shift_origin(self->stage->world, (throng_vec2){self->shift, 0}));
    step(self);
}

static throng_stats stats(void *state) { return full_contestant.stats(((yard *)state)->stage); }

static void destroy(void *state)
{
    yard *self = state;
    throng_snapshot_destroy(self->snapshot);
    stage_close(self->stage);
    free(self);
}

enum { MOST_OBSTACLES = MOST_PER_SIDE * MOST_PER_SIDE };

const contestant create_obstacles_contestant = {
    "create-all",          "Throng, creating them", MOST_OBSTACLES, create_empty,
    add_obstacles,         .destroy = destroy,      .stats = stats, .rest = CREATE_PERIOD - 1,
    .prepare = open_world, .resolve = resolve};
const contestant step_obstacles_contestant = {
    "step-all",     "Throng, stepping them", MOST_OBSTACLES,    create, step, .destroy = destroy,
    .stats = stats, .rest = STEP_PERIOD - 1, .resolve = resolve};
const contestant restore_obstacles_contestant = {"restore-all",
                                                 "Throng, restoring them",
                                                 MOST_OBSTACLES,
                                                 create,
                                                 restore,
                                                 .destroy = destroy,
                                                 .stats = stats,
                                                 .rest = CALL_PERIOD - 1,
                                                 .prepare = mispredict,
                                                 .resolve = resolve};
const contestant shift_obstacles_contestant = {
    "shift-all",    "Throng, shifting them", MOST_OBSTACLES,    create, shift_origin, .destroy = destroy,
    .stats = stats, .rest = CALL_PERIOD - 1, .resolve = resolve};
