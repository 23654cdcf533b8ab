// Turning over the double-sided floors of a mesh that face down.
#ifndef THRONG_IO_LEVEL_DOUBLE_SIDED_H
#define THRONG_IO_LEVEL_DOUBLE_SIDED_H

#include "throng/types.h"

#include <stdbool.h>

// Reverses each triangle that is double-sided, faces down, and is no underside or ceiling of the surface that it is
// part of. `metre` is the length of one among the vertices. Returns false when out of memory.
bool thg_io_turn_floors_up(const throng_vec3 *vertices, size_t vertex_count, uint32_t *indices,
                           const bool *is_double_sided, size_t triangle_count, double metre);

#endif
