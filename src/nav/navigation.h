// All that a crowd asks of navigation: which way to go, and where walls let a body stand. A function here that takes a
// const navigator or field may be called from many workers at once.
//
// The folders below this one are, in the order to read them:
//
//   surface/     the walkable ground: tiles, layers, cells and walls
//   bake/        builds a surface from colliders
//   modifiers/   boxes and discs that block the surface, or raise its cost, without a bake
//   flow/        builds flow fields on a surface
//   query/       reads surfaces and fields: sampling, routes, lines of sight, and sliding along walls
#ifndef THRONG_NAV_NAVIGATION_H
#define THRONG_NAV_NAVIGATION_H

#include "base/maths_3d.h"
#include "base/outline.h"
#include "base/slot_map.h"
#include "base/tasks.h"
#include "throng/navigation.h"

// A baked surface, and the flow fields that are maintained on it.
typedef struct navigator navigator;

// The flow field toward one goal for one class of body. Bodies can follow it while it is being rebuilt.
typedef struct throng_field flow_field;

// A batch of bodies, as parallel arrays. Neighbours in the arrays tend to be neighbours in X.
typedef struct body_span {
    int32_t count;
    const fixed *x, *z;
    const float *y, *radius;
} body_span;

// What steers a body.
enum {
    ZONE_FIELD = 0,    // the field
    ZONE_DIRECT = 1,   // within the direct approach distance, with nothing in the way: head straight for the goal
    ZONE_RELEASE = 2,  // within the goal release distance, and in sight: the behaviours alone
    ZONE_NO_ROUTE = 3, // cut off: direction and distance lead to the reachable point nearest the goal
    ZONE_NO_FIELD = 4, // no usable cell, or no field yet: steer straight
    ZONE_LINK = 5,     // the route goes on by a link that begins here; direction and distance are as in the field
};

// What decides which field a body follows: its radius and height in metres, and its agent layer.
typedef struct body_class {
    float radius;
    int32_t agent_layer;
    float height;
} body_class;

// A body, with what every look-up of its routes needs. The caller sets the first two members, and
// thg_navigator_locate_bodies the rest.
typedef struct located_body {
    body_class body;
    world_pos at;
    int32_t class_index; // of the fields that it follows, or -1
    int32_t cell;        // may be an entry that holds no cell, or NO_CELL
} located_body;

// The route of each body in a batch, as parallel arrays.
typedef struct guidance_span {
    float *direction_x, *direction_z; // a unit vector in ZONE_FIELD, ZONE_NO_ROUTE and ZONE_LINK; otherwise zero
    float *distance;                  // metres along the route, whatever its ground costs; zero in ZONE_NO_FIELD
    int32_t *zone;
} guidance_span;

// A goal that fields should lead to.
typedef struct goal_request {
    uint64_t key; // names the goal from step to step; 0 for an empty slot
    world_pos at;
    const outline *parts; // the outlines of a goal that is more than one point
    int32_t part_count;
    // Whether its fields are built only as far as thg_navigator_request_route asks, and never whole.
    bool on_demand;
    // For a place to gather at, its radius in metres, which is at least MIN_DESTINATION_RADIUS; 0 for prey.
    float destination_radius;
} goal_request;
#define MIN_DESTINATION_RADIUS 0.05f

// A solid outline that routes go round, though it is no part of the surface. The struct has no padding.
typedef struct route_obstacle {
    outline shape;
    float height;      // metres; 0 for no obstacle
    int32_t goal_slot; // whose fields ignore it, or -1
} route_obstacle;

// All that fields depend on, apart from the surface.
typedef struct route_inputs {
    const goal_request *goals; // a goal's slot is its index
    int32_t goal_count;
    const body_class *bodies;
    int32_t body_count;
    const struct modifier_footprint *footprints; // one for every modifier
    int32_t footprint_count;
    const slot_map *links; // may be null
    // By body, or null for none: whether it needs routes from where no body is yet, as one that may be spawned does.
    const bool *needs_whole_fields;
    // The obstacles, each of which keeps its index from step to step.
    route_obstacle (*obstacle_at)(int32_t index, const void *context);
    const void *obstacle_context;
    int32_t obstacle_count;
    throng_simd simd; // the instruction set to work with, which changes no result
} route_inputs;

// Creates a navigator with no fields. It owns the surface if it succeeds.
throng_status thg_navigator_create(heap *heap, throng_surface *surface, navigator **created, throng_error *error);

// Frees a navigator and its surface. Null is allowed.
void thg_navigator_destroy(navigator *navigator);

// Takes ownership of a newer surface, and frees the previous one. If the two are on the same lattice, which has moved
// by `shift` metres, fields keep their routes, and are repaired where the two differ. Returns false, with nothing
// changed, when out of memory.
bool thg_navigator_replace_surface(navigator *navigator, throng_surface *surface, vec2 shift);

const throng_surface *thg_navigator_surface(const navigator *navigator);

// Points the navigator and its fields at a copy of its surface that has the same cells. It frees nothing.
void thg_navigator_rebind_surface(navigator *navigator, throng_surface *surface);

