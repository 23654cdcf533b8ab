// Starts and ends one agent's part in an order, and keeps its queue.
#include "crowd/orders/followers.h"

#include "crowd/storage/lifecycle.h"
#include "nav/query/straight_walk.h"

// A line is tested for this share of a body's radius, so that a body that touches a wall can still walk along it.
#define WALKING_WIDTH 0.9f

bool thg_can_follow_order(const crowd *crowd, int32_t slot, const order *order)
{
    const body *body = &crowd->agents.now.bodies[slot];
    if (order->victim.kind == THRONG_KIND_AGENT &&
        agents_slot_of(&crowd->agents, throng_ref_agent(order->victim)) == slot)
        return false;
    // An agent that cannot move can still be told whom to attack, and to stop.
    if (order->kind == THRONG_ORDER_ATTACK || order->kind == THRONG_ORDER_STOP)
        return !crowd_def_at(crowd, slot)->passive;
    return can_travel(&crowd->archetypes, body);
}

// Notes why an agent has left an order. An order ends in the way that its last agents left it, except that a death
// does not undo an arrival, and that of several arrivals the worst counts.
static void note_departure(order *left, throng_order_outcome outcome)
{
    bool had_arrivals = left->outcome <= THRONG_ORDER_UNREACHABLE;
    if (had_arrivals && outcome == THRONG_ORDER_AGENTS_GONE) return;
    left->outcome = had_arrivals ? max_int(left->outcome, outcome) : outcome;
}

// Removes the first entry of a queue that is not empty, and returns its order.
static order *pop_queue(crowd *crowd, order_follower *follower)
{
    queued_order *last = queue_entry(&crowd->orders, follower->last_queued - 1);
    uint32_t first = last->next;
    order *popped = next_order(crowd, follower);
    last->next = queue_entry(&crowd->orders, first)->next;
    if (first == follower->last_queued - 1) follower->last_queued = 0;
    thg_slot_map_remove(&crowd->orders.queues, first, sizeof(queued_order));
    return popped;
}

// There must be room for the entry.
static void push_queue(crowd *crowd, uint32_t agent_index, const order *pushed)
{
    order_follower *follower = find_follower(&crowd->targets, agent_index);
    uint32_t added = thg_id_pool_acquire(&crowd->orders.queues.ids);
    queued_order *entry = queue_entry(&crowd->orders, added);
    *entry = (queued_order){pushed->goal.id.index, added, agent_index};
    if (follower->last_queued) {
        queued_order *last = queue_entry(&crowd->orders, follower->last_queued - 1);
        entry->next = last->next;
        last->next = added;
    }
    follower->last_queued = added + 1;
}

int32_t thg_count_queued_orders(const crowd *crowd, uint32_t agent_index)
{
    const order_follower *follower = find_follower(&crowd->targets, agent_index);
    if (!follower || !follower->last_queued) return 0;
    int32_t count = 1;
    for (uint32_t last = follower->last_queued - 1, entry = queue_entry(&crowd->orders, last)->next; entry != last;
         entry = queue_entry(&crowd->orders, entry)->next)
        count++;
    return count;
}

void thg_crowd_drop_orders(crowd *crowd, const body *body, throng_order_outcome outcome)
{
    order *present = agent_order(&crowd->targets, body);
    order_follower *follower = find_follower(&crowd->targets, body->index);
    if (present) note_departure(present, outcome);
    if (!follower) return;
    if (follower->order) note_departure(order_at(&crowd->targets, follower->order - 1), outcome);
    while (follower->last_queued) note_departure(pop_queue(crowd, follower), outcome);
    *follower = (order_follower){0};
}

void thg_crowd_forget_orders(crowd *crowd, int32_t slot)
{
    thg_crowd_drop_orders(crowd, &crowd->agents.now.bodies[slot], THRONG_ORDER_AGENTS_GONE);
}

// Undoes what an order has done to an agent besides giving it a goal.
static void release_agent(crowd *crowd, int32_t slot, const order *left)
{
    if (left->kind == THRONG_ORDER_HOLD) crowd->agents.now.bodies[slot].status &= ~(uint32_t)STATUS_HOLDING;
    if (left->kind == THRONG_ORDER_ATTACK) thg_crowd_clear_hostile(crowd, slot);
}

static void choose_target(crowd *crowd, const crowd_step *step, int32_t slot)
{
    thg_crowd_set_goal(crowd, slot, -1);
    thg_crowd_select_goal(crowd, step, slot);
}

