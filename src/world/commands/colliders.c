// The public calls on a world's colliders.
#include "base/error.h"
#include "base/float_mode.h"
#include "level/cast.h"
#include "level/tables.h"
#include "world/command.h"
#include "world/world.h"

static throng_collider_id collider_in(const command *command)
{
    return (throng_collider_id){command->subject.index, command->subject.generation};
}

static throng_status note_added(throng_world *world, const command *command, throng_collider_id id)
{
    collider *added = &world->colliders.colliders[id.index];
    if (!added->def.trigger) world_queue_rebake(world, added->box, added);
    if (command->created) memcpy(command->created, &id, sizeof id);
    return THRONG_OK;
}

static throng_status apply_add_collider(throng_world *world, const command *command)
{
    throng_collider_id id;
    TRY(world_prepare_rebake(world));
    TRY(colliders_add(&world->colliders, &world->heap, command->arguments, &id, &world->error));
    return note_added(world, command, id);
}

const command_kind add_collider_command = {OP_ADD_COLLIDER, &collider_def_table, apply_add_collider};

// Points a def at copies of its arrays in metres. Arrays that cannot be are left for the command to refuse.
static bool convert_geometry(throng_world *world, throng_collider_def *def)
{
    bool is_mesh = def->vertices && def->indices && (!def->vertex_stride || def->vertex_stride >= sizeof(vec3));
    int64_t words = is_mesh        ? 3 * ((int64_t)def->vertex_count + def->triangle_count)
                    : def->heights ? (int64_t)def->columns * def->rows
                                   : 0;
    if (words == 0 || words > 12 * (int64_t)THRONG_MAX_TRIANGLES) return true;
    if (!LIST_RESERVE(&world->converted, &world->heap, (int32_t)words)) return false;
    float *converted = world->converted.items;
    if (!is_mesh) {
        for (int64_t i = 0; i < words; i++) converted[i] = length_in(world->units, def->heights[i]);
        def->heights = converted;
        return true;
    }
    for (int32_t i = 0; i < def->vertex_count; i++) {
        strided_get((strided){def->vertices, def->vertex_stride ? def->vertex_stride : sizeof(vec3)}, i,
                    converted + 3 * (size_t)i, sizeof(vec3));
        measure_in(world->units, MEASURE_POINT, converted + 3 * (size_t)i);
    }
    // A reflection turns triangles inside out.
    uint32_t *indices = (uint32_t *)(void *)(converted + 3 * (size_t)def->vertex_count);
    for (size_t i = 0; i < 3 * (size_t)def->triangle_count; i++)
        indices[i] = def->indices[world->units.swaps ? i - i % 3 + (3 - i % 3) % 3 : i];
    def->vertices = (const void *)converted;
    def->vertex_stride = 0;
    def->indices = indices;
    return true;
}

// The def's own pointers lead to the command's arrays.
throng_status throng_world_add_collider(throng_world *world, const throng_collider_def *def,
                                        throng_collider_id *collider)
{
    if (collider) *collider = (throng_collider_id){0};
    if (!world) return THRONG_ERROR_ARGUMENT;
    throng_collider_def full;
    TRY(import_def(world->units, &collider_def_table, def, &full, &world->error));
    float_mode caller = float_mode_enter();
    bool converted = !units_are_own(world->units) || convert_geometry(world, &full);
    float_mode_leave(caller);
    if (!converted) return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory to convert the collider's arrays");
    return command_run(
        world,
        &(command){.kind = &add_collider_command, .arguments = &full, .is_in_metres = true, .created = collider});
}

static throng_status apply_add_tile_grid(throng_world *world, const command *command)
{
    throng_collider_id id;
    TRY(world_prepare_rebake(world));
    TRY(colliders_add_tile_grid(&world->colliders, &world->heap, command->arguments, command->arrays[0].elements.data,
                                &id, &world->error));
    return note_added(world, command, id);
}

const command_kind add_tile_grid_command = {OP_ADD_TILE_GRID, &tile_grid_def_table, apply_add_tile_grid};

