// Outlines on the ground: a rectangle, swollen by a radius. A point and a disc are such outlines too.
#ifndef THRONG_BASE_OUTLINE_H
#define THRONG_BASE_OUTLINE_H

#include "base/maths.h"

// It has no padding, and is hashed as bytes.
typedef struct outline {
    world_pos centre; // its centre
    vec2 forward;     // its own Z
    vec2 half_extents;
    float radius;
    uint32_t owner; // the index of what it stands for
} outline;

// Metres from a place to the nearest point of the rectangle; zero inside it.
static inline vec2 outline_offset(const outline *shape, world_pos from)
{
    vec2 offset = world_pos_delta(from, shape->centre), right = {shape->forward.z, -shape->forward.x};
    float across = vec2_dot(offset, right), along = vec2_dot(offset, shape->forward);
    return vec2_add(
        vec2_scale(right, across - clamp_float(across, -shape->half_extents.x, shape->half_extents.x)),
        vec2_scale(shape->forward, along - clamp_float(along, -shape->half_extents.z, shape->half_extents.z)));
}

static inline float outline_distance(const outline *shape, world_pos from)
{
    return vec2_length(outline_offset(shape, from)) - shape->radius;
}

// There must be at least one.
static inline const outline *nearest_outline(const outline *shapes, int32_t count, world_pos from)
{
    const outline *nearest = shapes;
    float least = INFINITY;
    for (const outline *shape = shapes; count > 1 && shape < shapes + count; shape++) {
        float gap = outline_distance(shape, from);
        if (gap < least) nearest = shape;
        least = min_float(least, gap);
    }
    return nearest;
}

// The nearest point of the rectangle, at its own height.
static inline world_pos outline_nearest_point(const outline *shape, world_pos from)
{
    vec2 offset = vec2_add(outline_offset(shape, from), world_pos_delta(shape->centre, from));
    return world_pos_moved(shape->centre, offset);
}

static inline bool outline_is_valid(const outline *shape)
{
    return shape->centre.x >= -FIXED_LIMIT && shape->centre.x <= FIXED_LIMIT && shape->centre.z >= -FIXED_LIMIT &&
           shape->centre.z <= FIXED_LIMIT && fabsf(shape->centre.y) <= THRONG_MAX_COORDINATE &&
           vec2_length(shape->forward) <= 1.01f && shape->half_extents.x >= 0 && shape->half_extents.z >= 0 &&
           vec2_length(shape->half_extents) <= 300 && shape->radius >= 0 && shape->radius <= 200;
}

#endif
