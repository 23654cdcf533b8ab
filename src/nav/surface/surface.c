// Creates and frees a surface, keeps its page table of tiles, and steps between its cells and layers.
#include "nav/surface/surface.h"

#include "base/error.h"
#include "base/platform/cpu.h"

// A base measures clearances for bodies up to this radius, in metres. Larger ones need a variant.
#define MIN_MEASURED_RADIUS 2.5f
// In metres: a body this much larger than usual, or moving this much further, still finds its walls in its cell's list.
#define NEAR_SLACK 0.3f
#define USUAL_RADIUS 0.5f
// The most rings of tiles that a base measures for those bodies, and for the wall clearance.
enum { MAX_USUAL_RINGS = 4 };

const int8_t thg_direction_x[DIRECTIONS] = {1, 1, 0, -1, -1, -1, 0, 1};
const int8_t thg_direction_z[DIRECTIONS] = {0, 1, 1, 1, 0, -1, -1, -1};

// Orders the floors of a column for feet that can reach up to `ceiling`: the least key is the one to stand on. Floats
// of one sign order as their bits do, and the sign bit puts the floors above the ceiling after all those below it.
static inline uint64_t floor_choice_key(float height, float ceiling, int32_t number)
{
    return (uint64_t)float_bits(ceiling - height) << 32 | (uint32_t)number;
}

cell_id thg_surface_pick_floor_from_layers(const surface *surface, const tile *tile, int32_t at, float y)
{
    // A variant has a subset of its base's floors, so the base's choice stands if the variant has it.
    if (surface->base) {
        cell_id cell = surface_pick_floor(surface->base, tile, at, y);
        if (cell == NO_CELL || layer_of_cell(surface, cell)->owner[at] == OWNER_SELF) return cell;
    }
    uint64_t best = UINT64_MAX;
    for (int32_t index = tile->first_layer; index < tile->first_layer + tile->layer_count; index++) {
        const tile_layer *layer = surface->layers[index];
        uint64_t key = floor_choice_key(layer->height[at], y + surface->frame.storey_height, index);
        if (layer->owner[at] == OWNER_SELF && key < best) best = key;
    }
    return best == UINT64_MAX ? NO_CELL : make_cell_id((int32_t)(uint32_t)best, at);
}

int32_t thg_connection_clearance(const tile_layer *layer, int32_t at, int32_t direction)
{
    int32_t corner = at - (thg_direction_x[direction] < 0) - (thg_direction_z[direction] < 0) * WINDOW_SIDE;
    if (!thg_direction_z[direction]) return layer->clearance_x[corner];
    if (!thg_direction_x[direction]) return layer->clearance_z[corner];
    return min_int(min_int(layer->clearance_x[corner], layer->clearance_x[corner + WINDOW_SIDE]),
                   min_int(layer->clearance_z[corner], layer->clearance_z[corner + 1]));
}

int32_t thg_surface_neighbour_layer(const surface *surface, int32_t layer, int32_t neighbour)
{
    return surface_resolve_layer(surface, &surface->tiles[surface->tile_of_layer[layer]],
                                 layer_neighbours(surface->layers[layer])[neighbour]);
}

cell_id thg_surface_resolve_ghost(const surface *surface, int32_t layer, int32_t at)
{
    int32_t owner = surface->layers[layer]->owner[at];
    if (owner == OWNER_SELF) return make_cell_id(layer, at);
    if (owner == EMPTY_ENTRY) return NO_CELL;
    layer_ref ref = layer_neighbours(surface->layers[layer])[owner];
    return make_cell_id(thg_surface_neighbour_layer(surface, layer, owner),
                        at - (ref.z * WINDOW_SIDE + ref.x) * TILE_SIDE);
}

int32_t thg_surface_cell_index(const surface *surface, cell_id cell)
{
    if (surface->base) surface = surface->base;
    if (cell == NO_CELL || !layer_is_walkable(layer_of_cell(surface, cell), cell_window_index(cell))) return -1;
    int32_t index = thg_surface_numbering(surface)->first_cell[cell_layer_index(cell)];
    for (int32_t at = 0; at < cell_window_index(cell); at++)
        index += layer_is_walkable(layer_of_cell(surface, cell), at);
    return index;
}

