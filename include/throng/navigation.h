/// Navigation: the flow fields on a surface, in a world or without one.
#ifndef THRONG_NAVIGATION_H
#define THRONG_NAVIGATION_H

#include "surface.h"
#include "target.h"
#include "types.h"

/// How a flow field measures distance and direction.
typedef int32_t throng_flow_quality;
enum {
    THRONG_FLOW_GRID = 0,    ///< Exact distances over the eight neighbours of each cell.
    THRONG_FLOW_SMOOTH = 1,  ///< The grid's distances, with blended directions.
    THRONG_FLOW_EIKONAL = 2, ///< Distances at any angle, with no bias toward the grid.
};

/// What happens to an agent whose ground a rebake removes.
typedef int32_t throng_unloading;
enum {
    THRONG_UNLOAD_FREEZE = 0,  ///< The agent is frozen until a rebake brings the ground back.
    THRONG_UNLOAD_DESPAWN = 1, ///< The agent is despawned, with an event.
};

/// How a world's agents use its baked surface.
typedef struct throng_navigation_settings {
    /// Whether agents follow routes. Without routes they steer straight, and walls still block them.
    throng_bool enabled;
    /// How fields measure distance and direction.
    throng_flow_quality quality;
    /// How many cells the flow fields may compute in one step. A higher budget follows a running target sooner, and
    /// costs more.
    int32_t cell_budget;
    /// Metres along the route within which an agent heads straight for its target, if its whole body can.
    float direct_approach_distance;
    /// Metres along the route within which an agent leaves the flow field if it can see its target. Its behaviours
    /// alone then surround the target.
    float goal_release_distance;
    /// Whether the surface keeps bodies out of its closed cells.
    throng_bool enforce_cell_boundaries;
    /// The gap kept at run time between a body and a wall, in metres. It shrinks where a passage needs it.
    float wall_margin;
    /// How strongly an agent's path bends toward emptier ground beside it; 0 turns that off. The field is unchanged.
    float congestion_bias;
    /// Whether crowded ground costs more, so that routes move to another corridor.
    throng_bool congestion_reroute;
    /// Seconds between measurements of the crowd, each of which rebuilds the fields when rerouting.
    float congestion_interval;
    /// The highest factor by which a jam raises the cost of its ground. No detour is longer than the direct route by
    /// more than this factor.
    float congestion_max_cost;
    /// Whether adding, removing or editing a collider has its region baked again, by the steps that follow.
    throng_bool auto_rebake;
    /// How many cells `auto_rebake` may bake in one step. Larger regions take several steps, however fast the machine
    /// is.
    int32_t rebake_budget;
    /// What happens to an agent whose ground a rebake removes.
    throng_unloading unloading;
    /// Reserved for later versions.
    uint32_t reserved[21];
} throng_navigation_settings;

/// A flow field: the routes from everywhere on a surface to one goal, for one size of body.
typedef struct throng_field throng_field;

/// Gives the field that agents of this radius follow to a target. It is valid until the next call that changes the
/// world.
///
/// A field exists from the first step in which the target holds a slot on a baked surface, for the radii of the
/// archetypes that have agents. Otherwise the call returns THRONG_ERROR_STATE. Where masks give layers different
/// routes, it gives the lowest layer's field.
///
/// The field can be read anywhere. Steps keep it up to date only where agents are, so a read elsewhere may first build
/// the routes out to its point. That takes longer, and changes nothing in the world.
THRONG_API throng_status throng_target_get_field(const throng_world *world, throng_target_id target, float radius,
                                                 const throng_field **field, throng_error *error);

/// A field without a world. Start from throng_default_field_def.
typedef struct throng_field_def {
    uint32_t size;               ///< The size of this struct, set by its default function.
    throng_flow_quality quality; ///< How the field measures distance and direction.
    /// The body's radius, in metres. A radius below the surface's clearance radius is raised to it.
    float radius;
} throng_field_def;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_field_def_init(throng_field_def *def, size_t size);

/// The default def: eikonal, for a body of the surface's clearance radius.
static inline throng_field_def throng_default_field_def(void)
{
    throng_field_def def;
    throng_field_def_init(&def, sizeof def);
    return def;
}

/// Creates a field with no goal yet. The surface must outlive it. Fields share nothing that changes, so several threads
/// may each build their own on one surface.
THRONG_API throng_status throng_field_create(const throng_surface *surface, const throng_field_def *def,
                                             throng_field **field, throng_error *error);

/// Frees a field from throng_field_create. Null is allowed.
THRONG_API void throng_field_destroy(throng_field *field);

