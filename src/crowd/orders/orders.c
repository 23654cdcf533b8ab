#include "crowd/orders.h"

#include "base/error.h"
#include "crowd/life.h"
#include "crowd/probe.h"

// In metres: orders, and noises, that are this near are to one place; and the radius within which a noise is reached.
#define SAME_ORDER 0.25f
#define SAME_NOISE 2.0f
#define NOISE_RADIUS 1.0f
// Seconds between an agent's checks that the field has got to it.
#define DEMAND_INTERVAL 0.25f
enum { CENSUS_STEPS = 8 };

#define OWNER throng_order_def
static const throng_param order_rows[] = {
    OPAQUE_ROW(size),
    POSITION_ROW(position, "Where to gather."),
    FLOAT_ROW(radius, "m", 0.5, 0, 200, "Within this, an agent has arrived. The rest settle round those."),
    BOOL_ROW(engage, 1, "Whether they break off for hostiles on the way."),
};
const throng_param_table order_def_table = DEF_TABLE("order_def", order_rows, engage, NULL);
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
const throng_param_table noise_def_table = DEF_TABLE("noise_def", noise_rows, distracts, NULL);
#undef OWNER

void throng_order_def_init(throng_order_def *def, size_t size) { throng_params_init(&order_def_table, def, size); }
void throng_noise_def_init(throng_noise_def *def, size_t size) { throng_params_init(&noise_def_table, def, size); }

static order *order_at(const targets *targets, uint32_t index)
{
    return order_in_slot(targets, FIRST_ORDER_SLOT + (int32_t)index);
}

static bool is_same(const order *own, const order *wanted)
{
    float near = wanted->is_noise ? SAME_NOISE : SAME_ORDER;
    return own->is_noise == wanted->is_noise && own->engage == wanted->engage && own->distracts == wanted->distracts &&
           own->goal.radius == wanted->goal.radius && fabsf(own->goal.at.y - wanted->goal.at.y) <= near &&
           vec2_length(place_offset(own->goal.at, wanted->goal.at)) <= near;
}

static throng_status open_order(targets *targets, heap *heap, order wanted, int32_t *slot, throng_error *error)
{
    roster *orders = &targets->orders;
    FOR_EACH_INDEX(index, orders) {
        *slot = FIRST_ORDER_SLOT + (int32_t)index;
        if (is_same(order_at(targets, index), &wanted)) return THRONG_OK;
    }
    if (roster_count(orders) == THRONG_MAX_ORDERS)
        return FAIL(error, THRONG_ERROR_LIMIT, "%d orders and noises are under way already", THRONG_MAX_ORDERS);
    if (!roster_reserve(orders, heap, sizeof(order)))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for an order");
    uint32_t index = id_pool_take(&orders->ids);
    wanted.goal.id = (throng_target_id){index, orders->ids.generations[index]};
    wanted.goal.announced = wanted.goal.at;
    wanted.goal.destination = true;
    *order_at(targets, index) = wanted;
    *slot = FIRST_ORDER_SLOT + (int32_t)index;
    return THRONG_OK;
}

throng_status orders_open(targets *targets, heap *heap, const throng_order_def *def, int32_t *slot, throng_error *error)
{
    return open_order(targets, heap,
                      (order){{.at = place_of(def->position), .radius = def->radius}, .engage = def->engage}, slot,
                      error);
}

void crowd_enlist(crowd *crowd, const crowd_step *step, int32_t slot, int32_t order_slot)
{
    body *body = &crowd->agents.now.bodies[slot];
    int32_t held = status_goal(body->status);
    if (order_slot < 0 ? held < FIRST_ORDER_SLOT : held == order_slot || !can_travel(&crowd->archetypes, body)) return;
    crowd_give_goal(crowd, slot, order_slot);
    if (order_slot < 0) {
        crowd_choose_goal(crowd, step, slot);
        return;
    }
    order *own = order_in_slot(&crowd->targets, order_slot);
    own->has_recruits = true;
    crowd->agents.overrides[body->index] = (throng_target_id){0};
    body->status &= ~(uint32_t)STATUS_HOLDING;
    if (!own->engage) crowd_drop_foe(crowd, slot);
}

typedef struct hearing {
    probe probe;
    crowd *crowd;
    const crowd_step *step;
    int32_t noise; // its slot
} hearing;

static bool is_drawn(const hearing *self, const body *body)
{
    const targets *targets = &self->crowd->targets;
    int32_t held = status_goal(body->status);
    bool distracts = order_in_slot(targets, self->noise)->distracts;
    if ((body->status & STATUS_HOLDING) || targets_find(targets, self->crowd->agents.overrides[body->index]))
        return false;
    const order *followed = order_in_slot(targets, held);
    if (followed) return followed->is_noise && (distracts || !followed->distracts);
    if (held < 0 || !goal_is_live(&targets->goals[held])) return true;
    return !targets->goals[held].destination && (distracts || !crowd_sees_goal(self->crowd, self->step, body, held));
}

