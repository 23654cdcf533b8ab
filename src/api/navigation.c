// The public calls on a field.
#include "base/platform/float_mode.h"
#include "nav/query/argument_checks.h"
#include "nav/query/describe.h"
#include "nav/query/route.h"
#include "nav/query/walls.h"
#include "nav/tables.h"

const char *throng_flow_status_name(throng_flow_status status)
{
    static const char *const names[] = {"flow", "goal", "unreachable", "unwalkable", "off grid", "invalid field"};
    return status >= 0 && status < COUNT_OF(names) ? names[status] : NULL;
}

throng_status throng_field_create(const throng_surface *surface, const throng_field_def *def, throng_field **field,
                                  throng_error *error)
{
    REQUIRE(error, field);
    *field = NULL;
    REQUIRE(error, surface);
    throng_field_def full;
    TRY(thg_import_def(surface->units, &thg_field_def_table, def, &full, error));
    float_mode caller = thg_float_mode_enter();
    throng_status status =
        thg_field_create(surface, surface->heap, FIELD_STANDALONE, full.quality, full.radius, field, error);
    thg_float_mode_leave(caller);
    return status;
}

void throng_field_destroy(throng_field *field) { thg_field_destroy(field); }

// Spreads the wave until a cell's distance is known, and makes that its limit.
static void spread_to(flow_field *field, cell_id cell)
{
    wavefront *wave = &field->far;
    while (wave->state.phase == WAVEFRONT_SPREADING) {
        const wavefront_tile *tile = wave->tiles[cell_layer_index(cell)];
        if (tile && tile->distance[cell_window_index(cell)] < MAX_REACHED_DISTANCE) {
            wave->state.max_distance = tile->distance[cell_window_index(cell)] + 1;
            return;
        }
        thg_wavefront_advance(field, wave, &(int32_t){ROUND_SIZE}, NULL);
    }
}

static throng_status build(flow_field *field, const throng_vec3 *goals, int32_t count, throng_vec3 *start,
                           throng_error *error)
{
    REQUIRE(error, field);
    REQUIRE(error, goals);
    if (count < 1 || count > THRONG_MAX_GROUP_SIZE)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "count is %d; it must be from 1 to %d", count, THRONG_MAX_GROUP_SIZE);
    outline parts[THRONG_MAX_GROUP_SIZE];
    for (int32_t i = 0; i < count; i++) {
        throng_vec3 goal = goals[i];
        TRY(import_point(field->surface->units, "goal", &goal, error));
        parts[i] = (outline){world_pos_from_vec3(goal), .forward = {0, 1}};
    }
    if (start) TRY(import_point(field->surface->units, "start", start, error));
    // With every tile in hand, nothing below can fail and leave the field half built.
    const surface *surface = field->surface;
    tile_store *store = field->store;
    int32_t tiles = surface->layer_count + ROUND_SIZE;
    if (!thg_tile_pool_reserve(&store->wavefront_tiles, field->heap, tiles) ||
        !thg_tile_pool_reserve(&store->flow_tiles, field->heap, tiles - store->flow_tiles.used))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the tiles of a flow field");

    float_mode caller = thg_float_mode_enter();
    thg_field_clear(field);
    thg_field_set_goal(field, parts[0].centre, parts, count > 1 ? count : 0);
    thg_wavefront_start(field, &field->far, INFINITY);
    if (start) {
        cell_id cell = surface_cell_under(surface, *start);
        if (cell != NO_CELL) cell = thg_surface_seek_clearance(surface, cell, field->state.clearance);
        if (cell != NO_CELL)
            spread_to(field, cell);
        else
            thg_wavefront_stop(field, &field->far);
    }
    thg_wavefront_advance(field, &field->far, &(int32_t){INT32_MAX}, NULL);
    thg_float_mode_leave(caller);
    return THRONG_OK;
}

throng_status throng_field_build(throng_field *field, throng_vec3 goal, throng_error *error)
{
    return build(field, &goal, 1, NULL, error);
}

