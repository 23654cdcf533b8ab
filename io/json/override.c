// KEY.PATH=VALUE: changes a parsed document before it is read, so that an override is checked as the file is.
#include "json/document.h"

#include "support/memory.h"
#include "throng/io/file.h"

#include <stdlib.h>
#include <string.h>

typedef struct assignment {
    document *doc;
    const char *text;
    json_t *value;   // JSON's null removes the key.
    short_text path; // The way walked so far.
    throng_error *error;
} assignment;

#define REFUSE(set, format, ...)                                                                                     \
    FAIL((set)->error, THRONG_ERROR_ARGUMENT, "%s: --set %.80s: " format, thg_io_path_for_message((set)->doc->name), \
         (set)->text, __VA_ARGS__)

// Takes "key", ".key" or "[key]" off the path. Brackets let a name hold dots.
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

// An index one past the end appends.
static throng_status find_element(assignment *set, const json_t *array, const char *key, size_t *index)
{
    size_t count = json_array_size(array);
    if (is_index(key)) {
        unsigned long long given = strtoull(key, NULL, 10);
        *index = (size_t)given;
        if (given <= count) return THRONG_OK;
        return REFUSE(set, "%s has no element %s; it has %zu, counted from 0", set->path.text, key, count);
    }
    suggestion hint = {.given = key};
    for (*index = 0; *index < count; ++*index) {
        const char *name = json_string_value(json_object_get(json_array_get(array, *index), "name"));
        if (name && strcmp(name, key) == 0) return THRONG_OK;
        if (name) thg_io_suggestion_add_candidate(&hint, name);
    }
    return REFUSE(set, "%s has no element named \"%s\"; %s", set->path.text, key,
                  hint.nearest ? thg_io_suggestion_text(&hint).text : "give an index, counted from 0");
}

// A new array for a key that is a small index, in which the elements before that one keep their defaults.
static json_t *new_container(span key)
{
    if (key.length != 1 || key.data[0] < '0' || key.data[0] > '9') return json_object();
    json_t *array = json_array();
    for (char index = '0'; index < key.data[0]; index++) json_array_append_new(array, json_object());
    return array;
}

// What to descend into where the document has `old`, or null when that is a plain value.
static json_t *container_for(json_t *old, span rest)
{
    if (json_is_object(old) || json_is_array(old)) return json_incref(old);
    if (!old) return new_container(take_key(&rest));
    // A profile's name is short for {"profile": name}, and true for {}.
    if (json_is_string(old)) return json_pack("{sO}", "profile", old);
    return json_is_true(old) ? json_object() : NULL;
}

static throng_status assign(assignment *set, json_t *parent, span rest)
{
    span taken = take_key(&rest);
    char key[THRONG_NAME_SIZE] = {0};
    if (!taken.length || taken.length >= sizeof key)
        return REFUSE(set, "each key of the path must have from 1 to %zu bytes", sizeof key - 1);
    memcpy(key, taken.data, taken.length);

    size_t index = 0;
    bool in_array = json_is_array(parent);
    if (in_array) {
        TRY(find_element(set, parent, key, &index));
        thg_io_text_append(&set->path, "[%zu]", index);
    } else {
        thg_io_text_append(&set->path, "%s%s", set->path.length ? "." : "", key);
    }
    json_t *old = in_array ? json_array_get(parent, index) : json_object_get(parent, key);
    if (json_is_null(set->value) && !old) return REFUSE(set, "there is no %s to remove", set->path.text);
    if (json_is_null(set->value) && !rest.length) {
        (void)(in_array ? json_array_remove(parent, index) : json_object_del(parent, key));
        return THRONG_OK;
    }
    json_t *child = rest.length ? container_for(old, rest) : json_incref(set->value);
    if (!child) return REFUSE(set, "%s is a plain value, with no keys inside it", set->path.text);
    int failed = !in_array ? json_object_set_new(parent, key, child)
                 : old     ? json_array_set_new(parent, index, child)
                           : json_array_append_new(parent, child);
    if (failed) return REFUSE(set, "%s", "the path is not UTF-8");
    return rest.length ? assign(set, child, rest) : THRONG_OK;
}

// A value is JSON if it can be, and otherwise a string, so that names and paths need no quotes.
static throng_status parse_value(assignment *set, const char *text)
{
    json_error_t failure;
    set->value = json_loads(text, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &failure);
    if (set->value) return THRONG_OK;
    if (*text && strchr("[{\"", *text)) return REFUSE(set, "bad JSON: %s", failure.text);
    set->value = json_string(text);
    return set->value ? THRONG_OK : REFUSE(set, "%s", "the value is not UTF-8");
}

static size_t count_keys(span path)
{
    size_t count = 0;
    for (; path.length; count++) (void)take_key(&path);
    return count;
}

throng_status thg_io_document_override(document *doc, const char *text, throng_error *error)
{
    assignment set = {.doc = doc, .text = text, .error = error};
    const char *equals = text + strcspn(text, "=");
    span path = thg_io_span_trim((span){text, (size_t)(equals - text)});
    if (!*equals || !path.length) return REFUSE(&set, "%s", "it must have the form KEY.PATH=VALUE");
    if (count_keys(path) > THRONG_MAX_NESTING)
        return REFUSE(&set, "the path is deeper than the limit of %d levels", THRONG_MAX_NESTING);
    override *grown =
        thg_io_grow_array(doc->overrides, &doc->override_capacity, doc->override_count + 1, sizeof *grown);
    if (!grown) return NO_MEMORY(error);
    doc->overrides = grown;

    TRY(parse_value(&set, equals + 1));
    throng_status status = assign(&set, doc->root, path);
    json_decref(set.value);
    TRY(status);
    override *applied = &doc->overrides[doc->override_count++];
    *applied = (override){.path = set.path};
    thg_io_text_append(&applied->text, "%s", text);
    return THRONG_OK;
}
