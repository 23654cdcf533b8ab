// A game's own units and plane. All inside the library is in metres with Y up, and the public calls convert at the
// edge.
#ifndef THRONG_BASE_UNITS_H
#define THRONG_BASE_UNITS_H

#include "base/params.h"
#include "base/space.h"

// All zero is metres with Y up, which needs no conversion.
typedef struct units {
    float per_metre; // 0 stands for 1
    bool swaps;      // Y and Z
} units;

// By throng_plane.
extern const char *const plane_names[3];

static inline bool units_are_own(units game) { return game.per_metre != 0 || game.swaps; }

static inline float length_in(units game, float length)
{
    return game.per_metre == 0 ? length : length / game.per_metre;
}
static inline float length_out(units game, float metres)
{
    return game.per_metre == 0 ? metres : metres * game.per_metre;
}
// A direction, either way.
static inline vec3 way_across(units game, vec3 v) { return game.swaps ? (vec3){v.x, v.z, v.y} : v; }
static inline vec3 point_in(units game, vec3 v)
{
    return way_across(game, (vec3){length_in(game, v.x), length_in(game, v.y), length_in(game, v.z)});
}
static inline vec3 point_out(units game, vec3 v)
{
    return way_across(game, (vec3){length_out(game, v.x), length_out(game, v.y), length_out(game, v.z)});
}

// How a value converts. A length stands for a speed, an acceleration or a force too.
typedef enum measure { MEASURE_NONE, MEASURE_LENGTH, MEASURE_PAIR, MEASURE_POINT, MEASURE_WAY, MEASURE_VIEW } measure;

// `value` need not be aligned.
void measure_in(units game, measure kind, void *value);
void measure_out(units game, measure kind, void *value);

// The members of an output that convert. A list ends in one of all zero.
typedef struct measured {
    uint32_t offset;
    measure kind;
} measured;
#define MEASURED(owner, member, kind)           \
    {                                           \
        offsetof(owner, member), MEASURE_##kind \
    }

void members_out(units game, const measured *members, void *value);

// A def that has a table, as far as `size` bytes.
void def_out(units game, const throng_param_table *table, void *def, size_t size);

// As params_import and params_export, with the conversion. Ranges are checked, and reported, in metres.
throng_status import_def(units game, const throng_param_table *table, const void *def, void *copy, throng_error *error);
throng_status export_def(units game, const throng_param_table *table, const void *def, void *out, throng_error *error);

#endif
