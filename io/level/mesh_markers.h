// The markers of a mesh file, which are its empty nodes.
#ifndef THRONG_IO_LEVEL_MESH_MARKERS_H
#define THRONG_IO_LEVEL_MESH_MARKERS_H

#include "level/level_file.h"
#include "level/mesh_import.h"

// Adds a marker for a node, if it is one. `metre` is the length that a metre of the file has after `to_world`.
throng_status thg_io_add_node_marker(const imported_mesh *source, const struct aiNode *node, const transform *to_world,
                                     double metre, throng_level_file *file, throng_error *error);

#endif
