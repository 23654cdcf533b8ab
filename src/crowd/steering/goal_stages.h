// The first stages of an update: where an agent's goal is, its level of detail, whether it is aware of the goal, and
// which way the flow field leads.
#ifndef THRONG_CROWD_STEERING_GOAL_STAGES_H
#define THRONG_CROWD_STEERING_GOAL_STAGES_H

#include "crowd/steering/simd_batch.h"
#include "crowd/targets/sight.h"

// Seconds between the wake checks of a sleeping agent.
#define SLEEP_CHECK_INTERVAL 0.07f
// Agents in one band of Z, 8 m wide, update in the same step, so that their contacts are mutual.
enum { BAND_SHIFT = 19, MAX_INTERVAL_STEPS = 256 };

// Locates a goal that is a box or a group of targets, by its nearest part. A part whose radius differs from the goal's
// counts as nearer or farther by the difference.
static inline void locate_nearest_part(const simd_batch *batch, agent_lanes *agents)
{
    const outline *parts = batch->crowd->targets.parts.items + batch->goal->first_part;
    agents->distance = w_splat(1e30f);
    for (const outline *part = parts; part < parts + batch->goal->part_count; part++) {
        wide2 offset = offset_to(agents, wi_splat(part->centre.x), wi_splat(part->centre.z));
        wide2 forward = w2_splat(part->forward), right = w2_splat((vec2){part->forward.z, -part->forward.x});
        // The offset to the nearest point of the rectangle, along each of its axes: d - clamp(d, -half, half)
        wide across = w2_dot(offset, right), along = w2_dot(offset, forward);
        offset = w2_add(w2_mul(right, w_sub(across, w_clamp(across, -part->half_extents.x, part->half_extents.x))),
                        w2_mul(forward, w_sub(along, w_clamp(along, -part->half_extents.z, part->half_extents.z))));
        // distance = max(|offset| + goal.radius - part.radius, 0)
        wide distance = w_at_least(w_add_scalar(w2_length(offset), batch->goal->radius - part->radius), 0);
        agents->to_goal = w2_select(w_less(distance, agents->distance), offset, agents->to_goal);
        agents->distance = w_min(distance, agents->distance);
    }
    agents->goal_direction = agents->route_direction = w2_normalize(agents->to_goal);
    TRACE(batch, goal_distance, agents->distance);
}

// Sets the straight offset, direction and distance to the goal. They are zero when there is no goal.
FORCE_INLINE void locate_goal(const simd_batch *batch, agent_lanes *agents)
{
    const goal *goal = batch->goal;
    agents->on_route = agents->no_route = agents->following = agents->pressing = wm_splat(false);
    agents->to_goal = agents->goal_direction = agents->route_direction = w2_zero();
    agents->distance = agents->standoff_distance = w_zero();
    if (!goal) return;
    if (UNLIKELY(goal->part_count)) {
        locate_nearest_part(batch, agents);
        return;
    }
    agents->to_goal = offset_to(agents, wi_splat(goal->position.x), wi_splat(goal->position.z));
    agents->distance = w2_length(agents->to_goal);
    agents->goal_direction = agents->route_direction = w2_normalize_by(agents->to_goal, agents->distance);
    TRACE(batch, goal_distance, agents->distance);
}

// An interval as the nearest number of steps that is a power of two.
static inline int32_t interval_in_steps(float interval, float timestep)
{
    int32_t steps = 1;
    while (steps < MAX_INTERVAL_STEPS && (float)steps * 1.414f * timestep < interval) steps *= 2;
    return steps;
}

