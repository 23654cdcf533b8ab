// The public calls on a surface.
#include "base/float_mode.h"
#include "base/hash.h"
#include "nav/arguments.h"
#include "nav/bake.h"
#include "nav/describe.h"
#include "nav/tables.h"
#include "nav/walls.h"

#define CELL_LEAST_SIZE END_OF_FIELD(throng_cell, links)
#define WALL_LEAST_SIZE END_OF_FIELD(throng_wall, to)
// Draws from the whole surface before a random point is sought by counting.
enum { QUICK_DRAWS = 64 };

static const measured cell_members[] = {
    MEASURED(throng_cell, centre, POINT), MEASURED(throng_cell, clearance, LENGTH), {0}};
static const measured wall_members[] = {MEASURED(throng_wall, from, POINT), MEASURED(throng_wall, to, POINT), {0}};

throng_status throng_level_bake(throng_level *level, const throng_bake_def *def, throng_surface **surface,
                                throng_error *error)
{
    REQUIRE(error, surface);
    *surface = NULL;
    REQUIRE(error, level);
    throng_bake_def full;
    TRY(params_import(&bake_def_table, def, &full, error));
    if (!level->colliders.count) return FAIL(error, THRONG_ERROR_STATE, "the level has no colliders to bake");
    bake_request request = {&level->colliders, &full, .heap = &level->heap, .alone = true,
                            .scheduler = &level->scheduler};
    float_mode caller = float_mode_enter();
    throng_status status = bake_surface(&request, surface, error);
    float_mode_leave(caller);
    level->colliders.bakes += status == THRONG_OK;
    return status;
}

throng_status throng_level_load_surface(throng_level *level, const void *bytes, size_t size, throng_surface **surface,
                                        throng_error *error)
{
    REQUIRE(error, surface);
    *surface = NULL;
    REQUIRE(error, level);
    bake_request request = {&level->colliders, .heap = &level->heap, .alone = true, .scheduler = &level->scheduler};
    float_mode caller = float_mode_enter();
    throng_status status = load_surface(&request, bytes, size, surface, error);
    float_mode_leave(caller);
    return status;
}

void throng_surface_destroy(throng_surface *surface) { surface_destroy(surface); }

throng_status throng_surface_get_info(const throng_surface *surface, throng_surface_info *info, throng_error *error)
{
    REQUIRE(error, surface);
    REQUIRE(error, info);
    static const measured members[] = {MEASURED(throng_surface_info, cell_size, LENGTH),
                                       MEASURED(throng_surface_info, clearance_radius, LENGTH),
                                       MEASURED(throng_surface_info, min, POINT),
                                       MEASURED(throng_surface_info, max, POINT),
                                       {0}};
    throng_surface_info full = describe_surface(surface);
    members_out(surface->units, members, &full);
    return params_export(&full, sizeof full, END_OF_FIELD(throng_surface_info, memory_bytes), info, error);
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
    TRY(check_array("cells", cells, CELL_LEAST_SIZE, first, count, surface->census.walkable_cells, error));
    cell_id cell = NO_CELL;
    for (int32_t i = 0; i < count; i++) {
        cell = i ? next_walkable(surface, cell + 1) : cell_of_index(surface, first);
        throng_cell described = describe_cell(surface, cell, first + i);
        members_out(surface->units, cell_members, &described);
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
    TRY(take_point(surface->units, "point", &point, error));
    throng_cell described;
    if (!describe_cell_under(surface, point, &described)) return refuse_place("point", point, error);
    members_out(surface->units, cell_members, &described);
    return params_export(&described, sizeof described, CELL_LEAST_SIZE, cell, error);
}

throng_status throng_surface_read_walls(const throng_surface *surface, int32_t first, int32_t count, throng_wall *walls,
                                        throng_error *error)
{
    REQUIRE(error, surface);
    TRY(check_array("walls", walls, WALL_LEAST_SIZE, first, count, surface->census.wall_count, error));
    for (int32_t i = 0; i < count; i++) {
        throng_wall described = describe_wall(surface, first + i);
        members_out(surface->units, wall_members, &described);
        write_element(walls, i, &described, sizeof described);
    }
    return THRONG_OK;
}

throng_status throng_surface_nearest_point(const throng_surface *surface, throng_vec3 point, float radius, float reach,
                                           throng_vec3 *nearest, throng_error *error)
{
    REQUIRE(error, surface);
    REQUIRE(error, nearest);
    TRY(take_point(surface->units, "point", &point, error));
    TRY(take_length(surface->units, "radius", &radius, MAX_BODY_RADIUS, error));
    TRY(take_length(surface->units, "reach", &reach, INFINITY, error));
    float_mode caller = float_mode_enter();
    place at = place_of(point);
    bool found = surface_settle(surface, &at, radius, reach);
    if (found) *nearest = point_out(surface->units, place_to_vec3(at));
    float_mode_leave(caller);
    if (found) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_NOT_FOUND, "a body of radius %g fits nowhere within %g m of (%g, %g, %g)",
                (double)radius, (double)reach, (double)point.x, (double)point.y, (double)point.z);
}

