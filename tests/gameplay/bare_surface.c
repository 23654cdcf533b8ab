// A surface that is loaded without its colliders still has walls and floors for everything that meets the scenery.
#include "gameplay/common.h"

enum { FLOOR = 2 };

// A raised floor, with a wall across it from X = 0 to 1 m, and a box in a corner.
static throng_world *bare_world(void)
{
    throng_world *world = dummy_world(2), *source = small_world(1);
    add_box(source, AT(-10, FLOOR - 1, -10), AT(10, FLOOR, 10));
    add_box(source, AT(0, FLOOR, -10), AT(1, FLOOR + 3, 10));
    copy_surface(source, world);
    throng_world_destroy(source);
    // A collider that is added later does not stop the surface from acting as scenery.
    SET(world, navigation.auto_rebake, true);
    add_box(world, AT(-9, FLOOR, -9), AT(-8, FLOOR + 1, -8));
    return world;
}

TEST(the_player_stands_on_it_and_slides_along_its_walls_in_a_jump_too)
{
    throng_world *world = bare_world();
    for (int jumps = 0; jumps < 2; jumps++) {
        throng_player_def def = throng_default_player_def();
        def.obstacle_mask = def.ground_mask = 1;
        def.position = AT(-3, FLOOR, 0);
        def.move = AT(6, jumps ? 1.5f : -1, 4);
        throng_player_move allowed = {.size = sizeof allowed};
        assert_ok(throng_world_resolve_player_move(world, &def, &allowed, NULL));
        assert_vec3(allowed.move, AT(3 - def.radius, jumps ? 1.5f : 0, 4), 0.02);
        assert_int_equal(allowed.grounded, !jumps);
    }
    throng_world_destroy(world);
}

TEST(a_corpse_and_a_crate_stop_at_its_walls)
{
    throng_world *world = bare_world();
    throng_archetype_def mortal = dummy_def();
    mortal.animation.corpse_time = 60;
    throng_blow_def blow = throng_default_blow_def(WHOLE);
    blow.damage.knockback = 40;
    blow.direction = AT(1, 0, 0);
    assert_ok(throng_agent_damage(world, add_agent(world, add_kind(world, &mortal), AT(-2, FLOOR, 5)), &blow));
    throng_prop_def def = throng_default_prop_def(THRONG_PROP_SLIDING);
    def.position = AT(-2, FLOOR + 0.5f, 0);
    throng_prop_id crate = add_prop(world, &def);
    throng_agent_id pusher = add_agent(world, WALKER, AT(-3, FLOOR, 0));
    WRITE(world, pusher, EXTERNAL_STEERING, throng_vec2, 1, 0);
    run_steps(world, 600);
    assert_vec3(prop_def(world, crate).position, AT(-0.5f, FLOOR + 0.5f, 0), 0.02);
    assert_ok(throng_agent_despawn(world, pusher));
    throng_instance_def layout = throng_default_instance_def();
    throng_instance corpse;
    int32_t count;
    assert_ok(throng_write_instances(world, &layout, &corpse, 1, &count, NULL));
    assert_int_equal(count, 1);
    assert_vec3(corpse.position, AT(-BODY, FLOOR, 5), 0.02);
    throng_world_destroy(world);
}

TEST(queries_find_its_walls_and_nobody_behind_them)
{
    throng_world *world = bare_world();
    add_agent(world, WALKER, AT(3, FLOOR, 0));
    const struct {
        throng_query_kind kind;
        float radius, distance;
    } cases[] = {{THRONG_QUERY_FIRST_HIT, 0, 3}, {THRONG_QUERY_ALL_HITS, 0.5f, 2.5f}, {THRONG_QUERY_SPHERE, 3.2f, 3}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        throng_query_def def = throng_default_query_def(cases[i].kind, AT(-3, FLOOR + 1, 0));
        def.to.x = 6;
        def.radius = cases[i].radius;
        def.collider_mask = 1;
        throng_hit hit = {.size = sizeof hit};
        int32_t count;
        assert_ok(throng_world_query(world, &def, &hit, 1, &count, NULL));
        assert_true(count == 1 && hit.what.kind == THRONG_KIND_NONE);
        assert_near(hit.distance, cases[i].distance, 0.01);
        assert_vec3(hit.point, AT(0, FLOOR + 1, 0), 0.01);
        assert_vec3(hit.normal, AT(-1, 0, 0), 0.01);
        def.to.x = -2;
        def.radius = 0.5f;
        assert_ok(throng_world_query(world, &def, &hit, 1, &count, NULL));
        assert_int_equal(count, 0);
    }
    throng_world_destroy(world);
}

TEST(a_shot_ends_on_its_floor_and_no_rebake_takes_that_away)
{
    throng_world *world = bare_world();
    assert_refused(world, throng_world_rebake(world, AT(-9, 0, -9), AT(0, 0, 0)), THRONG_ERROR_STATE, "colliders");
    run_steps(world, 2);
    throng_shot_def shot = throng_default_shot_def(AT(-7, FLOOR + 1, -2), AT(0, -1, -5));
    shot.weapon.speed = 20;
    assert_ok(throng_world_fire(world, &shot, NULL));
    for (int step = 0; step < 60 && !EVENTS(world, impacts).count; step++) run_steps(world, 1);
    assert_vec3(EVENT(world, impacts, impact, 0)->point, AT(-7, FLOOR, -7), 0.02);
    assert_vec3(EVENT(world, impacts, impact, 0)->normal, AT(0, 1, 0), 0);
    throng_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_player_stands_on_it_and_slides_along_its_walls_in_a_jump_too),
        cmocka_unit_test(a_corpse_and_a_crate_stop_at_its_walls),
        cmocka_unit_test(queries_find_its_walls_and_nobody_behind_them),
        cmocka_unit_test(a_shot_ends_on_its_floor_and_no_rebake_takes_that_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
