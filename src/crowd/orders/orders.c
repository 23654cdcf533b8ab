// Adds and removes orders, and makes noises.
#include "crowd/orders/orders.h"

#include "base/error.h"
#include "crowd/grid/proximity_query.h"
#include "crowd/orders/followers.h"

// Two orders, or two noises, within this many metres of each other are merged.
#define ORDER_MERGE_DISTANCE 0.25f
#define NOISE_MERGE_DISTANCE 2.0f
// An agent has reached a noise within this many metres.
#define NOISE_RADIUS 1.0f
// The default spacing of a formation, in radii of its widest agent. It leaves nearly room for one to pass between two.
#define SPACING_RADII 3.75f

static bool can_merge(const order *present, const order *wanted)
{
    float tolerance = wanted->is_noise ? NOISE_MERGE_DISTANCE : ORDER_MERGE_DISTANCE;
    return !present->is_exclusive && present->is_noise == wanted->is_noise && present->engage == wanted->engage &&
           present->distracts == wanted->distracts && present->goal.radius == wanted->goal.radius &&
           fabsf(present->goal.position.y - wanted->goal.position.y) <= tolerance &&
           vec2_length(world_pos_delta(present->goal.position, wanted->goal.position)) <= tolerance;
}

// An equal order that is under way, or null. Only the first THRONG_MAX_ORDERS are compared, so that giving each of an
// army its own order does not take time in the square of their number.
static order *find_equal_order(const targets *targets, const order *wanted)
{
    int32_t compared = wanted->is_exclusive ? 0 : min_int(targets->orders.ids.used, THRONG_MAX_ORDERS);
    for (uint32_t index = 0; index < (uint32_t)compared; index++)
        if (id_pool_in_use(&targets->orders.ids, index) && can_merge(order_at(targets, index), wanted))
            return order_at(targets, index);
    return NULL;
}

static throng_status reserve_order(crowd *crowd, heap *heap, throng_error *error)
{
    slot_map *orders = &crowd->targets.orders;
    if (slot_map_count(orders) == THRONG_ORDER_LIMIT)
        return FAIL(error, THRONG_ERROR_LIMIT, "%d orders and noises are under way already", THRONG_ORDER_LIMIT);
    if (thg_slot_map_reserve(orders, heap, sizeof(order)) &&
        LIST_RESERVE(&crowd->orders.tallies, heap, orders->ids.capacity))
        return THRONG_OK;
    return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for an order");
}

// There must be room for the order.
static order *add_order(targets *targets, order wanted)
{
    uint32_t index = thg_id_pool_acquire(&targets->orders.ids);
    wanted.goal.id = (throng_target_id){index, targets->orders.ids.generations[index]};
    wanted.goal.announced_position = wanted.goal.position;
    wanted.goal.destination = true;
    wanted.outcome = THRONG_ORDER_AGENTS_GONE;
    *order_at(targets, index) = wanted;
    return order_at(targets, index);
}

// Whether the next new order would have an index that an agent's status cannot hold alone.
static bool next_index_is_high(const targets *targets) { return slot_map_count(&targets->orders) >= THRONG_MAX_ORDERS; }

bool thg_orders_need_followers(const targets *targets)
{
    bool any = targets->orders.ids.used > THRONG_MAX_ORDERS;
    for (uint32_t index = 0; !any && index < (uint32_t)targets->orders.ids.used; index++)
        any = order_at(targets, index)->is_exclusive;
    return any;
}

static bool reserve_member_scratch(order_storage *storage, heap *heap, int32_t count)
{
    return LIST_RESERVE(&storage->members, heap, count) && LIST_RESERVE(&storage->keys, heap, KEYS_PER_MEMBER * count);
}

// Allocates records for the agents whose indices are below `count`, without bringing them into use.
static bool allocate_followers(crowd *crowd, heap *heap, int32_t count, bool for_formation)
{
    order_follower_list *followers = &crowd->targets.followers;
    count = max_int(count, followers->count);
    return LIST_RESERVE(followers, heap, count - followers->count) &&
           ((!for_formation && !slot_map_count(&crowd->orders.formations)) ||
            reserve_member_scratch(&crowd->orders, heap, count));
}

