// Scalar maths that gives the same bits everywhere: only the operations that IEEE 754 defines exactly.
#ifndef THRONG_BASE_MATHS_H
#define THRONG_BASE_MATHS_H

#include "throng/types.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

#define PI 3.14159265f
#define RADIANS_PER_DEGREE (PI / 180)

// A coordinate in 1/65536 m, equally fine everywhere. The difference of two within the world's limit fits too.
typedef int32_t fixed;
#define FIXED_PER_METRE 65536.0f
#define METRES_PER_FIXED (1.0f / FIXED_PER_METRE)
#define FIXED_LIMIT ((fixed)(THRONG_MAX_COORDINATE * FIXED_PER_METRE))

static inline fixed to_fixed(float metres) { return (fixed)(metres * FIXED_PER_METRE); }
static inline float to_metres(fixed coordinate) { return (float)coordinate * METRES_PER_FIXED; }

// A position in the world. X and Z are fixed point, since small steps add up in them. Y is a float, since in it they do
// not.
typedef struct world_pos {
    fixed x, z;
    float y;
} world_pos;

static inline world_pos world_pos_from_vec3(throng_vec3 v) { return (world_pos){to_fixed(v.x), to_fixed(v.z), v.y}; }
static inline throng_vec3 world_pos_to_vec3(world_pos p) { return (throng_vec3){to_metres(p.x), p.y, to_metres(p.z)}; }

// Whether each coordinate is within the world's limit. False for NaN.
static inline bool within_world(throng_vec3 v)
{
    return fabsf(v.x) <= THRONG_MAX_COORDINATE && fabsf(v.y) <= THRONG_MAX_COORDINATE &&
           fabsf(v.z) <= THRONG_MAX_COORDINATE;
}

static inline float min_float(float a, float b) { return a < b ? a : b; }
static inline float max_float(float a, float b) { return a > b ? a : b; }
static inline float clamp_float(float v, float low, float high) { return min_float(max_float(v, low), high); }
static inline int32_t min_int(int32_t a, int32_t b) { return a < b ? a : b; }
static inline int32_t max_int(int32_t a, int32_t b) { return a > b ? a : b; }
static inline int32_t clamp_int(int32_t v, int32_t low, int32_t high) { return min_int(max_int(v, low), high); }

static inline uint32_t float_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float float_from_bits(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// Returns `first ? a : b`, without a branch.
static inline float select_float(bool first, float a, float b)
{
    uint32_t mask = 0u - first;
    return float_from_bits((float_bits(a) & mask) | (float_bits(b) & ~mask));
}

typedef throng_vec2 vec2;

static inline vec2 vec2_add(vec2 a, vec2 b) { return (vec2){a.x + b.x, a.z + b.z}; }
static inline vec2 vec2_sub(vec2 a, vec2 b) { return (vec2){a.x - b.x, a.z - b.z}; }
static inline vec2 vec2_scale(vec2 v, float factor) { return (vec2){v.x * factor, v.z * factor}; }
static inline float vec2_dot(vec2 a, vec2 b) { return a.x * b.x + a.z * b.z; }
static inline float vec2_cross(vec2 a, vec2 b) { return a.x * b.z - a.z * b.x; }
static inline float vec2_length(vec2 v) { return sqrtf(vec2_dot(v, v)); }

// A unit vector, or zero for a vector too short to have a direction.
static inline vec2 vec2_normalize(vec2 v)
{
    float length = vec2_length(v);
    return length > 1e-9f ? vec2_scale(v, 1 / length) : (vec2){0, 0};
}

// Shortens a vector that is longer than `max_length`.
static inline vec2 vec2_clamp_length(vec2 v, float max_length)
{
    return vec2_scale(v, min_float(max_length / max_float(vec2_length(v), 1e-9f), 1));
}

// The vector in X and Z from one position to another, in metres.
static inline vec2 world_pos_delta(world_pos from, world_pos to)
{
    return (vec2){to_metres(to.x - from.x), to_metres(to.z - from.z)};
}

// A position moved by less than 16 km, and clamped to the world.
static inline world_pos world_pos_moved(world_pos from, vec2 metres)
{
    return (world_pos){clamp_int(from.x + to_fixed(metres.x), -FIXED_LIMIT, FIXED_LIMIT),
                       clamp_int(from.z + to_fixed(metres.z), -FIXED_LIMIT, FIXED_LIMIT), from.y};
}

// The unit vector (sin yaw, cos yaw), to about 1e-6 for a yaw within a few turns.
vec2 thg_direction_of_yaw(float yaw);

// The yaw of a vector, from -pi to pi, to about 1e-6; 0 for the zero vector.
float thg_yaw_of_direction(vec2 direction);

#endif
