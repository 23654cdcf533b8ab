// Reads a whole route out of a field, as a polyline.
#ifndef THRONG_NAV_QUERY_ROUTE_H
#define THRONG_NAV_QUERY_ROUTE_H

#include "nav/flow/flow_field.h"

// Does the work of throng_field_route, in metres. `points` may be null.
throng_route thg_field_route(const flow_field *field, world_pos from, throng_vec3 *points, int32_t capacity);

// Moves a body some metres along a field, sliding along walls. It samples the field at every half of a cell.
world_pos thg_field_follow(const flow_field *field, const throng_follower_def *def, world_pos at, float metres);

#endif
