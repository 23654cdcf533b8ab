// A monkey at the API: seeded random calls of every kind that changes a world, some of them bad. All that it knows it
// reads from the world, so a copy of it makes the same calls on a copy of that. It needs only the core library.
#ifndef THRONG_TESTS_SUPPORT_MONKEY_H
#define THRONG_TESTS_SUPPORT_MONKEY_H

#include "support/dice.h"
#include "throng/throng.h"

// Its first MONKEY_OPENING calls furnish a world.
enum { MONKEY_CAPACITY = 120, MONKEY_OPENING = 7, EVENT_ARRAYS = sizeof(throng_events) / sizeof(throng_event_array) };

// Start with only the dice set, on an empty world.
typedef struct monkey {
    dice dice;
    int32_t calls;
    throng_bool seldom_steps;
    uint64_t digest; // of every status, id, event and reading that it has been given, and of the hashes between
    int32_t events[EVENT_ARRAYS];
} monkey;

throng_status monkey_call(monkey *self, throng_world *world);

#endif
