// The player's move through a crowd.
#ifndef THRONG_PLAY_PLAYER_H
#define THRONG_PLAY_PLAYER_H

#include "play/play.h"
#include "throng/player.h"

// The def must have passed its table.
throng_player_move move_player(const playing *game, const throng_player_def *def);

#endif
