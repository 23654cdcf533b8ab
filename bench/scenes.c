#include "scenes.h"

#include "ring.h"
#include "support.h"

#include <stdlib.h>
#include <string.h>

void stage_check(const stage *stage, throng_status status)
{
    if (status == THRONG_OK) return;
    bool own = stage->error.status != THRONG_OK || !stage->world;
    quit(EXIT_FAILURE, "%s", own ? stage->error.message : throng_world_error(stage->world)->message);
}

void stage_open(stage *stage, const entry *entry, const conditions *conditions, int capacity)
{
    throng_world_def def = throng_default_world_def();
    def.capacity = capacity;
    def.threads = entry->threads;
    def.tasks = conditions->tasks;
    def.simd = conditions->simd;
    stage_check(stage, throng_world_create(&def, &stage->world, &stage->error));
    throng_target_def target = throng_default_target_def();
    stage_check(stage, throng_target_create(stage->world, &target, &stage->target));
}

void stage_spawn(stage *stage, const throng_archetype_def *archetype, const throng_vec3 *points, int count)
{
    throng_archetype_id id;
    stage_check(stage, throng_archetype_create(stage->world, archetype, &id));
    throng_spawn_def spawn = throng_default_spawn_def(id);
    spawn.snap_distance = 10;
    stage_check(stage, throng_agents_spawn(stage->world, &spawn, points, sizeof *points, count, NULL, 0, NULL));
}

throng_bake_def stage_bake_def(void)
{
    throng_bake_def def = throng_default_bake_def();
    def.clearance_radius = RING_RADIUS;
    return def;
}

void stage_bake(stage *stage)
{
    throng_bake_def def = stage_bake_def();
    stage_check(stage, throng_world_bake(stage->world, &def));
}

void stage_time_passes(stage *stage, const conditions *conditions)
{
    throng_settings settings = throng_default_settings();
    stage_check(stage, throng_world_get_settings(stage->world, &settings, &stage->error));
    settings.time_passes = conditions->time_passes;
    stage_check(stage, throng_world_set_settings(stage->world, &settings));
}

void stage_close(stage *stage)
{
    throng_world_destroy(stage->world);
    free(stage->script);
    free(stage);
}

void stage_spawn_walkers(stage *stage, throng_vec3 *points, int count)
{
    throng_archetype_def walker = throng_default_archetype_def();
    walker.radius = RING_RADIUS;
    walker.movement.max_speed = (throng_range){RING_MAX_SPEED, RING_MAX_SPEED};
    stage_spawn(stage, &walker, points, count);
    free(points);
}

static void build_ring(stage *stage, const entry *entry, const conditions *conditions)
{
    stage_open(stage, entry, conditions, entry->agents);
    stage_spawn_walkers(stage, ring_points(entry->agents), entry->agents);
}

static void build_boss(stage *stage, const entry *entry, const conditions *conditions)
{
    throng_archetype_def boss = throng_default_archetype_def();
    boss.radius = 5;
    boss.mass = 500;
    throng_vec3 start = {ring_extent(entry->agents) / 2 + boss.radius, 0, 0};
    stage_open(stage, entry, conditions, entry->agents + 1);
    stage_spawn_walkers(stage, ring_points_with_gap(entry->agents, start, boss.radius + RING_RADIUS), entry->agents);
    stage_spawn(stage, &boss, &start, 1);
}

static void build_pile(stage *stage, const entry *entry, const conditions *conditions)
{
    throng_vec3 *points = allocate(entry->agents, sizeof *points);
    for (int i = 0; i < entry->agents; i++) points[i].x = 20;
    stage_open(stage, entry, conditions, entry->agents);
    stage_spawn_walkers(stage, points, entry->agents);
}

static void build_scatter(stage *stage, const entry *entry, const conditions *conditions)
{
    const float side = 10000;
    uint64_t random = 1;
    throng_vec3 *points = allocate(entry->agents, sizeof *points);
    for (int i = 0; i < entry->agents; i++) {
        points[i].x = (draw_share(&random) - 0.5f) * side;
        points[i].z = (draw_share(&random) - 0.5f) * side;
    }
    stage_open(stage, entry, conditions, entry->agents);
    stage_spawn_walkers(stage, points, entry->agents);
}

const scene scenes[] = {
    {"ring", "a hex lattice closes on a standing target", build_ring},
    {"city", "spread over a street map, after a running target", build_city},
    {"storeys", "spread over a mesh of several floors, after a running target", build_storeys},
    {"terrain", "the ring, on a heightfield with boxes on it", build_terrain},
    {"boss", "the ring, with one body of radius 5 m and mass 500 kg in its midst", build_boss},
    {"pile", "all start on one point, 20 m from the target", build_pile},
    {"scatter", "spread over a square of 10 km", build_scatter},
    {"battle", "two armies charge each other, and fight", build_battle},
    {"orders", "the city, with 200 move orders in one step, each to a random street", build_orders},
};
const int scene_count = COUNT_OF(scenes);

const scene *find_scene(const char *name)
{
    for (int i = 0; i < scene_count; i++)
        if (strcmp(scenes[i].name, name) == 0) return &scenes[i];
    quit(EXIT_USAGE, "there is no scene '%s'; --list names them", name);
}
