// Skinning straight from a GLB file, by the glTF specification and without assimp: the oracle for baked characters.
#ifndef THRONG_TESTS_VIEWER_SKINNING_H
#define THRONG_TESTS_VIEWER_SKINNING_H

#include "throng/types.h"

#include <jansson.h>

typedef struct glb {
    char *bytes;
    const char *binary;
    json_t *root;
} glb;

glb glb_open(const char *path);
void glb_close(glb *file);

// Writes the vertices of the first mesh, at a phase between a clip's first key and its last. Returns how many.
int32_t glb_skin(const glb *file, size_t clip, double phase, throng_vec3 *vertices);

#endif
