// What agents learn from beyond their neighbours: whether their target is hidden, where their group is, and which
// agents still see the target or are aware of it. That is too slow for every step, so each agent does it a few times a
// second.
#include "base/hash.h"
#include "crowd/targets/sight.h"

// Seconds between an agent's updates.
#define PERCEPTION_INTERVAL 0.2f
// Group pull reaches full strength at this share of its radius from the group's mean position.
#define FULL_PULL 0.25f
// The awareness that is lost in passing from one agent to the next, so that no group keeps itself aware.
#define SPREAD_LOSS 0.02f
enum { PERCEPTION_GRAIN = 64, FOLLOW_SAMPLES = 24, SPREAD_SAMPLES = 32, APPLYING_GRAIN = 8192 };

typedef struct group_sample {
    int32_t count;
    vec2 offset, heading; // Sums, over the agents counted.
} group_sample;

// Sums over an even sample of the agents within a radius that have `self`'s goal and the `required` status bits. A
// fighter has none of those.
static group_sample sample_group(const crowd *crowd, const body *self, float radius, int32_t limit, uint32_t required)
{
    const grid_iterator start = thg_grid_iterator_start(&crowd->grid, body_place(self), radius);
    int32_t candidates = 0;
    for (grid_iterator run = start; thg_grid_iterator_next(&run);) candidates += run.end - run.begin;

    group_sample found = {0};
    uint32_t wanted_status = (self->status & STATUS_GOAL) | required;
    uint32_t tested_status = STATUS_GOAL | (required ? required | STATUS_FIGHTING : 0);
    float height = crowd->archetypes.shapes[body_archetype(self)].height;
    int32_t stride = max_int((candidates + limit - 1) / limit, 1), skip = (int32_t)(self->index % (uint32_t)stride);
    for (grid_iterator run = start; thg_grid_iterator_next(&run);) {
        int32_t slot = run.begin + skip;
        for (; slot < run.end; slot += stride) {
            const body *other = &crowd->agents.before.bodies[crowd->grid.order[slot]];
            vec2 offset = world_pos_delta(body_place(self), body_place(other));
            if (other == self || (other->status & tested_status) != wanted_status ||
                vec2_dot(offset, offset) > radius * radius || fabsf(other->y - self->y) > height)
                continue;
            found.count++;
            found.offset = vec2_add(found.offset, offset);
            found.heading = vec2_add(found.heading, unpack_vec2(other->heading));
        }
        skip = slot - run.end;
    }
    return found;
}

// The packed pull toward the mean position of nearby agents with the same goal.
static uint32_t find_group_pull(const crowd *crowd, const body *self, const throng_group_pull_behaviour *pull)
{
    group_sample group = sample_group(crowd, self, pull->radius, pull->sample_limit, 0);
    if (!group.count) return 0;
    float strength = vec2_length(group.offset) / ((float)group.count * pull->radius * FULL_PULL);
    return pack_vec2(vec2_scale(vec2_normalize(group.offset), min_float(strength, 1)));
}

// The packed direction for an agent that has lost its target. It blends the way to the agents that see the target,
// their heading, and the way to where the target was last seen.
static uint32_t find_follow_direction(const crowd *crowd, const body *self, const throng_awareness *awareness)
{
    group_sample leaders = sample_group(crowd, self, awareness->follow_radius, FOLLOW_SAMPLES, STATUS_SEES_TARGET);
    if (!leaders.count) return 0;
    vec2 way = vec2_add(vec2_normalize(leaders.offset), vec2_normalize(leaders.heading));
    ground_point seen = crowd->agents.target_last_seen[self->index];
    if (seen.x != NOWHERE)
        way = vec2_add(
            way, vec2_scale(vec2_normalize(world_pos_delta(body_place(self), (world_pos){seen.x, seen.z, 0})), 0.5f));
    return pack_vec2(vec2_normalize(way));
}

// The awareness that an agent catches from the most aware of an even sample of its neighbours, or 0.
static float catch_awareness(const crowd *crowd, const crowd_step *step, const body *self,
                             const throng_awareness *awareness)
{
    const sorted_arrays before = crowd->agents.before;
    float radius = awareness->spread_radius, most = 0;
    const grid_iterator start = thg_grid_iterator_start(&crowd->grid, body_place(self), radius);
    int32_t candidates = 0;
    for (grid_iterator run = start; thg_grid_iterator_next(&run);) candidates += run.end - run.begin;
    // The sample changes from one update to the next, so that one aware agent among many is found in the end.
    int32_t stride = max_int((candidates + SPREAD_SAMPLES - 1) / SPREAD_SAMPLES, 1);
    int32_t skip =
        (int32_t)(random_bits(crowd->salts[RANDOM_GAMEPLAY], self->index, step->number, 0) % (uint32_t)stride);
    const body *source = NULL;
    for (grid_iterator run = start; thg_grid_iterator_next(&run);) {
        int32_t slot = run.begin + skip;
        for (; slot < run.end; slot += stride) {
            const body *other = &before.bodies[crowd->grid.order[slot]];
            float its = steering_awareness(&before.steering_states[crowd->grid.order[slot]]);
            if (its <= most || other == self || ((other->status ^ self->status) & STATUS_GOAL) ||
                (other->status & STATUS_FIGHTING))
                continue;
            vec2 offset = world_pos_delta(body_place(self), body_place(other));
            if (vec3_length((vec3){offset.x, other->y - self->y, offset.z}) > radius) continue;
            most = its;
            source = other;
        }
        skip = slot - run.end;
    }
    if (!source || most <= SPREAD_LOSS) return 0;
    bool is_hidden = awareness->walls_block_sight && step->navigator &&
                     !thg_navigator_line_is_clear(step->navigator, body_place(self), body_place(source), 0);
    return is_hidden ? 0 : most - SPREAD_LOSS;
}

