// One player's machine. It never waits for the other's input: it guesses, and when a guess turns out wrong it goes
// back to a snapshot and runs those steps again.
#ifndef ROLLBACK_PEER_H
#define ROLLBACK_PEER_H

#include "game.h"

#include <stdbool.h>

// It guesses at most this many steps, and so needs that many snapshots. Its rings cover both peers' leads.
enum { MOST_GUESSES = 12, HISTORY = 4 * MOST_GUESSES };

// Each repeats all the inputs that the other side has not acknowledged, so a lost one needs no sending again.
typedef struct packet {
    int32_t first, count; // the steps of `inputs`
    buttons inputs[HISTORY];
    int32_t received; // how many of the other's inputs the sender has
    int32_t settled;  // how many steps it has run with no guess
    uint64_t hash;    // of its world after those
} packet;

typedef struct peer {
    game game;
    int player;
    int32_t steps;        // that it has run
    int32_t received;     // inputs of the other player
    int32_t acknowledged; // its own inputs that the other has
    // Rings, by step. The last two hold the world before that step.
    buttons inputs[HISTORY][PLAYERS];
    uint64_t hashes[HISTORY];
    throng_snapshot *snapshots[MOST_GUESSES];
    int32_t rollbacks, repeated_steps, hashes_compared, hashes_differing;
} peer;

void peer_start(peer *self, int player, game game);

// Runs a step, unless it is too far ahead of what it has heard.
bool peer_advance(peer *self, buttons own);

packet peer_report(const peer *self);
void peer_receive(peer *self, const packet *heard);

#endif
