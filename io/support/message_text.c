// Building the text of messages: short strings, and suggestions for a mistyped name.
#include "support/message_text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void thg_io_text_append(short_text *message, const char *format, ...)
{
    size_t space = sizeof message->text - message->length;
    va_list arguments;
    va_start(arguments, format);
    int wanted = vsnprintf(message->text + message->length, space, format, arguments);
    va_end(arguments);
    if (wanted >= 0 && (size_t)wanted < space) {
        message->length += (size_t)wanted;
        return;
    }
    message->length = sizeof message->text - 1;
    memcpy(message->text + message->length - 3, "...", 4);
}

static size_t min_size(size_t a, size_t b) { return a < b ? a : b; }
static int ascii_lower(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

// Counts the insertions, deletions, substitutions and adjacent swaps between two names (Damerau, 1964), ignoring case.
static size_t edit_distance(const char *a, const char *b)
{
    enum { MAX_LENGTH = THRONG_NAME_SIZE };
    size_t rows = min_size(strlen(a), MAX_LENGTH), columns = min_size(strlen(b), MAX_LENGTH);
    unsigned char cost[MAX_LENGTH + 1][MAX_LENGTH + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i && j) {
                best = min_size(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = min_size(best, cost[i - 1][j - 1] + (size_t)(ascii_lower(a[i - 1]) != ascii_lower(b[j - 1])));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = min_size(best, cost[i - 2][j - 2] + 1u);
            cost[i][j] = (unsigned char)best;
        }
    return cost[rows][columns];
}

void thg_io_suggestion_add_candidate(suggestion *hint, const char *name)
{
    size_t distance = edit_distance(hint->given, name);
    // A name that contains the other counts as near: "speed" should suggest "max_speed".
    if (strlen(hint->given) > 2 && strlen(name) > 2 && (strstr(name, hint->given) || strstr(hint->given, name)))
        distance = min_size(distance, 2);
    thg_io_text_append(&hint->candidates, "%s%s", hint->nearest ? ", " : "", name);
    if (hint->nearest && distance >= hint->distance) return;
    hint->nearest = name;
    hint->distance = distance;
}

short_text thg_io_suggestion_text(const suggestion *hint)
{
    short_text message = {0};
    if (!hint->nearest)
        thg_io_text_append(&message, "there are none");
    else if (hint->distance <= 1 + strlen(hint->given) / 4)
        thg_io_text_append(&message, "did you mean \"%s\"?", hint->nearest);
    else
        thg_io_text_append(&message, "the nearest is \"%s\", out of: %s", hint->nearest, hint->candidates.text);
    return message;
}

short_text thg_io_describe_character(const char *text)
{
    short_text message = {0};
    unsigned char first = (unsigned char)text[0];
    int length = 1;
    while (first >= 0xc2 && length < 4 && (text[length] & 0xc0) == 0x80) length++;
    if (length > 1 || (first >= ' ' && first < 0x7f))
        thg_io_text_append(&message, "'%.*s'", length, text);
    else
        thg_io_text_append(&message, first == '\t' ? "a tab" : "the byte 0x%02x", first);
    return message;
}
