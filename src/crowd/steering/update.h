// One update of a squad, as the list of its stages.
#ifndef THRONG_CROWD_STEERING_UPDATE_H
#define THRONG_CROWD_STEERING_UPDATE_H

#include "crowd/steering/behaviour_stages.h"
#include "crowd/steering/goal_stages.h"
#include "crowd/steering/sleep.h"

static inline void update_awake(squad *squad)
{
    FOR_EACH_VECTOR(squad) notice_goal(squad, agents);
    follow_route(squad);
    FOR_EACH_VECTOR(squad) {
        decide(squad, agents);
        judge_progress(squad, agents);
    }
    traffic_rules rules = traffic_rules_for(squad);
    FOR_EACH_VECTOR(squad) meet_neighbours(squad, &rules, agents);
    FOR_EACH_VECTOR(squad) accelerate(squad, agents);
    FOR_EACH_VECTOR(squad) turn(squad, agents);
    FOR_EACH_VECTOR(squad) take_stock(squad, agents);
}

static inline void update_sleepers(squad *squad)
{
    float cone_cosine = thg_direction_of_yaw(squad->settings->dormancy.wake_half_angle_deg * RADIANS_PER_DEGREE).z;
    FOR_EACH_VECTOR(squad) {
        notice_goal(squad, agents);
        keep_vigil(squad, agents, cone_cosine);
    }
}

// Those that are immovable or driven.
static inline void update_unsteered(squad *squad)
{
    FOR_EACH_VECTOR(squad) {
        if (!squad->drive) agents->velocity = w2_zero();
        if (squad->drive == THRONG_DRIVE_VELOCITY && squad->crowd->agents.extras) {
            wide_int x, z;
            GATHER_EXTRA(squad, agents, driven_velocity, &x, &z);
            agents->velocity = (wide2){w_from_bits(x), w_from_bits(z)};
        }
        if (squad->drive) agents->flags = wi_mask(agents->flags, ~(uint32_t)STEERING_WAIT_STEPS);
        if (squad->drive) agents->seconds = w_splat(squad->settings->timestep);
        agents->heading = wi_splat(0);
        agents->status = wi_mask(agents->status, ~(uint32_t)(STATUS_ASLEEP | STATUS_SURRENDERED));
        put_flags_field(agents, STEERING_STATE_SHIFT, wi_splat(THRONG_STATE_IDLE));
        put_flags_field(agents, STEERING_TRAVEL_SHIFT, wi_splat(THRONG_TRAVEL_ARRIVED));
    }
}

// Gives each member its new velocity, facing and status. Returns whether an arrival, at a goal or at a link, is yet to
// be reported.
static inline bool update_squad(squad *squad)
{
    squad_fill_last_vector(squad);
    muster(squad);
    if (squad->def->immovable || squad->drive)
        update_unsteered(squad);
    else if (squad->status & STATUS_ASLEEP)
        update_sleepers(squad);
    else
        update_awake(squad);

    wide_int flags = wi_splat(0);
    FOR_EACH_VECTOR(squad) {
        agents->awareness = next_awareness(squad, agents);
        store_agents(squad, agents);
        flags = wi_or(flags, agents->flags);
    }
    return wm_any(wm_or(wi_has_bits(flags, STEERING_EVENT_ARRIVED), wi_has_bits(flags, STEERING_EVENT_AT_LINK)));
}

#endif