static void hear(probe *probe, int32_t slot)
{
    hearing *self = (hearing *)probe;
    body *body = &self->crowd->agents.now.bodies[slot];
    mind *mind = &self->crowd->agents.now.minds[slot];
    vec2 offset = place_offset(probe->from, body_place(body));
    if (vec3_length((vec3){offset.x, body->y - probe->from.y, offset.z}) > probe->reach) return;
    if (mind_awareness(mind) < 1) agent_rouse(body, mind);
    mind_set_awareness(mind, 1);
    if (is_drawn(self, body)) crowd_enlist(self->crowd, self->step, slot, self->noise);
}

throng_status crowd_hear(crowd *crowd, const crowd_step *step, heap *heap, const throng_noise_def *def,
                         throng_error *error)
{
    hearing self = {{place_of(def->position), {0, 0}, def->radius, def->mask, hear}, crowd, step, 0};
    TRY(open_order(&crowd->targets, heap,
                   (order){{.at = self.probe.from, .radius = NOISE_RADIUS},
                           .engage = true,
                           .is_noise = true,
                           .distracts = def->distracts},
                   &self.noise, error));
    order *noise = order_in_slot(&crowd->targets, self.noise);
    noise->time_left = max_float(noise->time_left, def->duration);
    crowd_probe(crowd, &self.probe);
    return THRONG_OK;
}

static bool has_ended_journey(const body *body, const mind *mind)
{
    throng_travel travel = mind_field(mind, MIND_TRAVEL_SHIFT);
    return (body->status & STATUS_SETTLED) && (travel == THRONG_TRAVEL_ARRIVED || travel == THRONG_TRAVEL_NO_ROUTE);
}

// Weighs the crowd of each order, and ends those that nobody needs.
static void count_followers(crowd *crowd, const crowd_step *step)
{
    targets *targets = &crowd->targets;
    const sorted_arrays now = crowd->agents.now;
    bool is_needed[THRONG_MAX_ORDERS] = {false}, any_ends = false;
    FOR_EACH_INDEX(index, &targets->orders)
        order_at(targets, index)->goal.crowd_area = order_at(targets, index)->goal.settled_area = 0;
    for (int32_t slot = 0; slot < crowd->agents.count; slot++) {
        order *own = order_in_slot(targets, status_goal(now.bodies[slot].status));
        if (!own) continue;
        float radius = crowd_shape_at(crowd, slot)->radius;
        own->goal.crowd_area += radius * radius;
        if (now.bodies[slot].status & STATUS_SETTLED) own->goal.settled_area += radius * radius;
        is_needed[own->goal.id.index] |=
            own->is_noise ? own->time_left > 0 : !has_ended_journey(&now.bodies[slot], &now.minds[slot]);
    }
    FOR_EACH_INDEX(index, &targets->orders) any_ends |= !is_needed[index];
    for (int32_t slot = 0; any_ends && slot < crowd->agents.count; slot++) {
        const order *own = order_in_slot(targets, status_goal(now.bodies[slot].status));
        if (!own || is_needed[own->goal.id.index]) continue;
        crowd_enlist(crowd, step, slot, -1);
        if (!(now.bodies[slot].status & STATUS_GOAL))
            mind_set_field(&now.minds[slot], MIND_TRAVEL_SHIFT, THRONG_TRAVEL_ARRIVED);
    }
    FOR_EACH_INDEX(index, &targets->orders) {
        if (!is_needed[index]) roster_remove(&targets->orders, index, sizeof(order));
    }
}

static void demand_routes(const crowd *crowd, navigator *navigator, slot_range slots, bool recruits_only)
{
    for (int32_t slot = slots.begin; slot < slots.end; slot++) {
        const body *body = &crowd->agents.now.bodies[slot];
        const order *own = order_in_slot(&crowd->targets, status_goal(body->status));
        if (!own || (recruits_only && !own->has_recruits)) continue;
        const throng_archetype_def *def = crowd_def_at(crowd, slot);
        if (!def->behaviour.ignore_routes)
            navigator_demand(navigator, status_goal(body->status), (traveller){def->radius, def->layer},
                             body_place(body));
    }
}

void crowd_tend_orders(crowd *crowd, const crowd_step *step, navigator *navigator)
{
    targets *targets = &crowd->targets;
    if (!roster_count(&targets->orders)) return;
    bool has_recruits = false;
    FOR_EACH_INDEX(index, &targets->orders) {
        order *own = order_at(targets, index);
        own->time_left = max_float(own->time_left - step->settings->timestep, 0);
        has_recruits |= own->has_recruits != 0;
    }
    if (step->number % CENSUS_STEPS == 0) count_followers(crowd, step);
    if (navigator && has_recruits) demand_routes(crowd, navigator, (slot_range){0, crowd->agents.count}, true);
    if (navigator) demand_routes(crowd, navigator, slots_due(crowd->agents.count, DEMAND_INTERVAL, step), false);
    FOR_EACH_INDEX(index, &targets->orders) order_at(targets, index)->has_recruits = false;
}
