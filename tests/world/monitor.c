// The handle monitor. A release build must refuse it, and skips the other tests.
#include "support/fixture.h"
#include "world/world.h"

#include <stdio.h>

typedef struct journal {
    int lines[2]; // by throng_log_level
    char last[256];
} journal;

static void write_line(throng_log_level level, const char *message, void *context)
{
    journal *journal = context;
    journal->lines[level]++;
    (void)snprintf(journal->last, sizeof journal->last, "%s", message);
}

// Null in a release build.
static throng_world *monitored_world(journal *journal, throng_agent_id ids[20])
{
    throng_world_def def = small_world_def(20);
    def.log = (throng_log_hook){write_line, journal};
    throng_world *world = world_from(def);
    add_walkers(world, 0, 0, 20, ids);
    throng_settings settings = settings_of(world);
    settings.handle_monitor.enabled = true;
    if (throng_world_set_settings(world, &settings) == THRONG_OK) return world;
    throng_world_destroy(world);
    return NULL;
}

TEST(only_a_development_build_has_it)
{
    throng_world *world = small_world(1);
    throng_settings settings = settings_of(world);
    settings.handle_monitor.enabled = true;
    char line[16];
    throng_error error;
#ifdef THRONG_DEVELOPMENT
    assert_error(throng_world_monitor_summary(world, line, sizeof line, &error), THRONG_ERROR_STATE, &error, "off");
    assert_ok(throng_world_set_settings(world, &settings));
    assert_ok(throng_world_monitor_summary(world, line, sizeof line, NULL));
    assert_string_equal(line, "handle monitor:");
#else
    assert_refused(world, throng_world_set_settings(world, &settings), THRONG_ERROR_UNSUPPORTED, "development build");
    assert_error(throng_world_monitor_summary(world, line, sizeof line, &error), THRONG_ERROR_UNSUPPORTED, &error,
                 "development build");
#endif
    throng_world_destroy(world);
}

TEST(honest_churn_gives_summaries_and_no_fault)
{
    journal journal = {0};
    throng_agent_id ids[20];
    throng_world *world = monitored_world(&journal, ids);
    if (!world) skip();
    for (int step = 0; step < 600; step++) {
        if (step % 30 == 0) {
            assert_ok(throng_agent_despawn(world, ids[step / 30]));
            add_walker(world, 0, -3);
        }
        run_steps(world, 1);
    }
    assert_int_equal(journal.lines[THRONG_LOG_FAULT], 0);
    assert_int_equal(journal.lines[THRONG_LOG_INFO], 2);
    assert_string_equal(journal.last,
                        "handle monitor: 0 faults; 20 checks, 380 ids checked, 19 died cleanly, 20 sweeps, 20 held");
    SET(world, handle_monitor.log_interval, 0);
    SET(world, handle_monitor.sample_size, 3);
    run_steps(world, 600);
    assert_int_equal(journal.lines[THRONG_LOG_INFO], 2);
    assert_ok(throng_world_monitor_summary(world, journal.last, sizeof journal.last, NULL));
    assert_mentions(journal.last, "440 ids checked");
    throng_world_destroy(world);
}

static void cross_two_links(agents *agents)
{
    uint32_t first = agents->ids.links[4];
    agents->ids.links[4] = agents->ids.links[5];
    agents->ids.links[5] = first;
}

static void turn_a_generation_back(agents *agents) { agents->ids.generations[4] -= 2; }
static void give_two_bodies_one_index(agents *agents) { agents->now.bodies[agents->ids.links[4]].index = 5; }

TEST(a_damaged_table_is_reported_at_once)
{
    const struct {
        void (*damage)(agents *agents);
        bool sampled, swept;
        int faults;
        const char *part;
    } cases[] = {
        {cross_two_links, true, false, 2, "(index 5, generation 1) names another agent"},
        {cross_two_links, false, false, 0, ""},
        {cross_two_links, false, true, 4, "does not lead to"},
        {turn_a_generation_back, true, false, 1, "(index 4, generation 1) is newer"},
        {give_two_bodies_one_index, false, true, 2, "index 5"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        journal journal = {0};
        throng_agent_id ids[20];
        throng_world *world = monitored_world(&journal, ids);
        if (!world) {
            skip();
            return;
        }
        SET(world, handle_monitor.check_interval, 0);
        SET(world, handle_monitor.sample_size, cases[i].sampled ? 20 : 1);
        SET(world, handle_monitor.full_sweep, cases[i].swept);
        run_steps(world, 1);
        cases[i].damage(&world->crowd.agents);
        world->observers[OBSERVER_MONITOR]->step_ended(world);
        assert_int_equal(journal.lines[THRONG_LOG_FAULT], cases[i].faults);
        assert_mentions(journal.last, cases[i].part);
        throng_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_development_build_has_it),
        cmocka_unit_test(honest_churn_gives_summaries_and_no_fault),
        cmocka_unit_test(a_damaged_table_is_reported_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
