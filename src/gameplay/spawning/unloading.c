#include "play/unloading.h"

#include "nav/surface.h"
#include "play/spots.h"

// Metres that an agent may be from ground that is still there.
#define UNLOADING_REACH 0.5f

bool has_lost_ground(const playing *game, int32_t slot)
{
    if (!game->step->navigator) return false;
    const surface *baked = navigator_surface(game->step->navigator);
    const shape *shape = free_shape(game->crowd, slot);
    place at = body_place(&game->crowd->agents.now.bodies[slot]);
    return !surface_covers(baked, surface_spot(baked, at.x, at.z)) && !shape->flying &&
           !find_room(game->step, shape, &at, UNLOADING_REACH);
}

void unload_agent(const playing *game, int32_t slot)
{
    if (game->step->settings->navigation.unloading == THRONG_UNLOAD_FREEZE) {
        crowd_drive(game->crowd, slot, DRIVE_UNLOADED);
        return;
    }
    announce_agent(game, EVENT_DESPAWNS, slot);
    play_remove_agent(game->play, game->crowd, slot);
}
