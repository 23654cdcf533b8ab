// Reading and writing the fields of agents.
#include "base/error.h"
#include "base/float_mode.h"
#include "play/conditions.h"
#include "world/command.h"
#include "world/world.h"

// The longest external steering vector. The sum of the behaviours is cut to length 1, so this outweighs them all.
#define MAX_EXTERNAL_STEERING 1000.0f

// One value of any field.
typedef union field_value {
    throng_agent_id agent;
    throng_target_id target;
    throng_vec3 vec3;
    vec2 vec2;
    uint64_t bits;
    int32_t integer;
    float number;
} field_value;

// Every field, with the member of field_value that holds it, and whether it can be written.
#define AGENT_FIELDS(X)                \
    X(ID, agent, false)                \
    X(ARCHETYPE, integer, false)       \
    X(POSITION, vec3, false)           \
    X(VELOCITY, vec3, true)            \
    X(YAW, number, true)               \
    X(RADIUS, number, false)           \
    X(MAX_SPEED, number, false)        \
    X(USER_DATA, bits, true)           \
    X(TARGET, target, false)           \
    X(TARGET_OVERRIDE, target, true)   \
    X(SPEED_MULTIPLIER, number, true)  \
    X(HOLD_POSITION, integer, true)    \
    X(EXTERNAL_STEERING, vec2, true)   \
    X(STATE, integer, false)           \
    X(TRAVEL, integer, false)          \
    X(AWARENESS, number, false)        \
    X(LOD_TIER, integer, false)        \
    X(DORMANT, integer, false)         \
    X(SURRENDERED, integer, false)     \
    X(ALOFT, integer, false)           \
    X(HEALTH, number, true)            \
    X(STUN_TIME, number, false)        \
    X(INVULNERABLE_TIME, number, true) \
    X(DRAWN_POSITION, vec3, false)

