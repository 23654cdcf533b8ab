// Finding the agents near a point or a line, at any time but within the sweep.
#ifndef THRONG_CROWD_GRID_PROXIMITY_QUERY_H
#define THRONG_CROWD_GRID_PROXIMITY_QUERY_H

#include "crowd/crowd.h"

typedef struct proximity_query proximity_query;

// A probe that needs more begins with this struct.
struct proximity_query {
    world_pos from;
    vec2 along;    // metres
    float radius;  // from that line to a body or its hitboxes, on the ground plane
    uint32_t mask; // layers
    // Called once for each agent within reach, in an order that results must not depend on. It must not add, remove or
    // move any.
    void (*visit)(proximity_query *probe, int32_t slot);
};

void thg_crowd_query_proximity(const crowd *crowd, proximity_query *probe);

#endif
