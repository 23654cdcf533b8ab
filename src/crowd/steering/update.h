// The update of one SIMD batch, as the list of its stages.
#ifndef THRONG_CROWD_STEERING_UPDATE_H
#define THRONG_CROWD_STEERING_UPDATE_H

#include "crowd/steering/behaviour_stages.h"
#include "crowd/steering/course_stage.h"
#include "crowd/steering/goal_stages.h"
#include "crowd/steering/sleep.h"

// Steers agents that are awake.
static inline void update_awake(simd_batch *batch)
{
    FOR_EACH_VECTOR(batch) update_awareness(batch, agents);
    follow_route(batch);
    if (UNLIKELY(may_have_courses(batch))) follow_courses(batch);
    FOR_EACH_VECTOR(batch) {
        choose_steering(batch, agents);
        check_progress(batch, agents);
    }
    avoidance_params params = avoidance_params_of(batch);
    FOR_EACH_VECTOR(batch) avoid_neighbours(batch, &params, agents);
    FOR_EACH_VECTOR(batch) accelerate(batch, agents);
    FOR_EACH_VECTOR(batch) turn(batch, agents);
    FOR_EACH_VECTOR(batch) update_arrival_and_sleep(batch, agents);
}

// Keeps sleeping agents apart, and wakes those whose way has cleared.
static inline void update_sleepers(simd_batch *batch)
{
    float cone_cosine = thg_direction_of_yaw(batch->settings->dormancy.wake_half_angle_deg * RADIANS_PER_DEGREE).z;
    FOR_EACH_VECTOR(batch) {
        update_awareness(batch, agents);
        check_wake_conditions(batch, agents, cone_cosine);
    }
}

// Sets the velocity and state of agents that are immovable, or driven by the game or by a link.
static inline void update_unsteered(simd_batch *batch)
{
    FOR_EACH_VECTOR(batch) {
        if (!batch->drive) agents->velocity = w2_zero();
        if (batch->drive == THRONG_DRIVE_VELOCITY && batch->crowd->agents.extras) {
            wide_int x, z;
            GATHER_EXTRA(batch, agents, driven_velocity, &x, &z);
            agents->velocity = (wide2){w_from_bits(x), w_from_bits(z)};
        }
        if (batch->drive) agents->flags = wi_mask(agents->flags, ~(uint32_t)STEERING_WAIT_STEPS);
        if (batch->drive) agents->interval = w_splat(batch->settings->timestep);
        agents->heading = wi_splat(0);
        agents->status = wi_mask(agents->status, ~(uint32_t)(STATUS_ASLEEP | STATUS_SURRENDERED));
        put_flags_field(agents, STEERING_STATE_SHIFT, wi_splat(THRONG_STATE_IDLE));
        put_flags_field(agents, STEERING_TRAVEL_SHIFT, wi_splat(THRONG_TRAVEL_ARRIVED));
    }
}

// Gives each agent of a batch its new velocity, facing and status. Returns whether any has an arrival, at its goal or
// at a link, that is yet to be reported.
static inline bool update_batch(simd_batch *batch)
{
    batch_pad_last_vector(batch);
    load_and_assign_lod(batch);
    if (batch->def->immovable || batch->drive)
        update_unsteered(batch);
    else if (batch->status & STATUS_ASLEEP)
        update_sleepers(batch);
    else
        update_awake(batch);

    wide_int flags = wi_splat(0);
    FOR_EACH_VECTOR(batch) {
        agents->awareness = next_awareness(batch, agents);
        store_agents(batch, agents);
        flags = wi_or(flags, agents->flags);
    }
    return wm_any(wm_or(wi_has_bits(flags, STEERING_EVENT_ARRIVED), wi_has_bits(flags, STEERING_EVENT_AT_LINK)));
}

#endif
