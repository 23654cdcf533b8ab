// Finding the agents near a point or a line segment. It works at any time, except during the sweep.
#ifndef THRONG_CROWD_GRID_PROXIMITY_QUERY_H
#define THRONG_CROWD_GRID_PROXIMITY_QUERY_H

#include "crowd/crowd.h"

typedef struct proximity_query proximity_query;

// A query. A caller that needs more context puts this first in a struct of its own.
struct proximity_query {
    world_pos from;
    vec2 along;    // From the start of the segment to its end, in metres; zero for a point.
    float radius;  // From the segment to a body or its hitboxes, on the ground plane.
    uint32_t mask; // The layers of the agents to find.
    // Called once for each agent within the radius, in an order that results must not depend on. It must not add,
    // remove or move any agent.
    void (*visit)(proximity_query *query, int32_t slot);
};

void thg_crowd_query_proximity(const crowd *crowd, proximity_query *query);

#endif
