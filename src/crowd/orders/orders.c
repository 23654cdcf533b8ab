// Adding move orders and noises, giving them to agents, and ending them.
#include "crowd/orders/orders.h"

#include "base/error.h"
#include "crowd/grid/proximity_query.h"
#include "crowd/storage/lifecycle.h"

// Two orders, or two noises, within this many metres of each other are merged.
#define ORDER_MERGE_DISTANCE 0.25f
#define NOISE_MERGE_DISTANCE 2.0f
// An agent has reached a noise within this many metres.
#define NOISE_RADIUS 1.0f
// Seconds between an agent's requests for the flow field to cover its position.
#define ROUTE_REQUEST_INTERVAL 0.25f
// Steps between counts of each order's followers.
enum { FOLLOWER_COUNT_STEPS = 8 };

#define OWNER throng_order_def
static const throng_param order_rows[] = {
    OPAQUE_ROW(size),
    POSITION_ROW(position, "Where to gather."),
    FLOAT_ROW(radius, "m", 0.5, 0, 200, "Within this, an agent has arrived. The rest settle round those."),
    BOOL_ROW(engage, 1, "Whether they break off for hostiles on the way."),
};
const throng_param_table thg_order_def_table = DEF_TABLE("order_def", order_rows, engage, NULL);
#undef OWNER

#define OWNER throng_noise_def
static const throng_param noise_rows[] = {
    OPAQUE_ROW(size),
    POSITION_ROW(position, "Where it is made."),
    FLOAT_ROW(radius, "m", 20, 0, THRONG_UNLIMITED_SIGHT, "Within this it is heard, through walls too."),
    FLOAT_ROW(duration, "s", 10, 0, 3600, "How long it draws agents."),
    MASK_ROW(mask, UINT32_MAX, "The layers of the agents that hear it."),
    BOOL_ROW(distracts, 0, "Whether it draws even those who see their prey, as a decoy does."),
};
const throng_param_table thg_noise_def_table = DEF_TABLE("noise_def", noise_rows, distracts, NULL);
#undef OWNER

static bool can_merge(const order *present, const order *wanted)
{
    float tolerance = wanted->is_noise ? NOISE_MERGE_DISTANCE : ORDER_MERGE_DISTANCE;
    return present->is_noise == wanted->is_noise && present->engage == wanted->engage &&
           present->distracts == wanted->distracts && present->goal.radius == wanted->goal.radius &&
           fabsf(present->goal.position.y - wanted->goal.position.y) <= tolerance &&
           vec2_length(world_pos_delta(present->goal.position, wanted->goal.position)) <= tolerance;
}

static throng_status find_or_add_order(targets *targets, heap *heap, order wanted, int32_t *slot, throng_error *error)
{
    slot_map *orders = &targets->orders;
    FOR_EACH_INDEX(index, orders) {
        *slot = FIRST_ORDER_SLOT + (int32_t)index;
        if (can_merge(order_at(targets, index), &wanted)) return THRONG_OK;
    }
    if (slot_map_count(orders) == THRONG_MAX_ORDERS)
        return FAIL(error, THRONG_ERROR_LIMIT, "%d orders and noises are under way already", THRONG_MAX_ORDERS);
    if (!thg_slot_map_reserve(orders, heap, sizeof(order)))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for an order");
    uint32_t index = thg_id_pool_acquire(&orders->ids);
    wanted.goal.id = (throng_target_id){index, orders->ids.generations[index]};
    wanted.goal.announced_position = wanted.goal.position;
    wanted.goal.destination = true;
    *order_at(targets, index) = wanted;
    *slot = FIRST_ORDER_SLOT + (int32_t)index;
    return THRONG_OK;
}

throng_status thg_orders_find_or_add(targets *targets, heap *heap, const throng_order_def *def, int32_t *slot,
                                     throng_error *error)
{
    return find_or_add_order(
        targets, heap,
        (order){{.position = world_pos_from_vec3(def->position), .radius = def->radius}, .engage = def->engage}, slot,
        error);
}

