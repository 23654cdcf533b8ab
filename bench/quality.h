// How good a crowd is. Every contestant is judged by this one routine, so that none wins by doing less.
#ifndef THRONG_BENCH_QUALITY_H
#define THRONG_BENCH_QUALITY_H

#include <throng/types.h>

typedef struct body {
    throng_vec3 position;
    float radius;
} body;

// A crowd at one moment. Its owner frees `bodies`.
typedef struct crowd_view {
    body *bodies;
    int count;
    throng_vec3 target;
} crowd_view;

typedef struct quality {
    double overlap_p99; // of each body's deepest overlap on the ground plane, as a share of the two radii's sum
    int within_10m;     // bodies whose centres are that near the target
} quality;

quality measure_quality(const crowd_view *crowd);

#endif
