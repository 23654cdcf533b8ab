// A row for each field of throng_inspection. These fields are outputs, so they have no defaults, and any value is in
// range.
#include "debug/inspection_table.h"

#include "crowd/settings_tables.h"
#include "crowd/steering/behaviours.h"
#include "crowd/storage/archetypes.h"
#include "debug/enum_names.h"
#include "throng/inspect.h"

#include <float.h>

#define SHOWN_BOOL(field, help) BOOL_ROW(field, 0, help)
#define SHOWN_INT(field, help) INT_ROW(field, "", 0, INT32_MIN, INT32_MAX, help)
#define SHOWN_FLOAT(field, unit, help) FLOAT_ROW(field, unit, 0, -FLT_MAX, FLT_MAX, help)
#define SHOWN_VEC3(field, unit, help) VEC3_ROW(field, unit, 0, -FLT_MAX, FLT_MAX, help)
#define SHOWN_ENUM(field, names, help) ENUM_ROW(field, 0, names, help)
#define SHOWN_DIRECTION(field, help) NUMBER_ROW(field, VEC2, "", 0, -1, 1, help)
#define SHOWN_ID(field, help) ROW(field, ID, "", help, .initial = 0)

#define BEHAVIOUR_NAME(NAME, name, colour, help, why) [THRONG_BEHAVIOUR_##NAME] = #name,
static const char *const behaviour_names[BEHAVIOUR_COUNT + 1] = {BEHAVIOURS(BEHAVIOUR_NAME)};

