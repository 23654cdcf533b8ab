// Saving the agents, and checking those that were read from a file.
//
// Each array NAME of agents.h has a NAME_record here. The sorted arrays are the columns of one list, and the indexed
// arrays of another, so a stored name must be unique among them, and its field can move between them.
#include "crowd/crowd_archive.h"

#define LOW_HALF 0x0000ffffu
#define HIGH_HALF 0xffff0000u

#define OWNER ground_point
static const record_field ground_point_fields[] = {
    NUMBER_FIELD("fixed_x", x),
    NUMBER_FIELD("fixed_z", z),
};
static const record_type ground_point_record = RECORD_TYPE(ground_point_fields);
#undef OWNER

#define OWNER body
static const record_field bodies_fields[] = {
    NUMBER_FIELD("position.fixed_x", x),
    NUMBER_FIELD("position.fixed_z", z),
    NESTED_FIELD("velocity", velocity, thg_vec2_record),
    SIGNED_BITS_FIELD("heading.x", heading, LOW_HALF),
    SIGNED_BITS_FIELD("heading.z", heading, HIGH_HALF),
    BITS_FIELD("archetype", status, STATUS_ARCHETYPE),
    BITS_FIELD("goal", status, STATUS_GOAL),
    BITS_FIELD("asleep", status, STATUS_ASLEEP),
    BITS_FIELD("holding", status, STATUS_HOLDING),
    BITS_FIELD("steered_externally", status, STATUS_EXTERNAL_STEERING),
    BITS_FIELD("fighting", status, STATUS_FIGHTING),
    BITS_FIELD("settled", status, STATUS_SETTLED),
    BITS_FIELD("surrendered", status, STATUS_SURRENDERED),
    BITS_FIELD("sees_target", status, STATUS_SEES_TARGET),
    BITS_FIELD("dodging", status, STATUS_DODGING),
    BITS_FIELD("passes_left", status, STATUS_PASSES_LEFT),
    BITS_FIELD("aloft", status, STATUS_ALOFT),
    BITS_FIELD("climbing", status, STATUS_CLIMBING),
    BITS_FIELD("passing", status, STATUS_PASSING),
    NUMBER_FIELD("position.y", y),
    NUMBER_FIELD("index", index),
};
static const record_type bodies_record = RECORD_TYPE(bodies_fields);
#undef OWNER

#define OWNER steering_state
static const record_field steering_states_fields[] = {
    BITS_FIELD("wait_steps", flags, STEERING_WAIT_STEPS),
    BITS_FIELD("tier", flags, 3u << STEERING_TIER_SHIFT),
    BITS_FIELD("state", flags, 3u << STEERING_STATE_SHIFT),
    BITS_FIELD("travel", flags, 3u << STEERING_TRAVEL_SHIFT),
    BITS_FIELD("target_hidden", flags, STEERING_TARGET_HIDDEN),
    BITS_FIELD("has_turn", flags, STEERING_HAS_TURN),
    BITS_FIELD("wandering", flags, STEERING_WANDERING),
    BITS_FIELD("event_arrived", flags, STEERING_EVENT_ARRIVED),
    BITS_FIELD("event_crushed", flags, STEERING_EVENT_CRUSHED),
    BITS_FIELD("event_fell", flags, STEERING_EVENT_FELL),
    BITS_FIELD("still_crushed", flags, STEERING_STILL_CRUSHED),
    BITS_FIELD("off_route", flags, STEERING_OFF_ROUTE),
    BITS_FIELD("knocked_back", flags, STEERING_KNOCKED_BACK),
    BITS_FIELD("event_at_link", flags, STEERING_EVENT_AT_LINK),
    BITS_FIELD("displaced", flags, STEERING_DISPLACED),
    BITS_FIELD("detouring", flags, STEERING_DETOURING),
    BITS_FIELD("squeeze", flags, UINT32_MAX << STEERING_SQUEEZE_SHIFT),
    SIGNED_BITS_FIELD("facing.x", facing, LOW_HALF),
    SIGNED_BITS_FIELD("facing.z", facing, HIGH_HALF),
    NUMBER_FIELD("turn_rate", turn_rate),
    NUMBER_FIELD("speed_multiplier", speed_multiplier),
    BITS_FIELD("rest_anchor.x", rest_anchor, LOW_HALF),
    BITS_FIELD("rest_anchor.z", rest_anchor, HIGH_HALF),
    NUMBER_FIELD("rest_time", rest_time),
    SIGNED_BITS_FIELD("queue_time", impatience_and_sidestep, LOW_HALF),
    SIGNED_BITS_FIELD("sidestep", impatience_and_sidestep, HIGH_HALF),
    SIGNED_BITS_FIELD("steering_strength", strength_and_awareness, LOW_HALF),
    SIGNED_BITS_FIELD("awareness", strength_and_awareness, HIGH_HALF),
};
static const record_type steering_states_record = RECORD_TYPE(steering_states_fields);
#undef OWNER

