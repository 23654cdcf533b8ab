// The timers that run on an agent, and the blows that start them.
#ifndef THRONG_PLAY_CONDITIONS_H
#define THRONG_PLAY_CONDITIONS_H

#include "play/play.h"

// An agent's condition, or one with no timer running.
static inline const condition *read_condition(const play *play, const crowd *crowd, int32_t slot)
{
    static const condition none;
    uint32_t number = crowd->agents.vitals[crowd->agents.now.bodies[slot].index].condition;
    return number ? &play->conditions.items[number - 1] : &none;
}

// An agent's condition, which it is given if it has none. There must be room for one more.
condition *take_condition(const playing *game, int32_t slot);

// The game's own speed multiplier for an agent.
static inline float own_pace(const play *play, const crowd *crowd, int32_t slot)
{
    bool has_one = crowd->agents.vitals[crowd->agents.now.bodies[slot].index].condition;
    return has_one ? read_condition(play, crowd, slot)->own_pace : crowd->agents.now.minds[slot].speed_multiplier;
}
void set_own_pace(const playing *game, int32_t slot, float pace);

// Puts an agent's condition into effect on its speed.
void apply_pace(const playing *game, int32_t slot, const condition *state);

typedef struct blow {
    const throng_damage *damage;
    blame blame;
    float share;    // of its amount and its impulses
    vec3 point;     // where it lands
    vec3 direction; // a unit vector, or zero
    int32_t hitbox;
    bool by_game; // it applies even when the rules only report
} blow;

// Makes room for all that this many blows can bring about. False when that is refused.
bool prepare_blows(const playing *game, int32_t count);

// Deals a blow, which has been prepared for, to an agent, a target or a prop. One that is gone is passed over.
void deal_blow(const playing *game, throng_ref victim, const blow *struck);

// Has an agent whose wind-up is over hit its victim, if that is still in reach.
void land_swing(const playing *game, int32_t slot, throng_ref victim);

// Likewise, fire at where it is going.
void loose_shot(const playing *game, int32_t slot, throng_ref victim);

// Has an agent that has a foe begin whatever attack it can.
void attack_foe(const playing *game, int32_t slot);

typedef struct attack_timing {
    bool enabled;
    float wind_up, recovery, cooldown, pace;
} attack_timing;

// Of the swing or the shot that an agent is in.
static inline attack_timing timing_of(const throng_archetype_def *def, const condition *state)
{
    const throng_swing_attack *swing = &def->attack.swing;
    const throng_ranged_attack *shot = &def->attack.ranged;
    return state->flags & CONDITION_SHOOTING
               ? (attack_timing){shot->enabled, shot->wind_up, shot->recovery, shot->cooldown, shot->pace}
               : (attack_timing){swing->enabled, swing->wind_up, swing->recovery, swing->cooldown, swing->pace};
}

// If its archetype has one. There must be room.
void leave_corpse(play *play, const crowd *crowd, int32_t slot, vec3 velocity);

// Moves the corpses, and takes away those whose time is up.
void age_corpses(const playing *game);

// A speed gained by a blow, which shoves those in its way.
void knock_agent(const playing *game, int32_t slot, vec2 gain);

#endif
