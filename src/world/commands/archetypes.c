// The commands that create, change and destroy archetypes.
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
    throng_archetype_id *created = command->created_ids;
    int32_t reused = thg_archetypes_first_destroyed(archetypes);
    if (reused >= 0) {
        archetypes->items[reused].is_destroyed = false;
        thg_archetypes_set(archetypes, reused, command->arguments);
        world->trace_valid = false;
        if (created) created->index = (uint32_t)reused + 1;
        return THRONG_OK;
    }
    if (archetypes->count == THRONG_MAX_ARCHETYPES)
        return FAIL(&world->error, THRONG_ERROR_LIMIT, "a world holds at most %d archetypes", THRONG_MAX_ARCHETYPES);
    if (!thg_archetypes_add(archetypes, &world->heap, command->arguments))
        return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for an archetype");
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

static throng_status check_archetype_is_unused(throng_world *world, uint32_t id)
{
    int32_t population = thg_archetypes_population(&world->crowd.archetypes, (int32_t)id - 1);
    if (population)
        return FAIL(&world->error, THRONG_ERROR_STATE, "archetype %u still has %d agents; despawn them first", id,
                    population);
    const slot_map *directors = &world->gameplay.directors;
    FOR_EACH_INDEX(index, directors) {
        const throng_mix_entry *mix = ITEM_AT(const director, directors, index)->def.mix;
        for (int i = 0; i < THRONG_MAX_MIX; i++)
            if (mix[i].archetype.index == id)
                return FAIL(&world->error, THRONG_ERROR_STATE, "archetype %u is still in the mix of director %u", id,
                            index);
    }
    return THRONG_OK;
}

static throng_status apply_destroy_archetype(throng_world *world, const command *command)
{
    uint32_t id = command->subject.index;
    archetype *leaving = thg_world_find_archetype(world, (throng_archetype_id){id}, &world->error);
    if (!leaving) return THRONG_ERROR_STALE_ID;
    TRY(check_archetype_is_unused(world, id));
    corpse_list *corpses = &world->gameplay.corpses;
    int32_t kept = 0;
    for (int32_t i = 0; i < corpses->count; i++)
        if (corpses->items[i].archetype != id - 1) corpses->items[kept++] = corpses->items[i];
    corpses->count = kept;
    throng_archetype_def defaults;
    thg_params_init(&thg_archetype_def_table, &defaults, sizeof defaults);
    thg_archetypes_set(&world->crowd.archetypes, (int32_t)id - 1, &defaults);
    leaving->is_destroyed = true;
    world->trace_valid = false;
    return THRONG_OK;
}

const command_kind thg_destroy_archetype_command = {OP_DESTROY_ARCHETYPE, NULL, apply_destroy_archetype};
