// Reading whole files, and decoding text files to UTF-8.
#ifndef THRONG_IO_SUPPORT_INPUT_H
#define THRONG_IO_SUPPORT_INPUT_H

#include "support/path.h"
#include "support/span.h"

// Bytes that the holder must free. They are followed by a zero byte, which `length` does not count.
typedef struct buffer {
    char *data;
    size_t length;
} buffer;

// Reads a file or a pipe of up to THRONG_MAX_FILE_BYTES.
throng_status thg_io_input_read(const char *path, buffer *contents, throng_error *error);

// Copies the contents of a file that is already in memory, under the same size limit. `name` is for the message.
throng_status thg_io_input_copy(const char *name, const void *bytes, size_t length, buffer *contents,
                                throng_error *error);

// Decodes a text file in place: UTF-16 becomes UTF-8, a byte-order mark is dropped, and each line ends in '\n' alone.
// On failure the buffer is freed.
throng_status thg_io_input_decode(const char *name, buffer *text, throng_error *error);

// Reads a file with thg_io_input_read, and decodes it with thg_io_input_decode.
throng_status thg_io_input_read_text(const char *path, buffer *text, throng_error *error);

#endif
