// Saving and loading a stage. `test_io_save FILE` writes a new fixture; a release's never changes.
#include "io/harness.h"

#include <zlib.h>

#define SCENE "tests/io/fixtures/script.json"
// SCENE's script at SAVED_STEP in each format, without the world, so that they stay valid when the world's format
// changes.
static const char *const script_fixtures[] = {"tests/io/fixtures/version_1.script",
                                              "tests/io/fixtures/version_2.script"};
enum { SAVED_STEP = 8, LAST_STEP = 40 };
// Offsets in a script of format 2.
enum { VERSION_AT = 8, DIGEST_AT = 12, ACTION_COUNT_AT = 16, FIRST_SECTION_AT = 56, CHECKSUM_BYTES = 4 };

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

// The world at SAVED_STEP, followed by a script's fixture. `script_at` receives where the script starts.
static char *save_with_fixture(const char *fixture, size_t *script_at, size_t *size)
{
    played game = played_to(SAVED_STEP);
    char *script = read_whole(fixture, size);
    assert_ok(throng_world_save(game.world, NULL, 0, script_at, &failure));
    char *whole = malloc(*script_at + *size);
    assert_ok(throng_world_save(game.world, whole, *script_at, script_at, &failure));
    memcpy(whole + *script_at, script, *size);
    *size += *script_at;
    free(script);
    play_end(&game);
    return whole;
}

// Saves a stage, and returns the script's part of the file, to be freed.
static char *script_of(const played *game, size_t *size)
{
    size_t script_at;
    assert_ok(throng_world_save(game->world, NULL, 0, &script_at, &failure));
    assert_ok(throng_stage_save(game->stage, scratch_path("whole.save"), &failure));
    char *whole = read_whole(scratch_path("whole.save"), size);
    *size -= script_at;
    return memmove(whole, whole + script_at, *size);
}

// Loads a save after giving its script, which starts at `script_at`, a valid checksum.
static throng_status load_resealed(const played *game, char *whole, size_t script_at, size_t size)
{
    uint32_t checksum = (uint32_t)crc32_z(0, (const Bytef *)whole + script_at, size - script_at - CHECKSUM_BYTES);
    memcpy(whole + size - CHECKSUM_BYTES, &checksum, CHECKSUM_BYTES);
    return throng_stage_load(game->stage, scratch_bytes("resealed", whole, size), &failure);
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

TEST(the_fixture_of_each_format_goes_on_and_is_saved_again_as_the_newest)
{
    size_t newest_size;
    char *newest = read_whole(script_fixtures[COUNT_OF(script_fixtures) - 1], &newest_size);
    for (size_t i = 0; i < COUNT_OF(script_fixtures); i++) {
        size_t script_at, size;
        char *whole = save_with_fixture(script_fixtures[i], &script_at, &size);
        played game = played_to(0);
        assert_ok(throng_stage_load(game.stage, scratch_bytes("old.save", whole, size), &failure));
        char *saved = script_of(&game, &size);
        assert_int_equal(size, newest_size);
        assert_memory_equal(saved, newest, size);
        assert_int_equal(final_hash(game), final_hash(played_to(0)));
        free(saved);
        free(whole);
    }
    free(newest);
}

TEST(a_whole_save_of_the_first_release_goes_on)
{
    played game = played_to(0);
    assert_ok(throng_stage_load(game.stage, "tests/io/fixtures/version_1.save", &failure));
    assert_int_equal(throng_world_step_count(game.world), SAVED_STEP);
    int32_t count, clip;
    const throng_agent_id *agents = throng_stage_agents(game.stage, &count);
    assert_int_equal(count, 6);
    for (int32_t i = 0; i < count; i++) assert_true(throng_agent_alive(game.world, agents[i]));
    // The rest of the timeline finds the group "pack", and the collider "cart".
    int32_t colliders = throng_world_list(game.world, THRONG_KIND_COLLIDER, NULL, 0);
    play_steps(&game, LAST_STEP - SAVED_STEP);
    play_read(&game, 0, THRONG_AGENT_CLIP, &clip);
    assert_int_equal(clip, 3);
    assert_int_equal(throng_world_list(game.world, THRONG_KIND_COLLIDER, NULL, 0), colliders - 1);
    play_end(&game);
}

// Users have saves of these scenes, which hold these numbers. To change such a scene, ship it under a new name.
TEST(the_released_scenes_keep_their_digests)
{
    static const struct {
        const char *path;
        uint32_t digest, action_count;
    } scenes[] = {
        {"builtin:battle", 0x052808ea, 4}, {"builtin:bridge", 0x05401df4, 1},      {"builtin:chase", 0x361539db, 0},
        {"builtin:city", 0xb0073bec, 0},   {"builtin:counterflow", 0x64e5b8e9, 0}, {"builtin:defence", 0x43388e05, 3},
        {"builtin:door", 0x5fe1cad5, 0},   {"builtin:endless", 0x5d1f7a29, 0},     {"builtin:ladders", 0xbc1f98a2, 1},
        {"builtin:ring", 0x153e5997, 0},   {"builtin:siege", 0x562fce26, 4},       {"builtin:surround", 0x46c39e4c, 0},
    };
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        played game = play_file(scenes[i].path, NULL);
        size_t size;
        char *script = script_of(&game, &size);
        if (memcmp(script + DIGEST_AT, &scenes[i].digest, sizeof(uint32_t)) != 0 ||
            memcmp(script + ACTION_COUNT_AT, &scenes[i].action_count, sizeof(uint32_t)) != 0)
            fail_msg("%s would refuse the saves that were made from it", scenes[i].path);
        free(script);
        play_end(&game);
    }
}

