// Bodies among colliders: blocking, moving colliders, ground, falling, flying and stacking.
#include "behaviours/common.h"

// An agent that the game steers along +X.
static int spawn_runner(rig *rig, point at, bool flying)
{
    throng_archetype_def def = inert_archetype();
    def.flying = flying;
    int agent = spawn_one(rig, &def, at);
    steer(rig, agent, 1, 0);
    return agent;
}

static void move_to(rig *rig, throng_collider_id collider, double x, double y)
{
    rig_must(rig, throng_world_move_collider(rig->world, collider, (throng_vec3){(float)x, (float)y, 0},
                                             throng_quat_of_yaw(0)));
}

TEST(each_shape_blocks_unless_it_is_a_trigger_or_masked)
{
    for (int trial = 0; trial < 9; trial++) {
        rig *rig = rig_open();
        throng_collider_def def = throng_default_collider_def(trial % 3);
        def.trigger = trial / 3 == 1;
        def.layer = trial / 3;
        rig->settings.obstacle_blocking.mask = rig->settings.grounding.mask = 3;
        rig_apply_settings(rig);
        rig_collider(rig, def, ORIGIN, 1);
        int agent = spawn_runner(rig, (point){-3, 0}, false);
        rig_run(rig, 2);
        if (trial < 3)
            assert_about(rig->agents[agent].at.x, -0.9, 0.02);
        else
            assert_at_least(rig->agents[agent].at.x, 2);
        rig_close(rig);
    }
}

TEST(the_query_interval_changes_no_result)
{
    uint64_t outcomes[3] = {0};
    for (int trial = 0; trial < 3; trial++) {
        rig *rig = rig_open();
        rig->settings.obstacle_blocking.query_interval = (int[]){1, 4, 60}[trial];
        rig_apply_settings(rig);
        for (int i = 0; i < 6; i++) rig_box(rig, (box){3 * i, i - 3, 3 * i + 0.05, i - 1}, 0, 2);
        throng_collider_id sweeper = rig_box(rig, (box){-1, -1, 1, 1}, 0, 2);
        rig_prey(rig, (point){25, 0});
        rig_spawn_square(rig, rig_people(rig, NO_TARGET), (point){-6, 0}, 36);
        for (int step = 0; step < 400; step++) {
            if (step % 100 < 30) move_to(rig, sweeper, 20 - 0.05 * step, 1);
            rig_step(rig);
        }
        for (int i = 0; i < rig->count; i++)
            outcomes[trial] =
                outcomes[trial] * 31 + (uint64_t)llround(65536 * (rig->agents[i].at.x + 3 * rig->agents[i].at.z));
        rig_close(rig);
    }
    assert_true(outcomes[0] == outcomes[1] && outcomes[0] == outcomes[2]);
}

TEST(nor_does_it_under_a_gentle_slope)
{
    double ends[2];
    for (int trial = 0; trial < 2; trial++) {
        rig *rig = rig_open();
        rig->settings.obstacle_blocking.query_interval = trial ? 8 : 1;
        rig->settings.grounding.floor = THRONG_FLOOR_ON;
        rig_apply_settings(rig);
        rig_ramp(rig, (box){-5, -20, 35, 20}, 1, 0);
        int agent = spawn_runner(rig, (point){5, 15}, false);
        rig_run(rig, 6);
        ends[trial] = rig->agents[agent].at.x;
        rig_close(rig);
    }
    assert_about(ends[1], ends[0], 0);
    assert_about(ends[0], 14.16, 0.02);
}

TEST(a_mover_sweeps_an_agent_along_and_crushes_it_once_at_a_wall)
{
    for (int baked = 0; baked < 2; baked++) {
        rig *rig = rig_open();
        rig_box(rig, (box){10, -9, 10.05, 9}, 0, 3);
        if (baked) rig_bake(rig);
        throng_collider_id plough = rig_box(rig, (box){-2.05, -5, -1.95, 5}, 0, 2);
        throng_archetype_def def = inert_archetype();
        int agent = spawn_one(rig, &def, ORIGIN);
        // Further in a step than the body is wide.
        for (int step = 0; step < 10; step++) {
            move_to(rig, plough, step - 1, 1);
            rig_step(rig);
        }
        assert_about(rig->agents[agent].at.x, 8.45, 0.02);
        assert_int_equal(rig->agents[agent].mishaps, 0);
        for (int step = 0; step < 17; step++) {
            move_to(rig, plough, 8 + 0.1 * step, 1);
            rig_step(rig);
            assert_at_most(rig->agents[agent].at.x, 9.6 + 0.4 * WALL_TOLERANCE);
        }
        assert_int_equal(rig->agents[agent].mishaps, 1);
        rig_close(rig);
    }
}

TEST(steps_and_slopes_are_climbed_up_to_their_limits)
{
    for (int baked = 0; baked < 2; baked++) {
        rig *rig = rig_open();
        rig_box(rig, (box){-9, -5, 19, 35}, -1, 0);
        rig_box(rig, (box){0, -3, 9, 3}, 0, 0.45);
        rig_box(rig, (box){0, 7, 9, 13}, 0, 0.6);
        rig_ramp(rig, (box){0, 17, 9, 23}, 0, 7);
        rig_ramp(rig, (box){0, 27, 9, 33}, 0, 12);
        if (baked) rig_bake(rig);
        for (int lane = 0; lane < 4; lane++) spawn_runner(rig, (point){-2, 10 * lane}, false);
        rig_run(rig, 2);
        const watched *agents = rig->agents;
        assert_about(agents[0].height, 0.45, 0.01);
        assert_about(agents[1].at.x, -0.4, 0.06);
        assert_at_least(agents[2].at.x, 3);
        assert_about(agents[2].height, agents[2].at.x * 7 / 9, 0.02);
        assert_at_most(agents[3].height, 0.5);
        rig_close(rig);
    }
}

