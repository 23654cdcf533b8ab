// A target that runs through a baked level.
#ifndef THRONG_BENCH_RUN_H
#define THRONG_BENCH_RUN_H

#include "scenes.h"

// The cells of the largest island in which an agent fits.
typedef struct streets {
    throng_cell *cells;
    int count;
    throng_vec3 middle; // of the whole map
} streets;

// The caller frees the cells.
streets find_streets(stage *stage);

// Has the target run from the middle of the level to its far end, and back.
void start_run(stage *stage, const streets *streets);

#endif