static void extend_followers(order_follower_list *followers, int32_t count)
{
    while (followers->count < count) followers->items[followers->count++] = (order_follower){0};
}

bool thg_orders_reserve_followers(crowd *crowd, heap *heap, int32_t agent_count)
{
    if (!allocate_followers(crowd, heap, agent_count, false)) return false;
    extend_followers(&crowd->targets.followers, agent_count);
    return true;
}

static int32_t requested_slot(const crowd *crowd, const order_request *request, int32_t i)
{
    throng_agent_id id;
    strided_get(request->agents, i, &id, sizeof id);
    return agents_slot_of(&crowd->agents, id);
}

// The formation that a request asks for, which is yet to be given its order and its offsets.
static throng_status plan_formation(const crowd *crowd, const order_request *request, formation *planned,
                                    throng_error *error)
{
    const throng_formation *def = &request->def->formation;
    float radius = 0;
    for (int32_t i = 0; i < request->count; i++)
        radius = max_float(radius, crowd_shape_at(crowd, requested_slot(crowd, request, i))->radius);
    if (def->spacing > 0 && def->spacing < 2 * radius)
        return FAIL(error, THRONG_ERROR_ARGUMENT,
                    "formation.spacing is %g m; it must be at least %g m, the width of the widest agent",
                    (double)def->spacing, 2 * (double)radius);
    *planned = (formation){
        .shape = request->has_offsets ? FORMATION_OF_OFFSETS : def->shape,
        .columns = def->columns,
        .spacing = def->spacing > 0 ? def->spacing : clamp_float(SPACING_RADII * radius, 0.1f, MAX_FORMATION_SPACING),
        .has_offsets = request->has_offsets,
        .motion = {.heading = {0, 1}, .trail_spacing = 1}};
    if (planned->shape == FORMATION_OF_OFFSETS || planned->shape == THRONG_FORMATION_KEEP) {
        planned->offset_count = request->count;
        return THRONG_OK;
    }
    // The longest side, in slots. A shape that chooses its own columns is at its longest as a line or a column.
    int32_t longest = def->columns ? max_int(min_int(def->columns, request->count), request->count / def->columns)
                      : def->shape == THRONG_FORMATION_LINE   ? request->count
                      : def->shape == THRONG_FORMATION_COLUMN ? request->count / 4
                                                              : (int32_t)sqrtf(2 * (float)request->count);
    if ((float)longest * planned->spacing <= MAX_FORMATION_OFFSET) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_LIMIT, "formation would be %g m across; it must be at most %g m",
                (double)longest * (double)planned->spacing, (double)MAX_FORMATION_OFFSET);
}

// There must be room for the formation and its offsets.
static void add_formation(crowd *crowd, order *owner, formation planned, const order_request *request)
{
    order_storage *storage = &crowd->orders;
    planned.order = owner->goal.id.index;
    planned.first_offset = storage->offsets.count;
    for (int32_t i = 0; i < planned.offset_count; i++) {
        vec2 *offset = &storage->offsets.items[storage->offsets.count++];
        *offset = (vec2){0, 0};
        if (request->has_offsets) strided_get(request->offsets, i, offset, sizeof *offset);
    }
    owner->formation = thg_id_pool_acquire(&storage->formations.ids) + 1;
    *formation_of(crowd, owner) = planned;
}

static order order_of_request(const order_request *request)
{
    const throng_order_def *def = request->def;
    bool has_point = kind_has_goal(def->kind) && !kind_has_victim(def->kind);
    order wanted = {{.position = world_pos_from_vec3(has_point ? def->position : (vec3){0}), .radius = def->radius},
                    .engage = def->engage && def->kind != THRONG_ORDER_ATTACK && def->kind != THRONG_ORDER_STOP,
                    .kind = def->kind,
                    .match_speed = def->match_speed,
                    .victim = def->victim,
                    .kept_gap = def->radius};
    if (def->facing_deg != THRONG_FACING_OF_TRAVEL)
        wanted.facing = thg_direction_of_yaw(def->facing_deg * RADIANS_PER_DEGREE);
    wanted.is_exclusive = def->kind != THRONG_ORDER_MOVE || def->queue || def->formation.shape ||
                          request->has_offsets || def->match_speed || order_has_facing(&wanted);
    return wanted;
}

