// The inspector's view of one agent, which the panels, the "why" sentence and the overlays share.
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
    const steering_state *steering;
    const throng_archetype_def *def;
    const goal *goal;     // the goal of the agent's target, order or noise; or null
    const target *target; // the target that the agent goes for, or null
    bool traced;
    agent_trace trace; // empty unless `traced`
} inspected_agent;

// Looks up the agent in a slot. Tracing costs time, so it is done only when `with_trace` asks.
inspected_agent thg_inspected_agent_at(const throng_world *world, int32_t slot, bool with_trace);

// The flow field that the agent follows, or null.
const flow_field *thg_inspected_flow_field(const inspected_agent *agent);

// The agent's traversal of a link, or null.
const link_traversal *thg_inspected_traversal(const inspected_agent *agent);

// Whether the last step sought a standoff point for the agent, and where that was.
bool thg_inspected_standoff(const inspected_agent *agent, throng_vec3 *point);

// Fills `why` from the other panels.
void thg_explain(const inspected_agent *agent, throng_inspection *inspection);

// Fills a caller's inspection, in the game's units. `agent` may be the null id, which gives only the world's panels.
throng_status thg_inspect(const throng_world *world, throng_agent_id agent, throng_inspection *inspection,
                          throng_error *error);

#endif
