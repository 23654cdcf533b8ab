// Runs the stages of a bake in order, and shares unchanged blocks with the previous surface. See bake.h.
#include "nav/bake/bake.h"

#include "base/error.h"
#include "base/sort.h"
#include "nav/modifiers/footprints.h"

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
    bool has_samples = !surface->frame.is_tile_grid && !surface->base;
    if (has_samples)
        surface->ground_samples = thg_heap_allocate(surface->heap, (size_t)count * WINDOW_CELLS, sizeof(ground_sample));
    if (surface->frame.is_tile_grid)
        surface->open_rows = thg_heap_allocate(surface->heap, (size_t)count * WINDOW_SIDE, sizeof(uint16_t));
    if ((surface->frame.is_tile_grid && !surface->open_rows) || (has_samples && !surface->ground_samples) ||
        !surface->layers || !surface->baked_layers || !surface->free_radii || !surface->tile_of_layer)
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a surface of %d tiles", surface->tile_count);
    surface->layer_count = count;
    for (int32_t i = 0; i < surface->tile_count; i++)
        for (int32_t k = 0; k < surface->tiles[i].layer_count; k++)
            surface->tile_of_layer[surface->tiles[i].first_layer + k] = i;
    return THRONG_OK;
}

void thg_copy_hot_data(surface *surface, int32_t index)
{
    const tile_layer *layer = surface->layers[index];
    tile *tile = &surface->tiles[surface->tile_of_layer[index]];
    memcpy(surface->free_radii + make_cell_id(index, 0), layer->free_radius, WINDOW_CELLS);
    for (int32_t row = 0; surface->open_rows && row < WINDOW_SIDE; row++) {
        uint32_t bits = 0;
        for (int32_t x = 0; x < WINDOW_SIDE; x++)
            bits |= (uint32_t)(layer->owner[row * WINDOW_SIDE + x] != EMPTY_ENTRY) << x;
        surface->open_rows[index * WINDOW_SIDE + row] = (uint16_t)bits;
    }
    tile->is_level = tile->layer_count == 1 && layer->is_level;
    tile->level_height = tile->layer_count == 1 ? layer->level_height : 0;
}

void thg_copy_ground_samples(surface *surface, int32_t tile_index)
{
    const tile *tile = &surface->tiles[tile_index];
    if (!surface->ground_samples) return;
    ground_sample *all = column_samples(surface, tile, 0);
    for (int32_t i = 0; i < tile->layer_count * WINDOW_CELLS; i++) all[i] = (ground_sample){.height = INFINITY};
    int32_t counts[WINDOW_CELLS] = {0};
    for (int32_t number = 0; number < tile->layer_count; number++) {
        const tile_layer *layer = surface->layers[tile->first_layer + number];
        for (int32_t at = 0; at < WINDOW_CELLS; at++) {
            if (layer->owner[at] != OWNER_SELF) continue;
            ground_sample *samples = column_samples(surface, tile, at);
            int32_t place = counts[at]++;
            for (; place && samples[place - 1].height > layer->height[at]; place--) samples[place] = samples[place - 1];
            samples[place] = (ground_sample){layer->height[at], layer->slope_x[at], layer->slope_z[at],
                                             layer->free_radius[at], (uint8_t)number};
        }
    }
}

// The tile of the previous surface whose blocks a new tile can share, or -1 if it is new or within `rim` tiles of the
// change.
static int32_t unchanged_tile(const rebake_source *from, const tile *tile, int32_t rim)
{
    if (!from || (!tile_range_is_empty(from->changed) && tile_range_contains(from->changed, tile->x, tile->z, rim)))
        return -1;
    return surface_find_tile(from->previous, tile->x + from->offset.x, tile->z + from->offset.z);
}

block_builder *thg_block_builder_for(const surface *surface, block_kind kind)
{
    if (kind == BLOCK_LAYER) return thg_build_tile_layer;
    if (kind == BLOCK_LAYOUT) return surface->base ? thg_build_variant_layout : thg_build_tile_layout;
    return surface->base                 ? thg_build_variant_floors
           : surface->frame.is_tile_grid ? thg_build_grid_floors
                                         : thg_build_mesh_floors;
}

// Takes a reference to a block that need not be built: the base's, for a variant, or else the previous surface's.
// Returns null when there is none. A block depends on the floors within `rim` tiles of its own.
static void *reuse_block(const surface *surface, const rebake_source *from, block_kind kind, int32_t index, int32_t rim)
{
    void *block = surface->base ? thg_variant_shared_block(surface, kind, index) : NULL;
    const tile *tile = &surface->tiles[kind == BLOCK_LAYER ? surface->tile_of_layer[index] : index];
    int32_t old_tile = block ? -1 : unchanged_tile(from, tile, rim);
    if (from && old_tile >= 0)
        block = surface_block(
            from->previous, kind,
            kind == BLOCK_LAYER ? from->previous->tiles[old_tile].first_layer + index - tile->first_layer : old_tile);
    return thg_block_retain(block);
}

throng_status thg_check_floor_count(const floor_tile *tile, throng_error *error)
{
    for (int32_t column = 0; floor_count(tile) > MAX_FLOORS && column < TILE_COLUMNS; column++)
        if (tile->first_floor[column + 1] - tile->first_floor[column] > MAX_FLOORS)
            return FAIL(error, THRONG_ERROR_LIMIT,
                        "the level has more than %d floors above one another; bake it between bounds", MAX_FLOORS);
    return THRONG_OK;
}

