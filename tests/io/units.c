// The I/O library in worlds of pixels, of centimetres, and with Z up.
#include "io/harness.h"

#include <math.h>

static const throng_units all_units[] = {{32, THRONG_PLANE_XY}, {100, THRONG_PLANE_XZ}, {1, THRONG_PLANE_XY}};
static const throng_units metres = {1, THRONG_PLANE_XZ};

#define SCENE                                                                                                      \
    "{'level': {'rows': ['............', '.....#......', '.....#......', '............'], 'origin': [3, 0, -9]},"  \
    "'archetypes': {'a': {}}, 'targets': [{'position': [13, 0, -7], 'path': [[13, 0, -6]], 'speed': 1}],"          \
    "'agents': [{'name': 'all', 'archetype': 'a', 'count': 4, 'region': {'min': [3, 0, -9], 'max': [7, 0, -5]}}]," \
    "'timeline': [{'step': 19, 'damage': {'group': 'all', 'damage': {'amount': 1000}}},"                           \
    "{'step': 19, 'spawn': {'archetype': 'a', 'positions': [[4.5, 0, -5.5]]}}]}"

static played play_scene_in(const char *scene, throng_units units)
{
    played game = {0};
    assert_ok(scene_from(scene, NULL, &game.scene));
    throng_world_def def = throng_default_world_def();
    assert_ok(throng_scene_get_world_def(game.scene, &def, &failure));
    def.units_per_metre = units.per_metre, def.plane = units.plane;
    assert_ok(throng_stage_create(game.scene, &def, &game.stage, &failure));
    game.world = throng_stage_world(game.stage);
    return game;
}

static played play_in(throng_units units, int steps)
{
    played game = play_scene_in(SCENE, units);
    play_steps(&game, steps);
    return game;
}

static void assert_is_point(throng_vec3 got, throng_units units, throng_vec3 in_metres)
{
    bool z_up = units.plane == THRONG_PLANE_XY;
    assert_float_equal(got.x / units.per_metre, in_metres.x, 1e-4);
    assert_float_equal((z_up ? got.z : got.y) / units.per_metre, in_metres.y, 1e-4);
    assert_float_equal((z_up ? got.y : got.z) / units.per_metre, in_metres.z, 1e-4);
}

TEST(a_scene_plays_the_same_in_every_unit_and_plane)
{
    played plain = play_in(metres, 15);
    for (size_t i = 0; i < COUNT_OF(all_units); i++) {
        played game = play_in(all_units[i], 15);
        assert_int_equal(throng_world_hash(game.world), throng_world_hash(plain.world));
        assert_is_point(play_position(&game, 2), all_units[i], play_position(&plain, 2));
        assert_true(throng_surface_units(throng_world_surface(game.world)).per_metre == all_units[i].per_metre);
        assert_int_equal(throng_world_set_units(game.world, (throng_units){0, THRONG_PLANE_XZ}), THRONG_ERROR_ARGUMENT);
        assert_int_equal(throng_world_units(game.world).plane, all_units[i].plane);
        play_end(&game);
    }
    play_end(&plain);
}

// Returns the trace of one step and the events of the next, in which all the agents die. The caller frees the text.
static char *trace_and_events(throng_units units)
{
    played game = play_in(units, 18);
    throng_trace *trace;
    throng_event_file *events;
    assert_ok(throng_trace_open(scratch_path("trace.csv"), &trace, &failure));
    assert_ok(throng_event_file_open(scratch_path("events.jsonl"), &events, &failure));
    assert_ok(throng_trace_write(trace, game.stage, &failure));
    play_steps(&game, 2);
    assert_ok(throng_event_file_write(events, game.stage, &failure));
    assert_ok(throng_trace_finish(trace, &failure));
    assert_ok(throng_event_file_finish(events, &failure));
    play_end(&game);
    char *rows = read_whole(scratch_path("trace.csv"), NULL), *lines = read_whole(scratch_path("events.jsonl"), NULL);
    size_t size = strlen(rows) + strlen(lines) + 1;
    char *both = malloc(size);
    (void)snprintf(both, size, "%s%s", rows, lines);
    free(rows);
    free(lines);
    return both;
}

TEST(traces_and_event_files_are_in_metres)
{
    // Scaling by a power of two loses no bits, so the texts are equal.
    char *plain = trace_and_events(metres), *in_pixels = trace_and_events((throng_units){32, THRONG_PLANE_XY});
    assert_contains(plain, "\"event\":\"death\"");
    assert_string_equal(in_pixels, plain);
    free(plain);
    free(in_pixels);
}

static throng_canvas *picture_in(throng_units units, bool of_surface)
{
    played game = play_in(units, 5);
    throng_overlay_def overlays;
    assert_ok(throng_world_get_defaults(game.world, "overlay_def", &overlays, sizeof overlays, &failure));
    overlays.all_agents = overlays.velocity = true;
    throng_picture_def def = throng_default_picture_def();
    def.width = 200, def.overlays = &overlays;
    throng_canvas *canvas;
    assert_ok(of_surface ? throng_picture_of_surface(throng_world_surface(game.world), &def, &canvas, &failure)
                         : throng_picture_of_world(game.world, &def, &canvas, &failure));
    play_end(&game);
    return canvas;
}

