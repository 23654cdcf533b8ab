// Flow fields.
//
// A *wave* carries distances outward from a goal, sheet by sheet, nearest first: the heap-cell method of Chacon and
// Vladimirsky, "Fast two-scale methods for eikonal equations" (2012). It works in rounds of sheets that do not touch,
// so threads change nothing. Once the wave has passed a sheet, it is published over what agents follow; further out
// they still follow the old routes, which lead into the new. A second, short wave keeps the goal's neighbourhood fresh
// while the first crosses a large map.
#ifndef THRONG_NAV_FIELD_H
#define THRONG_NAV_FIELD_H

#include "base/archive.h"
#include "base/outline.h"
#include "nav/congestion.h"
#include "nav/crossings.h"
#include "nav/sheet_queue.h"
#include "nav/stamps.h"
#include "nav/stencil.h"
#include "nav/tile_pool.h"
#include "throng/navigation.h"

typedef struct wave_tile {
    pooled pooled;
    uint16_t cut_off[WINDOW_SIDE]; // a bit for each cell with no route to the goal
    uint32_t seeded;               // its neighbours have yet to hear of a seed
    _Alignas(CACHE_LINE) float distance[WINDOW_CELLS];
} wave_tile;

enum {
    FLOW_KNOWN = 1,
    FLOW_CUT_OFF = 2,
    FLOW_END = 4,   // the goal's cell, or the nearest to it of an island
    FLOW_TIGHT = 8, // near a wall, where a body should keep to the middle of its cell
    FLOW_LINK = 16, // the route goes on by a link that begins here
};

#define DIRECTION_STEPS 127.0f

typedef struct flow_cell {
    float distance; // metres
    int8_t x, z;    // the direction, times DIRECTION_STEPS
    uint8_t state;
    uint8_t cycle; // the field's, when the near wave wrote it last; else the one before
} flow_cell;

typedef struct flow_tile {
    pooled pooled;
    _Alignas(CACHE_LINE) flow_cell cells[WINDOW_CELLS];
} flow_tile;

// Shared by a field and its copies.
typedef struct tile_store {
    tile_pool waves, flows;
    int32_t references;
    wave_tile unreached; // what a new one starts as
} tile_store;

typedef enum wave_phase {
    WAVE_IDLE,
    WAVE_SPREADING,
    WAVE_SURVEYING, // for what it has not reached
    WAVE_FILLING,   // those islands, each from its cell nearest the goal
    WAVE_PAUSED,    // it has got to where it was aimed, and can go on
} wave_phase;

// The bodies that a wave is aimed at. It has no padding, and all zero is none.
typedef struct wave_aim {
    throng_bool is_set;
    cell_id farthest; // the cell of the one that is farthest from the goal
    vec2 low, high;   // the box round them all, in cells from the corner of the surface
} wave_aim;

// What a wave is doing. No padding, for the hash.
typedef struct wave_state {
    int32_t phase;
    place goal;
    cell_id goal_cell;
    int32_t goal_mark;
    wave_aim aim;
    float limit; // it stops at this distance; infinite for a wave that fills the whole field
    int32_t surveyed;
    int32_t touched_count;
} wave_state;

typedef struct wave {
    wave_state state;
    wave_tile **tiles;       // by sheet
    int32_t *touched;        // the sheets that have one
    sheet_queue pending;     // by the least distance that has reached them
    sheet_queue unpublished; // by their greatest distance
    uint64_t hash;           // of the tiles, in any order
} wave;

// The rest of what later steps depend on. No padding.
typedef struct field_state {
    throng_flow_quality quality;
    int32_t clearance;
    float radius;
    place goal; // where it is now
    cell_id goal_cell;
    int32_t goal_mark;  // changes when any part of the goal moves to another cell
    int32_t part_count; // 0 for a goal that is one point
    outline parts[THRONG_MAX_GROUP_SIZE];
    int32_t layer; // stands for all that heed the same stamps and links
    float direct_distance, release_distance;
    uint32_t cycle; // far waves begun
} field_state;

// What bears on routes beside the surface.
typedef struct route_rules {
    congestion congestion;
    crossings *links; // null for none
    LIST_OF(stamp) partial;
} route_rules;

struct throng_field {
    const surface *surface;
    heap *heap;
    heap own_heap; // for a field that stands alone
    tile_store *store;
    const route_rules *rules; // never null
    field_state state;
    flow_tile **tiles; // by sheet
    uint64_t hash;     // of those, in any order
    wave far, near;
    sheet_queue islands; // sheets with cells that the far wave has yet to reach, by how near the goal those are
};
typedef struct throng_field field;