#define OWNER vertical_state
static const record_field vertical_states_fields[] = {
    NUMBER_FIELD("fall_speed", fall_speed),
    NUMBER_FIELD("vertical_mode", mode),
};
static const record_type vertical_states_record = RECORD_TYPE(vertical_states_fields);
#undef OWNER

#define OWNER agent_gameplay_state
static const record_field gameplay_states_fields[] = {
    NUMBER_FIELD("damage_taken", damage_taken),
    NUMBER_FIELD("status_effects", status_effects),
    NUMBER_FIELD("director", director),
    NUMBER_FIELD("unseen_time", unseen_time),
};
static const record_type gameplay_states_record = RECORD_TYPE(gameplay_states_fields);
#undef OWNER

#define OWNER perception
static const record_field perceptions_fields[] = {
    SIGNED_BITS_FIELD("group_pull.x", group_pull, LOW_HALF),
    SIGNED_BITS_FIELD("group_pull.z", group_pull, HIGH_HALF),
    SIGNED_BITS_FIELD("follow_direction.x", follow_direction, LOW_HALF),
    SIGNED_BITS_FIELD("follow_direction.z", follow_direction, HIGH_HALF),
};
static const record_type perceptions_record = RECORD_TYPE(perceptions_fields);
#undef OWNER

#define OWNER agent_extras
static const record_field extras_fields[] = {
    NESTED_FIELD("hostile", hostile, thg_id_record),
    NESTED_FIELD("hostile_position", hostile_position, ground_point_record),
    NUMBER_FIELD("hostile_stop_distance", hostile_stop_distance),
    NUMBER_FIELD("hostile_resume_distance", hostile_resume_distance),
    NUMBER_FIELD("flanking_time", flanking_time),
    SIGNED_BITS_FIELD("flanking_side.x", flanking_side, LOW_HALF),
    SIGNED_BITS_FIELD("flanking_side.z", flanking_side, HIGH_HALF),
    NUMBER_FIELD("scale", scale),
    NESTED_FIELD("driven_velocity", driven_velocity, thg_vec2_record),
    NUMBER_FIELD("clip", clip),
    NUMBER_FIELD("variant", variant),
    NUMBER_FIELD("hidden", hidden),
};
static const record_type extras_record = RECORD_TYPE(extras_fields);
#undef OWNER

#define OWNER aerial_state
static const record_field aerial_states_fields[] = {
    SIGNED_BITS_FIELD("course.x", course.direction, LOW_HALF),
    SIGNED_BITS_FIELD("course.z", course.direction, HIGH_HALF),
    NUMBER_FIELD("course.slowing", course.slowing),
    NESTED_FIELD("target", target, thg_world_pos_record),
    NUMBER_FIELD("column", column),
    NUMBER_FIELD("cruise_y", cruise_y),
    NUMBER_FIELD("passage_y", passage_y),
};
static const record_type aerial_states_record = RECORD_TYPE(aerial_states_fields);
#undef OWNER

static const record_type user_data_record = ONE_NUMBER_TYPE("user_data", uint64_t);
static const record_type target_overrides_record = ONE_STRUCT_TYPE("target_override", throng_target_id, thg_id_record);
static const record_type external_steering_record = ONE_STRUCT_TYPE("external_steering", vec2, thg_vec2_record);
static const record_type homes_record = ONE_STRUCT_TYPE("home", ground_point, ground_point_record);
static const record_type target_last_seen_record =
    ONE_STRUCT_TYPE("target_last_seen", ground_point, ground_point_record);
static const record_type turn_change_steps_record = ONE_NUMBER_TYPE("turn_change_step", uint32_t);

// An array by index, which had `old_count` items and has `count`. A free index stays all zero for the next agent.
static void archive_indexed(archive *self, const char *name, const record_type *type, void *items, id_pool ids,
                            int32_t old_count, int32_t count)
{
    ids.used = count;
    if (thg_archive_items(self, name, type, items, old_count, count)) thg_clear_free_items(&ids, items, type->size);
}

