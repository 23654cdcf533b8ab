#include "support/fixture.h"

throng_world_def small_world_def(int32_t capacity)
{
    throng_world_def def = throng_default_world_def();
    def.capacity = capacity;
    def.threads = 1;
    return def;
}

throng_world *world_from(throng_world_def def)
{
    throng_world *world;
    throng_error error;
    assert_that(throng_world_create(&def, &world, &error) == THRONG_OK, "%s", error.message);
    throng_archetype_def walker = throng_default_archetype_def();
    assert_ok(throng_archetype_create(world, &walker, NULL));
    return world;
}

throng_world *small_world(int32_t capacity) { return world_from(small_world_def(capacity)); }

throng_settings settings_of(const throng_world *world)
{
    throng_settings settings = throng_default_settings();
    assert_ok(throng_world_get_settings(world, &settings, NULL));
    return settings;
}

throng_stats stats_of(const throng_world *world)
{
    throng_stats stats = {.size = sizeof stats};
    assert_ok(throng_world_get_stats(world, &stats, NULL));
    return stats;
}

static throng_target_id add_target(throng_world *world, float x, float z, bool destination)
{
    throng_target_def def = throng_default_target_def();
    def.position = (throng_vec3){x, 0, z};
    def.destination = destination;
    throng_target_id id;
    assert_ok(throng_target_create(world, &def, &id));
    return id;
}

throng_target_id add_prey(throng_world *world, float x, float z) { return add_target(world, x, z, false); }
throng_target_id add_destination(throng_world *world, float x, float z) { return add_target(world, x, z, true); }

throng_agent_id add_walker(throng_world *world, float x, float z)
{
    throng_spawn_def def = throng_default_spawn_def(WALKER);
    throng_agent_id id;
    assert_ok(throng_agent_spawn(world, &def, (throng_vec3){x, 0, z}, &id));
    return id;
}

void add_walkers(throng_world *world, float x, float z, int32_t count, throng_agent_id *ids)
{
    for (int32_t i = 0; i < count; i++) {
        int32_t row = i / 10;
        throng_agent_id id = add_walker(world, x + (float)(i % 10), z + (float)row);
        if (ids) ids[i] = id;
    }
}

throng_collider_id add_courtyard(throng_world *world, float height)
{
    uint8_t tiles[20][20];
    memset(tiles, THRONG_TILE_OPEN, sizeof tiles);
    for (int row = 8; row < 12; row++) memset(&tiles[row][8], THRONG_TILE_SOLID, 4);
    throng_tile_grid_def grid = throng_default_tile_grid_def(20, 20);
    grid.origin.y = height;
    throng_collider_id collider;
    assert_ok(throng_world_add_tile_grid(world, &grid, (const uint8_t *)tiles, &collider));
    throng_bake_def bake = throng_default_bake_def();
    assert_ok(throng_world_bake(world, &bake));
    return collider;
}

void run_steps(throng_world *world, int32_t count)
{
    for (int32_t i = 0; i < count; i++) assert_ok(throng_world_step(world));
}

#define DEFINE_READER(name, type)                                                         \
    type name(const throng_world *world, throng_agent_id agent, throng_agent_field field) \
    {                                                                                     \
        type value;                                                                       \
        assert_ok(throng_agent_read(world, agent, field, &value, NULL));                  \
        return value;                                                                     \
    }

DEFINE_READER(int_field, int32_t)
DEFINE_READER(float_field, float)
DEFINE_READER(vec3_field, throng_vec3)
DEFINE_READER(target_field, throng_target_id)
