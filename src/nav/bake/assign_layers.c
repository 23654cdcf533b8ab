// Deals a tile's floors into sheets. A floor joins a sheet when neither it nor any floor that it links to clashes with
// what the window already holds. Sheets grow by flooding, so that a storey tends to stay whole.
#include "nav/bake/bake.h"

enum { UNDEALT = UINT16_MAX };

// The numbers of a floor and of the eight that it links to, by row; VACANT for a closed link.
typedef struct surroundings {
    uint8_t numbers[9];
    uint8_t at;
} surroundings;

static surroundings look_around(const floor_patch *patch, floor_ref middle)
{
    surroundings seen = {.at = (uint8_t)window_index(middle.x, middle.z)};
    memset(seen.numbers, EMPTY_ENTRY, sizeof seen.numbers);
    seen.numbers[4] = (uint8_t)middle.number;
    floor_ref next[SIDES];
    bool open[SIDES];
    for (int32_t side = 0; side < SIDES; side++) {
        open[side] = patch_step(patch, middle, side, &next[side]);
        if (open[side]) seen.numbers[4 + side_z(side) * 3 + side_x(side)] = (uint8_t)next[side].number;
    }
    for (int32_t side = 0; side < SIDES; side++) {
        int32_t other = side_turned(side, 1);
        floor_ref one_way, other_way;
        if (open[side] && open[other] && patch_step(patch, next[side], other, &one_way) &&
            patch_step(patch, next[other], side, &other_way) && one_way.number == other_way.number)
            seen.numbers[4 + (one_way.z - middle.z) * 3 + one_way.x - middle.x] = (uint8_t)one_way.number;
    }
    return seen;
}

static bool try_to_join(uint8_t window[WINDOW_CELLS], const surroundings *floor)
{
    uint8_t *corner = window + floor->at - WINDOW_SIDE - 1;
    for (int32_t i = 0; i < 9; i++) {
        uint8_t held = corner[i / 3 * WINDOW_SIDE + i % 3];
        if (floor->numbers[i] != EMPTY_ENTRY && held != EMPTY_ENTRY && held != floor->numbers[i]) return false;
    }
    for (int32_t i = 0; i < 9; i++)
        if (floor->numbers[i] != EMPTY_ENTRY) corner[i / 3 * WINDOW_SIDE + i % 3] = floor->numbers[i];
    return true;
}

typedef struct dealer {
    const floor_tile *tile;
    const surroundings *floors;
    uint16_t *sheet_of;
    int32_t undealt;
} dealer;

static void flood(dealer *dealer, int32_t seed, uint16_t sheet, uint8_t window[WINDOW_CELLS])
{
    int32_t queue[TILE_COLUMNS] = {seed}, end = 1;
    dealer->sheet_of[seed] = sheet;
    for (int32_t next = 0; next < end; next++) {
        const surroundings *floor = &dealer->floors[queue[next]];
        for (int32_t side = 0; side < SIDES; side++) {
            floor_ref ref = {window_x(floor->at) + side_x(side), window_z(floor->at) + side_z(side),
                             floor->numbers[4 + side_z(side) * 3 + side_x(side)]};
            if (ref.number == EMPTY_ENTRY || !patch_in_centre_tile(ref)) continue;
            int32_t index = dealer->tile->first_floor[ref.z * TILE_SIDE + ref.x] + ref.number;
            if (dealer->sheet_of[index] != UNDEALT || !try_to_join(window, &dealer->floors[index])) continue;
            dealer->sheet_of[index] = sheet;
            queue[end++] = index;
        }
    }
    dealer->undealt -= end;
}

static bool deal_sheets(dealer *dealer, tile_layout *layout, arena *scratch)
{
    int32_t count = dealer->undealt;
    for (int32_t i = 0; i < count; i++) dealer->sheet_of[i] = UNDEALT;
    for (; dealer->undealt; layout->layer_count++) {
        uint8_t *window = thg_arena_allocate(scratch, WINDOW_CELLS, 1);
        if (!window) return false;
        memset(window, EMPTY_ENTRY, WINDOW_CELLS);
        for (int32_t i = 0; i < count; i++)
            if (dealer->sheet_of[i] == UNDEALT && try_to_join(window, &dealer->floors[i]))
                flood(dealer, i, (uint16_t)layout->layer_count, window);
    }
    return true;
}

static bool is_one_storey(const floor_patch *patch)
{
    int32_t counts = 0;
    for (int32_t i = 0; i < COUNT_OF(patch->columns); i++) counts |= patch->columns[i].count;
    return counts <= 1;
}

// With one storey nothing can clash, so only the floors at the edge need to look for their ghosts.
static void fill_only_window(const floor_patch *patch, uint8_t window[WINDOW_CELLS])
{
    memset(window, EMPTY_ENTRY, WINDOW_CELLS);
    for (floor_ref ref = {0}; ref.z < TILE_SIDE; ref.z++)
        for (ref.x = 0; ref.x < TILE_SIDE; ref.x++) {
            if (!patch_column_of(patch, ref)->count) continue;
            window[window_index(ref.x, ref.z)] = 0;
            if (ref.x % (TILE_SIDE - 1) && ref.z % (TILE_SIDE - 1)) continue;
            surroundings seen = look_around(patch, ref);
            try_to_join(window, &seen);
        }
}

shared_block *thg_build_tile_layout(int32_t item, arena *scratch, const void *context)
{
    const surface *surface = context;
    floor_patch patch;
    thg_surface_floor_patch(surface, item, &patch);
    int32_t count = floor_count(patch.tiles[4]);
    surroundings *floors = thg_arena_allocate(scratch, (size_t)count, sizeof *floors);
    uint8_t *work = thg_arena_allocate(scratch, (size_t)count, SIDES);
    tile_layout *layout = thg_arena_allocate(scratch, 1, sizeof *layout);
    uint16_t *sheet_of = thg_arena_allocate(scratch, (size_t)count, sizeof *sheet_of);
    if (!floors || !work || !layout || !sheet_of) return NULL;

    layout->windows_offset = arena_offset(scratch, layout);
    if (count && is_one_storey(&patch)) {
        uint8_t *window = thg_arena_allocate(scratch, WINDOW_CELLS, 1);
        if (!window) return NULL;
        fill_only_window(&patch, window);
        layout->layer_count = 1;
    } else {
        for (int32_t i = 0; i < count; i++) floors[i] = look_around(&patch, patch_ref(&patch, i));
        if (!deal_sheets(&(dealer){patch.tiles[4], floors, sheet_of, count}, layout, scratch)) return NULL;
    }

    layout->walls_offset = arena_offset(scratch, layout);
    layout->wall_count = thg_trace_walls(&patch, surface->frame.step_height, work, scratch);
    if (layout->wall_count < 0) return NULL;
    thg_arena_commit(scratch, (size_t)layout->wall_count, sizeof(wall));
    return arena_finish_block(scratch, &layout->block);
}
