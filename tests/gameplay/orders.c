// Move orders, noises, and targets that are boxes or that stand in groups.
#include "gameplay/order_support.h"

TEST(orders_to_one_place_are_one_which_leads_round_walls_and_ends_when_all_have_arrived)
{
    enum { COUNT = 30 };
    throng_world *world = calm_world(COUNT);
    SET(world, events.arrivals, true);
    add_courtyard(world, 0);
    throng_agent_id ids[COUNT];
    add_walkers(world, 5, 1, COUNT, ids);
    throng_order_id order = order_to(world, ids, 10, AT(10, 0, 16)),
                    again = order_to(world, ids + 10, COUNT - 10, AT(10, 0, 16));
    assert_true(SAME_ID(order, again) && order_count(world) == 1);
    int32_t arrivals = 0;
    for (int step = 0; step < 1200; step++) {
        run_steps(world, 1);
        if (step == 30) assert_why(world, ids[COUNT - 1], "order");
        for (int32_t i = 0; i < EVENTS(world, arrivals).count; i++, arrivals++)
            assert_true(SAME_ID(EVENT(world, arrivals, arrival, i)->order, order));
    }
    assert_int_equal(arrivals, COUNT);
    assert_int_equal(order_count(world), 0);
    for (int i = 0; i < COUNT; i++) assert_true(apart(position_of(world, ids[i]), AT(10, 0, 16)) < 4.5f);
    throng_world_destroy(world);
}

TEST(the_field_of_an_order_takes_far_less_of_a_large_map_than_that_of_a_target)
{
    int64_t grown[2];
    for (int is_target = 0; is_target < 2; is_target++) {
        throng_world *world = calm_world(1);
        add_field(world, AT(0, 0, 0), 512, 512);
        bake(world);
        throng_agent_id agent = add_walker(world, 5, 5);
        run_steps(world, 1);
        grown[is_target] = -(int64_t)stats_of(world).memory_bytes;
        if (is_target)
            add_destination(world, 60, 5);
        else
            order_to(world, &agent, 1, AT(60, 0, 5));
        run_steps(world, 120);
        grown[is_target] += (int64_t)stats_of(world).memory_bytes;
        assert_true(apart(position_of(world, agent), AT(5, 0, 5)) > 3);
        throng_world_destroy(world);
    }
    assert_that(grown[0] * 5 < grown[1], "they took %g and %g bytes", (double)grown[0], (double)grown[1]);
}

TEST(five_thousand_units_with_an_order_each_all_arrive_and_new_indices_are_then_low_again)
{
    enum { ABREAST = 100, COUNT = 50 * ABREAST };
    throng_world *world = calm_world(COUNT);
    add_field(world, AT(0, 0, 0), 310, 160);
    // One rank has to find the gaps in a wall, and comes out among the others.
    for (int x = 0; x < 300; x += 12) add_box(world, AT((float)x + 3, 0, 78), AT((float)x + 12, 3, 78.5f));
    bake(world);
    throng_agent_id *ids = add_block(world, AT(2, 0, 1), COUNT, ABREAST, 3);
    throng_vec3 *goals = calloc(COUNT, sizeof *goals);
    for (int i = 0; i < COUNT; i++) {
        goals[i] = vec3_add(position_of(world, ids[i]), AT(4, 0, 4.5f));
        assert_int_equal(order_to(world, ids + i, 1, goals[i]).index, i);
    }
    assert_int_equal(order_of(world, ids[COUNT - 1]).index, COUNT - 1);
    order_log log = {0};
    while (order_count(world) && log.steps < 1800) run_orders(world, &log, 1);
    assert_int_equal(log.outcomes[THRONG_ORDER_DONE], COUNT);
    for (int i = 0; i < COUNT; i++) assert_near(apart(position_of(world, ids[i]), goals[i]), 0, 1);
    for (int i = 0; i < THRONG_MAX_ORDERS; i++)
        assert_true(order_to(world, ids + i, 1, goals[i + 1]).index < THRONG_MAX_ORDERS);
    free(goals);
    free(ids);
    throng_world_destroy(world);
}

TEST(an_order_past_the_limit_is_refused)
{
    throng_world *world = calm_world(1);
    throng_agent_id agent = add_walker(world, 0, 0);
    throng_order_def def = throng_default_order_def(AT(50, 0, 0));
    def.queue = true;
    for (int i = 0; i < THRONG_ORDER_LIMIT; i++) assert_ok(throng_agents_order(world, &agent, 0, 1, &def, NULL));
    assert_refused(world, throng_agents_order(world, &agent, 0, 1, &def, NULL), THRONG_ERROR_LIMIT, "65536 orders");
    assert_int_equal(intent_of(world, agent).queued_orders, THRONG_ORDER_LIMIT - 1);
    throng_world_destroy(world);
}

