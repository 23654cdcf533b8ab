// Putting agents into the level, and taking them out, outside the sweep.
#ifndef THRONG_CROWD_STORAGE_LIFECYCLE_H
#define THRONG_CROWD_STORAGE_LIFECYCLE_H

#include "crowd/crowd.h"
#include "nav/modifiers/footprints.h"

// There must be room, and the def's archetype must exist. `facing` is packed.
throng_agent_id thg_crowd_spawn(crowd *crowd, const crowd_step *step, const throng_spawn_def *def, uint32_t facing,
                                world_pos at);
// Gives an agent another form. archetypes_make_room must have made room for two, unless it only hands it back.
void thg_crowd_set_variant(crowd *crowd, int32_t slot, archetype_variant next);
void thg_crowd_set_drive(crowd *crowd, int32_t slot, int32_t drive);
void thg_crowd_clear_hostile(crowd *crowd, int32_t slot);

// The shape that an agent has when nothing drives it.
static inline const body_shape *undriven_shape(const crowd *crowd, int32_t slot)
{
    archetype_variant own = variant_of(&crowd->archetypes, &crowd->agents.now.bodies[slot]);
    return &crowd->archetypes.shapes[thg_archetypes_find_variant(&crowd->archetypes,
                                                                 (archetype_variant){own.base, own.size_step, 0})];
}

// It takes one off a link, and thaws one whose ground was unloaded.
void thg_crowd_relocate(crowd *crowd, int32_t slot, world_pos at);
// The agent in the last slot takes its own.
void thg_crowd_despawn(crowd *crowd, int32_t slot);

// Moves a place to the nearest ground where a body fits, within `reach` metres. False when there is none.
bool thg_find_standing_place(const crowd_step *step, const body_shape *shape, world_pos *at, float reach);

// Moves each agent under a stamp out by the shortest way that no wall blocks. One with no such way stays.
void thg_crowd_evict_from_footprint(crowd *crowd, const crowd_step *step, const modifier_footprint *under);

#endif
