// Plans a bake of tile grids, and builds its floors. Each square of a grid becomes one cell, so no geometry is scanned.
#include "base/error.h"
#include "collision/character.h"
#include "nav/bake/bake.h"

// The step and storey heights, in metres. A tile grid has one floor, so any values will do.
#define GRID_STEP_HEIGHT 0.5f
#define GRID_STOREY_HEIGHT 1.0f
// How far off the lattice of the others a grid may lie, in cells. It absorbs the rounding of a float origin.
#define LATTICE_TOLERANCE 0.05
// A collider closes a cell when it comes within this many cells of the centre, so one that only borders on the cell
// does not.
#define CLOSING_RADIUS 0.49f
enum { UNCOVERED = -1 };

// The cells of the surface that a grid covers, from (x0, z0) up to but not including (x1, z1).
typedef struct cell_box {
    int32_t x0, z0, x1, z1;
} cell_box;

static int32_t nearest_cell_boundary(double origin, float at, float cell_size)
{
    return (int32_t)floor((at - origin) / cell_size + 0.5);
}

static cell_box cells_of_grid(const surface_frame *frame, const throng_collider_def *grid)
{
    int32_t x = nearest_cell_boundary(frame->origin_x, grid->position.x, frame->cell_size);
    int32_t z = nearest_cell_boundary(frame->origin_z, grid->position.z, frame->cell_size);
    return (cell_box){x, z, x + grid->columns, z + grid->rows};
}

// Fills a tile's window with the grids' costs. Where grids overlap, solid wins, and then the higher cost.
static void read_grid_costs(const floor_source *source, const tile *tile, int16_t costs[WINDOW_CELLS])
{
    int32_t left = tile->x * TILE_SIDE, top = tile->z * TILE_SIDE;
    for (int32_t at = 0; at < WINDOW_CELLS; at++) costs[at] = UNCOVERED;
    for (int32_t i = 0; i < source->colliders->ids.used; i++) {
        const collider *collider = &source->colliders->colliders[i];
        if (!is_ground_grid(collider, &source->surface->frame)) continue;
        cell_box box = cells_of_grid(&source->surface->frame, &collider->def);
        if (box.x0 > left + TILE_SIDE || box.x1 < left) continue;
        for (int32_t z = max_int(box.z0, top - 1); z < min_int(box.z1, top + TILE_SIDE + 1); z++)
            for (int32_t x = max_int(box.x0, left - 1); x < min_int(box.x1, left + TILE_SIDE + 1); x++) {
                int16_t *cost = &costs[window_index(x - left, z - top)];
                uint8_t byte = collider_tiles(collider)[(z - box.z0) * collider->def.columns + x - box.x0];
                if (*cost != THRONG_TILE_SOLID && (byte == THRONG_TILE_SOLID || byte > *cost)) *cost = byte;
            }
    }
}

// Makes solid the cells that another kind of collider stands in. Such a collider was added after the whole bake.
static void close_cells_under(const collider *shape, const surface_frame *frame, const tile *tile,
                              int16_t costs[WINDOW_CELLS])
{
    const character body = {.radius = CLOSING_RADIUS * frame->cell_size,
                            .height = max_float(frame->headroom, GRID_STOREY_HEIGHT),
                            .step_height = GRID_STEP_HEIGHT,
                            .min_normal_y = 1};
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        vec2 local = window_centre(at);
        vec3 centre = {(float)(frame->origin_x + ((double)tile->x * TILE_SIDE + local.x) * frame->cell_size),
                       frame->min_y,
                       (float)(frame->origin_z + ((double)tile->z * TILE_SIDE + local.z) * frame->cell_size)};
        if (costs[at] > THRONG_TILE_SOLID && within_world(centre) &&
            bounds_overlap(shape->box, bounds_around(centre, (vec3){body.radius, body.height, body.radius})) &&
            thg_character_penetration(&body, shape, world_pos_from_vec3(centre)) > 0)
            costs[at] = THRONG_TILE_SOLID;
    }
}

shared_block *thg_build_grid_floors(int32_t item, arena *scratch, const void *context)
{
    const floor_source *source = context;
    int16_t costs[WINDOW_CELLS];
    const surface_frame *frame = &source->surface->frame;
    const struct tile *own_tile = &source->surface->tiles[item];
    read_grid_costs(source, own_tile, costs);
    for (int32_t i = 0; i < source->colliders->ids.used; i++) {
        const collider *shape = &source->colliders->colliders[i];
        if (collider_is_solid_on(shape, baked_collider_mask(frame)) && !is_ground_grid(shape, frame) &&
            tile_range_contains(thg_frame_tiles_near(frame, shape->box, 1), own_tile->x, own_tile->z, 0))
            close_cells_under(shape, frame, own_tile, costs);
    }
    floor_tile *tile = thg_arena_allocate(scratch, 1, sizeof *tile);
    if (!tile || thg_arena_capacity_left(scratch, sizeof(floor_cell)) < TILE_COLUMNS) return NULL;
    floor_cell *floors = arena_top(scratch);
    uint16_t count = 0;
    for (int32_t column = 0; column < TILE_COLUMNS; column++) {
        int32_t x = column % TILE_SIDE, z = column / TILE_SIDE, at = window_index(x, z);
        if (costs[at] != UNCOVERED) tile->covered[z] |= (uint16_t)(1 << x);
        if (costs[at] > THRONG_TILE_SOLID) {
            floor_cell *floor = &floors[count++];
            *floor = (floor_cell){.height = frame->min_y, .cost = (uint8_t)costs[at], .column = (uint8_t)column};
            for (int32_t side = 0; side < SIDES; side++)
                if (costs[at + direction_offset(2 * side)] <= THRONG_TILE_SOLID)
                    floor->neighbour_floor[side] = SIDE_WALL;
        }
        tile->first_floor[column + 1] = count;
    }
    thg_arena_commit(scratch, count, sizeof *floors);
    return arena_finish_block(scratch, &tile->block);
}

