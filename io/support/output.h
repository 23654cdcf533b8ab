// Atomic file output: a file is written under a temporary name beside its path, and renamed when it is complete.
#ifndef THRONG_IO_SUPPORT_OUTPUT_H
#define THRONG_IO_SUPPORT_OUTPUT_H

#include "support/span.h"

#include <stdio.h>

typedef struct output {
    FILE *stream;
    char *path;
    char *temporary_path; // The temporary file. Null for a device or a pipe, which is written directly.
    int first_errno;      // The errno of the first write that failed, or 0.
} output;

// Starts writing a file. End it with thg_io_output_commit or thg_io_output_discard.
throng_status thg_io_output_open(output *file, const char *path, throng_error *error);

// Appends bytes. A failure is remembered, and reported by thg_io_output_status and thg_io_output_commit.
void thg_io_output_write(output *file, const void *data, size_t length);

// Reports the first write that failed, if any did.
throng_status thg_io_output_status(const output *file, throng_error *error);

// Flushes the file to the disk, so that a later commit has little left that can fail.
throng_status thg_io_output_flush(output *file, throng_error *error);

// Closes the file, and renames it to its path. After a failure the path holds what it held before.
throng_status thg_io_output_commit(output *file, throng_error *error);

// Closes the file and deletes it, which leaves the path as it was. Does nothing to a zeroed or committed output.
void thg_io_output_discard(output *file);

// Opens, writes and commits a file that consists of `count` parts.
throng_status thg_io_output_write_file(const char *path, const span *parts, size_t count, throng_error *error);

#endif
