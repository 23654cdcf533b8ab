// One update of a squad, as the list of its stages.
#ifndef THRONG_CROWD_KERNEL_UPDATE_H
#define THRONG_CROWD_KERNEL_UPDATE_H

#include "crowd/kernel/aim.h"
#include "crowd/kernel/behaviours.h"
#include "crowd/kernel/sleepers.h"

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
    float cone_cosine = direction_of_yaw(squad->settings->dormancy.wake_half_angle_deg * RADIANS_PER_DEGREE).z;
    FOR_EACH_VECTOR(squad) {
        notice_goal(squad, agents);
        keep_vigil(squad, agents, cone_cosine);
    }
}

static inline void update_immovable(squad *squad)
{
    FOR_EACH_VECTOR(squad) {
        agents->velocity = w2_zero();
        agents->heading = wi_splat(0);
        agents->status = wi_mask(agents->status, ~(uint32_t)(STATUS_ASLEEP | STATUS_SURRENDERED));
        put_flags_field(agents, MIND_STATE_SHIFT, wi_splat(THRONG_STATE_IDLE));
        put_flags_field(agents, MIND_TRAVEL_SHIFT, wi_splat(THRONG_TRAVEL_ARRIVED));
    }
}

// Gives each member its new velocity, facing and status. Returns whether an arrival is yet to be reported.
static inline bool update_squad(squad *squad)
{
    squad_fill_last_vector(squad);
    muster(squad);
    if (squad->def->immovable)
        update_immovable(squad);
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
    return wm_any(wi_has(flags, MIND_ARRIVED));
}

#endif
