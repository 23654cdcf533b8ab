#include "nav/surface.h"

#include "base/error.h"

// Bodies up to this radius, in metres, get routes that they fit through, however fine the cells.
#define LEAST_REACH 2.5f
// A body this much larger than usual, or this much faster, still finds its walls in its cell's list.
#define NEAR_SLACK 0.3f
#define USUAL_RADIUS 0.5f
enum { MAX_RINGS = 4, RIM_CELLS = 2 };

const int8_t direction_x[DIRECTIONS] = {1, 1, 0, -1, -1, -1, 0, 1};
const int8_t direction_z[DIRECTIONS] = {0, 1, 1, 1, 0, -1, -1, -1};

cell_id surface_pick_floor(const surface *surface, const tile *tile, int32_t at, float y)
{
    cell_id best = NO_CELL;
    float best_height = 0, ceiling = y + surface->frame.storey;
    for (int32_t index = tile->first_sheet; index < tile->first_sheet + tile->sheet_count; index++) {
        const sheet *sheet = surface->sheets[index];
        if (sheet->owner[at] != OWN) continue;
        float height = sheet->height[at];
        if (best != NO_CELL && (height > best_height ? height > ceiling : best_height <= ceiling)) continue;
        best = cell_in(index, at);
        best_height = height;
    }
    return best;
}

int32_t sheet_link(const sheet *sheet, int32_t at, int32_t direction)
{
    int32_t corner = at - (direction_x[direction] < 0) - (direction_z[direction] < 0) * WINDOW_SIDE;
    if (!direction_z[direction]) return sheet->east[corner];
    if (!direction_x[direction]) return sheet->south[corner];
    return min_int(min_int(sheet->east[corner], sheet->east[corner + WINDOW_SIDE]),
                   min_int(sheet->south[corner], sheet->south[corner + 1]));
}

int32_t surface_neighbour(const surface *surface, int32_t sheet, int32_t neighbour)
{
    const tile *home = &surface->tiles[surface->tile_of_sheet[sheet]];
    sheet_ref ref = sheet_neighbours(surface->sheets[sheet])[neighbour];
    return surface->tiles[surface_tile(surface, home->x + ref.x, home->z + ref.z)].first_sheet + ref.number;
}

cell_id surface_resolve(const surface *surface, int32_t sheet, int32_t at)
{
    int32_t owner = surface->sheets[sheet]->owner[at];
    if (owner == OWN) return cell_in(sheet, at);
    if (owner == VACANT) return NO_CELL;
    sheet_ref ref = sheet_neighbours(surface->sheets[sheet])[owner];
    return cell_in(surface_neighbour(surface, sheet, owner), at - (ref.z * WINDOW_SIDE + ref.x) * TILE_SIDE);
}

int32_t surface_cell_index(const surface *surface, cell_id cell)
{
    if (cell == NO_CELL || !is_walkable(sheet_of(surface, cell), cell_place(cell))) return -1;
    int32_t index = surface->census.first_cell[cell_sheet(cell)];
    for (int32_t at = 0; at < cell_place(cell); at++) index += is_walkable(sheet_of(surface, cell), at);
    return index;
}

spot cell_spot(const surface *surface, cell_id cell)
{
    const tile *tile = &surface->tiles[surface->tile_of_sheet[cell_sheet(cell)]];
    return (spot){tile->x, tile->z, cell_place(cell), window_centre(cell_place(cell))};
}

static fixed nearest_fixed(double metres)
{
    double steps = floor(metres * FIXED_PER_METRE + 0.5);
    return steps < -FIXED_LIMIT ? -FIXED_LIMIT : steps > FIXED_LIMIT ? FIXED_LIMIT : (fixed)steps;
}

place spot_place(const surface *surface, spot where, float y)
{
    const surface_frame *frame = &surface->frame;
    return (place){
        nearest_fixed(frame->origin_x + ((double)where.tile_x * TILE_SIDE + where.point.x) * frame->cell_size),
        nearest_fixed(frame->origin_z + ((double)where.tile_z * TILE_SIDE + where.point.z) * frame->cell_size), y};
}

