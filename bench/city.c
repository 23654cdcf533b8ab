// The city: a street map, and a target that runs through it.
#include "ring.h"
#include "run.h"
#include "support.h"

#include <math.h>
#include <stdlib.h>
#include <throng/io/tile_map.h>

#define GENERATED_SIDE 1024
#define AGENTS_AT_ONE_METRE 250000.0 // beyond this many, the cells grow by whole metres

static void bake_map(stage *stage, const char *path, int cell_size)
{
    throng_tile_map map;
    stage_check(stage, path ? throng_tile_map_load(path, &map, &stage->error)
                            : throng_tile_map_generate_city(GENERATED_SIDE, GENERATED_SIDE, 1, &map, &stage->error));
    throng_tile_grid_def grid = throng_default_tile_grid_def(map.columns, map.rows);
    grid.cell_size = (float)cell_size;
    stage_check(stage, throng_world_add_tile_grid(stage->world, &grid, map.tiles, NULL));
    throng_tile_map_free(&map);
    throng_bake_def bake = throng_default_bake_def();
    stage_check(stage, throng_world_bake(stage->world, &bake));
}

// Draws distinct squares of 1 m, by Knuth's selection sampling, and a point near the middle of each.
static throng_vec3 *spread_over(const streets *streets, int cell_size, int count)
{
    int per_cell = cell_size * cell_size, placed = 0;
    int64_t left = (int64_t)streets->count * per_cell;
    if (left < count) quit(EXIT_FAILURE, "the city has room for %d agents, not %d", (int)left, count);
    throng_vec3 *points = allocate(count, sizeof *points);
    float play = 1 - 2 * RING_RADIUS, first = (1 - (float)cell_size - play) / 2;
    uint64_t random = 1;
    for (int cell = 0; cell < streets->count; cell++) {
        for (int square = 0; square < per_cell; square++) {
            if ((double)left-- * draw_share(&random) >= count - placed) continue;
            int column = square % cell_size, row = square / cell_size;
            points[placed] = streets->cells[cell].centre;
            points[placed].x += first + (float)column + play * draw_share(&random);
            points[placed++].z += first + (float)row + play * draw_share(&random);
        }
    }
    return points;
}

void build_city(stage *stage, const entry *entry, const conditions *conditions)
{
    int cell_size = (int)ceil(sqrt(entry->agents / AGENTS_AT_ONE_METRE));
    stage_open(stage, entry, conditions, entry->agents);
    bake_map(stage, conditions->city_map, cell_size);
    streets streets = find_streets(stage);
    throng_vec3 *points = spread_over(&streets, cell_size, entry->agents);
    start_run(stage, &streets);
    free(streets.cells);
    stage_spawn_walkers(stage, points, entry->agents);
}
