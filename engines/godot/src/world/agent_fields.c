// Reading and writing the fields of agents, singly and as packed arrays.
#include "binding/declaration.h"
#include "world/records.h"

typedef struct agent_field {
    const char *name;
    throng_agent_field field;
    int kind;
    bool is_writable;
    const char *help;
} agent_field;

#define READ_ONLY(name, FIELD, KIND, help)                     \
    {                                                          \
#name, THRONG_AGENT_##FIELD, VALUE_##KIND, false, help \
    }
#define WRITABLE(name, FIELD, KIND, help)                     \
    {                                                         \
#name, THRONG_AGENT_##FIELD, VALUE_##KIND, true, help \
    }

// The first three are also read by get_agents, get_positions and get_velocities.
static const agent_field agent_fields[] = {
    READ_ONLY(id, ID, INT64, "id"),
    WRITABLE(position, POSITION, POINT,
             "feet. It can be written only with [constant DRIVE_POSITION]; otherwise use [method relocate]"),
    WRITABLE(velocity, VELOCITY, POINT, "velocity. Only the part along the ground is written"),
    WRITABLE(archetype, ARCHETYPE, ARCHETYPE, "archetype. Through a change it keeps its id and its share of health"),
    WRITABLE(yaw, YAW, FLOAT,
             "facing, in radians. In 3D it is the rotation about Y of a model that faces +Z. In 2D, 0 faces +Y and a "
             "quarter turn faces +X"),
    READ_ONLY(radius, RADIUS, FLOAT, "radius, at its present scale"),
    READ_ONLY(max_speed, MAX_SPEED, FLOAT, "own draw from its archetype's max speed"),
    WRITABLE(user_data, USER_DATA, INT64, "number for the game's own use"),
    READ_ONLY(target, TARGET, TARGET, "present target, or null"),
    WRITABLE(target_override, TARGET_OVERRIDE, TARGET, "compulsory target, or null when it chooses for itself"),
    WRITABLE(speed_multiplier, SPEED_MULTIPLIER, FLOAT, "speed multiplier, from 0 to 100"),
    WRITABLE(hold_position, HOLD_POSITION, BOOL,
             "holding of its position: it steps aside when shoved, and then returns"),
    WRITABLE(external_steering, EXTERNAL_STEERING, PLANAR,
             "steering by the game, which is added to its behaviours. A length of 1 is max speed"),
    READ_ONLY(state, STATE, INT, "[enum State]"),
    READ_ONLY(travel, TRAVEL, INT, "[enum Travel]"),
    WRITABLE(awareness, AWARENESS, FLOAT, "awareness of its prey, from 0 to 1"),
    READ_ONLY(lod_tier, LOD_TIER, INT, "[enum LodTier]"),
    READ_ONLY(dormant, DORMANT, BOOL, "sleep in a jam"),
    READ_ONLY(surrendered, SURRENDERED, BOOL, "surrender in a crush"),
    READ_ONLY(aloft, ALOFT, BOOL, "being off the ground, as when it falls or has climbed on others"),
    WRITABLE(health, HEALTH, FLOAT, "health, which must be above 0"),
    READ_ONLY(stun_time, STUN_TIME, FLOAT, "seconds of stun left"),
    WRITABLE(invulnerable_time, INVULNERABLE_TIME, FLOAT, "seconds for which blows do nothing to it"),
    READ_ONLY(drawn_position, DRAWN_POSITION, POINT, "position as it was last drawn"),
    WRITABLE(scale, SCALE, FLOAT, "scale, from 0.125 to 8. Its body, reach and mass follow"),
    WRITABLE(drive, DRIVE, INT, "[enum Drive]"),
    WRITABLE(clip, CLIP, INT, "clip: a number of the game's own, for its look"),
    WRITABLE(variant, VARIANT, INT, "variant: a number of the game's own, for its look"),
    WRITABLE(order, ORDER, INT64, "order or noise, or 0. Writing 0 cancels it"),
    READ_ONLY(hostile, HOSTILE, INT64, "hostile: the agent that it is fighting, or 0"),
    WRITABLE(hidden, HIDDEN, BOOL, "being left out of the drawing"),
};

// Room for a value of any field.
typedef union field_value {
    int32_t number;
    int64_t wide;
    float real;
    throng_vec3 point;
    throng_vec2 planar;
    throng_archetype_id archetype;
    throng_target_id target;
} field_value;

// How a script sees a kind of value, alone and in an array.
static const char *type_name_of(int kind)
{
    static const char *const names[VALUE_ID_OF] = {[VALUE_BOOL] = "bool",
                                                   [VALUE_INT] = "int",
                                                   [VALUE_INT64] = "int",
                                                   [VALUE_FLOAT] = "float",
                                                   [VALUE_POINT] = "Vector#",
                                                   [VALUE_PLANAR] = "Vector#",
                                                   [VALUE_ARCHETYPE] = "ThrongArchetype"};
    return kind < VALUE_ID_OF ? names[kind] : "ThrongTarget#D";
}

