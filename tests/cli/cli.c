// The throng program, run as a user runs it.
#include "cli/program.h"

#include <math.h>

static void run_reports_one_hash_at_any_thread_count_and_width(void **state)
{
    (void)state;
    char first[32] = "";
    for (int i = 0; i < 2; i++) {
        SUCCEEDS("run", "builtin:door", "--steps=20", "--json", "--threads", i ? "3" : "1", "--simd",
                 i ? "scalar" : "auto", "--set", "agents.0.count=70", "--set", "seed=3");
        json_t *result = printed_json();
        int steps, agents, threads;
        const char *simd, *hash;
        double each, mean, p50, p99, max;
        assert_int_equal(json_unpack(result, "{si si si ss ss sf s{sf sf sf sf}}", "steps", &steps, "agents", &agents,
                                     "threads", &threads, "simd", &simd, "hash", &hash, "ns_per_agent_step", &each,
                                     "step_ms", "mean", &mean, "p50", &p50, "p99", &p99, "max", &max),
                         0);
        assert_true(steps == 20 && agents == 70 && threads == (i ? 3 : 1) && p50 <= p99 && p99 <= max);
        assert_true(fabs(each * 70 / 1e6 / mean - 1) < 1e-4);
        if (i) assert_string_equal(simd, "scalar");
        if (i) assert_string_equal(hash, first);
        (void)snprintf(first, sizeof first, "%s", hash);
        assert_string_equal(err, "");
        json_decref(result);
    }
    SUCCEEDS("run", "builtin:door", "--steps", "20", "--set", "agents.0.count=70", "--set", "seed=3", "--passes");
    assert_contains(out, first);
    assert_contains(out, "ms sort");
}

static void run_adds_a_horde_only_when_asked(void **state)
{
    (void)state;
    const char *room = scratch_text("room.map", "type octile\nheight 2\nwidth 12\nmap\n............\n............\n"),
               *walled = scratch_text("walled.map", "type octile\nheight 1\nwidth 2\nmap\n@@\n");
    const struct {
        const char *scene, *option;
        int agents, targets;
    } cases[] = {{room, "--passes", 0, 0},
                 {room, "--horde=8", 8, 1},
                 {"builtin:ladders", "--horde=7", 7, 1},
                 {scratch_json("bare.json", "{'archetypes':{'a':{}}}"), "--horde=9", 9, 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SUCCEEDS("run", cases[i].scene, cases[i].option, "--steps=1", "--json");
        json_t *result = printed_json();
        assert_int_equal(json_integer_value(json_object_get(result, "agents")), cases[i].agents);
        assert_int_equal(json_integer_value(json_object_get(result, "targets")), cases[i].targets);
        json_decref(result);
    }
    assert_int_equal(RUN("run", walled, "--horde=5"), 1);
    assert_contains(err, "no walkable ground");
}

static void run_reports_the_recyclers_counts_once_it_has_run(void **state)
{
    (void)state;
    const char *scene = scratch_json(
        "straggler.json",
        "{'settings': {'recycler': {'enabled': true, 'grace_time': 0, 'keep_behind_quota': 0, 'front_distance': [35, "
        "20]}}, "
        "'targets': [{}], 'archetypes': {'a': {}}, 'agents': [{'archetype': 'a', 'positions': [[0, 0, -90]]}]}");
    for (int has_run = 0; has_run < 2; has_run++) {
        SUCCEEDS("run", scene, "--steps", has_run ? "15" : "1", "--json");
        json_t *result = printed_json(), *recycler = json_object_get(result, "recycler");
        assert_int_equal(json_object_size(recycler), has_run ? 10 : 0);
        assert_int_equal(json_integer_value(json_object_get(recycler, "recycled")), has_run);
        json_decref(result);
    }
}

static void run_traces_the_first_every_kth_and_the_last_step(void **state)
{
    (void)state;
    SUCCEEDS("run", "builtin:ring", "--set", "agents.0.count=3", "--steps", "7", "--trace", scratch_path("t.csv"),
             "--trace-every", "3");
    char *trace = read_whole(scratch_path("t.csv"), NULL);
    assert_int_equal(count_lines(trace), 1 + 4 * 3);
    assert_contains(trace, "state\n0,0,walker,");
    assert_contains(trace, "\n6,2,walker,");
    assert_contains(trace, "\n7,1,walker,");
    free(trace);
}

static void run_draws_frames_of_the_size_asked_for(void **state)
{
    (void)state;
    SUCCEEDS("run", "builtin:door", "--steps", "5", "--picture", scratch_path("p.png"), "--picture-every", "4",
             "--picture-size", "200x64");
    static const char *const names[] = {"p.png", "p-000000.png", "p-000004.png"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char *png = read_whole(scratch_path(names[i]), NULL);
        assert_memory_equal(png + 12, "IHDR\0\0\0\xc8\0\0\0\x40", 12);
        free(png);
    }
}

static void inspect_explains_the_agent_that_a_trace_numbers(void **state)
{
    (void)state;
    const char *scene = scratch_json(
        "two.json",
        "{'archetypes': {'a': {}}, 'targets': [{'name': 'ca\\u001bmp', 'position': [20, 0, 0]}], 'agents': ["
        "{'name': 'gone', 'archetype': 'a', 'positions': [[0, 0, 9]]}], 'timeline': [{'step': 1, 'despawn': "
        "'gone'}, {'step': 2, 'spawn': {'archetype': 'a', 'positions': [[0, 0, 0]]}}]}");
    SUCCEEDS("inspect", scene, "--agent", "1", "--at-step", "60", "--json");
    json_t *panels = printed_json();
    int step, agent;
    double x, y, z, pull;
    const char *why, *silence;
    assert_int_equal(json_unpack(panels, "{si ss s{si s[FFF]} s{s{sF} s{ss}} sn}", "step", &step, "why", &why, "intent",
                                 "agent", &agent, "position", &x, &y, &z, "steering", "approach", "magnitude", &pull,
                                 "orbit", "silence", &silence, "flow"),
                     0);
    assert_true(step == 60 && agent == 1 && x > 2 && z == 0 && pull == 1);
    assert_contains(why, "heading straight");
    assert_string_equal(silence, "off");
    json_decref(panels);

    SUCCEEDS("inspect", scene, "--agent", "1", "--at-step", "60", "--isolate", "idle");
    assert_contains(out, "approach              0.000  isolated\n");
    assert_contains(out, "ca?mp");
    assert_int_equal(RUN("inspect", scene, "--agent", "0", "--at-step", "60"), 1);
    assert_contains(err, "agent 0 was despawned");
    SUCCEEDS("inspect", scene, "--at-step", "0");
    assert_contains(out, "registered            1\n");
}

static void each_overlay_changes_the_picture(void **state)
{
    (void)state;
    static const char *const lists[] = {"labels",          "steering",  "steering,labels", "steering,steering_scale=3",
                                        "flow_cell",       "standoff",  "velocity",        "personal_space",
                                        "dormancy",        "colliders", "surface",         "field_distances",
                                        "field_directions"};
    char *pictures[COUNT_OF(lists)];
    size_t lengths[COUNT_OF(lists)];
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        SUCCEEDS("run", "builtin:door", "--set", "agents.0.count=150", "--steps", "420", "--threads", "1", "--picture",
                 scratch_path("o.png"), "--picture-size", "300", "--overlay", lists[i]);
        pictures[i] = read_whole(scratch_path("o.png"), &lengths[i]);
        for (size_t other = 0; other < i; other++)
            if (lengths[i] == lengths[other] && memcmp(pictures[i], pictures[other], lengths[i]) == 0)
                fail_msg("%s draws the same as %s", lists[i], lists[other]);
    }
    for (size_t i = 0; i < COUNT_OF(lists); i++) free(pictures[i]);
}

