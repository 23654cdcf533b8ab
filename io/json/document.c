// Parsing JSON with jansson, and finding the line and column of a value for a message.
#include "json/document.h"

#include "throng/io/file.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *skip_space(const char *cursor) { return cursor + strspn(cursor, " \t\n"); }

// Returns the position just after the string that starts at `cursor`, or the end of the line if the string is not
// closed.
static const char *skip_string(const char *cursor)
{
    for (cursor++; *cursor && *cursor != '"' && *cursor != '\n'; cursor++)
        if (*cursor == '\\' && cursor[1]) cursor++;
    return *cursor == '"' ? cursor + 1 : cursor;
}

// Returns "FILE:LINE:COLUMN" for a position in the text. Columns count characters, not bytes.
static short_text text_location(const document *doc, const char *cursor)
{
    size_t line = 1, column = 1;
    for (const char *c = doc->text.data; c < cursor; c++) {
        if (*c == '\n')
            line++, column = 1;
        else if ((*c & 0xc0) != 0x80)
            column++;
    }
    short_text location = {0};
    thg_io_text_append(&location, "%s:%zu:%zu", thg_io_path_for_message(doc->name), line, column);
    return location;
}

// Replaces the comment that starts at `cursor` with spaces. Returns its length, or 0 if it is never closed.
static size_t blank_comment(char *cursor)
{
    const char *close = cursor[1] == '/' ? cursor + strcspn(cursor, "\n") : strstr(cursor + 2, "*/");
    if (!close) return 0;
    size_t length = (size_t)(close - cursor) + (cursor[1] == '/' ? 0 : 2);
    for (size_t i = 0; i < length; i++)
        if (cursor[i] != '\n') cursor[i] = ' ';
    return length;
}

// Turns the text into strict JSON by blanking comments and trailing commas, and enforces the limit on nesting.
static throng_status make_strict_json(document *doc, throng_error *error)
{
    char *comma = NULL, previous = '[';
    int depth = 0;
    for (char *cursor = doc->text.data; *(cursor += skip_space(cursor) - cursor);) {
        char c = *cursor;
        if (c == '/' && (cursor[1] == '/' || cursor[1] == '*')) {
            size_t length = blank_comment(cursor);
            if (!length)
                return BAD_FILE(error, "%s: this comment is never closed with */", text_location(doc, cursor).text);
            cursor += length;
            continue;
        }
        if ((c == '[' || c == '{') && ++depth > THRONG_MAX_NESTING)
            return FAIL(error, THRONG_ERROR_LIMIT, "%s: values are nested deeper than the limit of %d levels",
                        text_location(doc, cursor).text, THRONG_MAX_NESTING);
        if (c == ']' || c == '}') {
            depth--;
            if (comma) *comma = ' ';
        }
        comma = c == ',' && !strchr("[{,:", previous) ? cursor : NULL;
        previous = c;
        cursor += c == '"' ? skip_string(cursor) - cursor : 1;
    }
    return THRONG_OK;
}

static const char *advice_for(const json_error_t *failure)
{
    switch (json_error_code(failure)) {
    case json_error_duplicate_key: return "; give each key once";
    case json_error_premature_end_of_input: return "; the file is cut short, or a bracket or quote is not closed";
    case json_error_invalid_utf8: return "; save the file as UTF-8";
    case json_error_numeric_overflow: return "; write a seed or user data above 9223372036854775807 in quotes";
    default: return "";
    }
}

throng_status thg_io_document_parse(document *doc, const char *name, buffer text, throng_error *error)
{
    *doc = (document){.name = strdup(name), .text = text};
    if (!doc->name) return NO_MEMORY(error);
    TRY(make_strict_json(doc, error));
    if (!*skip_space(text.data))
        return BAD_FILE(error, "%s: the file is empty; it must hold a JSON object", thg_io_path_for_message(name));
    json_error_t failure;
    doc->root = json_loadb(text.data, text.length, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &failure);
    if (doc->root) return THRONG_OK;
    if (json_error_code(&failure) == json_error_out_of_memory || !failure.text[0]) return NO_MEMORY(error);
    return BAD_FILE(error, "%s:%d:%d: bad JSON: %s%s", thg_io_path_for_message(name), failure.line,
                    failure.column > 0 ? failure.column : 1, failure.text, advice_for(&failure));
}

void thg_io_document_free(document *doc)
{
    json_decref(doc->root);
    free(doc->overrides);
    free(doc->text.data);
    free(doc->name);
    *doc = (document){0};
}

doc_node thg_io_node_root(const document *doc, throng_error *error)
{
    return (doc_node){.doc = doc, .value = doc->root, .error = error};
}

doc_node thg_io_node_member(const doc_node *parent, const char *key)
{
    return (doc_node){parent->doc, parent, key, 0, json_object_get(parent->value, key), parent->error};
}

doc_node thg_io_node_element(const doc_node *parent, size_t index)
{
    return (doc_node){parent->doc, parent, NULL, index, json_array_get(parent->value, index), parent->error};
}