grid_point thg_cell_grid_point(const surface *surface, cell_id cell)
{
    const tile *tile = &surface->tiles[surface->tile_of_layer[cell_layer_index(cell)]];
    return (grid_point){tile->x, tile->z, cell_window_index(cell), window_centre(cell_window_index(cell))};
}

static fixed nearest_fixed(double metres)
{
    double steps = floor(metres * FIXED_PER_METRE + 0.5);
    return steps < -FIXED_LIMIT ? -FIXED_LIMIT : steps > FIXED_LIMIT ? FIXED_LIMIT : (fixed)steps;
}

world_pos thg_grid_point_to_world(const surface *surface, grid_point where, float y)
{
    const surface_frame *frame = &surface->frame;
    return (world_pos){
        nearest_fixed(frame->origin_x + ((double)where.tile_x * TILE_SIDE + where.point.x) * frame->cell_size),
        nearest_fixed(frame->origin_z + ((double)where.tile_z * TILE_SIDE + where.point.z) * frame->cell_size), y};
}

bool thg_surface_covers(const surface *surface, grid_point where)
{
    int32_t index = surface_find_tile(surface, where.tile_x, where.tile_z);
    return index >= 0 && (surface->floors[index]->covered[window_z(where.at)] >> window_x(where.at) & 1);
}

int32_t thg_surface_clearance_for(const surface *surface, float radius)
{
    // A body that fits exactly must not be lost to rounding.
    float steps = min_float(radius * surface->cells_per_metre, surface->max_clearance) * CLEARANCE_STEPS - 0.01f;
    return max_int((int32_t)ceilf(steps), 1);
}

void thg_surface_floor_patch(const surface *surface, int32_t tile, floor_patch *patch)
{
    for (int32_t i = 0; i < 9; i++) {
        int32_t index =
            surface_find_tile(surface, surface->tiles[tile].x + i % 3 - 1, surface->tiles[tile].z + i / 3 - 1);
        patch->tiles[i] = index < 0 ? NULL : surface->floors[index];
    }
    patch_column *next = patch->columns;
    for (int32_t z = -PATCH_RIM; z < TILE_SIDE + PATCH_RIM; z++)
        for (int32_t part = 0; part < 3; part++) {
            int32_t patch_tile = (z + TILE_SIDE) / TILE_SIDE * 3 + part, length = part == 1 ? TILE_SIDE : PATCH_RIM;
            int32_t column = (z + TILE_SIDE) % TILE_SIDE * TILE_SIDE + (part ? 0 : TILE_SIDE - PATCH_RIM);
            const floor_tile *owner = patch->tiles[patch_tile];
            for (int32_t end = column + length; column < end; column++) {
                uint16_t first = owner ? owner->first_floor[column] : 0;
                *next++ = owner ? (patch_column){tile_floors(owner) + first, first,
                                                 (uint8_t)(owner->first_floor[column + 1] - first), (uint8_t)patch_tile}
                                : (patch_column){0};
            }
        }
}

static surface_fit base_fit(const surface_frame *frame)
{
    int32_t usual = tile_rings_for(max_float(frame->wall_clearance_distance, MIN_MEASURED_RADIUS) / frame->cell_size);
    return (surface_fit){0, max_int(min_int(usual, MAX_USUAL_RINGS),
                                    tile_rings_for(frame->clearance_radius / frame->cell_size + RADIUS_MARGIN))};
}

