// Saving changes into scenes, and taking stages back in time.
#include "io/harness.h"

static throng_status save(const char *path, const char *change)
{
    return throng_scene_save_changes(path, path, &change, 1, &failure);
}

static void assert_holds(const char *path, const void *bytes, size_t length)
{
    size_t found;
    char *text = read_whole(path, &found);
    if (found != length || memcmp(text, bytes, length) != 0) fail_msg("the file holds: %s", text);
    free(text);
}

static void assert_saves(const char *before, const char *change, const char *after)
{
    size_t length;
    char *expected = read_whole(scratch_json("expected.json", after), &length);
    const char *path = scratch_json("scene.json", before);
    assert_ok(save(path, change));
    assert_holds(path, expected, length);
    free(expected);
}

TEST(only_the_changed_value_is_rewritten)
{
    assert_saves("// {a}\n{ 'description': '/* \\' } ', 'seed' /* : */ : 1e1/*x*/, 'steps':5, }// end", "seed=7",
                 "// {a}\n{ 'description': '/* \\' } ', 'seed' /* : */ : 7/*x*/, 'steps':5, }// end");
    assert_saves("{'targets':[{'name':'a','position':[1, /* up */ 2.0,3]},{'name':'b'}]}",
                 "targets.a.position=[1,2.0,4.5]",
                 "{'targets':[{'name':'a','position':[1, /* up */ 2.0,4.5]},{'name':'b'}]}");
    assert_saves(
        "{'profiles':{'movement':{'m':{}}},'archetypes':{'a':{'movement':'m'}}}", "archetypes.a.movement.max_speed=0.1",
        "{'profiles':{'movement':{'m':{}}},'archetypes':{'a':{'movement':{'profile': 'm', 'max_speed': 0.1}}}}");
}

TEST(a_new_key_goes_last_in_the_style_of_its_object)
{
    assert_saves("{}", "settings.lod.enabled=false", "{'settings': {'lod': {'enabled': false}}}");
    assert_saves("{ 'seed': 1 }", "steps=2", "{ 'seed': 1, 'steps': 2 }");
    assert_saves("{\n\t'seed': 1 // why\n}\n", "steps=2", "{\n\t'seed': 1, // why\n\t'steps': 2\n}\n");
    assert_saves("{\r\n  'seed': 1, // why\r\n}\r\n", "steps=2", "{\r\n  'seed': 1, // why\r\n  'steps': 2,\r\n}\r\n");
    assert_saves("{// none\n}", "steps=2", "{// none\n'steps': 2\n}");
    assert_saves("\xef\xbb\xbf{\r\r\n 'description':'\xc3\xa9',\r 'seed':1\n}", "seed=2",
                 "\xef\xbb\xbf{\r\r\n 'description':'\xc3\xa9',\r 'seed':2\n}");
}

TEST(a_new_element_goes_last_in_the_style_of_its_array)
{
    assert_saves("{'props':[]}", "props.-={}", "{'props':[{}]}");
    assert_saves("{'props':[ {} ]}", "props.-.yaw=1", "{'props':[ {}, {'yaw': 1} ]}");
    assert_saves("{'props': [\r\n\t{} // why\r\n]}", "props.-={}", "{'props': [\r\n\t{}, // why\r\n\t{}\r\n]}");
    assert_saves("{'props': [\n  {},\n]}", "props.-={}", "{'props': [\n  {},\n  {},\n]}");
    assert_saves("{\n  'seed': 1\n}", "props.-={}", "{\n  'seed': 1,\n  'props': [\n    {}\n  ]\n}");
}

TEST(a_removed_item_takes_its_comma_and_its_line_and_leaves_the_comments)
{
#define INLINE "{'props':[{'yaw':1}, {'yaw':2} /* b */, {'yaw':3}]}"
    assert_saves(INLINE, "props.0=null", "{'props':[{'yaw':2} /* b */, {'yaw':3}]}");
    assert_saves(INLINE, "props.1=null", "{'props':[{'yaw':1}, /* b */ {'yaw':3}]}");
    assert_saves(INLINE, "props.2=null", "{'props':[{'yaw':1}, {'yaw':2} /* b */]}");
#define LINES "{'props':[\r\n  {'name':'a'}, // a\r\n  {'name':'b',\r\n   'yaw':2},\r\n  {'name':'c'}\r\n]}"
    assert_saves(LINES, "props.a=null",
                 "{'props':[\r\n  // a\r\n  {'name':'b',\r\n   'yaw':2},\r\n  {'name':'c'}\r\n]}");
    assert_saves(LINES, "props.b=null", "{'props':[\r\n  {'name':'a'}, // a\r\n  {'name':'c'}\r\n]}");
    assert_saves(LINES, "props.c=null", "{'props':[\r\n  {'name':'a'}, // a\r\n  {'name':'b',\r\n   'yaw':2}\r\n]}");
    assert_saves("{'props':[{},]}", "props.0=null", "{'props':[]}");
    assert_saves("{ 'seed': 1, 'steps': 2 }", "steps=null", "{ 'seed': 1 }");
}

