// One sentence on why an agent is not moving, or is going where it is. Causes are tried from the most binding down.
#include "debug/inspector.h"
#include "gameplay/combat/status_effects.h"

#include <stdarg.h>
#include <stdio.h>

// Allowed less than this share of the speed that it wants, an agent is held up.
#define HELD_UP 0.5f

typedef struct account {
    const inspected_agent *agent;
    const throng_inspection *panels;
    char target[THRONG_NAME_SIZE + 2]; // what to call it
    char *why;
} account;

// Always true, for "a cause has been found".
PRINTF_LIKE(2) static bool say(const account *account, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(account->why, THRONG_WHY_SIZE, format, arguments);
    va_end(arguments);
    return true;
}

static bool steers(const account *account, throng_behaviour behaviour)
{
    return account->panels->steering.behaviours[behaviour].magnitude > 0;
}

static bool explain_drive(const account *account)
{
    const throng_intent_panel *intent = &account->panels->intent;
    const link_traversal *crossing = thg_specimen_transit(account->agent);
    if (intent->state == THRONG_STATE_DRIVEN)
        return say(account, "The game drives its %s.",
                   intent->drive == THRONG_DRIVE_POSITION ? "position" : "velocity");
    if (intent->state == THRONG_STATE_UNLOADED)
        return say(account, "It is frozen, since its ground has been unloaded.");
    if (intent->state == THRONG_STATE_ON_LINK && crossing)
        return say(account, "It is %s link %u on its way to %s.",
                   crossing->has_entered ? "crossing" : "the next to cross", crossing->link.index, account->target);
    return account->agent->def->passive && say(account, "It does nothing, since its archetype is passive.");
}

static bool explain_fight(const account *account)
{
    const throng_intent_panel *intent = &account->panels->intent;
    const throng_steering_panel *steering = &account->panels->steering;
    if (intent->state != THRONG_STATE_FIGHTING) return false;
    if (!intent->hostile.generation) return say(account, "The hostile that it fought is gone.");
    if (steering->blocker.generation && steering->blocker.index != intent->hostile.index &&
        steering->allowed_speed < HELD_UP * steering->wanted_speed)
        return say(account, "It has broken off for hostile agent %u, and is behind agent %u.", intent->hostile.index,
                   steering->blocker.index);
    return say(account, "It has broken off to fight hostile agent %u.", intent->hostile.index);
}

static bool explain_helplessness(const account *account)
{
    const inspected_agent *agent = account->agent;
    if (agent->def->immovable) return say(account, "It stays where it is, since its archetype is immovable.");
    if (agent->body->status & STATUS_CLIMBING) return say(account, "It is climbing on the body that blocks its way.");
    if ((agent->body->status & STATUS_ALOFT) && agent->body->y <= agent->world->settings.grounding.kill_height)
        return say(account, "It has fallen to the kill height.");
    if (agent->world->crowd.agents.vertical_states[agent->id.index].fall_speed > 0)
        return say(account, "It is falling, since the probe finds no ground within a step below it.");
    const status_effects *state = status_effects_of(&agent->world->gameplay, &agent->world->crowd,
                                                    agents_slot_of(&agent->world->crowd.agents, agent->id));
    if (state->flags & EFFECT_KNOCKED_BACK) return say(account, "It has been knocked back.");
    if (state->stun_time > 0) return say(account, "It is stunned for another %.2f s.", (double)state->stun_time);
    if (state->flags & EFFECT_ATTACKING)
        return say(account, "It is %s a %s at %s %u.",
                   state->flags & EFFECT_RECOVERING ? "recovering from" : "winding up",
                   state->flags & EFFECT_RANGED_ATTACK ? "shot" : "swing", throng_kind_name(state->victim.kind),
                   state->victim.index);
    if (state->slow == 1) return say(account, "It is frozen by a blow for another %.2f s.", (double)state->slow_time);
    if (agent->mind->speed_multiplier == 0) return say(account, "It is frozen, since its speed multiplier is 0.");
    if (agent->def->movement.max_speed.max == 0) return say(account, "It cannot walk, since its max speed is 0.");
    if (account->panels->surrender.surrendered)
        return say(account, "It has surrendered to the crush, and is carried until at most %d bodies are round it.",
                   account->panels->surrender.settings.exit_count);
    if (account->panels->dormancy.asleep && !agent->body->heading)
        return say(account, "It is asleep, since it has nothing to do.");
    return account->panels->dormancy.asleep && say(account, "It is asleep, since its way was blocked for %.3g s.",
                                                   (double)account->panels->dormancy.settings.window);
}