// Allocates all that a new order's agents need, and gives the number of follower records that must be in use.
static bool reserve_for_agents(crowd *crowd, heap *heap, const order_request *request, const order *wanted,
                               const formation *planned, int32_t *follower_count)
{
    order_storage *storage = &crowd->orders;
    *follower_count = 0;
    if (!wanted->is_exclusive && !next_index_is_high(&crowd->targets)) return true;
    for (int32_t i = 0; i < request->count; i++)
        *follower_count =
            max_int(*follower_count, (int32_t)crowd->agents.now.bodies[requested_slot(crowd, request, i)].index + 1);
    if (!allocate_followers(crowd, heap, *follower_count, planned->shape)) return false;
    if (planned->shape && (!thg_slot_map_reserve(&storage->formations, heap, sizeof(formation)) ||
                           !LIST_RESERVE(&storage->offsets, heap, planned->offset_count)))
        return false;
    slot_map *queues = &storage->queues;
    if (!request->def->queue || id_pool_available(&queues->ids) >= request->count)
        return !request->def->queue ||
               thg_heap_grow(heap, &queues->items, &queues->capacity, queues->ids.capacity, sizeof(queued_order));
    int64_t capacity = 2 * (int64_t)queues->ids.used + request->count;
    return capacity <= INT32_MAX / 2 &&
           thg_heap_grow(heap, &queues->items, &queues->capacity, (int32_t)capacity, sizeof(queued_order)) &&
           thg_id_pool_reserve(&queues->ids, heap, (int32_t)capacity);
}

throng_status thg_crowd_give_order(crowd *crowd, const crowd_step *step, heap *heap, const order_request *request,
                                   uint32_t *index, throng_error *error)
{
    const order wanted = order_of_request(request);
    order *given = find_equal_order(&crowd->targets, &wanted);
    if (!given) {
        formation planned = {0};
        int32_t follower_count;
        if (request->def->formation.shape || request->has_offsets) TRY(plan_formation(crowd, request, &planned, error));
        TRY(reserve_order(crowd, heap, error));
        if (!reserve_for_agents(crowd, heap, request, &wanted, &planned, &follower_count))
            return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for an order of %d agents", request->count);
        extend_followers(&crowd->targets.followers, follower_count);
        given = add_order(&crowd->targets, wanted);
        if (planned.shape) add_formation(crowd, given, planned, request);
    }
    for (int32_t i = 0; i < request->count; i++)
        (request->def->queue ? thg_crowd_queue_order
                             : thg_crowd_replace_orders)(crowd, step, requested_slot(crowd, request, i), given);
    crowd->orders.needs_review = true;
    *index = given->goal.id.index;
    return THRONG_OK;
}

static void remove_formation(crowd *crowd, const order *owner)
{
    order_storage *storage = &crowd->orders;
    const formation *removed = formation_of(crowd, owner);
    int32_t first = removed->first_offset, count = removed->offset_count;
    thg_slot_map_remove(&storage->formations, owner->formation - 1, sizeof(formation));
    if (!count) return;
    storage->offsets.count -= count;
    memmove(storage->offsets.items + first, storage->offsets.items + first + count,
            (size_t)(storage->offsets.count - first) * sizeof(vec2));
    FOR_EACH_INDEX(index, &storage->formations) {
        formation *other = (formation *)storage->formations.items + index;
        if (other->first_offset > first) other->first_offset -= count;
    }
}

