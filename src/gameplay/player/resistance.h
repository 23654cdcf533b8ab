// How much the bodies round a player resist its move.
#ifndef THRONG_GAMEPLAY_PLAYER_RESISTANCE_H
#define THRONG_GAMEPLAY_PLAYER_RESISTANCE_H

#include "base/maths_3d.h"
#include "throng/player.h"

// The gap that counts as touching, in metres.
#define TOUCH_GAP 0.1f
enum { MAX_NEIGHBOURS = 48 };

// An agent near the player. Lengths are in metres.
typedef struct neighbour {
    vec2 offset; // From the player to the agent.
    vec2 heading;
    float radius, radius_sum, gap;
    float focus_gap; // The gap that there would be with the player at the neighbourhood's focus.
    float give;      // How far a shove may overlap it; 0 unless it can be moved, and touched the player at the start.
    float inverse_mass; // Zero when it is immovable.
    uint32_t index;
} neighbour;

// The shares of a wanted move that a player makes. Their sum is at most 1.
typedef struct move_shares {
    float shove; // This share goes on into the bodies that it touches.
    float slide; // This share goes only round them.
} move_shares;

// Weighs up to MAX_NEIGHBOURS bodies against the move in a def.
move_shares thg_shares_of_player_move(const neighbour *bodies, int32_t count, const throng_player_def *def);

#endif
