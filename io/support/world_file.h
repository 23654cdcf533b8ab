// Saved worlds and recordings as files.
#ifndef THRONG_IO_SUPPORT_WORLD_FILE_H
#define THRONG_IO_SUPPORT_WORLD_FILE_H

#include "support/input.h"
#include "throng/io/file.h"

// Saves a world with some more bytes after it.
throng_status world_file_save(const char *path, const throng_world *world, span tail, throng_error *error);

// What follows the world in a file. It is empty when that is cut off, or is no world.
span world_file_tail(buffer contents);

#endif
