// Builds a tile's layout, by assigning its floors to layers. A floor joins a layer when neither it nor any floor that
// it connects to conflicts with what the layer's window already holds. Layers grow by flood fill, so a storey tends to
// stay whole.
#include "nav/bake/bake.h"

enum { UNASSIGNED = UINT16_MAX };

// A floor's window index, and the floor numbers of the 3 by 3 columns round it, by row. A column that the floor does
// not connect to has EMPTY_ENTRY.
typedef struct neighbourhood {
    uint8_t numbers[9];
    uint8_t at;
} neighbourhood;

// Finds the floors that one connects to. A diagonal counts when both ways round its corner lead to the same floor.
static neighbourhood find_neighbourhood(const floor_patch *patch, floor_ref centre)
{
    neighbourhood found = {.at = (uint8_t)window_index(centre.x, centre.z)};
    memset(found.numbers, EMPTY_ENTRY, sizeof found.numbers);
    found.numbers[4] = (uint8_t)centre.number;
    floor_ref next[SIDES];
    bool open[SIDES];
    for (int32_t side = 0; side < SIDES; side++) {
        open[side] = patch_step(patch, centre, side, &next[side]);
        if (open[side]) found.numbers[4 + side_z(side) * 3 + side_x(side)] = (uint8_t)next[side].number;
    }
    for (int32_t side = 0; side < SIDES; side++) {
        int32_t other = side_turned(side, 1);
        floor_ref one_way, other_way;
        if (open[side] && open[other] && patch_step(patch, next[side], other, &one_way) &&
            patch_step(patch, next[other], side, &other_way) && one_way.number == other_way.number)
            found.numbers[4 + (one_way.z - centre.z) * 3 + one_way.x - centre.x] = (uint8_t)one_way.number;
    }
    return found;
}

// Writes a floor and its neighbours into a window. Returns false, and writes nothing, if any of them conflicts.
static bool try_add_to_window(uint8_t window[WINDOW_CELLS], const neighbourhood *floor)
{
    uint8_t *corner = window + floor->at - WINDOW_SIDE - 1;
    for (int32_t i = 0; i < 9; i++) {
        uint8_t existing = corner[i / 3 * WINDOW_SIDE + i % 3];
        if (floor->numbers[i] != EMPTY_ENTRY && existing != EMPTY_ENTRY && existing != floor->numbers[i]) return false;
    }
    for (int32_t i = 0; i < 9; i++)
        if (floor->numbers[i] != EMPTY_ENTRY) corner[i / 3 * WINDOW_SIDE + i % 3] = floor->numbers[i];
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
        for (int32_t side = 0; side < SIDES; side++) {
            floor_ref ref = {window_x(floor->at) + side_x(side), window_z(floor->at) + side_z(side),
                             floor->numbers[4 + side_z(side) * 3 + side_x(side)]};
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
static void fill_only_window(const floor_patch *patch, uint8_t window[WINDOW_CELLS])
{
    memset(window, EMPTY_ENTRY, WINDOW_CELLS);
    for (floor_ref ref = {0}; ref.z < TILE_SIDE; ref.z++)
        for (ref.x = 0; ref.x < TILE_SIDE; ref.x++) {
            if (!patch_column_of(patch, ref)->count) continue;
            window[window_index(ref.x, ref.z)] = 0;
            if (ref.x % (TILE_SIDE - 1) && ref.z % (TILE_SIDE - 1)) continue;
            neighbourhood found = find_neighbourhood(patch, ref);
            try_add_to_window(window, &found);
        }
}

shared_block *thg_build_tile_layout(int32_t item, arena *scratch, const void *context)
{
    const surface *surface = context;
    floor_patch patch;
    thg_surface_floor_patch(surface, item, &patch);
    int32_t count = floor_count(patch.tiles[4]);
    neighbourhood *floors = thg_arena_allocate(scratch, (size_t)count, sizeof *floors);
    uint8_t *marks = thg_arena_allocate(scratch, (size_t)count, SIDES);
    tile_layout *layout = thg_arena_allocate(scratch, 1, sizeof *layout);
    uint16_t *layer_of_floor = thg_arena_allocate(scratch, (size_t)count, sizeof *layer_of_floor);
    if (!floors || !marks || !layout || !layer_of_floor) return NULL;

    layout->windows_offset = arena_offset(scratch, layout);
    if (count && is_one_storey(&patch)) {
        uint8_t *window = thg_arena_allocate(scratch, WINDOW_CELLS, 1);
        if (!window) return NULL;
        fill_only_window(&patch, window);
        layout->layer_count = 1;
    } else {
        for (int32_t i = 0; i < count; i++) floors[i] = find_neighbourhood(&patch, patch_ref(&patch, i));
        if (!assign_layers(&(layer_assigner){patch.tiles[4], floors, layer_of_floor, count}, layout, scratch))
            return NULL;
    }

    layout->walls_offset = arena_offset(scratch, layout);
    layout->wall_count = thg_trace_walls(&patch, surface->frame.step_height, marks, scratch);
    if (layout->wall_count < 0) return NULL;
    thg_arena_commit(scratch, (size_t)layout->wall_count, sizeof(wall));
    return arena_finish_block(scratch, &layout->block);
}
