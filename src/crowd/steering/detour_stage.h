// Steers the agents that are on a detour along their obstacle. movement/detours.h starts detours and works them out.
#ifndef THRONG_CROWD_STEERING_DETOUR_STAGE_H
#define THRONG_CROWD_STEERING_DETOUR_STAGE_H

#include "crowd/movement/detours.h"
#include "crowd/steering/simd_batch.h"

// Turns the direction of the detouring agents, one lane at a time, and ends the detours that are over.
static inline void follow_detours(const simd_batch *batch, agent_lanes *agents)
{
    wide_mask has_way = wm_and_not(w_above(agents->strength, 0), agents->pressing);
    wide_mask detouring = wm_and(wi_has_bits(agents->flags, STEERING_DETOURING), has_way);
    float x[LANES], z[LANES], intervals[LANES];
    int32_t sides[LANES] = {0};
    w_store(x, agents->direction.x);
    w_store(z, agents->direction.z);
    w_store(intervals, agents->interval);
    for (uint32_t pending = wm_to_bits(detouring); pending; pending &= pending - 1) {
        int lane = lowest_set_bit(pending);
        vec2 direction = {x[lane], z[lane]};
        sides[lane] =
            thg_follow_detour(batch->crowd, batch->step, lane_body(batch, agents, lane), intervals[lane], &direction);
        x[lane] = direction.x;
        z[lane] = direction.z;
    }
    detouring = wm_not(wi_is(wi_load(sides), DETOUR_NONE));
    agents->direction = (wide2){w_load(x), w_load(z)};
    agents->goal_facing = w2_select(detouring, agents->direction, agents->goal_facing);
    agents->flags = wi_put_flag(agents->flags, STEERING_DETOURING, detouring);
    wide_int status = wi_put_flag(agents->status, STATUS_PASSES_LEFT, wi_less(wi_load(sides), wi_splat(DETOUR_NONE)));
    agents->status = wi_select(detouring, status, agents->status);
}

#endif
