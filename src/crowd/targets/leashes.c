// Ends the chases that have gone too far, and walks agents back to their posts. A chasing agent drops a point at each
// corner that hides its way back, so the return needs no flow field.
#include "crowd/targets/leashes.h"

#include "base/serialize/common_records.h"
#include "crowd/crowd_archive.h"
#include "crowd/orders/orders.h"
#include "crowd/storage/lifecycle.h"

// In metres: the distance within which an agent has reached a corner of its trail, that within which it has reached its
// post, and that at which its steering stops.
#define CORNER_SLACK 0.3f
#define POST_SLACK 0.15f
#define STOP_DISTANCE 0.01f
// An agent gives up its return after this many seconds in which it has not got this many metres nearer.
#define STALL_TIME 4.0f
#define STALL_DISTANCE 0.1f
// An agent that is back turns until the cosine of its error is above this, or for at most this many seconds. It looks
// at a point this many metres off.
#define TURNED_COSINE 0.999f
#define TURNING_TIME 2.0f
#define LOOKING_DISTANCE 100.0f
// An agent at its post keeps watch in a new direction once the cosine of its turn is below this.
#define NEW_FACING_COSINE 0.99f
// The width of the line that is tested for walls, as a share of the body's. A full width would fail along every wall.
#define LINE_WIDTH 0.5f
// Steps between the updates of an agent's trail.
enum { TRAIL_STEPS = 6 };

#define OWNER leash
static const record_field leash_fields[] = {
    NESTED_FIELD("agent", agent, thg_id_record),
    NUMBER_FIELD("state", state),
    NUMBER_FIELD("trail_count", trail_count),
    NESTED_FIELD("trail", trail, thg_world_pos_record),
    NESTED_FIELD("last_position", last_position, thg_world_pos_record),
    SIGNED_BITS_FIELD("facing.x", facing, 0x0000ffffu),
    SIGNED_BITS_FIELD("facing.z", facing, 0xffff0000u),
    NUMBER_FIELD("least_distance", least_distance),
    NUMBER_FIELD("time", time),
};
const record_type thg_leash_record = RECORD_TYPE(leash_fields);
#undef OWNER

// An agent with a leash, in one update.
typedef struct leashed_agent {
    crowd *crowd;
    const crowd_step *step;
    int32_t slot;
    body *body;
    steering_state *steering;
    const throng_archetype_def *def;
    leash *leash;
} leashed_agent;

static void take_post(const leashed_agent *self, world_pos post)
{
    *self->leash = (leash){agents_id_at(&self->crowd->agents, self->slot),
                           LEASH_AT_POST,
                           1,
                           {post},
                           post,
                           .facing = self->steering->facing};
}

// Stops an agent's walk to its post, if it is on one.
static void stop_returning(crowd *crowd, int32_t slot)
{
    if (is_returning_to_post(&crowd->agents, &crowd->agents.now.bodies[slot])) thg_crowd_clear_hostile(crowd, slot);
}

static bool follows_noise(const leashed_agent *self)
{
    const order *followed = agent_order(&self->crowd->targets, self->body);
    return followed && followed->is_noise;
}

// Whether the game has said where an agent is to be: by an order, a destination, an override, a held position or its
// own steering.
static bool has_route(const leashed_agent *self)
{
    const goal *goal = goal_of(&self->crowd->targets, self->body);
    if (self->body->status & (STATUS_HOLDING | STATUS_EXTERNAL_STEERING)) return true;
    return goal && goal_is_live(goal) && !follows_noise(self) &&
           (goal->destination ||
            targets_find(&self->crowd->targets, self->crowd->agents.target_overrides[self->body->index]));
}

static bool is_chasing(const leashed_agent *self, bool is_on_route)
{
    if (self->body->status & STATUS_FIGHTING) return !is_returning_to_post(&self->crowd->agents, self->body);
    return !is_on_route && (self->body->status & STATUS_GOAL) &&
           (follows_noise(self) || steering_awareness(self->steering) > 0 ||
            steering_field(self->steering, STEERING_STATE_SHIFT) == THRONG_STATE_FOLLOWING_CROWD);
}

static bool can_go_straight_to(const leashed_agent *self, world_pos point)
{
    const navigator *navigator = self->step->navigator;
    return !navigator || self->def->flying ||
           thg_navigator_line_is_clear(navigator, body_place(self->body), point, LINE_WIDTH * self->def->radius);
}

