// The functions of throng/surface.h: baking and loading surfaces, and querying them.
#include "base/hash.h"
#include "base/platform/float_mode.h"
#include "nav/bake/bake.h"
#include "nav/bake/surface_file.h"
#include "nav/query/argument_checks.h"
#include "nav/query/describe.h"
#include "nav/query/random_point.h"
#include "nav/query/walls.h"
#include "nav/tables.h"
#include "world/command.h"
#include "world/world.h"

#define CELL_MIN_SIZE END_OF_FIELD(throng_cell, links)
#define WALL_MIN_SIZE END_OF_FIELD(throng_wall, to)

static const unit_field cell_members[] = {
    UNIT_FIELD(throng_cell, centre, POINT), UNIT_FIELD(throng_cell, clearance, LENGTH), {0}};
static const unit_field wall_members[] = {
    UNIT_FIELD(throng_wall, from, POINT), UNIT_FIELD(throng_wall, to, POINT), {0}};

void throng_bake_def_init(throng_bake_def *def, size_t size) { thg_params_init(&thg_bake_def_table, def, size); }

throng_status throng_world_bake(throng_world *world, const throng_bake_def *def)
{
    return thg_command_run(world, &(command){.kind = &thg_bake_command, .arguments = def});
}

throng_status throng_world_rebake(throng_world *world, throng_vec3 min, throng_vec3 max)
{
    return thg_command_run(world, &(command){.kind = &thg_rebake_command, .arguments = &(bounds){min, max}});
}

throng_status throng_world_load_surface(throng_world *world, const void *bytes, size_t size)
{
    if (world && size > INT32_MAX)
        return FAIL(&world->error, THRONG_ERROR_LIMIT, "size is %zu; a saved surface has at most 2 GiB", size);
    return thg_command_run(world, &(command){.kind = &thg_load_surface_command,
                                             .arrays = {{"bytes", {bytes, 1}, 1, (int32_t)size, MEASURE_NONE}}});
}

const throng_surface *throng_world_surface(const throng_world *world)
{
    return world && world->navigator ? thg_navigator_surface(world->navigator) : NULL;
}

throng_status throng_level_bake(throng_level *level, const throng_bake_def *def, throng_surface **surface,
                                throng_error *error)
{
    REQUIRE(error, surface);
    *surface = NULL;
    REQUIRE(error, level);
    throng_bake_def full;
    TRY(thg_params_import(&thg_bake_def_table, def, &full, error));
    if (!level->colliders.count) return FAIL(error, THRONG_ERROR_STATE, "the level has no colliders to bake");
    bake_request request = {&level->colliders, &full, .heap = &level->heap, .standalone = true,
                            .scheduler = &level->scheduler};
    float_mode caller = thg_float_mode_enter();
    throng_status status = thg_bake_surface(&request, surface, error);
    thg_float_mode_leave(caller);
    level->colliders.bake_count += status == THRONG_OK;
    return status;
}

throng_status throng_surface_save(const throng_surface *surface, void *bytes, size_t capacity, size_t *size,
                                  throng_error *error)
{
    REQUIRE(error, surface);
    REQUIRE(error, size);
    *size = thg_save_surface(surface, NULL, 0);
    if (bytes && capacity < *size)
        return FAIL(error, THRONG_ERROR_LIMIT, "capacity is %zu; the surface takes %zu bytes", capacity, *size);
    if (bytes) thg_save_surface(surface, bytes, *size);
    return THRONG_OK;
}

throng_status throng_level_load_surface(throng_level *level, const void *bytes, size_t size, throng_surface **surface,
                                        throng_error *error)
{
    REQUIRE(error, surface);
    *surface = NULL;
    REQUIRE(error, level);
    bake_request request = {&level->colliders, .heap = &level->heap, .standalone = true,
                            .scheduler = &level->scheduler};
    float_mode caller = thg_float_mode_enter();
    throng_status status = thg_load_surface(&request, bytes, size, surface, error);
    thg_float_mode_leave(caller);
    return status;
}

void throng_surface_destroy(throng_surface *surface) { thg_surface_destroy(surface); }

throng_units throng_surface_units(const throng_surface *surface)
{
    return thg_units_to_public(surface ? surface->units : (game_units){0});
}

throng_status throng_surface_get_info(const throng_surface *surface, throng_surface_info *info, throng_error *error)
{
    REQUIRE(error, surface);
    REQUIRE(error, info);
    static const unit_field members[] = {UNIT_FIELD(throng_surface_info, cell_size, LENGTH),
                                         UNIT_FIELD(throng_surface_info, clearance_radius, LENGTH),
                                         UNIT_FIELD(throng_surface_info, min, POINT),
                                         UNIT_FIELD(throng_surface_info, max, POINT),
                                         {0}};
    throng_surface_info full = thg_describe_surface(surface);
    thg_fields_to_game(surface->units, members, &full);
    return thg_params_export(&full, sizeof full, END_OF_FIELD(throng_surface_info, memory_bytes), info, error);
}

// Checks a range of cells or walls, and the caller's array for them. The first element's `size` is the array's stride.
static throng_status check_output_array(const char *name, const void *array, size_t min_size, int32_t first,
                                        int32_t count, int32_t total, throng_error *error)
{
    if (first < 0 || count < 0 || first > total - count)
        return FAIL(error, THRONG_ERROR_ARGUMENT,
                    "first is %d and count is %d; they must lie within the surface's %d %s", first, count, total, name);
    if (!count) return THRONG_OK;
    if (!array) return FAIL(error, THRONG_ERROR_ARGUMENT, "%s must not be null", name);
    uint32_t size;
    memcpy(&size, array, sizeof size);
    if (size >= min_size) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_ARGUMENT, "%s[0].size is %u; it must be the size of the struct", name, size);
}

