// Stacking: finds the body that each agent stands on, or climbs. An agent starts to climb only from a firm footing, and
// only onto a body that is not climbing, so a pile is always widest at the bottom.
#include "crowd/crowd.h"

// As shares of the two radii's sum: how near a body must be to be stood on, and to be climbed or clung to.
#define STANDING_REACH 0.9f
#define CLINGING_REACH 1.25f
// The least cosine between an agent's way and a body that it climbs.
#define MIN_CLIMB_COSINE 0.6f
// Metres by which feet clear the head that they stand on, so that the two never count as overlapping.
#define HEAD_CLEARANCE 0.01f
enum { STACKING_GRAIN = 256, MAX_CANDIDATES = 96 };

// What an agent has found among the bodies round it.
typedef struct support_search {
    float standing_y; // The highest top that it stands or hangs on.
    float climbing_y; // The lowest top that it could climb to.
    bool has_footing, is_stood_on;
} support_search;

// Notes whether another body stands on the agent, is under its feet, or is ahead to be climbed.
static void consider_support(const crowd *crowd, const body *self, const body *other, float step_height,
                             support_search *found)
{
    const body_shape *self_shape = &crowd->archetypes.shapes[body_archetype(self)],
                     *other_shape = &crowd->archetypes.shapes[body_archetype(other)];
    vec2 offset = world_pos_delta(body_place(self), body_place(other));
    float distance = vec2_length(offset), radius_sum = self_shape->radius + other_shape->radius,
          top = other->y + other_shape->height + HEAD_CLEARANCE;
    if (distance > radius_sum * CLINGING_REACH || other_shape->flying ||
        !(self_shape->layer_bit & other_shape->collision_mask) ||
        !(other_shape->layer_bit & self_shape->collision_mask))
        return;
    bool is_close = distance < radius_sum * STANDING_REACH;
    bool is_ahead = vec2_dot(offset, vec2_normalize(unpack_vec2(self->heading))) > MIN_CLIMB_COSINE * distance;
    float head = self->y + self_shape->height;
    if (other->y >= head - min_float(step_height, self_shape->height / 2)) {
        found->is_stood_on |= is_close && other->y < head + step_height;
    } else if (top <= self->y + min_float(step_height, other_shape->height / 2)) {
        if (is_close || is_ahead) found->standing_y = max_float(found->standing_y, top);
        found->has_footing |= is_close && top >= self->y - HEAD_CLEARANCE;
    } else if (is_ahead && !(other->status & STATUS_CLIMBING)) {
        found->climbing_y = min_float(found->climbing_y, top);
    }
}

// The height that an agent stands at or climbs to; NO_SUPPORT when no body holds it up.
static float find_support(const crowd *crowd, const crowd_step *step, const body *self, const steering_state *steering)
{
    support_search found = {NO_SUPPORT, INFINITY, !(self->status & STATUS_ALOFT), false};
    float radius = crowd->archetypes.shapes[body_archetype(self)].radius;
    bool is_climbing = self->status & STATUS_CLIMBING,
         is_blocked = steering_field(steering, STEERING_TRAVEL_SHIFT) == THRONG_TRAVEL_BLOCKED;
    if (found.has_footing && !is_blocked) return NO_SUPPORT;
    int32_t candidates = 0;
    for (grid_iterator runs = thg_grid_iterator_start(&crowd->grid, body_place(self),
                                                      (radius + crowd->grid.largest_radius) * CLINGING_REACH);
         thg_grid_iterator_next(&runs);)
        for (int32_t slot = runs.begin;
             slot < runs.end && candidates < MAX_CANDIDATES * (1 + (int32_t)step->settings->stacking.max_height);
             slot++, candidates++) {
            const body *other = &crowd->agents.before.bodies[crowd->grid.order[slot]];
            if (other != self) consider_support(crowd, self, other, step->settings->grounding.max_step_height, &found);
        }
    bool climbs =
        found.climbing_y < INFINITY && !found.is_stood_on && (is_climbing || (is_blocked && found.has_footing));
    return climbs ? found.climbing_y : found.standing_y;
}

static void find_supports(crowd *crowd, const crowd_step *step, slot_range slots)
{
    const sorted_arrays before = crowd->agents.before;
    for (int32_t slot = slots.begin; slot < slots.end; slot++) {
        int32_t from = crowd->grid.order[slot];
        crowd->agents.vertical_states[before.bodies[from].index].support_y =
            find_support(crowd, step, &before.bodies[from], &before.steering_states[from]);
    }
}

void thg_crowd_find_supports(crowd *crowd, const crowd_step *step)
{
    if (step->settings->stacking.enabled)
        thg_crowd_parallel_for(crowd, step, (slot_range){0, crowd->agents.count}, STACKING_GRAIN, find_supports);
}
