// String views, for parsing text without copying it.
#ifndef THRONG_IO_SUPPORT_SPAN_H
#define THRONG_IO_SUPPORT_SPAN_H

#include "support/error.h"

// A view of bytes that something else owns.
typedef struct span {
    const char *data;
    size_t length;
} span;

// The arguments of "%.*s" for a span, cut to a length that suits a message.
#define SPAN_ARGS(text) (int)((text).length < 40 ? (text).length : 40), (text).data

span thg_io_span_from_string(const char *text);

// Removes spaces and tabs from both ends.
span thg_io_span_trim(span text);

// Whether a text equals a lower-case word, ignoring the case of ASCII letters.
bool thg_io_span_equals_word(span text, const char *word);

// Returns the text before the first separator, or all of it if there is none, and advances `rest` past the separator.
span thg_io_span_take_until(span *rest, char separator);

// Returns the next run of characters other than spaces and tabs, and advances `rest` past it.
span thg_io_span_take_word(span *rest);

// Reads a finite decimal number, whatever the locale.
bool thg_io_span_to_number(span text, double *number);

// An iterator over the lines of a decoded text.
typedef struct line_reader {
    span rest;
    size_t number; // The number of the last line that was read, counted from 1.
} line_reader;

// Reads the next line, without its line end. Returns false after the last one.
bool thg_io_read_line(line_reader *reader, span *line);

#endif
