// Scans the facets in and round one tile. Nothing is rasterised. A vertical line through each column's centre gives the
// *hits* that may be floors. A vertical plane through each row and each column of centres gives *slices* of the facets,
// which tell exactly what lies in the *gap* between two adjacent centres.
//
// Horizontal lengths are in cells from the tile's corner, and heights in metres.
#ifndef THRONG_NAV_BAKE_TILE_SCAN_H
#define THRONG_NAV_BAKE_TILE_SCAN_H

#include "nav/bake/bake.h"

// In metres: how far past its edge a walkable facet still gives a floor, over a slanted riser and over a crack.
#define RISER_REACH 0.15f
#define CRACK_REACH 0.05f
// Forbidden ground obstructs feet this many metres above it.
#define FORBIDDEN_DEPTH 0.02f

typedef enum facet_kind {
    FACET_OTHER,
    FACET_WALKABLE,
    FACET_RISER,     // too steep, but no higher than a step
    FACET_FORBIDDEN, // ground on an unwalkable collider layer
} facet_kind;

// Where a column's vertical line hits a facet, or passes close to a walkable one (a near miss).
typedef struct column_hit {
    struct column_hit *above;
    float height, slope_x, slope_z;
    float miss; // metres by which the line misses the facet; 0 for a true hit
    uint8_t kind, cost;
    bool leaves_solid; // going up, the line comes out of a closed collider here
} column_hit;

// The segment in which a plane cuts a facet. `at` runs along the row or the column, and rises from the first end to the
// second.
typedef struct facet_slice {
    float at[2], height[2];
    // Normals of the facet's edges that the ends lie on. These and `normal` may point either way.
    vec2 edge_normals[2];
    vec2 normal;                // the facet's, on the ground plane; zero for a level facet
    float min_along, max_along; // the range of the facet's corners along (normal.z, -normal.x)
    uint8_t kind;
    bool is_upright;
} facet_slice;

// The part of a slice that lies in one gap, and its range of heights there.
typedef struct slice_piece {
    const struct slice_piece *next;
    const facet_slice *slice;
    float low, high;
} slice_piece;

typedef struct tile_scan {
    column_hit *columns[WINDOW_CELLS]; // by window index: a list from the bottom up
    // Lists of pieces, along X for each row and along Z for each column: in the gap before each centre, and after the
    // last.
    const slice_piece *gaps[2][TILE_SIDE][TILE_SIDE + 1];
} tile_scan;

// The pieces in the gap on one side of a column.
static inline const slice_piece *scan_gap(const tile_scan *scan, int32_t x, int32_t z, int32_t side)
{
    return side % 2 ? scan->gaps[1][x][z + (side < 2)] : scan->gaps[0][z][x + (side < 2)];
}

// Scans a tile, with its lists in `scratch`. Returns false when the arena is too small.
bool thg_scan_tile(const floor_source *source, const tile *tile, arena *scratch, tile_scan *found);

// Whether a piece lies between two heights in the gap that follows the centre at `from`.
bool thg_piece_obstructs(const slice_piece *piece, float from, float low, float high, float step_height);

// A quick, conservative test of the same, by the piece's range of heights.
static inline bool piece_may_obstruct(const slice_piece *piece, float low, float high)
{
    return piece->high >= low && piece->low <= high;
}

// Finds the wall on a closed side of a floor, whose ground rises by `rise` metres to the next centre.
wall_hit thg_find_wall_hit(const tile_scan *scan, const surface_frame *frame, int32_t x, int32_t z, int32_t side,
                           float height, float rise);

#endif
