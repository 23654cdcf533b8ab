// A designer's work in the viewer's window, by key and mouse events: opening levels, placing, saving and giving orders.
#include "viewer/desk.h"
#include "viewer/levels.h"

#include <math.h>

static const json_t *object_of(const char *key) { return json_object_get(json_object_get(report, "objects"), key); }

static double coordinate(const char *key, size_t axis)
{
    return json_number_value(json_array_get(json_object_get(object_of(key), "position"), axis));
}

static spot object_spot(const char *key)
{
    WAIT_UNTIL(object_of(key));
    const json_t *pixel = json_object_get(object_of(key), "pixel");
    return (spot){(int)json_number_value(json_array_get(pixel, 0)), (int)json_number_value(json_array_get(pixel, 1))};
}

static spot beside(spot from, int x, int y) { return (spot){from.x + x, from.y + y}; }

static double bodies_drawn(void)
{
    double sum = 0;
    const char *kind;
    const json_t *count;
    json_object_foreach(json_object_get(report, "bodies"), kind, count) sum += json_number_value(count);
    return sum;
}

typedef struct placed {
    double spawner_x, barricade_x;
} placed;

// Places a spawner to the west of the player and a barricade to its east, and saves them.
static placed furnish_level(const char *name)
{
    WAIT_UNTIL(strcmp(text_of("file"), name) == 0);
    assert_true(number_of("agents") >= 40 && bodies_drawn() > number_of("agents") / 2);
    spot player = target_spot("player");
    keyboard("key", "6");
    click(beside(player, -90, 60));
    keyboard("key", "7");
    drag(beside(player, 70, 20), beside(player, 70, 80));
    keyboard("key", "ctrl+s");
    WAIT_UNTIL(shows("notice", "Saved a new scene"));
    placed found = {coordinate("spawners[spawner 1]", 0), coordinate("props[barricade 1]", 0)};
    assert_true(found.spawner_x < coordinate("targets[player]", 0) - 2);
    assert_true(found.barricade_x > coordinate("targets[player]", 0) + 2);
    return found;
}

// The first level is named on the command line, and the rest are dropped on the window.
TEST(each_kind_of_level_gets_a_horde_and_keeps_what_is_placed)
{
    write_levels();
    placed saved[16] = {0};
    viewer_start(WORDS(scratch_path(level_names[0])));
    for (size_t i = 0; level_names[i]; i++) {
        if (i) drop_file(scratch_path(level_names[i]));
        saved[i] = furnish_level(level_names[i]);
    }
    viewer_quit();
    viewer_start(WORDS(scratch_path(level_names[0])));
    for (size_t i = 0; level_names[i]; i++) {
        char scene[32];
        (void)snprintf(scene, sizeof scene, "%s.json", level_names[i]);
        if (i) drop_file(scratch_path(i % 2 ? scene : level_names[i]));
        WAIT_UNTIL(strcmp(text_of("file"), scene) == 0);
        assert_true(number_of("agents") >= 40);
        assert_float_equal(coordinate("spawners[spawner 1]", 0), saved[i].spawner_x, 1e-4);
        assert_float_equal(coordinate("props[barricade 1]", 0), saved[i].barricade_x, 1e-4);
    }
    double agents = number_of("agents");
    WAIT_UNTIL(number_of("agents") > agents);
    keyboard("key", "g");
    WAIT_UNTIL(*text_of("game.health"));
    viewer_quit();
}

#define FIELD                                                          \
    "// Mine.\n{\n  'archetypes': { 'walker': {} },\n  'targets': [\n" \
    "    { 'name': 'west', 'position': [-12, 0, 0] },\n    { 'name': 'east', 'position': [12, 0, 0] }\n  ]\n}\n"

static void assert_file_is(const char *name, const char *text)
{
    char *found = read_whole(scratch_path(name), NULL),
         *expected = read_whole(scratch_json("expected.json", text), NULL);
    assert_string_equal(found, expected);
    free(found);
    free(expected);
}

TEST(every_kind_of_object_is_placed_moved_deleted_and_undone)
{
    static const struct {
        const char *tool, *key;
    } kinds[] = {{"Agents", "agents[group 1]"},       {"Target", "targets[target 1]"},
                 {"Spawner", "spawners[spawner 1]"},  {"Wall", "props[wall 1]"},
                 {"Barricade", "props[barricade 1]"}, {"Crate", "props[crate 1]"},
                 {"Turret", "turrets[turret 1]"},     {"Link", "links[link 1]"}};
    viewer_start(WORDS(scratch_json("field.json", FIELD), "--paused", "--camera", "top"));
    spot start = beside(target_spot("west"), 100, 90);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const char *key = kinds[i].key;
        click(control_spot(kinds[i].tool, 0.5));
        if (strcmp(kinds[i].tool, "Link") == 0)
            drag(start, beside(start, 60, 0));
        else
            click(start);
        spot at = object_spot(key);
        assert_true(abs(at.x - start.x) <= 1 && abs(at.y - start.y) <= 1);
        keyboard("key", "m");
        drag(at, beside(at, 120, 0));
        WAIT_UNTIL(abs(object_spot(key).x - (at.x + 120)) <= 1);
        keyboard("key", "Delete");
        WAIT_UNTIL(!object_of(key));
    }
    keyboard("key", "ctrl+z");
    assert_true(abs(object_spot("links[link 1]").x - (start.x + 120)) <= 1);
    keyboard("key", "ctrl+y");
    WAIT_UNTIL(!object_of("links[link 1]"));
    viewer_quit();
    assert_file_is("field.json", FIELD);
}

