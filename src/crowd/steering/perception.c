// What agents learn from beyond their neighbours: whether a wall hides their target, where their group is, and who
// still sees the target. It is too slow for every step, so each agent does it a few times a second.
#include "crowd/crowd.h"

#define SURVEY_INTERVAL 0.2f
// The pull reaches full strength this share of its radius from the group's mean.
#define FULL_PULL 0.25f
enum { SURVEY_GRAIN = 64, FOLLOW_SAMPLES = 24, MAX_RUNS = 128 };

typedef struct company {
    int32_t count;
    vec2 offset, heading; // sums
} company;

// Sums over an even sample of the agents within a radius whose status matches `self`'s goal and has `required`.
static company sample_company(const crowd *crowd, const body *self, float radius, int32_t limit, uint32_t required)
{
    slot_range runs[MAX_RUNS];
    int32_t run_count = 0, candidates = 0;
    for (grid_iterator walk = thg_grid_iterator_start(&crowd->grid, body_place(self), radius);
         run_count < MAX_RUNS && thg_grid_iterator_next(&walk);) {
        if (walk.begin < walk.end) runs[run_count++] = (slot_range){walk.begin, walk.end};
        candidates += walk.end - walk.begin;
    }

    company found = {0};
    uint32_t wanted = (self->status & STATUS_GOAL) | required;
    float height = crowd->archetypes.shapes[body_archetype(self)].height;
    int32_t stride = max_int((candidates + limit - 1) / limit, 1), skip = (int32_t)(self->index % (uint32_t)stride);
    for (int32_t run = 0; run < run_count; run++) {
        int32_t slot = runs[run].begin + skip;
        for (; slot < runs[run].end; slot += stride) {
            const body *other = &crowd->agents.before.bodies[crowd->grid.order[slot]];
            vec2 offset = world_pos_delta(body_place(self), body_place(other));
            if (other == self || (other->status & (STATUS_GOAL | required)) != wanted ||
                vec2_dot(offset, offset) > radius * radius || fabsf(other->y - self->y) > height)
                continue;
            found.count++;
            found.offset = vec2_add(found.offset, offset);
            found.heading = vec2_add(found.heading, unpack_vec2(other->heading));
        }
        skip = slot - runs[run].end;
    }
    return found;
}

static uint32_t group_pull(const crowd *crowd, const body *self, const throng_group_pull_behaviour *pull)
{
    company group = sample_company(crowd, self, pull->radius, pull->sample_limit, 0);
    if (!group.count) return 0;
    float strength = vec2_length(group.offset) / ((float)group.count * pull->radius * FULL_PULL);
    return pack_vec2(vec2_scale(vec2_normalize(group.offset), min_float(strength, 1)));
}

// After those who see the target, along their way, and toward where it was last seen.
static uint32_t way_to_follow(const crowd *crowd, const body *self, const throng_awareness *awareness)
{
    company leaders = sample_company(crowd, self, awareness->follow_radius, FOLLOW_SAMPLES, STATUS_SEES_TARGET);
    if (!leaders.count) return 0;
    vec2 way = vec2_add(vec2_normalize(leaders.offset), vec2_normalize(leaders.heading));
    ground_point seen = crowd->agents.target_last_seen[self->index];
    if (seen.x != NOWHERE)
        way = vec2_add(
            way, vec2_scale(vec2_normalize(world_pos_delta(body_place(self), (world_pos){seen.x, seen.z, 0})), 0.5f));
    return pack_vec2(vec2_normalize(way));
}

static void look_for_goal(const crowd_step *step, const body *self, steering_state *mind, world_pos goal, float sight)
{
    bool hidden = vec2_length(world_pos_delta(body_place(self), goal)) > sight ||
                  !thg_navigator_line_is_clear(step->navigator, body_place(self), goal, 0);
    mind->flags = (mind->flags & ~(uint32_t)STEERING_TARGET_HIDDEN) | (hidden ? STEERING_TARGET_HIDDEN : 0);
}

static void survey_slots(crowd *crowd, const crowd_step *step, slot_range slots)
{
    agents *agents = &crowd->agents;
    for (int32_t slot = slots.begin; slot < slots.end; slot++) {
        const body *self = &agents->before.bodies[crowd->grid.order[slot]];
        steering_state *mind = &agents->before.steering_states[crowd->grid.order[slot]];
        // One that sleeps for want of anything to do still keeps watch.
        if ((self->status & (STATUS_SETTLED | STATUS_HOLDING)) || ((self->status & STATUS_ASLEEP) && self->heading))
            continue;
        const throng_behaviour_profile *profile = &crowd->archetypes.items[body_archetype(self)].def.behaviour;
        if (behaviour_runs(crowd, profile, THRONG_BEHAVIOUR_GROUP_PULL) &&
            steering_field(mind, STEERING_TIER_SHIFT) == THRONG_LOD_FULL)
            agents->perceptions[self->index].group_pull = group_pull(crowd, self, &profile->group_pull);
        if (!(self->status & STATUS_GOAL)) continue;

        world_pos goal = goal_sight_point(&crowd->targets, goal_of(&crowd->targets, self), body_place(self));
        const throng_awareness *awareness = &profile->awareness;
        if (awareness->walls_block_sight && step->navigator)
            look_for_goal(step, self, mind, goal, awareness->sight_distance);
        if (!awareness->follow_crowd) continue;
        bool sees = self->status & STATUS_SEES_TARGET;
        if (sees) agents->target_last_seen[self->index] = (ground_point){goal.x, goal.z};
        agents->perceptions[self->index].follow_direction = sees ? 0 : way_to_follow(crowd, self, awareness);
    }
}

void thg_crowd_update_perception(crowd *crowd, const crowd_step *step)
{
    bool wanted = false;
    for (int32_t i = 0; i < crowd->archetypes.count && !wanted; i++) {
        const throng_behaviour_profile *profile = &crowd->archetypes.items[i].def.behaviour;
        wanted = crowd->archetypes.items[i].population &&
                 (behaviour_runs(crowd, profile, THRONG_BEHAVIOUR_GROUP_PULL) || profile->awareness.follow_crowd ||
                  profile->awareness.walls_block_sight);
    }
    if (wanted)
        thg_crowd_parallel_for(crowd, step, thg_slots_due(crowd->agents.count, SURVEY_INTERVAL, step), SURVEY_GRAIN,
                               survey_slots);
}
