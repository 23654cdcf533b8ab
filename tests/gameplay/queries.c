#include "base/platform/platform.h"
#include "gameplay/oracle.h"
#include "support/dice.h"

enum { CROWD = 300, KINDS = 4, HEAD = 7, SHIELD = 9 };

static throng_vec3 roll_point(dice *dice, throng_vec3 centre, float reach)
{
    float x = roll_between(dice, -reach, reach), z = roll_between(dice, -reach, reach);
    return vec3_add(centre, AT(x, roll_between(dice, 0, 2.5f), z));
}

static throng_agent_id spawn_any(throng_world *world, dice *dice, throng_vec3 centre)
{
    uint32_t kind = (uint32_t)roll_below(dice, 20);
    return add_agent(world, (throng_archetype_id){kind ? 1 + kind % (KINDS - 1) : KINDS}, roll_point(dice, centre, 15));
}

// People, armed people, small fliers and a few giants, on their own layers, run at prey.
static throng_world *mixed_crowd(dice *dice, throng_vec3 centre, throng_agent_id ids[CROWD])
{
    throng_world *world = small_world(CROWD);
    throng_archetype_def def = throng_default_archetype_def(), armed = def, flier = def, giant = def;
    armed.layer = 1;
    armed.hitboxes[0] = (throng_hitbox){HEAD, {0, 1.7f, 0.1f}, 0.2f, .damage_factor = 1};
    armed.hitboxes[1] = (throng_hitbox){SHIELD, {0.9f, 1, 1.2f}, 0.3f, .damage_factor = 1};
    flier.layer = 2;
    flier.flying = true;
    flier.radius = flier.height = 0.15f;
    flier.movement.max_speed = (throng_range){20, 30};
    giant.radius = 2;
    giant.height = 6;
    add_kind(world, &armed);
    add_kind(world, &flier);
    add_kind(world, &giant);
    add_prey(world, centre.x, centre.z);
    for (int i = 0; i < CROWD; i++) ids[i] = spawn_any(world, dice, centre);
    return world;
}

static throng_query_def roll_query(dice *dice, throng_query_kind kind, throng_vec3 centre)
{
    throng_query_def def = throng_default_query_def(kind, roll_point(dice, centre, 16));
    if (roll_below(dice, 3) == 0) def.mask = (uint32_t)roll_below(dice, 8);
    if (kind != THRONG_QUERY_BOX && kind != THRONG_QUERY_CONE && (kind > THRONG_QUERY_ALL_HITS || roll_below(dice, 2)))
        def.radius = roll_between(dice, 0, kind == THRONG_QUERY_NEAREST ? 12 : 3);
    if (kind != THRONG_QUERY_SPHERE && kind != THRONG_QUERY_NEAREST && kind != THRONG_QUERY_BOX)
        def.to = roll_point(dice, AT(def.from.x, 0, def.from.z), roll_below(dice, 4) ? 12 : 0);
    def.half_angle_deg = roll_between(dice, 0, 90);
    def.half_extents = vec3_add(roll_point(dice, AT(2, 0, 2), 2), AT(0, 0.01f, 0));
    throng_vec3 axis = roll_point(dice, AT(0, -1, 0), 1);
    def.rotation = (throng_quat){axis.x, axis.y, axis.z, roll_between(dice, 0.1f, 2)};
    return def;
}

static void check_every_kind(const throng_world *world, dice *dice, throng_vec3 centre, throng_positions positions)
{
    for (throng_query_kind kind = 0; kind <= THRONG_QUERY_NEAREST; kind++) {
        int32_t found = 0;
        for (int i = 0; i < 24; i++) {
            throng_query_def def = roll_query(dice, kind, centre);
            def.positions = positions;
            found += check_query(world, &def, i % 3 ? CROWD : 1 + i / 3);
        }
        assert_true(found > 0);
    }
}

TEST(queries_agree_with_brute_force_through_steps_spawns_despawns_and_relocations)
{
    const throng_vec3 centres[] = {{0, 0, 0}, {-4000, 0, 3000}};
    for (int place = 0; place < COUNT_OF(centres); place++) {
        dice dice = 1000000 * (uint64_t)place;
        throng_vec3 centre = centres[place];
        throng_agent_id ids[CROWD];
        throng_world *world = mixed_crowd(&dice, centre, ids);
        check_every_kind(world, &dice, centre, THRONG_POSITIONS_SIMULATED);
        // With one agent far away, the grid has too many rows to index.
        if (place) assert_ok(throng_agent_relocate(world, ids[2], AT(0, 0, -9000), 1));
        run_steps(world, 20);
        check_every_kind(world, &dice, centre, THRONG_POSITIONS_SIMULATED);
        for (int i = 0; i < CROWD; i += 3) assert_ok(throng_agent_despawn(world, ids[i]));
        check_every_kind(world, &dice, centre, THRONG_POSITIONS_SIMULATED);
        for (int i = 0; i < CROWD; i += 6) ids[i] = spawn_any(world, &dice, centre);
        for (int i = 1; i < CROWD; i += 3)
            assert_ok(throng_agent_relocate(world, ids[i], roll_point(&dice, centre, 15), 1));
        check_every_kind(world, &dice, centre, THRONG_POSITIONS_SIMULATED);
        throng_world_destroy(world);
    }
}

