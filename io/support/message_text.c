#include "support/words.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void phrase_add(phrase *words, const char *format, ...)
{
    size_t room = sizeof words->text - words->length;
    va_list arguments;
    va_start(arguments, format);
    int wanted = vsnprintf(words->text + words->length, room, format, arguments);
    va_end(arguments);
    if (wanted >= 0 && (size_t)wanted < room) {
        words->length += (size_t)wanted;
        return;
    }
    words->length = sizeof words->text - 1;
    memcpy(words->text + words->length - 3, "...", 4);
}

static size_t least(size_t a, size_t b) { return a < b ? a : b; }
static int folded(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

// Insertions, deletions, changes and swaps of neighbours (Damerau, 1964), ignoring case.
static size_t edit_distance(const char *a, const char *b)
{
    enum { LONGEST = THRONG_NAME_SIZE };
    size_t rows = least(strlen(a), LONGEST), columns = least(strlen(b), LONGEST);
    unsigned char cost[LONGEST + 1][LONGEST + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i && j) {
                best = least(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = least(best, cost[i - 1][j - 1] + (size_t)(folded(a[i - 1]) != folded(b[j - 1])));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = least(best, cost[i - 2][j - 2] + 1u);
            cost[i][j] = (unsigned char)best;
        }
    return cost[rows][columns];
}

void suggestion_offer(suggestion *hint, const char *name)
{
    size_t distance = edit_distance(hint->given, name);
    // "speed" is nearer "max_speed" than its count of edits says.
    if (strlen(hint->given) > 2 && strlen(name) > 2 && (strstr(name, hint->given) || strstr(hint->given, name)))
        distance = least(distance, 2);
    phrase_add(&hint->all, "%s%s", hint->nearest ? ", " : "", name);
    if (hint->nearest && distance >= hint->distance) return;
    hint->nearest = name;
    hint->distance = distance;
}

phrase suggestion_phrase(const suggestion *hint)
{
    phrase words = {0};
    if (!hint->nearest)
        phrase_add(&words, "there are none");
    else if (hint->distance <= 1 + strlen(hint->given) / 4)
        phrase_add(&words, "did you mean \"%s\"?", hint->nearest);
    else
        phrase_add(&words, "the nearest is \"%s\", out of: %s", hint->nearest, hint->all.text);
    return words;
}

phrase character_phrase(const char *text)
{
    phrase words = {0};
    unsigned char first = (unsigned char)text[0];
    int length = 1;
    while (first >= 0xc2 && length < 4 && (text[length] & 0xc0) == 0x80) length++;
    if (length > 1 || (first >= ' ' && first < 0x7f))
        phrase_add(&words, "'%.*s'", length, text);
    else
        phrase_add(&words, first == '\t' ? "a tab" : "the byte 0x%02x", first);
    return words;
}
