// Questions about the baked surface and its routes.
#include "nodes/entity.h"
#include "world/records.h"

static const throng_surface *surface_of(const world_node *world)
{
    const throng_surface *surface = throng_world_surface(world->sim);
    if (!surface) gd_error("the world has no baked surface, since it found no colliders under its level root.");
    return surface;
}

#define RECORD throng_surface_info
static const record_member surface_members[] = {MEMBER(version, INT),        MEMBER(columns, INT),
                                                MEMBER(rows, INT),           MEMBER(cells, INT),
                                                MEMBER(walkable_cells, INT), MEMBER(floors, INT),
                                                MEMBER(islands, INT),        MEMBER(walls, INT),
                                                MEMBER(cell_size, FLOAT),    MEMBER(clearance_radius, FLOAT),
                                                MEMBER(min, POINT),          MEMBER(max, POINT),
                                                MEMBER(memory_bytes, INT64), {0}};
#undef RECORD

static gd_value get_surface_info(gd_invocation call)
{
    const throng_surface *surface = throng_world_surface(((world_node *)call.self)->sim);
    throng_surface_info info = {.size = sizeof info};
    return surface && throng_surface_get_info(surface, &info, NULL) == THRONG_OK
               ? record_value(call.self, surface_members, &info)
               : gd_nil();
}

static gd_value get_island(gd_invocation call)
{
    const throng_surface *surface = surface_of(call.self);
    throng_cell cell = {.size = sizeof cell};
    return gd_int(surface && throng_surface_find_cell(surface, point_of(call.args[0], 0), &cell, NULL) == THRONG_OK
                      ? cell.island
                      : -1);
}

// The point that a search found. Finding none is an answer, and no error.
static gd_value point_found(const world_node *world, throng_status status, const throng_vec3 *point,
                            const throng_error *error)
{
    return status != THRONG_ERROR_NOT_FOUND && read_succeeded(status, error) ? value_at(world, VALUE_POINT, point)
                                                                             : gd_nil();
}

static gd_value get_nearest_point(gd_invocation call)
{
    const throng_surface *surface = surface_of(call.self);
    throng_vec3 point;
    throng_error error;
    if (!surface) return gd_nil();
    throng_status status = throng_surface_nearest_point(surface, point_of(call.args[0], 0), gd_to_float(call.args[2]),
                                                        gd_to_float(call.args[1]), &point, &error);
    return point_found(call.self, status, &point, &error);
}

static gd_value get_random_point(gd_invocation call)
{
    const throng_surface *surface = surface_of(call.self);
    throng_vec3 point;
    throng_error error;
    if (!surface) return gd_nil();
    throng_status status = throng_surface_random_point(surface, point_of(call.args[0], 0), gd_to_float(call.args[2]),
                                                       (uint64_t)gd_to_int(call.args[1]), &point, &error);
    return point_found(call.self, status, &point, &error);
}

static gd_value is_line_clear(gd_invocation call)
{
    const throng_surface *surface = surface_of(call.self);
    throng_bool is_clear = false;
    throng_error error;
    if (surface)
        read_succeeded(throng_surface_line_is_clear(surface, point_of(call.args[0], 0), point_of(call.args[1], 0),
                                                    gd_to_float(call.args[2]), &is_clear, &error),
                       &error);
    return gd_bool(is_clear);
}

static gd_value route_along(const world_node *world, const throng_field *field, throng_vec3 from)
{
    throng_route route = {.size = sizeof route};
    throng_error error;
    if (!read_succeeded(throng_field_route(field, from, NULL, 0, &route, &error), &error)) return gd_nil();
    throng_vec3 *points = gd_scratch((size_t)route.point_count, sizeof *points);
    throng_field_route(field, from, points, route.point_count, &route, NULL);
    return points_value(world->instance.dimensions, points, route.point_count);
}

static gd_value find_route(gd_invocation call)
{
    const world_node *world = call.self;
    const throng_surface *surface = surface_of(world);
    throng_field_def def;
    WORLD_DEFAULTS(world, "field_def", def);
    def.radius = gd_to_float(call.args[2]);
    throng_vec3 from = point_of(call.args[0], 0);
    throng_field *field = NULL;
    throng_error error;
    bool is_built = surface && read_succeeded(throng_field_create(surface, &def, &field, &error), &error) &&
                    read_succeeded(throng_field_build_from(field, point_of(call.args[1], 0), from, &error), &error);
    gd_value route = is_built ? route_along(world, field, from) : gd_nil();
    throng_field_destroy(field);
    return route;
}

