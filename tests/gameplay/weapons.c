// Hitscan, projectiles and turrets.
#include "gameplay/common.h"

static throng_shot_def shot_along_x(float speed)
{
    throng_shot_def shot = throng_default_shot_def(AT(-5, 1, 0), AT(2, 0, 0));
    shot.weapon.speed = speed;
    return shot;
}

static int32_t in_flight(const throng_world *world)
{
    return throng_world_list(world, THRONG_KIND_PROJECTILE, NULL, 0);
}

TEST(hitscan_hits_the_first_body_in_its_mask_and_its_range_at_once)
{
    throng_world *world = dummy_world(4);
    throng_archetype_def ally = dummy_def();
    ally.layer = 1;
    throng_agent_id owner = add_walker(world, -5, 0), spared = add_agent(world, add_kind(world, &ally), AT(-2, 0, 0)),
                    first = add_walker(world, 0, 0), second = add_walker(world, 2, 0);
    throng_shot_def shot = shot_along_x(0);
    shot.owner = throng_agent_ref(owner);
    shot.weapon.hurt_mask = 1;
    assert_ok(throng_world_fire(world, &shot, NULL));
    shot.weapon.range = 4.5f;
    assert_ok(throng_world_fire(world, &shot, NULL));
    assert_near(health_of(world, first), 90, 0);
    assert_near(health_of(world, owner) + health_of(world, spared) + health_of(world, second), 3 * WHOLE, 0);
    run_steps(world, 1);
    assert_names(EVENT(world, damage, damage, 0)->owner, AGENT, owner);
    assert_names(EVENT(world, impacts, impact, 0)->what, AGENT, first);
    assert_vec3(EVENT(world, impacts, impact, 0)->point, AT(-BODY, 1, 0), 1e-3);
    assert_int_equal(EVENT(world, impacts, impact, 1)->what.kind, THRONG_KIND_NONE);
    assert_vec3(EVENT(world, impacts, impact, 1)->point, AT(-0.5f, 1, 0), 1e-3);
    shot.direction = AT(0, 0, 0);
    assert_refused(world, throng_world_fire(world, &shot, NULL), THRONG_ERROR_ARGUMENT, "direction");
    throng_world_destroy(world);
}

TEST(a_hitbox_scales_the_damage_and_is_named)
{
    throng_world *world = small_world(1);
    throng_archetype_def def = dummy_def();
    def.hitboxes[1] = (throng_hitbox){6, {0, 1, 0}, 0.1f, .damage_factor = 10};
    add_agent(world, add_kind(world, &def), AT(0, 0, 0));
    throng_shot_def shot = shot_along_x(0);
    assert_ok(throng_world_fire(world, &shot, NULL));
    assert_near(damage_in(world, 1), WHOLE, 0);
    assert_true(EVENT(world, damage, damage, 0)->hitbox == 6 && EVENT(world, deaths, death, 0)->hitbox == 6);
    throng_world_destroy(world);
}

TEST(a_shot_pierces_so_many_bodies_and_hits_each_once_at_any_speed)
{
    const float speeds[] = {0, 4, 60, 5000};
    for (int i = 0; i < COUNT_OF(speeds); i++) {
        throng_world *world = dummy_world(5);
        throng_agent_id ids[5];
        add_walkers(world, 0, 0, 5, ids);
        throng_shot_def shot = shot_along_x(speeds[i]);
        shot.weapon.pierce = 2;
        assert_ok(throng_world_fire(world, &shot, NULL));
        run_steps(world, 150);
        for (int body = 0; body < 5; body++) assert_near(health_of(world, ids[body]), body < 3 ? 90 : WHOLE, 0);
        assert_int_equal(in_flight(world), 0);
        throng_world_destroy(world);
    }
}

TEST(a_wide_slow_shot_hits_each_of_a_crowd_once)
{
    for (int runs = 0; runs < 2; runs++) {
        throng_world *world = runs ? small_world(100) : dummy_world(100);
        add_prey(world, -200, 0);
        throng_agent_id *ids = add_block(world, AT(8, 0, -2), 100, 20, 1);
        throng_shot_def shot = shot_along_x(15);
        shot.from.y = 1.5f;
        shot.weapon.radius = 6;
        shot.weapon.pierce = 1000;
        assert_ok(throng_world_fire(world, &shot, NULL));
        run_steps(world, 180);
        for (int i = 0; i < 100; i++) assert_near(health_of(world, ids[i]), 90, 0);
        free(ids);
        throng_world_destroy(world);
    }
}

