// The search for the nearest agent in sight, by turrets and by fighters, against a ray at every agent.
#include "gameplay/common.h"
#include "support/dice.h"

enum { FOE_LAYER = 1, FOES = 400, OBSTACLES = 12, GRID_SIDE = 24 };
// Metres from the middle of a scene to its edge.
#define EXTENT 24.0f
// Distances that agree to within this many metres are a tie. A float 9 km out has steps of a millimetre.
#define TIE 0.005f

static throng_archetype_def foe_def(float radius, float height)
{
    throng_archetype_def def = dummy_def();
    def.layer = FOE_LAYER;
    def.immovable = true;
    def.radius = radius;
    def.height = height;
    return def;
}

static throng_archetype_def archer_def(float range)
{
    throng_archetype_def def = dummy_def();
    def.immovable = true;
    def.attack.hostile_mask = 1 << FOE_LAYER;
    def.attack.aggro_radius = range;
    def.attack.ranged.enabled = true;
    def.attack.ranged.weapon.range = 2 * range;
    return def;
}

static throng_turret_def turret_def(throng_vec3 muzzle, float range)
{
    throng_turret_def def = throng_default_turret_def();
    def.position = muzzle;
    def.weapon.range = range;
    def.weapon.hurt_mask = 1 << FOE_LAYER;
    def.weapon.damage.amount = 0;
    return def;
}

static throng_agent_id hostile_of(const throng_world *world, throng_agent_id agent)
{
    throng_agent_id hostile;
    assert_ok(throng_agent_read(world, agent, THRONG_AGENT_HOSTILE, &hostile, NULL));
    return hostile;
}

static throng_vec3 roll_point(dice *dice, throng_vec3 middle, float extent, float height)
{
    float x = roll_between(dice, -extent, extent), z = roll_between(dice, -extent, extent);
    return vec3_add(middle, AT(x, roll_between(dice, 0, height), z));
}

static void add_random_tiles(throng_world *world, dice *dice, throng_vec3 middle)
{
    uint8_t tiles[GRID_SIDE * GRID_SIDE];
    memset(tiles, THRONG_TILE_OPEN, sizeof tiles);
    for (int wall = 0; wall < 8; wall++) {
        int32_t stride = wall % 2 ? GRID_SIDE : 1, at = roll_below(dice, GRID_SIDE * GRID_SIDE);
        for (int32_t left = roll_below(dice, 16); left >= 0 && at < GRID_SIDE * GRID_SIDE; left--, at += stride)
            tiles[at] = THRONG_TILE_SOLID;
    }
    throng_tile_grid_def grid = throng_default_tile_grid_def(GRID_SIDE, GRID_SIDE);
    grid.cell_size = 1.5f;
    grid.origin = vec3_add(middle, AT(-18, 0, -18));
    assert_ok(throng_world_add_tile_grid(world, &grid, tiles, NULL));
}

// Adds a turned box, sphere, capsule, pair of triangles or hill.
static void add_random_obstacle(throng_world *world, dice *dice, throng_vec3 middle)
{
    static const throng_shape shapes[] = {THRONG_SHAPE_BOX,     THRONG_SHAPE_BOX,  THRONG_SHAPE_SPHERE,
                                          THRONG_SHAPE_CAPSULE, THRONG_SHAPE_MESH, THRONG_SHAPE_HEIGHTFIELD};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    throng_vec3 vertices[4];
    float heights[16];
    throng_collider_def def = throng_default_collider_def(shapes[roll_below(dice, COUNT_OF(shapes))]);
    def.position = roll_point(dice, middle, EXTENT / 2, 2);
    def.rotation = quat_from_yaw(roll_between(dice, -3, 3));
    def.half_extents = vec3_add(vec3_abs(roll_point(dice, AT(0, 0, 0), 1, 3)), AT(0.01f, 0.5f, 0));
    def.half_extents.z = 0.01f + 12 * def.half_extents.z;
    def.radius = roll_between(dice, 0.5f, 3);
    if (def.shape == THRONG_SHAPE_MESH) {
        for (int i = 0; i < COUNT_OF(vertices); i++) vertices[i] = roll_point(dice, AT(0, -4, 0), 8, 10);
        def.vertices = vertices;
        def.vertex_count = COUNT_OF(vertices);
        def.indices = indices;
        def.triangle_count = 2;
    } else if (def.shape == THRONG_SHAPE_HEIGHTFIELD) {
        for (int i = 0; i < COUNT_OF(heights); i++) heights[i] = roll_between(dice, -3, 3);
        def.heights = heights;
        def.columns = def.rows = 4;
        def.spacing = 3;
    }
    assert_ok(throng_world_add_collider(world, &def, NULL));
}

