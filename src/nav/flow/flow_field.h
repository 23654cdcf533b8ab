// Flow fields: for each cell of a surface, the distance and the direction of the best route to a goal.
//
// A field keeps two kinds of data for each layer of the surface, in tiles that are shared with snapshots and copied on
// write:
//
//   flow_tile        The published routes, which bodies follow.
//   wavefront_tile   The distances of a build that is in progress.
//
// A *wavefront* is one build. It starts from seeds at the goal, and repeats two kinds of work within a budget, so that
// a build can take many steps:
//
//   relax     Take the nearest pending layer, copy its neighbours' distances into its ghosts, and solve its window
//             (eikonal.h). Each neighbour that stands to gain becomes pending.
//   publish   Once the front has passed a layer, turn its distances into directions, over the old routes. Bodies
//             further out still follow the old routes, which lead into the new.
//
// This is the heap-cell method of Chacon and Vladimirsky, "Fast two-scale methods for eikonal equations" (2012). Layers
// are relaxed in rounds whose tiles do not touch, so the result is the same with any number of threads.
//
// The *far* wavefront covers the whole surface, and then fills each island that it did not reach, from the island's
// cell nearest the goal. The *near* wavefront is short, and keeps a moving goal's surroundings fresh while the far one
// crosses a large map. A wavefront that has a *focus* heads for some bodies, and pauses once it has reached them.
#ifndef THRONG_NAV_FLOW_FLOW_FIELD_H
#define THRONG_NAV_FLOW_FLOW_FIELD_H

#include "base/outline.h"
#include "base/serialize/archive.h"
#include "nav/flow/congestion.h"
#include "nav/flow/eikonal.h"
#include "nav/flow/layer_queue.h"
#include "nav/flow/link_table.h"
#include "nav/flow/tile_pool.h"
#include "nav/modifiers/footprints.h"
#include "throng/navigation.h"

// A wavefront's distances in one layer, in cells of open ground.
typedef struct wavefront_tile {
    pool_header header;
    uint16_t cut_off[WINDOW_SIDE]; // a bit for each cell with no route to the goal
    uint32_t seeded;               // a seed was added since the layer was last relaxed
    _Alignas(CACHE_LINE) float distance[WINDOW_CELLS];
} wavefront_tile;

// The bits of `flow_cell.state`.
enum {
    FLOW_KNOWN = 1,     // a wavefront has published the cell
    FLOW_CUT_OFF = 2,   // there is no route to the goal
    FLOW_END = 4,       // the goal's cell, or an island's cell nearest the goal
    FLOW_NEAR_WALL = 8, // near a wall, where a body should keep to the middle of its cell
    FLOW_LINK = 16,     // the route goes on by a link that begins here
};

// The components of a unit direction are stored times this.
#define DIRECTION_STEPS 127.0f

// The published route at one cell.
typedef struct flow_cell {
    float distance; // metres
    int8_t x, z;    // the direction, times DIRECTION_STEPS
    uint8_t state;
    // The field's `cycle` when the near wavefront wrote the cell, or one less when the far wavefront did.
    uint8_t cycle;
} flow_cell;

typedef struct flow_tile {
    pool_header header;
    _Alignas(CACHE_LINE) flow_cell cells[WINDOW_CELLS];
} flow_tile;

// The pools of tiles that a field and its copies share.
typedef struct tile_store {
    tile_pool wavefront_tiles, flow_tiles;
    int32_t references;
    wavefront_tile unreached; // the initial contents of a wavefront tile
} tile_store;

typedef enum wavefront_phase {
    WAVEFRONT_IDLE,
    WAVEFRONT_SPREADING,
    WAVEFRONT_FINDING_ISLANDS, // it looks for cells that it has not reached
    WAVEFRONT_FILLING_ISLANDS, // it fills each island from the cell nearest the goal
    WAVEFRONT_PAUSED,          // it has reached its focus, and can be resumed
} wavefront_phase;

// The bodies that a wavefront heads for. The struct has no padding, and all zero means no focus.
typedef struct wavefront_focus {
    throng_bool is_set;
    cell_id farthest; // the cell of the body that is farthest from the goal
    vec2 low, high;   // the box round the bodies, in cells from the corner of the surface
} wavefront_focus;