TEST(queries_agree_with_brute_force_after_knockback_and_a_restore)
{
    dice dice = 77;
    throng_agent_id ids[CROWD];
    throng_world *world = mixed_crowd(&dice, AT(0, 0, 0), ids);
    throng_blast_def blast = throng_default_blast_def(AT(0, 1, 0), 8);
    blast.damage = (throng_damage){.knockback = 150};
    assert_ok(throng_world_blast(world, &blast));
    run_steps(world, 1);
    check_every_kind(world, &dice, AT(0, 0, 0), THRONG_POSITIONS_SIMULATED);
    throng_snapshot *snapshot = NULL;
    assert_ok(throng_world_snapshot(world, &snapshot));
    run_steps(world, 10);
    assert_ok(throng_world_restore(world, snapshot));
    check_every_kind(world, &dice, AT(0, 0, 0), THRONG_POSITIONS_SIMULATED);
    throng_world_destroy(world);
}

TEST(queries_agree_with_brute_force_along_long_uneven_rows)
{
    dice dice = 11;
    throng_world *world = dummy_world(CROWD);
    for (int i = 0; i < CROWD; i++) {
        float x = roll_between(&dice, -4, 4);
        add_walker(world, x * x * x, roll_between(&dice, 0, 2));
    }
    run_steps(world, 2);
    check_every_kind(world, &dice, AT(0, 0, 0), THRONG_POSITIONS_SIMULATED);
    throng_query_def all = throng_default_query_def(THRONG_QUERY_SPHERE, AT(0, 1, 1));
    for (int size = 1; size < 70; size++) {
        all.radius = (float)size;
        check_query(world, &all, CROWD);
    }
    throng_world_destroy(world);
}

TEST(drawn_queries_find_agents_where_they_were_drawn)
{
    dice dice = 5;
    throng_agent_id ids[CROWD];
    throng_world *world = mixed_crowd(&dice, AT(0, 0, 0), ids);
    throng_instance_def layout = throng_default_instance_def();
    static throng_instance drawn[CROWD];
    int32_t count;
    for (int frame = 0; frame < 30; frame++) {
        assert_ok(throng_world_advance(world, 0.02f));
        assert_ok(throng_write_instances(world, &layout, drawn, CROWD, &count, NULL));
    }
    float furthest = 0;
    for (int i = 0; i < count; i++) {
        assert_vec3(vec3_field(world, drawn[i].id, THRONG_AGENT_DRAWN_POSITION), drawn[i].position, 0);
        furthest = fmaxf(furthest, apart(drawn[i].position, position_of(world, drawn[i].id)));
    }
    assert_true(furthest > 0.1f);
    check_every_kind(world, &dice, AT(0, 0, 0), THRONG_POSITIONS_DRAWN);
    // An agent that has been moved far since it was drawn is found at its true position.
    assert_ok(throng_agent_relocate(world, ids[0], AT(50, 0, 0), 1));
    assert_vec3(vec3_field(world, ids[0], THRONG_AGENT_DRAWN_POSITION), AT(50, 0, 0), 0);
    check_every_kind(world, &dice, AT(0, 0, 0), THRONG_POSITIONS_DRAWN);
    throng_world_destroy(world);
}

static throng_hit first_hit(const throng_world *world, throng_vec3 from, throng_vec3 to)
{
    throng_query_def def = throng_default_query_def(THRONG_QUERY_FIRST_HIT, from);
    def.to = to;
    def.collider_mask = 1;
    throng_hit hit = {.size = sizeof hit};
    int32_t count;
    assert_ok(throng_world_query(world, &def, &hit, 1, &count, NULL));
    assert_int_equal(count, hit.what.kind != THRONG_KIND_NONE);
    return hit;
}