TEST(pictures_are_the_same_in_every_unit_and_plane)
{
    for (size_t i = 0; i < 2 * COUNT_OF(all_units); i++) {
        throng_canvas *plain = picture_in(metres, i % 2), *other = picture_in(all_units[i / 2], i % 2);
        int32_t width, height, other_width, other_height;
        const uint8_t *a = throng_canvas_pixels(plain, &width, &height),
                      *b = throng_canvas_pixels(other, &other_width, &other_height);
        assert_true(width == other_width && height == other_height);
        for (int32_t at = 0; at < 3 * width * height; at++) assert_in_range(abs(a[at] - b[at]), 0, 2);
        throng_canvas_destroy(plain);
        throng_canvas_destroy(other);
    }
}

TEST(a_list_of_routes_is_in_the_units_of_its_surface)
{
    played game = play_in((throng_units){32, THRONG_PLANE_XY}, 0);
    const throng_surface *surface = throng_world_surface(game.world);
    const char *const files[][2] = {{"a.scen", "version 1\n0 a.map 12 4 1 2 3 0 4\n"},
                                    {"a.csv", "from_x,from_z,to_x,to_z,length\n144,-208,208,-272,128\n"}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        throng_route_list list;
        assert_ok(throng_route_list_load(scratch_text(files[i][0], files[i][1]), surface, &list, &failure));
        assert_is_point(list.routes[0].from, throng_surface_units(surface), (throng_vec3){4.5f, 0, -6.5f});
        assert_is_point(list.routes[0].to, throng_surface_units(surface), (throng_vec3){6.5f, 0, -8.5f});
        assert_true(list.routes[0].length == 128);
        throng_route_list_free(&list);
    }
    play_end(&game);
}

static throng_world *world_with(const char *path, const throng_level_file_def *def, throng_units units,
                                throng_marker *marker)
{
    throng_world_def world_def = throng_default_world_def();
    world_def.capacity = 1, world_def.units_per_metre = units.per_metre, world_def.plane = units.plane;
    throng_world *world;
    throng_level_file *file;
    assert_ok(throng_world_create(&world_def, &world, &failure));
    assert_ok(throng_level_file_load(path, def, &file, &failure));
    assert_ok(throng_level_file_add_to_world(file, world, &failure));
    if (throng_level_file_marker_count(file)) assert_ok(throng_level_file_get_marker(file, 0, world, marker, &failure));
    throng_level_file_destroy(file);
    return world;
}

TEST(a_level_file_gives_the_same_world_in_every_unit_and_plane)
{
    throng_canvas *canvas;
    assert_ok(throng_canvas_create(4, 4, 0xffffffff, &canvas, &failure));
    assert_ok(throng_canvas_save(canvas, scratch_path("hill.png"), &failure));
    throng_canvas_destroy(canvas);
    scratch_text("ramp.obj", "v 0 0 0\nv 0 1 8\nv 8 0 0\nf 1 2 3\n");
    scratch_json(
        "map.tmx",
        "<map width='2' height='1' tilewidth='8' tileheight='8'><layer name='Walls'><data encoding='csv'>1,0</data>"
        "</layer><objectgroup><object name='Start' x='12' y='4'/></objectgroup></map>");
    const char *const names[] = {"hill.png", "ramp.obj", "map.tmx"};
    for (size_t i = 0; i < 2 * COUNT_OF(names) * COUNT_OF(all_units); i++) {
        const throng_units units = all_units[i / 2 % COUNT_OF(all_units)];
        const char *name = names[i / 2 / COUNT_OF(all_units)];
        throng_level_file_def in_metres = throng_default_level_file_def();
        in_metres.heightmap = true;
        throng_level_file_def own = in_metres;
        // Every other def sets some lengths, in the world's units, and leaves the heights at their defaults.
        if (i % 2) {
            in_metres.cell_size = in_metres.scale = 2, in_metres.origin = (throng_vec3){1, 0, 3};
            own.cell_size = own.scale = 2 * units.per_metre, own.origin.x = units.per_metre;
            *(units.plane == THRONG_PLANE_XY ? &own.origin.y : &own.origin.z) = 3 * units.per_metre;
        }
        throng_marker plain_marker = {.size = sizeof plain_marker}, marker = plain_marker;
        throng_world *plain = world_with(scratch_path(name), &in_metres, metres, &plain_marker),
                     *world = world_with(scratch_path(name), &own, units, &marker);
        assert_int_equal(throng_world_hash(world), throng_world_hash(plain));
        assert_is_point(marker.position, units, plain_marker.position);
        throng_world_destroy(plain);
        throng_world_destroy(world);
    }
}

