// Playing scenes: placing agents, moving targets, and traces.
#include "io/harness.h"

#include <math.h>

#define TWO_ROOMS "'level': {'cell_size': 4, 'rows': ['.....#...', '..#..#...', '.....#...']}, "
#define KINDS "'archetypes': {'a': {}, 'boss': {'radius': 3}}, "

static float between(throng_vec3 a, throng_vec3 b) { return hypotf(a.x - b.x, a.z - b.z); }

static float least_gap(const played *game)
{
    struct {
        throng_vec3 at;
        float radius;
    } bodies[600];
    int32_t count = throng_agent_count(game->world);
    assert_in_range(count, 2, COUNT_OF(bodies));
    for (int i = 0; i < count; i++) {
        bodies[i].at = play_position(game, i);
        play_read(game, i, THRONG_AGENT_RADIUS, &bodies[i].radius);
    }
    float least = INFINITY;
    for (int i = 0; i < count; i++)
        for (int j = 0; j < i; j++)
            least = fminf(least, between(bodies[i].at, bodies[j].at) - bodies[i].radius - bodies[j].radius);
    return least;
}

static void reachable_ground_is_covered_evenly_and_without_overlap(void **state)
{
    (void)state;
    for (int seed = 0; seed < 8; seed++) {
        char override[32];
        (void)snprintf(override, sizeof override, "seed=%d", seed);
        played game =
            play_file(scratch_json("scene.json", "{" TWO_ROOMS KINDS "'targets': [{'position': [1, 0, 1]}], 'agents': ["
                                                 "{'archetype': 'a', 'count': 150, 'region': 'reachable'}]}"),
                      override);
        int west = 0;
        for (int i = 0; i < 150; i++) {
            throng_vec3 at = play_position(&game, i);
            assert_true(at.x > 0.39f && at.x < 19.61f && at.z > 0.39f && at.z < 11.61f);
            assert_false(at.x > 8 && at.x < 12 && at.z > 4 && at.z < 8);
            assert_true(between(at, (throng_vec3){1, 0, 1}) > 0.89f);
            west += at.x < 10;
        }
        assert_in_range(west, 60, 90);
        assert_true(least_gap(&game) > -0.01f);
        play_end(&game);
    }
}

static void groups_leave_each_other_room(void **state)
{
    (void)state;
    played game = play("{" KINDS "'agents': [{'archetype': 'boss', 'positions': [[5000, 0, 2]]},"
                       "{'archetype': 'a', 'count': 200, 'region': {'centre': [5000, 0, 0], 'radius': 15}},"
                       "{'archetype': 'a', 'count': 200, 'region': {'min': [4985, 0, -15], 'max': [5015, 0, 15]}},"
                       "{'archetype': 'a', 'count': 100, 'region': {'centre': [5000, 0, 0]}}]}");
    assert_true(least_gap(&game) > -0.01f);
    for (int i = 1; i <= 200; i++) assert_true(between(play_position(&game, i), (throng_vec3){5000, 0, 0}) < 15.01f);
    play_end(&game);
}

static void a_lattice_grows_from_the_hole(void **state)
{
    (void)state;
    played game = play("{" KINDS "'agents': [{'archetype': 'a', 'count': 500, 'spacing': 1.2,"
                       "'region': {'centre': [0, 0, 0], 'inner_radius': 5}}]}");
    float last = 5;
    for (int i = 0; i < 500; i++) {
        float out = between(play_position(&game, i), (throng_vec3){0, 0, 0});
        assert_true(out > last - 0.001f);
        last = out;
    }
    assert_float_equal(last, sqrt(25 + 500 * 1.2 * 1.2 * 0.866 / 3.1416), 0.2);
    assert_float_equal(least_gap(&game), 0.4, 0.002);
    play_end(&game);
}

static void keep_line(throng_log_level level, const char *message, void *context)
{
    (void)level;
    (void)snprintf(context, THRONG_MESSAGE_SIZE, "%s", message);
}

static void a_crowded_region_warns(void **state)
{
    (void)state;
    throng_scene *scene;
    throng_stage *stage;
    char line[THRONG_MESSAGE_SIZE] = "";
    throng_world_def def = throng_default_world_def();
    assert_ok(scene_from("{" TWO_ROOMS KINDS "'agents': [{'archetype': 'a', 'count': 2000, 'region': 'walkable'}]}",
                         NULL, &scene));
    assert_ok(throng_scene_get_world_def(scene, &def, &failure));
    def.log = (throng_log_hook){keep_line, line};
    assert_ok(throng_stage_create(scene, &def, &stage, &failure));
    assert_int_equal(throng_agent_count(throng_stage_world(stage)), 2000);
    assert_contains(line, "agents[0].region is too small for 2000 agents");
    throng_stage_destroy(stage);
    throng_scene_destroy(scene);
}

