// Numbers a surface's cells and walls, and finds its islands: a union-find, with path halving, joins the regions of
// neighbouring layers through their ghosts. This takes a pass over the whole surface, so after an edit it waits until
// somebody asks. Its memory is reserved beforehand, so that asking cannot fail.
#include "base/platform/platform.h"
#include "base/sort.h"
#include "nav/surface/surface.h"

// Adds one tile's cells, floors and heights to the counts.
static void count_tile_cells(const surface *surface, int32_t index, surface_numbering *numbers)
{
    const tile *tile = &surface->tiles[index];
    const floor_tile *floors = surface->floors[index];
    numbers->cells += floor_count(floors);
    for (int32_t z = 0, column = 0; z < TILE_SIDE; z++)
        for (int32_t x = 0; x < TILE_SIDE; x++, column++)
            numbers->cells +=
                (floors->first_floor[column + 1] == floors->first_floor[column]) & (floors->covered[z] >> x);
    for (int32_t i = 0; i < (tile->is_level ? min_int(floor_count(floors), 1) : floor_count(floors)); i++) {
        numbers->min_y = min_float(numbers->min_y, tile_floors(floors)[i].height);
        numbers->max_y = max_float(numbers->max_y, tile_floors(floors)[i].height);
    }
    if (tile->layer_count <= numbers->max_floors) return;
    uint8_t walkable[WINDOW_CELLS] = {0};
    for (int32_t i = tile->first_layer; i < tile->first_layer + tile->layer_count; i++)
        for (int32_t at = 0; at < WINDOW_CELLS; at++) walkable[at] += layer_is_walkable(surface->layers[i], at);
    for (int32_t at = 0; at < WINDOW_CELLS; at++) numbers->max_floors = max_int(numbers->max_floors, walkable[at]);
}

static void count_and_number(const surface *surface, surface_numbering *numbers)
{
    numbers->cells = numbers->max_floors = 0;
    numbers->min_y = INFINITY;
    numbers->max_y = -INFINITY;
    for (int32_t i = 0, walls = 0; i < surface->tile_count; walls += surface->layouts[i++]->wall_count) {
        count_tile_cells(surface, i, numbers);
        numbers->first_wall[i] = walls;
    }
    for (int32_t i = 0, cells = 0, regions = 0; i < surface->layer_count; i++) {
        numbers->first_cell[i] = cells;
        numbers->first_region[i] = regions;
        cells += surface->layers[i]->walkable_count;
        regions += surface->layers[i]->region_count;
    }
    if (numbers->min_y > numbers->max_y) numbers->min_y = numbers->max_y = 0;
}

static int32_t find_root(int32_t *parents, int32_t region)
{
    while (parents[region] != region) region = parents[region] = parents[parents[region]];
    return region;
}

// Unites a layer's regions with those that its ghosts are in, and counts each region's own cells in `sizes`.
static void join_regions(const surface *surface, int32_t index, int32_t *parents, int32_t *sizes)
{
    const int32_t *first_region = surface->numbering->first_region;
    const tile_layer *layer = surface->layers[index];
    if (layer->region_count == 1) sizes[first_region[index]] = layer->walkable_count;
    for (int32_t at = 0; layer->region_count > 1 && at < WINDOW_CELLS; at++)
        if (layer_is_walkable(layer, at)) sizes[first_region[index] + layer->region[at]]++;
    int32_t neighbours[WINDOW_CELLS];
    for (int32_t i = 1; i < layer->neighbour_count; i++) neighbours[i] = thg_surface_neighbour_layer(surface, index, i);
    for (int32_t i = 0; i < layer->ghost_count; i++) {
        int32_t at = layer_ghosts(layer)[i], neighbour = neighbours[layer->owner[at]];
        if (layer->region[at] == EMPTY_ENTRY) continue;
        layer_ref ref = layer_neighbours(layer)[layer->owner[at]];
        int32_t other = surface->layers[neighbour]->region[at - (ref.z * WINDOW_SIDE + ref.x) * TILE_SIDE];
        if (other == EMPTY_ENTRY) continue;
        int32_t a = find_root(parents, first_region[index] + layer->region[at]),
                b = find_root(parents, first_region[neighbour] + other);
        parents[max_int(a, b)] = min_int(a, b);
    }
}

// Numbers the islands from the largest down.
static void find_islands(const surface *surface, surface_numbering *numbers)
{
    int32_t count = surface->index.region_count, *islands = numbers->island_of_region;
    uint64_t *keys = numbers->scratch;
    int32_t *parents = (int32_t *)(keys + 2 * (size_t)count), *sizes = parents + count;
    for (int32_t i = 0; i < count; i++) {
        parents[i] = i;
        sizes[i] = 0;
    }
    for (int32_t index = 0; index < surface->layer_count; index++) join_regions(surface, index, parents, sizes);
    for (int32_t i = 0; i < count; i++)
        if (parents[i] != i) sizes[find_root(parents, i)] += sizes[i];
    numbers->island_count = 0;
    for (int32_t i = 0; i < count; i++)
        if (parents[i] == i) keys[numbers->island_count++] = (uint64_t)(INT32_MAX - sizes[i]) << 32 | (uint32_t)i;
    thg_sort_keys(keys, numbers->island_count, keys + numbers->island_count);
    for (int32_t rank = 0; rank < numbers->island_count; rank++) islands[(uint32_t)keys[rank]] = rank;
    for (int32_t i = 0; i < count; i++) islands[i] = islands[find_root(parents, i)];
}

// The bytes that a region takes: two sort keys, a parent, a size and an island.
enum { BYTES_PER_REGION = 2 * sizeof(uint64_t) + 3 * sizeof(int32_t) };

bool thg_reserve_surface_numbering(surface *surface)
{
    int32_t regions = surface->index.region_count;
    if (surface->numbering && regions <= surface->numbering->region_capacity) return true;
    // With room to spare, an edit seldom allocates in proportion to the map.
    size_t capacity = (size_t)regions + (size_t)regions / 8 + 64, layers = (size_t)surface->layer_count;
    size_t size = sizeof(surface_numbering) + capacity * BYTES_PER_REGION +
                  (2 * layers + (size_t)surface->tile_count) * sizeof(int32_t);
    surface_numbering *numbers = thg_heap_allocate(surface->heap, size, 1);
    if (!numbers) return false;
    numbers->size = size;
    numbers->region_capacity = (int32_t)capacity;
    numbers->scratch = (uint64_t *)(numbers + 1);
    numbers->island_of_region = (int32_t *)(numbers->scratch + 3 * capacity);
    numbers->first_cell = numbers->island_of_region + capacity;
    numbers->first_region = numbers->first_cell + layers;
    numbers->first_wall = numbers->first_region + layers;
    thg_heap_free(surface->heap, surface->numbering);
    surface->numbering = numbers;
    return true;
}

const surface_numbering *thg_surface_numbering(const surface *surface)
{
    surface_numbering *numbers = surface->numbering;
    // Threads may query one surface together. One of them does the work, and the others wait.
    while (!thg_atomic32_load(&numbers->is_current)) {
        if (thg_atomic32_fetch_add(&numbers->workers, 1) == 0) {
            if (!thg_atomic32_load(&numbers->is_current)) {
                count_and_number(surface, numbers);
                find_islands(surface, numbers);
                thg_atomic32_store(&numbers->is_current, true);
            }
        } else {
            while (!thg_atomic32_load(&numbers->is_current)) thg_thread_yield();
        }
        thg_atomic32_fetch_add(&numbers->workers, -1);
    }
    return numbers;
}
