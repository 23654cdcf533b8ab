// The arrays that commands and bulk reads take from their callers, and the checks on them.
#ifndef THRONG_WORLD_COMMAND_ARRAY_H
#define THRONG_WORLD_COMMAND_ARRAY_H

#include "base/params/units.h"
#include "base/strided.h"
#include "crowd/storage/agents.h"

typedef struct command_array {
    const char *name; // for messages; null where a command has no such array
    strided_array elements;
    size_t element_size;
    int32_t count;
    unit_kind unit_kind; // how its elements convert from a game's units
} command_array;

static inline command_array agent_array(const throng_agent_id *agents, size_t stride, int32_t count)
{
    return (command_array){"agents", {agents, stride}, sizeof *agents, count, MEASURE_NONE};
}

static inline command_array position_array(const throng_vec3 *positions, size_t stride, int32_t count)
{
    return (command_array){"positions", {positions, stride}, sizeof *positions, count, MEASURE_POINT};
}

static inline throng_agent_id agent_at(command_array agents, int32_t index)
{
    throng_agent_id id;
    strided_get(agents.elements, index, &id, sizeof id);
    return id;
}

static inline throng_vec3 position_at(command_array positions, int32_t index)
{
    throng_vec3 position;
    strided_get(positions.elements, index, &position, sizeof position);
    return position;
}

// Checks that an array is not null and that its elements do not overlap. An input may have a stride of 0, to repeat one
// element.
throng_status thg_check_array(command_array array, bool is_input, throng_error *error);

// Checks that every position lies within the world.
throng_status thg_check_positions(command_array positions, throng_error *error);

// Checks that every id names a live agent.
throng_status thg_check_agents(command_array ids, const agents *agents, throng_error *error);

#endif
