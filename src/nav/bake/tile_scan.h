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
// The metres by which a piece's range of heights is widened, for rounding.
#define HEIGHT_SLACK 0.01f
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
    float miss;          // metres by which the line misses the facet; 0 for a true hit
    vec2 miss_direction; // for a near miss: a unit vector out of the facet, across its nearest edge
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

// A slice in the coordinates of a ray from a centre: `near` and `far` are distances ahead, in cells.
typedef struct ray_slice {
    float near, far, near_height, far_height;
    int near_end;
} ray_slice;

static inline ray_slice slice_along_ray(const facet_slice *slice, float from, int32_t sign)
{
    int near = sign < 0;
    return (ray_slice){(slice->at[near] - from) * (float)sign, (slice->at[!near] - from) * (float)sign,
                       slice->height[near], slice->height[!near], near};
}

static inline float ray_slice_height(ray_slice ahead, float distance)
{
    return ahead.near_height +
           (ahead.far_height - ahead.near_height) *
               clamp_float((distance - ahead.near) / max_float(ahead.far - ahead.near, 1e-6f), 0, 1);
}

// A slice in the coordinates of the ray through one side of a column.
static inline ray_slice slice_along_side(const facet_slice *slice, int32_t x, int32_t z, int32_t side)
{
    return slice_along_ray(slice, (float)(side % 2 ? z : x) + 0.5f, side < 2 ? 1 : -1);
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

// The hit where the ray through one side of a column meets a slice, at a known distance.
wall_hit thg_wall_hit_on_slice(const facet_slice *slice, int32_t x, int32_t z, int32_t side, float distance);

// The way from a floor's centre through one side, to the next centre or to a wall.
typedef struct ceiling_ray {
    int32_t x, z, side, key;
    float length;       // in cells
    float height, rise; // of the ground: at the centre, and from there to the next centre
    float least_room;   // the metres above the ground that the bake has already found free
    float ceiling;      // the height of the ceiling over the centre, which may be infinite
    uint8_t level;      // the headroom level at the centre
} ceiling_ray;

// Writes the places along a ray where the headroom falls below any before it. Returns how many, or -1 when they do not
// fit.
int32_t thg_find_ceiling_hits(const tile_scan *scan, const ceiling_ray *ray, ceiling_hit *hits, int32_t capacity);

#endif
