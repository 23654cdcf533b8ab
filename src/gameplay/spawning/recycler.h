// The pressure recycler.
#ifndef THRONG_GAMEPLAY_SPAWNING_RECYCLER_H
#define THRONG_GAMEPLAY_SPAWNING_RECYCLER_H

#include "gameplay/spawning/spawn_points.h"

static inline bool is_player(const throng_target_def *def, const throng_recycler_settings *settings)
{
    return def->enabled && !def->destination && (settings->player_mask >> def->layer & 1);
}

// A point in the arc ahead of a player, from the player.
vec2 thg_random_front_offset(const throng_recycler_settings *settings, vec2 forward, rng_state *state);

// The unit vector that is forward for the target at an index.
vec2 thg_player_forward(const playing *game, uint32_t index);

#endif
