// The parameter table of the settings, which gathers the tables of each part of the simulation.
#include "world/settings.h"

#include "base/error.h"
#include "crowd/settings_tables.h"
#include "gameplay/combat/damage.h"
#include "gameplay/spawning/recycler.h"
#include "nav/tables.h"
#include "world/world.h"

#define OWNER throng_event_settings
static const throng_param event_rows[] = {
    BOOL_ROW(arrivals, 0, "Whether an agent raises an event on arriving at a destination."),
    BOOL_ROW(crushed, 0, "Whether one raises an event on being caught between a moving collider and a wall."),
    BOOL_ROW(falls, 0, "Whether one raises an event on falling to the kill height."),
    BOOL_ROW(attacks, 1, "Whether to report swings and shots as they begin."),
    BOOL_ROW(damage, 1, "Whether to report hits."),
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
    BOOL_ROW(orders, 1, "Whether to report how each order ends."),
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
    GROUP_ROW(traffic, thg_traffic_settings_table, "How agents give way to each other."),
    GROUP_ROW(body_blocking, thg_body_blocking_settings_table,
              "Removes the overlap between agents that steering leaves."),
    GROUP_ROW(target_blocking, thg_target_blocking_settings_table, "Moves agents out of the bodies of targets."),
    GROUP_ROW(obstacle_blocking, thg_obstacle_settings_table, "Keeps agents out of colliders."),
    GROUP_ROW(grounding, thg_grounding_settings_table, "Stands agents on the ground, and lets them fall."),
    GROUP_ROW(stacking, thg_stacking_settings_table, "Lets a horde pile up against a wall, and spill over it."),
    GROUP_ROW(readout, thg_readout_settings_table, "Measures the crowd round each target. Moves nobody."),
    GROUP_ROW(targeting, thg_targeting_settings_table, "Which targets are chased, and by whom."),
    GROUP_ROW(navigation, thg_navigation_settings_table, "How agents use the baked surface."),
    GROUP_ROW(surrender, thg_surrender_settings_table,
              "Stops the steering of an agent among more bodies than could fit."),
    GROUP_ROW(dormancy, thg_dormancy_settings_table,
              "Puts blocked agents to sleep, so that a jammed crowd is still and cheap."),
    GROUP_ROW(lod, thg_lod_settings_table, "Level of detail: agents far from their target steer less often."),
    GROUP_ROW(combat, thg_combat_settings_table, "Damage and knockback."),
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
