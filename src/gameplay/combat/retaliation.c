// Remembering attackers, and calling for help. The memory is one of an agent's status effects, so only those who have
// been hurt or called cost anything. fights.c takes up an attacker that is an agent.
#include "gameplay/combat/retaliation.h"

#include "crowd/orders/orders.h"
#include "crowd/targets/sight.h"

// The least time between two calls by one agent, in seconds.
#define CALL_INTERVAL 1.0f
// A new attacker takes the place of a living one only at less than this share of its distance.
#define NEARER_ATTACKER 0.75f

static const target *find_prey(const crowd *crowd, throng_ref ref)
{
    const target *found = ref.kind == THRONG_KIND_TARGET
                              ? targets_find(&crowd->targets, (throng_target_id){ref.index, ref.generation})
                              : NULL;
    return found && found->def.enabled && !found->def.destination ? found : NULL;
}

// Whether an attacker is one of an agent's hostiles, or prey that it may chase.
static bool is_enemy(const crowd *crowd, int32_t slot, throng_ref attacker)
{
    const throng_archetype_def *def = crowd_def_at(crowd, slot);
    if (def->passive) return false;
    int32_t other = agents_slot_of(&crowd->agents, throng_ref_agent(attacker));
    if (other >= 0) return other != slot && (crowd_shape_at(crowd, other)->layer_bit & def->attack.hostile_mask);
    const target *prey = find_prey(crowd, attacker);
    return prey && (def->target_mask >> prey->def.layer & 1);
}

// Metres from an agent to an attacker; infinite when that is gone.
static float distance_to(const crowd *crowd, int32_t slot, throng_ref attacker)
{
    const body *bodies = crowd->agents.now.bodies;
    int32_t other = agents_slot_of(&crowd->agents, throng_ref_agent(attacker));
    const target *prey = find_prey(crowd, attacker);
    if (other < 0 && !prey) return INFINITY;
    return vec2_length(world_pos_delta(body_place(&bodies[slot]),
                                       prey ? world_pos_from_vec3(prey->def.position) : body_place(&bodies[other])));
}

static bool has_override(const crowd *crowd, const body *body)
{
    return targets_find(&crowd->targets, crowd->agents.target_overrides[body->index]) != NULL;
}

bool thg_may_go_for_attacker(const crowd *crowd, int32_t slot)
{
    const body *body = &crowd->agents.now.bodies[slot];
    return !has_override(crowd, body) &&
           !leash_has_ended_chase(find_leash(&crowd->leashes, &crowd->agents, body->index));
}

// Whether an agent leaves its goal for prey that has hurt it: only other prey that it does not see, or a noise that
// does not distract.
static bool turns_to_prey(const crowd *crowd, int32_t slot, const target *prey)
{
    const body *body = &crowd->agents.now.bodies[slot];
    int32_t present = status_goal_slot(body->status);
    if (present < 0 || prey->slot < 0 || prey->slot == present ||
        !goal_is_open_to_all(&crowd->targets.goals[prey->slot]) || has_override(crowd, body))
        return false;
    const order *followed = agent_order(&crowd->targets, body);
    if (followed) return followed->is_noise && !followed->distracts;
    return !crowd->targets.goals[present].destination && !status_sees_target(body->status);
}

static void keep_aware_of_prey(crowd *crowd, int32_t slot, const target *prey)
{
    body *body = &crowd->agents.now.bodies[slot];
    steering_state *steering = &crowd->agents.now.steering_states[slot];
    if (prey->slot < 0 || prey->slot != status_goal_slot(body->status)) return;
    if (steering_awareness(steering) == 0) agent_wake(body, steering);
    steering_set_awareness(steering, 1);
}

// Whether an agent has any use for remembering an enemy. One that is in a fight of its own has none, nor has one that
// always sees its prey.
static bool would_remember(const crowd *crowd, int32_t slot, const status_effects *effects, throng_ref attacker)
{
    const body *body = &crowd->agents.now.bodies[slot];
    const throng_behaviour_profile *profile = &crowd_def_at(crowd, slot)->behaviour;
    if (effects->retaliation_time > 0)
        return refs_equal(attacker, effects->attacker) ||
               distance_to(crowd, slot, attacker) < NEARER_ATTACKER * distance_to(crowd, slot, effects->attacker);
    if (profile->stance.retaliation_time == 0 || (body->status & STATUS_FIGHTING) ||
        leash_has_ended_chase(find_leash(&crowd->leashes, &crowd->agents, body->index)))
        return false;
    return attacker.kind == THRONG_KIND_AGENT || profile->awareness.sight_distance < THRONG_UNLIMITED_SIGHT ||
           profile->awareness.walls_block_sight || has_sight_cone(&profile->awareness) || profile->stance.leash > 0;
}

