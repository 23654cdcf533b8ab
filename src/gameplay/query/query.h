// Casts, overlap tests and nearest-neighbour queries on agents, targets and the scenery.
#ifndef THRONG_GAMEPLAY_QUERY_QUERY_H
#define THRONG_GAMEPLAY_QUERY_QUERY_H

#include "base/params/params.h"
#include "gameplay/query/drawn_positions.h"
#include "gameplay/query/proximity.h"
#include "gameplay/query/scenery.h"
#include "gameplay/step_allocator.h"

extern const throng_param_table thg_query_def_table;

// A game's query def, with the options that only the library's own queries use.
typedef struct query {
    throng_query_def def;         // Must be within the ranges of its table.
    const drawn_positions *drawn; // Null to use the simulated positions.
    uint32_t target_mask;         // The layers of the prey that it finds too.
    throng_ref ignored;           // What it passes over, such as the shooter.
} query;

static inline query make_query(throng_query_kind kind, vec3 from, vec3 to, float radius, uint32_t mask)
{
    return (query){
        .def = {.kind = kind, .from = clamp_to_world(from), .to = clamp_to_world(to), .radius = radius, .mask = mask}};
}

// Writes the nearest `capacity` hits, nearest first, and returns how many there are in all. It allocates nothing and
// writes only to `hits`, so many threads may run queries at once.
int32_t thg_run_query(const crowd *crowd, const scenery *scenery, const query *request, throng_hit *hits,
                      int32_t capacity);

typedef LIST_OF(throng_hit) hit_list;

// Replaces a list's contents with all the hits of a query. False, with the list empty, when out of memory.
bool thg_query_all_hits(const crowd *crowd, const scenery *scenery, const query *request, hit_list *hits,
                        step_allocator allocator);

// Tests a query's shape against the agents in a list of rising slots, and visits those that it meets, with no user data
// in their hits. It goes from the last slot to the first, so `visit` may remove its agent.
void thg_query_listed_agents(const crowd *crowd, const query *request, const key_list *slots,
                             void (*visit)(int32_t slot, const throng_hit *hit, void *context), void *context);

// The centre of an agent's capsule.
static inline vec3 agent_centre(const crowd *crowd, int32_t slot)
{
    const body_shape *shape = crowd_shape_at(crowd, slot);
    vec3 centre = world_pos_to_vec3(body_place(&crowd->agents.now.bodies[slot]));
    centre.y += max_float(shape->height / 2, shape->radius);
    return centre;
}

// The centre of the agent or the target that a hit names. For anything else, and for an agent that has died since, it
// is the point of the hit.
vec3 thg_hit_body_centre(const crowd *crowd, const throng_hit *hit);

#endif
