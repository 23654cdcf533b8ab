// The commands that send agents to a point: orders and noises.
#include "crowd/orders/orders.h"
#include "base/error.h"
#include "world/command.h"
#include "world/step.h"
#include "world/world.h"

static throng_status apply_order(throng_world *world, const command *command)
{
    crowd *crowd = &world->crowd;
    command_array ids = command->arrays[0];
    int32_t goal_slot;
    TRY(thg_check_agents(ids, &crowd->agents, &world->error));
    TRY(thg_orders_find_or_add(&crowd->targets, &world->heap, command->arguments, &goal_slot, &world->error));
    const crowd_step step = thg_world_make_crowd_step(world);
    for (int32_t i = 0; i < ids.count; i++)
        thg_crowd_set_order(crowd, &step, agents_slot_of(&crowd->agents, agent_at(ids, i)), goal_slot);
    if (command->created_ids)
        memcpy(command->created_ids, &goal_in_slot(&crowd->targets, goal_slot)->id, sizeof(throng_order_id));
    return THRONG_OK;
}

const command_kind thg_order_agents_command = {OP_ORDER_AGENTS, &thg_order_def_table, apply_order};

static throng_status apply_noise(throng_world *world, const command *command)
{
    const crowd_step step = thg_world_make_crowd_step(world);
    return thg_crowd_make_noise(&world->crowd, &step, &world->heap, command->arguments, &world->error);
}

const command_kind thg_make_noise_command = {OP_MAKE_NOISE, &thg_noise_def_table, apply_noise};
