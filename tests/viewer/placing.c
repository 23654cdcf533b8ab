// Editing scenes in the viewer's session, without its window: hordes, placing, moving, deleting, undo and saving.
#include "session/placing.h"
#include "io/harness.h"

#include <signal.h>
#include <sys/resource.h>

static session opened;

static void open_with(const char *path, int32_t horde, const char *override)
{
    static const char *overrides[1];
    overrides[0] = override;
    session_options options = {path, {overrides, override != NULL}, {.threads = 1, .simd = NOT_GIVEN}, horde, false};
    assert_ok(session_open(&opened, &options, &failure));
}

static void run_steps(int64_t steps)
{
    for (session_seek(&opened, session_position(&opened) + steps); opened.seek_step >= 0;) session_run(&opened, 0, 1);
}

#define assert_done(call)                                   \
    do {                                                    \
        if (!(call)) fail_msg("%s", opened.notice.message); \
    } while (0)

static scene_key place(placement_kind kind, vec3 from, vec3 to)
{
    scene_key key;
    assert_done(session_place(&opened, &(placement){kind, from, to, {.count = 6, .rate = 30}}, &key));
    return key;
}

// A closet of 12 tiles, and a hall of 120.
static const char *two_rooms(void)
{
    return scratch_text("rooms.map",
                        "type octile\nheight 6\nwidth 23\nmap\n..@....................\n..@....................\n"
                        "..@....................\n..@....................\n..@....................\n"
                        "..@....................\n");
}

TEST(a_level_gets_a_player_and_a_horde_on_its_largest_island)
{
    const int32_t asked[] = {NOT_GIVEN, 70, 0}, expected[] = {9, 70, 0};
    for (size_t i = 0; i < COUNT_OF(asked); i++) {
        open_with(two_rooms(), asked[i], NULL);
        int32_t count = throng_agent_count(opened.world);
        assert_in_range(count, expected[i], expected[i] + (i ? 0 : 3));
        vec3 feet[70];
        throng_agents_read(opened.world, NULL, 0, count, THRONG_AGENT_POSITION, feet, sizeof *feet, NULL);
        vec3 player = session_find_object(&opened, "targets[player]").foot;
        for (int32_t k = 0; k < count; k++) assert_true(feet[k].x > 3 && vec3_length(sub(feet[k], player)) >= 2);
        assert_true(!count || fabsf(player.x - 13) < 1);
        assert_false(session_has_changes(&opened));
        session_close(&opened);
    }
}

TEST(a_level_is_saved_with_its_options_and_opens_as_that_scene)
{
    open_with(two_rooms(), 20, "level.cell_size=2");
    uint64_t hash = throng_world_hash(opened.world);
    assert_done(session_save(&opened));
    session_close(&opened);
    open_with(two_rooms(), NOT_GIVEN, NULL);
    assert_string_equal(opened.path, scratch_path("rooms.map.json"));
    assert_int_equal(throng_world_hash(opened.world), hash);
    session_close(&opened);
    open_with(two_rooms(), 33, "level.cell_size=2");
    assert_int_equal(throng_agent_count(opened.world), 33);
    session_close(&opened);
    assert_int_equal(remove(scratch_path("rooms.map.json")), 0);

    // A file that has taken the scene's name in the meantime is left alone.
    open_with(two_rooms(), 20, NULL);
    scratch_text("rooms.map.json", "mine");
    assert_done(session_save(&opened));
    assert_string_equal(opened.path, scratch_path("rooms.map-2.json"));
    session_close(&opened);
    assert_int_equal(remove(scratch_path("rooms.map.json")), 0);
}