TEST(a_failed_save_and_an_open_keep_the_file_and_the_changes)
{
    viewer_start(WORDS(scratch_json("field.json", FIELD), "--paused", "--camera", "top"));
    keyboard("key", "8");
    click(beside(target_spot("west"), 100, 90));
    scratch_json("field.json", FIELD "oops");
    keyboard("key", "ctrl+s");
    WAIT_UNTIL(shows("notice", "Not saved"));
    assert_file_is("field.json", FIELD "oops");
    scratch_json("field.json", FIELD);
    WAIT_UNTIL(shows("notice", "with the changes that are not saved") && object_of("props[crate 1]"));
    drop_file(scratch_text("notes.txt", "Not a scene."));
    click(control_spot("Save them", 0.5));
    WAIT_UNTIL(shows("notice", "notes.txt") && strcmp(text_of("file"), "field.json") == 0);
    char *saved = read_whole(scratch_path("field.json"), NULL);
    assert_contains(saved, "// Mine.\n");
    assert_contains(saved, "  ],\n  \"props\": [\n    {\"name\": \"crate 1\", \"kind\": \"sliding\"");
    free(saved);
    viewer_quit();
}

TEST(with_no_scene_it_offers_the_built_in_ones)
{
    viewer_start(WORDS("--paused"));
    click(control_spot("bridge", 0.5));
    WAIT_UNTIL(strcmp(text_of("file"), "builtin:bridge") == 0 && number_of("step") > 0);
    viewer_quit();
}

TEST(a_box_selects_agents_and_right_clicks_order_them)
{
    const char *scene = scratch_json(
        "squad.json",
        "{'archetypes':{'a':{'movement':{'max_speed':12,'acceleration':60}}},'agents':[{'archetype':'a',"
        "'positions':[[-8,0,1],[-8,0,3],[-6,0,2],[8,0,2]]}],'props':[{'name':'west','position':[-12,0.5,0]},"
        "{'name':'middle','position':[0,0.5,0]},{'name':'east','position':[12,0.5,0]}]}");
    viewer_start(WORDS(scene, "--paused", "--camera", "top", "--look", "45"));
    spot west = object_spot("props[west]"), middle = object_spot("props[middle]");
    keyboard("keydown", "shift");
    drag(beside(west, 10, -30), beside(middle, -10, 60));
    keyboard("keyup", "shift");
    assert_int_equal(number_of("selected"), 3);
    click(control_spot("formation", 0.5));
    click(control_spot("formation.line", 0.5));
    point_at(beside(middle, 0, 90));
    mouse("click", "3");
    WAIT_UNTIL(shows("notice", "Ordered 3 agents to move."));
    click(control_spot("attack", 0.5));
    point_at(object_spot("props[east]"));
    keyboard("keydown", "shift");
    mouse("click", "3");
    keyboard("keyup", "shift");
    click(control_spot("steering", 0.5));
    click(control_spot("intent", 0.5));
    keyboard("key", "Right");
    WAIT_UNTIL(shows("intent.order_kind", "move") && shows("intent.queued_orders", "1"));
    assert_contains(text_of("why"), "formation");
    keyboard("key", "space");
    WAIT_UNTIL(shows("intent.order_kind", "attack"));
    click(control_spot("stop", 0.5));
    WAIT_UNTIL(shows("intent.order_kind", "-"));
    viewer_quit();
}

// Agent 0 is held up by agent 1, in a corridor under a roof on which agent 2 stands.
TEST(the_roof_over_a_followed_agent_is_cut_away_and_its_blocker_is_marked)
{
    const char *scene = scratch_json(
        "house.json",
        "{'level':{'colliders':[{'position':[0,3.1,0],'half_extents':[8,0.1,8]},"
        "{'position':[0,1,-1.2],'half_extents':[30,1,0.5]},{'position':[0,1,1.2],'half_extents':[30,1,0.5]}]},"
        "'archetypes':{'a':{},'post':{'immovable':true}},'targets':[{'position':[20,0,0]}],'agents':["
        "{'archetype':'a','positions':[[-1,0,0]]},{'archetype':'post','positions':[[0,0,0],[1,3.2,0]]}]}");
    viewer_start(WORDS(scene, "--paused", "--at-step", "20", "--agent", "0"));
    assert_float_equal(number_of("cut_height"), 2.2, 0.01);
    assert_int_equal(bodies_drawn(), 2 + 1);
    assert_contains(text_of("why"), "agent 1");
    assert_string_equal(text_of("label.agent 1"), "agent 1");
    assert_true(*text_of("steering.approach") && !*text_of("intent.index"));
    keyboard("key", "x");
    assert_null(json_object_get(report, "cut_height"));
    assert_int_equal(bodies_drawn(), 3 + 1);
    keyboard("key", "Page_Up");
    assert_float_equal(number_of("cut_height"), 2.7, 0.01);
    click(control_spot("Go to agent 1", 0.5));
    click(control_spot("Statistics", 0.5));
    WAIT_UNTIL(*text_of("step.move"));
    assert_contains(text_of("step.move"), " ms");
    viewer_quit();
}

int main(int count, char **words)
{
    struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_level_gets_a_horde_and_keeps_what_is_placed),
        cmocka_unit_test(every_kind_of_object_is_placed_moved_deleted_and_undone),
        cmocka_unit_test(a_failed_save_and_an_open_keep_the_file_and_the_changes),
        cmocka_unit_test(with_no_scene_it_offers_the_built_in_ones),
        cmocka_unit_test(a_box_selects_agents_and_right_clicks_order_them),
        cmocka_unit_test(the_roof_over_a_followed_agent_is_cut_away_and_its_blocker_is_marked),
    };
    return desk_run_tests(tests, COUNT_OF(tests), count > 1 ? words[1] : NULL);
}
