// Builds a tile's layout, by assigning its floors to layers. A floor joins a layer when neither it nor any floor that
// it connects to conflicts with what the layer's window already holds. Layers grow by flood fill, so a storey tends to
// stay whole.
#include "nav/bake/bake.h"

enum { UNASSIGNED = UINT16_MAX };

// The open sides of a window's floors.
typedef struct window_links {
    int32_t first[WINDOW_CELLS + 1]; // by window index: the index in `across` of the column's lowest floor
    uint8_t (*across)[SIDES];        // by floor and side: the number of the floor that it connects to, or EMPTY_ENTRY
} window_links;

// Links a column's floors with those of the next along X (axis 0) or Z (axis 1), where both agree.
FORCE_INLINE void link_columns(window_links *links, const patch_column *own, int32_t at, int32_t axis)
{
    const patch_column *next = own + (axis ? PATCH_SIDE : 1);
    for (int32_t number = 0; number < own->count; number++) {
        uint8_t other = own->floors[number].neighbour_floor[axis];
        if (other >= next->count || next->floors[other].neighbour_floor[axis + 2] != number) continue;
        links->across[links->first[at] + number][axis] = other;
        links->across[links->first[at + (axis ? WINDOW_SIDE : 1)] + other][axis + 2] = (uint8_t)number;
    }
}

// Returns false when the arena is too small.
static bool link_window(const floor_patch *patch, window_links *links, arena *scratch)
{
    const patch_column *corner = patch_column_of(patch, (floor_ref){-1, -1, 0});
    links->first[0] = 0;
    for (int32_t at = 0; at < WINDOW_CELLS; at++)
        links->first[at + 1] = links->first[at] + corner[at / WINDOW_SIDE * PATCH_SIDE + at % WINDOW_SIDE].count;
    links->across = thg_arena_allocate(scratch, (size_t)links->first[WINDOW_CELLS], SIDES);
    if (!links->across) return false;
    memset(links->across, EMPTY_ENTRY, (size_t)links->first[WINDOW_CELLS] * SIDES);
    for (int32_t z = 0; z < WINDOW_SIDE; z++)
        for (int32_t x = 0; x < WINDOW_SIDE; x++) {
            if (x + 1 < WINDOW_SIDE) link_columns(links, &corner[z * PATCH_SIDE + x], z * WINDOW_SIDE + x, 0);
            if (z + 1 < WINDOW_SIDE) link_columns(links, &corner[z * PATCH_SIDE + x], z * WINDOW_SIDE + x, 1);
        }
    return true;
}

// A floor's window index, and the floor numbers of the 3 by 3 columns round it. A column that the floor does not
// connect to has EMPTY_ENTRY.
typedef struct neighbourhood {
    uint8_t numbers[3][3];
    uint8_t at;
} neighbourhood;

// The floor across a corner, if both ways round the corner lead to it. The two sides are along X and along Z.
FORCE_INLINE uint8_t floor_across_corner(const window_links *links, int32_t at, const uint8_t *own, int32_t x_side,
                                         int32_t z_side)
{
    if (own[x_side] == EMPTY_ENTRY || own[z_side] == EMPTY_ENTRY) return EMPTY_ENTRY;
    uint8_t one_way = links->across[links->first[at + side_x(x_side)] + own[x_side]][z_side];
    uint8_t other_way = links->across[links->first[at + side_z(z_side) * WINDOW_SIDE] + own[z_side]][x_side];
    return one_way == other_way ? one_way : EMPTY_ENTRY;
}

FORCE_INLINE neighbourhood find_neighbourhood(const window_links *links, int32_t at, int32_t number)
{
    const uint8_t *own = links->across[links->first[at] + number];
    return (neighbourhood){
        {{floor_across_corner(links, at, own, 2, 3), own[3], floor_across_corner(links, at, own, 0, 3)},
         {own[2], (uint8_t)number, own[0]},
         {floor_across_corner(links, at, own, 2, 1), own[1], floor_across_corner(links, at, own, 0, 1)}},
        (uint8_t)at};
}

// Writes a floor and its neighbours into a window. Returns false, and writes nothing, if any of them conflicts.
FORCE_INLINE bool try_add_to_window(uint8_t window[WINDOW_CELLS], const neighbourhood *floor)
{
    uint8_t *corner = window + floor->at - WINDOW_SIDE - 1;
    for (int32_t z = 0; z < 3; z++)
        for (int32_t x = 0; x < 3; x++) {
            uint8_t existing = corner[z * WINDOW_SIDE + x], number = floor->numbers[z][x];
            if (existing != number && existing != EMPTY_ENTRY && number != EMPTY_ENTRY) return false;
        }
    // EMPTY_ENTRY has every bit set, so this keeps whichever of the two is a floor.
    for (int32_t z = 0; z < 3; z++)
        for (int32_t x = 0; x < 3; x++) corner[z * WINDOW_SIDE + x] &= floor->numbers[z][x];
    return true;
}

typedef struct layer_assigner {
    const floor_tile *tile;
    const neighbourhood *floors;
    uint16_t *layer_of_floor;
    int32_t unassigned_count;
} layer_assigner;

