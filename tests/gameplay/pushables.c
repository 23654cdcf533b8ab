// Crates: pushable, sliding and kinematic.
#include "gameplay/common.h"

// A cube of 2 m, standing on the ground.
static throng_prop_def crate_at(throng_prop_kind kind, float x, float z)
{
    throng_prop_def def = throng_default_prop_def(kind);
    def.position = AT(x, 1, z);
    def.half_extents = AT(1, 1, 1);
    return def;
}

// Adds an agent that walks along +X whatever is in its way.
static throng_agent_id add_pusher(throng_world *world, float x, float z)
{
    throng_agent_id agent = add_walker(world, x, z);
    assert_ok(throng_agent_write(world, agent, THRONG_AGENT_EXTERNAL_STEERING, &(throng_vec2){1, 0}));
    return agent;
}

TEST(each_pressing_agent_adds_its_force_and_its_torque_up_to_the_cap)
{
    throng_world *world = dummy_world(3);
    throng_prop_def def = crate_at(THRONG_PROP_PUSHABLE, 0, 0);
    throng_prop_id crate = add_prop(world, &def);
    throng_agent_id pusher = add_pusher(world, -2, 0.9f);
    add_pusher(world, -2, -0.3f);
    // This agent only touches the crate.
    add_walker(world, 0, 1 + BODY);
    // The run is long enough for the agents to have gone to sleep.
    run_steps(world, 400);
    throng_prop_state state = prop_state(world, crate);
    assert_int_equal(state.pressing, 2);
    assert_near(state.force.x, 200, 1e-2);
    assert_near(state.force.z, 0, 1e-2);
    // A push along +X at +Z turns +Z toward +X.
    assert_near(state.torque, 100 * (0.9 - 0.3), 1);
    assert_near(position_of(world, pusher).x, -1 - BODY, 0.01);
    def.max_crowd_force = 50;
    assert_ok(throng_prop_set(world, crate, &def));
    run_steps(world, 1);
    assert_near(prop_state(world, crate).force.x, 50, 1e-2);
    assert_near(prop_state(world, crate).torque, state.torque / 4, 0.1);
    assert_vec3(prop_def(world, crate).position, def.position, 0);
    throng_world_destroy(world);
}

TEST(the_force_is_the_mean_over_the_steps_that_ran)
{
    throng_prop_id crate = {0};
    throng_world *worlds[2];
    for (int i = 0; i < 2; i++) {
        worlds[i] = dummy_world(1);
        throng_prop_def def = crate_at(THRONG_PROP_PUSHABLE, 0, 0);
        crate = add_prop(worlds[i], &def);
        add_pusher(worlds[i], -1.48f, 0);
    }
    float sum = 0;
    for (int step = 0; step < 4; step++) {
        run_steps(worlds[0], 1);
        sum += prop_state(worlds[0], crate).force.x;
    }
    assert_true(sum > 0 && sum < 400);
    assert_ok(throng_world_advance(worlds[1], 4 * STEP));
    assert_near(prop_state(worlds[1], crate).force.x, sum / 4, 1e-3);
    assert_ok(throng_world_advance(worlds[1], STEP / 4));
    assert_near(prop_state(worlds[1], crate).force.x, sum / 4, 1e-3);
    for (int i = 0; i < 2; i++) throng_world_destroy(worlds[i]);
}

TEST(an_agent_inside_is_moved_out_of_the_turned_box_by_at_most_its_radius_a_step)
{
    throng_world *world = dummy_world(1);
    throng_agent_id agent = add_walker(world, 0.1f, 0.1f);
    throng_prop_def def = crate_at(THRONG_PROP_KINEMATIC, 0, 0);
    def.half_extents.x = 3;
    def.yaw = PI / 4;
    add_prop(world, &def);
    for (int step = 0; step < 6; step++) {
        throng_vec3 before = position_of(world, agent);
        run_steps(world, 1);
        assert_true(apart(before, position_of(world, agent)) <= BODY + 1e-4f);
    }
    assert_vec3(position_of(world, agent), vec3_scale(AT(1, 0, 1), (1 + BODY) / sqrtf(2)), 1e-3);
    throng_world_destroy(world);
}

