// Reading single JSON values, with the type and the range that a parameter gives.
#include "json/values.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const throng_param thg_io_point_param = {
    .type = THRONG_PARAM_VEC3, .unit = "m", .min = -THRONG_MAX_COORDINATE, .max = THRONG_MAX_COORDINATE};

bool thg_io_param_is_position(const throng_param *param)
{
    return param->type == THRONG_PARAM_VEC3 && strcmp(param->unit, "m") == 0 && param->min == -THRONG_MAX_COORDINATE;
}

short_text thg_io_format_number(double number)
{
    short_text result = {0};
    thg_io_text_append(&result, number == floor(number) && fabs(number) < 1e15 ? "%.0f" : "%.6g", number);
    char *comma = strchr(result.text, ',');
    if (comma) *comma = '.';
    return result;
}

short_text thg_io_format_range(const throng_param *param)
{
    short_text result = {0};
    thg_io_text_append(&result, "from %s to %s%s%s", thg_io_format_number(param->min).text,
                       thg_io_format_number(param->max).text, *param->unit ? " " : "", param->unit);
    return result;
}

static throng_status range_error(const doc_node *node, const char *kind, const throng_param *param)
{
    return BAD_NODE(node, " is %s; it must be %s %s", thg_io_node_value_text(node).text, kind,
                    thg_io_format_range(param).text);
}

// Reads a number within a parameter's range. The bounds are rounded to floats first, as the core rounds them.
static bool read_float(const json_t *value, const throng_param *param, float *number)
{
    if (!json_is_number(value) || fabs(json_number_value(value)) > 1e30) return false;
    *number = (float)json_number_value(value);
    return *number >= (float)param->min && *number <= (float)param->max;
}

// Reads a whole number within a range. 1e5 and 100000.0 count as whole numbers.
static bool read_integer(const json_t *value, double low, double high, double *number)
{
    *number = json_number_value(value);
    return json_is_number(value) && *number == floor(*number) && *number >= low && *number <= high;
}

// Reads the components of a vector or a range, from an array or from an object with the C field names.
static bool read_components(const json_t *value, const throng_param *param, const char *const *names, size_t count,
                            float *components)
{
    if (json_array_size(value) != count && json_object_size(value) != count) return false;
    for (size_t i = 0; i < count; i++) {
        const json_t *component = json_is_array(value) ? json_array_get(value, i) : json_object_get(value, names[i]);
        if (!read_float(component, param, &components[i])) return false;
    }
    return true;
}

static throng_status read_range(const doc_node *node, const throng_param *param, throng_range *range)
{
    float ends[2];
    if (read_float(node->value, param, &ends[0]))
        ends[1] = ends[0];
    else if (!read_components(node->value, param, (const char *[]){"min", "max"}, 2, ends))
        return range_error(node, "a number or [min, max],", param);
    if (ends[0] > ends[1] && !param->accepts_reversed) return MUST_BE(node, "[min, max], with the lower end first");
    *range = (throng_range){ends[0], ends[1]};
    return THRONG_OK;
}

static throng_status read_vec3(const doc_node *node, const throng_param *param, throng_vec3 *vector)
{
    float components[3];
    if (!read_components(node->value, param, (const char *[]){"x", "y", "z"}, 3, components))
        return range_error(node, "[x, y, z] with Y up, each", param);
    *vector = (throng_vec3){components[0], components[1], components[2]};
    return THRONG_OK;
}

throng_status thg_io_value_read_vec2(const doc_node *node, const throng_param *param, throng_vec2 *vector)
{
    float components[2];
    if (!read_components(node->value, param, (const char *[]){"x", "z"}, 2, components))
        return range_error(node, "[x, z], each", param);
    *vector = (throng_vec2){components[0], components[1]};
    return THRONG_OK;
}

throng_status thg_io_value_read_point(const doc_node *node, throng_vec3 *point)
{
    return read_vec3(node, &thg_io_point_param, point);
}

