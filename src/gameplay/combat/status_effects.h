// The timers that run on an agent: its attack and cooldowns, the stun, slow, burn and knockback that hits cause,
// and its memory of who dealt them.
#ifndef THRONG_GAMEPLAY_COMBAT_STATUS_EFFECTS_H
#define THRONG_GAMEPLAY_COMBAT_STATUS_EFFECTS_H

#include "crowd/crowd.h"
#include "gameplay/timers.h"

// Who deals a hit, and who gets the credit for it: a projectile and its shooter, say.
typedef struct instigator {
    throng_ref source, owner;
} instigator;

enum {
    EFFECT_ATTACKING = 1,      // The agent is in an attack's wind-up or its recovery.
    EFFECT_RECOVERING = 2,     // The attack has struck, and is in its recovery.
    EFFECT_KNOCKED_BACK = 4,   // The agent slides, and does not steer.
    EFFECT_AGENT_REMOVED = 8,  // The agent is gone. The next update drops the entry.
    EFFECT_RANGED_ATTACK = 16, // The attack is a shot, and not a swing.
    EFFECT_PURSUING = 32,      // The swing began at a victim that was drawing away.
    EFFECT_CALLING = 64,       // The agent has called for help, and its neighbours have yet to hear.
};

// Times are in seconds left. Only an agent that has a timer running has an entry.
typedef struct status_effects {
    uint32_t agent; // The agent's index.
    uint32_t flags;
    // The speed multiplier that the game set. The effective one is in `steering_state`.
    float base_speed_multiplier;
    float attack_time; // Of the wind-up, or of the recovery.
    float cooldown, contact_cooldown;
    throng_ref victim; // What the attack is aimed at.
    float hit_time;    // Of the hit flash.
    float stun_time, invulnerable_time;
    float slow, slow_time;
    float burn, burn_time;
    float burn_unapplied_time; // The seconds of burning whose damage has not been dealt yet.
    instigator burn_instigator;
    int32_t burn_tag;
    throng_ref attacker; // Whom it remembers, or is calling for help against.
    float retaliation_time, call_cooldown;
} status_effects;

// An agent's `agent_gameplay_state` holds the position of its entry plus one, or 0 for none.
typedef LIST_OF(status_effects) status_effects_list;

// An agent's entry, or an all-zero one if it has none.
static inline const status_effects *status_effects_of(const status_effects_list *list, const crowd *crowd, int32_t slot)
{
    static const status_effects none;
    uint32_t number = crowd->agents.gameplay_states[crowd->agents.now.bodies[slot].index].status_effects;
    return number ? &list->items[number - 1] : &none;
}

// An agent's entry, which is added if it has none. The list must have room for one more.
status_effects *thg_get_or_add_status_effects(status_effects_list *list, crowd *crowd, int32_t slot);

// The speed multiplier that the game set for an agent, before any effect.
static inline float get_base_speed_multiplier(const status_effects_list *list, const crowd *crowd, int32_t slot)
{
    uint32_t number = crowd->agents.gameplay_states[crowd->agents.now.bodies[slot].index].status_effects;
    return number ? list->items[number - 1].base_speed_multiplier
                  : crowd->agents.now.steering_states[slot].speed_multiplier;
}

void thg_set_base_speed_multiplier(status_effects_list *list, crowd *crowd, int32_t slot, float multiplier);

// An agent's or a target's velocity on the ground, away from the agent in a slot, as a share of that agent's max speed.
// It is 0 for one that comes nearer, and for a stale id or anything else.
float thg_receding_share(const crowd *crowd, int32_t slot, throng_ref other);

// Works out an agent's effective speed multiplier from its effects. To be called whenever they change.
void thg_apply_status_effects_to_speed(crowd *crowd, int32_t slot, const status_effects *effects);

// Drops the entries of removed agents, and those with no timer running.
void thg_compact_status_effects(status_effects_list *list, agents *agents);

extern const record_type thg_status_effects_record;

// Checks loaded entries, and that they and the agents refer to each other.
bool thg_validate_status_effects(const status_effects_list *list, const agents *agents);

// What a swing and a ranged attack have in common. Times are in seconds.
typedef struct attack_timing {
    bool enabled;
    float wind_up, recovery, cooldown, speed_multiplier;
} attack_timing;

// The timing of the swing or the shot that an agent is making.
static inline attack_timing current_attack_timing(const throng_archetype_def *def, const status_effects *effects)
{
    const throng_swing_attack *swing = &def->attack.swing;
    const throng_ranged_attack *shot = &def->attack.ranged;
    return effects->flags & EFFECT_RANGED_ATTACK
               ? (attack_timing){shot->enabled, shot->wind_up, shot->recovery, shot->cooldown, shot->pace}
               : (attack_timing){swing->enabled, swing->wind_up, swing->recovery, swing->cooldown, swing->pace};
}

#endif
