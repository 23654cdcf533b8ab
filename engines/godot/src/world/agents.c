// Spawning, removing, relocating and listing agents.
#include "world/world.h"

// The options of a spawn that are not the caller's to give.
#define SPAWN_LEFT_OUT "skip_bad_positions"

static gd_value spawn_agents(gd_invocation call)
{
    world_node *world = call.self;
    throng_spawn_def def;
    WORLD_DEFAULTS(world, "spawn_def", def);
    if (!apply_options("spawn_def", SPAWN_LEFT_OUT, &def, call.args[2], world->instance.dimensions)) return gd_nil();
    // The archetype comes before the first bake, which takes its clearance from the smallest.
    def.archetype = world_archetype_id(world, call.args[0]);
    def.skip_bad_positions = true;
    if (!def.archetype.index || !world_prepare_level(world)) return gd_nil();
    int32_t count = gd_size(call.args[1]), spawned = 0;
    gd_value agents = gd_packed(GD_INT64S, count);
    if (count == 0) return agents;
    throng_status status = throng_agents_spawn(world->sim, &def, points_of(call.args[1]), sizeof(throng_vec3), count,
                                               gd_write(agents), sizeof(throng_agent_id), &spawned);
    if (!world_succeeded(world, status)) return gd_nil();
    if (spawned < count && throng_agent_count(world->sim) >= world->def.capacity)
        gd_error("only %d of %d agents were spawned: the world's capacity is %d.", spawned, count, world->def.capacity);
    else if (spawned < count)
        gd_warning("%d of %d positions have no walkable ground within the snap distance, and were skipped.",
                   count - spawned, count);
    return agents;
}

static gd_value despawn_agent(gd_invocation call)
{
    world_node *world = call.self;
    world_succeeded(world, throng_agent_despawn(world->sim, agent_of(call.args[0])));
    return gd_nil();
}

static gd_value despawn_agents(gd_invocation call)
{
    world_node *world = call.self;
    world_succeeded(world, throng_agents_despawn(world->sim, gd_read(call.args[0]), sizeof(throng_agent_id),
                                                 gd_size(call.args[0])));
    return gd_nil();
}

static gd_value relocate_agent(gd_invocation call)
{
    world_node *world = call.self;
    throng_spawn_def defaults;
    WORLD_DEFAULTS(world, "spawn_def", defaults);
    float snap_distance = gd_to_float(call.args[2]) < 0 ? defaults.snap_distance : gd_to_float(call.args[2]);
    return gd_bool(world_succeeded(
        world, throng_agent_relocate(world->sim, agent_of(call.args[0]), point_of(call.args[1], 0), snap_distance)));
}

static gd_value is_alive(gd_invocation call)
{
    const world_node *world = call.self;
    return gd_bool(world->sim && throng_agent_alive(world->sim, agent_of(call.args[0])));
}

static gd_value get_agent_count(gd_invocation call)
{
    const world_node *world = call.self;
    return gd_int(world->sim ? throng_agent_count(world->sim) : 0);
}

static gd_value shift_origin(gd_invocation call)
{
    world_node *world = call.self;
    if (!world_succeeded(world, throng_world_shift_origin(world->sim, planar_of(call.args[0])))) return gd_nil();
    world_adopt_nodes(world);
    level_shift(world, point_of(planar_value(world->instance.dimensions, planar_of(call.args[0])), 0));
    return gd_nil();
}

void bind_world_agents(gd_class *class)
{
    gd_bind_method(
        class,
        (gd_method){
            "spawn(archetype: ThrongArchetype, positions: PackedVector#Array, options: Dictionary = {}) -> "
            "PackedInt64Array",
            spawn_agents,
            gd_format(
                "Spawns an agent on the walkable ground nearest each position, and returns them in the same order. "
                "A position with no such ground nearby gives 0.%s",
                describe_options("spawn_def", SPAWN_LEFT_OUT)),
            .guard = world_prepare});
    bind_world_method(class, "despawn(agent: int)", despawn_agent, "Removes an agent, with no death and no corpse.");
    bind_world_method(class, "despawn_agents(agents: PackedInt64Array)", despawn_agents,
                      "Removes agents. If one is stale, none is removed.");
    bind_world_method(class, "relocate(agent: int, position: Vector#, snap_distance: float = -1) -> bool",
                      relocate_agent,
                      "Puts an agent, at rest, on the walkable ground nearest a position. A negative [param "
                      "snap_distance] stands for 2 m.");
    bind_world_method(class, "shift_origin(origin: Vector#)", shift_origin,
                      "Moves the origin to a point on the ground, for very large levels. Move the scene's nodes by the "
                      "opposite in the same frame.");
    gd_bind_method(class, (gd_method){"is_alive(agent: int) -> bool", is_alive,
                                      .help = "Whether an agent is alive, and so is not stale."});
    gd_bind_method(class,
                   (gd_method){"get_agent_count() -> int", get_agent_count, .help = "How many agents are alive."});
}
