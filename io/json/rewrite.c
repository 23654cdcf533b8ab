// The two trees are walked together with the text. Each edit copies the file's own bytes up to its place.
#include "json/rewrite.h"

#include "support/memory.h"

#include <stdlib.h>
#include <string.h>

enum { DUMP_FLAGS = JSON_ENCODE_ANY | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15) };

typedef struct rewriter {
    buffer file;
    size_t unit;      // Bytes in a code unit: 2 for UTF-16.
    size_t low;       // Which of them is the low one.
    const char *text; // How far the text has been dealt with.
    size_t position;  // The same place in the file.
    const char *line_end;
    buffer *result;
    size_t capacity;
    bool starved, drops_key;
} rewriter;

static void put_bytes(rewriter *self, const char *bytes, size_t length)
{
    char *grown = thg_io_grow_array(self->result->data, &self->capacity, self->result->length + length + 1, 1);
    self->starved |= !grown;
    if (!grown) return;
    memcpy(grown + self->result->length, bytes, length);
    *self->result = (buffer){grown, self->result->length + length};
    grown[self->result->length] = 0;
}

static int put_ascii(const char *text, size_t length, void *context)
{
    rewriter *self = context;
    for (size_t i = 0; i < length; i++) {
        char unit[2] = {0};
        unit[self->low] = text[i];
        put_bytes(self, unit, self->unit);
    }
    return 0;
}

static void put_text(rewriter *self, const char *text) { put_ascii(text, strlen(text), self); }
static void put_value(rewriter *self, const json_t *value)
{
    self->starved |= json_dump_callback(value, put_ascii, self, DUMP_FLAGS) != 0;
}

// Whether the file goes on with this text.
static bool file_has(const rewriter *self, const char *text)
{
    for (size_t at = self->position; *text; text++, at += self->unit)
        if (at + self->unit > self->file.length || self->file.data[at + self->low] != *text ||
            (self->unit == 2 && self->file.data[at + 1 - self->low]))
            return false;
    return true;
}

// Goes on to a place in the text, undoing what thg_io_input_decode did on the way.
static void pass_to(rewriter *self, const char *place, bool keep)
{
    static const char *const line_ends[] = {"\r\r\n", "\r\n", "\r", "\n"};
    size_t start = self->position;
    for (; self->text < place; self->text++) {
        unsigned char byte = (unsigned char)*self->text;
        size_t units = self->unit == 1 ? 1 : byte >= 0xf0 ? 2 : (byte & 0xc0) != 0x80;
        for (size_t i = COUNT_OF(line_ends); byte == '\n' && i-- > 0;)
            if (file_has(self, line_ends[i])) units = strlen(self->line_end = line_ends[i]);
        self->position += units * self->unit;
    }
    if (keep) put_bytes(self, self->file.data + start, self->position - start);
}

// Past spaces and comments.
static const char *skip_blank(const char *at)
{
    for (at += strspn(at, " \t\n"); *at == '/'; at += strspn(at, " \t\n"))
        at = at[1] == '/' ? at + strcspn(at, "\n") : strstr(at + 2, "*/") + 2;
    return at;
}

static const char *skip_value(const char *at)
{
    if (*at == '"') {
        for (at++; *at != '"'; at++) at += *at == '\\';
        return at + 1;
    }
    if (*at != '[' && *at != '{') return at + strcspn(at, ",:]}/ \t\n");
    for (at = skip_blank(at + 1); *at != ']' && *at != '}';)
        at = skip_blank(*at == ',' || *at == ':' ? at + 1 : skip_value(at));
    return at + 1;
}

// From the end of a value to the next item, or to the closing bracket.
static const char *skip_comma(const char *at)
{
    return *skip_blank(at) == ',' ? skip_blank(skip_blank(at) + 1) : skip_blank(at);
}

// The end of an object in the text. The first two are null in an empty one.
typedef struct object_end {
    const char *last_key, *last_value_end, *brace;
} object_end;

// New members go last: each on a line of its own if the last one had that, or a comment ends its line.
static void add_members(rewriter *self, object_end end, json_t *before, json_t *after)
{
    bool trailing_comma = end.last_key && *skip_blank(end.last_value_end) == ',', first = true;
    if (end.last_key && !trailing_comma) {
        pass_to(self, end.last_value_end, true);
        put_text(self, ",");
    }
    const char *place = end.brace, *indent = end.last_key;
    while (strchr(" \t\n", place[-1])) place--;
    while (indent && strchr(" \t", indent[-1])) indent--;
    bool own_lines = memchr(place, '\n', (size_t)(end.brace - place)) != NULL;
    pass_to(self, place, true);
    const char *key;
    json_t *value;
    json_object_foreach(after, key, value)
    {
        if (json_object_get(before, key)) continue;
        if (!first) put_text(self, ",");
        if (own_lines) put_text(self, self->line_end);
        if (own_lines && indent && indent[-1] == '\n')
            put_ascii(indent, (size_t)(end.last_key - indent), self);
        else if (end.last_key || !first)
            put_text(self, " ");
        json_t *name = json_string(key);
        put_value(self, name);
        json_decref(name);
        put_text(self, ": ");
        put_value(self, value);
        first = false;
    }
    if (trailing_comma) put_text(self, ",");
}

static void rewrite_value(rewriter *self, const char *at, json_t *before, json_t *after);

// jansson keeps members in the order of the text.
static void rewrite_object(rewriter *self, const char *at, json_t *before, json_t *after)
{
    object_end end = {.brace = skip_blank(at + 1)};
    const char *key;
    json_t *value;
    json_object_foreach(before, key, value)
    {
        const char *start = skip_blank(skip_blank(skip_value(end.brace)) + 1);
        rewrite_value(self, start, value, json_object_get(after, key));
        end = (object_end){end.brace, skip_value(start), skip_comma(skip_value(start))};
    }
    if (json_object_size(after) > json_object_size(before)) add_members(self, end, before, after);
}

static void rewrite_value(rewriter *self, const char *at, json_t *before, json_t *after)
{
    self->drops_key |= !after;
    if (!after || json_equal(before, after)) return;
    if (json_is_object(before) && json_is_object(after)) {
        rewrite_object(self, at, before, after);
    } else if (json_is_array(before) && json_is_array(after) && json_array_size(before) == json_array_size(after)) {
        at = skip_blank(at + 1);
        for (size_t i = 0; i < json_array_size(before); i++, at = skip_comma(skip_value(at)))
            rewrite_value(self, at, json_array_get(before, i), json_array_get(after, i));
    } else {
        pass_to(self, at, true);
        put_value(self, after);
        pass_to(self, skip_value(at), false);
    }
}

throng_status thg_io_rewrite_json(buffer file, const char *text, json_t *before, json_t *after, buffer *result,
                                  throng_error *error)
{
    *result = (buffer){0};
    bool big_endian = strncmp(file.data, "\xfe\xff", 2) == 0,
         wide = big_endian || strncmp(file.data, "\xff\xfe", 2) == 0;
    size_t mark = wide ? 2 : strncmp(file.data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    rewriter self = {file, wide ? 2 : 1, big_endian, text, mark, "\n", result};
    put_bytes(&self, file.data, mark);
    rewrite_value(&self, skip_blank(text), before, after);
    put_bytes(&self, file.data + self.position, file.length - self.position);
    if (self.drops_key)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "a change would remove a key; edit the file for that");
    return self.starved ? NO_MEMORY(error) : THRONG_OK;
}
