// The published routes of one layer, which bodies follow. A body's whole sample is one word, so that a spread crowd
// touches as little memory as it can.
#ifndef THRONG_NAV_FLOW_FLOW_TILE_H
#define THRONG_NAV_FLOW_FLOW_TILE_H

#include "nav/flow/tile_pool.h"
#include "nav/surface/surface.h"

// The route at one cell: FLOW_ bits, a direction and a length. 0 means that no route is known.
typedef uint32_t packed_route;
enum {
    FLOW_KNOWN = 1,     // a wavefront has published the cell
    FLOW_CUT_OFF = 2,   // there is no route to the goal
    FLOW_END = 4,       // the goal's cell, or an island's cell nearest the goal
    FLOW_NEAR_WALL = 8, // near a wall, where a body should keep to the middle of its cell
    FLOW_LINK = 16,     // the route goes on by a link that begins here
    FLOW_STRAIGHT = 32, // the route is a straight line to where the goal was, so a body may aim at where it is now
    FLOW_BITS = 63,
    // The cell is in or beside a gap that is one or two cells wide, where directions zigzag along the grid. This bit
    // takes the place of the length's last.
    FLOW_TIGHT = 1 << 16,
    DIRECTION_SHIFT = 6,
    DIRECTION_NEGATIVE_Z = 1 << 15,
    LENGTH_SHIFT = 16,
};

// A direction is stored as its point on the diamond |x| + |z| = 1: x in nine bits, and the sign of z. The steps are
// under half a degree, and the eight directions of the grid are exact.
#define DIRECTION_STEPS 254.0f
enum { DIRECTION_ZERO = 256, DIRECTION_MASK = 511 };

FORCE_INLINE packed_route pack_direction(vec2 direction)
{
    float x = direction.x / (fabsf(direction.x) + fabsf(direction.z) + 1e-20f);
    return (uint32_t)(int32_t)(x * DIRECTION_STEPS + (DIRECTION_ZERO + 0.5f)) << DIRECTION_SHIFT |
           (float_bits(direction.z) >> 31) * DIRECTION_NEGATIVE_Z;
}

// The sine of an eighth of a half turn: a route that bends further from an axis is nearer the diagonal.
#define HALF_OCTANT_SINE 0.38268343f

// A route's direction, as a unit vector.
FORCE_INLINE vec2 route_direction(packed_route route)
{
    float x = (float)((int32_t)(route >> DIRECTION_SHIFT & DIRECTION_MASK) - DIRECTION_ZERO) / DIRECTION_STEPS;
    float z = float_from_bits(float_bits(1 - fabsf(x)) | (route & DIRECTION_NEGATIVE_Z) << 16);
    return vec2_scale((vec2){x, z}, 1 / sqrtf(x * x + z * z));
}

// A length in cells is stored as a 16-bit float of one more than it, which is right to 1 part in 4,000.
enum { FLOAT_ONE_BITS = 0x3f800000, MAX_LENGTH_BITS = 0x4e800000, DROPPED_LENGTH_BITS = 12 };

FORCE_INLINE uint16_t pack_length(float cells)
{
    uint32_t bits =
        (uint32_t)clamp_int((int32_t)float_bits(cells + 1), FLOAT_ONE_BITS, MAX_LENGTH_BITS) - FLOAT_ONE_BITS;
    return (uint16_t)((bits + (1u << (DROPPED_LENGTH_BITS - 1))) >> DROPPED_LENGTH_BITS);
}

FORCE_INLINE float unpack_length(uint32_t packed)
{
    return float_from_bits((packed << DROPPED_LENGTH_BITS) + FLOAT_ONE_BITS) - 1;
}

// The length of a route in cells, whatever its ground costs.
FORCE_INLINE float route_length(packed_route route)
{
    return unpack_length((route & ~(uint32_t)FLOW_TIGHT) >> LENGTH_SHIFT);
}

// Each array has the tile's own columns only, by `column_of_window_index`.
typedef struct flow_tile {
    pool_header header;
    uint64_t revision; // the newest revision of the field from which any cell was built
    packed_route routes[TILE_COLUMNS];
    float distances[TILE_COLUMNS]; // in cells of open ground, so costly ground counts for more
    uint16_t ages[TILE_COLUMNS];   // how many revisions older than the tile's the cell is; it stops at UINT16_MAX
} flow_tile;

// The column of a tile at an index of its window, which must not be on the rim.
static inline int32_t column_of_window_index(int32_t at)
{
    return at - (WINDOW_SIDE - 1) - (WINDOW_SIDE - TILE_SIDE) * (int32_t)((uint32_t)at / WINDOW_SIDE);
}

static inline void hash_flow_tile(flow_tile *tile)
{
    tile->header.hash = thg_hash_tile(0, &tile->revision, sizeof *tile - offsetof(flow_tile, revision));
}

// All that is published about one cell.
typedef struct flow_cell {
    packed_route route;
    float distance;
    uint64_t revision;
} flow_cell;

#endif