typedef struct foe {
    throng_agent_id id;
    float radius, height;
} foe;

static throng_vec3 centre_of(const throng_world *world, const foe *agent)
{
    return vec3_add(position_of(world, agent->id), AT(0, fmaxf(agent->height / 2, agent->radius), 0));
}

static float distance_to(const throng_world *world, throng_vec3 eye, const foe *agent, bool ignores_height)
{
    throng_vec3 offset = vec3_sub(centre_of(world, agent), eye);
    offset.y = ignores_height ? 0 : fmaxf(fabsf(offset.y) - fmaxf(agent->height / 2 - agent->radius, 0), 0);
    return fmaxf(vec3_length(offset) - agent->radius, 0);
}

static bool is_in_sight(const throng_world *world, throng_vec3 eye, const foe *agent)
{
    throng_query_def ray = throng_default_query_def(THRONG_QUERY_FIRST_HIT, eye);
    ray.to = centre_of(world, agent);
    ray.from = vec3_add(eye, vec3_scale(vec3_normalize(vec3_sub(ray.to, eye)), 0.01f));
    ray.mask = 0;
    ray.collider_mask = UINT32_MAX;
    throng_hit hit = {.size = sizeof hit};
    int32_t count;
    assert_ok(throng_world_query(world, &ray, &hit, 1, &count, NULL));
    return !count;
}

// Fails unless `chosen` is the nearest foe in sight, or null when there is none. Returns how many nearer are hidden.
static int32_t check_choice(const throng_world *world, const foe *foes, throng_vec3 eye, float range,
                            bool ignores_height, throng_agent_id chosen)
{
    float chosen_distance = range;
    for (const foe *each = foes; each < foes + FOES; each++) {
        if (!SAME_ID(each->id, chosen)) continue;
        chosen_distance = distance_to(world, eye, each, ignores_height);
        assert_true(chosen_distance < range + TIE && is_in_sight(world, eye, each));
    }
    assert_true(!chosen.generation || chosen_distance != range);
    int32_t hidden = 0;
    for (const foe *each = foes; each < foes + FOES; each++) {
        if (distance_to(world, eye, each, ignores_height) > chosen_distance - TIE) continue;
        assert_false(is_in_sight(world, eye, each));
        hidden++;
    }
    return hidden;
}

TEST(turrets_and_fighters_pick_the_nearest_in_sight_among_any_shapes)
{
    int32_t hard_cases = 0;
    for (dice seed = 0; seed < 150; seed++) {
        dice dice = 100000 * seed;
        throng_world *world = small_world(FOES + 1);
        SET(world, grounding.enabled, false);
        SET(world, obstacle_blocking.enabled, false);
        SET(world, targeting.interval, 0);
        const throng_vec3 middle = seed % 3 ? AT(0, 0, 0) : AT(9000, 0, -9000);
        const throng_archetype_def kinds[] = {foe_def(0.4f, 1.8f), foe_def(0.1f, 3), foe_def(1.5f, 2)};
        throng_archetype_id kind_ids[COUNT_OF(kinds)];
        for (int i = 0; i < COUNT_OF(kinds); i++) kind_ids[i] = add_kind(world, &kinds[i]);
        foe foes[FOES];
        for (int i = 0; i < FOES; i++) {
            int kind = i % 40 ? i % 2 : 2;
            throng_vec3 at = roll_point(&dice, vec3_add(middle, AT(EXTENT / 2, 0, 0)), EXTENT / 2, seed % 2 ? 3 : 0);
            foes[i] = (foe){add_agent(world, kind_ids[kind], at), kinds[kind].radius, kinds[kind].height};
        }
        float range = roll_between(&dice, 15, 40);
        const throng_archetype_def archer_kind = archer_def(range);
        const foe archer = {add_agent(world, add_kind(world, &archer_kind), roll_point(&dice, middle, EXTENT / 2, 0)),
                            archer_kind.radius, archer_kind.height};
        const throng_turret_def turret = turret_def(roll_point(&dice, middle, EXTENT / 2, 4), range);
        assert_ok(throng_turret_create(world, &turret, NULL));
        if (seed % 4 == 0) add_random_tiles(world, &dice, middle);
        for (int i = 0; i < OBSTACLES; i++) add_random_obstacle(world, &dice, middle);
        run_steps(world, 1);

        throng_agent_id victim = {0};
        for (int32_t i = 0; i < EVENTS(world, attacks).count; i++)
            if (EVENT(world, attacks, attack, i)->attacker.kind == THRONG_KIND_TURRET)
                victim = throng_ref_agent(EVENT(world, attacks, attack, i)->victim);
        hard_cases += check_choice(world, foes, turret.position, range, false, victim) > 16;
        hard_cases += check_choice(world, foes, centre_of(world, &archer), range + archer.radius, true,
                                   hostile_of(world, archer.id)) > 16;
        throng_world_destroy(world);
    }
    assert_in_range(hard_cases, 50, 250);
}

