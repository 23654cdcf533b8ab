// The update of a sleeping agent: contacts still move it, and it checks the wake conditions.
#ifndef THRONG_CROWD_STEERING_SLEEP_H
#define THRONG_CROWD_STEERING_SLEEP_H

#include "crowd/steering/arrival.h"
#include "crowd/steering/avoidance.h"
#include "crowd/steering/locomotion.h"

// What one pass over the neighbours of sleeping agents finds.
typedef struct wake_scan {
    contacts contacts;
    wide blockers, crowding;
    wide_mask disturbed, behind_settled;
} wake_scan;

FORCE_INLINE wake_scan scan_for_wake(const simd_batch *batch, const agent_lanes *agents,
                                     const neighbourhood *neighbourhood, float cone_cosine, bool mixed)
{
    const throng_dormancy_settings *dormancy = &batch->settings->dormancy;
    wake_scan wake_scan = {no_contacts(), w_zero(), w_zero(), wm_splat(false), wm_splat(false)};
    group_key group = group_key_of(batch);
    for (int32_t n = 0; n < neighbourhood->longest; n++) {
        neighbour other = load_neighbour(batch, agents, neighbourhood, n, mixed);
        wide_mask same_way = is_in_group(group, other.status), is_soft = wm_splat(false);
        wide_mask settled = is_settled_in_group(group, other.status);
        if (UNLIKELY(needs_relation(group, agents, &other))) {
            situation own = situation_of(batch, agents);
            relation relation = relate(batch, &own, agents, &other);
            settled = wm_or(settled, relation.has_gathered);
            same_way = wm_or(same_way, wm_and(relation.stranger, heads_same_way(agents, &other)));
            wake_scan.disturbed = wm_or(wake_scan.disturbed, relation.forces_back);
            is_soft = wm_and(relation.stranger, w_below(agents->squeeze, FULL_SQUEEZE));
        }
        add_contact(&wake_scan.contacts, &other, mixed);
        wide_mask counted =
            wm_and(other.is_valid,
                   w_less(other.distance, w_scale(other.pair.radius_sum, batch->settings->surrender.counting_radius)));
        wake_scan.crowding = w_add(wake_scan.crowding, w_keep_if(counted, other.pair.size));
        wide_mask in_cone = wm_and(w_below(other.gap, dormancy->wake_look_ahead),
                                   w_above(w2_dot(other.normal, agents->direction), cone_cosine));
        // Neighbours that yield to the sleeper do not block it, or an arch at a door would sleep for ever.
        wide_mask faces = w_below(w2_dot(w2_unpack(other.heading), agents->direction), -0.2f);
        is_soft = wm_or(is_soft, wm_and(wm_and(faces, same_way), wm_and(wm_splat(batch->step->navigator != NULL),
                                                                        w_below(agents->squeeze, FULL_SQUEEZE))));
        wide_mask blocks =
            wm_and(wm_and(other.is_valid, in_cone), wm_and_not(must_yield(agents, &other, same_way), is_soft));
        wake_scan.blockers = w_add(wake_scan.blockers, w_keep_if(blocks, w_splat(1)));
        wake_scan.behind_settled = wm_or(wake_scan.behind_settled, wm_and(wm_and(other.is_valid, in_cone), settled));
        wide_mask moving =
            w_above(w2_dot(other.velocity, other.velocity), dormancy->wake_motion_speed * dormancy->wake_motion_speed);
        wake_scan.disturbed = wm_or(wake_scan.disturbed, wm_and(wm_and(other.is_valid, moving),
                                                                w_below(other.gap, dormancy->wake_motion_radius)));
    }
    wake_scan.disturbed = wm_and(wake_scan.disturbed, wm_splat(dormancy->wake_motion_radius > 0));
    return wake_scan;
}

// Whether the cone ahead of a sleeper has too few blockers to hold it. A wall or the target's body blocks by itself.
FORCE_INLINE wide_mask cone_is_clear(const simd_batch *batch, const agent_lanes *agents, wide blockers,
                                     float cone_cosine)
{
    const throng_dormancy_settings *dormancy = &batch->settings->dormancy;
    wide_mask clear = wm_and(w_below(blockers, (float)dormancy->required_blockers),
                             w_above(w2_dot(agents->direction, agents->direction), 0));
    if (batch->goal && !batch->goal->destination) {
        wide_mask near = w_less(agents->distance,
                                w_add_scalar(agents->shape.radius, batch->goal->radius + dormancy->wake_look_ahead));
        clear =
            wm_and_not(clear, wm_and(near, w_above(w2_dot(agents->goal_direction, agents->direction), cone_cosine)));
    }
    return way_is_clear(batch, agents, clear,
                        w2_mul(agents->direction, w_add_scalar(agents->shape.radius, dormancy->wake_look_ahead)),
                        w_zero());
}

