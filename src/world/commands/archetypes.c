// The commands that create and change archetypes.
#include "world/commands/archetypes.h"

#include "base/error.h"
#include "world/command.h"
#include "world/commands/agents.h"
#include "world/world.h"

archetype *thg_world_find_archetype(const throng_world *world, throng_archetype_id id, throng_error *error)
{
    const archetypes *archetypes = &world->crowd.archetypes;
    return thg_archetypes_check_id(archetypes, id, error) == THRONG_OK ? &archetypes->items[id.index - 1] : NULL;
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
    // The variant that was at the new archetype's index has moved to the end, so its agents must follow it.
    world->trace_valid = false;
    for (body *body = world->crowd.agents.now.bodies; body < world->crowd.agents.now.bodies + world->crowd.agents.count;
         body++)
        if (body_archetype(body) == archetypes->declared_count - 1)
            body->status += (uint32_t)(archetypes->count - archetypes->declared_count);
    return THRONG_OK;
}

const command_kind thg_create_archetype_command = {OP_CREATE_ARCHETYPE, &thg_archetype_def_table, apply_create};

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
        // The archetype's agents may now have other targets to choose from.
        world->crowd.targets.needs_reselection = true;
    }
    float old_radius = world->crowd.archetypes.shapes[command->subject.index - 1].bounding_radius;
    thg_archetypes_set(&world->crowd.archetypes, (int32_t)command->subject.index - 1, def);
    if (world->crowd.archetypes.shapes[command->subject.index - 1].bounding_radius != old_radius)
        thg_crowd_invalidate_grid(&world->crowd);
    return THRONG_OK;
}

const command_kind thg_set_archetype_command = {OP_SET_ARCHETYPE, &thg_archetype_def_table, apply_set};
