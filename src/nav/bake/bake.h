// The bake, which turns colliders into a surface. nav/surface/surface.h describes the result, and defines its terms.
//
//      Stage    Gives                                                Files
//   1  plan     the bounds, the cell size, and which tiles exist     mesh_plan.c, grid_floors.c
//   2  floors   a `floor_tile` for each tile: the floors of each     tile_scan.c, mesh_floors.c, wall_hits.c;
//               column, how they connect, and where walls and        ceiling_hits.c; grid_floors.c for tile
//               ceilings are hit                                     grids
//   3  layouts  a `tile_layout` for each tile: the layer of each     assign_layers.c, contours.c
//               floor, and the wall segments
//   4  layers   each `tile_layer`: ghosts, clearances and costs      build_layer.c, near_walls.c, clearance_kernel.c
//   5  totals   the `surface_totals`, and the hash                   surface_totals.c
//
// Stages 2 to 4 build each block from the results of earlier stages nearby, and from nothing else. So they run in
// parallel, and a rebake builds only the blocks near the change. Only stages 1 and 2 read colliders: loading a surface
// file reads the floors, and goes on from stage 3. A variant takes its floors from its base, in build_variant.c.
//
// A rebake runs the stages within the surface itself (edit_in_place.c), or where indices must change, into a new one
// (rebake.c).
#ifndef THRONG_NAV_BAKE_BAKE_H
#define THRONG_NAV_BAKE_BAKE_H

#include "base/slot_map.h"
#include "collision/colliders.h"
#include "nav/surface/surface.h"

// The inputs of a bake, a rebake or a load.
typedef struct bake_request {
    const collider_set *colliders;
    const throng_bake_def *def;     // already validated; null for a rebake or a load
    float body_radius, body_height; // what THRONG_BAKE_AUTO stands for; 0 when there are no bodies
    heap *heap;
    bool standalone; // see thg_surface_create
    const scheduler *scheduler;
    throng_simd simd; // an instruction set that this processor has, or THRONG_SIMD_AUTO for its widest
} bake_request;

throng_status thg_bake_surface(const bake_request *request, surface **baked, throng_error *error);

// Bakes a region again, as a new surface. That takes a pass over the tiles, so try thg_begin_surface_edit first. It
// shares with the previous one every block that lies well outside the region.
throng_status thg_rebake_surface(const bake_request *request, const surface *previous, bounds region, surface **baked,
                                 throng_error *error);

// Makes a surface that is the previous one moved by `shift` metres. The two share every block.
throng_status thg_shift_surface(const bake_request *request, const surface *previous, vec2 shift, surface **shifted,
                                throng_error *error);

throng_status thg_load_surface(const bake_request *request, const void *bytes, size_t size, surface **loaded,
                               throng_error *error);

// The agent height that THRONG_BAKE_AUTO stands for when there are no bodies to go by, in metres.
#define DEFAULT_AGENT_HEIGHT 1.5f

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

static inline tile_range surface_all_tiles(const surface *surface)
{
    return (tile_range){0, 0, surface->tiles_x, surface->tiles_z};
}
static inline int64_t tile_range_area(tile_range range)
{
    return (int64_t)(range.x1 - range.x0) * (range.z1 - range.z0);
}

static inline tile_range tile_range_widened(tile_range range, int32_t rim)
{
    return tile_range_is_empty(range) ? range
                                      : (tile_range){range.x0 - rim, range.z0 - rim, range.x1 + rim, range.z1 + rim};
}

// The least range that holds two others.
static inline tile_range tile_range_union(tile_range a, tile_range b)
{
    if (tile_range_is_empty(a) || tile_range_is_empty(b)) return tile_range_is_empty(a) ? b : a;
    return (tile_range){min_int(a.x0, b.x0), min_int(a.z0, b.z0), max_int(a.x1, b.x1), max_int(a.z1, b.z1)};
}

// The tiles whose floors a change within a region can alter, since floors depend on what lies up to a cell beyond them.
static inline tile_range tiles_to_rebake(const surface_frame *frame, bounds region)
{
    return thg_frame_tiles_near(frame, region, 2);
}

