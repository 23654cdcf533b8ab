// Finding where two worlds differ.
#ifndef THRONG_DEBUG_COMPARE_WORLDS_H
#define THRONG_DEBUG_COMPARE_WORLDS_H

#include "throng/snapshot.h"

// Returns the first difference in the hashed state: rules and inputs, then agents, then the rest. The `size` of the
// result is not set.
throng_difference thg_compare_worlds(const throng_world *first, const throng_world *second);

#endif
