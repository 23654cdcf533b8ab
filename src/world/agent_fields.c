// How each field of an agent is read, checked and written, and the table that gathers those functions.
//
// To add a field: give it a number and its typed accessors in throng/agent.h and api/agent.c, and here a reader, the
// functions that a write needs, and a row.
#include "world/agent_fields.h"

#include "base/error.h"
#include "crowd/orders/orders.h"
#include "gameplay/combat/status_effects.h"
#include "world/commands/archetypes.h"
#include "world/commands/targets.h"
#include "world/world.h"

// The longest external steering vector. The sum of the behaviours is cut to length 1, so this outweighs them all.
#define MAX_EXTERNAL_STEERING 1000.0f

// The records of one agent, for reading. The compiler drops those that a reader does not use.
typedef struct agent_view {
    const crowd *crowd;
    const agents *agents;
    int32_t slot;
    uint32_t index;
    const body *body;
    const steering_state *steering;
    const throng_archetype_def *def;
} agent_view;

FORCE_INLINE agent_view view_agent(const crowd *crowd, int32_t slot)
{
    const agents *agents = &crowd->agents;
    const body *body = &agents->now.bodies[slot];
    return (agent_view){
        crowd, agents, slot, body->index, body, &agents->now.steering_states[slot], crowd_def_at(crowd, slot)};
}

// Defines a row's `read` function from an expression of `world` and of `agent`, an agent_view. Each field has a loop of
// its own, so that a bulk read costs one load and one store for each agent.
#define DEFINE_READER(function, type, expression)                                                                  \
    static void function(const throng_world *world, command_array ids, void *values, size_t stride)                \
    {                                                                                                              \
        for (int32_t i = 0; i < ids.count; i++) {                                                                  \
            int32_t slot = ids.elements.data ? (int32_t)world->crowd.agents.ids.links[agent_at(ids, i).index] : i; \
            const agent_view agent = view_agent(&world->crowd, slot);                                              \
            const type value = (expression);                                                                       \
            strided_put(values, stride, i, &value, sizeof value);                                                  \
        }                                                                                                          \
    }

// The records of the agent that a write is to.
static inline crowd *written_crowd(const agent_write *write) { return &write->world->crowd; }
static inline agents *written_agents(const agent_write *write) { return &write->world->crowd.agents; }
static inline body *written_body(const agent_write *write) { return &written_agents(write)->now.bodies[write->slot]; }
static inline uint32_t written_index(const agent_write *write) { return written_body(write)->index; }

static inline steering_state *written_steering(const agent_write *write)
{
    return &written_agents(write)->now.steering_states[write->slot];
}

static inline archetype_variant present_variant(const agent_write *write)
{
    return variant_of(&written_crowd(write)->archetypes, written_body(write));
}

static inline void wake(const agent_write *write) { agent_wake(written_body(write), written_steering(write)); }

static inline void wake_and_unsettle(const agent_write *write)
{
    if (written_body(write)->status & STATUS_SETTLED)
        agent_restart_travel(written_body(write), written_steering(write));
    wake(write);
}

static void set_status_bit(body *body, uint32_t bit, bool on) { body->status = (body->status & ~bit) | (on ? bit : 0); }

static bool same_vec2(vec2 a, vec2 b) { return a.x == b.x && a.z == b.z; }

static bool reserve_extras(throng_world *world, int32_t count)
{
    (void)count;
    return thg_agents_allocate_extras(&world->crowd.agents, &world->heap);
}

// Identity, and the game's own numbers.

DEFINE_READER(read_id, throng_agent_id, agents_id_at(agent.agents, agent.slot))
DEFINE_READER(read_user_data, uint64_t, agent.agents->user_data[agent.index])
DEFINE_READER(read_clip, int32_t, read_agent_extras(agent.agents, agent.index)->clip)
DEFINE_READER(read_variant, int32_t, read_agent_extras(agent.agents, agent.index)->variant)

static void apply_user_data(const agent_write *write)
{
    written_agents(write)->user_data[written_index(write)] = write->value.bits;
}

static bool is_same_clip(const agent_write *write)
{
    return read_agent_extras(written_agents(write), written_index(write))->clip == write->value.integer;
}

static void apply_clip(const agent_write *write)
{
    written_agents(write)->extras[written_index(write)].clip = write->value.integer;
}

static bool is_same_variant(const agent_write *write)
{
    return read_agent_extras(written_agents(write), written_index(write))->variant == write->value.integer;
}