TEST(a_script_that_is_cut_changed_or_newer_is_refused_and_the_stage_is_as_it_was)
{
    played game = played_to(3);
    for (size_t i = 0; i < COUNT_OF(script_fixtures); i++) {
        size_t script_at, size;
        char *whole = save_with_fixture(script_fixtures[i], &script_at, &size);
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
                       "format 9, and this version reads up to 2");
        whole[script_at + VERSION_AT] = (char)(i + 1);
        whole[script_at / 2] ^= 4;
        assert_refused(throng_stage_load(game.stage, scratch_bytes("world", whole, size), &failure), "checksum");
        free(whole);
    }
    assert_int_equal(final_hash(game), final_hash(played_to(0)));
}

TEST(a_script_that_is_cut_under_a_valid_checksum_is_refused)
{
    played game = played_to(3);
    for (size_t i = 0; i < COUNT_OF(script_fixtures); i++) {
        size_t script_at, size;
        char *whole = save_with_fixture(script_fixtures[i], &script_at, &size);
        // From the longest down, since each checksum overwrites the last bytes.
        while (--size >= script_at + DIGEST_AT + CHECKSUM_BYTES)
            assert_int_equal(load_resealed(&game, whole, script_at, size), THRONG_ERROR_FILE);
        free(whole);
    }
    assert_int_equal(final_hash(game), final_hash(played_to(0)));
}

TEST(sections_may_come_in_any_order_but_not_twice_or_from_a_later_version)
{
    // The last section is "links": the length of its name, the name, a count, and one record.
    enum { NAME_AT = 4, LINKS_BYTES = NAME_AT + 5 + 4 + 12 };
    size_t script_at, size;
    char *whole = save_with_fixture(script_fixtures[1], &script_at, &size), links[LINKS_BYTES];
    whole = realloc(whole, size + LINKS_BYTES);
    char *sections = whole + script_at + FIRST_SECTION_AT;
    memcpy(links, whole + size - CHECKSUM_BYTES - LINKS_BYTES, LINKS_BYTES);
    assert_memory_equal(links + NAME_AT, "links", 5);
    memmove(sections + LINKS_BYTES, sections, size - script_at - FIRST_SECTION_AT);
    memcpy(sections, links, LINKS_BYTES);

    played game = played_to(0);
    assert_refused(load_resealed(&game, whole, script_at, size + LINKS_BYTES), "damaged");
    sections[NAME_AT] = 'r';
    assert_int_equal(load_resealed(&game, whole, script_at, size + LINKS_BYTES), THRONG_ERROR_UNSUPPORTED);
    assert_contains(failure.message, "\"rinks\", which only a later version reads");
    sections[NAME_AT] = 'l';
    assert_ok(load_resealed(&game, whole, script_at, size));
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
    if (scratch_open(NULL) != 0) return 1;
    size_t size;
    played game = played_to(SAVED_STEP);
    char *script = script_of(&game, &size);
    play_end(&game);
    FILE *file = fopen(path, "wb");
    bool written = file && fwrite(script, size, 1, file) && fclose(file) == 0;
    free(script);
    return scratch_close(NULL) != 0 || !written;
}

int main(int argc, char **argv)
{
    if (argc == 2) return write_fixture(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stage_goes_on_from_a_save_at_any_step),
        cmocka_unit_test(the_fixture_of_each_format_goes_on_and_is_saved_again_as_the_newest),
        cmocka_unit_test(a_whole_save_of_the_first_release_goes_on),
        cmocka_unit_test(the_released_scenes_keep_their_digests),
        cmocka_unit_test(a_script_that_is_cut_under_a_valid_checksum_is_refused),
        cmocka_unit_test(sections_may_come_in_any_order_but_not_twice_or_from_a_later_version),
        cmocka_unit_test(a_script_that_is_cut_changed_or_newer_is_refused_and_the_stage_is_as_it_was),
        cmocka_unit_test(only_the_timeline_and_the_way_of_running_may_change_before_a_load),
        cmocka_unit_test(keys_may_be_sorted_before_a_load_but_not_archetypes),
        cmocka_unit_test(a_world_and_a_stage_load_each_others_saves),
    };
    return cmocka_run_group_tests(tests, scratch_open, scratch_close);
}
