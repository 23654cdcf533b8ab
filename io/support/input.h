// Reading files whole.
#ifndef THRONG_IO_SUPPORT_INPUT_H
#define THRONG_IO_SUPPORT_INPUT_H

#include "support/path.h"
#include "support/span.h"

// Bytes that their holder frees, followed by a zero that `length` does not count.
typedef struct buffer {
    char *data;
    size_t length;
} buffer;

// Reads a file or a pipe of up to THRONG_MAX_FILE_BYTES.
throng_status input_read(const char *path, buffer *contents, throng_error *error);

// Copies bytes that stand for a file.
throng_status input_copy(const char *name, const void *bytes, size_t length, buffer *contents, throng_error *error);

// Turns bytes into plain text: UTF-16 becomes UTF-8, a byte-order mark is dropped, and each line ends in '\n' alone.
// On failure the bytes are freed.
throng_status input_decode(const char *name, buffer *text, throng_error *error);

// input_read, then input_decode.
throng_status input_read_text(const char *path, buffer *text, throng_error *error);

#endif
