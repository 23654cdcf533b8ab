// What the panels and the overlays share.
#ifndef THRONG_WORLD_INSPECT_H
#define THRONG_WORLD_INSPECT_H

#include "crowd/trace.h"
#include "nav/describe.h"
#include "throng/inspect.h"
#include "world/world.h"

// A live agent under inspection.
typedef struct specimen {
    const throng_world *world;
    throng_agent_id id;
    int32_t slot;
    const body *body;
    const mind *mind;
    const throng_archetype_def *def;
    const goal *goal;     // that of its target, its order or a noise; or null
    const target *target; // that it goes for, or null
    bool traced;
    agent_trace trace; // empty unless `traced`
} specimen;

// Tracing is what costs time, so it is done only when `with_trace` asks.
specimen specimen_at(const throng_world *world, int32_t slot, bool with_trace);

// The field that it follows, or null.
const flow *specimen_flow(const specimen *agent);

// Its way across a link, or null.
const transit *specimen_transit(const specimen *agent);

// Whether the last step sought a standoff point for it, and where.
bool specimen_standoff(const specimen *agent, throng_vec3 *point);

// Fills `why` from the other panels.
void explain(const specimen *agent, throng_inspection *inspection);

throng_isolation isolation_of(const crowd *crowd);

#endif