static const char *why_no_target(const account *account)
{
    const inspected_agent *agent = account->agent;
    const crowd *crowd = &agent->world->crowd;
    const target *ordered = targets_find(&crowd->targets, crowd->agents.target_overrides[agent->id.index]);
    if (ordered && !ordered->def.enabled) return "the target that it was sent to is disabled";
    if (account->panels->targets.registered == 0) return "the world has no targets";
    if (!agent->traced) return "it has yet to choose a target";
    if (ordered) return "the target that it was sent to holds no slot";
    if (account->panels->targets.active == 0) return "no target is chased";
    return "its target mask allows none of the chased targets";
}

static bool explain_lack_of_target(const account *account)
{
    const inspected_agent *agent = account->agent;
    if (agent->goal) return false;
    const char *doing = steers(account, THRONG_BEHAVIOUR_GROUP_PULL) ? "keeps with its group"
                        : agent->mind->flags & STEERING_WANDERING    ? "wanders"
                                                                     : "stands idle";
    return say(account, "It %s, since %s.", doing, why_no_target(account));
}

static bool explain_orders(const account *account)
{
    const inspected_agent *agent = account->agent;
    bool pulled = account->panels->steering.control.magnitude > 0;
    if ((agent->body->status & STATUS_EXTERNAL_STEERING) && !agent->goal) return say(account, "The game steers it.");
    if (!(agent->body->status & STATUS_HOLDING)) return false;
    return say(account, pulled ? "It is returning to the position that it holds." : "It holds its position.");
}

static bool explain_journey_end(const account *account)
{
    const inspected_agent *agent = account->agent;
    throng_travel travel = account->panels->intent.travel;
    if (travel == THRONG_TRAVEL_ARRIVED && agent->goal->destination)
        return say(account, "It has arrived at %s, and is %.1f m from its centre.", account->target,
                   (double)account->panels->intent.target_distance);
    if (travel != THRONG_TRAVEL_NO_ROUTE) return false;
    const char *doing = agent->def->behaviour.stay_without_route ? "it stays, as its profile tells it to"
                        : agent->body->status & STATUS_SETTLED   ? "it waits as near as it can get"
                                                                 : "it is going as near as it can";
    return say(account, "No route leads to %s for a body of radius %.3g m, so %s.", account->target,
               (double)agent->def->radius, doing);
}

static bool explain_lost_sight(const account *account)
{
    const throng_intent_panel *intent = &account->panels->intent;
    float sight = account->agent->def->behaviour.awareness.sight_distance;
    if (intent->state == THRONG_STATE_FOLLOWING_CROWD)
        return say(account, "It has lost sight of %s, and follows those who have not.", account->target);
    if (intent->awareness > 0 || !account->agent->traced) return false;
    if (intent->target_distance > sight)
        return say(account, "It is unaware of %s, which is %.1f m away, beyond its sight of %.4g m.", account->target,
                   (double)intent->target_distance, (double)sight);
    return say(account, "It is unaware of %s, which it has not seen past the walls.", account->target);
}

static bool explain_hold_up(const account *account)
{
    const throng_steering_panel *steering = &account->panels->steering;
    if (account->panels->dormancy.candidacy == THRONG_CANDIDACY_JUST_WOKEN)
        return say(account, "It has just woken, and will try again to reach %s.", account->target);
    if (account->panels->intent.state == THRONG_STATE_PRESSING) return false;
    if (steering->blocker.generation && steering->allowed_speed < HELD_UP * steering->wanted_speed) {
        const char *doing = account->agent->trace.blocker_is_oncoming             ? "stepping aside for oncoming"
                            : steering->slide_speed > steering->wanted_speed / 10 ? "sliding round"
                                                                                  : "queueing behind";
        return say(account, "It is %s agent %u on its way to %s.", doing, steering->blocker.index, account->target);
    }
    return account->panels->intent.travel == THRONG_TRAVEL_BLOCKED &&
           say(account, "It wants to reach %s, but a wall or the press of bodies holds it back.", account->target);
}