TEST(one_with_a_wall_at_its_back_stays_and_pushes_and_a_kinematic_prop_takes_no_force)
{
    for (throng_prop_kind kind = THRONG_PROP_PUSHABLE; kind <= THRONG_PROP_KINEMATIC; kind += 2) {
        throng_world *world = dummy_world(1);
        add_wall(world, 2);
        throng_agent_id agent = add_walker(world, 1.5f, 0);
        throng_prop_def def = crate_at(kind, 0, 0);
        throng_prop_id crate = add_prop(world, &def);
        for (int step = 0; step < 10; step++) {
            def.position.x += 0.06f;
            assert_ok(throng_prop_set(world, crate, &def));
            run_steps(world, 1);
        }
        assert_near(position_of(world, agent).x, 2 - BODY, 0.02);
        assert_near(prop_state(world, crate).force.x, kind == THRONG_PROP_PUSHABLE ? -100 : 0, 1e-2);
        throng_world_destroy(world);
    }
}

TEST(a_sliding_prop_reaches_the_speed_of_its_mass_and_drag_and_comes_to_rest)
{
    throng_world *world = dummy_world(1);
    throng_prop_def def = crate_at(THRONG_PROP_SLIDING, 0, 0);
    throng_prop_id crate = add_prop(world, &def);
    throng_agent_id pusher = add_pusher(world, -1.5f, 0);
    run_steps(world, 180);
    assert_near(prop_state(world, crate).velocity.x, def.force_per_agent / (def.mass * def.drag), 0.02);
    assert_ok(throng_agent_despawn(world, pusher));
    run_steps(world, 180);
    assert_near(prop_state(world, crate).velocity.x, 0, 0);
    throng_world_destroy(world);
}

TEST(a_pusher_keeps_pace_with_a_crate_that_gives_way)
{
    throng_world *world = dummy_world(1);
    throng_prop_def def = crate_at(THRONG_PROP_PUSHABLE, 0, 0);
    throng_prop_id crate = add_prop(world, &def);
    throng_agent_id pusher = add_pusher(world, -1.5f, 0);
    for (int step = 0; step < 120; step++) {
        def.position.x += 2 * STEP;
        assert_ok(throng_prop_set(world, crate, &def));
        run_steps(world, 1);
        if (step < 60) continue;
        assert_int_equal(prop_state(world, crate).pressing, 1);
        assert_near(vec3_field(world, pusher, THRONG_AGENT_VELOCITY).x, 2, 0.01);
    }
    throng_world_destroy(world);
}

TEST(routes_go_through_a_crate_unless_it_blocks_them)
{
    for (int blocks = 0; blocks < 2; blocks++) {
        throng_world *world = small_world(1);
        add_box(world, AT(-12, -1, -12), AT(12, 0, 12));
        bake(world);
        throng_prop_def def = crate_at(THRONG_PROP_PUSHABLE, 0, 0);
        def.half_extents.z = 4;
        def.blocks_routes = blocks;
        throng_prop_id crate = add_prop(world, &def);
        add_prey(world, 6, 0);
        throng_agent_id agent = add_walker(world, -6, 0);
        run_steps(world, 360);
        assert_int_equal(position_of(world, agent).x > 2, blocks);
        assert_int_equal(prop_state(world, crate).pressing, !blocks);
        throng_world_destroy(world);
    }
}

