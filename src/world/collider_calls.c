// The public calls on a world's colliders and flow modifiers.
#include "base/error.h"
#include "level/cast.h"
#include "level/tables.h"
#include "nav/tables.h"
#include "world/command.h"
#include "world/world.h"

static modifier_host host_of(throng_world *world)
{
    return (modifier_host){&world->heap, &world->colliders, world->navigator};
}
static throng_collider_id collider_in(const command *command)
{
    return (throng_collider_id){command->subject.index, command->subject.generation};
}

static throng_status apply_add_collider(throng_world *world, const command *command)
{
    return colliders_add(&world->colliders, &world->heap, command->arguments, command->created, &world->error);
}

const command_kind add_collider_command = {OP_ADD_COLLIDER, &collider_def_table, apply_add_collider};

// The def's own pointers lead to the command's arrays.
throng_status throng_world_add_collider(throng_world *world, const throng_collider_def *def,
                                        throng_collider_id *collider)
{
    if (collider) *collider = (throng_collider_id){0};
    return command_run(world, &(command){.kind = &add_collider_command, .arguments = def, .created = collider});
}

static throng_status apply_add_tile_grid(throng_world *world, const command *command)
{
    return colliders_add_tile_grid(&world->colliders, &world->heap, command->arguments,
                                   command->arrays[0].elements.data, command->created, &world->error);
}

const command_kind add_tile_grid_command = {OP_ADD_TILE_GRID, &tile_grid_def_table, apply_add_tile_grid};

throng_status throng_world_add_tile_grid(throng_world *world, const throng_tile_grid_def *def, const uint8_t *tiles,
                                         throng_collider_id *collider)
{
    if (!world) return THRONG_ERROR_ARGUMENT;
    throng_tile_grid_def full;
    TRY(params_import(&tile_grid_def_table, def, &full, &world->error));
    return command_run(world, &(command){.kind = &add_tile_grid_command,
                                         .arguments = &full,
                                         .arrays = {{"tiles", {tiles, 1}, 1, full.columns * full.rows}},
                                         .created = collider});
}

static throng_status apply_move_collider(throng_world *world, const command *command)
{
    const placement *to = command->arguments;
    const pose next = pose_of(to->position, to->rotation);
    if (!colliders_find(&world->colliders, collider_in(command), &world->error)) return THRONG_ERROR_STALE_ID;
    if (!modifiers_make_room(&world->modifiers, host_of(world), collider_in(command), &next))
        return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the cells of a modifier that rides on it");
    TRY(colliders_move(&world->colliders, collider_in(command), *to, &world->error));
    throng_error cause;
    if (modifiers_follow(&world->modifiers, host_of(world), collider_in(command), &cause) == THRONG_OK)
        return THRONG_OK;
    return FAIL(&world->error, THRONG_PARTIAL, "the collider moved, but a modifier that rides on it did not: %s",
                cause.message);
}

const command_kind move_collider_command = {OP_MOVE_COLLIDER, &placement_table, apply_move_collider};

throng_status throng_world_move_collider(throng_world *world, throng_collider_id collider, throng_vec3 position,
                                         throng_quat rotation)
{
    return command_run(world, &(command){.kind = &move_collider_command,
                                         .subject = {collider.index, collider.generation},
                                         .arguments = &(placement){position, rotation}});
}

static throng_status apply_remove_collider(throng_world *world, const command *command)
{
    TRY(colliders_remove(&world->colliders, &world->heap, collider_in(command), &world->error));
    return modifiers_follow(&world->modifiers, host_of(world), collider_in(command), &world->error);
}

const command_kind remove_collider_command = {OP_REMOVE_COLLIDER, NULL, apply_remove_collider};

throng_status throng_world_remove_collider(throng_world *world, throng_collider_id collider)
{
    return command_run(world,
                       &(command){.kind = &remove_collider_command, .subject = {collider.index, collider.generation}});
}

throng_status throng_world_get_collider(const throng_world *world, throng_collider_id collider,
                                        throng_collider_def *def, throng_error *error)
{
    REQUIRE(error, world);
    const struct collider *found = colliders_find(&world->colliders, collider, error);
    if (!found) return THRONG_ERROR_STALE_ID;
    return params_export(&found->def, sizeof found->def, collider_def_table.least_size, def, error);
}

