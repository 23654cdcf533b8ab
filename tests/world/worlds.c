// A world's life, its settings and its archetypes.
#include "support/fixture.h"
#include "world/world.h"

static void check_refused_def(throng_world_def def, throng_status status, const char *part)
{
    throng_world *world = (void *)&def;
    throng_error error;
    assert_error(throng_world_create(&def, &world, &error), status, &error, part);
    assert_null(world);
    assert_int_equal(throng_world_create(&def, &world, NULL), status);
}

static void *refuse_all(size_t size, void *context)
{
    (void)size, (void)context;
    return NULL;
}

static void finish_nothing(void *handle, void *context) { (void)handle, (void)context; }

TEST(a_wrong_def_is_refused_by_name)
{
    check_refused_def((throng_world_def){0}, THRONG_ERROR_ARGUMENT, "throng_default_world_def");
    check_refused_def(small_world_def(0), THRONG_ERROR_ARGUMENT, "capacity is 0");
    check_refused_def(small_world_def(THRONG_MAX_AGENTS + 1), THRONG_ERROR_ARGUMENT, "4194304");
    throng_world_def def = small_world_def(1);
    def.threads = 0;
    check_refused_def(def, THRONG_ERROR_ARGUMENT, "threads is 0");
    def = small_world_def(1);
    def.simd = throng_simd_supported(THRONG_SIMD_NEON) ? THRONG_SIMD_SSE2 : THRONG_SIMD_NEON;
    check_refused_def(def, THRONG_ERROR_UNSUPPORTED, throng_simd_name(def.simd));
    def = small_world_def(1);
    def.allocator.allocate = refuse_all;
    check_refused_def(def, THRONG_ERROR_ARGUMENT, "allocator needs both");
    def = small_world_def(1);
    def.tasks.finish = finish_nothing;
    check_refused_def(def, THRONG_ERROR_ARGUMENT, "tasks needs both");
}

TEST(a_null_world_is_refused_or_reads_as_empty)
{
    throng_settings settings = throng_default_settings();
    throng_spawn_def spawn = throng_default_spawn_def(WALKER);
    throng_stats stats = {.size = sizeof stats};
    throng_error error;
    assert_error(throng_world_step(NULL), THRONG_ERROR_ARGUMENT, throng_world_error(NULL), "world");
    assert_int_equal(throng_world_set_settings(NULL, &settings), THRONG_ERROR_ARGUMENT);
    assert_int_equal(throng_agent_spawn(NULL, &spawn, (throng_vec3){0}, NULL), THRONG_ERROR_ARGUMENT);
    assert_error(throng_world_get_stats(NULL, &stats, &error), THRONG_ERROR_ARGUMENT, &error, "world");
    assert_int_equal(throng_world_events(NULL)->arrivals.count, 0);
    assert_int_equal(throng_agent_count(NULL) + throng_archetype_count(NULL) + throng_targets_list(NULL, NULL, 0), 0);
    assert_false(throng_agent_alive(NULL, (throng_agent_id){0, 1}));
    throng_world_destroy(NULL);
}

TEST(the_defaults_are_those_of_the_manual)
{
    throng_settings settings = throng_default_settings();
    assert_near(settings.timestep, 1.0f / 60, 0);
    assert_true(settings.surrender.enabled && settings.dormancy.enabled && settings.lod.enabled);
    assert_false(settings.readout.enabled || settings.events.arrivals);
    assert_int_equal(settings.handle_monitor.sample_size, 64);
    assert_string_equal(throng_version(), THRONG_VERSION);
    assert_string_equal(throng_pass_name(THRONG_PASS_REPORT), "report");
    assert_string_equal(throng_agent_state_name(THRONG_STATE_FOLLOWING_CROWD), "following_crowd");
    assert_string_equal(throng_travel_name(THRONG_TRAVEL_NO_ROUTE), "no_route");
    assert_string_equal(throng_lod_tier_name(THRONG_LOD_CHEAP), "cheap");
    assert_true(!throng_pass_name(THRONG_PASS_LEVEL + 1) && !throng_travel_name(-1) && !throng_lod_tier_name(3));
}

#define assert_setting_refused(world, path, value, part)                                              \
    do {                                                                                              \
        throng_settings wrong = settings_of(world);                                                   \
        wrong.path = (value);                                                                         \
        assert_refused(world, throng_world_set_settings(world, &wrong), THRONG_ERROR_ARGUMENT, part); \
    } while (0)