bool thg_io_node_next_member(const doc_node *parent, doc_node *member)
{
    void *iterator = member->key ? json_object_iter_next(parent->value, json_object_key_to_iter(member->key))
                                 : json_object_iter(parent->value);
    if (iterator) *member = thg_io_node_member(parent, json_object_iter_key(iterator));
    return iterator != NULL;
}

short_text thg_io_node_path_text(const doc_node *node)
{
    if (!node->parent) return (short_text){0};
    short_text path = thg_io_node_path_text(node->parent);
    if (node->key)
        thg_io_text_append(&path, "%s%.64s", path.length ? "." : "", node->key);
    else
        thg_io_text_append(&path, "[%zu]", node->index);
    return path;
}

// A jansson dump callback that appends to a short_text, and stops at a character boundary once that is long.
static int append_until_full(const char *text, size_t length, void *context)
{
    enum { MAX_LENGTH = 60 };
    short_text *result = context;
    size_t space = MAX_LENGTH - result->length, taken = length < space ? length : space;
    while (taken && taken < length && (text[taken] & 0xc0) == 0x80) taken--;
    thg_io_text_append(result, "%.*s%s", (int)taken, text, taken < length ? "..." : "");
    return taken < length ? -1 : 0;
}

short_text thg_io_node_value_text(const doc_node *node)
{
    short_text result = {0};
    if (!node->value)
        thg_io_text_append(&result, "missing");
    else
        (void)json_dump_callback(node->value, append_until_full, &result, JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
    return result;
}

// Given the start of a member or an element, returns the start of the next one, or the closing bracket.
static const char *skip_item(const char *cursor)
{
    for (int depth = 0; *cursor; cursor = *cursor == '"' ? skip_string(cursor) : cursor + 1) {
        if (*cursor == '[' || *cursor == '{') depth++;
        if ((*cursor == ']' || *cursor == '}') && depth-- == 0) break;
        if (*cursor == ',' && depth == 0) return skip_space(cursor + 1);
    }
    return cursor;
}

// Whether the JSON string at `cursor` equals a key, once its escapes are decoded.
static bool string_equals_key(const char *cursor, const char *key)
{
    json_t *decoded = json_loadb(cursor, (size_t)(skip_string(cursor) - cursor), JSON_DECODE_ANY, NULL);
    bool same = json_is_string(decoded) && strcmp(json_string_value(decoded), key) == 0;
    json_decref(decoded);
    return same;
}

// Finds a node in the text, since jansson keeps no positions. Returns the start of its value, or null if the text lacks
// it. `nearest` receives the start of the node, or of its closest ancestor that the text has.
static const char *find_in_text(const doc_node *node, const char **nearest)
{
    if (!node->parent) return *nearest = skip_space(node->doc->text.data);
    const char *item = find_in_text(node->parent, nearest);
    if (!item || *item != (node->key ? '{' : '[')) return NULL;
    item = skip_space(item + 1);
    for (size_t index = 0; *item && *item != ']' && *item != '}'; index++, item = skip_item(item)) {
        if (node->key ? !string_equals_key(item, node->key) : index != node->index) continue;
        *nearest = item;
        return node->key ? skip_space(skip_space(skip_string(item)) + 1) : item;
    }
    return NULL;
}

// Whether the path `inner` equals `outer`, or names something inside it.
static bool path_is_within(const short_text *inner, const short_text *outer)
{
    return strncmp(inner->text, outer->text, outer->length) == 0 && strchr(".[", inner->text[outer->length]);
}

// Describes where a node's value came from: the last override that affects it, or else its place in the file.
static short_text describe_origin(const doc_node *node, const short_text *path)
{
    const document *doc = node->doc;
    const char *nearest = NULL;
    bool in_text = find_in_text(node, &nearest) != NULL;
    short_text origin = {0};
    for (size_t i = doc->override_count; i-- > 0;) {
        const override *applied = &doc->overrides[i];
        if (!path_is_within(path, &applied->path) && (in_text || !path_is_within(&applied->path, path))) continue;
        thg_io_text_append(&origin, "%s: --set %.80s", thg_io_path_for_message(doc->name), applied->text.text);
        return origin;
    }
    if (doc->text.length) return text_location(doc, nearest);
    thg_io_text_append(&origin, "%s", thg_io_path_for_message(doc->name));
    return origin;
}

void thg_io_node_set_error(const doc_node *node, throng_status status, const char *format, ...)
{
    if (!node->error) return;
    char cause[THRONG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    short_text path = thg_io_node_path_text(node);
    thg_io_set_error(node->error, status, "%s: %s%s", describe_origin(node, &path).text,
                     node->parent ? path.text : "the scene", cause);
}

throng_status thg_io_node_prefix_error(const doc_node *node, throng_status status)
{
    if (status != THRONG_OK && node->error) thg_io_node_set_error(node, status, ": %s", node->error->message);
    return status;
}
