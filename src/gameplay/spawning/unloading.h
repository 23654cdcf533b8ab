// Unloading: what happens to an agent whose ground has been taken away, as when a level streams out.
#ifndef THRONG_GAMEPLAY_SPAWNING_UNLOADING_H
#define THRONG_GAMEPLAY_SPAWNING_UNLOADING_H

#include "gameplay/spawning/population.h"

// Whether the world has a navigation surface, and neither that nor a collider is under an agent that walks.
bool thg_has_lost_ground(const crowd *crowd, const crowd_step *step, int32_t slot);

// Freezes or despawns an agent, as `navigation.unloading` says. There must be room for one more archetype variant.
void thg_unload_agent(const population_context *population, int32_t slot);

#endif
