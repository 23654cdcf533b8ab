// Mesh files: concave faces, double-sided floors, axes, glTF's extensions, and empty nodes.
#include "io/level_probe.h"

#include <math.h>
#include <meshoptimizer.h>

static uint32_t next_random(uint32_t *state, uint32_t count)
{
    *state = *state * 1664525u + 1013904223u;
    return (*state >> 8) % count;
}

// A skyline has whole coordinates, so many of its corners are in line, and its area is the sum of its heights.
TEST(a_concave_face_keeps_its_area_from_whichever_corner_it_starts)
{
    uint32_t state = 3;
    for (int trial = 0; trial < 200; trial++) {
        uint32_t columns = 2 + next_random(&state, 7), corners = 3 * columns + 1, area = 0;
        char text[2048] = "";
        for (uint32_t x = 0; x < columns; x++) {
            uint32_t height = 1 + next_random(&state, 4);
            area += height;
            (void)snprintf(text + strlen(text), sizeof text - strlen(text), "v %u 0 %u\nv %u 0 %u\n", x, height, x + 1,
                           height);
        }
        for (uint32_t x = columns + 1; x-- > 0;)
            (void)snprintf(text + strlen(text), sizeof text - strlen(text), "v %u 0 0\n", x);
        for (uint32_t i = 0, first = next_random(&state, corners); i < corners; i++)
            (void)snprintf(text + strlen(text), sizeof text - strlen(text), "%s %u", i ? "" : "f",
                           1 + (first + i) % corners);
        assert_ok(probe(scratch_text("skyline.obj", text), NULL));
        assert_float_equal(probed_area(true), area, 1e-6);
        assert_float_equal(probed_area(false), 0, 1e-6);
    }
}

TEST(a_face_with_a_hole_keeps_the_hole)
{
    assert_ok(probe(scratch_text("court.obj", "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nv 3 0 3\nv 6 0 3\nv 6 0 6\nv 3 0 6\n"
                                              "f 1 2 3 4 1 5 6 7 8 5\n"),
                    NULL));
    assert_true(probed_area(true) == 72 && probed_area(false) == 0);
}

// Returns the area that faces up, of some faces of a box of 2 m square that is taken as double-sided.
static double area_facing_up(const char *height, const char *faces)
{
    char text[512];
    (void)snprintf(text, sizeof text, "v 0 0 0\nv 0 0 2\nv 2 0 2\nv 2 0 0\nv 0 %s 0\nv 0 %s 2\nv 2 %s 2\nv 2 %s 0\n%s",
                   height, height, height, height, faces);
    throng_level_file_def def = throng_default_level_file_def();
    def.double_sided = true;
    assert_ok(probe(scratch_text("box.obj", text), &def));
    return probed_area(true);
}

TEST(only_the_double_sided_faces_that_are_floors_are_turned_up)
{
    const char *outward = "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n",
               *inward = "f 1 2 3 4\nf 8 7 6 5\nf 5 6 2 1\nf 6 7 3 2\nf 7 8 4 3\nf 8 5 1 4\n";
    assert_true(area_facing_up("3", outward) == 4);                  // A crate keeps its underside.
    assert_true(area_facing_up("3", inward) == 4);                   // A room keeps its ceiling.
    assert_true(area_facing_up("0.2", inward) == 8);                 // A slab that is inside out gets a top.
    assert_true(area_facing_up("3", "f 4 3 2 1\nf 5 6 7 8\n") == 8); // A floor under another is turned.
    assert_true(area_facing_up("3", "f 1 2 3\nf 4 3 1\n") == 4);     // So is one triangle of a floor.
}

