// The parameter tables of the settings for traffic, body blocking, surrender, dormancy and level of detail.
#include "base/error.h"
#include "crowd/settings_tables.h"
#include "throng/archetype.h"

#define OWNER throng_traffic_settings
static const throng_param traffic_rows[] = {
    FLOAT_ROW(time_gap, "s", 0.25, 0.02, 5,
              "Headway kept behind the body in front. Lower packs tighter and shoves more."),
    FLOAT_ROW(lane_width, "", 0.8, 0.1, 1,
              "How far to the side a body still counts as in front, as a share of the two radii's sum. Lower passes "
              "doors faster, with more contact."),
    FLOAT_ROW(patience, "s", 3, 0.1, 10, "How long a queueing agent keeps looking for a way round before it settles."),
    OPAQUE_ROW(reserved),
};
const throng_param_table thg_traffic_settings_table = GROUP_TABLE("traffic_settings", traffic_rows, NULL);
#undef OWNER

#define OWNER throng_body_blocking_settings
static const throng_param body_blocking_rows[] = {
    BOOL_ROW(enabled, 1, "Whether agents push each other apart."),
    FLOAT_ROW(strength, "", 0.3, 0.01, 0.5,
              "The share of an overlap that each body gives up in a pass. Higher is firmer, and nearer to shaking."),
    INT_ROW(iterations, "", 1, 1, 8, "Passes in a step. Each after the first costs about half a step."),
    OPAQUE_ROW(reserved),
};
const throng_param_table thg_body_blocking_settings_table =
    GROUP_TABLE("body_blocking_settings", body_blocking_rows, NULL);
#undef OWNER

static throng_status check_surrender(const void *value, throng_error *error)
{
    const throng_surrender_settings *surrender = value;
    if (surrender->exit_count <= surrender->enter_count) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_ARGUMENT, "exit_count is %d; it must be from 0 to enter_count, %d",
                surrender->exit_count, surrender->enter_count);
}

#define OWNER throng_surrender_settings
static const throng_param surrender_rows[] = {
    BOOL_ROW(enabled, 1, "Whether an agent in a crush stops steering, and is carried."),
    FLOAT_ROW(counting_radius, "", 1.1, 0.1, 1.125,
              "Bodies are counted when their centres lie within this share of the two radii's sum."),
    INT_ROW(enter_count, "", 8, 1, 64, "An agent surrenders above this count. Six equal bodies fit round a seventh."),
    INT_ROW(exit_count, "", 6, 0, 64, "A surrendered agent steers again at or below this count."),
    OPAQUE_ROW(reserved),
};
const throng_param_table thg_surrender_settings_table =
    GROUP_TABLE("surrender_settings", surrender_rows, check_surrender);
#undef OWNER

#define OWNER throng_dormancy_settings
static const throng_param dormancy_rows[] = {
    BOOL_ROW(enabled, 1, "Whether blocked agents sleep."),
    FLOAT_ROW(window, "s", 0.5, 0.01, 60,
              "The time for which a blocked agent must stay near its anchor before it sleeps."),
    FLOAT_ROW(distance_threshold, "m", 0.05, 0.005, 5,
              "The distance from the anchor that restarts the window, or wakes a sleeper."),
    FLOAT_ROW(wake_look_ahead, "m", 0.2, 0, 5, "The length of the cone ahead of a sleeper, as a gap between bodies."),
    FLOAT_ROW(wake_half_angle_deg, "deg", 60, 1, 90, "Half the angle of that cone."),
    INT_ROW(required_blockers, "", 1, 0, 8,
            "A sleeper wakes when the cone holds fewer bodies than this; 0 turns the rule off."),
    BOOL_ROW(wake_on_target_move, 0, "Whether a sleeper wakes when its target moves."),
    FLOAT_ROW(wake_motion_radius, "m", 0.2, 0, 5,
              "A moving neighbour wakes a sleeper from within this gap between bodies; 0 turns the rule off."),
    FLOAT_ROW(wake_motion_speed, "m/s", 0.3, 0, 200, "The speed above which that neighbour counts as moving."),
    FLOAT_ROW(probe_interval, "s", 5, 0, 600,
              "The mean time between random wakings, on which a sleeper tries again; 0 turns the rule off."),
    OPAQUE_ROW(reserved),
};
const throng_param_table thg_dormancy_settings_table = GROUP_TABLE("dormancy_settings", dormancy_rows, NULL);
#undef OWNER

static throng_status check_lod(const void *value, throng_error *error)
{
    const throng_lod_settings *lod = value;
    if (lod->reduced_distance > lod->cheap_distance)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "reduced_distance is %g; it must be from 0 to cheap_distance, %g m",
                    (double)lod->reduced_distance, (double)lod->cheap_distance);
    if (lod->reduced_interval > lod->cheap_interval)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "reduced_interval is %g; it must be from 0 to cheap_interval, %g s",
                    (double)lod->reduced_interval, (double)lod->cheap_interval);
    return THRONG_OK;
}

#define OWNER throng_lod_settings
static const throng_param lod_rows[] = {
    BOOL_ROW(enabled, 1, "Whether there are tiers below full."),
    FLOAT_ROW(reduced_distance, "m", 30, 0, THRONG_UNLIMITED_SIGHT,
              "The distance beyond which an agent is in the reduced tier."),
    FLOAT_ROW(cheap_distance, "m", 60, 0, THRONG_UNLIMITED_SIGHT,
              "The distance beyond which an agent is in the cheap tier."),
    FLOAT_ROW(hysteresis, "m", 2, 0, 1000, "How far an agent must pass a boundary to drop a tier."),
    FLOAT_ROW(reduced_interval, "s", 1.0 / 30, 0, 1,
              "The time between steering updates in the reduced tier, rounded to a power of two steps."),
    FLOAT_ROW(cheap_interval, "s", 1.0 / 15, 0, 1,
              "The time between steering updates in the cheap tier, rounded to a power of two steps."),
    OPAQUE_ROW(reserved),
};
const throng_param_table thg_lod_settings_table = GROUP_TABLE("lod_settings", lod_rows, check_lod);
#undef OWNER