static bool is_trail_due(const leashed_agent *self)
{
    return (self->step->number + self->body->index) % TRAIL_STEPS == 0;
}

static void drop_last_point(leash *leash)
{
    leash->trail[--leash->trail_count] = (world_pos){0};
    leash->least_distance = MAX_SAVED_MAGNITUDE;
}

// Drops the corners that the agent no longer needs, and adds one if it has just gone round another. False when there is
// no room for a further corner after that.
static bool update_trail(const leashed_agent *self)
{
    leash *leash = self->leash;
    while (leash->trail_count > 1 && can_go_straight_to(self, leash->trail[leash->trail_count - 2]))
        drop_last_point(leash);
    if (leash->trail_count < MAX_TRAIL_POINTS && !can_go_straight_to(self, leash->trail[leash->trail_count - 1])) {
        leash->trail[leash->trail_count++] = leash->last_position;
        leash->least_distance = MAX_SAVED_MAGNITUDE;
    }
    leash->last_position = body_place(self->body);
    return leash->trail_count < MAX_TRAIL_POINTS;
}

// Has an agent forget its hostile, its prey and its noise.
static void break_off(const leashed_agent *self)
{
    thg_crowd_clear_hostile(self->crowd, self->slot);
    if (follows_noise(self)) thg_crowd_replace_orders(self->crowd, self->step, self->slot, NULL);
    if (!has_route(self)) steering_set_awareness(self->steering, 0);
}

// Has an agent face a point, and walk up to a distance from it.
static void steer_toward(const leashed_agent *self, world_pos point, float stop_distance)
{
    if (!(self->body->status & STATUS_FIGHTING)) agent_restart_travel(self->body, self->steering);
    self->body->status |= STATUS_FIGHTING;
    agent_extras *extras = &self->crowd->agents.extras[self->body->index];
    extras->hostile_position = (ground_point){point.x, point.z};
    extras->hostile_stop_distance = stop_distance;
}

// Steers an agent to the last point of its trail. Returns whether its walk is over.
static bool walk_back(const leashed_agent *self)
{
    leash *leash = self->leash;
    if (is_trail_due(self)) update_trail(self);
    world_pos next = leash->trail[leash->trail_count - 1];
    float distance = vec2_length(world_pos_delta(body_place(self->body), next));
    leash->time += self->step->settings->timestep;
    if (distance < leash->least_distance - STALL_DISTANCE) {
        // A first distance to a point is no progress, or an agent that is pushed about at a corner would never give up.
        if (leash->least_distance < MAX_SAVED_MAGNITUDE) leash->time = 0;
        leash->least_distance = distance;
    }
    if (leash->time > STALL_TIME || (leash->trail_count == 1 && distance < POST_SLACK)) return true;
    if (leash->trail_count > 1 && distance < CORNER_SLACK) drop_last_point(leash);
    steer_toward(self, next, STOP_DISTANCE);
    return false;
}

static void set_state(leash *leash, leash_state state)
{
    leash->state = (int32_t)state;
    leash->least_distance = MAX_SAVED_MAGNITUDE;
    leash->time = 0;
}

// An agent that has given up near its post keeps it, so that posts do not creep in a crowd. One that is cut off takes a
// new post where it stands.
static void end_walk(const leashed_agent *self)
{
    leash *leash = self->leash;
    world_pos here = body_place(self->body);
    if (leash->trail_count > 1 || !is_near_post(leash, here, self->def->behaviour.stance.leash / 2))
        take_post(self, here);
    agent_restart_travel(self->body, self->steering);
    set_state(leash, LEASH_TURNING);
}

// Turns an agent that is back to face the way that it kept watch.
static void turn_back(const leashed_agent *self)
{
    leash *leash = self->leash;
    vec2 facing = unpack_vec2(leash->facing);
    leash->time += self->step->settings->timestep;
    if (vec2_dot(facing, unpack_vec2(self->steering->facing)) < TURNED_COSINE && leash->time < TURNING_TIME) {
        steer_toward(self, world_pos_moved(body_place(self->body), vec2_scale(facing, LOOKING_DISTANCE)),
                     2 * LOOKING_DISTANCE);
        return;
    }
    stop_returning(self->crowd, self->slot);
    set_state(leash, LEASH_AT_POST);
}

