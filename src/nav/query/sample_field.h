// What the two ways to sample a flow field share: that for one point, and the kernel for a batch of bodies.
#ifndef THRONG_NAV_QUERY_SAMPLE_FIELD_H
#define THRONG_NAV_QUERY_SAMPLE_FIELD_H

#include "nav/flow/flow_field.h"

// A body on a straight route aims at the goal itself while that is within about 30 degrees of the route.
#define AIM_COSINE 0.87f
// Near a wall, a body aims at a point this many metres ahead, or one cell if that is more.
#define LOOK_AHEAD 1.0f

// Finds the direction for a body that is `off_centre` cells from the centre of a route's cell. Returns how many cells
// further along the route than the centre the body is.
FORCE_INLINE float direction_in_cell(packed_route route, vec2 off_centre, float cell_size, vec2 *direction)
{
    vec2 heading = route_direction(route);
    float along = vec2_dot(heading, off_centre);
    // Near a wall, aim for the line through the cell's centre, some way on.
    float pull = (float)(int32_t)(route & FLOW_NEAR_WALL) * (min_float(cell_size / LOOK_AHEAD, 1) / FLOW_NEAR_WALL);
    heading = vec2_sub(heading, vec2_scale(vec2_sub(off_centre, vec2_scale(heading, along)), pull));
    *direction = vec2_scale(heading, 1 / sqrtf(vec2_dot(heading, heading) + 1e-12f));
    return along;
}

// Corrects a route's direction and length for how its goal has moved since it was built. `to_goal` is in metres.
FORCE_INLINE void aim_at_goal(packed_route route, vec2 to_goal, vec2 *direction, float *length)
{
    float straight = vec2_length(to_goal), scale = 1 / (straight + 1e-12f);
    bool aims = ((route & FLOW_STRAIGHT) != 0) & (vec2_dot(*direction, to_goal) > AIM_COSINE * straight);
    direction->x = select_float(aims, to_goal.x * scale, direction->x);
    direction->z = select_float(aims, to_goal.z * scale, direction->z);
    *length = select_float(aims, straight, max_float(*length, select_float(route & FLOW_CUT_OFF, 0, straight)));
}

// Returns the ZONE_ of a body that is near its goal, at a link, or on a cell with no route. `sample` comes with the
// cell, the direction and the length that the body's own cell gives, or with NO_CELL if that has no plain route; it
// leaves with those that the body is to follow.
int32_t thg_field_guide_one_body(const flow_field *field, world_pos at, float radius, flow_sample *sample);

#endif
