// The game: two players run and shoot in a horde. All its state is in the world, so a snapshot of that is enough.
#ifndef ROLLBACK_GAME_H
#define ROLLBACK_GAME_H

#include <stdint.h>
#include <throng/throng.h>

enum { PLAYERS = 2 };

// What a player holds down during one step.
typedef uint8_t buttons;
enum { LEFT = 1, RIGHT = 2, UP = 4, DOWN = 8, FIRE = 16 };

typedef struct game {
    throng_world *world;
    throng_target_id players[PLAYERS];
} game;

// Peers may differ in their threads and instruction sets.
game game_start(int32_t threads, throng_simd simd);
void game_step(const game *self, const buttons inputs[PLAYERS]);

// Ends the program unless a call on the world has succeeded.
void game_check(const game *self, throng_status status);

#endif
