// The public calls on a field.
#include "base/float_mode.h"
#include "nav/arguments.h"
#include "nav/describe.h"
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
    TRY(import_def(surface->units, &field_def_table, def, &full, error));
    float_mode caller = float_mode_enter();
    throng_status status = field_create(surface, surface->heap, FIELD_ALONE, full.quality, full.radius, field, error);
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

static throng_status build(field *field, const throng_vec3 *goals, int32_t count, throng_vec3 *start,
                           throng_error *error)
{
    REQUIRE(error, field);
    REQUIRE(error, goals);
    if (count < 1 || count > THRONG_MAX_GROUP_SIZE)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "count is %d; it must be from 1 to %d", count, THRONG_MAX_GROUP_SIZE);
    outline parts[THRONG_MAX_GROUP_SIZE];
    for (int32_t i = 0; i < count; i++) {
        throng_vec3 goal = goals[i];
        TRY(take_point(field->surface->units, "goal", &goal, error));
        parts[i] = (outline){place_of(goal), .forward = {0, 1}};
    }
    if (start) TRY(take_point(field->surface->units, "start", start, error));
    // With every tile in hand, nothing below can fail and leave the field half built.
    const surface *surface = field->surface;
    tile_store *store = field->store;
    int32_t tiles = surface->sheet_count + ROUND_SIZE;
    if (!tile_pool_reserve(&store->waves, field->heap, tiles) ||
        !tile_pool_reserve(&store->flows, field->heap, tiles - store->flows.used))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the tiles of a flow field");

    float_mode caller = float_mode_enter();
    field_clear(field);
    field_set_goal(field, parts[0].at, parts, count > 1 ? count : 0);
    wave_start(field, &field->far, INFINITY);
    if (start) {
        cell_id cell = cell_under(surface, *start);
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
    TRY(take_point(field->surface->units, "point", &point, error));
    float_mode caller = float_mode_enter();
    throng_flow_sample full = describe_flow(field, point);
    full.distance = length_out(field->surface->units, full.distance);
    float_mode_leave(caller);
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
    TRY(import_def(field->surface->units, &follower_def_table, def, &full, error));
    throng_vec3 start = *position;
    TRY(take_point(field->surface->units, "position", &start, error));
    if (!(seconds >= 0 && seconds <= 60))
        return FAIL(error, THRONG_ERROR_ARGUMENT, "seconds is %g; it must be from 0 to 60", (double)seconds);
    float_mode caller = float_mode_enter();
    throng_vec3 end =
        point_out(field->surface->units, place_to_vec3(follow(field, &full, place_of(start), full.speed * seconds)));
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
    TRY(take_point(field->surface->units, "from", &from, error));
    if (capacity < 0) return FAIL(error, THRONG_ERROR_ARGUMENT, "capacity is %d; it must not be negative", capacity);
    float_mode caller = float_mode_enter();
    throng_route full = field_route(field, place_of(from), points, capacity);
    full.length = length_out(field->surface->units, full.length);
    for (int32_t i = 0; points && i < min_int(full.point_count, capacity); i++)
        points[i] = point_out(field->surface->units, points[i]);
    float_mode_leave(caller);
    TRY(params_export(&full, sizeof full, END_OF_FIELD(throng_route, link_count), route, error));
    return points && full.point_count > capacity ? THRONG_PARTIAL : THRONG_OK;
}
