// Saving, checking, hashing and shifting what orders keep besides their goals.
#include "base/hash.h"
#include "crowd/crowd_archive.h"
#include "crowd/orders/formations.h"

#define OWNER order_follower
static const record_field follower_fields[] = {
    NUMBER_FIELD("order", order),
    NUMBER_FIELD("last_queued", last_queued),
    BITS_FIELD("patrols", flags, FOLLOWER_PATROLS),
    BITS_FIELD("has_slot", flags, FOLLOWER_HAS_SLOT),
    BITS_FIELD("has_no_room", flags, FOLLOWER_HAS_NO_ROOM),
    BITS_FIELD("has_looked", flags, FOLLOWER_HAS_LOOKED),
    BITS_FIELD("goes_straight", flags, FOLLOWER_GOES_STRAIGHT),
    BITS_FIELD("can_shoot", flags, FOLLOWER_CAN_SHOOT),
    BITS_FIELD("has_no_goal", flags, FOLLOWER_HAS_NO_GOAL),
    NESTED_FIELD("velocity", velocity, thg_vec2_record),
    NUMBER_FIELD("route_speed", route_speed),
    SIGNED_BITS_FIELD("facing.x", facing, 0x0000ffffu),
    SIGNED_BITS_FIELD("facing.z", facing, 0xffff0000u),
    NESTED_FIELD("offset", offset, thg_vec2_record),
    NUMBER_FIELD("slot_y", slot_y),
    NESTED_FIELD("to_slot", to_slot, thg_vec2_record),
    NESTED_FIELD("way_point", way_point, thg_vec2_record),
    NUMBER_FIELD("route_lag", route_lag),
};
static const record_type follower_record = RECORD_TYPE(follower_fields);
#undef OWNER

#define OWNER queued_order
static const record_field queued_order_fields[] = {
    NUMBER_FIELD("order", order),
    NUMBER_FIELD("next", next),
    NUMBER_FIELD("agent", agent),
};
static const record_type queued_order_record = RECORD_TYPE(queued_order_fields);
#undef OWNER

#define OWNER formation
static const record_field formation_fields[] = {
    NUMBER_FIELD("order", order),
    NUMBER_FIELD("shape", shape),
    NUMBER_FIELD("columns", columns),
    NUMBER_FIELD("spacing", spacing),
    NUMBER_FIELD("first_offset", first_offset),
    NUMBER_FIELD("offset_count", offset_count),
    NUMBER_FIELD("has_offsets", has_offsets),
    NUMBER_FIELD("phase", phase),
    NUMBER_FIELD("member_count", member_count),
    NUMBER_FIELD("archetype", archetype),
    NUMBER_FIELD("half_width", half_width),
    NUMBER_FIELD("front", front),
    NUMBER_FIELD("back", back),
    NESTED_FIELD("guide", motion.guide, thg_world_pos_record),
    NESTED_FIELD("centre", motion.centre, thg_world_pos_record),
    NESTED_FIELD("berth", motion.berth, thg_vec2_record),
    NESTED_FIELD("heading", motion.heading, thg_vec2_record),
    NESTED_FIELD("velocity", motion.velocity, thg_vec2_record),
    NUMBER_FIELD("turn_rate", motion.turn_rate),
    NESTED_FIELD("trail", motion.trail, thg_world_pos_record),
    NUMBER_FIELD("trail_spacing", motion.trail_spacing),
    NUMBER_FIELD("trail_lead", motion.trail_lead),
    NUMBER_FIELD("remaining", remaining),
    NUMBER_FIELD("waiting_time", waiting_time),
    NUMBER_FIELD("speed_share", speed_share),
    NUMBER_FIELD("is_confined", is_confined),
    NUMBER_FIELD("guide_is_done", guide_is_done),
};
static const record_type formation_record = RECORD_TYPE(formation_fields);
#undef OWNER

void thg_orders_archive(archive *self, crowd *crowd)
{
    order_storage *storage = &crowd->orders;
    order_follower_list *followers = &crowd->targets.followers;
    ARCHIVE_LIST(self, "order_followers", &follower_record, followers);
    thg_archive_slot_map(self, "order_queues", &queued_order_record, &storage->queues);
    thg_archive_slot_map(self, "formations", &formation_record, &storage->formations);
    ARCHIVE_LIST(self, "formation_offsets", &thg_vec2_record, &storage->offsets);
    ARCHIVE_NUMBER(self, "orders_need_review", storage->needs_review);
    if (!archive_allocates(self)) return;
    // The scratch is sized by capacities, since ARCHIVE_RESERVE leaves the counts as they were.
    int32_t members = storage->formations.capacity ? followers->capacity : 0;
    archive_check_allocation(self, members <= INT32_MAX / KEYS_PER_MEMBER &&
                                       LIST_RESERVE(&storage->tallies, self->heap, crowd->targets.orders.capacity) &&
                                       LIST_RESERVE(&storage->members, self->heap, members) &&
                                       LIST_RESERVE(&storage->keys, self->heap, KEYS_PER_MEMBER * members));
}

