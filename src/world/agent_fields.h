// The fields of agents that the game reads and writes, each described by one row of a table.
#ifndef THRONG_WORLD_AGENT_FIELDS_H
#define THRONG_WORLD_AGENT_FIELDS_H

#include "base/error.h"
#include "base/params/params.h"
#include "crowd/crowd.h"
#include "world/command_array.h"

#define MAX_SPEED_MULTIPLIER 100.0f

// One value of any writable field.
typedef union agent_field_value {
    throng_archetype_id archetype;
    throng_target_id target;
    throng_order_id order;
    throng_vec3 vec3;
    vec2 vec2;
    uint64_t bits;
    int32_t integer;
    float number;
} agent_field_value;

// The write of one value, in metres, to one agent.
typedef struct agent_write {
    throng_world *world;
    throng_error *error;    // The world's.
    const crowd_step *step; // The step that comes next. It is set only for `apply`.
    int32_t element;        // The value's index in the caller's array, for messages.
    int32_t slot;
    agent_field_value value;
} agent_write;

// The values that a number may have.
typedef struct value_range {
    const char *noun; // What a message calls the number, such as "a yaw".
    float min, max;
} value_range;

// All that is known of one field. The members after `apply` are optional.
typedef struct agent_field_descriptor {
    const char *name;
    uint32_t size;       // The bytes of one value.
    unit_kind unit_kind; // How a value converts to and from the game's units.
    // Reads live agents, in metres. With null `ids` elements it reads the first `ids.count` slots.
    void (*read)(const throng_world *world, command_array ids, void *values, size_t stride);
    // Stores a valid value, and cannot fail. It is null for a field that can only be read.
    void (*apply)(const agent_write *write);

    value_range range; // The limits of a float field.
    // Checks a value that `range` cannot.
    throng_status (*validate)(const agent_write *write);
    // Whether the agent has the value already. The write is then skipped, so that it wakes nobody.
    bool (*is_unchanged)(const agent_write *write);
    // Allocates what `apply` needs for `count` agents. False when out of memory.
    bool (*reserve)(throng_world *world, int32_t count);
    // The archetype variant that the write gives the agent, so that the command can reserve room for it.
    archetype_variant (*next_variant)(const agent_write *write);
} agent_field_descriptor;

// The argument of a write command. Its table refuses a number that is no field.
typedef struct agent_field_arguments {
    throng_agent_field field;
} agent_field_arguments;

extern const throng_param_table thg_agent_field_arguments_table;

// Null when there is no such field.
const agent_field_descriptor *thg_find_agent_field(throng_agent_field field);

// The bytes of one value of a field; 0 when there is no such field.
size_t thg_agent_field_size(throng_agent_field field);

// Reads one field of the agent in a slot, in metres.
void thg_read_agent_field(const throng_world *world, int32_t slot, throng_agent_field field, void *value);

// Reports an error when `number`, which is the write's value or its length, is out of range.
static inline throng_status check_value_range(const agent_write *write, value_range range, float number)
{
    if (number >= range.min && number <= range.max) return THRONG_OK;
    return FAIL(write->error, THRONG_ERROR_ARGUMENT, "values[%d] gives %s of %g; it must be from %g to %g",
                write->element, range.noun, (double)number, (double)range.min, (double)range.max);
}

#endif
