// A world's colliders as triangles, made again only when they change.
#ifndef THRONG_VIEWER_RENDER_LEVEL_MESH_H
#define THRONG_VIEWER_RENDER_LEVEL_MESH_H

#include "render/shapes.h"

// Meshes, heightfields and tile grids are kept apart from the small shapes, which often move.
enum { LEVEL_LARGE, LEVEL_SMALL, LEVEL_PARTS };

typedef struct level_part {
    mesh triangles; // Filled when it has changed; whoever draws it may then empty it.
    bool changed, brings_ground;
    uint64_t signature;
    vec3 min, max; // The first is the greater when it is empty.
} level_part;

// It starts at zero.
typedef struct level_mesh {
    level_part parts[LEVEL_PARTS];
    ref_list colliders;
} level_mesh;

// `load` tells one world from another.
void level_mesh_update(level_mesh *self, const throng_world *world, uint32_t load);
void level_mesh_free(level_mesh *self);

// Adds the endless floor round a point, if the level has it.
void level_mesh_add_floor(const level_mesh *self, vec3 centre, float reach, mesh *into);

#endif
