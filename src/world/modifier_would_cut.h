// Tests whether a flow modifier would cut points off from a target.
#ifndef THRONG_WORLD_MODIFIER_WOULD_CUT_H
#define THRONG_WORLD_MODIFIER_WOULD_CUT_H

#include "world/command_array.h"
#include "world/world.h"

// Writes to `cut_off` the index of the first point that has a route to the target now, but would have none with the
// proposed footprint, or else -1. The points are in the game's units. Returns false when out of memory.
bool thg_world_find_cut_off_point(const throng_world *world, modifier_footprint proposed, const target *goal,
                                  const throng_archetype_def *agent, command_array points, int32_t *cut_off);

// The agents that have no route to the target that they were sent to, or else to any that they may choose.
typedef struct cut_off_agents {
    int32_t count;
    throng_agent_id first;
    const target *target; // One that the first agent cannot reach.
} cut_off_agents;

// Finds the cut-off agents of a declared archetype. The world must have a surface. Returns false when out of memory.
bool thg_world_find_cut_off_agents(const throng_world *world, int32_t archetype, cut_off_agents *found);

#endif