static void apply_variant(const agent_write *write)
{
    written_agents(write)->extras[written_index(write)].variant = write->value.integer;
}

DEFINE_READER(read_hidden, throng_bool, read_agent_extras(agent.agents, agent.index)->hidden)

static throng_status validate_hidden(const agent_write *write)
{
    if (write->value.integer == 0 || write->value.integer == 1) return THRONG_OK;
    return FAIL(write->error, THRONG_ERROR_ARGUMENT, "hidden is %d; it must be 0 or 1", write->value.integer);
}

static void apply_hidden(const agent_write *write)
{
    written_agents(write)->extras[written_index(write)].hidden = write->value.integer;
}

// Archetype, scale and drive, which together choose the archetype variant.

// The game sees no drive on an agent that is on a link, or whose ground is unloaded.
static throng_drive public_drive(agent_view agent)
{
    int32_t drive = variant_of(&agent.crowd->archetypes, agent.body).drive;
    return drive < DRIVE_LINK ? drive : THRONG_DRIVE_NONE;
}

DEFINE_READER(read_archetype, throng_archetype_id, declared_archetype(&agent.crowd->archetypes, agent.body))
DEFINE_READER(read_scale, float, agent_scale(agent.agents, agent.index))
DEFINE_READER(read_drive, throng_drive, public_drive(agent))
DEFINE_READER(read_radius, float, agent.def->radius)
DEFINE_READER(read_max_speed, float,
              thg_random_trait(agent.def->movement.max_speed, agent.crowd->salts[TRAIT_MAX_SPEED], agent.index))

static void change_variant(const agent_write *write, archetype_variant next)
{
    write->world->trace_valid = false;
    thg_crowd_transform_agent(written_crowd(write), write->step, write->slot, next);
}

static throng_status validate_archetype(const agent_write *write)
{
    return thg_world_find_archetype(write->world, write->value.archetype, write->error) ? THRONG_OK
                                                                                        : THRONG_ERROR_STALE_ID;
}

static archetype_variant variant_with_archetype(const agent_write *write)
{
    archetype_variant next = present_variant(write);
    next.base = (int32_t)write->value.archetype.index - 1;
    return next;
}

static void apply_archetype(const agent_write *write) { change_variant(write, variant_with_archetype(write)); }

static bool is_same_scale(const agent_write *write)
{
    return agent_scale(written_agents(write), written_index(write)) == write->value.number;
}

static archetype_variant variant_with_scale(const agent_write *write)
{
    archetype_variant next = present_variant(write);
    next.size_step = thg_size_step_of(write->value.number);
    return next;
}

static void apply_scale(const agent_write *write)
{
    written_agents(write)->extras[written_index(write)].scale = write->value.number == 1 ? 0 : write->value.number;
    change_variant(write, variant_with_scale(write));
}

static throng_status validate_drive(const agent_write *write)
{
    return check_value_range(write, (value_range){"a drive", 0, THRONG_DRIVE_POSITION}, (float)write->value.integer);
}

static bool is_same_drive(const agent_write *write) { return present_variant(write).drive == write->value.integer; }

static archetype_variant variant_with_drive(const agent_write *write)
{
    archetype_variant next = present_variant(write);
    // THRONG_DRIVE_NONE does not take an agent off a link.
    if (write->value.integer || next.drive < DRIVE_LINK) next.drive = write->value.integer;
    return next;
}

static void apply_drive(const agent_write *write)
{
    archetype_variant next = variant_with_drive(write);
    if (next.drive != present_variant(write).drive)
        written_agents(write)->extras[written_index(write)].driven_velocity = (vec2){0, 0};
    change_variant(write, next);
}

// Position, velocity and facing.

static throng_vec3 velocity_with_fall(agent_view agent)
{
    float rise = agent.body->status & STATUS_ALOFT ? -agent.agents->vertical_states[agent.index].fall_speed : 0;
    return (throng_vec3){agent.body->velocity.x, rise, agent.body->velocity.z};
}

DEFINE_READER(read_position, throng_vec3, world_pos_to_vec3(body_place(agent.body)))
DEFINE_READER(read_drawn_position, throng_vec3,
              world_pos_to_vec3(drawn_position_at(&world->drawn_positions, agent.agents, agent.slot)))
