// What a tile learns of the facets round it. Nothing is rasterised: a vertical line through each column's centre finds
// its floors, and a vertical plane through each row and column of centres finds, exactly, what lies between them.
//
// Planar lengths are in cells from the tile's corner, and heights in metres.
#ifndef THRONG_NAV_BAKE_TILE_SCAN_H
#define THRONG_NAV_BAKE_TILE_SCAN_H

#include "nav/bake/bake.h"

// In metres: how far past its edge a walkable facet lends its floor to a slanted riser, and to a crack.
#define RISER_REACH 0.15f
#define CRACK_REACH 0.05f
// Forbidden ground obstructs feet this many metres above it.
#define FORBIDDEN_DEPTH 0.02f

typedef enum facet_kind {
    FACET_OTHER,
    FACET_WALKABLE,
    FACET_RISER,     // too steep, but no higher than a step
    FACET_FORBIDDEN, // ground on an unwalkable layer
} facet_kind;

// Where a column's line meets a facet, or passes near a walkable one.
typedef struct crossing {
    struct crossing *above;
    float height, slope_x, slope_z;
    float miss; // metres by which it passes; 0 when it meets it
    uint8_t kind, cost;
    bool leaves_solid; // going up, the line comes out of a closed collider here
} crossing;

// Where a plane cuts a facet. `at` runs along the row or the column, and rises from the first end to the second.
typedef struct facet_slice {
    float at[2], height[2];
    vec2 edge_normals[2];       // of the edges that the ends lie on; either way round, as is the next
    vec2 normal;                // of the facet, on the ground plane; zero for a level one
    float min_along, max_along; // how far its corners lie along (normal.z, -normal.x)
    uint8_t kind;
    bool is_upright;
} facet_slice;

// A cut that lies between two successive centres, and its range of heights there.
typedef struct slice_piece {
    const struct slice_piece *next;
    const facet_slice *slice;
    float low, high;
} slice_piece;

typedef struct tile_scan {
    crossing *columns[WINDOW_CELLS]; // each from the bottom up
    // Along X for each row, and along Z for each column: in the gap before each centre, and after the last.
    const slice_piece *gaps[2][TILE_SIDE][TILE_SIDE + 1];
} tile_scan;

// The gap on one side of a column.
static inline const slice_piece *scan_gap(const tile_scan *scan, int32_t x, int32_t z, int32_t side)
{
    return side % 2 ? scan->gaps[1][x][z + (side < 2)] : scan->gaps[0][z][x + (side < 2)];
}

// False when the scratch memory is too small.
bool thg_scan_tile(const floor_source *source, const tile *tile, arena *scratch, tile_scan *found);

// Whether a piece lies between two heights, in the gap that follows a centre.
bool thg_piece_obstructs(const slice_piece *piece, float from, float low, float high, float climb);

static inline bool piece_may_obstruct(const slice_piece *piece, float low, float high)
{
    return piece->high >= low && piece->low <= high;
}

// Where the wall is on a closed side of a floor, whose ground rises by `rise` to the next centre.
wall_hit thg_find_wall_hit(const tile_scan *scan, const surface_frame *frame, int32_t x, int32_t z, int32_t side,
                           float height, float rise);

#endif
