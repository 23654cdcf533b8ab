// The parameter tables of directors, spawners and the recycler.
#include "base/error.h"
#include "gameplay/gameplay.h"
#include "gameplay/tables.h"

#define COUNT_ROW(field, value, least, help) INT_ROW(field, "agents", value, least, THRONG_MAX_AGENTS, help)

static const char *const mode_names[] = {"one_shot", "continuous", "maintain", "encounter", NULL};

static throng_status check_director(const void *value, throng_error *error)
{
    const throng_director_def *def = value;
    for (int i = 0; i < THRONG_MAX_MIX; i++)
        if (!(def->mix[i].weight >= 0 && def->mix[i].weight <= 1e9f))
            return FAIL(error, THRONG_ERROR_ARGUMENT, "mix[%d].weight is %g; it must be from 0 to 1e+09", i,
                        (double)def->mix[i].weight);
    return THRONG_OK;
}

#define OWNER throng_director_def
static const throng_param director_rows[] = {
    OPAQUE_ROW(size),
    ENUM_ROW(mode, THRONG_DIRECT_ONE_SHOT, mode_names, "When it spawns."),
    OPAQUE_ROW(mix),
    OPAQUE_ROW(target),
    UINT64_ROW(user_data, 0, "Its agents'."),
    COUNT_ROW(batch, 10, 0, "The size of one shot."),
    FLOAT_ROW(rate, "1/s", 5, 0, 1e9, "Agents a second, when it is continuous or an encounter."),
    COUNT_ROW(total, 100, 0, "The size of an encounter."),
    COUNT_ROW(max_alive, 0, 0, "The most of its agents that live at once, and what it maintains; 0 for no limit."),
    COUNT_ROW(max_per_step, 64, 1, "The most that it spawns in a step. The surplus waits."),
    FLOAT_ROW(ramp, "1/min", 0, 0, 1000, "The share by which its batch, its rate and max_alive grow in each minute."),
    FLOAT_ROW(ramp_limit, "", 10, 1, 1e6, "The most times over that they grow."),
    BOOL_ROW(enabled, 1, "Whether it runs."),
};
const throng_param_table thg_director_def_table = DEF_TABLE("director_def", director_rows, enabled, check_director);
#undef OWNER

static const char *const spawner_shape_names[] = {"ring", "rectangle", "points", NULL};

static throng_status check_spawner(const void *value, throng_error *error)
{
    const throng_spawner_def *def = value;
    if (def->point_count < (def->shape == THRONG_SPAWNER_POINTS) || def->point_count > THRONG_MAX_SPAWN_POINTS)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "points has %d points; a spawner of points needs from 1 to %d",
                    def->point_count, THRONG_MAX_SPAWN_POINTS);
    for (int i = 0; i < def->point_count; i++)
        if (!within_world(def->points[i]))
            return FAIL(error, THRONG_ERROR_ARGUMENT, "points[%d] must lie within %g m along each axis", i,
                        (double)THRONG_MAX_COORDINATE);
    return THRONG_OK;
}

#define OWNER throng_spawner_def
static const throng_param spawner_rows[] = {
    OPAQUE_ROW(size),
    OPAQUE_ROW(director),
    FLOAT_ROW(weight, "", 1, 0, 1e9, "Against its director's other spawners."),
    ENUM_ROW(shape, THRONG_SPAWNER_RING, spawner_shape_names, "Its outline."),
    POSITION_ROW(position, "Of its centre; from the target that it follows."),
    OPAQUE_ROW(follow),
    RANGE_ROW(radius, "m", 20, 0, THRONG_MAX_COORDINATE, "Of a ring."),
    VEC3_ROW(half_extents, "m", 5, 0, THRONG_MAX_COORDINATE, "Of a rectangle, in X and Z."),
    BOOL_ROW(off_screen, 0, "Whether its spots must be out of every view."),
    OPAQUE_ROW(point_count),
    POINTS_ROW(points),
};
const throng_param_table thg_spawner_def_table = DEF_TABLE("spawner_def", spawner_rows, points, check_spawner);
#undef OWNER

static const char *const recycle_mode_names[] = {"relocate", "respawn", NULL};

static throng_status check_recycler(const void *value, throng_error *error)
{
    const throng_recycler_settings *settings = value;
    if (settings->front_distance.min < settings->combat_radius)
        return FAIL(error, THRONG_ERROR_ARGUMENT,
                    "front_distance begins at %g; it must be at least combat_radius, %g m",
                    (double)settings->front_distance.min, (double)settings->combat_radius);
    if (settings->recycle_radius > settings->support_radius) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_ARGUMENT, "recycle_radius is %g; it must be above support_radius, %g m",
                (double)settings->recycle_radius, (double)settings->support_radius);
}

#define OWNER throng_recycler_settings
static const throng_param recycler_rows[] = {
    BOOL_ROW(enabled, 0, "Whether it runs."),
    MASK_ROW(player_mask, UINT32_MAX, "The layers of the chased prey that are players."),
    MASK_ROW(mask, UINT32_MAX, "The layers of the agents that it may move."),
    ENUM_ROW(mode, THRONG_RECYCLE_RELOCATE, recycle_mode_names, "Whether an agent keeps its id and its state."),
    FLOAT_ROW(tick_interval, "s", 0.25, 0, 60, "Time between its ticks."),
    FLOAT_ROW(combat_radius, "m", 12, 0, 10000, "Within this, no agent is taken or placed."),
    FLOAT_ROW(support_radius, "m", 25, 0, 10000, "Within this, none is taken."),
    FLOAT_ROW(recycle_radius, "m", 45, 0, 10000, "Beyond this, an agent is taken first."),
    BOOL_ROW(require_offscreen, 1, "Whether it acts only out of every view."),
    FLOAT_ROW(grace_time, "s", 2, 0, 3600, "How long an agent must have been out of view."),
    FLOAT_ROW(behind_bonus, "", 0.5, 0, 100, "Added to the score of an agent that is behind."),
    FLOAT_ROW(keep_behind_quota, "", 0.2, 0, 1, "The share of those agents that always stay behind."),
    INT_ROW(max_per_tick, "agents", 32, 1, 65536, "The most that it moves in a tick."),
    BOOL_ROW(use_facing, 0, "Whether forward is the player's facing, and not its smoothed direction of travel."),
    RANGE_ROW(front_distance, "m", 30, 0, 10000, "How far from the player it places them."),
    FLOAT_ROW(front_arc_deg, "deg", 140, 0, 360, "The whole angle round forward in which it does."),
    FLOAT_ROW(viewport_padding, "", 0.08, 0, 10, "The share of the screen round it that counts as on it, for placing."),
    INT_ROW(max_placement_attempts, "", 8, 1, 256, "Spots tried for one agent, which then waits for a later tick."),
    INT_ROW(max_failures_per_tick, "agents", 128, 1, 65536, "How many find no spot before the tick gives up."),
    OPAQUE_ROW(reserved),
};
const throng_param_table thg_recycler_settings_table = GROUP_TABLE("recycler_settings", recycler_rows, check_recycler);
#undef OWNER
