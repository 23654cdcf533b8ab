// Packs and applies the commands that create, set and destroy entities.
#include "world/commands/entities.h"

#include "base/error.h"
#include "world/gameplay_contexts.h"

// A command's opcode is its kind's `first_opcode` plus one of these.
typedef enum entity_action { ENTITY_CREATE, ENTITY_SET, ENTITY_DESTROY } entity_action;

// Null when the opcode is not that of an entity's command.
static const entity_kind *find_kind_by_opcode(uint32_t opcode)
{
    const entity_kind *kind;
    for (int32_t i = 0; (kind = thg_entity_kind_at(i)) != NULL; i++)
        if (kind->def_table && opcode >= kind->first_opcode && opcode <= kind->first_opcode + ENTITY_DESTROY) break;
    return kind;
}

static throng_status apply_entity_command(throng_world *world, const command *command)
{
    const entity_kind *kind = find_kind_by_opcode(command->kind->opcode);
    const crowd_step step = thg_world_make_crowd_step(world);
    const entity_host host = world_entity_host(world, &step);
    throng_ref entity = command_subject_ref(command, kind->id);
    uint32_t action = command->kind->opcode - kind->first_opcode;
    if (action == ENTITY_SET) return thg_set_entity(&world->gameplay, &host, entity, command->arguments, &world->error);
    if (action == ENTITY_DESTROY) return thg_destroy_entity(&world->gameplay, &host, entity, &world->error);
    TRY(thg_create_entity(&world->gameplay, &host, kind->id, command->arguments, &entity, &world->error));
    // Every kind's typed id is an index and then a generation.
    const uint32_t id[2] = {entity.index, entity.generation};
    if (command->created_ids) memcpy(command->created_ids, id, sizeof id);
    return THRONG_OK;
}

static command_kind make_command_kind(const entity_kind *kind, entity_action action)
{
    return (command_kind){.opcode = kind->first_opcode + action,
                          .table = action == ENTITY_DESTROY ? NULL : kind->def_table,
                          .apply = apply_entity_command};
}

bool thg_find_entity_command_kind(uint32_t opcode, command_kind *found)
{
    const entity_kind *kind = find_kind_by_opcode(opcode);
    if (kind) *found = make_command_kind(kind, (entity_action)(opcode - kind->first_opcode));
    return kind != NULL;
}

throng_status thg_world_create_entity(throng_world *world, throng_kind kind, const void *def, void *id)
{
    const command_kind create = make_command_kind(thg_find_entity_kind(kind), ENTITY_CREATE);
    return thg_command_run(world, &(command){.kind = &create, .arguments = def, .created_ids = id});
}

throng_status thg_world_set_entity(throng_world *world, throng_ref entity, const void *def)
{
    const command_kind set = make_command_kind(thg_find_entity_kind(entity.kind), ENTITY_SET);
    return thg_command_run(world,
                           &(command){.kind = &set, .subject = {entity.index, entity.generation}, .arguments = def});
}

throng_status thg_world_destroy_entity(throng_world *world, throng_ref entity)
{
    const command_kind destroy = make_command_kind(thg_find_entity_kind(entity.kind), ENTITY_DESTROY);
    return thg_command_run(world, &(command){.kind = &destroy, .subject = {entity.index, entity.generation}});
}

throng_status thg_world_get_entity_def(const throng_world *world, throng_ref entity, void *def, throng_error *error)
{
    TRY(thg_check_entity(&world->gameplay, entity, error));
    return thg_export_def(world->units, thg_find_entity_kind(entity.kind)->def_table,
                          thg_entity_item(&world->gameplay, entity), def, error);
}
