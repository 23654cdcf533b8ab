// An hour of spawning and killing.
#include "support/allocator.h"
#include "support/fixture.h"

enum { ALIVE = 40, STEPS_A_SECOND = 15, STEPS = 3600 * STEPS_A_SECOND };

static void count_faults(throng_log_level level, const char *message, void *faults)
{
    if (level == THRONG_LOG_FAULT) print_error("%s\n", message);
    *(int *)faults += level == THRONG_LOG_FAULT;
}

TEST(an_hour_of_spawning_and_killing_keeps_memory_flat_and_ids_right)
{
    ledger ledger = {0};
    int faults = 0;
    throng_world_def def = small_world_def(ALIVE);
    def.allocator = ledger_allocator(&ledger);
    def.log = (throng_log_hook){count_faults, &faults};
    throng_world *world = world_from(def);
    SET(world, timestep, 1.0f / STEPS_A_SECOND);
    throng_settings settings = settings_of(world);
    settings.handle_monitor.enabled = true;
    bool is_monitored = throng_world_set_settings(world, &settings) == THRONG_OK;
    throng_archetype_def kind = throng_default_archetype_def();
    kind.animation.corpse_time = 1;
    kind.attack.swing.enabled = true;
    assert_ok(throng_archetype_set(world, WALKER, &kind));
    throng_director_def director = throng_default_director_def(THRONG_DIRECT_MAINTAIN, WALKER);
    director.max_alive = ALIVE;
    throng_spawner_def spawner = throng_default_spawner_def((throng_director_id){0});
    spawner.radius = (throng_range){6, 10};
    spawner.follow = add_prey(world, 0, 0);
    throng_turret_def turret = throng_default_turret_def();
    turret.position.y = 2;
    turret.interval = 0.1f;
    turret.weapon.speed = 30;
    turret.weapon.damage.amount = 100;
    assert_ok(throng_director_create(world, &director, &spawner.director));
    assert_ok(throng_spawner_create(world, &spawner, NULL));
    assert_ok(throng_turret_create(world, &turret, NULL));
    int64_t deaths = 0, spawns = 0, requests = 0;
    for (int step = 0; step < STEPS; step++) {
        if (step == STEPS / 6) requests = ledger.requests;
        run_steps(world, 1);
        deaths += throng_world_events(world)->deaths.count;
        spawns += throng_world_events(world)->spawns.count;
    }
    print_message("%d deaths; the handle monitor is %s this build\n", (int)deaths, is_monitored ? "in" : "not in");
    assert_true(deaths > 10000);
    assert_int_equal(spawns - deaths, throng_agent_count(world));
    assert_int_equal(ledger.requests, requests);
    assert_int_equal(faults, 0);
    throng_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_hour_of_spawning_and_killing_keeps_memory_flat_and_ids_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
