// The crowd's passes that are compiled once for each instruction set, and the choice among them.
#ifndef THRONG_CROWD_STEERING_KERNELS_H
#define THRONG_CROWD_STEERING_KERNELS_H

#include "crowd/movement/movement.h"

typedef struct sweep_kernels {
    // Fills a range of `now` from `before`: steers the agents that are due, and moves them all.
    move_result (*sweep)(crowd *crowd, const crowd_step *step, slot_range slots);
    // Fills a range of `contact_corrections` with the shifts that push overlapping bodies in `now` apart.
    void (*separate)(crowd *crowd, const crowd_step *step, slot_range slots);
} sweep_kernels;

// The kernels of an instruction set, which may not be THRONG_SIMD_AUTO. Null when this build or processor lacks it.
const sweep_kernels *thg_sweep_kernels_for(throng_simd simd);

#endif
