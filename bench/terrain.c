// The terrain: the ring on rolling ground, among boxes. Its area is in step with the count of agents.
#include "ring.h"
#include "scenes.h"
#include "support.h"

#include <math.h>
#include <stdlib.h>

// In metres.
#define SQUARE_PER_AGENT 1.75f
#define BOX_SPACING 16.0f

static float height_at(float x, float z) { return 2 * sinf(x / 17) * sinf(z / 23) + 0.3f * sinf(x / 3.1f + z / 4.3f); }

static void add_ground(stage *stage, int half)
{
    throng_collider_def def = throng_default_collider_def(THRONG_SHAPE_HEIGHTFIELD);
    def.columns = def.rows = 2 * half + 1;
    def.position = (throng_vec3){(float)-half, 0, (float)-half};
    float *heights = allocate(def.columns * def.rows, sizeof *heights);
    for (int row = 0; row < def.rows; row++)
        for (int column = 0; column < def.columns; column++)
            heights[row * def.columns + column] = height_at((float)(column - half), (float)(row - half));
    def.heights = heights;
    stage_check(stage, throng_world_add_collider(stage->world, &def, NULL));
    free(heights);
}

static void add_boxes(stage *stage, int half)
{
    uint64_t random = 1;
    int reach = (int)((float)half / BOX_SPACING);
    for (int row = -reach; row < reach; row++)
        for (int column = -reach; column < reach; column++) {
            throng_collider_def def = throng_default_collider_def(THRONG_SHAPE_BOX);
            def.position.x = ((float)column + 0.3f + 0.4f * draw_share(&random)) * BOX_SPACING;
            def.position.z = ((float)row + 0.3f + 0.4f * draw_share(&random)) * BOX_SPACING;
            def.position.y = height_at(def.position.x, def.position.z);
            def.half_extents = (throng_vec3){0.5f + 1.5f * draw_share(&random), 12, 0.75f};
            def.rotation = throng_quat_of_yaw(3 * draw_share(&random));
            stage_check(stage, throng_world_add_collider(stage->world, &def, NULL));
        }
}

void build_terrain(stage *stage, const entry *entry, const conditions *conditions)
{
    int half = (int)fmaxf(sqrtf(SQUARE_PER_AGENT * (float)entry->agents) / 2, ring_extent(entry->agents) + 1);
    stage_open(stage, entry, conditions, entry->agents);
    add_ground(stage, half);
    add_boxes(stage, half);
    stage_bake(stage);
    throng_vec3 *points = ring_points(entry->agents);
    for (int i = 0; i < entry->agents; i++) points[i].y = height_at(points[i].x, points[i].z);
    stage_spawn_walkers(stage, points, entry->agents);
}
