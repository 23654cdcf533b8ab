// The commands that add, move, edit and remove a world's colliders.
#include "base/error.h"

#include "collision/collider_params.h"
#include "world/command.h"
#include "world/world.h"
#include "world/world_navigation.h"

static throng_collider_id subject_collider(const command *command)
{
    return (throng_collider_id){command->subject.index, command->subject.generation};
}

// Queues a rebake round a new collider, and gives its id to the command's caller.
static throng_status finish_adding(throng_world *world, const command *command, throng_collider_id id)
{
    collider *added = &world->colliders.colliders[id.index];
    if (!added->def.trigger) thg_world_queue_rebake(world, added->box, added);
    if (command->created_ids) memcpy(command->created_ids, &id, sizeof id);
    return THRONG_OK;
}

static throng_status apply_add_collider(throng_world *world, const command *command)
{
    throng_collider_id id;
    TRY(thg_world_reserve_rebake(world));
    TRY(thg_colliders_add(&world->colliders, &world->heap, command->arguments, &id, &world->error));
    return finish_adding(world, command, id);
}

const command_kind thg_add_collider_command = {OP_ADD_COLLIDER, &thg_collider_def_table, apply_add_collider};

static throng_status apply_add_tile_grid(throng_world *world, const command *command)
{
    throng_collider_id id;
    TRY(thg_world_reserve_rebake(world));
    TRY(thg_colliders_add_tile_grid(&world->colliders, &world->heap, command->arguments,
                                    command->arrays[0].elements.data, &id, &world->error));
    return finish_adding(world, command, id);
}

const command_kind thg_add_tile_grid_command = {OP_ADD_TILE_GRID, &thg_tile_grid_def_table, apply_add_tile_grid};

#define OWNER tile_rect
static const throng_param tile_rect_rows[] = {
    INT_ROW(first_column, "", 0, 0, THRONG_MAX_CELLS, "Where the rectangle starts."),
    INT_ROW(first_row, "", 0, 0, THRONG_MAX_CELLS, "Likewise."),
    INT_ROW(columns, "", 1, 1, THRONG_MAX_CELLS, "The rectangle's width."),
    INT_ROW(rows, "", 1, 1, THRONG_MAX_CELLS, "The rectangle's depth."),
};
static const throng_param_table tile_rect_table = GROUP_TABLE("tile_patch", tile_rect_rows, NULL);
#undef OWNER

static throng_status apply_set_tiles(throng_world *world, const command *command)
{
    const tile_rect *rect = command->arguments;
    if (!thg_colliders_find(&world->colliders, subject_collider(command), &world->error)) return THRONG_ERROR_STALE_ID;
    collider *grid = &world->colliders.colliders[command->subject.index];
    if ((int64_t)rect->columns * rect->rows != command->arrays[0].count || command->arrays[0].element_size != 1)
        return FAIL(&world->error, THRONG_ERROR_LIMIT, "%d by %d tiles are more than a grid can have", rect->columns,
                    rect->rows);
    bool was_baked_or_queued = grid->baked || grid->rebake_queued;
    bounds changed;
    TRY(thg_world_reserve_rebake(world));
    TRY(thg_colliders_set_tiles(&world->colliders, &world->heap, subject_collider(command), *rect,
                                command->arrays[0].elements.data, &changed, &world->error));
    if (!grid->def.trigger) thg_world_queue_rebake(world, was_baked_or_queued ? changed : grid->box, grid);
    return THRONG_OK;
}

const command_kind thg_set_tiles_command = {OP_SET_TILES, &tile_rect_table, apply_set_tiles};

static throng_status apply_move_collider(throng_world *world, const command *command)
{
    const collider_placement *to = command->arguments;
    const rigid_transform next = transform_from_quat(to->position, to->rotation);
    if (!thg_colliders_find(&world->colliders, subject_collider(command), &world->error)) return THRONG_ERROR_STALE_ID;
    if (!thg_modifiers_reserve_for_move(&world->modifiers, world_modifier_context(world), subject_collider(command),
                                        &next))
        return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the cells of a modifier that rides on it");
    TRY(thg_colliders_move(&world->colliders, subject_collider(command), *to, &world->error));
    throng_error cause;
    if (thg_modifiers_follow_collider(&world->modifiers, world_modifier_context(world), subject_collider(command),
                                      &cause) == THRONG_OK)
        return THRONG_OK;
    return FAIL(&world->error, THRONG_PARTIAL, "the collider moved, but a modifier that rides on it did not: %s",
                cause.message);
}

const command_kind thg_move_collider_command = {OP_MOVE_COLLIDER, &thg_placement_table, apply_move_collider};

static throng_status apply_remove_collider(throng_world *world, const command *command)
{
    const collider *leaving = thg_colliders_find(&world->colliders, subject_collider(command), &world->error);
    if (!leaving) return THRONG_ERROR_STALE_ID;
    TRY(thg_world_reserve_rebake(world));
    if (!leaving->def.trigger) thg_world_queue_rebake(world, leaving->box, NULL);
    TRY(thg_colliders_remove(&world->colliders, &world->heap, subject_collider(command), &world->error));
    return thg_modifiers_follow_collider(&world->modifiers, world_modifier_context(world), subject_collider(command),
                                         &world->error);
}

const command_kind thg_remove_collider_command = {OP_REMOVE_COLLIDER, NULL, apply_remove_collider};