static uint64_t hash_slot_map(uint64_t hash, const slot_map *map, size_t item_size)
{
    return hash_bytes(thg_id_pool_hash(hash, &map->ids), map->items, (size_t)map->ids.used * item_size);
}

uint64_t thg_orders_hash(uint64_t hash, const crowd *crowd)
{
    const order_storage *storage = &crowd->orders;
    const order_follower_list *followers = &crowd->targets.followers;
    if (!crowd->targets.orders.ids.used) return hash;
    hash = hash_bytes(hash, followers->items, (size_t)followers->count * sizeof(order_follower));
    hash = hash_slot_map(hash, &storage->queues, sizeof(queued_order));
    hash = hash_slot_map(hash, &storage->formations, sizeof(formation));
    hash = hash_bytes(hash, storage->offsets.items, (size_t)storage->offsets.count * sizeof(vec2));
    return hash_add(hash, (uint64_t)storage->needs_review);
}

// The farthest that a saved slot may be from its centre, in metres. A slot that is moved to fit, or that lies along a
// column's trail, can be beyond MAX_FORMATION_OFFSET.
#define MAX_SAVED_OFFSET (2.5f * MAX_FORMATION_OFFSET)

static bool order_is_valid(const crowd *crowd, const order *each)
{
    const float amounts[] = {each->pace, each->kept_gap, each->group_area, each->stalled_time};
    for (int i = 0; i < COUNT_OF(amounts); i++)
        if (!(amounts[i] >= 0 && amounts[i] <= MAX_SAVED_MAGNITUDE)) return false;
    bool is_plain = each->kind == THRONG_ORDER_MOVE && !each->formation;
    const outline *victim = &each->victim_outline;
    return each->kind >= THRONG_ORDER_MOVE && each->kind <= THRONG_ORDER_STOP && each->outcome >= THRONG_ORDER_DONE &&
           each->outcome <= THRONG_ORDER_AGENTS_GONE && !each->has_ended && each->pace <= SPEED_LIMIT &&
           (is_plain || (each->is_exclusive && !each->is_noise)) && IS_WITHIN(each->facing, 1.01f) &&
           IS_WITHIN(each->progress_mark, MAX_SAVED_MAGNITUDE) && place_is_valid(each->far_end) &&
           place_is_valid(victim->centre) && IS_WITHIN(victim->forward, 1.01f) &&
           IS_WITHIN(victim->half_extents, THRONG_MAX_COORDINATE) && IS_WITHIN(victim->radius, THRONG_MAX_COORDINATE) &&
           (!each->formation ||
            (kind_allows_formation(each->kind) && id_pool_in_use(&crowd->orders.formations.ids, each->formation - 1) &&
             formation_of(crowd, each)->order == each->goal.id.index));
}

static bool motion_is_valid(const formation_motion *motion)
{
    for (int i = 0; i < TRAIL_POINTS; i++)
        if (!place_is_valid(motion->trail[i])) return false;
    return place_is_valid(motion->guide) && place_is_valid(motion->centre) && IS_WITHIN(motion->heading, 1.01f) &&
           IS_WITHIN(motion->berth, MAX_SAVED_OFFSET) && IS_WITHIN(motion->velocity, SPEED_LIMIT) &&
           IS_WITHIN(motion->turn_rate, SPEED_LIMIT) && motion->trail_spacing >= 1 &&
           motion->trail_spacing <= MAX_FORMATION_OFFSET && motion->trail_lead >= 0 &&
           motion->trail_lead <= motion->trail_spacing;
}

static bool formation_is_valid(const crowd *crowd, uint32_t index)
{
    const formation *each = (const formation *)crowd->orders.formations.items + index;
    const float extents[] = {each->half_width, each->front, each->back};
    return id_pool_in_use(&crowd->targets.orders.ids, each->order) &&
           order_at(&crowd->targets, each->order)->formation == index + 1 && each->shape >= THRONG_FORMATION_KEEP &&
           each->shape <= FORMATION_OF_OFFSETS && each->columns >= 0 && each->spacing > 0 &&
           each->spacing <= MAX_FORMATION_SPACING && each->first_offset >= 0 && each->offset_count >= 0 &&
           each->first_offset <= crowd->orders.offsets.count - each->offset_count && each->phase >= FORMATION_NEW &&
           each->phase <= FORMATION_FORMED && each->archetype >= 0 &&
           each->archetype < max_int(crowd->archetypes.count, 1) && IS_WITHIN(extents, MAX_FORMATION_OFFSET) &&
           motion_is_valid(&each->motion) && IS_WITHIN(each->remaining, MAX_SAVED_MAGNITUDE) &&
           IS_WITHIN(each->waiting_time, MAX_SAVED_MAGNITUDE) && each->speed_share >= 0 && each->speed_share <= 1;
}

