// Runs the stages of a bake in order, and shares unchanged blocks with the previous surface. See bake.h.
#include "nav/bake/bake.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/sort.h"

// The clearance radius that THRONG_BAKE_AUTO stands for when there are no bodies to go by, in metres.
#define DEFAULT_CLEARANCE_RADIUS 0.5f
// The progress that is reported once the floors, and then the layouts, are built.
#define FLOORS_DONE 0.4f
#define LAYOUTS_DONE 0.6f
enum { MAX_TILE_LAYERS = INT32_MAX / WINDOW_CELLS };

// Gives each tile its range of layer indices, and allocates the arrays that are indexed by layer or by cell.
static throng_status allocate_layers(surface *surface, throng_error *error)
{
    int32_t count = 0;
    for (int32_t i = 0; i < surface->tile_count; i++) {
        surface->tiles[i].first_layer = count;
        count += surface->tiles[i].layer_count = surface->layouts[i]->layer_count;
        if (count > MAX_TILE_LAYERS)
            return FAIL(error, THRONG_ERROR_LIMIT, "the level has too many floors; raise cell_size");
    }
    surface->layers = thg_heap_allocate(surface->heap, (size_t)count, sizeof(tile_layer *));
    surface->tile_of_layer = thg_heap_allocate(surface->heap, (size_t)count, sizeof(int32_t));
    surface->free_radii = thg_heap_allocate(surface->heap, (size_t)count, WINDOW_CELLS);
    surface->baked_layers = thg_heap_allocate(surface->heap, (size_t)count, sizeof(tile_layer *));
    if (!surface->frame.is_tile_grid)
        surface->ground_samples = thg_heap_allocate(surface->heap, (size_t)count * WINDOW_CELLS, sizeof(ground_sample));
    if ((!surface->frame.is_tile_grid && !surface->ground_samples) || !surface->layers || !surface->baked_layers ||
        !surface->free_radii || !surface->tile_of_layer)
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a surface of %d tiles", surface->tile_count);
    surface->layer_count = count;
    for (int32_t i = 0; i < surface->tile_count; i++)
        for (int32_t k = 0; k < surface->tiles[i].layer_count; k++)
            surface->tile_of_layer[surface->tiles[i].first_layer + k] = i;
    return THRONG_OK;
}

// Copies what every body reads in every step from a layer into the surface's packed arrays.
static void copy_hot_data(surface *surface, int32_t index)
{
    const tile_layer *layer = surface->layers[index];
    tile *tile = &surface->tiles[surface->tile_of_layer[index]];
    memcpy(surface->free_radii + make_cell_id(index, 0), layer->free_radius, WINDOW_CELLS);
    for (int32_t at = 0; surface->ground_samples && at < WINDOW_CELLS; at++)
        surface->ground_samples[make_cell_id(index, at)] =
            (ground_sample){layer->height[at], layer->slope_x[at], layer->slope_z[at], layer->free_radius[at], 0};
    tile->is_level = tile->layer_count == 1 && layer->is_level;
    tile->level_height = layer->level_height;
}

static uint64_t hash_surface(const surface *surface)
{
    uint64_t hash = hash_bytes(0, &surface->frame, sizeof surface->frame);
    hash = hash_bytes(hash, surface->tiles, (size_t)surface->tile_count * sizeof(tile));
    for (int32_t i = 0; i < surface->tile_count; i++) hash = hash_add(hash, surface->layouts[i]->block.hash);
    for (int32_t i = 0; i < surface->layer_count; i++) hash = hash_add(hash, surface->layers[i]->block.hash);
    return hash;
}

// The tile of the previous surface whose blocks a new tile can share, or -1 if it is new or within `rim` tiles of the
// change.
static int32_t unchanged_tile(const rebake_source *from, const tile *tile, int32_t rim)
{
    if (!from || (!tile_range_is_empty(from->changed) && tile_range_contains(from->changed, tile->x, tile->z, rim)))
        return -1;
    return surface_find_tile(from->previous, tile->x + from->offset.x, tile->z + from->offset.z);
}

throng_status thg_build_surface_from_floors(surface *surface, bake_context bake, const rebake_source *from,
                                            throng_error *error)
{
    for (int32_t i = 0; i < surface->tile_count; i++) {
        int32_t old_tile = unchanged_tile(from, &surface->tiles[i], 1);
        if (old_tile >= 0) surface->layouts[i] = thg_block_retain(from->previous->layouts[old_tile]);
    }
    bake.heap = surface->heap;
    bake.progress_start = FLOORS_DONE;
    bake.progress_end = LAYOUTS_DONE;
    TRY(thg_build_blocks(&bake, thg_build_tile_layout, surface, surface->layouts, surface->tile_count, error));
    TRY(allocate_layers(surface, error));

    for (int32_t i = 0; i < surface->tile_count; i++) {
        const tile *tile = &surface->tiles[i];
        int32_t old_tile = unchanged_tile(from, tile, 1 + surface->clearance_tile_rings);
        for (int32_t k = 0; old_tile >= 0 && k < tile->layer_count; k++)
            surface->layers[tile->first_layer + k] =
                thg_block_retain(surface_baked_layer(from->previous, from->previous->tiles[old_tile].first_layer + k));
    }
    bake.progress_start = LAYOUTS_DONE;
    bake.progress_end = 1;
    TRY(thg_build_blocks(&bake, thg_build_tile_layer, surface, surface->layers, surface->layer_count, error));
    for (int32_t i = 0; i < surface->layer_count; i++) copy_hot_data(surface, i);
    surface->hash = hash_surface(surface);
    return thg_build_surface_index(surface, error);
}

