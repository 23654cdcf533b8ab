// The public functions of throng/archetype.h.
#include "base/error.h"
#include "world/command.h"
#include "world/commands/archetypes.h"
#include "world/world.h"

void throng_archetype_def_init(throng_archetype_def *def, size_t size)
{
    throng_params_init(&thg_archetype_def_table, def, size);
}

throng_status throng_archetype_create(throng_world *world, const throng_archetype_def *def,
                                      throng_archetype_id *archetype)
{
    if (archetype) *archetype = (throng_archetype_id){0};
    return thg_command_run(
        world, &(command){.kind = &thg_create_archetype_command, .arguments = def, .created_ids = archetype});
}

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

throng_status throng_archetype_destroy(throng_world *world, throng_archetype_id archetype)
{
    return thg_command_run(world, &(command){.kind = &thg_destroy_archetype_command, .subject.index = archetype.index});
}

int32_t throng_archetype_count(const throng_world *world) { return world ? world->crowd.archetypes.declared_count : 0; }
