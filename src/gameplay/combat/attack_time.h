// How much of an attack is still to come, for those who show it: the instance buffer and network updates.
#ifndef THRONG_GAMEPLAY_COMBAT_ATTACK_TIME_H
#define THRONG_GAMEPLAY_COMBAT_ATTACK_TIME_H

#include "gameplay/combat/status_effects.h"

// The seconds until an attacking agent has finished both its wind-up and its recovery.
static inline float attack_time_left(const throng_archetype_def *def, const status_effects *effects)
{
    return effects->attack_time +
           (effects->flags & EFFECT_RECOVERING ? 0 : current_attack_timing(def, effects).recovery);
}

#endif