TEST(a_projectile_flies_for_its_lifetime_and_can_be_read)
{
    throng_world *world = dummy_world(1);
    throng_shot_def shot = shot_along_x(10);
    shot.weapon.lifetime = 1;
    throng_projectile_id id;
    assert_ok(throng_world_fire(world, &shot, &id));
    assert_ok(throng_world_fire(world, &shot, NULL));
    run_steps(world, 59);
    throng_projectile read = {.size = sizeof read};
    int32_t count;
    assert_int_equal(throng_projectiles_read(world, &read, 1, &count, NULL), THRONG_PARTIAL);
    assert_true(count == 2 && SAME_ID(read.id, id));
    assert_vec3(read.position, AT(5 - 10 * STEP, 1, 0), 1e-3);
    run_steps(world, 1);
    assert_true(in_flight(world) == 0 && EVENTS(world, impacts).count == 2);
    throng_world_destroy(world);
}

TEST(a_shell_falls_to_the_ground_and_bursts_there)
{
    throng_world *world = dummy_world(2);
    throng_agent_id near = add_walker(world, 0, 2), far = add_walker(world, 0, -4);
    throng_shot_def shot = shot_along_x(10);
    shot.weapon.gravity = 8;
    shot.weapon.blast_radius = 3;
    shot.weapon.blast_falloff = 0;
    assert_ok(throng_world_fire(world, &shot, NULL));
    while (in_flight(world)) run_steps(world, 1);
    assert_vec3(EVENT(world, impacts, impact, 0)->point, AT(0, 0, 0), 0.01);
    assert_true(health_of(world, near) == 90 && health_of(world, far) == WHOLE);
    throng_world_destroy(world);
}

TEST(one_mask_says_what_a_shot_hurts_and_another_what_stops_it)
{
    throng_world *world = dummy_world(1);
    add_wall(world, -2);
    throng_target_id prey = add_prey(world, 0, 0);
    throng_shot_def shot = shot_along_x(0);
    for (int variant = 0; variant < 4; variant++) {
        shot.weapon.stop_mask = variant & 1 ? 2 : 1;
        shot.weapon.target_mask = variant & 2 ? 1 : 2;
        assert_ok(throng_world_fire(world, &shot, NULL));
        assert_near(damage_in(world, 1), variant == 3 ? 10 : 0, 0);
    }
    assert_names(EVENT(world, damage, damage, 0)->victim, TARGET, prey);
    throng_world_destroy(world);
}

static throng_turret_id add_turret(throng_world *world, throng_turret_def def)
{
    throng_turret_id turret;
    def.position.y = 1;
    assert_ok(throng_turret_create(world, &def, &turret));
    return turret;
}

TEST(a_turret_fires_at_its_interval_at_the_nearest_agent_in_sight_and_in_range)
{
    throng_world *world = dummy_world(32);
    add_wall(world, 1);
    // More agents are hidden than the turret's first search covers.
    add_walkers(world, 2, 0, 20, NULL);
    throng_agent_id nearest = add_walker(world, 0, 14), next = add_walker(world, -15, 0),
                    far = add_walker(world, 0, -21);
    throng_turret_def def = throng_default_turret_def();
    def.weapon.range = 20;
    def.weapon.damage.amount = 50;
    throng_turret_id turret = add_turret(world, def);
    for (int step = 0; step < 180; step++) {
        run_steps(world, 1);
        assert_int_equal(EVENTS(world, attacks).count, step % 30 == 0 && step < 120);
        if (!EVENTS(world, attacks).count) continue;
        assert_names(EVENT(world, damage, damage, 0)->victim, AGENT, step < 60 ? nearest : next);
        assert_names(EVENT(world, damage, damage, 0)->owner, TURRET, turret);
    }
    assert_near(health_of(world, far), WHOLE, 0);
    throng_world_destroy(world);
}