// A wavefront's progress. The struct has no padding, since it is hashed as bytes.
typedef struct wavefront_state {
    int32_t phase;
    world_pos goal;
    cell_id goal_cell;
    int32_t goal_signature;
    wavefront_focus focus;
    float max_distance;         // in cells; infinite for a wavefront that fills the whole field
    int32_t next_layer_to_scan; // in WAVEFRONT_FINDING_ISLANDS
    int32_t touched_count;
} wavefront_state;

typedef struct wavefront {
    wavefront_state state;
    wavefront_tile **tiles;  // by layer; null where the wavefront has not been
    int32_t *touched;        // the layers that have a tile
    layer_queue pending;     // layers to relax, by the least distance that has reached them
    layer_queue unpublished; // layers to publish, by their greatest distance
    uint64_t hash;           // a sum over the tiles, so their order does not matter
} wavefront;

// A field's goal and settings. The struct has no padding, since it is hashed as bytes.
typedef struct flow_field_state {
    throng_flow_quality quality;
    int32_t clearance; // that its bodies need, in CLEARANCE_STEPS
    float radius;      // of its bodies, in metres
    world_pos goal;    // the present goal, which a wavefront's may lag behind
    cell_id goal_cell;
    int32_t goal_signature; // changes when any part of the goal moves to another cell
    int32_t part_count;     // 0 for a goal that is one point
    outline parts[THRONG_MAX_GROUP_SIZE];
    int32_t agent_layer;                     // stands for every agent layer that heeds the same modifiers and links
    float direct_distance, release_distance; // metres; see ZONE_DIRECT and ZONE_RELEASE
    uint32_t cycle;                          // how many far wavefronts have started
} flow_field_state;

// What affects routes, apart from the surface.
typedef struct route_rules {
    congestion congestion;
    link_table *links; // null for none
    LIST_OF(modifier_footprint) masked_footprints;
} route_rules;

struct throng_field {
    const surface *surface;
    heap *heap;
    heap own_heap; // used by a standalone field
    tile_store *store;
    const route_rules *rules; // never null
    flow_field_state state;
    flow_tile **tiles; // by layer; null where nothing has been published
    uint64_t hash;     // a sum over `tiles`, so their order does not matter
    wavefront far, near;
    // Layers with cells that the far wavefront has not reached, by the squared distance from the goal to the nearest.
    layer_queue islands;
};
typedef struct throng_field flow_field;

typedef enum field_allocation {
    FIELD_RESERVED,   // allocates at once all the tiles that it could need
    FIELD_ON_DEMAND,  // allocates tiles as it needs them
    FIELD_STANDALONE, // allocates tiles as it needs them, from its own copy of the heap
} field_allocation;

// Creates a field with no goal and no routes, for bodies of this radius in metres.
throng_status thg_field_create(const surface *surface, heap *heap, field_allocation allocation,
                               throng_flow_quality quality, float radius, flow_field **created, throng_error *error);
void thg_field_destroy(flow_field *field);

// Makes a copy that shares every tile, on the same surface or a copy of it. Returns null when out of memory.
flow_field *thg_field_copy(const flow_field *original, const surface *surface);

// Makes a field for a newer bake on the same lattice. It has the original's routes until it is rebuilt. Returns null
// when out of memory.
flow_field *thg_field_carry_over(const flow_field *original, const surface *surface, vec2 shift);

// Writes a field, or reads one into a field that is new.
void thg_field_archive(archive *self, flow_field *field);

bool thg_validate_wavefront_focus(const surface *surface, const wavefront_focus *focus);

// Forgets every route.
void thg_field_clear(flow_field *field);
uint64_t thg_field_hash(uint64_t hash, const flow_field *field);

// Moves the goal, without starting a build. Routes end at the nearest cell that the field's bodies fit in.
void thg_field_set_goal(flow_field *field, world_pos goal, const outline *parts, int32_t part_count);

// Builds routes to some points at once, on the calling thread. With a `start`, the build stops once it has a route from
// there. Returns false, with the routes unchanged, when out of memory.
bool thg_field_build(flow_field *field, const outline *goals, int32_t goal_count, const vec3 *start);