// Fills in the scale factors, ranges and grid sizes that follow from a surface's frame and its fit.
static void derive_scales(surface *surface)
{
    const surface_frame *frame = &surface->frame;
    surface->cells_per_fixed = 1 / ((double)frame->cell_size * FIXED_PER_METRE);
    surface->column_at_zero = -frame->origin_x / frame->cell_size;
    surface->row_at_zero = -frame->origin_z / frame->cell_size;
    surface->cells_per_metre = 1 / frame->cell_size;
    surface->max_clearance = (float)(surface->fit.tile_rings * TILE_SIDE - RIM_CELLS);
    int32_t fade =
        (int32_t)(min_float(frame->wall_clearance_distance * surface->cells_per_metre, surface->max_clearance) *
                  CLEARANCE_STEPS);
    surface->wall_cost = (wall_cost){fade, fade ? frame->wall_clearance_strength / (float)fade : 0};
    float near_metres = max_float(frame->clearance_radius, USUAL_RADIUS) + NEAR_SLACK;
    surface->near_wall_range = min_float(near_metres * surface->cells_per_metre + HALF_DIAGONAL, TILE_SIDE - RIM_CELLS);
    surface->walkable_clearance = thg_surface_clearance_for(surface, frame->clearance_radius);
    surface->tiles_x = (frame->columns + TILE_SIDE - 1) / TILE_SIDE;
    surface->tiles_z = (frame->rows + TILE_SIDE - 1) / TILE_SIDE;
    surface->pages_x = (surface->tiles_x + PAGE_SIDE - 1) / PAGE_SIDE;
}

static size_t page_directory_size(const surface *surface)
{
    return (size_t)surface->pages_x * (size_t)((surface->tiles_z + PAGE_SIDE - 1) / PAGE_SIDE);
}

static int32_t *page_directory_entry(const surface *surface, const tile *tile)
{
    return &surface->page_of[(tile->z >> PAGE_SHIFT) * surface->pages_x + (tile->x >> PAGE_SHIFT)];
}

// Allocates the arrays that are indexed by tile. Returns false when out of memory.
static bool allocate_tiles(surface *surface, int32_t count)
{
    surface->tiles = thg_heap_allocate(surface->heap, (size_t)count, sizeof(tile));
    surface->floors = thg_heap_allocate(surface->heap, (size_t)count, sizeof(floor_tile *));
    surface->layouts = thg_heap_allocate(surface->heap, (size_t)count, sizeof(tile_layout *));
    surface->group_totals = thg_heap_allocate(surface->heap, (size_t)count / GROUP_TILES + 1, sizeof(surface_totals));
    if (!surface->base)
        surface->footprints = thg_heap_allocate(surface->heap, (size_t)count, sizeof(struct footprint_list *));
    if (!surface->tiles || !surface->floors || !surface->layouts || !surface->group_totals ||
        !(surface->base || surface->footprints))
        return false;
    surface->tile_count = count;
    return true;
}

// Returns false when out of memory.
static bool build_page_table(surface *surface)
{
    surface->page_of = thg_heap_allocate(surface->heap, page_directory_size(surface), sizeof(int32_t));
    if (!surface->page_of) return false;
    surface->page_count = 1;
    for (int32_t i = 0; i < surface->tile_count; i++) {
        int32_t *page = page_directory_entry(surface, &surface->tiles[i]);
        if (!*page) *page = surface->page_count++;
    }
    surface->pages = thg_heap_allocate(surface->heap, (size_t)surface->page_count * PAGE_TILES, sizeof(int32_t));
    if (!surface->pages) return false;
    for (int32_t i = 0; i < surface->tile_count; i++) {
        const tile *tile = &surface->tiles[i];
        int32_t *page = surface->pages + (size_t)*page_directory_entry(surface, tile) * PAGE_TILES;
        page[tile->z % PAGE_SIDE * PAGE_SIDE + tile->x % PAGE_SIDE] = i + 1;
    }
    return true;
}

// Hands over a surface whose tiles have their positions, once it has a page table. It frees one that is incomplete.
static throng_status finish_creation(surface *surface, bool has_tiles, int32_t count, struct throng_surface **created,
                                     throng_error *error)
{
    if (has_tiles && build_page_table(surface)) {
        *created = surface;
        return THRONG_OK;
    }
    thg_surface_destroy(surface);
    return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a surface of %d tiles", count);
}

