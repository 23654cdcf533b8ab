// What an engine's addon relies on: user data, spawns that skip, archetypes that come and go, and instance layouts.
#include "support/bytes.h"
#include "support/fixture.h"

#include <stdlib.h>

TEST(a_bulk_spawn_can_skip_the_positions_that_have_no_ground)
{
    throng_world *world = small_world(3);
    add_courtyard(world, 0);
    const throng_vec3 places[] = {{10, 0, 10}, {2, 0, 2}, {NAN, 0, 0}, {4, 0, 2}, {6, 0, 2}, {2, 0, 6}};
    throng_spawn_def def = throng_default_spawn_def(WALKER);
    def.snap_distance = 0.5f;
    def.skip_bad_positions = true;
    throng_agent_id ids[COUNT_OF(places)];
    int32_t spawned;
    assert_int_equal(throng_agent_spawn(world, &def, places[0], NULL), THRONG_ERROR_NOT_FOUND);
    assert_int_equal(
        throng_agents_spawn(world, &def, places, sizeof *places, COUNT_OF(places), ids, sizeof *ids, &spawned),
        THRONG_PARTIAL);
    assert_mentions(throng_world_error(world)->message,
                    "2 had no walkable ground within snap_distance, and 1 did not fit");
    assert_int_equal(spawned, 3);
    for (int i = 0; i < COUNT_OF(places); i++)
        assert_int_equal(throng_agent_alive(world, ids[i]), i == 1 || i == 3 || i == 4);
    assert_near(vec3_field(world, ids[3], THRONG_AGENT_POSITION).x, 4, 1e-3);
    throng_world_destroy(world);
}

TEST(archetypes_can_come_and_go_for_ever_and_a_replay_follows_them)
{
    bytes tape = {0};
    throng_world *world = small_world(2);
    throng_recording_def recording = recording_to(&tape);
    assert_ok(throng_world_start_recording(world, &recording));
    throng_archetype_def def = throng_default_archetype_def();
    throng_archetype_id id;
    for (int round = 0; round <= THRONG_MAX_ARCHETYPES; round++) {
        def.radius = round % 2 ? 0.3f : 0.6f;
        assert_ok(throng_archetype_create(world, &def, &id));
        assert_int_equal(id.index, 2);
        throng_spawn_def spawn = throng_default_spawn_def(id);
        throng_agent_id agent;
        assert_ok(throng_agent_spawn(world, &spawn, (throng_vec3){0}, &agent));
        assert_ok(throng_agent_set_scale(world, agent, 2));
        assert_near(float_field(world, agent, THRONG_AGENT_RADIUS), 2 * def.radius, 1e-3);
        assert_refused(world, throng_archetype_destroy(world, id), THRONG_ERROR_STATE, "still has 1 agents");
        assert_ok(throng_agent_despawn(world, agent));
        assert_ok(throng_archetype_destroy(world, id));
        assert_refused(world, throng_agent_spawn(world, &spawn, (throng_vec3){0}, NULL), THRONG_ERROR_STALE_ID,
                       "destroyed");
    }
    assert_ok(throng_agent_set_hidden(world, add_walker(world, 0, 0), true));
    run_steps(world, 1);
    assert_ok(throng_world_stop_recording(world));
    throng_replay *replay;
    throng_world_def small = small_world_def(2);
    assert_ok(throng_replay_create(&small, tape.data, tape.size, &replay, NULL));
    assert_ok(throng_replay_step(replay, NULL));
    uint64_t hash = throng_world_hash(world);
    bytes save = save_of(throng_replay_world(replay));
    assert_ok(throng_archetype_create(world, &def, NULL));
    assert_ok(throng_world_load(world, save.data, save.size));
    assert_int_equal(throng_world_hash(world), hash);
    assert_int_equal(throng_archetype_get(world, id, &def, NULL), THRONG_ERROR_STALE_ID);

    throng_director_def director = throng_default_director_def(0, WALKER);
    assert_ok(throng_archetype_create(world, &def, &director.mix[0].archetype));
    assert_ok(throng_director_create(world, &director, NULL));
    assert_refused(world, throng_archetype_destroy(world, id), THRONG_ERROR_STATE, "mix");
    throng_replay_destroy(replay);
    throng_world_destroy(world);
    free(save.data);
    free(tape.data);
}

