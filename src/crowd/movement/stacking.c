// Stacking: finds the body that each agent stands on, or climbs. An agent starts to climb only from a firm footing, and
// only a body that is at rest, so a pile is always widest at the bottom.
#include "crowd/crowd.h"

// As shares of the two radii's sum: how near a body must be to be stood on, and to be climbed or clung to.
#define STANDING_REACH 0.9f
#define CLINGING_REACH 1.25f
// The least cosine between an agent's way and a body that it climbs.
#define AHEAD 0.6f
// Metres by which feet clear the head that they stand on, so that the two never count as overlapping.
#define CLEARANCE 0.01f
enum { STACKING_GRAIN = 256, MOST_LOOKS = 96 };

typedef struct pile {
    float under, ahead; // the highest top that it stands or hangs on, and the lowest that it could climb to
    bool is_firm, is_laden;
} pile;

static void look_at_body(const crowd *crowd, const body *self, const body *other, float step_height, pile *found)
{
    const body_shape *own = &crowd->archetypes.shapes[body_archetype(self)],
                     *its = &crowd->archetypes.shapes[body_archetype(other)];
    vec2 offset = world_pos_delta(body_place(self), body_place(other));
    float distance = vec2_length(offset), touch = own->radius + its->radius, top = other->y + its->height + CLEARANCE;
    if (distance > touch * CLINGING_REACH || its->flying || !(own->layer_bit & its->collision_mask) ||
        !(its->layer_bit & own->collision_mask))
        return;
    bool is_close = distance < touch * STANDING_REACH;
    bool is_ahead = vec2_dot(offset, vec2_normalize(unpack_vec2(self->heading))) > AHEAD * distance;
    float head = self->y + own->height;
    if (other->y >= head - min_float(step_height, own->height / 2)) {
        found->is_laden |= is_close && other->y < head + step_height;
    } else if (top <= self->y + min_float(step_height, its->height / 2)) {
        if (is_close || is_ahead) found->under = max_float(found->under, top);
        found->is_firm |= is_close && top >= self->y - CLEARANCE;
    } else if (is_ahead && !(other->status & STATUS_CLIMBING)) {
        found->ahead = min_float(found->ahead, top);
    }
}

static float find_support(const crowd *crowd, const crowd_step *step, const body *self, const steering_state *mind)
{
    pile found = {NO_SUPPORT, INFINITY, !(self->status & STATUS_ALOFT), false};
    float radius = crowd->archetypes.shapes[body_archetype(self)].radius;
    bool is_climbing = self->status & STATUS_CLIMBING,
         is_blocked = steering_field(mind, STEERING_TRAVEL_SHIFT) == THRONG_TRAVEL_BLOCKED;
    if (found.is_firm && !is_blocked) return NO_SUPPORT;
    int32_t looks = 0;
    for (grid_iterator walk = thg_grid_iterator_start(&crowd->grid, body_place(self),
                                                      (radius + crowd->grid.largest_radius) * CLINGING_REACH);
         thg_grid_iterator_next(&walk);)
        for (int32_t slot = walk.begin;
             slot < walk.end && looks < MOST_LOOKS * (1 + (int32_t)step->settings->stacking.max_height);
             slot++, looks++) {
            const body *other = &crowd->agents.before.bodies[crowd->grid.order[slot]];
            if (other != self) look_at_body(crowd, self, other, step->settings->grounding.max_step_height, &found);
        }
    bool climbs = found.ahead < INFINITY && !found.is_laden && (is_climbing || (is_blocked && found.is_firm));
    return climbs ? found.ahead : found.under;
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