static void what_cannot_be_placed_is_refused(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"agents.0.region={\"min\": [20.5, 0, 1], \"max\": [23, 0, 9]}", "agents[0].region has no walkable ground"},
        {"archetypes.a.radius=7", "next to no ground where a body of radius 7 m fits"},
        {"agents.0.spacing=9", "9 m apart, not 50"},
        {"level.bake=false", "needs a baked level"},
        {"capacity=49", "raise \"capacity\""},
        {"agents.0={\"archetype\": \"a\", \"positions\": [[500, 0, 0]]}", "agents[0]: "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        throng_scene *scene;
        throng_stage *stage;
        assert_ok(scene_from("{" TWO_ROOMS KINDS "'agents': [{'archetype': 'a', 'count': 50, 'region': 'walkable'}]}",
                             cases[i][0], &scene));
        assert_refused(throng_stage_create(scene, NULL, &stage, &failure), cases[i][1]);
        assert_null(stage);
        throng_scene_destroy(scene);
    }
}

static void targets_follow_their_paths(void **state)
{
    (void)state;
    played game = play("{'settings': {'timestep': 0.05}, 'targets': ["
                       "{'name': 'once', 'path': [[3, 0, 0], [3, 0, 0], [3, 0, 4]], 'speed': 2},"
                       "{'name': 'round', 'path': [[3, 0, 0], [3, 0, 4]], 'speed': 2, 'loop': true},"
                       "{'name': 'stuck', 'path': [[0, 0, 0]], 'loop': true}]}");
    play_steps(&game, 50);
    assert_true(between(play_target(&game, "once").position, (throng_vec3){3, 0, 2}) < 1e-4f);
    play_steps(&game, 45);
    assert_true(between(play_target(&game, "round").position, (throng_vec3){1.5f, 0, 2}) < 1e-4f);
    assert_float_equal(play_target(&game, "round").yaw, atan2(-3, -4), 1e-6);
    play_steps(&game, 35);
    assert_true(between(play_target(&game, "round").position, (throng_vec3){1, 0, 0}) < 1e-4f);
    assert_true(between(play_target(&game, "once").position, (throng_vec3){3, 0, 4}) == 0);
    throng_target_state stopped = {.size = sizeof stopped};
    assert_ok(throng_target_get_state(game.world, throng_stage_target(game.stage, 0), &stopped, &failure));
    assert_true(stopped.velocity.x == 0 && stopped.velocity.z == 0);
    play_end(&game);
}

static void a_roaming_target_keeps_to_the_streets(void **state)
{
    (void)state;
    played game = play("{'level': {'city': {'columns': 96, 'rows': 96}},"
                       "'targets': [{'name': 'runner', 'position': [48, 0, 48], 'roam': true, 'speed': 12}]}");
    throng_vec3 last = {48, 0, 48};
    float run = 0;
    for (int i = 0; i < 1500; i++) {
        play_steps(&game, 1);
        throng_vec3 at = play_target(&game, "runner").position;
        throng_cell cell = {.size = sizeof cell};
        assert_ok(throng_surface_find_cell(throng_world_surface(game.world), at, &cell, &failure));
        assert_true(between(at, last) < 0.3f);
        run += between(at, last);
        last = at;
    }
    assert_float_equal(run, 300, 6);
    play_end(&game);
}

static void a_trace_has_a_row_for_each_live_agent(void **state)
{
    (void)state;
    played game =
        play("{'archetypes': {'a': {'immovable': true}, '=1,\\'b\\'': {}}, 'agents': ["
             "{'name': 'first', 'archetype': '=1,\\'b\\'', 'positions': [[-0.0625, 0, 5000.5]]},"
             "{'archetype': 'a', 'positions': [[1, 0, -2.25]]}], 'timeline': [{'step': 1, 'despawn': 'first'}]}");
    throng_trace *trace;
    const char *path = scratch_text("trace.csv", "old");
    int files = scratch_count();
    assert_ok(throng_trace_open(path, &trace, &failure));
    assert_ok(throng_trace_write(trace, game.stage, &failure));
    throng_trace_discard(trace);
    char *text = read_whole(path, NULL);
    assert_string_equal(text, "old");
    free(text);

    assert_ok(throng_trace_open(path, &trace, &failure));
    assert_ok(throng_trace_write(trace, game.stage, &failure));
    play_steps(&game, 2);
    assert_ok(throng_trace_write(trace, game.stage, &failure));
    assert_ok(throng_trace_finish(trace, &failure));
    text = read_whole(path, NULL);
    assert_string_equal(text, "step,id,archetype,x,y,z,vx,vz,yaw,state\n"
                              "0,0,\"'=1,\"\"b\"\"\",-0.0625,0,5000.5,0,0,0,idle\n"
                              "0,1,a,1,0,-2.25,0,0,0,idle\n"
                              "2,1,a,1,0,-2.25,0,0,0,idle\n");
    assert_int_equal(scratch_count(), files);
    free(text);
    play_end(&game);
}

