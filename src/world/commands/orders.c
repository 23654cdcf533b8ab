// The commands that give orders and make noises.
#include "crowd/orders/orders.h"
#include "base/error.h"
#include "gameplay/combat/ordered_attacks.h"
#include "world/command.h"
#include "world/step.h"
#include "world/world.h"

static throng_status check_offsets(const throng_order_def *def, command_array offsets, throng_error *error)
{
    if (def->formation.shape)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "formation.shape must be none, since the offsets give the shape");
    if (!kind_allows_formation(def->kind))
        return FAIL(error, THRONG_ERROR_ARGUMENT, "offsets are only for move, patrol and follow, and the kind is %s",
                    thg_order_kind_names[def->kind]);
    for (int32_t i = 0; i < offsets.count; i++) {
        vec2 offset;
        strided_get(offsets.elements, i, &offset, sizeof offset);
        if (!IS_WITHIN(offset, MAX_FORMATION_OFFSET))
            return FAIL(error, THRONG_ERROR_ARGUMENT, "offsets[%d] is (%g, %g); it must be within %g m along each axis",
                        i, (double)offset.x, (double)offset.z, (double)MAX_FORMATION_OFFSET);
    }
    return THRONG_OK;
}

static throng_status apply_order(throng_world *world, const command *command)
{
    crowd *crowd = &world->crowd;
    const throng_order_def *def = command->arguments;
    command_array ids = command->arrays[0], offsets = command->arrays[1];
    TRY(thg_check_agents(ids, &crowd->agents, &world->error));
    TRY(thg_check_victim(crowd, &world->gameplay.props, def, &world->error));
    if (offsets.name) TRY(check_offsets(def, offsets, &world->error));
    const crowd_step step = thg_world_make_crowd_step(world);
    const order_request request = {def, ids.elements, offsets.elements, ids.count, offsets.name != NULL};
    uint32_t index;
    TRY(thg_crowd_give_order(crowd, &step, &world->heap, &request, &index, &world->error));
    order *given = order_at(&crowd->targets, index);
    if (kind_has_victim(def->kind)) thg_locate_victim(crowd, &world->gameplay.props, given);
    if (command->created_ids) memcpy(command->created_ids, &given->goal.id, sizeof(throng_order_id));
    return THRONG_OK;
}

const command_kind thg_order_agents_command = {OP_ORDER_AGENTS, &thg_order_def_table, apply_order};

static throng_status apply_noise(throng_world *world, const command *command)
{
    const crowd_step step = thg_world_make_crowd_step(world);
    return thg_crowd_make_noise(&world->crowd, &step, &world->heap, command->arguments, &world->error);
}

const command_kind thg_make_noise_command = {OP_MAKE_NOISE, &thg_noise_def_table, apply_noise};
