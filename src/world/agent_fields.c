// Reading the fields of agents.
#include "world/agent_fields.h"

#include "base/error.h"
#include "base/platform/float_mode.h"
#include "gameplay/combat/status_effects.h"
#include "world/world.h"

#define SIZE_OF_MEMBER(member) sizeof(((agent_field_value *)0)->member)
#define DESCRIBE_FIELD(name, member, writable) \
    [THRONG_AGENT_##name] = {"THRONG_AGENT_" #name, SIZE_OF_MEMBER(member), writable},

static const struct {
    const char *name;
    uint32_t size;
    bool writable;
} fields[] = {AGENT_FIELDS(DESCRIBE_FIELD)};

#define OWNER agent_field_arguments
static const throng_param field_rows[] = {INT_ROW(field, "", 0, 0, COUNT_OF(fields) - 1, "A throng_agent_field.")};
const throng_param_table thg_agent_field_arguments_table = GROUP_TABLE("agent_field", field_rows, NULL);
#undef OWNER

static bool is_field(throng_agent_field field) { return field >= 0 && field < COUNT_OF(fields); }

unit_kind thg_agent_field_measure(throng_agent_field field)
{
    if (field == THRONG_AGENT_POSITION || field == THRONG_AGENT_VELOCITY || field == THRONG_AGENT_DRAWN_POSITION)
        return MEASURE_POINT;
    return field == THRONG_AGENT_RADIUS || field == THRONG_AGENT_MAX_SPEED ? MEASURE_LENGTH : MEASURE_NONE;
}

const char *thg_read_only_name(throng_agent_field field) { return fields[field].writable ? NULL : fields[field].name; }

size_t thg_agent_field_size(throng_agent_field field) { return is_field(field) ? fields[field].size : 0; }

// Whether its target has left its slot since the last step.
static bool is_freed(const crowd *crowd, const body *body)
{
    return (body->status & STATUS_GOAL) && !goal_is_live(goal_of(&crowd->targets, body));
}

static throng_agent_state state_of(const crowd *crowd, const body *body, const steering_state *mind)
{
    int32_t drive = variant_of(&crowd->archetypes, body).drive;
    if (drive)
        return drive == DRIVE_LINK       ? THRONG_STATE_ON_LINK
               : drive == DRIVE_UNLOADED ? THRONG_STATE_UNLOADED
                                         : THRONG_STATE_DRIVEN;
    if (body->status & STATUS_FIGHTING) return THRONG_STATE_FIGHTING;
    return (body->status & STATUS_GOAL) && !is_freed(crowd, body) ? steering_field(mind, STEERING_STATE_SHIFT)
                                                                  : THRONG_STATE_IDLE;
}

// One that fights, or is on a link, has not got to where it is going.
static throng_travel travel_of(const crowd *crowd, const body *body, const steering_state *mind)
{
    throng_travel travel = is_freed(crowd, body) ? THRONG_TRAVEL_ARRIVED : steering_field(mind, STEERING_TRAVEL_SHIFT);
    int32_t drive = variant_of(&crowd->archetypes, body).drive;
    if (travel != THRONG_TRAVEL_ARRIVED || (!drive && !(body->status & STATUS_FIGHTING))) return travel;
    return drive == DRIVE_UNLOADED ? THRONG_TRAVEL_BLOCKED : THRONG_TRAVEL_MOVING;
}

static throng_drive drive_of(const crowd *crowd, const body *body)
{
    int32_t drive = variant_of(&crowd->archetypes, body).drive;
    return drive < DRIVE_LINK ? drive : THRONG_DRIVE_NONE;
}

FORCE_INLINE agent_field_value read_field(const throng_world *world, int32_t slot, throng_agent_field field)
{
    const crowd *crowd = &world->crowd;
    const agents *agents = &crowd->agents;
    const body *body = &agents->now.bodies[slot];
    const steering_state *mind = &agents->now.steering_states[slot];
    const throng_archetype_def *def = &crowd->archetypes.items[body_archetype(body)].def;
    switch (field) {
    case THRONG_AGENT_ID: return (agent_field_value){.agent = agents_id_at(agents, slot)};
    case THRONG_AGENT_ARCHETYPE:
        return (agent_field_value){.integer = (int32_t)declared_archetype(&crowd->archetypes, body).index};
    case THRONG_AGENT_POSITION: return (agent_field_value){.vec3 = world_pos_to_vec3(body_place(body))};
    case THRONG_AGENT_VELOCITY:
        return (agent_field_value){
            .vec3 = {body->velocity.x,
                     body->status & STATUS_ALOFT ? -agents->vertical_states[body->index].fall_speed : 0,
                     body->velocity.z}};
    case THRONG_AGENT_YAW: return (agent_field_value){.number = thg_yaw_of_direction(unpack_vec2(mind->facing))};
    case THRONG_AGENT_RADIUS: return (agent_field_value){.number = def->radius};
    case THRONG_AGENT_MAX_SPEED:
        return (agent_field_value){
            .number = thg_random_trait(def->movement.max_speed, crowd->salts[TRAIT_MAX_SPEED], body->index)};
    case THRONG_AGENT_USER_DATA: return (agent_field_value){.bits = agents->user_data[body->index]};
    case THRONG_AGENT_TARGET: return (agent_field_value){.target = thg_agent_target_id(&crowd->targets, body)};
    case THRONG_AGENT_TARGET_OVERRIDE: {
        throng_target_id ordered = agents->target_overrides[body->index];
        return (agent_field_value){.target = targets_find(&crowd->targets, ordered) ? ordered : (throng_target_id){0}};
    }
    case THRONG_AGENT_SPEED_MULTIPLIER:
        return (agent_field_value){.number = get_base_speed_multiplier(&world->gameplay, crowd, slot)};
    case THRONG_AGENT_HOLD_POSITION: return (agent_field_value){.integer = (body->status & STATUS_HOLDING) != 0};
    case THRONG_AGENT_EXTERNAL_STEERING: return (agent_field_value){.vec2 = agents->external_steering[body->index]};
    case THRONG_AGENT_STATE: return (agent_field_value){.integer = state_of(crowd, body, mind)};
    case THRONG_AGENT_TRAVEL: return (agent_field_value){.integer = travel_of(crowd, body, mind)};
    case THRONG_AGENT_SCALE: return (agent_field_value){.number = agent_scale(agents, body->index)};
    case THRONG_AGENT_DRIVE: return (agent_field_value){.integer = drive_of(crowd, body)};
    case THRONG_AGENT_CLIP: return (agent_field_value){.integer = read_agent_extras(agents, body->index)->clip};
    case THRONG_AGENT_VARIANT: return (agent_field_value){.integer = read_agent_extras(agents, body->index)->variant};
    case THRONG_AGENT_ORDER: return (agent_field_value){.order = thg_agent_order_id(&crowd->targets, body)};
    case THRONG_AGENT_HOSTILE: {
        throng_agent_id foe = read_agent_extras(agents, body->index)->hostile;
        return (agent_field_value){.agent = agents_slot_of(agents, foe) >= 0 ? foe : (throng_agent_id){0}};
    }
    case THRONG_AGENT_AWARENESS: return (agent_field_value){.number = steering_awareness(mind)};
    case THRONG_AGENT_LOD_TIER: return (agent_field_value){.integer = steering_field(mind, STEERING_TIER_SHIFT)};
    case THRONG_AGENT_ALOFT: return (agent_field_value){.integer = (body->status & STATUS_ALOFT) != 0};
    case THRONG_AGENT_HEALTH:
        return (agent_field_value){.number =
                                       max_float(def->health - agents->gameplay_states[body->index].damage_taken, 0)};
    case THRONG_AGENT_STUN_TIME:
        return (agent_field_value){.number = status_effects_of(&world->gameplay, crowd, slot)->stun_time};
    case THRONG_AGENT_INVULNERABLE_TIME:
        return (agent_field_value){.number = status_effects_of(&world->gameplay, crowd, slot)->invulnerable_time};
    case THRONG_AGENT_DRAWN_POSITION:
        return (agent_field_value){.vec3 = world_pos_to_vec3(drawn_position_at(&world->looks, agents, slot))};
    case THRONG_AGENT_DORMANT: return (agent_field_value){.integer = (body->status & STATUS_ASLEEP) != 0};
    default: return (agent_field_value){.integer = (body->status & STATUS_SURRENDERED) != 0};
    }
}

void thg_read_agent_field(const throng_world *world, int32_t slot, throng_agent_field field, void *value)
{
    agent_field_value found = read_field(world, slot, field);
    memcpy(value, &found, fields[field].size);
}

// Inlined for each field, so that each loop holds one load and one store.
FORCE_INLINE void read_each(const throng_world *world, command_array ids, throng_agent_field field, void *values,
                            size_t stride, size_t size)
{
    for (int32_t i = 0; i < ids.count; i++) {
        int32_t slot = ids.elements.data ? (int32_t)world->crowd.agents.ids.links[agent_at(ids, i).index] : i;
        agent_field_value value = read_field(world, slot, field);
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
    if (!is_field(field))
        return throng_params_validate(&thg_agent_field_arguments_table, &(agent_field_arguments){field}, error);
    TRY(thg_check_array((command_array){"values", {values, value_stride}, fields[field].size, count, 0}, false, error));
    command_array ids = agent_array(agents, agent_stride, count);
    if (agents) {
        TRY(thg_check_array(ids, true, error));
        TRY(thg_check_agents(ids, &world->crowd.agents, error));
    } else if (count > world->crowd.agents.count) {
        return FAIL(error, THRONG_ERROR_ARGUMENT, "count is %d; it must be from 0 to the number of live agents, %d",
                    count, world->crowd.agents.count);
    }
    float_mode caller = thg_float_mode_enter();
    read_values(world, ids, field, values, value_stride);
    for (int32_t i = 0; units_need_conversion(world->units) && i < count; i++)
        thg_value_to_game(world->units, thg_agent_field_measure(field), (char *)values + (size_t)i * value_stride);
    thg_float_mode_leave(caller);
    return THRONG_OK;
}

throng_status throng_agent_read(const throng_world *world, throng_agent_id agent, throng_agent_field field, void *value,
                                throng_error *error)
{
    return throng_agents_read(world, &agent, 0, 1, field, value, 0, error);
}