/// Builds the whole field toward a goal, on the calling thread. A goal that is not on walkable ground is moved to the
/// nearest cell that is.
THRONG_API throng_status throng_field_build(throng_field *field, throng_vec3 goal, throng_error *error);

/// Builds the whole field toward whichever of up to THRONG_MAX_GROUP_SIZE goals is nearest along the route.
THRONG_API throng_status throng_field_build_many(throng_field *field, const throng_vec3 *goals, int32_t count,
                                                 throng_error *error);

/// Builds only the part of the field that the route from `start` needs, which is much faster. Afterwards, query the
/// field only at `start`.
THRONG_API throng_status throng_field_build_from(throng_field *field, throng_vec3 goal, throng_vec3 start,
                                                 throng_error *error);

/// The status of a field at a point.
typedef int32_t throng_flow_status;
enum {
    THRONG_FLOW_STATUS_FLOW = 0, ///< A route leads from here to the goal.
    THRONG_FLOW_STATUS_GOAL = 1, ///< This is the goal's cell.
    /// No route leads to the goal. The field leads to the reachable point nearest to it.
    THRONG_FLOW_STATUS_UNREACHABLE = 2,
    THRONG_FLOW_STATUS_UNWALKABLE = 3, ///< A wall, or a gap too narrow for the body.
    THRONG_FLOW_STATUS_OFF_GRID = 4,   ///< The surface does not cover this place.
    THRONG_FLOW_STATUS_INVALID = 5,    ///< The field has not been built, or not as far as this.
};

/// The lower-case name of a status, or null when there is no such status.
THRONG_API const char *throng_flow_status_name(throng_flow_status status);

/// A field at one point.
typedef struct throng_flow_sample {
    uint32_t size;             ///< The size of this struct. Set it before the call.
    throng_flow_status status; ///< The field's status at the point.
    /// Metres along the route, each weighted by the cost of its ground; 0 where the field leads nowhere. At grid
    /// quality it runs from cell centre to cell centre.
    float distance;
    throng_vec2 direction; ///< The way to go: a unit vector, or zero where there is none.
    float length;          ///< Metres along the same route, whatever its ground costs. It is an estimate, to about 5%.
} throng_flow_sample;

/// Reads a field at a point.
THRONG_API throng_status throng_field_sample(const throng_field *field, throng_vec3 point, throng_flow_sample *sample,
                                             throng_error *error);

/// A whole route.
typedef struct throng_route {
    uint32_t size; ///< The size of this struct. Set it before the call.
    /// The status at the start. The route has points only for THRONG_FLOW_STATUS_FLOW and THRONG_FLOW_STATUS_GOAL.
    throng_flow_status status;
    int32_t point_count; ///< How many corners the polyline has, with both ends, whether or not they fitted.
    float length;        ///< The length of the whole polyline in XZ, in metres.
    int32_t link_count;  ///< How many links the route takes. Each is one straight piece of the polyline.
} throng_route;

/// Follows a field from a point to its goal, and writes up to `capacity` corners of that polyline. Returns
/// THRONG_PARTIAL when there are more, unless `points` is null, which asks only for the count and the length. At grid
/// and smooth quality the polyline runs through cell centres; at eikonal quality it is pulled taut.
THRONG_API throng_status throng_field_route(const throng_field *field, throng_vec3 from, throng_vec3 *points,
                                            int32_t capacity, throng_route *route, throng_error *error);

/// A follower: an object that the game moves along a field itself. Start from throng_default_follower_def.
typedef struct throng_follower_def {
    uint32_t size;     ///< The size of this struct, set by its default function.
    float radius;      ///< The follower's radius, in metres. The field should be for a body at least as large.
    float wall_margin; ///< The gap that the follower keeps from walls where there is room, in metres.
    float speed;       ///< The follower's speed, in m/s.
} throng_follower_def;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_follower_def_init(throng_follower_def *def, size_t size);

/// The default def: a person.
static inline throng_follower_def throng_default_follower_def(void)
{
    throng_follower_def def;
    throng_follower_def_init(&def, sizeof def);
    return def;
}

/// Moves a position along a field for up to a minute, on the ground and clear of walls. The position stops at the goal,
/// or as near as a route leads, and stays put where the field has no direction. `sample`, unless null, receives the
/// field at the final position.
THRONG_API throng_status throng_field_follow(const throng_field *field, const throng_follower_def *def, float seconds,
                                             throng_vec3 *position, throng_flow_sample *sample, throng_error *error);

#endif