bool thg_tile_list_add(tile_list *list, heap *heap, int32_t x, int32_t z)
{
    if (!thg_heap_grow(heap, &list->keys, &list->capacity, list->count + 1, sizeof *list->keys)) return false;
    list->keys[list->count++] = (uint64_t)z << 32 | (uint32_t)x;
    return true;
}

// The tile coordinate of a position in cells, clamped to the range from 0 to `count`.
static int32_t clamped_tile_coordinate(double cells, int32_t count)
{
    double tiles = floor(cells / TILE_SIDE);
    return tiles < 0 ? 0 : tiles > count ? count : (int32_t)tiles;
}

tile_range thg_frame_tiles_near(const surface_frame *frame, bounds box, float rim)
{
    int32_t tiles_x = (frame->columns + TILE_SIDE - 1) / TILE_SIDE, tiles_z = (frame->rows + TILE_SIDE - 1) / TILE_SIDE;
    return (tile_range){
        clamped_tile_coordinate((box.min.x - frame->origin_x) / frame->cell_size - rim, tiles_x),
        clamped_tile_coordinate((box.min.z - frame->origin_z) / frame->cell_size - rim, tiles_z),
        clamped_tile_coordinate((box.max.x - frame->origin_x) / frame->cell_size + rim + TILE_SIDE, tiles_x),
        clamped_tile_coordinate((box.max.z - frame->origin_z) / frame->cell_size + rim + TILE_SIDE, tiles_z)};
}

// Sorts a list of tiles, removes its duplicates, and creates a surface of those tiles with no blocks.
static throng_status create_empty_surface(const bake_request *request, const surface_frame *frame, tile_list *tiles,
                                          surface **created, throng_error *error)
{
    uint64_t *scratch = thg_heap_allocate(request->heap, (size_t)tiles->count, sizeof *scratch);
    if (!scratch) return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a surface of %d tiles", tiles->count);
    thg_sort_keys(tiles->keys, tiles->count, scratch);
    thg_heap_free(request->heap, scratch);
    int32_t count = 0;
    for (int32_t i = 0; i < tiles->count; i++)
        if (!count || tiles->keys[i] != tiles->keys[count - 1]) tiles->keys[count++] = tiles->keys[i];
    return thg_surface_create(request->heap, request->standalone, frame, tiles->keys, count, created, error);
}

// Builds the floors of an empty surface, and then everything that follows from them.
static throng_status build_all_blocks(const bake_request *request, surface *surface, const rebake_source *from,
                                      throng_error *error)
{
    bake_context bake = {.heap = surface->heap, .scheduler = request->scheduler, .progress_end = FLOORS_DONE};
    if (request->def) {
        bake.progress = request->def->progress.report;
        bake.progress_context = request->def->progress.context;
    }
    for (int32_t i = 0; i < surface->tile_count; i++) {
        int32_t old_tile = unchanged_tile(from, &surface->tiles[i], 0);
        if (old_tile >= 0) surface->floors[i] = thg_block_retain(from->previous->floors[old_tile]);
    }
    TRY(thg_build_blocks(&bake, surface->frame.is_tile_grid ? thg_build_grid_floors : thg_build_mesh_floors,
                         &(floor_source){request->colliders, surface}, surface->floors, surface->tile_count, error));
    return thg_build_surface_from_floors(surface, bake, from, error);
}

throng_status thg_build_surface(const bake_request *request, const surface_frame *frame, tile_list *tiles,
                                const rebake_source *from, surface **baked, throng_error *error)
{
    surface *surface = NULL;
    throng_status status = create_empty_surface(request, frame, tiles, &surface, error);
    if (status == THRONG_OK) status = build_all_blocks(request, surface, from, error);
    if (status == THRONG_OK)
        *baked = surface;
    else
        thg_surface_destroy(surface);
    return status;
}

throng_status thg_bake_surface(const bake_request *request, surface **baked, throng_error *error)
{
    const throng_bake_def *def = request->def;
    float auto_radius = request->body_radius > 0 ? request->body_radius : DEFAULT_CLEARANCE_RADIUS;
    surface_frame frame = {
        .clearance_radius = def->clearance_radius >= 0 ? def->clearance_radius : auto_radius,
        .wall_clearance_strength = def->wall_clearance_strength,
        .wall_clearance_distance = def->wall_clearance_distance,
        .version = request->colliders->bake_count + 1,
        .walkable_mask = def->walkable_mask & ~def->unwalkable_mask,
        .unwalkable_mask = def->unwalkable_mask,
        .max_drop = def->max_drop_height,
    };
    const collider *grid = thg_find_aligned_tile_grids(request->colliders, &frame);
    bool uses_grid_cells = grid && !def->bounded && def->floor != THRONG_FLOOR_ON &&
                           (def->cell_size == THRONG_BAKE_AUTO || def->cell_size == grid->def.spacing);
    tile_list tiles = {0};
    throng_status status = uses_grid_cells ? thg_plan_grid_bake(request, grid, &frame, &tiles, error)
                                           : thg_plan_mesh_bake(request, &frame, &tiles, error);
    if (status == THRONG_OK) status = thg_build_surface(request, &frame, &tiles, NULL, baked, error);
    thg_heap_free(request->heap, tiles.keys);
    return status;
}
