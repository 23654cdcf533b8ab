// What agents learn from beyond their neighbours: whether a wall hides their target, where their group is, and which
// agents still see the target. That is too slow for every step, so each agent does it a few times a second.
#include "crowd/crowd.h"

// Seconds between an agent's updates.
#define PERCEPTION_INTERVAL 0.2f
// Group pull reaches full strength at this share of its radius from the group's mean position.
#define FULL_PULL 0.25f
enum { PERCEPTION_GRAIN = 64, FOLLOW_SAMPLES = 24 };

typedef struct group_sample {
    int32_t count;
    vec2 offset, heading; // Sums, over the agents counted.
} group_sample;

// Sums over an even sample of the agents within a radius that have `self`'s goal and the `required` status bits.
static group_sample sample_group(const crowd *crowd, const body *self, float radius, int32_t limit, uint32_t required)
{
    const grid_iterator start = thg_grid_iterator_start(&crowd->grid, body_place(self), radius);
    int32_t candidates = 0;
    for (grid_iterator run = start; thg_grid_iterator_next(&run);) candidates += run.end - run.begin;

    group_sample found = {0};
    uint32_t wanted_status = (self->status & STATUS_GOAL) | required;
    float height = crowd->archetypes.shapes[body_archetype(self)].height;
    int32_t stride = max_int((candidates + limit - 1) / limit, 1), skip = (int32_t)(self->index % (uint32_t)stride);
    for (grid_iterator run = start; thg_grid_iterator_next(&run);) {
        int32_t slot = run.begin + skip;
        for (; slot < run.end; slot += stride) {
            const body *other = &crowd->agents.before.bodies[crowd->grid.order[slot]];
            vec2 offset = world_pos_delta(body_place(self), body_place(other));
            if (other == self || (other->status & (STATUS_GOAL | required)) != wanted_status ||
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

static void update_line_of_sight(const crowd_step *step, const body *self, steering_state *steering, world_pos goal,
                                 float sight)
{
    bool hidden = vec2_length(world_pos_delta(body_place(self), goal)) > sight ||
                  !thg_navigator_line_is_clear(step->navigator, body_place(self), goal, 0);
    steering->flags = (steering->flags & ~(uint32_t)STEERING_TARGET_HIDDEN) | (hidden ? STEERING_TARGET_HIDDEN : 0);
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

        world_pos goal = goal_sight_point(&crowd->targets, goal_of(&crowd->targets, self), body_place(self));
        const throng_awareness *awareness = &profile->awareness;
        if (awareness->walls_block_sight && step->navigator)
            update_line_of_sight(step, self, steering, goal, awareness->sight_distance);
        if (!awareness->follow_crowd) continue;
        bool sees = self->status & STATUS_SEES_TARGET;
        if (sees) agents->target_last_seen[self->index] = (ground_point){goal.x, goal.z};
        agents->perceptions[self->index].follow_direction = sees ? 0 : find_follow_direction(crowd, self, awareness);
    }
}

void thg_crowd_update_perception(crowd *crowd, const crowd_step *step)
{
    bool is_needed = false;
    for (int32_t i = 0; i < crowd->archetypes.count && !is_needed; i++) {
        const throng_behaviour_profile *profile = &crowd->archetypes.items[i].def.behaviour;
        is_needed = crowd->archetypes.items[i].population &&
                    (behaviour_runs(crowd, i, THRONG_BEHAVIOUR_GROUP_PULL) || profile->awareness.follow_crowd ||
                     profile->awareness.walls_block_sight);
    }
    if (is_needed)
        thg_crowd_parallel_for(crowd, step, thg_slots_due(crowd->agents.count, PERCEPTION_INTERVAL, step),
                               PERCEPTION_GRAIN, update_perception_in_range);
}
