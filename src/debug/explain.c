// The inspector's "why": one sentence on why an agent is not moving, or is going where it is. Each explain_ function
// tests one kind of cause, and returns whether it has written the sentence. The most binding causes are tried first.
#include "crowd/orders/formations.h"
#include "crowd/targets/sight.h"
#include "debug/blockers.h"
#include "debug/heights.h"
#include "debug/inspector.h"
#include "gameplay/combat/status_effects.h"
#include "world/commands/entities.h"

#include <stdarg.h>
#include <stdio.h>

// An agent is held up when it is allowed less than this share of the speed that it wants.
#define HELD_UP 0.5f
// In an agent's radii: the gap within which an obstacle stops it, and that within which it goes round one.
#define STOPPING_GAP 0.25f
#define DETOUR_GAP 4.0f

// The agent, its panels, and the sentence that is being written about it.
typedef struct explanation {
    const inspected_agent *agent;
    const throng_inspection *panels;
    char target[THRONG_NAME_SIZE + 16]; // the agent's goal, as the sentence names it
    char *why;
} explanation;

// Writes the sentence. It always returns true, so that a cause can return it.
PRINTF_LIKE(2) static bool write_why(const explanation *explanation, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(explanation->why, THRONG_WHY_SIZE, format, arguments);
    va_end(arguments);
    return true;
}

static bool steers(const explanation *explanation, throng_behaviour behaviour)
{
    return explanation->panels->steering.behaviours[behaviour].magnitude > 0;
}

static bool explain_drive(const explanation *explanation)
{
    const throng_intent_panel *intent = &explanation->panels->intent;
    const link_traversal *traversal = thg_inspected_traversal(explanation->agent);
    if (intent->state == THRONG_STATE_DRIVEN)
        return write_why(explanation, "The game drives its %s.",
                         intent->drive == THRONG_DRIVE_POSITION ? "position" : "velocity");
    if (intent->state == THRONG_STATE_UNLOADED)
        return write_why(explanation, "It is frozen, since its ground has been unloaded.");
    if (intent->state == THRONG_STATE_ON_LINK && traversal)
        return write_why(explanation, "It is %s link %u on its way to %s.",
                         traversal->has_entered ? "crossing" : "the next to cross", traversal->link.index,
                         explanation->target);
    return explanation->agent->def->passive &&
           write_why(explanation, "It does nothing, since its archetype is passive.");
}

// Names the obstacle that an agent goes round, or the obstacle or the unyielding agent that stops it.
static bool explain_blocker(const explanation *explanation)
{
    const inspected_agent *agent = explanation->agent;
    const throng_intent_panel *intent = &explanation->panels->intent;
    bool is_fighting = agent->body->status & STATUS_FIGHTING, is_asleep = explanation->panels->dormancy.asleep;
    if ((!agent->goal && !is_fighting) || !agent->body->heading ||
        (agent->body->status & (STATUS_HOLDING | STATUS_SETTLED)))
        return false;
    const char *goal = intent->state == THRONG_STATE_RETURNING ? "its post"
                       : is_fighting                           ? "its hostile"
                                                               : explanation->target;
    blocker_name name;
    if ((agent->steering->flags & STEERING_DETOURING) && !is_asleep &&
        thg_name_obstacle(agent, DETOUR_GAP * agent->def->radius, false, &name))
        return write_why(explanation, "It is going round %s, which its route does not know, on its way to %s.",
                         name.text, goal);
    if (intent->travel != THRONG_TRAVEL_BLOCKED) return false;
    const char *doing = is_asleep ? "is asleep" : "is blocked";
    if (thg_name_obstacle(agent, STOPPING_GAP * agent->def->radius, true, &name))
        return write_why(explanation, "It %s on its way to %s, since its route leads into %s, and it has no way round.",
                         doing, goal, name.text);
    return !is_fighting && thg_name_unyielding_agent(agent, &name) &&
           write_why(explanation, "It %s on its way to %s, since %s does not make way.", doing, goal, name.text);
}

static bool explain_height(const explanation *explanation)
{
    return thg_explain_height(explanation->agent, explanation->target, explanation->why);
}

