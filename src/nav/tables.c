#include "nav/tables.h"

#include "base/error.h"
#include "collision/collider_params.h"
#include "throng/modifier.h"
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
              "Between measurements of the crowd, each of which rebuilds the fields when rerouting."),
    FLOAT_ROW(congestion_max_cost, "", 6, 1, 20, "The most that a jam multiplies the cost of its ground by."),
    BOOL_ROW(auto_rebake, 0, "Whether adding, removing or editing a collider has its region baked again."),
    INT_ROW(rebake_budget, "cells", 8192, 1024, THRONG_MAX_CELLS,
            "Cells that one step may bake for that. Larger regions take several steps."),
    ENUM_ROW(unloading, THRONG_UNLOAD_FREEZE, unloading_names,
             "What becomes of an agent whose ground a rebake takes away."),
    OPAQUE_ROW(reserved),
};
const throng_param_table thg_navigation_settings_table = GROUP_TABLE("navigation_settings", navigation_rows, NULL);
#undef OWNER

static throng_status check_bake_def(const void *value, throng_error *error)
{
    const throng_bake_def *def = value;
    if (def->clearance_radius < 0 && def->clearance_radius != THRONG_BAKE_AUTO)
        return FAIL(error, THRONG_ERROR_ARGUMENT,
                    "clearance_radius is %g; it must be 0 or more, or -1 to have it chosen",
                    (double)def->clearance_radius);
    if (def->cell_size < MIN_CELL_SIZE && def->cell_size != THRONG_BAKE_AUTO)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "cell_size is %g; it must be at least %g m, or -1 to have it chosen",
                    (double)def->cell_size, (double)MIN_CELL_SIZE);
    if (def->bounded && (def->min.x >= def->max.x || def->min.y > def->max.y || def->min.z >= def->max.z))
        return FAIL(error, THRONG_ERROR_ARGUMENT, "max must lie beyond min along each axis");
    return THRONG_OK;
}

#define OWNER throng_bake_def
static const throng_param bake_rows[] = {
    OPAQUE_ROW(size),
    FLOAT_ROW(clearance_radius, "m", THRONG_BAKE_AUTO, THRONG_BAKE_AUTO, 100,
              "The smallest body that routes are for: a gap narrower than twice this is closed. 0 skips the check; -1 "
              "takes the smallest archetype's, or 0.5, but keeps a tile grid's corridors of one tile."),
    FLOAT_ROW(wall_clearance_strength, "", 0.5, 0, 10,
              "The extra cost of ground at a wall, as a share of its own, so that routes round corners with room to "
              "spare. 0 gives shortest routes."),
    FLOAT_ROW(wall_clearance_distance, "m", 3, 0, 100, "Distance from a wall at which that extra cost has faded."),
    FLOAT_ROW(cell_size, "m", THRONG_BAKE_AUTO, THRONG_BAKE_AUTO, 100,
              "The side of a cell; -1 takes a tile grid's own, or else chooses from the clearance radius and the "
              "level's size."),
    FLOAT_ROW(agent_height, "m", 1.5, 0, 100, "The headroom that a floor needs; 0 skips the check."),
    FLOAT_ROW(max_slope_deg, "deg", 45, 0, 75, "The steepest ground that can be walked on."),
    FLOAT_ROW(max_step_height, "m", 0.5, 0.01, 10, "The highest ledge that can be stepped up or down."),
    MASK_ROW(walkable_mask, UINT32_MAX, "The layers that can be stood on. They block too."),
    MASK_ROW(unwalkable_mask, 0, "The layers that only block. The bake ignores a layer that is in neither mask."),
    ENUM_ROW(floor, THRONG_FLOOR_AUTO, thg_endless_floor_names,
             "Whether to bake an endless floor at Y = 0; by default, unless the level brings ground of its own."),
    BOOL_ROW(bounded, 0, "Whether to bake only what lies between min and max."),
    FLOAT_ROW(max_drop_height, "m", 0, 0, 100,
              "The highest ledge that agents may drop from. The bake makes links of those."),
    OPAQUE_ROW(reserved),
    POSITION_ROW(min, "The least corner of those bounds."),
    POSITION_ROW(max, "The greatest."),
    OPAQUE_ROW(progress),
};
const throng_param_table thg_bake_def_table = DEF_TABLE("bake_def", bake_rows, progress, check_bake_def);
#undef OWNER

#define OWNER throng_field_def
static const throng_param field_rows[] = {
    OPAQUE_ROW(size),
    QUALITY_ROW,
    FLOAT_ROW(radius, "m", 0, 0, 100, "Of the body. One below the surface's clearance radius counts as that."),
};
const throng_param_table thg_field_def_table = DEF_TABLE("field_def", field_rows, radius, NULL);
#undef OWNER

#define OWNER throng_follower_def
static const throng_param follower_rows[] = {
    OPAQUE_ROW(size),
    FLOAT_ROW(radius, "m", 0.4, 0.01, 100, "Of its body."),
    FLOAT_ROW(wall_margin, "m", 0.05, 0, 1, "The gap that it keeps from walls where there is room."),
    FLOAT_ROW(speed, "m/s", 3.5, 0, 1000, "How fast it goes."),
};
const throng_param_table thg_follower_def_table = DEF_TABLE("follower_def", follower_rows, speed, NULL);
#undef OWNER

static const char *const modifier_shape_names[] = {"box", "disc", NULL};
static const char *const route_names[] = {"blocked", "costly", "free", NULL};

#define OWNER throng_modifier_def
static const throng_param modifier_rows[] = {
    OPAQUE_ROW(size),
    ENUM_ROW(shape, THRONG_MODIFIER_BOX, modifier_shape_names, "Its outline on the ground."),
    POSITION_ROW(position, "Of its centre; in the collider's own frame when it rides on one."),
    FLOAT_ROW(yaw, "rad", 0, -1000, 1000, "Of a box."),
    VEC3_ROW(half_extents, "m", 1, 0.001, 1000,
             "Of a box; a disc takes its height from them. It acts on the floors that it stands on or reaches."),
    FLOAT_ROW(radius, "m", 1, 0.001, 1000, "Of a disc."),
    BOOL_ROW(blocks_agents, 1, "Whether bodies are kept out of it."),
    ENUM_ROW(route, THRONG_ROUTE_BLOCKED, route_names, "Whether routes go round it, count it dearer, or go through."),
    FLOAT_ROW(cost, "", 4, 1, 255, "How many times a costly one's ground counts."),
    OPAQUE_ROW(collider),
    FLOAT_ROW(move_threshold, "m", 0.25, 0, 100, "How far any part of it moves before the routes are stamped again."),
    MASK_ROW(mask, UINT32_MAX, "The layers of the agents that heed it. The rest pass, on routes of their own."),
};
const throng_param_table thg_modifier_def_table = DEF_TABLE("modifier_def", modifier_rows, mask, NULL);
#undef OWNER

void throng_follower_def_init(throng_follower_def *def, size_t size)
{
    throng_params_init(&thg_follower_def_table, def, size);
}
void throng_modifier_def_init(throng_modifier_def *def, size_t size)
{
    throng_params_init(&thg_modifier_def_table, def, size);
}
void throng_bake_def_init(throng_bake_def *def, size_t size) { throng_params_init(&thg_bake_def_table, def, size); }
void throng_field_def_init(throng_field_def *def, size_t size) { throng_params_init(&thg_field_def_table, def, size); }