TEST(settings_that_contradict_each_other_are_refused)
{
    throng_world *world = small_world(1);
    assert_setting_refused(world, catch_up_limit, 0.01f, "catch_up_limit is 0.01");
    assert_setting_refused(world, surrender.exit_count, 64, "surrender.exit_count is 64");
    assert_setting_refused(world, lod.reduced_distance, 5000, "lod.reduced_distance is 5000");
    assert_setting_refused(world, lod.reduced_interval, 1, "lod.reduced_interval is 1");
    assert_setting_refused(world, navigation.quality, 3, "navigation.quality is 3");
    assert_refused(world, throng_world_set_settings(world, NULL), THRONG_ERROR_ARGUMENT, "must not be null");
    throng_world_destroy(world);
}

static throng_world *jammed_world(void)
{
    throng_world *world = small_world(100);
    add_prey(world, 4.5f, 4.5f);
    add_walkers(world, 0, 0, 100, NULL);
    for (int i = 0; i < 2000 && stats_of(world).dormant < 20; i++) run_steps(world, 1);
    assert_in_range(stats_of(world).dormant, 20, 100);
    return world;
}

TEST(pacing_reporting_and_repeats_leave_the_simulation_alone)
{
    throng_world *plain = jammed_world(), *watched = jammed_world();
    throng_archetype_def renamed = throng_default_archetype_def();
    strcpy(renamed.name, "renamed");
    assert_ok(throng_archetype_set(watched, WALKER, &renamed));
    assert_ok(throng_world_reserve(watched, 5000));
    SET(watched, time_scale, 0);
    SET(watched, catch_up_limit, 1);
    SET(watched, time_passes, true);
    SET(watched, readout.enabled, true);
    SET(watched, events.arrivals, true);
    for (int i = 0; i < 30; i++) {
        assert_int_equal(throng_world_hash(watched), throng_world_hash(plain));
        run_steps(plain, 1);
        run_steps(watched, 1);
    }
    throng_world_destroy(plain);
    throng_world_destroy(watched);
}

TEST(no_sleeper_outlives_a_change_of_rules)
{
    throng_world *world = jammed_world();
    SET(world, dormancy.enabled, false);
    assert_int_equal(stats_of(world).dormant, 0);
    run_steps(world, 60);
    assert_int_equal(stats_of(world).dormant, 0);
    throng_world_destroy(world);

    world = jammed_world();
    throng_archetype_def def = throng_default_archetype_def();
    def.target_mask = 0;
    assert_ok(throng_archetype_set(world, WALKER, &def));
    assert_int_equal(stats_of(world).dormant, 0);
    run_steps(world, 1);
    assert_int_equal(target_field(world, (throng_agent_id){0, 1}, THRONG_AGENT_TARGET).generation, 0);
    throng_world_destroy(world);
}

TEST(archetypes_count_from_one_up_to_their_limit)
{
    throng_world *world = small_world(1);
    throng_archetype_def def = throng_default_archetype_def(), read = def;
    throng_archetype_id id = {0};
    for (uint32_t i = 2; i <= THRONG_MAX_ARCHETYPES; i++) {
        def.mass = (float)i;
        assert_ok(throng_archetype_create(world, &def, &id));
        assert_int_equal(id.index, i);
    }
    throng_spawn_def spawn = throng_default_spawn_def(id);
    throng_agent_id agent;
    assert_ok(throng_agent_spawn(world, &spawn, (throng_vec3){0}, &agent));
    run_steps(world, 2);
    assert_int_equal(int_field(world, agent, THRONG_AGENT_ARCHETYPE), THRONG_MAX_ARCHETYPES);
    assert_ok(throng_archetype_get(world, id, &read, NULL));
    assert_near(read.mass, THRONG_MAX_ARCHETYPES, 0);
    assert_refused(world, throng_archetype_create(world, &def, &id), THRONG_ERROR_LIMIT, "1024");
    assert_int_equal(id.index, 0);
    assert_refused(world, throng_archetype_set(world, id, &def), THRONG_ERROR_STALE_ID, "archetype 0");
    id.index = THRONG_MAX_ARCHETYPES + 1;
    assert_int_equal(throng_archetype_get(world, id, &read, NULL), THRONG_ERROR_STALE_ID);
    throng_world_destroy(world);
}

