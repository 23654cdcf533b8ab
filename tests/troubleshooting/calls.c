// "A call fails", from docs/troubleshooting.md.
#include "setup.h"

TEST(a_def_needs_its_size)
{
    throng_world *world = small_world(1);
    throng_target_def def = {0};
    assert_refused(world, throng_target_create(world, &def, NULL), THRONG_ERROR_ARGUMENT, "size is 0, not");
    def = throng_default_target_def();
    assert_ok(throng_target_create(world, &def, NULL));
    throng_world_destroy(world);
}

TEST(a_full_world_can_reserve_more)
{
    throng_world *world = small_world(1);
    add_walker(world, 0, 0);
    throng_spawn_def def = throng_default_spawn_def(WALKER);
    assert_refused(world, throng_agent_spawn(world, &def, (throng_vec3){0}, NULL), THRONG_ERROR_LIMIT,
                   "the world is full");
    assert_ok(throng_world_reserve(world, 2));
    add_walker(world, 2, 0);
    throng_world_destroy(world);
}

TEST(a_point_in_a_wall_needs_a_longer_snap_or_another_point)
{
    throng_world *world = small_world(2);
    add_courtyard(world, 0);
    throng_spawn_def def = throng_default_spawn_def(WALKER);
    def.snap_distance = 1;
    throng_vec3 in_wall = {10, 0, 10}, drawn;
    assert_refused(world, throng_agent_spawn(world, &def, in_wall, NULL), THRONG_ERROR_NOT_FOUND,
                   "has no walkable ground");
    assert_ok(throng_surface_random_point(throng_world_surface(world), (throng_vec3){2, 0, 2}, 0.4f, 1, &drawn, NULL));
    assert_ok(throng_agent_spawn(world, &def, drawn, NULL));
    def.snap_distance = 4;
    assert_ok(throng_agent_spawn(world, &def, in_wall, NULL));
    throng_world_destroy(world);
}

TEST(one_stale_id_fails_a_bulk_call)
{
    throng_world *world = small_world(2);
    throng_agent_id agents[2];
    add_walkers(world, 0, 0, 2, agents);
    assert_ok(throng_agent_despawn(world, agents[1]));
    assert_refused(world, throng_agents_despawn(world, agents, sizeof *agents, 2), THRONG_ERROR_STALE_ID,
                   "names no live agent");
    assert_true(throng_agent_alive(world, agents[0]) && !throng_agent_alive(world, agents[1]));
    assert_ok(throng_agents_despawn(world, agents, sizeof *agents, 1));
    throng_world_destroy(world);
}

TEST(a_rebake_needs_a_surface)
{
    throng_world *world = small_world(1);
    add_floor(world);
    throng_vec3 min = {0, 0, 0}, max = {2, 0, 2};
    assert_refused(world, throng_world_rebake(world, min, max), THRONG_ERROR_STATE, "the world has no surface");
    bake_by_default(world);
    assert_ok(throng_world_rebake(world, min, max));
    throng_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_def_needs_its_size),
        cmocka_unit_test(a_full_world_can_reserve_more),
        cmocka_unit_test(a_point_in_a_wall_needs_a_longer_snap_or_another_point),
        cmocka_unit_test(one_stale_id_fails_a_bulk_call),
        cmocka_unit_test(a_rebake_needs_a_surface),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
