// Writing and using parameter tables. A module describes each of its defs once, with these macros:
//
//     #define OWNER throng_lod_settings
//     static const throng_param lod_rows[] = {BOOL_ROW(enabled, 1, "Whether ..."), ..., OPAQUE_ROW(reserved)};
//     static const throng_param_table lod_table = GROUP_TABLE("lod_settings", lod_rows, NULL);
//     #undef OWNER
#ifndef THRONG_BASE_PARAMS_PARAMS_H
#define THRONG_BASE_PARAMS_PARAMS_H

#include "base/compiler.h"
#include "throng/reflect.h"

#include <stdbool.h>

struct throng_param_table {
    const char *name;
    const throng_param *rows;
    int32_t count;
    uint32_t size;
    // For a def, the size that it was first released with; 0 for a struct that does not begin with its size.
    uint32_t min_size;
    // Checks the rules between fields; may be null. Its message must start with the name of a field.
    throng_status (*check)(const void *value, throng_error *error);
};

// The table of a struct that does not begin with its size.
#define GROUP_TABLE(name, rows, check)                      \
    {                                                       \
        name, rows, COUNT_OF(rows), sizeof(OWNER), 0, check \
    }
// The table of a def. `last_released` is the last field that the def had when it was first released.
#define DEF_TABLE(name, rows, last_released, check)                                          \
    {                                                                                        \
        name, rows, COUNT_OF(rows), sizeof(OWNER), END_OF_FIELD(OWNER, last_released), check \
    }

#define END_OF_FIELD(owner, field) (offsetof(owner, field) + sizeof(((owner *)0)->field))
#define ROW(field, kind, unit_name, text, ...)                                            \
    {                                                                                     \
        .name = #field, .type = THRONG_PARAM_##kind, .offset = offsetof(OWNER, field),    \
        .size = sizeof(((OWNER *)0)->field), .unit = unit_name, .help = text, __VA_ARGS__ \
    }
#define NUMBER_ROW(field, kind, unit, value, low, high, help) \
    ROW(field, kind, unit, help, .initial = (value), .min = (low), .max = (high))

#define BOOL_ROW(field, value, help) NUMBER_ROW(field, BOOL, "", value, 0, 1, help)
#define INT_ROW(field, unit, value, low, high, help) NUMBER_ROW(field, INT, unit, value, low, high, help)
#define MASK_ROW(field, value, help) NUMBER_ROW(field, MASK, "", value, 0, UINT32_MAX, help)
#define UINT64_ROW(field, value, help) NUMBER_ROW(field, UINT64, "", value, 0, (double)UINT64_MAX, help)
#define FLOAT_ROW(field, unit, value, low, high, help) NUMBER_ROW(field, FLOAT, unit, value, low, high, help)
#define RANGE_ROW(field, unit, value, low, high, help) NUMBER_ROW(field, RANGE, unit, value, low, high, help)
#define VEC3_ROW(field, unit, value, low, high, help) NUMBER_ROW(field, VEC3, unit, value, low, high, help)
#define POSITION_ROW(field, help) VEC3_ROW(field, "m", 0, -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE, help)
// `names` is an array that ends in a null.
#define ENUM_ROW(field, value, names, help) \
    ROW(field, ENUM, "", help, .initial = (value), .max = COUNT_OF(names) - 2, .choices = (names))
#define NAME_ROW(field, help) ROW(field, NAME, "", help, .max = THRONG_NAME_SIZE - 1)
#define GROUP_ROW(field, group, help) ROW(field, GROUP, "", help, .table = &(group))
// One element, when OWNER is an array of structs.
#define ELEMENT_ROW(index, type_name, group, text)                                                                    \
    {                                                                                                                 \
        .name = #index, .type = THRONG_PARAM_GROUP, .offset = (index) * sizeof(type_name), .size = sizeof(type_name), \
        .unit = "", .help = (text), .table = &(group)                                                                 \
    }
// A field with no default, range or scene key, such as a pointer or reserved space.
#define OPAQUE_ROW(field) ROW(field, OPAQUE, "", "", .initial = 0)
// Opaque fields that still convert to a game's units: an array of points, and a view matrix.
#define POINTS_ROW(field) ROW(field, OPAQUE, "m", "", .initial = 0)
#define VIEW_ROW(field) ROW(field, OPAQUE, "view", "", .initial = 0)

// Finds a row by a path of names with dots between them. Null when there is none, or `table` or `path` is null. Unless
// it is null, `offset` receives the field's offset from the start of the table's struct.
const throng_param *thg_param_find(const throng_param_table *table, const char *path, uint32_t *offset);

// Fills the first `size` bytes of a struct with its table's defaults. A null `value` is ignored.
void thg_params_init(const throng_param_table *table, void *value, size_t size);

// Checks each field of a struct against its range, and then the table's rules between fields.
throng_status thg_params_validate(const throng_param_table *table, const void *value, throng_error *error);

// Copies a caller's def, which may be older and shorter, over the defaults in the full-sized `copy`, and validates it.
throng_status thg_params_import(const throng_param_table *table, const void *def, void *copy, throng_error *error);

// As thg_params_import, without the validation. `size` receives the size of the caller's def.
throng_status thg_params_copy(const throng_param_table *table, const void *def, void *copy, uint32_t *size,
                              throng_error *error);

// Whether a struct that has been read from a file is full-sized, and passes its table.
bool thg_params_are_valid(const throng_param_table *table, const void *value);

// Copies a full-sized struct into a caller's, as far as the size at its start allows.
throng_status thg_params_export(const void *value, size_t size, size_t least_size, void *out, throng_error *error);

// Folds a struct into a hash, leaving out its names and opaque fields, which do not affect a simulation.
uint64_t thg_params_hash(uint64_t hash, const throng_param_table *table, const void *value);

#endif