void thg_agents_archive(archive *self, crowd *crowd)
{
    agents *agents = &crowd->agents;
    const int32_t old_capacity = agents->capacity, old_used = agents->ids.used;
    thg_archive_enter(self, "agents");
    int32_t capacity = thg_archive_bounded(self, "capacity", agents->capacity, THRONG_MAX_AGENTS);
    int32_t count = thg_archive_length(self, "by_slot", agents->count, capacity);
    if (archive_allocates(self) && archive_check(self, capacity > 0))
        archive_check_allocation(self, thg_crowd_reserve(crowd, self->heap, capacity));
    if (self->mode == ARCHIVE_RESERVE && archive_failed(self)) agents->capacity = old_capacity;
    int32_t used = thg_archive_id_pool(self, &agents->ids);
    archive_check(self, used <= capacity);
#define ARCHIVE_SORTED(type, name) thg_archive_items(self, "by_slot", &name##_record, agents->now.name, 0, count);
#define ARCHIVE_INDEXED(type, name) \
    archive_indexed(self, "by_index", &name##_record, agents->name, agents->ids, old_used, used);
    SORTED_AGENT_ARRAYS(ARCHIVE_SORTED)
    INDEXED_AGENT_ARRAYS(ARCHIVE_INDEXED)
#define ARCHIVE_OPTIONAL(type, name)                                                                                \
    int32_t name##_count = thg_archive_length(                                                                      \
        self, #name, self->mode == ARCHIVE_WRITE ? thg_agents_items_in_use(agents, agents->name, sizeof(type)) : 0, \
        used);                                                                                                      \
    if (name##_count && archive_allocates(self))                                                                    \
        archive_check_allocation(self, thg_agents_allocate_##name(agents, self->heap));                             \
    archive_indexed(self, #name, &name##_record, agents->name, agents->ids, agents->name ? old_used : 0, name##_count);
    OPTIONAL_AGENT_ARRAYS(ARCHIVE_OPTIONAL)
    thg_archive_leave(self);
    if (!archive_reads(self)) return;
    agents->count = count;
    // Directors stop at the capacity, so it is restored too, though the arrays do not shrink.
    agents->capacity = capacity;
}

static bool point_is_valid(ground_point point) { return place_is_valid((world_pos){point.x, point.z, 0}); }

static bool slot_is_valid(const crowd *crowd, int32_t slot)
{
    const agents *agents = &crowd->agents;
    const body *body = &agents->now.bodies[slot];
    const steering_state *steering = &agents->now.steering_states[slot];
    if (!id_pool_in_use(&agents->ids, body->index) || agents->ids.links[body->index] != (uint32_t)slot) return false;
    return body_archetype(body) < crowd->archetypes.count &&
           (!(body->status & STATUS_FIGHTING) || read_agent_extras(agents, body->index)->hostile.generation ||
            read_agent_extras(agents, body->index)->hostile_stop_distance > 0) &&
           place_is_valid(body_place(body)) && IS_WITHIN(body->velocity, 8 * SPEED_LIMIT) &&
           IS_WITHIN(steering->turn_rate, 1e6f) && steering->speed_multiplier >= 0 &&
           steering->speed_multiplier <= 100 && IS_WITHIN(steering->rest_time, MAX_SAVED_MAGNITUDE) &&
           steering_field(steering, STEERING_TIER_SHIFT) <= THRONG_LOD_CHEAP;
}

static bool aerial_state_is_valid(const agents *agents, uint32_t index)
{
    const aerial_state *state = read_aerial_state(agents, index);
    int32_t mode = agents->vertical_states[index].mode;
    return mode >= VERTICAL_NONE && mode <= VERTICAL_OVER_WALL && state->course.slowing >= 0 &&
           state->course.slowing <= 1 && place_is_valid(state->target) &&
           IS_WITHIN(state->cruise_y, 4 * THRONG_MAX_COORDINATE) &&
           IS_WITHIN(state->passage_y, 4 * THRONG_MAX_COORDINATE);
}

// A free index is checked too, since the next agent starts from it.
static bool index_is_valid(const agents *agents, uint32_t index)
{
    ground_point seen = agents->target_last_seen[index];
    const agent_gameplay_state *state = &agents->gameplay_states[index];
    const agent_extras *extras = read_agent_extras(agents, index);
    return point_is_valid(extras->hostile_position) && IS_WITHIN(extras->hostile_stop_distance, MAX_SAVED_MAGNITUDE) &&
           extras->hostile_resume_distance >= 0 && extras->hostile_resume_distance <= MAX_SAVED_MAGNITUDE &&
           IS_WITHIN(extras->flanking_time, MAX_SAVED_MAGNITUDE) && IS_WITHIN(extras->driven_velocity, SPEED_LIMIT) &&
           extras->scale >= 0 && extras->scale <= MAX_AGENT_SCALE && point_is_valid(agents->homes[index]) &&
           (seen.x == NOWHERE || point_is_valid(seen)) && IS_WITHIN(agents->external_steering[index], 1000) &&
           IS_WITHIN(agents->vertical_states[index].fall_speed, SPEED_LIMIT) && aerial_state_is_valid(agents, index) &&
           IS_WITHIN(state->damage_taken, MAX_SAVED_MAGNITUDE) && IS_WITHIN(state->unseen_time, MAX_SAVED_MAGNITUDE) &&
           (id_pool_in_use(&agents->ids, index) || (!state->status_effects && !state->director));
}

bool thg_agents_validate(const crowd *crowd)
{
    const agents *agents = &crowd->agents;
    if (!thg_id_pool_validate(&agents->ids) || agents->count != agents->ids.used - agents->ids.free_count) return false;
    for (int32_t slot = 0; slot < agents->count; slot++)
        if (!slot_is_valid(crowd, slot)) return false;
    for (uint32_t index = 0; index < (uint32_t)agents->ids.used; index++)
        if (!index_is_valid(agents, index)) return false;
    return true;
}