static throng_status read_mask(const doc_node *node, uint32_t *mask)
{
    double number = 0;
    bool valid = json_is_array(node->value) || read_integer(node->value, 0, UINT32_MAX, &number);
    uint32_t bits = valid ? (uint32_t)number : 0;
    for (size_t i = 0; valid && i < json_array_size(node->value); i++) {
        valid = read_integer(json_array_get(node->value, i), 0, 31, &number);
        if (valid) bits |= 1u << (unsigned)number;
    }
    if (!valid) return MUST_BE(node, "an array of layers from 0 to 31, or their bits as a number from 0 to 4294967295");
    *mask = bits;
    return THRONG_OK;
}

static throng_status read_uint64(const doc_node *node, uint64_t *integer)
{
    const char *text = json_string_value(node->value);
    double number;
    if (json_is_integer(node->value) && json_integer_value(node->value) >= 0) {
        *integer = (uint64_t)json_integer_value(node->value);
        return THRONG_OK;
    }
    if (read_integer(node->value, 0, 0x1p53, &number)) {
        *integer = (uint64_t)number;
        return THRONG_OK;
    }
    if (text && *text && strspn(text, "0123456789") == strlen(text)) {
        errno = 0;
        *integer = strtoull(text, NULL, 10);
        if (!errno) return THRONG_OK;
    }
    return MUST_BE(node, "a whole number from 0 to 18446744073709551615, which may stand in quotes");
}

static throng_status read_enum(const doc_node *node, const throng_param *param, int32_t *choice)
{
    const char *given = json_string_value(node->value);
    short_text allowed = {0};
    for (int32_t i = 0; param->choices[i]; i++) {
        thg_io_text_append(&allowed, "%s\"%s\"", !i ? "" : param->choices[i + 1] ? ", " : " or ", param->choices[i]);
        if (!given || strcmp(given, param->choices[i]) != 0) continue;
        *choice = i;
        return THRONG_OK;
    }
    return MUST_BE(node, allowed.text);
}

throng_status thg_io_value_copy_name(const doc_node *node, const char *given, char name[THRONG_NAME_SIZE])
{
    size_t length = strlen(given);
    if (length >= THRONG_NAME_SIZE)
        return BAD_NODE(node, " has a name of %zu bytes; a name can have at most %d", length, THRONG_NAME_SIZE - 1);
    memset(name, 0, THRONG_NAME_SIZE);
    memcpy(name, given, length + 1);
    return THRONG_OK;
}

throng_status thg_io_value_read(const doc_node *node, const throng_param *param, void *field)
{
    double integer;
    switch (param->type) {
    case THRONG_PARAM_BOOL:
        if (!json_is_boolean(node->value)) return MUST_BE(node, "true or false");
        *(throng_bool *)field = json_is_true(node->value);
        return THRONG_OK;
    case THRONG_PARAM_INT:
        if (!read_integer(node->value, param->min, param->max, &integer))
            return range_error(node, "a whole number", param);
        *(int32_t *)field = (int32_t)integer;
        return THRONG_OK;
    case THRONG_PARAM_FLOAT:
        return read_float(node->value, param, field) ? THRONG_OK : range_error(node, "a number", param);
    case THRONG_PARAM_MASK: return read_mask(node, field);
    case THRONG_PARAM_UINT64: return read_uint64(node, field);
    case THRONG_PARAM_RANGE: return read_range(node, param, field);
    case THRONG_PARAM_VEC3: return read_vec3(node, param, field);
    case THRONG_PARAM_ENUM: return read_enum(node, param, field);
    case THRONG_PARAM_NAME:
        if (!json_is_string(node->value)) return MUST_BE(node, "a string");
        return thg_io_value_copy_name(node, json_string_value(node->value), field);
    default: return NODE_FAIL(node, THRONG_ERROR_UNSUPPORTED, " has a type that this version cannot read");
    }
}
