// Extrudes a polygon, and cuts its two ends into triangles by clipping ears: Meisters, "Polygons have ears" (1975).
#include "collision/prism.h"

#include "base/error.h"

// Twice the area of a triangle as seen from above, which is positive when it faces up.
static double upward_area(vec3 a, vec3 b, vec3 c)
{
    return ((double)b.z - a.z) * ((double)c.x - a.x) - ((double)b.x - a.x) * ((double)c.z - a.z);
}

static bool same_corner(vec3 a, vec3 b) { return a.x == b.x && a.z == b.z; }

static throng_status check_no_crossing(const vec3 *outline, int32_t count, throng_error *error)
{
    for (int32_t i = 0; i < count; i++)
        for (int32_t j = i + 2; j < count; j++) {
            vec3 a = outline[i], b = outline[i + 1], c = outline[j], d = outline[(j + 1) % count];
            if (upward_area(a, b, c) * upward_area(a, b, d) < 0 && upward_area(c, d, a) * upward_area(c, d, b) < 0)
                return FAIL(error, THRONG_ERROR_ARGUMENT,
                            "the polygon crosses itself: see the edges from vertices[%d] and vertices[%d]", i, j);
        }
    return THRONG_OK;
}

// Whether the corner after `before` can be cut off: no other corner of the ring lies in or on its triangle.
static bool is_ear(const vec3 *corners, const int32_t *next, int32_t before)
{
    int32_t after = next[next[before]];
    vec3 a = corners[before], b = corners[next[before]], c = corners[after];
    for (int32_t i = next[after]; i != before; i = next[i]) {
        vec3 p = corners[i];
        if (upward_area(a, b, p) >= 0 && upward_area(b, c, p) >= 0 && upward_area(c, a, p) >= 0 && !same_corner(p, a) &&
            !same_corner(p, b) && !same_corner(p, c))
            return false;
    }
    return true;
}

// Adds the top and the bottom. `next` links the corners into a ring that faces up. False when no ear is left to cut.
static bool add_prism_ends(triangle_mesh *prism, int32_t *next, int32_t count)
{
    const vec3 *corners = prism->vertices;
    for (int32_t before = 0, left = count, misses = 0; left > 2;) {
        int32_t tip = next[before], after = next[tip];
        double area = upward_area(corners[before], corners[tip], corners[after]);
        if (area < 0 || (area > 0 && !is_ear(corners, next, before))) {
            if (++misses > left) return false;
            before = tip;
            continue;
        }
        // A corner that is repeated, or lies on a straight edge, goes without a triangle.
        if (area > 0) {
            triangle_mesh_add(prism, count + before, count + tip, count + after);
            triangle_mesh_add(prism, before, after, tip);
        }
        next[before] = after;
        before = after;
        left--;
        misses = 0;
    }
    return true;
}

throng_status thg_make_prism(triangle_mesh *prism, heap *heap, const vec3 *outline, int32_t count, float bottom,
                             float top, throng_error *error)
{
    TRY(check_no_crossing(outline, count, error));
    double area = 0;
    for (int32_t i = 2; i < count; i++) area += upward_area(outline[0], outline[i - 1], outline[i]);
    if (area == 0) return FAIL(error, THRONG_ERROR_ARGUMENT, "vertices must give a polygon some area on the ground");
    TRY(thg_triangle_mesh_allocate(prism, heap, 2 * count, 4 * count, error));
    int32_t *next = thg_heap_allocate(heap, (size_t)count, sizeof *next);
    if (!next) return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a polygon of %d corners", count);
    for (int32_t i = 0; i < count; i++) {
        prism->vertices[i] = (vec3){outline[i].x, bottom, outline[i].z};
        prism->vertices[count + i] = (vec3){outline[i].x, top, outline[i].z};
        next[i] = (area > 0 ? i + 1 : i + count - 1) % count;
        if (same_corner(outline[i], outline[next[i]])) continue;
        triangle_mesh_add(prism, i, next[i], count + next[i]);
        triangle_mesh_add(prism, i, count + next[i], count + i);
    }
    bool is_closed = add_prism_ends(prism, next, count);
    thg_heap_free(heap, next);
    return is_closed ? THRONG_OK : FAIL(error, THRONG_ERROR_ARGUMENT, "the polygon overlaps itself");
}
