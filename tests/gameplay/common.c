#include "gameplay/common.h"

const void *checked_event(throng_event_array events, int32_t index)
{
    assert_that(index < events.count, "there are only %d such events", events.count);
    return throng_event_at(events, index);
}

throng_archetype_def dummy_def(void)
{
    throng_archetype_def def = throng_default_archetype_def();
    def.behaviour.approach.enabled = def.behaviour.personal_space.enabled = def.behaviour.idle.enabled = false;
    return def;
}

throng_world *dummy_world(int32_t capacity)
{
    throng_world *world = small_world(capacity);
    throng_archetype_def def = dummy_def();
    assert_ok(throng_archetype_set(world, WALKER, &def));
    return world;
}

throng_archetype_id add_kind(throng_world *world, const throng_archetype_def *def)
{
    throng_archetype_id kind;
    assert_ok(throng_archetype_create(world, def, &kind));
    return kind;
}

throng_agent_id add_agent(throng_world *world, throng_archetype_id kind, throng_vec3 at)
{
    throng_spawn_def def = throng_default_spawn_def(kind);
    throng_agent_id agent;
    assert_ok(throng_agent_spawn(world, &def, at, &agent));
    return agent;
}

throng_agent_id *add_block(throng_world *world, throng_vec3 corner, int32_t count, int32_t abreast, float spacing)
{
    throng_agent_id *ids = calloc((size_t)count, sizeof *ids);
    assert_that(ids, "out of memory");
    for (int32_t i = 0; i < count; i++) {
        int32_t row = i / abreast;
        ids[i] =
            add_agent(world, WALKER, vec3_add(corner, AT((float)(i % abreast) * spacing, 0, (float)row * spacing)));
    }
    return ids;
}

throng_collider_id add_box(throng_world *world, throng_vec3 low, throng_vec3 high)
{
    throng_collider_def def = throng_default_collider_def(THRONG_SHAPE_BOX);
    def.position = vec3_lerp(low, high, 0.5f);
    def.half_extents = vec3_sub(high, def.position);
    throng_collider_id box;
    assert_ok(throng_world_add_collider(world, &def, &box));
    return box;
}

throng_collider_id add_wall(throng_world *world, float x)
{
    return add_box(world, AT(x, 0, -20), AT(x + 0.05f, 3, 20));
}

void bake(throng_world *world)
{
    throng_bake_def def = throng_default_bake_def();
    assert_ok(throng_world_bake(world, &def));
}

throng_prop_id add_prop(throng_world *world, const throng_prop_def *def)
{
    throng_prop_id prop;
    assert_ok(throng_prop_create(world, def, &prop));
    return prop;
}

throng_prop_state prop_state(const throng_world *world, throng_prop_id prop)
{
    throng_prop_state state = {.size = sizeof state};
    assert_ok(throng_prop_get_state(world, prop, &state, NULL));
    return state;
}

throng_prop_def prop_def(const throng_world *world, throng_prop_id prop)
{
    throng_prop_def def = throng_default_prop_def(THRONG_PROP_BREAKABLE);
    assert_ok(throng_prop_get(world, prop, &def, NULL));
    return def;
}

throng_view view_of(throng_camera_def camera)
{
    throng_view view;
    assert_ok(throng_camera_view(&camera, &view, NULL));
    return view;
}

throng_view view_from_above(float x, float z, float side)
{
    throng_camera_def camera = throng_default_camera_def(AT(x, 50, z), AT(x, 0, z));
    camera.orthographic = true;
    camera.height = side;
    camera.aspect = 1;
    return view_of(camera);
}

throng_vec3 project(const throng_view *view, throng_vec3 point)
{
    float clip[4];
    for (int row = 0; row < 4; row++) {
        const float *m = view->matrix + row;
        clip[row] = m[0] * point.x + m[4] * point.y + m[8] * point.z + m[12];
    }
    return clip[3] > 0 ? AT(clip[0] / clip[3], clip[1] / clip[3], clip[2] / clip[3]) : vec3_splat(INFINITY);
}

float damage_in(throng_world *world, int32_t steps)
{
    float sum = 0;
    for (int32_t step = 0; step < steps; step++) {
        run_steps(world, 1);
        for (int32_t i = 0; i < EVENTS(world, damage).count; i++) sum += EVENT(world, damage, damage, i)->amount;
    }
    return sum;
}

void assert_why(const throng_world *world, throng_agent_id agent, const char *words)
{
    throng_inspection panels = {.size = sizeof panels};
    assert_ok(throng_world_inspect(world, agent, &panels, NULL));
    assert_mentions(panels.why, words);
}

static throng_collider_id add_grid(throng_world *world, throng_vec3 corner, const char *const *rows, int32_t columns,
                                   int32_t count)
{
    uint8_t *tiles = malloc((size_t)columns * (size_t)count);
    assert_that(tiles, "out of memory");
    for (int32_t i = 0; i < columns * count; i++)
        tiles[i] = rows && rows[i / columns][i % columns] == '#' ? THRONG_TILE_SOLID : THRONG_TILE_OPEN;
    throng_tile_grid_def def = throng_default_tile_grid_def(columns, count);
    def.origin = corner;
    throng_collider_id grid;
    assert_ok(throng_world_add_tile_grid(world, &def, tiles, &grid));
    free(tiles);
    return grid;
}

throng_collider_id add_rows(throng_world *world, throng_vec3 corner, const char *const *rows, int32_t count)
{
    return add_grid(world, corner, rows, (int32_t)strlen(rows[0]), count);
}

throng_collider_id add_field(throng_world *world, throng_vec3 corner, int32_t columns, int32_t rows)
{
    return add_grid(world, corner, NULL, columns, rows);
}

void copy_surface(throng_world *source, throng_world *world)
{
    bake(source);
    size_t size;
    assert_ok(throng_surface_save(throng_world_surface(source), NULL, 0, &size, NULL));
    void *bytes = malloc(size);
    assert_ok(throng_surface_save(throng_world_surface(source), bytes, size, &size, NULL));
    assert_ok(throng_world_load_surface(world, bytes, size));
    free(bytes);
}
