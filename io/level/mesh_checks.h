// Checks that run before assimp sees a mesh file. They refuse files that it would misread, and files past a limit,
// which it would first load whole.
#ifndef THRONG_IO_LEVEL_MESH_CHECKS_H
#define THRONG_IO_LEVEL_MESH_CHECKS_H

#include "level/gltf.h"

// These two also give `gltf` the JSON of a glTF 2 file, and the binary chunk.
throng_status thg_io_mesh_check_gltf(const char *path, span json, gltf_file *gltf, throng_error *error);
throng_status thg_io_mesh_check_glb(const char *path, const buffer *file, gltf_file *gltf, throng_error *error);
throng_status thg_io_mesh_check_obj(const char *path, const buffer *text, throng_error *error);

// These report a file that has too many triangles, or whose nodes are nested too deeply.
throng_status thg_io_mesh_triangle_limit_error(const char *path, throng_error *error);
throng_status thg_io_mesh_depth_error(const char *path, throng_error *error);

#endif
