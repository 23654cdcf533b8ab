// The public calls on a surface.
#include "base/float_mode.h"
#include "base/hash.h"
#include "nav/arguments.h"
#include "nav/bake.h"
#include "nav/tables.h"
#include "nav/walls.h"

#define CELL_LEAST_SIZE END_OF_FIELD(throng_cell, links)
#define WALL_LEAST_SIZE END_OF_FIELD(throng_wall, to)
// Draws from the whole surface before a random point is sought by counting.
enum { QUICK_DRAWS = 64 };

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
    const surface_frame *frame = &surface->frame;
    const surface_census *census = &surface->census;
    throng_surface_info full = {
        .size = sizeof full,
        .version = frame->version,
        .columns = frame->columns,
        .rows = frame->rows,
        .cells = census->cells,
        .walkable_cells = census->walkable_cells,
        .floors = census->floors,
        .islands = census->island_count,
        .walls = census->wall_count,
        .cell_size = frame->cell_size,
        .clearance_radius = frame->clearance_radius,
        .min = {(float)frame->origin_x, census->low, (float)frame->origin_z},
        .max = {(float)(frame->origin_x + (double)frame->columns * frame->cell_size), census->high,
                (float)(frame->origin_z + (double)frame->rows * frame->cell_size)},
        .memory_bytes = surface_memory(surface),
    };
    return params_export(&full, sizeof full, END_OF_FIELD(throng_surface_info, memory_bytes), info, error);
}

static int32_t island_of(const surface *surface, cell_id cell)
{
    const surface_census *census = &surface->census;
    return census->islands[census->first_region[cell_sheet(cell)] + sheet_of(surface, cell)->region[cell_place(cell)]];
}

static throng_cell describe_cell(const surface *surface, cell_id cell, int32_t index)
{
    const sheet *sheet = sheet_of(surface, cell);
    const tile *tile = &surface->tiles[surface->tile_of_sheet[cell_sheet(cell)]];
    int32_t at = cell_place(cell);
    throng_cell described = {
        .size = sizeof described,
        .index = index,
        .column = tile->x * TILE_SIDE + window_x(at),
        .row = tile->z * TILE_SIDE + window_z(at),
        .island = island_of(surface, cell),
        .centre = place_to_vec3(cell_centre(surface, cell)),
        .clearance = (float)sheet->clearance[at] / CLEARANCE_STEPS * surface->frame.cell_size,
        .cost = sheet->cost[at],
    };
    for (int32_t i = tile->first_sheet; i < tile->first_sheet + tile->sheet_count; i++)
        described.floor += is_walkable(surface->sheets[i], at) && surface->sheets[i]->height[at] < sheet->height[at];
    for (int32_t direction = 0; direction < DIRECTIONS; direction++)
        described.links |= (uint32_t)(sheet_link(sheet, at, direction) >= surface->least_clearance) << direction;
    return described;
}

// The last of some rising starts that is not beyond an index.
static int32_t holder_of(const int32_t *starts, int32_t count, int32_t index)
{
    int32_t low = 0;
    for (int32_t high = count; high - low > 1;) {
        int32_t middle = low + (high - low) / 2;
        if (starts[middle] <= index)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static cell_id next_walkable(const surface *surface, cell_id cell)
{
    while (!is_walkable(sheet_of(surface, cell), cell_place(cell))) cell++;
    return cell;
}

static cell_id cell_of_index(const surface *surface, int32_t index)
{
    int32_t sheet = holder_of(surface->census.first_cell, surface->sheet_count, index);
    cell_id cell = next_walkable(surface, cell_in(sheet, 0));
    for (int32_t i = surface->census.first_cell[sheet]; i < index; i++) cell = next_walkable(surface, cell + 1);
    return cell;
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
        write_element(cells, i, &described, sizeof described);
    }
    return THRONG_OK;
}

static throng_status refuse_place(const char *name, throng_vec3 point, throng_error *error)
{
    return FAIL(error, THRONG_ERROR_NOT_FOUND, "%s (%g, %g, %g) is not on walkable ground", name, (double)point.x,
                (double)point.y, (double)point.z);
}

static cell_id cell_under(const surface *surface, throng_vec3 point)
{
    return surface_locate(surface, surface_spot(surface, to_fixed(point.x), to_fixed(point.z)), point.y);
}

throng_status throng_surface_find_cell(const throng_surface *surface, throng_vec3 point, throng_cell *cell,
                                       throng_error *error)
{
    REQUIRE(error, surface);
    REQUIRE(error, cell);
    TRY(check_point("point", point, error));
    cell_id found = cell_under(surface, point);
    int32_t index = surface_cell_index(surface, found);
    if (index < 0) return refuse_place("point", point, error);
    throng_cell described = describe_cell(surface, found, index);
    return params_export(&described, sizeof described, CELL_LEAST_SIZE, cell, error);
}

throng_status throng_surface_read_walls(const throng_surface *surface, int32_t first, int32_t count, throng_wall *walls,
                                        throng_error *error)
{
    REQUIRE(error, surface);
    TRY(check_array("walls", walls, WALL_LEAST_SIZE, first, count, surface->census.wall_count, error));
    for (int32_t i = 0; i < count; i++) {
        int32_t tile = holder_of(surface->census.first_wall, surface->tile_count, first + i);
        const wall *wall = layout_walls(surface->layouts[tile]) + (first + i - surface->census.first_wall[tile]);
        spot from = {surface->tiles[tile].x, surface->tiles[tile].z, .point = wall->from}, to = from;
        to.point = wall->to;
        throng_wall described = {sizeof described, place_to_vec3(spot_place(surface, from, wall->from_y)),
                                 place_to_vec3(spot_place(surface, to, wall->to_y))};
        write_element(walls, i, &described, sizeof described);
    }
    return THRONG_OK;
}

throng_status throng_surface_nearest_point(const throng_surface *surface, throng_vec3 point, float radius, float reach,
                                           throng_vec3 *nearest, throng_error *error)
{
    REQUIRE(error, surface);
    REQUIRE(error, nearest);
    TRY(check_point("point", point, error));
    TRY(check_length("radius", radius, MAX_BODY_RADIUS, error));
    TRY(check_length("reach", reach, INFINITY, error));
    float_mode caller = float_mode_enter();
    place at = place_of(point);
    bool found = surface_settle(surface, &at, radius, reach);
    if (found) *nearest = place_to_vec3(at);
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
    *point = place_to_vec3(spot_place(surface, drawn.where, drawn.y));
    return true;
}

throng_status throng_surface_random_point(const throng_surface *surface, throng_vec3 from, float radius, uint64_t seed,
                                          throng_vec3 *point, throng_error *error)
{
    REQUIRE(error, surface);
    REQUIRE(error, point);
    TRY(check_point("from", from, error));
    TRY(check_length("radius", radius, MAX_BODY_RADIUS, error));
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
    TRY(check_point("from", from, error));
    TRY(check_point("to", to, error));
    TRY(check_length("radius", radius, MAX_BODY_RADIUS, error));
    float_mode caller = float_mode_enter();
    *clear = surface_line_is_clear(surface, (line_query){place_of(from), place_of(to), .radius = radius});
    float_mode_leave(caller);
    return THRONG_OK;
}
