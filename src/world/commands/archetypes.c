// The public calls on archetypes.
#include "base/error.h"
#include "world/command.h"
#include "world/world.h"

void throng_archetype_def_init(throng_archetype_def *def, size_t size)
{
    throng_params_init(&thg_archetype_def_table, def, size);
}

int32_t throng_archetype_count(const throng_world *world) { return world ? world->crowd.archetypes.declared_count : 0; }

archetype *thg_world_find_archetype(const throng_world *world, throng_archetype_id id, throng_error *error)
{
    const archetypes *archetypes = &world->crowd.archetypes;
    if (id.index >= 1 && id.index <= (uint32_t)archetypes->declared_count) return &archetypes->items[id.index - 1];
    thg_error_write(error, THRONG_ERROR_STALE_ID, "archetype %u is not one of this world's %d, which count from 1",
                    id.index, archetypes->declared_count);
    return NULL;
}

static throng_status apply_create(throng_world *world, const command *command)
{
    archetypes *archetypes = &world->crowd.archetypes;
    if (archetypes->count == THRONG_MAX_ARCHETYPES)
        return FAIL(&world->error, THRONG_ERROR_LIMIT, "a world holds at most %d archetypes", THRONG_MAX_ARCHETYPES);
    if (!thg_archetypes_add(archetypes, &world->heap, command->arguments))
        return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for an archetype");
    throng_archetype_id *created = command->created_ids;
    if (created) created->index = (uint32_t)archetypes->declared_count;
    if (archetypes->count == archetypes->declared_count) return THRONG_OK;
    // A derived one has made way for it.
    world->trace_valid = false;
    for (body *body = world->crowd.agents.now.bodies; body < world->crowd.agents.now.bodies + world->crowd.agents.count;
         body++)
        if (body_archetype(body) == archetypes->declared_count - 1)
            body->status += (uint32_t)(archetypes->count - archetypes->declared_count);
    return THRONG_OK;
}

const command_kind thg_create_archetype_command = {OP_CREATE_ARCHETYPE, &thg_archetype_def_table, apply_create};

throng_status throng_archetype_create(throng_world *world, const throng_archetype_def *def,
                                      throng_archetype_id *archetype)
{
    if (archetype) *archetype = (throng_archetype_id){0};
    return thg_command_run(
        world, &(command){.kind = &thg_create_archetype_command, .arguments = def, .created_ids = archetype});
}

static throng_status apply_set(throng_world *world, const command *command)
{
    const throng_archetype_def *def = command->arguments;
    const archetype *old =
        thg_world_find_archetype(world, (throng_archetype_id){command->subject.index}, &world->error);
    if (!old) return THRONG_ERROR_STALE_ID;
    if (thg_params_hash(0, &thg_archetype_def_table, def) != thg_params_hash(0, &thg_archetype_def_table, &old->def)) {
        thg_world_wake_all_agents(world);
        for (int32_t slot = 0; !def->attack.hostile_mask && slot < world->crowd.agents.count; slot++)
            if (declared_archetype(&world->crowd.archetypes, &world->crowd.agents.now.bodies[slot]).index ==
                command->subject.index)
                thg_crowd_clear_hostile(&world->crowd, slot);
        // Its agents may now have other targets to choose from.
        world->crowd.targets.needs_reselection = true;
    }
    float reach = world->crowd.archetypes.shapes[command->subject.index - 1].bounding_radius;
    thg_archetypes_set(&world->crowd.archetypes, (int32_t)command->subject.index - 1, def);
    if (world->crowd.archetypes.shapes[command->subject.index - 1].bounding_radius != reach)
        thg_crowd_invalidate_grid(&world->crowd);
    return THRONG_OK;
}

const command_kind thg_set_archetype_command = {OP_SET_ARCHETYPE, &thg_archetype_def_table, apply_set};

throng_status throng_archetype_set(throng_world *world, throng_archetype_id archetype, const throng_archetype_def *def)
{
    return thg_command_run(
        world, &(command){.kind = &thg_set_archetype_command, .subject.index = archetype.index, .arguments = def});
}

throng_status throng_archetype_get(const throng_world *world, throng_archetype_id archetype, throng_archetype_def *def,
                                   throng_error *error)
{
    REQUIRE(error, world);
    const struct archetype *found = thg_world_find_archetype(world, archetype, error);
    if (!found) return THRONG_ERROR_STALE_ID;
    return thg_export_def(world->units, &thg_archetype_def_table, &found->def, def, error);
}
