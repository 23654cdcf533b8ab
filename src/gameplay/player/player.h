// The player's move through a crowd.
#ifndef THRONG_GAMEPLAY_PLAYER_PLAYER_H
#define THRONG_GAMEPLAY_PLAYER_PLAYER_H

#include "gameplay/gameplay.h"
#include "throng/player.h"

// The def must have passed its table.
throng_player_move thg_resolve_player_move(const playing *game, const throng_player_def *def);

#endif
