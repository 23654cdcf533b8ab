// Builds one layer from its tile's layout: its cells and ghosts, their connections, and its connected regions.
#include "nav/bake/bake.h"

// What a layer is built from.
typedef struct layer_source {
    floor_patch patch;
    const tile_layout *layouts[9]; // the layouts of the patch's tiles
    const uint8_t *window;
} layer_source;

// The layer that a floor of one of the patch's columns was assigned to.
static layer_ref owner_of(const layer_source *source, const patch_column *column, int32_t number)
{
    return (layer_ref){(int8_t)(column->tile % 3 - 1), (int8_t)(column->tile / 3 - 1),
                       layout_layer_of_floor(source->layouts[column->tile])[column->first + number]};
}

// Returns a layer's index in a list of neighbours, and adds it first if it is not there.
static uint8_t find_or_add_neighbour(tile_layer *layer, layer_ref *neighbours, layer_ref owner)
{
    int32_t i = 0;
    while (i < layer->neighbour_count && memcmp(&neighbours[i], &owner, sizeof owner) != 0) i++;
    if (i == layer->neighbour_count) neighbours[layer->neighbour_count++] = owner;
    return (uint8_t)i;
}

// Whether a floor connects to the floor that this window holds in the next column along X (axis 0) or Z (axis 1).
FORCE_INLINE bool is_connected(const layer_source *source, const patch_column *column, int32_t at, int32_t axis)
{
    uint8_t own = source->window[at], next = source->window[at + (axis ? WINDOW_SIDE : 1)];
    return next != EMPTY_ENTRY && column->floors[own].neighbour_floor[axis] == next &&
           column[axis ? PATCH_SIDE : 1].floors[next].neighbour_floor[axis + 2] == own;
}

static void fill_cells(const layer_source *source, tile_layer *layer, layer_ref *neighbours)
{
    const floor_cell *first = NULL;
    bool is_level = true;
    uint8_t max_cost = 0;
    memset(layer->owner, EMPTY_ENTRY, sizeof layer->owner);
    for (int32_t z = -1, at = 0; z <= TILE_SIDE; z++)
        for (int32_t x = -1; x <= TILE_SIDE; x++, at++) {
            uint8_t number = source->window[at];
            if (number == EMPTY_ENTRY) continue;
            const patch_column *column = patch_column_of(&source->patch, (floor_ref){x, z, 0});
            const floor_cell *floor = &column->floors[number];
            bool is_own = column->tile == 4 &&
                          layout_layer_of_floor(source->layouts[4])[column->first + number] == neighbours->number;
            layer->owner[at] =
                is_own ? OWNER_SELF : find_or_add_neighbour(layer, neighbours, owner_of(source, column, number));
            layer->height[at] = floor->height;
            layer->slope_x[at] = floor->slope_x;
            layer->slope_z[at] = floor->slope_z;
            layer->cost[at] = floor->cost;
            layer->clearance_x[at] = x < TILE_SIDE && is_connected(source, column, at, 0);
            layer->clearance_z[at] = z < TILE_SIDE && is_connected(source, column, at, 1);
            if (floor->cost > max_cost) max_cost = floor->cost;
            if (!first) first = floor;
            is_level &= (floor->height == first->height) & !(floor->slope_x | floor->slope_z);
        }
    layer->max_ground_cost = max_cost;
    layer->is_level = first && is_level;
    layer->level_height = first ? first->height : 0;
}

static void flood_region(tile_layer *layer, int32_t seed, int32_t clearance)
{
    uint8_t queue[WINDOW_CELLS] = {(uint8_t)seed}, region = (uint8_t)layer->region_count++;
    layer->region[seed] = region;
    for (int32_t next = 0, end = 1; next < end; next++) {
        UNROLLED
        for (int32_t side = 0; side < SIDES; side++) {
            int32_t at = queue[next], to = at + side_z(side) * WINDOW_SIDE + side_x(side);
            if ((uint32_t)to >= WINDOW_CELLS || layer->region[to] != EMPTY_ENTRY ||
                (side % 2 ? layer->clearance_z : layer->clearance_x)[side < 2 ? at : to] < clearance)
                continue;
            layer->region[to] = region;
            queue[end++] = (uint8_t)to;
        }
    }
}

// Labels the connected regions of the cells that have this clearance, and counts those cells.
static void find_regions(tile_layer *layer, int32_t clearance)
{
    int32_t count = 0, least = UINT16_MAX;
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        int32_t own = layer->clearance[at], x = layer->clearance_x[at], z = layer->clearance_z[at];
        bool is_walkable = (layer->owner[at] == OWNER_SELF) & (own >= clearance);
        int32_t narrowest = min_int(own, min_int(x >= clearance ? x : own, z >= clearance ? z : own));
        count += is_walkable;
        least = min_int(least, narrowest | ((is_walkable - 1) & UINT16_MAX));
    }
    layer->walkable_count = count;
    layer->min_clearance = least;
    memset(layer->region, EMPTY_ENTRY, sizeof layer->region);
    for (int32_t at = 0; at < WINDOW_CELLS; at++)
        if (layer->region[at] == EMPTY_ENTRY && layer->owner[at] == OWNER_SELF && layer->clearance[at] >= clearance)
            flood_region(layer, at, clearance);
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
    if (!thg_add_walls_to_layer(surface, own_tile, layer, scratch)) return NULL;
    find_regions(layer, surface->walkable_clearance);
    return arena_finish_block(scratch, &layer->block);
}
