// Lets knockback carry a body over an edge, where the baked surface has a wall and the level has none.
#include "crowd/movement/movement.h"

// The least speed toward an edge, in m/s, that carries a body over it.
#define LEAST_SPEED 1.0f
// Metres beyond a body's side at which the ground past an edge is probed.
#define PROBE_GAP 0.3f

bool thg_is_knocked_over_edge(const crowd_step *step, const move_batch *batch, int32_t i, world_pos held)
{
    const throng_grounding_settings *grounding = &step->settings->grounding;
    vec2 outward = vec2_normalize(world_pos_delta(held, move_end(batch, i)));
    if (!grounding->enabled || grounding->knockback_edges == THRONG_EDGES_NONE || !batch->is_whole_step ||
        vec2_dot(batch->bodies[i].velocity, outward) < LEAST_SPEED)
        return false;
    world_pos from = move_start(batch, i),
              beyond = world_pos_moved(held, vec2_scale(outward, batch->radius[i] + PROBE_GAP));
    beyond.y = from.y;
    character body = thg_character_of_body(step, batch->shapes[i], step->level.colliders, COLLIDERS_ALL);
    if (vec2_length(world_pos_delta(thg_character_slide(&body, from, beyond).end, beyond)) > PROBE_GAP / 2)
        return false;
    body.layers = grounding->mask;
    float ground = thg_character_probe_ground(&body, beyond, 2 * THRONG_MAX_COORDINATE, 0);
    if (step->level.has_floor && from.y >= -grounding->max_step_height) ground = max_float(ground, 0);
    return ground < from.y - grounding->max_step_height &&
           (ground > -INFINITY || grounding->knockback_edges == THRONG_EDGES_ALL);
}
