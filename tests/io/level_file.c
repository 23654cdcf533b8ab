// Level files, as editors save them, and the level's keys in scenes.
#include "io/harness.h"

#include <math.h>

// A floor of 10 m square, and a ledge of 2 m square that is 3 m above it.
#define YARD_OBJ                                                                                                   \
    "mtllib absent.mtl\no Yard\nusemtl Grass\nv 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3 4\no Ledge\nusemtl " \
    "Water\nv 0 3 0\nv 0 3 2\nv 2 3 2\nv 2 3 0\nf 5 6 7 8\n"

typedef struct summary {
    throng_surface_info info;
    uint64_t digest;
} summary;

static summary summary_of(const throng_surface *surface)
{
    summary made = {.info = {.size = sizeof made.info}};
    assert_ok(throng_surface_get_info(surface, &made.info, &failure));
    throng_cell cell = {.size = sizeof cell};
    for (int32_t i = 0; i < made.info.walkable_cells; i++) {
        assert_ok(throng_surface_read_cells(surface, i, 1, &cell, &failure));
        made.digest =
            made.digest * 31 + (uint64_t)(cell.row * 4099 + cell.column) + (uint64_t)lroundf(cell.centre.y * 64);
    }
    return made;
}

static throng_status try_baking(const char *path, const char *override, summary *made)
{
    throng_scene *scene = NULL;
    throng_surface *surface = NULL;
    throng_status status = throng_scene_load(path, &override, override != NULL, &scene, &failure);
    if (status == THRONG_OK) status = throng_scene_bake(scene, NULL, 2, &surface, &failure);
    if (status == THRONG_OK && made) *made = summary_of(surface);
    throng_surface_destroy(surface);
    throng_scene_destroy(scene);
    return status;
}

static summary baked(const char *path, const char *override)
{
    summary made = {0};
    assert_ok(try_baking(path, override, &made));
    return made;
}

static const char *shared_or_skip(const char *name)
{
    if (!shared_path(name)) skip();
    return shared_path(name);
}

TEST(an_obj_is_the_same_however_it_was_saved)
{
    summary clean = baked(scratch_text("yard.obj", YARD_OBJ), NULL);
    assert_true(clean.info.floors == 2 && clean.info.islands == 2);
    const char *const ends[] = {"\r\n", "\r"};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        char text[512] = "\xef\xbb\xbf";
        size_t length = 3;
        for (const char *letter = YARD_OBJ; *letter; letter++)
            length += (size_t)(*letter == '\n' ? snprintf(text + length, 3, "%s", ends[i])
                                               : snprintf(text + length, 2, "%c", *letter));
        assert_int_equal(baked(scratch_text("la cour d'\xc3\xa9t\xc3\xa9.OBJ", text), NULL).digest, clean.digest);
    }
}

TEST(scale_up_axis_and_layer_rules_apply)
{
    const char *yard = scratch_text("yard.obj", YARD_OBJ);
    summary small = baked(yard, NULL), large = baked(yard, "level.scale=2");
    assert_true(large.info.max.y == 2 * small.info.max.y && large.info.cells > 3 * small.info.cells);
    assert_int_equal(baked(yard, "level.layers=[{\"text\": \"water\", \"layer\": -1}]").info.islands, 1);
    assert_int_equal(baked(yard, "level.layers=[{\"text\": \"LEDGE\", \"layer\": -1}]").info.islands, 1);
    assert_refused(try_baking(yard, "level.layers=[{\"text\": \"lava\", \"layer\": 1}]", NULL), "lava");
    const char *z_up = scratch_text("z.obj", "v 0 0 2\nv 9 0 2\nv 9 9 2\nv 0 9 2\nf 1 2 3 4\n");
    summary turned = baked(z_up, "level.up_axis=z");
    assert_true(turned.info.walkable_cells > 300 && turned.info.max.y == 2 && turned.info.min.z < -8);
}

// One triangle in a buffer of its own, which a parent moves and a child scales.
TEST(gltf_nodes_are_applied_and_a_missing_buffer_is_named)
{
    const char *path = scratch_json(
        "nodes.gltf",
        "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}], 'nodes': [{'translation': [100, 5, 0], "
        "'children': [1]}, {'scale': [-10, 1, 10], 'mesh': 0}],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}], 'images': [{'uri': 'absent.png'}], "
        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],"
        "'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'buffers': [{'uri': 'my%20nodes.bin', 'byteLength': 36}]}");
    assert_refused(try_baking(path, NULL, NULL), "nodes.bin");
    scratch_bytes("my nodes.bin", (const float[]){0, 0, 0, 0, 0, 1, 1, 0, 0}, 36);
    throng_surface_info info = baked(path, NULL).info;
    assert_true(info.walkable_cells > 100 && info.max.y == 5 && fabsf(info.min.x - 90) < 1.5f);
}

