// The stored formats: their fixtures open, and what is cut, changed or too new is refused.
#include "support/bytes.h"
#include "support/fixture.h"

#include <stdio.h>

// A release's fixtures never change. `test_stored_formats FOLDER` writes a new pair.
#define FIXTURES "tests/stored/fixtures/"
enum { WALKERS = 10, RECORDED_STEPS = 20, VERSION_AT = 8 };

// A little of everything, with agents whose user data and health say who they are.
static throng_world *record_sample(bytes *tape)
{
    throng_world *world = small_world(16);
    throng_recording_def recording = recording_to(tape);
    assert_ok(throng_world_start_recording(world, &recording));
    add_courtyard(world, 0);
    throng_agent_id ids[WALKERS];
    add_walkers(world, 2, 2, WALKERS, ids);
    throng_trigger_def aura = throng_default_trigger_def();
    aura.carrier = throng_target_ref(add_prey(world, 10, 17));
    throng_turret_def turret = throng_default_turret_def();
    turret.enabled = false;
    throng_prop_def gate = throng_default_prop_def(THRONG_PROP_BREAKABLE);
    gate.position = (throng_vec3){4, 0.5f, 10};
    throng_director_def director = throng_default_director_def(THRONG_DIRECT_MAINTAIN, WALKER);
    throng_spawner_def spawner = throng_default_spawner_def((throng_director_id){0});
    assert_ok(throng_trigger_create(world, &aura, NULL));
    assert_ok(throng_turret_create(world, &turret, NULL));
    assert_ok(throng_prop_create(world, &gate, NULL));
    assert_ok(throng_director_create(world, &director, &spawner.director));
    assert_ok(throng_spawner_create(world, &spawner, NULL));
    for (uint64_t i = 0; i < WALKERS; i++) {
        throng_blow_def blow = throng_default_blow_def((float)i);
        blow.damage.slow = 0.5f;
        assert_ok(throng_agent_write(world, ids[i], THRONG_AGENT_USER_DATA, &i));
        assert_ok(throng_agent_damage(world, ids[i], &blow));
    }
    run_steps(world, RECORDED_STEPS);
    assert_ok(throng_world_stop_recording(world));
    return world;
}

static void assert_is_sample(throng_world *world)
{
    throng_agent_id ids[WALKERS];
    assert_int_equal(throng_world_step_count(world), RECORDED_STEPS);
    assert_int_equal(throng_agent_count(world), WALKERS);
    assert_ok(throng_agents_read(world, NULL, 0, WALKERS, THRONG_AGENT_ID, ids, sizeof *ids, NULL));
    static const throng_kind kinds[] = {THRONG_KIND_TARGET,  THRONG_KIND_COLLIDER, THRONG_KIND_PROP,
                                        THRONG_KIND_TRIGGER, THRONG_KIND_TURRET,   THRONG_KIND_SPAWNER,
                                        THRONG_KIND_DIRECTOR};
    for (int i = 0; i < COUNT_OF(kinds); i++) assert_int_equal(throng_world_list(world, kinds[i], NULL, 0), 1);
    run_steps(world, 600);
    for (int i = 0; i < WALKERS; i++) {
        uint64_t number;
        assert_ok(throng_agent_read(world, ids[i], THRONG_AGENT_USER_DATA, &number, NULL));
        assert_near(float_field(world, ids[i], THRONG_AGENT_HEALTH), 100 - number, 0);
        assert_near(vec3_field(world, ids[i], THRONG_AGENT_POSITION).z, 17, 3);
    }
}

static throng_status open_replay(const uint8_t *data, size_t size, throng_replay **replay, throng_error *error)
{
    throng_world_def def = small_world_def(1);
    return throng_replay_create(&def, data, size, replay, error);
}

TEST(the_fixtures_of_format_1_open_whole)
{
    bytes saved = bytes_of_file(FIXTURES "1.world"), tape = bytes_of_file(FIXTURES "1.recording");
    throng_world *world = small_world(1);
    throng_replay *replay;
    assert_ok(throng_world_load(world, saved.data, saved.size));
    assert_is_sample(world);
    assert_ok(open_replay(tape.data, tape.size, &replay, NULL));
    assert_ok(throng_replay_seek(replay, RECORDED_STEPS, NULL));
    assert_is_sample(throng_replay_world(replay));
    throng_replay_destroy(replay);
    throng_world_destroy(world);
    free(saved.data);
    free(tape.data);
}

// In a block of its own size, so that the sanitizer sees any read past it.
static uint8_t *cut(bytes whole, size_t size) { return memcpy(malloc(size + !size), whole.data, size); }

TEST(a_save_that_is_cut_changed_or_newer_is_refused)
{
    bytes saved = bytes_of_file(FIXTURES "1.world");
    throng_world *world = small_world(3);
    add_walker(world, 1, 2);
    uint64_t hash = throng_world_hash(world);
    for (size_t at = 0; at < saved.size; at++) {
        uint8_t *part = cut(saved, at);
        assert_error(throng_world_load(world, part, at), THRONG_ERROR_FILE, throng_world_error(world), "cut off");
        free(part);
        saved.data[at] ^= (uint8_t)(1 << at % 8);
        assert_true(throng_world_load(world, saved.data, saved.size) > THRONG_PARTIAL);
        saved.data[at] ^= (uint8_t)(1 << at % 8);
    }
    saved.data[VERSION_AT] = 9;
    assert_refused(world, throng_world_load(world, saved.data, saved.size), THRONG_ERROR_UNSUPPORTED,
                   "format 9, and this version reads up to 1");
    assert_int_equal(throng_world_hash(world), hash);
    throng_world_destroy(world);
    free(saved.data);
}

static void write_fixture(const char *folder, const char *name, bytes contents)
{
    char path[1024];
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "wb");
    assert_true(file && fwrite(contents.data, 1, contents.size, file) == contents.size && fclose(file) == 0);
    free(contents.data);
}

int main(int argc, char **argv)
{
    if (argc == 2) {
        bytes tape = {0};
        throng_world *world = record_sample(&tape);
        write_fixture(argv[1], "1.world", save_of(world));
        write_fixture(argv[1], "1.recording", tape);
        throng_world_destroy(world);
        return 0;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fixtures_of_format_1_open_whole),
        cmocka_unit_test(a_save_that_is_cut_changed_or_newer_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
