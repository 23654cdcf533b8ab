// Queries on agents, targets and the scenery.
#ifndef THRONG_GAMEPLAY_QUERY_QUERY_H
#define THRONG_GAMEPLAY_QUERY_QUERY_H

#include "gameplay/gameplay.h"
#include "gameplay/query/drawn_positions.h"

typedef struct query {
    throng_query_def def;         // within the ranges of its table
    const drawn_positions *looks; // null for simulated positions
    uint32_t target_mask;         // the layers of the prey that it finds too
    throng_ref ignored;
} query;

static inline query make_query(throng_query_kind kind, vec3 from, vec3 to, float radius, uint32_t mask)
{
    return (query){
        .def = {.kind = kind, .from = clamp_to_world(from), .to = clamp_to_world(to), .radius = radius, .mask = mask}};
}

// Writes the first `capacity` hits in their order, and returns how many there are.
int32_t thg_run_query(const playing *game, const query *asked, throng_hit *hits, int32_t capacity);

// Leaves all the hits in the play's `hits`. False when memory is refused.
bool thg_query_all_hits(const playing *game, const query *asked);

// The middle of an agent's body.
static inline vec3 agent_centre(const crowd *crowd, int32_t slot)
{
    const body_shape *shape = crowd_shape_at(crowd, slot);
    vec3 middle = world_pos_to_vec3(body_place(&crowd->agents.now.bodies[slot]));
    middle.y += max_float(shape->height / 2, shape->radius);
    return middle;
}

#endif
