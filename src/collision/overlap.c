// After Gilbert, Johnson and Keerthi, "A fast procedure for computing the distance between complex objects" (1988).
#include "collision/overlap.h"

// In metres. Shapes this near count as touching.
#define TOLERANCE 1e-4f
enum { MOST_ROUNDS = 48 };

static vec3 segment_nearest(vec3 a, vec3 b)
{
    vec3 along = vec3_sub(b, a);
    return vec3_lerp(a, b, clamp_float(-vec3_dot(a, along) / max_float(vec3_dot(along, along), 1e-20f), 0, 1));
}

static vec3 nearer(vec3 a, vec3 b) { return vec3_dot(b, b) < vec3_dot(a, a) ? b : a; }

static vec3 triangle_nearest(vec3 a, vec3 b, vec3 c)
{
    vec3 ab = vec3_sub(b, a), bc = vec3_sub(c, b), ca = vec3_sub(a, c), normal = vec3_cross(ab, bc);
    float squared = vec3_dot(normal, normal);
    // A sliver's normal is mostly rounding.
    if (squared > 1e-8f * vec3_dot(ab, ab) * vec3_dot(bc, bc) && vec3_dot(vec3_cross(a, ab), normal) >= 0 &&
        vec3_dot(vec3_cross(b, bc), normal) >= 0 && vec3_dot(vec3_cross(c, ca), normal) >= 0)
        return vec3_scale(normal, vec3_dot(a, normal) / squared);
    return nearer(nearer(segment_nearest(a, b), segment_nearest(b, c)), segment_nearest(c, a));
}

vec3 thg_facet_nearest_point(const facet *facet) { return triangle_nearest(facet->a, facet->b, facet->c); }

static vec3 further(vec3 a, vec3 b, vec3 way) { return vec3_dot(vec3_sub(b, a), way) > 0 ? b : a; }

// The point of a shape's core that lies furthest along a unit vector.
static vec3 furthest_of(const convex_shape *shape, vec3 way)
{
    const vec3 origin = {0, 0, 0};
    if (shape->kind == CONVEX_CAPSULE) return further(origin, shape->along, way);
    if (shape->kind == CONVEX_BOX) {
        vec3 own = transform_inverse_rotate(&shape->axes, way), half = shape->half_extents;
        return transform_rotate(&shape->axes,
                                (vec3){copysignf(half.x, own.x), copysignf(half.y, own.y), copysignf(half.z, own.z)});
    }
    vec3 axis = vec3_normalize(shape->along),
         aside = vec3_normalize(vec3_sub(way, vec3_scale(axis, vec3_dot(way, axis))));
    vec3 rim = vec3_add(vec3_scale(axis, shape->half_angle_sin_cos.z), vec3_scale(aside, shape->half_angle_sin_cos.x));
    return further(
        origin, vec3_scale(vec3_dot(way, axis) >= shape->half_angle_sin_cos.z ? way : rim, vec3_length(shape->along)),
        way);
}

bounds thg_convex_bounds(const convex_shape *shape)
{
    vec3 high = {furthest_of(shape, (vec3){1, 0, 0}).x, furthest_of(shape, (vec3){0, 1, 0}).y,
                 furthest_of(shape, (vec3){0, 0, 1}).z};
    vec3 low = {furthest_of(shape, (vec3){-1, 0, 0}).x, furthest_of(shape, (vec3){0, -1, 0}).y,
                furthest_of(shape, (vec3){0, 0, -1}).z};
    return (bounds){vec3_sub(low, vec3_splat(shape->radius)), vec3_add(high, vec3_splat(shape->radius))};
}

static float side_of(vec3 a, vec3 b, vec3 c, vec3 point)
{
    return vec3_dot(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)), vec3_sub(point, a));
}

// Takes a fourth corner into a triangle, which keeps the face nearest to the origin. Returns the nearest point of that,
// or zero when the four enclose the origin.
static vec3 take_corner(vec3 corners[3], vec3 added)
{
    const vec3 origin = {0, 0, 0};
    bool encloses =
        side_of(corners[0], corners[1], corners[2], origin) * side_of(corners[0], corners[1], corners[2], added) > 0;
    vec3 nearest = vec3_splat(1e15f);
    int dropped = 0;
    for (int i = 0; i < 3; i++) {
        vec3 a = corners[(i + 1) % 3], b = corners[(i + 2) % 3], point = triangle_nearest(a, b, added);
        encloses &= side_of(a, b, added, origin) * side_of(a, b, added, corners[i]) > 0;
        if (vec3_dot(point, point) >= vec3_dot(nearest, nearest)) continue;
        nearest = point;
        dropped = i;
    }
    corners[dropped] = added;
    return encloses ? origin : nearest;
}

bool thg_convex_overlaps_facet(const convex_shape *shape, const facet *other)
{
    // The origin is in the shape, so a point of the facet is one of their difference.
    float touch = shape->radius + other->radius + TOLERANCE;
    vec3 nearest = thg_facet_nearest_point(other), corners[3] = {nearest, nearest, nearest};
    for (int round = 0; round < MOST_ROUNDS; round++) {
        float distance = vec3_length(nearest);
        if (distance <= touch) return true;
        vec3 way = vec3_scale(nearest, 1 / distance), back = vec3_scale(way, -1);
        vec3 added = vec3_sub(further(further(other->a, other->b, back), other->c, back), furthest_of(shape, way));
        if (vec3_dot(added, way) > touch - TOLERANCE) return false;
        nearest = take_corner(corners, added);
    }
    // No plane has been found between them.
    return true;
}
