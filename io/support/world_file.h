// Reading and writing files that hold a saved world or a recording.
#ifndef THRONG_IO_SUPPORT_WORLD_FILE_H
#define THRONG_IO_SUPPORT_WORLD_FILE_H

#include "support/input.h"
#include "throng/io/file.h"

// Saves a world, followed by the bytes of `tail`.
throng_status thg_io_world_file_save(const char *path, const throng_world *world, span tail, throng_error *error);

// Returns the bytes that follow the saved world in a file. They are empty if the world is cut off, or the file is not a
// saved world.
span thg_io_world_file_tail(buffer contents);

#endif
