// Builds a sheet from its tile's layout: its cells, its ghosts and their links.
#include "nav/bake/bake.h"

typedef struct sheet_source {
    floor_patch patch;
    const tile_layout *layouts[9]; // of the patch's tiles
    const uint8_t *window;
} sheet_source;

static floor_ref ref_at(const sheet_source *source, int32_t at)
{
    return (floor_ref){window_x(at), window_z(at), source->window[at]};
}

static layer_ref owner_of(const sheet_source *source, floor_ref floor)
{
    int32_t which = patch_column_of(&source->patch, floor)->tile;
    return (layer_ref){(int8_t)(which % 3 - 1), (int8_t)(which / 3 - 1),
                       layout_layer_of_floor(source->layouts[which])[patch_index(&source->patch, floor)]};
}

static uint8_t enlist(tile_layer *sheet, layer_ref *neighbours, layer_ref owner)
{
    int32_t i = 0;
    while (i < sheet->neighbour_count && memcmp(&neighbours[i], &owner, sizeof owner) != 0) i++;
    if (i == sheet->neighbour_count) neighbours[sheet->neighbour_count++] = owner;
    return (uint8_t)i;
}

static bool is_linked(const sheet_source *source, int32_t at, int32_t side)
{
    floor_ref next;
    return patch_step(&source->patch, ref_at(source, at), side, &next) &&
           next.number == source->window[window_index(next.x, next.z)];
}

static void fill_cells(const sheet_source *source, tile_layer *sheet, layer_ref *neighbours)
{
    bool first = true;
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        sheet->owner[at] = EMPTY_ENTRY;
        if (source->window[at] == EMPTY_ENTRY) continue;
        const floor_cell *floor = patch_floor(&source->patch, ref_at(source, at));
        sheet->owner[at] = enlist(sheet, neighbours, owner_of(source, ref_at(source, at)));
        sheet->height[at] = floor->height;
        sheet->slope_x[at] = floor->slope_x;
        sheet->slope_z[at] = floor->slope_z;
        sheet->cost[at] = floor->cost;
        sheet->clearance_x[at] = window_x(at) < TILE_SIDE && is_linked(source, at, 0);
        sheet->clearance_z[at] = window_z(at) < TILE_SIDE && is_linked(source, at, 1);
        if (first) sheet->level_height = floor->height;
        sheet->is_level =
            (first || sheet->is_level) && floor->height == sheet->level_height && !floor->slope_x && !floor->slope_z;
        first = false;
    }
}

static void flood_region(tile_layer *sheet, int32_t seed, int32_t clearance)
{
    int32_t queue[WINDOW_CELLS], end = 1;
    queue[0] = seed;
    sheet->region[seed] = (uint8_t)sheet->region_count;
    for (int32_t next = 0; next < end; next++)
        for (int32_t side = 0; side < SIDES; side++) {
            int32_t at = queue[next], to = at + side_z(side) * WINDOW_SIDE + side_x(side);
            if (to < 0 || to >= WINDOW_CELLS || sheet->region[to] != EMPTY_ENTRY ||
                (side % 2 ? sheet->clearance_z : sheet->clearance_x)[min_int(at, to)] < clearance)
                continue;
            sheet->region[to] = (uint8_t)sheet->region_count;
            queue[end++] = to;
        }
    sheet->region_count++;
}

static void find_regions(tile_layer *sheet, int32_t clearance)
{
    memset(sheet->region, EMPTY_ENTRY, sizeof sheet->region);
    sheet->min_clearance = UINT16_MAX;
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        if (sheet->owner[at] != OWNER_SELF || sheet->clearance[at] < clearance) continue;
        if (sheet->region[at] == EMPTY_ENTRY) flood_region(sheet, at, clearance);
        sheet->walkable_count++;
        int32_t widths[] = {sheet->clearance[at], sheet->clearance_x[at], sheet->clearance_z[at]};
        for (int32_t i = 0; i < COUNT_OF(widths); i++)
            if (widths[i] >= clearance) sheet->min_clearance = min_int(sheet->min_clearance, widths[i]);
    }
}

shared_block *thg_build_tile_layer(int32_t item, arena *scratch, const void *context)
{
    const surface *surface = context;
    int32_t tile = surface->tile_of_layer[item], number = item - surface->tiles[tile].first_layer;
    const struct tile *home = &surface->tiles[tile];
    sheet_source source;
    thg_surface_floor_patch(surface, tile, &source.patch);
    for (int32_t i = 0; i < 9; i++)
        source.layouts[i] = source.patch.tiles[i]
                                ? surface->layouts[surface_find_tile(surface, home->x + i % 3 - 1, home->z + i / 3 - 1)]
                                : NULL;
    source.window = layout_window(surface->layouts[tile], number);
    tile_layer *sheet = thg_arena_allocate(scratch, 1, sizeof *sheet);
    if (!sheet || thg_arena_capacity_left(scratch, sizeof(layer_ref)) < 2 * WINDOW_CELLS) return NULL;
    layer_ref *neighbours = arena_top(scratch);
    enlist(sheet, neighbours, (layer_ref){.number = (uint16_t)number});
    fill_cells(&source, sheet, neighbours);
    thg_arena_commit(scratch, (size_t)sheet->neighbour_count, sizeof *neighbours);
    uint8_t *ghosts = arena_top(scratch);
    for (int32_t at = 0; at < WINDOW_CELLS; at++)
        if (sheet->owner[at] != OWNER_SELF && sheet->owner[at] != EMPTY_ENTRY)
            ghosts[sheet->ghost_count++] = (uint8_t)at;
    thg_arena_commit(scratch, (size_t)sheet->ghost_count, 1);
    if (!thg_compute_clearances(surface, home, sheet, scratch)) return NULL;
    find_regions(sheet, surface->walkable_clearance);
    return arena_finish_block(scratch, &sheet->block);
}
