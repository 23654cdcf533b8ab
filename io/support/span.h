// Taking text apart, without copying it.
#ifndef THRONG_IO_SUPPORT_SPAN_H
#define THRONG_IO_SUPPORT_SPAN_H

#include "support/fail.h"

// A view of someone else's bytes.
typedef struct span {
    const char *data;
    size_t length;
} span;

// The arguments of "%.*s" for a span, cut to a length that suits a message.
#define QUOTED(text) (int)((text).length < 40 ? (text).length : 40), (text).data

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
