// Moving bodies, and then keeping them out of targets and walls. Walls have the last word.
#ifndef THRONG_CROWD_MOTION_H
#define THRONG_CROWD_MOTION_H

#include "crowd/crowd.h"

// Moves the agents in a range of slots by their velocities for one step, or, when it is not null, by `shifts`, which
// holds metres by slot.
void move_bodies(crowd *crowd, const crowd_step *step, slot_range slots, const vec2 *shifts);

#endif