void thg_crowd_set_order(crowd *crowd, const crowd_step *step, int32_t slot, int32_t order_slot)
{
    body *body = &crowd->agents.now.bodies[slot];
    int32_t present = status_goal_slot(body->status);
    if (order_slot < 0 ? present < FIRST_ORDER_SLOT : present == order_slot || !can_travel(&crowd->archetypes, body))
        return;
    thg_crowd_set_goal(crowd, slot, order_slot);
    if (order_slot < 0) {
        thg_crowd_select_goal(crowd, step, slot);
        return;
    }
    order *order = order_in_slot(&crowd->targets, order_slot);
    order->has_new_followers = true;
    crowd->agents.target_overrides[body->index] = (throng_target_id){0};
    body->status &= ~(uint32_t)STATUS_HOLDING;
    if (!order->engage) thg_crowd_clear_hostile(crowd, slot);
}

typedef struct noise_query {
    proximity_query query;
    crowd *crowd;
    const crowd_step *step;
    int32_t noise; // Its goal slot.
} noise_query;

// Whether an agent leaves its present goal for a noise. It keeps to a held position, an override, a move order and a
// destination. Only a distracting noise draws it from prey in sight, or from another distracting noise.
static bool is_drawn_to_noise(const noise_query *self, const body *body)
{
    const targets *targets = &self->crowd->targets;
    int32_t present = status_goal_slot(body->status);
    bool distracts = order_in_slot(targets, self->noise)->distracts;
    if (self->crowd->archetypes.items[body_archetype(body)].def.behaviour.stance.hold_ground) return false;
    if ((body->status & STATUS_HOLDING) || targets_find(targets, self->crowd->agents.target_overrides[body->index]))
        return false;
    const order *followed = order_in_slot(targets, present);
    if (followed) return followed->is_noise && (distracts || !followed->distracts);
    if (present < 0 || !goal_is_live(&targets->goals[present])) return true;
    return !targets->goals[present].destination &&
           (distracts || !thg_crowd_sees_goal(self->crowd, self->step, body, present));
}

static void hear_noise(proximity_query *query, int32_t slot)
{
    noise_query *self = (noise_query *)query;
    body *body = &self->crowd->agents.now.bodies[slot];
    steering_state *steering = &self->crowd->agents.now.steering_states[slot];
    vec2 offset = world_pos_delta(query->from, body_place(body));
    if (vec3_length((vec3){offset.x, body->y - query->from.y, offset.z}) > query->radius) return;
    if (steering_awareness(steering) < 1) agent_wake(body, steering);
    steering_set_awareness(steering, 1);
    if (is_drawn_to_noise(self, body)) thg_crowd_set_order(self->crowd, self->step, slot, self->noise);
}

throng_status thg_crowd_make_noise(crowd *crowd, const crowd_step *step, heap *heap, const throng_noise_def *def,
                                   throng_error *error)
{
    noise_query self = {
        {world_pos_from_vec3(def->position), {0, 0}, def->radius, def->mask, hear_noise}, crowd, step, 0};
    TRY(find_or_add_order(&crowd->targets, heap,
                          (order){{.position = self.query.from, .radius = NOISE_RADIUS},
                                  .engage = true,
                                  .is_noise = true,
                                  .distracts = def->distracts},
                          &self.noise, error));
    order *noise = order_in_slot(&crowd->targets, self.noise);
    noise->time_left = max_float(noise->time_left, def->duration);
    thg_crowd_query_proximity(crowd, &self.query);
    return THRONG_OK;
}

static bool has_ended_journey(const body *body, const steering_state *steering)
{
    throng_travel travel = steering_field(steering, STEERING_TRAVEL_SHIFT);
    return (body->status & STATUS_SETTLED) && travel == THRONG_TRAVEL_ARRIVED;
}

// Whether the flow field of an agent's goal has no route from where the agent is.
static bool is_cut_off(const crowd *crowd, const crowd_step *step, int32_t slot)
{
    const body *body = &crowd->agents.now.bodies[slot];
    const throng_archetype_def *def = crowd_def_at(crowd, slot);
    const flow_field *flow = def->flying ? NULL : thg_crowd_flow_field(step, status_goal_slot(body->status), def);
    if (!flow) return false;
    float x, z, distance;
    int32_t zone;
    thg_field_guide_bodies(flow,
                           (body_span){.count = 1, .x = &body->x, .z = &body->z, .y = &body->y, .radius = &def->radius},
                           (guidance_span){.direction_x = &x, .direction_z = &z, .distance = &distance, .zone = &zone});
    return zone == ZONE_NO_ROUTE;
}