// The crate nearly fills a lane that ends in a wall at an X of 10, and 20 agents are caught between the two.
static void crush_in_lane(bool baked)
{
    enum { PUSHERS = 980, CAUGHT = 20, COUNT = PUSHERS + CAUGHT };
    const float half_width = 6;
    throng_world *world = small_world(COUNT);
    add_wall(world, 10);
    add_box(world, AT(-90, 0, half_width), AT(10, 3, half_width + 1));
    add_box(world, AT(-90, 0, -half_width - 1), AT(10, 3, -half_width));
    add_box(world, AT(-90, -1, -10), AT(20, 0, 10));
    if (baked) bake(world);
    throng_prop_def def = crate_at(THRONG_PROP_SLIDING, 4, 0);
    def.half_extents.z = 5.5f;
    throng_prop_id crate = add_prop(world, &def);
    free(add_block(world, AT(-74, 0, -5.25f), PUSHERS, 76, 0.85f));
    free(add_block(world, AT(7, 0, -4.5f), CAUGHT, 2, 1));
    throng_ref everyone[COUNT];
    throng_world_list(world, THRONG_KIND_AGENT, everyone, COUNT);
    for (int i = 0; i < COUNT; i++)
        assert_ok(throng_agent_write(world, throng_ref_agent(everyone[i]), THRONG_AGENT_EXTERNAL_STEERING,
                                     &(throng_vec2){i < PUSHERS ? 1.0f : 0, 0}));
    def.max_crowd_force = 1500;
    assert_ok(throng_prop_set(world, crate, &def));
    int32_t most_pressing = 0;
    for (int step = 0; step < 600; step++) {
        run_steps(world, 1);
        throng_prop_state state = prop_state(world, crate);
        assert_true(hypotf(state.force.x, state.force.z) <= def.max_crowd_force * 1.0001f);
        most_pressing = max_int(most_pressing, state.pressing);
        assert_true(prop_def(world, crate).position.x + 1 <= 10.01f);
        throng_vec3 at[COUNT];
        assert_ok(throng_agents_read(world, NULL, 0, COUNT, THRONG_AGENT_POSITION, at, sizeof *at, NULL));
        for (int i = 0; i < COUNT; i++)
            assert_that(at[i].x <= 10 - 0.9f * BODY && fabsf(at[i].z) <= half_width - 0.9f * BODY,
                        "at step %d, an agent is in a wall at %g, %g", step, at[i].x, at[i].z);
    }
    assert_true((float)most_pressing * def.force_per_agent > def.max_crowd_force);
    assert_true(prop_def(world, crate).position.x > 7);
    throng_world_destroy(world);
}

TEST(a_thousand_who_push_a_crate_at_a_wall_put_nobody_in_it_and_keep_under_the_cap)
{
    crush_in_lane(false);
    crush_in_lane(true);
}

TEST(a_wall_stops_a_sliding_prop_however_fast)
{
    throng_world *world = dummy_world(1);
    add_wall(world, 3);
    throng_prop_def def = crate_at(THRONG_PROP_SLIDING, 0, 0);
    def.mass = 0.01f;
    throng_prop_id crate = add_prop(world, &def);
    add_pusher(world, -1.5f, 0);
    run_steps(world, 120);
    assert_near(prop_def(world, crate).position.x, 2, 0.01);
    assert_int_equal(prop_state(world, crate).pressing, 1);
    throng_blow_def blow = throng_default_blow_def(1);
    assert_refused(world, throng_prop_damage(world, crate, &blow), THRONG_ERROR_STATE, "breakable");
    def.kind = THRONG_PROP_BREAKABLE;
    assert_refused(world, throng_prop_set(world, crate, &def), THRONG_ERROR_ARGUMENT, "kind");
    throng_world_destroy(world);
}

TEST(a_sliding_crate_shunts_the_next_until_one_that_is_fixed_stops_both)
{
    throng_world *world = dummy_world(2);
    throng_prop_def defs[] = {crate_at(THRONG_PROP_SLIDING, 0, 0), crate_at(THRONG_PROP_SLIDING, 3, 0.5f),
                              crate_at(THRONG_PROP_KINEMATIC, 8, 0)};
    throng_prop_id crates[3];
    for (int i = 0; i < 3; i++) crates[i] = add_prop(world, &defs[i]);
    add_pusher(world, -2, 0.45f);
    add_pusher(world, -2, -0.45f);
    for (int step = 0; step < 1500; step++) {
        run_steps(world, 1);
        for (int i = 0; i < 2; i++)
            assert_true(prop_def(world, crates[i + 1]).position.x - prop_def(world, crates[i]).position.x > 1.99f);
    }
    assert_vec3(prop_def(world, crates[0]).position, AT(4, 1, 0), 0.01);
    assert_vec3(prop_def(world, crates[1]).position, AT(6, 1, 0.5f), 0.01);
    assert_vec3(prop_def(world, crates[2]).position, defs[2].position, 0);
    throng_world_destroy(world);
}

