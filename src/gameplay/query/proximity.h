// Listing the agents near a place, in an order that every run repeats.
#ifndef THRONG_PLAY_NEAR_H
#define THRONG_PLAY_NEAR_H

#include "play/play.h"

// Leaves in the play's `keys` the slots, rising, of the agents whose bodies are within about `reach` metres of a place
// on the ground plane. It leaves none when memory is refused.
void list_near(const playing *game, place centre, float reach);

// Sorts the play's `keys`. False when memory is refused.
bool sort_play_keys(const playing *game);

// An upright box or cylinder.
typedef struct upright {
    place foot;
    vec2 forward, half; // of its outline, which is swollen by the radius
    float radius, height;
} upright;

static inline upright upright_of_target(const throng_target_def *def)
{
    return (upright){place_of(def->position),
                     direction_of_yaw(def->yaw),
                     {def->half_width, def->half_depth},
                     def->radius,
                     def->height};
}

// How a body stands to one.
typedef struct stance {
    float gap;    // between their outlines, in metres; negative when they overlap
    vec2 outward; // a unit vector toward the body
    vec2 touch;   // the nearest point of its outline, from its foot
    float y;      // the middle of the heights that they share
} stance;

// False when their heights do not overlap.
bool find_stance(const upright *thing, place feet, float radius, float height, stance *found);

static inline bool agent_stance(const crowd *crowd, int32_t slot, const upright *thing, stance *found)
{
    const shape *shape = crowd_shape_at(crowd, slot);
    return find_stance(thing, body_place(&crowd->agents.now.bodies[slot]), shape->radius, shape->height, found);
}

// Whether an agent wants to go into what it stands to.
static inline bool heads_into(const body *body, const stance *stands)
{
    return vec2_dot(vec2_unit(unpack_vec2(body->heading)), stands->outward) < -0.2f;
}

#endif
