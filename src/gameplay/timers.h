// Timers, which are floats that hold the seconds left.
#ifndef THRONG_GAMEPLAY_TIMERS_H
#define THRONG_GAMEPLAY_TIMERS_H

#include "gameplay/limits.h"

// Returns what is left of a timer after a step. A timer that would end nearer to this step than to the next ends now.
static inline float count_down(float left, float timestep) { return left < 1.5f * timestep ? 0 : left - timestep; }

// Checks a timer that was loaded from a file.
static inline bool timer_is_valid(float left) { return is_from_zero_to(left, MAX_EFFECT_DURATION); }

#endif
