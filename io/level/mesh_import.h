// Opens a mesh file with assimp, after the checks that assimp lacks.
#ifndef THRONG_IO_LEVEL_MESH_IMPORT_H
#define THRONG_IO_LEVEL_MESH_IMPORT_H

#include "support/input.h"

#include <assimp/scene.h>

// Imports and triangulates a file. The caller frees the scene with aiReleaseImport.
throng_status thg_io_mesh_import(const char *path, const struct aiScene **scene, throng_error *error);

#endif
