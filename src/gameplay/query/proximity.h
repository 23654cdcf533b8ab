// Listing the agents near a place, in an order that every run repeats.
#ifndef THRONG_GAMEPLAY_QUERY_PROXIMITY_H
#define THRONG_GAMEPLAY_QUERY_PROXIMITY_H

#include "gameplay/gameplay.h"

// Leaves in the play's `keys` the slots, rising, of the agents whose bodies are within about `reach` metres of a place
// on the ground plane. It leaves none when memory is refused.
void thg_list_nearby_agents(const playing *game, world_pos centre, float reach);

// Sorts the play's `keys`. False when memory is refused.
bool thg_sort_scratch_keys(const playing *game);

// An upright box or cylinder.
typedef struct upright_shape {
    world_pos base;
    vec2 forward, half_extents; // of its outline, which is swollen by the radius
    float radius, height;
} upright_shape;

static inline upright_shape target_upright_shape(const throng_target_def *def)
{
    return (upright_shape){world_pos_from_vec3(def->position),
                           thg_direction_of_yaw(def->yaw),
                           {def->half_width, def->half_depth},
                           def->radius,
                           def->height};
}

// How a body stands to one.
typedef struct proximity {
    float gap;          // between their outlines, in metres; negative when they overlap
    vec2 outward;       // a unit vector toward the body
    vec2 closest_point; // the nearest point of its outline, from its foot
    float y;            // the middle of the heights that they share
} proximity;

// False when their heights do not overlap.
bool thg_measure_proximity(const upright_shape *thing, world_pos feet, float radius, float height, proximity *found);

static inline bool measure_agent_proximity(const crowd *crowd, int32_t slot, const upright_shape *thing,
                                           proximity *found)
{
    const body_shape *shape = crowd_shape_at(crowd, slot);
    return thg_measure_proximity(thing, body_place(&crowd->agents.now.bodies[slot]), shape->radius, shape->height,
                                 found);
}

// Whether an agent wants to go into what it stands to.
static inline bool is_heading_into(const body *body, const proximity *stands)
{
    return vec2_dot(vec2_normalize(unpack_vec2(body->heading)), stands->outward) < -0.2f;
}

#endif
