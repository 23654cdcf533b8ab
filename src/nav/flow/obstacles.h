// Obstacles: solid outlines that are no part of the surface, such as box targets. A field counts the ground under one
// as very costly, and not as closed. So routes go round it where there is any fair way, and lead up to it where there
// is none, as they do to a barricade.
#ifndef THRONG_NAV_FLOW_OBSTACLES_H
#define THRONG_NAV_FLOW_OBSTACLES_H

#include "nav/navigation.h"
#include "nav/surface/surface.h"

// The obstacles as one field sees them.
typedef struct obstacle_view {
    const route_obstacle *items;
    int32_t count;
    int32_t goal_slot; // the field's own goal is no obstacle to it
    float radius;      // of the field's bodies, in metres
} obstacle_view;

// The box within which an obstacle can change the costs of bodies up to this radius.
bounds thg_obstacle_bounds(const surface *surface, const route_obstacle *obstacle, float radius);

// Multiplies the costs of the window of the layer at `index`, under and near the obstacles.
void thg_obstacles_raise_costs(obstacle_view view, const surface *surface, int32_t index, float costs[WINDOW_CELLS]);

// Whether any obstacle is in the way of a body of `radius` metres on a line.
bool thg_obstacles_intersect_line(obstacle_view view, world_pos from, world_pos to, float radius);

#endif
