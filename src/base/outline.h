// Outlines on the ground: a rectangle, inflated by a radius. A point and a disc are such outlines too.
#ifndef THRONG_BASE_OUTLINE_H
#define THRONG_BASE_OUTLINE_H

#include "base/maths.h"

// An outline is hashed as bytes, so it must have no padding.
typedef struct outline {
    world_pos centre;
    vec2 forward; // its local Z, as a unit vector
    vec2 half_extents;
    float radius;
    uint32_t owner; // the index of the thing that it outlines
} outline;
_Static_assert(sizeof(outline) == 9 * sizeof(uint32_t), "an outline has no padding");

// The vector in metres from a position to the nearest point of the rectangle; zero inside it.
static inline vec2 outline_offset(const outline *shape, world_pos from)
{
    vec2 offset = world_pos_delta(from, shape->centre), right = {shape->forward.z, -shape->forward.x};
    float across = vec2_dot(offset, right), along = vec2_dot(offset, shape->forward);
    return vec2_add(
        vec2_scale(right, across - clamp_float(across, -shape->half_extents.x, shape->half_extents.x)),
        vec2_scale(shape->forward, along - clamp_float(along, -shape->half_extents.z, shape->half_extents.z)));
}

// Metres from a position to the outline, with its radius. It is 0 or less inside.
static inline float outline_distance(const outline *shape, world_pos from)
{
    return vec2_length(outline_offset(shape, from)) - shape->radius;
}

// The outline that is nearest to a position. `count` must be at least 1.
static inline const outline *nearest_outline(const outline *shapes, int32_t count, world_pos from)
{
    const outline *nearest = shapes;
    float least_distance = INFINITY;
    for (const outline *shape = shapes; count > 1 && shape < shapes + count; shape++) {
        float distance = outline_distance(shape, from);
        if (distance < least_distance) nearest = shape;
        least_distance = min_float(least_distance, distance);
    }
    return nearest;
}

// The point of the rectangle that is nearest to a position, at the outline's height.
static inline world_pos outline_nearest_point(const outline *shape, world_pos from)
{
    vec2 offset = vec2_add(outline_offset(shape, from), world_pos_delta(shape->centre, from));
    return world_pos_moved(shape->centre, offset);
}

// Whether an outline that has been read from a file is within its limits.
static inline bool outline_is_valid(const outline *shape)
{
    return shape->centre.x >= -FIXED_LIMIT && shape->centre.x <= FIXED_LIMIT && shape->centre.z >= -FIXED_LIMIT &&
           shape->centre.z <= FIXED_LIMIT && fabsf(shape->centre.y) <= THRONG_MAX_COORDINATE &&
           vec2_length(shape->forward) <= 1.01f && shape->half_extents.x >= 0 && shape->half_extents.z >= 0 &&
           vec2_length(shape->half_extents) <= 300 && shape->radius >= 0 && shape->radius <= 200;
}

#endif
