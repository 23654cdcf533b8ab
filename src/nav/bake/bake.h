// The bake, stage by stage: a plan says which tiles there are, colliders give their floors, floors give layouts,
// layouts give sheets, and a census ends it.
#ifndef THRONG_NAV_BAKE_BAKE_H
#define THRONG_NAV_BAKE_BAKE_H

#include "collision/colliders.h"
#include "nav/surface/surface.h"

typedef struct bake_request {
    const collider_set *colliders;
    const throng_bake_def *def; // has passed its table; null for a rebake or a load
    float body_radius;          // what THRONG_BAKE_AUTO stands for; 0 when there are no bodies
    heap *heap;
    bool standalone; // see surface_create
    const scheduler *scheduler;
} bake_request;

throng_status thg_bake_surface(const bake_request *request, surface **baked, throng_error *error);

// A new surface that shares with the last all that lies well outside a region.
throng_status thg_rebake_surface(const bake_request *request, const surface *last, bounds region, surface **baked,
                                 throng_error *error);

// The same surface, moved by some metres. It shares every block.
throng_status thg_shift_surface(const bake_request *request, const surface *last, vec2 shift, surface **shifted,
                                throng_error *error);

throng_status thg_load_surface(const bake_request *request, const void *bytes, size_t size, surface **loaded,
                               throng_error *error);

static inline uint32_t baked_collider_mask(const surface_frame *frame)
{
    return frame->walkable_mask | frame->unwalkable_mask;
}

// Tiles from the first up to, but not including, the last.
typedef struct tile_range {
    int32_t x0, z0, x1, z1;
} tile_range;

static inline bool tile_range_contains(tile_range range, int32_t x, int32_t z, int32_t rim)
{
    return x >= range.x0 - rim && x < range.x1 + rim && z >= range.z0 - rim && z < range.z1 + rim;
}

// Those of a surface's that lie within `rim` cells of a box. It may be empty.
tile_range thg_frame_tiles_near(const surface_frame *frame, bounds box, float rim);
static inline tile_range surface_tiles_near(const surface *surface, bounds box, float rim)
{
    return thg_frame_tiles_near(&surface->frame, box, rim);
}
static inline bool tile_range_is_empty(tile_range range) { return range.x0 >= range.x1 || range.z0 >= range.z1; }

// What a new surface takes from the last: all that `changed`, which is in the new one's tiles, cannot reach.
typedef struct rebake_source {
    const surface *previous;
    tile_range changed;
    tile_offset offset;
} rebake_source;

// Tiles at the edge of a level are partly empty, so the limit on cells allows a few more than would hold them.
enum { MAX_TILES = THRONG_MAX_CELLS / TILE_COLUMNS + 4096 };

// Tiles as row << 32 | column, in any order, and perhaps more than once.
typedef struct tile_list {
    uint64_t *keys;
    int32_t count, capacity;
} tile_list;

bool thg_tile_list_add(tile_list *list, heap *heap, int32_t x, int32_t z);

// The first of the colliders that a frame bakes, if they are all walkable tile grids on one lattice; otherwise null.
const collider *thg_find_aligned_tile_grids(const collider_set *colliders, const surface_frame *frame);

static inline bool is_ground_grid(const collider *member, const surface_frame *frame)
{
    return member->def.shape == THRONG_SHAPE_TILE_GRID && collider_is_solid_on(member, frame->walkable_mask);
}

// Whether each of those lies on a frame's own cells, at its height.
bool thg_tile_grids_are_aligned(const collider_set *colliders, const surface_frame *frame);

// Each completes a frame, and lists its tiles.
throng_status thg_plan_grid_bake(const bake_request *request, const collider *first, surface_frame *frame,
                                 tile_list *tiles, throng_error *error);
throng_status thg_plan_mesh_bake(const bake_request *request, surface_frame *frame, tile_list *tiles,
                                 throng_error *error);

// Adds the tiles of a range that the level reaches. It stops once the list is longer than `most`.
bool thg_list_occupied_tiles(const bake_request *request, const surface_frame *frame, tile_range range, int32_t most,
                             tile_list *tiles);

// Runs every stage for a plan. `from` may be null.
throng_status thg_build_surface(const bake_request *request, const surface_frame *frame, tile_list *tiles,
                                const rebake_source *from, surface **baked, throng_error *error);

// The context of the first stage, for tile grids and for all else.
typedef struct floor_source {
    const collider_set *colliders;
    const surface *surface;
} floor_source;
block_builder thg_build_grid_floors, thg_build_mesh_floors;

// The later stages, for a surface that has its floors. `from` may be null.
throng_status thg_build_surface_from_floors(surface *surface, bake_context workshop, const rebake_source *from,
                                            throng_error *error);

// Their context is the surface.
block_builder thg_build_tile_layout, thg_build_tile_layer;

// Writes a tile's walls at the top of `scratch`, with `work` for its own use, and returns how many; -1 when it is full.
int32_t thg_trace_walls(const floor_patch *patch, float climb, uint8_t *work, arena *scratch);

// Gives a sheet whose links are 0 or 1 and whose costs are the ground's own its clearances, rooms and near walls. The
// sheet must be the last thing in `scratch`.
bool thg_compute_clearances(const surface *surface, const tile *home, tile_layer *sheet, arena *scratch);

throng_status thg_build_surface_index(surface *surface, throng_error *error);

#endif
