// The wording of messages: lists of what is allowed, and the known name nearest a mistyped one.
#ifndef THRONG_IO_SUPPORT_WORDS_H
#define THRONG_IO_SUPPORT_WORDS_H

#include "support/fail.h"

// A short text that is built in pieces, and ends in "..." when they do not fit. Start it at zero.
typedef struct phrase {
    char text[240];
    size_t length;
} phrase;

PRINTF_LIKE(2) void phrase_add(phrase *words, const char *format, ...);

// The character that a text starts with: in quotes, or by its code if it would not show.
phrase character_phrase(const char *text);

// Collects the names that were allowed where `given` stood. Start it with only `given` set.
typedef struct suggestion {
    const char *given;
    const char *nearest;
    size_t distance;
    phrase all;
} suggestion;

void suggestion_offer(suggestion *hint, const char *name);

// Names the nearest, and lists them all unless it is very near.
phrase suggestion_phrase(const suggestion *hint);

#endif