TEST(a_hit_gives_its_point_its_normal_and_the_hitbox_which_turns_with_the_agent)
{
    throng_world *world = small_world(1);
    throng_archetype_def def = dummy_def();
    def.hitboxes[0] = (throng_hitbox){HEAD, {0, 1.5f, 0}, 0.15f, .damage_factor = 1};
    def.hitboxes[3] = (throng_hitbox){SHIELD, {0, 1, 1}, 0.25f, .damage_factor = 1};
    throng_agent_id agent = add_agent(world, add_kind(world, &def), AT(0, 0, 0));
    assert_ok(throng_agent_write(world, agent, THRONG_AGENT_USER_DATA, &(uint64_t){42}));
    throng_hit hit = first_hit(world, AT(5, 1, 0), AT(-5, 1, 0));
    assert_names(hit.what, AGENT, agent);
    assert_int_equal(hit.user_data, 42);
    assert_int_equal(hit.hitbox, 0);
    assert_near(hit.distance, 5 - BODY, 1e-4);
    assert_vec3(hit.point, AT(BODY, 1, 0), 1e-4);
    assert_vec3(hit.normal, AT(1, 0, 0), 1e-4);
    assert_int_equal(first_hit(world, AT(5, 1.5f, 0), AT(-5, 1.5f, 0)).hitbox, HEAD);
    assert_int_equal(first_hit(world, AT(5, 1, 1), AT(-5, 1, 1)).hitbox, SHIELD);
    assert_ok(throng_agent_write(world, agent, THRONG_AGENT_YAW, &(float){PI / 2}));
    assert_int_equal(first_hit(world, AT(5, 1, 1), AT(-5, 1, 1)).what.kind, THRONG_KIND_NONE);
    assert_near(first_hit(world, AT(5, 1, 0), AT(-5, 1, 0)).distance, 3.75, 1e-3);
    throng_world_destroy(world);
}

TEST(a_ray_across_the_whole_world_finds_one_agent)
{
    throng_world *world = dummy_world(2);
    throng_agent_id agent = add_walker(world, 15000, 15000);
    for (int pass = 0; pass < 2; pass++, run_steps(world, 1))
        assert_names(first_hit(world, AT(-16000, 1, -16000), AT(16000, 1, 16000)).what, AGENT, agent);
    throng_world_destroy(world);
}

TEST(colliders_props_and_blocking_modifiers_are_found_only_when_asked_for)
{
    throng_world *world = dummy_world(2);
    throng_agent_id near = add_walker(world, 1, 0);
    add_walker(world, 5, 0);
    throng_collider_id wall = add_wall(world, 3);
    throng_prop_def crate = throng_default_prop_def(THRONG_PROP_PUSHABLE),
                    door = throng_default_prop_def(THRONG_PROP_BREAKABLE);
    crate.position = AT(0, 0.5f, 2);
    door.position = AT(0, 0.5f, -2.2f);
    throng_prop_id crate_id = add_prop(world, &crate), door_id = add_prop(world, &door);
    throng_modifier_def fence = throng_default_modifier_def();
    fence.position = AT(-3, 0.5f, 0);
    throng_modifier_id fence_id;
    assert_ok(throng_modifier_create(world, &fence, &fence_id));

    throng_hit hits[8] = {{.size = sizeof *hits}};
    int32_t count;
    throng_query_def ray = throng_default_query_def(THRONG_QUERY_ALL_HITS, AT(0, 0.5f, 0));
    ray.to = AT(9, 0.5f, 0);
    assert_ok(throng_world_query(world, &ray, hits, 8, &count, NULL));
    assert_true(count == 2 && hits[1].what.kind == THRONG_KIND_AGENT);
    ray.collider_mask = 1;
    assert_ok(throng_world_query(world, &ray, hits, 8, &count, NULL));
    assert_int_equal(count, 2);
    assert_names(hits[1].what, COLLIDER, wall);
    assert_near(hits[1].distance, 3, 1e-4);

    throng_query_def ball = throng_default_query_def(THRONG_QUERY_SPHERE, ray.from);
    ball.radius = 3.5f;
    ball.collider_mask = 1;
    assert_ok(throng_world_query(world, &ball, hits, 8, &count, NULL));
    assert_int_equal(count, 5);
    assert_names(hits[0].what, AGENT, near);
    assert_names(hits[1].what, PROP, crate_id);
    assert_names(hits[2].what, PROP, door_id);
    assert_names(hits[3].what, MODIFIER, fence_id);
    assert_names(hits[4].what, COLLIDER, wall);
    throng_world_destroy(world);
}