TEST(one_that_walks_off_an_edge_lands_or_reaches_the_kill_height)
{
    rig *rig = rig_open();
    rig->settings.grounding.kill_height = -20;
    rig_apply_settings(rig);
    rig_box(rig, (box){-5, -3, 0, 13}, 3, 4);
    rig_box(rig, (box){0, -3, 50, 3}, -1, 0);
    rig->height = 4;
    int lands = spawn_runner(rig, (point){-1, 0}, false), falls = spawn_runner(rig, (point){-1, 10}, false);
    int flies = spawn_runner(rig, (point){-1, 12}, true);
    rig_run(rig, 1);
    assert_true(rig_int(rig, lands, THRONG_AGENT_ALOFT));
    assert_between(rig->agents[lands].height, 1, 3.5);
    rig_run(rig, 4);
    assert_about(rig->agents[lands].height, 0, 1e-4);
    assert_false(rig_int(rig, lands, THRONG_AGENT_ALOFT));
    assert_about(rig->agents[falls].height, -20, 1e-4);
    assert_about(rig->agents[flies].height, 4, 1e-4);
    assert_true(rig->agents[lands].mishaps == 0 && rig->agents[falls].mishaps == 1);
    rig_close(rig);
}

TEST(a_flyer_passes_over_a_low_wall_and_not_through_a_high_one)
{
    rig *rig = rig_open();
    rig_box(rig, (box){0, -9, 1, 9}, 0, 2);
    rig_box(rig, (box){5, -9, 6, 9}, 0, 9);
    rig_bake(rig);
    rig->height = 3;
    int agent = spawn_runner(rig, (point){-3, 0}, true);
    rig_run(rig, 4);
    assert_about(rig->agents[agent].at.x, 4.6, 0.02);
    assert_about(rig->agents[agent].height, 3, 1e-4);
    rig_close(rig);
}

TEST(the_source_of_height_decides_whether_unbaked_ground_counts)
{
    const double expected[] = {[THRONG_HEIGHT_SURFACE] = 0, [THRONG_HEIGHT_PROBE] = 0.3, [THRONG_HEIGHT_REFINED] = 0.3};
    for (throng_height_source source = 0; source < COUNT_OF(expected); source++) {
        rig *rig = rig_open();
        rig->settings.grounding.source = source;
        rig_apply_settings(rig);
        rig_box(rig, (box){-9, -9, 9, 9}, -1, 0);
        rig_bake(rig);
        rig_box(rig, (box){0, -2, 8, 2}, 0, 0.3);
        int agent = spawn_runner(rig, (point){-2, 0}, false);
        rig_run(rig, 1.5);
        assert_about(rig->agents[agent].height, expected[source], 1e-3);
        rig_close(rig);
    }
}

TEST(baked_layers_leave_the_obstacle_mask_while_the_surface_holds_bodies)
{
    rig *rig = rig_open();
    rig_box(rig, (box){0, 0, 1, 1}, 0, 3);
    assert_int_equal(throng_world_effective_obstacle_mask(rig->world), UINT32_MAX);
    throng_bake_def bake = throng_default_bake_def();
    bake.walkable_mask = 1;
    bake.unwalkable_mask = 4;
    rig_must(rig, throng_world_bake(rig->world, &bake));
    assert_int_equal(throng_world_effective_obstacle_mask(rig->world), ~5u);
    rig->settings.navigation.enforce_cell_boundaries = false;
    rig_apply_settings(rig);
    assert_int_equal(throng_world_effective_obstacle_mask(rig->world), UINT32_MAX);
    rig_close(rig);
}

TEST(a_horde_spills_over_a_wall_only_with_stacking)
{
    for (int trial = 0; trial < 4; trial++) {
        rig *rig = rig_open();
        rig->settings.stacking.enabled = trial % 2;
        rig_apply_settings(rig);
        rig_box(rig, (box){-25, -25, 25, 25}, -1, 0);
        rig_box(rig, (box){0, -25, 1, 25}, 0, 4);
        if (trial / 2) rig_bake(rig);
        rig_prey(rig, (point){10, 0});
        group horde = rig_spawn_square(rig, rig_people(rig, NO_TARGET), (point){-12, 0}, 200);
        rig_run(rig, 30);
        int over = 0;
        FOR_EACH(i, horde) over += rig->agents[i].at.x > 1.3 && rig->agents[i].height < 4;
        assert_between(over, trial % 2 ? 50 : 0, trial % 2 ? 200 : 0);
        rig_close(rig);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_blocks_unless_it_is_a_trigger_or_masked),
        cmocka_unit_test(the_query_interval_changes_no_result),
        cmocka_unit_test(nor_does_it_under_a_gentle_slope),
        cmocka_unit_test(a_mover_sweeps_an_agent_along_and_crushes_it_once_at_a_wall),
        cmocka_unit_test(steps_and_slopes_are_climbed_up_to_their_limits),
        cmocka_unit_test(one_that_walks_off_an_edge_lands_or_reaches_the_kill_height),
        cmocka_unit_test(a_flyer_passes_over_a_low_wall_and_not_through_a_high_one),
        cmocka_unit_test(the_source_of_height_decides_whether_unbaked_ground_counts),
        cmocka_unit_test(baked_layers_leave_the_obstacle_mask_while_the_surface_holds_bodies),
        cmocka_unit_test(a_horde_spills_over_a_wall_only_with_stacking),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
