// Anything that can move a crowd, behind one interface.
#ifndef THRONG_BENCH_CONTESTANT_H
#define THRONG_BENCH_CONTESTANT_H

#include "quality.h"

#include <throng/world.h>

#ifdef __cplusplus
extern "C" {
#endif

// One thing to time.
typedef struct entry {
    const char *contestant;
    const char *scene;
    int agents;
    int threads;
} entry;

// What all entries share.
typedef struct conditions {
    throng_simd simd;
    throng_bool time_passes;
    const char *city_map; // a Moving AI map, or null for the generated city
} conditions;

typedef struct contestant {
    const char *name;  // for the command line and the JSON
    const char *title; // for people
    int most_agents;
    void *(*create)(const entry *entry, const conditions *conditions);
    void (*step)(void *state);
    crowd_view (*view)(void *state);
    void (*destroy)(void *state);
    // Throng's alone. A contestant without it plays only the ring, on one thread.
    throng_stats (*stats)(void *state);
} contestant;

extern const contestant full_contestant, defaults_contestant;
extern const contestant floor_contestant, box2d_contestant, detour_contestant, detour_avoiding_contestant;

#ifdef __cplusplus
}
#endif

#endif
