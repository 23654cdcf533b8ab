// The parameter tables of the settings for target and obstacle blocking, grounding and stacking.
#include "collision/collider_params.h"
#include "crowd/settings_tables.h"

#define OWNER throng_target_blocking_settings
static const throng_param target_blocking_rows[] = {
    BOOL_ROW(enabled, 1, "Whether targets are solid. A destination never is."),
    OPAQUE_ROW(reserved),
};
const throng_param_table thg_target_blocking_settings_table =
    GROUP_TABLE("target_blocking_settings", target_blocking_rows, NULL);
#undef OWNER

#define OWNER throng_obstacle_settings
static const throng_param obstacle_rows[] = {
    BOOL_ROW(enabled, 1, "Whether colliders block."),
    MASK_ROW(mask, UINT32_MAX,
             "The layers of the colliders that block. Baked walls are enforced by the surface instead."),
    BOOL_ROW(triggers, 0, "Whether trigger colliders block too."),
    INT_ROW(query_interval, "steps", 8, 1, MAX_QUERY_INTERVAL,
            "How long an agent in the open goes without a check. Results do not depend on it."),
    OPAQUE_ROW(reserved),
};
const throng_param_table thg_obstacle_settings_table = GROUP_TABLE("obstacle_settings", obstacle_rows, NULL);
#undef OWNER

static const char *const height_source_names[] = {"surface", "probe", "refined", NULL};

static const char *const edge_names[] = {"above_ground", "all", "none", NULL};

#define OWNER throng_grounding_settings
static const throng_param grounding_rows[] = {
    BOOL_ROW(enabled, 1,
             "Whether agents probe for ground, and fall. Otherwise only a baked surface sets their height."),
    MASK_ROW(mask, UINT32_MAX, "The layers that are ground."),
    ENUM_ROW(floor, THRONG_FLOOR_AUTO, thg_endless_floor_names,
             "Whether there is an endless floor at Y = 0; by default, unless the level brings ground of its own."),
    ENUM_ROW(source, THRONG_HEIGHT_SURFACE, height_source_names, "What gives the height on a baked surface."),
    FLOAT_ROW(max_slope_deg, "deg", 45, 0, 75,
              "The steepest ground that an agent walks up. A surface goes by its bake's."),
    FLOAT_ROW(max_step_height, "m", 0.5, 0.01, 10,
              "The highest ledge that an agent steps onto. Anything higher is an obstacle. On a baked surface, the "
              "bake's limit applies instead."),
    FLOAT_ROW(probe_radius, "m", 0.15, 0, 5,
              "The sphere that bridges cracks where a ray finds nothing; 0 leaves only the ray."),
    FLOAT_ROW(gravity, "m/s^2", 9.81, 0, 1000, "How fast a fall gains speed."),
    FLOAT_ROW(kill_height, "m", -1000, -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE,
              "The Y at which a falling agent stops, and raises an event."),
    ENUM_ROW(knockback_edges, THRONG_EDGES_ABOVE_GROUND, edge_names,
             "The edges of a baked surface over which knockback can push an agent."),
    OPAQUE_ROW(reserved),
};
const throng_param_table thg_grounding_settings_table = GROUP_TABLE("grounding_settings", grounding_rows, NULL);
#undef OWNER

#define OWNER throng_stacking_settings
static const throng_param stacking_rows[] = {
    BOOL_ROW(enabled, 0, "Whether all agents that walk climb, whatever their archetypes' climbing.enabled says."),
    FLOAT_ROW(climb_speed, "m/s", 2, 0.01, 100, "How fast climbers gain height."),
    FLOAT_ROW(max_height, "m", 12, 0, 1000, "The highest wall that climbers pile up against."),
    OPAQUE_ROW(reserved),
};
const throng_param_table thg_stacking_settings_table = GROUP_TABLE("stacking_settings", stacking_rows, NULL);
#undef OWNER