#define SIZE_OF_MEMBER(member) sizeof(((field_value *)0)->member)
#define DESCRIBE_FIELD(name, member, writable) \
    [THRONG_AGENT_##name] = {"THRONG_AGENT_" #name, SIZE_OF_MEMBER(member), writable},

static const struct {
    const char *name;
    uint32_t size;
    bool writable;
} fields[] = {AGENT_FIELDS(DESCRIBE_FIELD)};

typedef struct field_arguments {
    throng_agent_field field;
} field_arguments;

#define OWNER field_arguments
static const throng_param field_rows[] = {INT_ROW(field, "", 0, 0, COUNT_OF(fields) - 1, "A throng_agent_field.")};
static const throng_param_table field_table = GROUP_TABLE("agent_field", field_rows, NULL);
#undef OWNER

static bool is_field(throng_agent_field field) { return field >= 0 && field < COUNT_OF(fields); }

size_t agent_field_size(throng_agent_field field) { return is_field(field) ? fields[field].size : 0; }

static throng_target_id target_of(const crowd *crowd, const body *body)
{
    int32_t slot = status_goal(body->status);
    return slot < 0 ? (throng_target_id){0} : crowd->targets.goals[slot].id;
}

// Whether its target has left its slot since the last step.
static bool is_freed(const crowd *crowd, const body *body)
{
    return (body->status & STATUS_GOAL) && !goal_is_live(&crowd->targets.goals[status_goal(body->status)]);
}

FORCE_INLINE field_value read_field(const throng_world *world, int32_t slot, throng_agent_field field)
{
    const crowd *crowd = &world->crowd;
    const agents *agents = &crowd->agents;
    const body *body = &agents->now.bodies[slot];
    const mind *mind = &agents->now.minds[slot];
    const throng_archetype_def *def = &crowd->archetypes.items[body_archetype(body)].def;
    switch (field) {
    case THRONG_AGENT_ID: return (field_value){.agent = agents_id_at(agents, slot)};
    case THRONG_AGENT_ARCHETYPE: return (field_value){.integer = body_archetype(body) + 1};
    case THRONG_AGENT_POSITION: return (field_value){.vec3 = place_to_vec3(body_place(body))};
    case THRONG_AGENT_VELOCITY:
        return (field_value){.vec3 = {body->velocity.x,
                                      body->status & STATUS_ALOFT ? -agents->verticals[body->index].fall_speed : 0,
                                      body->velocity.z}};
    case THRONG_AGENT_YAW: return (field_value){.number = yaw_of_direction(unpack_vec2(mind->facing))};
    case THRONG_AGENT_RADIUS: return (field_value){.number = def->radius};
    case THRONG_AGENT_MAX_SPEED:
        return (field_value){.number = draw_trait(def->movement.max_speed, crowd->salts[TRAIT_MAX_SPEED], body->index)};
    case THRONG_AGENT_USER_DATA: return (field_value){.bits = agents->user_data[body->index]};
    case THRONG_AGENT_TARGET: return (field_value){.target = target_of(crowd, body)};
    case THRONG_AGENT_TARGET_OVERRIDE: {
        throng_target_id ordered = agents->overrides[body->index];
        return (field_value){.target = targets_find(&crowd->targets, ordered) ? ordered : (throng_target_id){0}};
    }
    case THRONG_AGENT_SPEED_MULTIPLIER: return (field_value){.number = own_pace(&world->play, crowd, slot)};
    case THRONG_AGENT_HOLD_POSITION: return (field_value){.integer = (body->status & STATUS_HOLDING) != 0};
    case THRONG_AGENT_EXTERNAL_STEERING: return (field_value){.vec2 = agents->external_steering[body->index]};
    case THRONG_AGENT_STATE:
        return (field_value){.integer = target_of(crowd, body).generation ? mind_field(mind, MIND_STATE_SHIFT)
                                                                          : THRONG_STATE_IDLE};
    case THRONG_AGENT_TRAVEL:
        return (field_value){.integer =
                                 is_freed(crowd, body) ? THRONG_TRAVEL_ARRIVED : mind_field(mind, MIND_TRAVEL_SHIFT)};
    case THRONG_AGENT_AWARENESS: return (field_value){.number = mind_awareness(mind)};
    case THRONG_AGENT_LOD_TIER: return (field_value){.integer = mind_field(mind, MIND_TIER_SHIFT)};
    case THRONG_AGENT_ALOFT: return (field_value){.integer = (body->status & STATUS_ALOFT) != 0};
    case THRONG_AGENT_HEALTH:
        return (field_value){.number = max_float(def->health - agents->vitals[body->index].wounds, 0)};
    case THRONG_AGENT_STUN_TIME: return (field_value){.number = read_condition(&world->play, crowd, slot)->stun_time};
    case THRONG_AGENT_INVULNERABLE_TIME:
        return (field_value){.number = read_condition(&world->play, crowd, slot)->safe_time};
    case THRONG_AGENT_DRAWN_POSITION:
        return (field_value){.vec3 = place_to_vec3(drawn_place(&world->looks, agents, slot))};
    case THRONG_AGENT_DORMANT: return (field_value){.integer = (body->status & STATUS_ASLEEP) != 0};
    default: return (field_value){.integer = (body->status & STATUS_SURRENDERED) != 0};
    }
}

// Inlined for each field, so that each loop holds one load and one store.
FORCE_INLINE void read_each(const throng_world *world, command_array ids, throng_agent_field field, void *values,
                            size_t stride, size_t size)
{
    for (int32_t i = 0; i < ids.count; i++) {
        int32_t slot = ids.elements.data ? (int32_t)world->crowd.agents.ids.links[agent_at(ids, i).index] : i;
        field_value value = read_field(world, slot, field);
        strided_put(values, stride, i, &value, size);
    }
}

static void read_values(const throng_world *world, command_array ids, throng_agent_field field, void *values,
                        size_t stride)
{
#define READ_FIELD(name, member, writable) \
    if (field == THRONG_AGENT_##name)      \
        read_each(world, ids, THRONG_AGENT_##name, values, stride, SIZE_OF_MEMBER(member));
    AGENT_FIELDS(READ_FIELD)
}

throng_status throng_agents_read(const throng_world *world, const throng_agent_id *agents, size_t agent_stride,
                                 int32_t count, throng_agent_field field, void *values, size_t value_stride,
                                 throng_error *error)
{
    REQUIRE(error, world);
    if (!is_field(field)) return throng_params_validate(&field_table, &(field_arguments){field}, error);
    TRY(check_array((command_array){"values", {values, value_stride}, fields[field].size, count}, false, error));
    command_array ids = agent_array(agents, agent_stride, count);
    if (agents) {
        TRY(check_array(ids, true, error));
        TRY(check_agents(ids, &world->crowd.agents, error));
    } else if (count > world->crowd.agents.count) {
        return FAIL(error, THRONG_ERROR_ARGUMENT, "count is %d; it must be from 0 to the number of live agents, %d",
                    count, world->crowd.agents.count);
    }
    float_mode caller = float_mode_enter();
    read_values(world, ids, field, values, value_stride);
    float_mode_leave(caller);
    return THRONG_OK;
}

throng_status throng_agent_read(const throng_world *world, throng_agent_id agent, throng_agent_field field, void *value,
                                throng_error *error)
{
    return throng_agents_read(world, &agent, 0, 1, field, value, 0, error);
}

// Each size is spelt out, so that the copy is a plain load.
static field_value value_at(command_array values, int32_t index)
{
    field_value value = {.vec3 = {0}};
    if (values.element_size == sizeof value.number)
        strided_get(values.elements, index, &value, sizeof value.number);
    else if (values.element_size == sizeof value.bits)
        strided_get(values.elements, index, &value, sizeof value.bits);
    else
        strided_get(values.elements, index, &value, sizeof value.vec3);
    return value;
}

static throng_status check_number(throng_world *world, int32_t index, const char *what, float number, float min,
                                  float max)
{
    if (number >= min && number <= max) return THRONG_OK;
    return FAIL(&world->error, THRONG_ERROR_ARGUMENT, "values[%d] gives %s of %g; it must be from %g to %g", index,
                what, (double)number, (double)min, (double)max);
}

static throng_status check_value(throng_world *world, throng_agent_field field, int32_t index, field_value value)
{
    switch (field) {
    case THRONG_AGENT_VELOCITY:
        return check_number(world, index, "a speed", vec2_length((vec2){value.vec3.x, value.vec3.z}), 0, SPEED_LIMIT);
    case THRONG_AGENT_YAW: return check_number(world, index, "a yaw", value.number, -YAW_LIMIT, YAW_LIMIT);
    case THRONG_AGENT_TARGET_OVERRIDE: return world_check_override(world, value.target, &world->error);
    case THRONG_AGENT_SPEED_MULTIPLIER:
        return check_number(world, index, "a speed multiplier", value.number, 0, MAX_SPEED_MULTIPLIER);
    case THRONG_AGENT_HEALTH: return check_number(world, index, "a health", value.number, LEAST_HEALTH, MOST_HEALTH);
    case THRONG_AGENT_INVULNERABLE_TIME: return check_number(world, index, "a time", value.number, 0, LONGEST_EFFECT);
    case THRONG_AGENT_HOLD_POSITION: return check_number(world, index, "a hold flag", (float)value.integer, 0, 1);
    case THRONG_AGENT_EXTERNAL_STEERING:
        return check_number(world, index, "a steering length", vec2_length(value.vec2), 0, MAX_EXTERNAL_STEERING);
    default: return THRONG_OK;
    }
}

static bool same_vec2(vec2 a, vec2 b) { return a.x == b.x && a.z == b.z; }

static bool already_has(const crowd *crowd, int32_t slot, throng_agent_field field, field_value value)
{
    const body *body = &crowd->agents.now.bodies[slot];
    const mind *mind = &crowd->agents.now.minds[slot];
    switch (field) {
    case THRONG_AGENT_VELOCITY: return same_vec2(body->velocity, (vec2){value.vec3.x, value.vec3.z});
    case THRONG_AGENT_YAW: return yaw_of_direction(unpack_vec2(mind->facing)) == value.number;
    case THRONG_AGENT_TARGET_OVERRIDE:
        return memcmp(&crowd->agents.overrides[body->index], &value.target, sizeof value.target) == 0;
    case THRONG_AGENT_HOLD_POSITION: return ((body->status & STATUS_HOLDING) != 0) == value.integer;
    case THRONG_AGENT_EXTERNAL_STEERING: return same_vec2(crowd->agents.external_steering[body->index], value.vec2);
    default: return false;
    }
}

static void set_status(body *body, uint32_t bit, bool on) { body->status = (body->status & ~bit) | (on ? bit : 0); }

static void write_field(const playing *game, int32_t slot, throng_agent_field field, field_value value)
{
    crowd *crowd = game->crowd;
    const crowd_step *step = game->step;
    agents *agents = &crowd->agents;
    body *body = &agents->now.bodies[slot];
    mind *mind = &agents->now.minds[slot];
    switch (field) {
    case THRONG_AGENT_VELOCITY:
        body->velocity = (vec2){value.vec3.x, value.vec3.z};
        if (body->status & STATUS_SETTLED) agent_restart(body, mind);
        break;
    case THRONG_AGENT_YAW:
        mind->facing = pack_vec2(direction_of_yaw(value.number));
        mind->turn_rate = 0;
        break;
    case THRONG_AGENT_TARGET_OVERRIDE:
        agents->overrides[body->index] = value.target;
        crowd_choose_goal(crowd, step, slot);
        break;
    case THRONG_AGENT_SPEED_MULTIPLIER: set_own_pace(game, slot, value.number); return;
    case THRONG_AGENT_HEALTH:
        agents->vitals[body->index].wounds = max_float(crowd_def_at(crowd, slot)->health - value.number, 0);
        return;
    case THRONG_AGENT_INVULNERABLE_TIME: take_condition(game, slot)->safe_time = value.number; return;
    case THRONG_AGENT_HOLD_POSITION:
        set_status(body, STATUS_HOLDING, value.integer);
        agents->homes[body->index] = (ground_point){body->x, body->z};
        mind->flags &= ~(uint32_t)MIND_WANDERING;
        agent_restart(body, mind);
        crowd_choose_goal(crowd, step, slot);
        break;
    case THRONG_AGENT_EXTERNAL_STEERING:
        agents->external_steering[body->index] = value.vec2;
        set_status(body, STATUS_EXTERNAL, !same_vec2(value.vec2, (vec2){0, 0}));
        if (body->status & STATUS_SETTLED) agent_restart(body, mind);
        break;
    default: agents->user_data[body->index] = value.bits; return;
    }
    agent_rouse(body, mind);
}

static throng_status apply_write(throng_world *world, const command *command)
{
    throng_agent_field field = ((const field_arguments *)command->arguments)->field;
    command_array ids = command->arrays[0], values = command->arrays[1];
    crowd *crowd = &world->crowd;
    if (!fields[field].writable)
        return FAIL(&world->error, THRONG_ERROR_ARGUMENT, "field is %s, which can only be read", fields[field].name);
    TRY(check_agents(ids, &crowd->agents, &world->error));
    for (int32_t i = 0; i < values.count; i++) TRY(check_value(world, field, i, value_at(values, i)));

    const crowd_step step = world_next_step(world);
    const playing game = world_playing(world, &step);
    if (field == THRONG_AGENT_INVULNERABLE_TIME && !LIST_RESERVE(&world->play.conditions, &world->heap, ids.count))
        return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the timers of %d agents", ids.count);
    for (int32_t i = 0; i < ids.count; i++) {
        int32_t slot = agents_slot_of(&crowd->agents, agent_at(ids, i));
        field_value value = value_at(values, i);
        if (!already_has(crowd, slot, field, value)) write_field(&game, slot, field, value);
    }
    return THRONG_OK;
}

const command_kind write_agents_command = {OP_WRITE_AGENTS, &field_table, apply_write};

throng_status throng_agents_write(throng_world *world, const throng_agent_id *agents, size_t agent_stride,
                                  int32_t count, throng_agent_field field, const void *values, size_t value_stride)
{
    command_array value_array = {"values", {values, value_stride}, agent_field_size(field), count};
    return command_run(world, &(command){.kind = &write_agents_command,
                                         .arguments = &(field_arguments){field},
                                         .arrays = {agent_array(agents, agent_stride, count), value_array}});
}

throng_status throng_agent_write(throng_world *world, throng_agent_id agent, throng_agent_field field,
                                 const void *value)
{
    return throng_agents_write(world, &agent, 0, 1, field, value, 0);
}