// The nearest cell to a goal point that the field's bodies fit in; NO_CELL if there is none within `reach` cells.
cell_id thg_field_goal_cell(const flow_field *field, world_pos goal, float reach);

// The point of the goal that is nearest to a position.
static inline world_pos field_nearest_goal_point(const flow_field *field, world_pos from)
{
    const flow_field_state *state = &field->state;
    return state->part_count ? outline_nearest_point(nearest_outline(state->parts, state->part_count, from), from)
                             : state->goal;
}

static inline footprint_span field_masked_footprints(const flow_field *field)
{
    return (footprint_span){field->rules->masked_footprints.items, field->rules->masked_footprints.count};
}

// Starts a wavefront afresh from the field's goal, to run for `max_distance` cells. Returns false when out of memory.
bool thg_wavefront_start(flow_field *field, wavefront *front, float max_distance);
void thg_wavefront_stop(flow_field *field, wavefront *front);

// Makes a wavefront that has just started, or has paused, head for some bodies and pause once it has reached them.
void thg_wavefront_set_focus(flow_field *field, wavefront *front, wavefront_focus focus);

// A wavefront's distance at a cell; UNREACHED where it has not been.
static inline float wavefront_distance(const wavefront *front, cell_id cell)
{
    const wavefront_tile *tile = front->tiles[cell_layer_index(cell)];
    return tile ? tile->distance[cell_window_index(cell)] : UNREACHED;
}

// A wavefront's distance at the start of a link, going by that link; UNREACHED if the field's agent layer cannot use
// it.
float thg_wavefront_distance_via_link(const flow_field *field, const wavefront *front, const directed_link *link);

// The directed link that the route from a cell takes, or null.
const directed_link *thg_field_link_from_cell(const flow_field *field, cell_id cell);

// Works until the wavefront is idle or paused, or `budget`, in layers, is spent. Returns false when out of memory; the
// wavefront can then go on later.
bool thg_wavefront_advance(flow_field *field, wavefront *front, int32_t *budget, const scheduler *scheduler);

// The most layers that are worked on at once.
enum { ROUND_SIZE = 32 };

// The work that a wavefront does on one layer, on any thread. Each function below says what it writes here.
enum { MAX_LAYER_NEIGHBOURS = WINDOW_CELLS };
typedef struct layer_job {
    int32_t layer;
    float distance;
    int32_t at;
    bool changed;
    // By neighbour: the least distance that the neighbour stands to gain, or UNREACHED.
    float neighbour_distances[MAX_LAYER_NEIGHBOURS];
} layer_job;

// Lowers a layer's distances from its neighbours'. Writes its greatest distance, `changed` and `neighbour_distances`.
void thg_relax_layer(const flow_field *field, const wavefront *front, layer_job *job);
// Writes a layer's routes into the field.
void thg_publish_layer(const flow_field *field, const wavefront *front, layer_job *job);
// Writes a layer's unreached cell nearest the goal to `at`, and its squared distance to `distance`, which is UNREACHED
// when there is none. `changed` tells whether the layer has any cell that the field's bodies fit in.
void thg_find_unreached_cell(const flow_field *field, const wavefront *front, layer_job *job);

// What a tile, which may be null, adds to the hash of a set of tiles.
uint64_t thg_tile_hash_term(const void *tile, int32_t layer);

void thg_hash_wavefront_tile(wavefront_tile *tile);

// The published route at a cell; all zero where there is none.
static inline flow_cell field_cell(const flow_field *field, cell_id cell)
{
    const flow_tile *tile = field->tiles[cell_layer_index(cell)];
    return tile ? tile->cells[cell_window_index(cell)] : (flow_cell){0};
}

// The route at one point. The distance is in metres.
typedef struct flow_sample {
    throng_flow_status status;
    cell_id cell; // the cell whose route this is; NO_CELL when there is none
    float distance;
    vec2 direction;
} flow_sample;

// The cell whose route a body takes, or NO_CELL.
cell_id thg_field_cell_under(const flow_field *field, grid_point where, float y);

flow_sample thg_field_sample(const flow_field *field, world_pos at);

#endif
