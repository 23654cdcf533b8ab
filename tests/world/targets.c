// The calls on targets.
#include "support/fixture.h"

static throng_target_state state_of(const throng_world *world, throng_target_id target)
{
    throng_target_state state = {.size = sizeof state};
    assert_ok(throng_target_get_state(world, target, &state, NULL));
    return state;
}

TEST(removing_a_target_frees_its_agents_at_once)
{
    throng_world *world = small_world(1);
    throng_target_id near = add_prey(world, 10, 0), far = add_prey(world, -20, 0);
    throng_agent_id agent = add_walker(world, 0, 0);
    run_steps(world, 10);
    assert_true(SAME_ID(target_field(world, agent, THRONG_AGENT_TARGET), near));
    assert_ok(throng_agent_write(world, agent, THRONG_AGENT_TARGET_OVERRIDE, &far));
    assert_true(SAME_ID(target_field(world, agent, THRONG_AGENT_TARGET), far));
    assert_int_equal(int_field(world, agent, THRONG_AGENT_STATE), THRONG_STATE_APPROACHING);

    assert_ok(throng_target_destroy(world, far));
    throng_target_id successor = add_prey(world, -900, 0);
    assert_int_equal(successor.index, far.index);
    assert_int_equal(target_field(world, agent, THRONG_AGENT_TARGET).generation, 0);
    assert_int_equal(target_field(world, agent, THRONG_AGENT_TARGET_OVERRIDE).generation, 0);
    assert_int_equal(int_field(world, agent, THRONG_AGENT_STATE), THRONG_STATE_IDLE);
    assert_int_equal(stats_of(world).active_targets, 1);
    run_steps(world, 1);
    assert_true(SAME_ID(target_field(world, agent, THRONG_AGENT_TARGET), near));
    throng_world_destroy(world);
}

TEST(stale_ids_and_wrong_values_are_refused)
{
    throng_world *world = small_world(1);
    throng_target_id gone = add_prey(world, 0, 0), live = add_prey(world, 0, 0);
    assert_ok(throng_target_destroy(world, gone));
    throng_target_def def = throng_default_target_def();
    const throng_vec3 origin = {0}, too_far = {0, 0, 1e5f};
    const throng_status wrong = THRONG_ERROR_ARGUMENT, stale = THRONG_ERROR_STALE_ID;
    assert_refused(world, throng_target_destroy(world, gone), stale, "index 0, generation 1");
    assert_refused(world, throng_target_set(world, gone, &def), stale, "target");
    assert_refused(world, throng_target_set_position(world, gone, origin), stale, "target");
    assert_refused(world, throng_target_set_motion(world, (throng_target_id){0}, origin, origin, 0), stale, "target");
    assert_int_equal(throng_target_get(world, gone, &def, NULL), stale);
    assert_refused(world, throng_target_set_position(world, live, too_far), wrong, "position is 100000");
    assert_refused(world, throng_target_set_motion(world, live, origin, too_far, 0), wrong, "velocity is 100000");
    assert_refused(world, throng_target_set_motion(world, live, origin, origin, NAN), wrong, "yaw is");
    def.layer = 32;
    assert_refused(world, throng_target_create(world, &def, &gone), wrong, "layer is 32");
    assert_int_equal(gone.generation, 0);
    throng_readout readout = {.size = sizeof readout};
    throng_error error;
    assert_error(throng_target_get_readout(world, live, &readout, &error), THRONG_ERROR_STATE, &error,
                 "readout.enabled");
    throng_world_destroy(world);
}

TEST(velocity_is_derived_unless_given)
{
    throng_world *world = small_world(1);
    throng_target_id prey = add_prey(world, 0, 0);
    for (int step = 1; step <= 5; step++) {
        assert_ok(throng_target_set_position(world, prey, (throng_vec3){0.1f * (float)step, 0, 0}));
        run_steps(world, 1);
    }
    assert_near(state_of(world, prey).velocity.x, 6, 1e-3);
    assert_ok(throng_target_set_motion(world, prey, (throng_vec3){1, 0, 0}, (throng_vec3){0, 0, -2}, 1.5f));
    run_steps(world, 30);
    assert_near(state_of(world, prey).velocity.z, -2, 0);
    assert_ok(throng_target_set_position(world, prey, (throng_vec3){1, 0, 0}));
    run_steps(world, 30);
    assert_near(state_of(world, prey).velocity.z, 0, 0);

    throng_target_def def = throng_default_target_def();
    assert_ok(throng_target_get(world, prey, &def, NULL));
    assert_true(def.position.x == 1 && def.yaw == 1.5f);
    def.position.x = 2;
    assert_ok(throng_target_set(world, prey, &def));
    run_steps(world, 1);
    assert_near(state_of(world, prey).velocity.x, 0, 0);
    throng_world_destroy(world);
}

TEST(any_number_are_listed_and_the_nearest_hold_the_slots)
{
    enum { COUNT = 300 };
    throng_world *world = small_world(1);
    throng_target_id ids[COUNT], listed[4] = {{0}};
    add_walker(world, 0, 0);
    for (int i = 0; i < COUNT; i++) ids[i] = add_prey(world, 2 * (float)(COUNT - i), 0);
    assert_ok(throng_target_destroy(world, ids[1]));
    assert_int_equal(throng_targets_list(world, listed, 3), COUNT - 1);
    assert_true(SAME_ID(listed[0], ids[0]) && SAME_ID(listed[2], ids[3]) && listed[3].generation == 0);
    const int32_t slot_counts[] = {8, THRONG_MAX_ACTIVE_TARGETS, 2};
    for (int round = 0; round < COUNT_OF(slot_counts); round++) {
        SET(world, targeting.max_active_targets, slot_counts[round]);
        run_steps(world, 1);
        assert_int_equal(stats_of(world).active_targets, slot_counts[round]);
        for (int i = 2; i < COUNT; i++)
            assert_int_equal(state_of(world, ids[i]).slot >= 0, i >= COUNT - slot_counts[round]);
    }
    throng_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(removing_a_target_frees_its_agents_at_once),
        cmocka_unit_test(stale_ids_and_wrong_values_are_refused),
        cmocka_unit_test(velocity_is_derived_unless_given),
        cmocka_unit_test(any_number_are_listed_and_the_nearest_hold_the_slots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
