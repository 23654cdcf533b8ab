// Reads and writes the fields of defs through their parameter tables.
#include "params/fields.h"

#include <math.h>
#include <stdio.h>

bool has_word(const char *list, const char *word)
{
    for (size_t length; list && *list; list += length + (list[length] == ' ')) {
        length = strcspn(list, " ");
        if (length == strlen(word) && strncmp(list, word, length) == 0) return true;
    }
    return false;
}

static void visit_rows(const throng_param_table *table, const char *prefix, def_field outer, const char *left_out,
                       field_visitor *visit, void *context)
{
    const throng_param *row;
    for (int32_t i = 0; (row = throng_param_at(table, i)); i++) {
        def_field field = {.row = row, .offset = outer.offset + row->offset, .depth = outer.depth};
        snprintf(field.name, sizeof field.name, "%s%s", prefix, row->name);
        if (row->type == THRONG_PARAM_OPAQUE || row->type == THRONG_PARAM_NAME || has_word(left_out, field.name))
            continue;
        if (row->type != THRONG_PARAM_RANGE) visit(&field, context);
        for (; row->type == THRONG_PARAM_RANGE && field.end < 2; field.end++) {
            snprintf(field.name, sizeof field.name, "%s%s_%s", prefix, row->name, field.end ? "max" : "min");
            visit(&field, context);
        }
        if (row->type != THRONG_PARAM_GROUP) continue;
        field.depth++;
        visit_rows(row->table, gd_format("%s_", field.name), field, left_out, visit, context);
    }
}

void visit_fields(const throng_param_table *table, const char *prefix, const char *left_out, field_visitor *visit,
                  void *context)
{
    visit_rows(table, prefix, (def_field){0}, left_out, visit, context);
}

bool field_is_length(const def_field *field)
{
    return has_word("m m/s m/s^2 s/m N", field->row->unit) || strcmp(field->row->unit, "kg m/s") == 0;
}

int field_bias(const def_field *field) { return strcmp(field->row->name, "layer") == 0; }

gd_type field_type(const def_field *field, int dimensions)
{
    switch (field->row->type) {
    case THRONG_PARAM_BOOL: return GD_BOOL;
    case THRONG_PARAM_FLOAT:
    case THRONG_PARAM_RANGE: return GD_FLOAT;
    case THRONG_PARAM_VEC3: return dimensions == 2 ? GD_VECTOR2 : GD_VECTOR3;
    default: return GD_INT;
    }
}

gd_value field_get(const def_field *field, int dimensions, const void *def)
{
    const void *at = (const char *)def + field->offset;
    switch (field->row->type) {
    case THRONG_PARAM_BOOL: return gd_bool(*(const throng_bool *)at);
    case THRONG_PARAM_MASK: return gd_int(*(const uint32_t *)at);
    case THRONG_PARAM_UINT64: return gd_int(*(const int64_t *)at);
    case THRONG_PARAM_FLOAT:
    case THRONG_PARAM_RANGE: return gd_float(((const float *)at)[field->end]);
    case THRONG_PARAM_VEC3: return point_value(dimensions, *(const throng_vec3 *)at);
    default: return gd_int(*(const int32_t *)at + field_bias(field));
    }
}

static bool is_within(const def_field *field, double number, double min, double max)
{
    if (number >= min && number <= max) return true;
    gd_error("%s must be from %.10g to %.10g, not %.10g.", field->name, min, max, number);
    return false;
}

static bool is_allowed_float(const def_field *field, float number, bool in_metres)
{
    const throng_param *row = field->row;
    if (in_metres || !field_is_length(field)) return is_within(field, number, (float)row->min, (float)row->max);
    if (isfinite(number) && (number >= 0 || row->min < 0)) return true;
    gd_error("%s cannot be %g.", field->name, (double)number);
    return false;
}

static bool set_float(const def_field *field, float *numbers, float number, bool in_metres)
{
    if (!is_allowed_float(field, number, in_metres)) return false;
    numbers[field->end] = number;
    // As in Godot's own ranges, an end that passes the other takes it along.
    if (field->row->type == THRONG_PARAM_RANGE && numbers[0] > numbers[1]) numbers[1 - field->end] = number;
    return true;
}

static bool set_point(const def_field *field, throng_vec3 *point, gd_value value, bool in_metres)
{
    throng_vec3 given = point_of(value, point->z);
    if (!is_allowed_float(field, given.x, in_metres) || !is_allowed_float(field, given.y, in_metres) ||
        !is_allowed_float(field, given.z, in_metres))
        return false;
    *point = given;
    return true;
}

