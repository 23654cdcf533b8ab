// Tells the members of formations, and the agents that follow a victim, how to steer. steering/order_stage.h reads it.
#include "crowd/orders/formations.h"

// An agent closes on its place at this many times its distance from it, each second.
#define CLOSING_RATE 2.0f
// An agent that follows the route closes on its place more gently, since route lengths are only good to a cell.
#define ROUTE_CLOSING_RATE 0.8f
// An agent stands once it is within this many metres of a place that does not move.
#define STANDING_DISTANCE 0.08f
// A marching member looks for walls where its slot will be in this many seconds, at the formation's full pace.
#define LOOK_AHEAD_TIME 0.8f
// A member whose route to the guide is longer than this many times the straight line, plus the slack in metres, is on
// another storey or beyond a wall, however near its slot seems.
#define MAX_ROUTE_STRETCH 1.5f
#define ROUTE_SLACK 5.0f
// Seconds for which members coast while a new formation waits for its field.
#define MAX_COASTING_TIME 0.3f
// A hidden slot is approached backward along its own route, which is searched in strides of this many metres.
#define SEARCH_STRIDE 1.0f
enum { SEARCH_STRIDES = 12, GUIDANCE_GRAIN = 256 };

// An agent that is being guided.
typedef struct guided_agent {
    const crowd_step *step;
    const order *order;
    const throng_archetype_def *def;
    world_pos at;
    order_follower *follower;
} guided_agent;

float thg_distance_to_slot(const order_follower *follower)
{
    float straight = follower->flags & FOLLOWER_HAS_NO_ROOM ? 0 : vec2_length(follower->to_slot);
    return follower->flags & FOLLOWER_GOES_STRAIGHT ? straight : max_float(straight, follower->route_lag);
}

bool thg_find_slot(const crowd *crowd, const body *body, vec3 *position)
{
    const order *followed = agent_order(&crowd->targets, body);
    const formation *formation = followed ? formation_of(crowd, followed) : NULL;
    const order_follower *follower = find_follower(&crowd->targets, body->index);
    if (!formation || formation->phase < FORMATION_MARCHING ||
        (follower->flags & (FOLLOWER_HAS_SLOT | FOLLOWER_HAS_NO_ROOM)) != FOLLOWER_HAS_SLOT)
        return false;
    *position = world_pos_to_vec3(thg_slot_pose(formation, follower->offset).position);
    position->y = formation->phase == FORMATION_MARCHING ? body->y : follower->slot_y;
    return true;
}

static void look_for_marching_slot(const guided_agent *self, const formation *formation, slot_pose pose)
{
    order_follower *follower = self->follower;
    const formation_motion *motion = &formation->motion;
    float to_guide =
        thg_sample_order_route(self->step, self->order, self->def, self->at).distance - formation->remaining;
    follower->route_lag = to_guide - (vec2_length(offset_to_guide(formation)) - follower->offset.z);
    float straight = max_float(vec2_length(world_pos_delta(self->at, motion->guide)), -follower->offset.z);
    // A member that is ahead of its slot does not go back to it, so it looks on from where it is.
    float ahead = max_float(-follower->to_slot.z, 0);
    if (vec2_length(motion->velocity) > 0) ahead += LOOK_AHEAD_TIME * self->order->pace;
    world_pos aim = world_pos_moved(pose.position, vec2_scale(pose.heading, min_float(ahead, MAX_FORMATION_OFFSET)));
    put_follower_flag(follower, FOLLOWER_GOES_STRAIGHT,
                      to_guide <= MAX_ROUTE_STRETCH * straight + ROUTE_SLACK &&
                          thg_can_walk_straight(self->step, self->order, self->def, self->at, &aim));
}

