// The simulation step.
#ifndef THRONG_WORLD_STEP_H
#define THRONG_WORLD_STEP_H

#include "world/world.h"

typedef struct advance_arguments {
    float frame_seconds;
} advance_arguments;

// The inputs that the passes of the next step will be given. Calls between steps use them too.
crowd_step thg_world_make_crowd_step(const throng_world *world);

#endif
