// Trigonometry by Taylor series on a reduced range, since C libraries differ in their last bits.
#include "base/maths.h"

vec2 thg_direction_of_yaw(float yaw)
{
    double quarters = floor((double)yaw * 0.6366197723675814 + 0.5);
    float a = (float)((double)yaw - quarters * 1.5707963267948966), a2 = a * a;
    float sine = a * (1 - a2 / 6 * (1 - a2 / 20 * (1 - a2 / 42 * (1 - a2 / 72))));
    float cosine = 1 - a2 / 2 * (1 - a2 / 12 * (1 - a2 / 30 * (1 - a2 / 56)));
    switch ((uint64_t)(int64_t)quarters & 3) {
    case 0: return (vec2){sine, cosine};
    case 1: return (vec2){cosine, -sine};
    case 2: return (vec2){-sine, -cosine};
    default: return (vec2){-cosine, sine};
    }
}

// The arc tangent of a ratio from 0 to 1. Above tan(pi/8) it uses atan(r) = pi/4 + atan((r - 1) / (r + 1)).
static float arc_tangent(float ratio)
{
    bool upper = ratio > 0.41421356f;
    // The directions of a crowd are random, so these choices are made without branches.
    float shift = (float)upper, t = (ratio - shift) / (ratio * shift + 1), t2 = t * t, series = 0;
    for (int odd = 13; odd > 0; odd -= 2) series = 1 / (float)odd - t2 * series;
    return t * series + shift * (PI / 4);
}

float thg_yaw_of_direction(vec2 direction)
{
    float abs_x = fabsf(direction.x), abs_z = fabsf(direction.z);
    if (abs_x == 0 && abs_z == 0) return 0;
    float yaw = arc_tangent(min_float(abs_x, abs_z) / max_float(abs_x, abs_z));
    yaw = select_float(abs_x <= abs_z, yaw, PI / 2 - yaw);
    yaw = select_float(direction.z < 0, PI - yaw, yaw);
    return select_float(direction.x < 0, -yaw, yaw);
}
