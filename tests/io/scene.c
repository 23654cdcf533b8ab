// Reading scenes: the format, overrides, and what an error says.
#include "io/harness.h"

#include <math.h>

static throng_archetype_def archetype_of(const played *game, uint32_t index)
{
    throng_archetype_def def = throng_default_archetype_def();
    assert_ok(throng_archetype_get(game->world, (throng_archetype_id){index}, &def, &failure));
    return def;
}

static throng_settings settings_of(const played *game)
{
    throng_settings settings = throng_default_settings();
    assert_ok(throng_world_get_settings(game->world, &settings, &failure));
    return settings;
}

static void version_1_is_read(void **state)
{
    (void)state;
    played game = play_file("tests/io/fixtures/version_1.json", NULL);
    throng_archetype_def walker = archetype_of(&game, 1), pillar = archetype_of(&game, 2);
    assert_string_equal(walker.name, "walker");
    assert_string_equal(walker.movement.name, "lurch");
    assert_true(walker.radius == 0.3f && walker.movement.max_speed.min == 1 && walker.movement.max_speed.max == 2);
    assert_true(walker.movement.braking.max == 9 && walker.movement.acceleration.min == 5);
    assert_true(walker.behaviour.retreat.enabled && pillar.immovable && pillar.collision_mask == 9);
    assert_true(settings_of(&game).navigation.quality == THRONG_FLOW_SMOOTH && !settings_of(&game).lod.enabled);
    uint64_t user_data;
    play_read(&game, 1, THRONG_AGENT_USER_DATA, &user_data);
    assert_true(user_data == UINT64_MAX);
    assert_int_equal(throng_agent_count(game.world), 14);

    play_steps(&game, throng_scene_steps(game.scene));
    assert_int_equal(throng_world_step_count(game.world), 30);
    assert_int_equal(throng_agent_count(game.world), 7);
    assert_true(archetype_of(&game, 1).mass == 3 && archetype_of(&game, 1).radius == 0.3f);
    assert_true(!settings_of(&game).dormancy.enabled && !settings_of(&game).lod.enabled);
    throng_target_def bait = play_target(&game, "bait");
    assert_true(bait.priority == 2 && hypotf(bait.position.x - 5, bait.position.z - 1) > 1);
    assert_float_equal(play_target(&game, "player").position.x, 1 + 4 * 0.6f, 1e-4);
    assert_refused(throng_stage_find_target(game.stage, "camp", &(throng_target_id){0}, &failure), "\"camp\"");
    throng_inspection panels = {.size = sizeof panels};
    assert_ok(throng_world_inspect(game.world, (throng_agent_id){0}, &panels, &failure));
    assert_int_equal(panels.isolation, THRONG_ISOLATE_ALL_BUT_PERSONAL_SPACE);
    throng_bool holds;
    play_read(&game, 14, THRONG_AGENT_HOLD_POSITION, &holds);
    assert_true(holds);
    throng_surface_info info = {.size = sizeof info};
    assert_ok(throng_surface_get_info(throng_world_surface(game.world), &info, &failure));
    assert_true(info.walkable_cells == 28 && info.version == 2 && info.min.x == -2 && info.cell_size == 2);
    play_end(&game);
}

