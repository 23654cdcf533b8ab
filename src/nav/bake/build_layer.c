// Builds one layer from its tile's layout: its cells and ghosts, their connections, and its connected regions.
#include "nav/bake/bake.h"

// What a layer is built from.
typedef struct layer_source {
    floor_patch patch;
    const tile_layout *layouts[9]; // the layouts of the patch's tiles
    const uint8_t *window;
} layer_source;

static floor_ref floor_ref_at(const layer_source *source, int32_t at)
{
    return (floor_ref){window_x(at), window_z(at), source->window[at]};
}

// The layer that a floor of the patch was assigned to.
static layer_ref owner_of(const layer_source *source, floor_ref floor)
{
    int32_t patch_tile = patch_column_of(&source->patch, floor)->tile;
    return (layer_ref){(int8_t)(patch_tile % 3 - 1), (int8_t)(patch_tile / 3 - 1),
                       layout_layer_of_floor(source->layouts[patch_tile])[patch_index(&source->patch, floor)]};
}

// Returns a layer's index in a list of neighbours, and adds it first if it is not there.
static uint8_t find_or_add_neighbour(tile_layer *layer, layer_ref *neighbours, layer_ref owner)
{
    int32_t i = 0;
    while (i < layer->neighbour_count && memcmp(&neighbours[i], &owner, sizeof owner) != 0) i++;
    if (i == layer->neighbour_count) neighbours[layer->neighbour_count++] = owner;
    return (uint8_t)i;
}

// Whether a floor connects, across one side, to the floor that this window holds there.
static bool is_connected(const layer_source *source, int32_t at, int32_t side)
{
    floor_ref next;
    return patch_step(&source->patch, floor_ref_at(source, at), side, &next) &&
           next.number == source->window[window_index(next.x, next.z)];
}

static void fill_cells(const layer_source *source, tile_layer *layer, layer_ref *neighbours)
{
    bool first = true;
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        layer->owner[at] = EMPTY_ENTRY;
        if (source->window[at] == EMPTY_ENTRY) continue;
        const floor_cell *floor = patch_floor(&source->patch, floor_ref_at(source, at));
        layer->owner[at] = find_or_add_neighbour(layer, neighbours, owner_of(source, floor_ref_at(source, at)));
        layer->height[at] = floor->height;
        layer->slope_x[at] = floor->slope_x;
        layer->slope_z[at] = floor->slope_z;
        layer->cost[at] = floor->cost;
        layer->clearance_x[at] = window_x(at) < TILE_SIDE && is_connected(source, at, 0);
        layer->clearance_z[at] = window_z(at) < TILE_SIDE && is_connected(source, at, 1);
        if (first) layer->level_height = floor->height;
        layer->is_level =
            (first || layer->is_level) && floor->height == layer->level_height && !floor->slope_x && !floor->slope_z;
        first = false;
    }
}

static void flood_region(tile_layer *layer, int32_t seed, int32_t clearance)
{
    int32_t queue[WINDOW_CELLS], end = 1;
    queue[0] = seed;
    layer->region[seed] = (uint8_t)layer->region_count;
    for (int32_t next = 0; next < end; next++)
        for (int32_t side = 0; side < SIDES; side++) {
            int32_t at = queue[next], to = at + side_z(side) * WINDOW_SIDE + side_x(side);
            if (to < 0 || to >= WINDOW_CELLS || layer->region[to] != EMPTY_ENTRY ||
                (side % 2 ? layer->clearance_z : layer->clearance_x)[min_int(at, to)] < clearance)
                continue;
            layer->region[to] = (uint8_t)layer->region_count;
            queue[end++] = to;
        }
    layer->region_count++;
}

// Labels the connected regions of the cells that have this clearance, and counts those cells.
static void find_regions(tile_layer *layer, int32_t clearance)
{
    memset(layer->region, EMPTY_ENTRY, sizeof layer->region);
    layer->min_clearance = UINT16_MAX;
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        if (layer->owner[at] != OWNER_SELF || layer->clearance[at] < clearance) continue;
        if (layer->region[at] == EMPTY_ENTRY) flood_region(layer, at, clearance);
        layer->walkable_count++;
        int32_t widths[] = {layer->clearance[at], layer->clearance_x[at], layer->clearance_z[at]};
        for (int32_t i = 0; i < COUNT_OF(widths); i++)
            if (widths[i] >= clearance) layer->min_clearance = min_int(layer->min_clearance, widths[i]);
    }
}

shared_block *thg_build_tile_layer(int32_t item, arena *scratch, const void *context)
{
    const surface *surface = context;
    int32_t tile = surface->tile_of_layer[item], number = item - surface->tiles[tile].first_layer;
    const struct tile *own_tile = &surface->tiles[tile];
    layer_source source;
    thg_surface_floor_patch(surface, tile, &source.patch);
    for (int32_t i = 0; i < 9; i++)
        source.layouts[i] =
            source.patch.tiles[i]
                ? surface->layouts[surface_find_tile(surface, own_tile->x + i % 3 - 1, own_tile->z + i / 3 - 1)]
                : NULL;
    source.window = layout_window(surface->layouts[tile], number);
    tile_layer *layer = thg_arena_allocate(scratch, 1, sizeof *layer);
    if (!layer || thg_arena_capacity_left(scratch, sizeof(layer_ref)) < 2 * WINDOW_CELLS) return NULL;
    layer_ref *neighbours = arena_top(scratch);
    find_or_add_neighbour(layer, neighbours, (layer_ref){.number = (uint16_t)number});
    fill_cells(&source, layer, neighbours);
    thg_arena_commit(scratch, (size_t)layer->neighbour_count, sizeof *neighbours);
    uint8_t *ghosts = arena_top(scratch);
    for (int32_t at = 0; at < WINDOW_CELLS; at++)
        if (layer->owner[at] != OWNER_SELF && layer->owner[at] != EMPTY_ENTRY)
            ghosts[layer->ghost_count++] = (uint8_t)at;
    thg_arena_commit(scratch, (size_t)layer->ghost_count, 1);
    if (!thg_compute_clearances(surface, own_tile, layer, scratch)) return NULL;
    find_regions(layer, surface->walkable_clearance);
    return arena_finish_block(scratch, &layer->block);
}
