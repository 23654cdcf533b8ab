// String views, for parsing text without copying it.
#include "support/span.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_blank(char c) { return c == ' ' || c == '\t'; }

span thg_io_span_from_string(const char *text) { return (span){text, strlen(text)}; }

span thg_io_span_trim(span text)
{
    while (text.length && is_blank(text.data[0])) text.data++, text.length--;
    while (text.length && is_blank(text.data[text.length - 1])) text.length--;
    return text;
}

bool thg_io_span_equals_word(span text, const char *word)
{
    if (text.length != strlen(word)) return false;
    for (size_t i = 0; i < text.length; i++) {
        char c = text.data[i];
        if ((c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c) != word[i]) return false;
    }
    return true;
}

span thg_io_span_take_until(span *rest, char separator)
{
    const char *end = memchr(rest->data, separator, rest->length);
    span taken = {rest->data, end ? (size_t)(end - rest->data) : rest->length};
    size_t used = taken.length + (end ? 1 : 0);
    *rest = (span){rest->data + used, rest->length - used};
    return taken;
}

span thg_io_span_take_word(span *rest)
{
    *rest = thg_io_span_trim(*rest);
    span word = {rest->data, 0};
    while (word.length < rest->length && !is_blank(word.data[word.length])) word.length++;
    *rest = thg_io_span_trim((span){rest->data + word.length, rest->length - word.length});
    return word;
}

bool thg_io_span_to_number(span text, double *number)
{
    char digits[64];
    if (!text.length || text.length >= sizeof digits) return false;
    memcpy(digits, text.data, text.length);
    digits[text.length] = 0;
    if (strspn(digits, "0123456789+-.eE") != text.length) return false;
    char *point = strchr(digits, '.'), *end;
    if (point) *point = localeconv()->decimal_point[0];
    *number = strtod(digits, &end);
    return !*end && isfinite(*number);
}

bool thg_io_read_line(line_reader *reader, span *line)
{
    if (!reader->rest.length) return false;
    *line = thg_io_span_take_until(&reader->rest, '\n');
    reader->number++;
    return true;
}