void thg_crowd_remove_ended_orders(crowd *crowd)
{
    slot_map *orders = &crowd->targets.orders;
    FOR_EACH_INDEX(index, orders) {
        const order *each = order_at(&crowd->targets, index);
        if (!each->has_ended) continue;
        if (each->formation) remove_formation(crowd, each);
        thg_slot_map_remove(orders, index, sizeof(order));
    }
    // New orders take the lowest free indices, so that they are below THRONG_MAX_ORDERS whenever one of those is free.
    if (orders->ids.used > THRONG_MAX_ORDERS) thg_id_pool_rebuild_free_list(&orders->ids);
    if (!slot_map_count(orders)) crowd->targets.followers.count = 0;
}

void thg_orders_destroy(order_storage *storage, heap *heap)
{
    thg_slot_map_destroy(&storage->queues, heap);
    thg_slot_map_destroy(&storage->formations, heap);
    void *lists[] = {storage->offsets.items, storage->tallies.items, storage->members.items, storage->keys.items};
    for (int i = 0; i < COUNT_OF(lists); i++) thg_heap_free(heap, lists[i]);
}

typedef struct noise_query {
    proximity_query query;
    crowd *crowd;
    const crowd_step *step;
    order *noise;
} noise_query;

// Whether an agent leaves its present goal for a noise. It keeps to a held position, an override, an order and a
// destination. Only a distracting noise draws it from prey in sight, or from another distracting noise.
static bool is_drawn_to_noise(const noise_query *self, const body *body)
{
    const targets *targets = &self->crowd->targets;
    int32_t present = status_goal_slot(body->status);
    bool distracts = self->noise->distracts;
    if (self->crowd->archetypes.items[body_archetype(body)].def.behaviour.stance.hold_ground) return false;
    if ((body->status & STATUS_HOLDING) || targets_find(targets, self->crowd->agents.target_overrides[body->index]))
        return false;
    const order *followed = agent_order(targets, body);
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
    if (is_drawn_to_noise(self, body)) thg_crowd_replace_orders(self->crowd, self->step, slot, self->noise);
}

static throng_status find_or_add_noise(crowd *crowd, heap *heap, const throng_noise_def *def, order **found,
                                       throng_error *error)
{
    const order wanted = {{.position = world_pos_from_vec3(def->position), .radius = NOISE_RADIUS},
                          .engage = true,
                          .is_noise = true,
                          .distracts = def->distracts};
    order *noise = find_equal_order(&crowd->targets, &wanted);
    if (!noise) {
        TRY(reserve_order(crowd, heap, error));
        if (next_index_is_high(&crowd->targets) && !thg_orders_reserve_followers(crowd, heap, crowd->agents.ids.used))
            return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a noise");
        noise = add_order(&crowd->targets, wanted);
    }
    noise->time_left = max_float(noise->time_left, def->duration);
    *found = noise;
    return THRONG_OK;
}

throng_status thg_crowd_make_noise(crowd *crowd, const crowd_step *step, heap *heap, const throng_noise_def *def,
                                   throng_error *error)
{
    noise_query self = {
        {world_pos_from_vec3(def->position), {0, 0}, def->radius, def->mask, hear_noise}, crowd, step, NULL};
    TRY(find_or_add_noise(crowd, heap, def, &self.noise, error));
    thg_crowd_query_proximity(crowd, &self.query);
    return THRONG_OK;
}

throng_status thg_crowd_investigate(crowd *crowd, const crowd_step *step, heap *heap, int32_t slot, vec3 position,
                                    float seconds)
{
    const body *body = &crowd->agents.now.bodies[slot];
    order quiet = {.distracts = false}, *noise;
    if (agent_order(&crowd->targets, body) || !can_travel(&crowd->archetypes, body) ||
        !is_drawn_to_noise(&(noise_query){.crowd = crowd, .step = step, .noise = &quiet}, body))
        return THRONG_OK;
    TRY(find_or_add_noise(crowd, heap, &(throng_noise_def){.position = position, .duration = seconds}, &noise, NULL));
    thg_crowd_replace_orders(crowd, step, slot, noise);
    return THRONG_OK;
}
