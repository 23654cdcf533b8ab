// Cuts polygons into triangles by clipping ears (Meisters, "Polygons have ears", 1975). assimp's own cuts across the
// notch of a concave face whose corners are in line, which adds floor that the file does not have.
#include "level/triangulate.h"

#include "support/memory.h"
#include "throng/level.h"

#include <assimp/mesh.h>
#include <math.h>
#include <stdlib.h>

// The most corners that may be tested against ears in one mesh, which takes some seconds.
#define MAX_TESTS 2e9

// A corner of a face, in the plane of that face and in a ring of those that are left.
typedef struct corner {
    double x, y;
    uint32_t previous, next;
    bool is_clipped;
} corner;

typedef struct ear_clipper {
    corner *corners;
    uint32_t *blockers; // The corners that are not convex. Only those can lie in an ear.
    size_t blocker_count;
    double tests;
} ear_clipper;

// Returns twice the area of a triangle, which is positive if it turns the way of the face.
static double turn(const corner *a, const corner *b, const corner *c)
{
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static double coordinate(const struct aiMesh *mesh, unsigned vertex, int axis)
{
    const struct aiVector3D *point = &mesh->mVertices[vertex];
    return axis % 3 == 0 ? point->x : axis % 3 == 1 ? point->y : point->z;
}

// Projects a face along the largest component of its normal, by Newell's method, so that it runs anticlockwise.
static void flatten(ear_clipper *self, const struct aiMesh *mesh, const struct aiFace *face)
{
    const uint32_t count = face->mNumIndices;
    double normal[3] = {0};
    for (uint32_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++) {
            unsigned a = face->mIndices[i], b = face->mIndices[(i + 1) % count];
            normal[axis] += (coordinate(mesh, a, axis + 1) - coordinate(mesh, b, axis + 1)) *
                            (coordinate(mesh, a, axis + 2) + coordinate(mesh, b, axis + 2));
        }
    int along = fabs(normal[0]) > fabs(normal[1]) ? 0 : 1;
    if (fabs(normal[2]) > fabs(normal[along])) along = 2;
    corner *corners = self->corners;
    for (uint32_t i = 0; i < count; i++)
        corners[i] = (corner){coordinate(mesh, face->mIndices[i], along + 1),
                              coordinate(mesh, face->mIndices[i], along + 2) * (normal[along] < 0 ? -1 : 1),
                              (i + count - 1) % count, (i + 1) % count, false};
    self->blocker_count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (turn(&corners[corners[i].previous], &corners[i], &corners[corners[i].next]) <= 0)
            self->blockers[self->blocker_count++] = i;
}

static bool coincide(const corner *a, const corner *b) { return a->x == b->x && a->y == b->y; }

// Whether a corner is convex, and no other lies in its triangle or on its edge. A face with a hole passes some points
// twice, so a corner at one of the triangle's own does not count.
static bool is_ear(ear_clipper *self, const corner *tip)
{
    const corner *before = &self->corners[tip->previous], *after = &self->corners[tip->next];
    self->tests++;
    if (!(turn(before, tip, after) > 0)) return false;
    self->tests += (double)self->blocker_count;
    for (size_t i = 0; i < self->blocker_count; i++) {
        const corner *other = &self->corners[self->blockers[i]];
        if (!other->is_clipped && !coincide(other, before) && !coincide(other, tip) && !coincide(other, after) &&
            turn(before, tip, other) >= 0 && turn(tip, after, other) >= 0 && turn(after, before, other) >= 0)
            return false;
    }
    return true;
}

// Returns the first ear from `start` on. A face that is flat or crosses itself may have none, and then loses the corner
// with the least area.
static uint32_t find_ear(ear_clipper *self, uint32_t start)
{
    uint32_t at = start, flattest = start;
    double least_area = INFINITY;
    do {
        const corner *tip = &self->corners[at];
        double area = fabs(turn(&self->corners[tip->previous], tip, &self->corners[tip->next]));
        bool is_repeated = coincide(tip, &self->corners[tip->next]) ||
                           coincide(&self->corners[tip->previous], &self->corners[tip->next]);
        if (is_repeated || is_ear(self, tip)) return at;
        if (area < least_area) least_area = area, flattest = at;
        at = tip->next;
    } while (at != start && self->tests <= MAX_TESTS);
    return flattest;
}

static void add_triangle(triangle_list *triangles, const struct aiFace *face, uint32_t a, uint32_t b, uint32_t c)
{
    uint32_t *out = triangles->indices + 3 * triangles->count++;
    out[0] = face->mIndices[a], out[1] = face->mIndices[b], out[2] = face->mIndices[c];
}

static throng_status clip_face(ear_clipper *self, const struct aiMesh *mesh, const struct aiFace *face,
                               triangle_list *triangles, throng_error *error)
{
    flatten(self, mesh, face);
    // A convex quad that is not flat is folded from its first corner to its third, as modellers show it.
    uint32_t at = face->mNumIndices == 4 ? 1 : 0;
    for (uint32_t left = face->mNumIndices; left >= 3; left--) {
        if (left > 3) at = find_ear(self, at);
        if (self->tests > MAX_TESTS)
            return FAIL(error, THRONG_ERROR_LIMIT,
                        "its concave faces, such as one of %u corners, pass the limit of "
                        "%.0f steps to cut them up; export it as triangles",
                        face->mNumIndices, MAX_TESTS);
        corner *tip = &self->corners[at];
        add_triangle(triangles, face, tip->previous, at, tip->next);
        tip->is_clipped = true;
        self->corners[tip->previous].next = tip->next;
        self->corners[tip->next].previous = tip->previous;
        at = tip->next;
    }
    return THRONG_OK;
}

throng_status thg_io_triangulate(const struct aiMesh *mesh, triangle_list *triangles, throng_error *error)
{
    *triangles = (triangle_list){0};
    size_t total = 0, most_corners = 0;
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        for (unsigned k = 0; k < face->mNumIndices; k++)
            if (face->mIndices[k] >= mesh->mNumVertices)
                return BAD_FILE(error, "the file is damaged: a face names a vertex that is not there");
        total += face->mNumIndices > 2 ? face->mNumIndices - 2 : 0;
        if (face->mNumIndices > most_corners) most_corners = face->mNumIndices;
    }
    if (total > THRONG_MAX_TRIANGLES)
        return FAIL(error, THRONG_ERROR_LIMIT, "it has more than the limit of %d triangles", THRONG_MAX_TRIANGLES);
    triangles->indices = thg_io_allocate_zeroed(total, 3 * sizeof *triangles->indices);
    ear_clipper self = {thg_io_allocate_zeroed(most_corners, sizeof *self.corners),
                        thg_io_allocate_zeroed(most_corners, sizeof *self.blockers)};
    throng_status status = triangles->indices && self.corners && self.blockers ? THRONG_OK : NO_MEMORY(error);
    for (unsigned i = 0; status == THRONG_OK && i < mesh->mNumFaces; i++) {
        if (mesh->mFaces[i].mNumIndices == 3) add_triangle(triangles, &mesh->mFaces[i], 0, 1, 2);
        if (mesh->mFaces[i].mNumIndices > 3) status = clip_face(&self, mesh, &mesh->mFaces[i], triangles, error);
    }
    free(self.corners);
    free(self.blockers);
    return status;
}
