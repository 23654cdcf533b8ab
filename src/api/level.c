// The functions of throng/level.h: the colliders of a world, and of a level that stands alone.
#include "base/error.h"
#include "base/platform/float_mode.h"
#include "collision/cast.h"
#include "collision/collider_params.h"
#include "world/command.h"
#include "world/world.h"

void throng_collider_def_init(throng_collider_def *def, size_t size)
{
    thg_params_init(&thg_collider_def_table, def, size);
}

throng_quat throng_quat_of_yaw(float yaw)
{
    // A rotation of zero is refused wherever it is used.
    if (!(fabsf(yaw) <= 1e6f)) return (throng_quat){0, 0, 0, 0};
    float_mode caller = thg_float_mode_enter();
    throng_quat rotation = quat_from_yaw(yaw);
    thg_float_mode_leave(caller);
    return rotation;
}

// Points a def at copies of its arrays in metres, in the world's scratch. Arrays that make no sense are left as they
// are, for the command to refuse. False when out of memory.
static bool convert_geometry(throng_world *world, throng_collider_def *def)
{
    bool has_vertices =
        def->vertices && def->vertex_count > 0 && (!def->vertex_stride || def->vertex_stride >= sizeof(vec3));
    bool is_mesh = def->shape == THRONG_SHAPE_MESH && has_vertices && def->indices &&
                   in_range(def->triangle_count, 1, THRONG_MAX_TRIANGLES);
    bool is_outlined = shape_is_outlined(def->shape) && has_vertices && def->vertex_count <= THRONG_MAX_SHAPE_VERTICES;
    bool is_heightfield = def->shape == THRONG_SHAPE_HEIGHTFIELD && def->heights &&
                          in_range((double)def->columns * def->rows, 1, THRONG_MAX_CELLS);
    if (!is_mesh && !is_outlined && !is_heightfield) return true;
    int64_t words = is_heightfield ? (int64_t)def->columns * def->rows
                                   : 3 * ((int64_t)def->vertex_count + (is_mesh ? def->triangle_count : 0));
    if (words > INT32_MAX || !LIST_RESERVE(&world->converted_array, &world->heap, (int32_t)words)) return false;
    float *converted = world->converted_array.items;
    if (is_heightfield) {
        for (int64_t i = 0; i < words; i++)
            converted[i] =
                def->heights[i] == THRONG_HOLE ? THRONG_HOLE : length_from_game(world->units, def->heights[i]);
        def->heights = converted;
        return true;
    }
    for (int32_t i = 0; i < def->vertex_count; i++) {
        strided_get((strided_array){def->vertices, def->vertex_stride ? def->vertex_stride : sizeof(vec3)}, i,
                    converted + 3 * (size_t)i, sizeof(vec3));
        thg_value_from_game(world->units, MEASURE_POINT, converted + 3 * (size_t)i);
    }
    def->vertices = (const void *)converted;
    def->vertex_stride = 0;
    if (!is_mesh) return true;
    // A reflection turns triangles inside out.
    uint32_t *indices = (uint32_t *)(void *)(converted + 3 * (size_t)def->vertex_count);
    for (size_t i = 0; i < 3 * (size_t)def->triangle_count; i++)
        indices[i] = def->indices[world->units.swaps_yz ? i - i % 3 + (3 - i % 3) % 3 : i];
    def->indices = indices;
    return true;
}

// The command has no arrays: they are reached through the def's own pointers.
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

throng_status throng_world_move_collider(throng_world *world, throng_collider_id collider, throng_vec3 position,
                                         throng_quat rotation)
{
    return thg_command_run(world, &(command){.kind = &thg_move_collider_command,
                                             .subject = {collider.index, collider.generation},
                                             .arguments = &(collider_placement){position, rotation}});
}

throng_status throng_world_get_collider(const throng_world *world, throng_collider_id collider,
                                        throng_collider_def *def, throng_error *error)
{
    REQUIRE(error, world);
    const struct collider *found = thg_colliders_find(&world->colliders, collider, error);
    if (!found) return THRONG_ERROR_STALE_ID;
    return thg_export_def(world->units, &thg_collider_def_table, &found->def, def, error);
}

// A search that copies a collider's triangles to the game.
typedef struct triangle_copier {
    collider_search search;
    game_units game;
    throng_vec3 *corners;
    int32_t capacity, count;
} triangle_copier;

static void copy_triangle(collider_search *search, const facet *found)
{
    triangle_copier *self = (triangle_copier *)search;
    if (found->radius > 0) {
        thg_tessellate_facet(found, search, copy_triangle);
        return;
    }
    // A reflection turns triangles inside out.
    const vec3 corners[] = {found->a, self->game.swaps_yz ? found->c : found->b,
                            self->game.swaps_yz ? found->b : found->c};
    for (size_t i = 0; self->count < self->capacity && i < 3; i++)
        self->corners[3 * (size_t)self->count + i] = point_to_game(self->game, corners[i]);
    self->count++;
}

throng_status throng_world_get_collider_triangles(const throng_world *world, throng_collider_id collider,
                                                  throng_vec3 *corners, int32_t capacity, int32_t *count,
                                                  throng_error *error)
{
    REQUIRE(error, world);
    REQUIRE(error, count);
    if (capacity < 0 || (capacity && !corners))
        return FAIL(error, THRONG_ERROR_ARGUMENT, "capacity is %d; it must be 0 or more, and 0 with no corners",
                    capacity);
    const struct collider *found = thg_colliders_find(&world->colliders, collider, error);
    if (!found) return THRONG_ERROR_STALE_ID;
    float_mode caller = thg_float_mode_enter();
    swept_box all = {bounds_centre(found->box), .half_extents = bounds_half_extents(found->box), .max_fraction = 1};
    triangle_copier copier = {{.sweep = all, .visit = copy_triangle}, world->units, corners, capacity, 0};
    thg_search_collider(found, &copier.search);
    thg_float_mode_leave(caller);
    *count = copier.count;
    if (!corners || *count <= capacity) return THRONG_OK;
    return FAIL(error, THRONG_PARTIAL, "%d of %d triangles fitted", capacity, *count);
}

