// The bake, stage by stage: a plan says which tiles there are, colliders give their floors, floors give layouts,
// layouts give sheets, and a census ends it.
#ifndef THRONG_NAV_BAKE_H
#define THRONG_NAV_BAKE_H

#include "level/level.h"
#include "nav/surface.h"

typedef struct bake_request {
    const collider_set *colliders;
    const throng_bake_def *def; // has passed its table; null for a rebake or a load
    float body_radius;          // what THRONG_BAKE_AUTO stands for; 0 when there are no bodies
    heap *heap;
    bool alone; // see surface_create
    const scheduler *scheduler;
} bake_request;

throng_status bake_surface(const bake_request *request, surface **baked, throng_error *error);

// A new surface that shares with the last all that lies well outside a region.
throng_status rebake_surface(const bake_request *request, const surface *last, bounds region, surface **baked,
                             throng_error *error);

// The same surface, moved by some metres. It shares every block.
throng_status shift_surface(const bake_request *request, const surface *last, vec2 shift, surface **shifted,
                            throng_error *error);

throng_status load_surface(const bake_request *request, const void *bytes, size_t size, surface **loaded,
                           throng_error *error);

static inline uint32_t baked_layers(const surface_frame *frame)
{
    return frame->walkable_mask | frame->unwalkable_mask;
}

// Tiles from the first up to, but not including, the last.
typedef struct tile_range {
    int32_t x0, z0, x1, z1;
} tile_range;

static inline bool range_holds(tile_range range, int32_t x, int32_t z, int32_t rim)
{
    return x >= range.x0 - rim && x < range.x1 + rim && z >= range.z0 - rim && z < range.z1 + rim;
}

// Those of a surface's that lie within `rim` cells of a box. It may be empty.
tile_range tiles_in(const surface_frame *frame, bounds box, float rim);
static inline tile_range tiles_near(const surface *surface, bounds box, float rim)
{
    return tiles_in(&surface->frame, box, rim);
}
static inline bool range_is_empty(tile_range range) { return range.x0 >= range.x1 || range.z0 >= range.z1; }

// What a new surface takes from the last: all that `changed`, which is in the new one's tiles, cannot reach.
typedef struct heritage {
    const surface *last;
    tile_range changed;
    tile_shift renumbering;
} heritage;

// Tiles at the edge of a level are partly empty, so the limit on cells allows a few more than would hold them.
enum { MAX_TILES = THRONG_MAX_CELLS / TILE_COLUMNS + 4096 };

// Tiles as row << 32 | column, in any order, and perhaps more than once.
typedef struct tile_list {
    uint64_t *keys;
    int32_t count, capacity;
} tile_list;

bool tile_list_add(tile_list *list, heap *heap, int32_t x, int32_t z);

// The first of the colliders that a frame bakes, if they are all walkable tile grids on one lattice; otherwise null.
const collider *lattice_of_grids(const collider_set *colliders, const surface_frame *frame);

static inline bool is_ground_grid(const collider *member, const surface_frame *frame)
{
    return member->def.shape == THRONG_SHAPE_TILE_GRID && collider_is_solid_on(member, frame->walkable_mask);
}

// Whether each of those lies on a frame's own cells, at its height.
bool grids_keep_to_lattice(const collider_set *colliders, const surface_frame *frame);

// Each completes a frame, and lists its tiles.
throng_status plan_grids(const bake_request *request, const collider *first, surface_frame *frame, tile_list *tiles,
                         throng_error *error);
throng_status plan_meshes(const bake_request *request, surface_frame *frame, tile_list *tiles, throng_error *error);

// Adds the tiles of a range that the level reaches. It stops once the list is longer than `most`.
bool list_reached_tiles(const bake_request *request, const surface_frame *frame, tile_range range, int32_t most,
                        tile_list *tiles);

// Runs every stage for a plan. `from` may be null.
throng_status build_surface(const bake_request *request, const surface_frame *frame, tile_list *tiles,
                            const heritage *from, surface **baked, throng_error *error);

// The context of the first stage, for tile grids and for all else.
typedef struct floor_source {
    const collider_set *colliders;
    const surface *surface;
} floor_source;
block_maker make_grid_floors, make_mesh_floors;

// The later stages, for a surface that has its floors. `from` may be null.
throng_status derive_surface(surface *surface, workshop workshop, const heritage *from, throng_error *error);

// Their context is the surface.
block_maker make_layout, make_sheet;

// Writes a tile's walls at the top of `scratch`, with `work` for its own use, and returns how many; -1 when it is full.
int32_t trace_walls(const floor_patch *patch, float climb, uint8_t *work, arena *scratch);

// Gives a sheet whose links are 0 or 1 and whose costs are the ground's own its clearances, rooms and near walls. The
// sheet must be the last thing in `scratch`.
bool measure_sheet(const surface *surface, const tile *home, sheet *sheet, arena *scratch);

throng_status take_census(surface *surface, throng_error *error);

#endif