static void a_timeline_covers_reachable_ground_evenly_and_without_overlap(void **state)
{
    (void)state;
    for (int seed = 0; seed < 8; seed++) {
        char override[32];
        (void)snprintf(override, sizeof override, "seed=%d", seed);
        played game =
            play_file(scratch_json("scene.json",
                                   "{" TWO_ROOMS
                                   "'archetypes': {'a': {'immovable': true}}, 'targets': [{'position': [1, 0, 1]}], "
                                   "'agents': [{'archetype': 'a', 'count': 50, 'region': 'reachable'}], 'timeline': ["
                                   "{'step': 1, 'spawn': {'archetype': 'a', 'count': 70, 'region': 'reachable'}},"
                                   "{'step': 1, 'spawn': {'archetype': 'a', 'count': 20, 'region': "
                                   "{'centre': [30, 0, 6], 'radius': 5, 'inner_radius': 2}}}]}"),
                      override);
        play_steps(&game, 2);
        int west = 0;
        for (int i = 50; i < 120; i++) {
            throng_vec3 at = play_position(&game, i);
            assert_true(at.x > 0.39f && at.x < 19.61f && at.z > 0.39f && at.z < 11.61f);
            assert_false(at.x > 8 && at.x < 12 && at.z > 4 && at.z < 8);
            assert_true(between(at, (throng_vec3){1, 0, 1}) > 0.89f);
            west += at.x < 10;
        }
        assert_in_range(west, 23, 47);
        for (int i = 120; i < 140; i++)
            assert_true(fabsf(between(play_position(&game, i), (throng_vec3){30, 0, 6}) - 3.5f) < 1.51f);
        assert_true(least_gap(&game) > -0.01f);
        play_end(&game);
    }
}

static void a_timeline_spawns_nobody_behind_a_modifier_or_a_gap_that_cuts_the_route(void **state)
{
    (void)state;
#define LATER(kind)                                                                                \
    "'targets': [{'position': [2, 0, 2]}], 'timeline': [{'step': 1, 'spawn': {'archetype': '" kind \
    "', 'count': 12, 'region': 'reachable'}}]}"
#define NARROW_DOOR(more)                                                                                              \
    "{'level': {'rows': ['.........#.........', '.........#.........', '.........#.........', '...................', " \
    "'.........#.........', '.........#.........', '.........#.........', '.........#.........']" more "}, "           \
    "'archetypes': {'a': {'immovable': true}, 'wide': {'immovable': true, 'radius': 0.6}}, "
    const char *scenes[] = {
        NARROW_DOOR("") LATER("wide"),
        NARROW_DOOR(", 'modifiers': [{'position': [9.5, 0, 3.5], 'half_extents': [0.5, 1, 1], 'route': 'blocked'}]")
            LATER("a"),
        NARROW_DOOR("") LATER("a")};
#undef NARROW_DOOR
#undef LATER
    for (size_t scene = 0; scene < COUNT_OF(scenes); scene++) {
        played game = play(scenes[scene]);
        play_steps(&game, 2);
        int beyond = 0;
        for (int i = 0; i < 12; i++) beyond += play_position(&game, i).x > 10;
        assert_int_equal(beyond > 0, scene == 2);
        play_end(&game);
    }
}

static void a_timeline_spawns_on_every_floor_of_a_box(void **state)
{
    (void)state;
    played game =
        play("{'level': {'colliders': [{'position': [0, -0.5, 0], 'half_extents': [10, 0.5, 10]},"
             "{'position': [0, 3.9, 0], 'half_extents': [10, 0.1, 10]}]}, 'archetypes': {'a': {'immovable': true}},"
             "'timeline': [{'step': 1, 'spawn': {'archetype': 'a', 'count': 60, 'region': {'min': [-8, -1, -8], 'max': "
             "[8, 5, 8]}}}]}");
    play_steps(&game, 2);
    int upstairs = 0;
    for (int i = 0; i < 60; i++) upstairs += play_position(&game, i).y > 3;
    assert_in_range(upstairs, 18, 42);
    play_end(&game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reachable_ground_is_covered_evenly_and_without_overlap),
        cmocka_unit_test(groups_leave_each_other_room),
        cmocka_unit_test(a_lattice_grows_from_the_hole),
        cmocka_unit_test(a_crowded_region_warns),
        cmocka_unit_test(what_cannot_be_placed_is_refused),
        cmocka_unit_test(targets_follow_their_paths),
        cmocka_unit_test(a_roaming_target_keeps_to_the_streets),
        cmocka_unit_test(a_trace_has_a_row_for_each_live_agent),
        cmocka_unit_test(a_timeline_covers_reachable_ground_evenly_and_without_overlap),
        cmocka_unit_test(a_timeline_spawns_nobody_behind_a_modifier_or_a_gap_that_cuts_the_route),
        cmocka_unit_test(a_timeline_spawns_on_every_floor_of_a_box),
    };
    return cmocka_run_group_tests(tests, scratch_open, scratch_close);
}