throng_status thg_build_surface_blocks(surface *surface, const collider_set *colliders, bake_context bake,
                                       const rebake_source *from, throng_error *error)
{
    bake.heap = surface->heap;
    bake.progress_end = FLOORS_DONE;
    for (int32_t i = 0; i < surface->tile_count; i++)
        if (!surface->floors[i]) surface->floors[i] = reuse_block(surface, from, BLOCK_FLOORS, i, 0);
    TRY(thg_build_blocks(&bake, thg_block_builder_for(surface, BLOCK_FLOORS), &(floor_source){colliders, surface},
                         surface->floors, surface->tile_count, error));
    for (int32_t i = 0; i < surface->tile_count; i++) TRY(thg_check_floor_count(surface->floors[i], error));

    bake.progress_start = FLOORS_DONE;
    bake.progress_end = LAYOUTS_DONE;
    for (int32_t i = 0; i < surface->tile_count; i++)
        surface->layouts[i] = reuse_block(surface, from, BLOCK_LAYOUT, i, 1);
    TRY(thg_build_blocks(&bake, thg_block_builder_for(surface, BLOCK_LAYOUT), surface, surface->layouts,
                         surface->tile_count, error));
    TRY(allocate_layers(surface, error));

    bake.progress_start = LAYOUTS_DONE;
    bake.progress_end = 1;
    for (int32_t i = 0; i < surface->layer_count; i++)
        surface->layers[i] = reuse_block(surface, from, BLOCK_LAYER, i, 1 + surface->fit.tile_rings);
    TRY(thg_build_blocks(&bake, thg_build_tile_layer, surface, surface->layers, surface->layer_count, error));
    for (int32_t i = 0; i < surface->layer_count; i++) thg_copy_hot_data(surface, i);
    for (int32_t i = 0; i < surface->tile_count; i++) thg_copy_ground_samples(surface, i);
    thg_update_surface_totals(surface, surface_all_tiles(surface));
    if (surface->base) return THRONG_OK;
    if (!thg_reserve_surface_numbering(surface))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the islands of a surface");
    // Only a rebake leaves the numbering to the first query that needs it.
    if (!from) thg_surface_numbering(surface);
    return THRONG_OK;
}

// Makes a base or a variant that is equal to another, with the same blocks.
static throng_status clone_blocks(const surface *original, surface *base, surface **clone, throng_error *error)
{
    TRY(thg_surface_create_like(original, original->heap, base, original->fit, clone, error));
    surface *copy = *clone;
    for (int32_t i = 0; i < copy->tile_count; i++) {
        copy->floors[i] = thg_block_retain(original->floors[i]);
        copy->layouts[i] = thg_block_retain(original->layouts[i]);
    }
    TRY(allocate_layers(copy, error));
    size_t cells = (size_t)copy->layer_count * WINDOW_CELLS;
    for (int32_t i = 0; i < copy->layer_count; i++)
        copy->layers[i] = thg_block_retain(surface_baked_layer(original, i));
    memcpy(copy->free_radii, original->free_radii, cells);
    if (copy->ground_samples) memcpy(copy->ground_samples, original->ground_samples, cells * sizeof(ground_sample));
    if (copy->open_rows) memcpy(copy->open_rows, original->open_rows, cells / WINDOW_SIDE * sizeof(uint16_t));
    memcpy(copy->group_totals, original->group_totals, (size_t)surface_group_count(copy) * sizeof(surface_totals));
    copy->index = original->index;
    copy->hash = original->hash;
    copy->is_in_use = original->is_in_use;
    if (base || thg_reserve_surface_numbering(copy)) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the islands of a surface");
}

throng_status thg_clone_surface(surface *original, surface **clone, throng_error *error)
{
    surface *first = NULL, **link = &first;
    for (const surface *each = original; each; each = each->next_variant, link = &(*link)->next_variant) {
        throng_status status = clone_blocks(each, first, link, error);
        if (status == THRONG_OK) continue;
        thg_surface_destroy(first);
        return status;
    }
    thg_footprints_move(original, first);
    *clone = first;
    return THRONG_OK;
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

// Builds the blocks of an empty surface, and for a rebake the variants that were in use.
static throng_status build_all_blocks(const bake_request *request, surface *surface, const rebake_source *from,
                                      throng_error *error)
{
    bake_context bake = {.scheduler = request->scheduler};
    if (request->simd != THRONG_SIMD_AUTO) surface->simd = request->simd;
    if (request->def) {
        bake.progress = request->def->progress.report;
        bake.progress_context = request->def->progress.context;
    }
    TRY(thg_build_surface_blocks(surface, request->colliders, bake, from, error));
    for (const struct throng_surface *old = from ? from->previous->next_variant : NULL; old; old = old->next_variant)
        if (old->is_in_use)
            TRY(thg_add_variant(surface, old->fit, request->scheduler,
                                &(rebake_source){old, from->changed, from->offset}, error));
    return THRONG_OK;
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
        .headroom = def->agent_height >= 0     ? def->agent_height
                    : request->body_height > 0 ? request->body_height
                                               : DEFAULT_AGENT_HEIGHT,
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
