// Opens a mesh file with assimp, after the checks and the decoding that assimp lacks.
#ifndef THRONG_IO_LEVEL_MESH_IMPORT_H
#define THRONG_IO_LEVEL_MESH_IMPORT_H

#include "level/gltf.h"
#include "level/transform.h"

#include <assimp/scene.h>

typedef struct imported_mesh {
    const struct aiScene *scene; // Its faces are as the file has them; see triangulate.h.
    gltf_file gltf;              // Its root is null unless the file is glTF 2.
    buffer contents;             // The file's bytes.
    bool has_curved_surfaces;    // Whether the file has NURBS or the like, which assimp leaves out.
} imported_mesh;

// Imports a file. With `with_animation`, its nodes are fit for playing its clips. Call thg_io_mesh_release even after a
// failure.
throng_status thg_io_mesh_import(const char *path, bool with_animation, imported_mesh *mesh, throng_error *error);
void thg_io_mesh_release(imported_mesh *mesh);

// Returns the name that the file gives a node or a material, from the one that assimp has.
const char *thg_io_mesh_name(const imported_mesh *self, const struct aiString *name);

// Whether assimp made a node for one part of an FBX node's transform, such as its pre-rotation or a pivot.
bool thg_io_mesh_is_pivot(const imported_mesh *self, const struct aiNode *node);

// These return the JSON of a node, and of a mesh's material. It is null unless that comes from a glTF 2 file.
const json_t *thg_io_gltf_node(const imported_mesh *self, const struct aiNode *node);
const json_t *thg_io_gltf_material(const imported_mesh *self, const struct aiMesh *mesh);

// Returns a mesh's material, or null.
const struct aiMaterial *thg_io_mesh_material(const imported_mesh *self, const struct aiMesh *mesh);

// Gives the transforms at which a node shows its meshes, within the node's own: one for each of its instances, or else
// only the identity. The caller frees them, even after a failure.
throng_status thg_io_mesh_instances(imported_mesh *self, const struct aiNode *node, transform **instances,
                                    size_t *count, throng_error *error);

#endif
