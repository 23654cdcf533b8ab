#include "json/document.h"

#include "throng/io/file.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *skip_space(const char *at) { return at + strspn(at, " \t\n"); }

// From an opening quote to just past the closing one, or to the end of the line when there is none.
static const char *skip_string(const char *at)
{
    for (at++; *at && *at != '"' && *at != '\n'; at++)
        if (*at == '\\' && at[1]) at++;
    return *at == '"' ? at + 1 : at;
}

// "FILE:LINE:COLUMN", with columns counted in characters.
static short_text place_of(const document *doc, const char *at)
{
    size_t line = 1, column = 1;
    for (const char *c = doc->text.data; c < at; c++) {
        if (*c == '\n')
            line++, column = 1;
        else if ((*c & 0xc0) != 0x80)
            column++;
    }
    short_text place = {0};
    thg_io_text_append(&place, "%s:%zu:%zu", thg_io_path_for_message(doc->name), line, column);
    return place;
}

// Blanks the comment that starts at `at`, and returns its length; 0 when it is never closed.
static size_t blank_comment(char *at)
{
    const char *close = at[1] == '/' ? at + strcspn(at, "\n") : strstr(at + 2, "*/");
    if (!close) return 0;
    size_t length = (size_t)(close - at) + (at[1] == '/' ? 0 : 2);
    for (size_t i = 0; i < length; i++)
        if (at[i] != '\n') at[i] = ' ';
    return length;
}

static throng_status make_strict(document *doc, throng_error *error)
{
    char *comma = NULL, previous = '[';
    int depth = 0;
    for (char *at = doc->text.data; *(at += skip_space(at) - at);) {
        char c = *at;
        if (c == '/' && (at[1] == '/' || at[1] == '*')) {
            size_t length = blank_comment(at);
            if (!length) return BAD_FILE(error, "%s: this comment is never closed with */", place_of(doc, at).text);
            at += length;
            continue;
        }
        if ((c == '[' || c == '{') && ++depth > THRONG_MAX_NESTING)
            return FAIL(error, THRONG_ERROR_LIMIT, "%s: values are nested deeper than the limit of %d levels",
                        place_of(doc, at).text, THRONG_MAX_NESTING);
        if (c == ']' || c == '}') {
            depth--;
            if (comma) *comma = ' ';
        }
        comma = c == ',' && !strchr("[{,:", previous) ? at : NULL;
        previous = c;
        at += c == '"' ? skip_string(at) - at : 1;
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
    TRY(make_strict(doc, error));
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

node thg_io_node_root(const document *doc, throng_error *error)
{
    return (node){.doc = doc, .value = doc->root, .error = error};
}

node thg_io_node_member(const node *parent, const char *key)
{
    return (node){parent->doc, parent, key, 0, json_object_get(parent->value, key), parent->error};
}

node thg_io_node_element(const node *parent, size_t index)
{
    return (node){parent->doc, parent, NULL, index, json_array_get(parent->value, index), parent->error};
}

bool thg_io_node_next_member(const node *parent, node *member)
{
    void *place = member->key ? json_object_iter_next(parent->value, json_object_key_to_iter(member->key))
                              : json_object_iter(parent->value);
    if (place) *member = thg_io_node_member(parent, json_object_iter_key(place));
    return place != NULL;
}

short_text thg_io_node_path_text(const node *at)
{
    if (!at->parent) return (short_text){0};
    short_text path = thg_io_node_path_text(at->parent);
    if (at->key)
        thg_io_text_append(&path, "%s%.64s", path.length ? "." : "", at->key);
    else
        thg_io_text_append(&path, "[%zu]", at->index);
    return path;
}

static int add_until_long(const char *text, size_t length, void *context)
{
    enum { LONGEST = 60 };
    short_text *words = context;
    size_t room = LONGEST - words->length, taken = length < room ? length : room;
    while (taken && taken < length && (text[taken] & 0xc0) == 0x80) taken--;
    thg_io_text_append(words, "%.*s%s", (int)taken, text, taken < length ? "..." : "");
    return taken < length ? -1 : 0;
}

short_text thg_io_node_value_text(const node *at)
{
    short_text words = {0};
    if (!at->value)
        thg_io_text_append(&words, "missing");
    else
        (void)json_dump_callback(at->value, add_until_long, &words, JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
    return words;
}

// From the start of a member or an element to the start of the next, or to the closing bracket.
static const char *skip_item(const char *at)
{
    for (int depth = 0; *at; at = *at == '"' ? skip_string(at) : at + 1) {
        if (*at == '[' || *at == '{') depth++;
        if ((*at == ']' || *at == '}') && depth-- == 0) break;
        if (*at == ',' && depth == 0) return skip_space(at + 1);
    }
    return at;
}

static bool spells_key(const char *at, const char *key)
{
    json_t *spelt = json_loadb(at, (size_t)(skip_string(at) - at), JSON_DECODE_ANY, NULL);
    bool same = json_is_string(spelt) && strcmp(json_string_value(spelt), key) == 0;
    json_decref(spelt);
    return same;
}

// jansson keeps no positions, so the text is walked again. Returns where a node's value starts, or null. `nearest`
// receives the start of the node or of its closest ancestor in the text.
static const char *locate(const node *at, const char **nearest)
{
    if (!at->parent) return *nearest = skip_space(at->doc->text.data);
    const char *item = locate(at->parent, nearest);
    if (!item || *item != (at->key ? '{' : '[')) return NULL;
    item = skip_space(item + 1);
    for (size_t index = 0; *item && *item != ']' && *item != '}'; index++, item = skip_item(item)) {
        if (at->key ? !spells_key(item, at->key) : index != at->index) continue;
        *nearest = item;
        return at->key ? skip_space(skip_space(skip_string(item)) + 1) : item;
    }
    return NULL;
}

static bool is_within(const short_text *inner, const short_text *outer)
{
    return strncmp(inner->text, outer->text, outer->length) == 0 && strchr(".[", inner->text[outer->length]);
}

static short_text origin_of(const node *at, const short_text *path)
{
    const document *doc = at->doc;
    const char *nearest = NULL;
    bool in_text = locate(at, &nearest) != NULL;
    short_text origin = {0};
    for (size_t i = doc->override_count; i-- > 0;) {
        const override *set = &doc->overrides[i];
        if (!is_within(path, &set->path) && (in_text || !is_within(&set->path, path))) continue;
        thg_io_text_append(&origin, "%s: --set %.80s", thg_io_path_for_message(doc->name), set->text.text);
        return origin;
    }
    if (doc->text.length) return place_of(doc, nearest);
    thg_io_text_append(&origin, "%s", thg_io_path_for_message(doc->name));
    return origin;
}

void thg_io_node_set_error(const node *at, throng_status status, const char *format, ...)
{
    if (!at->error) return;
    char cause[THRONG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    short_text path = thg_io_node_path_text(at);
    thg_io_set_error(at->error, status, "%s: %s%s", origin_of(at, &path).text, at->parent ? path.text : "the scene",
                     cause);
}

throng_status thg_io_node_prefix_error(const node *at, throng_status status)
{
    if (status != THRONG_OK && at->error) thg_io_node_set_error(at, status, ": %s", at->error->message);
    return status;
}
