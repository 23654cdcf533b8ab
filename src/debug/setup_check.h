// Warnings of set-ups that are valid, but would silently do nothing.
#ifndef THRONG_DEBUG_SETUP_CHECK_H
#define THRONG_DEBUG_SETUP_CHECK_H

#include "throng/world.h"

// Gives `warn`, unless that is null, one sentence on each such set-up, and returns how many there are.
int32_t thg_check_setup(const throng_world *world, void (*warn)(const char *warning, void *context), void *context);

#endif