static void errors_name_the_place_the_value_and_what_is_allowed(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "scene.json: the file is empty"},
        {"[]", "the scene is []; it must be an object"},
        {"{'seed': 1", "the file is cut short"},
        {"{'seed': 1, 'seed': 2}", "give each key once"},
        {"{} /* x", "scene.json:1:4: this comment is never closed"},
        {"{'wonders': 1, 'version': 2}", "version is 2; this release of Throng reads scenes up to version 1"},
        {"{\n 'setings': {}}", "scene.json:2:2: setings is not a known key; did you mean \"settings\"?"},
        {"{'archetypes': {'a': {'max_speed': 3}}}", "did you mean \"movement.max_speed\"?"},
        {"{'archetypes': {'a': {\n'radius': -1}}}", ":2:1: archetypes.a.radius is -1; it must be a number from "},
        {"{'settings': {'lod': {'enabled': 1}}}", "settings.lod.enabled is 1; it must be true or false"},
        {"{'settings': {'lod': {'reserved': 1}}}", "settings.lod.reserved is not a known key"},
        {"{'settings': {'navigation': {'quality': 'best'}}}", "it must be \"grid\", \"smooth\" or \"eikonal\""},
        {"{'settings': {'lod': {'reduced_distance': 900, 'cheap_distance': 1}}}", ": settings.lod."},
        {"{'archetypes': {'a': {'movement': {'max_speed': [4, 2]}}}}", "with the lower end first"},
        {"{'archetypes': {'a': {'movement': 'fast'}}}", "no movement profile is named \"fast\"; there are none"},
        {"{'profiles': {'attack': {'bite': {}}}, 'archetypes': {'a': {'attack': 'bit'}}}", "did you mean \"bite\"?"},
        {"{'profiles': {'movement': {'a': {'profile': 'a'}}}}", "round in a circle"},
        {"{'targets': [{'position': [1, 2]}]}", "targets[0].position is [1, 2]; it must be [x, y, z]"},
        {"{'targets': [{'position': [1, 2, 16001]}]}", "from -16000 to 16000 m"},
        {"{'targets': [{'name': 'a'}, {'name': 'a'}]}", "targets[1] is named \"a\", as an earlier target is"},
        {"{'targets': [{'path': [1, 2, 3]}]}", "an array of points"},
        {"{'agents': [{'positions': []}]}", "agents[0] needs the key \"archetype\""},
        {"{'archetypes': {'walker': {}}, 'agents': [{'archetype': 'walkr', 'positions': []}]}",
         "did you mean \"walker\"?"},
        {"{'archetypes': {'a': {}}, 'agents': [{'archetype': 'a', 'count': 2}]}", "\"positions\" or \"region\""},
        {"{'archetypes': {'a': {}}, 'agents': [{'archetype': 'a', 'count': 5e6}]}", "from 0 to 4194304"},
        {"{'archetypes': {'a': {}}, 'agents': [{'archetype': 'a', 'count': 2, 'region': 'reachable'}]}", "no target"},
        {"{'level': {'rows': ['##', '#']}}", "level.rows[1] has 1 tiles; it must have 2"},
        {"{'level': {'rows': ['#x']}}", "has 'x' at column 1"},
        {"{'level': {'rows': ['.'], 'file': 'a.map'}}", "keep one"},
        {"{'level': {'file': 'absent.map'}}", "absent.map: cannot read"},
        {"{'timeline': [{'step': 1}]}", "timeline[0] needs one of the keys \"spawn\""},
        {"{'timeline': [{'step': 1, 'set_settings': {'timestep': 0.1}}]}", "cannot change in the timeline"},
        {"{'targets': [{'name': 'a'}], 'timeline': [{'step': 2, 'set_target': {'name': 'a'}}, {'step': 1, "
         "'remove_target': 'a'}]}",
         "timeline[0].set_target needs the target \"a\", which has been removed by then"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        throng_scene *scene;
        assert_refused(scene_from(cases[i][0], NULL, &scene), cases[i][1]);
        assert_null(scene);
    }
}

static void nesting_has_a_limit(void **state)
{
    (void)state;
    char text[200] = {0};
    memset(text, '[', sizeof text - 1);
    throng_scene *scene;
    assert_int_equal(scene_from(text, NULL, &scene), THRONG_ERROR_LIMIT);
    assert_contains(failure.message, "64 levels");
}

static void text_is_read_as_editors_save_it(void **state)
{
    (void)state;
    static const char utf16[] = "\xff\xfe{\0\"\0s\0t\0e\0p\0s\0\"\0:\0"
                                "9\0}";
    static const char *const texts[] = {"\xef\xbb\xbf{\r\n\"steps\": 9, // \"steps\": 8\r\n}",
                                        "// a\r{\"steps\": /* 8, */ 9.0}\r",
                                        "{\"description\": \"a // b /* ,}\", \"steps\": 9e0,}", utf16};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        throng_scene *scene;
        size_t length = texts[i] == utf16 ? sizeof utf16 : strlen(texts[i]);
        assert_ok(throng_scene_parse("a.json", texts[i], length, NULL, 0, &scene, &failure));
        assert_int_equal(throng_scene_steps(scene), 9);
        throng_scene_destroy(scene);
    }
}

static void a_scene_cut_anywhere_is_refused(void **state)
{
    (void)state;
    size_t length;
    char *text = read_whole("tests/io/fixtures/version_1.json", &length);
    for (size_t cut = 0; cut < length - 1; cut += 3) {
        throng_scene *scene;
        assert_refused(throng_scene_parse("cut.json", text, cut, NULL, 0, &scene, &failure), "cut.json");
    }
    free(text);
}