// Sets an agent off on an order. Its queue stays as it is.
static void begin_order(crowd *crowd, const crowd_step *step, int32_t slot, order *next)
{
    body *body = &crowd->agents.now.bodies[slot];
    order_follower *follower = find_follower(&crowd->targets, body->index);
    if (follower) {
        bool patrols =
            next->kind == THRONG_ORDER_PATROL || ((follower->flags & FOLLOWER_PATROLS) && kind_has_goal(next->kind));
        // The offset stays, so that a kept shape can be handed on from one waypoint to the next.
        *follower = (order_follower){next->goal.id.index + 1, follower->last_queued, patrols ? FOLLOWER_PATROLS : 0,
                                     .offset = follower->offset};
    }
    crowd->agents.target_overrides[body->index] = (throng_target_id){0};
    body->status &= ~(uint32_t)STATUS_HOLDING;
    if (!next->engage) thg_crowd_clear_hostile(crowd, slot);
    if (next->outcome == THRONG_ORDER_AGENTS_GONE) next->outcome = THRONG_ORDER_REPLACED;
    if (next->formation) formation_of(crowd, next)->phase = FORMATION_NEW;
    next->has_new_followers = true;
    if (next->kind == THRONG_ORDER_HOLD) {
        body->status |= STATUS_HOLDING;
        crowd->agents.homes[body->index] = (ground_point){body->x, body->z};
        crowd->agents.now.steering_states[slot].flags &= ~(uint32_t)STEERING_WANDERING;
    }
    if (kind_has_goal(next->kind) && can_travel(&crowd->archetypes, body)) {
        thg_crowd_set_goal(crowd, slot, goal_slot_of_order(next));
        return;
    }
    if (follower) follower->flags |= FOLLOWER_HAS_NO_GOAL;
    choose_target(crowd, step, slot);
}

void thg_crowd_replace_orders(crowd *crowd, const crowd_step *step, int32_t slot, order *next)
{
    const body *body = &crowd->agents.now.bodies[slot];
    order *present = agent_order(&crowd->targets, body);
    if (next ? !thg_can_follow_order(crowd, slot, next) : !present) return;
    if (!next || !next->is_noise) crowd->orders.needs_review = true;
    if (next == present) {
        order_follower *follower = find_follower(&crowd->targets, body->index);
        while (follower && follower->last_queued) note_departure(pop_queue(crowd, follower), THRONG_ORDER_REPLACED);
        if (follower) put_follower_flag(follower, FOLLOWER_PATROLS, next->kind == THRONG_ORDER_PATROL);
        return;
    }
    thg_crowd_drop_orders(crowd, body, THRONG_ORDER_REPLACED);
    if (present) release_agent(crowd, slot, present);
    if (next)
        begin_order(crowd, step, slot, next);
    else
        choose_target(crowd, step, slot);
}

void thg_crowd_queue_order(crowd *crowd, const crowd_step *step, int32_t slot, order *queued)
{
    const body *body = &crowd->agents.now.bodies[slot];
    const order *present = agent_order(&crowd->targets, body);
    if (!present || present->is_noise) {
        thg_crowd_replace_orders(crowd, step, slot, queued);
    } else if (thg_can_follow_order(crowd, slot, queued)) {
        find_follower(&crowd->targets, body->index)->order = present->goal.id.index + 1;
        push_queue(crowd, body->index, queued);
        crowd->orders.needs_review = true;
    }
}

void thg_crowd_finish_order(crowd *crowd, const crowd_step *step, int32_t slot, throng_order_outcome outcome)
{
    body *body = &crowd->agents.now.bodies[slot];
    steering_state *steering = &crowd->agents.now.steering_states[slot];
    order *finished = agent_order(&crowd->targets, body);
    order_follower *follower = find_follower(&crowd->targets, body->index);
    bool is_leg = finished->kind == THRONG_ORDER_MOVE || finished->kind == THRONG_ORDER_PATROL;
    release_agent(crowd, slot, finished);
    if (next_order(crowd, follower)) {
        order *next = pop_queue(crowd, follower);
        if (is_leg && (follower->flags & FOLLOWER_PATROLS))
            push_queue(crowd, body->index, finished);
        else
            note_departure(finished, outcome);
        begin_order(crowd, step, slot, next);
        return;
    }
    note_departure(finished, outcome);
    if (follower) *follower = (order_follower){0};
    choose_target(crowd, step, slot);
    if (body->status & STATUS_GOAL) return;
    steering_set_field(steering, STEERING_TRAVEL_SHIFT, THRONG_TRAVEL_ARRIVED);
    // An agent that was told how to stand stays so, and does not wander off.
    if (is_leg && (finished->formation || order_has_facing(finished))) body->status |= STATUS_SETTLED;
}

// The field that tells where a body can walk, or null if it can go anywhere.
static const flow_field *walking_field(const crowd_step *step, const order *order, const throng_archetype_def *def)
{
    return def->flying ? NULL : thg_crowd_flow_field(step, goal_slot_of_order(order), def);
}

route_sample thg_sample_order_route(const crowd_step *step, const order *order, const throng_archetype_def *def,
                                    world_pos at)
{
    const flow_field *flow = walking_field(step, order, def);
    route_sample routed = {.zone = ZONE_NO_FIELD};
    if (flow)
        thg_field_guide_bodies(flow,
                               (body_span){.count = 1, .x = &at.x, .z = &at.z, .y = &at.y, .radius = &def->radius},
                               (guidance_span){.direction_x = &routed.direction.x,
                                               .direction_z = &routed.direction.z,
                                               .distance = &routed.distance,
                                               .zone = &routed.zone});
    if (routed.zone == ZONE_FIELD || routed.zone == ZONE_LINK || routed.zone == ZONE_NO_ROUTE) return routed;
    vec2 offset = world_pos_delta(at, order->goal.position);
    return (route_sample){vec2_normalize(offset), vec2_length(offset), routed.zone};
}

bool thg_can_walk_straight(const crowd_step *step, const order *order, const throng_archetype_def *def, world_pos from,
                           world_pos *to)
{
    const flow_field *flow = walking_field(step, order, def);
    return !flow || thg_field_can_walk_straight(flow, from, to, WALKING_WIDTH * def->radius);
}
