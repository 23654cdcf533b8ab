// Defaults, validation, copying and hashing of any struct that has a parameter table.
#include "base/params/params.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/platform/float_mode.h"

#include <stdio.h>
#include <string.h>

enum { PATH_SIZE = 128 };

const throng_param *thg_param_find(const throng_param_table *table, const char *path, uint32_t *offset)
{
    if (!table || !path) return NULL;
    size_t length = strcspn(path, ".");
    for (const throng_param *row = table->rows; row < table->rows + table->count; row++) {
        if (strlen(row->name) != length || memcmp(row->name, path, length) != 0) continue;
        uint32_t inner = 0;
        const throng_param *found = path[length] ? thg_param_find(row->table, path + length + 1, &inner) : row;
        if (found && offset) *offset = row->offset + inner;
        return found;
    }
    return NULL;
}

static bool holds_floats(const throng_param *row)
{
    return row->type == THRONG_PARAM_FLOAT || row->type == THRONG_PARAM_RANGE || row->type == THRONG_PARAM_VEC3;
}

static bool holds_int(const throng_param *row)
{
    return row->type == THRONG_PARAM_BOOL || row->type == THRONG_PARAM_INT || row->type == THRONG_PARAM_ENUM;
}

static void write_default(const throng_param *row, char *field)
{
    if (row->type == THRONG_PARAM_RANGE)
        memcpy(field, &(throng_range){(float)row->initial, (float)(row->initial + row->initial_width)},
               sizeof(throng_range));
    else if (holds_floats(row))
        for (size_t at = 0; at < row->size; at += sizeof(float))
            memcpy(field + at, &(float){(float)row->initial}, sizeof(float));
    else if (holds_int(row))
        memcpy(field, &(int32_t){(int32_t)row->initial}, sizeof(int32_t));
    else if (row->type == THRONG_PARAM_MASK)
        memcpy(field, &(uint32_t){(uint32_t)row->initial}, sizeof(uint32_t));
    else if (row->type == THRONG_PARAM_UINT64)
        memcpy(field, &(uint64_t){(uint64_t)row->initial}, sizeof(uint64_t));
    else if (row->type == THRONG_PARAM_GROUP)
        thg_params_init(row->table, field, row->size);
}

void thg_params_init(const throng_param_table *table, void *value, size_t size)
{
    if (!value) return;
    float_mode caller = thg_float_mode_enter();
    memset(value, 0, size);
    for (const throng_param *row = table->rows; row < table->rows + table->count; row++)
        if (row->offset + row->size <= size) write_default(row, (char *)value + row->offset);
    if (table->min_size && size >= sizeof(uint32_t)) memcpy(value, &(uint32_t){(uint32_t)size}, sizeof(uint32_t));
    thg_float_mode_leave(caller);
}

static throng_status fail_out_of_range(const throng_param *row, const char *prefix, double number, throng_error *error)
{
    return FAIL(error, THRONG_ERROR_ARGUMENT, "%s%s is %.7g; it must be from %.7g to %.7g%s%s", prefix, row->name,
                number, row->min, row->max, *row->unit ? " " : "", row->unit);
}

static throng_status validate_floats(const throng_param *row, const char *field, const char *prefix,
                                     throng_error *error)
{
    float parts[3] = {0};
    memcpy(parts, field, row->size);
    for (size_t i = 0; i < row->size / sizeof(float); i++)
        if (!(parts[i] >= (float)row->min && parts[i] <= (float)row->max))
            return fail_out_of_range(row, prefix, parts[i], error);
    if (row->type == THRONG_PARAM_RANGE && parts[0] > parts[1] && !row->accepts_reversed)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "%s%s runs from %g down to %g; its min must not exceed its max",
                    prefix, row->name, (double)parts[0], (double)parts[1]);
    return THRONG_OK;
}

// Checks the rows that lie within `size` bytes, and then the table's own check. `prefix` starts each message.
static throng_status validate_rows(const throng_param_table *table, const char *value, size_t size, const char *prefix,
                                   throng_error *error);

