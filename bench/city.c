#include "city.h"

#include "ring.h"
#include "support.h"

#include <math.h>
#include <stdlib.h>
#include <throng/io/tile_map.h>

#define RUNNING_SPEED 4.0f
#define GENERATED_SIDE 1024
#define AGENTS_AT_ONE_METRE 250000.0 // beyond this many, the cells grow by whole metres

// The target's route, which it runs to and fro.
typedef struct run {
    int count, from, heading; // it has left corner `from` for corner `from + heading`
    float along;              // by this many metres
    throng_vec3 corners[];
} run;

// The cells of the largest island in which an agent fits.
typedef struct streets {
    throng_cell *cells;
    int count;
    throng_vec3 middle; // of the whole map
} streets;

static float apart(throng_vec3 a, throng_vec3 b) { return hypotf(a.x - b.x, a.z - b.z); }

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

static streets find_streets(stage *stage)
{
    const throng_surface *surface = throng_world_surface(stage->world);
    throng_surface_info info = {.size = sizeof info};
    stage_check(stage, throng_surface_get_info(surface, &info, &stage->error));
    throng_cell *cells = allocate(info.walkable_cells, sizeof *cells);
    cells->size = sizeof *cells;
    stage_check(stage, throng_surface_read_cells(surface, 0, info.walkable_cells, cells, &stage->error));
    int count = 0;
    for (int i = 0; i < info.walkable_cells; i++)
        if (cells[i].island == 0 && cells[i].clearance >= RING_RADIUS) cells[count++] = cells[i];
    return (streets){cells, count, {(info.min.x + info.max.x) / 2, 0, (info.min.z + info.max.z) / 2}};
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

// The street nearest a point, or with a `sign` of -1 the farthest.
static throng_vec3 pick_street(const streets *streets, throng_vec3 point, float sign)
{
    throng_vec3 best = streets->cells->centre;
    for (int i = 1; i < streets->count; i++)
        if (sign * apart(streets->cells[i].centre, point) < sign * apart(best, point)) best = streets->cells[i].centre;
    return best;
}

// From the middle of the city to its far end.
static run *plan_run(stage *stage, const streets *streets)
{
    throng_vec3 start = pick_street(streets, streets->middle, 1), end = pick_street(streets, start, -1);
    throng_field_def def = throng_default_field_def();
    def.quality = THRONG_FLOW_GRID; // its routes keep to the middles of cells
    throng_field *field;
    stage_check(stage, throng_field_create(throng_world_surface(stage->world), &def, &field, &stage->error));
    stage_check(stage, throng_field_build_from(field, end, start, &stage->error));
    throng_route route = {.size = sizeof route};
    stage_check(stage, throng_field_route(field, start, NULL, 0, &route, &stage->error));
    if (route.point_count < 2 || route.length <= 0) quit(EXIT_FAILURE, "the city has no street to run along");
    run *run = allocate(1, sizeof *run + (size_t)route.point_count * sizeof *run->corners);
    run->count = route.point_count;
    run->heading = 1;
    stage_check(stage, throng_field_route(field, start, run->corners, run->count, &route, &stage->error));
    throng_field_destroy(field);
    return run;
}

static void run_on(stage *stage)
{
    run *run = stage->script;
    run->along += RUNNING_SPEED * RING_TIMESTEP;
    for (;;) {
        throng_vec3 from = run->corners[run->from], to = run->corners[run->from + run->heading];
        float length = apart(from, to);
        if (run->along < length) {
            float share = run->along / length;
            throng_vec3 at = {from.x + (to.x - from.x) * share, from.y, from.z + (to.z - from.z) * share};
            stage_check(stage, throng_target_set_position(stage->world, stage->target, at));
            return;
        }
        run->along -= length;
        run->from += run->heading;
        if (run->from == 0 || run->from == run->count - 1) run->heading = -run->heading;
    }
}

void build_city(stage *stage, const entry *entry, const conditions *conditions)
{
    int cell_size = (int)ceil(sqrt(entry->agents / AGENTS_AT_ONE_METRE));
    stage_open(stage, entry, conditions, entry->agents);
    bake_map(stage, conditions->city_map, cell_size);
    streets streets = find_streets(stage);
    throng_vec3 *points = spread_over(&streets, cell_size, entry->agents);
    run *run = plan_run(stage, &streets);
    free(streets.cells);

    throng_target_def target = throng_default_target_def();
    target.position = run->corners[0];
    stage_check(stage, throng_target_set(stage->world, stage->target, &target));
    stage_spawn_walkers(stage, points, entry->agents);
    stage->script = run;
    stage->direct = run_on;
}
