// The first release's own fixtures, a save and a recording of one world, open whole.
#include "support/bytes.h"
#include "support/fixture.h"

// A release's fixtures never change.
#define FIXTURES "tests/stored/fixtures/"
enum { WALKERS = 10, RECORDED_STEPS = 20, VERSION_AT = 8 };

// Both hold ten walkers that chase prey round a courtyard, whose user data and health say who they are, and one of each
// of several other things.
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
                   "format 9, and this version reads up to 2");
    assert_int_equal(throng_world_hash(world), hash);
    throng_world_destroy(world);
    free(saved.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fixtures_of_format_1_open_whole),
        cmocka_unit_test(a_save_that_is_cut_changed_or_newer_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