TEST(an_order_outranks_prey_until_it_is_cancelled_and_may_forbid_fighting)
{
    throng_world *world = calm_world(2);
    throng_archetype_def def = throng_default_archetype_def();
    def.attack.hostile_mask = 1;
    def.layer = 1;
    throng_agent_id soldier = add_agent(world, add_kind(world, &def), AT(0, 0, 0));
    WRITE(world, add_walker(world, 2, 2), SPEED_MULTIPLIER, float, 0);
    add_prey(world, -5, 0);
    throng_order_def march = throng_default_order_def(AT(90, 0, 0));
    march.engage = false;
    assert_ok(throng_agents_order(world, &soldier, 0, 1, &march, NULL));
    run_steps(world, 600);
    float farthest = position_of(world, soldier).x;
    assert_true(farthest > 25);
    WRITE(world, soldier, ORDER, throng_order_id, 0);
    run_steps(world, 180);
    assert_true(position_of(world, soldier).x < farthest - 4 && order_count(world) == 0);
    throng_world_destroy(world);
}

TEST(a_noise_draws_those_who_hear_it_for_its_duration)
{
    throng_world *world = calm_world(4);
    add_courtyard(world, 0);
    throng_agent_id near = add_walker(world, 10, 6), far = add_walker(world, 1, 1), guard = add_walker(world, 3, 15);
    WRITE(world, guard, HOLD_POSITION, throng_bool, true);
    run_steps(world, 200);
    throng_noise_def def = throng_default_noise_def(AT(10, 0, 15), 10);
    assert_ok(throng_world_make_noise(world, &def));
    assert_near(float_field(world, guard, THRONG_AGENT_AWARENESS), 1, 0);
    run_steps(world, 30);
    assert_why(world, near, "noise");
    run_steps(world, 420);
    assert_true(apart(position_of(world, near), def.position) < 2 && order_count(world) == 1);
    assert_vec3(position_of(world, far), AT(1, 0, 1), 0.01);
    assert_vec3(position_of(world, guard), AT(3, 0, 15), 0.01);
    run_steps(world, 180);
    assert_int_equal(order_count(world), 0);
    throng_world_destroy(world);
}

TEST(only_a_decoy_draws_one_that_sees_its_prey)
{
    for (int distracts = 0; distracts < 2; distracts++) {
        throng_world *world = calm_world(1);
        throng_agent_id agent = add_walker(world, 0, 0);
        add_prey(world, 15, 0);
        run_steps(world, 30);
        throng_noise_def def = throng_default_noise_def(AT(-10, 0, 0), 30);
        def.distracts = distracts;
        assert_ok(throng_world_make_noise(world, &def));
        run_steps(world, 180);
        assert_int_equal(position_of(world, agent).x < 0, distracts);
        throng_world_destroy(world);
    }
}

TEST(written_awareness_sends_an_agent_after_prey_that_it_cannot_see)
{
    throng_world *world = small_world(1);
    throng_archetype_def def = throng_default_archetype_def();
    def.behaviour.idle.enabled = false;
    def.behaviour.awareness.sight_distance = 5;
    throng_agent_id agent = add_agent(world, add_kind(world, &def), AT(0, 0, 0));
    add_prey(world, 40, 0);
    run_steps(world, 300);
    float before = position_of(world, agent).x;
    assert_near(before, 0, 0.1);
    WRITE(world, agent, AWARENESS, float, 1);
    run_steps(world, 60);
    assert_true(position_of(world, agent).x > before + 1);
    throng_world_destroy(world);
}