static gd_type array_type_of(int kind, int dimensions)
{
    switch (kind) {
    case VALUE_BOOL:
    case VALUE_INT: return GD_INT32S;
    case VALUE_INT64: return GD_INT64S;
    case VALUE_FLOAT: return GD_FLOATS;
    case VALUE_POINT:
    case VALUE_PLANAR: return dimensions == 2 ? GD_VECTOR2S : GD_VECTOR3S;
    default: return GD_ARRAY;
    }
}

// The bytes of an element of a packed array that holds a field's values just as the C API does, or else 0.
static size_t plain_stride_of(int kind, int dimensions)
{
    if (kind == VALUE_POINT) return dimensions == 3 ? sizeof(throng_vec3) : 0;
    if (kind == VALUE_PLANAR) return dimensions == 2 ? sizeof(throng_vec2) : 0;
    return kind == VALUE_INT64 ? 8 : kind <= VALUE_FLOAT ? 4 : 0;
}

static bool convert_field_value(world_node *world, int kind, gd_value value, field_value *converted)
{
    switch (kind) {
    case VALUE_BOOL: converted->number = gd_to_bool(value); return true;
    case VALUE_INT:
        converted->number = (int32_t)gd_to_int(value);
        if (converted->number != gd_to_int(value)) gd_error("the value %s does not fit in 32 bits.", gd_to_text(value));
        return converted->number == gd_to_int(value);
    case VALUE_INT64: converted->wide = gd_to_int(value); return true;
    case VALUE_FLOAT: converted->real = gd_to_float(value); return true;
    case VALUE_POINT: converted->point = point_of(value, 0); return true;
    case VALUE_PLANAR: converted->planar = planar_of(value); return true;
    case VALUE_ARCHETYPE:
        converted->archetype = world_archetype_id(world, value);
        return converted->archetype.index != 0;
    default: return world_target_of(world, value, &converted->target);
    }
}

static gd_value get_field(gd_invocation call)
{
    const world_node *world = call.self;
    const agent_field *field = call.data;
    field_value value;
    throng_error error;
    throng_status status = throng_agent_read(world->sim, agent_of(call.args[0]), field->field, &value, &error);
    return read_succeeded(status, &error) ? value_at(world, field->kind, &value) : gd_nil();
}

static gd_value set_field(gd_invocation call)
{
    world_node *world = call.self;
    const agent_field *field = call.data;
    field_value value;
    if (convert_field_value(world, field->kind, call.args[1], &value))
        world_succeeded(world, throng_agent_write(world->sim, agent_of(call.args[0]), field->field, &value));
    return gd_nil();
}

// Reads a field of the agents in a PackedInt64Array, or with nil of all.
static gd_value read_many(const world_node *world, const agent_field *field, gd_value agents)
{
    int dimensions = world->instance.dimensions;
    int32_t count = gd_is_nil(agents) ? throng_agent_count(world->sim) : gd_size(agents);
    gd_type type = array_type_of(field->kind, dimensions);
    size_t plain_stride = plain_stride_of(field->kind, dimensions);
    size_t stride = plain_stride                 ? plain_stride
                    : field->kind == VALUE_POINT ? sizeof(throng_vec3)
                                                 : sizeof(field_value);
    gd_value result = gd_packed(type, plain_stride ? count : 0);
    if (count == 0) return result;
    char *values = plain_stride ? gd_write(result) : gd_scratch((size_t)count, stride);
    throng_error error;
    if (!read_succeeded(throng_agents_read(world->sim, gd_read(agents), sizeof(throng_agent_id), count, field->field,
                                           values, stride, &error),
                        &error))
        return gd_empty(type);
    if (plain_stride) return result;
    if (field->kind == VALUE_POINT) return points_value(dimensions, (const throng_vec3 *)values, count);
    for (int32_t i = 0; i < count; i++) gd_append(result, value_at(world, field->kind, values + (size_t)i * stride));
    return result;
}

static gd_value read_all(gd_invocation call) { return read_many(call.self, call.data, gd_nil()); }

static const agent_field *find_field(gd_value number)
{
    for (int i = 0; i < COUNT_OF(agent_fields); i++)
        if (agent_fields[i].field == gd_to_int(number)) return &agent_fields[i];
    gd_error("%s is not one of the FIELD_ constants.", gd_to_text(number));
    return NULL;
}

static gd_value read_field(gd_invocation call)
{
    const agent_field *field = find_field(call.args[0]);
    gd_value agents = call.args[1];
    gd_variable list = gd_parse_variable("agents: PackedInt64Array");
    if (gd_type_of(agents) != GD_NIL && !gd_check_value(&list, &agents)) return gd_nil();
    return field ? read_many(call.self, field, agents) : gd_nil();
}