DEFINE_READER(read_velocity, throng_vec3, velocity_with_fall(agent))
DEFINE_READER(read_yaw, float, thg_yaw_of_direction(unpack_vec2(agent.steering->facing)))
DEFINE_READER(read_aloft, throng_bool, (agent.body->status & STATUS_ALOFT) != 0)

static throng_status validate_position(const agent_write *write)
{
    if (present_variant(write).drive == THRONG_DRIVE_POSITION)
        return thg_check_positions(position_array(&write->value.vec3, 0, 1), write->error);
    return FAIL(write->error, THRONG_ERROR_STATE,
                "the position of agents[%d] is not driven; relocate it, or write THRONG_AGENT_DRIVE first",
                write->element);
}

static void apply_position(const agent_write *write)
{
    body *body = written_body(write);
    body->x = to_fixed(write->value.vec3.x);
    body->z = to_fixed(write->value.vec3.z);
    body->y = write->value.vec3.y;
    thg_unsorted_agents_add(&written_crowd(write)->unsorted, write->slot, body);
    wake(write);
}

static vec2 ground_velocity(const agent_write *write) { return (vec2){write->value.vec3.x, write->value.vec3.z}; }

static throng_status validate_velocity(const agent_write *write)
{
    return check_value_range(write, (value_range){"a speed", 0, SPEED_LIMIT}, vec2_length(ground_velocity(write)));
}

static bool is_same_velocity(const agent_write *write)
{
    return same_vec2(written_body(write)->velocity, ground_velocity(write)) && !present_variant(write).drive;
}

// A driven agent keeps its velocity in its extras. No agent is driven in a world that has no archetype variants.
static bool reserve_driven_velocity(throng_world *world, int32_t count)
{
    const archetypes *archetypes = &world->crowd.archetypes;
    return archetypes->count == archetypes->declared_count || reserve_extras(world, count);
}

static void apply_velocity(const agent_write *write)
{
    int32_t drive = present_variant(write).drive;
    if (drive >= DRIVE_LINK) return;
    written_body(write)->velocity = ground_velocity(write);
    if (drive == THRONG_DRIVE_VELOCITY)
        written_agents(write)->extras[written_index(write)].driven_velocity = ground_velocity(write);
    wake_and_unsettle(write);
    // An agent that was about to fall asleep would lose the velocity.
    written_steering(write)->rest_time = 0;
}

static bool is_same_yaw(const agent_write *write)
{
    return thg_yaw_of_direction(unpack_vec2(written_steering(write)->facing)) == write->value.number;
}

static void apply_yaw(const agent_write *write)
{
    steering_state *steering = written_steering(write);
    steering->facing = pack_vec2(thg_direction_of_yaw(write->value.number));
    steering->turn_rate = 0;
    wake(write);
}

// Targets, orders and hostiles.

static throng_target_id live_target_override(agent_view agent)
{
    throng_target_id target = agent.agents->target_overrides[agent.index];
    return targets_find(&agent.crowd->targets, target) ? target : (throng_target_id){0};
}

static throng_agent_id live_hostile(agent_view agent)
{
    throng_agent_id hostile = read_agent_extras(agent.agents, agent.index)->hostile;
    return agents_slot_of(agent.agents, hostile) >= 0 ? hostile : (throng_agent_id){0};
}

DEFINE_READER(read_target, throng_target_id, thg_agent_target_id(&agent.crowd->targets, agent.body))
DEFINE_READER(read_target_override, throng_target_id, live_target_override(agent))
DEFINE_READER(read_order, throng_order_id, thg_agent_order_id(&agent.crowd->targets, agent.body))
DEFINE_READER(read_hostile, throng_agent_id, live_hostile(agent))
DEFINE_READER(read_awareness, float, steering_awareness(agent.steering))

static throng_status validate_target_override(const agent_write *write)
{
    return thg_world_check_target_override(write->world, write->value.target, write->error);
}

static bool is_same_target_override(const agent_write *write)
{
    throng_target_id present = written_agents(write)->target_overrides[written_index(write)];
    return present.index == write->value.target.index && present.generation == write->value.target.generation;
}

static void apply_target_override(const agent_write *write)
{
    written_agents(write)->target_overrides[written_index(write)] = write->value.target;
    thg_crowd_select_goal(written_crowd(write), write->step, write->slot);
    wake(write);
}

static throng_status validate_order(const agent_write *write)
{
    throng_order_id order = write->value.order;
    if (!write->value.bits || id_pool_is_live(&written_crowd(write)->targets.orders.ids, order.index, order.generation))
        return THRONG_OK;
    return FAIL(write->error, THRONG_ERROR_STALE_ID, "values[%d] names no order that is under way", write->element);
}

