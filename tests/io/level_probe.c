#include "io/level_probe.h"

#include <math.h>

throng_level_file *probed_file;
throng_world *probed_world;

static void forget_probed(void)
{
    throng_level_file_destroy(probed_file);
    throng_world_destroy(probed_world);
    probed_file = NULL, probed_world = NULL;
}

int probe_close(void **state)
{
    forget_probed();
    return scratch_close(state);
}

throng_status probe(const char *path, const throng_level_file_def *def)
{
    forget_probed();
    const throng_level_file_def defaults = throng_default_level_file_def();
    throng_status status = throng_level_file_load(path, def ? def : &defaults, &probed_file, &failure);
    if (status != THRONG_OK) return status;
    throng_world_def world_def = throng_default_world_def();
    world_def.capacity = world_def.threads = 1;
    assert_ok(throng_world_create(&world_def, &probed_world, &failure));
    return throng_level_file_add_to_world(probed_file, probed_world, &failure);
}

static throng_collider_id collider_at(int index)
{
    throng_ref all[8];
    assert_in_range(throng_world_list(probed_world, THRONG_KIND_COLLIDER, all, COUNT_OF(all)), index + 1,
                    COUNT_OF(all));
    return (throng_collider_id){all[index].index, all[index].generation};
}

throng_collider_def probed_collider(int index)
{
    throng_collider_def def = throng_default_collider_def(THRONG_SHAPE_BOX);
    assert_ok(throng_world_get_collider(probed_world, collider_at(index), &def, &failure));
    return def;
}

const char *probed_tiles(void)
{
    static char text[4096];
    const throng_collider_def grid = probed_collider(0);
    const uint8_t *tiles;
    assert_ok(throng_world_get_tiles(probed_world, collider_at(0), &tiles, &failure));
    assert_in_range((grid.columns + 1) * grid.rows, 1, sizeof text);
    char *out = text;
    for (int32_t i = 0; i < grid.columns * grid.rows; i++) {
        if (i && i % grid.columns == 0) *out++ = ' ';
        *out++ = tiles[i] == THRONG_TILE_SOLID ? '#' : '.';
    }
    *out = 0;
    return text;
}

const char *probed_notes(void)
{
    static char text[4096];
    *text = 0;
    for (int32_t i = 0; throng_level_file_note(probed_file, i); i++)
        (void)snprintf(text + strlen(text), sizeof text - strlen(text), "%s\n", throng_level_file_note(probed_file, i));
    return text;
}

throng_marker probed_marker(const char *name)
{
    throng_marker marker = {.size = sizeof marker};
    assert_ok(throng_level_file_get_marker(probed_file, throng_level_file_find_marker(probed_file, name, 0), NULL,
                                           &marker, &failure));
    return marker;
}

double probed_area(bool facing_up)
{
    const throng_collider_def mesh = probed_collider(0);
    double sum = 0;
    for (const uint32_t *at = mesh.indices; at < mesh.indices + 3 * (size_t)mesh.triangle_count; at += 3) {
        throng_vec3 a = mesh.vertices[at[0]], b = mesh.vertices[at[1]], c = mesh.vertices[at[2]];
        double area = ((double)(b.z - a.z) * (c.x - a.x) - (double)(b.x - a.x) * (c.z - a.z)) / 2;
        if ((area > 0) == facing_up) sum += fabs(area);
    }
    return sum;
}
