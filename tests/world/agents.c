// Spawning, removing, reading and changing agents.
#include "support/dice.h"
#include "support/fixture.h"

static const throng_agent_id NO_AGENT = {0};

TEST(ids_name_their_own_agents_through_churn_growth_and_steps)
{
    enum { TOTAL = 1500 };
    static throng_agent_id ids[TOTAL];
    static bool live[TOTAL];
    throng_world *world = small_world(1);
    add_prey(world, 0, 0);
    dice dice = 1;
    int32_t population = 0;
    for (int32_t count = 0; count < TOTAL;) {
        throng_spawn_def def = throng_default_spawn_def(WALKER);
        def.user_data = (uint64_t)count << 33;
        float x = roll_between(&dice, -20, 20), z = roll_between(&dice, -20, 20);
        assert_ok(throng_world_reserve(world, ++population));
        assert_ok(throng_agent_spawn(world, &def, (throng_vec3){x, 0, z}, &ids[count]));
        live[count++] = true;
        int32_t victim = roll_below(&dice, count);
        assert_int_equal(throng_agent_despawn(world, ids[victim]), live[victim] ? THRONG_OK : THRONG_ERROR_STALE_ID);
        population -= live[victim];
        live[victim] = false;
        if (count % 50) continue;
        run_steps(world, 2);
        assert_int_equal(throng_agent_count(world), population);
        for (int32_t i = 0; i < count; i++) {
            uint64_t data = 1;
            throng_agent_read(world, ids[i], THRONG_AGENT_USER_DATA, &data, NULL);
            assert_int_equal(throng_agent_alive(world, ids[i]), live[i]);
            assert_int_equal(data, live[i] ? (uint64_t)i << 33 : 1);
        }
    }
    assert_false(throng_agent_alive(world, NO_AGENT) || throng_agent_alive(world, (throng_agent_id){UINT32_MAX, 1}));
    throng_world_destroy(world);
}

TEST(a_new_agent_is_as_its_def_says_and_inherits_nothing)
{
    throng_world *world = small_world(1);
    throng_target_id prey = add_prey(world, 9, 9);
    throng_agent_id agent = add_walker(world, 0, 0);
    assert_ok(throng_agent_write(world, agent, THRONG_AGENT_EXTERNAL_STEERING, &(throng_vec2){1, 1}));
    run_steps(world, 20);
    assert_ok(throng_agent_despawn(world, agent));

    throng_spawn_def def = throng_default_spawn_def(WALKER);
    def.target = prey;
    def.yaw = 2;
    def.speed_multiplier = 0.5f;
    assert_ok(throng_agent_spawn(world, &def, (throng_vec3){15999.5f, 7, -3}, &agent));
    throng_vec3 at = vec3_field(world, agent, THRONG_AGENT_POSITION);
    throng_vec2 steering;
    assert_ok(throng_agent_read(world, agent, THRONG_AGENT_EXTERNAL_STEERING, &steering, NULL));
    assert_true(at.x == 15999.5f && at.y == 0 && at.z == -3 && steering.x == 0 && steering.z == 0);
    assert_near(vec3_field(world, agent, THRONG_AGENT_VELOCITY).x, 0, 0);
    assert_near(float_field(world, agent, THRONG_AGENT_YAW), 2, 1e-4);
    assert_near(float_field(world, agent, THRONG_AGENT_RADIUS), 0.4f, 0);
    assert_near(float_field(world, agent, THRONG_AGENT_MAX_SPEED), 3.5, 0);
    assert_near(float_field(world, agent, THRONG_AGENT_SPEED_MULTIPLIER), 0.5, 0);
    assert_near(float_field(world, agent, THRONG_AGENT_AWARENESS), 0, 0);
    assert_true(SAME_ID(target_field(world, agent, THRONG_AGENT_TARGET), prey));
    assert_int_equal(int_field(world, agent, THRONG_AGENT_TRAVEL), THRONG_TRAVEL_MOVING);
    throng_world_destroy(world);
}

