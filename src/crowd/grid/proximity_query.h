// Finding the agents near a point or a line, at any time but within the sweep.
#ifndef THRONG_CROWD_PROBE_H
#define THRONG_CROWD_PROBE_H

#include "crowd/crowd.h"

typedef struct probe probe;

// A probe that needs more begins with this struct.
struct probe {
    place from;
    vec2 along;    // metres
    float reach;   // from that line to a body or its hitboxes, on the ground plane
    uint32_t mask; // layers
    // Called once for each agent within reach, in an order that results must not depend on. It must not add, remove or
    // move any.
    void (*visit)(probe *probe, int32_t slot);
};

void crowd_probe(const crowd *crowd, probe *probe);

#endif
