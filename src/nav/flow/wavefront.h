// A wavefront is one build of a flow field. It starts from seeds at the goal, and repeats two kinds of work within a
// budget, so that a build can take many steps:
//
//   relax     Take the nearest pending layer, copy its neighbours' distances into its ghosts, and solve its window
//             (eikonal.h). Each neighbour that stands to gain becomes pending.
//   publish   Once the front has passed a layer, turn its distances into directions, over the field's older routes.
//
// This is the heap-cell method of Chacon and Vladimirsky, "Fast two-scale methods for eikonal equations" (2012). Layers
// are relaxed in rounds whose tiles do not touch, so the result is the same with any number of threads.
//
// A wavefront that has *probes*, which are the cells of some bodies, stops a little beyond the last of them. One that
// runs out of ground goes on to fill the islands that it did not reach, each from its cell nearest the goal.
//
// A long wavefront *retires* each layer that it has left well behind, and gives that layer's tile back. So its memory
// follows the length of its front, and not the area that it has covered.
//
// A *repair* starts from the published distances, and from the layers that an edit has changed. It first clears each
// cell that has lost its way downhill, and then fills those cells again from the rest: the raise and lower phases of
// Ramalingam and Reps, "An incremental algorithm for a generalization of the shortest-path problem" (1996).
#ifndef THRONG_NAV_FLOW_WAVEFRONT_H
#define THRONG_NAV_FLOW_WAVEFRONT_H

#include "base/hash.h"
#include "nav/flow/eikonal.h"
#include "nav/flow/flow_field.h"
#include "nav/flow/layer_queue.h"

// A wavefront's progress in one layer.
typedef struct wavefront_tile {
    pool_header header;
    uint16_t cut_off[WINDOW_SIDE];                     // a bit for each cell with no route to the goal
    uint32_t seeded;                                   // a cell was seeded or cleared since the layer was last relaxed
    _Alignas(CACHE_LINE) float distance[WINDOW_CELLS]; // in cells of open ground
    uint16_t length[WINDOW_CELLS];                     // by pack_length
} wavefront_tile;

// How far a wavefront has got with a layer.
enum {
    LAYER_OPEN,     // it has not been there, or may yet lower a cell
    LAYER_COMPLETE, // it has published every cell
    LAYER_RETIRED,  // it has also completed the neighbours, and has no tile for the layer
};

typedef enum wavefront_phase {
    WAVEFRONT_IDLE,
    WAVEFRONT_CLEARING, // a repair clears the cells that have lost their routes
    WAVEFRONT_SPREADING,
    WAVEFRONT_FINDING_ISLANDS, // it looks for cells that it has not reached
    WAVEFRONT_FILLING_ISLANDS, // it fills each island from the cell nearest the goal
} wavefront_phase;

// A box that a wavefront heads for, instead of spreading evenly. The struct has no padding; all zero means no focus.
typedef struct wavefront_focus {
    throng_bool is_set;
    vec2 low, high; // in cells from the corner of the surface
} wavefront_focus;

static inline bool focus_is_valid(const wavefront_focus *focus)
{
    return IS_WITHIN(focus->low, 1e7f) && IS_WITHIN(focus->high, 1e7f);
}

// How far a wavefront goes. The struct has no padding.
typedef struct wavefront_extent {
    float limit;  // the greatest distance that it publishes, in cells; may be infinite
    float growth; // with probes, it goes on to this many times the distance of the farthest,
    float margin; // plus this many cells
    wavefront_focus focus;
} wavefront_extent;

enum { MAX_PROBES = 2 * THRONG_MAX_GROUP_SIZE };

// A wavefront's progress. The struct has no padding, since it is hashed as bytes.
typedef struct wavefront_state {
    uint64_t revision; // of the field, when the wavefront started
    int32_t phase;
    throng_bool is_repair, retires_layers;
    world_pos goal;
    wavefront_extent extent;
    throng_bool is_seeking;     // its extent still depends on its probes
    throng_bool is_whole;       // it has reached every cell of the surface, islands included
    throng_bool has_lost_cells; // a repair has found cells that are newly cut off
    float farthest_probe;       // the greatest distance of the probes that it has reached
    int32_t next_layer_to_scan; // in WAVEFRONT_FINDING_ISLANDS
    int32_t touched_count;
    int32_t probe_count, unused;
    cell_id probes[MAX_PROBES]; // those that it has yet to reach
} wavefront_state;

// A wavefront's arrays have an entry for each layer, so a navigator keeps only a few, and lends them to its fields.
typedef struct wavefront {
    wavefront_state state;
    wavefront_tile **tiles;  // by layer; null where the wavefront has not been
    uint8_t *stages;         // by layer: a LAYER_ value
    int32_t *touched;        // the layers that have a tile, or are retired
    layer_queue pending;     // layers to relax, by the least distance that has reached them
    layer_queue unpublished; // layers to publish, by their greatest distance
    // Layers for later, by phase: those to clear; those to retire, by the distance at which the front has left them;
    // and those with unreached cells, by the squared distance from the goal to the nearest.
    layer_queue deferred;
    uint64_t hash; // a sum over the tiles, so their order does not matter
} wavefront;

