// All that a crowd asks of navigation: which way to go, and where walls let a body stand. Whatever takes a const
// argument here is called from many workers at once.
#ifndef THRONG_NAV_NAVIGATION_H
#define THRONG_NAV_NAVIGATION_H

#include "base/outline.h"
#include "base/slot_map.h"
#include "base/tasks.h"
#include "throng/navigation.h"

// A baked surface, with the fields that are kept up on it.
typedef struct navigator navigator;

// The field toward one goal for one size of body, as followed now while a newer one may be building.
typedef struct throng_field flow_field;

// Bodies to be answered together, as parallel arrays. Neighbours in the arrays tend to be neighbours in X.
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

// Who follows a field.
typedef struct body_class {
    float radius;
    int32_t agent_layer;
} body_class;

typedef struct guidance_span {
    float *direction_x, *direction_z; // a unit vector in ZONE_FIELD and ZONE_NO_ROUTE; zero in the others
    float *distance;                  // metres along the route; zero in ZONE_NO_FIELD
    int32_t *zone;
} guidance_span;

// A goal that fields should lead to.
typedef struct goal_request {
    uint64_t key; // names the goal from step to step; 0 for an empty slot
    world_pos at;
    const outline *parts; // of a goal that is more than that one point
    int32_t part_count;
    bool on_demand; // its fields are built only as far as navigator_demand asks, and it must not move
} goal_request;

// All that fields depend on, beside the surface.
typedef struct route_inputs {
    const goal_request *goals; // a goal's slot is its index
    int32_t goal_count;
    const body_class *bodies;
    int32_t body_count;
    const struct modifier_footprint *footprints; // of every modifier
    int32_t footprint_count;
    const slot_map *links; // may be null
} route_inputs;

// A navigator with no fields yet. It takes the surface over when it succeeds.
throng_status thg_navigator_create(heap *heap, throng_surface *surface, navigator **created, throng_error *error);

// Frees the surface too. Null is allowed.
void thg_navigator_destroy(navigator *navigator);

// Takes a newer bake over, and frees the last one. On the same lattice, which has moved by `shift` metres, fields keep
// their routes meanwhile. False when out of memory; nothing has then changed.
bool thg_navigator_replace_surface(navigator *navigator, throng_surface *surface, vec2 shift);

const throng_surface *thg_navigator_surface(const navigator *navigator);

// Each has the fields built again: since the surface has been stamped, or the congestion measured.
void thg_navigator_invalidate_fields(navigator *navigator);
void thg_navigator_invalidate_congestion(navigator *navigator);

// Likewise, since a link has changed.
void thg_navigator_invalidate_links(navigator *navigator);

// Brings the fields up to date within the settings' cell budget: one for each goal and each class that the travellers
// fall in.
throng_status thg_navigator_update(navigator *navigator, const throng_navigation_settings *settings,
                                   const route_inputs *inputs, const scheduler *scheduler, throng_error *error);

// Asks later updates for a route from a place, in a slot that is built on demand. It is quick when there is one.
void thg_navigator_request_route(navigator *navigator, int32_t slot, body_class who, world_pos at);

// The field for a slot and a body, valid until the next update. Null when there is none.
const flow_field *thg_navigator_field(const navigator *navigator, int32_t slot, body_class who);

// A body on the lowest layer that has fields.
body_class thg_navigator_default_class(const navigator *navigator, float radius);

// Changes whenever a slot's routes have changed for another reason than its goal's moving, such as a rebake.
uint32_t thg_navigator_route_version(const navigator *navigator, int32_t slot);

// A field in numbers, for inspection. It takes time in step with the map.
typedef struct flow_report {
    int32_t goal_cell; // as throng_cell's index, or -1
    int32_t reachable_cells, unreachable_cells;
    bool building;
} flow_report;

flow_report thg_navigator_report(const navigator *navigator, int32_t slot, body_class who);

// Tells each body its way.
void thg_field_guide_bodies(const flow_field *flow, body_span bodies, guidance_span guidance);

// What the surface does for a body.
enum {
    CONSTRAINT_NONE,   // nothing: it is off the grid, or on no storey of it
    CONSTRAINT_HEIGHT, // gives its height, since cell boundaries are not enforced, or it is at the bounds
    CONSTRAINT_FULL,   // keeps it out of the walls too
};

// Takes each body from where it stands toward (to_x, to_z), sliding along walls and never through one, and writes back
// where it ends, with the height of the ground there and a HOLD_ value. `to_y` may be the bodies' own `y`.
void thg_navigator_constrain_moves(const navigator *navigator, body_span bodies, fixed *to_x, fixed *to_z, float *to_y,
                                   uint8_t *holds);

// Whether a body of this radius, 0 for a line of sight, can go straight from one place to the other.
bool thg_navigator_line_is_clear(const navigator *navigator, world_pos from, world_pos to, float radius);

// Moves a place onto the nearest walkable spot where a body fits, within `reach` metres. False when there is none.
bool thg_navigator_snap_to_walkable(const navigator *navigator, world_pos *at, float radius, float reach);

// Whether the bake found a way between two places, whatever has been stamped on it since. True where it cannot tell, as
// with links.
bool thg_navigator_may_connect(const navigator *navigator, world_pos first, world_pos second);

uint64_t thg_navigator_hash(uint64_t hash, const navigator *navigator);

#endif
