// The public calls on a world's colliders.
#include "base/error.h"
#include "base/platform/float_mode.h"
#include "collision/cast.h"
#include "collision/collider_params.h"
#include "world/command.h"
#include "world/world.h"

static throng_collider_id collider_in(const command *command)
{
    return (throng_collider_id){command->subject.index, command->subject.generation};
}

static throng_status note_added(throng_world *world, const command *command, throng_collider_id id)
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
    return note_added(world, command, id);
}

const command_kind thg_add_collider_command = {OP_ADD_COLLIDER, &thg_collider_def_table, apply_add_collider};

// Points a def at copies of its arrays in metres. Arrays that cannot be are left for the command to refuse.
static bool convert_geometry(throng_world *world, throng_collider_def *def)
{
    bool is_mesh = def->vertices && def->indices && (!def->vertex_stride || def->vertex_stride >= sizeof(vec3));
    int64_t words = is_mesh        ? 3 * ((int64_t)def->vertex_count + def->triangle_count)
                    : def->heights ? (int64_t)def->columns * def->rows
                                   : 0;
    if (words == 0 || words > 12 * (int64_t)THRONG_MAX_TRIANGLES) return true;
    if (!LIST_RESERVE(&world->converted_array, &world->heap, (int32_t)words)) return false;
    float *converted = world->converted_array.items;
    if (!is_mesh) {
        for (int64_t i = 0; i < words; i++) converted[i] = length_from_game(world->units, def->heights[i]);
        def->heights = converted;
        return true;
    }
    for (int32_t i = 0; i < def->vertex_count; i++) {
        strided_get((strided_array){def->vertices, def->vertex_stride ? def->vertex_stride : sizeof(vec3)}, i,
                    converted + 3 * (size_t)i, sizeof(vec3));
        thg_value_from_game(world->units, MEASURE_POINT, converted + 3 * (size_t)i);
    }
    // A reflection turns triangles inside out.
    uint32_t *indices = (uint32_t *)(void *)(converted + 3 * (size_t)def->vertex_count);
    for (size_t i = 0; i < 3 * (size_t)def->triangle_count; i++)
        indices[i] = def->indices[world->units.swaps_yz ? i - i % 3 + (3 - i % 3) % 3 : i];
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
    TRY(thg_import_def(world->units, &thg_collider_def_table, def, &full, &world->error));
    float_mode caller = thg_float_mode_enter();
    bool converted = !units_need_conversion(world->units) || convert_geometry(world, &full);
    thg_float_mode_leave(caller);
    if (!converted) return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory to convert the collider's arrays");
    return thg_command_run(world, &(command){.kind = &thg_add_collider_command,
                                             .arguments = &full,
                                             .is_in_metres = true,
                                             .created_ids = collider});
}

static throng_status apply_add_tile_grid(throng_world *world, const command *command)
{
    throng_collider_id id;
    TRY(thg_world_reserve_rebake(world));
    TRY(thg_colliders_add_tile_grid(&world->colliders, &world->heap, command->arguments,
                                    command->arrays[0].elements.data, &id, &world->error));
    return note_added(world, command, id);
}

const command_kind thg_add_tile_grid_command = {OP_ADD_TILE_GRID, &thg_tile_grid_def_table, apply_add_tile_grid};

throng_status throng_world_add_tile_grid(throng_world *world, const throng_tile_grid_def *def, const uint8_t *tiles,
                                         throng_collider_id *collider)
{
    if (!world) return THRONG_ERROR_ARGUMENT;
    throng_tile_grid_def full;
    TRY(thg_import_def(world->units, &thg_tile_grid_def_table, def, &full, &world->error));
    return thg_command_run(world,
                           &(command){.kind = &thg_add_tile_grid_command,
                                      .arguments = &full,
                                      .is_in_metres = true,
                                      .arrays = {{"tiles", {tiles, 1}, 1, full.columns * full.rows, MEASURE_NONE}},
                                      .created_ids = collider});
}