static bool explain_sleep(const explanation *explanation)
{
    if (!explanation->panels->dormancy.asleep) return false;
    // What an idle guard overlooks, or puts up with, says more than that it sleeps.
    const throng_behaviour_profile *profile = &explanation->agent->def->behaviour;
    bool is_on_guard = explanation->panels->stance.attacker.kind ||
                       (explanation->agent->goal && (has_sight_cone(&profile->awareness) || profile->stance.leash > 0));
    if (!explanation->agent->body->heading)
        return !is_on_guard && write_why(explanation, "It is asleep, since it has nothing to do.");
    return write_why(explanation, "It is asleep, since its way was blocked for %.3g s.",
                     (double)explanation->panels->dormancy.settings.window);
}

// Explains a standing agent that has left its place for a friend.
static bool explain_making_way(const explanation *explanation)
{
    const inspected_agent *agent = explanation->agent;
    if (!(agent->steering->flags & STEERING_DISPLACED)) return false;
    if (agent->trace.is_passed) return write_why(explanation, "It is making way for a friend.");
    ground_point home = agent->world->crowd.agents.homes[agent->id.index];
    float distance = vec2_length(world_pos_delta(body_place(agent->body), (world_pos){home.x, home.z, 0}));
    return write_why(explanation, "It has made way for a friend, and is going back to its place, %.1f m away.",
                     (double)distance);
}

static bool explain_failed_order(const explanation *explanation)
{
    const inspected_agent *agent = explanation->agent;
    if (!agent->goal)
        return (agent->steering->flags & STEERING_OFF_ROUTE) && !(agent->body->status & STATUS_GOING_SOMEWHERE) &&
               write_why(explanation,
                         "Its last order failed: no route led to the point, so it ended as near as it could get.");
    const order *followed = agent_order(&agent->world->crowd.targets, agent->body);
    return followed && !followed->is_noise && agent->trace.zone == ZONE_NO_ROUTE &&
           (agent->body->status & STATUS_SETTLED) &&
           write_why(explanation,
                     "Its order failed: no route leads to %s, so it ended as near as it could get, %.1f m away.",
                     explanation->target, (double)explanation->panels->intent.target_distance);
}

// Explains an agent whose chase is over, or that is answering an attack.
static bool explain_stance(const explanation *explanation)
{
    const inspected_agent *agent = explanation->agent;
    const throng_intent_panel *intent = &explanation->panels->intent;
    const throng_stance_panel *stance = &explanation->panels->stance;
    if (intent->state == THRONG_STATE_RETURNING)
        return write_why(explanation, "Its chase is over, and it is going back to its post, %.1f m away.",
                         (double)stance->post_distance);
    if (leash_has_ended_chase(find_leash(&agent->world->crowd.leashes, &agent->world->crowd.agents, agent->id.index)) &&
        agent->goal)
        return write_why(explanation, "It has reached the end of its leash of %.4g m, and is going on to %s.",
                         (double)stance->settings.leash, explanation->target);
    if (stance->attacker.kind == THRONG_KIND_AGENT) {
        uint32_t attacker = stance->attacker.index;
        if (intent->hostile.generation && intent->hostile.index == attacker)
            return write_why(explanation, "It %s agent %u, which attacked it or a friend.",
                             (agent->body->status & STATUS_HOLDING) || stance->settings.hold_ground
                                 ? "stands its ground against"
                                 : "is going for",
                             attacker);
        return !(agent->body->status & (STATUS_GOING_SOMEWHERE | STATUS_HOLDING)) &&
               write_why(explanation, "It knows that agent %u attacked it or a friend, but %s.", attacker,
                         stance->settings.hold_fire     ? "holds its fire"
                         : stance->settings.hold_ground ? "holds its ground"
                                                        : "has found no straight way to it");
    }
    return stance->attacker.kind == THRONG_KIND_TARGET && agent->target &&
           agent->target->slot == status_goal_slot(agent->body->status) &&
           intent->target.index == stance->attacker.index &&
           !(agent->body->status & (STATUS_SEES_TARGET | STATUS_FIGHTING)) && intent->travel == THRONG_TRAVEL_MOVING &&
           write_why(explanation, "It is going for %s, which it does not see, since that attacked it or a friend.",
                     explanation->target);
}

