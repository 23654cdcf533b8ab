// Allocating and freeing the state of a scene's script.
#include "stage/script_state.h"

#include "support/memory.h"

#include <stdlib.h>

bool thg_io_script_reserve_agents(script_state *script, int32_t more)
{
    if (more >= INT32_MAX - script->agent_count) return false;
    size_t needed = (size_t)script->agent_count + (size_t)more + 1;
    throng_agent_id *agents = thg_io_grow_array(script->agents, &script->agent_capacity, needed, sizeof *agents);
    if (agents) script->agents = agents;
    return agents != NULL;
}

throng_status thg_io_script_state_create(script_state *script, const throng_scene *scene, uint64_t seed,
                                         throng_error *error)
{
    *script = (script_state){.seed = seed, .cameras = &scene->cameras};
    script->targets = thg_io_allocate_zeroed((size_t)scene->target_names.count, sizeof *script->targets);
    script->colliders = thg_io_allocate_zeroed((size_t)scene->collider_names.count, sizeof *script->colliders);
    script->modifiers = thg_io_allocate_zeroed((size_t)scene->modifier_names.count, sizeof *script->modifiers);
    script->group_starts = thg_io_allocate_zeroed((size_t)scene->group_names.count, sizeof *script->group_starts);
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        script->entities[kind] = thg_io_allocate_zeroed((size_t)scene->entities[kind].names.count, sizeof(throng_ref));
        if (!script->entities[kind]) return NO_MEMORY(error);
    }
    bool allocated = script->targets && script->colliders && script->modifiers && script->group_starts;
    return allocated && thg_io_script_reserve_agents(script, 0) ? THRONG_OK : NO_MEMORY(error);
}

void thg_io_script_state_free(script_state *script, const throng_scene *scene)
{
    for (int32_t i = 0; script->targets && i < scene->target_names.count; i++)
        thg_io_mover_free(&script->targets[i].mover);
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) free(script->entities[kind]);
    free(script->targets);
    free(script->colliders);
    free(script->modifiers);
    free(script->agents);
    free(script->group_starts);
}
