// Short ways to set up a small world. Each fails the running test unless its calls succeed.
#ifndef THRONG_TESTS_SUPPORT_FIXTURE_H
#define THRONG_TESTS_SUPPORT_FIXTURE_H

#include "support/test.h"

// The default archetype, which is the first of each world made here.
static const throng_archetype_id WALKER = {1};

// One thread.
throng_world_def small_world_def(int32_t capacity);
throng_world *world_from(throng_world_def def);
throng_world *small_world(int32_t capacity);

throng_settings settings_of(const throng_world *world);

// Changes one setting, such as SET(world, lod.enabled, false).
#define SET(world, path, value)                                \
    do {                                                       \
        throng_settings changed = settings_of(world);          \
        changed.path = (value);                                \
        assert_ok(throng_world_set_settings(world, &changed)); \
    } while (0)

throng_stats stats_of(const throng_world *world);
throng_target_id add_prey(throng_world *world, float x, float z);
throng_target_id add_destination(throng_world *world, float x, float z);
throng_agent_id add_walker(throng_world *world, float x, float z);

// Spawns walkers a metre apart, in rows of ten from a corner. `ids` may be null.
void add_walkers(throng_world *world, float x, float z, int32_t count, throng_agent_id *ids);

// Adds and bakes 20 by 20 tiles from the origin, at a height, solid from 8 to 12 m along both axes.
throng_collider_id add_courtyard(throng_world *world, float height);

void run_steps(throng_world *world, int32_t count);

int32_t int_field(const throng_world *world, throng_agent_id agent, throng_agent_field field);
float float_field(const throng_world *world, throng_agent_id agent, throng_agent_field field);
throng_vec3 vec3_field(const throng_world *world, throng_agent_id agent, throng_agent_field field);
throng_target_id target_field(const throng_world *world, throng_agent_id agent, throng_agent_field field);

#define SAME_ID(a, b) ((a).index == (b).index && (a).generation == (b).generation)

#endif
