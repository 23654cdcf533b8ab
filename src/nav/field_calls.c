// The public calls on a field.
#include "base/float_mode.h"
#include "nav/arguments.h"
#include "nav/route.h"
#include "nav/tables.h"
#include "nav/walls.h"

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
    TRY(params_import(&field_def_table, def, &full, error));
    float_mode caller = float_mode_enter();
    throng_status status = field_create(surface, surface->heap, true, full.quality, full.radius, field, error);
    float_mode_leave(caller);
    return status;
}

void throng_field_destroy(throng_field *field) { field_destroy(field); }

// Spreads the wave until a cell's distance is known, and makes that its limit.
static void spread_to(field *field, cell_id cell)
{
    wave *wave = &field->far;
    while (wave->state.phase == WAVE_SPREADING) {
        const wave_tile *tile = wave->tiles[cell_sheet(cell)];
        if (tile && tile->distance[cell_place(cell)] < REACHED) {
            wave->state.limit = tile->distance[cell_place(cell)] + 1;
            return;
        }
        wave_advance(field, wave, &(int32_t){ROUND_SIZE}, NULL);
    }
}

static throng_status build(field *field, throng_vec3 goal, const throng_vec3 *start, throng_error *error)
{
    REQUIRE(error, field);
    TRY(check_point("goal", goal, error));
    if (start) TRY(check_point("start", *start, error));
    // With every tile in hand, nothing below can fail and leave the field half built.
    const surface *surface = field->surface;
    tile_store *store = field->store;
    int32_t tiles = surface->sheet_count + ROUND_SIZE;
    if (!tile_pool_reserve(&store->waves, field->heap, tiles) ||
        !tile_pool_reserve(&store->flows, field->heap, tiles - store->flows.used))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the tiles of a flow field");

    float_mode caller = float_mode_enter();
    field_clear(field);
    field_set_goal(field, place_of(goal));
    wave_start(field, &field->far, INFINITY);
    if (start) {
        cell_id cell = surface_locate(surface, surface_spot(surface, to_fixed(start->x), to_fixed(start->z)), start->y);
        if (cell != NO_CELL) cell = surface_climb(surface, cell, field->state.clearance);
        if (cell != NO_CELL)
            spread_to(field, cell);
        else
            wave_stop(field, &field->far);
    }
    wave_advance(field, &field->far, &(int32_t){INT32_MAX}, NULL);
    float_mode_leave(caller);
    return THRONG_OK;
}

throng_status throng_field_build(throng_field *field, throng_vec3 goal, throng_error *error)
{
    return build(field, goal, NULL, error);
}

throng_status throng_field_build_from(throng_field *field, throng_vec3 goal, throng_vec3 start, throng_error *error)
{
    return build(field, goal, &start, error);
}

throng_status throng_field_sample(const throng_field *field, throng_vec3 point, throng_flow_sample *sample,
                                  throng_error *error)
{
    REQUIRE(error, field);
    REQUIRE(error, sample);
    TRY(check_point("point", point, error));
    float_mode caller = float_mode_enter();
    flow_reading reading = field_read(field, place_of(point));
    if (reading.cell != NO_CELL && field->state.quality == THRONG_FLOW_GRID)
        reading.distance = field_cell(field, reading.cell).distance;
    float_mode_leave(caller);
    throng_flow_sample full = {sizeof full, reading.status, reading.distance, reading.direction};
    return params_export(&full, sizeof full, END_OF_FIELD(throng_flow_sample, direction), sample, error);
}

// Goes in strides of half a cell, reading the field at each.
static place follow(const field *field, const throng_follower_def *def, place at, float metres)
{
    const surface *surface = field->surface;
    float scale = surface->cells_per_metre, longest = surface->frame.cell_size / 2;
    for (int32_t strides = (int32_t)(metres / longest) + 1; strides > 0 && metres > 0; strides--) {
        flow_reading reading = field_read(field, at);
        if (reading.cell == NO_CELL) break;
        float stride = min_float(min_float(metres, longest), reading.distance);
        footing from = find_footing(surface, surface_spot(surface, at.x, at.z), at.y);
        footing to = slide_along_walls(surface, from, vec2_scale(reading.direction, stride * scale),
                                       def->radius * scale, def->wall_margin * scale);
        at = spot_place(surface, to.where, to.y);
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
    TRY(params_import(&follower_def_table, def, &full, error));
    TRY(check_point("position", *position, error));
    if (!(seconds >= 0 && seconds <= 60))
        return FAIL(error, THRONG_ERROR_ARGUMENT, "seconds is %g; it must be from 0 to 60", (double)seconds);
    float_mode caller = float_mode_enter();
    throng_vec3 end = place_to_vec3(follow(field, &full, place_of(*position), full.speed * seconds));
    float_mode_leave(caller);
    if (sample) TRY(throng_field_sample(field, end, sample, error));
    *position = end;
    return THRONG_OK;
}

throng_status throng_field_route(const throng_field *field, throng_vec3 from, throng_vec3 *points, int32_t capacity,
                                 throng_route *route, throng_error *error)
{
    REQUIRE(error, field);
    REQUIRE(error, route);
    TRY(check_point("from", from, error));
    if (capacity < 0) return FAIL(error, THRONG_ERROR_ARGUMENT, "capacity is %d; it must not be negative", capacity);
    float_mode caller = float_mode_enter();
    throng_route full = field_route(field, place_of(from), points, capacity);
    float_mode_leave(caller);
    TRY(params_export(&full, sizeof full, END_OF_FIELD(throng_route, length), route, error));
    return points && full.point_count > capacity ? THRONG_PARTIAL : THRONG_OK;
}
