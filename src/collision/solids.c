// Makes the meshes of solids, and answers for their insides.
#include "collision/solids.h"

#include "base/error.h"
#include "collision/cast.h"
#include "collision/convex_hull.h"
#include "collision/overlap.h"
#include "collision/prism.h"

// A cylinder has enough sides, within these limits, to lie within this many metres of a true one.
#define CYLINDER_TOLERANCE 0.01f
enum { MIN_CYLINDER_SIDES = 16, MAX_CYLINDER_SIDES = 256 };
// A stretched sphere or capsule has this many points on each ring, and rings on each end beside the pole.
enum { RING_POINTS = 24, END_RINGS = 6, ROUNDED_POINTS = 2 * RING_POINTS * (END_RINGS + 1) };

bool thg_def_is_solid(const throng_collider_def *def)
{
    vec3 scale = vec3_abs(def->scale);
    if (def->shape == THRONG_SHAPE_SPHERE || def->shape == THRONG_SHAPE_CAPSULE)
        return scale.x != scale.y || scale.x != scale.z;
    return def->shape == THRONG_SHAPE_CYLINDER || shape_is_outlined(def->shape);
}

// Writes the outline of a cylinder, and returns its number of corners, which is a multiple of 4.
static int32_t outline_cylinder(const throng_collider_def *def, vec3 *points)
{
    float radius = def->radius * max_float(fabsf(def->scale.x), fabsf(def->scale.z));
    // The middle of a side lies radius * (1 - cos(pi / sides)), or about radius * (pi / sides)^2 / 2, inside the
    // circle.
    int32_t sides =
        4 * (int32_t)ceilf(
                clamp_float(PI * sqrtf(radius / (2 * CYLINDER_TOLERANCE)), MIN_CYLINDER_SIDES, MAX_CYLINDER_SIDES) / 4);
    for (int32_t i = 0; i < sides; i++) {
        vec2 out = thg_direction_of_yaw(2 * PI * (float)i / (float)sides);
        points[i] = (vec3){out.x * def->radius, 0, out.z * def->radius};
    }
    return sides;
}

// Writes points on the surface of a sphere or a capsule, and returns their number.
static int32_t sample_rounded(const throng_collider_def *def, vec3 *points)
{
    float half_length = def->shape == THRONG_SHAPE_CAPSULE ? def->length / 2 : 0;
    int32_t count = 0;
    for (int32_t ring = 0; ring <= END_RINGS; ring++) {
        vec2 tilt = vec2_scale(thg_direction_of_yaw(PI / 2 * (float)ring / END_RINGS), def->radius);
        for (int32_t i = 0; i < RING_POINTS; i++) {
            vec2 out = vec2_scale(thg_direction_of_yaw(2 * PI * (float)i / RING_POINTS), tilt.x);
            points[count++] = (vec3){out.x, half_length + tilt.z, out.z};
            points[count++] = (vec3){out.x, -half_length - tilt.z, out.z};
        }
    }
    return count;
}

throng_status thg_make_solid(triangle_mesh *solid, heap *heap, const throng_collider_def *def, throng_error *error)
{
    _Static_assert((int)MAX_CYLINDER_SIDES <= (int)ROUNDED_POINTS, "one array holds either");
    bool is_outlined = shape_is_outlined(def->shape);
    int32_t count = is_outlined ? def->vertex_count : ROUNDED_POINTS;
    vec3 *points = thg_heap_allocate(heap, (size_t)count, sizeof *points);
    if (!points) return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a collider of %d points", count);
    if (is_outlined)
        memcpy(points, def->vertices, (size_t)count * sizeof *points);
    else
        count = def->shape == THRONG_SHAPE_CYLINDER ? outline_cylinder(def, points) : sample_rounded(def, points);
    for (int32_t i = 0; i < count; i++) points[i] = vec3_multiply(points[i], def->scale);

    float height = def->length * def->scale.y;
    throng_status status;
    if (def->shape == THRONG_SHAPE_CYLINDER)
        status = thg_make_prism(solid, heap, points, count, -fabsf(height) / 2, fabsf(height) / 2, error);
    else if (def->shape == THRONG_SHAPE_POLYGON)
        status = thg_make_prism(solid, heap, points, count, min_float(height, 0), max_float(height, 0), error);
    else
        status = thg_make_convex_hull(solid, heap, points, count, error);
    thg_heap_free(heap, points);
    return status;
}

// One triangle of a solid, relative to a point of its local frame.
static facet facet_of_solid(const collider *solid, int32_t triangle, vec3 origin)
{
    const vec3 *vertices = solid->solid.vertices;
    const uint32_t *corners = solid->solid.indices + 3 * (size_t)triangle;
    return (facet){vec3_sub(vertices[corners[0]], origin), vec3_sub(vertices[corners[1]], origin),
                   vec3_sub(vertices[corners[2]], origin), .owner = solid};
}

// A point is inside when the first triangle above it faces up.
bool thg_solid_contains(const collider *solid, vec3 local)
{
    if (!bounds_overlap(solid->local_box, (bounds){local, local})) return false;
    const aabb_tree *tree = &solid->triangle_tree;
    swept_box ray = {local, {0, solid->local_box.max.y - local.y + 1, 0}, .max_fraction = 1};
    bool is_inside = false;
    aabb_tree_iterator iterator;
    thg_aabb_tree_iterator_init(&iterator, tree);
    while (thg_aabb_tree_next_leaf(&iterator, tree, &ray, 0, 1))
        for (int32_t i = iterator.begin; i < iterator.end; i++) {
            facet above = facet_of_solid(solid, tree->items[i], local);
            sweep_hit hit;
            if (!thg_sweep_facet(&above, ray.delta, 0, ray.max_fraction, &hit)) continue;
            ray.max_fraction = hit.fraction;
            is_inside = hit.fraction > 0 && facet_normal(&above).y > 0;
        }
    return is_inside;
}

vec2 thg_solid_exit_direction(const collider *solid, vec3 local)
{
    vec2 best = {1, 0};
    float least = INFINITY;
    for (int32_t i = 0; i < solid->solid.triangle_count; i++) {
        facet side = facet_of_solid(solid, i, local);
        vec3 nearest = transform_rotate(&solid->transform, thg_facet_nearest_point(&side));
        vec2 outward = vec3_xz(transform_rotate(&solid->transform, vec3_normalize(facet_normal(&side))));
        // The flatter a triangle lies, the further a body must go along the ground to pass it.
        float distance = (vec3_length(nearest) + 1e-3f) / max_float(vec2_length(outward), 1e-9f);
        if (distance >= least) continue;
        least = distance;
        best = vec2_normalize(vec2_length(vec3_xz(nearest)) > 1e-3f ? vec3_xz(nearest) : outward);
    }
    return best;
}
