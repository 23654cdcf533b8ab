// Whatever the calls, a snapshot and a save each lead to the same hashes, ids and events again.
#include "support/allocator.h"
#include "support/bytes.h"
#include "support/fixture.h"
#include "support/monkey.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 12, LONGEST_ROUND = 80 };

static uint64_t seed_count(void)
{
    const char *given = getenv("THRONG_TEST_SEEDS");
    return given ? strtoull(given, NULL, 10) : 8;
}

// Its memory comes filled with rubbish, so that what a load leaves out shows.
static throng_world *empty_world(ledger *ledger, uint64_t seed, int32_t capacity)
{
    throng_world_def def = small_world_def(capacity);
    def.seed = seed;
    def.allocator = ledger_allocator(ledger);
    throng_world *world;
    assert_ok(throng_world_create(&def, &world, NULL));
    return world;
}

static monkey play_on(monkey ape, throng_world *world, int32_t calls)
{
    while (calls--) monkey_call(&ape, world);
    return ape;
}

static void assert_same_run(const monkey *expected, const monkey *found, const throng_world *world,
                            const throng_world *other, uint64_t seed)
{
    throng_difference difference = {.size = sizeof difference};
    assert_ok(throng_worlds_compare(world, other, &difference, NULL));
    assert_that(expected->digest == found->digest && !difference.found,
                "seed %d differs by call %d, at step %d: %s of agent %u, %s against %s", (int)seed, found->calls,
                (int)throng_world_step_count(world), difference.field, difference.agent.index, difference.values[0],
                difference.values[1]);
}

TEST(a_snapshot_and_a_save_repeat_what_followed_them)
{
    for (uint64_t seed = 0; seed < seed_count(); seed++) {
        ledger ledger = {0};
        throng_world *world = empty_world(&ledger, seed, MONKEY_CAPACITY);
        throng_snapshot *snapshot = NULL;
        monkey ape = {.dice = seed << 32};
        dice lengths = seed;
        for (int round = 0; round < ROUNDS; round++) {
            int32_t calls = 1 + roll_below(&lengths, LONGEST_ROUND);
            throng_world *twin = empty_world(&ledger, 999, 1);
            bytes saved = save_of(world);
            assert_ok(throng_world_snapshot(world, &snapshot));
            assert_that(throng_world_load(twin, saved.data, saved.size) == THRONG_OK, "seed %d, call %d: %s", (int)seed,
                        ape.calls, throng_world_error(twin)->message);
            bytes resaved = save_of(twin);
            assert_int_equal(resaved.size, saved.size);
            assert_memory_equal(resaved.data, saved.data, saved.size);
            const monkey first = play_on(ape, world, calls), loaded = play_on(ape, twin, calls);
            assert_same_run(&first, &loaded, world, twin, seed);
            // Another future, of which nothing may be left.
            play_on((monkey){~ape.dice, .calls = 100}, world, LONGEST_ROUND);
            assert_ok(throng_world_restore(world, snapshot));
            ape = play_on(ape, world, calls);
            assert_same_run(&first, &ape, world, twin, seed);
            throng_world_destroy(twin);
            free(saved.data);
            free(resaved.data);
        }
        throng_world_destroy(world);
        assert_int_equal(ledger.bytes_held, 0);
    }
}

TEST(a_call_that_is_refused_changes_nothing)
{
    ledger ledger = {0};
    throng_world *world = empty_world(&ledger, 1, MONKEY_CAPACITY);
    int32_t refusals = 0;
    for (monkey ape = {0}; ape.calls < 1500;) {
        bytes before = save_of(world);
        if (monkey_call(&ape, world) > THRONG_PARTIAL) {
            bytes after = save_of(world);
            assert_that(after.size == before.size && memcmp(before.data, after.data, before.size) == 0, "%s",
                        throng_world_error(world)->message);
            refusals++;
            free(after.data);
        }
        free(before.data);
    }
    assert_true(refusals > 30);
    throng_world_destroy(world);
}

// So a new call that is left out of the commands, and hence of recordings, fails the test of every call in
// recordings.c.
TEST(the_monkey_makes_every_call_that_takes_a_world_to_change)
{
    // These are no commands. The units only convert arguments, and commands are recorded in metres.
    static const char spared[] = " throng_world_destroy( throng_world_snapshot( throng_world_restore( "
                                 "throng_world_set_units( "
                                 "throng_world_load( throng_world_start_recording( throng_world_stop_recording( ";
    bytes source = bytes_of_file("tests/support/monkey.c");
    source.data[source.size] = 0;
    glob_t headers;
    int32_t calls = 0;
    assert_int_equal(glob("include/throng/*.h", 0, NULL, &headers), 0);
    for (size_t i = 0; i < headers.gl_pathc; i++) {
        bytes header = bytes_of_file(headers.gl_pathv[i]);
        header.data[header.size] = 0;
        for (char *at = (char *)header.data; (at = strstr(at + 1, "(throng_world *world")) != NULL; calls++) {
            char *start = at, name[128], kind[64], put[80];
            while (start[-1] != ' ' && start[-1] != '*') start--;
            (void)snprintf(name, sizeof name, " %.*s(", (int)(at - start), start);
            assert_int_equal(sscanf(name, " throng_%63[a-z]", kind), 1);
            (void)snprintf(put, sizeof put, "PUT(%s,", kind);
            bool is_put = strstr((char *)source.data, put) &&
                          (strstr(name, "_create(") || strstr(name, "_set(") || strstr(name, "_destroy("));
            // A typed setter of one agent only passes its value to throng_agent_write, which the monkey calls.
            bool is_typed_setter = strstr(name, " throng_agent_set_") != NULL;
            assert_that(is_put || is_typed_setter || strstr(spared, name) || strstr((char *)source.data, name),
                        "the monkey never calls%s)", name);
        }
        free(header.data);
    }
    assert_true(calls > 50);
    globfree(&headers);
    free(source.data);
}