#define OWNER tile_rect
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
    const tile_rect *patch = command->arguments;
    collider *grid = thg_colliders_find(&world->colliders, collider_in(command), &world->error);
    if (!grid) return THRONG_ERROR_STALE_ID;
    if ((int64_t)patch->columns * patch->rows != command->arrays[0].count || command->arrays[0].element_size != 1)
        return FAIL(&world->error, THRONG_ERROR_LIMIT, "%d by %d tiles are more than a grid can have", patch->columns,
                    patch->rows);
    bool was_known = grid->baked || grid->rebake_queued;
    bounds changed;
    TRY(thg_world_reserve_rebake(world));
    TRY(thg_colliders_set_tiles(&world->colliders, &world->heap, collider_in(command), *patch,
                                command->arrays[0].elements.data, &changed, &world->error));
    if (!grid->def.trigger) thg_world_queue_rebake(world, was_known ? changed : grid->box, grid);
    return THRONG_OK;
}

const command_kind thg_set_tiles_command = {OP_SET_TILES, &patch_table, apply_set_tiles};

throng_status throng_world_set_tiles(throng_world *world, throng_collider_id grid, int32_t first_column,
                                     int32_t first_row, int32_t columns, int32_t rows, const uint8_t *tiles)
{
    int64_t count = (int64_t)columns * rows;
    return thg_command_run(
        world,
        &(command){
            .kind = &thg_set_tiles_command,
            .subject = {grid.index, grid.generation},
            .arguments = &(tile_rect){first_column, first_row, columns, rows},
            .arrays = {
                {"tiles", {tiles, 1}, 1, count > 0 && count <= THRONG_MAX_CELLS ? (int32_t)count : 0, MEASURE_NONE}}});
}

static throng_status apply_move_collider(throng_world *world, const command *command)
{
    const collider_placement *to = command->arguments;
    const rigid_transform next = transform_from_quat(to->position, to->rotation);
    if (!thg_colliders_find(&world->colliders, collider_in(command), &world->error)) return THRONG_ERROR_STALE_ID;
    if (!thg_modifiers_reserve_for_move(&world->modifiers, world_modifier_host(world), collider_in(command), &next))
        return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the cells of a modifier that rides on it");
    TRY(thg_colliders_move(&world->colliders, collider_in(command), *to, &world->error));
    throng_error cause;
    if (thg_modifiers_follow_collider(&world->modifiers, world_modifier_host(world), collider_in(command), &cause) ==
        THRONG_OK)
        return THRONG_OK;
    return FAIL(&world->error, THRONG_PARTIAL, "the collider moved, but a modifier that rides on it did not: %s",
                cause.message);
}

const command_kind thg_move_collider_command = {OP_MOVE_COLLIDER, &thg_placement_table, apply_move_collider};

throng_status throng_world_move_collider(throng_world *world, throng_collider_id collider, throng_vec3 position,
                                         throng_quat rotation)
{
    return thg_command_run(world, &(command){.kind = &thg_move_collider_command,
                                             .subject = {collider.index, collider.generation},
                                             .arguments = &(collider_placement){position, rotation}});
}

static throng_status apply_remove_collider(throng_world *world, const command *command)
{
    const collider *leaving = thg_colliders_find(&world->colliders, collider_in(command), &world->error);
    if (!leaving) return THRONG_ERROR_STALE_ID;
    TRY(thg_world_reserve_rebake(world));
    if (!leaving->def.trigger) thg_world_queue_rebake(world, leaving->box, NULL);
    TRY(thg_colliders_remove(&world->colliders, &world->heap, collider_in(command), &world->error));
    return thg_modifiers_follow_collider(&world->modifiers, world_modifier_host(world), collider_in(command),
                                         &world->error);
}

const command_kind thg_remove_collider_command = {OP_REMOVE_COLLIDER, NULL, apply_remove_collider};

throng_status throng_world_remove_collider(throng_world *world, throng_collider_id collider)
{
    return thg_command_run(
        world, &(command){.kind = &thg_remove_collider_command, .subject = {collider.index, collider.generation}});
}

throng_status throng_world_get_collider(const throng_world *world, throng_collider_id collider,
                                        throng_collider_def *def, throng_error *error)
{
    REQUIRE(error, world);
    const struct collider *found = thg_colliders_find(&world->colliders, collider, error);
    if (!found) return THRONG_ERROR_STALE_ID;
    return thg_export_def(world->units, &thg_collider_def_table, &found->def, def, error);
}

throng_status throng_world_get_tiles(const throng_world *world, throng_collider_id collider, const uint8_t **tiles,
                                     throng_error *error)
{
    REQUIRE(error, world);
    REQUIRE(error, tiles);
    const struct collider *found = thg_colliders_find(&world->colliders, collider, error);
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
    return thg_colliders_query_cast(&world->colliders, world->units, def, hit, error);
}