TEST(a_buffer_that_is_too_small_gets_the_nearest_and_the_whole_count)
{
    throng_world *world = dummy_world(10);
    throng_agent_id ids[10];
    add_walkers(world, 0, 0, 10, ids);
    throng_query_def def = throng_default_query_def(THRONG_QUERY_SPHERE, AT(20, 1, 0));
    def.radius = 50;
    throng_hit hits[3] = {{.size = sizeof *hits}, [2] = {.distance = -1}};
    int32_t count;
    throng_error error;
    uint64_t hash = throng_world_hash(world);
    assert_error(throng_world_query(world, &def, hits, 2, &count, &error), THRONG_PARTIAL, &error, "2 of 10");
    assert_int_equal(count, 10);
    assert_names(hits[0].what, AGENT, ids[9]);
    assert_names(hits[1].what, AGENT, ids[8]);
    assert_true(hits[2].distance == -1);
    assert_ok(throng_world_query(world, &def, NULL, 0, &count, NULL));
    assert_int_equal(count, 10);
    assert_int_equal(throng_world_hash(world), hash);
    throng_world_destroy(world);
}

TEST(a_bad_query_is_refused_and_writes_nothing)
{
    throng_world *world = dummy_world(1);
    add_walker(world, 0, 0);
    const throng_query_def good = throng_default_query_def(THRONG_QUERY_SPHERE, AT(0, 1, 0));
    throng_query_def bad[] = {good, good, good, good, good, good, {0}};
    const char *const causes[] = {"from", "to", "radius", "kind", "rotation.w", "rotation", "size"};
    bad[0].from.y = NAN;
    bad[1].to.x = INFINITY;
    bad[2].radius = -1;
    bad[3].kind = 7;
    bad[4].rotation.w = NAN;
    bad[5].rotation.w = 0;
    throng_hit hit = {.size = sizeof hit};
    int32_t count = -5;
    throng_error error;
    for (int i = 0; i < COUNT_OF(bad); i++)
        assert_error(throng_world_query(world, &bad[i], &hit, 1, &count, &error), THRONG_ERROR_ARGUMENT, &error,
                     causes[i]);
    assert_error(throng_world_query(world, &good, &hit, -1, &count, &error), THRONG_ERROR_ARGUMENT, &error, "capacity");
    assert_error(throng_world_query(world, &good, &hit, 1, NULL, &error), THRONG_ERROR_ARGUMENT, &error, "count");
    hit.size = 0;
    assert_error(throng_world_query(world, &good, &hit, 1, &count, &error), THRONG_ERROR_ARGUMENT, &error, "size");
    assert_true(count == -5 && hit.what.kind == THRONG_KIND_NONE);
    throng_world_destroy(world);
}

typedef struct asker {
    const throng_world *world;
    uint64_t answers;
} asker;

static void ask_many(void *context)
{
    asker *self = context;
    dice dice = 9;
    throng_hit hits[4] = {{.size = sizeof *hits}};
    for (int i = 0; i < 700; i++) {
        throng_query_def def = roll_query(&dice, i % 7, AT(0, 0, 0));
        def.collider_mask = 1;
        int32_t count = 0;
        throng_world_query(self->world, &def, hits, 4, &count, NULL);
        self->answers = hash_bytes(hash_add(self->answers, (uint64_t)count), hits, sizeof hits);
    }
}

TEST(queries_run_on_many_threads_at_once)
{
    dice dice = 3;
    throng_agent_id ids[CROWD];
    throng_world *world = mixed_crowd(&dice, AT(0, 0, 0), ids);
    add_wall(world, 4);
    run_steps(world, 2);
    asker askers[] = {{world, 0}, {world, 0}, {world, 0}};
    thread threads[2];
    for (int i = 0; i < 2; i++) assert_true(thg_thread_start(&threads[i], ask_many, &askers[i]));
    ask_many(&askers[2]);
    for (int i = 0; i < 2; i++) thg_thread_join(&threads[i]);
    assert_true(askers[0].answers == askers[1].answers && askers[0].answers == askers[2].answers);
    throng_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_agree_with_brute_force_through_steps_spawns_despawns_and_relocations),
        cmocka_unit_test(queries_agree_with_brute_force_after_knockback_and_a_restore),
        cmocka_unit_test(queries_agree_with_brute_force_along_long_uneven_rows),
        cmocka_unit_test(drawn_queries_find_agents_where_they_were_drawn),
        cmocka_unit_test(a_hit_gives_its_point_its_normal_and_the_hitbox_which_turns_with_the_agent),
        cmocka_unit_test(a_ray_across_the_whole_world_finds_one_agent),
        cmocka_unit_test(colliders_props_and_blocking_modifiers_are_found_only_when_asked_for),
        cmocka_unit_test(a_buffer_that_is_too_small_gets_the_nearest_and_the_whole_count),
        cmocka_unit_test(a_bad_query_is_refused_and_writes_nothing),
        cmocka_unit_test(queries_run_on_many_threads_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
