#include "nav/tables.h"

#include "base/error.h"
#include "throng/navigation.h"

static const char *const quality_names[] = {"grid", "smooth", "eikonal", NULL};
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
    OPAQUE_ROW(reserved),
};
const throng_param_table navigation_settings_table = GROUP_TABLE("navigation_settings", navigation_rows, NULL);
#undef OWNER

static throng_status check_bake_def(const void *value, throng_error *error)
{
    float radius = ((const throng_bake_def *)value)->clearance_radius;
    if (radius >= 0 || radius == THRONG_BAKE_AUTO) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_ARGUMENT, "clearance_radius is %g; it must be 0 or more, or -1 to have it chosen",
                (double)radius);
}

#define OWNER throng_bake_def
static const throng_param bake_rows[] = {
    OPAQUE_ROW(size),
    FLOAT_ROW(clearance_radius, "m", THRONG_BAKE_AUTO, THRONG_BAKE_AUTO, 100,
              "The smallest body that routes are for: a gap narrower than twice this is closed. 0 skips the check; -1 "
              "keeps a tile grid's corridors of one tile."),
    FLOAT_ROW(wall_clearance_strength, "", 0.5, 0, 10,
              "The extra cost of ground at a wall, as a share of its own, so that routes round corners with room to "
              "spare. 0 gives shortest routes."),
    FLOAT_ROW(wall_clearance_distance, "m", 3, 0, 100, "Distance from a wall at which that extra cost has faded."),
};
const throng_param_table bake_def_table = DEF_TABLE("bake_def", bake_rows, wall_clearance_distance, check_bake_def);
#undef OWNER

#define OWNER throng_field_def
static const throng_param field_rows[] = {
    OPAQUE_ROW(size),
    QUALITY_ROW,
    FLOAT_ROW(radius, "m", 0, 0, 100, "Of the body. One below the surface's clearance radius counts as that."),
};
const throng_param_table field_def_table = DEF_TABLE("field_def", field_rows, radius, NULL);
#undef OWNER

void throng_bake_def_init(throng_bake_def *def, size_t size) { throng_params_init(&bake_def_table, def, size); }
void throng_field_def_init(throng_field_def *def, size_t size) { throng_params_init(&field_def_table, def, size); }
