// Numbers a surface's cells and walls, and finds its islands: a union-find, with path halving, joins the regions of
// neighbouring layers through their ghosts.
#include "base/error.h"
#include "base/sort.h"
#include "nav/bake/bake.h"

// Adds one tile's cells, heights and costs to the totals.
static void count_tile_cells(const surface *surface, int32_t index, surface_index *totals)
{
    const tile *tile = &surface->tiles[index];
    const floor_tile *floors = surface->floors[index];
    for (int32_t column = 0; column < TILE_COLUMNS; column++) {
        int32_t x = column % TILE_SIDE, z = column / TILE_SIDE, at = window_index(x, z), walkable = 0;
        totals->cells +=
            max_int(floors->first_floor[column + 1] - floors->first_floor[column], floors->covered[z] >> x & 1);
        for (int32_t i = tile->first_layer; i < tile->first_layer + tile->layer_count; i++) {
            const tile_layer *layer = surface->layers[i];
            if (layer->owner[at] != OWNER_SELF) continue;
            walkable += layer->region[at] != EMPTY_ENTRY;
            if (surface->frame.is_tile_grid)
                totals->max_ground_cost =
                    max_float(totals->max_ground_cost, cell_ground_cost(surface, make_cell_id(i, at)));
            totals->min_y = min_float(totals->min_y, layer->height[at]);
            totals->max_y = max_float(totals->max_y, layer->height[at]);
        }
        totals->max_floors = max_int(totals->max_floors, walkable);
    }
}

static void count_and_number(const surface *surface, surface_index *totals)
{
    totals->min_y = INFINITY;
    totals->max_y = -INFINITY;
    totals->min_clearance = UINT16_MAX;
    for (int32_t i = 0; i < surface->tile_count; i++) {
        count_tile_cells(surface, i, totals);
        totals->first_wall[i] = totals->wall_count;
        totals->wall_count += surface->layouts[i]->wall_count;
    }
    for (int32_t i = 0; i < surface->layer_count; i++) {
        totals->first_cell[i] = totals->walkable_cells;
        totals->first_region[i] = totals->region_count;
        totals->walkable_cells += surface->layers[i]->walkable_count;
        totals->region_count += surface->layers[i]->region_count;
        totals->min_clearance = min_int(totals->min_clearance, surface->layers[i]->min_clearance);
    }
    if (!surface->layer_count) totals->min_y = totals->max_y = 0;
}

static int32_t find_root(int32_t *parents, int32_t region)
{
    while (parents[region] != region) region = parents[region] = parents[parents[region]];
    return region;
}

// Unites the regions that share a cell, and counts each region's own cells in `sizes`.
static void join_regions(const surface *surface, int32_t *parents, int32_t *sizes)
{
    const int32_t *first_region = surface->index.first_region;
    for (int32_t i = 0; i < surface->index.region_count; i++) parents[i] = i;
    for (int32_t index = 0; index < surface->layer_count; index++)
        for (int32_t at = 0; at < WINDOW_CELLS; at++) {
            const tile_layer *layer = surface->layers[index];
            if (layer->region[at] == EMPTY_ENTRY) continue;
            int32_t region = first_region[index] + layer->region[at];
            if (layer->owner[at] == OWNER_SELF) {
                sizes[region]++;
                continue;
            }
            cell_id original = thg_surface_resolve_ghost(surface, index, at);
            int32_t other = layer_of_cell(surface, original)->region[cell_window_index(original)];
            if (other == EMPTY_ENTRY) continue;
            int32_t a = find_root(parents, region),
                    b = find_root(parents, first_region[cell_layer_index(original)] + other);
            parents[max_int(a, b)] = min_int(a, b);
        }
}

// Numbers the islands from the largest down. `keys` has room for twice the number of regions.
static void rank_islands(surface_index *totals, int32_t *parents, int32_t *sizes, uint64_t *keys)
{
    for (int32_t i = 0; i < totals->region_count; i++)
        if (parents[i] != i) sizes[find_root(parents, i)] += sizes[i];
    for (int32_t i = 0; i < totals->region_count; i++)
        if (parents[i] == i) keys[totals->island_count++] = (uint64_t)(INT32_MAX - sizes[i]) << 32 | (uint32_t)i;
    thg_sort_keys(keys, totals->island_count, keys + totals->island_count);
    for (int32_t rank = 0; rank < totals->island_count; rank++) totals->island_of_region[(uint32_t)keys[rank]] = rank;
    for (int32_t i = 0; i < totals->region_count; i++)
        totals->island_of_region[i] = totals->island_of_region[find_root(parents, i)];
}

static bool find_islands(surface *surface)
{
    size_t count = (size_t)surface->index.region_count;
    surface->index.island_of_region = thg_heap_allocate(surface->heap, count, sizeof(int32_t));
    int32_t *parents = thg_heap_allocate(surface->heap, 2 * count, sizeof *parents);
    uint64_t *keys = thg_heap_allocate(surface->heap, 2 * count, sizeof *keys);
    bool found = surface->index.island_of_region && parents && keys;
    if (found) {
        join_regions(surface, parents, parents + count);
        rank_islands(&surface->index, parents, parents + count, keys);
    }
    thg_heap_free(surface->heap, parents);
    thg_heap_free(surface->heap, keys);
    return found;
}

throng_status thg_build_surface_index(surface *surface, throng_error *error)
{
    surface_index *totals = &surface->index;
    totals->first_cell = thg_heap_allocate(surface->heap, (size_t)surface->layer_count, sizeof(int32_t));
    totals->first_region = thg_heap_allocate(surface->heap, (size_t)surface->layer_count, sizeof(int32_t));
    totals->first_wall = thg_heap_allocate(surface->heap, (size_t)surface->tile_count, sizeof(int32_t));
    if (totals->first_cell && totals->first_region && totals->first_wall) {
        count_and_number(surface, totals);
        if (find_islands(surface)) return THRONG_OK;
    }
    return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the islands of a surface");
}