static void overrides_change_add_and_remove(void **state)
{
    (void)state;
    const char *path = "tests/io/fixtures/version_1.json";
    static const struct {
        const char *override;
        int agents;
    } cases[] = {{"agents.1.count=4", 8},
                 {"agents[1].count=5", 9},
                 {"agents.rest.count=6", 10},
                 {"agents.2=null", 12},
                 {"agents.3={\"archetype\": \"pillar\", \"positions\": [[19, 0, 3]]}", 15}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        played game = play_file(path, cases[i].override);
        assert_int_equal(throng_agent_count(game.world), cases[i].agents);
        play_end(&game);
    }
    played game = play_file(path, "archetypes.walker.behaviour.orbit.direction=left");
    throng_behaviour_profile behaviour = archetype_of(&game, 1).behaviour;
    assert_true(behaviour.retreat.enabled && behaviour.orbit.direction == THRONG_ORBIT_LEFT);
    play_end(&game);

    game = play_file(path, "archetypes.walker.hitboxes.1.tag=7");
    assert_true(archetype_of(&game, 1).hitboxes[0].tag == 0 && archetype_of(&game, 1).hitboxes[1].tag == 7);
    play_end(&game);

    throng_scene *scene;
    assert_refused(scene_from("{}", "settings.lod.enable=true", &scene),
                   "--set settings.lod.enable=true: settings.lod.enable is not");
    assert_refused(scene_from("{'agents': []}", "agents.3.count=1", &scene), "agents has no element 3");
    assert_refused(scene_from("{'seed': 1}", "seed.x=1", &scene), "seed is a plain value");
}

// Gives each row of a table, in turn, a value that is not its default, and looks for it in the struct.
static int check_rows(const throng_param_table *table, const char *prefix, uint32_t offset, bool settings)
{
    int checked = 0;
    const throng_param *row;
    for (int32_t i = 0; (row = throng_param_at(table, i)); i++) {
        char key[200], override[260];
        (void)snprintf(key, sizeof key, "%s.%s", prefix, row->name);
        if (row->type == THRONG_PARAM_GROUP) checked += check_rows(row->table, key, offset + row->offset, settings);
        bool whole = row->type == THRONG_PARAM_INT;
        if (!whole && row->type != THRONG_PARAM_FLOAT && row->type != THRONG_PARAM_RANGE) continue;
        double step = whole ? 1 : fmax(fabs(row->initial), 0.1) / 64;
        double value = row->initial + step <= row->max ? row->initial + step : row->initial - step;
        (void)snprintf(override, sizeof override, "%s=%.17g", key, value);
        played game = play_file(scratch_json("scene.json", "{'archetypes': {'a': {}}}"), override);
        throng_settings all = settings_of(&game);
        throng_archetype_def def = archetype_of(&game, 1);
        const char *field = (settings ? (const char *)&all : (const char *)&def) + offset + row->offset;
        if (whole)
            assert_memory_equal(field, &(int32_t){(int32_t)value}, 4);
        else
            assert_memory_equal(field, &(float){(float)value}, 4);
        play_end(&game);
        checked++;
    }
    return checked;
}

static void every_number_of_the_tables_has_a_key(void **state)
{
    (void)state;
    assert_true(check_rows(throng_param_table_find("settings"), "settings", 0, true) > 30);
    assert_true(check_rows(throng_param_table_find("archetype_def"), "archetypes.a", 0, false) > 30);
}

static void built_in_scenes_run(void **state)
{
    (void)state;
    for (int32_t i = 0; throng_scene_builtin_name(i); i++) {
        char path[80];
        (void)snprintf(path, sizeof path, "builtin:%s", throng_scene_builtin_name(i));
        played game = play_file(path, strcmp(path, "builtin:city") == 0 ? "agents.horde.count=500" : NULL);
        play_steps(&game, 2);
        assert_true(throng_agent_count(game.world) > 0);
        play_end(&game);
    }
    throng_scene *scene;
    assert_refused(throng_scene_load("builtin:citty", NULL, 0, &scene, &failure), "did you mean \"city\"?");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_is_read),
        cmocka_unit_test(errors_name_the_place_the_value_and_what_is_allowed),
        cmocka_unit_test(nesting_has_a_limit),
        cmocka_unit_test(text_is_read_as_editors_save_it),
        cmocka_unit_test(a_scene_cut_anywhere_is_refused),
        cmocka_unit_test(overrides_change_add_and_remove),
        cmocka_unit_test(every_number_of_the_tables_has_a_key),
        cmocka_unit_test(built_in_scenes_run),
    };
    return cmocka_run_group_tests(tests, scratch_open, scratch_close);
}
