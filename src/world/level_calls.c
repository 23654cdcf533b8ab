// The public calls on a world's colliders, surface and fields.
#include "base/error.h"
#include "nav/arguments.h"
#include "nav/bake.h"
#include "nav/tables.h"
#include "world/command.h"
#include "world/world.h"

static throng_status apply_add_tile_grid(throng_world *world, const command *command)
{
    return colliders_add_tile_grid(&world->colliders, &world->heap, command->arguments,
                                   command->arrays[0].elements.data, command->created, &world->error);
}

throng_status throng_world_add_tile_grid(throng_world *world, const throng_tile_grid_def *def, const uint8_t *tiles,
                                         throng_collider_id *collider)
{
    static const command_kind kind = {OP_ADD_TILE_GRID, &tile_grid_def_table, apply_add_tile_grid};
    if (!world) return THRONG_ERROR_ARGUMENT;
    throng_tile_grid_def full;
    TRY(params_import(&tile_grid_def_table, def, &full, &world->error));
    return command_run(world, &(command){.kind = &kind,
                                         .arguments = &full,
                                         .arrays = {{"tiles", {tiles, 1}, 1, full.columns * full.rows}},
                                         .created = collider});
}

static throng_status apply_remove_collider(throng_world *world, const command *command)
{
    throng_collider_id id = {command->subject.index, command->subject.generation};
    return colliders_remove(&world->colliders, &world->heap, id, &world->error);
}

throng_status throng_world_remove_collider(throng_world *world, throng_collider_id collider)
{
    static const command_kind kind = {OP_REMOVE_COLLIDER, NULL, apply_remove_collider};
    return command_run(world, &(command){.kind = &kind, .subject = {collider.index, collider.generation}});
}

// 0 with no archetypes.
static float smallest_radius(const archetypes *archetypes)
{
    float radius = 0;
    for (int32_t i = 0; i < archetypes->count; i++)
        if (!i || archetypes->items[i].def.radius < radius) radius = archetypes->items[i].def.radius;
    return radius;
}

// Takes the surface over, whether or not it succeeds.
static throng_status adopt_surface(throng_world *world, surface *baked)
{
    if (world->navigator) {
        navigator_replace_surface(world->navigator, baked);
        return THRONG_OK;
    }
    throng_status status = navigator_create(&world->heap, baked, &world->navigator, &world->error);
    if (status != THRONG_OK) surface_destroy(baked);
    return status;
}

static throng_status apply_bake(throng_world *world, const command *command)
{
    if (colliders_first(&world->colliders)) {
        bake_request request = {&world->colliders, command->arguments, smallest_radius(&world->crowd.archetypes),
                                &world->heap, .scheduler = &world->scheduler};
        surface *baked;
        TRY(bake_surface(&request, &baked, &world->error));
        TRY(adopt_surface(world, baked));
        world->colliders.bakes++;
    } else {
        navigator_destroy(world->navigator);
        world->navigator = NULL;
    }
    world_settle_agents(world);
    return THRONG_OK;
}

throng_status throng_world_bake(throng_world *world, const throng_bake_def *def)
{
    static const command_kind kind = {OP_BAKE, &bake_def_table, apply_bake};
    return command_run(world, &(command){.kind = &kind, .arguments = def});
}

const throng_surface *throng_world_surface(const throng_world *world)
{
    return world && world->navigator ? navigator_surface(world->navigator) : NULL;
}

throng_status throng_target_get_field(const throng_world *world, throng_target_id target, float radius,
                                      const throng_field **field, throng_error *error)
{
    REQUIRE(error, field);
    *field = NULL;
    REQUIRE(error, world);
    TRY(check_length("radius", radius, MAX_BODY_RADIUS, error));
    const struct target *found = world_find_target(world, target, error);
    if (!found) return THRONG_ERROR_STALE_ID;
    if (!world->navigator) return FAIL(error, THRONG_ERROR_STATE, "the world has no surface; call throng_world_bake");
    *field = navigator_flow(world->navigator, found->slot, radius);
    if (*field) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_STATE,
                "the target has no field; it needs a slot, agents, navigation enabled and a step");
}
