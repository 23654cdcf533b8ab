// Throng's work on a scene's level, without its crowd: a whole bake, and a door that slides to and fro.
#include "contestant.h"
#include "scenes.h"
#include "support.h"

#include <stdlib.h>

typedef struct works {
    stage *stage;
    throng_modifier_def door;
    throng_modifier_id door_id;
} works;

static void *create(const entry *entry, const conditions *conditions)
{
    works *works = allocate(1, sizeof *works);
    stage *stage = works->stage = allocate(1, sizeof *stage);
    find_scene(entry->scene)->build(stage, entry, conditions);
    int count = throng_agent_count(stage->world);
    throng_agent_id *ids = allocate(count, sizeof *ids);
    stage_check(stage,
                throng_agents_read(stage->world, NULL, 0, count, THRONG_AGENT_ID, ids, sizeof *ids, &stage->error));
    stage_check(stage, throng_agents_despawn(stage->world, ids, sizeof *ids, count));
    free(ids);
    return works;
}

static void bake(void *state) { stage_bake(((works *)state)->stage); }

static void *create_door(const entry *entry, const conditions *conditions)
{
    works *works = create(entry, conditions);
    works->door = throng_default_modifier_def();
    works->door.position.x = 1;
    works->door.half_extents = (throng_vec3){2, 3, 0.2f};
    stage_check(works->stage, throng_modifier_create(works->stage->world, &works->door, &works->door_id));
    return works;
}

static void slide_door(void *state)
{
    works *works = state;
    works->door.position.x *= -1;
    stage_check(works->stage, throng_modifier_set(works->stage->world, works->door_id, &works->door));
}

// The memory is the surface's.
static throng_stats stats(void *state)
{
    stage *stage = ((works *)state)->stage;
    throng_stats stats = {.size = sizeof stats};
    throng_surface_info info = {.size = sizeof info};
    stage_check(stage, throng_world_get_stats(stage->world, &stats, &stage->error));
    stage_check(stage, throng_surface_get_info(throng_world_surface(stage->world), &info, &stage->error));
    stats.memory_bytes = info.memory_bytes;
    return stats;
}

static void destroy(void *state)
{
    stage_close(((works *)state)->stage);
    free(state);
}

const contestant bake_contestant = {"bake", "Throng's bake",    THRONG_MAX_AGENTS, create,
                                    bake,   .destroy = destroy, .stats = stats,    .rest = BAKE_REST};
const contestant door_contestant = {"door",     "Throng, a door's move", THRONG_MAX_AGENTS, create_door,
                                    slide_door, .destroy = destroy,      .stats = stats};