bool field_set(const def_field *field, void *def, gd_value value, bool in_metres)
{
    const throng_param *row = field->row;
    void *at = (char *)def + field->offset;
    if (row->type == THRONG_PARAM_VEC3) return set_point(field, at, value, in_metres);
    if (field_type(field, 3) == GD_FLOAT) return set_float(field, at, gd_to_float(value), in_metres);
    int64_t number = gd_to_int(value);
    int bias = field_bias(field);
    if (row->type == THRONG_PARAM_UINT64) {
        *(int64_t *)at = number;
    } else if (row->type == THRONG_PARAM_MASK || row->type == THRONG_PARAM_BOOL) {
        *(uint32_t *)at = (uint32_t)number;
    } else {
        if (!is_within(field, (double)number, row->min + bias, row->max + bias)) return false;
        *(int32_t *)at = (int32_t)number - bias;
    }
    return true;
}

typedef struct field_search {
    const char *name;
    def_field found;
    const char *names; // of all the fields, for a message
} field_search;

static void match_field(const def_field *field, void *context)
{
    field_search *search = context;
    if (field->row->type == THRONG_PARAM_GROUP) return;
    if (strcmp(field->name, search->name) == 0) search->found = *field;
    if (search->names) search->names = gd_format("%s%s%s", search->names, *search->names ? ", " : "", field->name);
}

// The index of the choice that a text names. Any other value is returned as it is.
static gd_value resolve_choice(const throng_param *row, gd_value value)
{
    for (int i = 0; row->type == THRONG_PARAM_ENUM && row->choices[i]; i++)
        if (strcmp(row->choices[i], gd_to_text(value)) == 0) return gd_int(i);
    return value;
}

// What a field takes, for a message.
static const char *describe_values(const throng_param *row, gd_type type)
{
    if (row->type != THRONG_PARAM_ENUM) return gd_type_name(type);
    const char *text = "one of";
    for (int i = 0; row->choices[i]; i++) text = gd_format("%s%s %s", text, i ? "," : "", row->choices[i]);
    return text;
}

bool apply_options(const char *table_name, const char *left_out, void *def, gd_value options, int dimensions)
{
    const throng_param_table *table = throng_param_table_find(table_name);
    gd_value keys = gd_call(options, "keys");
    for (int32_t i = 0, count = gd_size(keys); i < count; i++) {
        field_search search = {.name = gd_to_text(gd_at(keys, i))};
        visit_fields(table, "", left_out, match_field, &search);
        if (!search.found.row) {
            search.names = "";
            visit_fields(table, "", left_out, match_field, &search);
            gd_error("there is no option \"%s\". The options are: %s.", search.name, search.names);
            return false;
        }
        gd_value value = resolve_choice(search.found.row, gd_lookup(options, gd_at(keys, i)));
        gd_type type = field_type(&search.found, dimensions);
        if (!gd_convert(&value, type)) {
            gd_error("the option \"%s\" must be %s, not %s.", search.name, describe_values(search.found.row, type),
                     gd_to_text(value));
            return false;
        }
        if (!field_set(&search.found, def, value, dimensions != 2)) return false;
    }
    return true;
}

void replace_defaults(const throng_param_table *table, void *def, const void *from, const void *to)
{
    const throng_param *row;
    for (int32_t i = 0; (row = throng_param_at(table, i)); i++) {
        void *at = (char *)def + row->offset;
        const void *before = (const char *)from + row->offset, *after = (const char *)to + row->offset;
        if (row->type == THRONG_PARAM_GROUP) replace_defaults(row->table, at, before, after);
        if (row->type != THRONG_PARAM_FLOAT && row->type != THRONG_PARAM_RANGE) continue;
        float *numbers = at;
        int kept = -1;
        for (int end = 0; end < (int)(row->size / sizeof(float)); end++) {
            if (numbers[end] == ((const float *)before)[end])
                numbers[end] = ((const float *)after)[end];
            else
                kept = end;
        }
        if (row->type == THRONG_PARAM_RANGE && kept >= 0 && numbers[0] > numbers[1]) numbers[1 - kept] = numbers[kept];
    }
}

const void *defaults_of(const char *table_name, int dimensions)
{
    const throng_param_table *table = throng_param_table_find(table_name);
    size_t size = throng_param_table_size(table);
    void *def = gd_scratch(1, size);
    throng_params_init(table, def, size);
    if (dimensions != 2) return def;
    // Only a world converts defaults, so a tiny one is made for it.
    throng_world_def pixels = throng_default_world_def();
    pixels.capacity = pixels.threads = 1;
    pixels.units_per_metre = DEFAULT_PIXELS_PER_METRE;
    pixels.plane = THRONG_PLANE_XY;
    throng_world *world = NULL;
    throng_error error;
    if (throng_world_create(&pixels, &world, &error) || throng_world_get_defaults(world, table_name, def, size, &error))
        gd_error("%s", error.message);
    throng_world_destroy(world);
    return def;
}