throng_status throng_world_get_tiles(const throng_world *world, throng_collider_id collider, const uint8_t **tiles,
                                     throng_error *error)
{
    REQUIRE(error, world);
    REQUIRE(error, tiles);
    const struct collider *found = colliders_find(&world->colliders, collider, error);
    if (!found) return THRONG_ERROR_STALE_ID;
    if (found->def.shape != THRONG_SHAPE_TILE_GRID)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "the collider is not a tile grid");
    *tiles = collider_tiles(found);
    return THRONG_OK;
}

throng_status throng_world_cast_colliders(const throng_world *world, const throng_cast_def *def,
                                          throng_collider_hit *hit, throng_error *error)
{
    REQUIRE(error, world);
    return colliders_answer_cast(&world->colliders, def, hit, error);
}

static throng_status find_modifier(const throng_world *world, uint32_t index, uint32_t generation, throng_error *error)
{
    if (id_pool_resolves(&world->modifiers.ids, index, generation)) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_STALE_ID, "modifier %u:%u is null, or has been removed", index, generation);
}

static throng_status find_own_modifier(throng_world *world, const command *command)
{
    TRY(find_modifier(world, command->subject.index, command->subject.generation, &world->error));
    if (!world->modifiers.items[command->subject.index].owner) return THRONG_OK;
    return FAIL(&world->error, THRONG_ERROR_STATE, "the modifier belongs to a prop; change that instead");
}

static void evict_agents(throng_world *world, const stamp *outline)
{
    const crowd_step step = world_next_step(world);
    crowd_evict(&world->crowd, &step, outline);
}

static throng_status apply_create_modifier(throng_world *world, const command *command)
{
    uint32_t index;
    TRY(modifiers_add(&world->modifiers, host_of(world), command->arguments, &index, &world->error));
    const modifier *added = &world->modifiers.items[index];
    if (added->def.blocks_agents) evict_agents(world, &added->now);
    throng_modifier_id *created = command->created;
    if (created) *created = (throng_modifier_id){index, world->modifiers.ids.generations[index]};
    return THRONG_OK;
}

const command_kind create_modifier_command = {OP_CREATE_MODIFIER, &modifier_def_table, apply_create_modifier};

throng_status throng_modifier_create(throng_world *world, const throng_modifier_def *def, throng_modifier_id *modifier)
{
    if (modifier) *modifier = (throng_modifier_id){0};
    return command_run(world, &(command){.kind = &create_modifier_command, .arguments = def, .created = modifier});
}

static throng_status apply_set_modifier(throng_world *world, const command *command)
{
    TRY(find_own_modifier(world, command));
    const modifier *item = &world->modifiers.items[command->subject.index];
    throng_collider_id last = item->blocker;
    TRY(modifiers_change(&world->modifiers, host_of(world), command->subject.index, command->arguments, &world->error));
    if (item->def.blocks_agents && (last.index != item->blocker.index || last.generation != item->blocker.generation))
        evict_agents(world, &item->now);
    return THRONG_OK;
}

const command_kind set_modifier_command = {OP_SET_MODIFIER, &modifier_def_table, apply_set_modifier};

throng_status throng_modifier_set(throng_world *world, throng_modifier_id modifier, const throng_modifier_def *def)
{
    return command_run(
        world,
        &(command){.kind = &set_modifier_command, .subject = {modifier.index, modifier.generation}, .arguments = def});
}

throng_status throng_modifier_get(const throng_world *world, throng_modifier_id modifier, throng_modifier_def *def,
                                  throng_error *error)
{
    REQUIRE(error, world);
    TRY(find_modifier(world, modifier.index, modifier.generation, error));
    return params_export(&world->modifiers.items[modifier.index].def, sizeof *def, modifier_def_table.least_size, def,
                         error);
}

static throng_status apply_destroy_modifier(throng_world *world, const command *command)
{
    TRY(find_own_modifier(world, command));
    modifiers_remove(&world->modifiers, host_of(world), command->subject.index);
    return THRONG_OK;
}

const command_kind destroy_modifier_command = {OP_DESTROY_MODIFIER, NULL, apply_destroy_modifier};

throng_status throng_modifier_destroy(throng_world *world, throng_modifier_id modifier)
{
    return command_run(world,
                       &(command){.kind = &destroy_modifier_command, .subject = {modifier.index, modifier.generation}});
}