static void apply_order(const agent_write *write)
{
    crowd *crowd = written_crowd(write);
    thg_crowd_replace_orders(crowd, write->step, write->slot,
                             write->value.bits ? order_at(&crowd->targets, write->value.order.index) : NULL);
}

static bool reserve_order_followers(throng_world *world, int32_t count)
{
    (void)count;
    return !thg_orders_need_followers(&world->crowd.targets) ||
           thg_orders_reserve_followers(&world->crowd, &world->heap, world->crowd.agents.ids.used);
}

static bool is_same_awareness(const agent_write *write)
{
    return steering_awareness(written_steering(write)) == write->value.number;
}

static void apply_awareness(const agent_write *write)
{
    steering_set_awareness(written_steering(write), write->value.number);
    wake(write);
}

// The game's controls over steering.

DEFINE_READER(read_speed_multiplier, float,
              get_base_speed_multiplier(&world->gameplay.status_effects, agent.crowd, agent.slot))
DEFINE_READER(read_hold_position, throng_bool, (agent.body->status & STATUS_HOLDING) != 0)
DEFINE_READER(read_external_steering, throng_vec2, agent.agents->external_steering[agent.index])

static void apply_speed_multiplier(const agent_write *write)
{
    thg_set_base_speed_multiplier(&write->world->gameplay.status_effects, written_crowd(write), write->slot,
                                  write->value.number);
}

static throng_status validate_hold_position(const agent_write *write)
{
    return check_value_range(write, (value_range){"a hold flag", 0, 1}, (float)write->value.integer);
}

static bool is_same_hold_position(const agent_write *write)
{
    return ((written_body(write)->status & STATUS_HOLDING) != 0) == write->value.integer;
}

static void apply_hold_position(const agent_write *write)
{
    body *body = written_body(write);
    steering_state *steering = written_steering(write);
    set_status_bit(body, STATUS_HOLDING, write->value.integer);
    written_agents(write)->homes[body->index] = (ground_point){body->x, body->z};
    steering->flags &= ~(uint32_t)STEERING_WANDERING;
    agent_restart_travel(body, steering);
    thg_crowd_select_goal(written_crowd(write), write->step, write->slot);
}

static throng_status validate_external_steering(const agent_write *write)
{
    return check_value_range(write, (value_range){"a steering length", 0, MAX_EXTERNAL_STEERING},
                             vec2_length(write->value.vec2));
}

static bool is_same_external_steering(const agent_write *write)
{
    return same_vec2(written_agents(write)->external_steering[written_index(write)], write->value.vec2);
}

static void apply_external_steering(const agent_write *write)
{
    written_agents(write)->external_steering[written_index(write)] = write->value.vec2;
    set_status_bit(written_body(write), STATUS_EXTERNAL_STEERING, !same_vec2(write->value.vec2, (vec2){0, 0}));
    wake_and_unsettle(write);
}

// What the agent is doing.

// Whether the agent's target has lost its goal slot since the last step.
static bool has_lost_goal(agent_view agent)
{
    return (agent.body->status & STATUS_GOAL) && !goal_is_live(goal_of(&agent.crowd->targets, agent.body));
}

FORCE_INLINE throng_agent_state public_state(agent_view agent)
{
    int32_t drive = variant_of(&agent.crowd->archetypes, agent.body).drive;
    if (UNLIKELY(drive)) {
        if (drive == DRIVE_LINK) return THRONG_STATE_ON_LINK;
        return drive == DRIVE_UNLOADED ? THRONG_STATE_UNLOADED : THRONG_STATE_DRIVEN;
    }
    if (agent.body->status & STATUS_FIGHTING)
        return is_returning_to_post(agent.agents, agent.body) ? THRONG_STATE_RETURNING : THRONG_STATE_FIGHTING;
    if (!(agent.body->status & STATUS_GOAL) || has_lost_goal(agent)) return THRONG_STATE_IDLE;
    return steering_field(agent.steering, STEERING_STATE_SHIFT);
}

