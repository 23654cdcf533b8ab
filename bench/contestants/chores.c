// What a game asks of Throng besides its steps. The steps of "full" run between, untimed.
#include "contestant.h"
#include "scenes.h"
#include "support.h"

#include <stdlib.h>

// A chore is done once in this many steps of the race, after this many of its world.
enum { PERIOD = 10, STEPS_BETWEEN = 3 };

typedef struct chores {
    stage *stage;
    throng_instance *instances;
    throng_snapshot *snapshot;
} chores;

static void *create(const entry *entry, const conditions *conditions)
{
    chores *self = allocate(1, sizeof *self);
    self->stage = full_contestant.create(entry, conditions);
    self->instances = allocate(throng_agent_count(self->stage->world), sizeof *self->instances);
    return self;
}

static void step_once(void *state) { full_contestant.step(((chores *)state)->stage); }

static void step_on(void *state)
{
    for (int i = 0; i < STEPS_BETWEEN; i++) step_once(state);
}

static void fill_instances(void *state)
{
    chores *self = state;
    throng_world *world = self->stage->world;
    throng_instance_def def = throng_default_instance_def();
    int32_t count;
    stage_check(self->stage,
                throng_write_instances(world, &def, self->instances, throng_agent_count(world), &count, NULL));
}

static void take_snapshot(void *state)
{
    chores *self = state;
    stage_check(self->stage, throng_world_snapshot(self->stage->world, &self->snapshot));
}

// As netcode would: it keeps some steps, and mispredicts as many.
static void mispredict(void *state)
{
    step_on(state);
    take_snapshot(state);
    step_on(state);
}

static void restore(void *state)
{
    chores *self = state;
    stage_check(self->stage, throng_world_restore(self->stage->world, self->snapshot));
}

// It ticks in every step, and all who are out of view are candidates.
static void *create_recycling(const entry *entry, const conditions *conditions)
{
    chores *self = create(entry, conditions);
    stage *stage = self->stage;
    throng_settings settings = throng_default_settings();
    stage_check(stage, throng_world_get_settings(stage->world, &settings, &stage->error));
    settings.time_passes = settings.recycler.enabled = true;
    settings.recycler.tick_interval = settings.recycler.grace_time = 0;
    stage_check(stage, throng_world_set_settings(stage->world, &settings));
    return self;
}

static void follow_player(void *state)
{
    stage *stage = ((chores *)state)->stage;
    throng_target_def player = throng_default_target_def();
    stage_check(stage, throng_target_get(stage->world, stage->target, &player, &stage->error));
    throng_vec3 at = player.position;
    throng_camera_def camera = throng_default_camera_def((throng_vec3){at.x, at.y + 22, at.z + 12}, at);
    throng_view view;
    stage_check(stage, throng_camera_view(&camera, &view, &stage->error));
    stage_check(stage, throng_world_set_views(stage->world, &view, 0, 1));
}

static throng_stats stats(void *state) { return full_contestant.stats(((chores *)state)->stage); }
static double population_ms(void *state) { return stats(state).pass_ms[THRONG_PASS_POPULATION]; }

static void destroy(void *state)
{
    chores *self = state;
    stage_close(self->stage);
    free(self->instances);
    free(self);
}

const contestant instances_contestant = {"instances",    "Throng, instances", THRONG_MAX_AGENTS, create,
                                         fill_instances, .destroy = destroy,  .stats = stats,    .prepare = step_once};
const contestant recycler_contestant = {"recycler",
                                        "Throng, a recycler tick",
                                        THRONG_MAX_AGENTS,
                                        create_recycling,
                                        step_once,
                                        .destroy = destroy,
                                        .stats = stats,
                                        .rest = PERIOD - 1,
                                        .prepare = follow_player,
                                        .part_ms = population_ms};
const contestant snapshot_contestant = {"snapshot",     "Throng, a snapshot", THRONG_MAX_AGENTS,
                                        create,         take_snapshot,        .destroy = destroy,
                                        .stats = stats, .rest = PERIOD - 1,   .prepare = step_on};
const contestant restore_contestant = {
    "restore",      "Throng, a restore", THRONG_MAX_AGENTS,    create, restore, .destroy = destroy,
    .stats = stats, .rest = PERIOD - 1,  .prepare = mispredict};
