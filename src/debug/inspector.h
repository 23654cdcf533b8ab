// What the panels and the overlays share.
#ifndef THRONG_DEBUG_INSPECTOR_H
#define THRONG_DEBUG_INSPECTOR_H

#include "crowd/steering/trace.h"
#include "nav/query/describe.h"
#include "throng/inspect.h"
#include "world/world.h"

// A live agent under inspection.
typedef struct inspected_agent {
    const throng_world *world;
    throng_agent_id id;
    int32_t slot;
    const body *body;
    const steering_state *mind;
    const throng_archetype_def *def;
    const goal *goal;     // that of its target, its order or a noise; or null
    const target *target; // that it goes for, or null
    bool traced;
    agent_trace trace; // empty unless `traced`
} inspected_agent;

// Tracing is what costs time, so it is done only when `with_trace` asks.
inspected_agent thg_specimen_at(const throng_world *world, int32_t slot, bool with_trace);

// The field that it follows, or null.
const flow_field *thg_specimen_flow(const inspected_agent *agent);

// Its way across a link, or null.
const link_traversal *thg_specimen_transit(const inspected_agent *agent);

// Whether the last step sought a standoff point for it, and where.
bool thg_specimen_standoff(const inspected_agent *agent, throng_vec3 *point);

// Fills `why` from the other panels.
void thg_explain(const inspected_agent *agent, throng_inspection *inspection);

throng_isolation thg_isolation_of(const crowd *crowd);

#endif