// A box over the middles of a range's tiles, which reaches no other tile.
static inline bounds bounds_of_tiles(const surface *surface, tile_range range)
{
    const surface_frame *frame = &surface->frame;
    double side = (double)frame->cell_size * TILE_SIDE;
    return (bounds){{(float)(frame->origin_x + (range.x0 + 0.5) * side), frame->min_y,
                     (float)(frame->origin_z + (range.z0 + 0.5) * side)},
                    {(float)(frame->origin_x + (range.x1 - 0.5) * side), frame->max_y,
                     (float)(frame->origin_z + (range.z1 - 0.5) * side)}};
}

// The frame after a rebake of a region, which may have grown.
throng_status thg_frame_for_rebake(const bake_request *request, const surface *previous, bounds region,
                                   surface_frame *next, throng_error *error);

// A block that an edit has taken out of a base or a variant.
typedef struct replaced_block {
    surface *surface;
    block_kind kind;
    int32_t index;
    void *block;
    tile_layer *baked_layer; // for a layer that modifiers had replaced
} replaced_block;

// A rebake within a surface itself, which can be undone until it is finished.
typedef struct surface_edit {
    surface *surface;
    bool is_possible;   // false when tiles or layers would have to be numbered again; nothing has changed then
    tile_range changed; // holds every tile that has changed
    uint32_t previous_version;
    LIST_OF(replaced_block) replaced;
} surface_edit;

// Bakes a region again, in a surface that nothing shares and in its variants, and applies their modifiers again. If
// this succeeds and the edit is possible, the caller must finish it, which undoes it unless `commit` is set.
throng_status thg_begin_surface_edit(const bake_request *request, surface *surface, bounds region, surface_edit *edit,
                                     throng_error *error);
void thg_finish_surface_edit(surface_edit *edit, bool commit);

// Makes a surface that is equal to another and shares its blocks, and moves the modifiers' footprints over to it.
throng_status thg_clone_surface(surface *original, surface **clone, throng_error *error);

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

// Refuses a tile that has a column of more than MAX_FLOORS.
throng_status thg_check_floor_count(const floor_tile *tile, throng_error *error);

// Stages 3 and 4. The builders' context is the surface.
block_builder thg_build_tile_layout, thg_build_tile_layer;

// Stages 2 and 3 of a variant, with the same contexts.
block_builder thg_build_variant_floors, thg_build_variant_layout;

block_builder *thg_block_builder_for(const surface *surface, block_kind kind);

// The block of its base that a variant can share, or null if it needs its own. The earlier stages must be complete.
void *thg_variant_shared_block(const surface *variant, block_kind kind, int32_t index);

// Runs stages 2 to 5, and builds each block that a surface lacks. `from` is null unless this is a rebake. `colliders`
// may be null for a variant, and for a surface that has all its floors.
throng_status thg_build_surface_blocks(surface *surface, const collider_set *colliders, bake_context bake,
                                       const rebake_source *from, throng_error *error);

// Builds a variant that its base does not know of, in any heap. The caller must destroy it.
throng_status thg_create_variant(const surface *base, heap *heap, surface_fit fit, bake_context bake,
                                 const rebake_source *from, surface **created, throng_error *error);

// Builds a variant, and adds it to its base. `from` is null, or names the same variant of the previous surface.
throng_status thg_add_variant(surface *base, surface_fit fit, const scheduler *scheduler, const rebake_source *from,
                              throng_error *error);

// Copies what every body reads in every step from a layer into the surface's packed arrays.
void thg_copy_hot_data(surface *surface, int32_t index);
// Does the same for a tile's ground samples, which come from all its layers.
void thg_copy_ground_samples(surface *surface, int32_t tile_index);

// Writes a tile's walls at the top of `scratch`, and returns how many, or -1 when they do not fit. `marks` is working
// memory, with a byte for each side of each floor. Each is 0, or SIDE_KNOWN_OPEN to save a look at that side.
enum { SIDE_KNOWN_OPEN = 8 };
int32_t thg_trace_walls(const floor_patch *patch, float step_height, uint8_t *marks, arena *scratch);

// Fills in a layer's clearances, free radii, wall costs and lists of nearby walls. On entry its connections are 0 or 1,
// its costs are the ground's own, and it is the last thing in `scratch`. Returns false when the arena is too small.
bool thg_add_walls_to_layer(const surface *surface, const tile *own_tile, tile_layer *layer, arena *scratch);

// Stage 5, for a range that holds every tile which has changed.
void thg_update_surface_totals(surface *surface, tile_range changed);

#endif
