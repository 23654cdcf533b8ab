// Finding the vertices of a mesh that are alike.
#ifndef THRONG_IO_LEVEL_WELD_H
#define THRONG_IO_LEVEL_WELD_H

#include <stddef.h>

// Numbers the distinct ones of at least one vertex, in the order in which they first appear, by comparing the first
// `size` bytes of each. `numbers` receives each vertex's. Returns how many there are, or 0 when out of memory.
size_t thg_io_weld(const void *vertices, size_t count, size_t size, size_t stride, unsigned *numbers);

#endif
