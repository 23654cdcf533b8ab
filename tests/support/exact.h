// Vectors in doubles, for oracles that must share no arithmetic with the library.
#ifndef THRONG_TESTS_SUPPORT_EXACT_H
#define THRONG_TESTS_SUPPORT_EXACT_H

#include "throng/types.h"

#include <math.h>

typedef struct point {
    double x, y, z;
} point;

static inline point of(throng_vec3 v) { return (point){v.x, v.y, v.z}; }
static inline point plus(point a, point b, double times)
{
    return (point){a.x + b.x * times, a.y + b.y * times, a.z + b.z * times};
}
static inline double dot(point a, point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double length(point a) { return sqrt(dot(a, a)); }
static inline point cross(point a, point b)
{
    return (point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

#endif