TEST(each_agent_runs_at_the_max_speed_that_it_reports)
{
    throng_world *world = small_world(8);
    throng_archetype_def def = throng_default_archetype_def();
    def.movement.max_speed = (throng_range){1, 6};
    assert_ok(throng_archetype_set(world, WALKER, &def));
    add_prey(world, 0, 9000);
    throng_agent_id ids[8];
    for (int i = 0; i < 8; i++) ids[i] = add_walker(world, 10 * (float)i, 0);
    run_steps(world, 120);
    for (int i = 0; i < 8; i++)
        assert_near(vec3_field(world, ids[i], THRONG_AGENT_VELOCITY).z,
                    float_field(world, ids[i], THRONG_AGENT_MAX_SPEED), 0.01);
    assert_true(float_field(world, ids[0], THRONG_AGENT_MAX_SPEED) !=
                float_field(world, ids[1], THRONG_AGENT_MAX_SPEED));
    throng_world_destroy(world);
}

TEST(a_full_world_reports_how_many_fitted)
{
    throng_world *world = small_world(3);
    throng_spawn_def def = throng_default_spawn_def(WALKER);
    throng_agent_id ids[5];
    memset(ids, 0xff, sizeof ids);
    int32_t spawned;
    const throng_vec3 origin = {0};
    assert_error(throng_agents_spawn(world, &def, &origin, 0, 5, ids, sizeof *ids, &spawned), THRONG_PARTIAL,
                 throng_world_error(world), "3 of 5");
    assert_int_equal(spawned, 3);
    assert_true(throng_agent_alive(world, ids[2]) && SAME_ID(ids[3], NO_AGENT) && SAME_ID(ids[4], NO_AGENT));
    assert_refused(world, throng_agent_spawn(world, &def, origin, &ids[0]), THRONG_ERROR_LIMIT, "capacity of 3");
    assert_true(SAME_ID(ids[0], NO_AGENT));
    assert_refused(world, throng_world_reserve(world, THRONG_MAX_AGENTS + 1), THRONG_ERROR_ARGUMENT, "4194304");
    assert_ok(throng_world_reserve(world, 2));
    assert_int_equal(stats_of(world).capacity, 3);
    throng_world_destroy(world);
}

TEST(bulk_calls_take_unaligned_strides_and_write_nothing_between)
{
    enum { COUNT = 40, POSITION = 1, ID = 14, DATA = 23, STRIDE = 33 };
    static char records[COUNT][STRIDE], copies[COUNT][STRIDE];
    for (int i = 0; i < COUNT; i++) {
        memcpy(records[i] + POSITION, &(throng_vec3){(float)i, 0, (float)-i}, sizeof(throng_vec3));
        memcpy(records[i] + DATA, &(uint64_t){~(uint64_t)i}, sizeof(uint64_t));
    }
    char *base = (char *)records, *copy = (char *)copies;
    void *ids = base + ID, *positions = base + POSITION;
    throng_world *world = small_world(COUNT);
    throng_spawn_def def = throng_default_spawn_def(WALKER);
    assert_ok(throng_agents_spawn(world, &def, positions, STRIDE, COUNT, ids, STRIDE, NULL));
    assert_ok(throng_agents_write(world, ids, STRIDE, COUNT, THRONG_AGENT_USER_DATA, base + DATA, STRIDE));
    run_steps(world, 5);
    assert_ok(throng_agents_relocate(world, ids, STRIDE, COUNT, positions, STRIDE, 0));
    assert_ok(throng_agents_read(world, ids, STRIDE, COUNT, THRONG_AGENT_POSITION, copy + POSITION, STRIDE, NULL));
    assert_ok(throng_agents_read(world, ids, STRIDE, COUNT, THRONG_AGENT_ID, copy + ID, STRIDE, NULL));
    assert_ok(throng_agents_read(world, ids, STRIDE, COUNT, THRONG_AGENT_USER_DATA, copy + DATA, STRIDE, NULL));
    assert_memory_equal(copies, records, sizeof records);
    assert_ok(throng_agents_despawn(world, ids, 2 * STRIDE, COUNT / 2));
    assert_ok(throng_agents_despawn(world, (void *)(base + ID + STRIDE), 0, 3));
    assert_int_equal(throng_agent_count(world), COUNT / 2 - 1);
    throng_world_destroy(world);
}

