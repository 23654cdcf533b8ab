// A world's statistics.
#ifndef THRONG_DEBUG_STATS_H
#define THRONG_DEBUG_STATS_H

#include "throng/world.h"

// Counts through all the agents. The `size` of the result is not set.
throng_stats thg_world_stats(const throng_world *world);

#endif
