#include "nav/bake.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/sort.h"

// What THRONG_BAKE_AUTO stands for with no bodies to go by, in metres.
#define DEFAULT_CLEARANCE_RADIUS 0.5f
// The shares of a bake's time that have passed after its first two stages.
#define FLOORS_DONE 0.4f
#define LAYOUTS_DONE 0.6f
enum { MAX_SHEETS = INT32_MAX / WINDOW_CELLS };

static throng_status number_sheets(surface *surface, throng_error *error)
{
    int32_t count = 0;
    for (int32_t i = 0; i < surface->tile_count; i++) {
        surface->tiles[i].first_sheet = count;
        count += surface->tiles[i].sheet_count = surface->layouts[i]->sheet_count;
        if (count > MAX_SHEETS)
            return FAIL(error, THRONG_ERROR_LIMIT, "the level has too many floors; raise cell_size");
    }
    surface->sheets = heap_allocate(surface->heap, (size_t)count, sizeof(sheet *));
    surface->tile_of_sheet = heap_allocate(surface->heap, (size_t)count, sizeof(int32_t));
    surface->rooms = heap_allocate(surface->heap, (size_t)count, WINDOW_CELLS);
    surface->unstamped = heap_allocate(surface->heap, (size_t)count, sizeof(sheet *));
    if (!surface->frame.flat)
        surface->footprints = heap_allocate(surface->heap, (size_t)count * WINDOW_CELLS, sizeof(footprint));
    if ((!surface->frame.flat && !surface->footprints) || !surface->sheets || !surface->unstamped || !surface->rooms ||
        !surface->tile_of_sheet)
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a surface of %d tiles", surface->tile_count);
    surface->sheet_count = count;
    for (int32_t i = 0; i < surface->tile_count; i++)
        for (int32_t k = 0; k < surface->tiles[i].sheet_count; k++)
            surface->tile_of_sheet[surface->tiles[i].first_sheet + k] = i;
    return THRONG_OK;
}

static void copy_hot_data(surface *surface, int32_t index)
{
    const sheet *sheet = surface->sheets[index];
    tile *tile = &surface->tiles[surface->tile_of_sheet[index]];
    memcpy(surface->rooms + cell_in(index, 0), sheet->room, WINDOW_CELLS);
    for (int32_t at = 0; surface->footprints && at < WINDOW_CELLS; at++)
        surface->footprints[cell_in(index, at)] =
            (footprint){sheet->height[at], sheet->slope_x[at], sheet->slope_z[at], sheet->room[at], 0};
    tile->level = tile->sheet_count == 1 && sheet->level;
    tile->level_height = sheet->level_height;
}

static uint64_t hash_surface(const surface *surface)
{
    uint64_t hash = hash_bytes(0, &surface->frame, sizeof surface->frame);
    hash = hash_bytes(hash, surface->tiles, (size_t)surface->tile_count * sizeof(tile));
    for (int32_t i = 0; i < surface->tile_count; i++) hash = hash_add(hash, surface->layouts[i]->block.hash);
    for (int32_t i = 0; i < surface->sheet_count; i++) hash = hash_add(hash, surface->sheets[i]->block.hash);
    return hash;
}

// The tile of the last surface whose blocks one of the new can share, or -1.
static int32_t unchanged_tile(const heritage *from, const tile *tile, int32_t rim)
{
    if (!from || (!range_is_empty(from->changed) && range_holds(from->changed, tile->x, tile->z, rim))) return -1;
    return surface_tile(from->last, tile->x + from->renumbering.x, tile->z + from->renumbering.z);
}

throng_status derive_surface(surface *surface, workshop workshop, const heritage *from, throng_error *error)
{
    for (int32_t i = 0; i < surface->tile_count; i++) {
        int32_t same = unchanged_tile(from, &surface->tiles[i], 1);
        if (same >= 0) surface->layouts[i] = block_share(from->last->layouts[same]);
    }
    workshop.heap = surface->heap;
    workshop.share_before = FLOORS_DONE;
    workshop.share_after = LAYOUTS_DONE;
    TRY(make_blocks(&workshop, make_layout, surface, surface->layouts, surface->tile_count, error));
    TRY(number_sheets(surface, error));

    for (int32_t i = 0; i < surface->tile_count; i++) {
        const tile *tile = &surface->tiles[i];
        int32_t same = unchanged_tile(from, tile, 1 + surface->rings);
        for (int32_t k = 0; same >= 0 && k < tile->sheet_count; k++)
            surface->sheets[tile->first_sheet + k] =
                block_share(baked_sheet(from->last, from->last->tiles[same].first_sheet + k));
    }
    workshop.share_before = LAYOUTS_DONE;
    workshop.share_after = 1;
    TRY(make_blocks(&workshop, make_sheet, surface, surface->sheets, surface->sheet_count, error));
    for (int32_t i = 0; i < surface->sheet_count; i++) copy_hot_data(surface, i);
    surface->hash = hash_surface(surface);
    return take_census(surface, error);
}

