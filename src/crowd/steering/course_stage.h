// Steers flyers and climbers along the courses that movement/ has set for them, in place of their routes.
#ifndef THRONG_CROWD_STEERING_COURSE_STAGE_H
#define THRONG_CROWD_STEERING_COURSE_STAGE_H

#include "crowd/steering/goal_stages.h"

// Whether the agents of a batch may have courses.
FORCE_INLINE bool may_have_courses(const simd_batch *batch)
{
    return batch->def->flying || batch->def->climbing.enabled || batch->settings->stacking.enabled;
}

static NO_INLINE void follow_courses(simd_batch *batch)
{
    if (!batch->crowd->agents.aerial_states) return;
    FOR_EACH_VECTOR(batch) {
        wide_int course, slowing;
        gather_strided_pairs(batch, agents, &batch->crowd->agents.aerial_states->course, sizeof(aerial_state), &course,
                             &slowing);
        agents->max_speed = w_mul(agents->max_speed, w_sub(w_splat(1), w_from_bits(slowing)));
        wide_mask has_course = wm_not(wi_is(course, COURSE_NONE)), straight = wi_is(course, COURSE_STRAIGHT);
        if (!batch->goal || !wm_any(has_course)) continue;
        wide_mask turns = wm_and_not(has_course, wi_is(course, COURSE_BY_ROUTE));
        agents->route_direction =
            w2_select(turns, w2_select(straight, agents->goal_direction, w2_normalize(w2_unpack(course))),
                      agents->route_direction);
        agents->on_route = wm_and_not(agents->on_route, turns);
        agents->flags = wi_select(turns, wi_mask(agents->flags, ~(uint32_t)STEERING_EVENT_AT_LINK), agents->flags);
        wide distance = w2_length(agents->to_goal);
        if (batch->def->flying) {
            agents->distance = w_select(has_course, distance, agents->distance);
            continue;
        }
        // A climber that is cut off has not come to the end of its way while there is a pile to join.
        agents->distance = w_select(has_course, w_max(distance, agents->distance), agents->distance);
        agents->status = wi_select(wm_and(has_course, agents->no_route),
                                   wi_mask(agents->status, ~(uint32_t)STATUS_SETTLED), agents->status);
    }
}

#endif
