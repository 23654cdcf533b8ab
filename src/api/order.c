// The public functions of throng/order.h.
#include "base/error.h"
#include "crowd/orders/orders.h"
#include "world/command.h"
#include "world/world.h"

void throng_order_def_init(throng_order_def *def, size_t size) { throng_params_init(&thg_order_def_table, def, size); }

throng_status throng_agents_order(throng_world *world, const throng_agent_id *agents, size_t agent_stride,
                                  int32_t count, const throng_order_def *def, throng_order_id *order)
{
    if (order) *order = (throng_order_id){0};
    return thg_command_run(world, &(command){.kind = &thg_order_agents_command,
                                             .arguments = def,
                                             .arrays = {agent_array(agents, agent_stride, count)},
                                             .created_ids = order});
}

throng_status throng_agents_order_with_offsets(throng_world *world, const throng_agent_id *agents, size_t agent_stride,
                                               int32_t count, const throng_vec2 *offsets, size_t offset_stride,
                                               const throng_order_def *def, throng_order_id *order)
{
    if (order) *order = (throng_order_id){0};
    const command_array offset_array = {"offsets", {offsets, offset_stride}, sizeof *offsets, count, MEASURE_PAIR};
    return thg_command_run(world, &(command){.kind = &thg_order_agents_command,
                                             .arguments = def,
                                             .arrays = {agent_array(agents, agent_stride, count), offset_array},
                                             .created_ids = order});
}

const char *throng_order_kind_name(throng_order_kind kind)
{
    return kind >= 0 && kind < COUNT_OF(thg_order_kind_names) ? thg_order_kind_names[kind] : NULL;
}

const char *throng_order_outcome_name(throng_order_outcome outcome)
{
    return outcome >= 0 && outcome < COUNT_OF(thg_order_outcome_names) ? thg_order_outcome_names[outcome] : NULL;
}

void throng_noise_def_init(throng_noise_def *def, size_t size) { throng_params_init(&thg_noise_def_table, def, size); }

throng_status throng_world_make_noise(throng_world *world, const throng_noise_def *def)
{
    return thg_command_run(world, &(command){.kind = &thg_make_noise_command, .arguments = def});
}
