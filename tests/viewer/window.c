// The viewer in a real window, worked by key and mouse events.
#include "viewer/desk.h"

#include <math.h>

// Seen from above, agent 1 stands midway between the two targets.
#define YARD(radius)                                                                                            \
    "// The yard.\n{\n  'description': 'Keep me.',\n  'steps': 100,\n"                                          \
    "  'archetypes': { 'walker': { 'radius': " radius ", 'health': 5 } }, // Its size.\n"                       \
    "  'targets': [{ 'name': 'west', 'position': [-10, 0, 0] }, { 'name': 'east', 'position': [10, 0, 0] }],\n" \
    "  'agents': [{ 'archetype': 'walker', 'positions': [[0, 0, -6], [0, 0, 0], [0, 0, 6]] }],\n}\n"

static bool rests_at(double step)
{
    return number_of("step") == step && json_is_true(json_object_get(report, "paused")) && *text_of("hash");
}
static double target_x(const char *name)
{
    return json_number_value(
        json_array_get(json_object_get(json_object_get(json_object_get(report, "targets"), name), "position"), 0));
}

static spot middle(void) { return (spot){(target_spot("west").x + target_spot("east").x) / 2, target_spot("west").y}; }
static void open_yard(void)
{
    viewer_start(WORDS(scratch_json("yard.json", YARD("0.4")), "--paused", "--camera", "top"));
}

// By another way than the viewer's.
static void assert_hash_is_that_of_a_run(void)
{
    char steps[24];
    (void)snprintf(steps, sizeof steps, "%.0f", number_of("step"));
    assert_int_equal(desk_run(WORDS(PROGRAM, "run", scratch_path("yard.json"), "--steps", steps, "--json")), 0);
    assert_int_equal(strlen(text_of("hash")), 16);
    assert_contains(output, text_of("hash"));
}

TEST(an_agent_is_picked_inspected_and_followed_until_it_dies)
{
    open_yard();
    click(middle());
    // The window has room for one group of rows.
    click(control_spot("steering", 0.5));
    click(control_spot("intent", 0.5));
    WAIT_UNTIL(*text_of("intent.index"));
    assert_string_equal(text_of("intent.index"), "1");
    assert_string_equal(text_of("intent.position"), "(0.00, 0.00, 0.00)");
    assert_string_equal(text_of("intent.health"), "5.00");
    type_into("index", "2");
    WAIT_UNTIL(shows("intent.position", "(0.00, 0.00, 6.00)"));
    type_into("index", "1");
    keyboard("key", "Right");
    WAIT_UNTIL(rests_at(1) && shows("intent.index", "1"));
    click(control_spot("steering", 0.5));
    WAIT_UNTIL(shows("steering.approach", "1.00") && *text_of("label.approach"));

    click(control_spot("isolation", 0.5));
    click(control_spot("isolation.personal_space", 0.5));
    keyboard("key", "Right");
    WAIT_UNTIL(rests_at(2) && shows("isolation", "personal space") && shows("steering.approach", "isolated"));
    keyboard("key", "3");
    click(middle());
    WAIT_UNTIL(number_of("agents") == 2 && shows("why", "Agent 1 is not alive"));
    assert_contains(text_of("targets.east"), "chased, slot");
    keyboard("key", "Left");
    click(control_spot("steering", 0.5));
    WAIT_UNTIL(rests_at(1) && shows("intent.index", "1"));
    viewer_quit();
}

TEST(a_parameter_is_changed_and_saved_and_a_broken_edit_is_survived)
{
    open_yard();
    click(control_spot("Parameters", 0.5));
    click(control_spot("subject", 0.5));
    click(control_spot("archetype walker", 0.5));
    type_into("radius", "0.75");
    WAIT_UNTIL(shows("change.0", "archetypes.walker.radius=0.75"));
    click(control_spot("Save to the scene", 0.5));
    WAIT_UNTIL(shows("notice", "Saved 1 change"));
    char *saved = read_whole(scratch_path("yard.json"), NULL),
         *expected = read_whole(scratch_json("expected.json", YARD("0.75")), NULL);
    assert_string_equal(saved, expected);
    free(saved);
    free(expected);

    scratch_json("yard.json", YARD("-1"));
    WAIT_UNTIL(shows("broken", "yard.json:5:31: archetypes.walker.radius is -1"));
    keyboard("key", "shift+Right");
    WAIT_UNTIL(rests_at(60));
    assert_int_equal(number_of("agents"), 3);
    scratch_json("yard.json", YARD("0.3"));
    WAIT_UNTIL(!*text_of("broken") && shows("notice", "Loaded") && rests_at(60));
    assert_hash_is_that_of_a_run();
    viewer_quit();
}