static bool explain_approach(const account *account)
{
    const inspected_agent *agent = account->agent;
    const throng_intent_panel *intent = &account->panels->intent;
    bool waits = agent->def->behaviour.approach.turn_taking.enabled && !(agent->mind->flags & STEERING_HAS_TURN);
    if (intent->state == THRONG_STATE_PRESSING && !agent->goal->destination)
        return say(account, waits ? "It is waiting for its turn at %s." : "It is pressing on %s.", account->target);
    if (intent->standoff_distance < 0)
        return say(account, "It is backing out to its standoff point by %s.", account->target);
    if (agent->trace.zone == ZONE_LINK)
        return say(account, "It is queueing for a link on its way to %s.", account->target);
    if (agent->trace.zone == ZONE_FIELD)
        return say(account, "It is following the route to %s, with %.1f m to go.", account->target,
                   (double)intent->standoff_distance);
    bool lacks_field = agent->trace.zone == ZONE_NO_FIELD && account->panels->flow.field_slot >= 0;
    return say(account, "It is heading straight for %s, %.1f m away%s.", account->target,
               (double)intent->target_distance, lacks_field ? ", since no field covers the spot where it is" : "");
}

// Personal space is left out: it only nudges.
static throng_behaviour strongest_behaviour(const throng_steering_panel *steering)
{
    throng_behaviour strongest = THRONG_BEHAVIOUR_APPROACH;
    for (throng_behaviour other = THRONG_BEHAVIOUR_IDLE; other < BEHAVIOUR_COUNT; other++)
        if (steering->behaviours[other].magnitude > steering->behaviours[strongest].magnitude) strongest = other;
    return strongest;
}

static bool explain_steering(const account *account)
{
    const throng_steering_panel *steering = &account->panels->steering;
    throng_behaviour strongest = strongest_behaviour(steering);
    throng_contribution pull = steering->behaviours[strongest];
    if (steering->control.magnitude > pull.magnitude)
        return say(account, "The game steers it, more strongly than %s draws it.", account->target);
    if (pull.silence == THRONG_SILENCE_OFF || pull.silence == THRONG_SILENCE_ISOLATED)
        return say(account, "Nothing draws it to %s, since approach is %s.", account->target,
                   pull.silence == THRONG_SILENCE_OFF ? "turned off" : "muted by isolation");
    if (!account->agent->traced) return say(account, "It will go for %s in the next step.", account->target);
    switch (strongest) {
    case THRONG_BEHAVIOUR_IDLE: return say(account, "It wanders, and is only now noticing %s.", account->target);
    case THRONG_BEHAVIOUR_RETREAT: return say(account, "It is keeping away from %s.", account->target);
    case THRONG_BEHAVIOUR_GROUP_PULL: return say(account, "It is drawn to the others that go for %s.", account->target);
    case THRONG_BEHAVIOUR_CATCH_UP: return say(account, "It is aiming at where %s will be.", account->target);
    case THRONG_BEHAVIOUR_ORBIT:
        return say(account, "It is %.1f m from %s, and wants to circle it at %.4g m.",
                   (double)account->panels->intent.target_distance, account->target,
                   (double)account->agent->def->behaviour.orbit.radius);
    default: return explain_approach(account);
    }
}

void thg_explain(const inspected_agent *agent, throng_inspection *inspection)
{
    static bool (*const causes[])(const account *) = {explain_drive,      explain_helplessness,   explain_fight,
                                                      explain_orders,     explain_lack_of_target, explain_journey_end,
                                                      explain_lost_sight, explain_hold_up,        explain_steering};
    account account = {.agent = agent, .panels = inspection, .why = inspection->why};
    const order *followed = order_in_slot(&agent->world->crowd.targets, status_goal_slot(agent->body->status));
    if (followed)
        (void)snprintf(account.target, sizeof account.target, followed->is_noise ? "noise %u" : "the point of order %u",
                       inspection->intent.order.index);
    else if (agent->target && agent->target->def.name[0])
        (void)snprintf(account.target, sizeof account.target, "\"%s\"", agent->target->def.name);
    else
        (void)snprintf(account.target, sizeof account.target, "target %u", inspection->intent.target.index);
    for (int i = 0; i < COUNT_OF(causes); i++)
        if (causes[i](&account)) return;
}