// The level of detail, by the distance to the goal or the nearest point of interest.
FORCE_INLINE wide_int choose_tier(const simd_batch *batch, const agent_lanes *agents)
{
    const throng_lod_settings *lod = &batch->settings->lod;
    const crowd *crowd = batch->crowd;
    if (!lod->enabled || (!batch->goal && !crowd->point_of_interest_count)) return wi_splat(THRONG_LOD_FULL);
    wide nearest = batch->goal ? w_mul(agents->distance, agents->distance) : w_splat(1e30f);
    for (int32_t i = 0; i < crowd->point_of_interest_count; i++) {
        wide2 offset =
            offset_to(agents, wi_splat(crowd->points_of_interest[i].x), wi_splat(crowd->points_of_interest[i].z));
        nearest = w_min(nearest, w2_dot(offset, offset));
    }
    wide_int was = flags_field(agents, STEERING_TIER_SHIFT), tier = wi_splat(THRONG_LOD_FULL);
    const float boundaries[] = {lod->reduced_distance, lod->cheap_distance};
    for (int32_t lower = THRONG_LOD_REDUCED; lower <= THRONG_LOD_CHEAP; lower++) {
        // boundary = distance of the tier + (was < lower ? hysteresis : 0)
        wide boundary =
            w_add_scalar(w_keep_if(wi_less(was, wi_splat(lower)), w_splat(lod->hysteresis)), boundaries[lower - 1]);
        tier = wi_select(w_less(w_mul(boundary, boundary), nearest), wi_splat(lower), tier);
    }
    return tier;
}

// Sets each agent's tier, and the wait until its next update. `intervals` has each tier's steps, as a power of two.
FORCE_INLINE void schedule_update(const simd_batch *batch, agent_lanes *agents, const int32_t intervals[3])
{
    agents->tier = choose_tier(batch, agents);
    // last = intervals[tier] - 1
    // wait = last - ((band of z + step number) & last)
    wide_int last = wi_select(
        wi_is(agents->tier, THRONG_LOD_CHEAP), wi_splat(intervals[2] - 1),
        wi_select(wi_is(agents->tier, THRONG_LOD_REDUCED), wi_splat(intervals[1] - 1), wi_splat(intervals[0] - 1)));
    wide_int phase =
        wi_add(wi_shift_right(agents->z, BAND_SHIFT), wi_splat((int32_t)(batch->step->number % MAX_INTERVAL_STEPS)));
    wide_int wait = wi_sub(last, wi_and(phase, last));
    put_flags_field(agents, STEERING_TIER_SHIFT, agents->tier);
    agents->flags = wi_or(wi_mask(agents->flags, ~(uint32_t)STEERING_WAIT_STEPS), wait);
    agents->interval = w_scale(w_add_scalar(w_from_int(wait), 1), batch->settings->timestep);
}

// Loads a batch, and gives each agent its goal, its tier and the time to its next update.
static inline void load_and_assign_lod(simd_batch *batch)
{
    const throng_settings *settings = batch->settings;
    float least = batch->status & STATUS_ASLEEP ? SLEEP_CHECK_INTERVAL : 0;
    const int32_t intervals[] = {
        interval_in_steps(least, settings->timestep),
        interval_in_steps(max_float(least, settings->lod.reduced_interval), settings->timestep),
        interval_in_steps(max_float(2 * least, settings->lod.cheap_interval), settings->timestep)};
    FOR_EACH_VECTOR(batch) {
        load_agents(batch, agents);
        locate_goal(batch, agents);
        schedule_update(batch, agents, intervals);
        agents->max_speed = trait_value(batch, agents, TRAIT_MAX_SPEED);
    }
}

// The awareness that an agent will have at its next update. A destination needs no awareness, so that is 1.
FORCE_INLINE wide next_awareness(const simd_batch *batch, const agent_lanes *agents)
{
    if (!batch->goal && (batch->status & STATUS_FIGHTING)) return agents->awareness;
    if (!batch->goal || batch->goal->destination) return w_splat(batch->goal != NULL);
    const throng_awareness *awareness = &batch->def->behaviour.awareness;
    // clamp(awareness + (sees ? 1 / rise_time : -1 / decay_time) * interval, 0, 1)
    wide rate =
        w_select(wi_has_bits(agents->status, STATUS_SEES_TARGET), w_splat(1 / max_float(awareness->rise_time, 1e-4f)),
                 w_splat(-1 / max_float(awareness->decay_time, 1e-4f)));
    return w_clamp(w_add(agents->awareness, w_mul(rate, agents->interval)), 0, 1);
}

// The agents whose target override is their goal. They know where it is without seeing it.
static inline wide_mask is_sent_to_goal(const simd_batch *batch, const agent_lanes *agents)
{
    wide_int index, generation;
    gather_pairs(batch, agents, batch->crowd->agents.target_overrides, &index, &generation);
    return wm_and(wi_is(index, batch->goal->id.index), wi_is(generation, batch->goal->id.generation));
}