// Writes as much of a struct as fits into an element of such an array, and gives the element the array's stride as its
// size.
static void write_element(void *array, int32_t index, const void *value, size_t size)
{
    uint32_t stride;
    memcpy(&stride, array, sizeof stride);
    char *element = (char *)array + (size_t)index * stride;
    memcpy(element + sizeof stride, (const char *)value + sizeof stride,
           (size < stride ? size : stride) - sizeof stride);
    memcpy(element, &stride, sizeof stride);
}

throng_status throng_surface_read_cells(const throng_surface *surface, int32_t first, int32_t count, throng_cell *cells,
                                        throng_error *error)
{
    REQUIRE(error, surface);
    TRY(check_output_array("cells", cells, CELL_MIN_SIZE, first, count, surface->index.walkable_cells, error));
    cell_id cell = NO_CELL;
    for (int32_t i = 0; i < count; i++) {
        cell = i ? thg_next_walkable_cell(surface, cell + 1) : thg_cell_of_index(surface, first);
        throng_cell described = thg_describe_cell(surface, cell, first + i);
        thg_fields_to_game(surface->units, cell_members, &described);
        write_element(cells, i, &described, sizeof described);
    }
    return THRONG_OK;
}

static throng_status fail_not_walkable(const char *name, throng_vec3 point, throng_error *error)
{
    return FAIL(error, THRONG_ERROR_NOT_FOUND, "%s (%g, %g, %g) is not on walkable ground", name, (double)point.x,
                (double)point.y, (double)point.z);
}

throng_status throng_surface_find_cell(const throng_surface *surface, throng_vec3 point, throng_cell *cell,
                                       throng_error *error)
{
    REQUIRE(error, surface);
    REQUIRE(error, cell);
    TRY(import_point(surface->units, "point", &point, error));
    throng_cell described;
    if (!thg_describe_cell_under(surface, point, &described)) return fail_not_walkable("point", point, error);
    thg_fields_to_game(surface->units, cell_members, &described);
    return thg_params_export(&described, sizeof described, CELL_MIN_SIZE, cell, error);
}

throng_status throng_surface_read_walls(const throng_surface *surface, int32_t first, int32_t count, throng_wall *walls,
                                        throng_error *error)
{
    REQUIRE(error, surface);
    TRY(check_output_array("walls", walls, WALL_MIN_SIZE, first, count, surface->index.wall_count, error));
    for (int32_t i = 0; i < count; i++) {
        throng_wall described = thg_describe_wall(surface, first + i);
        thg_fields_to_game(surface->units, wall_members, &described);
        write_element(walls, i, &described, sizeof described);
    }
    return THRONG_OK;
}

throng_status throng_surface_nearest_point(const throng_surface *surface, throng_vec3 point, float radius, float reach,
                                           throng_vec3 *nearest, throng_error *error)
{
    REQUIRE(error, surface);
    REQUIRE(error, nearest);
    TRY(import_point(surface->units, "point", &point, error));
    TRY(import_length(surface->units, "radius", &radius, MAX_BODY_RADIUS, error));
    TRY(import_length(surface->units, "reach", &reach, INFINITY, error));
    float_mode caller = thg_float_mode_enter();
    world_pos at = world_pos_from_vec3(point);
    bool found = thg_surface_snap_to_walkable(surface, &at, radius, reach);
    if (found) *nearest = point_to_game(surface->units, world_pos_to_vec3(at));
    thg_float_mode_leave(caller);
    if (found) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_NOT_FOUND, "a body of radius %g fits nowhere within %g m of (%g, %g, %g)",
                (double)radius, (double)reach, (double)point.x, (double)point.y, (double)point.z);
}

throng_status throng_surface_random_point(const throng_surface *surface, throng_vec3 from, float radius, uint64_t seed,
                                          throng_vec3 *point, throng_error *error)
{
    REQUIRE(error, surface);
    REQUIRE(error, point);
    TRY(import_point(surface->units, "from", &from, error));
    TRY(import_length(surface->units, "radius", &radius, MAX_BODY_RADIUS, error));
    float_mode caller = thg_float_mode_enter();
    cell_id start = surface_cell_under(surface, from);
    if (start != NO_CELL) start = thg_surface_seek_clearance(surface, start, surface->walkable_clearance);
    bool on_ground = start != NO_CELL && layer_is_walkable(layer_of_cell(surface, start), cell_window_index(start));
    world_pos drawn;
    bool found =
        on_ground && thg_surface_random_point(surface, cell_island(surface, start), radius, hash_add(0, seed), &drawn);
    if (found) *point = point_to_game(surface->units, world_pos_to_vec3(drawn));
    thg_float_mode_leave(caller);
    if (!on_ground) return fail_not_walkable("from", from, error);
    if (found) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_NOT_FOUND, "a body of radius %g fits nowhere on that island", (double)radius);
}

throng_status throng_surface_line_is_clear(const throng_surface *surface, throng_vec3 from, throng_vec3 to,
                                           float radius, throng_bool *clear, throng_error *error)
{
    REQUIRE(error, surface);
    REQUIRE(error, clear);
    TRY(import_point(surface->units, "from", &from, error));
    TRY(import_point(surface->units, "to", &to, error));
    TRY(import_length(surface->units, "radius", &radius, MAX_BODY_RADIUS, error));
    float_mode caller = thg_float_mode_enter();
    *clear = thg_surface_line_is_clear(
        surface, (line_query){world_pos_from_vec3(from), world_pos_from_vec3(to), .radius = radius});
    thg_float_mode_leave(caller);
    return THRONG_OK;
}