static void scrub_back_and_forth(void)
{
    click(control_spot("timeline", 0.3));
    WAIT_UNTIL(fabs(number_of("step") - 30) <= 2 && rests_at(number_of("step")));
    double step = number_of("step");
    char *hash = strdup(text_of("hash"));
    assert_hash_is_that_of_a_run();
    click(control_spot("timeline", 0.9));
    WAIT_UNTIL(number_of("step") > 85 && rests_at(number_of("step")));
    assert_string_not_equal(text_of("hash"), hash);
    drag(control_spot("timeline", 0.8), control_spot("timeline", 0.3));
    WAIT_UNTIL(rests_at(step));
    assert_string_equal(text_of("hash"), hash);
    free(hash);
}

TEST(scrubbing_back_reaches_the_earlier_hash_and_the_tools_branch_from_there)
{
    open_yard();
    scrub_back_and_forth();
    char *hash = strdup(text_of("hash"));
    drag(target_spot("east"), middle());
    WAIT_UNTIL(fabs(target_x("east")) < 0.3);
    assert_string_not_equal(text_of("hash"), hash);
    free(hash);
    keyboard("key", "2");
    spot west = target_spot("west");
    drag((spot){west.x + 40, west.y - 50}, (spot){west.x + 40, west.y + 50});
    click(control_spot("Parameters", 0.5));
    click(control_spot("subject", 0.5));
    control_spot("prop wall 1", 0.5);
    click(control_spot("settings", 0.5));
    keyboard("key", "Left");
    WAIT_UNTIL(target_x("east") == 10);
    keyboard("key", "space");
    WAIT_UNTIL(number_of("step") > 40);
    assert_true(fabs(target_x("east")) < 0.3);
    viewer_quit();
}

TEST(a_recording_is_scrubbed_and_not_changed)
{
    const char *scene = scratch_json("yard.json", YARD("0.4"));
    assert_int_equal(
        desk_run(WORDS(PROGRAM, "run", scene, "--record", scratch_path("yard.recording"), "--key-frame-every", "20")),
        0);
    viewer_start(WORDS(scratch_path("yard.recording"), "--paused"));
    scrub_back_and_forth();
    keyboard("key", "g");
    WAIT_UNTIL(shows("notice", "a recording cannot be changed"));
    keyboard("key", "space");
    WAIT_UNTIL(rests_at(100));
    viewer_quit();
}

TEST(a_player_runs_shoots_dies_and_starts_again)
{
    // One that stands to the north, to be shot; and one to the east, whose touch kills.
    viewer_start(WORDS(scratch_json(
        "duel.json",
        "{'archetypes':{'post':{'health':5,'radius':2,'height':3,'immovable':true},"
        "'killer':{'immovable':true,'radius':3,'attack':{'contact':{'enabled':true,'damage':{'amount':40}}}}},"
        "'targets':[{'name':'player'}],'agents':[{'archetype':'post','positions':[[0,0,-7]]},"
        "{'archetype':'killer','positions':[[8,0,0]]}]}")));
    keyboard("key", "g");
    WAIT_UNTIL(shows("game.health", "100"));
    point_at((spot){450, 120});
    mouse("click", "1");
    WAIT_UNTIL(shows("game.kills", "1"));
    keyboard("keydown", "d");
    WAIT_UNTIL(*text_of("game.over"));
    keyboard("keyup", "d");
    assert_true(target_x("player") > 3);
    keyboard("key", "r");
    WAIT_UNTIL(shows("game.health", "100") && shows("game.kills", "0") && number_of("agents") == 2);
    viewer_quit();
}

static void screenshot(const char *scene, const char *change, const char *look)
{
    const char *path = scratch_path("report.json");
    assert_int_equal(
        desk_run(WORDS(PROGRAM, "view", scene, "--set", change, "--look", look, "--size", "320x200", "--panel", "none",
                       "--at-step", "1", "--screenshot", scratch_path("shot.png"), "--report", path)),
        0);
    json_decref(report);
    report = json_load_file(path, 0, NULL);
}

static double bodies(const char *kind)
{
    return json_number_value(json_object_get(json_object_get(report, "bodies"), kind));
}