TEST(storage_order_and_ids_read_the_same_values)
{
    enum { COUNT = 60, ROOM = 12 };
    throng_world *world = small_world(COUNT);
    add_prey(world, 5, -3);
    add_walkers(world, 0, 0, COUNT, NULL);
    run_steps(world, 90);
    throng_agent_id ids[COUNT];
    assert_ok(throng_agents_read(world, NULL, 0, COUNT, THRONG_AGENT_ID, ids, sizeof *ids, NULL));
    for (throng_agent_field field = 0; field <= THRONG_AGENT_HOSTILE; field++) {
        char stored[COUNT][ROOM] = {{0}}, single[COUNT][ROOM] = {{0}};
        assert_ok(throng_agents_read(world, NULL, 0, COUNT, field, stored, ROOM, NULL));
        for (int i = 0; i < COUNT; i++) assert_ok(throng_agent_read(world, ids[i], field, single[i], NULL));
        assert_memory_equal(stored, single, sizeof stored);
    }
    throng_error error;
    assert_error(throng_agents_read(world, NULL, 0, COUNT + 1, THRONG_AGENT_ID, ids, sizeof *ids, &error),
                 THRONG_ERROR_ARGUMENT, &error, "count is 61");
    assert_error(throng_agents_read(world, NULL, 0, 2, THRONG_AGENT_ID, ids, 0, &error), THRONG_ERROR_ARGUMENT, &error,
                 "stride of values is 0");
    assert_error(throng_agent_read(world, ids[0], 99, ids, &error), THRONG_ERROR_ARGUMENT, &error, "field is 99");
    assert_error(throng_agent_read(world, ids[0], 0, NULL, &error), THRONG_ERROR_ARGUMENT, &error, "values");
    throng_world_destroy(world);
}

TEST(one_wrong_element_refuses_a_whole_spawn_move_or_despawn)
{
    throng_world *world = small_world(10);
    throng_agent_id ids[3] = {add_walker(world, 0, 0), add_walker(world, 2, 0), {1, 3}}, out[3];
    throng_vec3 at[3] = {{1, 0, 1}, {2, 0, 2}, {0, 0, 16001}};
    throng_spawn_def def = throng_default_spawn_def(WALKER);
    const size_t id = sizeof *ids, point = sizeof *at;
    const throng_status wrong = THRONG_ERROR_ARGUMENT, stale = THRONG_ERROR_STALE_ID;
    int32_t spawned = 9;
    assert_refused(world, throng_agents_spawn(world, &def, at, point, 3, out, id, &spawned), wrong, "positions[2]");
    assert_int_equal(spawned, 0);
    assert_refused(world, throng_agents_spawn(world, &def, at, point, -1, out, id, NULL), wrong, "count is -1");
    assert_refused(world, throng_agents_spawn(world, &def, NULL, point, 1, out, id, NULL), wrong, "positions");
    assert_refused(world, throng_agents_spawn(world, &def, at, 1, 2, out, id, NULL), wrong, "stride of positions");
    assert_refused(world, throng_agents_spawn(world, &def, at, point, 2, out, 0, NULL), wrong, "stride of agents");
    def.target = (throng_target_id){0, 1};
    assert_refused(world, throng_agent_spawn(world, &def, at[0], NULL), stale, "target");
    def = throng_default_spawn_def((throng_archetype_id){2});
    assert_refused(world, throng_agent_spawn(world, &def, at[0], NULL), stale, "archetype 2");
    assert_refused(world, throng_agents_despawn(world, ids, id, 3), stale, "agents[2]");
    assert_refused(world, throng_agents_relocate(world, ids, id, 3, at, 0, 1), stale, "agents[2]");
    assert_refused(world, throng_agents_relocate(world, ids, id, 2, at + 1, point, 1), wrong, "positions[1]");
    assert_refused(world, throng_agent_relocate(world, ids[0], at[0], NAN), wrong, "snap_distance");
    assert_ok(throng_agents_despawn(world, NULL, 0, 0));
    throng_world_destroy(world);
}