static bool explain_formation(const explanation *explanation, const order *followed, const order_follower *follower)
{
    const formation *formation = formation_of(&explanation->agent->world->crowd, followed);
    uint32_t number = followed->goal.id.index;
    double distance = thg_distance_to_slot(follower);
    if (formation->phase < FORMATION_MARCHING || !(follower->flags & FOLLOWER_HAS_LOOKED))
        return write_why(explanation, "It is waiting for its slot in the formation of order %u.", number);
    if (follower->flags & FOLLOWER_HAS_NO_ROOM)
        return write_why(explanation,
                         "There is no room for it in the formation of order %u, so it goes as near as it can.", number);
    if (!(follower->flags & FOLLOWER_GOES_STRAIGHT))
        return write_why(explanation,
                         "It cannot walk straight to its slot in the formation of order %u, so it follows the route.",
                         number);
    if (formation->phase == FORMATION_MARCHING && formation->speed_share == 0)
        return write_why(explanation, "The formation of order %u has halted, since others of it are fighting.", number);
    if (formation->phase == FORMATION_MARCHING)
        return write_why(explanation,
                         "It marches in the formation of order %u at %.1f m/s, and is %.1f m from its slot.", number,
                         (double)vec2_length(formation->motion.velocity), distance);
    if (distance < IN_PLACE_DISTANCE)
        return write_why(explanation, "It stands in its slot in the formation of order %u, and waits for the rest.",
                         number);
    return write_why(explanation, "It is going to its slot in the formation of order %u, %.1f m away.", number,
                     distance);
}

// Explains an order that is more than a walk to a point.
static bool explain_order(const explanation *explanation)
{
    const inspected_agent *agent = explanation->agent;
    const targets *targets = &agent->world->crowd.targets;
    const order *followed = agent_order(targets, agent->body);
    if (!followed || !followed->is_exclusive) return false;
    const order_follower *follower = find_follower(targets, agent->id.index);
    uint32_t number = followed->goal.id.index;
    bool is_fighting = agent->body->status & STATUS_FIGHTING;
    if (followed->kind == THRONG_ORDER_ATTACK && (follower->flags & (FOLLOWER_CAN_SHOOT | FOLLOWER_GOES_STRAIGHT)))
        return write_why(explanation, "It is %s %s.",
                         follower->flags & FOLLOWER_CAN_SHOOT ? "shooting at" : "attacking", explanation->target);
    if (followed->kind == THRONG_ORDER_ATTACK && !agent->goal)
        return write_why(explanation, "It cannot move, and cannot reach %s from where it is.", explanation->target);
    if (is_fighting || (agent->body->status & STATUS_ASLEEP)) return false;
    if (followed->formation) return explain_formation(explanation, followed, follower);
    if (followed->kind == THRONG_ORDER_HOLD)
        return write_why(explanation, "It holds its position, by order %u.", number);
    if (!kind_has_victim(followed->kind) || agent->trace.zone == ZONE_NO_ROUTE) return false;
    return write_why(explanation, "It is %s %s, %.1f m away.",
                     followed->kind == THRONG_ORDER_ATTACK ? "on its way to attack"
                     : follower->route_speed > 0           ? "following"
                                                           : "standing by",
                     explanation->target, (double)explanation->panels->intent.target_distance);
}

static bool explain_fight(const explanation *explanation)
{
    const throng_intent_panel *intent = &explanation->panels->intent;
    const throng_steering_panel *steering = &explanation->panels->steering;
    if (intent->state != THRONG_STATE_FIGHTING) return false;
    if (!intent->hostile.generation) return write_why(explanation, "The hostile that it fought is gone.");
    if (steering->blocker.generation && steering->blocker.index != intent->hostile.index &&
        steering->allowed_speed < HELD_UP * steering->wanted_speed)
        return write_why(explanation, "It has broken off for hostile agent %u, and is behind agent %u.",
                         intent->hostile.index, steering->blocker.index);
    return write_why(explanation, "It has broken off to fight hostile agent %u.", intent->hostile.index);
}