throng_status thg_surface_create(heap *heap, bool standalone, const surface_frame *frame, const uint64_t *tiles,
                                 int32_t count, surface **created, throng_error *error)
{
    surface_fit fit = base_fit(frame);
    if (fit.tile_rings > MAX_TILE_RINGS)
        return FAIL(error, THRONG_ERROR_LIMIT, "clearance_radius is %g m, which is more than %d cells; raise cell_size",
                    (double)frame->clearance_radius, MAX_TILE_RINGS * TILE_SIDE - RIM_CELLS - 1);
    struct heap own = {.hooks = heap->hooks};
    surface *surface = thg_heap_allocate(standalone ? &own : heap, 1, sizeof *surface);
    if (!surface) return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a surface");
    surface->own_heap = own;
    surface->heap = standalone ? &surface->own_heap : heap;
    surface->simd = thg_cpu_widest_simd();
    surface->frame = *frame;
    surface->fit = fit;
    derive_scales(surface);
    bool has_tiles = allocate_tiles(surface, count);
    for (int32_t i = 0; has_tiles && i < count; i++)
        surface->tiles[i] = (tile){.x = (int32_t)(uint32_t)tiles[i], .z = (int32_t)(tiles[i] >> 32)};
    return finish_creation(surface, has_tiles, count, created, error);
}

throng_status thg_surface_create_like(const surface *model, heap *heap, const surface *base, surface_fit fit,
                                      surface **created, throng_error *error)
{
    surface *surface = thg_heap_allocate(heap, 1, sizeof *surface);
    if (!surface) return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a surface");
    *surface = (struct throng_surface){heap,       .units = model->units, .simd = model->simd, .frame = model->frame,
                                       .fit = fit, .base = base};
    derive_scales(surface);
    bool has_tiles = allocate_tiles(surface, model->tile_count);
    if (has_tiles) memcpy(surface->tiles, model->tiles, (size_t)model->tile_count * sizeof(tile));
    return finish_creation(surface, has_tiles, model->tile_count, created, error);
}

void thg_surface_destroy(surface *surface)
{
    if (!surface || surface->extra_references-- > 0) return;
    thg_surface_destroy(surface->next_variant);
    heap own = surface->own_heap;
    heap *heap = surface->heap == &surface->own_heap ? &own : surface->heap;
    for (int32_t i = 0; i < surface->tile_count; i++) {
        thg_block_release(heap, surface->floors[i]);
        thg_block_release(heap, surface->layouts[i]);
        if (surface->footprints) thg_heap_free(heap, surface->footprints[i]);
    }
    for (int32_t i = 0; i < surface->layer_count; i++) {
        thg_block_release(heap, surface->layers[i]);
        thg_block_release(heap, surface->baked_layers[i]);
    }
    void *arrays[] = {surface->page_of,    surface->pages,          surface->tiles,        surface->floors,
                      surface->layouts,    surface->layers,         surface->baked_layers, surface->tile_of_layer,
                      surface->free_radii, surface->ground_samples, surface->open_rows,    surface->group_totals,
                      surface->numbering,  surface->footprints};
    for (int32_t i = 0; i < COUNT_OF(arrays); i++) thg_heap_free(heap, arrays[i]);
    thg_heap_free(heap, surface);
}

// The bytes of one block, or 0 if a variant shares it with its base.
static uint64_t own_block_size(const surface *surface, block_kind kind, int32_t index)
{
    const shared_block *block = surface_block(surface, kind, index);
    return surface->base && block == surface_block(surface->base, kind, index) ? 0 : block->size;
}

uint64_t thg_surface_memory(const surface *surface)
{
    uint64_t indices =
        page_directory_size(surface) + (uint64_t)surface->page_count * PAGE_TILES + (uint64_t)surface->layer_count;
    uint64_t bytes = sizeof *surface + indices * sizeof(int32_t) + (surface->numbering ? surface->numbering->size : 0) +
                     (uint64_t)surface_group_count(surface) * sizeof(surface_totals);
    for (int32_t i = 0; i < surface->tile_count; i++)
        bytes += sizeof(tile) + 3 * sizeof(void *) + own_block_size(surface, BLOCK_FLOORS, i) +
                 own_block_size(surface, BLOCK_LAYOUT, i);
    for (int32_t i = 0; i < surface->layer_count; i++)
        bytes += 2 * sizeof(void *) + (surface->open_rows ? WINDOW_SIDE * sizeof(uint16_t) : 0) +
                 WINDOW_CELLS * (1 + (surface->ground_samples ? sizeof(ground_sample) : 0)) +
                 own_block_size(surface, BLOCK_LAYER, i) +
                 (surface->baked_layers[i] ? surface->layers[i]->block.size : 0);
    return bytes + (surface->next_variant ? thg_surface_memory(surface->next_variant) : 0);
}