TEST(one_wrong_value_refuses_a_whole_write)
{
    throng_world *world = small_world(2);
    const throng_agent_id ids[2] = {add_walker(world, 0, 0), add_walker(world, 2, 0)};
    const struct {
        throng_agent_field field;
        const void *values;
        size_t stride;
        const char *part;
    } writes[] = {
        {THRONG_AGENT_VELOCITY, (throng_vec3[]){{1, 0, 0}, {800, 0, 800}}, 12, "values[1] gives a speed"},
        {THRONG_AGENT_VELOCITY, (throng_vec3[]){{1, 0, 0}, {0, 0, NAN}}, 12, "values[1] gives a speed"},
        {THRONG_AGENT_YAW, (float[]){1, INFINITY}, 4, "values[1] gives a yaw"},
        {THRONG_AGENT_SPEED_MULTIPLIER, (float[]){2, -1}, 4, "from 0 to 100"},
        {THRONG_AGENT_HOLD_POSITION, (throng_bool[]){1, 2}, 4, "from 0 to 1"},
        {THRONG_AGENT_EXTERNAL_STEERING, (throng_vec2[]){{1, 0}, {1e30f, 0}}, 8, "values[1]"},
        {THRONG_AGENT_RADIUS, &(float){1}, 0, "THRONG_AGENT_RADIUS, which can only be read"},
        {THRONG_AGENT_YAW, NULL, 4, "values must not be null"},
        {-1, &(float){0}, 0, "field is -1"},
    };
    for (int i = 0; i < COUNT_OF(writes); i++)
        assert_refused(
            world, throng_agents_write(world, ids, sizeof *ids, 2, writes[i].field, writes[i].values, writes[i].stride),
            THRONG_ERROR_ARGUMENT, writes[i].part);
    const throng_target_id overrides[2] = {add_prey(world, 0, 0), {7, 1}};
    assert_refused(
        world,
        throng_agents_write(world, ids, sizeof *ids, 2, THRONG_AGENT_TARGET_OVERRIDE, overrides, sizeof *overrides),
        THRONG_ERROR_STALE_ID, "index 7");
    throng_world_destroy(world);
}

TEST(writing_back_what_was_read_disturbs_nobody)
{
    enum { COUNT = 100 };
    throng_world *world = small_world(COUNT);
    throng_agent_id ids[COUNT];
    add_prey(world, 4.5f, 4.5f);
    add_walkers(world, 0, 0, COUNT, ids);
    for (int i = 0; i < 2000 && !stats_of(world).dormant; i++) run_steps(world, 1);
    assert_true(stats_of(world).dormant > 0);
    uint64_t before = throng_world_hash(world);
    int written = 0;
    for (throng_agent_field field = 0; field <= THRONG_AGENT_HOSTILE; field++) {
        throng_vec3 values[COUNT];
        assert_ok(throng_agents_read(world, ids, sizeof *ids, COUNT, field, values, sizeof *values, NULL));
        written += throng_agents_write(world, ids, sizeof *ids, COUNT, field, values, sizeof *values) == THRONG_OK;
    }
    assert_int_equal(written, 16);
    assert_int_equal(throng_world_hash(world), before);
    assert_ok(throng_agents_write(world, ids, sizeof *ids, COUNT, THRONG_AGENT_SPEED_MULTIPLIER, &(float){2}, 0));
    assert_int_equal(stats_of(world).dormant, 0);
    throng_world_destroy(world);
}