static bool explain_immobility(const explanation *explanation)
{
    const inspected_agent *agent = explanation->agent;
    if (agent->def->immovable) return write_why(explanation, "It stays where it is, since its archetype is immovable.");
    if ((agent->body->status & STATUS_ALOFT) && agent->body->y <= agent->world->settings.grounding.kill_height)
        return write_why(explanation, "It has fallen to the kill height.");
    if (agent->world->crowd.agents.vertical_states[agent->id.index].fall_speed > 0)
        return write_why(explanation, "It is falling, since the probe finds no ground within a step below it.");
    const status_effects *state = status_effects_of(&agent->world->gameplay.status_effects, &agent->world->crowd,
                                                    agents_slot_of(&agent->world->crowd.agents, agent->id));
    if (state->flags & EFFECT_KNOCKED_BACK) return write_why(explanation, "It has been knocked back.");
    if (state->stun_time > 0)
        return write_why(explanation, "It is stunned for another %.2f s.", (double)state->stun_time);
    if (state->flags & EFFECT_ATTACKING)
        return write_why(explanation, "It is %s a %s at %s %u.",
                         state->flags & EFFECT_RECOVERING ? "recovering from" : "winding up",
                         state->flags & EFFECT_RANGED_ATTACK ? "shot" : "swing", thg_kind_name(state->victim.kind),
                         state->victim.index);
    if (state->slow == 1)
        return write_why(explanation, "It is frozen by a blow for another %.2f s.", (double)state->slow_time);
    if (agent->steering->speed_multiplier == 0)
        return write_why(explanation, "It is frozen, since its speed multiplier is 0.");
    if (agent->def->movement.max_speed.max == 0)
        return write_why(explanation, "It cannot walk, since its max speed is 0.");
    return explanation->panels->surrender.surrendered &&
           write_why(explanation,
                     "It has surrendered to the crush, and is carried until at most %d bodies are round it.",
                     explanation->panels->surrender.settings.exit_count);
}

static const char *why_no_target(const explanation *explanation)
{
    const inspected_agent *agent = explanation->agent;
    const crowd *crowd = &agent->world->crowd;
    const target *ordered = targets_find(&crowd->targets, crowd->agents.target_overrides[agent->id.index]);
    if (!ordered && agent->def->behaviour.stance.hold_ground) return "it holds its ground";
    if (ordered && !ordered->def.enabled) return "the target that it was sent to is disabled";
    if (explanation->panels->targets.registered == 0) return "the world has no targets";
    if (!agent->traced) return "it has yet to choose a target";
    if (ordered) return "the target that it was sent to holds no slot, as all 256 are in use";
    if (explanation->panels->targets.active == 0) return "no target is chased";
    return "its target mask allows none of the chased targets";
}

static bool explain_lack_of_target(const explanation *explanation)
{
    const inspected_agent *agent = explanation->agent;
    if (agent->goal) return false;
    const char *doing = steers(explanation, THRONG_BEHAVIOUR_GROUP_PULL) ? "keeps with its group"
                        : agent->steering->flags & STEERING_WANDERING    ? "wanders"
                                                                         : "stands idle";
    return write_why(explanation, "It %s, since %s.", doing, why_no_target(explanation));
}

static bool explain_game_control(const explanation *explanation)
{
    const inspected_agent *agent = explanation->agent;
    bool pulled = explanation->panels->steering.control.magnitude > 0;
    if ((agent->body->status & STATUS_EXTERNAL_STEERING) && !agent->goal)
        return write_why(explanation, "The game steers it.");
    if (!(agent->body->status & STATUS_HOLDING)) return false;
    return write_why(explanation, pulled ? "It is returning to the position that it holds." : "It holds its position.");
}

