#include "gameplay/spawning/unloading.h"

#include "gameplay/spawning/spawn_points.h"
#include "nav/surface/surface.h"

// Metres that an agent may be from ground that is still there.
#define UNLOADING_REACH 0.5f

bool thg_has_lost_ground(const playing *game, int32_t slot)
{
    if (!game->step->navigator) return false;
    const surface *baked = thg_navigator_surface(game->step->navigator);
    const body_shape *shape = undriven_shape(game->crowd, slot);
    world_pos at = body_place(&game->crowd->agents.now.bodies[slot]);
    return !thg_surface_covers(baked, surface_grid_point(baked, at.x, at.z)) && !shape->flying &&
           !thg_find_standing_place(game->step, shape, &at, UNLOADING_REACH);
}

void thg_unload_agent(const playing *game, int32_t slot)
{
    if (game->step->settings->navigation.unloading == THRONG_UNLOAD_FREEZE) {
        thg_crowd_set_drive(game->crowd, slot, DRIVE_UNLOADED);
        return;
    }
    thg_raise_population_event(game, EVENT_DESPAWNS, slot);
    thg_remove_agent(game->play, game->crowd, slot);
}
