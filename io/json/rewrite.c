// Rewriting the changed values of a JSON file. The old and the new tree are walked together with the text, and the
// file's own bytes are copied up to each edit.
#include "json/rewrite.h"

#include "support/memory.h"

#include <stdlib.h>
#include <string.h>

enum { DUMP_FLAGS = JSON_ENCODE_ANY | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15) };

typedef struct rewriter {
    buffer file;
    size_t unit_size;     // The bytes in a code unit: 2 for UTF-16, and otherwise 1.
    size_t low_byte;      // The index of the low byte within a code unit.
    const char *text;     // The first character of the decoded text that is not yet processed.
    size_t position;      // The offset of that character in the file.
    const char *line_end; // The last line end seen in the file, which new lines copy.
    buffer *result;
    size_t capacity;
    bool out_of_memory, removes_key;
} rewriter;

static void put_bytes(rewriter *self, const char *bytes, size_t length)
{
    char *grown = thg_io_grow_array(self->result->data, &self->capacity, self->result->length + length + 1, 1);
    self->out_of_memory |= !grown;
    if (!grown) return;
    memcpy(grown + self->result->length, bytes, length);
    *self->result = (buffer){grown, self->result->length + length};
    grown[self->result->length] = 0;
}

// Appends ASCII text in the file's encoding. It is also a jansson dump callback.
static int put_ascii(const char *text, size_t length, void *context)
{
    rewriter *self = context;
    for (size_t i = 0; i < length; i++) {
        char code_unit[2] = {0};
        code_unit[self->low_byte] = text[i];
        put_bytes(self, code_unit, self->unit_size);
    }
    return 0;
}

static void put_text(rewriter *self, const char *text) { put_ascii(text, strlen(text), self); }
static void put_value(rewriter *self, const json_t *value)
{
    self->out_of_memory |= json_dump_callback(value, put_ascii, self, DUMP_FLAGS) != 0;
}

// Whether the file continues with an ASCII text at the current position.
static bool file_continues_with(const rewriter *self, const char *text)
{
    for (size_t cursor = self->position; *text; text++, cursor += self->unit_size)
        if (cursor + self->unit_size > self->file.length || self->file.data[cursor + self->low_byte] != *text ||
            (self->unit_size == 2 && self->file.data[cursor + 1 - self->low_byte]))
            return false;
    return true;
}

// Advances to a place in the decoded text, and to the matching offset in the file, allowing for its encoding and line
// ends. With `keep`, copies the bytes that it passes.
static void advance_to(rewriter *self, const char *place, bool keep)
{
    static const char *const line_ends[] = {"\r\r\n", "\r\n", "\r", "\n"};
    size_t start = self->position;
    for (; self->text < place; self->text++) {
        unsigned char byte = (unsigned char)*self->text;
        size_t units = self->unit_size == 1 ? 1 : byte >= 0xf0 ? 2 : (byte & 0xc0) != 0x80;
        for (size_t i = COUNT_OF(line_ends); byte == '\n' && i-- > 0;)
            if (file_continues_with(self, line_ends[i])) units = strlen(self->line_end = line_ends[i]);
        self->position += units * self->unit_size;
    }
    if (keep) put_bytes(self, self->file.data + start, self->position - start);
}

// Skips white space and comments.
static const char *skip_blank(const char *cursor)
{
    for (cursor += strspn(cursor, " \t\n"); *cursor == '/'; cursor += strspn(cursor, " \t\n"))
        cursor = cursor[1] == '/' ? cursor + strcspn(cursor, "\n") : strstr(cursor + 2, "*/") + 2;
    return cursor;
}

static const char *skip_value(const char *cursor)
{
    if (*cursor == '"') {
        for (cursor++; *cursor != '"'; cursor++) cursor += *cursor == '\\';
        return cursor + 1;
    }
    if (*cursor != '[' && *cursor != '{') return cursor + strcspn(cursor, ",:]}/ \t\n");
    for (cursor = skip_blank(cursor + 1); *cursor != ']' && *cursor != '}';)
        cursor = skip_blank(*cursor == ',' || *cursor == ':' ? cursor + 1 : skip_value(cursor));
    return cursor + 1;
}

// Given the end of a value, returns the start of the next item, or the closing bracket.
static const char *skip_comma(const char *cursor)
{
    return *skip_blank(cursor) == ',' ? skip_blank(skip_blank(cursor) + 1) : skip_blank(cursor);
}

// Positions at the end of an object in the text. `last_key` and `last_value_end` are null for an empty object.
typedef struct object_end {
    const char *last_key, *last_value_end, *brace;
} object_end;

// Appends the members that only `after` has. Each goes on its own line if the closing brace is on a later line than the
// last member or comment.
static void add_members(rewriter *self, object_end end, json_t *before, json_t *after)
{
    bool trailing_comma = end.last_key && *skip_blank(end.last_value_end) == ',', first = true;
    if (end.last_key && !trailing_comma) {
        advance_to(self, end.last_value_end, true);
        put_text(self, ",");
    }
    const char *place = end.brace, *indent = end.last_key;
    while (strchr(" \t\n", place[-1])) place--;
    while (indent && strchr(" \t", indent[-1])) indent--;
    bool own_lines = memchr(place, '\n', (size_t)(end.brace - place)) != NULL;
    advance_to(self, place, true);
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

static void rewrite_value(rewriter *self, const char *cursor, json_t *before, json_t *after);

// Rewrites an object's members. This relies on jansson keeping them in the order of the text.
static void rewrite_object(rewriter *self, const char *cursor, json_t *before, json_t *after)
{
    object_end end = {.brace = skip_blank(cursor + 1)};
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

static void rewrite_value(rewriter *self, const char *cursor, json_t *before, json_t *after)
{
    self->removes_key |= !after;
    if (!after || json_equal(before, after)) return;
    if (json_is_object(before) && json_is_object(after)) {
        rewrite_object(self, cursor, before, after);
    } else if (json_is_array(before) && json_is_array(after) && json_array_size(before) == json_array_size(after)) {
        cursor = skip_blank(cursor + 1);
        for (size_t i = 0; i < json_array_size(before); i++, cursor = skip_comma(skip_value(cursor)))
            rewrite_value(self, cursor, json_array_get(before, i), json_array_get(after, i));
    } else {
        advance_to(self, cursor, true);
        put_value(self, after);
        advance_to(self, skip_value(cursor), false);
    }
}

throng_status thg_io_rewrite_json(buffer file, const char *text, json_t *before, json_t *after, buffer *result,
                                  throng_error *error)
{
    *result = (buffer){0};
    bool big_endian = strncmp(file.data, "\xfe\xff", 2) == 0,
         is_utf16 = big_endian || strncmp(file.data, "\xff\xfe", 2) == 0;
    size_t bom_length = is_utf16 ? 2 : strncmp(file.data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    rewriter self = {file, is_utf16 ? 2 : 1, big_endian, text, bom_length, "\n", result};
    put_bytes(&self, file.data, bom_length);
    rewrite_value(&self, skip_blank(text), before, after);
    put_bytes(&self, file.data + self.position, file.length - self.position);
    if (self.removes_key)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "a change would remove a key; edit the file for that");
    return self.out_of_memory ? NO_MEMORY(error) : THRONG_OK;
}
