// Agents whose ground has been taken away.
#ifndef THRONG_GAMEPLAY_SPAWNING_UNLOADING_H
#define THRONG_GAMEPLAY_SPAWNING_UNLOADING_H

#include "gameplay/gameplay.h"

// Whether there is a surface, and neither that nor a collider carries an agent.
bool thg_has_lost_ground(const playing *game, int32_t slot);

// Freezes or despawns it, as the settings say. There must be room for one more form.
void thg_unload_agent(const playing *game, int32_t slot);

#endif