static bool whole_cells_apart(float a, float b, float cell_size)
{
    double cells = fabs((double)a - b) / cell_size;
    return fabs(cells - floor(cells + 0.5)) <= LATTICE_TOLERANCE;
}

bool thg_tile_grids_are_aligned(const collider_set *colliders, const surface_frame *frame)
{
    for (int32_t i = 0; i < colliders->ids.used; i++) {
        const collider *grid = &colliders->colliders[i];
        vec3 at = grid->def.position;
        if (is_ground_grid(grid, frame) &&
            (grid->transform.x.x != 1 || grid->transform.z.z != 1 || grid->def.spacing != frame->cell_size ||
             at.y != frame->min_y || !whole_cells_apart(at.x, (float)frame->origin_x, frame->cell_size) ||
             !whole_cells_apart(at.z, (float)frame->origin_z, frame->cell_size)))
            return false;
    }
    return true;
}

const collider *thg_find_aligned_tile_grids(const collider_set *colliders, const surface_frame *frame)
{
    const collider *first = NULL;
    for (int32_t i = 0; i < colliders->ids.used; i++) {
        const collider *grid = &colliders->colliders[i];
        if (!collider_is_solid_on(grid, baked_collider_mask(frame))) continue;
        if (!is_ground_grid(grid, frame)) return NULL;
        if (!first) first = grid;
    }
    if (!first) return NULL;
    surface_frame lattice = *frame;
    lattice.origin_x = first->def.position.x;
    lattice.origin_z = first->def.position.z;
    lattice.min_y = first->def.position.y;
    lattice.cell_size = first->def.spacing;
    return thg_tile_grids_are_aligned(colliders, &lattice) ? first : NULL;
}

static bool list_tiles_in_box(cell_box box, heap *heap, tile_list *tiles)
{
    for (int32_t z = box.z0 / TILE_SIDE; z <= (box.z1 - 1) / TILE_SIDE; z++)
        for (int32_t x = box.x0 / TILE_SIDE; x <= (box.x1 - 1) / TILE_SIDE; x++)
            if (!thg_tile_list_add(tiles, heap, x, z)) return false;
    return true;
}

throng_status thg_plan_grid_bake(const bake_request *request, const collider *first, surface_frame *frame,
                                 tile_list *tiles, throng_error *error)
{
    const collider_set *colliders = request->colliders;
    frame->cell_size = first->def.spacing;
    frame->step_height = GRID_STEP_HEIGHT;
    frame->storey_height = GRID_STOREY_HEIGHT;
    frame->is_tile_grid = frame->can_grow = true;
    frame->min_y = frame->max_y = first->def.position.y;
    if (request->def->clearance_radius < 0)
        frame->clearance_radius = min_float(frame->clearance_radius, frame->cell_size / 2);

    frame->origin_x = frame->origin_z = THRONG_MAX_COORDINATE;
    int64_t cells = 0;
    for (int32_t i = 0; i < colliders->ids.used; i++) {
        const collider *grid = &colliders->colliders[i];
        if (!collider_is_solid_on(grid, frame->walkable_mask)) continue;
        frame->origin_x = min_float((float)frame->origin_x, grid->def.position.x);
        frame->origin_z = min_float((float)frame->origin_z, grid->def.position.z);
        cells += (int64_t)grid->def.columns * grid->def.rows;
    }
    if (cells > THRONG_MAX_CELLS)
        return FAIL(error, THRONG_ERROR_LIMIT, "the tile grids have %lld cells; a surface can have at most %d",
                    (long long)cells, THRONG_MAX_CELLS);
    for (int32_t i = 0; i < colliders->ids.used; i++) {
        if (!collider_is_solid_on(&colliders->colliders[i], frame->walkable_mask)) continue;
        cell_box box = cells_of_grid(frame, &colliders->colliders[i].def);
        frame->columns = max_int(frame->columns, box.x1);
        frame->rows = max_int(frame->rows, box.z1);
        if (!list_tiles_in_box(box, request->heap, tiles))
            return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a surface of %d tiles", tiles->count);
    }
    return THRONG_OK;
}