TEST(a_turret_leads_a_runner_and_allows_for_gravity)
{
    throng_world *world = small_world(1);
    add_prey(world, 30, 12);
    throng_agent_id runner = add_walker(world, -8, 12);
    run_steps(world, 90);
    throng_turret_def def = throng_default_turret_def();
    def.weapon.speed = 20;
    def.weapon.gravity = 5;
    def.interval = 10;
    add_turret(world, def);
    run_steps(world, 60);
    assert_near(health_of(world, runner), 90, 0);
    throng_world_destroy(world);
}

TEST(a_turret_rides_its_carrier_spares_it_and_goes_with_it)
{
    throng_world *world = dummy_world(2);
    throng_agent_id carrier = add_walker(world, 100, 0), victim = add_walker(world, 105, 0);
    throng_turret_def def = throng_default_turret_def();
    def.carrier = throng_agent_ref(carrier);
    def.enabled = false;
    throng_turret_id turret = add_turret(world, def);
    assert_near(damage_in(world, 10), 0, 0);
    assert_ok(throng_turret_get(world, turret, &def, NULL));
    def.enabled = true;
    assert_ok(throng_turret_set(world, turret, &def));
    run_steps(world, 1);
    assert_true(health_of(world, carrier) == WHOLE && health_of(world, victim) == 90);
    assert_names(EVENT(world, damage, damage, 0)->owner, AGENT, carrier);
    assert_ok(throng_agent_despawn(world, carrier));
    run_steps(world, 1);
    assert_refused(world, throng_turret_destroy(world, turret), THRONG_ERROR_STALE_ID, "turret");
    assert_refused(world, throng_turret_create(world, &def, NULL), THRONG_ERROR_STALE_ID, "carrier");
    throng_world_destroy(world);
}

TEST(shots_hit_once_those_whom_they_knock_ahead_of_themselves_across_a_snapshot_too)
{
    throng_world *world = dummy_world(40);
    throng_agent_id *ids = add_block(world, AT(0, 0, -20), 40, 1, 1);
    throng_shot_def shot = shot_along_x(10);
    shot.from.x = -31;
    shot.weapon.radius = 25;
    shot.weapon.pierce = 1000;
    shot.weapon.lifetime = 5;
    shot.weapon.damage.knockback = 30;
    shot.weapon.stop_mask = 0;
    assert_ok(throng_world_fire(world, &shot, NULL));
    shot.from.x -= 2;
    assert_ok(throng_world_fire(world, &shot, NULL));
    run_steps(world, 70);
    throng_snapshot *snapshot = NULL;
    assert_ok(throng_world_snapshot(world, &snapshot));
    for (int run = 0; run < 2; run++) {
        assert_ok(throng_world_restore(world, snapshot));
        run_steps(world, 240);
        for (int i = 0; i < 40; i++) assert_near(health_of(world, ids[i]), 80, 0);
    }
    free(ids);
    throng_snapshot_destroy(snapshot);
    throng_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hitscan_hits_the_first_body_in_its_mask_and_its_range_at_once),
        cmocka_unit_test(a_hitbox_scales_the_damage_and_is_named),
        cmocka_unit_test(a_shot_pierces_so_many_bodies_and_hits_each_once_at_any_speed),
        cmocka_unit_test(a_wide_slow_shot_hits_each_of_a_crowd_once),
        cmocka_unit_test(a_projectile_flies_for_its_lifetime_and_can_be_read),
        cmocka_unit_test(a_shell_falls_to_the_ground_and_bursts_there),
        cmocka_unit_test(one_mask_says_what_a_shot_hurts_and_another_what_stops_it),
        cmocka_unit_test(a_turret_fires_at_its_interval_at_the_nearest_agent_in_sight_and_in_range),
        cmocka_unit_test(a_turret_leads_a_runner_and_allows_for_gravity),
        cmocka_unit_test(a_turret_rides_its_carrier_spares_it_and_goes_with_it),
        cmocka_unit_test(shots_hit_once_those_whom_they_knock_ahead_of_themselves_across_a_snapshot_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
