// The parameter table of throng_bake_def, and the checks that span several of its members.
#include "base/error.h"
#include "collision/collider_params.h"
#include "nav/tables.h"
#include "throng/surface.h"

static throng_status check_bake_def(const void *value, throng_error *error)
{
    const throng_bake_def *def = value;
    if (def->clearance_radius < 0 && def->clearance_radius != THRONG_BAKE_AUTO)
        return FAIL(error, THRONG_ERROR_ARGUMENT,
                    "clearance_radius is %g; it must be 0 or more, or -1 to have it chosen",
                    (double)def->clearance_radius);
    if (def->agent_height < 0 && def->agent_height != THRONG_BAKE_AUTO)
        return FAIL(error, THRONG_ERROR_ARGUMENT,
                    "agent_height is %g; it must be 0 or more, or -1 for each archetype's own",
                    (double)def->agent_height);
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
    FLOAT_ROW(wall_clearance_strength, "", 0.3, 0, 10,
              "The extra cost of ground at a wall, as a share of its own, so that routes round corners with room to "
              "spare. 0 gives shortest routes."),
    FLOAT_ROW(wall_clearance_distance, "m", 1.75, 0, 100, "Distance from a wall at which that extra cost has faded."),
    FLOAT_ROW(cell_size, "m", THRONG_BAKE_AUTO, THRONG_BAKE_AUTO, 100,
              "The side of a cell; -1 takes a tile grid's own, or else chooses from the clearance radius and the "
              "level's size."),
    FLOAT_ROW(agent_height, "m", THRONG_BAKE_AUTO, THRONG_BAKE_AUTO, 100,
              "The headroom that a floor needs for bodies of every height; 0 skips the check. With -1 each archetype "
              "needs its own height, and floors too low for the shortest, or for 1.5, are left out."),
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