static void append_text(const char *text, size_t length, void *context) { strncat(context, text, length); }

static uint32_t draw(uint32_t *rng_state, uint32_t limit)
{
    *rng_state = *rng_state * 1664525u + 1013904223u;
    return (*rng_state >> 8) % limit;
}

// Whatever the layout, a saved file has the props that its overrides give at loading, and all of its comments.
TEST(saving_random_changes_equals_loading_with_them)
{
    static const char *const gaps[] = {"", " ", "\n", "\r\n  ", " /*c*/ ", " //c\n\t", "\n\n"};
    for (uint32_t seed = 0, rng_state = 1; seed < 200; seed++) {
        char text[1024] = "{'props':[", changes[6][48], values[2][1024] = {""};
        uint32_t count = draw(&rng_state, 4);
        for (uint32_t i = 0; i < count; i++) {
            const char *before = gaps[draw(&rng_state, COUNT_OF(gaps))],
                       *after = gaps[draw(&rng_state, COUNT_OF(gaps))];
            (void)snprintf(text + strlen(text), 64, "%s{'yaw':%u}%s%s", before, i, after,
                           i + 1 < count || draw(&rng_state, 2) ? "," : "");
        }
        (void)snprintf(text + strlen(text), 64, "%s]}", gaps[draw(&rng_state, COUNT_OF(gaps))]);
        const char *overrides[COUNT_OF(changes)];
        for (size_t i = 0; i < COUNT_OF(changes); i++) {
            uint32_t kind = count ? draw(&rng_state, 3) : 0, index = count ? draw(&rng_state, count) : 0;
            if (kind == 0) (void)snprintf(changes[i], sizeof changes[i], "props.-.yaw=%u", 10 + count++);
            if (kind == 1) (void)snprintf(changes[i], sizeof changes[i], "props.%u.health=%zu", index, i + 1);
            if (kind == 2) (void)snprintf(changes[i], sizeof changes[i], "props.%u=null", index), count--;
            overrides[i] = changes[i];
        }
        const char *path = scratch_json("random.json", text);
        for (int saved = 0; saved < 2; saved++) {
            throng_scene *scene;
            if (saved) assert_ok(throng_scene_save_changes(path, path, overrides, COUNT_OF(changes), &failure));
            assert_ok(throng_scene_load(path, overrides, saved ? 0 : COUNT_OF(changes), &scene, &failure));
            assert_ok(throng_scene_write_value(scene, "props", append_text, values[saved], &failure));
            assert_refused(throng_scene_write_value(scene, "level.file", append_text, NULL, &failure), "level.file");
            throng_scene_destroy(scene);
        }
        assert_string_equal(values[0], values[1]);
        char *result = read_whole(path, NULL);
        int slashes = 0;
        for (const char *at = text; *at; at++) slashes += *at == '/';
        for (const char *at = result; *at; at++) slashes -= *at == '/';
        assert_int_equal(slashes, 0);
        free(result);
    }
}

TEST(utf_16_stays_so)
{
    static const uint_least16_t
        before[] = u"\ufeff{\r\n \"archetypes\": {\"\u00e9\u010a\U0001f9df\": {\"mass\": 1}}\r\n}",
        after[] = u"\ufeff{\r\n \"archetypes\": {\"\u00e9\u010a\U0001f9df\": {\"mass\": 25}},\r\n \"seed\": 3\r\n}";
    const char *const changes[] = {"archetypes.\u00e9\u010a\U0001f9df.mass=25", "seed=3"};
    for (size_t high = 0; high < 2; high++) {
        char bytes[2][sizeof after];
        for (size_t i = 0; i < sizeof before; i++) bytes[0][i] = (char)(before[i / 2] >> (i % 2 == high ? 8 : 0));
        for (size_t i = 0; i < sizeof after; i++) bytes[1][i] = (char)(after[i / 2] >> (i % 2 == high ? 8 : 0));
        const char *path = scratch_bytes("wide.json", bytes[0], sizeof before - 2);
        assert_ok(throng_scene_save_changes(path, path, changes, 2, &failure));
        assert_holds(path, bytes[1], sizeof after - 2);
    }
}

