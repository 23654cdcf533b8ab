// Resolves the player's move through a crowd.
#ifndef THRONG_GAMEPLAY_PLAYER_PLAYER_H
#define THRONG_GAMEPLAY_PLAYER_PLAYER_H

#include "base/params/params.h"
#include "gameplay/query/scenery.h"
#include "throng/player.h"

extern const throng_param_table thg_player_def_table;

// Returns the part of a wanted move that the crowd and the scenery allow. The def must have passed its table.
throng_player_move thg_resolve_player_move(const crowd *crowd, const scenery *scenery, const throng_player_def *def);

#endif
