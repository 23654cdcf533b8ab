// The commands that create, change and destroy a world's flow modifiers.
#include "base/error.h"
#include "nav/tables.h"
#include "world/command.h"
#include "world/step.h"
#include "world/world.h"
#include "world/world_navigation.h"

// Checks that a command's subject is a live modifier which no prop owns.
static throng_status check_subject(throng_world *world, const command *command)
{
    TRY(thg_modifiers_check_id(&world->modifiers, command->subject.index, command->subject.generation, &world->error));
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
    TRY(thg_modifiers_add(&world->modifiers, world_modifier_context(world), command->arguments, &index, &world->error));
    const modifier *added = &world->modifiers.items[index];
    if (added->def.blocks_agents) evict_agents(world, &added->footprint);
    throng_modifier_id *created = command->created_ids;
    if (created) *created = (throng_modifier_id){index, world->modifiers.ids.generations[index]};
    return THRONG_OK;
}

const command_kind thg_create_modifier_command = {OP_CREATE_MODIFIER, &thg_modifier_def_table, apply_create_modifier};

static throng_status apply_set_modifier(throng_world *world, const command *command)
{
    TRY(check_subject(world, command));
    const modifier *item = &world->modifiers.items[command->subject.index];
    throng_collider_id last = item->blocker;
    TRY(thg_modifiers_change(&world->modifiers, world_modifier_context(world), command->subject.index,
                             command->arguments, &world->error));
    if (item->def.blocks_agents && (last.index != item->blocker.index || last.generation != item->blocker.generation))
        evict_agents(world, &item->footprint);
    return THRONG_OK;
}

const command_kind thg_set_modifier_command = {OP_SET_MODIFIER, &thg_modifier_def_table, apply_set_modifier};

static throng_status apply_destroy_modifier(throng_world *world, const command *command)
{
    TRY(check_subject(world, command));
    thg_modifiers_remove(&world->modifiers, world_modifier_context(world), command->subject.index);
    return THRONG_OK;
}

const command_kind thg_destroy_modifier_command = {OP_DESTROY_MODIFIER, NULL, apply_destroy_modifier};
