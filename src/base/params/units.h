// A game's own units and plane. All inside the library is in metres with Y up, and the public calls convert at the
// edge.
#ifndef THRONG_BASE_PARAMS_UNITS_H
#define THRONG_BASE_PARAMS_UNITS_H

#include "base/maths_3d.h"
#include "base/params/params.h"

// All zero is metres with Y up, which needs no conversion.
typedef struct game_units {
    float per_metre; // 0 stands for 1
    bool swaps_yz;   // Y and Z
} game_units;

// By throng_plane.
extern const char *const thg_plane_names[3];

static inline bool units_need_conversion(game_units game) { return game.per_metre != 0 || game.swaps_yz; }

static inline float length_from_game(game_units game, float length)
{
    return game.per_metre == 0 ? length : length / game.per_metre;
}
static inline float length_to_game(game_units game, float metres)
{
    return game.per_metre == 0 ? metres : metres * game.per_metre;
}
// A direction, either way.
static inline vec3 swap_game_axes(game_units game, vec3 v) { return game.swaps_yz ? (vec3){v.x, v.z, v.y} : v; }
static inline vec3 point_from_game(game_units game, vec3 v)
{
    return swap_game_axes(
        game, (vec3){length_from_game(game, v.x), length_from_game(game, v.y), length_from_game(game, v.z)});
}
static inline vec3 point_to_game(game_units game, vec3 v)
{
    return swap_game_axes(game,
                          (vec3){length_to_game(game, v.x), length_to_game(game, v.y), length_to_game(game, v.z)});
}

// How a value converts. A length stands for a speed, an acceleration or a force too.
typedef enum unit_kind {
    MEASURE_NONE,
    MEASURE_LENGTH,
    MEASURE_PAIR,
    MEASURE_POINT,
    MEASURE_WAY,
    MEASURE_VIEW
} unit_kind;

// `value` need not be aligned.
void thg_value_from_game(game_units game, unit_kind kind, void *value);
void thg_value_to_game(game_units game, unit_kind kind, void *value);

// The members of an output that convert. A list ends in one of all zero.
typedef struct unit_field {
    uint32_t offset;
    unit_kind kind;
} unit_field;
#define UNIT_FIELD(owner, member, kind)         \
    {                                           \
        offsetof(owner, member), MEASURE_##kind \
    }

void thg_fields_to_game(game_units game, const unit_field *members, void *value);

// A def that has a table, as far as `size` bytes.
void thg_def_to_game(game_units game, const throng_param_table *table, void *def, size_t size);

// As params_import and params_export, with the conversion. Ranges are checked, and reported, in metres.
throng_status thg_import_def(game_units game, const throng_param_table *table, const void *def, void *copy,
                             throng_error *error);
throng_status thg_export_def(game_units game, const throng_param_table *table, const void *def, void *out,
                             throng_error *error);

#endif
