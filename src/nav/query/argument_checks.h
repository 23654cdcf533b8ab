// The checks of arguments that the public queries on surfaces and fields share.
#ifndef THRONG_NAV_QUERY_ARGUMENT_CHECKS_H
#define THRONG_NAV_QUERY_ARGUMENT_CHECKS_H

#include "base/error.h"
#include "base/params/units.h"

// The largest body, in metres.
#define MAX_BODY_RADIUS 100.0f

static inline throng_status check_point(const char *name, throng_vec3 point, throng_error *error)
{
    if (within_world(point)) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_ARGUMENT,
                "%s is (%g, %g, %g); it must lie within %g m of the origin along each axis", name, (double)point.x,
                (double)point.y, (double)point.z, (double)THRONG_MAX_COORDINATE);
}

static inline throng_status check_length(const char *name, float metres, float max_metres, throng_error *error)
{
    if (metres >= 0 && metres <= max_metres) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_ARGUMENT, "%s is %g; it must be from 0 to %g m", name, (double)metres,
                (double)max_metres);
}

// These two convert an argument from the game's units to metres, and check it.
static inline throng_status import_point(game_units game, const char *name, throng_vec3 *point, throng_error *error)
{
    return check_point(name, *point = point_from_game(game, *point), error);
}

static inline throng_status import_length(game_units game, const char *name, float *length, float max_metres,
                                          throng_error *error)
{
    return check_length(name, *length = length_from_game(game, *length), max_metres, error);
}

#endif
