// Loads a level file into a world, and reads its colliders and its notes back for a test.
#ifndef THRONG_TESTS_IO_LEVEL_PROBE_H
#define THRONG_TESTS_IO_LEVEL_PROBE_H

#include "io/harness.h"

// The file that was loaded last, and a world that holds it. probe_close frees them, and then calls scratch_close.
extern throng_level_file *probed_file;
extern throng_world *probed_world;
int probe_close(void **state);

// Loads a file with a def, or with the default one if that is null.
throng_status probe(const char *path, const throng_level_file_def *def);

// The world's collider with this index.
throng_collider_def probed_collider(int index);

// The cells of the first tile grid as '#' and '.', with a space between rows. The text is valid until the next call.
const char *probed_tiles(void);

// All the file's notes, one on each line. The text is valid until the next call.
const char *probed_notes(void);

throng_marker probed_marker(const char *name);

// The area of the first mesh's triangles as seen from above: of those that face up, or else of those that face down.
double probed_area(bool facing_up);

#endif
