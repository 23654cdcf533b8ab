// Reading a JSON object into structs, as its schema describes.
#include "json/object_schema.h"

#include "json/values.h"

#include <string.h>

const throng_param_table *thg_io_schema_param_table(const object_schema *schema)
{
    const throng_param_table *table = schema->def ? throng_param_table_find(schema->def) : NULL;
    if (!schema->group) return table;
    const throng_param *group = throng_param_find(table, schema->group, NULL);
    return group ? group->table : NULL;
}

// Whether a parameter of the core is a key of the schema: not hidden by one of its own keys, omitted, or opaque.
static bool param_is_key(const object_schema *schema, const throng_param *param)
{
    for (size_t i = 0; i < schema->key_count; i++)
        if (strcmp(schema->keys[i].param.name, param->name) == 0) return false;
    for (const char *const *omitted = schema->omitted; omitted && *omitted; omitted++)
        if (strcmp(*omitted, param->name) == 0) return false;
    return param->type != THRONG_PARAM_OPAQUE;
}

bool thg_io_schema_key_at(const object_schema *schema, const throng_param_table *table, size_t index, key_schema *key)
{
    if (index < schema->key_count) {
        *key = schema->keys[index];
        return true;
    }
    index -= schema->key_count;
    const throng_param *param;
    for (int32_t i = 0; (param = throng_param_at(table, i)); i++) {
        if (!param_is_key(schema, param) || index-- > 0) continue;
        *key = (key_schema){.param = *param};
        return true;
    }
    return false;
}

void thg_io_schema_set_defaults(const object_schema *schema, void *key_values)
{
    for (size_t i = 0; i < schema->key_count; i++) {
        const throng_param *param = &schema->keys[i].param;
        if (!param->size) continue;
        void *field = (char *)key_values + param->offset;
        memset(field, 0, param->size);
        if (param->type == THRONG_PARAM_BOOL || param->type == THRONG_PARAM_INT || param->type == THRONG_PARAM_ENUM)
            *(int32_t *)field = (int32_t)param->initial;
        if (param->type == THRONG_PARAM_MASK) *(uint32_t *)field = (uint32_t)param->initial;
        if (param->type == THRONG_PARAM_FLOAT || param->type == THRONG_PARAM_RANGE || param->type == THRONG_PARAM_VEC3)
            for (size_t component = 0; component < param->size / sizeof(float); component++)
                ((float *)field)[component] = (float)param->initial;
    }
}

static throng_status check_strings(const doc_node *node)
{
    for (size_t i = 0; i < json_array_size(node->value); i++) {
        doc_node element = thg_io_node_element(node, i);
        if (!json_is_string(element.value)) return MUST_BE(&element, "a string");
    }
    return THRONG_OK;
}

static throng_status check_outer_type(const doc_node *node, const key_schema *key)
{
    if ((key->shorthands & OR_TEXT) && json_is_string(node->value)) return THRONG_OK;
    if ((key->shorthands & OR_BOOL) && json_is_boolean(node->value)) return THRONG_OK;
    bool braces = key->kind == KEY_OBJECT || key->kind == KEY_MAP;
    if (braces ? json_is_object(node->value) : json_is_array(node->value))
        return key->kind == KEY_TEXTS ? check_strings(node) : THRONG_OK;
    return BAD_NODE(node, " is %s; it must be %s%s%s", thg_io_node_value_text(node).text,
                    key->shorthands & OR_TEXT ? "a string or " : "", key->shorthands & OR_BOOL ? "true, false or " : "",
                    braces ? "an object, in { }" : "an array, in [ ]");
}

static throng_status read_members(const doc_node *node, const object_schema *schema, const throng_param_table *table,
                                  void *key_values, void *def);

bool thg_io_param_is_array(const throng_param *param)
{
    return param->type == THRONG_PARAM_GROUP && throng_param_find(param->table, "0", NULL);
}

static throng_status read_key(const doc_node *node, const key_schema *key, void *base);

// Reads an array into a group of parameters. Elements that the array lacks go back to their defaults.
static throng_status read_elements(const doc_node *node, const throng_param_table *table, void *field)
{
    if (!json_is_array(node->value)) return MUST_BE(node, "an array, in [ ]");
    throng_params_init(table, field, throng_param_table_size(table));
    for (size_t i = 0; i < json_array_size(node->value); i++) {
        const throng_param *param = throng_param_at(table, (int32_t)i);
        doc_node element = thg_io_node_element(node, i);
        if (!param) return BAD_NODE(node, " has %zu entries; the limit is %zu", json_array_size(node->value), i);
        TRY(read_key(&element, &(key_schema){.param = *param}, field));
    }
    return THRONG_OK;
}

static throng_status read_key(const doc_node *node, const key_schema *key, void *base)
{
    static const object_schema no_keys = {0};
    if (key->kind > KEY_VEC2) return check_outer_type(node, key);
    void *field = (char *)base + key->param.offset;
    if (key->kind == KEY_VEC2) return thg_io_value_read_vec2(node, &key->param, field);
    if (key->kind == KEY_TEXT) {
        if (!json_is_string(node->value)) return MUST_BE(node, "a string");
        *(const char **)field = json_string_value(node->value);
        return THRONG_OK;
    }
    if (thg_io_param_is_array(&key->param)) return read_elements(node, key->param.table, field);
    if (key->param.type == THRONG_PARAM_GROUP) return read_members(node, &no_keys, key->param.table, NULL, field);
    return thg_io_value_read(node, &key->param, field);
}

