// The incremental convex hull: each point replaces the faces that it sees with a cone to their horizon. The points are
// first rounded to a lattice, on which every test is exact, so coplanar and repeated points need no tolerance.
#include "collision/convex_hull.h"

#include "base/error.h"

// The lattice has at most this many steps across the points, so that a determinant fits in 63 bits.
#define LATTICE_STEPS 1048576.0

typedef struct lattice_point {
    int64_t x, y, z;
} lattice_point;

typedef struct hull_face {
    int32_t corners[3];
    int32_t neighbours[3]; // the face across the edge from each corner to the next
    lattice_point normal;
    bool is_live, is_visible;
} hull_face;

typedef struct hull_builder {
    lattice_point *points;
    hull_face *faces;
    int32_t face_count;    // live or not
    int32_t first_unused;  // every face before this one is live
    int32_t *cone_face_of; // for each point on the horizon, the new face whose first corner it is
} hull_builder;

static lattice_point lattice_sub(lattice_point a, lattice_point b)
{
    return (lattice_point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static lattice_point lattice_normal(lattice_point a, lattice_point b, lattice_point c)
{
    lattice_point u = lattice_sub(b, a), v = lattice_sub(c, a);
    return (lattice_point){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

static bool lattice_is_zero(lattice_point v) { return !v.x && !v.y && !v.z; }

// Positive when a point is in front of the plane through `origin`, and 0 when it is in that plane.
static int64_t lattice_side(lattice_point normal, lattice_point origin, lattice_point point)
{
    lattice_point offset = lattice_sub(point, origin);
    return normal.x * offset.x + normal.y * offset.y + normal.z * offset.z;
}

// Rounds the points to the lattice, and returns its step in metres, which is a power of two.
static double round_to_lattice(const vec3 *points, int32_t count, lattice_point *rounded)
{
    bounds box = EMPTY_BOUNDS;
    for (int32_t i = 0; i < count; i++) box = bounds_add_point(box, points[i]);
    vec3 size = vec3_sub(box.max, box.min);
    double step = 0x1p-30;
    while (step * LATTICE_STEPS < max_float(max_float(size.x, size.y), size.z)) step *= 2;
    for (int32_t i = 0; i < count; i++)
        rounded[i] = (lattice_point){(int64_t)floor(points[i].x / step + 0.5), (int64_t)floor(points[i].y / step + 0.5),
                                     (int64_t)floor(points[i].z / step + 0.5)};
    return step;
}

// Adds a face whose neighbour across its first edge is known, and returns its index.
static int32_t add_hull_face(hull_builder *self, int32_t a, int32_t b, int32_t c, int32_t neighbour)
{
    while (self->faces[self->first_unused].is_live) self->first_unused++;
    self->face_count = max_int(self->face_count, self->first_unused + 1);
    self->faces[self->first_unused] = (hull_face){
        {a, b, c}, {neighbour, 0, 0}, lattice_normal(self->points[a], self->points[b], self->points[c]), true, false};
    return self->first_unused;
}

// Starts the hull as the two sides of one triangle. Returns a point off its plane, or `count` when there is none.
static int32_t start_hull(hull_builder *self, int32_t count)
{
    const lattice_point *points = self->points;
    int32_t b = 1;
    while (b < count && lattice_is_zero(lattice_sub(points[b], points[0]))) b++;
    int32_t c = b + 1;
    while (c < count && lattice_is_zero(lattice_normal(points[0], points[b], points[c]))) c++;
    if (c >= count) return count;
    add_hull_face(self, 0, b, c, 1);
    add_hull_face(self, 0, c, b, 0);
    self->faces[0].neighbours[1] = self->faces[0].neighbours[2] = 1;
    int32_t apex = c + 1;
    while (apex < count && !lattice_side(self->faces[0].normal, points[0], points[apex])) apex++;
    return apex;
}

// Adds a face from a point to each edge of a visible face that lies on the horizon. Returns the last one, or `last`.
static int32_t add_cone_faces(hull_builder *self, const hull_face *visible, int32_t point, int32_t last)
{
    for (int edge = 0; edge < 3; edge++) {
        int32_t from = visible->corners[edge], to = visible->corners[(edge + 1) % 3];
        hull_face *beyond = &self->faces[visible->neighbours[edge]];
        if (beyond->is_visible) continue;
        last = self->cone_face_of[from] = add_hull_face(self, from, to, point, visible->neighbours[edge]);
        for (int other = 0; other < 3; other++)
            if (beyond->corners[other] == to) beyond->neighbours[other] = last;
    }
    return last;
}

static void add_hull_point(hull_builder *self, int32_t point)
{
    hull_face *faces = self->faces;
    int32_t old_count = self->face_count, first = -1;
    for (hull_face *face = faces; face < faces + old_count; face++)
        face->is_visible =
            face->is_live && lattice_side(face->normal, self->points[face->corners[0]], self->points[point]) > 0;
    for (int32_t i = 0; i < old_count; i++)
        if (faces[i].is_visible) first = add_cone_faces(self, &faces[i], point, first);
    if (first < 0) return;
    // The horizon is one loop, so following it joins each new face to the next.
    int32_t face = first;
    do {
        int32_t next = self->cone_face_of[faces[face].corners[1]];
        faces[face].neighbours[1] = next;
        faces[next].neighbours[2] = face;
        face = next;
    } while (face != first);
    for (int32_t i = 0; i < old_count; i++) faces[i].is_live &= !faces[i].is_visible;
    self->first_unused = 0;
}

static throng_status build_hull(hull_builder *self, triangle_mesh *hull, heap *heap, const vec3 *points, int32_t count,
                                throng_error *error)
{
    double step = round_to_lattice(points, count, self->points);
    int32_t apex = start_hull(self, count);
    if (apex == count)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "the collider is flat, so it encloses nothing; make it a mesh");
    add_hull_point(self, apex);
    for (int32_t i = 1; i < count; i++) add_hull_point(self, i);

    TRY(thg_triangle_mesh_allocate(hull, heap, count, 2 * count, error));
    for (int32_t i = 0; i < count; i++) {
        lattice_point at = self->points[i];
        hull->vertices[i] =
            (vec3){(float)((double)at.x * step), (float)((double)at.y * step), (float)((double)at.z * step)};
    }
    for (const hull_face *face = self->faces; face < self->faces + self->face_count; face++)
        if (face->is_live) triangle_mesh_add(hull, face->corners[0], face->corners[1], face->corners[2]);
    return THRONG_OK;
}

throng_status thg_make_convex_hull(triangle_mesh *hull, heap *heap, const vec3 *points, int32_t count,
                                   throng_error *error)
{
    // A hull has fewer than two faces for each point, and a cone adds at most one more before the old faces go.
    hull_builder self = {.points = thg_heap_allocate(heap, (size_t)count, sizeof(lattice_point)),
                         .faces = thg_heap_allocate(heap, 3 * (size_t)count, sizeof(hull_face)),
                         .cone_face_of = thg_heap_allocate(heap, (size_t)count, sizeof(int32_t))};
    throng_status status = self.points && self.faces && self.cone_face_of
                               ? build_hull(&self, hull, heap, points, count, error)
                               : FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a hull of %d points", count);
    thg_heap_free(heap, self.points);
    thg_heap_free(heap, self.faces);
    thg_heap_free(heap, self.cone_face_of);
    return status;
}