// In centimetres, with Z up, as many modellers write it.
TEST(an_fbx_brings_its_own_unit_and_axes)
{
    const char *path = scratch_text(
        "floor.fbx",
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {\n FBXVersion: 7400\n}\nGlobalSettings: {\n Properties70: {\n"
        "  P: \"UpAxis\", \"int\", \"Integer\", \"\",2\n  P: \"UpAxisSign\", \"int\", \"Integer\", \"\",1\n"
        "  P: \"FrontAxis\", \"int\", \"Integer\", \"\",1\n  P: \"FrontAxisSign\", \"int\", \"Integer\", \"\",-1\n"
        "  P: \"CoordAxis\", \"int\", \"Integer\", \"\",0\n  P: \"CoordAxisSign\", \"int\", \"Integer\", \"\",1\n"
        "  P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",1\n }\n}\nObjects: {\n Geometry: 1, \"Geometry::\", "
        "\"Mesh\" {\n"
        "  Vertices: *12 {\n   a: 0,0,200,900,0,200,900,900,200,0,900,200\n  }\n  PolygonVertexIndex: *4 {\n   a: "
        "0,1,2,-4\n  }\n }\n"
        " Model: 2, \"Model::Floor\", \"Mesh\" {\n  Version: 232\n }\n}\nConnections: {\n C: \"OO\",2,0\n C: "
        "\"OO\",1,2\n}\n");
    throng_surface_info info = baked(path, NULL).info;
    assert_true(info.walkable_cells > 300 && info.walkable_cells < 500 && fabsf(info.max.y - 2) < 1e-4f);
}

TEST(a_heightmap_spans_its_heights)
{
    throng_canvas *canvas = NULL;
    assert_ok(throng_canvas_create(16, 16, 0xffffffff, &canvas, &failure));
    assert_ok(throng_canvas_save(canvas, scratch_path("high.png"), &failure));
    throng_canvas_destroy(canvas);
    throng_surface_info info = baked(scratch_path("high.png"), "level.heights=[1, 7]").info;
    assert_true(info.min.y == 7 && info.cell_size < 1 && fabsf(info.max.x - 15) < 1.5f);
}

TEST(tiled_layers_are_chosen_by_name_and_flip_bits_are_ignored)
{
    const char *path = scratch_json(
        "map.tmx",
        "<map orientation='orthogonal' width='3' height='2' tilewidth='8' tileheight='8'><tileset firstgid='1' "
        "source='absent.tsx'/>"
        "<layer name='Walls' width='3' height='2'><data encoding='csv'>1,1,1,0,0,0</data></layer><group name='Solid'>"
        "<layer name='Collision' width='3' height='2'><data "
        "encoding='csv'>2147483649,2147483648,0,0,0,0</data></layer></group></map>");
    assert_int_equal(baked(path, NULL).info.walkable_cells, 5);
    assert_int_equal(baked(path, "level.solid_layers=walls").info.walkable_cells, 3);
    assert_int_equal(baked(path, "level.solid_layers=Solid").info.walkable_cells, 5);
    assert_refused(try_baking(path, "level.solid_layers=roof", NULL), "\"Walls\", \"Solid\", \"Collision\"");
}

TEST(cut_off_and_oversized_files_are_refused_with_the_cause)
{
    static const char *const cases[][3] = {
        {"a.obj", "", "empty"},
        {"a.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2", "cut short"},
        {"a.glb", "glTF", "cut short"},
        {"a.glb", "version https://git-lfs.github.com/spec/v1", "Git LFS"},
        {"a.gltf", "{'asset': {", "cut short"},
        {"a.tmx", "<map width='3' height='2'><layer", "cut short"},
        {"a.tmj",
         "{'width': 99999, 'height': 99999, 'layers': [{'type': 'tilelayer', 'name': 'walls', 'width': 99999, "
         "'height': 99999, 'data': []}]}",
         "limit"},
        {"a.ldtk", "{'levels': [", "cut short"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(try_baking(scratch_json(cases[i][0], cases[i][1]), NULL, NULL), cases[i][2]);
        assert_contains(failure.message, cases[i][0]);
    }
}

TEST(the_encodings_of_one_map_give_one_grid)
{
    const char *layer = "level.solid_layers=Tile Layer 1";
    const char *const encodings[] = {"base64", "base64_gzip", "base64_zlib", "base64_zstandard", "base64_external"};
    summary csv = baked(shared_or_skip("tiled/rs-tiled/tiled_csv.tmx"), layer);
    assert_true(csv.info.walkable_cells > 0 && csv.info.walkable_cells < csv.info.cells);
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        char name[64];
        snprintf(name, sizeof name, "tiled/rs-tiled/tiled_%s.tmx", encodings[i]);
        assert_int_equal(baked(shared_or_skip(name), layer).digest, csv.digest);
    }
    // This one is another map.
    assert_int_equal(baked(shared_or_skip("tiled/rs-tiled/tiled_xml.tmx"), layer).info.walkable_cells, 10000 - 70);
    const char *const chunked[] = {"tiled/pytiled/infinite_map/map.tmj", "tiled/pytiled/infinite_map_b64/map.tmj",
                                   "tiled/pytiled/b64_zlib/map.tmj"};
    for (size_t i = 0; i < COUNT_OF(chunked); i++) {
        throng_surface_info info = baked(shared_or_skip(chunked[i]), layer).info;
        assert_int_equal(info.cells - info.walkable_cells, 48);
    }
}

TEST(real_levels_bake)
{
    throng_surface_info office = baked(shared_or_skip("tiled/workadventure/office.tmj"), NULL).info;
    assert_true(office.cells == 31 * 21 && office.cells - office.walkable_cells == 285);
    throng_surface_info dungeon = baked(shared_or_skip("ldtk/Typical_TopDown_example.ldtk"), NULL).info;
    assert_int_equal(dungeon.cells - dungeon.walkable_cells, 200 + 90 + 73);
    assert_true(baked(shared_or_skip("meshes/level.glb"), NULL).info.walkable_cells > 0);
    assert_true(baked(shared_or_skip("meshes/tower-big.glb"), NULL).info.walkable_cells > 0);
    throng_surface_info open = baked(shared_or_skip("tiled/rs-tiled/tiled_base64_zlib_infinite.tmx"), NULL).info;
    assert_int_equal(open.walkable_cells, open.cells);
}

TEST(a_scene_moves_its_colliders_and_changes_its_modifiers)
{
    played game =
        play("{'archetypes': {'a': {'behaviour': {'idle': {'enabled': false}}}}, 'agents': [{'archetype': 'a', "
             "'positions': [[0, 0, 0], [0, 0, 9]]}],"
             "'level': {'colliders': [{'name': 'plough', 'position': [-2, 1, 0], 'half_extents': [0.5, 1, 2]}], "
             "'bake': false,"
             "'modifiers': [{'name': 'gate', 'position': [-2, 0, 9], 'half_extents': [0.5, 1, 2]}]},"
             "'timeline': [{'step': 0, 'move_collider': {'name': 'plough', 'position': [3, 1, 0], 'duration': 0.5}},"
             "{'step': 5, 'set_modifier': {'name': 'gate', 'position': [1, 0, 9]}}, {'step': 40, 'remove_collider': "
             "'plough'}]}");
    play_steps(&game, 45);
    assert_float_equal(play_position(&game, 0).x, 3.9f, 0.02);
    assert_float_equal(play_position(&game, 1).x, 1.9f, 0.02);
    assert_int_equal(throng_world_list(game.world, THRONG_KIND_COLLIDER, NULL, 0), 0);
    play_end(&game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_obj_is_the_same_however_it_was_saved),
        cmocka_unit_test(scale_up_axis_and_layer_rules_apply),
        cmocka_unit_test(gltf_nodes_are_applied_and_a_missing_buffer_is_named),
        cmocka_unit_test(an_fbx_brings_its_own_unit_and_axes),
        cmocka_unit_test(a_heightmap_spans_its_heights),
        cmocka_unit_test(tiled_layers_are_chosen_by_name_and_flip_bits_are_ignored),
        cmocka_unit_test(cut_off_and_oversized_files_are_refused_with_the_cause),
        cmocka_unit_test(the_encodings_of_one_map_give_one_grid),
        cmocka_unit_test(real_levels_bake),
        cmocka_unit_test(a_scene_moves_its_colliders_and_changes_its_modifiers),
    };
    return cmocka_run_group_tests(tests, scratch_open, scratch_close);
}