TEST(the_draw_calls_do_not_grow_with_the_crowd)
{
    const char *scene =
        scratch_json("field.json", "{'archetypes':{'a':{}},'targets':[{}],'agents':[{'archetype':'a','count':1,"
                                   "'region':{'centre':[0,0,0],'radius':150}}]}");
    screenshot(scene, "agents.0.count=1000", "10,0,5");
    double calls = number_of("draw_calls"), dots = bodies("dots");
    assert_true(bodies("fine") > 0 && bodies("coarse") > 0 && dots > 0);
    screenshot(scene, "agents.0.count=20000", "10,0,5");
    assert_true(bodies("dots") > 10 * dots);
    assert_int_equal(number_of("draw_calls"), calls);
}

TEST(an_archetype_is_drawn_as_the_character_that_it_names)
{
    assert_int_equal(desk_run(WORDS(PROGRAM, "bake-animation", THRONG_BUILTIN_CHARACTER, "--out",
                                    scratch_path("own.json"), "--clip", "move=death:once", "--rate", "5")),
                     0);
    assert_contains(output, "move     11 frames   2.00 s  once  death");
    const char *scene =
        scratch_json("one.json", "{'archetypes':{'a':{}},'agents':[{'archetype':'a','positions':[[0,0,0]]}]}");
    screenshot(scene, "seed=1", "5");
    double triangles = number_of("triangles");
    char *fixture = realpath("tests/viewer/fixtures/version_1.json", NULL), change[1024];
    (void)snprintf(change, sizeof change, "archetypes.a.character=%s", fixture);
    free(fixture);
    screenshot(scene, "archetypes.a.character=own.json", "5");
    assert_int_equal(number_of("triangles"), triangles);
    screenshot(scene, change, "5");
    assert_true(number_of("triangles") < 10);
}

TEST(the_picture_follows_edited_tiles_and_scaled_agents)
{
    const char *scene =
        scratch_json("plot.json", "{'level':{'rows':['.....','.....','.....']},'archetypes':{'a':{}},"
                                  "'agents':[{'archetype':'a','positions':[[0.5,0,0.5]]}],"
                                  "'timeline':[{'step':2,'set_tiles':{'column':3,'row':1,'rows':['#']}}]}");
    screenshot(scene, "agents.0.scale=8", "100");
    assert_int_equal(bodies("fine"), 1);
    screenshot(scene, "agents.0.scale=1", "100");
    assert_int_equal(bodies("dots"), 1);
    viewer_start(WORDS(scene, "--paused", "--look", "900"));
    double open = number_of("triangles");
    keyboard("key", "shift+Right");
    WAIT_UNTIL(rests_at(60));
    assert_true(number_of("triangles") > open);
    keyboard("key", "shift+Left");
    WAIT_UNTIL(rests_at(0));
    assert_int_equal(number_of("triangles"), open);
    viewer_quit();
}

TEST(with_no_display_or_an_old_opengl_it_names_the_other_command)
{
    assert_int_equal(desk_run(WORDS("env", "-u", "DISPLAY", PROGRAM, "view", "builtin:door")), 1);
    assert_contains(output, "needs a display");
    assert_contains(output, "throng run SCENE");
    assert_int_equal(desk_run(WORDS("env", "MESA_GL_VERSION_OVERRIDE=2.1", PROGRAM, "view", "builtin:door",
                                    "--screenshot", scratch_path("old.png"))),
                     1);
    assert_contains(output, "needs OpenGL 3.3");
    assert_contains(output, "throng run SCENE");
}

int main(int count, char **words)
{
    struct CMUnitTest tests[] = {
        cmocka_unit_test(an_agent_is_picked_inspected_and_followed_until_it_dies),
        cmocka_unit_test(a_parameter_is_changed_and_saved_and_a_broken_edit_is_survived),
        cmocka_unit_test(scrubbing_back_reaches_the_earlier_hash_and_the_tools_branch_from_there),
        cmocka_unit_test(a_recording_is_scrubbed_and_not_changed),
        cmocka_unit_test(a_player_runs_shoots_dies_and_starts_again),
        cmocka_unit_test(the_draw_calls_do_not_grow_with_the_crowd),
        cmocka_unit_test(an_archetype_is_drawn_as_the_character_that_it_names),
        cmocka_unit_test(the_picture_follows_edited_tiles_and_scaled_agents),
        cmocka_unit_test(with_no_display_or_an_old_opengl_it_names_the_other_command),
    };
    return desk_run_tests(tests, COUNT_OF(tests), count > 1 ? words[1] : NULL);
}
