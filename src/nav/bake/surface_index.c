// Numbers a surface's cells and walls, and finds its islands by joining the regions of neighbouring sheets.
#include "base/error.h"
#include "base/sort.h"
#include "nav/bake/bake.h"

static void count_columns(const surface *surface, int32_t index, surface_index *census)
{
    const tile *tile = &surface->tiles[index];
    const floor_tile *floors = surface->floors[index];
    for (int32_t column = 0; column < TILE_COLUMNS; column++) {
        int32_t x = column % TILE_SIDE, z = column / TILE_SIDE, at = window_index(x, z), walkable = 0;
        census->cells +=
            max_int(floors->first_floor[column + 1] - floors->first_floor[column], floors->covered[z] >> x & 1);
        for (int32_t i = tile->first_layer; i < tile->first_layer + tile->layer_count; i++) {
            const tile_layer *sheet = surface->layers[i];
            if (sheet->owner[at] != OWNER_SELF) continue;
            walkable += sheet->region[at] != EMPTY_ENTRY;
            if (surface->frame.is_tile_grid)
                census->max_ground_cost =
                    max_float(census->max_ground_cost, cell_ground_cost(surface, make_cell_id(i, at)));
            census->min_y = min_float(census->min_y, sheet->height[at]);
            census->max_y = max_float(census->max_y, sheet->height[at]);
        }
        census->max_floors = max_int(census->max_floors, walkable);
    }
}

static void count_everything(const surface *surface, surface_index *census)
{
    census->min_y = INFINITY;
    census->max_y = -INFINITY;
    census->min_clearance = UINT16_MAX;
    for (int32_t i = 0; i < surface->tile_count; i++) {
        count_columns(surface, i, census);
        census->first_wall[i] = census->wall_count;
        census->wall_count += surface->layouts[i]->wall_count;
    }
    for (int32_t i = 0; i < surface->layer_count; i++) {
        census->first_cell[i] = census->walkable_cells;
        census->first_region[i] = census->region_count;
        census->walkable_cells += surface->layers[i]->walkable_count;
        census->region_count += surface->layers[i]->region_count;
        census->min_clearance = min_int(census->min_clearance, surface->layers[i]->min_clearance);
    }
    if (!surface->layer_count) census->min_y = census->max_y = 0;
}

static int32_t find_root(int32_t *parents, int32_t region)
{
    while (parents[region] != region) region = parents[region] = parents[parents[region]];
    return region;
}

static void join_regions(const surface *surface, int32_t *parents, int32_t *sizes)
{
    const int32_t *first_region = surface->index.first_region;
    for (int32_t i = 0; i < surface->index.region_count; i++) parents[i] = i;
    for (int32_t index = 0; index < surface->layer_count; index++)
        for (int32_t at = 0; at < WINDOW_CELLS; at++) {
            const tile_layer *sheet = surface->layers[index];
            if (sheet->region[at] == EMPTY_ENTRY) continue;
            int32_t region = first_region[index] + sheet->region[at];
            if (sheet->owner[at] == OWNER_SELF) {
                sizes[region]++;
                continue;
            }
            cell_id real = thg_surface_resolve_ghost(surface, index, at);
            int32_t other = layer_of_cell(surface, real)->region[cell_window_index(real)];
            if (other == EMPTY_ENTRY) continue;
            int32_t a = find_root(parents, region),
                    b = find_root(parents, first_region[cell_layer_index(real)] + other);
            parents[max_int(a, b)] = min_int(a, b);
        }
}

// Numbers the islands from the largest down. `keys` has room for twice the regions.
static void rank_islands(surface_index *census, int32_t *parents, int32_t *sizes, uint64_t *keys)
{
    for (int32_t i = 0; i < census->region_count; i++)
        if (parents[i] != i) sizes[find_root(parents, i)] += sizes[i];
    for (int32_t i = 0; i < census->region_count; i++)
        if (parents[i] == i) keys[census->island_count++] = (uint64_t)(INT32_MAX - sizes[i]) << 32 | (uint32_t)i;
    thg_sort_keys(keys, census->island_count, keys + census->island_count);
    for (int32_t rank = 0; rank < census->island_count; rank++) census->island_of_region[(uint32_t)keys[rank]] = rank;
    for (int32_t i = 0; i < census->region_count; i++)
        census->island_of_region[i] = census->island_of_region[find_root(parents, i)];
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
    surface_index *census = &surface->index;
    census->first_cell = thg_heap_allocate(surface->heap, (size_t)surface->layer_count, sizeof(int32_t));
    census->first_region = thg_heap_allocate(surface->heap, (size_t)surface->layer_count, sizeof(int32_t));
    census->first_wall = thg_heap_allocate(surface->heap, (size_t)surface->tile_count, sizeof(int32_t));
    if (census->first_cell && census->first_region && census->first_wall) {
        count_everything(surface, census);
        if (find_islands(surface)) return THRONG_OK;
    }
    return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the islands of a surface");
}
