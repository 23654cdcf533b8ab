// Saves, recordings and events from the command line, and check, replay and diff.
#include "cli/program.h"
#include "stored/tape.h"

#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define SCENE "tests/io/fixtures/script.json"
#define AT(name) scratch_path(name)

typedef struct hash_line {
    char text[32];
} hash_line;

static hash_line printed_hash(void)
{
    hash_line line = {""};
    assert_contains(out, "hash     ");
    (void)snprintf(line.text, sizeof line.text, "%.25s", strstr(out, "hash     "));
    return line;
}

static void assert_ends_with(const char *whole_path, const char *part_path, size_t skipped_lines)
{
    char *whole = read_whole(whole_path, NULL), *part = read_whole(part_path, NULL), *rest = part;
    while (skipped_lines--) rest += strcspn(rest, "\n") + 1;
    assert_in_range(strlen(rest), 100, strlen(whole) - 100);
    assert_string_equal(whole + strlen(whole) - strlen(rest), rest);
    free(whole);
    free(part);
}

TEST(a_run_that_is_saved_and_loaded_ends_as_a_straight_one)
{
    SUCCEEDS("run", SCENE, "--steps", "40", "--trace", AT("whole.csv"), "--trace-every", "5", "--events", AT("whole"));
    hash_line straight = printed_hash();
    SUCCEEDS("run", SCENE, "--steps", "4", "--save", AT("a.save"));
    SUCCEEDS("run", SCENE, "--steps", "6", "--load", AT("a.save"), "--save", AT("a.save"));
    SUCCEEDS("run", SCENE, "--steps", "30", "--load", AT("a.save"), "--trace", AT("part.csv"), "--trace-every", "5",
             "--events", AT("part"), "--picture", AT("p.png"), "--picture-every", "39", "--picture-size", "64");
    assert_contains(out, straight.text);
    assert_ends_with(AT("whole.csv"), AT("part.csv"), 1);
    assert_ends_with(AT("whole"), AT("part"), 0);
    assert_int_equal(access(AT("p-000039.png"), F_OK), 0);

    SUCCEEDS("inspect", SCENE, "--load", AT("a.save"), "--agent", "4", "--json");
    assert_contains(out, "\"step\": 10,");
    SUCCEEDS("inspect", SCENE, "--load", AT("a.save"), "--at-step", "12", "--json");
    assert_contains(out, "\"step\": 12,");
    assert_int_equal(RUN("inspect", SCENE, "--load", AT("a.save"), "--at-step", "9"), 1);
    assert_contains(err, "the save is from step 10");
    assert_int_equal(RUN("run", SCENE, "--load", AT("a.save"), "--set", "archetypes.walker.health=51"), 1);
    assert_contains(err, "other keys or overrides");
    assert_int_equal(RUN("run", SCENE, "--load", AT("a.save"), "--events", AT("a.save")), 1);
    assert_contains(err, "this is the input");
}

TEST(a_replay_ends_as_its_run_did_or_where_it_was_cut)
{
    SUCCEEDS("run", SCENE, "--steps", "40", "--record", AT("r"), "--hash-every", "4", "--key-frame-every", "16");
    hash_line recorded = printed_hash();
    SUCCEEDS("replay", AT("r"), "--threads", "3", "--simd", "scalar", "--picture", AT("r.png"), "--picture-size", "64");
    assert_contains(out, recorded.text);
    assert_contains(out, "40 of 40\n");
    SUCCEEDS("replay", AT("r"), "--json", "--steps", "7", "--save", AT("7.save"));
    assert_contains(
        out, "\"steps\": 7,\n  \"recorded_steps\": 40,\n  \"whole\": true,\n  \"hashes\": 11,\n  \"key_frames\": 3");
    SUCCEEDS("run", SCENE, "--steps", "7", "--save", AT("own.save"));
    SUCCEEDS("diff", AT("7.save"), AT("own.save"));
    assert_string_equal(out, "the same at step 7\n");

    size_t size;
    char *tape = read_whole(AT("r"), &size);
    SUCCEEDS("replay", scratch_bytes("cut", tape, size - 500));
    assert_contains(out, "the recording is cut off");
    tape[size - 500] ^= 1;
    assert_int_equal(RUN("replay", scratch_bytes("changed", tape, size)), 1);
    assert_contains(err, "changed: the recording is damaged at byte");
    free(tape);
    assert_int_equal(RUN("replay", AT("own.save")), 1);
    assert_contains(err, "own.save: this is not a recording");
}

