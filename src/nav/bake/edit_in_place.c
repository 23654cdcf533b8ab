// Bakes a region again within the surface itself, in time that does not depend on the size of the map. That is possible
// while the same tiles exist and each keeps its number of layers, so that no index changes. Each stage builds blocks
// only round those that the stage before has changed. The replaced blocks are kept until the edit is finished, so that
// it can be undone.
#include "base/error.h"
#include "nav/bake/bake.h"
#include "nav/modifiers/footprints.h"

#define OUT_OF_MEMORY(error) FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the tiles of a surface")

// One block that an edit builds.
typedef struct rebuilt_block {
    int32_t tile, index;
} rebuilt_block;

// The building of one kind of block, for the tiles of a range of a base or a variant.
typedef struct edit_stage {
    surface *surface;
    block_kind kind;
    block_builder *build;
    const void *context;
    rebuilt_block *items;
    shared_block **built;
    int32_t count;
} edit_stage;

static shared_block *build_item(int32_t item, arena *scratch, const void *context)
{
    const edit_stage *stage = context;
    return stage->build(stage->items[item].index, scratch, stage->context);
}

// Counts a stage's blocks in a range of tiles. Once `items` has been allocated, it lists them too.
static void list_items(edit_stage *stage, tile_range range)
{
    const surface *surface = stage->surface;
    stage->count = 0;
    for (int32_t z = range.z0; z < range.z1; z++)
        for (int32_t x = range.x0; x < range.x1; x++) {
            int32_t tile = surface_find_tile(surface, x, z);
            if (tile < 0) continue;
            bool by_layer = stage->kind == BLOCK_LAYER;
            for (int32_t i = 0; i < (by_layer ? surface->tiles[tile].layer_count : 1); i++, stage->count++)
                if (stage->items)
                    stage->items[stage->count] =
                        (rebuilt_block){tile, by_layer ? surface->tiles[tile].first_layer + i : tile};
        }
}

// Exchanges a block of a surface with the one in a record. Doing so twice changes nothing.
static void swap_block(replaced_block *record)
{
    surface *surface = record->surface;
    void *block = record->block;
    if (record->kind == BLOCK_FLOORS) {
        record->block = surface->floors[record->index];
        surface->floors[record->index] = block;
    } else if (record->kind == BLOCK_LAYOUT) {
        record->block = surface->layouts[record->index];
        surface->layouts[record->index] = block;
    } else {
        tile_layer *baked = record->baked_layer;
        record->block = surface->layers[record->index];
        record->baked_layer = surface->baked_layers[record->index];
        surface->layers[record->index] = block;
        surface->baked_layers[record->index] = baked;
        surface->modified_layer_count += (baked != NULL) - (record->baked_layer != NULL);
        thg_copy_hot_data(surface, record->index);
        thg_copy_ground_samples(surface, surface->tile_of_layer[record->index]);
    }
}

// Puts into the surface those of a stage's blocks that differ from its own, and widens `changed` to take in their
// tiles.
static void swap_in_changes(surface_edit *edit, edit_stage *stage, tile_range *changed)
{
    for (int32_t i = 0; i < stage->count; i++) {
        const shared_block *old = surface_block(stage->surface, stage->kind, stage->items[i].index),
                           *built = stage->built[i];
        if (old->size == built->size && memcmp(old + 1, built + 1, old->size - sizeof *old) == 0) continue;
        replaced_block *record = &edit->replaced.items[edit->replaced.count++];
        *record = (replaced_block){stage->surface, stage->kind, stage->items[i].index, stage->built[i], NULL};
        stage->built[i] = NULL;
        swap_block(record);
        const tile *tile = &stage->surface->tiles[stage->items[i].tile];
        *changed = tile_range_union(*changed, (tile_range){tile->x, tile->z, tile->x + 1, tile->z + 1});
    }
}

static throng_status run_stage(surface_edit *edit, const bake_request *request, surface *surface, block_kind kind,
                               tile_range range, tile_range *changed, throng_error *error)
{
    const floor_source source = {request->colliders, surface};
    edit_stage stage = {surface, kind, thg_block_builder_for(surface, kind),
                        .context = kind == BLOCK_FLOORS ? (const void *)&source : surface};
    list_items(&stage, range);
    if (!stage.count) return THRONG_OK;
    stage.items = thg_heap_allocate(surface->heap, (size_t)stage.count, sizeof *stage.items);
    stage.built = thg_heap_allocate(surface->heap, (size_t)stage.count, sizeof(shared_block *));
    throng_status status = stage.items && stage.built && LIST_RESERVE(&edit->replaced, surface->heap, stage.count)
                               ? THRONG_OK
                               : OUT_OF_MEMORY(error);
    if (status == THRONG_OK) {
        list_items(&stage, range);
        for (int32_t i = 0; surface->base && i < stage.count; i++)
            stage.built[i] = thg_block_retain(thg_variant_shared_block(surface, kind, stage.items[i].index));
        status = thg_build_blocks(&(bake_context){surface->heap, .scheduler = request->scheduler}, build_item, &stage,
                                  stage.built, stage.count, error);
    }
    for (int32_t i = 0; status == THRONG_OK && kind == BLOCK_FLOORS && i < stage.count; i++)
        status = thg_check_floor_count((const floor_tile *)stage.built[i], error);
    if (status == THRONG_OK) swap_in_changes(edit, &stage, changed);
    for (int32_t i = 0; stage.built && i < stage.count; i++) thg_block_release(surface->heap, stage.built[i]);
    thg_heap_free(surface->heap, stage.items);
    thg_heap_free(surface->heap, stage.built);
    return status;
}

