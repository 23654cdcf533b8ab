// Finds the agents that have lost their ground, and freezes or despawns them.
#include "gameplay/spawning/unloading.h"

#include "crowd/storage/lifecycle.h"
#include "nav/surface/surface.h"

// An agent keeps its ground while any is left within this many metres.
#define GROUND_SEARCH_RADIUS 0.5f

bool thg_has_lost_ground(const crowd *crowd, const crowd_step *step, int32_t slot)
{
    if (!step->navigator) return false;
    const surface *baked = thg_navigator_surface(step->navigator);
    const body_shape *shape = undriven_shape(crowd, slot);
    world_pos position = body_place(&crowd->agents.now.bodies[slot]);
    return !thg_surface_covers(baked, surface_grid_point(baked, position.x, position.z)) && !shape->flying &&
           !thg_find_standing_place(step, shape, &position, GROUND_SEARCH_RADIUS);
}

void thg_unload_agent(const population_context *population, int32_t slot)
{
    if (population->step->settings->navigation.unloading == THRONG_UNLOAD_FREEZE)
        thg_crowd_set_drive(population->crowd, slot, DRIVE_UNLOADED);
    else
        thg_despawn_and_report(population, slot);
}