// A step that goes without memory may lose something, so the world then goes back, and tries again.
TEST(any_allocation_may_be_refused)
{
    ledger ledger = {0}, plenty = {0};
    throng_world *world = empty_world(&ledger, 3, MONKEY_CAPACITY), *twin = empty_world(&plenty, 3, MONKEY_CAPACITY);
    throng_snapshot *snapshot = NULL;
    monkey ape = {.dice = 3}, expected = play_on(ape, twin, 400);
    while (ape.calls < expected.calls) {
        uint64_t hash = throng_world_hash(world);
        assert_ok(throng_world_snapshot(world, &snapshot));
        for (int64_t nth = 1;; nth += nth < 24 ? 1 : nth / 4) {
            monkey tried = ape;
            ledger.refused_request = ledger.requests + nth;
            throng_status status = monkey_call(&tried, world);
            bool was_refused = ledger.requests >= ledger.refused_request;
            ledger.refused_request = 0;
            if (!was_refused) {
                ape = tried;
                break;
            }
            if (status > THRONG_PARTIAL) assert_int_equal(throng_world_hash(world), hash);
            assert_ok(throng_world_step(world));
            assert_ok(throng_world_restore(world, snapshot));
        }
    }
    assert_same_run(&expected, &ape, world, twin, 3);
    throng_world_destroy(world);
    throng_world_destroy(twin);
    assert_int_equal(ledger.bytes_held, 0);
}

TEST(a_snapshot_a_restore_and_a_load_that_are_refused_memory_change_nothing)
{
    for (int call = 0; call < 3; call++) {
        ledger ledger = {0};
        throng_world *world = empty_world(&ledger, 4, MONKEY_CAPACITY);
        throng_snapshot *snapshot = NULL;
        monkey ape = play_on((monkey){.dice = 4}, world, 300);
        uint64_t then = throng_world_hash(world);
        bytes saved = save_of(world);
        assert_ok(throng_world_snapshot(world, &snapshot));
        play_on(ape, world, 200);
        uint64_t now = throng_world_hash(world);
        throng_status status = THRONG_ERROR_MEMORY;
        for (int64_t nth = 1; status == THRONG_ERROR_MEMORY; nth++) {
            assert_int_equal(throng_world_hash(world), now);
            ledger.refused_request = ledger.requests + nth;
            status = call == 0   ? throng_world_snapshot(world, &snapshot)
                     : call == 1 ? throng_world_restore(world, snapshot)
                                 : throng_world_load(world, saved.data, saved.size);
            assert_true(nth > 5 || status == THRONG_ERROR_MEMORY);
        }
        ledger.refused_request = 0;
        assert_ok(status);
        assert_int_equal(throng_world_hash(world), call ? then : now);
        assert_ok(throng_world_restore(world, snapshot));
        assert_int_equal(throng_world_hash(world), call ? then : now);
        free(saved.data);
        throng_world_destroy(world);
        assert_int_equal(ledger.bytes_held, 0);
    }
}

TEST(a_comparison_names_the_first_agent_and_field_that_differ)
{
    throng_world *worlds[] = {small_world(20), small_world(20)};
    throng_agent_id ids[20];
    throng_snapshot *snapshot = NULL;
    for (int i = 0; i < 2; i++) add_walkers(worlds[i], 0, 0, 20, ids);
    for (int i = 7; i < 9; i++) assert_ok(throng_agent_relocate(worlds[1], ids[i], (throng_vec3){-3.5f, 0, 0}, 0));
    throng_difference found = {.size = sizeof found};
    assert_ok(throng_worlds_compare(worlds[0], worlds[1], &found, NULL));
    assert_true(found.found && SAME_ID(found.agent, ids[7]));
    assert_string_equal(found.field, "position.x");
    assert_string_equal(found.values[1], "-3.5");
    SET(worlds[0], lod.enabled, false);
    assert_ok(throng_worlds_compare(worlds[0], worlds[1], &found, NULL));
    assert_string_equal(found.field, "settings.lod.enabled");
    assert_ok(throng_world_snapshot(worlds[0], &snapshot));
    assert_refused(worlds[1], throng_world_restore(worlds[1], snapshot), THRONG_ERROR_ARGUMENT, "another world");
    throng_snapshot_destroy(snapshot);
    for (int i = 0; i < 2; i++) throng_world_destroy(worlds[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_snapshot_and_a_save_repeat_what_followed_them),
        cmocka_unit_test(a_call_that_is_refused_changes_nothing),
        cmocka_unit_test(the_monkey_makes_every_call_that_takes_a_world_to_change),
        cmocka_unit_test(any_allocation_may_be_refused),
        cmocka_unit_test(a_snapshot_a_restore_and_a_load_that_are_refused_memory_change_nothing),
        cmocka_unit_test(a_comparison_names_the_first_agent_and_field_that_differ),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
