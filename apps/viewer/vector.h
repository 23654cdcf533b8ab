// Vector maths, for the viewer's C and its C++. Y is up, a yaw of 0 faces +Z, and angles are in radians.
#ifndef THRONG_VIEWER_VECTOR_H
#define THRONG_VIEWER_VECTOR_H

#include "throng/throng.h"

#include <math.h>

#define PI 3.14159265f
#define DEGREE (PI / 180)

typedef throng_vec3 vec3;

static inline vec3 v3(float x, float y, float z)
{
    vec3 result = {x, y, z};
    return result;
}

static inline vec3 add(vec3 a, vec3 b) { return v3(a.x + b.x, a.y + b.y, a.z + b.z); }
static inline vec3 sub(vec3 a, vec3 b) { return v3(a.x - b.x, a.y - b.y, a.z - b.z); }
static inline vec3 scaled(vec3 a, float factor) { return v3(a.x * factor, a.y * factor, a.z * factor); }
static inline vec3 add_scaled(vec3 from, vec3 direction, float factor) { return add(from, scaled(direction, factor)); }
static inline vec3 lerp3(vec3 a, vec3 b, float fraction) { return add_scaled(a, sub(b, a), fraction); }
static inline vec3 offset_y(vec3 a, float height) { return v3(a.x, a.y + height, a.z); }
static inline vec3 horizontal(vec3 a) { return v3(a.x, 0, a.z); }
static inline vec3 vec3_min(vec3 a, vec3 b) { return v3(fminf(a.x, b.x), fminf(a.y, b.y), fminf(a.z, b.z)); }
static inline vec3 vec3_max(vec3 a, vec3 b) { return v3(fmaxf(a.x, b.x), fmaxf(a.y, b.y), fmaxf(a.z, b.z)); }
static inline vec3 cross(vec3 a, vec3 b)
{
    return v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
static inline float dot(vec3 a, vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float vec3_length(vec3 a) { return sqrtf(dot(a, a)); }
static inline vec3 normalized(vec3 a) { return scaled(a, 1 / fmaxf(vec3_length(a), 1e-12f)); }
static inline vec3 yaw_to_direction(float yaw) { return v3(sinf(yaw), 0, cosf(yaw)); }
static inline float direction_to_yaw(vec3 direction) { return atan2f(direction.x, direction.z); }
static inline float clamped(float value, float low, float high)
{
    return value < low ? low : value > high ? high : value;
}

// Moves a point inside the coordinates that a world allows.
static inline vec3 clamp_to_world(vec3 point)
{
    vec3 limit = v3(THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE);
    return vec3_min(vec3_max(point, scaled(limit, -1)), limit);
}

// Rotates a point by a quaternion, which need not have unit length.
static inline vec3 rotated(vec3 point, throng_quat rotation)
{
    vec3 axis = v3(rotation.x, rotation.y, rotation.z),
         doubled_cross = scaled(cross(axis, point), 2 / (dot(axis, axis) + rotation.w * rotation.w));
    return add(add_scaled(point, doubled_cross, rotation.w), cross(axis, doubled_cross));
}

typedef struct transform {
    vec3 position;
    throng_quat rotation;
} transform;

static inline vec3 transform_point(transform pose, vec3 point)
{
    return add(pose.position, rotated(point, pose.rotation));
}

// A transform that turns only about the vertical.
static inline transform yaw_transform(vec3 position, float yaw)
{
    transform result = {position, {0, sinf(yaw / 2), 0, cosf(yaw / 2)}};
    return result;
}

// The next number, from 0 up to 1, of a linear congruential generator.
static inline float random_float(uint32_t *rng_state)
{
    *rng_state = *rng_state * 1664525u + 1013904223u;
    return (float)(*rng_state >> 8) / (1 << 24);
}

#endif