bool surface_covers(const surface *surface, spot where)
{
    int32_t index = surface_tile(surface, where.tile_x, where.tile_z);
    return index >= 0 && (surface->floors[index]->covered[window_z(where.at)] >> window_x(where.at) & 1);
}

int32_t surface_clearance_for(const surface *surface, float radius)
{
    // A body that fits exactly must not be lost to rounding.
    float steps = min_float(radius * surface->cells_per_metre, surface->reach) * CLEARANCE_STEPS - 0.01f;
    return max_int((int32_t)ceilf(steps), 1);
}

void surface_patch(const surface *surface, int32_t tile, floor_patch *patch)
{
    for (int32_t i = 0; i < 9; i++) {
        int32_t index = surface_tile(surface, surface->tiles[tile].x + i % 3 - 1, surface->tiles[tile].z + i / 3 - 1);
        patch->tiles[i] = index < 0 ? NULL : surface->floors[index];
    }
    patch_column *next = patch->columns;
    for (int32_t z = -PATCH_RIM; z < TILE_SIDE + PATCH_RIM; z++)
        for (int32_t part = 0; part < 3; part++) {
            int32_t which = (z + TILE_SIDE) / TILE_SIDE * 3 + part, length = part == 1 ? TILE_SIDE : PATCH_RIM;
            int32_t column = (z + TILE_SIDE) % TILE_SIDE * TILE_SIDE + (part ? 0 : TILE_SIDE - PATCH_RIM);
            const floor_tile *owner = patch->tiles[which];
            for (int32_t end = column + length; column < end; column++) {
                uint16_t first = owner ? owner->first_floor[column] : 0;
                *next++ = owner ? (patch_column){tile_floors(owner) + first, first,
                                                 (uint8_t)(owner->first_floor[column + 1] - first), (uint8_t)which}
                                : (patch_column){0};
            }
        }
}

static void derive_scales(surface *surface)
{
    const surface_frame *frame = &surface->frame;
    surface->cells_per_fixed = 1 / ((double)frame->cell_size * FIXED_PER_METRE);
    surface->column_at_zero = -frame->origin_x / frame->cell_size;
    surface->row_at_zero = -frame->origin_z / frame->cell_size;
    surface->cells_per_metre = 1 / frame->cell_size;
    float wanted = max_float(max_float(frame->wall_clearance_distance, frame->clearance_radius), LEAST_REACH);
    surface->rings = min_int((int32_t)ceilf((wanted * surface->cells_per_metre + RIM_CELLS) / TILE_SIDE), MAX_RINGS);
    surface->reach = (float)(surface->rings * TILE_SIDE - RIM_CELLS);
    float near_metres = max_float(frame->clearance_radius, USUAL_RADIUS) + NEAR_SLACK;
    surface->near_reach = min_float(near_metres * surface->cells_per_metre + HALF_DIAGONAL, TILE_SIDE - RIM_CELLS);
    surface->least_clearance = surface_clearance_for(surface, frame->clearance_radius);
    surface->tiles_x = (frame->columns + TILE_SIDE - 1) / TILE_SIDE;
    surface->tiles_z = (frame->rows + TILE_SIDE - 1) / TILE_SIDE;
    surface->pages_x = (surface->tiles_x + PAGE_SIDE - 1) / PAGE_SIDE;
}

static size_t page_slots(const surface *surface)
{
    return (size_t)surface->pages_x * (size_t)((surface->tiles_z + PAGE_SIDE - 1) / PAGE_SIDE);
}

static int32_t *page_slot(const surface *surface, const tile *tile)
{
    return &surface->page_of[(tile->z >> PAGE_SHIFT) * surface->pages_x + (tile->x >> PAGE_SHIFT)];
}

