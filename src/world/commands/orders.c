// The public calls that send agents to a point: orders and noises.
#include "base/error.h"
#include "crowd/orders.h"
#include "world/command.h"
#include "world/world.h"

static throng_status apply_order(throng_world *world, const command *command)
{
    crowd *crowd = &world->crowd;
    command_array ids = command->arrays[0];
    int32_t slot;
    TRY(check_agents(ids, &crowd->agents, &world->error));
    TRY(orders_open(&crowd->targets, &world->heap, command->arguments, &slot, &world->error));
    const crowd_step step = world_next_step(world);
    for (int32_t i = 0; i < ids.count; i++)
        crowd_enlist(crowd, &step, agents_slot_of(&crowd->agents, agent_at(ids, i)), slot);
    if (command->created) memcpy(command->created, &goal_in_slot(&crowd->targets, slot)->id, sizeof(throng_order_id));
    return THRONG_OK;
}

const command_kind order_agents_command = {OP_ORDER_AGENTS, &order_def_table, apply_order};

throng_status throng_agents_order(throng_world *world, const throng_agent_id *agents, size_t agent_stride,
                                  int32_t count, const throng_order_def *def, throng_order_id *order)
{
    if (order) *order = (throng_order_id){0};
    return command_run(world, &(command){.kind = &order_agents_command,
                                         .arguments = def,
                                         .arrays = {agent_array(agents, agent_stride, count)},
                                         .created = order});
}

static throng_status apply_noise(throng_world *world, const command *command)
{
    const crowd_step step = world_next_step(world);
    return crowd_hear(&world->crowd, &step, &world->heap, command->arguments, &world->error);
}

const command_kind make_noise_command = {OP_MAKE_NOISE, &noise_def_table, apply_noise};

throng_status throng_world_make_noise(throng_world *world, const throng_noise_def *def)
{
    return command_run(world, &(command){.kind = &make_noise_command, .arguments = def});
}