TEST(points_of_interest_keep_agents_at_full_detail)
{
    throng_world *world = small_world(1);
    add_prey(world, 0, 0);
    throng_agent_id agent = add_walker(world, 500, 0);
    run_steps(world, 1);
    assert_int_equal(stats_of(world).agents_in_tier[THRONG_LOD_CHEAP], 1);
    throng_vec3 points[] = {{-900, 0, 0}, {500, 0, 0}, {0, NAN, 0}};
    assert_refused(world, throng_world_set_points_of_interest(world, points, sizeof *points, 3), THRONG_ERROR_ARGUMENT,
                   "points[2]");
    assert_refused(world, throng_world_set_points_of_interest(world, points, 0, 17), THRONG_ERROR_LIMIT, "16");
    assert_ok(throng_world_set_points_of_interest(world, points, sizeof *points, 2));
    run_steps(world, 8);
    assert_int_equal(int_field(world, agent, THRONG_AGENT_LOD_TIER), THRONG_LOD_FULL);
    assert_ok(throng_world_set_points_of_interest(world, NULL, 0, 0));
    run_steps(world, 1);
    assert_int_equal(int_field(world, agent, THRONG_AGENT_LOD_TIER), THRONG_LOD_CHEAP);
    throng_world_destroy(world);
}

TEST(statistics_count_the_world_and_time_it_only_when_asked)
{
    throng_world *world = jammed_world();
    throng_stats stats = stats_of(world);
    assert_true(stats.agents == 100 && stats.capacity == 100 && stats.targets == 1 && stats.active_targets == 1);
    assert_true(stats.threads == 1 && stats.simd != THRONG_SIMD_AUTO && stats.pass_ms[THRONG_PASS_MOVE] == 0);
    SET(world, time_passes, true);
    run_steps(world, 1);
    stats = stats_of(world);
    assert_true(stats.pass_ms[THRONG_PASS_MOVE] > 0);
    assert_near(stats.mean_pass_ms[THRONG_PASS_MOVE], stats.pass_ms[THRONG_PASS_MOVE], 0);
    SET(world, time_passes, false);
    assert_near(stats_of(world).mean_pass_ms[THRONG_PASS_MOVE], 0, 0);
    throng_error error;
    stats.size = 0;
    assert_error(throng_world_get_stats(world, &stats, &error), THRONG_ERROR_ARGUMENT, &error, "size is 0");
    throng_world_destroy(world);
}

static void check_byte_is_hashed(throng_world *world, void *byte)
{
    uint64_t before = throng_world_hash(world);
    *(char *)byte ^= 1;
    assert_int_not_equal(throng_world_hash(world), before);
    *(char *)byte ^= 1;
}

TEST(every_byte_of_an_agent_and_of_a_goal_joins_the_hash)
{
    throng_world *world = small_world(1);
    add_prey(world, 9, 9);
    add_walker(world, 0, 0);
    run_steps(world, 1);
    agents *agents = &world->crowd.agents;
#define CHECK_BYTES(pointer) \
    for (size_t i = 0; i < sizeof *(pointer); i++) check_byte_is_hashed(world, (char *)(pointer) + i);
#define CHECK_SORTED(type, name) CHECK_BYTES(agents->now.name)
#define CHECK_INDEXED(type, name) CHECK_BYTES(agents->name)
    SORTED_AGENT_ARRAYS(CHECK_SORTED)
    INDEXED_AGENT_ARRAYS(CHECK_INDEXED)
    CHECK_BYTES(world->crowd.targets.goals)
    CHECK_BYTES(&world->crowd.targets.items->motion)
    CHECK_BYTES(&world->step_count)
    CHECK_BYTES(&world->settings.timestep)
    throng_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_def_is_refused_by_name),
        cmocka_unit_test(a_null_world_is_refused_or_reads_as_empty),
        cmocka_unit_test(the_defaults_are_those_of_the_manual),
        cmocka_unit_test(settings_that_contradict_each_other_are_refused),
        cmocka_unit_test(pacing_reporting_and_repeats_leave_the_simulation_alone),
        cmocka_unit_test(no_sleeper_outlives_a_change_of_rules),
        cmocka_unit_test(archetypes_count_from_one_up_to_their_limit),
        cmocka_unit_test(points_of_interest_keep_agents_at_full_detail),
        cmocka_unit_test(statistics_count_the_world_and_time_it_only_when_asked),
        cmocka_unit_test(every_byte_of_an_agent_and_of_a_goal_joins_the_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
