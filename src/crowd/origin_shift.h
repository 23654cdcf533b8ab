// The crowd's part in moving the world's origin.
#ifndef THRONG_CROWD_ORIGIN_SHIFT_H
#define THRONG_CROWD_ORIGIN_SHIFT_H

#include "base/origin_shift.h"
#include "crowd/crowd.h"

// Shifts the positions of agents, targets, goals and orders. After a real run, it drops all that was derived from them.
void thg_crowd_shift_origin(crowd *crowd, origin_shift *shift);

#endif
