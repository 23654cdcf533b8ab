/// The parameter tables: each field of each def, with its type, unit, default, range and help.
///
/// Defaults, validation, scene files, the JSON Schema and the reference page all come from these rows, and so can an
/// editor's controls. Tables and rows are constant and live as long as the library.
#ifndef THRONG_REFLECT_H
#define THRONG_REFLECT_H

#include "types.h"

/// The C type of a field.
typedef int32_t throng_param_type;
enum {
    THRONG_PARAM_BOOL = 1,   ///< throng_bool.
    THRONG_PARAM_INT = 2,    ///< int32_t, from `min` to `max`.
    THRONG_PARAM_MASK = 3,   ///< uint32_t: one bit for each layer.
    THRONG_PARAM_UINT64 = 4, ///< uint64_t, any value.
    THRONG_PARAM_FLOAT = 5,  ///< float, from `min` to `max`.
    THRONG_PARAM_RANGE = 6,  ///< throng_range: both ends from `min` to `max`, and in order.
    THRONG_PARAM_VEC3 = 7,   ///< throng_vec3: each part from `min` to `max`.
    THRONG_PARAM_ENUM = 8,   ///< int32_t: an index into `choices`, or -1 for none if `min` is -1.
    THRONG_PARAM_NAME = 9,   ///< char[THRONG_NAME_SIZE], closed by a zero.
    /// A nested struct, described by `table`; or an array, whose rows are named "0", "1" and so on.
    THRONG_PARAM_GROUP = 10,
    THRONG_PARAM_OPAQUE = 11, ///< Not a tunable: a size, an id, a pointer or reserved space. Defaults to zero bytes.
    THRONG_PARAM_VEC2 = 12,   ///< throng_vec2. Only the table of throng_inspection has this type and the next three.
    THRONG_PARAM_ID = 13,     ///< An id: a uint32_t index and a uint32_t generation. All zero is null.
    THRONG_PARAM_TEXT = 14,   ///< char[`size`], closed by a zero.
    THRONG_PARAM_REF = 15,    ///< throng_ref.
};

/// The rows of one struct.
typedef struct throng_param_table throng_param_table;

/// One field. Later versions may add members, so reach rows only through throng_param_at.
typedef struct throng_param {
    /// The C field's name, which is also its key in scenes.
    const char *name;
    /// Such as "m/s"; empty for a pure number.
    const char *unit;
    /// What the field does, for a tooltip.
    const char *help;
    /// For an enum: the name of each value from 0, closed by a null.
    const char *const *choices;
    /// For a group: its rows.
    const throng_param_table *table;
    /// The default of a number, of the `min` of a range, or of each part of a vector.
    double initial;
    /// The least and the greatest value allowed.
    double min, max;
    /// How to read the field.
    throng_param_type type;
    /// Where the field lies in its struct, and its length, in bytes.
    uint32_t offset, size;
    /// For a range: whether a `max` below its `min` is accepted, and counts as equal to it.
    throng_bool accepts_reversed;
    /// For a range: how far the default of its `max` lies above `initial`.
    double initial_width;
} throng_param;

/// The table of a def, by its C name without the prefix, such as "settings" or "archetype_def". The name
/// "inspection" gives the table of throng_inspection, from which a debugger can build its panels. Null for any other.
THRONG_API const throng_param_table *throng_param_table_find(const char *name);

/// The table of each def in turn, from index 0; null past the last.
THRONG_API const throng_param_table *throng_param_table_at(int32_t index);

/// The C name of a table's struct, without the prefix.
THRONG_API const char *throng_param_table_name(const throng_param_table *table);

/// The size in bytes of a table's struct, as the library knows it.
THRONG_API uint32_t throng_param_table_size(const throng_param_table *table);

/// Each row in turn, from index 0; null past the last.
THRONG_API const throng_param *throng_param_at(const throng_param_table *table, int32_t index);

/// The row at a dotted path such as "movement.max_speed", or null. `offset`, unless null, receives where that field
/// lies in the outermost struct.
THRONG_API const throng_param *throng_param_find(const throng_param_table *table, const char *path, uint32_t *offset);

/// The soft range of a field: the part of its range that a slider should span. Values beyond it can still be typed.
typedef struct throng_slider {
    uint32_t size;     ///< The size of this struct. Set it before the call.
    uint32_t reserved; ///< Reserved for later versions.
    double min, max;   ///< In the row's unit. They lie within its range, with its default between them.
    double step;       ///< A power of ten, of which both ends and the default are multiples.
} throng_slider;

/// Gives the slider of a row whose type is an int, a float, a range or a vec3.
THRONG_API throng_status throng_param_get_slider(const throng_param *row, throng_slider *slider, throng_error *error);

/// Fills the first `size` bytes of a struct with its defaults. A def also receives `size` in its first field.
THRONG_API void throng_params_init(const throng_param_table *table, void *value, size_t size);

/// Checks every field of a struct against its row, and the rules between fields. The message begins with the dotted
/// path of the first field that is wrong.
THRONG_API throng_status throng_params_validate(const throng_param_table *table, const void *value,
                                                throng_error *error);

#endif