static bool place_tiles(surface *surface, const uint64_t *keys, int32_t count)
{
    surface->tiles = heap_allocate(surface->heap, (size_t)count, sizeof(tile));
    surface->floors = heap_allocate(surface->heap, (size_t)count, sizeof(floor_tile *));
    surface->layouts = heap_allocate(surface->heap, (size_t)count, sizeof(tile_layout *));
    surface->page_of = heap_allocate(surface->heap, page_slots(surface), sizeof(int32_t));
    if (!surface->tiles || !surface->floors || !surface->layouts || !surface->page_of) return false;
    surface->tile_count = count;
    surface->page_count = 1;
    for (int32_t i = 0; i < count; i++) {
        surface->tiles[i] = (tile){.x = (int32_t)(uint32_t)keys[i], .z = (int32_t)(keys[i] >> 32)};
        int32_t *page = page_slot(surface, &surface->tiles[i]);
        if (!*page) *page = surface->page_count++;
    }
    surface->pages = heap_allocate(surface->heap, (size_t)surface->page_count * PAGE_TILES, sizeof(int32_t));
    if (!surface->pages) return false;
    for (int32_t i = 0; i < count; i++) {
        const tile *tile = &surface->tiles[i];
        int32_t *page = surface->pages + (size_t)*page_slot(surface, tile) * PAGE_TILES;
        page[tile->z % PAGE_SIDE * PAGE_SIDE + tile->x % PAGE_SIDE] = i + 1;
    }
    return true;
}

throng_status surface_create(heap *heap, bool alone, const surface_frame *frame, const uint64_t *tiles, int32_t count,
                             surface **created, throng_error *error)
{
    struct heap own = {.hooks = heap->hooks};
    surface *surface = heap_allocate(alone ? &own : heap, 1, sizeof *surface);
    if (!surface) return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a surface");
    surface->own_heap = own;
    surface->heap = alone ? &surface->own_heap : heap;
    surface->frame = *frame;
    derive_scales(surface);
    if (!place_tiles(surface, tiles, count)) {
        surface_destroy(surface);
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a surface of %d tiles", count);
    }
    *created = surface;
    return THRONG_OK;
}

void surface_destroy(surface *surface)
{
    if (!surface || surface->sharers-- > 0) return;
    heap own = surface->own_heap;
    heap *heap = surface->heap == &surface->own_heap ? &own : surface->heap;
    for (int32_t i = 0; i < surface->tile_count; i++) {
        block_release(heap, surface->floors[i]);
        block_release(heap, surface->layouts[i]);
    }
    for (int32_t i = 0; i < surface->sheet_count; i++) {
        block_release(heap, surface->sheets[i]);
        block_release(heap, surface->unstamped[i]);
    }
    const surface_census *census = &surface->census;
    void *arrays[] = {surface->page_of,   surface->pages,       surface->tiles,     surface->floors,
                      surface->layouts,   surface->sheets,      census->islands,    surface->tile_of_sheet,
                      census->first_cell, census->first_region, census->first_wall, surface->rooms,
                      surface->unstamped, surface->footprints};
    for (int32_t i = 0; i < COUNT_OF(arrays); i++) heap_free(heap, arrays[i]);
    heap_free(heap, surface);
}

uint64_t surface_memory(const surface *surface)
{
    uint64_t indices = page_slots(surface) + (uint64_t)surface->page_count * PAGE_TILES +
                       (uint64_t)surface->census.region_count + (uint64_t)surface->tile_count +
                       3 * (uint64_t)surface->sheet_count;
    uint64_t bytes = sizeof *surface + indices * sizeof(int32_t);
    for (int32_t i = 0; i < surface->tile_count; i++)
        bytes += sizeof(tile) + 2 * sizeof(void *) + surface->floors[i]->block.size + surface->layouts[i]->block.size;
    for (int32_t i = 0; i < surface->sheet_count; i++)
        bytes += 2 * sizeof(void *) + WINDOW_CELLS * (surface->footprints ? 1 + sizeof(footprint) : 1) +
                 surface->sheets[i]->block.size + (surface->unstamped[i] ? surface->unstamped[i]->block.size : 0);
    return bytes;
}
