// The functions of throng/modifier.h: the flow modifiers of a world.
#include "base/error.h"
#include "base/platform/float_mode.h"
#include "nav/query/argument_checks.h"
#include "nav/tables.h"
#include "world/command.h"
#include "world/commands/archetypes.h"
#include "world/commands/targets.h"
#include "world/modifier_would_cut.h"
#include "world/world.h"

void throng_modifier_def_init(throng_modifier_def *def, size_t size)
{
    thg_params_init(&thg_modifier_def_table, def, size);
}

throng_status throng_modifier_create(throng_world *world, const throng_modifier_def *def, throng_modifier_id *modifier)
{
    if (modifier) *modifier = (throng_modifier_id){0};
    return thg_command_run(world,
                           &(command){.kind = &thg_create_modifier_command, .arguments = def, .created_ids = modifier});
}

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
    TRY(thg_modifiers_check_id(&world->modifiers, modifier.index, modifier.generation, error));
    return thg_export_def(world->units, &thg_modifier_def_table, &world->modifiers.items[modifier.index].def, def,
                          error);
}

throng_status throng_modifier_destroy(throng_world *world, throng_modifier_id modifier)
{
    return thg_command_run(
        world, &(command){.kind = &thg_destroy_modifier_command, .subject = {modifier.index, modifier.generation}});
}

throng_status throng_modifier_would_cut(const throng_world *world, const throng_modifier_def *def,
                                        throng_target_id target, throng_archetype_id archetype,
                                        const throng_vec3 *points, size_t stride, int32_t count, int32_t *cut_off,
                                        throng_error *error)
{
    REQUIRE(error, world);
    REQUIRE(error, cut_off);
    throng_modifier_def full;
    command_array given = {"points", {points, stride}, sizeof *points, count, MEASURE_POINT};
    TRY(thg_import_def(world->units, &thg_modifier_def_table, def, &full, error));
    TRY(thg_check_array(given, true, error));
    for (int32_t i = 0; i < count; i++)
        TRY(check_point("a point", point_from_game(world->units, position_at(given, i)), error));
    const struct target *wanted = thg_world_find_target(world, target, error);
    const struct archetype *kind = wanted ? thg_world_find_archetype(world, archetype, error) : NULL;
    const collider *carrier =
        kind && full.collider.generation ? thg_colliders_find(&world->colliders, full.collider, error) : NULL;
    if (!kind || (full.collider.generation && !carrier)) return THRONG_ERROR_STALE_ID;
    if (!world->navigator) return FAIL(error, THRONG_ERROR_STATE, "the world has no surface; call throng_world_bake");

    float_mode caller = thg_float_mode_enter();
    modifier_footprint proposed = thg_footprint_of_modifier(&full, carrier ? &carrier->transform : NULL);
    // A modifier that routes go through is still a wall to the agents that it blocks.
    proposed.route =
        full.blocks_agents || full.route == THRONG_ROUTE_BLOCKED ? THRONG_ROUTE_BLOCKED : THRONG_ROUTE_COSTLY;
    bool answered = thg_world_find_cut_off_point(world, proposed, wanted, &kind->def, given, cut_off);
    thg_float_mode_leave(caller);
    return answered ? THRONG_OK : FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a flow field");
}
