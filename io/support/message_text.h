// Building the text of messages: short strings, and suggestions for a mistyped name.
#ifndef THRONG_IO_SUPPORT_MESSAGE_TEXT_H
#define THRONG_IO_SUPPORT_MESSAGE_TEXT_H

#include "support/error.h"

// A fixed-size string that is built in pieces, and ends in "..." when they do not fit. Initialise it to zero.
typedef struct short_text {
    char text[240];
    size_t length;
} short_text;

PRINTF_LIKE(2) void thg_io_text_append(short_text *message, const char *format, ...);

// Describes the first character of a text: in quotes, or by its code if it is not printable.
short_text thg_io_describe_character(const char *text);

// Finds the valid name that is nearest to a mistyped one. Initialise it with only `given` set, and add each valid name.
typedef struct suggestion {
    const char *given; // The name that the user wrote.
    const char *nearest;
    size_t distance;       // The edit distance from `given` to `nearest`.
    short_text candidates; // Every candidate, separated by commas.
} suggestion;

void thg_io_suggestion_add_candidate(suggestion *hint, const char *name);

// Returns a hint that names the nearest candidate, and lists all of them unless that one is very near.
short_text thg_io_suggestion_text(const suggestion *hint);

#endif
