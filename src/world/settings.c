// The parameter table of the settings, which gathers the tables of each part of the simulation.
#include "world/settings.h"

#include "base/error.h"
#include "collision/collider_params.h"
#include "gameplay/tables.h"
#include "nav/tables.h"
#include "world/world.h"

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
static const throng_param_table traffic_table = GROUP_TABLE("traffic_settings", traffic_rows, NULL);
#undef OWNER

#define OWNER throng_body_blocking_settings
static const throng_param body_blocking_rows[] = {
    BOOL_ROW(enabled, 1, "Whether agents push each other apart."),
    FLOAT_ROW(strength, "", 0.3, 0.01, 0.5,
              "The share of an overlap that each body gives up in a pass. Higher is firmer, and nearer to shaking."),
    INT_ROW(iterations, "", 1, 1, 8, "Passes in a step. Each after the first costs about half a step."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table body_blocking_table = GROUP_TABLE("body_blocking_settings", body_blocking_rows, NULL);
#undef OWNER

#define OWNER throng_target_blocking_settings
static const throng_param target_blocking_rows[] = {
    BOOL_ROW(enabled, 1, "Whether targets are solid. A destination never is."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table target_blocking_table =
    GROUP_TABLE("target_blocking_settings", target_blocking_rows, NULL);
#undef OWNER

#define OWNER throng_readout_settings
static const throng_param readout_rows[] = {
    BOOL_ROW(enabled, 0, "Whether to measure the crowd round each target."),
    FLOAT_ROW(radius, "m", 1, 0.01, 50, "The gap to the target's body within which an agent blocks its way."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table readout_table = GROUP_TABLE("readout_settings", readout_rows, NULL);
#undef OWNER

#define OWNER throng_targeting_settings
static const throng_param targeting_rows[] = {
    INT_ROW(max_active_targets, "", 8, 1, THRONG_MAX_ACTIVE_TARGETS,
            "How many targets hold a slot and are chased. Each slot costs a flow field."),
    FLOAT_ROW(hysteresis, "", 0.2, 0, 10,
              "How much better, as a share, another target must be to take a slot or an agent from the present one."),
    FLOAT_ROW(interval, "s", 0.25, 0, 60, "Between an agent's choices of target. One with no target chooses at once."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table targeting_table = GROUP_TABLE("targeting_settings", targeting_rows, NULL);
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
    INT_ROW(exit_count, "", 6, 0, 64, "It steers again at or below this count."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table surrender_table = GROUP_TABLE("surrender_settings", surrender_rows, check_surrender);
#undef OWNER

#define OWNER throng_dormancy_settings
static const throng_param dormancy_rows[] = {
    BOOL_ROW(enabled, 1, "Whether blocked agents sleep."),
    FLOAT_ROW(window, "s", 0.5, 0.01, 60, "How long a blocked agent must stay near its anchor before it sleeps."),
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
static const throng_param_table dormancy_table = GROUP_TABLE("dormancy_settings", dormancy_rows, NULL);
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
    FLOAT_ROW(reduced_distance, "m", 30, 0, THRONG_UNLIMITED_SIGHT, "Beyond this an agent is in the reduced tier."),
    FLOAT_ROW(cheap_distance, "m", 60, 0, THRONG_UNLIMITED_SIGHT, "Beyond this an agent is in the cheap tier."),
    FLOAT_ROW(hysteresis, "m", 2, 0, 1000, "How far an agent must pass a boundary to drop a tier."),
    FLOAT_ROW(reduced_interval, "s", 1.0 / 30, 0, 1,
              "Between steering updates in the reduced tier, rounded to a power of two steps."),
    FLOAT_ROW(cheap_interval, "s", 1.0 / 15, 0, 1,
              "Between steering updates in the cheap tier, rounded to a power of two steps."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table lod_table = GROUP_TABLE("lod_settings", lod_rows, check_lod);
#undef OWNER

#define OWNER throng_obstacle_settings
static const throng_param obstacle_rows[] = {
    BOOL_ROW(enabled, 1, "Whether colliders block."),
    MASK_ROW(mask, UINT32_MAX, "The layers that do. Where the surface holds an agent, baked colliders drop out."),
    BOOL_ROW(triggers, 0, "Whether triggers do."),
    INT_ROW(query_interval, "steps", 8, 1, MAX_QUERY_INTERVAL,
            "How long an agent in the open goes without a check. Results do not depend on it."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table obstacle_table = GROUP_TABLE("obstacle_settings", obstacle_rows, NULL);
#undef OWNER

static const char *const height_source_names[] = {"surface", "probe", "refined", NULL};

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
              "The highest ledge that it steps onto. A surface goes by its bake's."),
    FLOAT_ROW(probe_radius, "m", 0.15, 0, 5,
              "The sphere that bridges cracks where a ray finds nothing; 0 leaves only the ray."),
    FLOAT_ROW(gravity, "m/s^2", 9.81, 0, 1000, "How fast a fall gains speed."),
    FLOAT_ROW(kill_height, "m", -1000, -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE,
              "The Y at which a falling agent stops, and raises an event."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table grounding_table = GROUP_TABLE("grounding_settings", grounding_rows, NULL);
#undef OWNER

#define OWNER throng_stacking_settings
static const throng_param stacking_rows[] = {
    BOOL_ROW(enabled, 0, "Whether blocked agents climb on one another. Those with no route then press straight on."),
    FLOAT_ROW(climb_speed, "m/s", 2, 0.01, 100, "How fast they climb."),
    FLOAT_ROW(max_height, "m", 12, 0, 1000, "How far above the ground an agent's feet can get."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table stacking_table = GROUP_TABLE("stacking_settings", stacking_rows, NULL);
#undef OWNER

#define OWNER throng_event_settings
static const throng_param event_rows[] = {
    BOOL_ROW(arrivals, 0, "Whether an agent raises an event on arriving at a destination."),
    BOOL_ROW(crushed, 0, "Whether one raises an event on being caught between a moving collider and a wall."),
    BOOL_ROW(falls, 0, "Whether one raises an event on falling to the kill height."),
    BOOL_ROW(attacks, 1, "Whether to report swings and shots as they begin."),
    BOOL_ROW(damage, 1, "Whether to report blows."),
    BOOL_ROW(deaths, 1, "Whether to report deaths."),
    BOOL_ROW(impacts, 1, "Whether to report where shots end."),
    BOOL_ROW(triggers, 1, "Whether to report who enters and leaves trigger volumes."),
    BOOL_ROW(breaks, 1, "Whether to report props that break."),
    BOOL_ROW(spawns, 1, "Whether to report the agents that directors and the recycler spawn."),
    BOOL_ROW(despawns, 1, "Whether to report the agents that the recycler despawns, or that go with unloaded ground."),
    BOOL_ROW(relocations, 1, "Whether to report the agents that the recycler relocates."),
    BOOL_ROW(encounters, 1, "Whether to report the ends of encounters."),
    BOOL_ROW(links, 1, "Whether to report who enters and leaves links."),
    BOOL_ROW(attention, 0, "Whether to report who acquires and loses prey or a hostile. It costs a pass."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table event_table = GROUP_TABLE("event_settings", event_rows, NULL);
#undef OWNER

#define OWNER throng_monitor_settings
static const throng_param monitor_rows[] = {
    BOOL_ROW(enabled, 0, "Whether to check. A release build refuses this."),
    INT_ROW(sample_size, "", 64, 1, MAX_MONITOR_SAMPLE, "How many live ids are held from one check to the next."),
    FLOAT_ROW(check_interval, "s", 0.5, 0, 3600, "Simulated time between checks."),
    BOOL_ROW(full_sweep, 1, "Whether each check also goes through the whole id table."),
    FLOAT_ROW(log_interval, "s", 5, 0, 3600,
              "Simulated time between summaries in the log; 0 for none. Faults are logged at once."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table monitor_table = GROUP_TABLE("monitor_settings", monitor_rows, NULL);
#undef OWNER

static throng_status check_settings(const void *value, throng_error *error)
{
    const throng_settings *settings = value;
    if (settings->stacking.enabled && !settings->grounding.enabled)
        return FAIL(error, THRONG_ERROR_ARGUMENT,
                    "stacking.enabled needs grounding.enabled, or nobody would come down again");
    if (settings->catch_up_limit >= settings->timestep) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_ARGUMENT, "catch_up_limit is %g; it must be at least the timestep, %g s",
                (double)settings->catch_up_limit, (double)settings->timestep);
}

#define OWNER throng_settings
static const throng_param settings_rows[] = {
    OPAQUE_ROW(size),
    FLOAT_ROW(timestep, "s", 1.0 / 60, 0.001, 0.1, "The time simulated by one step."),
    FLOAT_ROW(catch_up_limit, "s", 0.1, 0.001, 60,
              "The most time that one advance simulates; the rest of a long frame is dropped."),
    FLOAT_ROW(time_scale, "", 1, 0, 1000, "Simulated seconds for each second of an advance; 0 pauses."),
    BOOL_ROW(time_passes, 0, "Whether to time each pass for the statistics."),
    GROUP_ROW(traffic, traffic_table, "How agents give way to each other."),
    GROUP_ROW(body_blocking, body_blocking_table, "Removes the overlap between agents that steering leaves."),
    GROUP_ROW(target_blocking, target_blocking_table, "Moves agents out of the bodies of targets."),
    GROUP_ROW(obstacle_blocking, obstacle_table, "Keeps agents out of colliders."),
    GROUP_ROW(grounding, grounding_table, "Stands agents on the ground, and lets them fall."),
    GROUP_ROW(stacking, stacking_table, "Lets a horde pile up against a wall, and spill over it."),
    GROUP_ROW(readout, readout_table, "Measures the crowd round each target. Moves nobody."),
    GROUP_ROW(targeting, targeting_table, "Which targets are chased, and by whom."),
    GROUP_ROW(navigation, thg_navigation_settings_table, "How agents use the baked surface."),
    GROUP_ROW(surrender, surrender_table, "Stops the steering of an agent among more bodies than could fit."),
    GROUP_ROW(dormancy, dormancy_table, "Puts blocked agents to sleep, so that a jammed crowd is still and cheap."),
    GROUP_ROW(lod, lod_table, "Level of detail: agents far from their target steer less often."),
    GROUP_ROW(combat, thg_combat_settings_table, "What all blows share."),
    GROUP_ROW(recycler, thg_recycler_settings_table,
              "Moves agents that have fallen behind a player to the ground ahead."),
    GROUP_ROW(events, event_table, "The kinds of event that steps report."),
    GROUP_ROW(handle_monitor, monitor_table, "Checks, in development builds, that ids keep naming the right agents."),
};
const throng_param_table thg_settings_table = DEF_TABLE("settings", settings_rows, handle_monitor, check_settings);
#undef OWNER

throng_settings thg_simulation_settings(const throng_settings *settings)
{
    throng_settings rules = *settings;
    rules.catch_up_limit = rules.time_scale = 0;
    rules.time_passes = false;
    rules.obstacle_blocking.query_interval = 0;
    rules.readout = (throng_readout_settings){0};
    rules.events = (throng_event_settings){0};
    rules.handle_monitor = (throng_monitor_settings){0};
    return rules;
}

uint64_t thg_settings_hash(uint64_t hash, const throng_settings *settings)
{
    const throng_settings rules = thg_simulation_settings(settings);
    return thg_params_hash(hash, &thg_settings_table, &rules);
}
