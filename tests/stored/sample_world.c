// Two rooms, joined only by a link. Half of the agents are ordered across it. The others go round a blocking modifier
// to a destination in their own room. The fixtures hold this world, so it may not change.
#include "stored/sample_world.h"

enum { COLUMNS = 36, ROWS = 24, WALL_COLUMN = 20, AGENTS = 12, ORDERED = 6, SHOT_TAG = 41, DIRECTED = 2 };

static const throng_vec3 ORDER_GOAL = {30, 0, 5}, DESTINATION = {5, 0, 20}, FENCE = {6, 0, 12};

// The first agent of the world is despawned, so the first of these reuses its index.
static throng_agent_id agent_id(int number) { return (throng_agent_id){(uint32_t)number, number ? 1 : 3}; }

static void add_level(throng_world *world)
{
    static uint8_t tiles[ROWS][COLUMNS];
    memset(tiles, THRONG_TILE_OPEN, sizeof tiles);
    for (int row = 0; row < ROWS; row++) tiles[row][WALL_COLUMN] = THRONG_TILE_SOLID;
    throng_tile_grid_def grid = throng_default_tile_grid_def(COLUMNS, ROWS);
    throng_bake_def bake = throng_default_bake_def();
    assert_ok(throng_world_add_tile_grid(world, &grid, (const uint8_t *)tiles, NULL));
    assert_ok(throng_world_bake(world, &bake));

    // The rest lie far from the rooms. There are enough boxes for the colliders to have a tree.
    static const throng_vec3 vertices[] = {{100, 1, 0}, {100, 1, 4}, {104, 1, 0}};
    static const uint32_t indices[] = {0, 1, 2};
    static const float heights[] = {2, 2, 2, 2, 2, 2};
    throng_collider_def mesh = throng_default_collider_def(THRONG_SHAPE_MESH);
    mesh.vertices = vertices;
    mesh.vertex_stride = sizeof *vertices;
    mesh.vertex_count = 3;
    mesh.indices = indices;
    mesh.triangle_count = 1;
    throng_collider_def terrain = throng_default_collider_def(THRONG_SHAPE_HEIGHTFIELD);
    terrain.position = (throng_vec3){110, 0, 0};
    terrain.heights = heights;
    terrain.columns = 3;
    terrain.rows = 2;
    assert_ok(throng_world_add_collider(world, &mesh, NULL));
    assert_ok(throng_world_add_collider(world, &terrain, NULL));
    for (int i = 0; i < 20; i++) {
        throng_collider_def box = throng_default_collider_def(THRONG_SHAPE_BOX);
        box.position = (throng_vec3){(float)(120 + 2 * i), 0, 0};
        box.half_extents = (throng_vec3){0.5f, 3, 0.5f};
        assert_ok(throng_world_add_collider(world, &box, NULL));
    }

    throng_link_def link = throng_default_link_def((throng_vec3){18.5f, 0, 3}, (throng_vec3){22.5f, 0, 3});
    link.duration = 1.5f;
    link.user_data = 77;
    throng_modifier_def fence = throng_default_modifier_def();
    fence.position = FENCE;
    fence.half_extents = (throng_vec3){6, 2, 0.5f};
    assert_ok(throng_link_create(world, &link, NULL));
    assert_ok(throng_modifier_create(world, &fence, NULL));
}

static void add_entities(throng_world *world)
{
    throng_prop_def gate = throng_default_prop_def(THRONG_PROP_BREAKABLE),
                    crate = throng_default_prop_def(THRONG_PROP_SLIDING);
    gate.position = (throng_vec3){34, 0.5f, 15};
    gate.health = 80;
    crate.position = (throng_vec3){23, 0.5f, 15};
    throng_blow_def blow = throng_default_blow_def(30);
    throng_prop_id gate_id;
    assert_ok(throng_prop_create(world, &gate, &gate_id));
    assert_ok(throng_prop_create(world, &crate, NULL));
    assert_ok(throng_prop_damage(world, gate_id, &blow));

    throng_turret_def turret = throng_default_turret_def();
    turret.enabled = false;
    turret.interval = 2.5f;
    throng_trigger_def volume = throng_default_trigger_def();
    volume.position = (throng_vec3){29, 0, 20};
    volume.radius = 3;
    assert_ok(throng_turret_create(world, &turret, NULL));
    assert_ok(throng_trigger_create(world, &volume, NULL));

    throng_archetype_def bystander = throng_default_archetype_def();
    bystander.passive = true;
    bystander.health = 7;
    throng_archetype_id bystander_id;
    assert_ok(throng_archetype_create(world, &bystander, &bystander_id));
    throng_director_def director = throng_default_director_def(THRONG_DIRECT_MAINTAIN, bystander_id);
    director.max_alive = DIRECTED;
    director.user_data = 900;
    throng_spawner_def spawner = throng_default_spawner_def((throng_director_id){0});
    spawner.position = volume.position;
    spawner.radius = (throng_range){0, 2};
    assert_ok(throng_director_create(world, &director, &spawner.director));
    assert_ok(throng_spawner_create(world, &spawner, NULL));
}

