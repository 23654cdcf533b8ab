// What limits an agent's sight besides its distance: a cone, walls and a leash.
#ifndef THRONG_CROWD_TARGETS_SIGHT_H
#define THRONG_CROWD_TARGETS_SIGHT_H

#include "crowd/crowd.h"

static inline bool has_sight_cone(const throng_awareness *awareness)
{
    return awareness->sight_cone_deg > 0 && awareness->sight_cone_deg < 360;
}

// Whether perception has to test if an agent's prey is hidden from it, and so keeps STEERING_TARGET_HIDDEN.
static inline bool needs_sight_test(const throng_behaviour_profile *profile, const crowd_step *step)
{
    return (profile->awareness.walls_block_sight && step->navigator) || has_sight_cone(&profile->awareness) ||
           profile->stance.leash > 0;
}

// Whether a point is within an agent's sight cone, on the ground plane. Without a cone, every point is.
static inline bool is_in_sight_cone(const throng_awareness *awareness, const body *body, const steering_state *steering,
                                    world_pos point)
{
    if (!has_sight_cone(awareness)) return true;
    vec2 offset = world_pos_delta(body_place(body), point);
    float cosine = thg_direction_of_yaw(awareness->sight_cone_deg * RADIANS_PER_DEGREE / 2).z;
    return vec2_dot(unpack_vec2(steering->facing), offset) >= cosine * vec2_length(offset);
}

// Whether an agent's leash lets it go for its prey at a point. A chase that has begun goes on to the leash's end.
static inline bool leash_allows_prey(const crowd *crowd, const body *body, const goal *prey, world_pos point)
{
    const leash *leash = find_leash(&crowd->leashes, &crowd->agents, body->index);
    const throng_archetype_def *def = &crowd->archetypes.items[body_archetype(body)].def;
    if (def->behaviour.stance.leash == 0) return true;
    float reach = def->behaviour.stance.leash + prey->radius + def->behaviour.approach.standoff;
    if (!leash) return vec2_length(world_pos_delta(body_place(body), point)) <= reach;
    return leash->state == LEASH_CHASING || is_near_post(leash, point, reach);
}

// Whether an agent sees a goal. One that is more than half aware of its own goal keeps track of it outside its cone.
bool thg_goal_is_in_sight(const crowd *crowd, const crowd_step *step, const body *body, const steering_state *steering,
                          int32_t goal_slot);

#endif
