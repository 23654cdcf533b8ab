// The floors of a level of tile grids, each of whose tiles is a cell.
#include "base/error.h"
#include "base/sort.h"
#include "nav/bake.h"

// A tile grid has one floor, so any height will do for these.
#define GRID_CLIMB 0.5f
#define GRID_STOREY 1.0f
enum { UNCOVERED = -1 };

// A grid's cells in the surface: from the first up to, but not including, the last.
typedef struct cell_box {
    int32_t x0, z0, x1, z1;
} cell_box;

static int32_t cells_from(double origin, float at, float cell_size)
{
    return (int32_t)floor((at - origin) / cell_size + 0.5);
}

static cell_box box_of(const surface_frame *frame, const throng_tile_grid_def *grid)
{
    int32_t x = cells_from(frame->origin_x, grid->origin.x, frame->cell_size);
    int32_t z = cells_from(frame->origin_z, grid->origin.z, frame->cell_size);
    return (cell_box){x, z, x + grid->columns, z + grid->rows};
}

typedef struct grid_source {
    const collider_set *colliders;
    const surface *surface;
    float height;
} grid_source;

static void paint_window(const grid_source *source, const tile *tile, int16_t costs[WINDOW_CELLS])
{
    int32_t left = tile->x * TILE_SIDE, top = tile->z * TILE_SIDE;
    for (int32_t at = 0; at < WINDOW_CELLS; at++) costs[at] = UNCOVERED;
    for (int32_t i = 0; i < source->colliders->ids.used; i++) {
        const collider *collider = &source->colliders->colliders[i];
        if (!collider->tiles) continue;
        cell_box box = box_of(&source->surface->frame, &collider->grid);
        if (box.x0 > left + TILE_SIDE || box.x1 < left) continue;
        for (int32_t z = max_int(box.z0, top - 1); z < min_int(box.z1, top + TILE_SIDE + 1); z++)
            for (int32_t x = max_int(box.x0, left - 1); x < min_int(box.x1, left + TILE_SIDE + 1); x++) {
                int16_t *cost = &costs[window_place(x - left, z - top)];
                uint8_t byte = collider->tiles[(z - box.z0) * collider->grid.columns + x - box.x0];
                if (*cost != THRONG_TILE_SOLID && (byte == THRONG_TILE_SOLID || byte > *cost)) *cost = byte;
            }
    }
}

static block *make_grid_floors(int32_t item, arena *scratch, const void *context)
{
    const grid_source *source = context;
    int16_t costs[WINDOW_CELLS];
    paint_window(source, &source->surface->tiles[item], costs);
    floor_tile *tile = arena_take(scratch, 1, sizeof *tile);
    if (!tile || arena_room(scratch, sizeof(floor_cell)) < TILE_COLUMNS) return NULL;
    floor_cell *floors = arena_top(scratch);
    uint16_t count = 0;
    for (int32_t column = 0; column < TILE_COLUMNS; column++) {
        int32_t x = column % TILE_SIDE, z = column / TILE_SIDE, at = window_place(x, z);
        if (costs[at] != UNCOVERED) tile->covered[z] |= (uint16_t)(1 << x);
        if (costs[at] > THRONG_TILE_SOLID) {
            floor_cell *floor = &floors[count++];
            *floor = (floor_cell){.height = source->height, .cost = (uint8_t)costs[at], .column = (uint8_t)column};
            for (int32_t side = 0; side < SIDES; side++)
                if (costs[at + direction_offset(2 * side)] <= THRONG_TILE_SOLID) floor->leads_to[side] = LEADS_TO_WALL;
        }
        tile->first_floor[column + 1] = count;
    }
    arena_claim(scratch, count, sizeof *floors);
    return arena_seal(scratch, &tile->block);
}

static throng_status fit_frame(const collider_set *colliders, surface_frame *frame, throng_error *error)
{
    frame->origin_x = frame->origin_z = THRONG_MAX_COORDINATE;
    int64_t cells = 0;
    for (const collider *it = colliders->colliders; it < colliders->colliders + colliders->ids.used; it++) {
        if (!it->tiles) continue;
        frame->origin_x = min_float((float)frame->origin_x, it->grid.origin.x);
        frame->origin_z = min_float((float)frame->origin_z, it->grid.origin.z);
        cells += (int64_t)it->grid.columns * it->grid.rows;
    }
    if (cells > THRONG_MAX_CELLS)
        return FAIL(error, THRONG_ERROR_LIMIT, "the tile grids have %lld cells; a surface can have at most %d",
                    (long long)cells, THRONG_MAX_CELLS);
    for (const collider *it = colliders->colliders; it < colliders->colliders + colliders->ids.used; it++) {
        if (!it->tiles) continue;
        cell_box box = box_of(frame, &it->grid);
        frame->columns = max_int(frame->columns, box.x1);
        frame->rows = max_int(frame->rows, box.z1);
    }
    return THRONG_OK;
}

// Lists the tiles under each grid in turn, or only counts them when `keys` is null.
static int32_t list_tiles(const collider_set *colliders, const surface_frame *frame, uint64_t *keys)
{
    int32_t count = 0;
    for (const collider *it = colliders->colliders; it < colliders->colliders + colliders->ids.used; it++) {
        if (!it->tiles) continue;
        cell_box box = box_of(frame, &it->grid);
        for (int32_t z = box.z0 / TILE_SIDE; z <= (box.z1 - 1) / TILE_SIDE; z++)
            for (int32_t x = box.x0 / TILE_SIDE; x <= (box.x1 - 1) / TILE_SIDE; x++, count++)
                if (keys) keys[count] = (uint64_t)z << 32 | (uint32_t)x;
    }
    return count;
}

throng_status bake_grid_floors(const bake_request *request, const workshop *workshop, surface_frame frame,
                               surface **baked, throng_error *error)
{
    const throng_tile_grid_def *first = &colliders_first(request->colliders)->grid;
    frame.cell_size = first->cell_size;
    frame.climb = GRID_CLIMB;
    frame.storey = GRID_STOREY;
    frame.flat = 1;
    if (request->def->clearance_radius < 0)
        frame.clearance_radius = min_float(frame.clearance_radius, frame.cell_size / 2);
    TRY(fit_frame(request->colliders, &frame, error));

    int32_t listed = list_tiles(request->colliders, &frame, NULL), count = 0;
    uint64_t *keys = heap_allocate(request->heap, 2 * (size_t)listed, sizeof *keys);
    if (!keys) return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a surface of %d tiles", listed);
    list_tiles(request->colliders, &frame, keys);
    sort_keys(keys, listed, keys + listed);
    for (int32_t i = 0; i < listed; i++)
        if (!count || keys[i] != keys[count - 1]) keys[count++] = keys[i];
    throng_status status = surface_create(request->heap, request->alone, &frame, keys, count, baked, error);
    heap_free(request->heap, keys);
    TRY(status);

    grid_source source = {request->colliders, *baked, first->origin.y};
    struct workshop own = *workshop;
    own.heap = (*baked)->heap;
    return make_blocks(&own, make_grid_floors, &source, (*baked)->floors, count, error);
}
