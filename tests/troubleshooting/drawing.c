// "Drawing", from docs/troubleshooting.md.
#include "setup.h"

enum { CROWD = 150 };

static void draw(throng_world *world, throng_instance_def def, throng_instance *instances)
{
    int32_t count;
    assert_ok(throng_write_instances(world, &def, instances, CROWD, &count, NULL));
}

// Makes a world with one agent that runs along +X.
static throng_world *runner(throng_agent_id *agent)
{
    throng_world *world = small_world(1);
    add_prey(world, 25, 0);
    *agent = add_walker(world, 0, 0);
    run_steps(world, 90);
    return world;
}

TEST(instances_move_in_every_frame_and_positions_only_at_steps)
{
    throng_agent_id agent;
    throng_world *world = runner(&agent);
    throng_instance before, after;
    int positions_moved = 0, instances_moved = 0;
    draw(world, throng_default_instance_def(), &after);
    for (int frame = 0; frame < 40; frame++) {
        float x = position_of(world, agent).x;
        before = after;
        assert_ok(throng_world_advance(world, 1.0f / 240));
        draw(world, throng_default_instance_def(), &after);
        positions_moved += position_of(world, agent).x > x;
        instances_moved += after.position.x > before.position.x;
    }
    assert_in_range(positions_moved, 9, 10);
    assert_int_equal(instances_moved, 40);
    throng_world_destroy(world);
}

TEST(instances_change_order_and_keep_their_ids)
{
    throng_world *world = small_world(2);
    throng_agent_id standing = add_walker(world, 5, 0), passing = add_walker(world, 0, 0);
    throng_instance before[2], after[2];
    run_steps(world, 1);
    draw(world, throng_default_instance_def(), before);
    assert_ok(throng_agent_relocate(world, passing, (throng_vec3){10, 0, 0}, 1));
    run_steps(world, 1);
    draw(world, throng_default_instance_def(), after);
    assert_true(SAME_ID(before[0].id, after[1].id));
    assert_near(after[SAME_ID(after[0].id, standing) ? 0 : 1].position.x, 5, 0.5);
    throng_world_destroy(world);
}

// The sum of the changes in drawn velocity, in a crowd that presses on prey that shuffles.
static double jostling(float smoothing)
{
    throng_world *world = small_world(CROWD);
    throng_target_id prey = add_prey(world, 5, 7);
    add_walkers(world, 0, 0, CROWD, NULL);
    throng_instance_def def = throng_default_instance_def();
    def.smoothing = smoothing;
    static throng_instance instances[CROWD];
    float last_x[CROWD] = {0}, last_move[CROWD] = {0};
    double sum = 0;
    for (int step = 0; step < 400; step++) {
        assert_ok(throng_target_set_position(world, prey, (throng_vec3){5 + 0.3f * sinf((float)step / 5), 0, 7}));
        assert_ok(throng_world_advance(world, 1.0f / 60));
        draw(world, def, instances);
        for (const throng_instance *each = instances; each < instances + CROWD; each++) {
            float move = each->position.x - last_x[each->id.index];
            if (step > 200) sum += fabsf(move - last_move[each->id.index]);
            last_x[each->id.index] = each->position.x;
            last_move[each->id.index] = move;
        }
    }
    throng_world_destroy(world);
    return sum;
}

TEST(more_smoothing_calms_a_packed_crowd)
{
    float usual = throng_default_instance_def().smoothing;
    assert_true(jostling(3 * usual) < jostling(usual));
}

TEST(the_walk_loops_once_in_each_stride)
{
    throng_agent_id agent;
    throng_world *world = runner(&agent);
    SET_WALKER(world, animation.stride, 1.25f);
    throng_instance before, after;
    run_steps(world, 1);
    draw(world, throng_default_instance_def(), &before);
    run_steps(world, 1);
    draw(world, throng_default_instance_def(), &after);
    assert_near(fmodf(after.phase - before.phase + 1, 1) * 1.25f, after.position.x - before.position.x, 2e-3);
    throng_world_destroy(world);
}

TEST(a_matrix_turns_the_models_z_axis_to_the_way_that_it_runs)
{
    throng_agent_id agent;
    throng_world *world = runner(&agent);
    throng_instance_def def = throng_default_instance_def();
    float columns[4][4];
    def.transform = THRONG_TRANSFORM_4X4;
    def.stride = sizeof columns;
    def.id_offset = def.archetype_offset = def.animation_offset = THRONG_NO_OFFSET;
    def.phase_offset = def.flash_offset = THRONG_NO_OFFSET;
    int32_t count;
    assert_ok(throng_write_instances(world, &def, columns, 1, &count, NULL));
    assert_near(columns[2][0], 1, 0.01);
    throng_world_destroy(world);
}

TEST(a_long_frame_needs_a_higher_catch_up_limit)
{
    BEFORE_AND_AFTER(cured) {
        throng_world *world = small_world(1);
        if (cured) SET(world, catch_up_limit, 0.5f);
        assert_ok(throng_world_advance(world, 0.26f));
        assert_int_equal(throng_world_step_count(world) == 15, cured);
        throng_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(instances_move_in_every_frame_and_positions_only_at_steps),
        cmocka_unit_test(instances_change_order_and_keep_their_ids),
        cmocka_unit_test(more_smoothing_calms_a_packed_crowd),
        cmocka_unit_test(the_walk_loops_once_in_each_stride),
        cmocka_unit_test(a_matrix_turns_the_models_z_axis_to_the_way_that_it_runs),
        cmocka_unit_test(a_long_frame_needs_a_higher_catch_up_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
