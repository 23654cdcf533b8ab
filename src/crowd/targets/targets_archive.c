// Saving the targets, the orders and their goals, and checking those that were read from a file.
#include "crowd/crowd_archive.h"

#define OWNER throng_target_def
static const record_type target_def_record = TABLE_RECORD_TYPE(thg_target_def_table);
#undef OWNER

#define OWNER target
static const record_field target_fields[] = {
    NESTED_FIELD("def", def, target_def_record),
    NESTED_FIELD("velocity", motion.velocity, thg_vec3_record),
    NESTED_FIELD("last_position", motion.last_position, thg_vec3_record),
    NUMBER_FIELD("steps_unmoved", motion.steps_unmoved),
    NUMBER_FIELD("velocity_given", motion.velocity_given),
    NUMBER_FIELD("slot", slot),
    UNUSED_FIELD(readout.size),
    NUMBER_FIELD("readout.touching", readout.touching),
    NUMBER_FIELD("readout.pressure", readout.pressure),
    NUMBER_FIELD("readout.push.x", readout.push.x),
    NUMBER_FIELD("readout.push.z", readout.push.z),
    ARRAY_FIELD("readout.blocked", readout.blocked),
};
static const record_type target_record = RECORD_TYPE(target_fields);
#undef OWNER

#define OWNER goal
static const record_field goal_fields[] = {
    NESTED_FIELD("id", id, thg_id_record),
    NESTED_FIELD("position", position, thg_world_pos_record),
    NESTED_FIELD("velocity", velocity, thg_vec2_record),
    NUMBER_FIELD("radius", radius),
    NUMBER_FIELD("height", height),
    NUMBER_FIELD("priority", priority),
    NUMBER_FIELD("layer_bit", layer_bit),
    NUMBER_FIELD("destination", destination),
    NESTED_FIELD("announced_position", announced_position, thg_world_pos_record),
    NUMBER_FIELD("crowd_area", crowd_area),
    NUMBER_FIELD("settled_area", settled_area),
    NUMBER_FIELD("bystander_area", bystander_area),
    NUMBER_FIELD("route_version", route_version),
    BITS_FIELD("is_new", changes, GOAL_NEW),
    BITS_FIELD("has_moved", changes, GOAL_MOVED),
    BITS_FIELD("was_rerouted", changes, GOAL_REROUTED),
    NUMBER_FIELD("first_part", first_part),
    NUMBER_FIELD("part_count", part_count),
};
static const record_type goal_record = RECORD_TYPE(goal_fields);
#undef OWNER

#define OWNER order
static const record_field order_fields[] = {
    NESTED_FIELD("goal", goal, goal_record),
    NUMBER_FIELD("engage", engage),
    NUMBER_FIELD("is_noise", is_noise),
    NUMBER_FIELD("distracts", distracts),
    NUMBER_FIELD("has_new_followers", has_new_followers),
    NUMBER_FIELD("time_left", time_left),
    NUMBER_FIELD("kind", kind),
    NUMBER_FIELD("is_exclusive", is_exclusive),
    NUMBER_FIELD("formation", formation),
    NUMBER_FIELD("match_speed", match_speed),
    NUMBER_FIELD("pace", pace),
    NUMBER_FIELD("kept_gap", kept_gap),
    NUMBER_FIELD("has_lost_victim", has_lost_victim),
    NUMBER_FIELD("has_far_end", has_far_end),
    NUMBER_FIELD("is_waypoint", is_waypoint),
    NUMBER_FIELD("group_area", group_area),
    NUMBER_FIELD("progress_mark", progress_mark),
    NUMBER_FIELD("stalled_time", stalled_time),
    NUMBER_FIELD("has_ended", has_ended),
    NUMBER_FIELD_OR("outcome", outcome, THRONG_ORDER_REPLACED),
    NESTED_FIELD("facing", facing, thg_vec2_record),
    NESTED_FIELD("victim", victim, thg_ref_record),
    NESTED_FIELD("victim_outline", victim_outline, thg_outline_record),
    NESTED_FIELD("far_end", far_end, thg_world_pos_record),
};
static const record_type order_record = RECORD_TYPE(order_fields);
#undef OWNER

// Grows the arrays that a step fills for each target, since a step allocates nothing.
static bool reserve_step_arrays(targets *targets, heap *heap, int32_t count)
{
    return thg_heap_grow(heap, &targets->bodies, &targets->body_capacity, count, sizeof(target_body)) &&
           thg_heap_grow(heap, &targets->has_sent_agents, &targets->sent_capacity, count, sizeof(bool)) &&
           thg_heap_grow(heap, &targets->ranking, &targets->ranking_capacity, count, 2 * sizeof(uint64_t)) &&
           thg_heap_grow(heap, &targets->parts.items, &targets->parts.capacity, count, sizeof(outline));
}

