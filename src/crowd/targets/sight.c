// The test of whether an agent sees a goal, which perception, goal selection and noises share.
#include "crowd/targets/sight.h"

// Above this awareness, an agent keeps track of its prey all round.
#define TRACKING_AWARENESS 0.5f

bool thg_goal_is_in_sight(const crowd *crowd, const crowd_step *step, const body *body, const steering_state *steering,
                          int32_t goal_slot)
{
    const goal *goal = goal_in_slot(&crowd->targets, goal_slot);
    const throng_awareness *awareness = &crowd->archetypes.items[body_archetype(body)].def.behaviour.awareness;
    world_pos from = body_place(body), to = goal_sight_point(&crowd->targets, goal, from);
    if (vec2_length(world_pos_delta(from, to)) > awareness->sight_distance) return false;
    bool is_tracked = goal_slot == status_goal_slot(body->status) && steering_awareness(steering) > TRACKING_AWARENESS;
    if (!goal->destination &&
        !((is_tracked || is_in_sight_cone(awareness, body, steering, to)) && leash_allows_prey(crowd, body, goal, to)))
        return false;
    return !awareness->walls_block_sight || !step->navigator ||
           thg_navigator_line_is_clear(step->navigator, from, to, 0);
}

bool thg_crowd_sees_goal(const crowd *crowd, const crowd_step *step, const body *body, int32_t goal_slot)
{
    const steering_state *steering = &crowd->agents.now.steering_states[body - crowd->agents.now.bodies];
    return goal_slot >= 0 && thg_goal_is_in_sight(crowd, step, body, steering, goal_slot);
}
