// One run through every feature: a busy scene, and then a monkey, on worlds that are often saved and loaded afresh.
#ifndef THRONG_TESTS_DETERMINISM_RUN_H
#define THRONG_TESTS_DETERMINISM_RUN_H

#include "support/monkey.h"

#include <stdbool.h>

// What a run went through, so that it cannot quietly stop covering a feature.
enum { DORMANT, SURRENDERED, REDUCED_TIER, CHEAP_TIER, ARRIVALS, TOUCHING, FEATURE_COUNT };

typedef struct outcome {
    uint64_t state_hash; // of every state, id and event on the way
    uint64_t save_hash;  // of every saved byte
    int64_t counts[FEATURE_COUNT], events[EVENT_ARRAYS];
} outcome;

// With `reloads`, it goes on from each save in a new world. It prints the cause of a failure.
bool run_everything(throng_world_def def, bool reloads, outcome *outcome);

#endif