static bool suits(const surface *surface, cell_id cell, int32_t island, int32_t clearance)
{
    const sheet *sheet = sheet_of(surface, cell);
    return is_walkable(sheet, cell_place(cell)) && sheet->clearance[cell_place(cell)] >= clearance &&
           island_of(surface, cell) == island;
}

static cell_id draw_cell(const surface *surface, int32_t island, int32_t clearance, uint64_t seed)
{
    for (uint64_t draw = 0; draw < QUICK_DRAWS; draw++) {
        cell_id cell =
            cell_of_index(surface, (int32_t)(hash_add(seed, draw) % (uint32_t)surface->census.walkable_cells));
        if (suits(surface, cell, island, clearance)) return cell;
    }
    cell_id best = NO_CELL;
    uint64_t least = UINT64_MAX;
    for (cell_id cell = 0; cell < cell_in(surface->sheet_count, 0); cell++) {
        if (!suits(surface, cell, island, clearance)) continue;
        uint64_t lot = hash_add(~seed, (uint32_t)cell);
        if (lot < least) best = cell;
        if (lot < least) least = lot;
    }
    return best;
}

static bool draw_point(const surface *surface, int32_t island, float radius, uint64_t seed, throng_vec3 *point)
{
    cell_id cell = draw_cell(surface, island, surface_clearance_for(surface, radius), seed);
    if (cell == NO_CELL) return false;
    vec2 shift = {random_unit(hash_add(seed, QUICK_DRAWS)) - 0.5f, random_unit(hash_add(seed, QUICK_DRAWS + 1)) - 0.5f};
    footing centre = {cell_spot(surface, cell), cell, cell_height(surface, cell)};
    footing drawn = slide_along_walls(surface, centre, vec2_scale(shift, 0.999f),
                                      max_float(radius * surface->cells_per_metre, 0.01f), 0);
    *point = point_out(surface->units, place_to_vec3(spot_place(surface, drawn.where, drawn.y)));
    return true;
}

throng_status throng_surface_random_point(const throng_surface *surface, throng_vec3 from, float radius, uint64_t seed,
                                          throng_vec3 *point, throng_error *error)
{
    REQUIRE(error, surface);
    REQUIRE(error, point);
    TRY(take_point(surface->units, "from", &from, error));
    TRY(take_length(surface->units, "radius", &radius, MAX_BODY_RADIUS, error));
    float_mode caller = float_mode_enter();
    cell_id start = cell_under(surface, from);
    if (start != NO_CELL) start = surface_climb(surface, start, surface->least_clearance);
    bool on_ground = start != NO_CELL && is_walkable(sheet_of(surface, start), cell_place(start));
    bool found = on_ground && draw_point(surface, island_of(surface, start), radius, hash_add(0, seed), point);
    float_mode_leave(caller);
    if (!on_ground) return refuse_place("from", from, error);
    if (found) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_NOT_FOUND, "a body of radius %g fits nowhere on that island", (double)radius);
}

throng_status throng_surface_line_is_clear(const throng_surface *surface, throng_vec3 from, throng_vec3 to,
                                           float radius, throng_bool *clear, throng_error *error)
{
    REQUIRE(error, surface);
    REQUIRE(error, clear);
    TRY(take_point(surface->units, "from", &from, error));
    TRY(take_point(surface->units, "to", &to, error));
    TRY(take_length(surface->units, "radius", &radius, MAX_BODY_RADIUS, error));
    float_mode caller = float_mode_enter();
    *clear = surface_line_is_clear(surface, (line_query){place_of(from), place_of(to), .radius = radius});
    float_mode_leave(caller);
    return THRONG_OK;
}