static throng_status validate_row(const throng_param *row, const char *field, const char *prefix, throng_error *error)
{
    if (holds_floats(row)) return validate_floats(row, field, prefix, error);
    if (holds_int(row)) {
        int32_t number;
        memcpy(&number, field, sizeof number);
        if (number < row->min || number > row->max) return fail_out_of_range(row, prefix, number, error);
    } else if (row->type == THRONG_PARAM_NAME && !memchr(field, 0, row->size)) {
        return FAIL(error, THRONG_ERROR_ARGUMENT, "%s%s is too long; it must be at most %d bytes", prefix, row->name,
                    THRONG_NAME_SIZE - 1);
    } else if (row->type == THRONG_PARAM_GROUP && validate_rows(row->table, field, row->size, "", NULL) != THRONG_OK) {
        // Formatting a path is slow, so a group is checked without one first, and again with it only if it fails.
        char path[PATH_SIZE];
        (void)snprintf(path, sizeof path, "%s%s.", prefix, row->name);
        return validate_rows(row->table, field, row->size, path, error);
    }
    return THRONG_OK;
}

static throng_status validate_rows(const throng_param_table *table, const char *value, size_t size, const char *prefix,
                                   throng_error *error)
{
    for (const throng_param *row = table->rows; row < table->rows + table->count; row++)
        if (row->offset + row->size <= size) TRY(validate_row(row, value + row->offset, prefix, error));
    if (!table->check) return THRONG_OK;
    throng_error cause;
    throng_status status = table->check(value, &cause);
    return status == THRONG_OK ? THRONG_OK : FAIL(error, status, "%s%s", prefix, cause.message);
}

// Gives the size of a caller's struct. For a def it is the first field, which must be from the first released size to
// today's.
static throng_status read_size(const throng_param_table *table, const void *value, uint32_t *size, throng_error *error)
{
    if (!value) return FAIL(error, THRONG_ERROR_ARGUMENT, "the throng_%s must not be null", table->name);
    *size = table->size;
    if (!table->min_size) return THRONG_OK;
    memcpy(size, value, sizeof *size);
    if (*size >= table->min_size && *size <= table->size) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_ARGUMENT,
                "size is %u, not %u: start from throng_default_%s(), with headers no newer than the library", *size,
                table->size, table->name);
}

throng_status thg_params_validate(const throng_param_table *table, const void *value, throng_error *error)
{
    uint32_t size;
    TRY(read_size(table, value, &size, error));
    float_mode caller = thg_float_mode_enter();
    throng_status status = validate_rows(table, value, size, "", error);
    thg_float_mode_leave(caller);
    return status;
}

throng_status thg_params_copy(const throng_param_table *table, const void *def, void *copy, uint32_t *size,
                              throng_error *error)
{
    TRY(read_size(table, def, size, error));
    if (*size < table->size) thg_params_init(table, copy, table->size);
    size_t skipped = *size < table->size ? sizeof *size : 0;
    memcpy((char *)copy + skipped, (const char *)def + skipped, *size - skipped);
    return THRONG_OK;
}

throng_status thg_params_import(const throng_param_table *table, const void *def, void *copy, throng_error *error)
{
    uint32_t size;
    TRY(thg_params_copy(table, def, copy, &size, error));
    return thg_params_validate(table, copy, error);
}

throng_status thg_params_export(const void *value, size_t size, size_t least_size, void *out, throng_error *error)
{
    if (!out) return FAIL(error, THRONG_ERROR_ARGUMENT, "the struct to fill must not be null");
    uint32_t out_size;
    memcpy(&out_size, out, sizeof out_size);
    if (out_size < least_size || out_size > size)
        return FAIL(error, THRONG_ERROR_ARGUMENT,
                    "size is %u, not %u: set it to the size of the struct before the call", out_size, (unsigned)size);
    memcpy((char *)out + sizeof out_size, (const char *)value + sizeof out_size, out_size - sizeof out_size);
    return THRONG_OK;
}

uint64_t thg_params_hash(uint64_t hash, const throng_param_table *table, const void *value)
{
    for (const throng_param *row = table->rows; row < table->rows + table->count; row++) {
        const char *field = (const char *)value + row->offset;
        if (row->type == THRONG_PARAM_GROUP)
            hash = thg_params_hash(hash, row->table, field);
        else if (row->type != THRONG_PARAM_NAME && row->type != THRONG_PARAM_OPAQUE)
            hash = hash_bytes(hash, field, row->size);
    }
    return hash;
}

bool thg_params_are_valid(const throng_param_table *table, const void *value)
{
    return (!table->min_size || memcmp(value, &table->size, sizeof table->size) == 0) &&
           thg_params_validate(table, value, NULL) == THRONG_OK;
}
