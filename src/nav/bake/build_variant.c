// Builds the variants of a surface. See nav/surface/variants.h.
#include "base/error.h"
#include "nav/bake/bake.h"
#include "nav/modifiers/footprints.h"
#include "nav/surface/variants.h"

// Where a hit stops a body of this level, which must be above the hit's lowest.
static wall_hit wall_for_level(const ceiling_hit *hit, int32_t level)
{
    wall_hit found = hit->wall;
    if (level <= hit->near_level)
        found.distance += (hit->far_distance - found.distance) * ((float)(hit->near_level - level) + 0.5f) /
                          (float)(hit->near_level - hit->far_level);
    return found;
}

// The hits of a tile that have not been read yet. Both lists are in order of key.
typedef struct hit_cursor {
    const wall_hit *wall, *walls_end;
    const ceiling_hit *ceiling, *ceilings_end;
} hit_cursor;

// Moves a cursor past one side, and finds the nearest hit there that stops a body of this level. Returns false for
// none.
static bool take_nearest_hit(hit_cursor *cursor, int32_t key, int32_t level, wall_hit *nearest)
{
    bool found = cursor->wall < cursor->walls_end && cursor->wall->key == key;
    if (found) *nearest = *cursor->wall++;
    for (; cursor->ceiling < cursor->ceilings_end && cursor->ceiling->wall.key == key; cursor->ceiling++) {
        if (cursor->ceiling->far_level >= level) continue;
        wall_hit hit = wall_for_level(cursor->ceiling, level);
        if (!found || hit.distance < nearest->distance) *nearest = hit;
        found = true;
    }
    return found;
}

// A floor that is too low keeps its number, so that cells keep their ids. All its sides become SIDE_TOO_LOW.
shared_block *thg_build_variant_floors(int32_t item, arena *scratch, const void *context)
{
    const surface *variant = ((const floor_source *)context)->surface;
    const floor_tile *base = variant->base->floors[item];
    int32_t count = floor_count(base), level = variant->fit.headroom_level;
    floor_tile *tile = thg_arena_allocate(scratch, 1, sizeof *tile + floors_size(base));
    if (!tile || thg_arena_capacity_left(scratch, sizeof(wall_hit)) <= count * SIDES) return NULL;
    memcpy(tile->covered, base->covered, sizeof tile->covered);
    memcpy(tile->first_floor, base->first_floor, sizeof tile->first_floor);
    floor_cell *floors = memcpy(tile + 1, tile_floors(base), floors_size(base));
    wall_hit *hits = arena_top(scratch);
    hit_cursor cursor = {tile_wall_hits(base), tile_wall_hits(base) + base->wall_hit_count, tile_ceiling_hits(base),
                         tile_ceiling_hits(base) + base->ceiling_hit_count};
    for (int32_t key = 0; key < count * SIDES; key++) {
        bool is_closed = take_nearest_hit(&cursor, key, level, &hits[tile->wall_hit_count]);
        uint8_t *neighbour = &floors[key / SIDES].neighbour_floor[key % SIDES];
        if (tile_headrooms(base)[key / SIDES] < level) {
            *neighbour = SIDE_TOO_LOW;
        } else if (is_closed) {
            *neighbour = SIDE_WALL;
            tile->wall_hit_count++;
        }
    }
    thg_arena_commit(scratch, (size_t)tile->wall_hit_count, sizeof *hits);
    return arena_finish_block(scratch, &tile->block);
}

// The floors stay in the base's layers, and only the walls are traced again.
shared_block *thg_build_variant_layout(int32_t item, arena *scratch, const void *context)
{
    const surface *variant = context;
    const tile_layout *base = variant->base->layouts[item];
    floor_patch patch;
    thg_surface_floor_patch(variant, item, &patch);
    uint8_t *marks = thg_arena_allocate(scratch, (size_t)floor_count(patch.tiles[4]), SIDES);
    tile_layout *layout = thg_arena_allocate(scratch, 1, base->walls_offset);
    if (!marks || !layout) return NULL;
    memcpy(&layout->layer_count, &base->layer_count, base->walls_offset - offsetof(tile_layout, layer_count));
    uint8_t *windows = (uint8_t *)layout + layout->windows_offset;
    for (int32_t i = 0; i < layout->layer_count * WINDOW_CELLS; i++) {
        floor_ref ref = {window_x(i % WINDOW_CELLS), window_z(i % WINDOW_CELLS), windows[i]};
        if (ref.number != EMPTY_ENTRY && patch_floor(&patch, ref)->neighbour_floor[0] == SIDE_TOO_LOW)
            windows[i] = EMPTY_ENTRY;
    }
    layout->wall_count = thg_trace_walls(&patch, variant->frame.step_height, marks, scratch);
    if (layout->wall_count < 0) return NULL;
    thg_arena_commit(scratch, (size_t)layout->wall_count, sizeof(wall));
    return arena_finish_block(scratch, &layout->block);
}

// Whether all the tiles within `rings` of one have the base's own floors.
static bool is_like_base_round(const surface *variant, int32_t index, int32_t rings)
{
    const tile *centre = &variant->tiles[index];
    for (int32_t z = -rings; z <= rings; z++)
        for (int32_t x = -rings; x <= rings; x++) {
            int32_t other = surface_find_tile(variant, centre->x + x, centre->z + z);
            if (other >= 0 && variant->floors[other] != variant->base->floors[other]) return false;
        }
    return true;
}

void *thg_variant_shared_block(const surface *variant, block_kind kind, int32_t index)
{
    const surface *base = variant->base;
    if (kind == BLOCK_FLOORS)
        return level_set_highest_below(&base->floors[index]->ceilings, variant->fit.headroom_level) < 0
                   ? base->floors[index]
                   : NULL;
    if (kind == BLOCK_LAYOUT) return is_like_base_round(variant, index, 1) ? base->layouts[index] : NULL;
    return variant->fit.tile_rings == base->fit.tile_rings &&
                   is_like_base_round(variant, variant->tile_of_layer[index], 1 + variant->fit.tile_rings)
               ? surface_baked_layer(base, index)
               : NULL;
}

throng_status thg_create_variant(const surface *base, heap *heap, surface_fit fit, bake_context bake,
                                 const rebake_source *from, surface **created, throng_error *error)
{
    surface *variant;
    TRY(thg_surface_create_like(base, heap, base, fit, &variant, error));
    throng_status status = thg_build_surface_blocks(variant, NULL, bake, from, error);
    if (status == THRONG_OK && !thg_footprints_stamp(variant, surface_all_tiles(variant)))
        status = FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the cells of the flow modifiers");
    if (status == THRONG_OK)
        *created = variant;
    else
        thg_surface_destroy(variant);
    return status;
}

throng_status thg_add_variant(surface *base, surface_fit fit, const scheduler *scheduler, const rebake_source *from,
                              throng_error *error)
{
    surface *variant;
    TRY(thg_create_variant(base, base->heap, fit, (bake_context){.scheduler = scheduler}, from, &variant, error));
    variant->is_in_use = true;
    variant->next_variant = base->next_variant;
    base->next_variant = variant;
    return THRONG_OK;
}

throng_status thg_surface_prepare_body(surface *base, float radius, float height, const scheduler *threads,
                                       throng_error *error)
{
    surface_fit fit = thg_surface_fit_for(base, radius, height);
    surface *found = thg_surface_with_fit(base, fit);
    if (!found) return thg_add_variant(base, fit, threads ? threads : &(scheduler){.threads = 1}, NULL, error);
    found->is_in_use = true;
    return THRONG_OK;
}
