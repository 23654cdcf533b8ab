// Rewriting the changed values of a JSON file. The old and the new tree are walked together with the text, and the
// file's own bytes are copied up to each edit.
#include "json/rewrite.h"

#include "support/memory.h"
#include "support/span.h"

#include <stdint.h>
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
    bool out_of_memory;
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

// The text of one item of an object or an array. All are null where there is no such item.
typedef struct item_text {
    const char *start; // Of the key of a member, or of the value of an element.
    const char *value, *end;
} item_text;

// Finds the parts of the item that starts at `cursor`.
static item_text read_item(const char *cursor, bool is_member)
{
    const char *value = is_member ? skip_blank(skip_blank(skip_value(cursor)) + 1) : cursor;
    return (item_text){cursor, value, skip_value(value)};
}

// Moves back over spaces and tabs.
static const char *skip_spaces_back(const char *cursor)
{
    while (cursor[-1] == ' ' || cursor[-1] == '\t') cursor--;
    return cursor;
}

// Appends a value. With an `indent`, which is that of the current line, an array of objects gets a line for each.
static void put_value_on_lines(rewriter *self, const json_t *value, span indent)
{
    if (!indent.length || !json_is_object(json_array_get(value, 0))) {
        put_value(self, value);
        return;
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        put_text(self, i ? "," : "[");
        put_text(self, self->line_end);
        put_ascii(indent.data, indent.length, self);
        put_ascii(indent.data, indent.data[0] == '\t' ? 1 : indent.length < 2 ? indent.length : 2, self);
        put_value(self, json_array_get(value, i));
    }
    put_text(self, self->line_end);
    put_ascii(indent.data, indent.length, self);
    put_text(self, "]");
}

// Appends an item, which is a member if it has a key, after `last` and before the closing bracket. It goes on its own
// line if that bracket is on a later line than the last item or comment. `added` counts the items appended so far.
static void add_item(rewriter *self, item_text last, const char *bracket, size_t added, const char *key,
                     const json_t *value)
{
    bool trailing_comma = last.end && *skip_blank(last.end) == ',';
    if (!added && last.end && !trailing_comma) advance_to(self, last.end, true);
    if ((added || last.end) && !trailing_comma) put_text(self, ",");
    const char *place = bracket;
    while (strchr(" \t\n", place[-1])) place--;
    bool own_line = memchr(place, '\n', (size_t)(bracket - place)) != NULL;
    advance_to(self, place, true);
    const char *line_start = last.start ? skip_spaces_back(last.start) : NULL;
    bool copies_indent = own_line && line_start && line_start[-1] == '\n';
    span indent = {line_start, copies_indent ? (size_t)(last.start - line_start) : 0};
    if (own_line) put_text(self, self->line_end);
    if (copies_indent)
        put_ascii(indent.data, indent.length, self);
    else if (added || last.end)
        put_text(self, " ");
    if (key) {
        json_t *name = json_string(key);
        put_value(self, name);
        json_decref(name);
        put_text(self, ": ");
    }
    put_value_on_lines(self, value, indent);
    if (trailing_comma) put_text(self, ",");
}

// Leaves out a piece of the text.
static void cut(rewriter *self, const char *start, const char *end)
{
    advance_to(self, start, true);
    advance_to(self, end, false);
}

// Removes an item with one comma, and its line if nothing else is on that. Comments outside the item stay.
static void remove_item(rewriter *self, item_text previous, item_text item)
{
    const char *comma = skip_blank(item.end), *line_start = skip_spaces_back(item.start), *end = item.end;
    bool has_comma = *comma == ',', comma_is_next = has_comma && end + strspn(end, " \t\n") == comma;
    if (!has_comma && previous.end) cut(self, skip_blank(previous.end), skip_blank(previous.end) + 1);
    if (comma_is_next) end = comma + 1;
    const char *next = end + strspn(end, " \t");
    if (line_start[-1] == '\n' && *next == '\n')
        cut(self, line_start, next + 1);
    else if (*next == '\n' || (!has_comma && previous.end && line_start[-1] != '\n'))
        cut(self, line_start, end);
    else
        cut(self, item.start, next);
    if (has_comma && !comma_is_next) cut(self, comma, comma + 1);
}

static void rewrite_value(rewriter *self, const char *cursor, json_t *before, json_t *after);

// Whether an object has kept all of its keys, or has lost one and is otherwise the same.
static bool can_edit_object(json_t *before, json_t *after)
{
    size_t lost = 0, changed = 0;
    const char *key;
    json_t *value;
    json_object_foreach(before, key, value)
    {
        lost += !json_object_get(after, key);
        changed += !json_equal(value, json_object_get(after, key));
    }
    return !lost || (changed == 1 && json_object_size(after) + 1 == json_object_size(before));
}

// Rewrites an object's members. This relies on jansson keeping them in the order of the text.
static void rewrite_object(rewriter *self, const char *cursor, json_t *before, json_t *after)
{
    item_text last = {0};
    const char *key;
    json_t *value;
    cursor = skip_blank(cursor + 1);
    json_object_foreach(before, key, value)
    {
        item_text item = read_item(cursor, true);
        if (json_object_get(after, key))
            rewrite_value(self, item.value, value, json_object_get(after, key));
        else
            remove_item(self, last, item);
        last = item;
        cursor = skip_comma(item.end);
    }
    size_t added = 0;
    json_object_foreach(after, key, value)
    {
        if (!json_object_get(before, key)) add_item(self, last, cursor, added++, key, value);
    }
}

// The index of the one element that an array has lost, if it is otherwise the same; or else SIZE_MAX.
static size_t find_removed_element(const json_t *before, const json_t *after)
{
    size_t count = json_array_size(after), index = 0;
    if (count + 1 != json_array_size(before)) return SIZE_MAX;
    while (index < count && json_equal(json_array_get(before, index), json_array_get(after, index))) index++;
    for (size_t i = index; i < count; i++)
        if (!json_equal(json_array_get(before, i + 1), json_array_get(after, i))) return SIZE_MAX;
    return index;
}

// Rewrites an array that has lost the element at `removed`, or else is at least as long as it was.
static void rewrite_array(rewriter *self, const char *cursor, json_t *before, json_t *after, size_t removed)
{
    item_text last = {0};
    size_t count = json_array_size(before);
    cursor = skip_blank(cursor + 1);
    for (size_t i = 0; i < count; i++) {
        item_text item = read_item(cursor, false);
        if (i == removed) remove_item(self, last, item);
        if (removed == SIZE_MAX) rewrite_value(self, item.value, json_array_get(before, i), json_array_get(after, i));
        last = item;
        cursor = skip_comma(item.end);
    }
    for (size_t i = count; i < json_array_size(after); i++)
        add_item(self, last, cursor, i - count, NULL, json_array_get(after, i));
}

static void rewrite_value(rewriter *self, const char *cursor, json_t *before, json_t *after)
{
    if (json_equal(before, after)) return;
    bool are_arrays = json_is_array(before) && json_is_array(after);
    size_t removed = are_arrays ? find_removed_element(before, after) : SIZE_MAX;
    if (json_is_object(before) && json_is_object(after) && can_edit_object(before, after)) {
        rewrite_object(self, cursor, before, after);
    } else if (are_arrays && (removed != SIZE_MAX || json_array_size(after) >= json_array_size(before))) {
        rewrite_array(self, cursor, before, after, removed);
    } else {
        cut(self, cursor, skip_value(cursor));
        put_value(self, after);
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
    return self.out_of_memory ? NO_MEMORY(error) : THRONG_OK;
}
