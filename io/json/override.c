// Applies a KEY.PATH=VALUE override to a parsed document. That happens before the document is read, so an override is
// checked just as the file is.
#include "json/document.h"

#include "support/memory.h"
#include "throng/io/file.h"

#include <stdlib.h>
#include <string.h>

typedef struct assignment {
    document *doc;
    const char *text;
    json_t *value;   // The value to assign. JSON's null removes the key.
    short_text path; // The part of the path that has been followed so far.
    throng_error *error;
} assignment;

#define BAD_OVERRIDE(change, format, ...)                                    \
    FAIL((change)->error, THRONG_ERROR_ARGUMENT, "%s: --set %.80s: " format, \
         thg_io_path_for_message((change)->doc->name), (change)->text, __VA_ARGS__)

// Removes "key", ".key" or "[key]" from the front of a path, and returns the key. Brackets let a key contain dots.
static span take_key(span *rest)
{
    if (rest->data[0] == '[') {
        rest->data++, rest->length--;
        return thg_io_span_take_until(rest, ']');
    }
    if (rest->data[0] == '.') rest->data++, rest->length--;
    span key = {rest->data, 0};
    while (key.length < rest->length && !strchr(".[", key.data[key.length])) key.length++;
    *rest = (span){rest->data + key.length, rest->length - key.length};
    return key;
}

static bool is_index(const char *key) { return *key && strspn(key, "0123456789") == strlen(key); }

// The key that stands for a new element at the end of an array, as in JSON Pointer (RFC 6901).
#define APPEND_KEY "-"

// Finds an array's element by its index, or by its "name". APPEND_KEY or an index one past the end means to append.
static throng_status find_element(assignment *change, const json_t *array, const char *key, size_t *index)
{
    size_t count = json_array_size(array);
    if (is_index(key)) {
        unsigned long long given = strtoull(key, NULL, 10);
        *index = (size_t)given;
        if (given <= count) return THRONG_OK;
        return BAD_OVERRIDE(change, "%s has no element %s; it has %zu, counted from 0", change->path.text, key, count);
    }
    suggestion hint = {.given = key};
    for (*index = 0; *index < count; ++*index) {
        const char *name = json_string_value(json_object_get(json_array_get(array, *index), "name"));
        if (name && strcmp(name, key) == 0) return THRONG_OK;
        if (name) thg_io_suggestion_add_candidate(&hint, name);
    }
    if (strcmp(key, APPEND_KEY) == 0) return THRONG_OK;
    return BAD_OVERRIDE(change, "%s has no element named \"%s\"; %s", change->path.text, key,
                        hint.nearest ? thg_io_suggestion_text(&hint).text : "give an index, counted from 0");
}

// Creates the missing parent of a key: an array for APPEND_KEY or a one-digit index, and otherwise an object. The
// elements before the index are empty objects, so they keep their defaults.
static json_t *new_container(span key)
{
    if (key.length == 1 && key.data[0] == APPEND_KEY[0]) return json_array();
    if (key.length != 1 || key.data[0] < '0' || key.data[0] > '9') return json_object();
    json_t *array = json_array();
    for (char index = '0'; index < key.data[0]; index++) json_array_append_new(array, json_object());
    return array;
}

// Returns the object or array to descend into where the document has `old`, or null if `old` has no keys inside it.
static json_t *container_for(json_t *old, span rest)
{
    if (json_is_object(old) || json_is_array(old)) return json_incref(old);
    if (!old) return new_container(take_key(&rest));
    // A profile's name is short for {"profile": name}, and true for {}.
    if (json_is_string(old)) return json_pack("{sO}", "profile", old);
    return json_is_true(old) ? json_object() : NULL;
}

// Follows the path `rest` down from `parent`, creating what is missing, and assigns the value at its end.
static throng_status assign(assignment *change, json_t *parent, span rest)
{
    span taken = take_key(&rest);
    char key[THRONG_NAME_SIZE] = {0};
    if (!taken.length || taken.length >= sizeof key)
        return BAD_OVERRIDE(change, "each key of the path must have from 1 to %zu bytes", sizeof key - 1);
    memcpy(key, taken.data, taken.length);

    size_t index = 0;
    bool in_array = json_is_array(parent);
    if (in_array) {
        TRY(find_element(change, parent, key, &index));
        thg_io_text_append(&change->path, "[%zu]", index);
    } else {
        thg_io_text_append(&change->path, "%s%s", change->path.length ? "." : "", key);
    }
    json_t *old = in_array ? json_array_get(parent, index) : json_object_get(parent, key);
    if (json_is_null(change->value) && !old) return BAD_OVERRIDE(change, "there is no %s to remove", change->path.text);
    if (json_is_null(change->value) && !rest.length) {
        (void)(in_array ? json_array_remove(parent, index) : json_object_del(parent, key));
        return THRONG_OK;
    }
    json_t *child = rest.length ? container_for(old, rest) : json_incref(change->value);
    if (!child) return BAD_OVERRIDE(change, "%s is a plain value, with no keys inside it", change->path.text);
    int failed = !in_array ? json_object_set_new(parent, key, child)
                 : old     ? json_array_set_new(parent, index, child)
                           : json_array_append_new(parent, child);
    if (failed) return BAD_OVERRIDE(change, "%s", "the path is not UTF-8");
    return rest.length ? assign(change, child, rest) : THRONG_OK;
}

// Parses the value as JSON, or else takes it as a string, so that names and paths need no quotes.
static throng_status parse_value(assignment *change, const char *text)
{
    json_error_t failure;
    change->value = json_loads(text, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &failure);
    if (change->value) return THRONG_OK;
    if (*text && strchr("[{\"", *text)) return BAD_OVERRIDE(change, "bad JSON: %s", failure.text);
    change->value = json_string(text);
    return change->value ? THRONG_OK : BAD_OVERRIDE(change, "%s", "the value is not UTF-8");
}

static size_t count_keys(span path)
{
    size_t count = 0;
    for (; path.length; count++) (void)take_key(&path);
    return count;
}

throng_status thg_io_document_override(document *doc, const char *text, throng_error *error)
{
    assignment change = {.doc = doc, .text = text, .error = error};
    const char *equals = text + strcspn(text, "=");
    span path = thg_io_span_trim((span){text, (size_t)(equals - text)});
    if (!*equals || !path.length) return BAD_OVERRIDE(&change, "%s", "it must have the form KEY.PATH=VALUE");
    if (count_keys(path) > THRONG_MAX_NESTING)
        return BAD_OVERRIDE(&change, "the path is deeper than the limit of %d levels", THRONG_MAX_NESTING);
    override *grown =
        thg_io_grow_array(doc->overrides, &doc->override_capacity, doc->override_count + 1, sizeof *grown);
    if (!grown) return NO_MEMORY(error);
    doc->overrides = grown;

    TRY(parse_value(&change, equals + 1));
    throng_status status = assign(&change, doc->root, path);
    json_decref(change.value);
    TRY(status);
    override *applied = &doc->overrides[doc->override_count++];
    *applied = (override){.path = change.path};
    thg_io_text_append(&applied->text, "%s", text);
    return THRONG_OK;
}