static gd_value write_field(gd_invocation call)
{
    world_node *world = call.self;
    const agent_field *field = find_field(call.args[0]);
    if (!field) return gd_nil();
    int32_t count = gd_size(call.args[1]);
    gd_type type = array_type_of(field->kind, world->instance.dimensions);
    gd_value values = call.args[2];
    bool is_shared = gd_type_of(values) < GD_ARRAY;
    if (is_shared) {
        gd_variable one = gd_parse_variable(
            gd_with_dimensions(gd_format("values: %s", type_name_of(field->kind)), world->instance.dimensions));
        if (!gd_check_value(&one, &values)) return gd_nil();
    } else {
        gd_variable many = gd_parse_variable(gd_format("values: %s", gd_type_name(type)));
        if (!gd_check_value(&many, &values)) return gd_nil();
        if (gd_size(values) != count) return gd_error("there are %d values for %d agents.", gd_size(values), count);
    }
    size_t stride = is_shared ? 0 : plain_stride_of(field->kind, world->instance.dimensions);
    const void *bytes = gd_read(values);
    if (stride == 0) {
        field_value *converted = gd_scratch((size_t)count + 1, sizeof *converted);
        for (int32_t i = 0; i < (is_shared ? 1 : count); i++)
            if (!convert_field_value(world, field->kind, is_shared ? values : gd_at(values, i), &converted[i]))
                return gd_nil();
        bytes = converted;
        stride = is_shared ? 0 : sizeof *converted;
    }
    if (count > 0)
        world_succeeded(world, throng_agents_write(world->sim, gd_read(call.args[1]), sizeof(throng_agent_id), count,
                                                   field->field, bytes, stride));
    return gd_nil();
}

void bind_named_constants(gd_class *class, const char *prefix, const char *(*name_of)(int32_t), const char *help)
{
    for (int32_t value = 0; name_of(value); value++) gd_bind_constant(class, prefix, name_of(value), value, help);
}

void bind_world_agent_fields(gd_class *class)
{
    for (const agent_field *field = agent_fields; field < agent_fields + COUNT_OF(agent_fields); field++) {
        const char *type = type_name_of(field->kind);
        gd_bind_constant(class, "field", field->name, field->field, gd_format("An agent's %s.", field->help));
        if (field->field == THRONG_AGENT_ID) continue;
        gd_bind_method(class,
                       (gd_method){gd_format("%s_agent_%s(agent: int) -> %s", field->kind == VALUE_BOOL ? "is" : "get",
                                             field->name, type),
                                   get_field, gd_format("Gives an agent's %s.", field->help), field, world_prepare});
        if (field->is_writable)
            gd_bind_method(class,
                           (gd_method){gd_format("set_agent_%s(agent: int, value: %s)", field->name, type), set_field,
                                       gd_format("Sets an agent's %s.", field->help), field, world_prepare});
    }
    gd_bind_method(class, (gd_method){"get_agents() -> PackedInt64Array", read_all,
                                      "All the agents. Their order changes with every step and despawn.",
                                      &agent_fields[0], world_prepare});
    gd_bind_method(class, (gd_method){"get_positions() -> PackedVector#Array", read_all,
                                      "The feet of all the agents, in the order of [method get_agents].",
                                      &agent_fields[1], world_prepare});
    gd_bind_method(class, (gd_method){"get_velocities() -> PackedVector#Array", read_all,
                                      "The velocities of all the agents, in the order of [method get_agents].",
                                      &agent_fields[2], world_prepare});
    bind_world_method(class, "read_field(field: int, agents: Variant = null) -> Variant", read_field,
                      "Reads a [enum Field] of the agents in a [PackedInt64Array], or of all in the order of [method "
                      "get_agents]. Numbers, "
                      "flags and vectors come as a packed array, and archetypes and targets as an [Array].");
    bind_world_method(
        class, "write_field(field: int, agents: PackedInt64Array, values: Variant)", write_field,
        "Writes a [enum Field] of agents, from an array with a value for each, or from one value for all.");
    bind_named_constants(class, "state", throng_agent_state_name, "What an agent is doing.");
    bind_named_constants(class, "travel", throng_travel_name, "How an agent's journey is going.");
    bind_named_constants(class, "lod_tier", throng_lod_tier_name, "How often an agent steers.");
    gd_bind_constant(class, "drive", "none", THRONG_DRIVE_NONE, "The crowd moves the agent.");
    gd_bind_constant(class, "drive", "velocity", THRONG_DRIVE_VELOCITY,
                     "It keeps the velocity that the game sets. Walls and the ground still hold it.");
    gd_bind_constant(class, "drive", "position", THRONG_DRIVE_POSITION, "It is wherever the game puts it.");
}