bool tile_list_add(tile_list *list, heap *heap, int32_t x, int32_t z)
{
    if (!heap_grow(heap, &list->keys, &list->capacity, list->count + 1, sizeof *list->keys)) return false;
    list->keys[list->count++] = (uint64_t)z << 32 | (uint32_t)x;
    return true;
}

static int32_t tile_of(double cells, int32_t count)
{
    double tiles = floor(cells / TILE_SIDE);
    return tiles < 0 ? 0 : tiles > count ? count : (int32_t)tiles;
}

tile_range tiles_in(const surface_frame *frame, bounds box, float rim)
{
    int32_t tiles_x = (frame->columns + TILE_SIDE - 1) / TILE_SIDE, tiles_z = (frame->rows + TILE_SIDE - 1) / TILE_SIDE;
    return (tile_range){tile_of((box.min.x - frame->origin_x) / frame->cell_size - rim, tiles_x),
                        tile_of((box.min.z - frame->origin_z) / frame->cell_size - rim, tiles_z),
                        tile_of((box.max.x - frame->origin_x) / frame->cell_size + rim + TILE_SIDE, tiles_x),
                        tile_of((box.max.z - frame->origin_z) / frame->cell_size + rim + TILE_SIDE, tiles_z)};
}

static throng_status open_surface(const bake_request *request, const surface_frame *frame, tile_list *tiles,
                                  surface **opened, throng_error *error)
{
    uint64_t *scratch = heap_allocate(request->heap, (size_t)tiles->count, sizeof *scratch);
    if (!scratch) return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a surface of %d tiles", tiles->count);
    sort_keys(tiles->keys, tiles->count, scratch);
    heap_free(request->heap, scratch);
    int32_t count = 0;
    for (int32_t i = 0; i < tiles->count; i++)
        if (!count || tiles->keys[i] != tiles->keys[count - 1]) tiles->keys[count++] = tiles->keys[i];
    return surface_create(request->heap, request->alone, frame, tiles->keys, count, opened, error);
}

static throng_status fill_surface(const bake_request *request, surface *surface, const heritage *from,
                                  throng_error *error)
{
    workshop workshop = {.heap = surface->heap, .scheduler = request->scheduler, .share_after = FLOORS_DONE};
    if (request->def) {
        workshop.progress = request->def->progress.report;
        workshop.progress_context = request->def->progress.context;
    }
    for (int32_t i = 0; i < surface->tile_count; i++) {
        int32_t same = unchanged_tile(from, &surface->tiles[i], 0);
        if (same >= 0) surface->floors[i] = block_share(from->last->floors[same]);
    }
    TRY(make_blocks(&workshop, surface->frame.flat ? make_grid_floors : make_mesh_floors,
                    &(floor_source){request->colliders, surface}, surface->floors, surface->tile_count, error));
    return derive_surface(surface, workshop, from, error);
}

throng_status build_surface(const bake_request *request, const surface_frame *frame, tile_list *tiles,
                            const heritage *from, surface **baked, throng_error *error)
{
    surface *surface = NULL;
    throng_status status = open_surface(request, frame, tiles, &surface, error);
    if (status == THRONG_OK) status = fill_surface(request, surface, from, error);
    if (status == THRONG_OK)
        *baked = surface;
    else
        surface_destroy(surface);
    return status;
}

throng_status bake_surface(const bake_request *request, surface **baked, throng_error *error)
{
    const throng_bake_def *def = request->def;
    float chosen = request->body_radius > 0 ? request->body_radius : DEFAULT_CLEARANCE_RADIUS;
    surface_frame frame = {
        .clearance_radius = def->clearance_radius >= 0 ? def->clearance_radius : chosen,
        .wall_clearance_strength = def->wall_clearance_strength,
        .wall_clearance_distance = def->wall_clearance_distance,
        .version = request->colliders->bakes + 1,
        .walkable_mask = def->walkable_mask & ~def->unwalkable_mask,
        .unwalkable_mask = def->unwalkable_mask,
        .max_drop = def->max_drop_height,
    };
    const collider *grid = lattice_of_grids(request->colliders, &frame);
    bool is_own_surface = grid && !def->bounded && def->floor != THRONG_FLOOR_ON &&
                          (def->cell_size == THRONG_BAKE_AUTO || def->cell_size == grid->def.spacing);
    tile_list tiles = {0};
    throng_status status =
        is_own_surface ? plan_grids(request, grid, &frame, &tiles, error) : plan_meshes(request, &frame, &tiles, error);
    if (status == THRONG_OK) status = build_surface(request, &frame, &tiles, NULL, baked, error);
    heap_free(request->heap, tiles.keys);
    return status;
}
