// Saving and loading a stage. `test_io_save FILE` writes a new fixture; a release's never changes.
#include "io/harness.h"

#define SCENE "tests/io/fixtures/script.json"
// The script alone, so that it stays as it is when the world before it changes.
#define FIXTURE "tests/io/fixtures/version_1.script"
enum { SAVED_STEP = 8, LAST_STEP = 40, VERSION_AT = 8 };

static played played_to(int step)
{
    played game = play_file(SCENE, NULL);
    play_steps(&game, step);
    return game;
}

static uint64_t final_hash(played game)
{
    play_steps(&game, LAST_STEP - (int)throng_world_step_count(game.world));
    uint64_t hash = throng_world_hash(game.world);
    play_end(&game);
    return hash;
}

// The world at SAVED_STEP, followed by the fixture. `script_at` receives where that starts.
static char *old_save(size_t *script_at, size_t *size)
{
    played game = played_to(SAVED_STEP);
    char *script = read_whole(FIXTURE, size);
    assert_ok(throng_world_save(game.world, NULL, 0, script_at, &failure));
    char *whole = malloc(*script_at + *size);
    assert_ok(throng_world_save(game.world, whole, *script_at, script_at, &failure));
    memcpy(whole + *script_at, script, *size);
    *size += *script_at;
    free(script);
    play_end(&game);
    return whole;
}

TEST(a_stage_goes_on_from_a_save_at_any_step)
{
    uint64_t expected = final_hash(played_to(0));
    played original = played_to(0);
    for (int step = 0; step < 32; step++) {
        // Some are saved between the script's part of a step and the world's.
        if (step % 3 == 1) assert_ok(throng_stage_cue(original.stage, &failure));
        assert_ok(throng_stage_save(original.stage, scratch_path("a.save"), &failure));
        played other = played_to(step % 2 * 20);
        assert_ok(throng_stage_load(other.stage, scratch_path("a.save"), &failure));
        assert_int_equal(throng_world_step_count(other.world), step);
        assert_int_equal(final_hash(other), expected);
        play_steps(&original, 1);
    }
    play_end(&original);
}

TEST(the_fixture_of_format_1_goes_on)
{
    size_t script_at, size;
    char *whole = old_save(&script_at, &size);
    played game = played_to(0);
    assert_ok(throng_stage_load(game.stage, scratch_bytes("old.save", whole, size), &failure));
    assert_int_equal(final_hash(game), final_hash(played_to(0)));
    free(whole);
}

TEST(a_script_that_is_cut_changed_or_newer_is_refused_and_the_stage_is_as_it_was)
{
    size_t script_at, size;
    char *whole = old_save(&script_at, &size);
    played game = played_to(3);
    for (size_t at = script_at; at < size; at++) {
        if (at > script_at)
            assert_refused(throng_stage_load(game.stage, scratch_bytes("cut", whole, at), &failure), "cut off");
        whole[at] ^= 4;
        assert_refused(throng_stage_load(game.stage, scratch_bytes("changed", whole, size), &failure),
                       "the saved script");
        whole[at] ^= 4;
    }
    whole[script_at + VERSION_AT] = 9;
    assert_refused(throng_stage_load(game.stage, scratch_bytes("new", whole, size), &failure),
                   "format 9, and this version reads up to 1");
    whole[script_at + VERSION_AT] = 1;
    whole[script_at / 2] ^= 4;
    assert_refused(throng_stage_load(game.stage, scratch_bytes("world", whole, size), &failure), "checksum");
    assert_int_equal(final_hash(game), final_hash(played_to(0)));
    free(whole);
}

TEST(only_the_timeline_and_the_way_of_running_may_change_before_a_load)
{
    static const char *const allowed[] = {"steps=5", "threads=2", "timeline.5.damage.damage.amount=9",
                                          "capacity=6.4e1"};
    static const char *const refused[] = {"seed=1", "settings.lod.enabled=false", "props.gate.health=41",
                                          "timeline.12=null"};
    played game = played_to(SAVED_STEP);
    assert_ok(throng_stage_save(game.stage, scratch_path("a.save"), &failure));
    play_end(&game);
    for (size_t i = 0; i < COUNT_OF(allowed); i++) {
        game = play_file(SCENE, allowed[i]);
        assert_ok(throng_stage_load(game.stage, scratch_path("a.save"), &failure));
        play_end(&game);
        game = play_file(SCENE, refused[i]);
        assert_refused(throng_stage_load(game.stage, scratch_path("a.save"), &failure), "another scene than");
        play_end(&game);
    }
}

TEST(keys_may_be_sorted_before_a_load_but_not_archetypes)
{
    played game = play("{'seed': 2, 'archetypes': {'b': {'mass': 2, 'height': 1}, 'a': {}}}");
    assert_ok(throng_stage_save(game.stage, scratch_path("a.save"), &failure));
    play_end(&game);
    game = play("{'archetypes': {'b': {'height': 1, 'mass': 2}, 'a': {}}, 'seed': 2}");
    assert_ok(throng_stage_load(game.stage, scratch_path("a.save"), &failure));
    play_end(&game);
    game = play("{'seed': 2, 'archetypes': {'a': {}, 'b': {'mass': 2, 'height': 1}}}");
    assert_refused(throng_stage_load(game.stage, scratch_path("a.save"), &failure), "another scene than");
    play_end(&game);
}

TEST(a_world_and_a_stage_load_each_others_saves)
{
    played game = played_to(SAVED_STEP), other = play("{'timeline': [{'step': 9, 'add_target': {}}]}");
    assert_ok(throng_stage_save(game.stage, scratch_path("stage"), &failure));
    assert_ok(throng_file_load_world(scratch_path("stage"), other.world, &failure));
    assert_int_equal(throng_world_hash(other.world), throng_world_hash(game.world));
    assert_ok(throng_file_save_world(scratch_path("world"), game.world, &failure));
    assert_ok(throng_stage_load(other.stage, scratch_path("world"), &failure));
    int32_t count;
    throng_stage_agents(other.stage, &count);
    assert_int_equal(count, throng_agent_count(game.world));
    // With no script left, it runs as the world alone does.
    play_steps(&other, 5);
    for (int step = 0; step < 5; step++) assert_ok(throng_world_step(game.world));
    assert_int_equal(throng_world_hash(other.world), throng_world_hash(game.world));
    play_end(&game);
    play_end(&other);
}

static int write_fixture(const char *path)
{
    size_t script_at, size;
    played game = played_to(SAVED_STEP);
    assert_ok(throng_world_save(game.world, NULL, 0, &script_at, &failure));
    assert_ok(throng_stage_save(game.stage, path, &failure));
    play_end(&game);
    char *whole = read_whole(path, &size);
    FILE *file = fopen(path, "wb");
    bool written = file && fwrite(whole + script_at, size - script_at, 1, file) && fclose(file) == 0;
    free(whole);
    return !written;
}

int main(int argc, char **argv)
{
    if (argc == 2) return write_fixture(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stage_goes_on_from_a_save_at_any_step),
        cmocka_unit_test(the_fixture_of_format_1_goes_on),
        cmocka_unit_test(a_script_that_is_cut_changed_or_newer_is_refused_and_the_stage_is_as_it_was),
        cmocka_unit_test(only_the_timeline_and_the_way_of_running_may_change_before_a_load),
        cmocka_unit_test(keys_may_be_sorted_before_a_load_but_not_archetypes),
        cmocka_unit_test(a_world_and_a_stage_load_each_others_saves),
    };
    return cmocka_run_group_tests(tests, scratch_open, scratch_close);
}