// The length of an agent's queue, or -1 if it is not a ring of that agent's entries.
static int32_t checked_queue_length(const crowd *crowd, uint32_t agent_index, uint32_t last)
{
    const slot_map *queues = &crowd->orders.queues;
    uint32_t entry = last;
    for (int32_t length = 1; length <= slot_map_count(queues) && id_pool_in_use(&queues->ids, entry); length++) {
        const queued_order *queued = queue_entry(&crowd->orders, entry);
        if (queued->agent != agent_index || !id_pool_in_use(&crowd->targets.orders.ids, queued->order)) break;
        entry = queued->next;
        if (entry == last) return length;
    }
    return -1;
}

static bool followers_are_valid(const crowd *crowd)
{
    const targets *targets = &crowd->targets;
    int32_t queued = 0;
    for (uint32_t index = 0; index < (uint32_t)targets->followers.count; index++) {
        const order_follower *each = &targets->followers.items[index];
        int32_t length = each->last_queued ? checked_queue_length(crowd, index, each->last_queued - 1) : 0;
        const float distances[] = {each->to_slot.x, each->to_slot.z, each->way_point.x, each->way_point.z,
                                   each->route_lag};
        if (length < 0 || !IS_WITHIN(each->velocity, 2 * SPEED_LIMIT) || !IS_WITHIN(each->route_speed, SPEED_LIMIT) ||
            !IS_WITHIN(each->offset, MAX_SAVED_OFFSET) || !IS_WITHIN(each->slot_y, 4 * THRONG_MAX_COORDINATE) ||
            !IS_WITHIN(distances, MAX_SAVED_MAGNITUDE) ||
            (each->order
                 ? !id_pool_in_use(&targets->orders.ids, each->order - 1) || !id_pool_in_use(&crowd->agents.ids, index)
                 : length > 0))
            return false;
        queued += length;
    }
    return queued == slot_map_count(&crowd->orders.queues);
}

// Whether the order in an agent's status is under way, and the agent has the record that it needs for that.
static bool follows_valid_order(const targets *targets, const body *body)
{
    int32_t goal_slot = agent_goal_slot(targets, body);
    if (goal_slot < FIRST_ORDER_SLOT) return true;
    const order_follower *follower = find_follower(targets, body->index);
    return id_pool_in_use(&targets->orders.ids, (uint32_t)(goal_slot - FIRST_ORDER_SLOT)) &&
           status_slot_of_goal(goal_slot) == status_goal_slot(body->status) &&
           (!order_in_slot(targets, goal_slot)->is_exclusive || (follower && follower->order));
}

bool thg_orders_validate(const crowd *crowd)
{
    const order_storage *storage = &crowd->orders;
    if (!thg_id_pool_validate(&storage->queues.ids) || !thg_id_pool_validate(&storage->formations.ids)) return false;
    FOR_EACH_INDEX(index, &crowd->targets.orders)
        if (!order_is_valid(crowd, order_at(&crowd->targets, index))) return false;
    int64_t offset_count = 0;
    FOR_EACH_INDEX(index, &storage->formations) {
        if (!formation_is_valid(crowd, index)) return false;
        offset_count += ((const formation *)storage->formations.items)[index].offset_count;
    }
    for (int32_t i = 0; i < storage->offsets.count; i++)
        if (!IS_WITHIN(storage->offsets.items[i], 1.01f * MAX_FORMATION_OFFSET)) return false;
    if (offset_count != storage->offsets.count || !followers_are_valid(crowd)) return false;
    for (int32_t slot = 0; slot < crowd->agents.count; slot++)
        if (!follows_valid_order(&crowd->targets, &crowd->agents.now.bodies[slot])) return false;
    return true;
}

void thg_orders_shift_origin(crowd *crowd, origin_shift *shift)
{
    // Only an order's goal must fit. What else it remembers is clamped to the world.
    if (shift->is_dry_run) return;
    FOR_EACH_INDEX(index, &crowd->targets.orders) {
        order *each = order_at(&crowd->targets, index);
        if (each->has_far_end) SHIFT_FIXED(shift, each->far_end);
        if (kind_has_victim(each->kind)) SHIFT_FIXED(shift, each->victim_outline.centre);
        if (!each->formation) continue;
        formation_motion *motion = &formation_of(crowd, each)->motion;
        SHIFT_FIXED(shift, motion->guide);
        SHIFT_FIXED(shift, motion->centre);
        for (int i = 0; i < TRAIL_POINTS; i++) SHIFT_FIXED(shift, motion->trail[i]);
    }
}