TEST(an_fbx_is_turned_by_all_three_of_its_axes)
{
    // The floor lies in the file's XY plane, with -Z up, X in front, and Y to the right, which mirrors it.
    assert_ok(probe(
        scratch_json(
            "axes.fbx",
            "; FBX 7.4.0 project file\nFBXHeaderExtension: {\n FBXVersion: 7400\n}\nGlobalSettings: {\n Properties70: "
            "{\n"
            "P: 'UpAxis', 'int', 'Integer', '',2\nP: 'UpAxisSign', 'int', 'Integer', '',-1\n"
            "P: 'FrontAxis', 'int', 'Integer', '',0\nP: 'FrontAxisSign', 'int', 'Integer', '',1\n"
            "P: 'CoordAxis', 'int', 'Integer', '',1\nP: 'CoordAxisSign', 'int', 'Integer', '',1\n"
            "P: 'UnitScaleFactor', 'double', 'Number', '',100\n }\n}\nObjects: {\n Geometry: 1, 'Geometry::', 'Mesh' "
            "{\n"
            "  Vertices: *9 {\n   a: 1,2,-3,1,4,-3,3,2,-3\n  }\n  PolygonVertexIndex: *3 {\n   a: 0,1,-3\n  }\n }\n"
            " Model: 2, 'Model::Floor', 'Mesh' {\n  Version: 232\n }\n Model: 3, 'Model::Start', 'Null' {\n  Version: "
            "232\n"
            "  Properties70: {\n   P: 'Lcl Translation', 'Lcl Translation', '', 'A',5,6,-7\n  }\n }\n}\n"
            "Connections: {\n C: 'OO',2,0\n C: 'OO',1,2\n C: 'OO',3,0\n}\n"),
        NULL));
    assert_memory_equal(probed_collider(0).vertices, (&(throng_vec3){2, 3, 1}), sizeof(throng_vec3));
    assert_true(probed_area(true) == 2);
    throng_vec3 start = probed_marker("Start").position;
    assert_true(start.x == 6 && start.y == 7 && start.z == 5);
}

// Writes a glTF whose one mesh has the positions of accessor 0, with the data in a file of its own.
static const char *gltf(const void *data, size_t size, const char *members)
{
    scratch_bytes("data.bin", data, size);
    char text[2048];
    (void)snprintf(text, sizeof text,
                   "{'asset': {'version': '2.0'}, 'buffers': [{'uri': 'data.bin', 'byteLength': %zu}, "
                   "{'byteLength': 99}], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}], %s}",
                   size, members);
    return scratch_json("mesh.gltf", text);
}

#define ONE_NODE "'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0, 'scale': [4, 4, 4]}],"

TEST(quantised_and_compressed_positions_are_decoded)
{
    static const int16_t corners[3][4] = {{0, 0, 0}, {-32767, 0, 0}, {0, 0, 32767}};
    unsigned char packed[512];
    size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, corners, 3, sizeof *corners);
    for (int stride = 8; stride > 0; stride -= 2) {
        char members[1024];
        (void)snprintf(
            members, sizeof members,
            ONE_NODE
            "'accessors': [{'bufferView': 0, 'componentType': 5122, 'normalized': true, 'type': 'VEC3', 'count': 3}],"
            "'bufferViews': [{'buffer': 1, 'byteLength': 24, 'byteStride': 8, 'extensions': "
            "{'EXT_meshopt_compression': "
            "{'buffer': 0, 'byteLength': %zu, 'byteStride': %d, 'count': 3, 'mode': 'ATTRIBUTES'}}}]",
            size, stride);
        throng_status status = probe(gltf(packed, size, members), NULL);
        if (stride == 8)
            assert_true(status == THRONG_OK && probed_area(true) == 8);
        else
            assert_refused(status, "EXT_meshopt_compression cannot be decoded");
    }
    // The sparse part moves the last corner from 1 to 3.
    static const uint8_t bytes[] = {0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0};
    assert_ok(probe(
        gltf(
            bytes, sizeof bytes,
            ONE_NODE
            "'accessors': [{'bufferView': 0, 'componentType': 5121, 'type': 'VEC3', 'count': 3, 'sparse': {'count': 1, "
            "'indices': {'bufferView': 1, 'componentType': 5121}, 'values': {'bufferView': 1, 'byteOffset': 4}}}],"
            "'bufferViews': [{'buffer': 0, 'byteLength': 12, 'byteStride': 4}, {'buffer': 0, 'byteOffset': 12, "
            "'byteLength': 7}]"),
        NULL));
    assert_true(probed_area(true) == 24);
    assert_refused(
        probe(gltf(bytes, sizeof bytes,
                   ONE_NODE "'accessors': [{'bufferView': 0, 'componentType': 5121, 'type': 'VEC3', 'count': 9}],"
                            "'bufferViews': [{'buffer': 0, 'byteLength': 12}]"),
              NULL),
        "past the end of its view");
}

// A triangle, and the translations, rotations and scales of two instances. The second turns a quarter, and mirrors.
static const float instanced[] = {0, 0, 0, 0, 0, 1,           1, 0,           0, 0, 0, 0,  10, 0, 0,
                                  0, 0, 0, 1, 0, 0.70710678f, 0, 0.70710678f, 1, 1, 1, -1, 1,  3};