// An agent that is fighting, driven or on a link never counts as arrived.
FORCE_INLINE throng_travel public_travel(agent_view agent)
{
    throng_travel travel =
        has_lost_goal(agent) ? THRONG_TRAVEL_ARRIVED : steering_field(agent.steering, STEERING_TRAVEL_SHIFT);
    int32_t drive = variant_of(&agent.crowd->archetypes, agent.body).drive;
    if (travel != THRONG_TRAVEL_ARRIVED || (!drive && !(agent.body->status & STATUS_FIGHTING))) return travel;
    return drive == DRIVE_UNLOADED ? THRONG_TRAVEL_BLOCKED : THRONG_TRAVEL_MOVING;
}

DEFINE_READER(read_state, throng_agent_state, public_state(agent))
DEFINE_READER(read_travel, throng_travel, public_travel(agent))
DEFINE_READER(read_lod_tier, throng_lod_tier, steering_field(agent.steering, STEERING_TIER_SHIFT))
DEFINE_READER(read_dormant, throng_bool, (agent.body->status & STATUS_ASLEEP) != 0)
DEFINE_READER(read_surrendered, throng_bool, (agent.body->status & STATUS_SURRENDERED) != 0)

// Health and status effects.

DEFINE_READER(read_health, float,
              max_float(agent.def->health - agent.agents->gameplay_states[agent.index].damage_taken, 0))
DEFINE_READER(read_stun_time, float,
              status_effects_of(&world->gameplay.status_effects, agent.crowd, agent.slot)->stun_time)
DEFINE_READER(read_invulnerable_time, float,
              status_effects_of(&world->gameplay.status_effects, agent.crowd, agent.slot)->invulnerable_time)

static void apply_health(const agent_write *write)
{
    float full_health = crowd_def_at(written_crowd(write), write->slot)->health;
    written_agents(write)->gameplay_states[written_index(write)].damage_taken =
        max_float(full_health - write->value.number, 0);
}

static bool is_same_invulnerable_time(const agent_write *write)
{
    return status_effects_of(&write->world->gameplay.status_effects, written_crowd(write), write->slot)
               ->invulnerable_time == write->value.number;
}

static bool reserve_status_effects(throng_world *world, int32_t count)
{
    return LIST_RESERVE(&world->gameplay.status_effects, &world->heap, count);
}

static void apply_invulnerable_time(const agent_write *write)
{
    thg_get_or_add_status_effects(&write->world->gameplay.status_effects, written_crowd(write), write->slot)
        ->invulnerable_time = write->value.number;
}

// One row: the field's number, the type of its values, and then the descriptor's members by name.
#define FIELD(field, type, ...) [field] = {.name = #field, .size = sizeof(type), __VA_ARGS__}

