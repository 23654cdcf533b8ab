// Trigger volumes.
#ifndef THRONG_GAMEPLAY_TRIGGERS_TRIGGERS_H
#define THRONG_GAMEPLAY_TRIGGERS_TRIGGERS_H

#include "gameplay/gameplay.h"

// Where a volume's centre is. False when its carrier is gone.
bool thg_find_trigger_centre(const crowd *crowd, const trigger *volume, vec3 *centre);

static inline bool is_harmless(const throng_damage *damage)
{
    return damage->amount + damage->knockback + damage->launch + damage->stun_time + damage->slow + damage->burn == 0;
}

#endif
