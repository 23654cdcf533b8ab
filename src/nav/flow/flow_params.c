// The parameter tables of the navigation settings, of a flow field and of its follower.
#include "nav/tables.h"
#include "throng/navigation.h"

static const char *const quality_names[] = {"grid", "smooth", "eikonal", NULL};
static const char *const unloading_names[] = {"freeze", "despawn", NULL};
#define QUALITY_ROW ENUM_ROW(quality, THRONG_FLOW_EIKONAL, quality_names, "How fields measure distance and direction.")

#define OWNER throng_navigation_settings
static const throng_param navigation_rows[] = {
    BOOL_ROW(enabled, 1, "Whether agents follow routes. Without them they steer straight, and walls still hold them."),
    QUALITY_ROW,
    INT_ROW(cell_budget, "cells", 32768, 1024, THRONG_MAX_CELLS,
            "Cells that field builds may settle in one step. Higher follows a running target sooner, and costs more."),
    FLOAT_ROW(direct_approach_distance, "m", 8, 0, 1000,
              "Distance along the route within which an agent heads straight for its target, if its whole body can."),
    FLOAT_ROW(
        goal_release_distance, "m", 2, 0, 1000,
        "Distance along the route within which a line of sight is enough, and the behaviours alone run the surround."),
    BOOL_ROW(enforce_cell_boundaries, 1, "Whether the surface keeps bodies out of its closed cells."),
    FLOAT_ROW(wall_margin, "m", 0.05, 0, 1,
              "The gap kept at run time between a body and a wall. It shrinks where a passage needs it."),
    FLOAT_ROW(congestion_bias, "", 0, 0, 2,
              "How strongly an agent's way bends toward emptier ground beside it; 0 turns that off."),
    BOOL_ROW(congestion_reroute, 0, "Whether crowded ground costs more, so that routes move to another corridor."),
    FLOAT_ROW(congestion_interval, "s", 0.5, 0.05, 60,
              "The time between measurements of the crowd, each of which rebuilds the fields when rerouting."),
    FLOAT_ROW(congestion_max_cost, "", 6, 1, 20,
              "The highest factor by which a jam raises the cost of its ground. No detour is longer than the direct "
              "route by more than this factor."),
    BOOL_ROW(auto_rebake, 0, "Whether adding, removing or editing a collider has its region baked again."),
    INT_ROW(rebake_budget, "cells", 8192, 1024, THRONG_MAX_CELLS,
            "How many cells auto_rebake may bake in one step. Larger regions take several steps, however fast the "
            "machine is."),
    ENUM_ROW(unloading, THRONG_UNLOAD_FREEZE, unloading_names,
             "What becomes of an agent whose ground a rebake takes away."),
    OPAQUE_ROW(reserved),
};
const throng_param_table thg_navigation_settings_table = GROUP_TABLE("navigation_settings", navigation_rows, NULL);
#undef OWNER

#define OWNER throng_field_def
static const throng_param field_rows[] = {
    OPAQUE_ROW(size),
    QUALITY_ROW,
    FLOAT_ROW(radius, "m", 0, 0, 100,
              "The body's radius. A radius below the surface's clearance radius is raised to it."),
};
const throng_param_table thg_field_def_table = DEF_TABLE("field_def", field_rows, radius, NULL);
#undef OWNER

#define OWNER throng_follower_def
static const throng_param follower_rows[] = {
    OPAQUE_ROW(size),
    FLOAT_ROW(radius, "m", 0.4, 0.01, 100, "The follower's radius. The field should be for a body at least as large."),
    FLOAT_ROW(wall_margin, "m", 0.05, 0, 1, "The gap that the follower keeps from walls where there is room."),
    FLOAT_ROW(speed, "m/s", 3.5, 0, 1000, "The follower's speed."),
};
const throng_param_table thg_follower_def_table = DEF_TABLE("follower_def", follower_rows, speed, NULL);
#undef OWNER
