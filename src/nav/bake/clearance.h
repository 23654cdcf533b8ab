// The two stages of a layer's build that measure distances to the walls round it. They are compiled once for each
// instruction set, and give the same bits on each.
#ifndef THRONG_NAV_BAKE_CLEARANCE_H
#define THRONG_NAV_BAKE_CLEARANCE_H

#include "nav/surface/surface.h"

typedef struct height_range {
    float low, high;
} height_range;

// The range of heights in a square of a layer's window. `low` exceeds `high` when the square is empty.
static inline height_range heights_in(const tile_layer *layer, int32_t corner, int32_t side)
{
    height_range range = {INFINITY, -INFINITY};
    for (int32_t row = corner; row < corner + side * WINDOW_SIDE; row += WINDOW_SIDE)
        for (int32_t at = row; at < row + side; at++)
            if (layer->owner[at] != EMPTY_ENTRY)
                range =
                    (height_range){min_float(range.low, layer->height[at]), max_float(range.high, layer->height[at])};
    return range;
}

// The working memory for measuring clearances is this many floats for each wall, and for each of some spare walls.
enum { FLOATS_PER_WALL = 16, SPARE_WALLS = 16 };

// A bit for each entry of a window, by row.
typedef struct window_mask {
    uint16_t rows[WINDOW_SIDE];
} window_mask;

// The walls that these take are in the coordinates of the layer's tile.
typedef struct clearance_kernels {
    // Fills in a layer's clearances, free radii and wall costs. On entry its connections are 0 or 1, and its costs are
    // the ground's own.
    void (*measure)(const surface *surface, const wall *walls, int32_t count, float *working, tile_layer *layer);
    // Marks, for each wall, the layer's own cells whose centres are within `near_wall_range` of it.
    void (*mark_near_cells)(const surface *surface, const wall *walls, int32_t count, const tile_layer *layer,
                            window_mask *near);
} clearance_kernels;

extern const clearance_kernels thg_kernels_scalar_clearance, thg_kernels_sse2_clearance, thg_kernels_avx2_clearance,
    thg_kernels_avx512_clearance, thg_kernels_neon_clearance, thg_kernels_wasm_clearance;

#endif
