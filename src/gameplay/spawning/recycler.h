// The pressure recycler.
#ifndef THRONG_PLAY_RECYCLER_H
#define THRONG_PLAY_RECYCLER_H

#include "play/spots.h"

static inline bool is_player(const throng_target_def *def, const throng_recycler_settings *settings)
{
    return def->enabled && !def->destination && (settings->player_mask >> def->layer & 1);
}

// A point in the arc ahead of a player, from the player.
vec2 draw_front_offset(const throng_recycler_settings *settings, vec2 forward, lots *state);

// The unit vector that is forward for the target at an index.
vec2 player_forward(const playing *game, uint32_t index);

#endif
