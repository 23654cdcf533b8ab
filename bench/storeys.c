// The storeys: a mesh of several floors, and a target that runs through it.
#include "run.h"
#include "support.h"

#include <stdlib.h>
#include <throng/io/level_file.h>

enum { FLOORS = 4, QUADS = 3 * FLOORS };

// A car park of 60 by 30 m. Each floor has a ramp up to the next, on alternate sides.
static void add_building(stage *stage)
{
    throng_vec3 vertices[4 * QUADS];
    uint32_t indices[6 * QUADS];
    for (int quad = 0; quad < QUADS; quad++) {
        int floor = quad / 3, part = quad % 3;
        float y = 4 * (float)floor, side = floor % 2 ? -1 : 1;
        // The deck, the ramp beside it, and the landings that join them.
        const float parts[3][6] = {{-30, 30, -15, 15, 0, 0}, {-20, 20, 15, 21, 0, 4}, {20, 30, 15, 21, 4, 4}};
        const float *at = parts[part];
        for (int corner = 0; corner < 4; corner++)
            vertices[4 * quad + corner] =
                (throng_vec3){side * at[corner / 2], y + at[4 + corner / 2], side * at[2 + (corner + 1) / 2 % 2]};
        for (int i = 0; i < 6; i++) indices[6 * quad + i] = (uint32_t)(4 * quad + (int[]){0, 1, 2, 0, 2, 3}[i]);
    }
    throng_collider_def def = throng_default_collider_def(THRONG_SHAPE_MESH);
    def.vertices = vertices;
    def.vertex_count = 4 * QUADS;
    def.indices = indices;
    def.triangle_count = 2 * QUADS;
    stage_check(stage, throng_world_add_collider(stage->world, &def, NULL));
}

static void add_file(stage *stage, const char *path)
{
    throng_level_file_def def = throng_default_level_file_def();
    throng_level_file *file;
    stage_check(stage, throng_level_file_load(path, &def, &file, &stage->error));
    stage_check(stage, throng_level_file_add_to_world(file, stage->world, &stage->error));
    throng_level_file_destroy(file);
}

void build_storeys(stage *stage, const entry *entry, const conditions *conditions)
{
    stage_open(stage, entry, conditions, entry->agents);
    if (conditions->mesh)
        add_file(stage, conditions->mesh);
    else
        add_building(stage);
    stage_bake(stage);
    streets streets = find_streets(stage);
    throng_vec3 *points = allocate(entry->agents, sizeof *points);
    uint64_t random = 1;
    for (int i = 0; i < entry->agents; i++)
        points[i] = streets.cells[(int)((double)draw_share(&random) * streets.count)].centre;
    start_run(stage, &streets);
    free(streets.cells);
    stage_spawn_walkers(stage, points, entry->agents);
}
