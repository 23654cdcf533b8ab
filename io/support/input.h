// Reading files whole, and taking text apart.
#ifndef THRONG_IO_SUPPORT_INPUT_H
#define THRONG_IO_SUPPORT_INPUT_H

#include "support/fail.h"

// Bytes that their holder frees, followed by a zero that `length` does not count.
typedef struct buffer {
    char *data;
    size_t length;
} buffer;

// A view of someone else's bytes.
typedef struct span {
    const char *data;
    size_t length;
} span;

// The arguments of "%.*s" for a span, cut to a length that suits a message.
#define QUOTED(text) (int)((text).length < 40 ? (text).length : 40), (text).data

// Reads a file or a pipe of up to THRONG_MAX_FILE_BYTES.
throng_status input_read(const char *path, buffer *contents, throng_error *error);

// Copies bytes that stand for a file.
throng_status input_copy(const char *name, const void *bytes, size_t length, buffer *contents, throng_error *error);

// Turns bytes into plain text: UTF-16 becomes UTF-8, a byte-order mark is dropped, and each line ends in '\n' alone.
// On failure the bytes are freed.
throng_status input_decode(const char *name, buffer *text, throng_error *error);

// input_read, then input_decode.
throng_status input_read_text(const char *path, buffer *text, throng_error *error);

// The end of a path that would otherwise crowd the cause out of a message.
const char *path_for_message(const char *path);

// Puts a path before the message of a call that has failed, and passes any status on.
throng_status path_blame(const char *path, throng_status status, throng_error *error);

// Whether a path ends in an extension such as ".map", in either case.
bool path_has_extension(const char *path, const char *extension);

// `path` as seen from the folder of the file `base`, to be freed.
char *path_beside(const char *base, const char *path);

span span_of(const char *text);
span span_trim(span text);

// Compares with a lower-case word, ignoring case.
bool span_is(span text, const char *word);

// Takes what comes before the first separator, and the separator, off `rest`.
span span_take_until(span *rest, char separator);

// Takes the next run of characters other than spaces and tabs off `rest`.
span span_take_word(span *rest);

// Reads a finite decimal number, whatever the locale.
bool span_to_number(span text, double *number);

// The lines of a decoded text, counted from 1.
typedef struct line_reader {
    span rest;
    size_t number;
} line_reader;

bool line_next(line_reader *reader, span *line);

#endif
