// The queries that are timed on the ring. Each is at a new random place, so a large crowd is met with cold caches.
#ifndef THRONG_BENCH_PROBES_H
#define THRONG_BENCH_PROBES_H

#include <throng/types.h>

#ifdef __cplusplus
extern "C" {
#endif

// So many in each step of the race, whose milliseconds are then the microseconds of one.
enum { PROBE_COUNT = 1000, PROBE_REST = 4, MOST_OVERLAPS = 32 };
// In metres.
#define RAY_LENGTH 5.0f
#define OVERLAP_RADIUS 1.0f

typedef struct probes {
    uint64_t random;
    throng_vec3 from[PROBE_COUNT], to[PROBE_COUNT]; // at chest height
} probes;

// Draws the next places, evenly over a ring of this many agents.
void draw_probes(probes *probes, int agents);

#ifdef __cplusplus
}
#endif

#endif
