// The passes that are compiled once for each instruction set, and the choice among them.
#ifndef THRONG_CROWD_KERNELS_H
#define THRONG_CROWD_KERNELS_H

#include "crowd/motion.h"

typedef struct kernels {
    // Fills a range of `now` from `before`: steers the agents that are due, and moves them all.
    move_report (*sweep)(crowd *crowd, const crowd_step *step, slot_range slots);
    // Fills a range of `corrections` with the shifts that part the bodies in `now`.
    void (*separate)(crowd *crowd, const crowd_step *step, slot_range slots);
} kernels;

// Null when this build or this processor lacks the instruction set. THRONG_SIMD_AUTO is not one.
const kernels *kernels_for(throng_simd simd);

#endif
