// Spawning, changing, relocating and despawning agents, outside the sweep.
#ifndef THRONG_CROWD_STORAGE_LIFECYCLE_H
#define THRONG_CROWD_STORAGE_LIFECYCLE_H

#include "crowd/crowd.h"
#include "nav/modifiers/footprints.h"

// Adds an agent at a position. There must be room, and the def's archetype must exist. `facing` is packed.
throng_agent_id thg_crowd_spawn(crowd *crowd, const crowd_step *step, const throng_spawn_def *def, uint32_t facing,
                                world_pos position);
// Gives an agent another archetype variant. thg_archetypes_reserve_variants must have made room for two, unless the
// change only ends a drive.
void thg_crowd_set_variant(crowd *crowd, int32_t slot, archetype_variant next);
// As thg_crowd_set_variant, for a change that the game asks for. The agent also keeps its share of health, finds ground
// where its new body fits, and chooses its goal again.
void thg_crowd_transform_agent(crowd *crowd, const crowd_step *step, int32_t slot, archetype_variant next);
// As thg_crowd_set_variant, for a change of drive alone.
void thg_crowd_set_drive(crowd *crowd, int32_t slot, int32_t drive);
// Ends an agent's fight, if it is in one, so that it goes for its goal again.
void thg_crowd_clear_hostile(crowd *crowd, int32_t slot);

// The shape that an agent has when nothing drives it.
static inline const body_shape *undriven_shape(const crowd *crowd, int32_t slot)
{
    archetype_variant variant = variant_of(&crowd->archetypes, &crowd->agents.now.bodies[slot]);
    return &crowd->archetypes.shapes[thg_archetypes_find_variant(
        &crowd->archetypes, (archetype_variant){variant.base, variant.size_step, 0})];
}

// Puts an agent at rest at a position. That takes it off a link, and unfreezes it if its ground was unloaded.
void thg_crowd_relocate(crowd *crowd, int32_t slot, world_pos position);
// Removes an agent. The agent in the last slot moves into its slot.
void thg_crowd_despawn(crowd *crowd, int32_t slot);

// Moves a position to the nearest ground where a body fits, within `max_distance` metres. False when there is none.
bool thg_find_standing_place(const crowd_step *step, const body_shape *shape, world_pos *position, float max_distance);

// Moves each agent in a modifier's footprint out by the shortest way that no wall blocks. An agent with no such way
// stays.
void thg_crowd_evict_from_footprint(crowd *crowd, const crowd_step *step, const modifier_footprint *footprint);

#endif
