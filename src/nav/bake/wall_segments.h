// The walls round one layer, prepared for distance tests, and the two stages of a layer's build that use them.
#ifndef THRONG_NAV_BAKE_WALL_SEGMENTS_H
#define THRONG_NAV_BAKE_WALL_SEGMENTS_H

#include "nav/bake/bake.h"

// A wall, prepared for distance tests.
typedef struct segment {
    vec2 from, along;
    float inverse_length_squared; // 1 / |along|^2
    float low, high;              // the wall affects floors between these heights
    float block_distance_squared; // the squared distance from the middle of the block that is being measured
} segment;

// The walls that can affect a layer, in its tile's coordinates. The first two arrays are parallel.
typedef struct wall_segments {
    wall *walls;
    segment *segments;
    segment *scratch; // room for as many segments again
    int32_t count;
} wall_segments;

static inline bool segment_affects_height(const segment *wall, float height)
{
    return (wall->low < height) & (wall->high > height);
}

// The vector to a point from the nearest point of a segment.
FORCE_INLINE vec2 segment_offset(const segment *wall, float x, float z)
{
    x -= wall->from.x;
    z -= wall->from.z;
    // The fraction along the wall, clamped to [0, 1] without a branch.
    float fraction = (x * wall->along.x + z * wall->along.z) * wall->inverse_length_squared;
    fraction = (fabsf(fraction) - fabsf(fraction - 1) + 1) * 0.5f;
    return (vec2){x - wall->along.x * fraction, z - wall->along.z * fraction};
}

FORCE_INLINE float segment_distance_squared(const segment *wall, float x, float z)
{
    vec2 offset = segment_offset(wall, x, z);
    return offset.x * offset.x + offset.z * offset.z;
}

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

// Fills in a layer's clearances, free radii and wall costs. On entry its connections are 0 or 1, and its costs are the
// ground's own.
void thg_measure_clearances(const surface *surface, const wall_segments *walls, tile_layer *layer);

#endif
