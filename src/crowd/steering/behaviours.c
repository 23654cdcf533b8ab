// The parameters of each behaviour, and the tables that follow from the list in behaviours.h.
#include "crowd/steering/behaviours.h"

#include "base/error.h"

#define ENABLED_ROW(value) BOOL_ROW(enabled, value, "Whether this behaviour runs.")
#define WEIGHT_ROW(value) FLOAT_ROW(weight, "", value, 0, 100, "The behaviour's weight in the sum; 1 is max speed.")

#define OWNER throng_turn_taking
static const throng_param turn_taking_rows[] = {
    BOOL_ROW(enabled, 0, "Whether agents take turns to press on prey."),
    INT_ROW(max_attackers, "", 3, 1, 256, "How many may press on one target at once."),
    FLOAT_ROW(cycle_time, "s", 3, 0.1, 600, "How long a turn lasts."),
    FLOAT_ROW(queue_distance, "m", 2, 0.1, 50, "How far beyond the standoff point the others wait."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table turn_taking_table = GROUP_TABLE("turn_taking", turn_taking_rows, NULL);
#undef OWNER

#define OWNER throng_approach_behaviour
static const throng_param approach_rows[] = {
    ENABLED_ROW(1),
    WEIGHT_ROW(1),
    FLOAT_ROW(standoff, "m", 0.05, 0, 1000, "The gap sought between the agent's body and its prey's."),
    FLOAT_ROW(arrival_distance, "m", 0.5, 0.01, 100,
              "The distance from the standoff point within which the agent slows, and presses."),
    FLOAT_ROW(press_strength, "", 0.25, 0, 1, "The fraction of full steering that the agent keeps while it presses."),
    FLOAT_ROW(surround_width, "m", 3, 0, 100,
              "The distance from the standoff point within which blocked agents try longer to slide."),
    FLOAT_ROW(trail, "s", 0, 0, 10, "How far the standoff point lags behind a moving target."),
    GROUP_ROW(turn_taking, turn_taking_table, "Lets only a few press at once, while the others wait in a ring."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table approach_table = GROUP_TABLE("approach_behaviour", approach_rows, NULL);
#undef OWNER

#define OWNER throng_personal_space_behaviour
static const throng_param personal_space_rows[] = {
    ENABLED_ROW(1),
    WEIGHT_ROW(0.1),
    FLOAT_ROW(radius, "diameters", 1.25, 1.01, 4,
              "The reach between the centres of equal bodies, in diameters. A larger one costs time."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table personal_space_table =
    GROUP_TABLE("personal_space_behaviour", personal_space_rows, NULL);
#undef OWNER

#define OWNER throng_idle_behaviour
static const throng_param idle_rows[] = {
    ENABLED_ROW(1),
    WEIGHT_ROW(0.2),
    FLOAT_ROW(pace, "1/s", 0.2, 0.001, 10, "How many times a second the agent changes direction."),
    FLOAT_ROW(leash_radius, "m", 2, 0, 1000, "How far the agent strays from where it became idle."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table idle_table = GROUP_TABLE("idle_behaviour", idle_rows, NULL);
#undef OWNER

static throng_status check_retreat(const void *value, throng_error *error)
{
    const throng_retreat_behaviour *retreat = value;
    if (retreat->start_radius <= retreat->stop_radius) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_ARGUMENT, "start_radius is %g; it must be from 0 to stop_radius, %g m",
                (double)retreat->start_radius, (double)retreat->stop_radius);
}

#define OWNER throng_retreat_behaviour
static const throng_param retreat_rows[] = {
    ENABLED_ROW(0),
    WEIGHT_ROW(2),
    FLOAT_ROW(start_radius, "m", 4, 0, 10000,
              "The distance from the target within which the retreat has full strength."),
    FLOAT_ROW(stop_radius, "m", 8, 0, 10000, "The distance from the target at which the retreat has faded to nothing."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table retreat_table = GROUP_TABLE("retreat_behaviour", retreat_rows, check_retreat);
#undef OWNER

#define OWNER throng_group_pull_behaviour
static const throng_param group_pull_rows[] = {
    ENABLED_ROW(0),
    WEIGHT_ROW(0.4),
    FLOAT_ROW(radius, "m", 5, 0.1, 50, "Agents within this count."),
    INT_ROW(sample_limit, "", 16, 1, 256, "The most agents that are looked at."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table group_pull_table = GROUP_TABLE("group_pull_behaviour", group_pull_rows, NULL);
#undef OWNER

#define OWNER throng_catch_up_behaviour
static const throng_param catch_up_rows[] = {
    ENABLED_ROW(0),
    WEIGHT_ROW(2),
    FLOAT_ROW(look_ahead, "s", 0.2, 0, 60, "How much of the target's velocity to lead by."),
    FLOAT_ROW(look_ahead_per_metre, "s/m", 0.2, 0, 10, "How much more for each metre to the target."),
    FLOAT_ROW(max_lead, "m", 12, 0, 200, "The longest lead."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table catch_up_table = GROUP_TABLE("catch_up_behaviour", catch_up_rows, NULL);
#undef OWNER

static const char *const orbit_direction_names[] = {"per_agent", "left", "right", NULL};

#define OWNER throng_orbit_behaviour
static const throng_param orbit_rows[] = {
    ENABLED_ROW(0),
    WEIGHT_ROW(1),
    FLOAT_ROW(radius, "m", 5, 0.1, 1000, "The preferred distance from the target."),
    ENUM_ROW(direction, THRONG_ORBIT_PER_AGENT, orbit_direction_names,
             "Which way round, as the agent faces its target."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table orbit_table = GROUP_TABLE("orbit_behaviour", orbit_rows, NULL);
#undef OWNER

#define OWNER throng_awareness
static const throng_param awareness_rows[] = {
    FLOAT_ROW(sight_distance, "m", THRONG_UNLIMITED_SIGHT, 0, THRONG_UNLIMITED_SIGHT,
              "The distance within which awareness rises."),
    FLOAT_ROW(rise_time, "s", 0.1, 0, 30, "The time from 0 to 1 with the target in sight."),
    FLOAT_ROW(decay_time, "s", 3, 0, 30, "The time from 1 to 0 with it out of sight."),
    BOOL_ROW(walls_block_sight, 0, "Whether a wall hides the target."),
    BOOL_ROW(follow_crowd, 0, "Whether an agent that has lost its target follows neighbours that have not."),
    FLOAT_ROW(follow_radius, "m", 6, 0.1, 50, "The distance within which those neighbours must be."),
    FLOAT_ROW(sight_cone_deg, "deg", 0, 0, 360,
              "The full angle of the agent's field of view, for prey and hostile agents; 0 for all round."),
    FLOAT_ROW(spread_radius, "m", 0, 0, 50,
              "The distance within which the agent gains awareness from others that have the same prey; 0 for never."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table awareness_table = GROUP_TABLE("awareness", awareness_rows, NULL);
#undef OWNER

#define OWNER throng_stance
static const throng_param stance_rows[] = {
    FLOAT_ROW(retaliation_time, "s", 8, 0, 3600,
              "The time for which the agent stays aware, at any distance, of a hostile agent or prey that hurt it; 0 "
              "for never."),
    FLOAT_ROW(call_radius, "m", 0, 0, 100,
              "The distance within which the agent's friends learn of its attacker; 0 for no call for help."),
    FLOAT_ROW(leash, "m", 0, 0, 10000,
              "How far the agent chases from its post or its route before it returns; 0 for no limit."),
    BOOL_ROW(hold_fire, 0, "Whether the agent attacks only when ordered to."),
    BOOL_ROW(hold_ground, 0,
             "Whether the agent chases nothing, and attacks only what is in reach. It still obeys orders."),
    OPAQUE_ROW(reserved),
};
const throng_param_table thg_stance_table = GROUP_TABLE("stance", stance_rows, NULL);
#undef OWNER

#define OWNER throng_behaviour_profile
#define PROFILE_ROW(NAME, name, colour, help, why) GROUP_ROW(name, name##_table, help),
static const throng_param behaviour_rows[] = {
    NAME_ROW(name, "The profile's name, shown by the inspector."),
    BEHAVIOURS(PROFILE_ROW) // one group for each
    GROUP_ROW(awareness, awareness_table, "How the agent notices and forgets its prey."),
    BOOL_ROW(stay_without_route, 0, "With no route, stay instead of going as near to the target as possible."),
    BOOL_ROW(ignore_routes, 0, "Whether the agent heads straight for its goal, as a flyer over a maze does."),
    GROUP_ROW(stance, thg_stance_table, "How the agent responds to attacks, and how far it chases."),
    OPAQUE_ROW(reserved),
};
const throng_param_table thg_behaviour_profile_table = GROUP_TABLE("behaviour_profile", behaviour_rows, NULL);
#undef OWNER

#define DESCRIBE_BEHAVIOUR(NAME, name, colour, help, why) [THRONG_BEHAVIOUR_##NAME] = {#name, colour, why},
const behaviour_kind thg_behaviour_kinds[BEHAVIOUR_COUNT] = {BEHAVIOURS(DESCRIBE_BEHAVIOUR)};

#define ISOLATION_NAME(NAME, name, colour, help, why) [THRONG_ISOLATE_##NAME] = #name,
const char *const thg_isolation_names[ISOLATION_COUNT + 1] = {[THRONG_ISOLATE_NOTHING] = "nothing",
                                                              [THRONG_ISOLATE_ALL_BUT_APPROACH] = "all_but_approach",
                                                              [THRONG_ISOLATE_ALL_BUT_PERSONAL_SPACE] =
                                                                  "all_but_personal_space",
                                                              BEHAVIOURS(ISOLATION_NAME)};

#define MUTE_ALL_OTHERS(NAME, name, colour, help, why) \
    [THRONG_ISOLATE_##NAME] = ((1u << BEHAVIOUR_COUNT) - 1) & ~(1u << THRONG_BEHAVIOUR_##NAME),
const uint32_t thg_muted_by_isolation[ISOLATION_COUNT] = {
    [THRONG_ISOLATE_ALL_BUT_APPROACH] = 1u << THRONG_BEHAVIOUR_APPROACH,
    [THRONG_ISOLATE_ALL_BUT_PERSONAL_SPACE] = 1u << THRONG_BEHAVIOUR_PERSONAL_SPACE,
    BEHAVIOURS(MUTE_ALL_OTHERS)};

throng_isolation thg_isolation_of(uint32_t muted_behaviours)
{
    throng_isolation isolation = ISOLATION_COUNT - 1;
    while (isolation > 0 && thg_muted_by_isolation[isolation] != muted_behaviours) isolation--;
    return isolation;
}

uint32_t thg_enabled_behaviours(const throng_behaviour_profile *profile)
{
#define ENABLED_BIT(NAME, name, colour, help, why) \
    | (uint32_t)(profile->name.enabled && profile->name.weight > 0) << THRONG_BEHAVIOUR_##NAME
    return 0 BEHAVIOURS(ENABLED_BIT);
}
