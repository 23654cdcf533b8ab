// Keeps a surface's totals and its hash. They are kept for each group of tiles too, so that an edit counts only the
// groups that it touches again.
#include "base/hash.h"
#include "nav/bake/bake.h"

static const surface_totals no_totals = {.min_clearance = UINT16_MAX};

static void count_group(surface *surface, int32_t group)
{
    surface_totals sum = no_totals;
    for (int32_t i = group * GROUP_TILES; i < min_int((group + 1) * GROUP_TILES, surface->tile_count); i++) {
        const tile *tile = &surface->tiles[i];
        sum.wall_count += surface->layouts[i]->wall_count;
        level_set_merge(&sum.ceilings, &surface->floors[i]->ceilings);
        sum.hash =
            hash_add(hash_add(sum.hash, (uint64_t)tile->z << 32 | (uint32_t)tile->x), surface->floors[i]->block.hash);
        for (int32_t k = tile->first_layer; k < tile->first_layer + tile->layer_count; k++) {
            const tile_layer *layer = surface_baked_layer(surface, k);
            sum.walkable_cells += layer->walkable_count;
            sum.region_count += layer->region_count;
            sum.min_clearance = min_int(sum.min_clearance, layer->min_clearance);
            sum.max_ground_cost = max_float(sum.max_ground_cost, layer->max_ground_cost);
            sum.hash = hash_add(sum.hash, layer->block.hash);
        }
    }
    surface->group_totals[group] = sum;
}

void thg_update_surface_totals(surface *surface, tile_range changed)
{
    // Tiles are in order of row and column, so the groups come in order too.
    int32_t counted = -1;
    for (int32_t i = 0; tile_range_area(changed) >= surface->tile_count && i < surface_group_count(surface); i++)
        count_group(surface, counted = i);
    for (int32_t z = changed.z0; z < changed.z1 && counted + 1 < surface_group_count(surface); z++)
        for (int32_t x = changed.x0; x < changed.x1; x++) {
            int32_t tile = surface_find_tile(surface, x, z);
            if (tile >= 0 && tile / GROUP_TILES > counted) count_group(surface, counted = tile / GROUP_TILES);
        }
    surface_totals sum = no_totals;
    for (const surface_totals *group = surface->group_totals;
         group < surface->group_totals + surface_group_count(surface); group++) {
        sum.wall_count += group->wall_count;
        sum.walkable_cells += group->walkable_cells;
        sum.region_count += group->region_count;
        sum.min_clearance = min_int(sum.min_clearance, group->min_clearance);
        sum.max_ground_cost = max_float(sum.max_ground_cost, group->max_ground_cost);
        level_set_merge(&sum.ceilings, &group->ceilings);
        sum.hash = hash_add(sum.hash, group->hash);
    }
    surface->index = sum;
    surface->hash = hash_bytes(sum.hash, &surface->frame, sizeof surface->frame);
    if (surface->numbering) surface->numbering->is_current = false;
}
