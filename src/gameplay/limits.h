// Limits that the parameter tables, the calls that write agents' fields, and the checks of loaded state share.
#ifndef THRONG_GAMEPLAY_LIMITS_H
#define THRONG_GAMEPLAY_LIMITS_H

#include "base/compiler.h"

#define MIN_HEALTH 0.001f
#define MAX_HEALTH 1e9f
// In seconds.
#define MAX_EFFECT_DURATION 3600.0f

// Whether a value is from 0 to `max`, which a NaN is not.
static inline bool is_from_zero_to(float value, float max) { return value >= 0 && value <= max; }

#endif