static bool explain_journey_end(const explanation *explanation)
{
    const inspected_agent *agent = explanation->agent;
    throng_travel travel = explanation->panels->intent.travel;
    if (travel == THRONG_TRAVEL_ARRIVED && agent->goal->destination)
        return write_why(explanation, "It has arrived at %s, and is %.1f m from its centre.", explanation->target,
                         (double)explanation->panels->intent.target_distance);
    if (travel != THRONG_TRAVEL_NO_ROUTE) return false;
    const char *doing = agent->def->behaviour.stay_without_route ? "it stays, as its profile tells it to"
                        : agent->body->status & STATUS_SETTLED   ? "it waits as near as it can get"
                                                                 : "it is going as near as it can";
    return write_why(explanation, "No route leads to %s for a body of radius %.3g m, so %s.", explanation->target,
                     (double)agent->def->radius, doing);
}

static bool explain_lost_sight(const explanation *explanation)
{
    const throng_intent_panel *intent = &explanation->panels->intent;
    float sight = explanation->agent->def->behaviour.awareness.sight_distance;
    if (intent->state == THRONG_STATE_FOLLOWING_CROWD)
        return write_why(explanation, "It has lost sight of %s, and follows those who have not.", explanation->target);
    if (intent->awareness > 0 || !explanation->agent->traced) return false;
    if (intent->target_distance > sight)
        return write_why(explanation, "It is unaware of %s, which is %.1f m away, beyond its sight of %.4g m.",
                         explanation->target, (double)intent->target_distance, (double)sight);
    const inspected_agent *agent = explanation->agent;
    const crowd *crowd = &agent->world->crowd;
    world_pos prey = goal_sight_point(&crowd->targets, agent->goal, body_place(agent->body));
    if (!leash_allows_prey(crowd, agent->body, agent->goal, prey))
        return write_why(explanation, "It leaves %s alone, which is beyond its leash of %.4g m.", explanation->target,
                         (double)agent->def->behaviour.stance.leash);
    if (!is_in_sight_cone(&agent->def->behaviour.awareness, agent->body, agent->steering, prey))
        return write_why(explanation, "It is unaware of %s, which is outside its sight cone of %.4g degrees.",
                         explanation->target, (double)agent->def->behaviour.awareness.sight_cone_deg);
    if (!agent->def->behaviour.awareness.walls_block_sight)
        return write_why(explanation, "It has yet to notice %s.", explanation->target);
    return write_why(explanation, "It is unaware of %s, which it has not seen past the walls.", explanation->target);
}

static bool explain_hold_up(const explanation *explanation)
{
    const throng_steering_panel *steering = &explanation->panels->steering;
    if (explanation->panels->dormancy.candidacy == THRONG_CANDIDACY_JUST_WOKEN)
        return write_why(explanation, "It has just woken, and will try again to reach %s.", explanation->target);
    if (explanation->panels->intent.state == THRONG_STATE_PRESSING) return false;
    if ((explanation->agent->body->status & STATUS_PASSING) && (explanation->agent->body->heading & HEADING_BACKS))
        return write_why(explanation, "It is backing out of a narrow passage, to let oncoming agents through.");
    if (explanation->agent->body->status & STATUS_PASSING)
        return write_why(explanation, "It is squeezing past others on its way to %s.", explanation->target);
    if (steering->blocker.generation && steering->allowed_speed < HELD_UP * steering->wanted_speed) {
        const char *doing = explanation->agent->trace.blocker_is_oncoming         ? "stepping aside for oncoming"
                            : steering->slide_speed > steering->wanted_speed / 10 ? "sliding round"
                                                                                  : "queueing behind";
        return write_why(explanation, "It is %s agent %u on its way to %s.", doing, steering->blocker.index,
                         explanation->target);
    }
    return explanation->panels->intent.travel == THRONG_TRAVEL_BLOCKED &&
           write_why(explanation, "It wants to reach %s, but a wall or the press of bodies holds it back.",
                     explanation->target);
}

