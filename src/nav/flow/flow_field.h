// Flow fields.
//
// A *wave* carries distances outward from a goal, sheet by sheet, nearest first: the heap-cell method of Chacon and
// Vladimirsky, "Fast two-scale methods for eikonal equations" (2012). It works in rounds of sheets that do not touch,
// so threads change nothing. Once the wave has passed a sheet, it is published over what agents follow; further out
// they still follow the old routes, which lead into the new. A second, short wave keeps the goal's neighbourhood fresh
// while the first crosses a large map.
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

typedef struct wavefront_tile {
    pool_header header;
    uint16_t cut_off[WINDOW_SIDE]; // a bit for each cell with no route to the goal
    uint32_t seeded;               // its neighbours have yet to hear of a seed
    _Alignas(CACHE_LINE) float distance[WINDOW_CELLS];
} wavefront_tile;

enum {
    FLOW_KNOWN = 1,
    FLOW_CUT_OFF = 2,
    FLOW_END = 4,       // the goal's cell, or the nearest to it of an island
    FLOW_NEAR_WALL = 8, // near a wall, where a body should keep to the middle of its cell
    FLOW_LINK = 16,     // the route goes on by a link that begins here
};

#define DIRECTION_STEPS 127.0f

typedef struct flow_cell {
    float distance; // metres
    int8_t x, z;    // the direction, times DIRECTION_STEPS
    uint8_t state;
    uint8_t cycle; // the field's, when the near wave wrote it last; else the one before
} flow_cell;

typedef struct flow_tile {
    pool_header header;
    _Alignas(CACHE_LINE) flow_cell cells[WINDOW_CELLS];
} flow_tile;

// Shared by a field and its copies.
typedef struct tile_store {
    tile_pool wavefront_tiles, flow_tiles;
    int32_t references;
    wavefront_tile unreached; // what a new one starts as
} tile_store;

typedef enum wavefront_phase {
    WAVEFRONT_IDLE,
    WAVEFRONT_SPREADING,
    WAVEFRONT_FINDING_ISLANDS, // for what it has not reached
    WAVEFRONT_FILLING_ISLANDS, // those islands, each from its cell nearest the goal
    WAVEFRONT_PAUSED,          // it has got to where it was aimed, and can go on
} wavefront_phase;

// The bodies that a wave is aimed at. It has no padding, and all zero is none.
typedef struct wavefront_focus {
    throng_bool is_set;
    cell_id farthest; // the cell of the one that is farthest from the goal
    vec2 low, high;   // the box round them all, in cells from the corner of the surface
} wavefront_focus;

// What a wave is doing. No padding, for the hash.
typedef struct wavefront_state {
    int32_t phase;
    world_pos goal;
    cell_id goal_cell;
    int32_t goal_signature;
    wavefront_focus focus;
    float max_distance; // it stops at this distance; infinite for a wave that fills the whole field
    int32_t next_layer_to_scan;
    int32_t touched_count;
} wavefront_state;

typedef struct wavefront {
    wavefront_state state;
    wavefront_tile **tiles;  // by sheet
    int32_t *touched;        // the sheets that have one
    layer_queue pending;     // by the least distance that has reached them
    layer_queue unpublished; // by their greatest distance
    uint64_t hash;           // of the tiles, in any order
} wavefront;

// The rest of what later steps depend on. No padding.
typedef struct flow_field_state {
    throng_flow_quality quality;
    int32_t clearance;
    float radius;
    world_pos goal; // where it is now
    cell_id goal_cell;
    int32_t goal_signature; // changes when any part of the goal moves to another cell
    int32_t part_count;     // 0 for a goal that is one point
    outline parts[THRONG_MAX_GROUP_SIZE];
    int32_t agent_layer; // stands for all that heed the same stamps and links
    float direct_distance, release_distance;
    uint32_t cycle; // far waves begun
} flow_field_state;

// What bears on routes beside the surface.
typedef struct route_rules {
    congestion congestion;
    link_table *links; // null for none
    LIST_OF(modifier_footprint) masked_footprints;
} route_rules;

struct throng_field {
    const surface *surface;
    heap *heap;
    heap own_heap; // for a field that stands alone
    tile_store *store;
    const route_rules *rules; // never null
    flow_field_state state;
    flow_tile **tiles; // by sheet
    uint64_t hash;     // of those, in any order
    wavefront far, near;
    layer_queue islands; // sheets with cells that the far wave has yet to reach, by how near the goal those are
};
typedef struct throng_field flow_field;

typedef enum field_allocation {
    FIELD_RESERVED,   // it takes all the tiles that it could need
    FIELD_ON_DEMAND,  // it takes them as it needs them
    FIELD_STANDALONE, // likewise, from its own copy of the heap
} field_allocation;

