// The bake, which turns colliders into a surface. nav/surface/surface.h describes the result, and defines its terms.
//
//      Stage    Gives                                                Files
//   1  plan     the bounds, the cell size, and which tiles exist     mesh_plan.c, grid_floors.c
//   2  floors   a `floor_tile` for each tile: the floors of each     tile_scan.c, mesh_floors.c, wall_hits.c;
//               column, how they connect, and where walls are hit    grid_floors.c for tile grids
//   3  layouts  a `tile_layout` for each tile: the layer of each     assign_layers.c, contours.c
//               floor, and the wall segments
//   4  layers   each `tile_layer`: ghosts, clearances and costs      build_layer.c, clearance.c
//   5  index    the `surface_index`: numbering and islands           surface_index.c
//
// Stages 2 to 4 build each block from the results of earlier stages nearby, and from nothing else. So they run in
// parallel, and a rebake builds only the blocks near the change. Only stages 1 and 2 read colliders: loading a surface
// file reads the floors, and goes on from stage 3.
#ifndef THRONG_NAV_BAKE_BAKE_H
#define THRONG_NAV_BAKE_BAKE_H

#include "collision/colliders.h"
#include "nav/surface/surface.h"

// The inputs of a bake, a rebake or a load.
typedef struct bake_request {
    const collider_set *colliders;
    const throng_bake_def *def; // already validated; null for a rebake or a load
    float body_radius;          // what THRONG_BAKE_AUTO stands for; 0 when there are no bodies
    heap *heap;
    bool standalone; // see thg_surface_create
    const scheduler *scheduler;
} bake_request;

throng_status thg_bake_surface(const bake_request *request, surface **baked, throng_error *error);

// Bakes a region again. The new surface shares with the previous one every block that lies well outside the region.
throng_status thg_rebake_surface(const bake_request *request, const surface *previous, bounds region, surface **baked,
                                 throng_error *error);

// Makes a surface that is the previous one moved by `shift` metres. The two share every block.
throng_status thg_shift_surface(const bake_request *request, const surface *previous, vec2 shift, surface **shifted,
                                throng_error *error);

throng_status thg_load_surface(const bake_request *request, const void *bytes, size_t size, surface **loaded,
                               throng_error *error);

// The collider layers that a bake takes in.
static inline uint32_t baked_collider_mask(const surface_frame *frame)
{
    return frame->walkable_mask | frame->unwalkable_mask;
}

// A rectangle of tiles, from (x0, z0) up to but not including (x1, z1).
typedef struct tile_range {
    int32_t x0, z0, x1, z1;
} tile_range;

// Whether a tile is in a range, or within `rim` tiles of it.
static inline bool tile_range_contains(tile_range range, int32_t x, int32_t z, int32_t rim)
{
    return x >= range.x0 - rim && x < range.x1 + rim && z >= range.z0 - rim && z < range.z1 + rim;
}

// The tiles of a frame that lie within `rim` cells of a box. The range may be empty.
tile_range thg_frame_tiles_near(const surface_frame *frame, bounds box, float rim);
static inline tile_range surface_tiles_near(const surface *surface, bounds box, float rim)
{
    return thg_frame_tiles_near(&surface->frame, box, rim);
}
static inline bool tile_range_is_empty(tile_range range) { return range.x0 >= range.x1 || range.z0 >= range.z1; }

// The surface from which a rebake takes every block that the change cannot affect. `changed` is in the new surface's
// tile coordinates, and adding `offset` to those gives the previous surface's.
typedef struct rebake_source {
    const surface *previous;
    tile_range changed;
    tile_offset offset;
} rebake_source;

// Tiles at the edge of a level are partly empty, so the limit on cells allows a few more than would hold them.
enum { MAX_TILES = THRONG_MAX_CELLS / TILE_COLUMNS + 4096 };

// A list of tiles as row << 32 | column, in any order. It may hold duplicates.
typedef struct tile_list {
    uint64_t *keys;
    int32_t count, capacity;
} tile_list;

bool thg_tile_list_add(tile_list *list, heap *heap, int32_t x, int32_t z);

// If all the colliders that a frame bakes are walkable tile grids on one lattice, returns the first; otherwise null.
const collider *thg_find_aligned_tile_grids(const collider_set *colliders, const surface_frame *frame);

// Whether a collider is a tile grid on a walkable collider layer.
static inline bool is_ground_grid(const collider *member, const surface_frame *frame)
{
    return member->def.shape == THRONG_SHAPE_TILE_GRID && collider_is_solid_on(member, frame->walkable_mask);
}

// Whether every walkable tile grid lies on a frame's own cells, at the frame's height.
bool thg_tile_grids_are_aligned(const collider_set *colliders, const surface_frame *frame);

// Stage 1, for tile grids and for any colliders. Each function completes a frame and lists its tiles.
throng_status thg_plan_grid_bake(const bake_request *request, const collider *first, surface_frame *frame,
                                 tile_list *tiles, throng_error *error);
throng_status thg_plan_mesh_bake(const bake_request *request, surface_frame *frame, tile_list *tiles,
                                 throng_error *error);

// Adds the tiles of a range that the level reaches, and stops once the list is longer than `max_count`. Returns false
// when out of memory.
bool thg_list_occupied_tiles(const bake_request *request, const surface_frame *frame, tile_range range,
                             int32_t max_count, tile_list *tiles);

// Runs stages 2 to 5. `from` is null unless this is a rebake.
throng_status thg_build_surface(const bake_request *request, const surface_frame *frame, tile_list *tiles,
                                const rebake_source *from, surface **baked, throng_error *error);

// Stage 2, for tile grids and for any colliders. The builders' context is a floor_source.
typedef struct floor_source {
    const collider_set *colliders;
    const surface *surface;
} floor_source;
block_builder thg_build_grid_floors, thg_build_mesh_floors;

// Runs stages 3 to 5 on a surface that has its floors. `from` is null unless this is a rebake.
throng_status thg_build_surface_from_floors(surface *surface, bake_context bake, const rebake_source *from,
                                            throng_error *error);

// Stages 3 and 4. The builders' context is the surface.
block_builder thg_build_tile_layout, thg_build_tile_layer;

// Writes a tile's walls at the top of `scratch`, and returns how many, or -1 when they do not fit. `marks` is zeroed
// working memory, with a byte for each side of each floor.
int32_t thg_trace_walls(const floor_patch *patch, float step_height, uint8_t *marks, arena *scratch);

// Fills in a layer's clearances, free radii, wall costs and lists of nearby walls. On entry its connections are 0 or 1,
// its costs are the ground's own, and it is the last thing in `scratch`. Returns false when the arena is too small.
bool thg_compute_clearances(const surface *surface, const tile *own_tile, tile_layer *layer, arena *scratch);

// Stage 5.
throng_status thg_build_surface_index(surface *surface, throng_error *error);

#endif