static void add_agents(throng_world *world)
{
    throng_agent_id ids[AGENTS];
    // The ordered agents go for no target, so they idle where their order ends.
    throng_archetype_def soldier = throng_default_archetype_def();
    soldier.target_mask = 0;
    throng_archetype_id soldier_id;
    assert_ok(throng_archetype_create(world, &soldier, &soldier_id));
    assert_ok(throng_agent_despawn(world, add_walker(world, 1, 1)));
    for (int i = 0; i < AGENTS; i++) {
        ids[i] = i < ORDERED ? add_walker(world, (float)(15 - i), 3) : add_walker(world, (float)(i - 4), 2);
        if (i < ORDERED) assert_ok(throng_agent_write(world, ids[i], THRONG_AGENT_ARCHETYPE, &soldier_id));
        assert_ok(throng_agent_write(world, ids[i], THRONG_AGENT_USER_DATA, &(uint64_t){UINT64_MAX - (uint64_t)i}));
    }
    assert_ok(throng_agent_write(world, ids[1], THRONG_AGENT_SCALE, &(float){0.5f}));
    assert_ok(throng_agent_write(world, ids[2], THRONG_AGENT_VARIANT, &(int32_t){-5}));
    throng_order_def order = throng_default_order_def(ORDER_GOAL);
    assert_ok(throng_agents_order(world, ids, sizeof *ids, ORDERED, &order, NULL));
}

throng_world *sample_world(int32_t steps)
{
    throng_world *world = small_world(2 * AGENTS);
    SET(world, navigation.cell_budget, 1024);
    SET(world, navigation.congestion_reroute, true);
    add_level(world);
    add_entities(world);
    add_agents(world);
    throng_target_id destination = add_destination(world, DESTINATION.x + 2, DESTINATION.z);
    run_steps(world, steps - 1);

    assert_ok(throng_target_set_position(world, destination, DESTINATION));
    throng_shot_def shot = throng_default_shot_def((throng_vec3){0, 50, 0}, (throng_vec3){1, 0, 0});
    shot.weapon.speed = 20;
    shot.weapon.damage.tag = SHOT_TAG;
    assert_ok(throng_world_fire(world, &shot, NULL));
    run_steps(world, 1);
    for (int i = 0; i < AGENTS; i++) {
        throng_blow_def blow = throng_default_blow_def((float)i + 1);
        blow.damage.slow = 0.5f;
        blow.damage.slow_time = 1;
        assert_ok(throng_agent_damage(world, agent_id(i), &blow));
    }
    return world;
}

static void assert_agents(const throng_world *world)
{
    assert_int_equal(throng_agent_count(world), AGENTS + DIRECTED);
    for (int i = 0; i < AGENTS; i++) {
        uint64_t user_data;
        assert_ok(throng_agent_read(world, agent_id(i), THRONG_AGENT_USER_DATA, &user_data, NULL));
        assert_int_equal(user_data, UINT64_MAX - (uint64_t)i);
        assert_near(float_field(world, agent_id(i), THRONG_AGENT_HEALTH), 99 - i, 0);
    }
    assert_near(float_field(world, agent_id(1), THRONG_AGENT_SCALE), 0.5, 0);
    assert_int_equal(int_field(world, agent_id(2), THRONG_AGENT_VARIANT), -5);
}

// The height at which a ray straight down meets the level.
static float ground_at(const throng_world *world, float x, float z)
{
    throng_cast_def ray = throng_default_cast_def((throng_vec3){x, 10, z}, (throng_vec3){x, -10, z});
    throng_collider_hit hit = {.size = sizeof hit};
    assert_ok(throng_world_cast_colliders(world, &ray, &hit, NULL));
    return hit.point.y;
}

