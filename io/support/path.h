// Working with file paths, and naming them in messages.
#ifndef THRONG_IO_SUPPORT_PATH_H
#define THRONG_IO_SUPPORT_PATH_H

#include "support/error.h"

// Returns a path as a message should show it. Only the end of a long path is kept, to leave space for the cause.
const char *thg_io_path_for_message(const char *path);

// Returns `status`. If that is a failure, puts the path before the message in `error`.
throng_status thg_io_path_prefix_error(const char *path, throng_status status, throng_error *error);

// Whether a path ends in an extension such as ".map", in either case.
bool thg_io_path_has_extension(const char *path, const char *extension);

// Resolves `path` against the folder of the file `base`. The caller frees the result, which is null when out of memory.
char *thg_io_path_relative_to_file(const char *base, const char *path);

#endif
