#include "json/values.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const throng_param thg_io_point_param = {
    .type = THRONG_PARAM_VEC3, .unit = "m", .min = -THRONG_MAX_COORDINATE, .max = THRONG_MAX_COORDINATE};

short_text thg_io_format_number(double number)
{
    short_text words = {0};
    thg_io_text_append(&words, number == floor(number) && fabs(number) < 1e15 ? "%.0f" : "%.6g", number);
    char *comma = strchr(words.text, ',');
    if (comma) *comma = '.';
    return words;
}

short_text thg_io_format_range(const throng_param *row)
{
    short_text words = {0};
    thg_io_text_append(&words, "from %s to %s%s%s", thg_io_format_number(row->min).text,
                       thg_io_format_number(row->max).text, *row->unit ? " " : "", row->unit);
    return words;
}

static throng_status refuse(const node *at, const char *kind, const throng_param *row)
{
    return BAD_NODE(at, " is %s; it must be %s %s", thg_io_node_value_text(at).text, kind,
                    thg_io_format_range(row).text);
}

// A bound such as 0.05 is compared as a float, as the core compares it.
static bool read_float(const json_t *value, const throng_param *row, float *number)
{
    if (!json_is_number(value) || fabs(json_number_value(value)) > 1e30) return false;
    *number = (float)json_number_value(value);
    return *number >= (float)row->min && *number <= (float)row->max;
}

// 1e5 and 100000.0 are whole numbers too.
static bool read_whole(const json_t *value, double low, double high, double *number)
{
    *number = json_number_value(value);
    return json_is_number(value) && *number == floor(*number) && *number >= low && *number <= high;
}

// The parts stand in an array, or in an object under their C names.
static bool read_parts(const json_t *value, const throng_param *row, const char *const *names, size_t count,
                       float *parts)
{
    if (json_array_size(value) != count && json_object_size(value) != count) return false;
    for (size_t i = 0; i < count; i++) {
        const json_t *part = json_is_array(value) ? json_array_get(value, i) : json_object_get(value, names[i]);
        if (!read_float(part, row, &parts[i])) return false;
    }
    return true;
}

static throng_status read_range(const node *at, const throng_param *row, throng_range *range)
{
    float ends[2];
    if (read_float(at->value, row, &ends[0]))
        ends[1] = ends[0];
    else if (!read_parts(at->value, row, (const char *[]){"min", "max"}, 2, ends))
        return refuse(at, "a number or [min, max],", row);
    if (ends[0] > ends[1]) return MUST_BE(at, "[min, max], with the lower end first");
    *range = (throng_range){ends[0], ends[1]};
    return THRONG_OK;
}

static throng_status read_vec3(const node *at, const throng_param *row, throng_vec3 *vector)
{
    float parts[3];
    if (!read_parts(at->value, row, (const char *[]){"x", "y", "z"}, 3, parts))
        return refuse(at, "[x, y, z] with Y up, each", row);
    *vector = (throng_vec3){parts[0], parts[1], parts[2]};
    return THRONG_OK;
}

throng_status thg_io_value_read_vec2(const node *at, const throng_param *row, throng_vec2 *vector)
{
    float parts[2];
    if (!read_parts(at->value, row, (const char *[]){"x", "z"}, 2, parts)) return refuse(at, "[x, z], each", row);
    *vector = (throng_vec2){parts[0], parts[1]};
    return THRONG_OK;
}

throng_status thg_io_value_read_point(const node *at, throng_vec3 *point)
{
    return read_vec3(at, &thg_io_point_param, point);
}

static throng_status read_mask(const node *at, uint32_t *mask)
{
    double number = 0;
    bool valid = json_is_array(at->value) || read_whole(at->value, 0, UINT32_MAX, &number);
    uint32_t bits = valid ? (uint32_t)number : 0;
    for (size_t i = 0; valid && i < json_array_size(at->value); i++) {
        valid = read_whole(json_array_get(at->value, i), 0, 31, &number);
        if (valid) bits |= 1u << (unsigned)number;
    }
    if (!valid) return MUST_BE(at, "an array of layers from 0 to 31, or their bits as a number from 0 to 4294967295");
    *mask = bits;
    return THRONG_OK;
}

static throng_status read_uint64(const node *at, uint64_t *whole)
{
    const char *text = json_string_value(at->value);
    double number;
    if (json_is_integer(at->value) && json_integer_value(at->value) >= 0) {
        *whole = (uint64_t)json_integer_value(at->value);
        return THRONG_OK;
    }
    if (read_whole(at->value, 0, 0x1p53, &number)) {
        *whole = (uint64_t)number;
        return THRONG_OK;
    }
    if (text && *text && strspn(text, "0123456789") == strlen(text)) {
        errno = 0;
        *whole = strtoull(text, NULL, 10);
        if (!errno) return THRONG_OK;
    }
    return MUST_BE(at, "a whole number from 0 to 18446744073709551615, which may stand in quotes");
}

static throng_status read_enum(const node *at, const throng_param *row, int32_t *choice)
{
    const char *given = json_string_value(at->value);
    short_text allowed = {0};
    for (int32_t i = 0; row->choices[i]; i++) {
        thg_io_text_append(&allowed, "%s\"%s\"", !i ? "" : row->choices[i + 1] ? ", " : " or ", row->choices[i]);
        if (!given || strcmp(given, row->choices[i]) != 0) continue;
        *choice = i;
        return THRONG_OK;
    }
    return MUST_BE(at, allowed.text);
}

throng_status thg_io_value_copy_name(const node *at, const char *given, char name[THRONG_NAME_SIZE])
{
    size_t length = strlen(given);
    if (length >= THRONG_NAME_SIZE)
        return BAD_NODE(at, " has a name of %zu bytes; a name can have at most %d", length, THRONG_NAME_SIZE - 1);
    memset(name, 0, THRONG_NAME_SIZE);
    memcpy(name, given, length + 1);
    return THRONG_OK;
}

throng_status thg_io_value_read(const node *at, const throng_param *row, void *field)
{
    double whole;
    switch (row->type) {
    case THRONG_PARAM_BOOL:
        if (!json_is_boolean(at->value)) return MUST_BE(at, "true or false");
        *(throng_bool *)field = json_is_true(at->value);
        return THRONG_OK;
    case THRONG_PARAM_INT:
        if (!read_whole(at->value, row->min, row->max, &whole)) return refuse(at, "a whole number", row);
        *(int32_t *)field = (int32_t)whole;
        return THRONG_OK;
    case THRONG_PARAM_FLOAT: return read_float(at->value, row, field) ? THRONG_OK : refuse(at, "a number", row);
    case THRONG_PARAM_MASK: return read_mask(at, field);
    case THRONG_PARAM_UINT64: return read_uint64(at, field);
    case THRONG_PARAM_RANGE: return read_range(at, row, field);
    case THRONG_PARAM_VEC3: return read_vec3(at, row, field);
    case THRONG_PARAM_ENUM: return read_enum(at, row, field);
    case THRONG_PARAM_NAME:
        if (!json_is_string(at->value)) return MUST_BE(at, "a string");
        return thg_io_value_copy_name(at, json_string_value(at->value), field);
    default: return NODE_FAIL(at, THRONG_ERROR_UNSUPPORTED, " has a type that this version cannot read");
    }
}
