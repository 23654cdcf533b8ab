// Rays, sweeps, overlaps and the nearest agents.
#include "world/records.h"

#define QUERY_LEFT_OUT "kind from to half_extents rotation half_angle_deg"

// Starts a query from the first argument, with a method's options. Returns false after an error.
static bool start_query(gd_invocation call, throng_query_kind kind, gd_value options, throng_query_def *def)
{
    const world_node *world = call.self;
    WORLD_DEFAULTS(world, "query_def", *def);
    def->kind = kind;
    def->from = def->to = point_of(call.args[0], world_chest_height(world));
    return apply_options("query_def", QUERY_LEFT_OUT, def, options, world->instance.dimensions);
}

// Answers a query with up to `limit` hits, or with all when that is negative.
static throng_hit *run_query(const world_node *world, const throng_query_def *def, int32_t limit, int32_t *count)
{
    throng_error error;
    for (int32_t capacity = limit < 0 ? 64 : limit;; capacity = *count) {
        throng_hit *hits = gd_scratch((size_t)capacity + 1, sizeof *hits);
        hits->size = sizeof *hits;
        if (!read_succeeded(throng_world_query(world->sim, def, hits, capacity, count, &error), &error)) *count = 0;
        if (limit >= 0 && *count > limit) *count = limit;
        if (*count <= capacity) return hits;
    }
}

static gd_value hit_value(const world_node *world, const throng_hit *hit)
{
    gd_value result = gd_empty(GD_DICTIONARY);
    gd_put(result, "agent", agent_value(throng_ref_agent(hit->what)));
    gd_put(result, "position", value_at(world, VALUE_POINT, &hit->point));
    gd_put(result, "normal", value_at(world, VALUE_POINT, &hit->normal));
    gd_put(result, "hitbox", gd_int(hit->hitbox));
    gd_put(result, "distance", gd_float(hit->distance));
    gd_put(result, "collider", hit->what.kind == THRONG_KIND_AGENT ? gd_nil() : world_thing_value(world, hit->what));
    return result;
}

static gd_value cast_ray(gd_invocation call, throng_query_kind kind)
{
    const world_node *world = call.self;
    throng_query_def def;
    gd_value results = gd_typed_array(GD_DICTIONARY, "");
    if (!start_query(call, kind, call.args[2], &def)) return results;
    def.to = point_of(call.args[1], def.from.z);
    int32_t count;
    const throng_hit *hits = run_query(world, &def, kind == THRONG_QUERY_FIRST_HIT ? 1 : -1, &count);
    for (int32_t i = 0; i < count; i++) gd_append(results, hit_value(world, &hits[i]));
    return results;
}

static gd_value raycast(gd_invocation call) { return gd_at(cast_ray(call, THRONG_QUERY_FIRST_HIT), 0); }
static gd_value raycast_all(gd_invocation call) { return cast_ray(call, THRONG_QUERY_ALL_HITS); }

static gd_value agents_found(const world_node *world, const throng_query_def *def, int32_t limit)
{
    if (def->collider_mask) return gd_error("this query finds only agents, so it takes no collider_mask.");
    int32_t count;
    const throng_hit *hits = run_query(world, def, limit, &count);
    gd_value result = gd_packed(GD_INT64S, count);
    throng_agent_id *agents = gd_write(result);
    for (int32_t i = 0; i < count; i++) agents[i] = throng_ref_agent(hits[i].what);
    return result;
}

static gd_value find_in_radius(gd_invocation call)
{
    throng_query_def def;
    if (!start_query(call, THRONG_QUERY_SPHERE, call.args[2], &def)) return gd_nil();
    def.radius = gd_to_float(call.args[1]);
    return agents_found(call.self, &def, -1);
}

static gd_value find_in_capsule(gd_invocation call)
{
    throng_query_def def;
    if (!start_query(call, THRONG_QUERY_CAPSULE, call.args[3], &def)) return gd_nil();
    def.to = point_of(call.args[1], def.from.z);
    def.radius = gd_to_float(call.args[2]);
    return agents_found(call.self, &def, -1);
}

static gd_value find_in_cone(gd_invocation call)
{
    throng_query_def def;
    if (!start_query(call, THRONG_QUERY_CONE, call.args[3], &def)) return gd_nil();
    def.to = point_of(call.args[1], def.from.z);
    def.half_angle_deg = gd_to_float(call.args[2]);
    return agents_found(call.self, &def, -1);
}

static gd_value find_in_box(gd_invocation call)
{
    const world_node *world = call.self;
    throng_query_def def;
    if (!start_query(call, THRONG_QUERY_BOX, call.args[2], &def)) return gd_nil();
    gd_transform3d transform = transform_of(call.args[0]);
    def.from = def.to = point_of(gd_get(call.args[0], "origin"), world_chest_height(world));
    def.half_extents = point_of(call.args[1], world_chest_height(world));
    def.rotation = rotation_of(&transform);
    return agents_found(world, &def, -1);
}

static gd_value find_nearest(gd_invocation call)
{
    throng_query_def def;
    int64_t count = gd_to_int(call.args[2]);
    if (count < 1 || count > THRONG_MAX_AGENTS) return gd_error("count must be from 1 to %d.", THRONG_MAX_AGENTS);
    if (!start_query(call, THRONG_QUERY_NEAREST, call.args[3], &def)) return gd_nil();
    def.radius = gd_to_float(call.args[1]);
    return agents_found(call.self, &def, (int32_t)count);
}

void bind_world_queries(gd_class *class)
{
    bind_world_method(class, "raycast(from: Vector#, to: Vector#, options: Dictionary = {}) -> Dictionary", raycast,
                      gd_format("The first agent on a ray. The result is empty, or has [code]agent[/code], "
                                "[code]position[/code], [code]normal[/code], "
                                "[code]hitbox[/code] and [code]distance[/code]. With a [code]collider_mask[/code] the "
                                "level stops the ray too: "
                                "[code]agent[/code] is then 0, and [code]collider[/code] is the node. A "
                                "[code]radius[/code] sweeps a sphere.%s",
                                describe_options("query_def", QUERY_LEFT_OUT)));
    bind_world_method(class, "raycast_all(from: Vector#, to: Vector#, options: Dictionary = {}) -> Array[Dictionary]",
                      raycast_all, "As [method raycast], for every agent up to the first collider, nearest first.");
    bind_world_method(
        class, "find_in_radius(position: Vector#, radius: float, options: Dictionary = {}) -> PackedInt64Array",
        find_in_radius,
        "The agents within a distance of a point, nearest first. The options are those of [method raycast].");
    bind_world_method(
        class,
        "find_in_capsule(from: Vector#, to: Vector#, radius: float, options: Dictionary = {}) -> PackedInt64Array",
        find_in_capsule, "The agents within a distance of a line.");
    bind_world_method(
        class,
        "find_in_cone(from: Vector#, to: Vector#, half_angle_deg: float, options: Dictionary = {}) -> PackedInt64Array",
        find_in_cone, "The agents within an angle of a line, and no further than its end.");
    bind_world_method(
        class,
        "find_in_box(transform: Transform#D, half_extents: Vector#, options: Dictionary = {}) -> PackedInt64Array",
        find_in_box, "The agents that overlap a box, which has the position and the rotation of a transform.");
    bind_world_method(
        class,
        "find_nearest(position: Vector#, radius: float, count: int = 1, options: Dictionary = {}) -> PackedInt64Array",
        find_nearest, "Up to [param count] of the agents nearest to a point, within a radius.");
    bind_def_constants(class, "query_def", QUERY_LEFT_OUT);
}
