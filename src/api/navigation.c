// The functions of throng/navigation.h: building flow fields, and reading them.
#include "base/platform/float_mode.h"
#include "debug/enum_names.h"
#include "nav/navigator.h"
#include "nav/query/argument_checks.h"
#include "nav/query/describe.h"
#include "nav/query/route.h"
#include "nav/query/walls.h"
#include "nav/tables.h"
#include "world/commands/targets.h"
#include "world/world.h"

throng_status throng_target_get_field(const throng_world *world, throng_target_id target, float radius,
                                      const throng_field **field, throng_error *error)
{
    REQUIRE(error, field);
    *field = NULL;
    REQUIRE(error, world);
    radius = length_from_game(world->units, radius);
    TRY(check_length("radius", radius, MAX_BODY_RADIUS, error));
    const struct target *found = thg_world_find_target(world, target, error);
    if (!found) return THRONG_ERROR_STALE_ID;
    if (!world->navigator) return FAIL(error, THRONG_ERROR_STATE, "the world has no surface; call throng_world_bake");
    *field = thg_navigator_field(world->navigator, found->slot, thg_navigator_default_class(world->navigator, radius));
    if (*field) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_STATE,
                "the target has no field; it needs a slot, agents, navigation enabled and a step");
}

void throng_field_def_init(throng_field_def *def, size_t size) { thg_params_init(&thg_field_def_table, def, size); }

throng_status throng_field_create(const throng_surface *surface, const throng_field_def *def, throng_field **field,
                                  throng_error *error)
{
    REQUIRE(error, field);
    *field = NULL;
    REQUIRE(error, surface);
    throng_field_def full;
    TRY(thg_import_def(surface->units, &thg_field_def_table, def, &full, error));
    float_mode caller = thg_float_mode_enter();
    throng_status status = thg_field_create(surface, surface->heap, NULL, full.quality, full.radius, field, error);
    thg_float_mode_leave(caller);
    return status;
}

void throng_field_destroy(throng_field *field) { thg_field_destroy(field); }

// Checks and converts the arguments of the three calls below, and builds the field. `start` may be null.
static throng_status build_field(flow_field *field, const throng_vec3 *goals, int32_t count, throng_vec3 *start,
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
    float_mode caller = thg_float_mode_enter();
    bool built = thg_field_build(
        field, &(goal_request){.at = parts[0].centre, .parts = parts, .part_count = count > 1 ? count : 0}, start);
    thg_float_mode_leave(caller);
    return built ? THRONG_OK : FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the tiles of a flow field");
}

throng_status throng_field_build(throng_field *field, throng_vec3 goal, throng_error *error)
{
    return build_field(field, &goal, 1, NULL, error);
}

throng_status throng_field_build_many(throng_field *field, const throng_vec3 *goals, int32_t count, throng_error *error)
{
    return build_field(field, goals, count, NULL, error);
}

throng_status throng_field_build_from(throng_field *field, throng_vec3 goal, throng_vec3 start, throng_error *error)
{
    return build_field(field, &goal, 1, &start, error);
}

const char *throng_flow_status_name(throng_flow_status status) { return NAME_OF(flow_status_names, status); }

// Replaces a world's field by one that has a fresh route at a point. `view` is room for that one.
static throng_status prepare_read(const flow_field **field, throng_vec3 point, read_kind kind, flow_field *view,
                                  throng_error *error)
{
    float_mode caller = thg_float_mode_enter();
    *field = thg_field_for_read(*field, world_pos_from_vec3(point), kind, view);
    thg_float_mode_leave(caller);
    return *field ? THRONG_OK : FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the routes far from any agent");
}

throng_status throng_field_sample(const throng_field *field, throng_vec3 point, throng_flow_sample *sample,
                                  throng_error *error)
{
    REQUIRE(error, field);
    REQUIRE(error, sample);
    TRY(import_point(field->surface->units, "point", &point, error));
    flow_field view;
    TRY(prepare_read(&field, point, READ_POINT, &view, error));
    float_mode caller = thg_float_mode_enter();
    throng_flow_sample full = thg_describe_flow(field, point);
    full.distance = length_to_game(field->surface->units, full.distance);
    full.length = length_to_game(field->surface->units, full.length);
    thg_float_mode_leave(caller);
    return thg_params_export(&full, sizeof full, END_OF_FIELD(throng_flow_sample, direction), sample, error);
}

throng_status throng_field_route(const throng_field *field, throng_vec3 from, throng_vec3 *points, int32_t capacity,
                                 throng_route *route, throng_error *error)
{
    REQUIRE(error, field);
    REQUIRE(error, route);
    TRY(import_point(field->surface->units, "from", &from, error));
    if (capacity < 0) return FAIL(error, THRONG_ERROR_ARGUMENT, "capacity is %d; it must not be negative", capacity);
    flow_field view;
    TRY(prepare_read(&field, from, READ_ROUTE, &view, error));
    float_mode caller = thg_float_mode_enter();
    throng_route full = thg_field_route(field, world_pos_from_vec3(from), points, capacity);
    full.length = length_to_game(field->surface->units, full.length);
    for (int32_t i = 0; points && i < min_int(full.point_count, capacity); i++)
        points[i] = point_to_game(field->surface->units, points[i]);
    thg_float_mode_leave(caller);
    TRY(thg_params_export(&full, sizeof full, END_OF_FIELD(throng_route, link_count), route, error));
    return points && full.point_count > capacity ? THRONG_PARTIAL : THRONG_OK;
}

void throng_follower_def_init(throng_follower_def *def, size_t size)
{
    thg_params_init(&thg_follower_def_table, def, size);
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
    const flow_field *followed = field;
    flow_field view;
    // A long move would outrun a route that is good only at its start.
    read_kind kind = full.speed * seconds > MIN_LAG ? READ_ROUTE : READ_POINT;
    TRY(prepare_read(&followed, start, kind, &view, error));
    float_mode caller = thg_float_mode_enter();
    throng_vec3 end = point_to_game(
        field->surface->units,
        world_pos_to_vec3(thg_field_follow(followed, &full, world_pos_from_vec3(start), full.speed * seconds)));
    thg_float_mode_leave(caller);
    if (sample) TRY(throng_field_sample(field, end, sample, error));
    *position = end;
    return THRONG_OK;
}