#define RECORD throng_flow_sample
static const record_member flow_members[] = {
    MEMBER(status, INT), MEMBER(direction, PLANAR), MEMBER(distance, FLOAT), MEMBER(length, FLOAT), {0}};
#undef RECORD

static gd_value sample_flow(gd_invocation call)
{
    world_node *world = call.self;
    throng_target_id target;
    const throng_field *field;
    throng_flow_sample sample = {.size = sizeof sample};
    throng_error error;
    bool is_read =
        world_target_of(world, call.args[0], &target) &&
        read_succeeded(throng_target_get_field(world->sim, target, gd_to_float(call.args[2]), &field, &error),
                       &error) &&
        read_succeeded(throng_field_sample(field, point_of(call.args[1], 0), &sample, &error), &error);
    return is_read ? record_value(world, flow_members, &sample) : gd_nil();
}

static gd_value would_cut(gd_invocation call)
{
    world_node *world = call.self;
    entity_node *modifier = entity_of(call.args[0]);
    throng_target_id target;
    if (!modifier) return gd_error("modifier must be a flow modifier, not null.");
    throng_modifier_def def = modifier->def.modifier;
    def.position = point_of(call.args[1], def.half_extents.z);
    throng_archetype_id archetype = world_archetype_id(world, call.args[3]);
    int32_t cut_off = -1;
    throng_error error;
    if (archetype.index && world_target_of(world, call.args[2], &target))
        read_succeeded(throng_modifier_would_cut(world->sim, &def, target, archetype, points_of(call.args[4]),
                                                 sizeof(throng_vec3), gd_size(call.args[4]), &cut_off, &error),
                       &error);
    return gd_bool(cut_off >= 0);
}

static gd_value get_effective_obstacle_mask(gd_invocation call)
{
    return gd_int(throng_world_effective_obstacle_mask(((world_node *)call.self)->sim));
}

void bind_world_navigation(gd_class *class)
{
    bind_world_method(class, "get_surface_info() -> Dictionary", get_surface_info,
                      with_keys("The baked surface in numbers. It is empty when there is none.", surface_members));
    bind_world_method(class, "get_island(position: Vector#) -> int", get_island,
                      "The island under a point, from 0 for the largest, or -1 where nothing can walk. No route joins "
                      "two islands, except by a link.");
    bind_world_method(class, "get_nearest_point(position: Vector#, reach: float, radius: float = 0) -> Variant",
                      get_nearest_point,
                      "The nearest walkable point within a reach where a body of a radius fits, or null.");
    bind_world_method(
        class, "get_random_point(from: Vector#, seed: int, radius: float = 0) -> Variant", get_random_point,
        "A point of the same island where a body of a radius fits, or null. The same seed gives the same point.");
    bind_world_method(class, "is_line_clear(from: Vector#, to: Vector#, radius: float = 0) -> bool", is_line_clear,
                      "Whether a body of a radius can walk straight from one point to another.");
    bind_world_method(
        class, "find_route(from: Vector#, to: Vector#, radius: float = 0) -> PackedVector#Array", find_route,
        "The corners of the route between two points for a body of a radius. It is empty when there is none.");
    bind_world_method(
        class, "sample_flow(target: ThrongTarget#D, position: Vector#, radius: float) -> Dictionary", sample_flow,
        with_keys(
            "The way that agents of a radius take to a target from a point, for moving a node of your own with them.",
            flow_members));
    bind_world_method(class,
                      "would_cut(modifier: ThrongFlowModifier#D, position: Vector#, target: ThrongTarget#D, archetype: "
                      "ThrongArchetype, from: PackedVector#Array) -> bool",
                      would_cut,
                      "Whether a modifier that is not yet in the tree would, at a position, cut any of some points off "
                      "from a target, as a tower in a maze might.");
    bind_world_method(class, "get_effective_obstacle_mask() -> int", get_effective_obstacle_mask,
                      "The layers whose baked colliders still block agents beside the surface's own walls.");
    bind_named_constants(class, "flow_status", throng_flow_status_name, "What a flow field knows about a place.");
}
