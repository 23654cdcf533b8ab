/// What all files share.
///
/// Text may be UTF-8, or UTF-16 with a byte-order mark, and have any line ends. A file is written beside its path and
/// renamed when it is complete, so after a failure the path holds what it held before.
#ifndef THRONG_IO_FILE_H
#define THRONG_IO_FILE_H

#include "throng/surface.h"

/// The largest file that is read, in bytes.
#define THRONG_MAX_FILE_BYTES 1073741824
/// How deep the values of a file may be nested.
#define THRONG_MAX_NESTING 64

/// Tells whether a file could be written at a path, and leaves the path as it is. Call it before long work.
THRONG_API throng_status throng_file_check_writable(const char *path, throng_error *error);

/// Saves a surface, as throng_surface_save lays it out.
THRONG_API throng_status throng_file_save_surface(const char *path, const throng_surface *surface, throng_error *error);

#endif
