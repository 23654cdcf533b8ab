// Whole routes, read out of a field.
#ifndef THRONG_NAV_ROUTE_H
#define THRONG_NAV_ROUTE_H

#include "nav/field.h"

// See throng_field_route. `points` may be null.
throng_route field_route(const field *field, place from, throng_vec3 *points, int32_t capacity);

#endif
