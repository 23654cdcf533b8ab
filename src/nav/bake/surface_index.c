// Numbers a surface's cells and walls, and finds its islands by joining the regions of neighbouring sheets.
#include "base/error.h"
#include "base/sort.h"
#include "nav/bake.h"

static void count_columns(const surface *surface, int32_t index, surface_census *census)
{
    const tile *tile = &surface->tiles[index];
    const floor_tile *floors = surface->floors[index];
    for (int32_t column = 0; column < TILE_COLUMNS; column++) {
        int32_t x = column % TILE_SIDE, z = column / TILE_SIDE, at = window_place(x, z), walkable = 0;
        census->cells +=
            max_int(floors->first_floor[column + 1] - floors->first_floor[column], floors->covered[z] >> x & 1);
        for (int32_t i = tile->first_sheet; i < tile->first_sheet + tile->sheet_count; i++) {
            const sheet *sheet = surface->sheets[i];
            if (sheet->owner[at] != OWN) continue;
            walkable += sheet->region[at] != VACANT;
            if (surface->frame.flat)
                census->dearest = max_float(census->dearest, cell_ground_cost(surface, cell_in(i, at)));
            census->low = min_float(census->low, sheet->height[at]);
            census->high = max_float(census->high, sheet->height[at]);
        }
        census->floors = max_int(census->floors, walkable);
    }
}

static void count_everything(const surface *surface, surface_census *census)
{
    census->low = INFINITY;
    census->high = -INFINITY;
    census->narrowest = UINT16_MAX;
    for (int32_t i = 0; i < surface->tile_count; i++) {
        count_columns(surface, i, census);
        census->first_wall[i] = census->wall_count;
        census->wall_count += surface->layouts[i]->wall_count;
    }
    for (int32_t i = 0; i < surface->sheet_count; i++) {
        census->first_cell[i] = census->walkable_cells;
        census->first_region[i] = census->region_count;
        census->walkable_cells += surface->sheets[i]->walkable_count;
        census->region_count += surface->sheets[i]->region_count;
        census->narrowest = min_int(census->narrowest, surface->sheets[i]->narrowest);
    }
    if (!surface->sheet_count) census->low = census->high = 0;
}

static int32_t find_root(int32_t *parents, int32_t region)
{
    while (parents[region] != region) region = parents[region] = parents[parents[region]];
    return region;
}

static void join_regions(const surface *surface, int32_t *parents, int32_t *sizes)
{
    const int32_t *first_region = surface->census.first_region;
    for (int32_t i = 0; i < surface->census.region_count; i++) parents[i] = i;
    for (int32_t index = 0; index < surface->sheet_count; index++)
        for (int32_t at = 0; at < WINDOW_CELLS; at++) {
            const sheet *sheet = surface->sheets[index];
            if (sheet->region[at] == VACANT) continue;
            int32_t region = first_region[index] + sheet->region[at];
            if (sheet->owner[at] == OWN) {
                sizes[region]++;
                continue;
            }
            cell_id real = surface_resolve(surface, index, at);
            int32_t other = sheet_of(surface, real)->region[cell_place(real)];
            if (other == VACANT) continue;
            int32_t a = find_root(parents, region), b = find_root(parents, first_region[cell_sheet(real)] + other);
            parents[max_int(a, b)] = min_int(a, b);
        }
}

// Numbers the islands from the largest down. `keys` has room for twice the regions.
static void rank_islands(surface_census *census, int32_t *parents, int32_t *sizes, uint64_t *keys)
{
    for (int32_t i = 0; i < census->region_count; i++)
        if (parents[i] != i) sizes[find_root(parents, i)] += sizes[i];
    for (int32_t i = 0; i < census->region_count; i++)
        if (parents[i] == i) keys[census->island_count++] = (uint64_t)(INT32_MAX - sizes[i]) << 32 | (uint32_t)i;
    sort_keys(keys, census->island_count, keys + census->island_count);
    for (int32_t rank = 0; rank < census->island_count; rank++) census->islands[(uint32_t)keys[rank]] = rank;
    for (int32_t i = 0; i < census->region_count; i++) census->islands[i] = census->islands[find_root(parents, i)];
}

static bool find_islands(surface *surface)
{
    size_t count = (size_t)surface->census.region_count;
    surface->census.islands = heap_allocate(surface->heap, count, sizeof(int32_t));
    int32_t *parents = heap_allocate(surface->heap, 2 * count, sizeof *parents);
    uint64_t *keys = heap_allocate(surface->heap, 2 * count, sizeof *keys);
    bool found = surface->census.islands && parents && keys;
    if (found) {
        join_regions(surface, parents, parents + count);
        rank_islands(&surface->census, parents, parents + count, keys);
    }
    heap_free(surface->heap, parents);
    heap_free(surface->heap, keys);
    return found;
}

throng_status take_census(surface *surface, throng_error *error)
{
    surface_census *census = &surface->census;
    census->first_cell = heap_allocate(surface->heap, (size_t)surface->sheet_count, sizeof(int32_t));
    census->first_region = heap_allocate(surface->heap, (size_t)surface->sheet_count, sizeof(int32_t));
    census->first_wall = heap_allocate(surface->heap, (size_t)surface->tile_count, sizeof(int32_t));
    if (census->first_cell && census->first_region && census->first_wall) {
        count_everything(surface, census);
        if (find_islands(surface)) return THRONG_OK;
    }
    return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the islands of a surface");
}
