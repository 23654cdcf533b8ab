// The public calls on a surface.
#include "base/hash.h"
#include "base/platform/float_mode.h"
#include "nav/bake/bake.h"
#include "nav/query/argument_checks.h"
#include "nav/query/describe.h"
#include "nav/query/walls.h"
#include "nav/tables.h"

#define CELL_LEAST_SIZE END_OF_FIELD(throng_cell, links)
#define WALL_LEAST_SIZE END_OF_FIELD(throng_wall, to)
// Draws from the whole surface before a random point is sought by counting.
enum { QUICK_DRAWS = 64 };

static const unit_field cell_members[] = {
    UNIT_FIELD(throng_cell, centre, POINT), UNIT_FIELD(throng_cell, clearance, LENGTH), {0}};
static const unit_field wall_members[] = {
    UNIT_FIELD(throng_wall, from, POINT), UNIT_FIELD(throng_wall, to, POINT), {0}};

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

// An array of structs that the caller has sized by its first.
static throng_status check_array(const char *name, const void *array, size_t least_size, int32_t first, int32_t count,
                                 int32_t total, throng_error *error)
{
    if (first < 0 || count < 0 || first > total - count)
        return FAIL(error, THRONG_ERROR_ARGUMENT,
                    "first is %d and count is %d; they must lie within the surface's %d %s", first, count, total, name);
    if (!count) return THRONG_OK;
    if (!array) return FAIL(error, THRONG_ERROR_ARGUMENT, "%s must not be null", name);
    uint32_t size;
    memcpy(&size, array, sizeof size);
    if (size >= least_size) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_ARGUMENT, "%s[0].size is %u; it must be the size of the struct", name, size);
}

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
    TRY(check_array("cells", cells, CELL_LEAST_SIZE, first, count, surface->index.walkable_cells, error));
    cell_id cell = NO_CELL;
    for (int32_t i = 0; i < count; i++) {
        cell = i ? thg_next_walkable_cell(surface, cell + 1) : thg_cell_of_index(surface, first);
        throng_cell described = thg_describe_cell(surface, cell, first + i);
        thg_fields_to_game(surface->units, cell_members, &described);
        write_element(cells, i, &described, sizeof described);
    }
    return THRONG_OK;
}

static throng_status refuse_place(const char *name, throng_vec3 point, throng_error *error)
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
    if (!thg_describe_cell_under(surface, point, &described)) return refuse_place("point", point, error);
    thg_fields_to_game(surface->units, cell_members, &described);
    return thg_params_export(&described, sizeof described, CELL_LEAST_SIZE, cell, error);
}

throng_status throng_surface_read_walls(const throng_surface *surface, int32_t first, int32_t count, throng_wall *walls,
                                        throng_error *error)
{
    REQUIRE(error, surface);
    TRY(check_array("walls", walls, WALL_LEAST_SIZE, first, count, surface->index.wall_count, error));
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

static bool suits(const surface *surface, cell_id cell, int32_t island, int32_t clearance)
{
    const tile_layer *sheet = layer_of_cell(surface, cell);
    return layer_is_walkable(sheet, cell_window_index(cell)) &&
           sheet->clearance[cell_window_index(cell)] >= clearance && cell_island(surface, cell) == island;
}

static cell_id draw_cell(const surface *surface, int32_t island, int32_t clearance, uint64_t seed)
{
    for (uint64_t draw = 0; draw < QUICK_DRAWS; draw++) {
        cell_id cell =
            thg_cell_of_index(surface, (int32_t)(hash_add(seed, draw) % (uint32_t)surface->index.walkable_cells));
        if (suits(surface, cell, island, clearance)) return cell;
    }
    cell_id best = NO_CELL;
    uint64_t least = UINT64_MAX;
    for (cell_id cell = 0; cell < make_cell_id(surface->layer_count, 0); cell++) {
        if (!suits(surface, cell, island, clearance)) continue;
        uint64_t lot = hash_add(~seed, (uint32_t)cell);
        if (lot < least) best = cell;
        if (lot < least) least = lot;
    }
    return best;
}

static bool draw_point(const surface *surface, int32_t island, float radius, uint64_t seed, throng_vec3 *point)
{
    cell_id cell = draw_cell(surface, island, thg_surface_clearance_for(surface, radius), seed);
    if (cell == NO_CELL) return false;
    vec2 shift = {random_unit(hash_add(seed, QUICK_DRAWS)) - 0.5f, random_unit(hash_add(seed, QUICK_DRAWS + 1)) - 0.5f};
    surface_point centre = {thg_cell_grid_point(surface, cell), cell, cell_height(surface, cell)};
    surface_point drawn = thg_slide_along_walls(surface, centre, vec2_scale(shift, 0.999f),
                                                max_float(radius * surface->cells_per_metre, 0.01f), 0);
    *point = point_to_game(surface->units, world_pos_to_vec3(thg_grid_point_to_world(surface, drawn.where, drawn.y)));
    return true;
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
    bool found = on_ground && draw_point(surface, cell_island(surface, start), radius, hash_add(0, seed), point);
    thg_float_mode_leave(caller);
    if (!on_ground) return refuse_place("from", from, error);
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
