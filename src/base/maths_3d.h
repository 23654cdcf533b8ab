// Vectors, rotations and boxes in three dimensions.
#ifndef THRONG_BASE_MATHS_3D_H
#define THRONG_BASE_MATHS_3D_H

#include "base/maths.h"

typedef throng_vec3 vec3;

static inline vec3 vec3_add(vec3 a, vec3 b) { return (vec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline vec3 vec3_sub(vec3 a, vec3 b) { return (vec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline vec3 vec3_scale(vec3 v, float factor) { return (vec3){v.x * factor, v.y * factor, v.z * factor}; }
static inline vec3 vec3_multiply(vec3 a, vec3 b) { return (vec3){a.x * b.x, a.y * b.y, a.z * b.z}; }
static inline vec3 vec3_lerp(vec3 a, vec3 b, float fraction)
{
    return vec3_add(a, vec3_scale(vec3_sub(b, a), fraction));
}
static inline float vec3_dot(vec3 a, vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float vec3_length(vec3 v) { return sqrtf(vec3_dot(v, v)); }
static inline vec3 vec3_abs(vec3 v) { return (vec3){fabsf(v.x), fabsf(v.y), fabsf(v.z)}; }
static inline vec3 vec3_splat(float part) { return (vec3){part, part, part}; }
static inline vec2 vec3_xz(vec3 v) { return (vec2){v.x, v.z}; }
static inline float vec3_component(vec3 v, int axis) { return axis == 0 ? v.x : axis == 1 ? v.y : v.z; }

// A point moved along the ground plane.
static inline vec3 vec3_add_planar(vec3 from, vec2 by) { return (vec3){from.x + by.x, from.y, from.z + by.z}; }

// Rotates a vector about the Y axis, by the yaw that turns +Z to the unit vector `forward`.
static inline vec3 vec3_rotate_y(vec3 v, vec2 forward)
{
    return (vec3){v.x * forward.z + v.z * forward.x, v.y, v.z * forward.z - v.x * forward.x};
}

// The rotation about the Y axis that turns +Z to face a yaw.
static inline throng_quat quat_from_yaw(float yaw)
{
    vec2 half = thg_direction_of_yaw(yaw / 2);
    return (throng_quat){0, half.x, 0, half.z};
}

// The nearest point that is within the world's limit.
static inline vec3 clamp_to_world(vec3 v)
{
    const float limit = THRONG_MAX_COORDINATE;
    return (vec3){clamp_float(v.x, -limit, limit), clamp_float(v.y, -limit, limit), clamp_float(v.z, -limit, limit)};
}

static inline vec3 vec3_cross(vec3 a, vec3 b)
{
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// A unit vector, or zero for a vector too short to have a direction.
static inline vec3 vec3_normalize(vec3 v)
{
    float length = vec3_length(v);
    return length > 1e-15f ? vec3_scale(v, 1 / length) : (vec3){0, 0, 0};
}

// A position, and the directions of the three local axes.
typedef struct rigid_transform {
    vec3 position, x, y, z;
} rigid_transform;

// The quaternion need not have length 1, but must not be zero.
static inline rigid_transform transform_from_quat(vec3 position, throng_quat q)
{
    float s = 2 / (q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (rigid_transform){
        position,
        {1 - s * (q.y * q.y + q.z * q.z), s * (q.x * q.y + q.z * q.w), s * (q.x * q.z - q.y * q.w)},
        {s * (q.x * q.y - q.z * q.w), 1 - s * (q.x * q.x + q.z * q.z), s * (q.y * q.z + q.x * q.w)},
        {s * (q.x * q.z + q.y * q.w), s * (q.y * q.z - q.x * q.w), 1 - s * (q.x * q.x + q.y * q.y)}};
}

// Rotates a direction from a transform's local frame into the world's.
static inline vec3 transform_rotate(const rigid_transform *transform, vec3 v)
{
    return vec3_add(vec3_add(vec3_scale(transform->x, v.x), vec3_scale(transform->y, v.y)),
                    vec3_scale(transform->z, v.z));
}
// Rotates a direction from the world's frame into a transform's local one.
static inline vec3 transform_inverse_rotate(const rigid_transform *transform, vec3 v)
{
    return (vec3){vec3_dot(transform->x, v), vec3_dot(transform->y, v), vec3_dot(transform->z, v)};
}

// A transform with the absolute values of the axes. Rotating a box's half extents by it gives those of its bounds.
static inline rigid_transform transform_abs(const rigid_transform *transform)
{
    return (struct rigid_transform){
        .x = vec3_abs(transform->x), .y = vec3_abs(transform->y), .z = vec3_abs(transform->z)};
}

// Whether low <= value <= high. False for NaN.
static inline bool in_range(double value, double low, double high) { return value >= low && value <= high; }

// An axis-aligned box.
typedef struct bounds {
    vec3 min, max;
} bounds;

// An inside-out box: it contains nothing, and its union with any box is that box.
#define EMPTY_BOUNDS ((bounds){{1e30f, 1e30f, 1e30f}, {-1e30f, -1e30f, -1e30f}})
// A box that is larger than the world.
#define WHOLE_WORLD_BOUNDS bounds_around(vec3_splat(0), vec3_splat(2 * THRONG_MAX_COORDINATE))

static inline bounds bounds_union(bounds a, bounds b)
{
    return (bounds){{min_float(a.min.x, b.min.x), min_float(a.min.y, b.min.y), min_float(a.min.z, b.min.z)},
                    {max_float(a.max.x, b.max.x), max_float(a.max.y, b.max.y), max_float(a.max.z, b.max.z)}};
}

static inline bounds bounds_add_point(bounds box, vec3 point) { return bounds_union(box, (bounds){point, point}); }
static inline bounds bounds_around(vec3 centre, vec3 half)
{
    return (bounds){vec3_sub(centre, half), vec3_add(centre, half)};
}
static inline vec3 bounds_centre(bounds box) { return vec3_scale(vec3_add(box.min, box.max), 0.5f); }
static inline vec3 bounds_half_extents(bounds box) { return vec3_scale(vec3_sub(box.max, box.min), 0.5f); }
static inline bool bounds_are_empty(bounds box) { return box.min.x > box.max.x; }

// The functions that end in _xz ignore heights.
static inline double bounds_area_xz(bounds box) { return (double)(box.max.x - box.min.x) * (box.max.z - box.min.z); }
static inline bool bounds_contain_xz(bounds region, bounds box)
{
    return box.min.x >= region.min.x && box.max.x <= region.max.x && box.min.z >= region.min.z &&
           box.max.z <= region.max.z;
}
static inline bool bounds_contain_point_xz(bounds region, vec3 point)
{
    return bounds_contain_xz(region, (bounds){point, point});
}

static inline bounds bounds_with_full_height(bounds region)
{
    region.min.y = -2 * THRONG_MAX_COORDINATE;
    region.max.y = 2 * THRONG_MAX_COORDINATE;
    return region;
}

static inline bounds bounds_of_triangle(vec3 a, vec3 b, vec3 c)
{
    return bounds_add_point(bounds_add_point((bounds){a, a}, b), c);
}

static inline bool bounds_overlap(bounds a, bounds b)
{
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.z <= b.max.z && b.min.z <= a.max.z && a.min.y <= b.max.y &&
           b.min.y <= a.max.y;
}

#endif