TEST(a_save_that_would_do_harm_writes_nothing)
{
    static const char *const cases[][3] = {{"{\"seed\": 1}", "steps=-1", "steps is -1"},
                                           {"{\"seed\": 1}", "steps=null", "no steps to remove"},
                                           {"{\"seed\": 1}", "sead=1", "did you mean"},
                                           {"{\"seed\": 1", "seed=2", "bad JSON"},
                                           {"[1]", "seed=2", "an object"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *path = scratch_text("scene.json", cases[i][0]);
        int files = scratch_count();
        assert_refused(save(path, cases[i][1]), cases[i][2]);
        assert_holds(path, cases[i][0], strlen(cases[i][0]));
        assert_int_equal(scratch_count(), files);
    }
    assert_refused(save(scratch_text("room.map", "type octile\nheight 1\nwidth 2\nmap\n..\n"), "seed=1"),
                   "a level file's name");
    assert_ok(throng_scene_save_changes(scratch_path("room.map"), scratch_path("room.json"), (const char *[]){"seed=1"},
                                        1, &failure));
    played game = play_file(scratch_path("room.json"), NULL);
    throng_ref grid;
    const uint8_t *tiles;
    assert_int_equal(throng_world_list(game.world, THRONG_KIND_COLLIDER, &grid, 1), 1);
    assert_ok(throng_world_get_tiles(game.world, (throng_collider_id){grid.index, grid.generation}, &tiles, &failure));
    assert_memory_equal(tiles, "\1\1", 2);
    assert_refused(throng_world_get_tiles(game.world, (throng_collider_id){0}, &tiles, &failure), "collider");
    play_end(&game);
}

#define ROAD                                                                                   \
    "{'archetypes':{'a':{}},'targets':[{'name':'p','path':[[30,0,0]],'speed':6}],"             \
    "'agents':[{'archetype':'a','count':20,'region':{'centre':[0,0,9]}}],"                     \
    "'triggers':[{'name':'blade','carrier':'p','position':[2,0,0],'orbit_speed':1.5}],"        \
    "'timeline':[{'step':15,'spawn':{'archetype':'a','count':5,'region':{'centre':[9,0,9]}}}," \
    "{'step':16,'add_target':{'name':'late'}}]}"

TEST(a_moment_holds_the_script_and_the_held_targets)
{
    played game = play(ROAD);
    throng_target_id prey = throng_stage_target(game.stage, 0);
    throng_stage_moment *free_run, *held;
    play_steps(&game, 10);
    assert_ok(throng_stage_snapshot(game.stage, &free_run, &failure));
    play_steps(&game, 20);
    uint64_t hash = throng_world_hash(game.world);
    assert_ok(throng_stage_hold_target(game.stage, prey, true, &failure));
    assert_ok(throng_stage_snapshot(game.stage, &held, &failure));
    assert_ok(throng_stage_restore(game.stage, free_run, &failure));
    assert_int_equal(throng_agent_count(game.world), 20);
    play_steps(&game, 20);
    assert_int_equal(throng_world_hash(game.world), hash);
    assert_ok(throng_stage_restore(game.stage, held, &failure));
    play_steps(&game, 10);
    assert_float_equal(play_target(&game, "p").position.x, 3, 1e-3);
    assert_ok(throng_target_set_position(game.world, prey, (throng_vec3){20, 0, 0}));
    assert_ok(throng_stage_hold_target(game.stage, prey, false, &failure));
    play_steps(&game, 10);
    assert_float_equal(play_target(&game, "p").position.x, 21, 1e-3);
    throng_stage_moment_destroy(free_run);
    throng_stage_moment_destroy(held);
    play_end(&game);
}

TEST(things_are_found_in_their_scene)
{
    played game = play(ROAD);
    play_steps(&game, 20);
    throng_scene_place place = {.size = sizeof place};
    throng_ref blade;
    assert_ok(throng_stage_locate(game.stage, throng_target_ref(throng_stage_target(game.stage, 1)), &place, &failure));
    assert_string_equal(place.key, "timeline[1].add_target");
    assert_ok(throng_stage_find(game.stage, THRONG_KIND_TRIGGER, "blade", &blade, &failure));
    assert_ok(throng_stage_locate(game.stage, blade, &place, &failure));
    assert_string_equal(place.key, "triggers[0]");
    assert_string_equal(place.name, "blade");
    throng_trigger_state state = {.size = sizeof state};
    assert_ok(
        throng_trigger_get_state(game.world, (throng_trigger_id){blade.index, blade.generation}, &state, &failure));
    assert_float_equal(state.angle, 0.5, 1e-3);
    blade.kind = THRONG_KIND_PROP;
    assert_refused(throng_stage_locate(game.stage, blade, &place, &failure), "did not add");
    play_end(&game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_changed_value_is_rewritten),
        cmocka_unit_test(a_new_key_goes_last_in_the_style_of_its_object),
        cmocka_unit_test(a_new_element_goes_last_in_the_style_of_its_array),
        cmocka_unit_test(a_removed_item_takes_its_comma_and_its_line_and_leaves_the_comments),
        cmocka_unit_test(saving_random_changes_equals_loading_with_them),
        cmocka_unit_test(utf_16_stays_so),
        cmocka_unit_test(a_save_that_would_do_harm_writes_nothing),
        cmocka_unit_test(a_moment_holds_the_script_and_the_held_targets),
        cmocka_unit_test(things_are_found_in_their_scene),
    };
    return cmocka_run_group_tests(tests, scratch_open, scratch_close);
}
