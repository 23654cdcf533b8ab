// A thin client of the co-op shooter: its feed on the server, the bad network between, and its replica.
#ifndef GAMES_CLIENT_H
#define GAMES_CLIENT_H

#include "common.h"

// Delays are in steps.
enum { UPDATE_PERIOD = 3, LEAST_DELAY = 2, MOST_DELAY = 8, LOSS_PERCENT = 20, PACKET_BYTES = 1200, IN_FLIGHT = 8 };

typedef struct client {
    throng_feed *feed;
    throng_replica *replica;
    uint32_t random;
    int32_t sent, lost;
    struct {
        uint8_t bytes[PACKET_BYTES];
        size_t size;
        int32_t due; // 0 for none
        uint32_t answer;
        int32_t answer_due;
    } flying[IN_FLIGHT];
} client;

// The caller gives the replica's world its archetypes and colliders.
void client_connect(client *self, const throng_world *server, const throng_world_def *def, uint32_t seed);

// Does one step's sending, receiving and drawing.
void client_run(client *self, int32_t step, throng_vec3 viewer);

void client_disconnect(client *self);

#endif
