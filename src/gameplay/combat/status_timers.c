// Advances each agent's status effects by a step, and acts on the timers that end.
#include "gameplay/combat/status_timers.h"

#include "gameplay/combat/attacks.h"
#include "gameplay/combat/knockback.h"
#include "gameplay/combat/retaliation.h"

// Seconds between the hits of a burn.
#define BURN_TICK 0.25f

// Moves an attack on through its wind-up and its recovery. Returns whether the wind-up has just ended.
static bool advance_attack(const throng_archetype_def *def, status_effects *effects, float timestep)
{
    attack_timing timing = current_attack_timing(def, effects);
    bool is_interrupted = effects->stun_time > 0 || !timing.enabled;
    effects->attack_time = count_down(effects->attack_time, timestep);
    if (effects->attack_time > 0 && !is_interrupted) return false;
    if (is_interrupted || (effects->flags & EFFECT_RECOVERING)) {
        effects->flags &= ~(uint32_t)(EFFECT_ATTACKING | EFFECT_RECOVERING | EFFECT_RANGED_ATTACK | EFFECT_PURSUING);
        effects->attack_time = 0;
        effects->cooldown = timing.cooldown;
        return false;
    }
    effects->flags |= EFFECT_RECOVERING;
    effects->attack_time = timing.recovery;
    return true;
}

// Deals a burn's damage at each tick, and when it ends. This may kill the agent.
static void advance_burn(const damage_context *context, int32_t slot, status_effects *effects)
{
    float timestep = context->settings->timestep;
    effects->burn_unapplied_time += timestep;
    effects->burn_time = count_down(effects->burn_time, timestep);
    if (effects->burn_time > 0 && effects->burn_unapplied_time < BURN_TICK - timestep / 2) return;
    throng_damage damage = {effects->burn * effects->burn_unapplied_time, .tag = effects->burn_tag};
    effects->burn_unapplied_time = 0;
    if (effects->burn_time == 0) effects->burn = 0;
    damage_hit hit = {&damage, effects->burn_instigator, .scale = 1, .point = agent_centre(context->crowd, slot),
                      .from_game = true};
    thg_apply_hit(context, throng_agent_ref(agents_id_at(&context->crowd->agents, slot)), &hit);
}

static void advance_effects(const weapon_context *weapons, status_effects *effects)
{
    crowd *crowd = weapons->damage.crowd;
    const throng_settings *settings = weapons->damage.settings;
    int32_t slot = (int32_t)crowd->agents.ids.links[effects->agent];
    float *timers[] = {&effects->cooldown,  &effects->contact_cooldown,  &effects->hit_time,
                       &effects->stun_time, &effects->invulnerable_time, &effects->slow_time};
    for (int i = 0; i < COUNT_OF(timers); i++) *timers[i] = count_down(*timers[i], settings->timestep);
    if (effects->retaliation_time > 0) thg_advance_retaliation(crowd, slot, effects, settings->timestep);
    if (effects->call_cooldown > 0) {
        effects->call_cooldown = count_down(effects->call_cooldown, settings->timestep);
        // A call goes unanswered if its archetype has lost its call radius meanwhile.
        if (effects->call_cooldown == 0) effects->flags &= ~(uint32_t)EFFECT_CALLING;
    }
    if (effects->slow_time == 0) effects->slow = 0;
    if (effects->flags & EFFECT_KNOCKED_BACK) thg_decay_knockback(crowd, settings, slot, effects);
    bool strikes =
        (effects->flags & EFFECT_ATTACKING) && advance_attack(crowd_def_at(crowd, slot), effects, settings->timestep);
    thg_apply_status_effects_to_speed(crowd, slot, effects);
    if (effects->burn > 0) advance_burn(&weapons->damage, slot, effects);
    // The attack comes last, because a hit on another agent can move both the slots and the list of effects.
    if (!strikes || (effects->flags & EFFECT_AGENT_REMOVED)) return;
    if (effects->flags & EFFECT_RANGED_ATTACK)
        thg_fire_ranged_attack(weapons, slot, effects->victim);
    else
        thg_land_melee_attack(&weapons->damage, &weapons->scenery, slot, effects->victim);
}

void thg_update_status_effects(const weapon_context *weapons)
{
    status_effects_list *list = weapons->damage.status_effects;
    // Entries that this pass adds wait for the next step. Each agent may cause two hits: its burn and its attack.
    for (int32_t i = 0, count = list->count; i < count; i++)
        if (!(list->items[i].flags & EFFECT_AGENT_REMOVED) && thg_reserve_for_hits(&weapons->damage, 2))
            advance_effects(weapons, &list->items[i]);
    thg_compact_status_effects(list, &weapons->damage.crowd->agents);
}