// clang-format off
static const agent_field_descriptor descriptors[] = {
    FIELD(THRONG_AGENT_ID, throng_agent_id, .read = read_id),
    FIELD(THRONG_AGENT_ARCHETYPE, throng_archetype_id, .read = read_archetype, .apply = apply_archetype,
          .validate = validate_archetype, .next_variant = variant_with_archetype),
    FIELD(THRONG_AGENT_POSITION, throng_vec3, .unit_kind = MEASURE_POINT, .read = read_position,
          .apply = apply_position, .validate = validate_position),
    FIELD(THRONG_AGENT_VELOCITY, throng_vec3, .unit_kind = MEASURE_POINT, .read = read_velocity,
          .apply = apply_velocity, .validate = validate_velocity, .is_unchanged = is_same_velocity,
          .reserve = reserve_driven_velocity),
    FIELD(THRONG_AGENT_YAW, float, .read = read_yaw, .apply = apply_yaw, .range = {"a yaw", -YAW_LIMIT, YAW_LIMIT},
          .is_unchanged = is_same_yaw),
    FIELD(THRONG_AGENT_RADIUS, float, .unit_kind = MEASURE_LENGTH, .read = read_radius),
    FIELD(THRONG_AGENT_MAX_SPEED, float, .unit_kind = MEASURE_LENGTH, .read = read_max_speed),
    FIELD(THRONG_AGENT_USER_DATA, uint64_t, .read = read_user_data, .apply = apply_user_data),
    FIELD(THRONG_AGENT_TARGET, throng_target_id, .read = read_target),
    FIELD(THRONG_AGENT_TARGET_OVERRIDE, throng_target_id, .read = read_target_override, .apply = apply_target_override,
          .validate = validate_target_override, .is_unchanged = is_same_target_override),
    FIELD(THRONG_AGENT_SPEED_MULTIPLIER, float, .read = read_speed_multiplier, .apply = apply_speed_multiplier,
          .range = {"a speed multiplier", 0, MAX_SPEED_MULTIPLIER}),
    FIELD(THRONG_AGENT_HOLD_POSITION, throng_bool, .read = read_hold_position, .apply = apply_hold_position,
          .validate = validate_hold_position, .is_unchanged = is_same_hold_position),
    FIELD(THRONG_AGENT_EXTERNAL_STEERING, throng_vec2, .read = read_external_steering, .apply = apply_external_steering,
          .validate = validate_external_steering, .is_unchanged = is_same_external_steering),
    FIELD(THRONG_AGENT_STATE, throng_agent_state, .read = read_state),
    FIELD(THRONG_AGENT_TRAVEL, throng_travel, .read = read_travel),
    FIELD(THRONG_AGENT_AWARENESS, float, .read = read_awareness, .apply = apply_awareness,
          .range = {"an awareness", 0, 1}, .is_unchanged = is_same_awareness),
    FIELD(THRONG_AGENT_LOD_TIER, throng_lod_tier, .read = read_lod_tier),
    FIELD(THRONG_AGENT_DORMANT, throng_bool, .read = read_dormant),
    FIELD(THRONG_AGENT_SURRENDERED, throng_bool, .read = read_surrendered),
    FIELD(THRONG_AGENT_ALOFT, throng_bool, .read = read_aloft),
    FIELD(THRONG_AGENT_HEALTH, float, .read = read_health, .apply = apply_health,
          .range = {"a health", MIN_HEALTH, MAX_HEALTH}),
    FIELD(THRONG_AGENT_STUN_TIME, float, .read = read_stun_time),
    FIELD(THRONG_AGENT_INVULNERABLE_TIME, float, .read = read_invulnerable_time, .apply = apply_invulnerable_time,
          .range = {"a time", 0, MAX_EFFECT_DURATION}, .is_unchanged = is_same_invulnerable_time,
          .reserve = reserve_status_effects),
    FIELD(THRONG_AGENT_DRAWN_POSITION, throng_vec3, .unit_kind = MEASURE_POINT, .read = read_drawn_position),
    FIELD(THRONG_AGENT_SCALE, float, .read = read_scale, .apply = apply_scale,
          .range = {"a scale", 1 / MAX_AGENT_SCALE, MAX_AGENT_SCALE}, .is_unchanged = is_same_scale,
          .reserve = reserve_extras, .next_variant = variant_with_scale),
    FIELD(THRONG_AGENT_DRIVE, throng_drive, .read = read_drive, .apply = apply_drive, .validate = validate_drive,
          .is_unchanged = is_same_drive, .reserve = reserve_extras, .next_variant = variant_with_drive),
    FIELD(THRONG_AGENT_CLIP, int32_t, .read = read_clip, .apply = apply_clip, .is_unchanged = is_same_clip,
          .reserve = reserve_extras),
    FIELD(THRONG_AGENT_VARIANT, int32_t, .read = read_variant, .apply = apply_variant, .is_unchanged = is_same_variant,
          .reserve = reserve_extras),
    FIELD(THRONG_AGENT_ORDER, throng_order_id, .read = read_order, .apply = apply_order, .validate = validate_order, .reserve = reserve_order_followers),
    FIELD(THRONG_AGENT_HOSTILE, throng_agent_id, .read = read_hostile),
    FIELD(THRONG_AGENT_HIDDEN, throng_bool, .read = read_hidden, .apply = apply_hidden, .validate = validate_hidden,
          .reserve = reserve_extras),
};
// clang-format on

#define OWNER agent_field_arguments
static const throng_param argument_rows[] = {
    INT_ROW(field, "", 0, 0, COUNT_OF(descriptors) - 1, "A throng_agent_field.")};
const throng_param_table thg_agent_field_arguments_table = GROUP_TABLE("agent_field", argument_rows, NULL);
#undef OWNER

const agent_field_descriptor *thg_find_agent_field(throng_agent_field field)
{
    return field >= 0 && field < COUNT_OF(descriptors) ? &descriptors[field] : NULL;
}

size_t thg_agent_field_size(throng_agent_field field)
{
    const agent_field_descriptor *descriptor = thg_find_agent_field(field);
    return descriptor ? descriptor->size : 0;
}

void thg_read_agent_field(const throng_world *world, int32_t slot, throng_agent_field field, void *value)
{
    throng_agent_id id = agents_id_at(&world->crowd.agents, slot);
    descriptors[field].read(world, agent_array(&id, 0, 1), value, 0);
}
