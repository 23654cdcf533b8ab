// One direction of a bad network. It loses packets, delays each by its own time, and so reorders them.
#ifndef ROLLBACK_LINK_H
#define ROLLBACK_LINK_H

#include "peer.h"

// Delays are in ticks of 1/60 s.
enum { LEAST_DELAY = 3, MOST_DELAY = 9, LOSS_PERCENT = 20 };

// Start it with only the seed in `random`. It takes one packet a tick.
typedef struct lossy_link {
    uint32_t random;
    int32_t sent, lost;
    struct {
        packet contents;
        int32_t due; // 0 when the place is free
    } flying[MOST_DELAY + 1];
} lossy_link;

void link_send(lossy_link *self, int32_t tick, packet contents);

// Takes out one packet that has arrived, if there is any.
bool link_receive(lossy_link *self, int32_t tick, packet *arrived);

// A number below `bound`, from a linear congruential generator.
static inline int32_t random_below(uint32_t *state, uint32_t bound)
{
    *state = *state * 1664525u + 1013904223u;
    return (int32_t)((*state >> 16) % bound);
}

#endif