// Finds the awareness that each agent catches. Others are reading its own meanwhile, so the result waits in the agent's
// slot of `now`, which is free until the sweep.
static void find_caught_awareness(crowd *crowd, const crowd_step *step, slot_range slots)
{
    for (int32_t slot = slots.begin; slot < slots.end; slot++) {
        const body *self = &crowd->agents.before.bodies[crowd->grid.order[slot]];
        const throng_awareness *awareness = &crowd->archetypes.items[body_archetype(self)].def.behaviour.awareness;
        const goal *goal = goal_of(&crowd->targets, self);
        bool listens =
            awareness->spread_radius > 0 && goal && !goal->destination &&
            !(self->status & (STATUS_SEES_TARGET | STATUS_FIGHTING)) &&
            leash_allows_prey(crowd, self, goal, goal_nearest_point(&crowd->targets, goal, body_place(self)));
        steering_set_awareness(&crowd->agents.now.steering_states[slot],
                               listens ? catch_awareness(crowd, step, self, awareness) : 0);
    }
}

static void apply_caught_awareness(crowd *crowd, const crowd_step *step, slot_range slots)
{
    (void)step;
    for (int32_t slot = slots.begin; slot < slots.end; slot++) {
        steering_state *steering = &crowd->agents.before.steering_states[crowd->grid.order[slot]];
        float caught = steering_awareness(&crowd->agents.now.steering_states[slot]);
        if (caught > steering_awareness(steering)) steering_set_awareness(steering, caught);
    }
}

static void update_perception_in_range(crowd *crowd, const crowd_step *step, slot_range slots)
{
    agents *agents = &crowd->agents;
    for (int32_t slot = slots.begin; slot < slots.end; slot++) {
        const body *self = &agents->before.bodies[crowd->grid.order[slot]];
        steering_state *steering = &agents->before.steering_states[crowd->grid.order[slot]];
        // An agent that sleeps because it has nothing to do still looks for its target.
        if ((self->status & (STATUS_SETTLED | STATUS_HOLDING)) || ((self->status & STATUS_ASLEEP) && self->heading))
            continue;
        const throng_behaviour_profile *profile = &crowd->archetypes.items[body_archetype(self)].def.behaviour;
        if (behaviour_runs(crowd, body_archetype(self), THRONG_BEHAVIOUR_GROUP_PULL) &&
            steering_field(steering, STEERING_TIER_SHIFT) == THRONG_LOD_FULL)
            agents->perceptions[self->index].group_pull = find_group_pull(crowd, self, &profile->group_pull);
        if (!(self->status & STATUS_GOAL)) continue;

        const throng_awareness *awareness = &profile->awareness;
        if (needs_sight_test(profile, step)) {
            bool is_seen = thg_goal_is_in_sight(crowd, step, self, steering, status_goal_slot(self->status));
            steering->flags =
                (steering->flags & ~(uint32_t)STEERING_TARGET_HIDDEN) | (is_seen ? 0 : STEERING_TARGET_HIDDEN);
        }
        if (!awareness->follow_crowd) continue;
        const goal *prey = goal_of(&crowd->targets, self);
        world_pos goal = goal_sight_point(&crowd->targets, prey, body_place(self));
        bool sees = status_sees_target(self->status);
        if (sees) agents->target_last_seen[self->index] = (ground_point){goal.x, goal.z};
        agents->perceptions[self->index].follow_direction =
            sees || !leash_allows_prey(crowd, self, prey, goal) ? 0 : find_follow_direction(crowd, self, awareness);
    }
}

void thg_crowd_update_perception(crowd *crowd, const crowd_step *step)
{
    bool is_needed = false, spreads = false;
    for (int32_t i = 0; i < crowd->archetypes.count; i++) {
        const throng_behaviour_profile *profile = &crowd->archetypes.items[i].def.behaviour;
        if (!crowd->archetypes.items[i].population) continue;
        is_needed |= behaviour_runs(crowd, i, THRONG_BEHAVIOUR_GROUP_PULL) || profile->awareness.follow_crowd ||
                     needs_sight_test(profile, step);
        spreads |= profile->awareness.spread_radius > 0;
    }
    slot_range due = thg_slots_due(crowd->agents.count, PERCEPTION_INTERVAL, step);
    if (is_needed) thg_crowd_parallel_for(crowd, step, due, PERCEPTION_GRAIN, update_perception_in_range);
    if (!spreads) return;
    thg_crowd_parallel_for(crowd, step, due, PERCEPTION_GRAIN, find_caught_awareness);
    thg_crowd_parallel_for(crowd, step, due, APPLYING_GRAIN, apply_caught_awareness);
}
