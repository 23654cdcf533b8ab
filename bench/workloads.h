// The workloads: scene files that are shaped like real games, in the folder of that name.
#ifndef THRONG_BENCH_WORKLOADS_H
#define THRONG_BENCH_WORKLOADS_H

#include "contestant.h"

#include <stdbool.h>
#include <throng/io/scene.h>

typedef struct workload {
    const char *name; // of its file, without ".json"
    const char *summary;
    int agents;       // at the start
    const char *mesh; // the level that it needs from the test data, or null
} workload;

extern const workload workloads[];
extern const int workload_count;

// Quits when there is none of that name.
const workload *find_workload(const char *name);

// Whether the workload needs no mesh, or `conditions` gives the one that it needs.
bool workload_has_level(const workload *workload, const conditions *conditions);

// Reads the workload's scene, or quits. The caller destroys it.
throng_scene *load_workload(const workload *workload, const conditions *conditions);

#endif