static bool keeps_layer_counts(const surface_edit *edit)
{
    for (int32_t index = 0; index < edit->replaced.count; index++) {
        const replaced_block *record = &edit->replaced.items[index];
        if (record->kind == BLOCK_LAYOUT &&
            record->surface->layouts[record->index]->layer_count != record->surface->tiles[record->index].layer_count)
            return false;
    }
    return true;
}

// Edits the base or one variant. It adds to `floors` the tiles whose floors change, and clears `edit->is_possible` if a
// tile needs another number of layers.
static throng_status edit_blocks(surface_edit *edit, const bake_request *request, surface *surface, tile_range range,
                                 tile_range *floors, throng_error *error)
{
    tile_range layouts = {0}, layers = {0};
    TRY(run_stage(edit, request, surface, BLOCK_FLOORS, range, floors, error));
    tile_range beside_floors = tile_range_widened(*floors, 1);
    TRY(run_stage(edit, request, surface, BLOCK_LAYOUT, beside_floors, &layouts, error));
    edit->is_possible = keeps_layer_counts(edit);
    if (!edit->is_possible) return THRONG_OK;
    tile_range measured = tile_range_union(beside_floors, tile_range_widened(layouts, surface->fit.tile_rings));
    throng_status status = run_stage(edit, request, surface, BLOCK_LAYER, measured, &layers, error);
    edit->changed = tile_range_union(edit->changed, tile_range_union(tile_range_union(*floors, layouts), layers));
    TRY(status);
    return thg_footprints_stamp(surface, layers) ? THRONG_OK : OUT_OF_MEMORY(error);
}

// Finds whether the level reaches just those tiles of a range that the surface has.
static throng_status compare_tiles(surface_edit *edit, const bake_request *request, tile_range range,
                                   throng_error *error)
{
    edit_stage present = {edit->surface, .kind = BLOCK_FLOORS};
    list_items(&present, range);
    tile_list tiles = {0};
    bool listed = thg_list_occupied_tiles(request, &edit->surface->frame, range, present.count, &tiles);
    edit->is_possible = tiles.count == present.count;
    for (int32_t i = 0; i < tiles.count; i++)
        edit->is_possible &=
            surface_find_tile(edit->surface, (int32_t)(uint32_t)tiles.keys[i], (int32_t)(tiles.keys[i] >> 32)) >= 0;
    thg_heap_free(request->heap, tiles.keys);
    return listed ? THRONG_OK : OUT_OF_MEMORY(error);
}

static void update_totals(const surface_edit *edit)
{
    for (surface *each = edit->surface; each; each = each->next_variant) thg_update_surface_totals(each, edit->changed);
}

static throng_status edit_all(surface_edit *edit, const bake_request *request, tile_range range, throng_error *error)
{
    TRY(compare_tiles(edit, request, range, error));
    tile_range floors = {0};
    for (surface *each = edit->surface; each && edit->is_possible; each = each->next_variant)
        TRY(edit_blocks(edit, request, each, each->base ? floors : range, &floors, error));
    if (!edit->is_possible) return THRONG_OK;
    edit->surface->frame.version = request->colliders->bake_count + 1;
    update_totals(edit);
    return thg_reserve_surface_numbering(edit->surface) ? THRONG_OK : OUT_OF_MEMORY(error);
}

throng_status thg_begin_surface_edit(const bake_request *request, surface *surface, bounds region, surface_edit *edit,
                                     throng_error *error)
{
    *edit = (surface_edit){surface, .previous_version = surface->frame.version};
    surface_frame frame;
    TRY(thg_frame_for_rebake(request, surface, region, &frame, error));
    if (frame.columns != surface->frame.columns || frame.rows != surface->frame.rows ||
        frame.origin_x != surface->frame.origin_x || frame.origin_z != surface->frame.origin_z)
        return THRONG_OK;
    throng_status status = edit_all(edit, request, tiles_to_rebake(&frame, region), error);
    if (status != THRONG_OK || !edit->is_possible) thg_finish_surface_edit(edit, false);
    return status;
}

void thg_finish_surface_edit(surface_edit *edit, bool commit)
{
    heap *heap = edit->surface->heap;
    for (int32_t i = edit->replaced.count - 1; i >= 0; i--) {
        replaced_block *record = &edit->replaced.items[i];
        if (!commit) swap_block(record);
        thg_block_release(heap, record->block);
        thg_block_release(heap, record->baked_layer);
    }
    thg_heap_free(heap, edit->replaced.items);
    if (commit) return;
    edit->surface->frame.version = edit->previous_version;
    update_totals(edit);
}
