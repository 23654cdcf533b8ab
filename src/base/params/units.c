// Converts values and defs between a game's units and metres.
#include "base/params/units.h"

#include "base/error.h"
#include "base/platform/float_mode.h"
#include "throng/world.h"

// A value at its limit may exceed it by this fraction after a round trip through a game's units, and is then clamped.
#define ROUND_TRIP_ERROR 1e-6f

const char *const thg_plane_names[3] = {"xz", "xy", NULL};

throng_units thg_units_to_public(game_units game)
{
    return (throng_units){game.per_metre == 0 ? 1 : game.per_metre, game.swaps_yz ? THRONG_PLANE_XY : THRONG_PLANE_XZ};
}

game_units thg_units_from_public(throng_units units)
{
    return (game_units){units.per_metre == 1 ? 0 : units.per_metre, units.plane == THRONG_PLANE_XY};
}

// A view matrix is applied to the game's points, so it converts the opposite way to a point.
static void convert_view(game_units game, float matrix[16], bool from_game)
{
    for (int row = 0; row < 4; row++) {
        vec3 part = {matrix[row], matrix[4 + row], matrix[8 + row]};
        part = from_game ? point_to_game(game, part) : point_from_game(game, part);
        matrix[row] = part.x;
        matrix[4 + row] = part.y;
        matrix[8 + row] = part.z;
    }
}

static void convert_value(game_units game, unit_kind kind, void *value, bool from_game)
{
    static const size_t float_counts[] = {0, 1, 2, 3, 3, 16};
    float parts[16];
    memcpy(parts, value, float_counts[kind] * sizeof(float));
    for (size_t i = 0; kind < MEASURE_DIRECTION && i < float_counts[kind]; i++)
        parts[i] = from_game ? length_from_game(game, parts[i]) : length_to_game(game, parts[i]);
    if (kind == MEASURE_VIEW) convert_view(game, parts, from_game);
    if (float_counts[kind] == 3 && game.swaps_yz) memcpy(parts + 1, (float[]){parts[2], parts[1]}, 2 * sizeof(float));
    memcpy(value, parts, float_counts[kind] * sizeof(float));
}

void thg_value_from_game(game_units game, unit_kind kind, void *value) { convert_value(game, kind, value, true); }
void thg_value_to_game(game_units game, unit_kind kind, void *value) { convert_value(game, kind, value, false); }

void thg_fields_to_game(game_units game, const unit_field *fields, void *value)
{
    for (; units_need_conversion(game) && fields && fields->kind; fields++)
        thg_value_to_game(game, fields->kind, (char *)value + fields->offset);
}

// Whether a row's unit is proportional to a length.
static bool has_length(const char *unit)
{
    static const char *const lengths[] = {"m", "m/s", "m/s^2", "kg m/s", "N"};
    for (int i = 0; i < COUNT_OF(lengths); i++)
        if (strcmp(unit, lengths[i]) == 0) return true;
    return false;
}

// Converts the floats of one row by its unit. A unit of s/m converts the opposite way to a length.
static void convert_numbers(game_units game, const throng_param *row, float *numbers, bool from_game)
{
    bool is_inverse = strcmp(row->unit, "s/m") == 0;
    for (size_t i = 0; (is_inverse || has_length(row->unit)) && i < row->size / sizeof(float); i++) {
        // In a field whose least value is -1, that value means "automatic" and is not a length.
        if (row->min == -1 && numbers[i] == -1) continue;
        float converted =
            from_game != is_inverse ? length_from_game(game, numbers[i]) : length_to_game(game, numbers[i]);
        float clamped = clamp_float(converted, (float)row->min, (float)row->max);
        numbers[i] = from_game && fabsf(converted - clamped) <= ROUND_TRIP_ERROR * fabsf(clamped) ? clamped : converted;
    }
    if (row->type == THRONG_PARAM_VEC3) convert_value(game, MEASURE_DIRECTION, numbers, from_game);
}

// Converts each field of a struct that lies within `size` bytes, in nested groups too.
static void convert_rows(game_units game, const throng_param_table *table, char *def, size_t size, bool from_game)
{
    for (const throng_param *row = table->rows; row < table->rows + table->count && row->offset + row->size <= size;
         row++) {
        float *numbers = (float *)(void *)(def + row->offset);
        if (row->type == THRONG_PARAM_FLOAT || row->type == THRONG_PARAM_RANGE || row->type == THRONG_PARAM_VEC3)
            convert_numbers(game, row, numbers, from_game);
        if (row->type == THRONG_PARAM_GROUP) convert_rows(game, row->table, def + row->offset, row->size, from_game);
        // The swap is a reflection, so a rotation turns the other way.
        if (row->type == THRONG_PARAM_GROUP && game.swaps_yz && strcmp(row->table->name, "quat") == 0)
            memcpy(numbers, (float[]){0 - numbers[0], 0 - numbers[2], 0 - numbers[1]}, sizeof(vec3));
        if (row->type != THRONG_PARAM_OPAQUE) continue;
        if (strcmp(row->unit, "view") == 0) convert_value(game, MEASURE_VIEW, numbers, from_game);
        for (size_t at = 0; has_length(row->unit) && at < row->size; at += sizeof(vec3))
            convert_value(game, MEASURE_POINT, def + row->offset + at, from_game);
    }
}

void thg_def_to_game(game_units game, const throng_param_table *table, void *def, size_t size)
{
    if (!units_need_conversion(game)) return;
    float_mode caller = thg_float_mode_enter();
    convert_rows(game, table, def, size, false);
    thg_float_mode_leave(caller);
}

throng_status thg_import_def(game_units game, const throng_param_table *table, const void *def, void *copy,
                             throng_error *error)
{
    if (!units_need_conversion(game)) return thg_params_import(table, def, copy, error);
    uint32_t size;
    TRY(thg_params_copy(table, def, copy, &size, error));
    float_mode caller = thg_float_mode_enter();
    convert_rows(game, table, copy, size, true);
    thg_float_mode_leave(caller);
    throng_error cause;
    throng_status status = thg_params_validate(table, copy, &cause);
    if (status == THRONG_OK) return THRONG_OK;
    size_t length = strlen(cause.message);
    if (game.per_metre == 0 || length < 2 || strcmp(cause.message + length - 2, " m") != 0)
        return FAIL(error, status, "%s", cause.message);
    return FAIL(error, status, "%s, of %g units each; throng_world_get_defaults gives a def in those", cause.message,
                (double)game.per_metre);
}

throng_status thg_export_def(game_units game, const throng_param_table *table, const void *def, void *out,
                             throng_error *error)
{
    TRY(thg_params_export(def, table->size, table->min_size, out, error));
    thg_def_to_game(game, table, out, *(const uint32_t *)out);
    return THRONG_OK;
}
