// Cutting the faces of a mesh into triangles.
#ifndef THRONG_IO_LEVEL_TRIANGULATE_H
#define THRONG_IO_LEVEL_TRIANGULATE_H

#include "support/error.h"

struct aiMesh;

typedef struct triangle_list {
    uint32_t *indices; // Three for each triangle, wound as its face is.
    size_t count;      // The number of triangles.
} triangle_list;

// Cuts up each face, and leaves out points and lines. The caller frees the indices, even after a failure. A message
// does not name the file.
throng_status thg_io_triangulate(const struct aiMesh *mesh, triangle_list *triangles, throng_error *error);

#endif
