// Engines turn on flush-to-zero and change the rounding. Every entry point and task that computes with floats switches
// to the IEEE defaults, and back.
#ifndef THRONG_BASE_FLOAT_MODE_H
#define THRONG_BASE_FLOAT_MODE_H

#include "base/link_names.h"

#include <stdint.h>

typedef uint64_t float_mode;

// Returns the caller's mode, for float_mode_leave.
float_mode float_mode_enter(void);
void float_mode_leave(float_mode caller);

#endif