TEST(a_mesh_can_be_in_the_units_of_the_world)
{
    throng_level_file_def def = throng_default_level_file_def();
    throng_world *plain = world_with(scratch_text("m.obj", "v 0 0 0\nv 0 1 8\nv 8 0 0\nf 1 2 3\n"), &def, metres, NULL);
    def.in_world_units = true;
    throng_world *world = world_with(scratch_text("cm.obj", "v 0 0 0\nv 0 100 800\nv 800 0 0\nf 1 2 3\n"), &def,
                                     (throng_units){100, THRONG_PLANE_XZ}, NULL);
    assert_int_equal(throng_world_hash(world), throng_world_hash(plain));
    throng_world_destroy(plain);
    throng_world_destroy(world);
}

TEST(the_markers_of_a_scene_are_where_its_stage_has_them)
{
    scratch_json("start.tmx", "<map width='2' height='1' tilewidth='8' tileheight='8'><objectgroup>"
                              "<object name='Start' x='12' y='4'/></objectgroup></map>");
    for (size_t i = 0; i < COUNT_OF(all_units); i++) {
        played game =
            play_scene_in("{'level': {'file': 'start.tmx', 'cell_size': 2, 'origin': [1, 2, 3]}}", all_units[i]);
        throng_marker marker = {.size = sizeof marker};
        assert_ok(throng_level_file_get_marker(throng_scene_level_file(game.scene), 0, game.world, &marker, &failure));
        assert_is_point(marker.position, all_units[i], (throng_vec3){4, 2, 4});
        play_end(&game);
    }
}

TEST(a_stage_is_saved_and_restored_in_every_unit_and_plane)
{
    played plain = play_in(metres, 25);
    for (size_t i = 0; i < COUNT_OF(all_units); i++) {
        played game = play_in(all_units[i], 10);
        throng_stage_moment *moment;
        assert_ok(throng_stage_snapshot(game.stage, &moment, &failure));
        assert_ok(throng_stage_save(game.stage, scratch_path("stage.save"), &failure));
        for (int from_file = 0; from_file < 2; from_file++) {
            play_steps(&game, 3);
            assert_ok(from_file ? throng_stage_load(game.stage, scratch_path("stage.save"), &failure)
                                : throng_stage_restore(game.stage, moment, &failure));
            play_steps(&game, 15);
            assert_int_equal(throng_world_hash(game.world), throng_world_hash(plain.world));
            assert_is_point(play_position(&game, 4), all_units[i], play_position(&plain, 4));
        }
        throng_stage_moment_destroy(moment);
        play_end(&game);
    }
    play_end(&plain);
}

// Releases the scene's target after moving it by hand, and returns the hash of the world some steps later.
static uint64_t hash_after_holding(throng_units units)
{
    played game = play_in(units, 2);
    throng_target_id target = throng_stage_target(game.stage, 0);
    assert_ok(throng_stage_hold_target(game.stage, target, true, &failure));
    throng_vec3 place = {12 * units.per_metre, 0, 0};
    *(units.plane == THRONG_PLANE_XY ? &place.y : &place.z) = -8 * units.per_metre;
    assert_int_equal(throng_target_set_position(game.world, target, place), THRONG_OK);
    assert_ok(throng_stage_hold_target(game.stage, target, false, &failure));
    play_steps(&game, 5);
    uint64_t hash = throng_world_hash(game.world);
    play_end(&game);
    return hash;
}

TEST(a_held_target_sets_off_again_alike_in_every_unit_and_plane)
{
    for (size_t i = 0; i < COUNT_OF(all_units); i++)
        assert_int_equal(hash_after_holding(all_units[i]), hash_after_holding(metres));
}

TEST(a_fitted_view_is_in_the_units_of_the_world)
{
    played plain = play_in(metres, 0);
    throng_picture_def in_metres = throng_default_picture_def();
    assert_ok(throng_picture_fit(plain.world, &in_metres, &failure));
    for (size_t i = 0; i < COUNT_OF(all_units); i++) {
        played game = play_in(all_units[i], 0);
        throng_picture_def def = throng_default_picture_def();
        assert_ok(throng_picture_fit(game.world, &def, &failure));
        assert_float_equal(def.extent / all_units[i].per_metre, in_metres.extent, 1e-4);
        assert_float_equal(def.centre.z / all_units[i].per_metre, in_metres.centre.z, 1e-4);
        play_end(&game);
    }
    play_end(&plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_plays_the_same_in_every_unit_and_plane),
        cmocka_unit_test(traces_and_event_files_are_in_metres),
        cmocka_unit_test(pictures_are_the_same_in_every_unit_and_plane),
        cmocka_unit_test(a_list_of_routes_is_in_the_units_of_its_surface),
        cmocka_unit_test(a_level_file_gives_the_same_world_in_every_unit_and_plane),
        cmocka_unit_test(a_mesh_can_be_in_the_units_of_the_world),
        cmocka_unit_test(the_markers_of_a_scene_are_where_its_stage_has_them),
        cmocka_unit_test(a_stage_is_saved_and_restored_in_every_unit_and_plane),
        cmocka_unit_test(a_held_target_sets_off_again_alike_in_every_unit_and_plane),
        cmocka_unit_test(a_fitted_view_is_in_the_units_of_the_world),
    };
    return cmocka_run_group_tests(tests, scratch_open, scratch_close);
}
