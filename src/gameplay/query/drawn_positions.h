// Where agents were last drawn. It is no part of the simulation: only queries that ask for it read it.
#ifndef THRONG_PLAY_LOOKS_H
#define THRONG_PLAY_LOOKS_H

#include "crowd/agents.h"

typedef struct look {
    place at;
    float walked;        // strides, from 0 up to 1
    vec2 lag;            // by smoothing, in metres
    uint32_t generation; // of its agent
    uint32_t moment;     // when it was drawn
} look;

// Moments count steps in these parts.
enum { MOMENTS_PER_STEP = 256 };

typedef struct looks {
    look *items; // by index; null until the first draw
    int32_t capacity;
    uint32_t moment; // of the last draw
    float reach;     // metres beyond which an agent has left its drawn place behind, as by a relocation
} looks;

static inline place drawn_place(const looks *looks, const agents *agents, int32_t slot)
{
    const body *body = &agents->now.bodies[slot];
    const look *seen = body->index < (uint32_t)looks->capacity ? &looks->items[body->index] : NULL;
    bool holds = seen && seen->generation == agents->ids.generations[body->index] && seen->moment == looks->moment &&
                 vec2_length(place_offset(seen->at, body_place(body))) <= looks->reach;
    return holds ? seen->at : body_place(body);
}

#endif
