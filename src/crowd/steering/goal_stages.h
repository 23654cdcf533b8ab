// Where an agent's goal lies, whether it notices it, and how soon it next thinks.
#ifndef THRONG_CROWD_STEERING_GOAL_STAGES_H
#define THRONG_CROWD_STEERING_GOAL_STAGES_H

#include "crowd/steering/simd_batch.h"

// Sleepers look round about this often, in seconds.
#define SLEEPER_INTERVAL 0.07f
// Agents in one band of Z, 8 m wide, update in the same step, so that their contacts are mutual.
enum { BAND_SHIFT = 19, LONGEST_INTERVAL = 256 };

// The nearest part of a box or a group stands for the goal. One of another radius seems nearer or farther by that.
static inline void sight_parts(const squad *squad, lanes *agents)
{
    const outline *parts = squad->crowd->targets.parts.items + squad->goal->first_part;
    agents->distance = w_splat(1e30f);
    for (const outline *part = parts; part < parts + squad->goal->part_count; part++) {
        wide2 offset = offset_to(agents, wi_splat(part->centre.x), wi_splat(part->centre.z));
        wide2 forward = w2_splat(part->forward), right = w2_splat((vec2){part->forward.z, -part->forward.x});
        wide across = w2_dot(offset, right), along = w2_dot(offset, forward);
        offset = w2_add(w2_mul(right, w_sub(across, w_clamp(across, -part->half_extents.x, part->half_extents.x))),
                        w2_mul(forward, w_sub(along, w_clamp(along, -part->half_extents.z, part->half_extents.z))));
        wide distance = w_at_least(w_add_scalar(w2_length(offset), squad->goal->radius - part->radius), 0);
        agents->to_goal = w2_select(w_less(distance, agents->distance), offset, agents->to_goal);
        agents->distance = w_min(distance, agents->distance);
    }
    agents->toward = agents->way = w2_normalize(agents->to_goal);
    NOTE(squad, goal_distance, agents->distance);
}

FORCE_INLINE void sight_goal(const squad *squad, lanes *agents)
{
    const goal *goal = squad->goal;
    agents->no_route = agents->following = agents->pressing = wm_splat(false);
    agents->to_goal = agents->toward = agents->way = w2_zero();
    agents->distance = agents->remaining = w_zero();
    if (!goal) return;
    if (UNLIKELY(goal->part_count)) {
        sight_parts(squad, agents);
        return;
    }
    agents->to_goal = offset_to(agents, wi_splat(goal->position.x), wi_splat(goal->position.z));
    agents->distance = w2_length(agents->to_goal);
    agents->toward = agents->way = w2_normalize_by(agents->to_goal, agents->distance);
    NOTE(squad, goal_distance, agents->distance);
}

// The nearest power of two.
static inline int32_t interval_in_steps(float seconds, float timestep)
{
    int32_t steps = 1;
    while (steps < LONGEST_INTERVAL && (float)steps * 1.414f * timestep < seconds) steps *= 2;
    return steps;
}

FORCE_INLINE wide_int choose_tier(const squad *squad, const lanes *agents)
{
    const throng_lod_settings *lod = &squad->settings->lod;
    const crowd *crowd = squad->crowd;
    if (!lod->enabled || (!squad->goal && !crowd->point_of_interest_count)) return wi_splat(THRONG_LOD_FULL);
    wide nearest = squad->goal ? w_mul(agents->distance, agents->distance) : w_splat(1e30f);
    for (int32_t i = 0; i < crowd->point_of_interest_count; i++) {
        wide2 offset =
            offset_to(agents, wi_splat(crowd->points_of_interest[i].x), wi_splat(crowd->points_of_interest[i].z));
        nearest = w_min(nearest, w2_dot(offset, offset));
    }
    wide_int was = flags_field(agents, STEERING_TIER_SHIFT), tier = wi_splat(THRONG_LOD_FULL);
    const float boundaries[] = {lod->reduced_distance, lod->cheap_distance};
    for (int32_t lower = THRONG_LOD_REDUCED; lower <= THRONG_LOD_CHEAP; lower++) {
        wide boundary =
            w_add_scalar(w_keep_if(wi_less(was, wi_splat(lower)), w_splat(lod->hysteresis)), boundaries[lower - 1]);
        tier = wi_select(w_less(w_mul(boundary, boundary), nearest), wi_splat(lower), tier);
    }
    return tier;
}

// `intervals` holds a power of two for each tier.
FORCE_INLINE void schedule(const squad *squad, lanes *agents, const int32_t intervals[3])
{
    agents->tier = choose_tier(squad, agents);
    wide_int last = wi_select(
        wi_is(agents->tier, THRONG_LOD_CHEAP), wi_splat(intervals[2] - 1),
        wi_select(wi_is(agents->tier, THRONG_LOD_REDUCED), wi_splat(intervals[1] - 1), wi_splat(intervals[0] - 1)));
    wide_int phase =
        wi_add(wi_shift_right(agents->z, BAND_SHIFT), wi_splat((int32_t)(squad->step->number % LONGEST_INTERVAL)));
    wide_int wait = wi_sub(last, wi_and(phase, last));
    put_flags_field(agents, STEERING_TIER_SHIFT, agents->tier);
    agents->flags = wi_or(wi_mask(agents->flags, ~(uint32_t)STEERING_WAIT_STEPS), wait);
    agents->seconds = w_scale(w_add_scalar(w_from_int(wait), 1), squad->settings->timestep);
}

