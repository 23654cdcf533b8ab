// Putting agents into the level, and taking them out, outside the sweep.
#ifndef THRONG_CROWD_LIFE_H
#define THRONG_CROWD_LIFE_H

#include "crowd/crowd.h"
#include "nav/stamps.h"

// There must be room, and the def's archetype must exist. `facing` is packed.
throng_agent_id crowd_spawn(crowd *crowd, const crowd_step *step, const throng_spawn_def *def, uint32_t facing,
                            place at);
// Gives an agent another form. archetypes_make_room must have made room for two, unless it only hands it back.
void crowd_reform(crowd *crowd, int32_t slot, form next);
void crowd_drive(crowd *crowd, int32_t slot, int32_t drive);
void crowd_drop_foe(crowd *crowd, int32_t slot);

// The shape that an agent has when nothing drives it.
static inline const shape *free_shape(const crowd *crowd, int32_t slot)
{
    form own = form_of(&crowd->archetypes, &crowd->agents.now.bodies[slot]);
    return &crowd->archetypes.shapes[archetypes_find(&crowd->archetypes, (form){own.base, own.size_step, 0})];
}

// It takes one off a link, and thaws one whose ground was unloaded.
void crowd_relocate(crowd *crowd, int32_t slot, place at);
// The agent in the last slot takes its own.
void crowd_despawn(crowd *crowd, int32_t slot);

// Moves a place to the nearest ground where a body fits, within `reach` metres. False when there is none.
bool find_room(const crowd_step *step, const shape *shape, place *at, float reach);

// Moves each agent under a stamp out by the shortest way that no wall blocks. One with no such way stays.
void crowd_evict(crowd *crowd, const crowd_step *step, const stamp *under);

#endif