// Looks for a key in a table's nested groups, since users often write one a level too high. `path` receives its dotted
// path.
static bool find_nested_key(const throng_param_table *table, const char *name, short_text *path)
{
    const throng_param *param;
    for (int32_t i = 0; (param = throng_param_at(table, i)); i++) {
        short_text longer = *path;
        thg_io_text_append(&longer, "%s%s", path->length ? "." : "", param->name);
        bool here = path->length && param->type != THRONG_PARAM_OPAQUE && strcmp(param->name, name) == 0;
        if (!here && !(param->table && find_nested_key(param->table, name, &longer))) continue;
        *path = longer;
        return true;
    }
    return false;
}

static throng_status read_member(const doc_node *node, const object_schema *schema, const throng_param_table *table,
                                 void *key_values, void *def)
{
    for (size_t i = 0; i < schema->key_count; i++)
        if (strcmp(schema->keys[i].param.name, node->key) == 0) return read_key(node, &schema->keys[i], key_values);
    const throng_param *param = strchr(node->key, '.') ? NULL : throng_param_find(table, node->key, NULL);
    if (param && param_is_key(schema, param)) return read_key(node, &(key_schema){.param = *param}, def);

    short_text nested = {0};
    if (find_nested_key(table, node->key, &nested))
        return BAD_NODE(node, " is not a known key; did you mean \"%s\"?", nested.text);
    suggestion hint = {.given = node->key};
    key_schema key;
    for (size_t i = 0; thg_io_schema_key_at(schema, table, i, &key); i++)
        thg_io_suggestion_add_candidate(&hint, key.param.name);
    return BAD_NODE(node, " is not a known key; %s", thg_io_suggestion_text(&hint).text);
}

static throng_status read_members(const doc_node *node, const object_schema *schema, const throng_param_table *table,
                                  void *key_values, void *def)
{
    if (node->value && !json_is_object(node->value)) return MUST_BE(node, "an object, in { }");
    for (doc_node member = {0}; thg_io_node_next_member(node, &member);)
        TRY(read_member(&member, schema, table, key_values, def));
    for (size_t i = 0; i < schema->key_count; i++)
        if (schema->keys[i].required && !node_has(node, schema->keys[i].param.name))
            return BAD_NODE(node, " needs the key \"%s\"", schema->keys[i].param.name);
    return THRONG_OK;
}

// Reports a validation message of the core, which starts with the dotted path of a field, at that field's node.
static throng_status report_at_field(const doc_node *node, const char *message, throng_status status)
{
    char key[THRONG_NAME_SIZE] = {0};
    size_t length = strcspn(message, ". ");
    if (length >= sizeof key) return NODE_FAIL(node, status, ": %s", message);
    memcpy(key, message, length);
    doc_node member =
        json_is_array(node->value) ? thg_io_node_element(node, (size_t)(*key - '0')) : thg_io_node_member(node, key);
    if (message[length] == '.') return report_at_field(&member, message + length + 1, status);
    return NODE_FAIL(&member, status, "%s", message + length);
}

throng_status thg_io_validate_def(const doc_node *node, const throng_param_table *table, const void *def)
{
    throng_error core_error;
    throng_status status = throng_params_validate(table, def, &core_error);
    if (status == THRONG_OK) return THRONG_OK;
    return report_at_field(node, core_error.message, status == THRONG_ERROR_ARGUMENT ? THRONG_ERROR_FILE : status);
}

throng_status thg_io_read_object(const doc_node *node, const object_schema *schema, void *key_values, void *def)
{
    const throng_param_table *table = thg_io_schema_param_table(schema);
    TRY(read_members(node, schema, table, key_values, def));
    return table ? thg_io_validate_def(node, table, def) : THRONG_OK;
}

throng_status thg_io_read_new_object(const doc_node *node, const object_schema *schema, void *key_values, void *def)
{
    thg_io_schema_set_defaults(schema, key_values);
    return thg_io_read_object(node, schema, key_values, def);
}

throng_status thg_io_find_exclusive_key(const doc_node *node, const char *const *names, bool required, int *choice)
{
    short_text all = {0};
    *choice = -1;
    for (int i = 0; names[i]; i++) {
        thg_io_text_append(&all, "%s\"%s\"", !i ? "" : names[i + 1] ? ", " : " or ", names[i]);
        if (!node_has(node, names[i])) continue;
        if (*choice >= 0) return BAD_NODE(node, " has both \"%s\" and \"%s\"; keep one", names[*choice], names[i]);
        *choice = i;
    }
    return *choice < 0 && required ? BAD_NODE(node, " needs one of the keys %s", all.text) : THRONG_OK;
}

throng_status thg_io_forbid_key(const doc_node *node, const char *key, const char *reason)
{
    doc_node member = thg_io_node_member(node, key);
    return member.value ? BAD_NODE(&member, " would do nothing: %s", reason) : THRONG_OK;
}