// Settles sleepers that have run out of patience behind a settled agent, so that a queue arrives once its head has.
FORCE_INLINE void settle_sleepers(const simd_batch *batch, agent_lanes *agents, wide_mask behind_settled)
{
    wide change = w_scale(agents->interval, 1 / max_float(batch->settings->traffic.patience, 1e-3f));
    agents->impatience = w_at_most(w_add(agents->impatience, change), 1);
    behind_settled = wm_and(behind_settled, is_out_of_patience(agents));
    wide_mask no_route = wi_is(flags_field(agents, STEERING_TRAVEL_SHIFT), THRONG_TRAVEL_NO_ROUTE);
    wide_mask settles = batch->goal->destination ? behind_settled : wm_and(behind_settled, no_route);
    wide_int status = wi_or(wi_mask(agents->status, ~(uint32_t)STATUS_ASLEEP), wi_splat(STATUS_SETTLED));
    agents->status = wi_select(settles, status, agents->status);
}

// Resolves the contacts of sleeping agents, and wakes those that are displaced, disturbed, probing or free to go.
FORCE_INLINE void check_wake_conditions(const simd_batch *batch, agent_lanes *agents, float cone_cosine)
{
    const throng_dormancy_settings *dormancy = &batch->settings->dormancy;
    agents->steering = w2_unpack(agents->heading);
    agents->direction = w2_normalize(agents->steering);
    neighbourhood neighbourhood = begin_neighbourhood(batch, agents, w_zero());
    wake_scan wake_scan = may_have_mixed_neighbours(batch, agents)
                              ? scan_for_wake(batch, agents, &neighbourhood, cone_cosine, true)
                              : scan_for_wake(batch, agents, &neighbourhood, cone_cosine, false);
    resolve_contacts(batch, agents, &wake_scan.contacts);
    agents->drive = w2_zero();
    agents->status = wi_mask(agents->status, ~(uint32_t)STATUS_DODGING);
    update_surrender(batch, agents, wake_scan.crowding);
    agents->velocity = snap_to_rest(w2_clamp_length(w2_mul(agents->contact_shift, w_div(w_splat(1), agents->interval)),
                                                    contact_speed_limit(agents)));

    wide_mask displaced = left_anchor(batch, agents),
              clear = cone_is_clear(batch, agents, wake_scan.blockers, cone_cosine);
    // A probe comes at random: random(index, step) < interval / probe_interval
    wide chance =
        w_random(agents->index, batch->crowd->salts[RANDOM_WAKE_PROBE] + (uint32_t)batch->step->number * 0x9e3779b9u);
    wide_mask probing = wm_and(w_less(w_scale(chance, dormancy->probe_interval), agents->interval),
                               wm_splat(dormancy->probe_interval > 0));
    // An agent that fell asleep with nothing to do may have something to do now.
    wide_mask has_work = wm_and(
        wi_is(agents->heading, 0),
        wm_or(w_above(agents->effective_awareness, 0),
              wm_and_not(wm_splat(batch_runs(batch, THRONG_BEHAVIOUR_IDLE)), is_far_from_interest(batch, agents))));
    has_work = wm_and_not(has_work, wi_has_bits(agents->status, STATUS_SURRENDERED));
    wide_mask wakes = wm_or(wm_or(wm_or(displaced, clear), wm_or(wake_scan.disturbed, probing)),
                            wm_or(has_work, wm_splat(!dormancy->enabled)));
    TRACE(batch, wake_reasons,
          (uint32_t)(displaced * WAKE_DISPLACED + clear * WAKE_CONE_CLEAR +
                     wake_scan.disturbed * WAKE_NEIGHBOUR_MOVING + probing * WAKE_PROBE));
    agents->status = wi_put_flag(agents->status, STATUS_ASLEEP, wm_not(wakes));
    agents->flags = wi_select(wakes, wi_mask(agents->flags, ~(uint32_t)STEERING_WAIT_STEPS), agents->flags);
    agents->rest_time = w_keep_if(wm_not(wakes), agents->rest_time);
    if (batch->goal) settle_sleepers(batch, agents, wake_scan.behind_settled);
}

#endif
