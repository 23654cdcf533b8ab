// No event is lost.
#include "base/hash.h"
#include "gameplay/common.h"
#include "support/allocator.h"

TEST(a_hundred_thousand_deaths_in_one_step_are_each_reported_once)
{
    enum { COUNT = 100000 };
    throng_world *world = dummy_world(COUNT);
    free(add_block(world, AT(-160, 0, -160), COUNT, 320, 1));
    throng_trigger_def gas = throng_default_trigger_def();
    gas.radius = 300;
    gas.damage.amount = WHOLE;
    assert_ok(throng_trigger_create(world, &gas, NULL));
    run_steps(world, 1);
    assert_int_equal(throng_agent_count(world), 0);
    assert_true(EVENTS(world, triggers).count == COUNT && EVENTS(world, damage).count == COUNT);
    assert_int_equal(EVENTS(world, deaths).count, COUNT);
    static bool reported[COUNT];
    for (int32_t i = 0; i < COUNT; i++) {
        uint32_t index = EVENT(world, deaths, death, i)->agent.index;
        assert_true(index < COUNT && !reported[index]);
        reported[index] = true;
    }
    run_steps(world, 1);
    assert_int_equal(EVENTS(world, triggers).count, COUNT);
    throng_world_destroy(world);
}

// A director feeds attackers to a turret and a trap.
static throng_world *battle(throng_world_def def)
{
    throng_world *world = world_from(def);
    throng_archetype_def kind = throng_default_archetype_def();
    kind.attack.swing.enabled = kind.attack.contact.enabled = true;
    kind.health = 25;
    assert_ok(throng_archetype_set(world, WALKER, &kind));
    add_prey(world, 0, 0);
    throng_director_def wave = throng_default_director_def(THRONG_DIRECT_ENCOUNTER, WALKER);
    wave.rate = 60;
    wave.total = 30;
    throng_director_id director;
    assert_ok(throng_director_create(world, &wave, &director));
    throng_spawner_def ring = throng_default_spawner_def(director);
    ring.radius = (throng_range){2, 6};
    assert_ok(throng_spawner_create(world, &ring, NULL));
    throng_turret_def turret = throng_default_turret_def();
    turret.position.y = 1;
    turret.interval = 0.05f;
    turret.weapon.speed = 30;
    assert_ok(throng_turret_create(world, &turret, NULL));
    throng_trigger_def trap = throng_default_trigger_def();
    trap.damage = (throng_damage){.knockback = 3, .burn = 10, .burn_time = 1};
    assert_ok(throng_trigger_create(world, &trap, NULL));
    return world;
}

enum { KINDS = sizeof(throng_events) / sizeof(throng_event_array) };

// For each kind of event, a hash of the events in their order, and their number.
typedef struct tally {
    uint64_t hashes[KINDS];
    int64_t counts[KINDS];
} tally;

static void take_in(tally *self, const throng_world *world)
{
    throng_event_array kinds[KINDS];
    memcpy(kinds, throng_world_events(world), sizeof kinds);
    for (int kind = 0; kind < KINDS; kind++)
        for (int32_t i = 0; i < kinds[kind].count; i++, self->counts[kind]++)
            self->hashes[kind] = hash_bytes(self->hashes[kind], throng_event_at(kinds[kind], i), kinds[kind].stride);
}

#define COUNTED(tally, kind) ((tally).counts[offsetof(throng_events, kind) / sizeof(throng_event_array)])

TEST(advance_reports_the_same_events_as_single_steps_however_many_it_runs)
{
    throng_world *stepped = battle(small_world_def(32)), *advanced = battle(small_world_def(32));
    tally one = {0}, other = {0};
    const float frames[] = {4, 0.3f, 0.3f, 2.4f, 1, 3};
    for (int frame = 0; frame < 240; frame++) {
        assert_ok(throng_world_advance(advanced, frames[frame % COUNT_OF(frames)] * STEP));
        take_in(&other, advanced);
    }
    while (throng_world_step_count(stepped) < throng_world_step_count(advanced)) {
        run_steps(stepped, 1);
        take_in(&one, stepped);
    }
    assert_memory_equal(&one, &other, sizeof one);
    assert_true(COUNTED(one, spawns) == 30 && COUNTED(one, deaths) == 30 && COUNTED(one, encounters) == 1);
    assert_true(COUNTED(one, attacks) > 30 && COUNTED(one, impacts) > 30 && COUNTED(one, triggers) > 10);
    throng_world_destroy(stepped);
    throng_world_destroy(advanced);
}

TEST(the_events_stay_put_while_the_game_answers_them)
{
    throng_world *world = dummy_world(200);
    throng_agent_id *ids = add_block(world, AT(0, 0, 0), 200, 20, 1);
    throng_blow_def blow = throng_default_blow_def(1);
    assert_ok(throng_agents_damage(world, ids, sizeof *ids, 200, &blow, NULL, 0));
    run_steps(world, 1);
    throng_event_array hits = EVENTS(world, damage);
    for (int32_t i = 0; i < hits.count; i++) {
        const throng_damage_event *hit = throng_event_at(hits, i);
        assert_names(hit->victim, AGENT, ids[i]);
        for (int again = 0; again < 3; again++) assert_ok(throng_agent_damage(world, ids[i], &blow));
    }
    assert_near(damage_in(world, 1), 600, 0);
    free(ids);
    throng_world_destroy(world);
}

TEST(a_blast_with_no_memory_for_its_events_hurts_nobody)
{
    for (int64_t refused = 1;; refused++) {
        ledger books = {0};
        throng_world_def def = small_world_def(50);
        def.allocator = ledger_allocator(&books);
        throng_world *world = world_from(def);
        add_walkers(world, 0, 0, 50, NULL);
        throng_blast_def blast = throng_default_blast_def(AT(0, 1, 0), 100);
        blast.damage.amount = 1000;
        uint64_t hash = throng_world_hash(world);
        books.refused_request = books.requests + refused;
        bool done = throng_world_blast(world, &blast) == THRONG_OK;
        books.refused_request = 0;
        assert_int_equal(throng_world_hash(world) == hash, !done);
        run_steps(world, 1);
        assert_int_equal(EVENTS(world, deaths).count, done ? 50 : 0);
        throng_world_destroy(world);
        if (!done) continue;
        assert_true(refused > 1);
        return;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hundred_thousand_deaths_in_one_step_are_each_reported_once),
        cmocka_unit_test(advance_reports_the_same_events_as_single_steps_however_many_it_runs),
        cmocka_unit_test(the_events_stay_put_while_the_game_answers_them),
        cmocka_unit_test(a_blast_with_no_memory_for_its_events_hurts_nobody),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