static void guide_marching_member(const guided_agent *self, const formation *formation, slot_pose pose)
{
    order_follower *follower = self->follower;
    if (!(follower->flags & FOLLOWER_GOES_STRAIGHT)) {
        // Members go on freely while the guide is held, since it starts again from one that has got past it.
        bool guide_is_held =
            !formation->guide_is_done && formation->speed_share > 0 && vec2_length(offset_to_guide(formation)) < 1;
        float speed = vec2_length(formation->motion.velocity) + ROUTE_CLOSING_RATE * follower->route_lag;
        follower->route_speed = clamp_float(guide_is_held ? self->order->pace : speed, 0, SPEED_LIMIT);
        return;
    }
    vec2 velocity = vec2_add(to_heading_axes(pose.heading, pose.velocity), vec2_scale(follower->to_slot, CLOSING_RATE));
    bool slot_moves = vec2_length(pose.velocity) > 0.05f;
    // A member that is ahead of its slot waits for it to come up.
    if (slot_moves && vec2_dot(pose.velocity, pose.heading) > 0) {
        if (follower->to_slot.z < -2 * formation->spacing) velocity.x = 0;
        velocity.z = max_float(velocity.z, 0);
    }
    if (slot_moves || vec2_length(follower->to_slot) > STANDING_DISTANCE)
        follower->velocity = vec2_clamp_length(from_heading_axes(pose.heading, velocity), SPEED_LIMIT);
    if (vec2_length(follower->to_slot) < formation->spacing) follower->facing = pack_vec2(pose.heading);
}

// Whether an agent can walk straight to a point, and would be on that point's storey there.
static bool can_walk_to(const guided_agent *self, world_pos point)
{
    world_pos end = point;
    return thg_can_walk_straight(self->step, self->order, self->def, self->at, &end) &&
           fabsf(end.y - point.y) <= self->def->height;
}

// Looks for a final slot, or else for the first point that the agent can walk to on the slot's own route to the goal.
static void look_for_final_slot(const guided_agent *self, const formation *formation, world_pos slot)
{
    order_follower *follower = self->follower;
    bool is_found = false;
    follower->route_lag = thg_sample_order_route(self->step, self->order, self->def, self->at).distance -
                          formation->remaining - formation_radius(formation);
    world_pos point = slot;
    for (int32_t stride = 0; !(follower->flags & FOLLOWER_HAS_NO_ROOM) && stride <= SEARCH_STRIDES; stride++) {
        is_found = can_walk_to(self, point);
        if (is_found || follower->route_lag > formation_radius(formation) + ROUTE_SLACK) break;
        route_sample route = thg_sample_order_route(self->step, self->order, self->def, point);
        world_pos next = world_pos_moved(point, vec2_scale(route.direction, min_float(route.distance, SEARCH_STRIDE)));
        thg_can_walk_straight(self->step, self->order, self->def, point, &next);
        point = next;
    }
    follower->way_point = is_found ? world_pos_delta(slot, point) : (vec2){0, 0};
    put_follower_flag(follower, FOLLOWER_GOES_STRAIGHT, is_found);
}

static void guide_deploying_member(const guided_agent *self, const formation *formation, slot_pose pose)
{
    order_follower *follower = self->follower;
    if (!(follower->flags & FOLLOWER_GOES_STRAIGHT)) {
        bool stays = (follower->flags & FOLLOWER_HAS_NO_ROOM) && follower->route_lag <= 0;
        follower->route_speed = stays ? 0 : SPEED_LIMIT;
        if (stays) follower->facing = pack_vec2(pose.heading);
        return;
    }
    vec2 offset = vec2_add(world_pos_delta(self->at, pose.position), follower->way_point);
    float distance = vec2_length(offset) + vec2_length(follower->way_point);
    if (distance > STANDING_DISTANCE)
        follower->velocity = vec2_scale(vec2_normalize(offset), min_float(distance * CLOSING_RATE, SPEED_LIMIT));
    if (distance < formation->spacing) follower->facing = pack_vec2(pose.heading);
}

