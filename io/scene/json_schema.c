// The JSON Schema of scenes (draft 2020-12), made from their forms.
#include "scene/scene.h"
#include "json/values.h"

#include <math.h>

typedef struct schema {
    json_t *defs;
    bool failed;
} schema;

// Takes over `value`, which is null when memory ran out.
static void put(schema *out, json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value)) out->failed = true;
}

static json_t *number(double value)
{
    return value == floor(value) && fabs(value) < 1e15 ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *bounded(const char *type, double min, double max)
{
    return json_pack("{sssoso}", "type", type, "minimum", number(min), "maximum", number(max));
}

static json_t *array_of(json_t *item) { return json_pack("{ssso}", "type", "array", "items", item); }
static json_t *of_type(const char *type) { return json_pack("{ss}", "type", type); }
static json_t *either(json_t *first, json_t *second) { return json_pack("{s[oo]}", "anyOf", first, second); }

// An array of the parts, or an object that has them by name.
static json_t *parts_of(schema *out, const throng_param *row, const char *const *names, int count)
{
    json_t *properties = json_object(), *part = bounded("number", row->min, row->max);
    for (int i = 0; i < count; i++) put(out, properties, names[i], json_incref(part));
    return json_pack("{s[ss]sosisisosisb}", "type", "array", "object", "items", part, "minItems", count, "maxItems",
                     count, "properties", properties, "minProperties", count, "additionalProperties", false);
}

static json_t *choices_of(schema *out, const throng_param *row)
{
    json_t *choices = json_array();
    for (const char *const *choice = row->choices; *choice; choice++)
        if (json_array_append_new(choices, json_string(*choice))) out->failed = true;
    return json_pack("{so}", "enum", choices);
}

static json_t *object_of(schema *out, const form *shape, const throng_param_table *table);

static json_t *param_of(schema *out, const throng_param *row)
{
    if (thg_io_param_is_array(row)) return array_of(param_of(out, throng_param_at(row->table, 0)));
    switch (row->type) {
    case THRONG_PARAM_BOOL: return of_type("boolean");
    case THRONG_PARAM_INT: return bounded("integer", row->min, row->max);
    case THRONG_PARAM_FLOAT: return bounded("number", row->min, row->max);
    case THRONG_PARAM_MASK: return either(array_of(bounded("integer", 0, 31)), bounded("integer", 0, UINT32_MAX));
    case THRONG_PARAM_UINT64:
        return json_pack("{s[ss]siss}", "type", "integer", "string", "minimum", 0, "pattern", "^[0-9]+$");
    case THRONG_PARAM_RANGE:
        return either(bounded("number", row->min, row->max), parts_of(out, row, (const char *[]){"min", "max"}, 2));
    case THRONG_PARAM_VEC3: return parts_of(out, row, (const char *[]){"x", "y", "z"}, 3);
    case THRONG_PARAM_ENUM: return choices_of(out, row);
    case THRONG_PARAM_NAME: return json_pack("{sssi}", "type", "string", "maxLength", THRONG_NAME_SIZE - 1);
    default: return object_of(out, &(form){0}, row->table);
    }
}

static json_t *default_of(const throng_param *row)
{
    switch (row->type) {
    case THRONG_PARAM_BOOL: return json_boolean(row->initial != 0);
    case THRONG_PARAM_VEC3: return json_pack("[ooo]", number(row->initial), number(row->initial), number(row->initial));
    case THRONG_PARAM_ENUM: return json_string(row->choices[(int)row->initial]);
    case THRONG_PARAM_NAME: return json_string("");
    case THRONG_PARAM_GROUP: return thg_io_param_is_array(row) ? json_array() : json_object();
    default: return number(row->initial);
    }
}

static json_t *reference_to(schema *out, const form *shape)
{
    if (!json_object_get(out->defs, shape->name))
        put(out, out->defs, shape->name, object_of(out, shape, thg_io_schema_param_table(shape)));
    return json_pack("{ss+}", "$ref", "#/$defs/", shape->name);
}

static json_t *shape_of(schema *out, const key_schema *key)
{
    switch (key->shape) {
    case SHAPE_PARAM: return param_of(out, &key->row);
    case SHAPE_TEXT: return of_type("string");
    case SHAPE_VEC2: return parts_of(out, &key->row, (const char *[]){"x", "z"}, 2);
    case SHAPE_TEXTS: return array_of(of_type("string"));
    case SHAPE_POINTS: return array_of(param_of(out, &thg_io_point_param));
    case SHAPE_OBJECT: return reference_to(out, key->form);
    case SHAPE_LIST: return array_of(reference_to(out, key->form));
    case SHAPE_MAP: return json_pack("{ssso}", "type", "object", "additionalProperties", reference_to(out, key->form));
    }
    return NULL;
}

static json_t *property_of(schema *out, const key_schema *key)
{
    json_t *property = shape_of(out, key);
    if (key->shorthands & OR_TEXT) property = either(of_type("string"), property);
    if (key->shorthands & OR_BOOL) property = either(of_type("boolean"), property);
    const throng_param *row = &key->row;
    put(out, property, "description",
        *row->unit ? json_sprintf("%s Unit: %s.", row->help, row->unit) : json_string(row->help));
    if (key->shape == SHAPE_PARAM && !key->absent && !key->required) put(out, property, "default", default_of(row));
    return property;
}

static json_t *object_of(schema *out, const form *shape, const throng_param_table *table)
{
    json_t *properties = json_object(), *required = json_array();
    key_schema key;
    for (size_t i = 0; thg_io_schema_key_at(shape, table, i, &key); i++) {
        put(out, properties, key.row.name, property_of(out, &key));
        if (key.required && json_array_append_new(required, json_string(key.row.name))) out->failed = true;
    }
    json_t *object = json_pack("{ssss*sosb}", "type", "object", "description", shape->help, "properties", properties,
                               "additionalProperties", false);
    if (json_array_size(required)) put(out, object, "required", json_incref(required));
    json_decref(required);
    return object;
}

typedef struct sink {
    throng_write_fn *write;
    void *context;
} sink;

static int pass_on(const char *text, size_t length, void *context)
{
    const sink *to = context;
    to->write(text, length, to->context);
    return 0;
}

throng_status throng_scene_write_schema(throng_write_fn *write, void *context, throng_error *error)
{
    REQUIRE(error, write);
    schema out = {json_object(), false};
    json_t *root =
        json_pack("{ssss}", "$schema", "https://json-schema.org/draft/2020-12/schema", "title", "Throng scene");
    if (json_object_update_new(root,
                               object_of(&out, &thg_io_scene_schema, thg_io_schema_param_table(&thg_io_scene_schema))))
        out.failed = true;
    put(&out, root, "$defs", out.defs);
    bool written = !out.failed && json_dump_callback(root, pass_on, &(sink){write, context},
                                                     JSON_INDENT(2) | JSON_REAL_PRECISION(12)) == 0;
    json_decref(root);
    if (!written) return NO_MEMORY(error);
    write("\n", 1, context);
    return THRONG_OK;
}