throng_status throng_field_build_many(throng_field *field, const throng_vec3 *goals, int32_t count, throng_error *error)
{
    return build(field, goals, count, NULL, error);
}

throng_status throng_field_build_from(throng_field *field, throng_vec3 goal, throng_vec3 start, throng_error *error)
{
    return build(field, &goal, 1, &start, error);
}

throng_status throng_field_sample(const throng_field *field, throng_vec3 point, throng_flow_sample *sample,
                                  throng_error *error)
{
    REQUIRE(error, field);
    REQUIRE(error, sample);
    TRY(import_point(field->surface->units, "point", &point, error));
    float_mode caller = thg_float_mode_enter();
    throng_flow_sample full = thg_describe_flow(field, point);
    full.distance = length_to_game(field->surface->units, full.distance);
    thg_float_mode_leave(caller);
    return thg_params_export(&full, sizeof full, END_OF_FIELD(throng_flow_sample, direction), sample, error);
}

// Goes in strides of half a cell, reading the field at each.
static world_pos follow(const flow_field *field, const throng_follower_def *def, world_pos at, float metres)
{
    const surface *surface = field->surface;
    float scale = surface->cells_per_metre, longest = surface->frame.cell_size / 2;
    for (int32_t strides = (int32_t)(metres / longest) + 1; strides > 0 && metres > 0; strides--) {
        flow_sample reading = thg_field_sample(field, at);
        if (reading.cell == NO_CELL) break;
        float stride = min_float(min_float(metres, longest), reading.distance);
        surface_point from = thg_find_surface_point(surface, surface_grid_point(surface, at.x, at.z), at.y);
        surface_point to = thg_slide_along_walls(surface, from, vec2_scale(reading.direction, stride * scale),
                                                 def->radius * scale, def->wall_margin * scale);
        at = thg_grid_point_to_world(surface, to.where, to.y);
        metres -= stride;
        if (stride < 1e-4f) break;
    }
    return at;
}

throng_status throng_field_follow(const throng_field *field, const throng_follower_def *def, float seconds,
                                  throng_vec3 *position, throng_flow_sample *sample, throng_error *error)
{
    REQUIRE(error, field);
    REQUIRE(error, position);
    throng_follower_def full;
    TRY(thg_import_def(field->surface->units, &thg_follower_def_table, def, &full, error));
    throng_vec3 start = *position;
    TRY(import_point(field->surface->units, "position", &start, error));
    if (!(seconds >= 0 && seconds <= 60))
        return FAIL(error, THRONG_ERROR_ARGUMENT, "seconds is %g; it must be from 0 to 60", (double)seconds);
    float_mode caller = thg_float_mode_enter();
    throng_vec3 end =
        point_to_game(field->surface->units,
                      world_pos_to_vec3(follow(field, &full, world_pos_from_vec3(start), full.speed * seconds)));
    thg_float_mode_leave(caller);
    if (sample) TRY(throng_field_sample(field, end, sample, error));
    *position = end;
    return THRONG_OK;
}

throng_status throng_field_route(const throng_field *field, throng_vec3 from, throng_vec3 *points, int32_t capacity,
                                 throng_route *route, throng_error *error)
{
    REQUIRE(error, field);
    REQUIRE(error, route);
    TRY(import_point(field->surface->units, "from", &from, error));
    if (capacity < 0) return FAIL(error, THRONG_ERROR_ARGUMENT, "capacity is %d; it must not be negative", capacity);
    float_mode caller = thg_float_mode_enter();
    throng_route full = thg_field_route(field, world_pos_from_vec3(from), points, capacity);
    full.length = length_to_game(field->surface->units, full.length);
    for (int32_t i = 0; points && i < min_int(full.point_count, capacity); i++)
        points[i] = point_to_game(field->surface->units, points[i]);
    thg_float_mode_leave(caller);
    TRY(thg_params_export(&full, sizeof full, END_OF_FIELD(throng_route, link_count), route, error));
    return points && full.point_count > capacity ? THRONG_PARTIAL : THRONG_OK;
}
