// Where agents were last drawn. It is no part of the simulation: only queries that ask for it read it.
#ifndef THRONG_GAMEPLAY_QUERY_DRAWN_POSITIONS_H
#define THRONG_GAMEPLAY_QUERY_DRAWN_POSITIONS_H

#include "crowd/storage/agents.h"

typedef struct drawn_position {
    world_pos position;
    float walk_phase;    // strides, from 0 up to 1
    vec2 lag;            // by smoothing, in metres
    uint32_t generation; // of its agent
    uint32_t draw_tick;  // when it was drawn
} drawn_position;

// Moments count steps in these parts.
enum { DRAW_TICKS_PER_STEP = 256 };

typedef struct drawn_positions {
    drawn_position *items; // by index; null until the first draw
    int32_t capacity;
    uint32_t draw_tick; // of the last draw
    float max_offset;   // metres beyond which an agent has left its drawn place behind, as by a relocation
} drawn_positions;

static inline world_pos drawn_position_at(const drawn_positions *looks, const agents *agents, int32_t slot)
{
    const body *body = &agents->now.bodies[slot];
    const drawn_position *seen = body->index < (uint32_t)looks->capacity ? &looks->items[body->index] : NULL;
    bool holds = seen && seen->generation == agents->ids.generations[body->index] &&
                 seen->draw_tick == looks->draw_tick &&
                 vec2_length(world_pos_delta(seen->position, body_place(body))) <= looks->max_offset;
    return holds ? seen->position : body_place(body);
}

#endif
