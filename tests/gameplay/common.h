// Small set-ups that the gameplay tests share. Each fails the running test unless its calls succeed.
#ifndef THRONG_TESTS_GAMEPLAY_COMMON_H
#define THRONG_TESTS_GAMEPLAY_COMMON_H

#include "base/maths_3d.h"
#include "support/fixture.h"

// The timestep, radius and health of the default settings and archetype.
#define STEP (1.0f / 60)
#define BODY 0.4f
#define WHOLE 100.0f

#define AT(x, y, z) ((throng_vec3){x, y, z})
#define EVENTS(world, kind) (throng_world_events(world)->kind)
#define EVENT(world, kind, type, index) ((const throng_##type##_event *)checked_event(EVENTS(world, kind), index))

const void *checked_event(throng_event_array events, int32_t index);

#define assert_vec3(value, expected, tolerance) assert_near(vec3_length(vec3_sub(value, expected)), 0, tolerance)
#define assert_names(ref, which, id) \
    assert_that((ref).kind == THRONG_KIND_##which && SAME_ID(ref, id), "%s does not name %s", #ref, #id)

// The default archetype with every behaviour off, so that its agents stay where they are put.
throng_archetype_def dummy_def(void);
// A small world whose first archetype is dummy_def.
throng_world *dummy_world(int32_t capacity);

throng_archetype_id add_kind(throng_world *world, const throng_archetype_def *def);
throng_agent_id add_agent(throng_world *world, throng_archetype_id kind, throng_vec3 at);
// Spawns the first archetype on a square lattice from a corner, in rows along X. The caller frees the ids.
throng_agent_id *add_block(throng_world *world, throng_vec3 corner, int32_t count, int32_t abreast, float spacing);

throng_collider_id add_box(throng_world *world, throng_vec3 low, throng_vec3 high);
// Adds a wall that is 5 cm thick from an X, 3 m high, and 40 m long.
throng_collider_id add_wall(throng_world *world, float x);
void bake(throng_world *world);
// Bakes one world, and loads its surface into another.
void copy_surface(throng_world *source, throng_world *world);

throng_prop_id add_prop(throng_world *world, const throng_prop_def *def);
throng_prop_state prop_state(const throng_world *world, throng_prop_id prop);
throng_prop_def prop_def(const throng_world *world, throng_prop_id prop);

throng_view view_of(throng_camera_def camera);
// A view that looks straight down on a square.
throng_view view_from_above(float x, float z, float side);
// Where a view puts a point: the screen is from -1 to 1 along each axis. One behind the eye is at infinity.
throng_vec3 project(const throng_view *view, throng_vec3 point);

// Runs steps, and returns the sum of the amounts in their damage events.
float damage_in(throng_world *world, int32_t steps);

#define WRITE(world, agent, field, type, ...) \
    assert_ok(throng_agent_write(world, agent, THRONG_AGENT_##field, &(type){__VA_ARGS__}))

// Asserts that the inspector's sentence about an agent has some words in it.
void assert_why(const throng_world *world, throng_agent_id agent, const char *words);

// Adds a grid of 1 m tiles from a corner. In its rows, '#' is a wall.
throng_collider_id add_rows(throng_world *world, throng_vec3 corner, const char *const *rows, int32_t count);
// Adds such a grid with no walls.
throng_collider_id add_field(throng_world *world, throng_vec3 corner, int32_t columns, int32_t rows);

static inline throng_vec3 position_of(const throng_world *world, throng_agent_id agent)
{
    return vec3_field(world, agent, THRONG_AGENT_POSITION);
}

static inline float health_of(const throng_world *world, throng_agent_id agent)
{
    return float_field(world, agent, THRONG_AGENT_HEALTH);
}

static inline float apart(throng_vec3 a, throng_vec3 b) { return hypotf(a.x - b.x, a.z - b.z); }

#endif