void assert_sample_contents(const throng_world *world, int32_t steps)
{
    static const int32_t counts[] = {[THRONG_KIND_AGENT] = AGENTS + DIRECTED,
                                     [THRONG_KIND_TARGET] = 1,
                                     [THRONG_KIND_COLLIDER] = 23,
                                     [THRONG_KIND_MODIFIER] = 1 + 2, // each prop has one
                                     [THRONG_KIND_PROP] = 2,
                                     [THRONG_KIND_PROJECTILE] = 1,
                                     [THRONG_KIND_TRIGGER] = 1,
                                     [THRONG_KIND_TURRET] = 1,
                                     [THRONG_KIND_SPAWNER] = 1,
                                     [THRONG_KIND_DIRECTOR] = 1,
                                     [THRONG_KIND_LINK] = 1};
    assert_int_equal(throng_world_step_count(world), steps);
    for (throng_kind kind = THRONG_KIND_AGENT; kind < COUNT_OF(counts); kind++)
        assert_that(throng_world_list(world, kind, NULL, 0) == counts[kind], "the count of kind %d is wrong", kind);
    assert_true(settings_of(world).navigation.congestion_reroute);
    assert_agents(world);
    // Later on, the order ends.
    for (int i = 0; steps <= SAMPLE_FIXTURE_STEPS && i < AGENTS; i++) {
        throng_order_id order;
        assert_ok(throng_agent_read(world, agent_id(i), THRONG_AGENT_ORDER, &order, NULL));
        assert_int_equal(order.generation, i < ORDERED);
    }
    assert_near(ground_at(world, 101, 1), 1, 1e-3);
    assert_near(ground_at(world, 110.5f, 0.5f), 2, 1e-3);
    assert_near(ground_at(world, 150, 0), 3, 1e-3);

    throng_prop_state gate = {.size = sizeof gate};
    throng_director_state director = {.size = sizeof director};
    throng_projectile shot = {.size = sizeof shot};
    throng_turret_def turret = throng_default_turret_def();
    throng_link_def link = throng_default_link_def(FENCE, FENCE);
    assert_ok(throng_prop_get_state(world, (throng_prop_id){0, 1}, &gate, NULL));
    assert_ok(throng_director_get_state(world, (throng_director_id){0, 1}, &director, NULL));
    assert_ok(throng_projectiles_read(world, &shot, 1, &(int32_t){0}, NULL));
    assert_ok(throng_turret_get(world, (throng_turret_id){0, 1}, &turret, NULL));
    assert_ok(throng_link_get(world, (throng_link_id){0, 1}, &link, NULL));
    assert_near(gate.health, 50, 0);
    assert_true(director.alive == DIRECTED && director.spawned == DIRECTED);
    assert_true(shot.tag == SHOT_TAG && shot.position.x > 0 && shot.velocity.x > 0);
    assert_true(!turret.enabled && turret.interval == 2.5f);
    assert_true(link.user_data == 77 && link.to.x == 22.5f);
}

static bool have_arrived(const throng_world *world, int first, int end)
{
    for (int i = first; i < end; i++)
        if (int_field(world, agent_id(i), THRONG_AGENT_TRAVEL) != THRONG_TRAVEL_ARRIVED) return false;
    return true;
}

static void assert_gathered(const throng_world *world, int first, int end, throng_vec3 goal, float slack)
{
    for (int i = first; i < end; i++) {
        throng_vec3 at = vec3_field(world, agent_id(i), THRONG_AGENT_POSITION);
        assert_near(hypotf(at.x - goal.x, at.z - goal.z), 0, 3 + slack);
    }
}

void assert_sample_plays_out(throng_world *world)
{
    run_steps(world, 1);
    int32_t hurt_agents = 0;
    throng_event_array damage = throng_world_events(world)->damage;
    for (int32_t i = 0; i < damage.count; i++)
        hurt_agents +=
            ((const throng_damage_event *)((const char *)damage.data + (size_t)i * damage.stride))->victim.kind ==
            THRONG_KIND_AGENT;
    assert_int_equal(hurt_agents, AGENTS);

    // The ordered agents wander once their order has ended, so they are measured when the last of them arrives.
    bool has_order_ended = have_arrived(world, 0, ORDERED);
    for (int step = 0; step < 1200; step++) {
        run_steps(world, 1);
        if (!has_order_ended && (has_order_ended = have_arrived(world, 0, ORDERED)))
            assert_gathered(world, 0, ORDERED, ORDER_GOAL, 0);
        for (int i = ORDERED; i < AGENTS; i++) {
            throng_vec3 at = vec3_field(world, agent_id(i), THRONG_AGENT_POSITION);
            assert_true(at.x < WALL_COLUMN && (at.x > FENCE.x + 6 || fabsf(at.z - FENCE.z) > 0.5f));
        }
    }
    assert_agents(world);
    assert_true(has_order_ended && have_arrived(world, 0, AGENTS));
    assert_gathered(world, 0, ORDERED, ORDER_GOAL, throng_default_archetype_def().behaviour.idle.leash_radius);
    assert_gathered(world, ORDERED, AGENTS, DESTINATION, 0);
}
