// Overlap tests by GJK: Gilbert, Johnson and Keerthi, "A fast procedure for computing the distance between complex
// objects" (1988).
#include "collision/overlap.h"

// Shapes within this many metres count as touching.
#define TOLERANCE 1e-4f
enum { MAX_ITERATIONS = 48 };

// The point of a segment that is nearest to the origin.
static vec3 nearest_on_segment(vec3 a, vec3 b)
{
    vec3 along = vec3_sub(b, a);
    return vec3_lerp(a, b, clamp_float(-vec3_dot(a, along) / max_float(vec3_dot(along, along), 1e-20f), 0, 1));
}

static vec3 nearer(vec3 a, vec3 b) { return vec3_dot(b, b) < vec3_dot(a, a) ? b : a; }

// The point of a triangle that is nearest to the origin.
static vec3 nearest_on_triangle(vec3 a, vec3 b, vec3 c)
{
    vec3 ab = vec3_sub(b, a), bc = vec3_sub(c, b), ca = vec3_sub(a, c), normal = vec3_cross(ab, bc);
    float squared = vec3_dot(normal, normal);
    // The normal of a sliver is mostly rounding error, so only its edges are used.
    if (squared > 1e-8f * vec3_dot(ab, ab) * vec3_dot(bc, bc) && vec3_dot(vec3_cross(a, ab), normal) >= 0 &&
        vec3_dot(vec3_cross(b, bc), normal) >= 0 && vec3_dot(vec3_cross(c, ca), normal) >= 0)
        return vec3_scale(normal, vec3_dot(a, normal) / squared);
    return nearer(nearer(nearest_on_segment(a, b), nearest_on_segment(b, c)), nearest_on_segment(c, a));
}

vec3 thg_facet_nearest_point(const facet *facet) { return nearest_on_triangle(facet->a, facet->b, facet->c); }

static vec3 further_along(vec3 a, vec3 b, vec3 direction) { return vec3_dot(vec3_sub(b, a), direction) > 0 ? b : a; }

// The point of a shape that lies furthest along a unit vector, leaving out the shape's radius.
static vec3 support_point(const convex_shape *shape, vec3 direction)
{
    const vec3 origin = {0, 0, 0};
    if (shape->kind == CONVEX_CAPSULE) return further_along(origin, shape->along, direction);
    if (shape->kind == CONVEX_BOX) {
        vec3 local = transform_inverse_rotate(&shape->axes, direction), half = shape->half_extents;
        return transform_rotate(
            &shape->axes, (vec3){copysignf(half.x, local.x), copysignf(half.y, local.y), copysignf(half.z, local.z)});
    }
    vec3 axis = vec3_normalize(shape->along),
         aside = vec3_normalize(vec3_sub(direction, vec3_scale(axis, vec3_dot(direction, axis))));
    vec3 rim = vec3_add(vec3_scale(axis, shape->half_angle_sin_cos.z), vec3_scale(aside, shape->half_angle_sin_cos.x));
    return further_along(origin,
                         vec3_scale(vec3_dot(direction, axis) >= shape->half_angle_sin_cos.z ? direction : rim,
                                    vec3_length(shape->along)),
                         direction);
}

bounds thg_convex_bounds(const convex_shape *shape)
{
    vec3 high = {support_point(shape, (vec3){1, 0, 0}).x, support_point(shape, (vec3){0, 1, 0}).y,
                 support_point(shape, (vec3){0, 0, 1}).z};
    vec3 low = {support_point(shape, (vec3){-1, 0, 0}).x, support_point(shape, (vec3){0, -1, 0}).y,
                support_point(shape, (vec3){0, 0, -1}).z};
    return (bounds){vec3_sub(low, vec3_splat(shape->radius)), vec3_add(high, vec3_splat(shape->radius))};
}

// Positive when a point is in front of the triangle a, b, c, and negative when it is behind.
static float plane_side(vec3 a, vec3 b, vec3 c, vec3 point)
{
    return vec3_dot(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)), vec3_sub(point, a));
}

// Adds a fourth corner to the simplex, and keeps the new face that is nearest to the origin. Returns that face's
// nearest point, or zero when the four corners enclose the origin.
static vec3 update_simplex(vec3 simplex[3], vec3 added)
{
    const vec3 origin = {0, 0, 0};
    bool encloses =
        plane_side(simplex[0], simplex[1], simplex[2], origin) * plane_side(simplex[0], simplex[1], simplex[2], added) >
        0;
    vec3 nearest = vec3_splat(1e15f);
    int dropped = 0;
    for (int i = 0; i < 3; i++) {
        vec3 a = simplex[(i + 1) % 3], b = simplex[(i + 2) % 3], point = nearest_on_triangle(a, b, added);
        encloses &= plane_side(a, b, added, origin) * plane_side(a, b, added, simplex[i]) > 0;
        if (vec3_dot(point, point) >= vec3_dot(nearest, nearest)) continue;
        nearest = point;
        dropped = i;
    }
    simplex[dropped] = added;
    return encloses ? origin : nearest;
}

bool thg_convex_overlaps_facet(const convex_shape *shape, const facet *other)
{
    // The origin is in the shape, so any point of the facet is in their Minkowski difference, and can start the
    // simplex.
    float touch_distance = shape->radius + other->radius + TOLERANCE;
    vec3 nearest = thg_facet_nearest_point(other), simplex[3] = {nearest, nearest, nearest};
    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
        float distance = vec3_length(nearest);
        if (distance <= touch_distance) return true;
        vec3 direction = vec3_scale(nearest, 1 / distance), back = vec3_scale(direction, -1);
        vec3 added = vec3_sub(further_along(further_along(other->a, other->b, back), other->c, back),
                              support_point(shape, direction));
        if (vec3_dot(added, direction) > touch_distance - TOLERANCE) return false;
        nearest = update_simplex(simplex, added);
    }
    // No separating plane was found, so the shapes count as touching.
    return true;
}
