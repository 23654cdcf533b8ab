// Opens a mesh file with assimp, after the checks that it lacks.
#ifndef THRONG_IO_LEVEL_MESH_IMPORT_H
#define THRONG_IO_LEVEL_MESH_IMPORT_H

#include "support/input.h"

#include <assimp/scene.h>

// The caller hands the scene to aiReleaseImport.
throng_status thg_io_mesh_import(const char *path, const struct aiScene **scene, throng_error *error);

#endif
