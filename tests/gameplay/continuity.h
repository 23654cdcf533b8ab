// Checks that a scene gives the same bits however it is run, saved or replayed.
#ifndef THRONG_TESTS_GAMEPLAY_CONTINUITY_H
#define THRONG_TESTS_GAMEPLAY_CONTINUITY_H

#include "gameplay/common.h"

typedef struct repeatable_scene {
    void (*set_up)(throng_world *world); // fills a world from small_world_def
    int32_t capacity, steps;
} repeatable_scene;

// Compares one scalar thread with three threads at each vector width that the processor has.
void assert_same_hash_at_each_width(repeatable_scene scene);

// Loads a save and restores a snapshot at intervals, and replays a recording of the whole run.
void assert_continues_bit_for_bit(repeatable_scene scene);

#endif