TEST(a_group_takes_one_slot_and_each_goes_to_the_member_nearest_along_its_route)
{
    static const char *const rows[] = {"....................", "....................", "##################..",
                                       "....................", "...................."};
    throng_world *world = calm_world(2);
    add_rows(world, AT(0, 0, 0), rows, COUNT_OF(rows));
    bake(world);
    throng_target_def def = throng_default_target_def();
    const throng_vec3 places[] = {{2, 0, 1}, {12, 0, 4}};
    throng_target_id exits[2];
    def.destination = def.group = 1;
    for (int i = 0; i < 2; i++) {
        def.position = places[i];
        assert_ok(throng_target_create(world, &def, &exits[i]));
    }
    // Each is nearer the other exit as the crow flies.
    const throng_agent_id agents[] = {add_walker(world, 9, 1), add_walker(world, 2, 4)};
    run_steps(world, 400);
    assert_int_equal(stats_of(world).active_targets, 1);
    for (int i = 0; i < 2; i++) {
        assert_true(apart(position_of(world, agents[i]), places[i]) < 1);
        assert_true(SAME_ID(target_field(world, agents[i], THRONG_AGENT_TARGET), exits[i]));
    }

    throng_field_def field_def = throng_default_field_def();
    throng_field *field;
    throng_flow_sample sample = {.size = sizeof sample};
    assert_ok(throng_field_create(throng_world_surface(world), &field_def, &field, NULL));
    assert_ok(throng_field_build_many(field, places, 2, NULL));
    assert_ok(throng_field_sample(field, AT(2, 0, 4), &sample, NULL));
    assert_near(sample.direction.x, 1, 0.3);
    assert_near(sample.distance, 15, 5);
    throng_field_destroy(field);
    throng_world_destroy(world);
}

TEST(a_crowd_lines_the_sides_of_a_box_and_strikes_it_from_outside)
{
    enum { COUNT = 100 };
    for (int is_baked = 0; is_baked < 2; is_baked++) {
        throng_world *world = small_world(COUNT);
        throng_archetype_def def = throng_default_archetype_def();
        def.attack.swing.enabled = true;
        assert_ok(throng_archetype_set(world, WALKER, &def));
        if (is_baked) {
            add_field(world, AT(-30, 0, -30), 60, 60);
            bake(world);
        }
        throng_target_def keep = throng_default_target_def();
        keep.half_width = 6;
        keep.half_depth = 2;
        keep.radius = 0.1f;
        keep.yaw = 0.5f;
        assert_ok(throng_target_create(world, &keep, NULL));
        throng_agent_id ids[COUNT];
        add_walkers(world, -5, 12, COUNT, ids);
        assert_true(damage_in(world, 720) > 0);
        int32_t lining = 0;
        for (int i = 0; i < COUNT; i++) {
            throng_vec3 at = position_of(world, ids[i]);
            float x = at.x * cosf(0.5f) - at.z * sinf(0.5f), z = at.x * sinf(0.5f) + at.z * cosf(0.5f);
            float gap = hypotf(fmaxf(fabsf(x) - 6, 0), fmaxf(fabsf(z) - 2, 0)) - keep.radius - BODY;
            assert_true(gap > -0.1f);
            lining += gap < 0.4f;
        }
        assert_in_range(lining, 14, 45);
        throng_world_destroy(world);
    }
}

TEST(each_of_a_group_has_a_readout_of_its_own)
{
    throng_world *world = small_world(3);
    SET(world, readout.enabled, true);
    throng_target_def def = throng_default_target_def();
    def.group = 1;
    throng_target_id players[2];
    for (int i = 0; i < 2; i++) {
        def.position.x = 30 * (float)i;
        assert_ok(throng_target_create(world, &def, &players[i]));
    }
    add_walker(world, 3, 0);
    add_walker(world, 33, 0);
    add_walker(world, 27, 0);
    run_steps(world, 240);
    for (int i = 0; i < 2; i++) {
        throng_readout readout = {.size = sizeof readout};
        assert_ok(throng_target_get_readout(world, players[i], &readout, NULL));
        assert_int_equal(readout.touching, 1 + i);
    }
    throng_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(orders_to_one_place_are_one_which_leads_round_walls_and_ends_when_all_have_arrived),
        cmocka_unit_test(the_field_of_an_order_takes_far_less_of_a_large_map_than_that_of_a_target),
        cmocka_unit_test(five_thousand_units_with_an_order_each_all_arrive_and_new_indices_are_then_low_again),
        cmocka_unit_test(an_order_past_the_limit_is_refused),
        cmocka_unit_test(an_order_outranks_prey_until_it_is_cancelled_and_may_forbid_fighting),
        cmocka_unit_test(a_noise_draws_those_who_hear_it_for_its_duration),
        cmocka_unit_test(only_a_decoy_draws_one_that_sees_its_prey),
        cmocka_unit_test(written_awareness_sends_an_agent_after_prey_that_it_cannot_see),
        cmocka_unit_test(a_group_takes_one_slot_and_each_goes_to_the_member_nearest_along_its_route),
        cmocka_unit_test(a_crowd_lines_the_sides_of_a_box_and_strikes_it_from_outside),
        cmocka_unit_test(each_of_a_group_has_a_readout_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