// Loads the squad, and gives each agent its tier and the time to its next update.
static inline void muster(squad *squad)
{
    const throng_settings *settings = squad->settings;
    float least = squad->status & STATUS_ASLEEP ? SLEEPER_INTERVAL : 0;
    const int32_t intervals[] = {
        interval_in_steps(least, settings->timestep),
        interval_in_steps(max_float(least, settings->lod.reduced_interval), settings->timestep),
        interval_in_steps(max_float(2 * least, settings->lod.cheap_interval), settings->timestep)};
    FOR_EACH_VECTOR(squad) {
        load_agents(squad, agents);
        sight_goal(squad, agents);
        schedule(squad, agents, intervals);
        agents->max_speed = draw(squad, agents, squad->def->movement.max_speed, TRAIT_MAX_SPEED);
    }
}

// Awareness as it will be at the next update.
FORCE_INLINE wide next_awareness(const squad *squad, const lanes *agents)
{
    if (!squad->goal && (squad->status & STATUS_FIGHTING)) return agents->awareness;
    if (!squad->goal || squad->goal->destination) return w_splat(squad->goal != NULL);
    const throng_awareness *awareness = &squad->def->behaviour.awareness;
    wide rate =
        w_select(wi_has_bits(agents->status, STATUS_SEES_TARGET), w_splat(1 / max_float(awareness->rise_time, 1e-4f)),
                 w_splat(-1 / max_float(awareness->decay_time, 1e-4f)));
    return w_clamp(w_add(agents->awareness, w_mul(rate, agents->seconds)), 0, 1);
}

FORCE_INLINE void notice_goal(const squad *squad, lanes *agents)
{
    const throng_awareness *awareness = &squad->def->behaviour.awareness;
    wide_mask sees = wm_splat(squad->goal != NULL);
    if (squad->goal && !squad->goal->destination) {
        sees = wm_not(w_above(agents->distance, awareness->sight_distance));
        if (awareness->walls_block_sight && squad->step->navigator)
            sees = wm_and_not(sees, wi_has_bits(agents->flags, STEERING_TARGET_HIDDEN));
    }
    agents->status = wi_put_flag(agents->status, STATUS_SEES_TARGET, sees);
    agents->interest = next_awareness(squad, agents);
}

// Replaces the straight way by the field's, for agents that are not yet near their goal.
static inline void follow_route(squad *squad)
{
    const flow_field *flow =
        squad->goal ? thg_crowd_flow_field(squad->step, status_goal_slot(squad->status), squad->def) : NULL;
    NOTE(squad, zone, ZONE_NO_FIELD);
    if (!flow) return;
    int32_t x[SQUAD_SIZE], z[SQUAD_SIZE], zone[SQUAD_SIZE];
    float y[SQUAD_SIZE], radius[SQUAD_SIZE], way_x[SQUAD_SIZE], way_z[SQUAD_SIZE], distance[SQUAD_SIZE];
    FOR_EACH_VECTOR(squad) {
        int32_t first = first_agent(squad, agents);
        wi_store(x + first, agents->x);
        wi_store(z + first, agents->z);
        w_store(y + first, agents->y);
        w_store(radius + first, w_splat(squad->def->radius));
    }
    thg_field_guide_bodies(
        flow, (body_span){.count = squad->count, .x = x, .z = z, .y = y, .radius = radius},
        (guidance_span){.direction_x = way_x, .direction_z = way_z, .distance = distance, .zone = zone});
    for (int32_t i = squad->count; i % LANES; i++) {
        way_x[i] = way_x[i - 1];
        way_z[i] = way_z[i - 1];
        distance[i] = distance[i - 1];
        zone[i] = zone[i - 1];
    }
    NOTE(squad, zone, zone[0]);
    FOR_EACH_VECTOR(squad) {
        int32_t first = first_agent(squad, agents);
        wide_mask at_link = wi_is(wi_load(zone + first), ZONE_LINK),
                  on_route = wm_or(at_link, wi_is(wi_load(zone + first), ZONE_FIELD));
        agents->flags = wi_put_flag(agents->flags, STEERING_EVENT_AT_LINK, at_link);
        agents->no_route = wi_is(wi_load(zone + first), ZONE_NO_ROUTE);
        // Those who can get over a wall make straight for it.
        if (squad->def->flying || squad->settings->stacking.enabled) {
            wide_mask lost = wm_or(agents->no_route, wi_is(wi_load(zone + first), ZONE_NO_FIELD));
            agents->flags = wi_put_flag(agents->flags, STEERING_OFF_ROUTE, lost);
            agents->no_route = wm_splat(false);
        }
        agents->way = w2_select(wm_or(on_route, agents->no_route),
                                (wide2){w_load(way_x + first), w_load(way_z + first)}, agents->way);
        // A field that is being rebuilt may lead to where the goal was.
        wide routed = w_select(on_route, w_max(w_load(distance + first), agents->distance), agents->distance);
        agents->distance = w_select(agents->no_route, w_load(distance + first), routed);
    }
}

#endif
