#include "level/level.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/maths.h"

// How far off the lattice of the others a grid may lie, in cells. It absorbs the rounding of a float origin.
#define LATTICE_TOLERANCE 0.05

static throng_status check_tile_grid(const void *value, throng_error *error)
{
    const throng_tile_grid_def *grid = value;
    if ((int64_t)grid->columns * grid->rows > THRONG_MAX_CELLS)
        return FAIL(error, THRONG_ERROR_LIMIT, "columns times rows is %lld; a grid can have at most %d cells",
                    (long long)grid->columns * grid->rows, THRONG_MAX_CELLS);
    double far_x = grid->origin.x + (double)grid->columns * grid->cell_size;
    double far_z = grid->origin.z + (double)grid->rows * grid->cell_size;
    if (far_x > THRONG_MAX_COORDINATE || far_z > THRONG_MAX_COORDINATE)
        return FAIL(error, THRONG_ERROR_LIMIT,
                    "%s carry the grid to %.7g m; it must lie within %g m of the origin along each axis",
                    far_x > far_z ? "columns" : "rows", far_x > far_z ? far_x : far_z, (double)THRONG_MAX_COORDINATE);
    return THRONG_OK;
}

#define OWNER throng_tile_grid_def
static const throng_param tile_grid_rows[] = {
    OPAQUE_ROW(size),
    INT_ROW(columns, "", 1, 1, THRONG_MAX_CELLS, "Tiles along X."),
    INT_ROW(rows, "", 1, 1, THRONG_MAX_CELLS, "Tiles along Z."),
    FLOAT_ROW(cell_size, "m", 1, 0.05, 100, "The side of a tile."),
    POSITION_ROW(origin, "The corner with the least X and Z, at the height of the ground."),
};
const throng_param_table tile_grid_def_table = DEF_TABLE("tile_grid_def", tile_grid_rows, origin, check_tile_grid);
#undef OWNER

void throng_tile_grid_def_init(throng_tile_grid_def *def, size_t size)
{
    throng_params_init(&tile_grid_def_table, def, size);
}

const collider *colliders_first(const collider_set *set)
{
    for (int32_t i = 0; i < set->ids.used; i++)
        if (set->colliders[i].tiles) return &set->colliders[i];
    return NULL;
}

static bool whole_cells_apart(float a, float b, float cell_size)
{
    double cells = fabs((double)a - b) / cell_size;
    return fabs(cells - floor(cells + 0.5)) <= LATTICE_TOLERANCE;
}

static throng_status check_lattice(const throng_tile_grid_def *grid, const throng_tile_grid_def *other,
                                   throng_error *error)
{
    if (grid->cell_size != other->cell_size)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "cell_size is %g; it must be %g m, as in the level's other grids",
                    (double)grid->cell_size, (double)other->cell_size);
    if (grid->origin.y != other->origin.y)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "origin.y is %g; it must be %g m, as in the level's other grids",
                    (double)grid->origin.y, (double)other->origin.y);
    if (!whole_cells_apart(grid->origin.x, other->origin.x, grid->cell_size) ||
        !whole_cells_apart(grid->origin.z, other->origin.z, grid->cell_size))
        return FAIL(error, THRONG_ERROR_ARGUMENT,
                    "origin is (%g, %g); it must lie a whole number of cells from the grid at (%g, %g)",
                    (double)grid->origin.x, (double)grid->origin.z, (double)other->origin.x, (double)other->origin.z);
    return THRONG_OK;
}

throng_status colliders_add_tile_grid(collider_set *set, heap *heap, const throng_tile_grid_def *def,
                                      const uint8_t *tiles, throng_collider_id *id, throng_error *error)
{
    REQUIRE(error, tiles);
    const collider *other = colliders_first(set);
    if (other) TRY(check_lattice(def, &other->grid, error));

    size_t count = (size_t)def->columns * (size_t)def->rows;
    uint8_t *copy = NULL;
    if (id_pool_reserve_one(&set->ids, heap) &&
        heap_grow(heap, &set->colliders, &set->capacity, set->ids.capacity, sizeof(collider)))
        copy = heap_allocate(heap, count, 1);
    if (!copy) return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for %d by %d tiles", def->columns, def->rows);
    memcpy(copy, tiles, count);

    uint32_t index = id_pool_take(&set->ids);
    set->colliders[index] = (collider){*def, copy, hash_bytes(params_hash(0, &tile_grid_def_table, def), copy, count)};
    if (id) *id = (throng_collider_id){index, set->ids.generations[index]};
    return THRONG_OK;
}

throng_status colliders_remove(collider_set *set, heap *heap, throng_collider_id id, throng_error *error)
{
    if (!id_pool_resolves(&set->ids, id.index, id.generation))
        return FAIL(error, THRONG_ERROR_STALE_ID, "collider %u:%u is null, or has been removed", id.index,
                    id.generation);
    heap_free(heap, set->colliders[id.index].tiles);
    set->colliders[id.index] = (collider){0};
    id_pool_release(&set->ids, id.index);
    return THRONG_OK;
}

void colliders_destroy(collider_set *set, heap *heap)
{
    for (int32_t i = 0; i < set->ids.used; i++) heap_free(heap, set->colliders[i].tiles);
    heap_free(heap, set->colliders);
    id_pool_destroy(&set->ids, heap);
    *set = (collider_set){0};
}

uint64_t colliders_hash(uint64_t hash, const collider_set *set)
{
    hash = hash_add(id_pool_hash(hash, &set->ids), set->bakes);
    for (int32_t i = 0; i < set->ids.used; i++) hash = hash_add(hash, set->colliders[i].hash);
    return hash;
}