#define CAMP                                                                                                     \
    "// The camp.\n{\n  'level': {'colliders': [{'position': [0, -0.5, 0], 'half_extents': [16, 0.5, 16]},\n"    \
    "    {'position': [0, 1, 9], 'half_extents': [2, 1, 0.3]}], 'bake': {'cell_size': 1}},\n"                    \
    "  'archetypes': {'a': {}}, /* Its only kind. */\n  'targets': [{'name': '7', 'position': [1, 0, 1]}],\n"    \
    "  'agents': [\n    {'archetype': 'a', 'positions': [[-3, 0, 0], [-4, 0, 0]]}, // Scouts.\n"                 \
    "    {'archetype': 'a', 'count': 3, 'region': 'walkable'},\n"                                                \
    "    {'archetype': 'a', 'count': 3, 'region': {'min': [3, 0, 3], 'max': [6, 0, 6]}},\n  ],\n"                \
    "  'props': [{'position': [5, 0.5, -5]}, {'name': 'a=]', 'position': [-5, 0.5, -5]}, {'position': [0, 0.5, " \
    "-7]}],\n"                                                                                                   \
    "  'timeline': [{'step': 1, 'add_turret': {'position': [0, 3, 0]}}],\n}\n"

static vec3 random_point(uint32_t *rng_state)
{
    return v3(16 * random_float(rng_state) - 8, 0, 14 * random_float(rng_state) - 8);
}

// Places, moves or deletes something, and checks that the scene's objects then are as asked.
static void do_something(uint32_t *rng_state)
{
    object_list objects = {0};
    session_list_objects(&opened, &objects);
    float choice = random_float(rng_state);
    vec3 point = random_point(rng_state);
    if (choice < 0.4f || !objects.count) {
        scene_key key =
            place((placement_kind)((PLACE_LINK + 1) * random_float(rng_state)), point, add(point, v3(3, 0, 1)));
        assert_true(vec3_length(sub(session_find_object(&opened, key.path).foot, point)) < 1.6f);
    } else {
        scene_object object = objects.items[(size_t)((float)objects.count * random_float(rng_state))];
        scene_key key = session_locate(&opened, object.ref);
        assert_done(choice < 0.8f ? session_move_object(&opened, &object, point)
                                  : session_delete_object(&opened, object.ref));
        scene_object after = session_find_object(&opened, key.path);
        if (choice < 0.8f && !object.is_far_end) assert_true(vec3_length(sub(after.foot, point)) < 0.7f);
        if (choice >= 0.8f && strstr(key.path, " ")) assert_int_equal(after.ref.kind, 0);
    }
    free(objects.items);
}

// The hash a few steps after the start of the scene with the present changes, by a way that leaves the session alone.
static uint64_t hash_with_changes(void)
{
    string_list changes = {0};
    session_list_changes(&opened, &changes);
    assert_ok(throng_scene_save_changes(opened.path, scratch_path("copy.json"), (const char *const *)changes.items,
                                        (int32_t)changes.count, &failure));
    free(changes.items);
    played game = play_file(scratch_path("copy.json"), NULL);
    play_steps(&game, 3);
    uint64_t hash = throng_world_hash(game.world);
    play_end(&game);
    return hash;
}

TEST(random_edits_are_undone_redone_and_saved_exactly)
{
    enum { EDITS = 14 };
    for (uint32_t seed = 1; seed <= 12; seed++) {
        uint32_t rng_state = seed * 2654435761u;
        uint64_t hashes[EDITS + 1];
        open_with(scratch_json("camp.json", CAMP), NOT_GIVEN, NULL);
        hashes[0] = hash_with_changes();
        for (int i = 1; i <= EDITS; i++) {
            run_steps((int64_t)(3 * random_float(&rng_state)));
            do_something(&rng_state);
            hashes[i] = hash_with_changes();
        }
        for (int i = 1 - EDITS; i <= EDITS; i++) {
            assert_done(i <= 0 ? session_undo(&opened) : session_redo(&opened));
            run_steps(3);
            assert_int_equal(throng_world_hash(opened.world), hashes[abs(i)]);
        }
        assert_done(session_save(&opened));
        assert_int_equal(hash_with_changes(), hashes[EDITS]);
        char *saved = read_whole(opened.path, NULL);
        assert_true(strstr(saved, "// The camp.\n") && strstr(saved, "/* Its only kind. */") &&
                    strstr(saved, "// Scouts.\n"));
        free(saved);
        session_close(&opened);
    }
}