TEST(a_recording_from_other_rules_plays_to_its_end_and_says_so)
{
    SUCCEEDS("run", SCENE, "--steps", "40", "--record", AT("r"), "--key-frame-every", "32");
    hash_line recorded = printed_hash();
    bytes tape = {0};
    tape.data = (uint8_t *)read_whole(AT("r"), &tape.size);
    // A call that is refused, since it names nothing, stands for one that no longer applies.
    enum { DESTROY_TARGET_OPCODE = 33 };
    const uint32_t stale_call[8] = {DESTROY_TARGET_OPCODE};
    insert_chunk(&tape, find_chunk(tape, CHUNK_STEP).end, CHUNK_COMMAND, stale_call, sizeof stale_call);
    remove_chunk(&tape, find_chunk(tape, CHUNK_STEP));
    assert_int_equal(RUN("replay", scratch_bytes("drifts", tape.data, tape.size)), 1);
    claim_other_rules(&tape);
    SUCCEEDS("replay", scratch_bytes("other", tape.data, tape.size));
    assert_contains(out, "39 of 39\n");
    assert_contains(out, "were not checked");
    assert_contains(out, "skipped  1 (calls");
    assert_contains(out, recorded.text);
    SUCCEEDS("replay", AT("other"), "--json");
    json_t *report = printed_json();
    assert_int_equal(json_integer_value(json_object_get(report, "rules_version")), throng_rules_version() + 1);
    assert_contains(out, "\"checks_hashes\": false,\n  \"skipped_calls\": 1");
    json_decref(report);
    SUCCEEDS("diff", AT("other"), AT("other"));
    assert_contains(out, " in B, and this version runs ");
    free(tape.data);
}

TEST(a_recording_can_come_through_a_pipe)
{
    SUCCEEDS("run", SCENE, "--steps", "10", "--record", AT("r"));
    size_t size;
    char *tape = read_whole(AT("r"), &size);
    assert_int_equal(mkfifo(AT("pipe"), 0600), 0);
    for (int is_diff = 0; is_diff < 2; is_diff++) {
        pid_t writer = fork();
        if (writer == 0) {
            FILE *pipe = fopen(AT("pipe"), "wb");
            _exit(!pipe || fwrite(tape, 1, size, pipe) != size || fclose(pipe) != 0);
        }
        assert_int_equal(is_diff ? RUN("diff", AT("pipe"), AT("r")) : RUN("replay", AT("pipe")), 0);
        assert_contains(out, is_diff ? "the same at step 10\n" : "10 of 10\n");
        assert_int_equal(waitpid(writer, NULL, 0), writer);
    }
    assert_int_equal(unlink(AT("pipe")), 0);
    free(tape);
}

TEST(diff_names_the_first_step_agent_and_field)
{
    SUCCEEDS("run", SCENE, "--steps", "30", "--record", AT("a"));
    SUCCEEDS("run", SCENE, "--steps", "20", "--record", AT("b"), "--save", AT("b.save"));
    SUCCEEDS("run", SCENE, "--steps", "30", "--record", AT("c"), "--set", "timeline.5.damage.damage.amount=6");
    SUCCEEDS("diff", AT("a"), AT("b"));
    assert_string_equal(out, "the same at step 20, where B ends\n");
    SUCCEEDS("diff", AT("b.save"), AT("a"));
    assert_string_equal(out, "the same at step 20, where A ends\n");
    assert_int_equal(RUN("diff", AT("a"), AT("c")), 1);
    assert_string_equal(out, "step     14\nagent    4\nfield    health lost\nA        5\nB        6\n");
    assert_int_equal(RUN("diff", AT("a"), AT("c"), "--json"), 1);
    assert_contains(out, "\"same\": false,\n  \"step\": 14,\n  \"agent\": 4,\n  \"field\": \"health lost\"");
    assert_int_equal(RUN("diff", AT("a"), SCENE), 1);
    assert_contains(err, "script.json: this is not a saved world");
    assert_int_equal(RUN("diff", AT("a")), 2);
}