// Decides whether each agent sees its goal, and sets the awareness that this update acts on.
FORCE_INLINE void update_awareness(const simd_batch *batch, agent_lanes *agents)
{
    const throng_awareness *awareness = &batch->def->behaviour.awareness;
    wide_mask sees = wm_splat(batch->goal != NULL || batch_shoots(batch));
    if (batch->goal && !batch->goal->destination) {
        sees = wm_not(w_above(agents->distance, awareness->sight_distance));
        if (needs_sight_test(&batch->def->behaviour, batch->step))
            sees = wm_and_not(sees, wi_has_bits(agents->flags, STEERING_TARGET_HIDDEN));
        if (wm_any(wm_not(sees))) sees = wm_or(sees, is_sent_to_goal(batch, agents));
    }
    agents->status = wi_put_flag(agents->status, STATUS_SEES_TARGET, sees);
    agents->effective_awareness = next_awareness(batch, agents);
}

// How far above or below each agent the goal is, or 0 when that is less than the agent's height. Until a field tells
// the way, it keeps an agent from arriving on the wrong floor.
FORCE_INLINE wide floors_apart(const simd_batch *batch, const agent_lanes *agents)
{
    wide apart = w_abs(w_add_scalar(agents->y, -batch->goal->position.y));
    return w_keep_if(w_less(agents->shape.height, apart), apart);
}

// Has a flow field, which may be null, guide a span of agents. Without a field they get ZONE_NO_FIELD.
static inline void guide_agents(const flow_field *flow, body_span bodies, guidance_span guidance)
{
    if (flow) thg_field_guide_bodies(flow, bodies, guidance);
    for (int32_t i = 0; !flow && i < bodies.count; i++) {
        guidance.direction_x[i] = guidance.direction_z[i] = guidance.distance[i] = 0;
        guidance.zone[i] = ZONE_NO_FIELD;
    }
}

// Finds the field that each agent of a batch follows. Returns whether they all follow the same one.
static inline bool find_fields(const simd_batch *batch, const flow_field *fields[BATCH_SIZE])
{
    // Each entry remembers the field of the last archetype whose index it shares the low bits of.
    enum { REMEMBERED = 16 };
    int32_t archetypes[REMEMBERED];
    const flow_field *remembered[REMEMBERED] = {0};
    memset(archetypes, -1, sizeof archetypes);
    bool is_one_field = true;
    for (int32_t i = 0; i < batch->count; i++) {
        int32_t archetype = body_archetype(batch_body(batch, i)), entry = archetype & (REMEMBERED - 1);
        if (archetypes[entry] != archetype)
            remembered[entry] =
                thg_crowd_flow_field(batch->step, batch->goal_slot, &batch->crowd->archetypes.items[archetype].def);
        archetypes[entry] = archetype;
        fields[i] = remembered[entry];
        is_one_field &= fields[i] == fields[0];
    }
    return is_one_field;
}

// Guides a batch of several archetypes, which may follow different fields, one field after another.
static NO_INLINE void guide_mixed_agents(const simd_batch *batch, body_span bodies, guidance_span guidance)
{
    const flow_field *fields[BATCH_SIZE] = {0};
    if (find_fields(batch, fields)) {
        guide_agents(fields[0], bodies, guidance);
        return;
    }
    int32_t x[BATCH_SIZE], z[BATCH_SIZE], zone[BATCH_SIZE], members[BATCH_SIZE] = {0}, unguided[BATCH_SIZE];
    float y[BATCH_SIZE], radius[BATCH_SIZE], way_x[BATCH_SIZE], way_z[BATCH_SIZE], distance[BATCH_SIZE];
    for (int32_t i = 0; i < BATCH_SIZE; i++) unguided[i] = i;
    for (int32_t remaining = bodies.count, left; remaining > 0; remaining = left) {
        const flow_field *field = fields[unguided[0]];
        int32_t count = left = 0;
        for (int32_t i = 0; i < remaining; i++) {
            int32_t agent = members[count] = unguided[left] = unguided[i];
            count += fields[agent] == field;
            left += fields[agent] != field;
        }
        for (int32_t i = 0; i < count; i++) {
            // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): a batch has at least one vector, which fills it
            x[i] = bodies.x[members[i]];
            z[i] = bodies.z[members[i]];
            y[i] = bodies.y[members[i]];
            radius[i] = bodies.radius[members[i]];
        }
        guide_agents(field, (body_span){.count = count, .x = x, .z = z, .y = y, .radius = radius},
                     (guidance_span){.direction_x = way_x, .direction_z = way_z, .distance = distance, .zone = zone});
        for (int32_t i = 0; i < count; i++) {
            guidance.direction_x[members[i]] = way_x[i];
            guidance.direction_z[members[i]] = way_z[i];
            guidance.distance[members[i]] = distance[i];
            guidance.zone[members[i]] = zone[i];
        }
    }
}

