// The table of the Inspect panel's tooltips and units, by each row's key.
#include "ui/inspector_help.h"

#include "../../cli/support.h"

#include <string.h>

// Each row is a path, a unit and a tooltip.
static const char *const rows[][3] = {
    {"intent.agent", "", "Counted from 0 in the order of spawning, as in traces and for --agent."},
    {"intent.index", "", "Of its id. Another agent can take it once this one has died."},
    {"intent.generation", "", "Of its id: which of the holders of that index it is."},
    {"intent.storage_slot", "", "Its place in storage order, which changes with every step."},
    {"intent.target", "", "What it is going for."},
    {"intent.target_slot", "", "The slot in which that is chased. The Targets panel lists them."},
    {"intent.archetype", "", "Its kind. The Parameters panel edits that."},
    {"intent.movement_profile", "", "The shared profile of its archetype; a dash if that has its own values."},
    {"intent.behaviour_profile", "", "The shared profile of its archetype; a dash if that has its own values."},
    {"intent.attack_profile", "", "The shared profile of its archetype; a dash if that has its own values."},
    {"intent.state", "",
     "What it is doing. One with no target is idle even while it moves, and one is pressing when it has reached its "
     "standoff point."},
    {"intent.travel", "", "How its journey is going."},
    {"intent.tier", "", "Its level of detail. Lower tiers steer less often, and with fewer behaviours."},
    {"intent.facing_source", "", "The behaviour that supplies its goal facing."},
    {"intent.orientation", "", "Whether it faces its goal, its movement, or a blend."},
    {"intent.target_distance", "m", "To its target's centre, or its order's, in a straight line."},
    {"intent.standoff_distance", "m", "To its standoff point, along the route; negative inside it."},
    {"intent.standoff_point", "", "Where it would stand off its target."},
    {"intent.awareness", "", "Of its target, from 0 to 1. It approaches in full only when this is high."},
    {"intent.position", "", "Of its feet."},
    {"intent.velocity", "m/s", "How it is really moving."},
    {"intent.order", "", "The index of the order or noise that it follows in place of a target."},
    {"intent.order_kind", "", "What its order asks."},
    {"intent.victim_kind", "", "Whether its order has it attack or follow an agent, a target or a prop."},
    {"intent.victim", "", "The number of that agent, or the index of that target or prop."},
    {"intent.queued_orders", "", "How many orders wait behind the one that it follows."},
    {"intent.slot", "m", "Where its slot in a formation is now."},
    {"intent.hostile", "", "Whom it has broken off to fight, ringed in red."},
    {"intent.link", "", "The index of the link that it is crossing, or is the next to."},
    {"intent.drive", "", "What the game has taken over of it."},
    {"intent.health", "", "What it has left."},
    {"intent.scale", "", "Its size against its archetype's."},
    {"intent.clip", "", "The game's own number, for drawing."},
    {"intent.variant", "", "The game's own number, for drawing."},
    {"facing.goal", "", "First stage: claimed by the behaviour with the highest facing priority. Each is X and Z."},
    {"facing.movement", "", "Second stage: the final steering, else the sum of the behaviours, else the velocity."},
    {"facing.desired", "", "Third stage: the blend of those two."},
    {"facing.forward", "", "Last stage: the way that it faces, after the limits on turning."},
    {"steering.control", "", "From holding position, and the game's own steering."},
    {"steering.result", "", "The sum, after giving way. A magnitude of 1 is max speed."},
    {"steering.wanted_speed", "m/s", "What the behaviours ask for."},
    {"steering.allowed_speed", "m/s", "What the body in front leaves of that."},
    {"steering.slide_speed", "m/s", "What it adds sideways, to get round."},
    {"steering.blocker", "", "The body in front."},
    {"dormancy.asleep", "", "A sleeper computes no steering."},
    {"dormancy.candidacy", "", "Why it may fall asleep (blocked, surrendered), or why not."},
    {"dormancy.window_steps", "", "For which it has stayed near its anchor."},
    {"dormancy.steps_needed", "", "After which it sleeps."},
    {"dormancy.smoothed_steering", "", "How hard it has been trying to move, from 0 to 1."},
    {"dormancy.wants_to_move", "",
     "Whether that passes 0.1, or it has surrendered. Only then can it count as blocked."},
    {"dormancy.movement", "m", "In the last step."},
    {"dormancy.anchor_distance", "m",
     "From where its window began. Past the distance threshold, the window starts again or the sleeper wakes."},
    {"dormancy.frozen_direction", "", "The way that a sleeper wants to go."},
    {"dormancy.woken_by", "", "The rules that woke it in the last step."},
    {"height.state", "", "What it does about its height."},
    {"height.planned_rise", "m", "From its feet up to the height that it makes for."},
    {"height.wall_rise", "m", "In a pile: from its feet up to the top of the wall."},
    {"height.flies_straight", "", "Whether a flyer has found a free straight line to its goal."},
    {"stance.attacker", "", "The agent or the target that has hurt it, or a friend who called it."},
    {"stance.retaliation_time", "s", "How long it will still remember that attacker."},
    {"stance.post", "", "On a leash: where it stands guard, or where it left its route."},
    {"stance.post_distance", "m", "From there, in a straight line."},
    {"stance.leash", "m", "How far from its post it chases."},
    {"stance.hold_fire", "", "Whether it attacks nothing of its own accord."},
    {"stance.hold_ground", "", "Whether it chases nothing, and attacks only what is in reach."},
    {"surrender.surrendered", "", "Whether it has stopped steering, and lets the crowd carry it."},
    {"surrender.neighbours", "", "Bodies within the counting radius. Smaller ones count for less than 1."},
    {"flow.status", "", "Of the field where it stands."},
    {"flow.field_slot", "", "The slot whose field it follows."},
    {"flow.goal_cell", "", "The index of the cell that the field leads to."},
    {"flow.reachable_cells", "", "Those with a route there."},
    {"flow.unreachable_cells", "", "Walkable cells without one."},
    {"flow.building", "", "Whether a newer field is being built."},
    {"flow.distance", "m", "To the goal along the route, with its costs."},
    {"flow.length", "m", "To the goal along the route, whatever its ground costs."},
    {"flow.direction", "", "Of the route from here."},
    {"flow.bake_version", "", "It rises with each bake."},
    {"flow.columns", "", "Of the whole grid, along X."},
    {"flow.rows", "", "Of the whole grid, along Z."},
    {"flow.cell_size", "m", "The side of a cell."},
    {"flow.column", "", "Of the cell that it is in."},
    {"flow.row", "", "Of the cell that it is in."},
    {"flow.cell", "", "The index of the walkable cell under it."},
    {"flow.surface_height", "m", "Of that cell."},
    {"flow.height_above", "m", "Of its feet over that."},
    {"targets.registered", "", "How many targets there are."},
    {"targets.active", "", "How many hold a slot, and are chased."},
    {"targets.max_active", "", "How many could. The others lose to nearer ones, or to those of higher priority."},
};

row_help inspector_row_help(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (strcmp(path, rows[i][0]) == 0) return (row_help){rows[i][1], rows[i][2]};
    // "dormancy.settings.window" is the setting "dormancy.window".
    const char *middle = strstr(path, ".settings.");
    if (!middle) return (row_help){"", NULL};
    char key[128];
    (void)snprintf(key, sizeof key, "%.*s%s", (int)(middle - path), path, middle + strlen(".settings"));
    const throng_param *row = throng_param_find(throng_param_table_find("settings"), key, NULL);
    return row ? (row_help){row->unit, row->help} : (row_help){"", NULL};
}