#define INSTANCED_DATA                                                                                           \
    "'bufferViews': [{'buffer': 0, 'byteLength': 116}], 'accessors': [{'bufferView': 0, 'componentType': 5126, " \
    "'type': 'VEC3', 'count': 3},"                                                                               \
    "{'bufferView': 0, 'byteOffset': 36, 'componentType': 5126, 'type': 'VEC3', 'count': 2},"                    \
    "{'bufferView': 0, 'byteOffset': 60, 'componentType': 5126, 'type': 'VEC4', 'count': 2},"                    \
    "{'bufferView': 0, 'byteOffset': 92, 'componentType': 5126, 'type': 'VEC3', 'count': 2}]"

TEST(instances_are_scaled_turned_and_moved_within_their_node)
{
    assert_ok(
        probe(gltf(instanced, sizeof instanced,
                   INSTANCED_DATA
                   ", 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0, 'scale': [2, 2, 2], 'extensions': "
                   "{'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': 1, 'ROTATION': 2, 'SCALE': 3}}}}]"),
              NULL));
    assert_float_equal(probed_area(true), 2 + 6, 1e-4);
    throng_vec3 tip = probed_collider(0).vertices[4];
    assert_true(fabsf(tip.x - 26) < 1e-4f && fabsf(tip.z) < 1e-4f);
    assert_string_equal(probed_notes(), "");
}

TEST(empty_nodes_are_markers_and_what_is_left_out_is_noted)
{
    assert_ok(probe(
        gltf(instanced, sizeof instanced,
             INSTANCED_DATA
             ", 'extensionsUsed': ['KHR_physics_rigid_bodies', 'KHR_materials_ior'], 'scenes': [{'nodes': [0, 1]}, {}],"
             "'nodes': [{'name': 'Floor', 'mesh': 0}, {'name': 'Spawns', 'translation': [0, 1, 0], 'children': [2, 3, "
             "4]},"
             "{'name': '7:Gate', 'translation': [3, 0, 4], 'rotation': [0, 0.70710678, 0, 0.70710678]},"
             "{'name': 'Yard', 'scale': [2, 1, 5]}, {}]"),
        NULL));
    assert_int_equal(throng_level_file_marker_count(probed_file), 2);
    throng_marker gate = probed_marker("7:Gate"), yard = probed_marker("Yard");
    assert_true(gate.shape == THRONG_MARKER_POINT && gate.position.x == 3 && gate.position.y == 1 &&
                gate.position.z == 4);
    assert_float_equal(gate.yaw, M_PI / 2, 1e-5);
    assert_string_equal(gate.layer, "Spawns");
    assert_true(yard.shape == THRONG_MARKER_BOX && yard.half_extents.x == 2 && yard.half_extents.z == 5);
    assert_contains(probed_notes(), "of its 2 scenes");
    assert_contains(probed_notes(), "KHR_physics_rigid_bodies is not read");
    assert_null(strstr(probed_notes(), "ior"));
}

// The figures come from the counts and the bounds that the file's JSON declares for its compressed data.
TEST(a_level_from_a_web_tool_is_read)
{
    if (!shared_path("meshes/tower-big.glb")) skip();
    assert_ok(probe(shared_path("meshes/tower-big.glb"), NULL));
    assert_int_equal(probed_collider(0).triangle_count, 11316);
    const throng_collider_def mesh = probed_collider(0);
    float widest = 0, highest = 0;
    for (int32_t i = 0; i < mesh.vertex_count; i++) {
        widest = fmaxf(widest, fmaxf(fabsf(mesh.vertices[i].x), fabsf(mesh.vertices[i].z)));
        highest = fmaxf(highest, mesh.vertices[i].y);
    }
    assert_float_equal(widest, 3, 1e-3);
    assert_float_equal(highest, 16.435, 1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_concave_face_keeps_its_area_from_whichever_corner_it_starts),
        cmocka_unit_test(a_face_with_a_hole_keeps_the_hole),
        cmocka_unit_test(only_the_double_sided_faces_that_are_floors_are_turned_up),
        cmocka_unit_test(an_fbx_is_turned_by_all_three_of_its_axes),
        cmocka_unit_test(quantised_and_compressed_positions_are_decoded),
        cmocka_unit_test(instances_are_scaled_turned_and_moved_within_their_node),
        cmocka_unit_test(empty_nodes_are_markers_and_what_is_left_out_is_noted),
        cmocka_unit_test(a_level_from_a_web_tool_is_read),
    };
    return cmocka_run_group_tests(tests, scratch_open, probe_close);
}