TEST(targets_modifiers_and_triggers_keep_their_user_data_through_a_save_and_hits_carry_it)
{
    throng_world *world = small_world(1), *loaded = small_world(1);
    throng_target_def target = throng_default_target_def();
    throng_modifier_def modifier = throng_default_modifier_def();
    throng_trigger_def trigger = throng_default_trigger_def();
    target.user_data = UINT64_MAX;
    modifier.user_data = 22;
    modifier.position.x = 5;
    trigger.user_data = 33;
    throng_trigger_id id;
    throng_target_id prey;
    assert_ok(throng_target_create(world, &target, &prey));
    assert_ok(throng_modifier_create(world, &modifier, NULL));
    assert_ok(throng_trigger_create(world, &trigger, &id));
    bytes save = save_of(world);
    assert_ok(throng_world_load(loaded, save.data, save.size));
    trigger.user_data = 0;
    assert_ok(throng_trigger_get(loaded, id, &trigger, NULL));
    assert_int_equal(trigger.user_data, 33);
    throng_query_def ray = throng_default_query_def(THRONG_QUERY_FIRST_HIT, (throng_vec3){2, 0.4f, 0});
    ray.to.x = 9;
    ray.collider_mask = UINT32_MAX;
    throng_hit hit = {.size = sizeof hit};
    int32_t count;
    assert_ok(throng_world_query(loaded, &ray, &hit, 1, &count, NULL));
    assert_int_equal(hit.user_data, 22);
    target.user_data = 0;
    assert_ok(throng_target_get(loaded, prey, &target, NULL));
    assert_int_equal(target.user_data, UINT64_MAX);
    throng_world_destroy(loaded);
    throng_world_destroy(world);
    free(save.data);
}

TEST(instances_can_be_2d_all_floats_at_the_games_own_fraction_measured_and_hidden)
{
    throng_world *world = small_world(3);
    add_prey(world, 30, 0);
    throng_agent_id runner = add_walker(world, 0, 0), ghost = add_walker(world, 0, 9);
    assert_ok(throng_agent_set_variant(world, runner, 7));
    assert_ok(throng_agent_set_hidden(world, ghost, true));
    run_steps(world, 90);
    float before = vec3_field(world, runner, THRONG_AGENT_POSITION).x;
    run_steps(world, 1);
    throng_vec3 now = vec3_field(world, runner, THRONG_AGENT_POSITION), min, max;

    float out[2][10];
    throng_instance_def def = throng_default_instance_def();
    def.stride = sizeof *out;
    def.transform = THRONG_TRANSFORM_2X4;
    def.id_offset = def.archetype_offset = def.phase_offset = def.flash_offset = THRONG_NO_OFFSET;
    def.animation_offset = 32;
    def.variant_offset = 36;
    def.integers_as_floats = def.group_by_archetype = true;
    def.step_fraction = 0.25f;
    int32_t count;
    assert_ok(throng_write_instances(world, &def, out, 2, &count, NULL));
    assert_int_equal(throng_get_instance_bounds(world, WALKER, &min, &max, NULL), THRONG_ERROR_STATE);
    def.measure_bounds = true;
    assert_ok(throng_write_instances(world, &def, out, 2, &count, NULL));
    assert_int_equal(count, 1);
    const float x = before + (now.x - before) / 4, expected[] = {0, 1, 0, x, -1, 0, 0, now.z, THRONG_ANIMATION_MOVE, 7};
    for (int i = 0; i < COUNT_OF(expected); i++) assert_near(out[0][i], expected[i], i == 3 ? 1e-3 : 0.05);
    assert_ok(throng_get_instance_bounds(world, WALKER, &min, &max, NULL));
    assert_near(min.x, x - 0.4f, 1e-3);
    assert_near(max.y, throng_default_archetype_def().height, 1e-3);
    assert_true(max.z < 1);

    assert_ok(throng_agent_set_hidden(world, ghost, false));
    assert_ok(throng_write_instances(world, &def, out, 2, &count, NULL));
    assert_ok(throng_get_instance_bounds(world, (throng_archetype_id){0}, &min, &max, NULL));
    assert_true(count == 2 && max.z > 5);
    def.step_fraction = -0.5f;
    assert_refused(world, throng_write_instances(world, &def, out, 2, &count, NULL), THRONG_ERROR_ARGUMENT,
                   "step_fraction");
    throng_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bulk_spawn_can_skip_the_positions_that_have_no_ground),
        cmocka_unit_test(archetypes_can_come_and_go_for_ever_and_a_replay_follows_them),
        cmocka_unit_test(targets_modifiers_and_triggers_keep_their_user_data_through_a_save_and_hits_carry_it),
        cmocka_unit_test(instances_can_be_2d_all_floats_at_the_games_own_fraction_measured_and_hidden),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