// Each of these has the fields brought up to date: after the surface has changed anywhere, or within a region; after a
// footprint has been put on or taken off; after the congestion has been measured; and after a link has changed.
void thg_navigator_invalidate_fields(navigator *navigator);
void thg_navigator_invalidate_region(navigator *navigator, bounds region);
void thg_navigator_invalidate_footprint(navigator *navigator, const struct modifier_footprint *footprint);
void thg_navigator_invalidate_congestion(navigator *navigator);
void thg_navigator_invalidate_links(navigator *navigator);

// A step's work on the fields has three parts. The first tells the navigator the goals, the bodies and the obstacles.
// There is a field for each goal and each class of body.
throng_status thg_navigator_update_goals(navigator *navigator, const throng_navigation_settings *settings,
                                         const route_inputs *inputs, throng_error *error);

// In the second, some of the bodies ask for a good route from where they are, which is quick. A body passes INFINITY as
// `within` for its own goal. For a goal that it might change to, it passes the metres that the route would have to
// beat. Returns the metres of the present route, INFINITY if the body is cut off, 0 if that is not known yet, or -1
// when out of memory.
float thg_navigator_request_route(navigator *navigator, int32_t slot, body_class body, world_pos at, float within);
float thg_navigator_request_located_route(navigator *navigator, int32_t slot, const located_body *located,
                                          float within);
// Whether any request could find a route missing or out of date.
bool thg_navigator_wants_requests(const navigator *navigator);

// The third builds the routes that have been asked for, and then the rest, within the settings' cell budget.
throng_status thg_navigator_build(navigator *navigator, const throng_navigation_settings *settings,
                                  const scheduler *scheduler, throng_error *error);

// The field that a body follows to a slot's goal, or null. It is valid until the next update.
const flow_field *thg_navigator_field(const navigator *navigator, int32_t slot, body_class body);

// Bodies far apart share no cache line. So a loop over their routes locates up to this many at once, prefetches the
// routes of them all, and only then reads those. What it finds is valid until the next update.
enum { MAX_LOCATED_BODIES = 32 };
void thg_navigator_locate_bodies(const navigator *navigator, located_body *bodies, int32_t count);
// `for_request` also prefetches what tells a route's age.
void thg_navigator_prefetch_route(const navigator *navigator, int32_t slot, const located_body *located,
                                  bool for_request);
// As thg_field_route_length, in the field that a body follows to a slot's goal; 0 without a field.
float thg_navigator_route_length(const navigator *navigator, int32_t slot, const located_body *located);

// A body of this radius on the lowest agent layer that has fields.
body_class thg_navigator_default_class(const navigator *navigator, float radius);

// A number that changes whenever a slot's routes have changed for another reason than its goal's moving, such as a
// rebake.
uint32_t thg_navigator_route_version(const navigator *navigator, int32_t slot);

// A summary of a field, for inspection. Making one takes time in proportion to the field.
typedef struct flow_report {
    int32_t goal_cell; // as throng_cell's index, or -1
    int32_t reachable_cells, unreachable_cells;
    bool building;
} flow_report;

flow_report thg_navigator_report(const navigator *navigator, int32_t slot, body_class body);

// Samples a field for each body of a batch.
void thg_field_guide_bodies(const flow_field *field, body_span bodies, guidance_span guidance);

// The metres of a field's route from a position, to the nearest cell: INFINITY where it is cut off, and 0 where the
// field has no route.
float thg_field_route_length(const flow_field *field, world_pos at);

// How the surface has constrained a body's move.
enum {
    CONSTRAINT_NONE,   // not at all: the body is off the grid, or on none of its storeys
    CONSTRAINT_HEIGHT, // in height only: cell boundaries are not enforced, or the body is at the bounds
    CONSTRAINT_FULL,   // in height, and by the walls
};

// Moves each body from where it stands toward (to_x, to_z), sliding along walls and never through one. Writes back
// where it ends, the height of the ground there, and a CONSTRAINT_ value. `to_y` may be the bodies' own `y`.
// A ceiling that is lower than a body's height, in `heights`, is a wall to it.
void thg_navigator_constrain_moves(const navigator *navigator, body_span bodies, const float *heights, fixed *to_x,
                                   fixed *to_z, float *to_y, uint8_t *constraints);

// Whether a body of this radius, or 0 for a line of sight, can go straight from one position to the other.
bool thg_navigator_line_is_clear(const navigator *navigator, world_pos from, world_pos to, float radius);

// Moves a position to the nearest walkable point where a body fits. Returns false if there is none within `reach`
// metres.
bool thg_navigator_snap_to_walkable(const navigator *navigator, world_pos *at, float radius, float reach);

// Whether the bake found a way between two positions, whatever modifiers have done since. It is true when that is
// unknown, as it is with links.
bool thg_navigator_may_connect(const navigator *navigator, world_pos first, world_pos second);

uint64_t thg_navigator_hash(uint64_t hash, const navigator *navigator);

#endif
