// The public calls on a world's flow modifiers.
#include "base/error.h"
#include "nav/tables.h"
#include "world/command.h"
#include "world/world.h"

static throng_status find_modifier(const throng_world *world, uint32_t index, uint32_t generation, throng_error *error)
{
    if (id_pool_is_live(&world->modifiers.ids, index, generation)) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_STALE_ID, "modifier %u:%u is null, or has been removed", index, generation);
}

static throng_status find_own_modifier(throng_world *world, const command *command)
{
    TRY(find_modifier(world, command->subject.index, command->subject.generation, &world->error));
    if (!world->modifiers.items[command->subject.index].owner) return THRONG_OK;
    return FAIL(&world->error, THRONG_ERROR_STATE, "the modifier belongs to a prop; change that instead");
}

static void evict_agents(throng_world *world, const modifier_footprint *under)
{
    const crowd_step step = thg_world_make_crowd_step(world);
    thg_crowd_evict_from_footprint(&world->crowd, &step, under);
}

static throng_status apply_create_modifier(throng_world *world, const command *command)
{
    uint32_t index;
    TRY(thg_modifiers_add(&world->modifiers, world_modifier_host(world), command->arguments, &index, &world->error));
    const modifier *added = &world->modifiers.items[index];
    if (added->def.blocks_agents) evict_agents(world, &added->footprint);
    throng_modifier_id *created = command->created_ids;
    if (created) *created = (throng_modifier_id){index, world->modifiers.ids.generations[index]};
    return THRONG_OK;
}

const command_kind thg_create_modifier_command = {OP_CREATE_MODIFIER, &thg_modifier_def_table, apply_create_modifier};

throng_status throng_modifier_create(throng_world *world, const throng_modifier_def *def, throng_modifier_id *modifier)
{
    if (modifier) *modifier = (throng_modifier_id){0};
    return thg_command_run(world,
                           &(command){.kind = &thg_create_modifier_command, .arguments = def, .created_ids = modifier});
}

static throng_status apply_set_modifier(throng_world *world, const command *command)
{
    TRY(find_own_modifier(world, command));
    const modifier *item = &world->modifiers.items[command->subject.index];
    throng_collider_id last = item->blocker;
    TRY(thg_modifiers_change(&world->modifiers, world_modifier_host(world), command->subject.index, command->arguments,
                             &world->error));
    if (item->def.blocks_agents && (last.index != item->blocker.index || last.generation != item->blocker.generation))
        evict_agents(world, &item->footprint);
    return THRONG_OK;
}

const command_kind thg_set_modifier_command = {OP_SET_MODIFIER, &thg_modifier_def_table, apply_set_modifier};

throng_status throng_modifier_set(throng_world *world, throng_modifier_id modifier, const throng_modifier_def *def)
{
    return thg_command_run(world, &(command){.kind = &thg_set_modifier_command,
                                             .subject = {modifier.index, modifier.generation},
                                             .arguments = def});
}

throng_status throng_modifier_get(const throng_world *world, throng_modifier_id modifier, throng_modifier_def *def,
                                  throng_error *error)
{
    REQUIRE(error, world);
    TRY(find_modifier(world, modifier.index, modifier.generation, error));
    return thg_export_def(world->units, &thg_modifier_def_table, &world->modifiers.items[modifier.index].def, def,
                          error);
}

static throng_status apply_destroy_modifier(throng_world *world, const command *command)
{
    TRY(find_own_modifier(world, command));
    thg_modifiers_remove(&world->modifiers, world_modifier_host(world), command->subject.index);
    return THRONG_OK;
}

const command_kind thg_destroy_modifier_command = {OP_DESTROY_MODIFIER, NULL, apply_destroy_modifier};

throng_status throng_modifier_destroy(throng_world *world, throng_modifier_id modifier)
{
    return thg_command_run(
        world, &(command){.kind = &thg_destroy_modifier_command, .subject = {modifier.index, modifier.generation}});
}