throng_status thg_field_create(const surface *surface, heap *heap, field_allocation memory, throng_flow_quality quality,
                               float radius, flow_field **created, throng_error *error);
void thg_field_destroy(flow_field *field);

// A copy that shares every tile, on the same surface or a copy of it. Null when out of memory.
flow_field *thg_field_copy(const flow_field *original, const surface *surface);

// A field for a newer bake on the same lattice, whose routes are the original's until it is built. Null when out of
// memory.
flow_field *thg_field_carry_over(const flow_field *original, const surface *surface, vec2 shift);

// Writes a field, or reads one into a field that is new.
void thg_field_archive(archive *self, flow_field *field);

bool thg_validate_wavefront_focus(const surface *surface, const wavefront_focus *aim);

// Forgets every route.
void thg_field_clear(flow_field *field);
uint64_t thg_field_hash(uint64_t hash, const flow_field *field);

// Moves the goal, which stands for the nearest cell that the field's bodies fit in.
void thg_field_set_goal(flow_field *field, world_pos goal, const outline *parts, int32_t part_count);

// Builds routes to some points at once, on the calling thread. With a `start`, the build stops once it has a route from
// there. Returns false, with the routes unchanged, when out of memory.
bool thg_field_build(flow_field *field, const outline *goals, int32_t goal_count, const vec3 *start);

// The cell that a point stands for. With a finite reach, in cells, there may be none.
cell_id thg_field_goal_cell(const flow_field *field, world_pos goal, float reach);

// The point of the goal that is nearest to a place.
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

// Starts a wave afresh from the field's goal.
bool thg_wavefront_start(flow_field *field, wavefront *wave, float limit);
void thg_wavefront_stop(flow_field *field, wavefront *wave);

// Has a wave that has just started, or has paused, make for some bodies, and pause once it has reached them.
void thg_wavefront_set_focus(flow_field *field, wavefront *wave, wavefront_focus aim);

// UNREACHED where a wave has not been.
static inline float wavefront_distance(const wavefront *wave, cell_id cell)
{
    const wavefront_tile *tile = wave->tiles[cell_layer_index(cell)];
    return tile ? tile->distance[cell_window_index(cell)] : UNREACHED;
}

// A wave's distance by way of a link, from where that begins; UNREACHED for one that the field's layer cannot use.
float thg_wavefront_distance_via_link(const flow_field *field, const wavefront *wave, const crossing *way);

// The way across a link that the route from a cell takes, or null.
const crossing *thg_field_link_from_cell(const flow_field *field, cell_id cell);

// Works on until the wave is idle or paused, or `budget`, in sheets, is spent. False when out of memory; it can go on
// later.
bool thg_wavefront_advance(flow_field *field, wavefront *wave, int32_t *budget, const scheduler *scheduler);

// The most sheets that are worked on at once.
enum { ROUND_SIZE = 32 };

// The work that a wave does on one sheet, on any thread.
enum { MAX_LAYER_NEIGHBOURS = WINDOW_CELLS };
typedef struct layer_job {
    int32_t layer;
    float distance; // see each task
    int32_t at;
    bool changed;
    float neighbour_distances[MAX_LAYER_NEIGHBOURS]; // by neighbour: the least distance that it stands to gain, or
                                                     // UNREACHED
} layer_job;

// Lowers the sheet's distances by its neighbours'. Gives its greatest distance.
void thg_relax_layer(const flow_field *field, const wavefront *wave, layer_job *job);
// Writes the sheet's routes into the field.
void thg_publish_layer(const flow_field *field, const wavefront *wave, layer_job *job);
// Finds the unreached cell nearest the goal, and its distance squared; UNREACHED when there is none. `changed` tells
// whether the sheet has any cell that the field's bodies fit in.
void thg_find_unreached_cell(const flow_field *field, const wavefront *wave, layer_job *job);

// What a tile adds to the hash of a set of them.
uint64_t thg_tile_hash_term(const void *tile, int32_t sheet);

void thg_hash_wavefront_tile(wavefront_tile *tile);

static inline flow_cell field_cell(const flow_field *field, cell_id cell)
{
    const flow_tile *tile = field->tiles[cell_layer_index(cell)];
    return tile ? tile->cells[cell_window_index(cell)] : (flow_cell){0};
}

// A field at a point.
typedef struct flow_sample {
    throng_flow_status status;
    cell_id cell; // whose route it is; NO_CELL when there is none
    float distance;
    vec2 direction;
} flow_sample;

// The cell whose route a body takes, or NO_CELL.
cell_id thg_field_cell_under(const flow_field *field, grid_point where, float y);

flow_sample thg_field_sample(const flow_field *field, world_pos at);

#endif
