// Writes the JSON Schema of scenes (draft 2020-12), made from their object schemas.
#include "scene/scene.h"
#include "json/values.h"

#include <math.h>

typedef struct schema_writer {
    json_t *defs;
    bool failed;
} schema_writer;

// Sets a member of an object, and takes ownership of `value`. A null `value` means that memory ran out.
static void set_member(schema_writer *out, json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value)) out->failed = true;
}

static json_t *number(double value)
{
    return value == floor(value) && fabs(value) < 1e15 ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *bounded_number(const char *type, double min, double max)
{
    return json_pack("{sssoso}", "type", type, "minimum", number(min), "maximum", number(max));
}

static json_t *array_of(json_t *item) { return json_pack("{ssso}", "type", "array", "items", item); }
static json_t *of_type(const char *type) { return json_pack("{ss}", "type", type); }
static json_t *any_of(json_t *first, json_t *second) { return json_pack("{s[oo]}", "anyOf", first, second); }

// Returns the schema of a vector or a range: an array of its components, or an object that has them by name.
static json_t *components_schema(schema_writer *out, const throng_param *param, const char *const *names, int count)
{
    json_t *properties = json_object(), *component = bounded_number("number", param->min, param->max);
    for (int i = 0; i < count; i++) set_member(out, properties, names[i], json_incref(component));
    return json_pack("{s[ss]sosisisosisb}", "type", "array", "object", "items", component, "minItems", count,
                     "maxItems", count, "properties", properties, "minProperties", count, "additionalProperties",
                     false);
}

static json_t *enum_schema(schema_writer *out, const throng_param *param)
{
    json_t *choices = json_array();
    for (const char *const *choice = param->choices; *choice; choice++)
        if (json_array_append_new(choices, json_string(*choice))) out->failed = true;
    return json_pack("{so}", "enum", choices);
}

static json_t *object_to_json(schema_writer *out, const object_schema *schema, const throng_param_table *table);

static json_t *param_to_json(schema_writer *out, const throng_param *param)
{
    if (thg_io_param_is_array(param)) return array_of(param_to_json(out, throng_param_at(param->table, 0)));
    switch (param->type) {
    case THRONG_PARAM_BOOL: return of_type("boolean");
    case THRONG_PARAM_INT: return bounded_number("integer", param->min, param->max);
    case THRONG_PARAM_FLOAT: return bounded_number("number", param->min, param->max);
    case THRONG_PARAM_MASK:
        return any_of(array_of(bounded_number("integer", 0, 31)), bounded_number("integer", 0, UINT32_MAX));
    case THRONG_PARAM_UINT64:
        return json_pack("{s[ss]siss}", "type", "integer", "string", "minimum", 0, "pattern", "^[0-9]+$");
    case THRONG_PARAM_RANGE:
        return any_of(bounded_number("number", param->min, param->max),
                      components_schema(out, param, (const char *[]){"min", "max"}, 2));
    case THRONG_PARAM_VEC3: return components_schema(out, param, (const char *[]){"x", "y", "z"}, 3);
    case THRONG_PARAM_ENUM: return enum_schema(out, param);
    case THRONG_PARAM_NAME: return json_pack("{sssi}", "type", "string", "maxLength", THRONG_NAME_SIZE - 1);
    default: return object_to_json(out, &(object_schema){0}, param->table);
    }
}

static json_t *default_to_json(const throng_param *param)
{
    switch (param->type) {
    case THRONG_PARAM_BOOL: return json_boolean(param->initial != 0);
    case THRONG_PARAM_VEC3:
        return json_pack("[ooo]", number(param->initial), number(param->initial), number(param->initial));
    case THRONG_PARAM_RANGE:
        if (param->initial_width == 0) return number(param->initial);
        return json_pack("[oo]", number(param->initial), number(param->initial + param->initial_width));
    case THRONG_PARAM_ENUM: return json_string(param->choices[(int)param->initial]);
    case THRONG_PARAM_NAME: return json_string("");
    case THRONG_PARAM_GROUP: return thg_io_param_is_array(param) ? json_array() : json_object();
    default: return number(param->initial);
    }
}

// Returns a $ref to an object schema, and adds that to $defs if it is not there yet.
static json_t *reference_to(schema_writer *out, const object_schema *schema)
{
    if (!json_object_get(out->defs, schema->name))
        set_member(out, out->defs, schema->name, object_to_json(out, schema, thg_io_schema_param_table(schema)));
    return json_pack("{ss+}", "$ref", "#/$defs/", schema->name);
}

static json_t *key_type_to_json(schema_writer *out, const key_schema *key)
{
    switch (key->kind) {
    case KEY_PARAM: return param_to_json(out, &key->param);
    case KEY_TEXT: return of_type("string");
    case KEY_VEC2: return components_schema(out, &key->param, (const char *[]){"x", "z"}, 2);
    case KEY_TEXTS: return array_of(of_type("string"));
    case KEY_POINTS: return array_of(any_of(of_type("string"), param_to_json(out, &thg_io_point_param)));
    case KEY_OBJECT: return reference_to(out, key->schema);
    case KEY_LIST: return array_of(reference_to(out, key->schema));
    case KEY_MAP: return json_pack("{ssso}", "type", "object", "additionalProperties", reference_to(out, key->schema));
    }
    return NULL;
}

static json_t *key_to_json(schema_writer *out, const key_schema *key)
{
    json_t *property = key_type_to_json(out, key);
    bool takes_marker = key->kind == KEY_POINTS || (key->kind == KEY_PARAM && thg_io_param_is_position(&key->param));
    if (takes_marker || (key->shorthands & OR_TEXT)) property = any_of(of_type("string"), property);
    if (key->shorthands & OR_BOOL) property = any_of(of_type("boolean"), property);
    const throng_param *param = &key->param;
    set_member(out, property, "description",
               *param->unit ? json_sprintf("%s Unit: %s.", param->help, param->unit) : json_string(param->help));
    if (key->kind == KEY_PARAM && !key->when_absent && !key->required)
        set_member(out, property, "default", default_to_json(param));
    return property;
}

static json_t *object_to_json(schema_writer *out, const object_schema *schema, const throng_param_table *table)
{
    json_t *properties = json_object(), *required = json_array();
    key_schema key;
    for (size_t i = 0; thg_io_schema_key_at(schema, table, i, &key); i++) {
        set_member(out, properties, key.param.name, key_to_json(out, &key));
        if (key.required && json_array_append_new(required, json_string(key.param.name))) out->failed = true;
    }
    json_t *object = json_pack("{ssss*sosb}", "type", "object", "description", schema->help, "properties", properties,
                               "additionalProperties", false);
    if (json_array_size(required)) set_member(out, object, "required", json_incref(required));
    json_decref(required);
    return object;
}

typedef struct write_callback {
    throng_write_fn *write;
    void *context;
} write_callback;

static int forward_text(const char *text, size_t length, void *context)
{
    const write_callback *to = context;
    to->write(text, length, to->context);
    return 0;
}

throng_status throng_scene_write_schema(throng_write_fn *write, void *context, throng_error *error)
{
    REQUIRE(error, write);
    schema_writer out = {json_object(), false};
    json_t *root =
        json_pack("{ssss}", "$schema", "https://json-schema.org/draft/2020-12/schema", "title", "Throng scene");
    if (json_object_update_new(
            root, object_to_json(&out, &thg_io_scene_schema, thg_io_schema_param_table(&thg_io_scene_schema))))
        out.failed = true;
    set_member(&out, root, "$defs", out.defs);
    bool written = !out.failed && json_dump_callback(root, forward_text, &(write_callback){write, context},
                                                     JSON_INDENT(2) | JSON_REAL_PRECISION(12)) == 0;
    json_decref(root);
    if (!written) return NO_MEMORY(error);
    write("\n", 1, context);
    return THRONG_OK;
}
