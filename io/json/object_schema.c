#include "json/object_schema.h"

#include "json/values.h"

#include <string.h>

const throng_param_table *thg_io_schema_param_table(const form *shape)
{
    const throng_param_table *table = shape->def ? throng_param_table_find(shape->def) : NULL;
    if (!shape->group) return table;
    const throng_param *group = throng_param_find(table, shape->group, NULL);
    return group ? group->table : NULL;
}

static bool is_key(const form *shape, const throng_param *row)
{
    for (size_t i = 0; i < shape->key_count; i++)
        if (strcmp(shape->keys[i].row.name, row->name) == 0) return false;
    for (const char *const *omitted = shape->omitted; omitted && *omitted; omitted++)
        if (strcmp(*omitted, row->name) == 0) return false;
    return row->type != THRONG_PARAM_OPAQUE;
}

bool thg_io_schema_key_at(const form *shape, const throng_param_table *table, size_t index, key_schema *key)
{
    if (index < shape->key_count) {
        *key = shape->keys[index];
        return true;
    }
    index -= shape->key_count;
    const throng_param *row;
    for (int32_t i = 0; (row = throng_param_at(table, i)); i++) {
        if (!is_key(shape, row) || index-- > 0) continue;
        *key = (key_schema){.row = *row};
        return true;
    }
    return false;
}

void thg_io_schema_set_defaults(const form *shape, void *own)
{
    for (size_t i = 0; i < shape->key_count; i++) {
        const throng_param *row = &shape->keys[i].row;
        if (!row->size) continue;
        void *field = (char *)own + row->offset;
        memset(field, 0, row->size);
        if (row->type == THRONG_PARAM_BOOL || row->type == THRONG_PARAM_INT || row->type == THRONG_PARAM_ENUM)
            *(int32_t *)field = (int32_t)row->initial;
        if (row->type == THRONG_PARAM_MASK) *(uint32_t *)field = (uint32_t)row->initial;
        if (row->type == THRONG_PARAM_FLOAT || row->type == THRONG_PARAM_RANGE || row->type == THRONG_PARAM_VEC3)
            for (size_t part = 0; part < row->size / sizeof(float); part++)
                ((float *)field)[part] = (float)row->initial;
    }
}

static throng_status check_texts(const node *at)
{
    for (size_t i = 0; i < json_array_size(at->value); i++) {
        node element = thg_io_node_element(at, i);
        if (!json_is_string(element.value)) return MUST_BE(&element, "a string");
    }
    return THRONG_OK;
}

static throng_status check_outer_type(const node *at, const key_schema *key)
{
    if ((key->shorthands & OR_TEXT) && json_is_string(at->value)) return THRONG_OK;
    if ((key->shorthands & OR_BOOL) && json_is_boolean(at->value)) return THRONG_OK;
    bool braces = key->shape == SHAPE_OBJECT || key->shape == SHAPE_MAP;
    if (braces ? json_is_object(at->value) : json_is_array(at->value))
        return key->shape == SHAPE_TEXTS ? check_texts(at) : THRONG_OK;
    return BAD_NODE(at, " is %s; it must be %s%s%s", thg_io_node_value_text(at).text,
                    key->shorthands & OR_TEXT ? "a string or " : "", key->shorthands & OR_BOOL ? "true, false or " : "",
                    braces ? "an object, in { }" : "an array, in [ ]");
}

static throng_status read_members(const node *at, const form *shape, const throng_param_table *table, void *own,
                                  void *def);

bool thg_io_param_is_array(const throng_param *row)
{
    return row->type == THRONG_PARAM_GROUP && throng_param_find(row->table, "0", NULL);
}

static throng_status read_key(const node *at, const key_schema *key, void *owner);

// An array replaces all that was there.
static throng_status read_elements(const node *at, const throng_param_table *table, void *field)
{
    if (!json_is_array(at->value)) return MUST_BE(at, "an array, in [ ]");
    throng_params_init(table, field, throng_param_table_size(table));
    for (size_t i = 0; i < json_array_size(at->value); i++) {
        const throng_param *row = throng_param_at(table, (int32_t)i);
        node element = thg_io_node_element(at, i);
        if (!row) return BAD_NODE(at, " has %zu entries; the limit is %zu", json_array_size(at->value), i);
        TRY(read_key(&element, &(key_schema){.row = *row}, field));
    }
    return THRONG_OK;
}

static throng_status read_key(const node *at, const key_schema *key, void *owner)
{
    static const form no_keys = {0};
    if (key->shape > SHAPE_VEC2) return check_outer_type(at, key);
    void *field = (char *)owner + key->row.offset;
    if (key->shape == SHAPE_VEC2) return thg_io_value_read_vec2(at, &key->row, field);
    if (key->shape == SHAPE_TEXT) {
        if (!json_is_string(at->value)) return MUST_BE(at, "a string");
        *(const char **)field = json_string_value(at->value);
        return THRONG_OK;
    }
    if (thg_io_param_is_array(&key->row)) return read_elements(at, key->row.table, field);
    if (key->row.type == THRONG_PARAM_GROUP) return read_members(at, &no_keys, key->row.table, NULL, field);
    return thg_io_value_read(at, &key->row, field);
}