// Allocates an idle wavefront's arrays. Returns false when out of memory; it must be destroyed either way.
bool thg_wavefront_create(wavefront *front, heap *heap, int32_t layer_count);
// Frees the arrays of a wavefront that has been reset.
void thg_wavefront_destroy(wavefront *front, heap *heap);
// Makes a wavefront idle, and gives its tiles back.
void thg_wavefront_reset(wavefront *front, tile_store *store);

// Copies a wavefront into an idle one, which then shares its tiles. With a `renumbering`, the copy is for the next
// surface.
void thg_wavefront_copy(wavefront *to, const wavefront *from, const layer_renumbering *renumbering);
uint64_t thg_wavefront_hash(uint64_t hash, const wavefront *front);
// Writes a wavefront, or reads one into a wavefront that is idle.
void thg_wavefront_archive(archive *self, const flow_field *field, wavefront *front);

// Sets a layer's LAYER_ value.
static inline void wavefront_set_stage(wavefront *front, int32_t layer, uint8_t stage)
{
    front->hash += (uint64_t)(stage - front->stages[layer]) * hash_add(0, (uint32_t)layer);
    front->stages[layer] = stage;
}

// Starts an idle wavefront from the field's goal. Returns false, and leaves it idle, when out of memory.
bool thg_wavefront_start(const flow_field *field, wavefront *front, wavefront_extent extent);

// Starts an idle wavefront on a repair of some layers. Every cell of the field must be of its present revision.
void thg_wavefront_start_repair(const flow_field *field, wavefront *front, const int32_t *layers, int32_t count);

// Makes a wavefront that has just started, or is still seeking, go as far as a cell. Returns false if it has no room.
bool thg_wavefront_add_probe(wavefront *front, cell_id cell);

// Makes a wavefront that is spreading visit a layer that is new to the surface, if it has already passed beside it.
void thg_wavefront_revisit(const flow_field *field, wavefront *front, int32_t layer);

// Works until the wavefront is idle, or `budget`, in layers, is spent. An idle wavefront keeps its tiles and its state
// until it is reset. Returns false when out of memory; the wavefront can then go on later.
bool thg_wavefront_advance(flow_field *field, wavefront *front, int32_t *budget, const scheduler *scheduler);

// A wavefront's distance at a cell; UNREACHED where it has not been, and 0 in a retired layer.
static inline float wavefront_distance(const wavefront *front, cell_id cell)
{
    const wavefront_tile *tile = front->tiles[cell_layer_index(cell)];
    if (tile) return tile->distance[cell_window_index(cell)];
    return front->stages[cell_layer_index(cell)] == LAYER_RETIRED ? 0 : UNREACHED;
}

// The length of the route, in cells, from a cell that a wavefront has reached.
static inline float wavefront_length(const wavefront *front, cell_id cell)
{
    return unpack_length(front->tiles[cell_layer_index(cell)]->length[cell_window_index(cell)]);
}

// A published cell's distance, as a repair starts from it.
static inline float published_distance(const flow_tile *tile, int32_t column)
{
    return route_reaches_goal(tile->routes[column]) ? tile->distances[column] : UNREACHED;
}

// Whether a cell of a tile is on an island.
static inline bool is_cut_off(const wavefront_tile *tile, int32_t at)
{
    return tile->cut_off[at / WINDOW_SIDE] >> at % WINDOW_SIDE & 1;
}

// The cost and the length of a route, in cells.
typedef struct route_measure {
    float distance, length;
} route_measure;

// A wavefront's route from the start of a link, going by that link. Its distance is UNREACHED if the field's agent
// layer cannot use the link.
route_measure thg_wavefront_route_via_link(const flow_field *field, const wavefront *front, const directed_link *link);

// The most layers that are worked on at once.
enum { ROUND_SIZE = 32 };

// The work that a wavefront does on one layer, on any thread. Each task below says what it writes here.
enum { MAX_LAYER_NEIGHBOURS = WINDOW_CELLS };
typedef struct layer_job {
    int32_t layer;
    float distance;
    int32_t at;
    bool changed;
    // By neighbour: the least distance at which the neighbour is affected, or UNREACHED.
    float neighbour_distances[MAX_LAYER_NEIGHBOURS];
} layer_job;

typedef void layer_task(const flow_field *field, const wavefront *front, layer_job *job);
typedef struct layer_tasks {
    // Lowers a layer's distances from its neighbours'. Writes its greatest distance, `changed` and
    // `neighbour_distances`.
    layer_task *relax;
    // Clears the cells of a layer that have no way downhill; in an edited layer, which comes with a `distance` of 0,
    // also those whose ground costs more. Writes the least distance that the layer had, and `neighbour_distances`.
    layer_task *clear;
    // Writes a layer's routes into the field. `changed` tells whether any cell that the field's bodies fit in is left
    // without one; a repair does not count the cells that were cut off already.
    layer_task *publish;
    // Writes a layer's unreached cell nearest the goal to `at`, and its squared distance to `distance`, which is
    // UNREACHED when there is none. `changed` tells whether the layer has any cell that the field's bodies fit in.
    layer_task *find_unreached_cell;
} layer_tasks;

void thg_hash_wavefront_tile(wavefront_tile *tile);

#endif
