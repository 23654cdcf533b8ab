// Putting agents into the level, and taking them out, outside the sweep.
#ifndef THRONG_CROWD_LIFE_H
#define THRONG_CROWD_LIFE_H

#include "crowd/crowd.h"
#include "nav/stamps.h"

// There must be room, and the def's archetype must exist. `facing` is packed.
throng_agent_id crowd_spawn(crowd *crowd, const crowd_step *step, const throng_spawn_def *def, uint32_t facing,
                            place at);
void crowd_relocate(crowd *crowd, int32_t slot, place at);
// The agent in the last slot takes its own.
void crowd_despawn(crowd *crowd, int32_t slot);

// Moves a place to the nearest ground where a body fits, within `reach` metres. False when there is none.
bool find_room(const crowd_step *step, const shape *shape, place *at, float reach);

// Moves each agent under a stamp out by the shortest way that no wall blocks. One with no such way stays.
void crowd_evict(crowd *crowd, const crowd_step *step, const stamp *outline);

#endif
