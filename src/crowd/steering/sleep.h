// All that a sleeper does: it keeps its spacing, and checks the wake rules.
#ifndef THRONG_CROWD_STEERING_SLEEP_H
#define THRONG_CROWD_STEERING_SLEEP_H

#include "crowd/steering/arrival.h"
#include "crowd/steering/avoidance.h"
#include "crowd/steering/locomotion.h"

typedef struct vigil {
    contacts contacts;
    wide blockers, crowding;
    wide_mask disturbed, behind_settled;
} vigil;

FORCE_INLINE vigil watch_neighbours(const squad *squad, const lanes *agents, const outlook *outlook, float cone_cosine,
                                    bool strangers)
{
    const throng_dormancy_settings *dormancy = &squad->settings->dormancy;
    vigil vigil = {no_contacts(), w_zero(), w_zero(), wm_splat(false), wm_splat(false)};
    fellowship fellows = fellowship_of(squad);
    for (int32_t n = 0; n < outlook->longest; n++) {
        sighting seen = look_at(squad, agents, outlook, n, strangers);
        add_contact(&vigil.contacts, &seen, strangers);
        wide_mask counted = wm_and(
            seen.real, w_less(seen.distance, w_scale(seen.pair.touch, squad->settings->surrender.counting_radius)));
        vigil.crowding = w_add(vigil.crowding, w_keep_if(counted, seen.pair.size));
        wide_mask in_cone = wm_and(w_below(seen.gap, dormancy->wake_look_ahead),
                                   w_above(w2_dot(seen.normal, agents->direction), cone_cosine));
        // Those who wait for the sleeper do not block it, or an arch at a door would sleep for ever.
        wide_mask blocks = wm_and(wm_and(seen.real, in_cone), must_yield(fellows, agents, &seen));
        vigil.blockers = w_add(vigil.blockers, w_keep_if(blocks, w_splat(1)));
        wide_mask settled = is_settled_fellow(fellows, seen.status);
        vigil.behind_settled = wm_or(vigil.behind_settled, wm_and(wm_and(seen.real, in_cone), settled));
        wide_mask moving =
            w_above(w2_dot(seen.velocity, seen.velocity), dormancy->wake_motion_speed * dormancy->wake_motion_speed);
        vigil.disturbed =
            wm_or(vigil.disturbed, wm_and(wm_and(seen.real, moving), w_below(seen.gap, dormancy->wake_motion_radius)));
    }
    vigil.disturbed = wm_and(vigil.disturbed, wm_splat(dormancy->wake_motion_radius > 0));
    return vigil;
}

// The prey's body and walls block the way too, each as well as any number of agents.
FORCE_INLINE wide_mask cone_is_clear(const squad *squad, const lanes *agents, wide blockers, float cone_cosine)
{
    const throng_dormancy_settings *dormancy = &squad->settings->dormancy;
    wide_mask clear = wm_and(w_below(blockers, (float)dormancy->required_blockers),
                             w_above(w2_dot(agents->direction, agents->direction), 0));
    if (squad->goal && !squad->goal->destination) {
        wide_mask near =
            w_below(agents->distance, squad->goal->radius + squad->def->radius + dormancy->wake_look_ahead);
        clear = wm_and_not(clear, wm_and(near, w_above(w2_dot(agents->toward, agents->direction), cone_cosine)));
    }
    return way_is_clear(squad, agents, clear,
                        w2_scale(agents->direction, squad->def->radius + dormancy->wake_look_ahead), 0);
}

// A queue that has fallen asleep has arrived once its head has.
FORCE_INLINE void settle_sleepers(const squad *squad, lanes *agents, wide_mask behind_settled)
{
    wide wear = w_scale(agents->seconds, 1 / max_float(squad->settings->traffic.patience, 1e-3f));
    agents->impatience = w_at_most(w_add(agents->impatience, wear), 1);
    behind_settled = wm_and(behind_settled, out_of_patience(agents));
    wide_mask no_route = wi_is(flags_field(agents, STEERING_TRAVEL_SHIFT), THRONG_TRAVEL_NO_ROUTE);
    wide_mask settles = squad->goal->destination ? behind_settled : wm_and(behind_settled, no_route);
    wide_int status = wi_or(wi_mask(agents->status, ~(uint32_t)STATUS_ASLEEP), wi_splat(STATUS_SETTLED));
    agents->status = wi_select(settles, status, agents->status);
}

FORCE_INLINE void keep_vigil(const squad *squad, lanes *agents, float cone_cosine)
{
    const throng_dormancy_settings *dormancy = &squad->settings->dormancy;
    agents->steering = w2_unpack(agents->heading);
    agents->direction = w2_normalize(agents->steering);
    outlook outlook = look_round(squad, agents, w_zero());
    vigil vigil = may_meet_strangers(squad, agents) ? watch_neighbours(squad, agents, &outlook, cone_cosine, true)
                                                    : watch_neighbours(squad, agents, &outlook, cone_cosine, false);
    resolve_contacts(squad, agents, &vigil.contacts);
    agents->drive = w2_zero();
    agents->status = wi_mask(agents->status, ~(uint32_t)STATUS_DODGING);
    surrender_in_crush(squad, agents, vigil.crowding);
    agents->velocity = snap_to_rest(
        w2_clamp_length(w2_mul(agents->shift, w_div(w_splat(1), agents->seconds)), contact_speed_limit(agents)));

    wide_mask displaced = left_anchor(squad, agents), clear = cone_is_clear(squad, agents, vigil.blockers, cone_cosine);
    wide chance =
        w_random(agents->index, squad->crowd->salts[RANDOM_WAKE_PROBE] + (uint32_t)squad->step->number * 0x9e3779b9u);
    wide_mask probing = wm_and(w_less(w_scale(chance, dormancy->probe_interval), agents->seconds),
                               wm_splat(dormancy->probe_interval > 0));
    // One that fell asleep with nothing to do may have something now.
    wide_mask restless =
        wm_and(wi_is(agents->heading, 0),
               wm_or(w_above(agents->interest, 0),
                     wm_and_not(wm_splat(squad_runs(squad, BEHAVIOUR_IDLE)), is_unwatched(squad, agents))));
    restless = wm_and_not(restless, wi_has_bits(agents->status, STATUS_SURRENDERED));
    wide_mask wakes = wm_or(wm_or(wm_or(displaced, clear), wm_or(vigil.disturbed, probing)),
                            wm_or(restless, wm_splat(!dormancy->enabled)));
    NOTE(squad, wake_reasons,
         (uint32_t)(displaced * WAKE_DISPLACED + clear * WAKE_CONE_CLEAR + vigil.disturbed * WAKE_NEIGHBOUR_MOVING +
                    probing * WAKE_PROBE));
    agents->status = wi_put_flag(agents->status, STATUS_ASLEEP, wm_not(wakes));
    agents->flags = wi_select(wakes, wi_mask(agents->flags, ~(uint32_t)STEERING_WAIT_STEPS), agents->flags);
    agents->rest_time = w_keep_if(wm_not(wakes), agents->rest_time);
    if (squad->goal) settle_sleepers(squad, agents, vigil.behind_settled);
}

#endif
