// Blows, blasts and shots.
#include "resources/tunables.h"
#include "world/records.h"

#define BLOW_LEFT_OUT "damage_amount"
#define BLAST_LEFT_OUT "position radius damage_amount"

static bool read_blow(gd_invocation call, throng_blow_def *def)
{
    world_node *world = call.self;
    WORLD_DEFAULTS(world, "blow_def", *def);
    def->damage.amount = gd_to_float(call.args[1]);
    return apply_options("blow_def", BLOW_LEFT_OUT, def, call.args[2], world->instance.dimensions) &&
           world_thing_of(world, call.args[3], &def->source);
}

static gd_value damage_agent(gd_invocation call)
{
    world_node *world = call.self;
    throng_blow_def def;
    if (read_blow(call, &def)) world_succeeded(world, throng_agent_damage(world->sim, agent_of(call.args[0]), &def));
    return gd_nil();
}

static gd_value damage_agents(gd_invocation call)
{
    world_node *world = call.self;
    throng_blow_def def;
    if (read_blow(call, &def))
        world_succeeded(world, throng_agents_damage(world->sim, gd_read(call.args[0]), sizeof(throng_agent_id),
                                                    gd_size(call.args[0]), &def, NULL, 0));
    return gd_nil();
}

static gd_value blast(gd_invocation call)
{
    world_node *world = call.self;
    throng_blast_def def;
    WORLD_DEFAULTS(world, "blast_def", def);
    def.position = point_of(call.args[0], world_chest_height(world));
    def.radius = gd_to_float(call.args[1]);
    def.damage.amount = gd_to_float(call.args[2]);
    if (apply_options("blast_def", BLAST_LEFT_OUT, &def, call.args[3], world->instance.dimensions) &&
        world_thing_of(world, call.args[4], &def.source))
        world_succeeded(world, throng_world_blast(world->sim, &def));
    return gd_nil();
}

static gd_value fire(gd_invocation call)
{
    world_node *world = call.self;
    throng_shot_def def;
    WORLD_DEFAULTS(world, "shot_def", def);
    if (gd_is_nil(call.args[0])) return gd_error("weapon must be a ThrongWeapon, not null.");
    def.from = point_of(call.args[1], world_chest_height(world));
    def.direction = point_of(call.args[2], 0);
    if (tunables_read(call.args[0], world->sim, world->instance.dimensions, &def) &&
        world_thing_of(world, call.args[3], &def.owner))
        world_succeeded(world, throng_world_fire(world->sim, &def, NULL));
    return gd_nil();
}

#define RECORD throng_projectile
static const record_member projectile_members[] = {MEMBER(id, INT64),
                                                   MEMBER(owner, REF),
                                                   MEMBER(position, POINT),
                                                   MEMBER(velocity, POINT),
                                                   MEMBER(radius, FLOAT),
                                                   MEMBER(tag, INT),
                                                   {0}};
#undef RECORD

static gd_value get_projectiles(gd_invocation call)
{
    const world_node *world = call.self;
    int32_t count = throng_world_list(world->sim, THRONG_KIND_PROJECTILE, NULL, 0);
    throng_projectile *projectiles = gd_scratch((size_t)count + 1, sizeof *projectiles);
    projectiles->size = sizeof *projectiles;
    throng_projectiles_read(world->sim, projectiles, count, &count, NULL);
    return records_value(world, projectile_members, (throng_event_array){projectiles, count, sizeof *projectiles});
}

void bind_world_combat(gd_class *class)
{
    bind_world_method(class, "damage(agent: int, amount: float, options: Dictionary = {}, source: Variant = null)",
                      damage_agent,
                      gd_format("Deals a blow to an agent. One whose health runs out is stale at once, and [signal "
                                "agent_died] follows with the "
                                "next step. [param source] is the agent or the Throng node that gets the credit.%s",
                                describe_options("blow_def", BLOW_LEFT_OUT)));
    bind_world_method(
        class,
        "damage_agents(agents: PackedInt64Array, amount: float, options: Dictionary = {}, source: Variant = null)",
        damage_agents, "Deals the same blow to each of some agents, as [method damage] does.");
    bind_world_method(
        class,
        "blast(position: Vector#, radius: float, amount: float, options: Dictionary = {}, source: Variant = null)",
        blast,
        gd_format("Deals damage over an area. Knockback is outward.%s", describe_options("blast_def", BLAST_LEFT_OUT)));
    bind_world_method(class, "fire(weapon: ThrongWeapon, from: Vector#, direction: Vector#, shooter: Variant = null)",
                      fire,
                      "Fires a shot, which ends in [signal shot_ended]. [param shooter] is the agent or the Throng "
                      "node that it passes through, "
                      "and that gets the credit.");
    bind_world_method(class, "get_projectiles() -> Array[Dictionary]", get_projectiles,
                      with_keys("Each projectile in flight, as for drawing it.", projectile_members));
}
