// Files that appear whole or not at all: they are written beside their path, and renamed when complete.
#ifndef THRONG_IO_SUPPORT_OUTPUT_H
#define THRONG_IO_SUPPORT_OUTPUT_H

#include "support/fail.h"

#include <stdio.h>

typedef struct output {
    FILE *stream;
    char *path;
    char *partial_path; // Null for a device or a pipe, which is written directly.
    int failure;        // The errno of the first write that failed.
} output;

throng_status output_open(output *file, const char *path, throng_error *error);

// A failure is kept for output_status and output_commit.
void output_write(output *file, const void *data, size_t length);
throng_status output_status(const output *file, throng_error *error);

// Brings what was written to the disk, so that a commit has little left that can fail.
throng_status output_flush(output *file, throng_error *error);

// Each closes the file. Unless a commit succeeds, what was at the path stays as it was.
throng_status output_commit(output *file, throng_error *error);
void output_discard(output *file);

#endif
