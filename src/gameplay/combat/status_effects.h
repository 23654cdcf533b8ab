// The timers that run on an agent, and the blows that start them.
#ifndef THRONG_GAMEPLAY_COMBAT_STATUS_EFFECTS_H
#define THRONG_GAMEPLAY_COMBAT_STATUS_EFFECTS_H

#include "gameplay/gameplay.h"

// An agent's condition, or one with no timer running.
static inline const status_effects *status_effects_of(const gameplay *play, const crowd *crowd, int32_t slot)
{
    static const status_effects none;
    uint32_t number = crowd->agents.gameplay_states[crowd->agents.now.bodies[slot].index].status_effects;
    return number ? &play->status_effects.items[number - 1] : &none;
}

// An agent's condition, which it is given if it has none. There must be room for one more.
status_effects *thg_get_or_add_status_effects(const playing *game, int32_t slot);

// The game's own speed multiplier for an agent.
static inline float get_base_speed_multiplier(const gameplay *play, const crowd *crowd, int32_t slot)
{
    bool has_one = crowd->agents.gameplay_states[crowd->agents.now.bodies[slot].index].status_effects;
    return has_one ? status_effects_of(play, crowd, slot)->base_speed_multiplier
                   : crowd->agents.now.steering_states[slot].speed_multiplier;
}
void thg_set_base_speed_multiplier(const playing *game, int32_t slot, float pace);

// Puts an agent's condition into effect on its speed.
void thg_apply_status_effects_to_speed(const playing *game, int32_t slot, const status_effects *state);

typedef struct damage_hit {
    const throng_damage *damage;
    instigator instigator;
    float scale;    // of its amount and its impulses
    vec3 point;     // where it lands
    vec3 direction; // a unit vector, or zero
    int32_t hitbox;
    bool from_game; // it applies even when the rules only report
} damage_hit;

// Makes room for all that this many blows can bring about. False when that is refused.
bool thg_reserve_for_hits(const playing *game, int32_t count);

// Deals a blow, which has been prepared for, to an agent, a target or a prop. One that is gone is passed over.
void thg_apply_hit(const playing *game, throng_ref victim, const damage_hit *struck);

// Has an agent whose wind-up is over hit its victim, if that is still in reach.
void thg_land_melee_attack(const playing *game, int32_t slot, throng_ref victim);

// Likewise, fire at where it is going.
void thg_fire_ranged_attack(const playing *game, int32_t slot, throng_ref victim);

// Has an agent that has a foe begin whatever attack it can.
void thg_attack_foe(const playing *game, int32_t slot);

typedef struct attack_timing {
    bool enabled;
    float wind_up, recovery, cooldown, speed_multiplier;
} attack_timing;

// Of the swing or the shot that an agent is in.
static inline attack_timing current_attack_timing(const throng_archetype_def *def, const status_effects *state)
{
    const throng_swing_attack *swing = &def->attack.swing;
    const throng_ranged_attack *shot = &def->attack.ranged;
    return state->flags & EFFECT_RANGED_ATTACK
               ? (attack_timing){shot->enabled, shot->wind_up, shot->recovery, shot->cooldown, shot->pace}
               : (attack_timing){swing->enabled, swing->wind_up, swing->recovery, swing->cooldown, swing->pace};
}

// If its archetype has one. There must be room.
void thg_add_corpse(gameplay *play, const crowd *crowd, int32_t slot, vec3 velocity);

// Moves the corpses, and takes away those whose time is up.
void thg_update_corpses(const playing *game);

// A speed gained by a blow, which shoves those in its way.
void thg_apply_knockback(const playing *game, int32_t slot, vec2 gain);

#endif