TEST(writes_steer_freeze_and_hold)
{
    throng_world *world = small_world(1);
    throng_agent_id agent = add_walker(world, 0, 0);
    assert_ok(throng_agent_write(world, agent, THRONG_AGENT_EXTERNAL_STEERING, &(throng_vec2){0, -0.5f}));
    run_steps(world, 60);
    assert_near(vec3_field(world, agent, THRONG_AGENT_VELOCITY).z, -1.75, 0.01);
    assert_ok(throng_agent_write(world, agent, THRONG_AGENT_SPEED_MULTIPLIER, &(float){0}));
    run_steps(world, 30);
    assert_near(vec3_field(world, agent, THRONG_AGENT_VELOCITY).z, 0, 0);

    throng_target_id prey = add_prey(world, 50, 0);
    assert_ok(throng_agent_write(world, agent, THRONG_AGENT_EXTERNAL_STEERING, &(throng_vec2){0, 0}));
    assert_ok(throng_agent_write(world, agent, THRONG_AGENT_SPEED_MULTIPLIER, &(float){1}));
    run_steps(world, 60);
    float held_at = vec3_field(world, agent, THRONG_AGENT_POSITION).x;
    assert_true(held_at > 2);
    assert_ok(throng_agent_write(world, agent, THRONG_AGENT_HOLD_POSITION, &(throng_bool){true}));
    assert_int_equal(target_field(world, agent, THRONG_AGENT_TARGET).generation, 0);
    assert_ok(throng_agent_write(world, agent, THRONG_AGENT_VELOCITY, &(throng_vec3){30, 0, 0}));
    run_steps(world, 5);
    assert_true(vec3_field(world, agent, THRONG_AGENT_POSITION).x > held_at + 1);
    run_steps(world, 180);
    assert_near(vec3_field(world, agent, THRONG_AGENT_POSITION).x, held_at, 0.1);

    assert_ok(throng_agent_relocate(world, agent, (throng_vec3){-40, 0, 0}, 0));
    run_steps(world, 30);
    assert_near(vec3_field(world, agent, THRONG_AGENT_POSITION).x, -40, 0);
    assert_ok(throng_agent_write(world, agent, THRONG_AGENT_HOLD_POSITION, &(throng_bool){false}));
    assert_true(SAME_ID(target_field(world, agent, THRONG_AGENT_TARGET), prey));
    throng_world_destroy(world);
}

static bool clears_the_block(throng_vec3 at) { return fabsf(at.x - 10) > 2.39f || fabsf(at.z - 10) > 2.39f; }

TEST(agents_are_put_on_walkable_ground_or_refused)
{
    throng_world *world = small_world(10);
    throng_agent_id ids[3] = {add_walker(world, 10, 10.5f), add_walker(world, 3, 3)};
    throng_collider_id courtyard = add_courtyard(world, 1);
    assert_true(clears_the_block(vec3_field(world, ids[0], THRONG_AGENT_POSITION)));
    throng_vec3 unmoved = vec3_field(world, ids[1], THRONG_AGENT_POSITION);
    assert_true(unmoved.x == 3 && unmoved.y == 1 && unmoved.z == 3);

    throng_spawn_def def = throng_default_spawn_def(WALKER);
    const throng_vec3 at[2] = {{5, 1, 5}, {10, 1, 10}};
    assert_refused(world, throng_agents_spawn(world, &def, at, sizeof *at, 2, NULL, 0, NULL), THRONG_ERROR_NOT_FOUND,
                   "positions[1]");
    assert_refused(world, throng_agents_relocate(world, ids, sizeof *ids, 2, at, sizeof *at, 2), THRONG_ERROR_NOT_FOUND,
                   "snap_distance, 2 m");
    def.snap_distance = 3;
    assert_ok(throng_agent_spawn(world, &def, at[1], &ids[2]));
    assert_true(clears_the_block(vec3_field(world, ids[2], THRONG_AGENT_POSITION)));

    throng_bake_def bake = throng_default_bake_def();
    assert_ok(throng_world_remove_collider(world, courtyard));
    assert_ok(throng_world_bake(world, &bake));
    assert_near(vec3_field(world, ids[1], THRONG_AGENT_POSITION).y, 0, 0);
    throng_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ids_name_their_own_agents_through_churn_growth_and_steps),
        cmocka_unit_test(a_new_agent_is_as_its_def_says_and_inherits_nothing),
        cmocka_unit_test(each_agent_runs_at_the_max_speed_that_it_reports),
        cmocka_unit_test(a_full_world_reports_how_many_fitted),
        cmocka_unit_test(bulk_calls_take_unaligned_strides_and_write_nothing_between),
        cmocka_unit_test(storage_order_and_ids_read_the_same_values),
        cmocka_unit_test(one_wrong_element_refuses_a_whole_spawn_move_or_despawn),
        cmocka_unit_test(one_wrong_value_refuses_a_whole_write),
        cmocka_unit_test(writing_back_what_was_read_disturbs_nobody),
        cmocka_unit_test(writes_steer_freeze_and_hold),
        cmocka_unit_test(agents_are_put_on_walkable_ground_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
