// Engines turn on flush-to-zero and change the rounding. Every entry point and task that computes with floats switches
// to the IEEE defaults, and back.
#ifndef THRONG_BASE_PLATFORM_FLOAT_MODE_H
#define THRONG_BASE_PLATFORM_FLOAT_MODE_H

#include <stdint.h>

typedef uint64_t float_mode;

// Switches to the IEEE defaults. Returns the caller's mode, for thg_float_mode_leave to restore.
float_mode thg_float_mode_enter(void);
void thg_float_mode_leave(float_mode caller);

#endif