// The dotted path of a key that stands in one of a table's groups, where it is often looked for a level too high.
static bool find_below(const throng_param_table *table, const char *name, short_text *path)
{
    const throng_param *row;
    for (int32_t i = 0; (row = throng_param_at(table, i)); i++) {
        short_text longer = *path;
        thg_io_text_append(&longer, "%s%s", path->length ? "." : "", row->name);
        bool here = path->length && row->type != THRONG_PARAM_OPAQUE && strcmp(row->name, name) == 0;
        if (!here && !(row->table && find_below(row->table, name, &longer))) continue;
        *path = longer;
        return true;
    }
    return false;
}

static throng_status read_member(const node *at, const form *shape, const throng_param_table *table, void *own,
                                 void *def)
{
    for (size_t i = 0; i < shape->key_count; i++)
        if (strcmp(shape->keys[i].row.name, at->key) == 0) return read_key(at, &shape->keys[i], own);
    const throng_param *row = strchr(at->key, '.') ? NULL : throng_param_find(table, at->key, NULL);
    if (row && is_key(shape, row)) return read_key(at, &(key_schema){.row = *row}, def);

    short_text below = {0};
    if (find_below(table, at->key, &below))
        return BAD_NODE(at, " is not a known key; did you mean \"%s\"?", below.text);
    suggestion hint = {.given = at->key};
    key_schema key;
    for (size_t i = 0; thg_io_schema_key_at(shape, table, i, &key); i++)
        thg_io_suggestion_add_candidate(&hint, key.row.name);
    return BAD_NODE(at, " is not a known key; %s", thg_io_suggestion_text(&hint).text);
}

static throng_status read_members(const node *at, const form *shape, const throng_param_table *table, void *own,
                                  void *def)
{
    if (at->value && !json_is_object(at->value)) return MUST_BE(at, "an object, in { }");
    for (node member = {0}; thg_io_node_next_member(at, &member);) TRY(read_member(&member, shape, table, own, def));
    for (size_t i = 0; i < shape->key_count; i++)
        if (shape->keys[i].required && !node_has(at, shape->keys[i].row.name))
            return BAD_NODE(at, " needs the key \"%s\"", shape->keys[i].row.name);
    return THRONG_OK;
}

// The core's message starts with the dotted path of a field. This follows it down to that field's node.
static throng_status blame_path(const node *at, const char *message, throng_status status)
{
    char key[THRONG_NAME_SIZE] = {0};
    size_t length = strcspn(message, ". ");
    if (length >= sizeof key) return NODE_FAIL(at, status, ": %s", message);
    memcpy(key, message, length);
    node member =
        json_is_array(at->value) ? thg_io_node_element(at, (size_t)(*key - '0')) : thg_io_node_member(at, key);
    if (message[length] == '.') return blame_path(&member, message + length + 1, status);
    return NODE_FAIL(&member, status, "%s", message + length);
}

throng_status thg_io_validate_def(const node *at, const throng_param_table *table, const void *def)
{
    throng_error refusal;
    throng_status status = throng_params_validate(table, def, &refusal);
    if (status == THRONG_OK) return THRONG_OK;
    return blame_path(at, refusal.message, status == THRONG_ERROR_ARGUMENT ? THRONG_ERROR_FILE : status);
}

throng_status thg_io_read_object(const node *at, const form *shape, void *own, void *def)
{
    const throng_param_table *table = thg_io_schema_param_table(shape);
    TRY(read_members(at, shape, table, own, def));
    return table ? thg_io_validate_def(at, table, def) : THRONG_OK;
}

throng_status thg_io_read_new_object(const node *at, const form *shape, void *own, void *def)
{
    thg_io_schema_set_defaults(shape, own);
    return thg_io_read_object(at, shape, own, def);
}

throng_status thg_io_find_exclusive_key(const node *at, const char *const *names, bool required, int *which)
{
    short_text all = {0};
    *which = -1;
    for (int i = 0; names[i]; i++) {
        thg_io_text_append(&all, "%s\"%s\"", !i ? "" : names[i + 1] ? ", " : " or ", names[i]);
        if (!node_has(at, names[i])) continue;
        if (*which >= 0) return BAD_NODE(at, " has both \"%s\" and \"%s\"; keep one", names[*which], names[i]);
        *which = i;
    }
    return *which < 0 && required ? BAD_NODE(at, " needs one of the keys %s", all.text) : THRONG_OK;
}

throng_status thg_io_forbid_key(const node *at, const char *key, const char *reason)
{
    node member = thg_io_node_member(at, key);
    return member.value ? BAD_NODE(&member, " would do nothing: %s", reason) : THRONG_OK;
}