static bool explain_approach(const explanation *explanation)
{
    const inspected_agent *agent = explanation->agent;
    const throng_intent_panel *intent = &explanation->panels->intent;
    bool waits = agent->def->behaviour.approach.turn_taking.enabled && !(agent->steering->flags & STEERING_HAS_TURN);
    if (intent->state == THRONG_STATE_PRESSING && !agent->goal->destination)
        return write_why(explanation, waits ? "It is waiting for its turn at %s." : "It is pressing on %s.",
                         explanation->target);
    if (intent->standoff_distance < 0)
        return write_why(explanation, "It is backing out to its standoff point by %s.", explanation->target);
    if (agent->trace.zone == ZONE_LINK)
        return write_why(explanation, "It is queueing for a link on its way to %s.", explanation->target);
    if (agent->trace.zone == ZONE_FIELD)
        return write_why(explanation, "It is following the route to %s, with %.1f m to go.", explanation->target,
                         (double)intent->standoff_distance);
    bool lacks_field = agent->trace.zone == ZONE_NO_FIELD && explanation->panels->flow.field_slot >= 0;
    return write_why(explanation, "It is heading straight for %s, %.1f m away%s.", explanation->target,
                     (double)intent->target_distance,
                     lacks_field ? ", since no field covers the spot where it is" : "");
}

// The behaviour that steers most. Personal space is left out, since it only nudges.
static throng_behaviour strongest_behaviour(const throng_steering_panel *steering)
{
    throng_behaviour strongest = THRONG_BEHAVIOUR_APPROACH;
    for (throng_behaviour other = THRONG_BEHAVIOUR_IDLE; other < BEHAVIOUR_COUNT; other++)
        if (steering->behaviours[other].magnitude > steering->behaviours[strongest].magnitude) strongest = other;
    return strongest;
}

static bool explain_steering(const explanation *explanation)
{
    const throng_steering_panel *steering = &explanation->panels->steering;
    throng_behaviour strongest = strongest_behaviour(steering);
    throng_contribution pull = steering->behaviours[strongest];
    if (steering->control.magnitude > pull.magnitude)
        return write_why(explanation, "The game steers it, more strongly than %s draws it.", explanation->target);
    if (pull.silence == THRONG_SILENCE_OFF || pull.silence == THRONG_SILENCE_ISOLATED)
        return write_why(explanation, "Nothing draws it to %s, since approach is %s.", explanation->target,
                         pull.silence == THRONG_SILENCE_OFF ? "turned off" : "muted by isolation");
    if (!explanation->agent->traced)
        return write_why(explanation, "It will go for %s in the next step.", explanation->target);
    if (strongest == THRONG_BEHAVIOUR_ORBIT)
        return write_why(explanation, "It is %.1f m from %s, and wants to circle it at %.4g m.",
                         (double)explanation->panels->intent.target_distance, explanation->target,
                         (double)explanation->agent->def->behaviour.orbit.radius);
    const char *why = thg_behaviour_kinds[strongest].why;
    return why ? write_why(explanation, why, explanation->target) : explain_approach(explanation);
}

void thg_explain(const inspected_agent *agent, throng_inspection *inspection)
{
    static bool (*const causes[])(const explanation *) = {
        explain_drive,       explain_immobility,   explain_height,       explain_blocker,
        explain_making_way,  explain_failed_order, explain_order,        explain_sleep,
        explain_stance,      explain_fight,        explain_game_control, explain_lack_of_target,
        explain_journey_end, explain_lost_sight,   explain_hold_up,      explain_steering};
    explanation explanation = {.agent = agent, .panels = inspection, .why = inspection->why};
    const order *followed = agent_order(&agent->world->crowd.targets, agent->body);
    if (followed && kind_has_victim(followed->kind))
        (void)snprintf(explanation.target, sizeof explanation.target, "%s %u, by order %u",
                       thg_kind_name(followed->victim.kind), followed->victim.index, inspection->intent.order.index);
    else if (followed)
        (void)snprintf(explanation.target, sizeof explanation.target,
                       followed->is_noise                      ? "noise %u"
                       : followed->kind == THRONG_ORDER_PATROL ? "the point of patrol %u"
                                                               : "the point of order %u",
                       inspection->intent.order.index);
    else if (agent->target && agent->target->def.name[0])
        (void)snprintf(explanation.target, sizeof explanation.target, "\"%s\"", agent->target->def.name);
    else
        (void)snprintf(explanation.target, sizeof explanation.target, "target %u", inspection->intent.target.index);
    for (int i = 0; i < COUNT_OF(causes); i++)
        if (causes[i](&explanation)) return;
}