// Replaces the straight direction and distance by the flow field's, for agents that are not yet near their goal.
static inline void follow_route(simd_batch *batch)
{
    TRACE(batch, zone, ZONE_NO_FIELD);
    if (!batch->goal || !batch->step->navigator || !batch->settings->navigation.enabled ||
        batch->def->behaviour.ignore_routes)
        return;
    int32_t x[BATCH_SIZE], z[BATCH_SIZE], zone[BATCH_SIZE];
    float y[BATCH_SIZE], radius[BATCH_SIZE], way_x[BATCH_SIZE], way_z[BATCH_SIZE], distance[BATCH_SIZE];
    FOR_EACH_VECTOR(batch) {
        int32_t first = first_agent(batch, agents);
        wi_store(x + first, agents->x);
        wi_store(z + first, agents->z);
        w_store(y + first, agents->y);
        w_store(radius + first, agents->shape.radius);
    }
    body_span bodies = {.count = batch->count, .x = x, .z = z, .y = y, .radius = radius};
    guidance_span guidance = {.direction_x = way_x, .direction_z = way_z, .distance = distance, .zone = zone};
    if (batch->is_one_archetype)
        guide_agents(thg_crowd_flow_field(batch->step, batch->goal_slot, batch->def), bodies, guidance);
    else
        guide_mixed_agents(batch, bodies, guidance);
    for (int32_t i = batch->count; i % LANES; i++) {
        way_x[i] = way_x[i - 1];
        way_z[i] = way_z[i - 1];
        distance[i] = distance[i - 1];
        zone[i] = zone[i - 1];
    }
    TRACE(batch, zone, zone[0]);
    FOR_EACH_VECTOR(batch) {
        int32_t first = first_agent(batch, agents);
        wide_mask at_link = wi_is(wi_load(zone + first), ZONE_LINK),
                  on_route = wm_or(at_link, wi_is(wi_load(zone + first), ZONE_FIELD));
        agents->flags = wi_put_flag(agents->flags, STEERING_EVENT_AT_LINK, at_link);
        agents->on_route = on_route;
        agents->no_route = wi_is(wi_load(zone + first), ZONE_NO_ROUTE);
        // Flyers head straight for the goal when no route leads there.
        if (batch->def->flying) {
            wide_mask lost = wm_or(agents->no_route, wi_is(wi_load(zone + first), ZONE_NO_FIELD));
            agents->flags = wi_put_flag(agents->flags, STEERING_OFF_ROUTE, lost);
            agents->no_route = wm_splat(false);
        }
        agents->route_direction =
            w2_select(wm_or(on_route, agents->no_route), (wide2){w_load(way_x + first), w_load(way_z + first)},
                      agents->route_direction);
        // A field that is being rebuilt may lead to where the goal was, so the straight distance is a lower bound.
        // That is not so for a destination in a wall, whose routes end short of it.
        wide least = batch->goal->destination && !batch->goal->part_count ? w_zero() : agents->distance;
        wide routed = w_select(on_route, w_max(w_load(distance + first), least), agents->distance);
        agents->distance = w_select(agents->no_route, w_load(distance + first), routed);
        wide_mask unknown = wi_is(wi_load(zone + first), ZONE_NO_FIELD);
        if (UNLIKELY(wm_any(unknown)))
            agents->distance = w_max(agents->distance, w_keep_if(unknown, floors_apart(batch, agents)));
    }
}

#endif