typedef enum field_memory {
    FIELD_RESERVED,  // it takes all the tiles that it could need
    FIELD_ON_DEMAND, // it takes them as it needs them
    FIELD_ALONE,     // likewise, from its own copy of the heap
} field_memory;

throng_status field_create(const surface *surface, heap *heap, field_memory memory, throng_flow_quality quality,
                           float radius, field **created, throng_error *error);
void field_destroy(field *field);

// A copy that shares every tile, on the same surface or a copy of it. Null when out of memory.
field *field_copy(const field *original, const surface *surface);

// A field for a newer bake on the same lattice, whose routes are the original's until it is built. Null when out of
// memory.
field *field_carry_over(const field *original, const surface *surface, vec2 shift);

// Writes a field, or reads one into a field that is new.
void field_archive(archive *self, field *field);

bool aim_is_sound(const surface *surface, const wave_aim *aim);

// Forgets every route.
void field_clear(field *field);
uint64_t field_hash(uint64_t hash, const field *field);

// Moves the goal, which stands for the nearest cell that the field's bodies fit in.
void field_set_goal(field *field, place goal, const outline *parts, int32_t part_count);

// The cell that a point stands for. With a finite reach, in cells, there may be none.
cell_id field_cell_for(const field *field, place goal, float reach);

// The point of the goal that is nearest to a place.
static inline place field_goal_from(const field *field, place from)
{
    const field_state *state = &field->state;
    return state->part_count ? outline_point(nearest_outline(state->parts, state->part_count, from), from)
                             : state->goal;
}

static inline stamp_span field_stamps(const field *field)
{
    return (stamp_span){field->rules->partial.items, field->rules->partial.count};
}

// Starts a wave afresh from the field's goal.
bool wave_start(field *field, wave *wave, float limit);
void wave_stop(field *field, wave *wave);

// Has a wave that has just started, or has paused, make for some bodies, and pause once it has reached them.
void wave_aim_at(field *field, wave *wave, wave_aim aim);

// UNREACHED where a wave has not been.
static inline float wave_distance(const wave *wave, cell_id cell)
{
    const wave_tile *tile = wave->tiles[cell_sheet(cell)];
    return tile ? tile->distance[cell_place(cell)] : UNREACHED;
}

// A wave's distance by way of a link, from where that begins; UNREACHED for one that the field's layer cannot use.
float distance_across(const field *field, const wave *wave, const crossing *way);

// The way across a link that the route from a cell takes, or null.
const crossing *field_crossing(const field *field, cell_id cell);

// Works on until the wave is idle or paused, or `budget`, in sheets, is spent. False when out of memory; it can go on
// later.
bool wave_advance(field *field, wave *wave, int32_t *budget, const scheduler *scheduler);

// The most sheets that are worked on at once.
enum { ROUND_SIZE = 32 };

// The work that a wave does on one sheet, on any thread.
enum { MOST_WAKES = WINDOW_CELLS };
typedef struct sheet_job {
    int32_t sheet;
    float distance; // see each task
    int32_t at;
    bool changed;
    float wakes[MOST_WAKES]; // by neighbour: the least distance that it stands to gain, or UNREACHED
} sheet_job;

// Lowers the sheet's distances by its neighbours'. Gives its greatest distance.
void relax_sheet(const field *field, const wave *wave, sheet_job *job);
// Writes the sheet's routes into the field.
void publish_sheet(const field *field, const wave *wave, sheet_job *job);
// Finds the unreached cell nearest the goal, and its distance squared; UNREACHED when there is none. `changed` tells
// whether the sheet has any cell that the field's bodies fit in.
void survey_sheet(const field *field, const wave *wave, sheet_job *job);

// What a tile adds to the hash of a set of them.
uint64_t share_of_hash(const void *tile, int32_t sheet);

void hash_wave_tile(wave_tile *tile);

static inline flow_cell field_cell(const field *field, cell_id cell)
{
    const flow_tile *tile = field->tiles[cell_sheet(cell)];
    return tile ? tile->cells[cell_place(cell)] : (flow_cell){0};
}

// A field at a point.
typedef struct flow_reading {
    throng_flow_status status;
    cell_id cell; // whose route it is; NO_CELL when there is none
    float distance;
    vec2 direction;
} flow_reading;

// The cell whose route a body takes, or NO_CELL.
cell_id field_cell_under(const field *field, spot where, float y);

flow_reading field_read(const field *field, place at);

#endif