// Assigns a seed floor to a layer, and then every connected floor of the tile that fits the layer's window.
static void flood_layer(layer_assigner *assigner, int32_t seed, uint16_t layer, uint8_t window[WINDOW_CELLS])
{
    int32_t queue[TILE_COLUMNS] = {seed}, end = 1;
    assigner->layer_of_floor[seed] = layer;
    for (int32_t next = 0; next < end; next++) {
        const neighbourhood *floor = &assigner->floors[queue[next]];
        UNROLLED
        for (int32_t side = 0; side < SIDES; side++) {
            floor_ref ref = {window_x(floor->at) + side_x(side), window_z(floor->at) + side_z(side),
                             floor->numbers[1 + side_z(side)][1 + side_x(side)]};
            if (ref.number == EMPTY_ENTRY || !patch_in_centre_tile(ref)) continue;
            int32_t index = assigner->tile->first_floor[ref.z * TILE_SIDE + ref.x] + ref.number;
            if (assigner->layer_of_floor[index] != UNASSIGNED || !try_add_to_window(window, &assigner->floors[index]))
                continue;
            assigner->layer_of_floor[index] = layer;
            queue[end++] = index;
        }
    }
    assigner->unassigned_count -= end;
}

// Adds layers until every floor has one. Returns false when the arena is too small.
static bool assign_layers(layer_assigner *assigner, tile_layout *layout, arena *scratch)
{
    int32_t count = assigner->unassigned_count;
    for (int32_t i = 0; i < count; i++) assigner->layer_of_floor[i] = UNASSIGNED;
    for (; assigner->unassigned_count; layout->layer_count++) {
        uint8_t *window = thg_arena_allocate(scratch, WINDOW_CELLS, 1);
        if (!window) return false;
        memset(window, EMPTY_ENTRY, WINDOW_CELLS);
        for (int32_t i = 0; i < count; i++)
            if (assigner->layer_of_floor[i] == UNASSIGNED && try_add_to_window(window, &assigner->floors[i]))
                flood_layer(assigner, i, (uint16_t)layout->layer_count, window);
    }
    return true;
}

static bool is_one_storey(const floor_patch *patch)
{
    int32_t counts = 0;
    for (int32_t i = 0; i < COUNT_OF(patch->columns); i++) counts |= patch->columns[i].count;
    return counts <= 1;
}

// Fills the window of a tile with one storey. Nothing can conflict, so only the floors at its edge look for their
// ghosts.
static void fill_only_window(const window_links *links, uint8_t window[WINDOW_CELLS])
{
    memset(window, EMPTY_ENTRY, WINDOW_CELLS);
    for (int32_t z = 0; z < TILE_SIDE; z++)
        for (int32_t x = 0, at = window_index(0, z); x < TILE_SIDE; x++, at++) {
            if (links->first[at] == links->first[at + 1]) continue;
            window[at] = 0;
            if (x % (TILE_SIDE - 1) && z % (TILE_SIDE - 1)) continue;
            neighbourhood found = find_neighbourhood(links, at, 0);
            try_add_to_window(window, &found);
        }
}

// Marks the sides of a tile's floors that connect to another floor. Unless `floors` is null, it also finds each floor's
// neighbourhood.
static void read_links(const window_links *links, uint8_t *marks, neighbourhood *floors)
{
    for (int32_t z = 0; z < TILE_SIDE; z++) {
        int32_t row = window_index(0, z);
        const uint8_t *across = links->across[links->first[row]];
        for (int32_t i = 0, count = (links->first[row + TILE_SIDE] - links->first[row]) * SIDES; i < count; i++)
            *marks++ = across[i] != EMPTY_ENTRY ? SIDE_KNOWN_OPEN : 0;
        for (int32_t at = row; floors && at < row + TILE_SIDE; at++)
            for (int32_t number = 0; number < links->first[at + 1] - links->first[at]; number++)
                *floors++ = find_neighbourhood(links, at, number);
    }
}

shared_block *thg_build_tile_layout(int32_t item, arena *scratch, const void *context)
{
    const surface *surface = context;
    floor_patch patch;
    thg_surface_floor_patch(surface, item, &patch);
    window_links links;
    if (!link_window(&patch, &links, scratch)) return NULL;
    int32_t count = floor_count(patch.tiles[4]);
    neighbourhood *floors = thg_arena_allocate(scratch, (size_t)count, sizeof *floors);
    uint8_t *marks = thg_arena_allocate(scratch, (size_t)count, SIDES);
    tile_layout *layout = thg_arena_allocate(scratch, 1, sizeof *layout);
    uint16_t *layer_of_floor = thg_arena_allocate(scratch, (size_t)count, sizeof *layer_of_floor);
    if (!floors || !marks || !layout || !layer_of_floor) return NULL;

    layout->windows_offset = arena_offset(scratch, layout);
    // A tile of a tile grid has a layer even when it is all solid, so that digging there changes no index.
    if ((count || surface->frame.is_tile_grid) && is_one_storey(&patch)) {
        uint8_t *window = thg_arena_allocate(scratch, WINDOW_CELLS, 1);
        if (!window) return NULL;
        read_links(&links, marks, NULL);
        fill_only_window(&links, window);
        layout->layer_count = 1;
    } else {
        read_links(&links, marks, floors);
        if (!assign_layers(&(layer_assigner){patch.tiles[4], floors, layer_of_floor, count}, layout, scratch))
            return NULL;
    }

    layout->walls_offset = arena_offset(scratch, layout);
    layout->wall_count = thg_trace_walls(&patch, surface->frame.step_height, marks, scratch);
    if (layout->wall_count < 0) return NULL;
    thg_arena_commit(scratch, (size_t)layout->wall_count, sizeof(wall));
    return arena_finish_block(scratch, &layout->block);
}