TEST(check_warns_and_fails_only_when_strict)
{
    SUCCEEDS("check", "builtin:door", "--strict");
    assert_string_equal(out, "valid, with no warnings\n");
    scratch_json("idle.json", "{'archetypes': {'a': {}}, 'directors': [{'mix': 'a'}]}");
    SUCCEEDS("check", AT("idle.json"));
    assert_contains(out, "warning: ");
    assert_contains(out, "spawner");
    assert_int_equal(RUN("check", AT("idle.json"), "--strict", "--json"), 1);
    json_t *result = printed_json();
    assert_true(json_array_size(json_object_get(result, "warnings")) > 0);
    json_decref(result);
    assert_int_equal(RUN("check", AT("idle.json"), "--set", "directors.0.mix=b"), 1);
    assert_contains(err, "no archetype is named \"b\"");
}

TEST(a_full_disk_or_a_kill_during_a_save_leaves_the_old_file_whole)
{
    size_t size, kept_size;
    SUCCEEDS("run", SCENE, "--steps", "9", "--save", AT("kept"));
    char *old = read_whole(AT("kept"), &size);
    for (int full = 1; full >= 0; full--) {
        int files = scratch_count();
        caps caps = {.file_bytes = size / 2, .survives_full_file = full};
        assert_int_equal(run_capped(caps, WORDS("run", SCENE, "--steps", "20", "--save", AT("kept"))),
                         full ? 1 : -SIGXFSZ);
        if (full) assert_contains(err, "kept: cannot write");
        assert_int_equal(scratch_count(), files + !full);
        char *kept = read_whole(AT("kept"), &kept_size);
        assert_int_equal(kept_size, size);
        assert_memory_equal(kept, old, size);
        free(kept);
    }
    free(old);
    // What the kill left is in nobody's way.
    SUCCEEDS("run", SCENE, "--steps", "1", "--load", AT("kept"), "--save", AT("kept"));
}

TEST(a_recording_that_a_full_disk_or_a_kill_cuts_off_plays_up_to_the_cut)
{
    size_t size;
    SUCCEEDS("run", SCENE, "--steps", "40", "--record", AT("r"), "--hash-every", "1");
    free(read_whole(AT("r"), &size));
    for (int full = 1; full >= 0; full--) {
        caps caps = {.file_bytes = size, .survives_full_file = full};
        assert_int_equal(
            run_capped(caps, WORDS("run", SCENE, "--steps", "90", "--record", AT("r"), "--hash-every", "1")),
            full ? 1 : -SIGXFSZ);
        if (full) assert_contains(err, "r: cannot be written");
        SUCCEEDS("replay", AT("r"));
        assert_contains(out, "40 of 40, after which the recording is cut off");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_that_is_saved_and_loaded_ends_as_a_straight_one),
        cmocka_unit_test(a_replay_ends_as_its_run_did_or_where_it_was_cut),
        cmocka_unit_test(a_recording_from_other_rules_plays_to_its_end_and_says_so),
        cmocka_unit_test(a_recording_can_come_through_a_pipe),
        cmocka_unit_test(diff_names_the_first_step_agent_and_field),
        cmocka_unit_test(check_warns_and_fails_only_when_strict),
        cmocka_unit_test(a_full_disk_or_a_kill_during_a_save_leaves_the_old_file_whole),
        cmocka_unit_test(a_recording_that_a_full_disk_or_a_kill_cuts_off_plays_up_to_the_cut),
    };
    return cmocka_run_group_tests(tests, scratch_open, scratch_close);
}
