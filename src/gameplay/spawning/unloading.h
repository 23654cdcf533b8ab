// Agents whose ground has been taken away.
#ifndef THRONG_PLAY_UNLOADING_H
#define THRONG_PLAY_UNLOADING_H

#include "play/play.h"

// Whether there is a surface, and neither that nor a collider carries an agent.
bool has_lost_ground(const playing *game, int32_t slot);

// Freezes or despawns it, as the settings say. There must be room for one more form.
void unload_agent(const playing *game, int32_t slot);

#endif
