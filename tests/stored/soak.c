// Memory over a long game.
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

static void furnish_arena(throng_world *world, throng_target_id prey)
{
    throng_settings settings = settings_of(world);
    settings.navigation.congestion_reroute = settings.recycler.enabled = true;
    settings.recycler.combat_radius = settings.recycler.support_radius = 3;
    settings.recycler.front_distance = (throng_range){4, 8};
    settings.recycler.grace_time = 0;
    assert_ok(throng_world_set_settings(world, &settings));
    throng_archetype_def kind = throng_default_archetype_def();
    kind.health = 30;
    kind.animation.corpse_time = 1;
    kind.attack.swing.enabled = kind.attack.contact.enabled = true;
    assert_ok(throng_archetype_set(world, WALKER, &kind));
    throng_director_def director = throng_default_director_def(THRONG_DIRECT_MAINTAIN, WALKER);
    director.max_alive = ALIVE;
    throng_spawner_def spawner = throng_default_spawner_def((throng_director_id){0});
    spawner.position = (throng_vec3){10, 0, 10};
    spawner.radius = (throng_range){4, 9};
    assert_ok(throng_director_create(world, &director, &spawner.director));
    assert_ok(throng_spawner_create(world, &spawner, NULL));
    throng_trigger_def aura = throng_default_trigger_def();
    throng_turret_def turret = throng_default_turret_def();
    aura.carrier = turret.carrier = throng_target_ref(prey);
    aura.radius = 2;
    aura.damage = (throng_damage){.knockback = 2, .slow = 0.5f, .slow_time = 1, .burn = 5, .burn_time = 1};
    turret.position.y = 2;
    turret.weapon.speed = 20;
    turret.weapon.blast_radius = 1;
    assert_ok(throng_trigger_create(world, &aura, NULL));
    assert_ok(throng_turret_create(world, &turret, NULL));
    for (throng_prop_kind type = THRONG_PROP_BREAKABLE; type <= THRONG_PROP_SLIDING; type++) {
        throng_prop_def prop = throng_default_prop_def(type);
        prop.position = (throng_vec3){5 + 5 * (float)type, 0.5f, 15};
        prop.health = 1e6f;
        prop.mass = 5;
        assert_ok(throng_prop_create(world, &prop, NULL));
    }
}

TEST(a_steady_step_with_a_level_combat_props_and_population_allocates_nothing)
{
    enum { LAP = 600 };
    ledger ledger = {0};
    throng_world_def def = small_world_def(ALIVE);
    def.allocator = ledger_allocator(&ledger);
    throng_world *world = world_from(def);
    add_courtyard(world, 0);
    throng_target_id prey = add_prey(world, 2, 17);
    furnish_arena(world, prey);
    int64_t requests = 0, deaths = 0, triggers = 0, impacts = 0, relocations = 0;
    for (int step = 0; step < 6 * LAP; step++) {
        if (step == 4 * LAP) requests = ledger.requests, deaths = triggers = impacts = relocations = 0;
        float x = 2 + 32 * fabsf((float)(step % LAP) / LAP - 0.5f);
        assert_ok(throng_target_set_position(world, prey, (throng_vec3){x, 0, 17}));
        run_steps(world, 1);
        const throng_events *events = throng_world_events(world);
        deaths += events->deaths.count;
        triggers += events->triggers.count;
        impacts += events->impacts.count;
        relocations += events->relocations.count;
    }
    assert_true(deaths && triggers && impacts && relocations);
    assert_int_equal(ledger.requests, requests);
    throng_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_hour_of_spawning_and_killing_keeps_memory_flat_and_ids_right),
        cmocka_unit_test(a_steady_step_with_a_level_combat_props_and_population_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