static void guide_member(const guided_agent *self, const formation *formation, const body *body)
{
    order_follower *follower = self->follower;
    // Until its formation knows the way, a member goes on as it was.
    if (!(follower->flags & FOLLOWER_HAS_SLOT) || formation->phase < FORMATION_MARCHING) {
        if (formation->waiting_time < MAX_COASTING_TIME)
            follower->velocity = vec2_clamp_length(body->velocity, SPEED_LIMIT);
        return;
    }
    bool is_marching = formation->phase == FORMATION_MARCHING;
    slot_pose pose = thg_slot_pose(formation, follower->offset);
    follower->to_slot = to_heading_axes(pose.heading, world_pos_delta(self->at, pose.position));
    if (is_due_to_look(follower, self->step, body->index)) {
        if (is_marching)
            look_for_marching_slot(self, formation, pose);
        else
            look_for_final_slot(self, formation, (world_pos){pose.position.x, pose.position.z, follower->slot_y});
        follower->flags |= FOLLOWER_HAS_LOOKED;
    }
    (is_marching ? guide_marching_member : guide_deploying_member)(self, formation, pose);
}

// Has an agent go along the route at its victim's speed, and faster the farther it is beyond the gap that it keeps.
static void guide_follower(const guided_agent *self)
{
    const order *order = self->order;
    route_sample route = thg_sample_order_route(self->step, order, self->def, self->at);
    // The gap is to the victim's outline, and the route leads to its centre.
    float straight = vec2_length(world_pos_delta(self->at, order->goal.position));
    float gap = outline_distance(&order->victim_outline, self->at) + max_float(route.distance - straight, 0);
    float excess = gap - self->def->radius - order->kept_gap;
    if (route.zone == ZONE_NO_ROUTE) excess = min_float(excess, route.distance - self->def->radius);
    float speed = vec2_dot(order->goal.velocity, route.direction) + CLOSING_RATE * excess;
    // One that is much too near backs away, so that a victim that turns round is not hemmed in.
    if (speed < 0) speed = min_float(speed + CLOSING_RATE * self->def->radius, 0);
    if (route.zone == ZONE_NO_ROUTE) speed = max_float(speed, 0);
    if (fabsf(speed) <= CLOSING_RATE * STANDING_DISTANCE) return;
    self->follower->route_speed = clamp_float(speed, -SPEED_LIMIT, SPEED_LIMIT);
    self->follower->facing = pack_vec2(route.direction);
}

static void guide_followers_in_range(crowd *crowd, const crowd_step *step, slot_range indices)
{
    for (uint32_t index = (uint32_t)indices.begin; index < (uint32_t)indices.end; index++) {
        order_follower *follower = &crowd->targets.followers.items[index];
        const order *order = follower->order ? order_at(&crowd->targets, follower->order - 1) : NULL;
        if (!order || (!order->formation && order->kind != THRONG_ORDER_FOLLOW)) continue;
        int32_t slot = (int32_t)crowd->agents.ids.links[index];
        body *body = &crowd->agents.now.bodies[slot];
        const guided_agent self = {step, order, crowd_def_at(crowd, slot), body_place(body), follower};
        follower->velocity = (vec2){0, 0};
        follower->route_speed = 0;
        follower->facing = 0;
        if (order->formation)
            guide_member(&self, formation_of(crowd, order), body);
        else
            guide_follower(&self);
        // A sleeper looks only along its last heading, and a slot may have moved off in any direction.
        if ((body->status & STATUS_ASLEEP) && (follower->flags & FOLLOWER_GOES_STRAIGHT))
            agent_wake(body, &crowd->agents.now.steering_states[slot]);
    }
}

void thg_guide_followers(crowd *crowd, const crowd_step *step)
{
    thg_crowd_parallel_for(crowd, step, (slot_range){0, crowd->targets.followers.count}, GUIDANCE_GRAIN,
                           guide_followers_in_range);
}
