// A world's colliders as triangles, rebuilt only when they change.
#ifndef THRONG_VIEWER_RENDER_LEVEL_MESH_H
#define THRONG_VIEWER_RENDER_LEVEL_MESH_H

#include "render/shapes.h"
#include "world_helpers.h"

// Meshes, heightfields and tile grids are kept apart from the small shapes, which often move.
enum { LEVEL_LARGE, LEVEL_SMALL, LEVEL_PARTS };

typedef struct level_part {
    mesh triangles;           // Filled when the part changes. The renderer frees it after the upload.
    bool changed, has_ground; // A part that has ground replaces the endless floor.
    uint64_t content_hash;
    vec3 min, max; // The bounds; `min` exceeds `max` when the part is empty.
} level_part;

// A zeroed level mesh is empty.
typedef struct level_mesh {
    level_part parts[LEVEL_PARTS];
    ref_list colliders;
} level_mesh;

// Rebuilds the parts whose colliders have changed. `world_serial` must differ for each world that is loaded.
void level_mesh_update(level_mesh *self, const throng_world *world, uint32_t world_serial);
void level_mesh_free(level_mesh *self);

// Adds the endless floor round a point, if the level has it.
void level_mesh_add_floor(const level_mesh *self, vec3 centre, float half_size, mesh *into);

#endif