TEST(a_wall_drops_into_the_running_world_and_outlives_a_restart)
{
    open_with(scratch_json("camp.json", CAMP), NOT_GIVEN, NULL);
    run_steps(20);
    scene_key key = place(PLACE_BARRICADE, v3(0, 0, 3), v3(4, 0, 3));
    assert_int_equal(session_position(&opened), 20);
    throng_ref barricade = session_find_object(&opened, key.path).ref;
    any_def def;
    assert_true(editable_get(opened.world, NULL, barricade, &def));
    for (int health = 70; health <= 77; health++) {
        def.prop.health = (float)health;
        assert_done(session_set_parameter(&opened, barricade, &def, "health"));
    }
    session_restart(&opened);
    assert_true(editable_get(opened.world, NULL, session_find_object(&opened, key.path).ref, &def));
    assert_true(session_position(&opened) == 0 && def.prop.health == 77);
    session_close(&opened);
}

TEST(what_the_scene_still_needs_is_not_deleted)
{
    open_with(scratch_json("gate.json", "{'props':[{'name':'gate'}],'timeline':[{'step':9,'remove_prop':'gate'}]}"),
              NOT_GIVEN, NULL);
    assert_false(session_delete_object(&opened, session_find_object(&opened, "props[gate]").ref));
    assert_contains(opened.notice.message, "timeline[0].remove_prop");
    assert_false(session_has_changes(&opened) || opened.undo.count);
    scene_key key = place(PLACE_SPAWNER, v3(5, 0, 5), v3(5, 0, 5));
    run_steps(30);
    assert_int_equal(throng_agent_count(opened.world), 6);
    assert_done(session_delete_object(&opened, session_find_object(&opened, key.path).ref));
    assert_int_equal(throng_world_list(opened.world, THRONG_KIND_DIRECTOR, NULL, 0), 0);
    session_close(&opened);
}

TEST(changes_go_on_top_of_a_file_that_was_edited_meanwhile)
{
    open_with(scratch_json("shared.json", "{'props':[{'name':'a'},{'name':'b'}]}"), NOT_GIVEN, NULL);
    assert_done(session_delete_object(&opened, session_find_object(&opened, "props[a]").ref));
    place(PLACE_CRATE, v3(2, 0, 0), v3(2, 0, 0));
    scratch_json("shared.json", "{'props':[{'name':'new'},{'name':'a'},{'name':'b'},{'name':'last'}]}");
    assert_done(session_save(&opened));
    char *saved = read_whole(opened.path, NULL);
    assert_contains(saved, "[{\"name\":\"new\"},{\"name\":\"b\"},{\"name\":\"last\"}, {\"name\": \"crate 1\"");
    free(saved);
    session_close(&opened);
}

TEST(a_full_disk_leaves_the_old_file_whole_and_the_changes_unsaved)
{
    open_with(scratch_json("camp.json", CAMP), NOT_GIVEN, NULL);
    char *before = read_whole(opened.path, NULL);
    place(PLACE_WALL, v3(0, 0, 3), v3(4, 0, 3));
    int files = scratch_count();
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    (void)signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, limit.rlim_max});
    bool is_saved = session_save(&opened);
    setrlimit(RLIMIT_FSIZE, &limit);
    assert_false(is_saved);
    char *after = read_whole(opened.path, NULL);
    assert_string_equal(after, before);
    assert_int_equal(scratch_count(), files);
    assert_true(session_has_changes(&opened) && session_save(&opened));
    free(before);
    free(after);
    session_close(&opened);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_gets_a_player_and_a_horde_on_its_largest_island),
        cmocka_unit_test(a_level_is_saved_with_its_options_and_opens_as_that_scene),
        cmocka_unit_test(random_edits_are_undone_redone_and_saved_exactly),
        cmocka_unit_test(a_wall_drops_into_the_running_world_and_outlives_a_restart),
        cmocka_unit_test(what_the_scene_still_needs_is_not_deleted),
        cmocka_unit_test(changes_go_on_top_of_a_file_that_was_edited_meanwhile),
        cmocka_unit_test(a_full_disk_leaves_the_old_file_whole_and_the_changes_unsaved),
    };
    return cmocka_run_group_tests(tests, scratch_open, scratch_close);
}