static void remember(crowd *crowd, int32_t slot, status_effects *effects, throng_ref attacker)
{
    effects->attacker = attacker;
    effects->retaliation_time = crowd_def_at(crowd, slot)->behaviour.stance.retaliation_time;
    const target *prey = find_prey(crowd, attacker);
    if (!prey) return;
    if (turns_to_prey(crowd, slot, prey)) thg_crowd_set_goal(crowd, slot, prey->slot);
    keep_aware_of_prey(crowd, slot, prey);
}

void thg_note_attacker(crowd *crowd, int32_t slot, status_effects *effects, const instigator *instigator)
{
    throng_ref attacker = instigator->owner.kind ? instigator->owner : instigator->source;
    bool calls = crowd_def_at(crowd, slot)->behaviour.stance.call_radius > 0 && effects->call_cooldown == 0;
    bool remembers = would_remember(crowd, slot, effects, attacker);
    if ((!calls && !remembers) || !is_enemy(crowd, slot, attacker)) return;
    if (remembers) remember(crowd, slot, effects, attacker);
    if (!calls) return;
    if (effects->retaliation_time == 0) effects->attacker = attacker;
    effects->flags |= EFFECT_CALLING;
    effects->call_cooldown = CALL_INTERVAL;
}

void thg_advance_retaliation(crowd *crowd, int32_t slot, status_effects *effects, float timestep)
{
    effects->retaliation_time = count_down(effects->retaliation_time, timestep);
    if (!is_enemy(crowd, slot, effects->attacker) ||
        leash_has_ended_chase(find_leash(&crowd->leashes, &crowd->agents, effects->agent)))
        effects->retaliation_time = 0;
    const target *prey = find_prey(crowd, remembered_attacker(effects));
    if (prey) keep_aware_of_prey(crowd, slot, prey);
}

void thg_route_to_attacker(const damage_context *context, const crowd_step *step, int32_t slot)
{
    crowd *crowd = context->crowd;
    const status_effects *effects = status_effects_of(context->status_effects, crowd, slot);
    int32_t attacker = agents_slot_of(&crowd->agents, throng_ref_agent(remembered_attacker(effects)));
    if (attacker < 0 || !thg_may_go_for_attacker(crowd, slot)) return;
    // While the world has all the orders that it can hold, the agent waits for a later look.
    throng_status status = thg_crowd_investigate(crowd, step, context->allocator.heap, slot,
                                                 world_pos_to_vec3(body_place(&crowd->agents.now.bodies[attacker])),
                                                 effects->retaliation_time);
    note_allocation(context->allocator, status != THRONG_ERROR_MEMORY);
}

// Tells the friends round an agent of its attacker. They do not pass the call on.
static void call_neighbours(const damage_context *context, int32_t caller, throng_ref attacker, key_list *slots)
{
    crowd *crowd = context->crowd;
    const body_shape *caller_shape = crowd_shape_at(crowd, caller);
    world_pos from = body_place(&crowd->agents.now.bodies[caller]);
    float radius = crowd_def_at(crowd, caller)->behaviour.stance.call_radius;
    thg_list_nearby_agents(crowd, from, radius, slots, context->allocator);
    if (!STEP_RESERVE(context->status_effects, context->allocator, slots->count)) return;
    for (int32_t i = 0; i < slots->count; i++) {
        int32_t slot = (int32_t)slots->items[i];
        const body *body = &crowd->agents.now.bodies[slot];
        const body_shape *shape = crowd_shape_at(crowd, slot);
        const status_effects *present = status_effects_of(context->status_effects, crowd, slot);
        vec2 offset = world_pos_delta(from, body_place(body));
        if (slot == caller || vec3_length((vec3){offset.x, body->y - from.y, offset.z}) > radius ||
            (shape->hostile_mask & caller_shape->layer_bit) || (caller_shape->hostile_mask & shape->layer_bit) ||
            !would_remember(crowd, slot, present, attacker) || !is_enemy(crowd, slot, attacker))
            continue;
        remember(crowd, slot, thg_get_or_add_status_effects(context->status_effects, crowd, slot), attacker);
    }
}

void thg_answer_calls_for_help(const damage_context *context, key_list *slots)
{
    const crowd *crowd = context->crowd;
    status_effects_list *list = context->status_effects;
    bool any_calls = false;
    for (int32_t i = 0; i < crowd->archetypes.declared_count; i++)
        any_calls |= crowd->archetypes.items[i].def.behaviour.stance.call_radius > 0;
    for (int32_t i = 0; any_calls && i < list->count; i++) {
        status_effects *effects = &list->items[i];
        if ((effects->flags & (EFFECT_CALLING | EFFECT_AGENT_REMOVED)) != EFFECT_CALLING) continue;
        effects->flags &= ~(uint32_t)EFFECT_CALLING;
        call_neighbours(context, (int32_t)crowd->agents.ids.links[effects->agent], effects->attacker, slots);
    }
}
