/// Files: reading and writing surfaces, saves, recordings and pictures.
///
/// Text may be UTF-8, or UTF-16 with a byte-order mark, and have any line ends. A file is written beside its path and
/// renamed when it is complete, so after a failure the path holds what it held before.
#ifndef THRONG_IO_FILE_H
#define THRONG_IO_FILE_H

#include "throng/snapshot.h"
#include "throng/surface.h"

/// The largest file that is read whole, in bytes. throng_file_open_replay takes a recording of any size.
#define THRONG_MAX_FILE_BYTES 1073741824
/// How deep the values of a file may be nested.
#define THRONG_MAX_NESTING 64

/// Tells whether a file could be written at a path, and leaves the path as it is. Call it before long work.
THRONG_API throng_status throng_file_check_writable(const char *path, throng_error *error);

/// Saves a surface, as throng_surface_save lays it out.
THRONG_API throng_status throng_file_save_surface(const char *path, const throng_surface *surface, throng_error *error);

/// Saves the red, green and blue bytes of each pixel, row by row from the top, as a PNG.
THRONG_API throng_status throng_file_save_picture(const char *path, const uint8_t *pixels, int32_t width,
                                                  int32_t height, throng_error *error);

/// Reads a whole file, such as a save for throng_world_load. Free it with throng_file_free.
THRONG_API throng_status throng_file_read(const char *path, void **bytes, size_t *size, throng_error *error);

/// Frees what throng_file_read gave. Null is allowed.
THRONG_API void throng_file_free(void *bytes);

/// Saves a world, as throng_world_save lays it out.
THRONG_API throng_status throng_file_save_world(const char *path, const throng_world *world, throng_error *error);

/// Loads a world, as by throng_world_load.
THRONG_API throng_status throng_file_load_world(const char *path, throng_world *world, throng_error *error);

/// A recording on its way to a file. Unlike other files it is written in place, call by call, so that a crash loses
/// nothing.
typedef struct throng_recording_file throng_recording_file;

/// Starts recording a world. `def` is null for the defaults, and its output is ignored.
THRONG_API throng_status throng_file_start_recording(const char *path, throng_world *world,
                                                     const throng_recording_def *def, throng_recording_file **file,
                                                     throng_error *error);

/// Ends a recording, before its world is destroyed, and frees it even on failure. Null is allowed.
THRONG_API throng_status throng_file_stop_recording(throng_recording_file *file, throng_error *error);

/// Opens a recording of any size, as by throng_replay_open. The file stays open until throng_replay_destroy. A pipe
/// cannot seek, so it is read whole, up to THRONG_MAX_FILE_BYTES.
THRONG_API throng_status throng_file_open_replay(const char *path, const throng_world_def *def, throng_replay **replay,
                                                 throng_error *error);

#endif
