// What the tests of docs/troubleshooting.md share. Each test shows one symptom, and then that its cure works.
#ifndef THRONG_TESTS_TROUBLESHOOTING_SETUP_H
#define THRONG_TESTS_TROUBLESHOOTING_SETUP_H

#include "support/fixture.h"

// Runs the statement after it twice: with `cured` false, and then true.
#define BEFORE_AND_AFTER(cured) for (int(cured) = 0; (cured) < 2; (cured)++)

static inline throng_vec3 position_of(const throng_world *world, throng_agent_id agent)
{
    return vec3_field(world, agent, THRONG_AGENT_POSITION);
}

static inline throng_collider_id add_box(throng_world *world, throng_vec3 centre, throng_vec3 half_extents)
{
    throng_collider_def def = throng_default_collider_def(THRONG_SHAPE_BOX);
    def.position = centre;
    def.half_extents = half_extents;
    throng_collider_id box;
    assert_ok(throng_world_add_collider(world, &def, &box));
    return box;
}

// Adds a floor from -20 to 20 m along X and Z.
static inline void add_floor(throng_world *world)
{
    add_box(world, (throng_vec3){0, -0.5f, 0}, (throng_vec3){20, 0.5f, 20});
}

// Adds a wall along X = 0, between two values of Z.
static inline throng_collider_id add_wall(throng_world *world, float from_z, float to_z)
{
    return add_box(world, (throng_vec3){0, 1.5f, (from_z + to_z) / 2}, (throng_vec3){0.5f, 1.5f, (to_z - from_z) / 2});
}

static inline void bake_by_default(throng_world *world)
{
    throng_bake_def def = throng_default_bake_def();
    assert_ok(throng_world_bake(world, &def));
}

// Changes one field of the default archetype, such as SET_WALKER(world, radius, 1).
#define SET_WALKER(world, path, value)                                  \
    do {                                                                \
        throng_archetype_def changed = throng_default_archetype_def();  \
        assert_ok(throng_archetype_get(world, WALKER, &changed, NULL)); \
        changed.path = (value);                                         \
        assert_ok(throng_archetype_set(world, WALKER, &changed));       \
    } while (0)

#endif