enum { HIDDEN = 3000, SHOOTERS = 20 };

// A world with a wall along Z, a crowd of foes just behind it, and one foe in the open that is further than them all.
// The walls of a bare surface cast no shadows, so there each hidden foe takes a ray.
static throng_world *siege(bool is_bare, throng_agent_id *exposed)
{
    throng_world *world = small_world(HIDDEN + SHOOTERS + 1), *level = is_bare ? small_world(1) : world;
    const throng_archetype_def kind = foe_def(0.2f, 1.8f);
    assert_ok(throng_archetype_set(world, WALKER, &kind));
    add_box(level, AT(-45, -1, -30), AT(30, 0, 30));
    add_box(level, AT(0, 0, -30), AT(1, 4, 30));
    if (is_bare) {
        copy_surface(level, world);
        throng_world_destroy(level);
    }
    free(add_block(world, AT(2, 0, -18), HIDDEN, 40, 0.5f));
    *exposed = add_agent(world, WALKER, AT(-42, 0, 0));
    return world;
}

// Runs steps, and returns how many attacks there are. All must be on one agent.
static int32_t attacks_in(throng_world *world, int32_t steps, throng_agent_id victim)
{
    int32_t count = 0;
    while (steps--) {
        run_steps(world, 1);
        for (int32_t i = 0; i < EVENTS(world, attacks).count; i++, count++)
            assert_names(EVENT(world, attacks, attack, i)->victim, AGENT, victim);
    }
    return count;
}

static void add_turrets(throng_world *world)
{
    for (int i = 0; i < SHOOTERS; i++) {
        const throng_turret_def def = turret_def(AT(-2, 1, (float)i / 10), 50);
        assert_ok(throng_turret_create(world, &def, NULL));
    }
}

TEST(behind_a_wall_thousands_delay_no_turret_and_no_fighter)
{
    throng_agent_id exposed;
    throng_world *world = siege(false, &exposed);
    add_turrets(world);
    assert_int_equal(attacks_in(world, 1, exposed), SHOOTERS);
    const throng_archetype_def kind = archer_def(50);
    throng_agent_id archer = add_agent(world, add_kind(world, &kind), AT(-2, 0, -3));
    attacks_in(world, 15, exposed);
    assert_true(SAME_ID(hostile_of(world, archer), exposed));
    throng_world_destroy(world);
}

TEST(a_search_that_runs_out_of_rays_resumes_also_after_a_restore_and_keeps_the_rate_of_fire)
{
    throng_agent_id exposed;
    throng_world *world = siege(true, &exposed);
    add_turrets(world);
    assert_int_equal(attacks_in(world, 20, exposed), 0);
    throng_snapshot *snapshot = NULL;
    assert_ok(throng_world_snapshot(world, &snapshot));
    int32_t shots = attacks_in(world, 80, exposed);
    assert_in_range(shots, SHOOTERS, 2 * SHOOTERS);
    uint64_t hash = throng_world_hash(world);
    assert_ok(throng_world_restore(world, snapshot));
    assert_int_equal(attacks_in(world, 80, exposed), shots);
    assert_int_equal(throng_world_hash(world), hash);
    // The default interval is half a second.
    assert_int_equal(attacks_in(world, 60, exposed), 2 * SHOOTERS);
    throng_snapshot_destroy(snapshot);
    throng_world_destroy(world);
}

TEST(a_fighter_resumes_its_search_too)
{
    throng_agent_id exposed;
    throng_world *world = siege(true, &exposed);
    const throng_archetype_def kind = archer_def(50);
    throng_agent_id archer = add_agent(world, add_kind(world, &kind), AT(-2, 0, 0));
    attacks_in(world, 15, exposed);
    assert_int_equal(hostile_of(world, archer).generation, 0);
    attacks_in(world, 15, exposed);
    assert_true(SAME_ID(hostile_of(world, archer), exposed));
    throng_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(turrets_and_fighters_pick_the_nearest_in_sight_among_any_shapes),
        cmocka_unit_test(behind_a_wall_thousands_delay_no_turret_and_no_fighter),
        cmocka_unit_test(a_search_that_runs_out_of_rays_resumes_also_after_a_restore_and_keeps_the_rate_of_fire),
        cmocka_unit_test(a_fighter_resumes_its_search_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
