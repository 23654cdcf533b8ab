// Collects the walls round a layer, has its clearances measured, and lists for each of its cells the walls near it.
#include "nav/bake/bake.h"
#include "nav/bake/clearance.h"
#include "nav/query/walls.h"

// The walls that can affect a layer, in its tile's coordinates.
typedef struct found_walls {
    wall *walls;
    int32_t count;
} found_walls;

static const clearance_kernels *kernels_for(throng_simd simd)
{
    static const clearance_kernels *const by_simd[] = {
        [THRONG_SIMD_SCALAR] = &thg_kernels_scalar_clearance,
#if defined(ARCH_X86_64)
        [THRONG_SIMD_SSE2] = &thg_kernels_sse2_clearance,
        [THRONG_SIMD_AVX2] = &thg_kernels_avx2_clearance,
        [THRONG_SIMD_AVX512] = &thg_kernels_avx512_clearance,
#elif defined(ARCH_ARM64)
        [THRONG_SIMD_NEON] = &thg_kernels_neon_clearance,
#elif defined(ARCH_WASM)
        [THRONG_SIMD_WASM] = &thg_kernels_wasm_clearance,
#endif
    };
    return by_simd[simd];
}

static bool is_near_window(const wall *wall, float reach)
{
    return min_float(wall->from.x, wall->to.x) < TILE_SIDE + 1 + reach &&
           max_float(wall->from.x, wall->to.x) > -1 - reach &&
           min_float(wall->from.z, wall->to.z) < TILE_SIDE + 1 + reach &&
           max_float(wall->from.z, wall->to.z) > -1 - reach;
}

// Copies the walls that can affect the layer, in its tile's coordinates. Returns false when they exceed the capacity.
static bool collect_walls(const surface *surface, const tile *own_tile, const tile_layer *layer, int32_t capacity,
                          found_walls *found)
{
    height_range range = heights_in(layer, 0, WINDOW_SIDE);
    for (int32_t z = -surface->fit.tile_rings; z <= surface->fit.tile_rings; z++)
        for (int32_t x = -surface->fit.tile_rings; x <= surface->fit.tile_rings; x++) {
            int32_t tile = surface_find_tile(surface, own_tile->x + x, own_tile->z + z);
            for (int32_t i = 0; tile >= 0 && i < surface->layouts[tile]->wall_count; i++) {
                wall wall = wall_shifted(layout_walls(surface->layouts[tile])[i], x, z);
                if (!wall_in_height_range(&wall, range.low, range.high, surface->frame.storey_height) ||
                    !is_near_window(&wall, surface->max_clearance))
                    continue;
                if (found->count == capacity) return false;
                found->walls[found->count++] = wall;
            }
        }
    return true;
}

// Advances `next` for each cell that a mask marks. Unless `lists` is null, it also writes a wall's index to those
// cells' lists.
FORCE_INLINE void visit_near_cells(const window_mask *near, int32_t index, int32_t *next, uint16_t *lists)
{
    for (int32_t row = 0; row < WINDOW_SIDE; row += 2)
        for (uint32_t cells = near->rows[row] | (uint32_t)near->rows[row + 1] << WINDOW_SIDE; cells;
             cells &= cells - 1) {
            int32_t place = next[row * WINDOW_SIDE + lowest_set_bit(cells)]++;
            if (lists) lists[place] = (uint16_t)index;
        }
}

// Keeps the walls that are near the tile, and lists for each cell the ones near it. When there are too many to number
// in 16 bits there are no lists, and queries read the tiles' walls. `masks` is working memory. Returns false when the
// arena is too small.
static bool list_near_walls(const surface *surface, found_walls found, window_mask *masks, tile_layer *layer,
                            arena *scratch)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < found.count; i++)
        if (is_near_window(&found.walls[i], surface->near_wall_range - 1.5f)) found.walls[kept++] = found.walls[i];
    if (kept) kernels_for(surface->simd)->mark_near_cells(surface, found.walls, kept, layer, masks);
    int32_t next[WINDOW_CELLS] = {0}, count = 0;
    for (int32_t i = 0; i < kept; i++) visit_near_cells(&masks[i], i, next, NULL);
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        layer->first_near_wall[at] = (uint16_t)count;
        count += next[at];
        next[at] = count - next[at];
    }
    if (max_int(count, kept) > UINT16_MAX) return true;
    layer->walls_offset = arena_offset(scratch, layer);
    thg_arena_commit(scratch, (size_t)kept, sizeof(wall));
    layer->near_walls_offset = arena_offset(scratch, layer);
    uint16_t *near = arena_top(scratch);
    if (count > thg_arena_capacity_left(scratch, sizeof *near)) return false;
    for (int32_t i = 0; i < kept; i++) visit_near_cells(&masks[i], i, next, near);
    thg_arena_commit(scratch, (size_t)count, sizeof *near);
    return true;
}

bool thg_add_walls_to_layer(const surface *surface, const tile *own_tile, tile_layer *layer, arena *scratch)
{
    const size_t working_bytes = FLOATS_PER_WALL * sizeof(float);
    _Static_assert(sizeof(window_mask) <= FLOATS_PER_WALL * sizeof(float), "the two stages share their memory");
    int32_t capacity = thg_arena_capacity_left(scratch, sizeof(wall) + working_bytes) - SPARE_WALLS;
    found_walls found = {.walls = arena_top(scratch)};
    if (capacity < 0 || !collect_walls(surface, own_tile, layer, capacity, &found)) return false;
    // The working memory is no part of the layer, so it borrows the far end of the arena.
    arena rest = {scratch->base, scratch->used, scratch->size - (size_t)(found.count + SPARE_WALLS) * working_bytes};
    void *working = rest.base + rest.size;
    kernels_for(surface->simd)->measure(surface, found.walls, found.count, working, layer);
    bool listed = list_near_walls(surface, found, working, layer, &rest);
    scratch->used = rest.used;
    return listed;
}