// Sums the area of each order's crowd, and ends the orders that no agent needs any longer.
static void count_followers(crowd *crowd, const crowd_step *step)
{
    targets *targets = &crowd->targets;
    const sorted_arrays now = crowd->agents.now;
    bool is_needed[THRONG_MAX_ORDERS] = {false}, any_ends = false;
    FOR_EACH_INDEX(index, &targets->orders)
        order_at(targets, index)->goal.crowd_area = order_at(targets, index)->goal.settled_area = 0;
    for (int32_t slot = 0; slot < crowd->agents.count; slot++) {
        order *order = order_in_slot(targets, status_goal_slot(now.bodies[slot].status));
        if (!order) continue;
        float radius = crowd_shape_at(crowd, slot)->radius;
        order->goal.crowd_area += radius * radius;
        if (now.bodies[slot].status & STATUS_SETTLED) order->goal.settled_area += radius * radius;
        is_needed[order->goal.id.index] |=
            order->is_noise ? order->time_left > 0 : !has_ended_journey(&now.bodies[slot], &now.steering_states[slot]);
    }
    FOR_EACH_INDEX(index, &targets->orders) any_ends |= !is_needed[index];
    for (int32_t slot = 0; any_ends && slot < crowd->agents.count; slot++) {
        const order *order = order_in_slot(targets, status_goal_slot(now.bodies[slot].status));
        if (!order || is_needed[order->goal.id.index]) continue;
        bool has_failed = !order->is_noise && is_cut_off(crowd, step, slot);
        thg_crowd_set_order(crowd, step, slot, -1);
        if (now.bodies[slot].status & STATUS_GOAL) continue;
        steering_set_field(&now.steering_states[slot], STEERING_TRAVEL_SHIFT, THRONG_TRAVEL_ARRIVED);
        if (has_failed) now.steering_states[slot].flags |= STEERING_OFF_ROUTE;
    }
    FOR_EACH_INDEX(index, &targets->orders) {
        if (!is_needed[index]) thg_slot_map_remove(&targets->orders, index, sizeof(order));
    }
}

// Asks for the flow fields of orders to cover the positions of their followers.
static void request_routes(const crowd *crowd, navigator *navigator, slot_range slots, bool new_followers_only)
{
    for (int32_t slot = slots.begin; slot < slots.end; slot++) {
        const body *body = &crowd->agents.now.bodies[slot];
        const order *order = order_in_slot(&crowd->targets, status_goal_slot(body->status));
        if (!order || (new_followers_only && !order->has_new_followers)) continue;
        const throng_archetype_def *def = crowd_def_at(crowd, slot);
        if (!def->behaviour.ignore_routes)
            thg_navigator_request_route(navigator, status_goal_slot(body->status),
                                        (body_class){def->radius, def->layer, def->height}, body_place(body), INFINITY);
    }
}

void thg_crowd_update_orders(crowd *crowd, const crowd_step *step, navigator *navigator)
{
    targets *targets = &crowd->targets;
    if (!slot_map_count(&targets->orders)) return;
    bool has_new_followers = false;
    FOR_EACH_INDEX(index, &targets->orders) {
        order *order = order_at(targets, index);
        order->time_left = max_float(order->time_left - step->settings->timestep, 0);
        has_new_followers |= order->has_new_followers != 0;
    }
    if (step->number % FOLLOWER_COUNT_STEPS == 0) count_followers(crowd, step);
    if (navigator && has_new_followers) request_routes(crowd, navigator, (slot_range){0, crowd->agents.count}, true);
    if (navigator)
        request_routes(crowd, navigator, thg_slots_due(crowd->agents.count, ROUTE_REQUEST_INTERVAL, step), false);
    FOR_EACH_INDEX(index, &targets->orders) order_at(targets, index)->has_new_followers = false;
}