#define OWNER throng_targets_panel
static const throng_param targets_panel_rows[] = {
    SHOWN_INT(registered, "How many targets there are."),
    SHOWN_INT(active, "How many hold a slot, and are chased."),
    SHOWN_INT(max_active, "How many could hold a slot."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table targets_panel_table = GROUP_TABLE("targets_panel", targets_panel_rows, NULL);
#undef OWNER

#define OWNER throng_intent_panel
static const throng_param intent_panel_rows[] = {
    SHOWN_ID(agent, "The agent's id."),
    SHOWN_INT(storage_slot, "Its place in storage order, which changes with every step."),
    SHOWN_ID(target, "What it is going for."),
    SHOWN_INT(target_slot, "The slot that its target is chased in, or -1."),
    NAME_ROW(archetype, "The name of the agent's archetype."),
    NAME_ROW(movement_profile, "The name of the agent's movement profile."),
    NAME_ROW(behaviour_profile, "The name of the agent's behaviour profile."),
    NAME_ROW(attack_profile, "The name of the agent's attack profile."),
    SHOWN_ENUM(state, state_names, "What it is doing, in a word."),
    SHOWN_ENUM(travel, travel_names, "How its journey is going."),
    SHOWN_ENUM(tier, tier_names, "How much attention it gets."),
    ROW(facing_source, ENUM, "", "The behaviour that supplied the goal facing.", .min = THRONG_BEHAVIOUR_NONE,
        .max = BEHAVIOUR_COUNT - 1, .choices = behaviour_names),
    SHOWN_ENUM(orientation, thg_orientation_names, "What it turns to face."),
    SHOWN_FLOAT(target_distance, "m", "To the centre of its target or its order, in a straight line, or -1."),
    SHOWN_BOOL(has_standoff, "Whether the step sought a standoff point."),
    SHOWN_FLOAT(standoff_distance, "m", "To the standoff point along the route; negative inside it."),
    SHOWN_VEC3(standoff_point, "m", "Where the standoff point lies, on the straight line to the target."),
    SHOWN_FLOAT(awareness, "", "How aware it is of its target, from 0 to 1."),
    SHOWN_VEC3(position, "m", "Where its feet are."),
    SHOWN_VEC3(velocity, "m/s", "How fast it moves."),
    SHOWN_ID(order, "The order or noise that it follows in place of a target."),
    SHOWN_ID(hostile, "Whom it has broken off to fight."),
    SHOWN_ID(link, "The link that it is crossing, or is next in line for."),
    SHOWN_ENUM(drive, drive_names, "What the game has taken over of it."),
    SHOWN_FLOAT(health, "", "The health that it has left."),
    SHOWN_FLOAT(scale, "", "Its size, as a multiple of its archetype's."),
    SHOWN_INT(clip, "The clip that the game gave it."),
    SHOWN_INT(variant, "The variant that the game gave it."),
    SHOWN_ENUM(order_kind, inspected_order_names, "What its order asks, if it has one."),
    ROW(victim, REF, "", "Whom its order has it attack or follow.", .initial = 0),
    SHOWN_INT(queued_orders, "How many orders wait behind that one."),
    SHOWN_BOOL(has_slot, "Whether it has a slot in a formation."),
    SHOWN_VEC3(slot, "m", "Where that slot is now."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table intent_panel_table = GROUP_TABLE("intent_panel", intent_panel_rows, NULL);
#undef OWNER

#define OWNER throng_facing_panel
static const throng_param facing_panel_rows[] = {
    SHOWN_DIRECTION(goal, "The facing that the behaviour with the highest facing priority claimed."),
    SHOWN_DIRECTION(movement, "The final steering, or else the sum of the behaviours, or else the velocity."),
    SHOWN_DIRECTION(desired, "The blend of goal and movement."),
    SHOWN_DIRECTION(forward, "The way that it faces: the desired facing, after the turn limits."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table facing_panel_table = GROUP_TABLE("facing_panel", facing_panel_rows, NULL);
#undef OWNER

#define OWNER throng_contribution
static const throng_param contribution_rows[] = {
    SHOWN_FLOAT(magnitude, "", "The weighted strength, of which 1 is max speed."),
    SHOWN_DIRECTION(direction, "The way that it pulls."),
    SHOWN_ENUM(silence, silence_names, "Why it is zero."),
};
static const throng_param_table contribution_table = GROUP_TABLE("contribution", contribution_rows, NULL);
#undef OWNER

// The array of contributions has a row named for each behaviour, and its spare room is one reserved row.
#define CONTRIBUTION_ROW(NAME, key, colour, text, why)                \
    {.name = #key,                                                    \
     .type = THRONG_PARAM_GROUP,                                      \
     .offset = THRONG_BEHAVIOUR_##NAME * sizeof(throng_contribution), \
     .size = sizeof(throng_contribution),                             \
     .unit = "",                                                      \
     .help = (text),                                                  \
     .table = &contribution_table},
typedef throng_contribution contribution_array[THRONG_MAX_BEHAVIOURS];
#define OWNER contribution_array
static const throng_param contributions_rows[] = {
    BEHAVIOURS(CONTRIBUTION_ROW) // Each row ends in its own comma.
    {.name = "reserved",
     .type = THRONG_PARAM_OPAQUE,
     .offset = BEHAVIOUR_COUNT * sizeof(throng_contribution),
     .size = (THRONG_MAX_BEHAVIOURS - BEHAVIOUR_COUNT) * sizeof(throng_contribution),
     .unit = "",
     .help = ""},
};
static const throng_param_table contributions_table = GROUP_TABLE("contributions", contributions_rows, NULL);
#undef OWNER

#define OWNER throng_steering_panel
static const throng_param steering_panel_rows[] = {
    GROUP_ROW(behaviours, contributions_table, "What each behaviour contributes."),
    GROUP_ROW(control, contribution_table, "What holding position and the game's own steering contribute."),
    GROUP_ROW(result, contribution_table, "The final steering, after giving way."),
    SHOWN_FLOAT(wanted_speed, "m/s", "The speed that the behaviours asked for."),
    SHOWN_FLOAT(allowed_speed, "m/s", "What the body in front leaves of the wanted speed."),
    SHOWN_FLOAT(slide_speed, "m/s", "What it adds sideways, to get round."),
    SHOWN_ID(blocker, "The body in front."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table steering_panel_table = GROUP_TABLE("steering_panel", steering_panel_rows, NULL);
#undef OWNER

#define OWNER throng_dormancy_panel
static const throng_param dormancy_panel_rows[] = {
    SHOWN_BOOL(asleep, "Whether it sleeps."),
    SHOWN_ENUM(candidacy, candidacy_names, "Why it is or is not a candidate for sleep."),
    SHOWN_INT(window_steps, "The steps for which it has stayed near its anchor."),
    SHOWN_INT(steps_needed, "The steps after which it sleeps."),
    SHOWN_FLOAT(smoothed_steering, "", "The strength of its recent steering, from 0 to 1."),
    SHOWN_BOOL(wants_to_move, "Whether the smoothed steering is above 0.1, or it has surrendered."),
    SHOWN_FLOAT(movement, "m", "How far it is from where it began the last step."),
    SHOWN_FLOAT(anchor_distance, "m", "How far it then was from its anchor."),
    SHOWN_DIRECTION(frozen_direction, "The way that a sleeper wants to go."),
    MASK_ROW(woken_by, 0,
             "What woke the agent in the last step: 1 a push, 2 a clear cone, 4 a neighbour, and 8 a probe."),
    GROUP_ROW(settings, thg_dormancy_settings_table, "The threshold, and every wake setting."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table dormancy_panel_table = GROUP_TABLE("dormancy_panel", dormancy_panel_rows, NULL);
#undef OWNER

#define OWNER throng_surrender_panel
static const throng_param surrender_panel_rows[] = {
    SHOWN_BOOL(surrendered, "Whether it is being carried."),
    SHOWN_FLOAT(neighbours, "", "The bodies within the counting radius. Smaller ones count for less than 1."),
    GROUP_ROW(settings, thg_surrender_settings_table, "The counts to enter and to leave."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table surrender_panel_table = GROUP_TABLE("surrender_panel", surrender_panel_rows, NULL);
#undef OWNER

#define OWNER throng_flow_panel
static const throng_param flow_panel_rows[] = {
    SHOWN_ENUM(status, flow_status_names, "What the field says at the agent."),
    SHOWN_INT(field_slot, "The slot whose field it follows, or -1."),
    SHOWN_INT(goal_cell, "The index of the cell that the field leads to, or -1."),
    SHOWN_INT(reachable_cells, "The cells with a route there."),
    SHOWN_INT(unreachable_cells, "The walkable cells without one."),
    SHOWN_BOOL(building, "Whether a newer field is being built."),
    SHOWN_FLOAT(distance, "m", "The length of its route, weighted by cost."),
    SHOWN_DIRECTION(direction, "The way to go."),
    SHOWN_INT(bake_version, "The version of the surface; 0 with no surface."),
    SHOWN_INT(columns, "The cells of the grid along X."),
    SHOWN_INT(rows, "The cells of the grid along Z."),
    SHOWN_FLOAT(cell_size, "m", "The side of a cell."),
    SHOWN_INT(column, "The agent's column, even if the grid does not go so far."),
    SHOWN_INT(row, "The agent's row, even if the grid does not go so far."),
    SHOWN_INT(cell, "The index of the walkable cell under it, or -1."),
    SHOWN_FLOAT(surface_height, "m", "The height of that cell."),
    SHOWN_FLOAT(height_above, "m", "The height of its feet over that cell."),
    MASK_ROW(links, 0, "One bit for each neighbour that the cell is linked to."),
    SHOWN_FLOAT(length, "m", "The length of its route, whatever the ground costs."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table flow_panel_table = GROUP_TABLE("flow_panel", flow_panel_rows, NULL);
#undef OWNER

#define OWNER throng_stance_panel
static const throng_param stance_panel_rows[] = {
    ROW(attacker, REF, "", "The agent or the target that has hurt it, or a friend who called it.", .initial = 0),
    SHOWN_FLOAT(retaliation_time, "s", "How long it will still remember that attacker."),
    SHOWN_BOOL(has_post, "Whether it is on a leash."),
    SHOWN_VEC3(post, "m", "Where it stands guard, or where it left its route."),
    SHOWN_FLOAT(post_distance, "m", "How far it is from there, in a straight line."),
    GROUP_ROW(settings, thg_stance_table, "The stance of the agent's archetype."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table stance_panel_table = GROUP_TABLE("stance_panel", stance_panel_rows, NULL);
#undef OWNER

#define OWNER throng_height_panel
static const throng_param height_panel_rows[] = {
    SHOWN_ENUM(state, height_state_names, "What it does about its height."),
    SHOWN_FLOAT(planned_rise, "m", "From its feet up to the height that it makes for; negative for down."),
    SHOWN_FLOAT(wall_rise, "m", "In a pile: from its feet up to the top of the wall."),
    SHOWN_BOOL(flies_straight, "Whether a flyer has found a free straight line to its goal."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table height_panel_table = GROUP_TABLE("height_panel", height_panel_rows, NULL);
#undef OWNER

#define OWNER throng_inspection
static const throng_param inspection_rows[] = {
    OPAQUE_ROW(size),
    SHOWN_ENUM(isolation, thg_isolation_names, "Which behaviours the world runs."),
    GROUP_ROW(targets, targets_panel_table, "The world's targets."),
    SHOWN_BOOL(has_agent, "Whether the panels about an agent are filled."),
    SHOWN_BOOL(traced, "Whether there is a step to show."),
    SHOWN_BOOL(coasted, "Whether its tier or its sleep let it skip the last step's update."),
    GROUP_ROW(intent, intent_panel_table, "What the agent is trying to do."),
    GROUP_ROW(facing, facing_panel_table, "Which way the agent turns."),
    GROUP_ROW(steering, steering_panel_table, "What steers the agent, and what slows it."),
    GROUP_ROW(dormancy, dormancy_panel_table, "How near the agent is to sleep."),
    GROUP_ROW(surrender, surrender_panel_table, "How near the agent is to giving up in a crush."),
    GROUP_ROW(flow, flow_panel_table, "The surface under the agent, and the field that it follows."),
    ROW(why, TEXT, "", "One sentence on why it is not moving, or is going where it is.", .max = THRONG_WHY_SIZE - 1),
    GROUP_ROW(stance, stance_panel_table, "The agent's attacker and leash."),
    GROUP_ROW(height, height_panel_table, "The agent's flight, fall or climb."),
};
const throng_param_table thg_inspection_table = DEF_TABLE("inspection", inspection_rows, why, NULL);
#undef OWNER