static void update_leash(const leashed_agent *self)
{
    leash *leash = self->leash;
    float length = self->def->behaviour.stance.leash;
    bool is_on_route = has_route(self);
    if (is_chasing(self, is_on_route)) {
        if (leash_steers(leash)) agent_restart_travel(self->body, self->steering);
        set_state(leash, LEASH_CHASING);
        if (is_near_post(leash, body_place(self->body), length) &&
            (is_on_route || !is_trail_due(self) || update_trail(self)))
            return;
        break_off(self);
        set_state(leash, is_on_route ? LEASH_RESUMING : LEASH_RETURNING);
    } else if (leash->state != LEASH_AT_POST && !leash_steers(leash) && !is_on_route) {
        set_state(leash, LEASH_RETURNING);
    }

    if (is_on_route) {
        stop_returning(self->crowd, self->slot);
        // The post stays behind for as long as the walk back would take, or each chase would lead on to the next.
        leash->time += self->step->settings->timestep;
        if (leash->state != LEASH_RESUMING || leash->time * max_float(self->def->movement.max_speed.min, 1) > length)
            take_post(self, body_place(self->body));
    } else if (leash_steers(leash)) {
        // A noise does not turn an agent back.
        if (follows_noise(self)) thg_crowd_replace_orders(self->crowd, self->step, self->slot, NULL);
        steering_set_awareness(self->steering, 0);
        if (leash->state == LEASH_RETURNING && walk_back(self)) end_walk(self);
        if (leash->state == LEASH_TURNING) turn_back(self);
    } else {
        leash->last_position = body_place(self->body);
        // What a turn back falls short by is not taken over, or the facing would creep with each chase.
        if (vec2_dot(unpack_vec2(leash->facing), unpack_vec2(self->steering->facing)) < NEW_FACING_COSINE)
            leash->facing = self->steering->facing;
    }
}

static void update_each_leash(crowd *crowd, const crowd_step *step)
{
    agents *agents = &crowd->agents;
    for (int32_t slot = 0; slot < agents->count; slot++) {
        body *body = &agents->now.bodies[slot];
        const throng_archetype_def *def = crowd_def_at(crowd, slot);
        int32_t drive = variant_of(&crowd->archetypes, body).drive;
        leash *leash = &crowd->leashes.items[body->index];
        if (drive >= DRIVE_LINK) continue;
        if (def->behaviour.stance.leash == 0 || drive || !can_travel(&crowd->archetypes, body) ||
            has_attack_order(&crowd->targets, body)) {
            stop_returning(crowd, slot);
            if (leash->agent.generation) forget_post(&crowd->leashes, body->index);
            continue;
        }
        const leashed_agent self = {crowd, step, slot, body, &agents->now.steering_states[slot], def, leash};
        if (!find_leash(&crowd->leashes, agents, body->index)) {
            stop_returning(crowd, slot);
            take_post(&self, body_place(body));
        }
        update_leash(&self);
    }
}

bool thg_crowd_update_leashes(crowd *crowd, const crowd_step *step, heap *heap)
{
    leash_list *leashes = &crowd->leashes;
    bool is_needed = false;
    for (int32_t i = 0; i < crowd->archetypes.declared_count; i++)
        is_needed |= crowd->archetypes.items[i].def.behaviour.stance.leash > 0;
    if (!is_needed && !leashes->count) return true;
    if (!thg_agents_allocate_extras(&crowd->agents, heap) ||
        !LIST_RESERVE(leashes, heap, max_int(crowd->agents.capacity - leashes->count, 0)))
        return false;
    while (leashes->count < crowd->agents.ids.used) leashes->items[leashes->count++] = (leash){0};
    update_each_leash(crowd, step);
    if (!is_needed) leashes->count = 0;
    return true;
}

bool thg_leashes_validate(const leash_list *leashes)
{
    for (int32_t i = 0; i < leashes->count; i++) {
        const leash *leash = &leashes->items[i];
        for (int point = 0; point < MAX_TRAIL_POINTS; point++)
            if (!place_is_valid(leash->trail[point])) return false;
        if (leash->state < LEASH_AT_POST || leash->state > LEASH_RESUMING ||
            leash->trail_count < (leash->agent.generation != 0) || leash->trail_count > MAX_TRAIL_POINTS ||
            !place_is_valid(leash->last_position) || !IS_WITHIN(leash->least_distance, MAX_SAVED_MAGNITUDE) ||
            !IS_WITHIN(leash->time, MAX_SAVED_MAGNITUDE))
            return false;
    }
    return true;
}