static void route_and_bake_read_a_map(void **state)
{
    (void)state;
    scratch_text("Caf\xc3\xa9 Level.MAP", "type octile\nheight 3\nwidth 6\nmap\n....@.\n.@..@.\n....@.\n");
    scratch_text("a.scen", "version 1\n0 a 6 3 0 0 3 2 4.41\n0 a 6 3 0 0 5 0 0\n0 a 6 3 1 1 0 0 0\n0 a 6 3 0 0 1 1 "
                           "0\n0 a 6 3 2 2 2 2 0\n");
    SUCCEEDS("route", scratch_path("Caf\xc3\xa9 Level.MAP"), "--scen", scratch_path("a.scen"), "--quality", "grid",
             "--set", "level.cell_size=2");
    assert_string_equal(out, "0,8.82843\n1,-1\n2,-1\n3,-1\n4,0.00000\n");
    SUCCEEDS("bake", scratch_path("Caf\xc3\xa9 Level.MAP"), "--json", "--picture", scratch_path("b.png"));
    json_t *result = printed_json();
    assert_int_equal(json_integer_value(json_object_get(result, "walkable_cells")), 14);
    assert_int_equal(json_integer_value(json_object_get(result, "islands")), 2);
    json_decref(result);
}

static void failures_have_their_status_and_a_message(void **state)
{
    (void)state;
    static const struct {
        int status;
        const char *message, *words[7];
    } cases[] = {
        {2, "Usage: throng", {NULL}},
        {2, "'walk' is not a command", {"walk"}},
        {2, "run needs a SCENE", {"run"}},
        {2, "run has no option --fast", {"run", "builtin:ring", "--fast"}},
        {2, "--steps needs a value", {"run", "builtin:ring", "--steps"}},
        {2, "--steps is '-1'", {"run", "builtin:ring", "--steps", "-1"}},
        {2, "--threads is '0'", {"run", "builtin:ring", "--threads", "0"}},
        {2, "avx512, neon or wasm", {"run", "builtin:ring", "--simd", "mmx"}},
        {2, "KEY.PATH=VALUE", {"run", "builtin:ring", "--set", "seed"}},
        {2, "--trace-every does nothing without --trace", {"run", "builtin:ring", "--trace-every", "2"}},
        {2, "ends in .png", {"run", "builtin:ring", "--picture", "a.jpg"}},
        {2, "route needs --scen", {"route", "builtin:door"}},
        {2, "a list from: all_agents steering", {"run", "builtin:ring", "--picture", "a.png", "--overlay", "arrows"}},
        {2, "from 0.25 to 3", {"run", "builtin:ring", "--picture", "a.png", "--overlay", "steering_scale=9"}},
        {1, "there is no agent 500", {"inspect", "builtin:door", "--agent", "500", "--at-step", "1"}},
        {1, "absent.json: cannot read", {"run", "absent.json"}},
        {1, "did you mean \"seed\"?", {"run", "builtin:ring", "--set", "sed=1"}},
        {1, "cannot write", {"run", "builtin:ring", "--trace", "no such folder/t.csv"}},
        {1, "the scene has no level", {"bake", "builtin:ring"}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(run_words(cases[i].words), cases[i].status);
        assert_contains(err, cases[i].message);
        assert_string_equal(out, "");
    }
}

static void a_failed_run_leaves_files_as_they_were(void **state)
{
    (void)state;
    scratch_text("kept.csv", "old");
    scratch_json("fails.json", "{'capacity': 1, 'archetypes': {'a': {}}, 'timeline': [{'step': 3, 'spawn': "
                               "{'archetype': 'a', 'count': 2, 'positions': [[0, 0, 0]]}}]}");
    assert_int_equal(RUN("run", scratch_path("fails.json"), "--trace", scratch_path("fails.json")), 1);
    assert_contains(err, "this is the input");
    int files = scratch_count();
    assert_int_equal(RUN("run", scratch_path("fails.json"), "--trace", scratch_path("kept.csv")), 1);
    assert_contains(err, "timeline[0].spawn has 2 agents");
    char *kept = read_whole(scratch_path("kept.csv"), NULL);
    assert_string_equal(kept, "old");
    assert_int_equal(scratch_count(), files);
    free(kept);
}

static void the_schema_describes_the_keys(void **state)
{
    (void)state;
    SUCCEEDS("schema");
    json_t *schema = printed_json();
    double radius;
    assert_int_equal(
        json_unpack(schema, "{s{s{s{s{sF}}}}}", "$defs", "archetype", "properties", "radius", "default", &radius), 0);
    assert_true(radius == 0.4);
    json_decref(schema);
}

static void the_reference_page_is_up_to_date(void **state)
{
    (void)state;
    SUCCEEDS("schema", "--markdown");
    char *page = read_whole("docs/reference.md", NULL);
    bool same = strcmp(page, out) == 0;
    free(page);
    if (!same) fail_msg("run: build/throng schema --markdown > docs/reference.md");
}

static void the_manual_names_every_option(void **state)
{
    (void)state;
    static const char *const commands[] = {"run", "inspect", "check", "replay", "diff", "route", "bake", "schema"};
    char *manual = read_whole("docs/command-line.md", NULL);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        SUCCEEDS(commands[i], "--help");
        assert_contains(out, "\n  --");
        for (const char *line = out; (line = strstr(line, "\n  --")); line++) {
            char name[40];
            (void)snprintf(name, sizeof name, "`%.*s", (int)strcspn(line + 3, " "), line + 3);
            if (!strstr(manual, name)) fail_msg("docs/command-line.md lacks %s", name + 1);
        }
    }
    free(manual);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(run_reports_one_hash_at_any_thread_count_and_width),
        cmocka_unit_test(run_adds_a_horde_only_when_asked),
        cmocka_unit_test(run_reports_the_recyclers_counts_once_it_has_run),
        cmocka_unit_test(run_traces_the_first_every_kth_and_the_last_step),
        cmocka_unit_test(run_draws_frames_of_the_size_asked_for),
        cmocka_unit_test(inspect_explains_the_agent_that_a_trace_numbers),
        cmocka_unit_test(each_overlay_changes_the_picture),
        cmocka_unit_test(route_and_bake_read_a_map),
        cmocka_unit_test(failures_have_their_status_and_a_message),
        cmocka_unit_test(a_failed_run_leaves_files_as_they_were),
        cmocka_unit_test(the_schema_describes_the_keys),
        cmocka_unit_test(the_reference_page_is_up_to_date),
        cmocka_unit_test(the_manual_names_every_option),
    };
    return cmocka_run_group_tests(tests, scratch_open, scratch_close);
}
