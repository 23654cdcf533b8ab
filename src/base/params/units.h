// A game's own units and ground plane. Inside the library everything is in metres with Y up, and the public calls
// convert.
#ifndef THRONG_BASE_PARAMS_UNITS_H
#define THRONG_BASE_PARAMS_UNITS_H

#include "base/maths_3d.h"
#include "base/params/params.h"

// All zero is metres with Y up, which needs no conversion.
typedef struct game_units {
    float per_metre; // game units in a metre; 0 stands for 1
    bool swaps_yz;   // the game has Z up
} game_units;

// The name of each throng_plane, and then a null.
extern const char *const thg_plane_names[3];

// These convert to and from the public form, in which a metre is 1.
struct throng_units;
struct throng_units thg_units_to_public(game_units game);
game_units thg_units_from_public(struct throng_units units);

static inline bool units_need_conversion(game_units game) { return game.per_metre != 0 || game.swaps_yz; }

static inline float length_from_game(game_units game, float length)
{
    return game.per_metre == 0 ? length : length / game.per_metre;
}
static inline float length_to_game(game_units game, float metres)
{
    return game.per_metre == 0 ? metres : metres * game.per_metre;
}
// Converts a direction to the game's axes or from them, which is the same swap.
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
    MEASURE_LENGTH,    // one float, which is scaled
    MEASURE_PAIR,      // two floats, which are scaled
    MEASURE_POINT,     // a vec3, which is scaled and has its axes swapped
    MEASURE_DIRECTION, // a vec3 that only has its axes swapped
    MEASURE_VIEW,      // a view-projection matrix
} unit_kind;

// Each converts a value in place. It need not be aligned.
void thg_value_from_game(game_units game, unit_kind kind, void *value);
void thg_value_to_game(game_units game, unit_kind kind, void *value);

// A field of an output struct that converts to a game's units. A list of them ends in one that is all zero.
typedef struct unit_field {
    uint32_t offset;
    unit_kind kind;
} unit_field;
#define UNIT_FIELD(owner, member, kind)         \
    {                                           \
        offsetof(owner, member), MEASURE_##kind \
    }

// Converts the listed fields of a struct in place. `fields` may be null.
void thg_fields_to_game(game_units game, const unit_field *fields, void *value);

// Converts the first `size` bytes of a def in place, by the units in its table.
void thg_def_to_game(game_units game, const throng_param_table *table, void *def, size_t size);

// As thg_params_import and thg_params_export, with the conversion. Ranges are checked, and reported, in metres.
throng_status thg_import_def(game_units game, const throng_param_table *table, const void *def, void *copy,
                             throng_error *error);
throng_status thg_export_def(game_units game, const throng_param_table *table, const void *def, void *out,
                             throng_error *error);

#endif
