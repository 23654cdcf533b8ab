// The pass that advances status effects.
#ifndef THRONG_GAMEPLAY_COMBAT_STATUS_TIMERS_H
#define THRONG_GAMEPLAY_COMBAT_STATUS_TIMERS_H

#include "gameplay/combat/projectiles.h"

// Counts every agent's timers down by a step: fades knockback, deals burn damage, and lands or fires the attacks whose
// wind-up ends.
void thg_update_status_effects(const weapon_context *weapons);

#endif
