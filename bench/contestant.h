// Anything that can move a crowd, behind one interface.
#ifndef THRONG_BENCH_CONTESTANT_H
#define THRONG_BENCH_CONTESTANT_H

#include "quality.h"

#include <stdbool.h>
#include <throng/world.h>

#ifdef __cplusplus
extern "C" {
#endif

// One thing to time.
typedef struct entry {
    const char *contestant;
    const char *scene;
    int agents; // or the obstacles or tiles, for a contestant that counts those
    int threads;
} entry;

// What all entries share.
typedef struct conditions {
    throng_simd simd;
    throng_bool time_passes;
    const char *city_map;    // a Moving AI map, or null for the generated city
    const char *mesh;        // for the storeys, or null for the generated building
    throng_task_hooks tasks; // in place of the built-in pool, unless they are null
} conditions;

// A bake takes so long that it sits most steps out.
enum { BAKE_REST = 199 };

// What only some contestants measure.
typedef struct findings {
    double bytes_per_agent;              // in a thin client's mean update
    double worst_error;                  // of a position there, in metres
    double unsplit_share;                // of the work, which is in no task
    double speed_up;                     // on MODELLED_CORES
    int hits_on_targets, hits_on_agents; // in a whole workload
    double target_distance; // from an agent to the nearest target, in metres: the mean over the agents and the run
    double distance_gained; // how much the agents' mean of that distance fell during the run
} findings;

enum { MODELLED_CORES = 16 };

typedef struct contestant {
    const char *name;  // for the command line and the JSON
    const char *title; // for people
    int most_agents;
    void *(*create)(const entry *entry, const conditions *conditions);
    void (*step)(void *state);
    crowd_view (*view)(void *state); // null for one that moves no crowd
    void (*destroy)(void *state);
    // Throng's alone. A contestant without it plays on one thread, and only in its own scene.
    throng_stats (*stats)(void *state);
    const char *own_scene;          // null for the ring
    int rest;                       // steps of the race that it sits out after each of its own
    void (*prepare)(void *state);   // untimed work before each step, or null
    double (*part_ms)(void *state); // the part of its last step that counts, by Throng's own clock; null for the whole
    struct findings (*findings)(void *state); // or null
    // For one with scenes or rules of its own: checks an entry, and returns it as it will be played. Otherwise null.
    entry (*resolve)(entry entry);
    // Names what an entry needs that this machine or the test data lacks, or returns null. May itself be null.
    const char *(*lacks)(const entry *entry, const conditions *conditions);
    bool fixed_size; // whether --agents leaves its comparisons as they are
} contestant;

extern const contestant full_contestant, defaults_contestant, bake_contestant, door_contestant, recast_contestant;
extern const contestant floor_contestant, box2d_contestant, detour_contestant, detour_avoiding_contestant;
extern const contestant rays_contestant, overlaps_contestant, box2d_rays_contestant, box2d_overlaps_contestant;
extern const contestant instances_contestant, recycler_contestant, snapshot_contestant, restore_contestant,
    feed_contestant, split_contestant;
extern const contestant floor_avx2_contestant, full_avx2_contestant, defaults_avx2_contestant, twins_contestant,
    game_contestant, script_contestant;
extern const contestant blast_contestant, blast_feeds_contestant, tile_edit_contestant;
extern const contestant create_obstacles_contestant, step_obstacles_contestant, restore_obstacles_contestant,
    shift_obstacles_contestant;

// The `lacks` of a contestant that is held to AVX2.
const char *lacks_avx2(const entry *entry, const conditions *conditions);

#ifdef __cplusplus
}
#endif

#endif
