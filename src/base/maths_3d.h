// Vectors, rotations and boxes in three dimensions.
#ifndef THRONG_BASE_SPACE_H
#define THRONG_BASE_SPACE_H

#include "base/maths.h"

typedef throng_vec3 vec3;

static inline vec3 vec3_add(vec3 a, vec3 b) { return (vec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline vec3 vec3_sub(vec3 a, vec3 b) { return (vec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline vec3 vec3_scale(vec3 v, float factor) { return (vec3){v.x * factor, v.y * factor, v.z * factor}; }
static inline vec3 vec3_lerp(vec3 a, vec3 b, float share) { return vec3_add(a, vec3_scale(vec3_sub(b, a), share)); }
static inline float vec3_dot(vec3 a, vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float vec3_length(vec3 v) { return sqrtf(vec3_dot(v, v)); }
static inline vec3 vec3_abs(vec3 v) { return (vec3){fabsf(v.x), fabsf(v.y), fabsf(v.z)}; }
static inline vec3 vec3_splat(float part) { return (vec3){part, part, part}; }
static inline vec2 vec3_planar(vec3 v) { return (vec2){v.x, v.z}; }
static inline float vec3_part(vec3 v, int axis) { return axis == 0 ? v.x : axis == 1 ? v.y : v.z; }

static inline vec3 vec3_cross(vec3 a, vec3 b)
{
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// Zero for a vector too short to have a direction.
static inline vec3 vec3_unit(vec3 v)
{
    float length = vec3_length(v);
    return length > 1e-15f ? vec3_scale(v, 1 / length) : (vec3){0, 0, 0};
}

// A position, and where the three axes point.
typedef struct pose {
    vec3 position, x, y, z;
} pose;

// The rotation must not be zero.
static inline pose pose_of(vec3 position, throng_quat q)
{
    float s = 2 / (q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (pose){position,
                  {1 - s * (q.y * q.y + q.z * q.z), s * (q.x * q.y + q.z * q.w), s * (q.x * q.z - q.y * q.w)},
                  {s * (q.x * q.y - q.z * q.w), 1 - s * (q.x * q.x + q.z * q.z), s * (q.y * q.z + q.x * q.w)},
                  {s * (q.x * q.z + q.y * q.w), s * (q.y * q.z - q.x * q.w), 1 - s * (q.x * q.x + q.y * q.y)}};
}

// Turns a direction from a pose's own frame into the world's, and back.
static inline vec3 pose_turn(const pose *pose, vec3 v)
{
    return vec3_add(vec3_add(vec3_scale(pose->x, v.x), vec3_scale(pose->y, v.y)), vec3_scale(pose->z, v.z));
}
static inline vec3 pose_unturn(const pose *pose, vec3 v)
{
    return (vec3){vec3_dot(pose->x, v), vec3_dot(pose->y, v), vec3_dot(pose->z, v)};
}

// A pose that turns half extents instead of directions.
static inline pose pose_for_extents(const pose *pose)
{
    return (struct pose){.x = vec3_abs(pose->x), .y = vec3_abs(pose->y), .z = vec3_abs(pose->z)};
}

// False for NaN too.
static inline bool lies_in(double value, double low, double high) { return value >= low && value <= high; }

typedef struct bounds {
    vec3 min, max;
} bounds;

// Inside out, so that it holds nothing and joins with anything.
#define EMPTY_BOUNDS ((bounds){{1e30f, 1e30f, 1e30f}, {-1e30f, -1e30f, -1e30f}})
// More than all of the world.
#define EVERYWHERE bounds_round(vec3_splat(0), vec3_splat(2 * THRONG_MAX_COORDINATE))

static inline bounds bounds_join(bounds a, bounds b)
{
    return (bounds){{min_float(a.min.x, b.min.x), min_float(a.min.y, b.min.y), min_float(a.min.z, b.min.z)},
                    {max_float(a.max.x, b.max.x), max_float(a.max.y, b.max.y), max_float(a.max.z, b.max.z)}};
}

static inline bounds bounds_with(bounds box, vec3 point) { return bounds_join(box, (bounds){point, point}); }
static inline bounds bounds_round(vec3 centre, vec3 half)
{
    return (bounds){vec3_sub(centre, half), vec3_add(centre, half)};
}
static inline vec3 bounds_centre(bounds box) { return vec3_scale(vec3_add(box.min, box.max), 0.5f); }
static inline vec3 bounds_half(bounds box) { return vec3_scale(vec3_sub(box.max, box.min), 0.5f); }
static inline bool bounds_are_empty(bounds box) { return box.min.x > box.max.x; }

// These three go by X and Z alone.
static inline double bounds_area(bounds box) { return (double)(box.max.x - box.min.x) * (box.max.z - box.min.z); }
static inline bool bounds_cover(bounds region, bounds box)
{
    return box.min.x >= region.min.x && box.max.x <= region.max.x && box.min.z >= region.min.z &&
           box.max.z <= region.max.z;
}
static inline bool bounds_cover_point(bounds region, vec3 point)
{
    return bounds_cover(region, (bounds){point, point});
}

static inline bounds bounds_at_every_height(bounds region)
{
    region.min.y = -2 * THRONG_MAX_COORDINATE;
    region.max.y = 2 * THRONG_MAX_COORDINATE;
    return region;
}

static inline bounds bounds_of_triangle(vec3 a, vec3 b, vec3 c)
{
    return bounds_with(bounds_with((bounds){a, a}, b), c);
}

static inline bool bounds_meet(bounds a, bounds b)
{
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.z <= b.max.z && b.min.z <= a.max.z && a.min.y <= b.max.y &&
           b.min.y <= a.max.y;
}

#endif
