// The command that makes room for more agents.
#include "world/commands/capacity.h"

#include "base/error.h"
#include "world/command.h"
#include "world/world.h"

throng_status thg_world_reserve(throng_world *world, int32_t capacity, throng_error *error)
{
    if (capacity <= world->crowd.agents.capacity) return THRONG_OK;
    world->trace_valid = false;
    if (thg_crowd_reserve(&world->crowd, &world->heap, capacity)) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for %d agents", capacity);
}

#define OWNER reserve_arguments
static const throng_param reserve_rows[] = {CAPACITY_ROW};
static const throng_param_table reserve_table = GROUP_TABLE("reserve", reserve_rows, NULL);
#undef OWNER

static throng_status apply_reserve(throng_world *world, const command *command)
{
    const reserve_arguments *arguments = command->arguments;
    return thg_world_reserve(world, arguments->capacity, &world->error);
}

const command_kind thg_reserve_command = {OP_RESERVE, &reserve_table, apply_reserve};
