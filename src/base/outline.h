// Outlines on the ground: a rectangle, swollen by a radius. A point and a disc are such outlines too.
#ifndef THRONG_BASE_OUTLINE_H
#define THRONG_BASE_OUTLINE_H

#include "base/maths.h"

// It has no padding, and is hashed as bytes.
typedef struct outline {
    place at;     // its centre
    vec2 forward; // its own Z
    vec2 half;
    float radius;
    uint32_t owner; // the index of what it stands for
} outline;

// Metres from a place to the nearest point of the rectangle; zero inside it.
static inline vec2 outline_offset(const outline *shape, place from)
{
    vec2 offset = place_offset(from, shape->at), right = {shape->forward.z, -shape->forward.x};
    float across = vec2_dot(offset, right), along = vec2_dot(offset, shape->forward);
    return vec2_add(vec2_scale(right, across - clamp_float(across, -shape->half.x, shape->half.x)),
                    vec2_scale(shape->forward, along - clamp_float(along, -shape->half.z, shape->half.z)));
}

static inline float outline_gap(const outline *shape, place from)
{
    return vec2_length(outline_offset(shape, from)) - shape->radius;
}

// There must be at least one.
static inline const outline *nearest_outline(const outline *shapes, int32_t count, place from)
{
    const outline *nearest = shapes;
    float least = INFINITY;
    for (const outline *shape = shapes; count > 1 && shape < shapes + count; shape++) {
        float gap = outline_gap(shape, from);
        if (gap < least) nearest = shape;
        least = min_float(least, gap);
    }
    return nearest;
}

// The nearest point of the rectangle, at its own height.
static inline place outline_point(const outline *shape, place from)
{
    vec2 offset = vec2_add(outline_offset(shape, from), place_offset(shape->at, from));
    return place_moved(shape->at, offset);
}

static inline bool outline_is_sound(const outline *shape)
{
    return shape->at.x >= -FIXED_LIMIT && shape->at.x <= FIXED_LIMIT && shape->at.z >= -FIXED_LIMIT &&
           shape->at.z <= FIXED_LIMIT && fabsf(shape->at.y) <= THRONG_MAX_COORDINATE &&
           vec2_length(shape->forward) <= 1.01f && shape->half.x >= 0 && shape->half.z >= 0 &&
           vec2_length(shape->half) <= 300 && shape->radius >= 0 && shape->radius <= 200;
}

#endif