TEST(a_thin_post_stops_a_long_prop_anywhere_along_its_side)
{
    for (int i = 0; i < 8; i++) {
        throng_world *world = dummy_world(1);
        float z = 3 + 0.11f * (float)i;
        add_box(world, AT(2, 0, z), AT(2.05f, 3, z + 0.05f));
        throng_prop_def def = crate_at(THRONG_PROP_SLIDING, 0, 0);
        def.half_extents.z = 20;
        def.mass = 5;
        throng_prop_id barrier = add_prop(world, &def);
        add_pusher(world, -1.5f, 0);
        run_steps(world, 120);
        assert_near(prop_def(world, barrier).position.x, 1.05, 0.1);
        throng_world_destroy(world);
    }
}

TEST(a_crowd_shoves_many_crates_about_and_none_enters_another)
{
    enum { SIDE = 10, CRATES = SIDE * SIDE };
    throng_world *world = dummy_world(2 * SIDE);
    throng_prop_id crates[CRATES];
    for (int i = 0; i < CRATES; i++) {
        // The crates are made in no spatial order.
        int place = i * 37 % CRATES, row = place / SIDE;
        throng_prop_def def = crate_at(THRONG_PROP_SLIDING, 2.3f * (float)(place % SIDE),
                                       2.1f * (float)row + 0.3f * (float)(place % SIDE));
        def.mass = 1;
        crates[i] = add_prop(world, &def);
    }
    for (int i = 0; i < 2 * SIDE; i++) add_pusher(world, -2, (float)i);
    run_steps(world, 300);
    int moved = 0;
    for (int i = 0; i < CRATES; i++) {
        throng_vec3 at = prop_def(world, crates[i]).position;
        moved += at.x > 2.3f * (float)(i * 37 % SIDE) + 0.1f;
        for (int j = 0; j < i; j++) {
            throng_vec3 offset = vec3_abs(vec3_sub(prop_def(world, crates[j]).position, at));
            assert_true(fmaxf(offset.x, offset.z) > 1.99f);
        }
    }
    assert_in_range(moved, CRATES / 2, CRATES);
    throng_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_pressing_agent_adds_its_force_and_its_torque_up_to_the_cap),
        cmocka_unit_test(the_force_is_the_mean_over_the_steps_that_ran),
        cmocka_unit_test(an_agent_inside_is_moved_out_of_the_turned_box_by_at_most_its_radius_a_step),
        cmocka_unit_test(one_with_a_wall_at_its_back_stays_and_pushes_and_a_kinematic_prop_takes_no_force),
        cmocka_unit_test(a_sliding_prop_reaches_the_speed_of_its_mass_and_drag_and_comes_to_rest),
        cmocka_unit_test(a_pusher_keeps_pace_with_a_crate_that_gives_way),
        cmocka_unit_test(routes_go_through_a_crate_unless_it_blocks_them),
        cmocka_unit_test(a_thousand_who_push_a_crate_at_a_wall_put_nobody_in_it_and_keep_under_the_cap),
        cmocka_unit_test(a_wall_stops_a_sliding_prop_however_fast),
        cmocka_unit_test(a_sliding_crate_shunts_the_next_until_one_that_is_fixed_stops_both),
        cmocka_unit_test(a_thin_post_stops_a_long_prop_anywhere_along_its_side),
        cmocka_unit_test(a_crowd_shoves_many_crates_about_and_none_enters_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