void throng_cast_def_init(throng_cast_def *def, size_t size) { thg_params_init(&thg_cast_def_table, def, size); }

// Checks a cast's def, casts it, and gives the hit in the game's units.
static throng_status cast_in_game_units(const collider_set *set, game_units game, const throng_cast_def *def,
                                        throng_collider_hit *hit, throng_error *error)
{
    REQUIRE(error, hit);
    throng_cast_def full;
    TRY(thg_import_def(game, &thg_cast_def_table, def, &full, error));
    float_mode caller = thg_float_mode_enter();
    sweep_hit first;
    const collider *struck = thg_colliders_cast(set, &full, &first);
    throng_collider_hit found = {.size = sizeof found};
    if (struck)
        found = (throng_collider_hit){sizeof found,
                                      colliders_id_of(set, struck),
                                      length_to_game(game, first.fraction * vec3_length(vec3_sub(full.to, full.from))),
                                      point_to_game(game, vec3_add(full.from, first.point)),
                                      swap_game_axes(game, first.normal),
                                      struck->def.user_data};
    thg_float_mode_leave(caller);
    return thg_params_export(&found, sizeof found, END_OF_FIELD(throng_collider_hit, user_data), hit, error);
}

throng_status throng_world_cast_colliders(const throng_world *world, const throng_cast_def *def,
                                          throng_collider_hit *hit, throng_error *error)
{
    REQUIRE(error, world);
    return cast_in_game_units(&world->colliders, world->units, def, hit, error);
}

void throng_tile_grid_def_init(throng_tile_grid_def *def, size_t size)
{
    thg_params_init(&thg_tile_grid_def_table, def, size);
}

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

throng_status throng_world_remove_collider(throng_world *world, throng_collider_id collider)
{
    return thg_command_run(
        world, &(command){.kind = &thg_remove_collider_command, .subject = {collider.index, collider.generation}});
}

void throng_level_def_init(throng_level_def *def, size_t size) { thg_params_init(&thg_level_def_table, def, size); }

throng_status throng_level_create(const throng_level_def *def, throng_level **level, throng_error *error)
{
    REQUIRE(error, level);
    *level = NULL;
    throng_level_def full;
    TRY(thg_params_import(&thg_level_def_table, def, &full, error));
    heap heap;
    TRY(thg_heap_init(&heap, &full.allocator, error));
    throng_level *created = thg_heap_allocate(&heap, 1, sizeof *created);
    if (!created) return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a level");
    created->heap = heap;
    throng_status status = thg_scheduler_init(&created->scheduler, &created->heap, &full.tasks, full.threads, error);
    if (status == THRONG_OK)
        *level = created;
    else
        thg_heap_free(&heap, created);
    return status;
}

void throng_level_destroy(throng_level *level)
{
    if (!level) return;
    thg_colliders_destroy(&level->colliders, &level->heap);
    thg_scheduler_destroy(&level->scheduler, &level->heap);
    heap heap = level->heap;
    thg_heap_free(&heap, level);
}

throng_status throng_level_add_collider(throng_level *level, const throng_collider_def *def,
                                        throng_collider_id *collider, throng_error *error)
{
    REQUIRE(error, level);
    throng_collider_def full;
    TRY(thg_params_import(&thg_collider_def_table, def, &full, error));
    float_mode caller = thg_float_mode_enter();
    throng_status status = thg_colliders_add(&level->colliders, &level->heap, &full, collider, error);
    thg_float_mode_leave(caller);
    return status;
}

throng_status throng_level_move_collider(throng_level *level, throng_collider_id collider, throng_vec3 position,
                                         throng_quat rotation, throng_error *error)
{
    REQUIRE(error, level);
    collider_placement to = {position, rotation};
    TRY(thg_params_validate(&thg_placement_table, &to, error));
    float_mode caller = thg_float_mode_enter();
    throng_status status = thg_colliders_move(&level->colliders, collider, to, error);
    thg_colliders_end_step(&level->colliders);
    thg_float_mode_leave(caller);
    return status;
}

throng_status throng_level_cast_colliders(const throng_level *level, const throng_cast_def *def,
                                          throng_collider_hit *hit, throng_error *error)
{
    REQUIRE(error, level);
    return cast_in_game_units(&level->colliders, (game_units){0}, def, hit, error);
}

throng_status throng_level_add_tile_grid(throng_level *level, const throng_tile_grid_def *def, const uint8_t *tiles,
                                         throng_collider_id *collider, throng_error *error)
{
    REQUIRE(error, level);
    throng_tile_grid_def full;
    TRY(thg_params_import(&thg_tile_grid_def_table, def, &full, error));
    float_mode caller = thg_float_mode_enter();
    throng_status status = thg_colliders_add_tile_grid(&level->colliders, &level->heap, &full, tiles, collider, error);
    thg_float_mode_leave(caller);
    return status;
}

throng_status throng_level_remove_collider(throng_level *level, throng_collider_id collider, throng_error *error)
{
    REQUIRE(error, level);
    return thg_colliders_remove(&level->colliders, &level->heap, collider, error);
}