void thg_targets_archive(archive *self, targets *targets)
{
    thg_archive_enter(self, "targets");
    int32_t used = thg_archive_id_pool(self, &targets->ids);
    thg_archive_array(self, "items", &target_record, &targets->items, &targets->capacity, 0, used);
    thg_archive_leave(self);
    if (archive_allocates(self)) archive_check_allocation(self, reserve_step_arrays(targets, self->heap, used));
    ARCHIVE_LIST(self, "goal_parts", &thg_outline_record, &targets->parts);
    thg_archive_slot_map(self, "orders", &order_record, &targets->orders);
    int32_t goal_count = thg_archive_length(self, "goals", targets->goal_count, THRONG_MAX_ACTIVE_TARGETS);
    thg_archive_items(self, "goals", &goal_record, targets->goals, targets->goal_count, goal_count);
    ARCHIVE_NUMBER(self, "needs_reselection", targets->needs_reselection);
    if (archive_reads(self)) targets->goal_count = goal_count;
}

void thg_targets_request_routes(targets *targets)
{
    order *orders = targets->orders.items;
    FOR_EACH_INDEX(index, &targets->orders) orders[index].has_new_followers = true;
}

static bool goal_is_in_range(const targets *targets, const goal *goal)
{
    const float sizes[] = {goal->radius, goal->height, goal->crowd_area, goal->settled_area, goal->bystander_area};
    return place_is_valid(goal->position) && place_is_valid(goal->announced_position) &&
           IS_WITHIN(goal->velocity, SPEED_LIMIT) && IS_WITHIN(sizes, MAX_SAVED_MAGNITUDE) && goal->radius >= 0 &&
           goal->radius <= 200 && goal->settled_area >= 0 && goal->bystander_area >= 0 && goal->priority >= 0 &&
           goal->priority <= 1000 && goal->first_part >= 0 && goal->part_count >= 0 &&
           goal->part_count <= THRONG_MAX_GROUP_SIZE && goal->first_part <= targets->parts.count - goal->part_count;
}

static bool goal_is_valid(const targets *targets, int32_t slot)
{
    const goal *goal = &targets->goals[slot];
    const target *holder = targets_find(targets, goal->id);
    return goal_is_in_range(targets, goal) &&
           (holder ? holder->slot == slot : !goal->id.generation && !goal->layer_bit);
}

static bool orders_are_valid(const targets *targets)
{
    const id_pool *ids = &targets->orders.ids;
    if (ids->used > THRONG_ORDER_LIMIT || !thg_id_pool_validate(ids)) return false;
    for (uint32_t index = 0; index < (uint32_t)ids->used; index++) {
        const order *order = order_in_slot(targets, FIRST_ORDER_SLOT + (int32_t)index);
        if (!goal_is_in_range(targets, &order->goal) || !IS_WITHIN(order->time_left, MAX_SAVED_MAGNITUDE) ||
            order->goal.part_count ||
            (id_pool_in_use(ids, index)
                 ? order->goal.id.index != index || order->goal.id.generation != ids->generations[index]
                 : goal_is_live(&order->goal)))
            return false;
    }
    for (int32_t i = 0; i < targets->parts.count; i++)
        if (!outline_is_valid(&targets->parts.items[i])) return false;
    return true;
}

bool thg_targets_validate(const targets *targets)
{
    if (!thg_id_pool_validate(&targets->ids) || !orders_are_valid(targets)) return false;
    for (int32_t slot = 0; slot < targets->goal_count; slot++)
        if (!goal_is_valid(targets, slot)) return false;
    FOR_EACH_INDEX(index, targets) {
        const target *item = &targets->items[index];
        if (!thg_params_are_valid(&thg_target_def_table, &item->def) ||
            !IS_WITHIN(item->motion.velocity, SPEED_LIMIT) || !within_world(item->motion.last_position) ||
            item->motion.steps_unmoved < 0 || item->motion.steps_unmoved > 1000)
            return false;
        if (item->slot == -1) continue;
        const target *holder = item->slot >= 0 && item->slot < targets->goal_count
                                   ? targets_find(targets, targets->goals[item->slot].id)
                                   : NULL;
        if (!holder || (holder != item && (!item->def.group || holder->def.group != item->def.group))) return false;
    }
    return true;
}
