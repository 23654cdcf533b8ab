// Where agents were last drawn. It is no part of the simulation: only drawing, and queries that ask for it, read it.
#ifndef THRONG_GAMEPLAY_QUERY_DRAWN_POSITIONS_H
#define THRONG_GAMEPLAY_QUERY_DRAWN_POSITIONS_H

#include "base/maths_3d.h"
#include "crowd/storage/agents.h"
#include "crowd/storage/archetypes.h"

typedef struct drawn_position {
    world_pos position;
    float walk_phase;    // of its stride, from 0 up to 1
    vec2 lag;            // metres by which smoothing moved it
    uint32_t generation; // of its agent's id
    uint32_t draw_tick;  // when it was drawn
} drawn_position;

// A draw tick is this fraction of a step.
enum { DRAW_TICKS_PER_STEP = 256 };

// How far the instances of one archetype spread.
typedef struct instance_bounds {
    bounds feet;
    float max_scale;
} instance_bounds;

typedef struct drawn_positions {
    drawn_position *items; // by the index of an agent's id; null until the first draw
    int32_t capacity;
    uint32_t draw_tick; // of the last draw
    float max_offset;   // metres beyond which a drawn position is stale, as after a relocation
    bool has_bounds;    // whether the last draw measured `instance_bounds`
    instance_bounds bounds[THRONG_MAX_ARCHETYPES]; // by the index of a declared archetype
} drawn_positions;

// Where the agent in a slot was put by the last draw, or its true position if that draw left it out or is stale.
static inline world_pos drawn_position_at(const drawn_positions *drawn, const agents *agents, int32_t slot)
{
    const body *body = &agents->now.bodies[slot];
    const drawn_position *last = body->index < (uint32_t)drawn->capacity ? &drawn->items[body->index] : NULL;
    bool is_current = last && last->generation == agents->ids.generations[body->index] &&
                      last->draw_tick == drawn->draw_tick &&
                      vec2_length(world_pos_delta(last->position, body_place(body))) <= drawn->max_offset;
    return is_current ? last->position : body_place(body);
}

#endif
