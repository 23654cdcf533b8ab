// Flow fields: for each cell of a surface, the direction, the cost and the length of the best route to a goal.
//
// A field holds only its goal and its published routes, in tiles that are shared with snapshots and copied on write.
// Wavefronts (wavefront.h) write those routes, outward from the goal and only as far as they are needed, over the older
// ones. So each cell has the *revision* of the field that it was built from. An old route leads to where the goal was,
// and so into a newer route: following a field lowers the distance, or reaches a newer revision, at every cell.
#ifndef THRONG_NAV_FLOW_FLOW_FIELD_H
#define THRONG_NAV_FLOW_FLOW_FIELD_H

#include "base/outline.h"
#include "base/serialize/archive.h"
#include "nav/flow/congestion.h"
#include "nav/flow/link_table.h"
#include "nav/flow/obstacles.h"
#include "nav/flow/read_cache.h"
#include "nav/flow/tile_map.h"
#include "nav/modifiers/footprints.h"
#include "throng/navigation.h"

// A field's revision rises by this much for each metre that its goal moves, and by 1 for any other change. So the
// difference of two revisions bounds how far the goal has gone between them.
#define REVISIONS_PER_METRE 16.0f

// The pools of tiles that a navigator's fields, its wavefronts and their copies share.
typedef struct tile_store {
    tile_pool wavefront_tiles, flow_tiles;
    int32_t references;
} tile_store;

// Returns null when out of memory.
tile_store *thg_tile_store_create(heap *heap);
// Drops one reference to a store, and frees it with the last. Null is allowed.
void thg_tile_store_release(tile_store *store, heap *heap);

// A field's goal and settings. The struct has no padding, since it is hashed as bytes.
typedef struct flow_field_state {
    uint64_t revision;
    throng_flow_quality quality;
    int32_t clearance;        // that its bodies need, in CLEARANCE_STEPS
    float radius;             // of its bodies, in metres
    int32_t agent_layer;      // stands for every agent layer that heeds the same modifiers and links
    int32_t goal_slot;        // -1 outside a navigator
    world_pos wanted_goal;    // as in its goal_request
    float destination_radius; // likewise
    world_pos goal;
    world_pos revised_goal; // where the goal was when the revision last rose for it; builds start from here
    cell_id goal_cell;
    int32_t goal_signature; // changes when any part of the goal moves to another cell
    throng_bool goal_has_moved;
    // For a destination on which its bodies cannot stand, `goal` is the nearest point where they can. This is how many
    // metres that point is outside the destination's radius; otherwise it is 0.
    float shortfall;
    float direct_distance, release_distance; // metres; see ZONE_DIRECT and ZONE_RELEASE
    int32_t part_count;                      // 0 for a goal that is one point
    outline parts[THRONG_MAX_GROUP_SIZE];
} flow_field_state;

// What affects routes, apart from the surface.
typedef struct route_rules {
    congestion congestion;
    link_table *links; // null for none
    LIST_OF(modifier_footprint) masked_footprints;
    LIST_OF(route_obstacle) obstacles;
} route_rules;

struct throng_field {
    const surface *surface;
    heap *heap;
    heap own_heap; // used by a standalone field
    tile_store *store;
    const route_rules *rules;    // never null
    struct wavefront *wavefront; // a standalone field's own; null in a navigator, whose fields share a few
    const struct flow_kernels *kernels;
    tile_map tiles;
    uint64_t hash; // a sum over `tiles`, so their order does not matter
    flow_field_state state;
    surface *own_variant; // for a standalone field whose body is wider than its surface has measured; otherwise null
    const navigator *navigator; // null for a standalone field
    read_cache read_cache;
};
typedef struct throng_field flow_field;

// Creates a field with no goal and no routes, for bodies of this radius in metres. Without a `store` the field is
// standalone: it has its own store, wavefront and copy of the heap.
throng_status thg_field_create(const surface *surface, heap *heap, tile_store *store, throng_flow_quality quality,
                               float radius, flow_field **created, throng_error *error);
void thg_field_destroy(flow_field *field);

// Makes a copy of a navigator's field that shares every tile. Returns null when out of memory.
flow_field *thg_field_copy(const flow_field *original);