throng_status throng_world_add_tile_grid(throng_world *world, const throng_tile_grid_def *def, const uint8_t *tiles,
                                         throng_collider_id *collider)
{
    if (!world) return THRONG_ERROR_ARGUMENT;
    throng_tile_grid_def full;
    TRY(import_def(world->units, &tile_grid_def_table, def, &full, &world->error));
    return command_run(world, &(command){.kind = &add_tile_grid_command,
                                         .arguments = &full,
                                         .is_in_metres = true,
                                         .arrays = {{"tiles", {tiles, 1}, 1, full.columns * full.rows, MEASURE_NONE}},
                                         .created = collider});
}

#define OWNER tile_patch
static const throng_param patch_rows[] = {
    INT_ROW(first_column, "", 0, 0, THRONG_MAX_CELLS, "Of the rectangle."),
    INT_ROW(first_row, "", 0, 0, THRONG_MAX_CELLS, "Likewise."),
    INT_ROW(columns, "", 1, 1, THRONG_MAX_CELLS, "Its width."),
    INT_ROW(rows, "", 1, 1, THRONG_MAX_CELLS, "Its depth."),
};
static const throng_param_table patch_table = GROUP_TABLE("tile_patch", patch_rows, NULL);
#undef OWNER

static throng_status apply_set_tiles(throng_world *world, const command *command)
{
    const tile_patch *patch = command->arguments;
    collider *grid = colliders_find(&world->colliders, collider_in(command), &world->error);
    if (!grid) return THRONG_ERROR_STALE_ID;
    if ((int64_t)patch->columns * patch->rows != command->arrays[0].count || command->arrays[0].element_size != 1)
        return FAIL(&world->error, THRONG_ERROR_LIMIT, "%d by %d tiles are more than a grid can have", patch->columns,
                    patch->rows);
    bool was_known = grid->baked || grid->queued;
    bounds changed;
    TRY(world_prepare_rebake(world));
    TRY(colliders_set_tiles(&world->colliders, &world->heap, collider_in(command), *patch,
                            command->arrays[0].elements.data, &changed, &world->error));
    if (!grid->def.trigger) world_queue_rebake(world, was_known ? changed : grid->box, grid);
    return THRONG_OK;
}

const command_kind set_tiles_command = {OP_SET_TILES, &patch_table, apply_set_tiles};

throng_status throng_world_set_tiles(throng_world *world, throng_collider_id grid, int32_t first_column,
                                     int32_t first_row, int32_t columns, int32_t rows, const uint8_t *tiles)
{
    int64_t count = (int64_t)columns * rows;
    return command_run(
        world,
        &(command){
            .kind = &set_tiles_command,
            .subject = {grid.index, grid.generation},
            .arguments = &(tile_patch){first_column, first_row, columns, rows},
            .arrays = {
                {"tiles", {tiles, 1}, 1, count > 0 && count <= THRONG_MAX_CELLS ? (int32_t)count : 0, MEASURE_NONE}}});
}

static throng_status apply_move_collider(throng_world *world, const command *command)
{
    const placement *to = command->arguments;
    const pose next = pose_of(to->position, to->rotation);
    if (!colliders_find(&world->colliders, collider_in(command), &world->error)) return THRONG_ERROR_STALE_ID;
    if (!modifiers_make_room(&world->modifiers, world_modifier_host(world), collider_in(command), &next))
        return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the cells of a modifier that rides on it");
    TRY(colliders_move(&world->colliders, collider_in(command), *to, &world->error));
    throng_error cause;
    if (modifiers_follow(&world->modifiers, world_modifier_host(world), collider_in(command), &cause) == THRONG_OK)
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
    const collider *leaving = colliders_find(&world->colliders, collider_in(command), &world->error);
    if (!leaving) return THRONG_ERROR_STALE_ID;
    TRY(world_prepare_rebake(world));
    if (!leaving->def.trigger) world_queue_rebake(world, leaving->box, NULL);
    TRY(colliders_remove(&world->colliders, &world->heap, collider_in(command), &world->error));
    return modifiers_follow(&world->modifiers, world_modifier_host(world), collider_in(command), &world->error);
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
    return export_def(world->units, &collider_def_table, &found->def, def, error);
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
    return colliders_answer_cast(&world->colliders, world->units, def, hit, error);
}