// How the layers of one surface become those of the next, which is on the same lattice.
typedef struct layer_renumbering {
    const int32_t *new_layers; // by old layer; -1 for one whose cells have no match
    int32_t new_count;
    vec2 shift;        // the metres by which the world has moved
    vec2 corner_shift; // the cells by which a point has moved against the surface's corner
} layer_renumbering;

static inline cell_id renumbered_cell(const layer_renumbering *renumbering, cell_id cell)
{
    int32_t layer = cell == NO_CELL ? -1 : renumbering->new_layers[cell_layer_index(cell)];
    return layer < 0 ? NO_CELL : make_cell_id(layer, cell_window_index(cell));
}

// Moves a field's routes and goal to the layers of the next surface.
void thg_field_renumber(flow_field *field, const layer_renumbering *renumbering);

// Whether a cell that has been read from a file is in a layer of the surface, and not on the rim of its window.
static inline bool cell_is_valid(const surface *surface, cell_id cell)
{
    return cell >= 0 && cell_layer_index(cell) < surface->layer_count &&
           (uint32_t)window_x(cell_window_index(cell)) < TILE_SIDE &&
           (uint32_t)window_z(cell_window_index(cell)) < TILE_SIDE;
}

// Writes a field, or reads one into a field that is new.
void thg_field_archive(archive *self, flow_field *field);

// Forgets every route.
void thg_field_clear(flow_field *field);
uint64_t thg_field_hash(uint64_t hash, const flow_field *field);

// Moves the goal, without starting a build, and raises the revision if that takes it to another cell. Routes end at the
// nearest cell that the field's bodies fit in. Returns how many metres the goal has moved since the last revision, or a
// negative number if the revision stays.
float thg_field_set_goal(flow_field *field, const goal_request *goal);

// Builds a standalone field's routes to some goals at once, on the calling thread. With a `start`, the build stops once
// it has a route from there. Returns false, with the routes unchanged, when out of memory.
bool thg_field_build(flow_field *field, const goal_request *goal, const vec3 *start);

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

static inline obstacle_view field_obstacles(const flow_field *field)
{
    return (obstacle_view){field->rules->obstacles.items, field->rules->obstacles.count, field->state.goal_slot,
                           field->state.radius};
}

// A layer's arrays, with the masked footprints that the field's agent layer heeds.
static inline const tile_layer *field_layer(const flow_field *field, int32_t index, tile_layer *scratch)
{
    return thg_layer_with_masked_footprints(field->surface, index, field_masked_footprints(field),
                                            field->state.agent_layer, scratch);
}

// The directed link that the route from a cell takes, or null.
const directed_link *thg_field_link_from_cell(const flow_field *field, cell_id cell);

// What a tile, which may be null, adds to the hash of a set of tiles.
uint64_t thg_tile_hash_term(const void *tile, int32_t layer);

// The published route at a cell; all zero where there is none.
static inline flow_cell field_cell(const flow_field *field, cell_id cell)
{
    const flow_tile *tile = tile_map_find(&field->tiles, cell_layer_index(cell));
    int32_t column = column_of_window_index(cell_window_index(cell));
    if (!tile || !tile->routes[column]) return (flow_cell){0};
    return (flow_cell){tile->routes[column], tile->distances[column], tile->revision - tile->ages[column]};
}

// The most metres that a field's goal has moved since one of its revisions.
static inline float field_lag_since(const flow_field *field, uint64_t revision)
{
    return (float)(field->state.revision - revision) / REVISIONS_PER_METRE;
}

static inline bool route_reaches_goal(packed_route route)
{
    return (route & (FLOW_KNOWN | FLOW_CUT_OFF)) == FLOW_KNOWN;
}

// The route at one point.
typedef struct flow_sample {
    throng_flow_status status;
    cell_id cell;   // the cell whose route this is; NO_CELL when there is none
    float distance; // metres, each weighted by the cost of its ground
    float length;   // metres
    vec2 direction;
} flow_sample;

// The cell whose route a body takes, or would take once the field is built; NO_CELL when there is none.
cell_id thg_field_cell_under(const flow_field *field, grid_point where, float y);

// Does the work of thg_field_route_length, given the entry of a window that is under the position, or NO_CELL.
float thg_field_route_length_from(const flow_field *field, world_pos at, cell_id entry);

flow_sample thg_field_sample(const flow_field *field, world_pos at);

#endif
